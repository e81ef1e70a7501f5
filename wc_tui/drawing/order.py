"""Draw the running order: as a tag on a horse, a strip under the lanes, or a board in the infield.

A rank is a horse's index in the running order, so the leader's is 0.
"""

from functools import lru_cache

from wc_core.components import HORSES, PLACES
from wc_tui.drawing import players
from wc_tui.drawing.line import Line, gap, join, text
from wc_tui.drawing.talk import horse_badge
from wc_tui.text.i18n import Translator
from wc_tui.text.wording import RANKS

HORSE_NAME_WIDTH = len("Twilight Tear")
_LAST_RANK = len(HORSES) - 1


def _rank_style(rank: int) -> str:
    """Return gold for a rank that pays, red for the one that is fined, and a plain style for the rest."""
    if rank < PLACES:
        return "goldink on gold bold"
    if rank == _LAST_RANK:
        return "chalk on alarm bold"
    return "haze on infield"


def rank_tag(_: Translator, rank: int) -> Line:
    """Draw a rank as a coloured word, such as "1st" or "last"."""
    return text(_(RANKS[rank]), _rank_style(rank))


@lru_cache(maxsize=512)
def draw_strip(_: Translator, running_order: tuple[int, ...], horse_names: tuple[str, ...], width: int) -> Line:
    """Draw the whole running order on one line, with the names of the first and last horses if there is room."""

    def entry(rank: int, spaced: bool, with_names: bool) -> Line:
        """Draw one horse's badge, after its rank if that pays or is fined."""
        horse = running_order[rank]
        has_label = rank < PLACES or rank == _LAST_RANK
        starts_a_group = rank > 0 and (has_label or rank == PLACES)
        line = gap(1 if spaced or starts_a_group else 0)
        if has_label:
            label = _(RANKS[rank]) + (" " if spaced else "")
            line += text(label, "gold bold" if rank < PLACES else "chalk bold")
        line += horse_badge(horse)
        if with_names and rank in (0, _LAST_RANK):
            line += text(f" {horse_names[horse - 1]}", "chalk").fit(HORSE_NAME_WIDTH + 1)
        return line

    for spaced, with_names in ((True, True), (True, False), (False, False)):
        strip = join(entry(rank, spaced, with_names) for rank in range(len(running_order)))
        if len(strip) <= width:
            break
    return strip.fit(width, "^").on("infield")


@lru_cache(maxsize=1024)
def draw_board_row(
    _: Translator, rank: int, horse: int, name: str, backers: tuple[int, ...], seat_count: int, has_pace_chip: bool
) -> Line:
    """Draw one horse's row of the infield's board: its rank, badge, name and backers' marks."""
    label = text(f" {_(RANKS[rank])}", _rank_style(rank)).fit(len(" last "), fill=_rank_style(rank))
    pace_chip = text("◆" if has_pace_chip else " ", "gold bold")
    name_line = text(name, "chalk bold" if rank < PLACES else "chalk").fit(HORSE_NAME_WIDTH)
    marks = join(players.mark(seat, on_grass=True) for seat in backers).fit(seat_count)
    return label + gap(1) + horse_badge(horse) + pace_chip + name_line + gap(1) + marks
