"""Draw the payout table, and the charts of a game's money."""

from collections.abc import Sequence
from functools import lru_cache

from wc_core.components import PAYOUT_TABLE, Variant
from wc_core.payout import factor
from wc_core.view import View
from wc_net.protocol.messages import SeatInfo
from wc_tui.drawing import players
from wc_tui.drawing.bars import heading
from wc_tui.drawing.line import EMPTY, Line, gap, join, text
from wc_tui.text.i18n import Translator, dollars
from wc_tui.text.results import ranking
from wc_tui.text.wording import ORDINALS, PLACES

# These are the character and the style of the bar for each of the three races.
_RACE_BARS = (("▃", "good"), ("▅", "info"), ("▇", "accent"))
_MIN_WIDTH_FOR_FULL_TABLE = 40
_CHART_TEXT_ROWS = 3
_MAX_COLUMN_WIDTH = len("$1,000")
_MIN_COLUMN_WIDTH_FOR_AMOUNTS = len("1000")


@lru_cache(maxsize=64)
def payout_table(_: Translator, race: int = 1, variants: tuple[Variant, ...] = (), width: int = 99) -> tuple[Line, ...]:
    """Draw the rulebook's payout table, with its amounts doubled if `race` is the last."""
    is_wide = width >= _MIN_WIDTH_FOR_FULL_TABLE
    label_width = 10 if is_wide else 6
    cell_width = 6 if is_wide else 5

    def table_row(label: str, cells: list[str], style: str) -> Line:
        return text(label, "dim").fit(label_width) + join(text(cell, style).fit(cell_width, ">") for cell in cells)

    what_is_counted = _("Chips") if Variant.BETTING_SLIPS in variants else _("Units")
    lines = [table_row(what_is_counted, ["1", "2", "3", "4", "5+"], "dim")]
    for ordinal, place, rates in zip(ORDINALS, PLACES, PAYOUT_TABLE, strict=False):
        label = f"{_(ordinal)} {_(place)}" if is_wide else _(ordinal)
        lines.append(table_row(label, [f"${rate * factor(race)}" for rate in rates], ""))
    return tuple(lines)


def money_bar(view: View, seat: int, width: int, progress: float) -> Line:
    """Draw a bar as long as the seat's money, with a section for each race that earned some.

    `progress` runs from 0 to 1 while the bar is animated.
    """
    most_money = max(1, *view.money)
    line = EMPTY
    for race_index, (glyph, style) in enumerate(_RACE_BARS[: len(view.purses)]):
        # Money that a later fine took away is not drawn.
        kept = min(purse[seat] for purse in view.purses[race_index:])
        section_end = round(kept / most_money * width)
        line += text(glyph * max(0, section_end - len(line)), style)
    return line.cut(0, round(width * progress))


def money_bar_legend(_: Translator) -> Line:
    """Draw the legend that says which section of a money bar is which race."""
    entries = (
        text(glyph * 2, style) + text(" " + _("race {race}", race=race), "dim")
        for race, (glyph, style) in enumerate(_RACE_BARS, 1)
    )
    return join(entries, gap(3))


def draw_money_chart(_: Translator, view: View, seats: Sequence[SeatInfo], width: int, height: int) -> list[Line]:
    """Draw a column chart of the money that each player had after each race, with the richest player first."""
    most_money = max(1, *(max(purse) for purse in view.purses))
    marks = players.marks_of(seats)
    player_width = width // view.seats
    chart_rows = height - _CHART_TEXT_ROWS
    column_width = max(1, min(_MAX_COLUMN_WIDTH, (player_width - 2) // len(view.purses) - 1))

    def columns_at(seat: int, level: int) -> Line:
        """Draw one row of a player's columns. Level 0 is the bottom row."""
        background = "_" if level == 0 else " "
        heights = [round(purse[seat] / most_money * chart_rows) for purse in view.purses]
        cells = (("█" if level < column_height else background) * column_width for column_height in heights)
        return text(" ".join(cells), players.colour(marks[seat])).fit(player_width, "^")

    def amounts(seat: int) -> Line:
        """Draw the amounts under a player's columns."""
        format_amount = dollars if column_width == _MAX_COLUMN_WIDTH else str
        cells = (text(format_amount(purse[seat]), "dim").fit(column_width, "^") for purse in view.purses)
        return join(cells, gap(1)).fit(player_width, "^")

    richest_first = [seat for _place, seat in ranking(view)]
    lines = [heading(_("Money after races 1, 2 and 3"), width)]
    lines += [join(columns_at(seat, level) for seat in richest_first) for level in reversed(range(chart_rows))]
    if column_width >= _MIN_COLUMN_WIDTH_FOR_AMOUNTS:
        lines.append(join(map(amounts, richest_first)))
    names_fit = players.widest_name(_, seats) < player_width
    labels = (
        players.mark_and_name(_, seat, seats[seat]) if names_fit else players.mark(marks[seat])
        for seat in richest_first
    )
    lines.append(join(label.fit(player_width, "^") for label in labels))
    return lines
