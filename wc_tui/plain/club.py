"""Plain mode's words for a player's past and devices, and for an operator."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from wc_core import review
from wc_core.record import RecordError, read_record
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m
from wc_net.protocol.errors import Code
from wc_net.workers import Workers
from wc_tui.client.game_review import GameReview
from wc_tui.client.practice import Practice
from wc_tui.client.session import Session
from wc_tui.drawing import report
from wc_tui.text import profile, tournament, wording
from wc_tui.text.i18n import N_, Translator

HELP = (
    (
        N_("About you:"),
        "history, review [NUMBER], retry NUMBER, leaders, season [NUMBER], profile, link, drop DEVICE, newcode, erase, "
        "mute NAME, unmute NAME",
    ),
    (
        N_("For an operator:"),
        "club, silence NAME, unsilence NAME, ban NAME, unban NAME, wipe NAME, rename NAME = NEW, "
        "retitle TABLE TITLE, close TABLE, announce TEXT, door knock|open, letin NAME, turnaway NAME, newseason TITLE",
    ),
)
_NAMED = 3


def _as_command(verb: str, rest: str) -> c.Command | None:
    (name, _equals, to), (table, _space, title) = rest.partition("="), rest.partition(" ")
    commands: dict[str, c.Command | None] = {
        "mute": c.Mute(rest),
        "unmute": c.Mute(rest, on=False),
        "silence": c.Silence(rest),
        "unsilence": c.Silence(rest, on=False),
        "ban": c.Ban(rest),
        "unban": c.Unban(rest),
        "wipe": c.WipeChat(rest),
        "rename": c.RenamePerson(name.strip(), to.strip()) if to else None,
        "retitle": c.RenameTable(table, title),
        "close": c.CloseTable(rest),
        "announce": c.Announce(rest),
        "door": c.Door(rest == "knock") if rest in ("knock", "open") else None,
        "newseason": c.NewSeason(rest),
        "letin": c.LetIn(rest),
        "turnaway": c.LetIn(rest, agree=False),
    }
    return commands.get(verb) if rest else None


def _numbered(lines: Iterable[str]) -> list[str]:
    return [f"{number}: {line}." for number, line in enumerate(lines, 1)]


class ClubWords:
    def __init__(self, session: Session, workers: Workers, say: Callable[[Iterable[str]], None]) -> None:
        self._session, self._workers, self._say = session, workers, say
        self._review: GameReview | None = None
        self._reviewed: GameReview | None = None
        self.on_practice: Callable[[Practice], None] = lambda practice: None

    @property
    def _(self) -> Translator:
        return self._session.settings.translator

    @property
    def busy(self) -> bool:
        return self._review is not None

    def stop(self) -> None:
        if self._review:
            self._review.stop()
        self._review = None

    def obey(self, verb: str, rest: str) -> bool:
        """Returns whether these words were for it."""
        _, session, say = self._, self._session, self._say
        number = int(rest) if rest.isdecimal() and len(rest) < 3 else 1 if not rest else 0
        if command := _as_command(verb, rest):
            session.ask(command, lambda refusal: say([] if refusal else [_("Done.")]))
        elif verb in ("history", "leaders"):
            session.fetch(c.AskHistory(), m.History, lambda history: say(self._history(history, verb == "leaders")))
        elif verb == "season" and number:
            session.fetch(c.AskSeason(number if rest else 0), m.Season, lambda season: say(self._season(season)))
        elif verb == "review" and number:
            session.fetch(c.AskHistory(), m.History, partial(self._fetch_review, number))
        elif verb == "retry" and number and (past := self._reviewed):
            if chosen := review.costliest(past.assessments, past.seat, _NAMED)[number - 1 : number]:
                self.on_practice(Practice(session, self._workers, past, chosen[0]))
            else:
                say([_("The review has no costly choice with that number.")])
        elif verb == "profile":
            session.fetch(c.AskHistory(), m.History, lambda history: say(self._history(history, False)))
            session.fetch(c.AskProfile(), m.Profile, lambda found: say(self._profile(found)))
        elif verb == "link":
            session.fetch(
                c.AskLink(), m.Link, lambda link: say([_(wording.LINK, code=link.code), *filter(None, [link.url])])
            )
        elif verb == "drop" and rest and number:
            session.fetch(c.AskProfile(), m.Profile, partial(self._drop, number))
        elif verb == "newcode":
            session.ask_and_show_code(c.NewCode())
        elif verb == "erase" and rest == "yes":
            session.ask(c.Erase())
        elif verb == "erase":
            say([_(wording.ERASING), _("To do it, type: erase yes")])
        elif verb == "club":
            session.fetch(c.AskClub(), m.Club, lambda club: say(self._club(club)))
        else:
            return False
        return True

    def _history(self, history: m.History, leaders: bool) -> list[str]:
        _ = self._
        if leaders:
            return [
                _("Leaderboard"),
                *(_numbered(profile.standing(_, each) for each in history.leaders) or [_("None yet.")]),
                *(tournament.title(_, each) for each in history.titles),
            ]
        return [
            profile.standing(_, history.you) + ".",
            *_numbered(profile.past_game(_, game) for game in history.games),
        ]

    def _season(self, season: m.Season) -> Iterator[str]:
        _ = self._
        yield tournament.season_name(_, season)
        yield from [tournament.placing(_, each) for each in season.standings] or [_("None yet.")]
        yield from (tournament.title(_, each) for each in season.titles)

    def _profile(self, found: m.Profile) -> Iterator[str]:
        _ = self._
        if found.ratings:
            yield _("Rating over time") + ": " + ", ".join(f"{each.rating:.1f}" for each in found.ratings) + "."
        yield from (profile.rival(_, each) + "." for each in found.rivals)
        yield _("Devices") + ":"
        yield from _numbered(profile.device(_, each) for each in found.devices) or [_("None yet.")]

    def _drop(self, number: int, found: m.Profile) -> None:
        device = found.devices[number - 1].id if number <= len(found.devices) else ""
        self._session.ask_and_show_code(c.DropDevice(device))

    def _club(self, club: m.Club) -> Iterator[str]:
        _ = self._
        yield from (profile.person(_, each) for each in club.people)
        yield from (_("Table {table}: {names}", table=each.name, names=", ".join(each.players)) for each in club.tables)
        yield from (_("Banned: {name}", name=name) for name in club.banned)
        yield _("Newcomers have to knock.") if club.knock else _("Newcomers walk in.")

    def _fetch_review(self, number: int, history: m.History) -> None:
        if number > len(history.games):
            self._say([wording.refusal(self._, Code.NO_SUCH_GAME)])
        else:
            game = history.games[number - 1]
            self._session.fetch(c.AskRecord(game.id), m.GameRecord, partial(self._start_review, game.seat))

    def _start_review(self, seat: int, sent: m.GameRecord) -> None:
        try:
            record = read_record(sent.json)
        except RecordError:
            self._say([wording.refusal(self._, Code.UNREADABLE)])
            return
        self.stop()
        self._say([self._("Working it out. The first time, that can take half a minute.")])
        self._review = GameReview(record, seat % len(record.players), self._session, self._workers, sent)
        self._review.changed = self._follow

    def _follow(self) -> None:
        if (past := self._review) and past.progress == 1:
            self.stop()
            self._reviewed = past
            self._say(self._report(past))
            self._session.changed()

    def _report(self, past: GameReview) -> Iterator[str]:
        _, found = self._, past.assessments
        for seat, name in enumerate(past.record.players):
            yield (
                f"{name}: "
                + ", ".join(f"{_(score)} {figure}" for score, figure in report.scores(past, seat).items())
                + "."
            )
        yield _(report.SCORES_EXPLAINED)
        yield _("Turning points") + ":"
        yield from (
            report.turning_point(past, at, gainer).text(_) for at, gainer in review.turning_points(found, _NAMED)
        )
        yield _("Costliest choices: {name}", name=past.record.players[past.seat])
        mistakes = [report.mistake(past, at).text(_) for at in review.costliest(found, past.seat, _NAMED)]
        yield from [f"{number}: {words}" for number, words in enumerate(mistakes, 1)] or [_("None worth naming.")]
        if (best := review.best(found, past.seat)) is not None:
            yield _("Best choice") + ": " + report.best_choice(past, best).text(_)
        if mistakes:
            yield _("To try one again against bots, type retry and its number.")
