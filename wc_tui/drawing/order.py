"""Draw the horses' running order, as a tag or as a board in the infield, and the players' order of play.

A rank is a horse's index in the running order, so the leader's is 0.
"""

from functools import lru_cache

from wc_core.components import HORSES, PLACES
from wc_net.protocol.messages import SeatInfo
from wc_tui.client.running_order import OrderOfPlay
from wc_tui.drawing import players
from wc_tui.drawing.line import Line, gap, join, text
from wc_tui.drawing.talk import horse_badge
from wc_tui.text.i18n import Translator
from wc_tui.text.wording import RANKS

HORSE_NAME_WIDTH = len("Twilight Tear")
_MAX_NAME_IN_THE_ORDER = 12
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


@lru_cache(maxsize=1024)
def draw_board_row(
    _: Translator, rank: int, horse: int, name: str, backers: tuple[int, ...], seat_count: int, has_pace_chip: bool
) -> Line:
    """Draw one horse's row of the infield's board: its rank, badge, name and backers' marks."""
    label = text(f" {_(RANKS[rank])}", _rank_style(rank)).fit(len(" last "), fill=_rank_style(rank))
    pace_chip = text("◆" if has_pace_chip else " ", "gold bold")
    name_line = text(name, "chalk bold" if rank < PLACES else "chalk").fit(HORSE_NAME_WIDTH)
    marks = join(players.mark(number, on_grass=True) for number in backers).fit(seat_count)
    return label + gap(1) + horse_badge(horse) + pace_chip + name_line + gap(1) + marks


@lru_cache(maxsize=256)
def draw_order_of_play(
    _: Translator, play: OrderOfPlay, seats: tuple[SeatInfo, ...], mine: tuple[int, ...], width: int
) -> Line:
    """Draw who moves next, who will have no choice and who opens the next round, with as many names as fit."""

    def player(seat: int, *, is_named: bool) -> Line:
        number = players.mark_of(seat, seats[seat])
        if not is_named:
            return players.mark(number)
        if (seat,) == mine:
            return players.mark(number) + text(" " + _("you"), f"{players.colour(number)} bold")
        return players.mark_and_name(_, seat, seats[seat], _MAX_NAME_IN_THE_ORDER)

    no_choice = text(" " + _("(no choice)"), "dim")
    opens = text(" " + _("opens"), "dim")
    for named_count in reversed(range(len(play.seats) + 2)):
        for between in (text(" > ", "faint"), gap(1)):
            turns = join((player(seat, is_named=at < named_count) for at, seat in enumerate(play.seats)), between)
            opener = player(play.opener, is_named=named_count > len(play.seats))
            line = gap(1) + turns + no_choice + text(" │ ", "faint") + opener + opens
            if len(line) <= width:
                return line
    return line
