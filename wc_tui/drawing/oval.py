"""The track as an oval, for large terminals. Horses run anticlockwise, and finish on the near straight."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from wc_core import track
from wc_core.components import HOME, HORSES, PACE_POSITION, SPACES
from wc_core.view import View
from wc_tui.client.animation import Scene
from wc_tui.client.phrase import Spot
from wc_tui.drawing import art, order, players
from wc_tui.drawing.line import Line, join, text
from wc_tui.drawing.talk import silks
from wc_tui.text.i18n import Translator

_FIRST_OF_NEAR_STRAIGHT = 29
# How far out each space of a bend lies, in spaces. Shorter bends make a flatter oval.
_BENDS = ((1.0, 1.45, 1.6, 1.6, 1.45, 1.0), (1.0, 1.45, 1.6, 1.45, 1.0))


class Shape(NamedTuple):
    size: str
    """Of the horses."""
    bend: tuple[float, ...]
    pitch: int
    """The cells from one space to the next, along a straight."""

    @property
    def straight(self) -> int:
        return SPACES // 2 - len(self.bend)

    @property
    def left(self) -> int:
        return round(max(self.bend) * self.pitch) + 1

    @property
    def width(self) -> int:
        return 2 * self.left + self.straight * self.pitch + 1

    @property
    def height(self) -> int:
        return 4 + len(self.bend) * art.SIZES[self.size][1]


def largest(width: int, height: int) -> Shape | None:
    shapes = (
        Shape(size, bend, wide + spare)
        for size, (wide, _high) in reversed(art.SIZES.items())
        for bend in _BENDS
        for spare in (2, 1, 0)
    )
    return next((shape for shape in shapes if shape.width <= width and shape.height <= height), None)


class Oval:
    """The ground, and where each space is on it. One is shared by all who see it at this size."""

    def __init__(self, _: Translator, shape: Shape, ascii_only: bool) -> None:
        self._translator, self._shape, self._ascii = _, shape, ascii_only
        self._pitch, self._left, self.width, self.height = shape.pitch, shape.left, shape.width, shape.height
        self._wide, self._high = art.SIZES[shape.size]
        self.infield = (
            self._left + 1,
            self._high + 2,
            self.width - 2 * self._left - 2,
            self.height - 2 * self._high - 4,
        )
        """Its left, top, width and height."""
        self._spaces = self._lay_out()
        self._ground = self._mark([self._ground_row(y) for y in range(self.height)])

    def _lay_out(self) -> dict[int, tuple[int, int]]:
        left, pitch, high, bend, straight = self._left, self._pitch, self._high, self._shape.bend, self._shape.straight
        right, foot = left + (straight - 1) * pitch + 1, len(bend) - 1
        finish = SPACES - _FIRST_OF_NEAR_STRAIGHT
        corners = [(left + n * pitch + (n > finish), 3 + foot * high) for n in range(straight)]
        corners += [(right + round(out * pitch), 2 + (foot - n) * high) for n, out in enumerate(bend)]
        corners += [(right - n * pitch, 1) for n in range(straight)]
        corners += [(left - round(out * pitch), 2 + n * high) for n, out in enumerate(bend)]
        inset = (pitch - self._wide) // 2
        return {track.space(_FIRST_OF_NEAR_STRAIGHT + n): (x + inset, y) for n, (x, y) in enumerate(corners)}

    def _zone(self, x: float, y: float) -> int:
        """0 outside the course, 1 on it, and 2 in the infield. Its ends are superellipses."""
        across = max(0.0, abs(x - self.width / 2) - (self.width / 2 - self._left - self._pitch))
        down = abs(y - self.height / 2)
        if (across / (1.55 * self._pitch)) ** 2.6 + (down / (self.height / 2 - self._high - 1)) ** 2.6 <= 1:
            return 2
        return int((across / (self._left + self._pitch)) ** 3 + (down / (self.height / 2 - 0.45)) ** 3 <= 1)

    def _ground_row(self, y: int) -> Line:
        return join(self._ground_cell(x, y) for x in range(self.width))

    def _ground_cell(self, x: int, y: int) -> Line:
        zones: list[int | None] = []
        for px, py in ((x + dx, y + dy) for dy in (0.25, 0.75) for dx in (0.25, 0.75)):
            zone = self._zone(px, py)
            around = ((px - 0.5, py), (px + 0.5, py), (px, py - 0.5), (px, py + 0.5))
            zones.append(None if any(self._zone(*point) < zone for point in around) else zone)
        # A cell has one background, so the rail covers whatever else is in it.
        commonest = max(range(3), key=zones.count)
        pixels = "".join("." if zone == commonest else "#" for zone in zones)
        ground = ("paper", self._stripe(x, y), "infield")[commonest]
        glyph = art.blocks([pixels[:2], pixels[2:]])[0]
        if self._ascii and glyph != " ":
            glyph = "-" if self._left < x < self.width - self._left else ":" if glyph in "▌▐" else "."
        return text(glyph, f"rail on {ground}")

    def _stripe(self, x: int, y: int) -> str:
        def distance(space: int) -> float:
            left, top = self._spaces[space]
            return (x + 0.5 - left - self._wide / 2) ** 2 + (2 * (y + 0.5 - top - self._high / 2)) ** 2

        return "mown" if min(self._spaces, key=distance) % 2 else "turf"

    def _mark(self, rows: list[Line]) -> tuple[Line, ...]:
        for space, (x, y) in self._spaces.items():
            _stamp(rows, x + (self._wide - 1) // 2, y + self._high // 2, [text(str(space), "haze")])
        x, y = self._spaces[1]
        x -= (self._pitch - self._wide) // 2 + 1
        _stamp(rows, x, y, [text("▚", "coat1 on coat5")] * self._high)
        _ = self._translator
        sign = text(" " + _("FINISH") + " ", "chalk on alarm bold")
        _stamp(rows, x - len(sign) // 2, y - 1, [sign])
        return tuple(rows)

    def draw(
        self, scene: Scene, view: View, ranked: tuple[int, ...], cursor: int | None, infield: Sequence[Line]
    ) -> list[Line]:
        rows = list(self._ground)
        _stamp(rows, *self.infield[:2], infield[: self.infield[3]])
        if view.pace is None:
            x, y = self._spaces[PACE_POSITION]
            _stamp(rows, x + self._wide // 2 - 1, y - 1, [text(" ◆ ", "goldink on gold bold")])
        standing = defaultdict(list)
        # Whoever is running or picked is drawn last, and so in front.
        for horse in sorted(HORSES, key=lambda horse: (horse in (scene.runner, cursor), -ranked.index(horse))):
            if view.positions[horse - 1] != HOME:
                standing[track.space(view.positions[horse - 1])].append(horse)
        for space, horses in standing.items():
            self._draw_horse(rows, space, horses[-1], scene, view)
        for space, horses in standing.items():
            self._draw_tag(rows, space, self._tag(horses, scene, view, ranked, cursor))
        self._draw_landings(rows, view, cursor)
        return rows

    def horse_at(self, view: View, cursor: int | None, x: int, y: int) -> int | None:
        """Of horses that share a space, the one after the cursor, so that each can be reached."""
        here = []
        for horse, position in zip(HORSES, view.positions, strict=True):
            left, top = self._spaces[track.space(position)]
            if position != HOME and left <= x < left + self._wide and top <= y < top + self._high:
                here.append(horse)
        return next((horse for horse in here if cursor in here and horse > (cursor or 0)), here[0]) if here else None

    def _draw_horse(self, rows: list[Line], space: int, horse: int, scene: Scene, view: View) -> None:
        x, y = self._spaces[space]
        leftward = y < self.height / 2 - 1
        pose = 1 + space % 2 if horse == scene.runner else 0
        _stamp(rows, x, y, art.horse(horse, self._shape.size, ascii_only=self._ascii, pose=pose, leftward=leftward))
        # Its backers ride on its back, which is at the other end from its head.
        riders = players.tokens(players.backers(view.bets, horse))
        back = max(0, self._wide * 4 // 7 - len(riders))
        _stamp(rows, x + (self._wide - back - len(riders) if leftward else back), y + self._high // 6, [riders])

    def _tag(self, horses: list[int], scene: Scene, view: View, ranked: tuple[int, ...], cursor: int | None) -> Line:
        """The place of the horse in front, since one that has yet to start stands just where a winner would."""
        *behind, horse = horses
        parts = [text("▸", "chalk on coat5 bold")] if horse == cursor else []
        _ = self._translator
        gate = text(Spot(view.positions[horse - 1]).text(_), "chalk on infield")
        parts.append(order.tag(_, ranked.index(horse)) if view.turns or scene.runner else gate)
        if view.pace in horses:
            parts.append(text("◆", "gold on coat5 bold"))
        if horse == scene.runner and scene.blocked:
            parts.append(text("✕", "chalk on alarm bold"))
        return join([*parts, *(text(str(other), silks(other)) for other in behind)])

    def _draw_tag(self, rows: list[Line], space: int, tag: Line) -> None:
        """On the outer rail, or in a bend on the inner one."""
        x, y = self._spaces[space]
        middle = x + (self._wide - len(tag)) // 2
        if y <= 2:
            x, y = middle, y - 1
        elif y + self._high >= self.height - 2:
            x, y = middle, y + self._high
        else:
            x, y = x + self._wide if x < self.width / 2 else x - len(tag), y + self._high // 2
        _stamp(rows, x, y, [tag])

    def _draw_landings(self, rows: list[Line], view: View, cursor: int | None) -> None:
        marks = defaultdict(list)
        for landing in view.landings:
            picked = landing.horse == cursor
            if landing.end != HOME:
                mark = text("◇", "goldink on gold bold" if picked else "chalk") + text(
                    str(landing.horse), silks(landing.horse)
                )
                marks[track.space(landing.end)].append(mark)
            if picked and landing.aim != landing.end:
                marks[track.space(landing.aim)].append(text("✕", "chalk on alarm bold"))
        for space, here in marks.items():
            x, y = self._spaces[space]
            line = join(here if len(here) <= self._wide // 2 else (mark.cut(len(mark) - 1) for mark in here))
            _stamp(rows, x + (self._wide - len(line)) // 2, y + self._high - 1, [line])


def _stamp(rows: list[Line], x: int, y: int, patch: Sequence[Line]) -> None:
    for at, line in enumerate(patch, y):
        if line:
            rows[at] = rows[at].over(x, line)


oval = cache(Oval)
