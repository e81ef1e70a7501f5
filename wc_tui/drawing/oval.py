"""Draw the track as an oval, for large terminals. Horses run anticlockwise, and finish on the near straight."""

from collections import defaultdict
from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from wc_core import track
from wc_core.components import HOME, HORSES, PACE_POSITION, SPACES
from wc_core.view import View
from wc_tui.client.animation import Scene
from wc_tui.client.phrase import PositionName
from wc_tui.drawing import art, order, players
from wc_tui.drawing.line import Line, join, text
from wc_tui.drawing.talk import horse_style
from wc_tui.text.i18n import Translator

_FIRST_SPACE_OF_NEAR_STRAIGHT = 29
# Each number says how far a space of a bend lies beyond the straights, in spaces. A shorter bend makes a flatter oval.
_BENDS = ((1.0, 1.45, 1.6, 1.6, 1.45, 1.0), (1.0, 1.45, 1.6, 1.45, 1.0))
_RAIL_ROWS = 4
# Each end of a rail is half a superellipse, which is squarer the higher its exponent is.
_INNER_RAIL_EXPONENT = 2.6
_OUTER_RAIL_EXPONENT = 3


class _Zone(IntEnum):
    """The parts of the ground, from the outside in."""

    OUTSIDE = 0
    TRACK = 1
    INFIELD = 2


class OvalShape(NamedTuple):
    """The dimensions of an oval."""

    horse_size: str
    bend: tuple[float, ...]
    """One of the `_BENDS`."""
    space_width: int
    """The cells from one space to the next, along a straight."""

    @property
    def spaces_per_straight(self) -> int:
        return SPACES // 2 - len(self.bend)

    @property
    def bend_width(self) -> int:
        """Return the cells from the oval's edge to the start of the straights."""
        return round(max(self.bend) * self.space_width) + 1

    @property
    def width(self) -> int:
        """Return the whole oval's width in cells."""
        return 2 * self.bend_width + self.spaces_per_straight * self.space_width + 1

    @property
    def height(self) -> int:
        """Return the whole oval's height in rows."""
        _horse_width, horse_height = art.HORSE_SIZES[self.horse_size]
        return _RAIL_ROWS + len(self.bend) * horse_height


def largest_shape(width: int, height: int) -> OvalShape | None:
    """Return the largest oval that fits, or None if none does."""
    shapes = (
        OvalShape(horse_size, bend, horse_width + padding)
        for horse_size, (horse_width, _horse_height) in reversed(art.HORSE_SIZES.items())
        for bend in _BENDS
        for padding in (2, 1, 0)
    )
    return next((shape for shape in shapes if shape.width <= width and shape.height <= height), None)


class Oval:
    """An oval of one size, which draws its empty ground once and then draws each frame of a race on a copy."""

    def __init__(self, _: Translator, shape: OvalShape, ascii_only: bool) -> None:
        self._translator = _
        self._shape = shape
        self._ascii_only = ascii_only
        self._width = shape.width
        self._height = shape.height
        self._space_width = shape.space_width
        self._bend_width = shape.bend_width
        self._horse_width, self._horse_height = art.HORSE_SIZES[shape.horse_size]
        self._infield_left = self._bend_width + 1
        self._infield_top = self._horse_height + 2
        self.infield_width = self._width - 2 * self._infield_left
        self.infield_height = self._height - 2 * self._infield_top
        self._corners = self._locate_spaces()
        self._ground = self._draw_ground()

    def _locate_spaces(self) -> dict[int, tuple[int, int]]:
        """Return the (x, y) of the top left corner of a horse on each space, by the space's number."""
        step = self._space_width
        row_height = self._horse_height
        bend = self._shape.bend
        straight = range(self._shape.spaces_per_straight)
        left = self._bend_width
        right = left + straight[-1] * step + 1
        last_row = len(bend) - 1
        last_before_finish = SPACES - _FIRST_SPACE_OF_NEAR_STRAIGHT
        # The finish line takes one column of the near straight.
        near = [(left + n * step + (1 if n > last_before_finish else 0), 3 + last_row * row_height) for n in straight]
        right_bend = [(right + round(out * step), 2 + (last_row - n) * row_height) for n, out in enumerate(bend)]
        far = [(right - n * step, 1) for n in straight]
        left_bend = [(left - round(out * step), 2 + n * row_height) for n, out in enumerate(bend)]
        inset = (step - self._horse_width) // 2
        lap = enumerate(near + right_bend + far + left_bend, _FIRST_SPACE_OF_NEAR_STRAIGHT)
        return {track.space(position): (x + inset, y) for position, (x, y) in lap}

    def _zone_at(self, x: float, y: float) -> _Zone:
        """Return the part of the ground that a point is in."""
        half_straight = self._width / 2 - self._bend_width - self._space_width
        across = max(0.0, abs(x - self._width / 2) - half_straight)
        down = abs(y - self._height / 2)

        def is_inside(x_radius: float, y_radius: float, exponent: float) -> bool:
            return bool((across / x_radius) ** exponent + (down / y_radius) ** exponent <= 1)

        if is_inside(1.55 * self._space_width, self._height / 2 - self._horse_height - 1, _INNER_RAIL_EXPONENT):
            return _Zone.INFIELD
        if is_inside(self._bend_width + self._space_width, self._height / 2 - 0.45, _OUTER_RAIL_EXPONENT):
            return _Zone.TRACK
        return _Zone.OUTSIDE

    def _zone_or_rail_at(self, x: float, y: float) -> _Zone | None:
        """Return the zone of a quarter of a cell, or None if it is on a rail, which is a zone's outer edge."""
        zone = self._zone_at(x, y)
        neighbours = ((x - 0.5, y), (x + 0.5, y), (x, y - 0.5), (x, y + 0.5))
        is_on_rail = any(self._zone_at(*neighbour) < zone for neighbour in neighbours)
        return None if is_on_rail else zone

    def _draw_ground_cell(self, x: int, y: int) -> Line:
        """Draw one cell of the empty ground, with whatever part of a rail passes through it."""
        quarters = [self._zone_or_rail_at(x + dx, y + dy) for dy in (0.25, 0.75) for dx in (0.25, 0.75)]
        # A cell has only one background, so the rail covers every quarter that is in another zone.
        main_zone = max(_Zone, key=quarters.count)
        pixels = "".join("." if zone == main_zone else "#" for zone in quarters)
        backgrounds = {_Zone.OUTSIDE: "paper", _Zone.TRACK: self._stripe_at(x, y), _Zone.INFIELD: "infield"}
        glyph = art.pixels_to_blocks([pixels[:2], pixels[2:]])[0]
        if self._ascii_only and glyph != " ":
            if self._bend_width < x < self._width - self._bend_width:
                glyph = "-"
            elif glyph in "▌▐":
                glyph = ":"
            else:
                glyph = "."
        return text(glyph, f"rail on {backgrounds[main_zone]}")

    def _stripe_at(self, x: int, y: int) -> str:
        """Return the colour of the grass in a cell. It alternates from one space to the next."""

        def squared_distance(space: int) -> float:
            left, top = self._corners[space]
            # A cell is twice as high as it is wide.
            return (x + 0.5 - left - self._horse_width / 2) ** 2 + (2 * (y + 0.5 - top - self._horse_height / 2)) ** 2

        nearest_space = min(self._corners, key=squared_distance)
        return "mown" if nearest_space % 2 else "turf"

    def _draw_ground(self) -> tuple[Line, ...]:
        """Draw the oval with no horses: the grass, the rails, the spaces' numbers and the finish."""
        _ = self._translator
        rows = [join(self._draw_ground_cell(x, y) for x in range(self._width)) for y in range(self._height)]
        for space, (x, y) in self._corners.items():
            _paste(rows, x + (self._horse_width - 1) // 2, y + self._horse_height // 2, [text(str(space), "haze")])
        x, y = self._corners[1]
        finish_x = x - (self._space_width - self._horse_width) // 2 - 1
        _paste(rows, finish_x, y, [text("▚", "coat1 on coat5")] * self._horse_height)
        sign = text(" " + _("FINISH") + " ", "chalk on alarm bold")
        _paste(rows, finish_x - len(sign) // 2, y - 1, [sign])
        return tuple(rows)

    def draw(
        self, scene: Scene, view: View, running_order: tuple[int, ...], cursor: int | None, infield: Sequence[Line]
    ) -> list[Line]:
        """Draw one frame of a race, with the lines of `infield` in the middle. `cursor` is the selected horse."""
        rows = list(self._ground)
        _paste(rows, self._infield_left, self._infield_top, infield[: self.infield_height])
        if view.pace is None:
            x, y = self._corners[PACE_POSITION]
            _paste(rows, x + self._horse_width // 2 - 1, y - 1, [text(" ◆ ", "goldink on gold bold")])
        # Of the horses on one space only the last is pictured: the moving or selected one, or else the leading one.
        back_to_front = list(reversed(running_order))
        back_to_front.sort(key=lambda horse: horse in (scene.runner, cursor))
        horses_by_space = defaultdict(list)
        for horse in back_to_front:
            position = view.positions[horse - 1]
            if position != HOME:
                horses_by_space[track.space(position)].append(horse)
        for space, horses in horses_by_space.items():
            self._paste_horse(rows, space, horses[-1], scene, view)
        for space, horses in horses_by_space.items():
            self._paste_label(rows, space, self._label_for(horses, scene, view, running_order, cursor))
        self._paste_landings(rows, view, cursor)
        return rows

    def horse_at(self, view: View, cursor: int | None, x: int, y: int) -> int | None:
        """Return the horse at the cell (x, y), or None. Repeated clicks go through the horses that share a space."""
        horses = []
        for horse, position in zip(HORSES, view.positions, strict=True):
            left, top = self._corners[track.space(position)]
            if position != HOME and left <= x < left + self._horse_width and top <= y < top + self._horse_height:
                horses.append(horse)
        if not horses:
            return None
        if cursor is None or cursor not in horses:
            return horses[0]
        return horses[(horses.index(cursor) + 1) % len(horses)]

    def _paste_horse(self, rows: list[Line], space: int, horse: int, scene: Scene, view: View) -> None:
        """Draw a horse on a space, with its backers' tokens on its back."""
        x, y = self._corners[space]
        leftward = y < self._height / 2 - 1
        pose = art.gallop_pose(space) if horse == scene.runner else art.STANDING
        size = self._shape.horse_size
        _paste(rows, x, y, art.draw_horse(horse, size, ascii_only=self._ascii_only, pose=pose, leftward=leftward))
        tokens = players.tokens(players.backers(view.bets, players.marks_of(scene.update.table.seats), horse))
        # The horse's back ends four sevenths of the way from its tail.
        offset = max(0, self._horse_width * 4 // 7 - len(tokens))
        if leftward:
            offset = self._horse_width - offset - len(tokens)
        _paste(rows, x + offset, y + self._horse_height // 6, [tokens])

    def _label_for(
        self, horses: list[int], scene: Scene, view: View, running_order: tuple[int, ...], cursor: int | None
    ) -> Line:
        """Return the label for the horses on one space: the pictured horse's rank, and the others' numbers.

        The rank is needed because a horse that has yet to start stands just where one that is about to win does.
        """
        _ = self._translator
        *hidden_horses, horse = horses
        parts = []
        if horse == cursor:
            parts.append(text("▸", "chalk on coat5 bold"))
        if view.turns or scene.runner:
            parts.append(order.rank_tag(_, running_order.index(horse)))
        else:
            parts.append(text(PositionName(view.positions[horse - 1]).text(_), "chalk on infield"))
        if view.pace in horses:
            parts.append(text("◆", "gold on coat5 bold"))
        if horse == scene.runner and scene.blocked:
            parts.append(text("✕", "chalk on alarm bold"))
        parts += [text(str(other), horse_style(other)) for other in hidden_horses]
        return join(parts)

    def _paste_label(self, rows: list[Line], space: int, label: Line) -> None:
        """Draw a space's label on the outer rail, or in a bend on the inner one."""
        x, y = self._corners[space]
        centred_x = x + (self._horse_width - len(label)) // 2
        middle_y = y + self._horse_height // 2
        is_at_top = y <= 2
        is_at_bottom = y + self._horse_height >= self._height - 2
        if is_at_top:
            _paste(rows, centred_x, y - 1, [label])
        elif is_at_bottom:
            _paste(rows, centred_x, y + self._horse_height, [label])
        elif x < self._width / 2:
            _paste(rows, x + self._horse_width, middle_y, [label])
        else:
            _paste(rows, x - len(label), middle_y, [label])

    def _paste_landings(self, rows: list[Line], view: View, cursor: int | None) -> None:
        """Mark where each horse would land, and where the selected one would be blocked."""
        marks_by_space = defaultdict(list)
        for landing in view.landings:
            is_selected = landing.horse == cursor
            if landing.end != HOME:
                diamond = text("◇", "goldink on gold bold" if is_selected else "chalk")
                number = text(str(landing.horse), horse_style(landing.horse))
                marks_by_space[track.space(landing.end)].append(diamond + number)
            if is_selected and landing.aim != landing.end:
                marks_by_space[track.space(landing.aim)].append(text("✕", "chalk on alarm bold"))
        for space, marks in marks_by_space.items():
            if len(marks) > self._horse_width // 2:
                # There is no room for the diamonds.
                marks = [mark.cut(len(mark) - 1) for mark in marks]
            line = join(marks)
            x, y = self._corners[space]
            _paste(rows, x + (self._horse_width - len(line)) // 2, y + self._horse_height - 1, [line])


def _paste(rows: list[Line], x: int, y: int, patch: Sequence[Line]) -> None:
    """Lay a block of lines over `rows`, in place, with its top left corner at (x, y)."""
    for row, line in enumerate(patch, y):
        if line:
            rows[row] = rows[row].over(x, line)


@cache
def shared_oval(_: Translator, shape: OvalShape, ascii_only: bool) -> Oval:
    """Return the oval with these settings. Its ground is slow to draw, so all guests share it."""
    return Oval(_, shape, ascii_only)
