"""The payout table, a race's payout line by line, and the chart of a game's money."""

from functools import lru_cache

from wc_core.components import PAYOUT_TABLE, Variant
from wc_core.payout import factor
from wc_core.view import View
from wc_net.protocol.messages import Update
from wc_tui.client.phrase import horse_name
from wc_tui.drawing.cards import short_name
from wc_tui.drawing.line import EMPTY, Line, gap, join, text
from wc_tui.drawing.talk import badge, named
from wc_tui.text.i18n import Translator, dollars
from wc_tui.text.results import payout_order, ranking, working
from wc_tui.text.wording import PLACES

_ROOMY = 74
_BARS = (("▃", "good"), ("▅", "info"), ("▇", "accent"))


@lru_cache(maxsize=64)
def payout_table(
    _: Translator, race: int = 1, variants: tuple[Variant, ...] = (), ink: str = "", dim: str = "dim"
) -> tuple[Line, ...]:
    def line(label: str, cells: list[str], style: str) -> Line:
        return text(label, dim).fit(7) + join(text(cell, style).fit(6, ">") for cell in cells)

    counted = _("Chips") if Variant.BETTING_SLIPS in variants else _("Units")
    rows = zip(PLACES, PAYOUT_TABLE, strict=True)
    return (
        line(counted, ["1", "2", "3", "4", "5+"], dim),
        *(line(_(place), [f"${rate * factor(race)}" for rate in rates], ink) for place, rates in rows),
    )


def _statement_columns(seats: int, width: int, height: int) -> tuple[int, int]:
    label = 20 if width >= _ROOMY and height >= 22 else 7
    return label, min(16, (width - label) // seats)


def statement_width(seats: int, width: int, height: int) -> int:
    """How much of `width` a statement needs."""
    label, cell = _statement_columns(seats, width, height)
    return max(label + cell * seats, _ROOMY if label > 7 else 48)


def statement(_: Translator, update: Update, width: int, height: int, turned: int, counted: float) -> list[Line]:
    """A column for each player, and the lines of their sum down it."""
    view = update.view
    assert view and view.payout
    payout, seats = view.payout, range(view.seats)
    label, cell = _statement_columns(view.seats, width, height)
    roomy, airy = label > 7, height >= 30
    hidden = Variant.HIDDEN_BETS in view.variants

    def across(title: Line, cells: list[Line]) -> Line:
        return title.fit(label) + join(entry.fit(cell, ">") for entry in cells)

    def amount(value: int, style: str = "") -> Line:
        sign = "-" if value < 0 else "+" if style == "" else ""
        words = sign + (
            dollars(abs(value)) if cell > 11 or (style and cell > 6) else ("$" if style else "") + str(abs(value))
        )
        return text(words, style or ("good" if value > 0 else "bad" if value else "dim"))

    def stake(seat: int, horse: int, each: int, face_up: bool) -> Line:
        bet = view.bet(seat, horse)
        if bet is None:
            return text("·", "faint")
        face = bet.units if face_up or not hidden else "?"
        chip = text(f"({face})" if cell > 8 else str(face), "accent bold" if seat in update.mine else "bold")
        if not (face_up and each and bet.units):
            return chip
        earned = amount(bet.units * each)
        return (
            chip + gap(1 if cell > 11 else 0) + earned
            if cell > 8
            else chip + text(":", "dim") + earned.cut(1 if each > 0 else 0)
        )

    names = [
        short_name(s.name, cell - 1, "accent bold" if at in update.mine else "bold")
        for at, s in enumerate(update.table.seats)
    ]
    rule = text("─" * (label + cell * view.seats), "faint")
    lines = [across(EMPTY, names), rule] if roomy else [across(EMPTY, names)]
    for index, horse in enumerate(payout_order(payout)):
        place, sum_, each = working(_, view, payout, horse, brief=not roomy)
        stakes = [stake(seat, horse, each, index < turned) for seat in seats]
        name = named(horse_name(view, horse), "" if place else "dim") if roomy else badge(horse)
        if place:
            title = text(place, "bad bold" if each < 0 else "accent bold").fit(6)
            lines += [
                title + text(sum_ if index < turned else "", "dim"),
                across(gap(1) + name, stakes),
                *([EMPTY] if airy else []),
            ]
        else:
            if roomy and index == len(PLACES) + 1:
                lines.append(text(_("Also ran"), "dim bold"))
            lines.append(across(gap(1) + name, stakes))

    before = view.purses[-2] if len(view.purses) > 1 else (0,) * view.seats
    gains = [amount(won - owed) if counted else EMPTY for won, owed in zip(payout.won, payout.owed, strict=True)]
    lines += [rule, across(text(_("Before"), "dim"), [amount(before[seat], "dim") for seat in seats])]
    if roomy:
        lines.append(across(text(_("This race"), "dim"), gains))
    waived = [owed - fined for owed, fined in zip(payout.owed, payout.fined, strict=True)]
    if any(waived) and counted:
        title = text(_("Unpaid fine") if roomy else _("Waived"), "dim")
        lines.append(across(title, [amount(value) if value else EMPTY for value in waived]))
    now = [before[seat] + round((view.money[seat] - before[seat]) * counted / 10) * 10 for seat in seats]
    return [*lines, across(text(_("Money"), "bold"), [amount(value, "accent bold") for value in now])]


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


def purse_chart(_: Translator, view: View, names: list[str], width: int, height: int) -> list[Line]:
    """For each player, a column for their money after each race."""
    top, each, rows = max(1, *(max(purse) for purse in view.purses)), width // view.seats, height - 2
    thick = max(1, min(5, (each - 4) // len(_BARS)))

    def columns(seat: int, level: int) -> Line:
        heights = [round(purse[seat] / top * rows) for purse in view.purses]
        cells = (
            text(("█" if level < high else "_" if level == 0 else " ") * thick, style)
            for high, (_glyph, style) in zip(heights, _BARS, strict=False)
        )
        return join(cells, gap(1)).fit(each, "^")

    order = [seat for _place, seat in ranking(view)]
    chart = [join(columns(seat, level) for seat in order) for level in reversed(range(rows))]
    amounts = (join(text(str(purse[seat]), "dim").fit(thick + 1, "^") for purse in view.purses) for seat in order)
    labels = [join(line.fit(each, "^") for line in amounts)] if thick > 3 else []
    return [*chart, *labels, join(short_name(names[seat], each - 1, "bold").fit(each, "^") for seat in order)]
