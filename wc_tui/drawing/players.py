"""Draw the players: each one's mark, colour, name and chips."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from wc_core.payout import PlacedBet
from wc_net.protocol.messages import SeatInfo
from wc_tui.drawing.line import EMPTY, Line, gap, join, text
from wc_tui.text import names
from wc_tui.text.i18n import Translator

MARKS = "●▲■★▼♣"
"""The shapes that stand for the players, so that players can be told apart without colour."""
MARK_WIDTH = len("● ")
MIN_NAME_WIDTH = 6
_NUMBER_SUFFIX = re.compile(r" (\d{1,4})$")


def mark_of(seat: int, info: SeatInfo) -> int:
    """Return the number of a seat's mark and colour, which its player keeps when others leave."""
    return seat if info.mark is None else info.mark


def marks_of(seats: Sequence[SeatInfo]) -> tuple[int, ...]:
    """Return the number of each seat's mark and colour."""
    return tuple(mark_of(seat, info) for seat, info in enumerate(seats))


def colour(number: int, *, on_grass: bool = False) -> str:
    """Return the palette's role for a mark's colour. It differs on grass, which is dark even in the light theme."""
    return f"silk{number + 1}" if on_grass else f"seat{number + 1}"


def mark(number: int, *, on_grass: bool = False) -> Line:
    """Draw the mark that has this number, in its colour."""
    return text(MARKS[number], colour(number, on_grass=on_grass))


def token(number: int) -> Line:
    """Draw a mark in black on its colour, so that it shows on any background."""
    return text(MARKS[number], f"goldink on silk{number + 1}")


@lru_cache(maxsize=64)
def tokens(marks: tuple[int, ...]) -> Line:
    """Draw the tokens of several marks, side by side."""
    return join(map(token, marks))


def backers(bets: Iterable[PlacedBet], marks: Sequence[int], horse: int) -> tuple[int, ...]:
    """Return the marks of those who have a bet on a horse, in order. `marks` has each seat's."""
    return tuple(sorted(marks[bet.seat] for bet in bets if bet.horse == horse))


def chip_face(bet: PlacedBet) -> str:
    """Return the number on a bet's chip, or "?" if it is face down."""
    return "?" if bet.chip is None else str(bet.chip)


@lru_cache(maxsize=1024)
def chips_on_horse(bets: tuple[PlacedBet, ...], marks: tuple[int, ...], horse: int, width: int) -> Line:
    """Draw each backer's mark and chip, such as "●2 ▲1". The spaces are left out if they do not fit."""
    faces = sorted((marks[bet.seat], chip_face(bet)) for bet in bets if bet.horse == horse)
    chips = [text(f"{MARKS[number]}{face}", f"{colour(number)} bold") for number, face in faces]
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
    number = mark_of(seat, info)
    style = f"{colour(number, on_grass=on_grass)} bold"
    return (
        mark(number, on_grass=on_grass)
        + gap(1)
        + shorten_name(names.translated_player_name(_, info), width - MARK_WIDTH, style)
    )


def widest_name(_: Translator, seats: Iterable[SeatInfo]) -> int:
    """Return the width of the longest of these players' names, with its mark."""
    return MARK_WIDTH + max((len(text(names.translated_player_name(_, seat))) for seat in seats), default=0)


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


def name_with_status(_: Translator, seat: int, info: SeatInfo, width: int, *, on_grass: bool = False) -> Line:
    """Draw a player's mark, name and status note. If the note leaves too little room, the name is left out."""
    note = _status_note(_, info, on_grass=on_grass)
    name_width = width - len(note)
    if note and name_width < min(MIN_NAME_WIDTH, widest_name(_, [info])):
        return mark(mark_of(seat, info), on_grass=on_grass) + note
    return mark_and_name(_, seat, info, name_width, on_grass=on_grass) + note


def widest_with_status(_: Translator, seats: Sequence[SeatInfo]) -> int:
    """Return the width of the longest of these players' names, with its mark and its status note."""
    return max(widest_name(_, [info]) + len(_status_note(_, info)) for info in seats)
