"""Draw the horse cards as a table during a race: speeds, the move that each would make, and everyone's chips."""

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
_BRIEF_MOVE_WIDTH = 5
_FULL_MOVE_WIDTH = 8
_FIGURE_WIDTH = 5
# A column that is wider than this is headed by a word, and a narrower one by a symbol.
_MAX_SYMBOL_COLUMN_WIDTH = 3
_NEGLIGIBLE_CHANCE = 0.006
_WIN = N_("win")
_PODIUM = N_("top3")
_LAST = N_("last")
_ODDS_LABELS_BY_COUNT = {0: (), 1: (_WIN,), 2: (_WIN, _LAST), 3: (_WIN, _PODIUM, _LAST)}


@dataclass(frozen=True)
class _ColumnWidths:
    """The widths of the table's columns, in cells."""

    speeds: tuple[int, ...]
    move: int
    seats: tuple[int, ...]
    figure_count: int = 0
    """How many figures end each row. They are the odds if those are on, or else what a unit pays."""

    @property
    def total(self) -> int:
        """Return the width of the whole table."""
        return _NAME_COLUMN_WIDTH + sum(self.speeds) + self.move + sum(self.seats) + self.figure_count * _FIGURE_WIDTH


@lru_cache(maxsize=256)
def _choose_columns(
    _: Translator, width: int, seats: tuple[SeatInfo, ...], own_seat: int | None, with_odds: bool
) -> _ColumnWidths:
    """Start from the columns that a phone has room for, and make each improvement that fits, the most useful first."""
    # On a phone, the odds take the room of the other players' chips.
    seat_widths = tuple(1 if seat == own_seat or not with_odds else 0 for seat in range(len(seats)))
    columns = _ColumnWidths((2, 3, 3, 3), _BRIEF_MOVE_WIDTH, seat_widths, figure_count=1 if with_odds else 0)
    figure_counts = (1, 2, 3) if with_odds else (1, 3)
    improvements: list[dict[str, Any]] = [
        {"seats": (1,) * len(seats)},
        {"seats": (2,) * len(seats)},
        {"move": _FULL_MOVE_WIDTH},
        {"speeds": tuple(1 + max(2, len(text(_(SYMBOLS[symbol])))) for symbol in Symbol)},
        *({"figure_count": count} for count in figure_counts),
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
    columns = _choose_columns(_, width, update.table.seats, view.seat, with_odds)
    margin = gap((width - columns.total) // 2)
    lines = [margin + _heading(_, columns, view.roll, update.table.seats, with_odds)]
    bets = known_bets(view, covered)
    bets_by_horse = _bet_cells(columns, bets, view.race, view.pace, view.variants, with_odds)
    for horse, card, bet_cells in zip(HORSES, view.field, bets_by_horse, strict=True):
        cannot_move = horse in view.moved or horse in view.podium
        speeds = _name_and_speeds(_, columns, horse, card, view.roll, cannot_move, horse == view.pace)
        move = _move_cell(_, view, horse, is_wide=columns.move == _FULL_MOVE_WIDTH)
        chances = _odds_cells(columns, odds[horse - 1]) if with_odds and odds else EMPTY
        lines.append(_join_row(margin, columns, speeds, move, bet_cells, chances, horse == cursor))
    return lines


@lru_cache(maxsize=1024)
def _join_row(
    margin: Line, columns: _ColumnWidths, speeds: Line, move: Line, bets: Line, chances: Line, selected: bool
) -> Line:
    """Join the parts of one horse's row."""
    return margin + list_row(join((speeds, move.fit(columns.move, ">"), bets, chances)), columns.total, selected)


@lru_cache(maxsize=512)
def _heading(
    _: Translator, columns: _ColumnWidths, roll: Symbol | None, seats: tuple[SeatInfo, ...], with_odds: bool
) -> Line:
    """Draw the row of column headings, with the rolled symbol highlighted."""
    line = text(_("spaces for:"), "dim").fit(_NAME_COLUMN_WIDTH, ">")
    for symbol, width in zip(Symbol, columns.speeds, strict=True):
        label = _(SYMBOLS[symbol]) if max(columns.speeds) > _MAX_SYMBOL_COLUMN_WIDTH else GLYPHS[symbol]
        line += text(label, "goldink on gold bold" if symbol is roll else "dim").fit(width, ">")
    move_label = _("move") + " " if columns.move == _FULL_MOVE_WIDTH else _("move")
    line += text(move_label, "dim").fit(columns.move, ">")
    for seat, width in enumerate(columns.seats):
        player = players.mark_and_name(_, seat, seats[seat]) if width > _MAX_SYMBOL_COLUMN_WIDTH else players.mark(seat)
        line += player.fit(width, ">")
    if with_odds:
        labels = _ODDS_LABELS_BY_COUNT[columns.figure_count]
        return line + join(text(_(label), "info").fit(_FIGURE_WIDTH, ">") for label in labels)
    label = _("a unit pays") if columns.figure_count > 1 else _("pays")
    return line + text(label, "dim").fit(columns.figure_count * _FIGURE_WIDTH, ">")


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


def _move_cell(_: Translator, view: View, horse: int, *, is_wide: bool) -> Line:
    """Draw the move that a horse would make, such as "+4→12", or else its place or that it has moved."""
    if horse in view.podium:
        return text(_(ORDINALS[view.podium.index(horse)]) + " ", "accent bold")
    if horse in view.moved:
        return text(_("moved") + " " if is_wide else "✓ ", "dim")
    landing = next((landing for landing in view.landings if landing.horse == horse), None)
    if landing is None:
        return EMPTY
    move = f"+{landing.end - view.positions[horse - 1]}"
    if landing.end == HOME:
        return text(_("home!") + " " if is_wide else move + "★", "good bold")
    if is_wide:
        move += f"→{landing.end:<2}" if landing.end > 0 else "   "
    is_blocked = landing.end < landing.aim
    return text(move + "✕", "bad") if is_blocked else text(move + " ")


@lru_cache(maxsize=1024)
def _bet_cells(
    columns: _ColumnWidths,
    bets: tuple[PlacedBet, ...],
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
            chip = text(faces[seat], f"{players.colour(seat)} bold") if seat in faces else text("·", "faint")
            line += chip.fit(width, ">")
        if faces and columns.figure_count and not with_odds:
            bonus = PACE_BONUS * payout.factor(race) if horse == pace_horse else 0
            rates = payout.rates(bets, horse, race, variants)[: columns.figure_count]
            prefix = "~" if "?" in faces.values() else ""
            figures = prefix + " ".join(str(rate + bonus) for rate in rates)
            line += text(figures, "dim").fit(columns.figure_count * _FIGURE_WIDTH, ">")
        lines.append(line)
    return tuple(lines)


@lru_cache(maxsize=256)
def _odds_cells(columns: _ColumnWidths, odds: Odds) -> Line:
    """Draw as many of one horse's chances as the table has columns for."""
    chances = {_WIN: odds.win, _PODIUM: odds.podium, _LAST: odds.last}
    labels = _ODDS_LABELS_BY_COUNT[columns.figure_count]
    return join(text(_format_chance(chances[label]), "info").fit(_FIGURE_WIDTH, ">") for label in labels)


def _format_chance(chance: float) -> str:
    """Format a chance as a dot if it is negligible, a tick if it is certain, or else from "1%" to "99%"."""
    if chance < _NEGLIGIBLE_CHANCE:
        return "·"
    if chance == 1:
        return "✓"
    return f"{min(chance, 0.99):.0%}"
