"""Draw the horse cards as a table under the oval: speeds, spaces to go, moves and everyone's chips."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from wc_core import payout
from wc_core.components import HOME, HORSES, PACE_BONUS, Card, Symbol, Variant
from wc_core.payout import PlacedBet
from wc_core.view import View
from wc_net.protocol.messages import Odds, SeatInfo, Update
from wc_tui.client.running_order import known_bets
from wc_tui.drawing import players
from wc_tui.drawing.art import GLYPHS
from wc_tui.drawing.bars import list_row
from wc_tui.drawing.line import EMPTY, Line, gap, join, text
from wc_tui.drawing.order import HORSE_NAME_WIDTH
from wc_tui.drawing.talk import horse_badge
from wc_tui.text import names
from wc_tui.text.i18n import N_, Translator
from wc_tui.text.wording import ORDINALS, SYMBOLS

# A row starts with the cursor, the horse's badge, the pace chip and the name.
_NAME_COLUMN_WIDTH = len("▸ 1 ◆") + HORSE_NAME_WIDTH
_TO_GO_WIDTH = 6
_MOVE_WIDTH = 8
_FIGURE_WIDTH = 5
# Each row ends with three figures: the odds if those are on, or else what a unit pays for each place.
_FIGURES_WIDTH = 3 * _FIGURE_WIDTH
# A column that is wider than this is headed by a word, and a narrower one by a symbol.
_MAX_SYMBOL_COLUMN_WIDTH = 3
_NEGLIGIBLE_CHANCE = 0.006
_ODDS_LABELS = (N_("win"), N_("top3"), N_("last"))


@dataclass(frozen=True)
class _ColumnWidths:
    """The widths of the table's columns, in cells."""

    speeds: tuple[int, ...]
    seats: tuple[int, ...]

    @property
    def total(self) -> int:
        """Return the width of the whole table."""
        fixed = _NAME_COLUMN_WIDTH + _TO_GO_WIDTH + _MOVE_WIDTH
        return fixed + sum(self.speeds) + sum(self.seats) + _FIGURES_WIDTH


@lru_cache(maxsize=256)
def _choose_columns(_: Translator, width: int, seats: tuple[SeatInfo, ...]) -> _ColumnWidths:
    """Start from the narrowest columns, and make each improvement that fits, the most useful first."""
    columns = _ColumnWidths((2, 3, 3, 3), (2,) * len(seats))
    improvements: list[dict[str, Any]] = [
        {"speeds": tuple(1 + max(2, len(text(_(SYMBOLS[symbol])))) for symbol in Symbol)},
        {"seats": (3,) * len(seats)},
        {"seats": tuple(max(_MAX_SYMBOL_COLUMN_WIDTH + 1, 1 + players.widest_name(_, [seat])) for seat in seats)},
    ]
    for improvement in improvements:
        improved = replace(columns, **improvement)
        if improved.total <= width:
            columns = improved
    return columns


def draw_card_table(
    _: Translator,
    update: Update,
    width: int,
    cursor: int | None = None,
    covered: bool = False,
    odds: tuple[Odds, ...] | None = None,
    with_odds: bool = False,
) -> list[Line]:
    """Draw the table's heading and a row for each horse. `cursor` is the selected horse."""
    view = update.view
    assert view
    columns = _choose_columns(_, width, update.table.seats)
    margin = gap((width - columns.total) // 2)
    lines = [margin + _heading(_, columns, view.roll, update.table.seats, with_odds)]
    bets = known_bets(view, covered)
    bets_by_horse = _bet_cells(
        columns, bets, players.marks_of(update.table.seats), view.race, view.pace, view.variants, with_odds
    )
    for horse, card, bet_cells in zip(HORSES, view.field, bets_by_horse, strict=True):
        cannot_move = horse in view.moved or horse in view.podium
        speeds = _name_and_speeds(_, columns, horse, card, view.roll, cannot_move, horse == view.pace)
        position = view.positions[horse - 1]
        to_go = text("" if position == HOME else str(HOME - position), "bold").fit(_TO_GO_WIDTH, ">")
        move = to_go + _move_cell(_, view, horse).fit(_MOVE_WIDTH, ">")
        chances = _odds_cells(odds[horse - 1]) if with_odds and odds else EMPTY
        lines.append(_join_row(margin, columns, speeds, move, bet_cells, chances, horse == cursor))
    return lines


@lru_cache(maxsize=1024)
def _join_row(
    margin: Line, columns: _ColumnWidths, speeds: Line, move: Line, bets: Line, chances: Line, selected: bool
) -> Line:
    """Join the parts of one horse's row."""
    return margin + list_row(join((speeds, move, bets, chances)), columns.total, selected=selected, with_arrow=True)


@lru_cache(maxsize=512)
def _heading(
    _: Translator, columns: _ColumnWidths, roll: Symbol | None, seats: tuple[SeatInfo, ...], with_odds: bool
) -> Line:
    """Draw the row of column headings, with the rolled symbol highlighted."""
    line = text(_("spaces for:"), "dim").fit(_NAME_COLUMN_WIDTH, ">")
    for symbol, width in zip(Symbol, columns.speeds, strict=True):
        label = _(SYMBOLS[symbol]) if max(columns.speeds) > _MAX_SYMBOL_COLUMN_WIDTH else GLYPHS[symbol]
        line += text(label, "goldink on gold bold" if symbol is roll else "dim").fit(width, ">")
    line += text(_("to go"), "dim").fit(_TO_GO_WIDTH, ">") + text(_("move") + " ", "dim").fit(_MOVE_WIDTH, ">")
    for seat, width in enumerate(columns.seats):
        player = players.mark_and_name(_, seat, seats[seat])
        line += (player if width > _MAX_SYMBOL_COLUMN_WIDTH else player.cut(0, 1)).fit(width, ">")
    if with_odds:
        return line + join(text(_(label), "info").fit(_FIGURE_WIDTH, ">") for label in _ODDS_LABELS)
    return line + text(_("a unit pays"), "dim").fit(_FIGURES_WIDTH, ">")


@lru_cache(maxsize=1024)
def _name_and_speeds(
    _: Translator,
    columns: _ColumnWidths,
    horse: int,
    card: Card,
    roll: Symbol | None,
    cannot_move: bool,
    has_pace_chip: bool,
) -> Line:
    """Draw a horse's badge, name and four speeds. They are dim if it cannot move, or else the roll is highlighted."""
    style = "dim" if cannot_move else ""
    line = horse_badge(horse) + text("◆" if has_pace_chip else " ", "accent")
    line += text(names.translated_horse_name(_, card.name), style).fit(HORSE_NAME_WIDTH)
    for symbol, width in zip(Symbol, columns.speeds, strict=True):
        speed_style = "accent bold" if symbol is roll and not cannot_move else style
        line += text(str(card.speed(symbol)), speed_style).fit(width, ">")
    return line


def _move_cell(_: Translator, view: View, horse: int) -> Line:
    """Draw the move that a horse would make, such as "+4→12", or else its place or that it has moved."""
    if horse in view.podium:
        return text(_(ORDINALS[view.podium.index(horse)]) + " ", "accent bold")
    if horse in view.moved:
        return text(_("moved") + " ", "dim")
    landing = next((landing for landing in view.landings if landing.horse == horse), None)
    if landing is None:
        return EMPTY
    move = f"+{landing.end - view.positions[horse - 1]}"
    if landing.end == HOME:
        return text(_("home!") + " ", "good bold")
    move += f"→{landing.end:<2}" if landing.end > 0 else "   "
    is_blocked = landing.end < landing.aim
    return text(move + "✕", "bad") if is_blocked else text(move + " ")


@lru_cache(maxsize=1024)
def _bet_cells(
    columns: _ColumnWidths,
    bets: tuple[PlacedBet, ...],
    marks: tuple[int, ...],
    race: int,
    pace_horse: int | None,
    variants: tuple[Variant, ...],
    with_odds: bool,
) -> tuple[Line, ...]:
    """Draw a line for each horse, with each seat's chip on it and, unless odds take that room, what a unit pays."""
    lines = []
    for horse in HORSES:
        faces = {bet.seat: players.chip_face(bet) for bet in bets if bet.horse == horse}
        line = EMPTY
        for seat, width in enumerate(columns.seats):
            chip = text(faces[seat], f"{players.colour(marks[seat])} bold") if seat in faces else text("·", "faint")
            line += chip.fit(width, ">")
        if faces and not with_odds:
            bonus = PACE_BONUS * payout.factor(race) if horse == pace_horse else 0
            rates = payout.rates(bets, horse, race, variants)
            prefix = "~" if "?" in faces.values() else ""
            figures = prefix + " ".join(str(rate + bonus) for rate in rates)
            line += text(figures, "dim").fit(_FIGURES_WIDTH, ">")
        lines.append(line)
    return tuple(lines)


@lru_cache(maxsize=256)
def _odds_cells(odds: Odds) -> Line:
    """Draw one horse's chances of winning, of being in the first three and of being last."""
    chances = (odds.win, odds.podium, odds.last)
    return join(text(_format_chance(chance), "info").fit(_FIGURE_WIDTH, ">") for chance in chances)


def _format_chance(chance: float) -> str:
    """Format a chance as a dot if it is negligible, a tick if it is certain, or else from "1%" to "99%"."""
    if chance < _NEGLIGIBLE_CHANCE:
        return "·"
    if chance == 1:
        return "✓"
    return f"{min(chance, 0.99):.0%}"
