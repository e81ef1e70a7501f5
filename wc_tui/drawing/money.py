"""The payout table, and the charts of a game's money."""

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

_BARS = (("▃", "good"), ("▅", "info"), ("▇", "accent"))


@lru_cache(maxsize=64)
def payout_table(_: Translator, race: int = 1, variants: tuple[Variant, ...] = (), width: int = 99) -> tuple[Line, ...]:
    roomy = width >= 40

    def line(label: str, cells: list[str], style: str) -> Line:
        figures = (text(cell, style).fit(6 if roomy else 5, ">") for cell in cells)
        return text(label, "dim").fit(10 if roomy else 6) + join(figures)

    counted = _("Chips") if Variant.BETTING_SLIPS in variants else _("Units")
    lines = [line(counted, ["1", "2", "3", "4", "5+"], "dim")]
    for ordinal, place, rates in zip(ORDINALS, PLACES, PAYOUT_TABLE, strict=False):
        label = f"{_(ordinal)} {_(place)}" if roomy else _(ordinal)
        lines.append(line(label, [f"${rate * factor(race)}" for rate in rates], ""))
    return tuple(lines)


def money_chart(view: View, seat: int, width: int, grown: float) -> Line:
    """A bar as long as the seat's money, in a shade for each race that earned it."""
    top = max(1, *view.money)
    line = EMPTY
    for race, (glyph, style) in enumerate(_BARS[: len(view.purses)]):
        # Money that a later fine took away is not drawn.
        kept = min(purse[seat] for purse in view.purses[race:])
        line += text(glyph * max(0, round(kept / top * width) - len(line)), style)
    return line.cut(0, round(width * grown))


def chart_key(_: Translator) -> Line:
    keys = (
        text(glyph * 2, style) + text(" " + _("race {race}", race=race), "dim")
        for race, (glyph, style) in enumerate(_BARS, 1)
    )
    return join(keys, gap(3))


def purse_chart(_: Translator, view: View, seats: Sequence[SeatInfo], width: int, height: int) -> list[Line]:
    """For each player, in their own colour, a column for all that they had after each race."""
    top, each, rows = max(1, *(max(purse) for purse in view.purses)), width // view.seats, height - 3
    thick = max(1, min(6, (each - 2) // len(view.purses) - 1))

    def columns(seat: int, level: int) -> Line:
        heights = [round(purse[seat] / top * rows) for purse in view.purses]
        cells = (("█" if level < high else "_" if level == 0 else " ") * thick for high in heights)
        return text(" ".join(cells), players.colour(seat)).fit(each, "^")

    def amounts(seat: int) -> Line:
        words = (dollars(purse[seat]) if thick > 5 else str(purse[seat]) for purse in view.purses)
        return join((text(word, "dim").fit(thick, "^") for word in words), gap(1)).fit(each, "^")

    order = [seat for _place, seat in ranking(view)]
    whole = players.widest(_, seats) < each
    return [
        heading(_("Money after races 1, 2 and 3"), width),
        *(join(columns(seat, level) for seat in order) for level in reversed(range(rows))),
        *([join(map(amounts, order))] if thick > 3 else []),
        join((players.named(_, at, seats[at]) if whole else players.mark(at)).fit(each, "^") for at in order),
    ]
