"""The running order: as a tag on a horse, a strip under the lanes, and a board in the infield."""

from functools import lru_cache

from wc_core.components import HORSES, PLACES
from wc_tui.drawing import players
from wc_tui.drawing.line import Line, gap, join, text
from wc_tui.drawing.talk import badge
from wc_tui.text.i18n import Translator
from wc_tui.text.wording import RANKS

_LAST = len(HORSES) - 1
NAME = len("Twilight Tear")


def _style(rank: int) -> str:
    return "goldink on gold bold" if rank < PLACES else "chalk on alarm bold" if rank == _LAST else "haze on infield"


def tag(_: Translator, rank: int) -> Line:
    """Gold for a place that pays, and red for the one that is fined."""
    return text(_(RANKS[rank]), _style(rank))


@lru_cache(maxsize=512)
def strip(_: Translator, order: tuple[int, ...], names: tuple[str, ...], width: int) -> Line:
    """With the leader's name and the last horse's, if there is room."""

    def entry(rank: int, spaced: bool, named: bool) -> Line:
        horse, paid = order[rank], rank < PLACES or rank == _LAST
        label = text(_(RANKS[rank]) + " " * spaced if paid else "", "gold bold" if rank < PLACES else "chalk bold")
        name = text(f" {names[horse - 1]}", "chalk").fit(NAME + 1) if named and rank in (0, _LAST) else gap(0)
        return gap(1 if spaced or (rank and (paid or rank == PLACES)) else 0) + label + badge(horse) + name

    for spaced, named in ((True, True), (True, False), (False, False)):
        if len(line := join(entry(rank, spaced, named) for rank in range(len(order)))) <= width:
            break
    return line.fit(width, "^").on("infield")


@lru_cache(maxsize=1024)
def row(_: Translator, rank: int, horse: int, name: str, backers: tuple[int, ...], seats: int, pace: bool) -> Line:
    label = text(f" {_(RANKS[rank])}", _style(rank)).fit(6, fill=_style(rank))
    words = text(name, "chalk bold" if rank < PLACES else "chalk").fit(NAME)
    marks = join(players.mark(seat, on_grass=True) for seat in backers).fit(seats)
    return label + gap(1) + badge(horse) + text("◆" if pace else " ", "gold bold") + words + gap(1) + marks
