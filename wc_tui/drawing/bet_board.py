"""Draw the bet panel: seven horse cards in a row or a grid, or on a phone a list with one card open."""

import re
from functools import lru_cache
from itertools import zip_longest
from math import ceil
from typing import NamedTuple

from wc_core.components import HORSES
from wc_tui.drawing import bet_card, money, players
from wc_tui.drawing.bars import list_row
from wc_tui.drawing.bet_card import BetPanelState
from wc_tui.drawing.line import EMPTY, Line, beside, centred, gap, join, paragraph, text
from wc_tui.drawing.order import HORSE_NAME_WIDTH
from wc_tui.drawing.talk import horse_badge
from wc_tui.text import names

_MIN_CARD_WIDTH = 16
_MAX_CARD_WIDTH = 26
# In a grid the betting slip takes the place of an eighth card, and it needs more width than a card does.
_MIN_SLIP_WIDTH = 18
_CARD_TEXT_ROWS = 8
_SLIP_ROWS = 7
# A single row of cards has the slip below it, and these rows besides.
_EXTRA_ROWS_BELOW_ONE_ROW = 5
# A grid has portraits only if they leave this many rows free.
_ROWS_LEFT_BY_PORTRAITS = 6
_MIN_ROWS_FOR_LIST = len(HORSES) + _SLIP_ROWS
_RUNNING_STYLE_WIDTH = len("all or nothing")
_CHIP_PATTERN = re.compile(r"[(\[](\d)[)\]]")


class _CardGrid(NamedTuple):
    """The layout of the cards. Neighbouring cards are one column apart."""

    columns: int
    card_width: int
    card_height: int
    portrait_size: str | None
    left_margin: int

    def card_contains(self, index: int, x: int, y: int) -> bool:
        """Return whether the card with this index covers the cell at (x, y)."""
        row, column = divmod(index, self.columns)
        left = self.left_margin + column * (self.card_width + 1)
        top = row * self.card_height
        return left <= x < left + self.card_width and top <= y < top + self.card_height


def _choose_grid(betting: BetPanelState, width: int, rows: int) -> _CardGrid | None:
    """Return the layout with the most columns, and then the largest portraits, that fits. Return None if none does."""
    text_rows = _CARD_TEXT_ROWS + (1 if betting.with_odds else 0)
    for columns in (len(HORSES), 4, 3, 2):
        in_one_row = columns == len(HORSES)
        card_width = min(_MAX_CARD_WIDTH, (width - 1) // columns - 1)
        if card_width < (_MIN_CARD_WIDTH if in_one_row else _MIN_SLIP_WIDTH):
            continue
        for portrait_size in ("huge", "large", "small", None):
            card_height = text_rows + bet_card.portrait_rows(portrait_size)
            rows_needed = ceil(len(HORSES) / columns) * card_height
            if in_one_row:
                rows_needed += _SLIP_ROWS + _EXTRA_ROWS_BELOW_ONE_ROW
            elif portrait_size:
                rows_needed += _ROWS_LEFT_BY_PORTRAITS
            if rows_needed <= rows:
                left_margin = (width - columns * (card_width + 1) + 1) // 2
                return _CardGrid(columns, card_width, card_height, portrait_size, left_margin)
    return None


def draw_bet_panel(betting: BetPanelState, width: int, rows: int) -> list[Line]:
    """Draw the whole bet panel, in the layout that suits the room."""
    grid = _choose_grid(betting, width, rows)
    if grid is None:
        return _draw_as_list(betting, width, rows)
    _ = betting.translator
    cards = [bet_card.draw_card(betting, horse, grid.card_width, grid.portrait_size) for horse in HORSES]
    in_one_row = grid.columns == len(HORSES)
    if not in_one_row:
        cards.append((EMPTY, *bet_card.draw_slip(betting, grid.card_width)))
    lines: list[Line] = []
    for first in range(0, len(cards), grid.columns):
        horses_in_row = HORSES[first : first + grid.columns]
        selected_column = betting.horse - 1 - first if betting.horse and betting.horse in horses_in_row else None
        lines += _row_of_cards(tuple(cards[first : first + grid.columns]), grid, width, selected_column)
    legend = _("Cards show the spaces moved for each roll. Half of all rolls are heads.")
    legend_lines = [gap(grid.left_margin) + line for line in paragraph(legend, width - grid.left_margin, "dim")]
    if len(lines) + len(legend_lines) <= rows:
        lines += legend_lines
    if in_one_row:
        lines += [EMPTY, *_slip_and_payout_table(betting, width)]
    return lines


@lru_cache(maxsize=128)
def _row_of_cards(
    cards: tuple[tuple[Line, ...], ...], grid: _CardGrid, width: int, selected_column: int | None
) -> tuple[Line, ...]:
    """Place cards side by side, with a bright edge on each side of the selected one."""
    edges = [gap(1)] * (len(cards) + 1)
    if selected_column is not None:
        edges[selected_column] = text("▐", "accent")
        edges[selected_column + 1] = text("▌", "accent")
    lines = []
    for card_lines in zip_longest(*cards, fillvalue=EMPTY):
        pieces = [gap(grid.left_margin - 1), edges[0]]
        for card_line, right_edge in zip(card_lines, edges[1:], strict=True):
            pieces += [card_line.fit(grid.card_width), right_edge]
        lines.append(join(pieces).cut_or_pad(width))
    return tuple(lines)


def _slip_and_payout_table(betting: BetPanelState, width: int) -> list[Line]:
    """Draw what goes below a single row of cards: the payout table, and for a player the slip beside it."""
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
    """Return the horse whose card or list row is at the cell (x, y), or None."""
    grid = _choose_grid(betting, width, rows)
    if grid is None:
        horse = y + 1
        return horse if horse in HORSES and rows >= _MIN_ROWS_FOR_LIST else None
    return next((horse for horse in HORSES if grid.card_contains(horse - 1, x, y)), None)


def chip_at(lines: list[Line], x: int, y: int) -> int | None:
    """Return the chip, drawn as "(2)" or "[2]", that is at the cell (x, y) of the panel's lines, or None.

    A chip is small for a thumb, so a tap on the row below it counts too.
    """
    for line in lines[max(0, y - 1) : y + 1]:
        nearby_text = str(line.cut(max(0, x - 2), x + 3))
        if chip := _CHIP_PATTERN.search(nearby_text):
            return int(chip[1])
    return None


def _draw_as_list(betting: BetPanelState, width: int, rows: int) -> list[Line]:
    """Draw the panel for a small screen: a row for each horse if there is room, above one card and the slip."""
    _ = betting.translator
    view = betting.view
    has_list = rows >= _MIN_ROWS_FOR_LIST
    half_width = min(_MAX_CARD_WIDTH, (width - 3) // 2)
    open_horse = betting.horse or (view.bets[-1].horse if view.bets else HORSES[0])
    facts = [
        *bet_card.speed_lines(betting, open_horse, half_width - 1),
        bet_card.bets_line(betting, open_horse, half_width - 1),
        *bet_card.win_chance_lines(betting, open_horse),
    ]
    has_room_for_caption = not has_list or rows > len(HORSES) + len(facts) + 1
    if has_room_for_caption:
        facts.insert(0, text(_("spaces for each:"), "dim"))
    card = [bet_card.header_line(betting, open_horse, half_width)]
    card += [(gap(1) + line).fit(half_width).on("panel") for line in facts]
    slip = bet_card.draw_slip(betting, half_width)
    card_and_slip = centred(beside((card, half_width + 2), (slip, half_width)), width)
    if not has_list:
        return card_and_slip
    lines = [list_row(_list_entry(betting, horse, width - 1), width, horse == betting.horse) for horse in HORSES]
    if rows > len(HORSES) + len(card_and_slip) + 1:
        lines.append(EMPTY)
    return lines + card_and_slip


def _list_entry(betting: BetPanelState, horse: int, width: int) -> Line:
    """Draw a horse's row in the list: its name, its running style, and as much about its bets as fits."""
    name = names.translated_horse_name(betting.translator, betting.view.field[horse - 1].name)
    line = horse_badge(horse) + text(f" {name}").fit(HORSE_NAME_WIDTH + 2)
    line += bet_card.running_style_line(betting, horse).fit(_RUNNING_STYLE_WIDTH + 1)
    room = width - len(line)
    chips_width = 2 * betting.view.seats
    if room < chips_width:
        return line + players.tokens(players.backers(betting.bets, horse))
    chips = players.chips_on_horse(betting.bets, horse, chips_width)
    if room <= chips_width + _MIN_CARD_WIDTH:
        return line + chips
    return line + chips.fit(chips_width + 1) + bet_card.winnings_line(betting, horse)
