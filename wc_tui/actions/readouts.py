"""Actions that say in sentences what the app has on screen, so they have no keys."""

from collections.abc import Iterator

from msgspec.structs import replace

from wc_core.components import HORSES, PACE_BONUS
from wc_core.payout import factor
from wc_core.view import View
from wc_net.protocol import commands as c
from wc_net.protocol.messages import History, Lobby, Season, SeatInfo, Stage, TableInfo
from wc_tui.actions.action import Frontend, PlayerAction
from wc_tui.actions.arguments import followed_tournament, read_number, shown_table, shown_view
from wc_tui.client import narration
from wc_tui.client.phrase import horse_name
from wc_tui.text import profile, rulebook, tournament, wording
from wc_tui.text.i18n import Translator, dollars
from wc_tui.text.names import translated_player_name
from wc_tui.text.options import option_summary

_MOST_SEASONS = 9999


def _view(ui: Frontend) -> View:
    """Return the game that the player is looking at, with their own hidden chips face down if they are covered."""
    view = shown_view(ui)
    if not shown_table(ui).covered or view.payout:
        return view
    return replace(view, bets=tuple(replace(bet, chip=None) for bet in view.bets))


def _names(ui: Frontend) -> list[str]:
    """Return the name of each seat at the table that the player is looking at."""
    return [translated_player_name(ui._, seat) for seat in shown_table(ui).latest.table.seats]


def _facts_about(_: Translator, table: TableInfo, seat: SeatInfo) -> Iterator[str]:
    """Yield what there is to say about a seat, besides its name."""
    if seat.bot:
        yield _("{level} bot", level=_(wording.LEVELS.get(seat.bot, "")))
    if seat.program:
        yield _("program")
    if seat.owner:
        yield _("owner")
    if seat.away:
        yield _("away")
    if seat.helped:
        yield _("hints")
    if seat.ready and not table.game:
        yield _("ready")
    if table.games:
        yield _("wins: {wins}", wins=seat.wins)


def seats(_: Translator, table: TableInfo) -> Iterator[str]:
    """Yield a line for each seat of a table, and then its rules and options."""
    yield from seat_lines(_, table)
    yield from rules_and_options(_, table)


def seat_lines(_: Translator, table: TableInfo) -> Iterator[str]:
    """Yield a line for each seat of a table."""
    for number, seat in enumerate(table.seats, 1):
        facts = ", ".join([translated_player_name(_, seat), *_facts_about(_, table, seat)])
        yield f"{number}: {facts}."


def rules_and_options(_: Translator, table: TableInfo) -> Iterator[str]:
    """Yield a sentence for a table's rules, and one for each option that is not at its default."""
    yield _("Rules: {rules}.", rules=wording.table_rules(_, table))
    yield from option_summary(_, table)
    if table.code:
        yield privacy(_, table)


def privacy(_: Translator, table: TableInfo) -> str:
    """Return a sentence with a private table's code, or one that says that the table is public."""
    return _("{option}: {value}.", option=_("Private"), value=table.code or _("off"))


def prizes(_: Translator, rates: tuple[int, ...], units: int = 1) -> str:
    """Return what some units would win for each place, as in "Win $500, Place $350, Show $250"."""
    return ", ".join(f"{_(place)} {dollars(rate * units)}" for place, rate in zip(wording.PLACES, rates, strict=True))


def _present_payouts(_: Translator, view: View) -> Iterator[str]:
    """Yield what each horse would now pay for a unit."""
    is_a_guess = any(bet.chip is None for bet in view.bets)
    yield _("For each unit, about:") if is_a_guess else _("For each unit:")
    for horse in HORSES:
        # A horse that nobody has backed pays what it would for a first unit.
        rates = view.rates(horse) if any(view.rates(horse)) else view.rates(horse, 1)
        line = f"{horse_name(view, horse).text(_)}: {prizes(_, rates)}."
        if horse == view.pace:
            line += " " + _("The pace chip adds {bonus}.", bonus=dollars(PACE_BONUS * factor(view.race)))
        yield line


GAME_READOUTS = (
    PlayerAction("positions", lambda ui: ui.tell(narration.positions(ui._, _view(ui))), short_verb="p"),
    PlayerAction("bets", lambda ui: ui.tell(narration.bets(ui._, _view(ui), _names(ui))), short_verb="b"),
    PlayerAction("money", lambda ui: ui.tell(narration.money(ui._, _view(ui), _names(ui))), short_verb="m"),
    PlayerAction("cards", lambda ui: ui.tell(narration.field(ui._, _view(ui))), short_verb="c"),
    PlayerAction("order", lambda ui: ui.tell(narration.turns(ui._, _view(ui), _names(ui)))),
    PlayerAction("pays", lambda ui: ui.tell(_present_payouts(ui._, _view(ui)))),
    PlayerAction("seats", lambda ui: ui.tell(seats(ui._, shown_table(ui).latest.table))),
)


def tables(_: Translator, lobby: Lobby) -> Iterator[str]:
    """Yield a line for each tournament and table in the lobby."""
    for listing in lobby.tournaments:
        state = tournament.progress(_, listing)
        if listing.stage is Stage.FINISHED:
            yield _("Tournament {name}: {state}. To see them, type: follow {name}", name=listing.name, state=state)
        else:
            yield _("Tournament {name}: {state}. To play, type: enter {name}", name=listing.name, state=state)
    for table in lobby.tables:
        if table.your_turn:
            state = _("YOUR TURN")
        elif table.mine:
            state = _("your seat is kept")
        elif table.race:
            state = wording.race_of(_, table.race, sprint=table.sprint)
        else:
            state = _("Waiting room")
        yield f"{table.name}: {', '.join(table.players)}; {state}."


def _tell_tables(ui: Frontend) -> None:
    lines = list(tables(ui._, ui.session.lobby)) if ui.session.lobby else []
    ui.tell(lines or [ui._("None yet. Start one, and it will show here.")])


TABLES = PlayerAction("tables", _tell_tables)


def _tell_standings(ui: Frontend) -> None:
    followed = followed_tournament(ui)
    placings = [tournament.placing(ui._, each) for each in followed.standings]
    notes = (tournament.describe_corrections(ui._, followed.corrections), ui._(tournament.SCORING))
    ui.tell([tournament.describe_options(ui._, followed), *placings, *filter(None, notes)])


def _tell_draw(ui: Frontend) -> None:
    """Say who is at each table of the tournament's present round."""
    _ = ui._
    followed = followed_tournament(ui)
    lines = []
    for number, table in enumerate(followed.tables, 1):
        state = tournament.table_state(_, followed, table)
        lines.append(_("Table {number}", number=number) + f": {', '.join(table.players)}; {state}.")
    ui.tell(lines or [_("None yet.")])


TOURNAMENT_READOUTS = (PlayerAction("standings", _tell_standings), PlayerAction("draw", _tell_draw))


def numbered(lines: list[str]) -> list[str]:
    """Return lines with a number before each, and a full stop after."""
    return [f"{number}: {line}." for number, line in enumerate(lines, 1)]


def _tell_leaders(ui: Frontend) -> None:
    """Say who has the best ratings, and who has won tournaments."""
    _ = ui._

    def tell(history: History) -> None:
        leaders = numbered([profile.standing(_, each) for each in history.leaders])
        titles = [tournament.title(_, each) for each in history.titles]
        ui.tell([_("Leaderboard"), *(leaders or [_("None yet.")]), *titles])

    ui.session.fetch(c.AskHistory(), History, tell)


def _tell_season(ui: Frontend, word: str = "") -> None:
    """Say the standings of the season with this number, or with none of the present season."""
    _ = ui._

    def tell(season: Season) -> None:
        placings = [
            f"{tournament.placing(_, each)} ({tournament.season_games(_, season, each)})" for each in season.standings
        ]
        titles = [tournament.title(_, each) for each in season.titles]
        heading = (
            tournament.season_name(_, season),
            tournament.season_rule(_, season),
            *tournament.season_notes(_, season),
        )
        ui.tell([*heading, *(placings or [_("None yet.")]), *titles])

    ui.session.fetch(c.AskSeason(read_number(word, _MOST_SEASONS) if word else 0), Season, tell)


def _tell_rules(ui: Frontend) -> None:
    ui.tell(f"{ui._(title)}: {ui._(words)}" for title, words in rulebook.RULES)
    ui.show_payout_table()


LEADERS = PlayerAction("leaders", _tell_leaders)
SEASON = PlayerAction("season", _tell_season, usage="[NUMBER]")
RULES = PlayerAction("rules", _tell_rules)
