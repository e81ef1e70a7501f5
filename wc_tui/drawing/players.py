"""The players: each one's mark and colour, their name, and their money."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import add
from typing import NamedTuple

from wc_core.payout import PlacedBet
from wc_core.view import View
from wc_net.protocol.messages import SeatInfo, Update
from wc_tui.drawing.line import EMPTY, Line, beside, flow, gap, join, text
from wc_tui.text import names
from wc_tui.text.i18n import Translator, dollars, signed_dollars

MARKS = "●▲■★▼♣"
_SHORTEST_NAME = 6
_MONEY = len("$1,000")


def colour(seat: int, *, on_grass: bool = False) -> str:
    """The page may be light, but the infield is always dark."""
    return f"silk{seat + 1}" if on_grass else f"seat{seat + 1}"


def mark(seat: int, *, on_grass: bool = False) -> Line:
    return text(MARKS[seat], colour(seat, on_grass=on_grass))


def token(seat: int) -> Line:
    """The mark as a solid piece, which shows on any ground."""
    return text(MARKS[seat], f"goldink on silk{seat + 1}")


def backers(bets: Iterable[PlacedBet], horse: int) -> tuple[int, ...]:
    return tuple(sorted(bet.seat for bet in bets if bet.horse == horse))


@lru_cache(maxsize=64)
def tokens(seats: tuple[int, ...]) -> Line:
    return join(map(token, seats))


def chips(bets: Iterable[PlacedBet], horse: int, width: int) -> Line:
    """Each backer's mark, with their chip after it."""
    on_it = sorted((bet.seat, "?" if bet.chip is None else bet.chip) for bet in bets if bet.horse == horse)
    each = [text(f"{MARKS[seat]}{face}", f"{colour(seat)} bold") for seat, face in on_it]
    return join(each, gap(1 if 3 * len(each) - 1 <= width else 0))


def short_name(name: str, width: int, style: str = "") -> Line:
    """A name, cut if it must be, keeping the number that tells it from its namesake."""
    line = text(name, style)
    if len(line) <= width:
        return line
    number = match[1] if (match := re.search(r" (\d{1,4})$", name)) and width > len(match[1]) + 1 else ""
    return line.fit(width - len(number)) + text(number, style)


def named(_: Translator, seat: int, info: SeatInfo, width: int = 99, *, on_grass: bool = False) -> Line:
    style = f"{colour(seat, on_grass=on_grass)} bold"
    return mark(seat, on_grass=on_grass) + gap(1) + short_name(names.of_seat(_, info), width - 2, style)


def widest(_: Translator, seats: Iterable[SeatInfo]) -> int:
    """The cells that the longest name needs, with its mark."""
    return 2 + max((len(text(names.of_seat(_, seat))) for seat in seats), default=0)


def presence(_: Translator, seat: SeatInfo) -> str:
    return _("away, bot plays") if seat.stand_in else _("away") if seat.away else ""


def _note(_: Translator, seat: SeatInfo, dim: str) -> Line:
    if seat.away:
        return text(f" ({_('away')})", "bad" if dim == "dim" else dim)
    return text(f" ({_('hints')})", dim) if seat.helped else EMPTY


def _noted(_: Translator, at: int, seat: SeatInfo, width: int, on_grass: bool) -> Line:
    """A name and its note. The mark says who it is, if only the note has room."""
    note = _note(_, seat, "haze" if on_grass else "dim")
    if note and width - len(note) < min(_SHORTEST_NAME, widest(_, [seat])):
        return mark(at, on_grass=on_grass) + note
    return named(_, at, seat, width - len(note), on_grass=on_grass) + note


def _widest_noted(_: Translator, seats: Sequence[SeatInfo]) -> int:
    return max(widest(_, [seat]) + len(_note(_, seat, "dim")) for seat in seats)


class Purses(NamedTuple):
    """`money` is what is shown. It is an estimate if `guessed`, and what the race would leave if `live`."""

    seats: tuple[SeatInfo, ...]
    turn: int | None
    before: tuple[int, ...]
    money: tuple[int, ...]
    live: bool = False
    guessed: bool = False

    @classmethod
    def of(cls, update: Update, view: View) -> "Purses":
        return cls(update.table.seats, view.turn, view.money, view.money)

    def title(self, _: Translator) -> str:
        return _("Money") if not self.live else _("If it ended now, about") if self.guessed else _("If it ended now")


@lru_cache(maxsize=512)
def in_rows(_: Translator, purses: Purses, width: int, rows: int) -> tuple[Line, ...]:
    """Everyone's money in at most so many rows. Names are cut only if they must be, and then left to their marks."""
    title = text(f" {purses.title(_)}:", "dim")
    turns = [text("▸" if at == purses.turn else " ", "accent bold") for at in range(len(purses.seats))]
    longest = min(_widest_noted(_, purses.seats), width - 2 - _MONEY)
    for room in range(longest, min(longest, _SHORTEST_NAME + 2) - 1, -1):
        labels = [turns[at] + _noted(_, at, seat, room, False) for at, seat in enumerate(purses.seats)]
        amounts = [text(f" {dollars(cash):{_MONEY}}") for cash in purses.money]
        loose = flow([title, *map(add, labels, amounts)], width, 1)
        aligned = [label.fit(room + 1) + amount for label, amount in zip(labels, amounts, strict=True)]
        indented = beside(([title], len(title) + 1), (flow(aligned, width - len(title) - 1, 1), width - len(title) - 1))
        tidy = [indented] if 2 * len(aligned[0]) + len(title) + 2 <= width else []
        for lines in (loose,) if len(loose) == 1 else (*tidy, [title, *flow(aligned, width, 1)], loose):
            if len(lines) <= rows:
                return tuple(lines)
    brief = text(_("now") + "~" * purses.guessed if purses.live else "", "dim")
    for label, currency in ((title, "$"), (brief, "$"), (brief or text(" $", "dim"), ""), (EMPTY, "")):
        entries = [turns[at] + mark(at) + text(f"{currency}{cash:<4}") for at, cash in enumerate(purses.money)]
        if len(lines := flow([label, *entries], width, 0)) <= rows:
            break
    return tuple(lines)


@lru_cache(maxsize=512)
def on_the_board(_: Translator, purses: Purses, width: int) -> tuple[Line, ...]:
    """For the infield: a line each, and if there is room what this race is adding."""
    needed = _widest_noted(_, purses.seats)
    with_gains = any(purses.before) and needed + 2 * _MONEY + 4 <= width
    room, lines = min(needed, width - _MONEY - 2), []
    for at, seat in enumerate(purses.seats):
        gain = purses.money[at] - purses.before[at]
        line = text("▸" if at == purses.turn else " ", "gold bold") + _noted(_, at, seat, room, True).fit(room)
        line += text(dollars(purses.money[at]), "chalk bold").fit(_MONEY + 1, ">")
        lines.append(line + text(signed_dollars(gain) if gain else "", "haze").fit((_MONEY + 2) * with_gains, ">"))
    return tuple(lines)
