"""The track as seven straight lanes."""

from functools import lru_cache

from wc_core.components import HOME, HORSES, PACE_POSITION, SPACES
from wc_core.view import Landing, View
from wc_tui.client.animation import Scene
from wc_tui.drawing.line import Line, gap, join, text
from wc_tui.drawing.talk import silks
from wc_tui.text.i18n import Translator
from wc_tui.text.wording import ORDINALS

_GATES = len(HORSES)


@lru_cache(maxsize=64)
def _columns(width: int) -> tuple[int, int, int]:
    """The cells for each gate and each space, and the margin on the left."""
    space = 2 if width > _GATES + 2 * SPACES else 1
    gate = 2 if width > 2 * (_GATES + SPACES) else 1
    return gate, space, (width - _GATES * gate - SPACES * space - 1) // 2


def _x(position: int, width: int) -> int:
    gate, space, margin = _columns(width)
    return margin + (position + _GATES - 1) * gate if position <= 0 else margin + _GATES * gate + (position - 1) * space


@lru_cache(maxsize=64)
def _turf(width: int) -> Line:
    gate, space, margin = _columns(width)
    spaces = (
        text("┊" if position == PACE_POSITION else "·", "gold" if position == PACE_POSITION else "haze")
        .fit(space)
        .on("mown" if position % 2 else "turf")
        for position in range(1, HOME)
    )
    gates = text("·".ljust(gate) * _GATES, "haze on infield")
    return (gap(margin) + gates + join(spaces) + text("▚", "coat1 on coat5")).fit(width).on("infield")


@lru_cache(maxsize=64)
def rail(_: Translator, width: int, pace_taken: bool) -> Line:
    """The numbers of the spaces, and the pace chip until a horse takes it."""
    line = text("─" * width, "haze on infield").over(_x(1 - _GATES, width), text(_("gates"), "haze"))
    for position in (1, 6, 12, PACE_POSITION, 24, 30, SPACES):
        line = line.over(_x(position, width), text(str(position), "chalk"))
    return line if pace_taken else line.over(_x(PACE_POSITION, width) - 1, text("◆18", "gold bold"))


def lanes(_: Translator, scene: Scene, view: View, width: int, cursor: int | None) -> list[Line]:
    landings = {landing.horse: landing for landing in view.landings}
    return [
        _lane(
            width,
            horse,
            view.field[horse - 1].name,
            view.positions[horse - 1],
            landings.get(horse),
            _(ORDINALS[view.podium.index(horse)]) if horse in view.podium else "",
            horse == cursor,
            horse == view.pace,
            scene.blocked and horse == scene.runner,
        )
        for horse in HORSES
    ]


@lru_cache(maxsize=2048)
def _lane(
    width: int,
    horse: int,
    name: str,
    position: int,
    landing: Landing | None,
    place: str,
    selected: bool,
    pace: bool,
    blocked: bool,
) -> Line:
    gate, space, _margin = _columns(width)
    start, finish = _x(1, width), _x(HOME, width)
    token = text(f"♞{horse}"[-(space if position > 0 else gate) :], "chalk on alarm bold" if blocked else silks(horse))
    if place:
        token = text(f" {horse} ", silks(horse)) + text(f" {place} ", "goldink on gold bold")
    x = min(_x(position, width), finish + 1 - len(token))
    line = _turf(width)
    if x > start:
        line = line.over(start, text("━" * (x - start), f"coat{horse}"))
    # The name keeps out of the horse's way: ahead of it at first, and then behind.
    label = text(f" {name} ", "chalk").cut(0, 16)
    line = line.over(start + 1 if x > start + len(label) + 2 else finish - len(label), label)
    if pace:
        line = line.over(x - 1, text("◆", "gold bold"))
    if landing:
        line = _marked(line, landing, width, selected)
    line = line.over(x, token)
    return line.over(x + len(token), text("✕", "chalk on alarm bold")) if blocked else line


def _marked(line: Line, landing: Landing, width: int, selected: bool) -> Line:
    """Where the horse would land, and a cross where it would be blocked."""
    gate, space, _margin = _columns(width)
    if landing.aim != landing.end:
        line = line.over(_x(landing.aim, width), text("✕", "chalk on alarm bold" if selected else "chalk"))
    mark = text("◇", "goldink on gold bold" if selected else "chalk bold")
    cells = 1 if landing.end == HOME else space if landing.end > 0 else gate
    return line.over(_x(landing.end, width), mark.fit(cells, fill="on gold" if selected else ""))
