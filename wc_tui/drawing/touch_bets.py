"""Draw the bet panel for a touch screen, on which each horse and each chip is two rows high."""

from typing import NamedTuple

from wc_core.components import HORSES
from wc_tui.drawing import bet_card, bet_list, horse_rows
from wc_tui.drawing.bet_card import BetPanelState
from wc_tui.drawing.bet_list import MAX_SLIP_WIDTH, MIN_WIDTH_FOR_SLIP_BESIDE, SLIP_GAP, ListLayout
from wc_tui.drawing.line import EMPTY, Line, beside, centred, fit_height, gap, padded, text

_ROWS_PER_TARGET = 2
_CHIP_WIDTH = 5
_MOST_CHIPS = 4
_HAND_WIDTH = _CHIP_WIDTH * _MOST_CHIPS
_OUTCOME_ROWS = 6


class _Layout(NamedTuple):
    """Which horses have room, and the cell at which the player's chips begin."""

    columns: ListLayout
    horses: range
    hand_x: int
    hand_y: int


def _choose_layout(betting: BetPanelState, width: int, rows: int) -> _Layout:
    """Put the chips beside the list in a wide window, and otherwise under it. A short one shows only some horses."""
    is_wide = width >= MIN_WIDTH_FOR_SLIP_BESIDE
    columns = bet_list.layout_with_gates(width, _HAND_WIDTH if is_wide else 0)
    rows_for_horses = rows - 1 if is_wide or not betting.view.hand else rows - 1 - _ROWS_PER_TARGET
    count = min(len(HORSES), rows_for_horses // _ROWS_PER_TARGET)
    horses = horse_rows.horses_in_view(count, betting.horse or HORSES[0])
    margin = columns.left_margin(width)
    if is_wide:
        return _Layout(columns, horses, margin + columns.list_width + SLIP_GAP, 1)
    return _Layout(columns, horses, margin, 1 + _ROWS_PER_TARGET * count)


def has_horses_out_of_view(betting: BetPanelState, width: int, rows: int) -> bool:
    """Return whether the panel has no room for some of the horses."""
    return _choose_layout(betting, width, rows).horses != HORSES


def draw_panel(betting: BetPanelState, width: int, rows: int) -> list[Line]:
    """Draw the horses and the player's chips, and as much else as there is room for."""
    layout = _choose_layout(betting, width, rows)
    columns = layout.columns
    lines = [bet_list.draw_heading(betting.translator, columns)]
    for horse in layout.horses:
        own = betting if horse == betting.horse else betting._replace(horse=None)
        lines += bet_list.rows_with_gate(own, horse, columns)
    has_room_for_card = rows - len(lines) >= _ROWS_PER_TARGET + _OUTCOME_ROWS
    if columns.slip_width:
        slip = _slip_beside(betting, columns.slip_width)[: len(lines)]
        lines = beside((lines, columns.list_width + SLIP_GAP), (slip, columns.slip_width))
    elif betting.view.hand:
        lines += _hand_under_list(betting, columns.list_width, with_outcomes=not has_room_for_card)
    lines = [gap(columns.left_margin(width)) + line for line in lines]
    if has_room_for_card and not columns.slip_width:
        lines += _card_and_outcomes(betting, width)
    if len(lines) < rows:
        lines.append(bet_list.draw_legend(betting, width))
    return lines


def _hand(betting: BetPanelState) -> list[Line]:
    """Draw the player's chips side by side, with a column between each two."""
    selected = bet_card.selected_chip_index(betting)
    upper = EMPTY
    lower = EMPTY
    for index, chip in enumerate(betting.view.hand):
        background = "gold" if index == selected else "select"
        face = text("(?)" if betting.covered else f"({chip})", "goldink bold" if index == selected else "bold")
        top, bottom = padded([face.fit(_CHIP_WIDTH - 1, ">")])
        edge = text("▌", background)
        upper += top.on(background) + edge
        lower += bottom.fit(_CHIP_WIDTH - 1).on(background) + edge
    return [upper, lower]


def _slip_beside(betting: BetPanelState, width: int) -> list[Line]:
    """Draw the column beside the list: the chips, what the bet would get, and one horse's card."""
    outcomes = fit_height(bet_card.draw_outcomes(betting, width), _OUTCOME_ROWS)
    return [text(_chips_label(betting), "dim"), *_hand(betting), *outcomes, *bet_list.draw_open_card(betting, width)]


def _chips_label(betting: BetPanelState) -> str:
    return betting.translator("Your chips") if betting.view.hand else ""


def _hand_under_list(betting: BetPanelState, width: int, *, with_outcomes: bool) -> list[Line]:
    """Draw the chips, and beside them either their label or the best and the worst that the bet could get."""
    room = width - _HAND_WIDTH - 1
    outcomes = bet_card.draw_outcomes(betting, room)
    if with_outcomes and len(outcomes) == _OUTCOME_ROWS:
        _heading, best, *_others, worst = outcomes
        aside = [best, worst]
    else:
        aside = padded([text(_chips_label(betting), "dim")])
    return beside((_hand(betting), _HAND_WIDTH + 1), (aside, room))


def _card_and_outcomes(betting: BetPanelState, width: int) -> list[Line]:
    """Draw one horse's card, and beside it what the bet would get."""
    half_width = min(MAX_SLIP_WIDTH, (width - SLIP_GAP - 1) // 2)
    card = bet_list.draw_open_card(betting, half_width)[:_OUTCOME_ROWS]
    return centred(
        beside((card, half_width + SLIP_GAP), (bet_card.draw_outcomes(betting, half_width), half_width)), width
    )


def horse_at(betting: BetPanelState, width: int, rows: int, x: int, y: int) -> int | None:
    """Return the horse whose rows cover the cell (x, y), or None."""
    layout = _choose_layout(betting, width, rows)
    is_on_the_slip = layout.columns.slip_width and x >= layout.hand_x - SLIP_GAP
    index = (y - 1) // _ROWS_PER_TARGET
    return layout.horses[index] if 0 <= index < len(layout.horses) and not is_on_the_slip else None


def chip_at(betting: BetPanelState, width: int, rows: int, x: int, y: int) -> int | None:
    """Return the chip of the player's that covers the cell (x, y), or None."""
    layout = _choose_layout(betting, width, rows)
    hand = betting.view.hand
    index = (x - layout.hand_x) // _CHIP_WIDTH
    is_in_the_hands_rows = 0 <= y - layout.hand_y < _ROWS_PER_TARGET
    return hand[index] if is_in_the_hands_rows and 0 <= index < len(hand) else None
