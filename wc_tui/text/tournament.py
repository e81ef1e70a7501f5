"""Tournaments and seasons in words, for the app and for plain mode alike."""

from wc_net.protocol.tournaments import MIN_ENTRANTS, DrawnTable, Placing, Season, Title, Tournament, TournamentListing
from wc_net.protocol.values import Stage
from wc_tui.text import wording
from wc_tui.text.i18n import N_, Translator, dollars
from wc_tui.text.profile import day

SCORING = N_(
    "A game scores 100 × the share of rivals beaten, a tie counting half, and 0 if you are absent. Money breaks ties."
)
SEASON_SCORING = N_("A game scores 100 × the share of the other people in it that you beat. Money breaks ties.")


def points(amount: float) -> str:
    return f"{amount:.1f}".removesuffix(".0")


def progress(_: Translator, now: Tournament | TournamentListing) -> str:
    if now.stage is Stage.PLAYING:
        return _("Round {round} of {rounds}", round=now.round, rounds=now.rounds)
    return _("Entries are open") if now.stage is Stage.WAITING else _("Final standings")


def terms(_: Translator, now: Tournament) -> str:
    parts = [
        _("Rounds: {rounds}.", rounds=now.rounds),
        _("Rules: {rules}.", rules=wording.rules_name(_, now.variants, sprint=now.sprint, deck=now.deck)),
        _("Turn clock: {seconds} s.", seconds=now.clock),
        _("Odds and hints are on.") if now.odds else "",
        _("Take-backs are on.") if now.take_backs else "",
    ]
    return " ".join(filter(None, parts))


def verdict(_: Translator, now: Tournament) -> str:
    names = [each.name for each in now.champions]
    if len(names) > 1:
        return _("{names} share the title!", names=", ".join(names))
    return _("{name} is the champion!", name=names[0]) if names else _("It ended with no champion.")


def outlook(_: Translator, now: Tournament) -> str:
    """What the room is waiting for."""
    active = [each for each in now.standings if not each.withdrawn]
    if now.stage is Stage.FINISHED:
        return verdict(_, now)
    if now.stage is Stage.WAITING and len(active) < MIN_ENTRANTS:
        return _("It needs {least} entrants, and has {count}.", least=MIN_ENTRANTS, count=len(active))
    if now.stage is Stage.WAITING:
        return _("Entrants: {count}. Waiting for {name} to start.", count=len(active), name=now.organiser)
    if now.running:
        return _("Tables still playing: {count}.", count=len(now.running))
    return _("The next round starts when all are ready, or after the break.")


def note(_: Translator, each: Placing) -> str:
    if each.withdrawn or each.away:
        return _("withdrew") if each.withdrawn else _("away")
    return _("{level} bot", level=_(wording.LEVELS.get(each.bot, ""))) if each.bot else _("ready") * each.ready


def placing(_: Translator, each: Placing) -> str:
    score = _("{points} points", points=points(each.points))
    return f"{each.place}: " + ", ".join(filter(None, (each.name, score, dollars(each.money), note(_, each)))) + "."


def table_state(_: Translator, now: Tournament, table: DrawnTable) -> str:
    if table.stage is Stage.FINISHED:
        return _("finished")
    return _("racing") if now.sprint else _("race {race} of 3", race=table.race)


def season_name(_: Translator, season: Season) -> str:
    return _("Season {number}", number=season.number) + (f": {season.title}" if season.title else "")


def title(_: Translator, each: Title) -> str:
    return f"{day(each.ended)}  " + _("{tournament}: {names}", tournament=each.title, names=", ".join(each.winners))
