"""Draw the track as straight lanes: one horse's lane, its starting gate, and the rail above them.

A lane has two rows, or in a small window one. Places along it are worked out in pixels, of which a cell has two.
"""

from functools import lru_cache
from typing import NamedTuple

from wc_core.components import HOME, HORSES, PACE_POSITION, SPACES
from wc_core.view import Landing
from wc_tui.drawing import art
from wc_tui.drawing.line import Line, gap, text
from wc_tui.drawing.talk import horse_style
from wc_tui.text.i18n import Translator

_LAST_GATE = 1 - len(HORSES)
_PIECE_PIXELS = 4
_TAIL_PIXELS = 2
_NUMBERED_SPACES = (1, 6, 12, PACE_POSITION, 24, 30)
_FINISH = text("▚", "coat1 on coat5")
_START = text("│", "chalk")


class LaneSize(NamedTuple):
    """A lane's width and rows, and whether it is drawn in ASCII."""

    width: int
    rows: int
    ascii_only: bool

    @property
    def horse_pixels(self) -> int:
        """The length of a horse. In one row it is only a chess knight and its number."""
        return art.LANE_HORSE_PIXELS if self.rows > 1 else _PIECE_PIXELS

    def nose_at(self, position: int) -> int:
        """Return the pixel just in front of a horse at this position. On the last space it touches the finish."""
        if position == HOME:
            return 2 * self.width
        # The last horse's tail is out of sight until it leaves its gate, which gives each space one cell at 80 columns.
        in_the_last_gate = self.horse_pixels - _TAIL_PIXELS if self.rows > 1 else self.horse_pixels
        travel = 2 * (self.width - 1) - in_the_last_gate
        return in_the_last_gate + round((position - _LAST_GATE) * travel / (SPACES - _LAST_GATE))

    def column_of(self, position: int) -> int:
        """Return the column in which a horse at this position has its nose."""
        return (self.nose_at(position) - 1) // 2


class Lane(NamedTuple):
    """Everything that one lane is drawn from, as a value that can be a cache's key."""

    horse: int
    position: int
    pace_is_taken: bool = False
    has_pace_chip: bool = False
    is_running: bool = False
    is_blocked: bool = False
    """Whether it is falling back from an occupied space just now."""
    landing: Landing | None = None
    blocker: int | None = None
    """The horse that would cut its move short."""
    is_selected: bool = False
    notes: tuple[str, ...] = ()
    """Words to write on the turf, the fullest first. The first that keeps clear of the horse is used."""


def _turf_of(horse: int) -> str:
    """Return the colour of a horse's lane. It differs from its neighbours'."""
    return "turf" if horse % 2 else "mown"


@lru_cache(maxsize=64)
def _empty_lane(size: LaneSize, turf: str, *, pace_is_taken: bool) -> tuple[Line, ...]:
    """Draw a lane with no horse: a dot for each space, the start, the finish, and the pace chip's line until taken."""
    plain = gap(size.width).on(turf)
    dotted = plain
    for position in range(1, HOME):
        dotted = dotted.over(size.column_of(position), text("·", "haze"))
    lines = []
    for line in (plain, dotted)[-size.rows :]:
        line = line.over(size.column_of(0) + 1, _START).over(size.width - 1, _FINISH)
        lines.append(line if pace_is_taken else line.over(size.column_of(PACE_POSITION), text("┊", "gold")))
    return tuple(lines)


@lru_cache(maxsize=64)
def draw_rail(_: Translator, size: LaneSize, *, pace_is_taken: bool) -> Line:
    """Draw the rail above the lanes, with the numbers of some spaces, and the pace chip until a horse takes it."""
    line = gap(size.width).on("infield")
    label = text(_("gates"), "haze")
    line = line.over(max(0, size.column_of(0) - len(label) - 1), label) if len(label) < size.column_of(1) else line
    for position in _NUMBERED_SPACES:
        line = line.over(size.column_of(position), text(str(position), "chalk"))
    if not pace_is_taken:
        line = line.over(size.column_of(PACE_POSITION), text(f"◆{PACE_POSITION}", "gold bold"))
    return line


@lru_cache(maxsize=1024)
def draw_lane(size: LaneSize, lane: Lane) -> tuple[Line, ...]:
    """Draw one lane: its horse, any note, and where the horse would land."""
    lines = list(_empty_lane(size, _turf_of(lane.horse), pace_is_taken=lane.pace_is_taken))
    nose = size.nose_at(lane.position)
    pose = art.gallop_pose(lane.position) if lane.is_running else art.STANDING
    tail_x, picture = _horse_at(size, lane.horse, nose, pose)
    front_x = tail_x + len(picture[0])
    # In a lane of one row, a note has to keep clear of the landing too.
    free_x = size.column_of(lane.landing.aim) + len("◇+10") if lane.landing and size.rows == 1 else front_x
    lines[0] = _with_note(lines[0], lane.notes, tail_x - 1, free_x)
    lines = [line.over(tail_x, row) for line, row in zip(lines, picture, strict=True)]
    if lane.has_pace_chip:
        lines[0] = lines[0].over(tail_x - 1, text("◆", "gold bold"))
    if lane.is_blocked:
        lines[0] = lines[0].over(front_x, text("✕", "chalk on alarm bold"))
    if lane.landing:
        lines[-1] = _with_landing(lines[-1], size, lane, lane.landing)
    return tuple(lines)


@lru_cache(maxsize=64)
def draw_gate(size: LaneSize, horse: int, position: int, *, is_selected: bool) -> tuple[Line, ...]:
    """Draw only the start of a horse's lane, with the horse in its gate and the starting line at the right."""
    line_x = size.width - 1
    gate_pixels = (2 * line_x - size.horse_pixels) // -_LAST_GATE
    nose = 2 * line_x + position * gate_pixels
    tail_x, picture = _horse_at(size, horse, nose, art.STRETCHED if is_selected else art.STANDING)
    turf = (gap(line_x) + _START).on(_turf_of(horse))
    return tuple(turf.over(tail_x, row) for row in picture)


def _horse_at(size: LaneSize, horse: int, nose: int, pose: int) -> tuple[int, tuple[Line, ...]]:
    """Return the column of a horse's tail and its picture, given the pixel in front of its nose."""
    tail_x, is_shifted = divmod(nose - size.horse_pixels, 2)
    if size.rows == 1:
        return tail_x + is_shifted, (text(f"♞{horse}", horse_style(horse)),)
    return tail_x, art.draw_lane_horse(horse, pose, is_shifted=bool(is_shifted), ascii_only=size.ascii_only)


def _with_note(line: Line, notes: tuple[str, ...], behind_x: int, front_x: int) -> Line:
    """Return a lane's row with the first note that fits at its far end, or else behind the horse."""
    for words in notes:
        note = text(words, "chalk")
        far_x = len(line) - len(note) - 2
        if far_x > front_x:
            return line.over(far_x, note)
        if len(note) < behind_x:
            return line.over(1, note)
    return line


def _with_landing(line: Line, size: LaneSize, lane: Lane, landing: Landing) -> Line:
    """Return a lane's row with a diamond where the horse would land, and then its gain or the horse that blocks it."""
    end_x = size.column_of(landing.end)
    if size.rows == 1:
        # The diamond must not hide the horse.
        end_x = max(end_x, size.column_of(lane.position) + 1)
    line = line.over(end_x, text("◇", "goldink on gold bold" if lane.is_selected else "chalk bold"))
    if lane.blocker:
        cross = text("✕", "chalk on alarm bold" if lane.is_selected else "chalk")
        blocker = cross + text(str(lane.blocker), horse_style(lane.blocker))
        return line.over(min(max(size.column_of(landing.aim), end_x + 1), size.width - len(blocker)), blocker)
    gain = text(f"+{landing.end - lane.position}", "chalk bold")
    return line.over(end_x + 1, gain) if end_x + len(gain) < size.width - 1 else line
