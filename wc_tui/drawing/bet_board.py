"""Draw the bet panel: in a large window seven cards above the track, and otherwise a list of the horses."""

import re
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from wc_core.components import HORSES
from wc_tui.drawing import bet_card, bet_list, lane_board, money, touch_bets
from wc_tui.drawing.bet_card import BetPanelState
from wc_tui.drawing.line import EMPTY, Line, beside, centred, gap, join, text
from wc_tui.text.i18n import Translator

_MIN_CARD_WIDTH = 16
_MAX_CARD_WIDTH = 26
_CARD_TEXT_ROWS = 9
_SLIP_ROWS = 7
_TRACK_ROWS = 1 + 2 * len(HORSES)
_ROWS_LEFT_FOR_COMMENTARY = 3
_CHIP_PATTERN = re.compile(r"[(\[](\d)[)\]]")


class _CardRow(NamedTuple):
    """The layout of the cards, which are one column apart."""

    card_width: int
    card_height: int
    portrait_size: str | None
    left_margin: int

    @property
    def width(self) -> int:
        return len(HORSES) * (self.card_width + 1) - 1


def _choose_card_row(betting: BetPanelState, width: int, rows: int) -> _CardRow | None:
    """Return the layout with the largest portraits that leaves room for the track, or None if none does."""
    card_width = min(_MAX_CARD_WIDTH, (width - 1) // len(HORSES) - 1)
    if card_width < _MIN_CARD_WIDTH:
        return None
    left_margin = (width - len(HORSES) * (card_width + 1) + 1) // 2
    text_rows = _CARD_TEXT_ROWS + (1 if betting.with_odds else 0)
    for portrait_size in ("huge", "large", "small", None):
        card_height = text_rows + bet_card.portrait_rows(portrait_size)
        if card_height + _TRACK_ROWS + _SLIP_ROWS + _ROWS_LEFT_FOR_COMMENTARY <= rows:
            return _CardRow(card_width, card_height, portrait_size, left_margin)
    return None


def draw_bet_panel(betting: BetPanelState, width: int, rows: int) -> list[Line]:
    """Draw the whole bet panel, in the layout that suits the room."""
    if betting.is_touch:
        return touch_bets.draw_panel(betting, width, rows)
    layout = _choose_card_row(betting, width, rows)
    if layout is None:
        return bet_list.draw_list(betting, width, rows)
    cards = tuple(bet_card.draw_card(betting, horse, layout.card_width, layout.portrait_size) for horse in HORSES)
    selected_column = betting.horse - 1 if betting.horse else None
    return [
        *_track(betting.translator, betting.view.positions, layout, betting.ascii_only),
        *_row_of_cards(cards, layout, width, selected_column),
        *_slip_and_payout_table(betting, width),
    ]


@lru_cache(maxsize=16)
def _track(_: Translator, positions: tuple[int, ...], layout: _CardRow, ascii_only: bool) -> tuple[Line, ...]:
    """Draw the horses in their gates, on a track as wide as the row of cards."""
    lines = lane_board.draw_starting_line_up(_, positions, layout.width, ascii_only=ascii_only)
    return tuple(gap(layout.left_margin) + line for line in lines)


@lru_cache(maxsize=128)
def _row_of_cards(
    cards: tuple[tuple[Line, ...], ...], layout: _CardRow, width: int, selected_column: int | None
) -> tuple[Line, ...]:
    """Place cards side by side, with a bright edge on each side of the selected one."""
    edges = [gap(1)] * (len(cards) + 1)
    if selected_column is not None:
        edges[selected_column] = text("▐", "accent")
        edges[selected_column + 1] = text("▌", "accent")
    lines = []
    for card_lines in zip_longest(*cards, fillvalue=EMPTY):
        pieces = [gap(layout.left_margin - 1), edges[0]]
        for card_line, right_edge in zip(card_lines, edges[1:], strict=True):
            pieces += [card_line.fit(layout.card_width), right_edge]
        lines.append(join(pieces).cut_or_pad(width))
    return tuple(lines)


def _slip_and_payout_table(betting: BetPanelState, width: int) -> list[Line]:
    """Draw what goes below the cards: the payout table, and for a player the slip beside it."""
    _ = betting.translator
    view = betting.view
    table = [text(_("Each unit pays less, the more there are on its horse:"), "dim"), EMPTY]
    table += money.payout_table(_, view.race, view.variants)
    columns = [(table, max(map(len, table)))]
    if view.seat is not None:
        columns.insert(0, (bet_card.draw_slip(betting, width=22), 30))
    lines = centred(beside(*columns), width)
    return lines + [EMPTY] * (_SLIP_ROWS - len(lines))


def horse_at(betting: BetPanelState, width: int, rows: int, x: int, y: int) -> int | None:
    """Return the horse whose lane, card or rows of the list are at the cell (x, y), or None."""
    if betting.is_touch:
        return touch_bets.horse_at(betting, width, rows, x, y)
    layout = _choose_card_row(betting, width, rows)
    if layout is None:
        return bet_list.horse_at(width, rows, x, y)
    if y < _TRACK_ROWS:
        horse = (y + 1) // 2
    elif y < _TRACK_ROWS + layout.card_height:
        horse = 1 + (x - layout.left_margin) // (layout.card_width + 1)
    else:
        return None
    return horse if horse in HORSES else None


def chip_at(line: Line, x: int) -> int | None:
    """Return the chip, drawn as "(2)" or "[2]", that is at column `x` of one of the panel's lines, or None."""
    nearby_text = str(line.cut(max(0, x - 2), x + 3))
    chip = _CHIP_PATTERN.search(nearby_text)
    return int(chip[1]) if chip else None
