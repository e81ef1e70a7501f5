"""Draw the track as seven straight lanes."""

from functools import lru_cache
from typing import NamedTuple

from wc_core.components import HOME, HORSES, PACE_POSITION, SPACES
from wc_core.view import Landing, View
from wc_net.protocol.messages import SeatInfo
from wc_tui.client.animation import Scene
from wc_tui.drawing import order, players
from wc_tui.drawing.line import EMPTY, Line, gap, join, text
from wc_tui.drawing.talk import horse_badge, horse_style
from wc_tui.text.i18n import Translator

_GATE_COUNT = len(HORSES)
_RANK_TAG_WIDTH = 4
_MIN_GATES_WIDTH = 3
_MAX_CELLS_PER_POSITION = 2
_MIN_WIDTH_FOR_NAMES = 64
_MAX_NAME_LABEL_WIDTH = 16
_NUMBERED_SPACES = (1, 6, 12, PACE_POSITION, 24, 30, SPACES)


class _LaneState(NamedTuple):
    """Everything that one lane is drawn from, as a value that can be a cache's key."""

    horse: int
    position: int
    rank_tag: Line
    """This is empty in a tall lane, whose caption has the tag and the name."""
    name: str
    backers: tuple[int, ...]
    landing: Landing | None
    is_selected: bool
    has_pace_chip: bool
    is_blocked: bool


@lru_cache(maxsize=64)
def _section_widths(width: int) -> tuple[int, int, int]:
    """Return the widths of a lane's left margin, of all its starting gates, and of all its spaces."""
    room = width - _RANK_TAG_WIDTH - 1
    spaces = min(_MAX_CELLS_PER_POSITION * SPACES, room - _MIN_GATES_WIDTH)
    gates = min(_MAX_CELLS_PER_POSITION * _GATE_COUNT, room - spaces)
    margin = _RANK_TAG_WIDTH + (room - gates - spaces) // 2
    return margin, gates, spaces


def _column_of(position: int, width: int) -> int:
    """Return the column at which a track position starts. Positions up to 0 are the starting gates."""
    margin, gates, spaces = _section_widths(width)
    if position <= 0:
        return margin + (position + _GATE_COUNT - 1) * gates // _GATE_COUNT
    return margin + gates + (position - 1) * spaces // SPACES


def _position_width(position: int, width: int) -> int:
    """Return the number of cells that a piece on a track position may cover."""
    _margin, gates, spaces = _section_widths(width)
    if position == HOME:
        return 1
    return max(1, spaces // SPACES if position > 0 else gates // _GATE_COUNT)


@lru_cache(maxsize=64)
def _empty_lane(width: int) -> Line:
    """Draw a lane with no horse: its turf, the pace chip's line and the finish."""
    _margin, _gates, spaces_width = _section_widths(width)
    # Unless every space gets as many cells as the next, a dot and a stripe for each would look uneven.
    is_evenly_spaced = spaces_width % SPACES == 0
    line = gap(_column_of(1, width))
    for position in range(1, HOME):
        if position == PACE_POSITION:
            marker = text("┊", "gold")
        else:
            marker = text("·" if is_evenly_spaced or position % 3 == 0 else " ", "haze")
        space_width = _column_of(position + 1, width) - _column_of(position, width)
        line += marker.cut_or_pad(space_width).on("mown" if is_evenly_spaced and position % 2 else "turf")
    line = (line + text("▚", "coat1 on coat5")).fit(width).on("infield")
    # On a narrow screen the pace chip's space may have got no cell of its own.
    return line.over(_column_of(PACE_POSITION, width), text("┊", "gold"))


@lru_cache(maxsize=64)
def draw_rail(_: Translator, width: int, *, pace_taken: bool, started: bool) -> Line:
    """Draw the rail above the lanes, with the numbers of some spaces, and the pace chip until a horse takes it."""
    line = text("─" * width, "haze on infield")
    if not started:
        label = text(_("gates"), "haze")
        line = line.over(max(0, _column_of(1, width) - len(label) - 1), label)
    for position in _NUMBERED_SPACES:
        line = line.over(_column_of(position, width), text(str(position), "chalk"))
    if not pace_taken:
        line = line.over(_column_of(PACE_POSITION, width) - 1, text(f"◆{PACE_POSITION}", "gold bold"))
    return line


def draw_lanes(
    _: Translator,
    scene: Scene,
    view: View,
    running_order: tuple[int, ...],
    horse_names: tuple[str, ...],
    width: int,
    cursor: int | None,
    *,
    tall: bool,
) -> list[Line]:
    """Draw a lane for each horse. If `tall`, each has a caption above it that names the horse and its backers."""
    landings = {landing.horse: landing for landing in view.landings}
    lines = []
    for horse in HORSES:
        rank_tag = order.rank_tag(_, running_order.index(horse))
        backers = players.backers(view.bets, horse)
        name = horse_names[horse - 1]
        if tall:
            lines.append(_draw_caption(_, width, horse, rank_tag, name, backers, scene.update.table.seats))
        lane = _LaneState(
            horse,
            view.positions[horse - 1],
            EMPTY if tall else rank_tag,
            name,
            backers,
            landings.get(horse),
            is_selected=horse == cursor,
            has_pace_chip=horse == view.pace,
            is_blocked=scene.blocked and horse == scene.runner,
        )
        lines.append(_draw_lane(width, lane))
    return lines


@lru_cache(maxsize=512)
def _draw_caption(
    _: Translator,
    width: int,
    horse: int,
    rank_tag: Line,
    name: str,
    backers: tuple[int, ...],
    seats: tuple[SeatInfo, ...],
) -> Line:
    """Draw the row above a tall lane: the horse's rank and name, and its backers' names or else their marks."""
    line = gap(1) + rank_tag.fit(_RANK_TAG_WIDTH + 1) + horse_badge(horse)
    line += text(f" {name}", "chalk bold").fit(order.HORSE_NAME_WIDTH + 3)
    who = join((players.mark_and_name(_, seat, seats[seat], on_grass=True) for seat in backers), gap(2))
    if len(line + who) > width:
        who = join((players.mark(seat, on_grass=True) for seat in backers), gap(1))
    return (line + who).fit(width).on("infield")


@lru_cache(maxsize=2048)
def _draw_lane(width: int, lane: _LaneState) -> Line:
    """Draw one lane: the horse, its trail, its backers' tokens behind it, and where it would land."""
    start = _column_of(1, width)
    finish = _column_of(HOME, width)
    if lane.position == HOME:
        label = f" {lane.horse} "
    else:
        label = f"♞{lane.horse}" if _position_width(lane.position, width) > 1 else str(lane.horse)
    piece = text(label, "chalk on alarm bold" if lane.is_blocked else horse_style(lane.horse))
    x = min(_column_of(lane.position, width), finish + 1 - len(piece))
    line = _empty_lane(width)
    if x > start:
        line = line.over(start, text("━" * (x - start), f"coat{lane.horse}"))
    tokens = text("◆" if lane.has_pace_chip else "", "gold bold") + players.tokens(lane.backers)
    tokens_x = x - len(tokens)
    if lane.rank_tag and width >= _MIN_WIDTH_FOR_NAMES:
        # The name keeps out of the horse's way: it is ahead of the horse at first, and later behind it.
        name = text(f" {lane.name} ", "chalk").cut(0, _MAX_NAME_LABEL_WIDTH)
        fits_behind = tokens_x > start + len(name) + 2
        line = line.over(start + 1 if fits_behind else finish - len(name), name)
    line = line.over(tokens_x, tokens)
    if lane.rank_tag:
        line = line.over(0, lane.rank_tag.fit(_RANK_TAG_WIDTH).on("infield"))
    if lane.landing:
        line = _with_landing_marks(line, lane.landing, width, lane.is_selected)
    line = line.over(x, piece)
    if lane.is_blocked:
        line = line.over(x + len(piece), text("✕", "chalk on alarm bold"))
    return line


def _with_landing_marks(line: Line, landing: Landing, width: int, is_selected: bool) -> Line:
    """Return a lane with a diamond where the horse would land, and a cross where it would be blocked."""
    if is_selected:
        cross = text("✕", "chalk on alarm bold")
        diamond = text("◇", "goldink on gold bold").fit(_position_width(landing.end, width), fill="on gold")
    else:
        cross = text("✕", "chalk on turf")
        diamond = text("◇", "chalk on turf bold")
    if landing.aim != landing.end:
        line = line.over(_column_of(landing.aim, width), cross)
    return line.over(_column_of(landing.end, width), diamond)
