"""What plain mode asks at each point, and what it does with the answer."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass

from wc_core.actions import Bet, Choice
from wc_core.bots import steady
from wc_core.components import HOME
from wc_core.state import Phase
from wc_core.view import View
from wc_net.codes import looks_like_code
from wc_net.protocol import commands as c
from wc_net.protocol.messages import MergeOffer, Stage, Tournament, Update
from wc_net.text import ascii_form
from wc_tui.client import narration, reasons
from wc_tui.client.destination import invitation, link
from wc_tui.client.phrase import Spot, horse_name
from wc_tui.client.practice import Practice
from wc_tui.client.session import Session
from wc_tui.client.table_session import TableSession
from wc_tui.client.tutorial import CARD, GOAL, STEPS, Tutorial
from wc_tui.plain import tournament
from wc_tui.text import merging, wording
from wc_tui.text.i18n import Translator, dollars
from wc_tui.text.names import of_seat, player_name
from wc_tui.text.tournament import progress


@dataclass(frozen=True)
class Question:
    """It is asked once for each `topic`. `answer` gets the words typed, and says whether they were one."""

    topic: Hashable
    lines: Callable[[], Iterable[str]]
    answer: Callable[[list[str]], bool]
    takes_enter: bool = True


def _on_enter(action: Callable[[], object]) -> Callable[[list[str]], bool]:
    def answer(words: list[str]) -> bool:
        if not words:
            action()
        return not words

    return answer


def _numbers(words: list[str]) -> list[int] | None:
    words = words[1:] if words[:1] in (["bet"], ["move"]) else words
    return [int(word) for word in words] if all(word.isdecimal() and len(word) < 3 for word in words) else None


def tables(_: Translator, session: Session) -> Iterator[str]:
    for event in session.lobby.tournaments if session.lobby else ():
        yield _("Tournament {name}: {state}. To play, type: enter {name}", name=event.name, state=progress(_, event))
    for table in session.lobby.tables if session.lobby else ():
        state = wording.race_of(_, table.race, sprint=table.sprint) if table.race else _("Waiting room")
        state = _("YOUR TURN") if table.your_turn else _("your seat is kept") if table.mine else state
        yield f"{table.name}: {', '.join(table.players)}; {state}."


def seats(_: Translator, table_session: TableSession) -> Iterator[str]:
    table = table_session.latest.table
    for number, seat in enumerate(table.seats, 1):
        facts = [
            (_("bot"), seat.bot),
            (_("program"), seat.program),
            (_("owner"), seat.owner),
            (_("away"), seat.away),
            (_("hints"), seat.helped),
            (_("ready"), seat.ready and not table.game),
            (_("wins: {wins}", wins=seat.wins), table.games),
        ]
        notes = [words for words, true in facts if true]
        yield f"{number}: {', '.join([of_seat(_, seat), *notes])}."
    yield _("Rules: {rules}", rules=wording.table_rules(_, table))


class Questions:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._unconfirmed: c.PlaceBet | None = None
        self.tutorial: Tutorial | None = None
        self.practice: Practice | None = None

    @property
    def table_session(self) -> TableSession | None:
        return (self.practice or self.tutorial or self._session).table_session

    @property
    def _(self) -> Translator:
        return self._session.settings.translator

    def current(self) -> Question | None:
        session, _ = self._session, self._
        if session.merge_offer:
            return self._about_merging(*session.merge_offer)
        if session.table_session:
            self._end_tutorial()
        if session.table_session and session.table_session.to_play:
            self.practise(None)
        if self.practice:
            return self._second_try(self.practice)
        if self.tutorial:
            return self._lesson(self.tutorial)
        now, at_table = session.following.latest, session.table_session
        if now and not (at_table and at_table.latest.table.stage is Stage.PLAYING):
            return self._in_the_hall(now)
        if at_table:
            return self._at_table(at_table)
        if session.in_doubt and session.me:
            ask = _(wording.IS_THAT_YOU, name=session.me.namesake)
            how = _("If so, type rejoin and your code, or claim to ask the table. If not, press Enter.")
            return Question("doubt", lambda: [ask, how], self._settle_the_doubt)
        if session.me and session.me.outside and not session.introducing:
            return Question("knock", lambda: [_(wording.KNOCKING)], lambda words: False)
        if session.lobby:
            ask = _("Lobby. Press Enter for a quick game against bots, or type: tutorial, join NAME, or help.")
            return Question("lobby", lambda: [*tables(_, session), ask], self._in_the_lobby)
        if session.introducing and session.me:
            name = session.me.name
            ask = _(
                "Welcome to Winner's Circle! Type your name or a rejoin code, or press Enter to be {name}.", name=name
            )
            return Question("name", lambda: [ask], lambda words: self._introduce(" ".join(words) or name))
        return None

    def _in_the_hall(self, now: Tournament) -> Question:
        _, session = self._, self._session
        act: Callable[[], object] | None = None
        if now.table:
            ask, act = _("Your game is running. Press Enter to go to it."), lambda: session.ask(c.Enter(now.name))
        elif now.stage is Stage.WAITING and not now.entered:
            ask, act = _("Press Enter to play in it."), lambda: session.ask(c.Enter(now.name))
        elif session.following.may_be_ready:
            ask, act = _("Press Enter when you are ready."), lambda: session.ask(c.Ready())
        elif now.stage is Stage.FINISHED:
            ask, act = _("Type lobby, or press Enter to quit."), session.quit
        else:
            ask = _("Type start when everyone is in, or help.") if now.may_start else _("Type standings, draw or help.")
        answer = _on_enter(act) if act else lambda words: False
        return Question(tournament.topic(now), lambda: [*tournament.news(_, session, now), ask], answer, bool(act))

    def practise(self, practice: Practice | None) -> None:
        if self.practice:
            self.practice.stop()
        self.practice, self._unconfirmed = practice, None if self.practice or practice else self._unconfirmed

    def _second_try(self, practice: Practice) -> Question | None:
        _, question = self._, self._at_table(practice.table_session)
        if practice.is_over:
            said = [practice.outcome, _("Press Enter to go on.")]
            question = Question("over", lambda: said, _on_enter(lambda: self.practise(None)))
        if question is None:
            return None

        def answer(words: list[str]) -> bool:
            if words == ["lobby"]:
                self.practise(None)
            return words == ["lobby"] or question.answer(words)

        return Question((practice, question.topic), question.lines, answer)

    def _about_merging(self, code: str, offer: MergeOffer) -> Question:
        _, session = self._, self._session
        ways = [_("Press Enter to be {name} here just for now, or type back.", name=offer.owner.name)]
        if not offer.obstacle:
            ways += [merging.warning(_, offer), _("To merge them, type merge.")]

        def answer(words: list[str]) -> bool:
            if words not in ([], ["merge"], ["back"]):
                return False
            session.merge_offer = None
            if words != ["back"]:
                session.rejoin(code, c.LinkUse.LINK if words else c.LinkUse.BORROW)
            return True

        return Question(offer, lambda: [*merging.notes(_, offer), *ways], answer)

    def _settle_the_doubt(self, words: list[str]) -> bool:
        if words in ([], ["claim"]):
            (self._session.claim if words else self._session.go_on)()
        return words in ([], ["claim"])

    def _in_the_lobby(self, words: list[str]) -> bool:
        if wanted := ascii_form(" ".join(words)).lower() == "tutorial":
            self.tutorial = Tutorial(self._session)
        elif not words:
            self._session.ask(c.QuickGame())
        return wanted or not words

    def _end_tutorial(self) -> None:
        if self.tutorial:
            self.tutorial.stop()
        self.tutorial = None

    def _lesson(self, tutorial: Tutorial) -> Question | None:
        _, step = self._, tutorial.step
        if step is None:
            return None
        go_on = _on_enter(self._end_tutorial if step is STEPS[-1] else tutorial.advance)
        ask = _("Press Enter to go on, or type lobby to stop.") if step is GOAL else _("Press Enter to go on.")
        question = self._at_table(tutorial.table_session) or Question(step, lambda: [ask], go_on)
        said = [] if self._unconfirmed else [_("Coach: {words}", words=_(step.words))]
        view = tutorial.table_session.latest.view
        cards = list(narration.field(_, view)) if view and step is CARD else []

        def answer(words: list[str]) -> bool:
            if words == ["lobby"]:
                self._end_tutorial()
            return words == ["lobby"] or question.answer(words)

        return Question((step, question.topic), lambda: [*said, *cards, *question.lines()], answer)

    def _usual(self, view: View) -> Choice:
        guided = self.practice or self.tutorial
        return (guided and guided.table_session.suggestion) or steady.choose(view)

    def _introduce(self, name: str) -> bool:
        if name in ("help", "?", "quit") or name.startswith(("language ", "rejoin ")):
            return False
        (self._session.rejoin if looks_like_code(name) else self._session.introduce)(name)
        return True

    def _at_table(self, table_session: TableSession) -> Question | None:
        _, update, session = self._, table_session.latest, self._session
        view, offered = update.view, table_session.offered
        if not offered or (update.table.tournament and update.table.stage is Stage.FINISHED):
            return None
        take_it = _on_enter(lambda: table_session.act(offered[0]))
        if view is None:
            ways = link(session.me, update.table.name, update.table.code), invitation(session.me, update.table)
            invite = [_("Invite:") + f" {way}" for way in ways if way]
            ask = _("Waiting room. Press Enter when you are ready, or type: bot, fill, variant, or help.")
            return Question(("ready", update.table.games), lambda: [*seats(_, table_session), *invite, ask], take_it)
        if view.phase is Phase.FINISHED:
            ask = _("Type rematch or lobby, or press Enter to quit.")
            return Question(update.seq, lambda: [ask], _on_enter(session.quit))
        if view.phase is Phase.PAYOUT:
            return Question(update.seq, lambda: [_("Press Enter for the next race.")], take_it)
        if view.phase is Phase.ROLLING:
            return Question(update.seq, lambda: [_("Your turn. Press Enter to roll.")], take_it)
        if view.phase is Phase.MOVING:
            return Question(update.seq, lambda: self._moves(view), lambda words: self._move(table_session, view, words))
        if self._unconfirmed in offered and (bet := self._unconfirmed):
            return Question(bet, lambda: self._terms(view, bet), lambda words: self._confirm(table_session, bet, words))
        return Question(update.seq, lambda: self._bets(view), lambda words: self._bet(table_session, view, words))

    def _bets(self, view: View) -> Iterator[str]:
        usual = self._usual(view)
        assert isinstance(usual, Bet)
        yield self._(
            "Your bet. You hold {hand}. Type a horse and a chip, or press Enter for {chip} on {horse}.",
            hand=", ".join(map(str, view.hand)),
            chip=usual.chip,
            horse=horse_name(view, usual.horse),
        )

    def _bet(self, table_session: TableSession, view: View, words: list[str]) -> bool:
        numbers = _numbers(words)
        if numbers is None:
            return False
        horse, chip = (*(numbers or [self._usual(view).horse]), max(view.hand))[:2]
        if len(numbers) > 2 or Bet(horse, chip) not in view.choices:
            self._session.on_notice(
                self._("Pick a horse from 1 to 7 that you have not backed, and a chip that you hold.")
            )
        else:
            self._unconfirmed = c.PlaceBet(table_session.latest.seq, horse, chip)
        return True

    def _terms(self, view: View, bet: c.PlaceBet) -> Iterator[str]:
        _ = self._
        rates = zip(wording.PLACES, view.rates(bet.horse, bet.chip), strict=True)
        pays = ", ".join(f"{_(place)} {dollars(rate * bet.chip)}" for place, rate in rates)
        yield _("If nobody else joins in, it pays:") + f" {pays}."
        yield _(
            "Bet {chip} on {horse}? It is final. Enter confirms, and n goes back.",
            chip=bet.chip,
            horse=horse_name(view, bet.horse),
        )

    def _confirm(self, table_session: TableSession, bet: c.PlaceBet, words: list[str]) -> bool:
        word = ascii_form("".join(words)).lower()
        if word not in ("", "y", "yes", "n", "no"):
            return False
        self._unconfirmed = None
        if not word.startswith("n"):
            table_session.act(bet)
        return True

    def _moves(self, view: View) -> Iterator[str]:
        _ = self._
        for landing in view.landings:
            horse, spaces = horse_name(view, landing.horse), landing.end - view.positions[landing.horse - 1]
            if landing.end == HOME:
                line = _("{horse} would come home.", horse=horse)
            else:
                line = _(
                    "{horse} would gain {spaces}, to {space}.",
                    horse=horse,
                    spaces=spaces,
                    space=Spot(landing.end).text(_),
                )
            mine = view.bet(view.seat, landing.horse)
            notes = [_("It is blocked.")] if landing.end < landing.aim else []
            yield " ".join([line, *notes, *([_("You have {chip} on it.", chip=mine.chip)] if mine else [])])
        yield _(
            "Your move. Type a horse's number, or press Enter for {horse}.",
            horse=horse_name(view, self._usual(view).horse),
        )

    def _move(self, table_session: TableSession, view: View, words: list[str]) -> bool:
        numbers = _numbers(words)
        if numbers is None:
            return False
        move = c.MoveHorse(table_session.latest.seq, numbers[0] if numbers else self._usual(view).horse)
        if move in table_session.offered:
            table_session.act(move)
        else:
            horses = ", ".join(str(landing.horse) for landing in view.landings)
            self._session.on_notice(self._("You can move one of these: {horses}.", horses=horses))
        return True


def news(_: Translator, update: Update, view: View) -> Iterator[str]:
    """What the full app would put on a screen of its own, when a race begins or ends."""
    seats = update.table.seats
    names = [of_seat(_, seat) for seat in seats]
    if view.payout is None:
        yield from narration.field(_, view)
        return
    yield from narration.payout(_, view, names)
    for seat in update.mine:
        parts = reasons.why(view, seat, player_name(seats[seat]) if len(update.mine) > 1 else None)
        yield "".join(part.text(_) for part in parts)
    yield from narration.standings(_, view, names) if view.winners else ()
    if update.result_reason in wording.RESULT_REASONS:
        yield _(wording.RESULT_REASONS[update.result_reason])
