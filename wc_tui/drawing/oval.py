"""The track as an oval, for large terminals. Horses run anticlockwise, and finish on the near straight."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from wc_core import track
from wc_core.components import HOME, HORSES, PACE_POSITION, SPACES
from wc_core.view import View
from wc_tui.client.animation import Scene
from wc_tui.drawing import art
from wc_tui.drawing.line import Line, join, text
from wc_tui.drawing.talk import silks
from wc_tui.text.i18n import Translator

MIN_WIDTH, MIN_HEIGHT = 110, 22
_STRAIGHT = 12
_FIRST_OF_NEAR_STRAIGHT = 29
# How far out each space of a bend lies, in spaces.
_BEND = (1.0, 1.45, 1.6, 1.6, 1.45, 1.0)


class Oval:
    """The ground, and where each space is on it. One is shared by all who see it at this size."""

    def __init__(self, _: Translator, size: str, pitch: int, ascii_only: bool) -> None:
        self._size, self._pitch, self._ascii = size, pitch, ascii_only
        self._wide, self._high = art.SIZES[size]
        self._left = round(_BEND[2] * pitch) + 1
        self.width, self.height = 2 * self._left + _STRAIGHT * pitch + 1, 4 + 6 * self._high
        self.infield = (self._left + 1, self._high + 2, self.width - 2 * self._left - 2, 4 * self._high)
        """Its left, top, width and height."""
        self._spaces = self._lay_out()
        self._ground = self._mark(_, [self._ground_row(y) for y in range(self.height)])

    def _lay_out(self) -> dict[int, tuple[int, int]]:
        left, pitch, high = self._left, self._pitch, self._high
        right = left + (_STRAIGHT - 1) * pitch + 1
        finish = SPACES - _FIRST_OF_NEAR_STRAIGHT
        corners = [(left + n * pitch + (n > finish), 3 + 5 * high) for n in range(_STRAIGHT)]
        corners += [(right + round(out * pitch), 2 + (5 - n) * high) for n, out in enumerate(_BEND)]
        corners += [(right - n * pitch, 1) for n in range(_STRAIGHT)]
        corners += [(left - round(out * pitch), 2 + n * high) for n, out in enumerate(_BEND)]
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

    def _mark(self, _: Translator, rows: list[Line]) -> tuple[Line, ...]:
        for space, (x, y) in self._spaces.items():
            _stamp(rows, x + (self._wide - 1) // 2, y + self._high // 2, [text(str(space), "haze")])
        for horse in HORSES:
            x, y = self._spaces[track.space(1 - horse)]
            _stamp(rows, x + self._wide // 2 - 1, y + self._high, [text(f"[{horse}]", "chalk on infield")])
        x, y = self._spaces[1]
        x -= (self._pitch - self._wide) // 2 + 1
        _stamp(rows, x, y, [text("▚", "coat1 on coat5")] * self._high)
        _stamp(rows, x, y + self._high, [text(" " + _("FINISH") + " ", "chalk on alarm bold")])
        _stamp(rows, x, y - 1, [text("★", "chalk on alarm bold")])
        return tuple(rows)

    def draw(self, scene: Scene, view: View, cursor: int | None, infield: Sequence[Line]) -> list[Line]:
        rows = list(self._ground)
        _stamp(rows, *self.infield[:2], infield[: self.infield[3]])
        if view.pace is None:
            x, y = self._spaces[PACE_POSITION]
            _stamp(rows, x + self._wide // 2 - 1, y - 1, [text(" ◆ ", "goldink on gold bold")])
        standing = defaultdict(list)
        # Whoever is running or picked is drawn last, and so in front.
        for horse in sorted(HORSES, key=lambda horse: horse in (scene.runner, cursor)):
            if view.positions[horse - 1] != HOME:
                standing[track.space(view.positions[horse - 1])].append(horse)
        for space, horses in standing.items():
            self._draw_horses(rows, space, horses, scene, view, cursor)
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

    def _draw_horses(
        self, rows: list[Line], space: int, horses: list[int], scene: Scene, view: View, cursor: int | None
    ) -> None:
        *behind, horse = horses
        x, y = self._spaces[space]
        leftward = y < self.height / 2 - 1
        pose = 1 + space % 2 if horse == scene.runner else 0
        _stamp(rows, x, y, art.horse(horse, self._size, ascii_only=self._ascii, pose=pose, leftward=leftward))
        marks = [text(str(other), silks(other)) for other in behind]
        if view.pace in horses:
            marks.append(text("◆", "gold bold"))
        if horse == cursor:
            marks.append(text("↓", "goldink on gold bold"))
        if horse == scene.runner and scene.blocked:
            marks.append(text("✕", "chalk on alarm bold"))
        if marks:
            # Above the horse's back, which is at the other end from its head.
            line = join(marks)
            _stamp(rows, x + self._wide - len(line) - 1 if leftward else x + (len(line) < 4), y, [line])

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


def oval(_: Translator, width: int, height: int, ascii_only: bool) -> Oval:
    """The largest that fits."""
    size = "large" if width >= 156 and height >= 28 else "small"
    wide = art.SIZES[size][0]
    pitch = max(wide, min(wide + 2, int((width - 3) / (_STRAIGHT + 2 * _BEND[2]))))
    return _oval(_, size, pitch, ascii_only)


_oval = lru_cache(maxsize=None)(Oval)
