"""Draw the bet panel as a list: each horse's card beside its gate, and the betting slip beside or below them."""

from functools import lru_cache
from typing import NamedTuple

from wc_core.components import HOME, HORSES
from wc_tui.drawing import bet_card, horse_rows, lanes, players
from wc_tui.drawing.bet_card import BetPanelState
from wc_tui.drawing.horse_rows import CARD_WIDTH
from wc_tui.drawing.lanes import LaneSize
from wc_tui.drawing.line import EMPTY, Line, beside, centred, gap, text
from wc_tui.text.i18n import Translator

MIN_WIDTH_FOR_SLIP_BESIDE = 64
_MIN_SLIP_WIDTH = 19
MAX_SLIP_WIDTH = 26
_SLIP_ROWS = 7
SLIP_GAP = 2
_TO_GO_WIDTH = 2
_STYLE_WIDTH = len(" all or nothing")
# The gates are half a cell apart in the first of these, one cell in the second and two in the third.
_GATE_WIDTHS = (9, 12, 18)
_CHIPS_INDENT = 2


class ListLayout(NamedTuple):
    """The layout of the list. With no `rows_per_horse` there is no room for it, and only one card is shown."""

    rows_per_horse: int
    gate_width: int = 0
    has_styles: bool = False
    """Whether there is a column for how each horse runs."""
    slip_width: int = 0
    """The width of the slip beside the list, or 0 if it goes below."""

    @property
    def list_width(self) -> int:
        return CARD_WIDTH + self.gate_width + _TO_GO_WIDTH + (_STYLE_WIDTH if self.has_styles else 0)

    def left_margin(self, width: int) -> int:
        """Return the columns before the list, which is in the middle together with any slip beside it."""
        slip = self.slip_width + SLIP_GAP if self.slip_width else 0
        return max(0, width - self.list_width - slip) // 2 if self.gate_width else 0


@lru_cache(maxsize=64)
def _choose_layout(width: int, rows: int) -> ListLayout:
    """Return the fullest layout that fits."""
    has_slip_beside = width >= MIN_WIDTH_FOR_SLIP_BESIDE and rows > 2 * len(HORSES)
    list_rows = rows if has_slip_beside else rows - _SLIP_ROWS
    if list_rows <= 2 * len(HORSES):
        return ListLayout(rows_per_horse=1 if list_rows > len(HORSES) else 0)
    return layout_with_gates(width, _MIN_SLIP_WIDTH if has_slip_beside else 0)


@lru_cache(maxsize=64)
def layout_with_gates(width: int, least_slip_width: int) -> ListLayout:
    """Return the fullest layout that gives each horse two rows, with a slip beside them unless its width is 0."""
    room = width - CARD_WIDTH - _TO_GO_WIDTH
    if least_slip_width:
        room -= least_slip_width + SLIP_GAP
    has_styles = room >= _GATE_WIDTHS[1] + _STYLE_WIDTH
    if has_styles:
        room -= _STYLE_WIDTH
    gate_width = max(each for each in _GATE_WIDTHS if each <= room)
    slip_width = min(MAX_SLIP_WIDTH, least_slip_width + room - gate_width) if least_slip_width else 0
    return ListLayout(2, gate_width, has_styles, slip_width)


def draw_list(betting: BetPanelState, width: int, rows: int) -> list[Line]:
    """Draw the horses, the slip, and if there is room a line that says what the gates mean."""
    _ = betting.translator
    layout = _choose_layout(width, rows)
    lines = [draw_heading(_, layout)] if layout.rows_per_horse else []
    for horse in HORSES if layout.rows_per_horse else ():
        # A horse's rows are the same whichever other horse is selected, so they stay cached as the selection moves.
        own = betting if horse == betting.horse else betting._replace(horse=None)
        lines += rows_with_gate(own, horse, layout) if layout.gate_width else [_single_row(own, horse, width)]
    if layout.slip_width:
        slip = [EMPTY, *_padded_slip(betting, layout.slip_width), *draw_open_card(betting, layout.slip_width)]
        lines = beside((lines, layout.list_width + SLIP_GAP), (slip[: len(lines)], layout.slip_width))
    lines = [gap(layout.left_margin(width)) + line for line in lines]
    below = [] if layout.slip_width else _card_and_slip(betting, width)
    if len(lines) + len(below) < rows and layout.rows_per_horse:
        lines.append(draw_legend(betting, width))
    return lines + below


def horse_at(width: int, rows: int, x: int, y: int) -> int | None:
    """Return the horse whose rows cover the cell (x, y), or None."""
    layout = _choose_layout(width, rows)
    is_on_the_slip = layout.slip_width and x >= layout.left_margin(width) + layout.list_width
    if is_on_the_slip or not layout.rows_per_horse:
        return None
    horse = 1 + (y - 1) // layout.rows_per_horse
    return horse if horse in HORSES else None


def draw_heading(_: Translator, layout: ListLayout) -> Line:
    """Draw the die's symbols above the speeds, and the labels for the gates and the spaces to go."""
    to_go = text(_("to go"), "haze" if layout.gate_width else "dim")
    if not layout.gate_width:
        return horse_rows.draw_heading(_) + gap(1) + to_go
    room = layout.gate_width + _TO_GO_WIDTH - len(to_go)
    label = text(" " + _("gates"), "haze")
    gates = label.fit(room) if len(label) < room else gap(room)
    return horse_rows.draw_heading(_) + (gates + to_go).on("infield")


@lru_cache(maxsize=256)
def rows_with_gate(betting: BetPanelState, horse: int, layout: ListLayout) -> tuple[Line, ...]:
    """Draw a horse's two rows: its card and its chips, the horse in its gate, and its spaces to go."""
    view = betting.view
    is_selected = horse == betting.horse
    position = view.positions[horse - 1]
    style = bet_card.running_style_line(betting, horse)
    chances = bet_card.win_chance_lines(betting, horse)
    aside = bet_card.winnings_line(betting, horse) if layout.has_styles else (*chances, style)[0]
    card = (_name_and_speeds(betting, horse), _chips_and(betting, horse, aside))
    gate = lanes.draw_gate(LaneSize(layout.gate_width, 2, betting.ascii_only), horse, position, is_selected=is_selected)
    to_go = (text(str(HOME - position), "chalk bold"), gap(_TO_GO_WIDTH))
    styles = (style, (*chances, bet_card.start_line(betting, horse))[0])
    background = horse_rows.background_of(horse, is_selected=is_selected)
    lines = []
    for row in range(2):
        line = card[row] + gate[row] + to_go[row].on("infield")
        if layout.has_styles:
            line += (gap(1) + styles[row]).fit(_STYLE_WIDTH)
        lines.append(line.on(background))
    return tuple(lines)


def _name_and_speeds(betting: BetPanelState, horse: int) -> Line:
    card = betting.view.field[horse - 1]
    return horse_rows.draw_name_and_speeds(betting.translator, horse, card, is_selected=horse == betting.horse)


def _chips_and(betting: BetPanelState, horse: int, aside: Line) -> Line:
    """Draw the chips on a horse, and at the right `aside` if the chips leave room for it."""
    room = CARD_WIDTH - _CHIPS_INDENT - len(aside) - 1
    chips = gap(_CHIPS_INDENT) + players.chips_on_horse(betting.bets, betting.marks, horse, room)
    if len(chips) + len(aside) >= CARD_WIDTH:
        return chips.fit(CARD_WIDTH)
    return chips.fit(CARD_WIDTH - len(aside)) + aside


def _single_row(betting: BetPanelState, horse: int, width: int) -> Line:
    """Draw a horse's one row in a short window: its card, its spaces to go and its backers."""
    to_go = text(f"{HOME - betting.view.positions[horse - 1]:3} ", "bold")
    line = _name_and_speeds(betting, horse) + to_go
    chips = players.chips_on_horse(betting.bets, betting.marks, horse, width - len(line))
    if len(line + chips) > width:
        chips = players.tokens(players.backers(betting.bets, betting.marks, horse))
    line = (line + chips).fit(width)
    return line.on("select") if horse == betting.horse else line


def draw_legend(betting: BetPanelState, width: int) -> Line:
    """Draw what decides a race: the gates, and if there is room the die."""
    _ = betting.translator
    gates = _("Horse 7 starts 6 spaces behind 1.") if any(betting.view.positions) else _("All the horses start level.")
    both = text(f"{gates} " + _("Half of all rolls are heads."), "dim")
    return (both if len(both) <= width else text(gates, "dim")).fit(width, "^")


def _padded_slip(betting: BetPanelState, width: int) -> list[Line]:
    """Draw the slip at its full height, so that what is under it stays in place."""
    slip = bet_card.draw_slip(betting, width)
    return slip + [EMPTY] * (_SLIP_ROWS - len(slip))


def draw_open_card(betting: BetPanelState, width: int) -> list[Line]:
    """Draw the card of the selected horse, or else of the one that was backed last, with the symbols' names."""
    view = betting.view
    horse = betting.horse or (view.bets[-1].horse if view.bets else HORSES[0])
    facts = [
        bet_card.start_line(betting, horse),
        *bet_card.speed_lines(betting, horse, width - 1),
        bet_card.bets_line(betting, horse, width - 1),
    ]
    return [bet_card.header_line(betting, horse, width), *((gap(1) + line).fit(width).on("panel") for line in facts)]


def _card_and_slip(betting: BetPanelState, width: int) -> list[Line]:
    """Draw one horse's card and the slip side by side, for under the list."""
    half_width = min(MAX_SLIP_WIDTH, (width - 3) // 2)
    card = draw_open_card(betting, half_width)
    return centred(beside((card, half_width + SLIP_GAP), (_padded_slip(betting, half_width), half_width)), width)
