"""Draw the players: each one's mark, colour, name, chips and money."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from wc_core.payout import PlacedBet
from wc_core.view import View
from wc_net.protocol.messages import SeatInfo, Update
from wc_tui.drawing.line import EMPTY, Line, beside, flow, gap, join, text
from wc_tui.text import names
from wc_tui.text.i18n import Translator, dollars, signed_dollars

MARKS = "●▲■★▼♣"
"""The shape that stands for each seat, so that players can be told apart without colour."""
_MARK_WIDTH = len("● ")
_MIN_NAME_WIDTH = 6
_MONEY_WIDTH = len("$1,000")
_NUMBER_SUFFIX = re.compile(r" (\d{1,4})$")


def colour(seat: int, *, on_grass: bool = False) -> str:
    """Return the palette's role for a seat's colour. It differs on grass, which is dark even in the light theme."""
    return f"silk{seat + 1}" if on_grass else f"seat{seat + 1}"


def mark(seat: int, *, on_grass: bool = False) -> Line:
    """Draw a seat's mark in its colour."""
    return text(MARKS[seat], colour(seat, on_grass=on_grass))


def token(seat: int) -> Line:
    """Draw a seat's mark in black on its colour, so that it shows on any background."""
    return text(MARKS[seat], f"goldink on silk{seat + 1}")


@lru_cache(maxsize=64)
def tokens(seats: tuple[int, ...]) -> Line:
    """Draw the tokens of several seats, side by side."""
    return join(map(token, seats))


def backers(bets: Iterable[PlacedBet], horse: int) -> tuple[int, ...]:
    """Return the seats that have a bet on a horse, in order."""
    return tuple(sorted(bet.seat for bet in bets if bet.horse == horse))


def chip_face(bet: PlacedBet) -> str:
    """Return the number on a bet's chip, or "?" if it is face down."""
    return "?" if bet.chip is None else str(bet.chip)


def chips_on_horse(bets: Iterable[PlacedBet], horse: int, width: int) -> Line:
    """Draw each backer's mark and chip, such as "●2 ▲1". The spaces are left out if they do not fit."""
    faces = sorted((bet.seat, chip_face(bet)) for bet in bets if bet.horse == horse)
    chips = [text(f"{MARKS[seat]}{face}", f"{colour(seat)} bold") for seat, face in faces]
    spaced = join(chips, gap(1))
    return spaced if len(spaced) <= width else join(chips)


def shorten_name(name: str, width: int, style: str = "") -> Line:
    """Draw a name in at most `width` cells. If it is cut, it keeps the number that tells "Alexandra 2" from others."""
    line = text(name, style)
    if len(line) <= width:
        return line
    suffix = _NUMBER_SUFFIX.search(name)
    if suffix and width > len(suffix[1]) + 1:
        return line.fit(width - len(suffix[1])) + text(suffix[1], style)
    return line.fit(width)


def mark_and_name(_: Translator, seat: int, info: SeatInfo, width: int = 99, *, on_grass: bool = False) -> Line:
    """Draw a player's mark and name, in their colour and in at most `width` cells."""
    style = f"{colour(seat, on_grass=on_grass)} bold"
    return (
        mark(seat, on_grass=on_grass)
        + gap(1)
        + shorten_name(names.translated_player_name(_, info), width - _MARK_WIDTH, style)
    )


def widest_name(_: Translator, seats: Iterable[SeatInfo]) -> int:
    """Return the width of the longest of these players' names, with its mark."""
    return _MARK_WIDTH + max((len(text(names.translated_player_name(_, seat))) for seat in seats), default=0)


def away_status(_: Translator, seat: SeatInfo) -> str:
    """Return the words that say that a player is away, or "" if they are here."""
    if seat.stand_in:
        return _("away, bot plays")
    return _("away") if seat.away else ""


def _status_note(_: Translator, info: SeatInfo, *, on_grass: bool = False) -> Line:
    """Draw the " (away)" or " (hints)" that follows a player's name, or nothing."""
    if info.away:
        return text(f" ({_('away')})", "haze" if on_grass else "bad")
    if info.helped:
        return text(f" ({_('hints')})", "haze" if on_grass else "dim")
    return EMPTY


def _name_with_status(_: Translator, seat: int, info: SeatInfo, width: int, *, on_grass: bool = False) -> Line:
    """Draw a player's mark, name and status note. If the note leaves too little room, the name is left out."""
    note = _status_note(_, info, on_grass=on_grass)
    name_width = width - len(note)
    if note and name_width < min(_MIN_NAME_WIDTH, widest_name(_, [info])):
        return mark(seat, on_grass=on_grass) + note
    return mark_and_name(_, seat, info, name_width, on_grass=on_grass) + note


def _widest_with_status(_: Translator, seats: Sequence[SeatInfo]) -> int:
    """Return the width of the longest of these players' names, with its mark and its status note."""
    return max(widest_name(_, [info]) + len(_status_note(_, info)) for info in seats)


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
    arrows = [text("▸" if seat == purses.turn else " ", "accent bold") for seat in range(len(purses.seats))]
    amounts = [text(f" {dollars(amount):{_MONEY_WIDTH}}") for amount in purses.money]
    longest = min(_widest_with_status(_, purses.seats), width - 2 - _MONEY_WIDTH)
    shortest = min(longest, _MARK_WIDTH + _MIN_NAME_WIDTH)
    for name_width in range(longest, shortest - 1, -1):
        labels = [arrows[seat] + _name_with_status(_, seat, info, name_width) for seat, info in enumerate(purses.seats)]
        unaligned = [label + amount for label, amount in zip(labels, amounts, strict=True)]
        packed = flow([title, *unaligned], width, 1)
        if len(packed) > 1:
            aligned = [label.fit(name_width + 1) + amount for label, amount in zip(labels, amounts, strict=True)]
            width_beside_title = width - len(title) - 1
            two_fit_beside_title = 2 * len(aligned[0]) + 1 <= width_beside_title
            if two_fit_beside_title:
                yield beside(([title], len(title) + 1), (flow(aligned, width_beside_title, 1), width_beside_title))
            yield [title, *flow(aligned, width, 1)]
        yield packed

    brief_title = EMPTY
    if purses.live:
        brief_title = text(_("now") + ("~" if purses.guessed else ""), "dim")
    for label, currency in ((title, "$"), (brief_title, "$"), (brief_title or text(" $", "dim"), ""), (EMPTY, "")):
        entries = [
            arrows[seat] + mark(seat) + text(f"{currency}{amount:<4}") for seat, amount in enumerate(purses.money)
        ]
        yield flow([label, *entries], width, 0)


@lru_cache(maxsize=512)
def money_board_rows(_: Translator, purses: MoneyState, width: int) -> tuple[Line, ...]:
    """Draw a row for each player on the infield's board, with their money and, if there is room, this race's gain."""
    widest_name = _widest_with_status(_, purses.seats)
    shows_gains = any(purses.before) and widest_name + 2 * _MONEY_WIDTH + 4 <= width
    name_width = min(widest_name, width - _MONEY_WIDTH - 2)
    lines = []
    for seat, info in enumerate(purses.seats):
        line = text("▸" if seat == purses.turn else " ", "gold bold")
        line += _name_with_status(_, seat, info, name_width, on_grass=True).fit(name_width)
        line += text(dollars(purses.money[seat]), "chalk bold").fit(_MONEY_WIDTH + 1, ">")
        if shows_gains:
            gain = purses.money[seat] - purses.before[seat]
            line += text(signed_dollars(gain) if gain else "", "haze").fit(_MONEY_WIDTH + 2, ">")
        lines.append(line)
    return tuple(lines)
