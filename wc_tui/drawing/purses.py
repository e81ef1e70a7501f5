"""Draw everyone's money during a game: what they have, and in a race what it would add if it ended now."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from wc_core.payout import places
from wc_core.view import View
from wc_net.protocol.messages import SeatInfo, Update
from wc_tui.drawing import players
from wc_tui.drawing.line import EMPTY, Line, beside, flow, gap, join, text
from wc_tui.text.i18n import Translator, dollars, signed_dollars
from wc_tui.text.wording import ORDINALS

_MONEY_WIDTH = len("$1,000")


class MoneyState(NamedTuple):
    """Everything that the players' money is drawn from."""

    seats: tuple[SeatInfo, ...]
    turn: int | None
    before: tuple[int, ...]
    """Each seat's money at the start of this race."""
    money: tuple[int, ...]
    """The amount to show for each seat."""
    live: bool = False
    """Whether the amounts are what each would have if the race ended now."""
    guessed: bool = False
    """Whether face-down chips make the amounts estimates."""

    @classmethod
    def of(cls, update: Update, view: View) -> "MoneyState":
        """Return the money that the players really have, with no projection."""
        return cls(update.table.seats, view.turn, view.money, view.money)

    def title(self, _: Translator) -> str:
        """Return the heading that says what the amounts are."""
        if not self.live:
            return _("Money")
        return _("If it ended now, about") if self.guessed else _("If it ended now")


def gain_or_loss(amount: int, words: str) -> Line:
    """Draw the words for an amount of money, in the colour of a gain, a loss or neither."""
    if amount == 0:
        return text(words, "dim")
    return text(words, "good" if amount > 0 else "bad")


@lru_cache(maxsize=512)
def draw_money(_: Translator, purses: MoneyState, width: int, rows: int) -> tuple[Line, ...]:
    """Draw everyone's money in the fullest layout that takes at most `rows` rows, or else in the briefest."""
    for lines in _money_layouts(_, purses, width):
        if len(lines) <= rows:
            break
    return tuple(lines)


def _money_layouts(_: Translator, purses: MoneyState, width: int) -> Iterator[list[Line]]:
    """Yield the ways to draw everyone's money: with whole names, then with ever shorter ones, then with marks only."""
    title = text(f" {purses.title(_)}:", "dim")
    leads = _leads(_, purses)
    amounts = _amounts(purses, currency="$", between=gap(1))
    amount_width = max(map(len, amounts))
    longest = min(players.widest_with_status(_, purses.seats), width - len(leads[0]) - 1 - amount_width)
    shortest = min(longest, players.MARK_WIDTH + players.MIN_NAME_WIDTH)
    for name_width in range(longest, shortest - 1, -1):
        names = [players.name_with_status(_, seat, info, name_width) for seat, info in enumerate(purses.seats)]
        parts = list(zip(leads, names, amounts, strict=True))
        packed = flow([title, *(lead + name + gap(1) + amount for lead, name, amount in parts)], width, 1)
        if len(packed) > 1:
            aligned = [lead + name.fit(name_width + 1) + amount.fit(amount_width) for lead, name, amount in parts]
            width_beside_title = width - len(title) - 1
            two_fit_beside_title = 2 * len(aligned[0]) + 1 <= width_beside_title
            if two_fit_beside_title:
                yield beside(([title], len(title) + 1), (flow(aligned, width_beside_title, 1), width_beside_title))
            yield [title, *flow(aligned, width, 1)]
            yield flow(aligned, width, 1)
        yield packed
    yield from _layouts_with_marks_only(purses, width)


def _layouts_with_marks_only(purses: MoneyState, width: int) -> Iterator[list[Line]]:
    """Yield ever briefer ways to draw the money with no names. In a race, the richest then comes first."""
    marks = players.marks_of(purses.seats)
    order = list(range(len(marks)))
    if purses.live:
        order.sort(key=lambda seat: -purses.money[seat])
    totals = [text(str(amount)) for amount in purses.money]
    for amounts in (_amounts(purses, currency="$"), _amounts(purses, currency=""), totals):
        entries = [players.mark(marks[seat]) + amounts[seat] for seat in order]
        yield [gap(1) + line for line in flow(entries, width - 1, 1)]


def _leads(_: Translator, purses: MoneyState) -> list[Line]:
    """Draw what goes before each name: in a race the player's place, and otherwise an arrow if it is their turn."""
    if not purses.live:
        return [text("▸" if seat == purses.turn else " ", "accent bold") for seat in range(len(purses.seats))]
    return [text(f" {_(ORDINALS[place - 1])} ", "accent" if place == 1 else "dim") for place in places(purses.money)]


def _amounts(purses: MoneyState, *, currency: str, between: Line = EMPTY) -> list[Line]:
    """Draw each seat's money, and in a race what that would add, as in "$900 +250"."""
    amounts = []
    for before, now in zip(purses.before, purses.money, strict=True):
        amount = text(dollars(before) if currency else str(before))
        if purses.live:
            amount += between + gain_or_loss(now - before, f"{now - before:+}")
        amounts.append(amount)
    return amounts


@lru_cache(maxsize=256)
def draw_changes(_: Translator, seats: tuple[SeatInfo, ...], changes: tuple[int, ...], width: int) -> Line:
    """Draw who would gain and lose by a move, with names if they fit."""
    changed = [(seat, change) for seat, change in enumerate(changes) if change]
    label = text(_("This move:") + " ", "dim")
    if not changed:
        return label + text(_("changes nobody's money"), "dim")
    named = join(
        (
            players.mark_and_name(_, seat, seats[seat]) + gain_or_loss(change, f" {signed_dollars(change)}")
            for seat, change in changed
        ),
        gap(2),
    )
    marks = players.marks_of(seats)
    marked = join((players.mark(marks[seat]) + gain_or_loss(change, f"{change:+}") for seat, change in changed), gap(1))
    return next((line for line in (label + named, label + marked) if len(line) <= width), marked)


@lru_cache(maxsize=512)
def money_board_rows(_: Translator, purses: MoneyState, width: int) -> tuple[Line, ...]:
    """Draw a row for each player on the infield's board, with their money and, if there is room, this race's gain."""
    widest_name = players.widest_with_status(_, purses.seats)
    shows_gains = any(purses.before) and widest_name + 2 * _MONEY_WIDTH + 4 <= width
    name_width = min(widest_name, width - _MONEY_WIDTH - 2)
    lines = []
    for seat, info in enumerate(purses.seats):
        line = text("▸" if seat == purses.turn else " ", "gold bold")
        line += players.name_with_status(_, seat, info, name_width, on_grass=True).fit(name_width)
        line += text(dollars(purses.money[seat]), "chalk bold").fit(_MONEY_WIDTH + 1, ">")
        if shows_gains:
            gain = purses.money[seat] - purses.before[seat]
            line += text(signed_dollars(gain) if gain else "", "haze").fit(_MONEY_WIDTH + 2, ">")
        lines.append(line)
    return tuple(lines)
