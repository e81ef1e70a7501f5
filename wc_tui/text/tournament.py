"""Describe tournaments and seasons, for the app and for plain mode alike."""

from collections.abc import Iterable

from wc_net.protocol.tournaments import (
    MIN_ENTRANTS,
    CorrectedTable,
    Dismissal,
    Dismissed,
    DrawnTable,
    Placing,
    Season,
    Title,
    Tournament,
    TournamentListing,
)
from wc_net.protocol.values import Correction, CountedGames, Stage
from wc_tui.text import wording
from wc_tui.text.i18n import N_, Translator, dollars
from wc_tui.text.profile import day

SCORING = N_(
    "A game scores 100 × the share of rivals beaten, a tie counting half, and 0 if you are absent. Money breaks ties."
)
SEASON_SCORING = N_("A game scores 100 × the share of the other people in it that you beat. Money breaks ties.")
CORRECTED_MARK = "*"
COUNTED_GAMES = {
    CountedGames.ALL: N_("Every game counts."),
    CountedGames.BETWEEN_PEOPLE: N_("Every game between people counts."),
    CountedGames.TOURNAMENTS: N_("Only tournaments' games count."),
}
ON_HOLD = N_("The organiser has put the next round on hold.")
LATECOMER = N_("You are not in this tournament. Press Enter to play from the next round.")
_CORRECTIONS = {
    Correction.STRUCK: N_("Round {round}, table {number} was struck out."),
    Correction.CARDBOARD: N_("Round {round}, table {number}: on cardboard."),
}
_DISMISSALS: dict[str, str] = {
    Dismissal.REMOVED: N_("The organiser has removed you from {tournament}."),
    Dismissal.DELETED: N_("The organiser has deleted {tournament}."),
    Dismissal.ABSENT: N_("You missed a round, and were withdrawn from {tournament}."),
}


def format_points(amount: float) -> str:
    """Format tournament points with at most one decimal, such as "66.7" or "100"."""
    return f"{amount:.1f}".removesuffix(".0")


def progress(_: Translator, tournament: Tournament | TournamentListing) -> str:
    """Say how far a tournament has got, such as "Round 2 of 3"."""
    if tournament.held and tournament.stage is Stage.PLAYING:
        return _("Round {round} of {rounds}, on hold", round=tournament.round, rounds=tournament.rounds)
    if tournament.stage is Stage.PLAYING:
        return _("Round {round} of {rounds}", round=tournament.round, rounds=tournament.rounds)
    return _("Entries are open") if tournament.stage is Stage.WAITING else _("Final standings")


def describe_options(_: Translator, tournament: Tournament) -> str:
    """Describe a tournament's options: its rounds, its rules, its turn clock and any help that it allows."""
    rules = wording.rules_name(_, tournament.variants, sprint=tournament.sprint, deck=tournament.deck)
    sentences = [
        _("Rounds: {rounds}.", rounds=tournament.rounds),
        _("Rules: {rules}.", rules=rules),
        _("Turn clock: {seconds} s.", seconds=tournament.clock),
    ]
    if tournament.odds:
        sentences.append(_("Odds and hints are on."))
    if tournament.take_backs:
        sentences.append(_("Take-backs are on."))
    return " ".join(sentences)


def announce_champions(_: Translator, tournament: Tournament) -> str:
    """Return the sentence that says who won a finished tournament."""
    names = [champion.name for champion in tournament.champions]
    if len(names) > 1:
        return _("{names} share the title!", names=", ".join(names))
    return _("{name} is the champion!", name=names[0]) if names else _("It ended with no champion.")


def describe_status(_: Translator, tournament: Tournament) -> str:
    """Say what a tournament is waiting for, or who won it if it is over."""
    if tournament.stage is Stage.FINISHED:
        return announce_champions(_, tournament)
    if tournament.held and tournament.has_a_round_to_come:
        return _(ON_HOLD)
    if tournament.stage is Stage.WAITING:
        count = sum(1 for entrant in tournament.standings if not entrant.withdrawn)
        if count < MIN_ENTRANTS:
            return _("It needs {least} entrants, and has {count}.", least=MIN_ENTRANTS, count=count)
        return _("Entrants: {count}. Waiting for {name} to start.", count=count, name=tournament.organiser)
    if tournament.running:
        return _("Tables still playing: {count}.", count=len(tournament.running))
    return _("The next round starts when all are ready, or after the break.")


def describe_corrections(_: Translator, corrections: Iterable[CorrectedTable]) -> str:
    """Explain the mark in a tournament's standings, or return "" if no result has been struck out or entered."""
    notes = [_(_CORRECTIONS[each.correction], round=each.round, number=each.number) for each in corrections]
    return " ".join([CORRECTED_MARK, *notes]) if notes else ""


def describe_dismissal(_: Translator, dismissed: Dismissed) -> str:
    """Tell a player why they are no longer in a tournament."""
    template = _DISMISSALS.get(dismissed.code, _DISMISSALS[Dismissal.REMOVED])
    return _(template, tournament=dismissed.title or _("your tournament"))


def entrant_status(_: Translator, entrant: Placing) -> str:
    """Return the words that follow an entrant's name, such as "away" or "expert bot", or "" if there are none."""
    if entrant.withdrawn:
        return _("withdrew")
    if entrant.away:
        return _("away")
    if entrant.bot:
        return _("{level} bot", level=_(wording.LEVELS.get(entrant.bot, "")))
    return _("ready") if entrant.ready else ""


def placing(_: Translator, entrant: Placing) -> str:
    """Describe an entrant's row of the standings, such as "1: ann, 150 points, $2,400, ready."."""
    points = _("{points} points", points=format_points(entrant.points))
    mark = CORRECTED_MARK if entrant.corrected else ""
    facts = (entrant.name, points + mark, dollars(entrant.money), entrant_status(_, entrant))
    return f"{entrant.place}: " + ", ".join(filter(None, facts)) + "."


def table_state(_: Translator, tournament: Tournament, table: DrawnTable) -> str:
    """Say how far one of a round's tables has got, such as "race 2 of 3"."""
    if table.correction:
        return _("struck out") if table.correction is Correction.STRUCK else _("on cardboard")
    if table.stage is Stage.FINISHED:
        return _("finished")
    return _("racing") if tournament.sprint else _("race {race} of 3", race=table.race)


def season_name(_: Translator, season: Season) -> str:
    """Return a season's number, followed by its title if it has one."""
    return _("Season {number}", number=season.number) + (f": {season.title}" if season.title else "")


def season_rule(_: Translator, season: Season) -> str:
    """Say which games a season counts, and how many of each player's."""
    rule = _(COUNTED_GAMES[season.counts])
    return f"{rule} " + _("Each player's best {count} are added up.", count=season.best) if season.best else rule


def season_notes(_: Translator, season: Season) -> list[str]:
    """Return the line that explains the mark in a season's standings, if anyone has it."""
    is_marked = any(each.corrected for each in season.standings)
    return (
        [f"{CORRECTED_MARK} " + _("Includes a result that an organiser entered from cardboard.")] if is_marked else []
    )


def season_games(_: Translator, season: Season, entrant: Placing) -> str:
    """Say how many games a player has in a season, and the points of those that its rule drops."""
    if not entrant.dropped:
        return _("games: {count}", count=entrant.games)
    dropped = [format_points(points) for points in entrant.dropped]
    if season.best + len(dropped) < entrant.games:
        dropped.append("…")
    return _(
        "games: {count}, dropped: {dropped} ({points} points)",
        count=entrant.games,
        dropped=entrant.games - season.best,
        points=", ".join(dropped),
    )


def title(_: Translator, won: Title) -> str:
    """Describe a title that was won in a season, by its date, its tournament and its winners."""
    return f"{day(_, won.ended)}  " + _("{tournament}: {names}", tournament=won.title, names=", ".join(won.winners))
