"""The track as seven straight lanes."""

from functools import lru_cache
from typing import NamedTuple

from wc_core.components import HOME, HORSES, PACE_POSITION, SPACES
from wc_core.view import Landing, View
from wc_net.protocol.messages import SeatInfo
from wc_tui.client.animation import Scene
from wc_tui.drawing import order, players
from wc_tui.drawing.line import EMPTY, Line, gap, join, text
from wc_tui.drawing.talk import badge, silks
from wc_tui.text.i18n import Translator

_GATES = len(HORSES)
_TAG, _FEWEST_FOR_GATES, _WIDTH_FOR_NAMES = 4, 3, 64


class _Runner(NamedTuple):
    horse: int
    position: int
    tag: Line
    name: str
    backers: tuple[int, ...]
    landing: Landing | None
    selected: bool
    pace: bool
    blocked: bool


@lru_cache(maxsize=64)
def _columns(width: int) -> tuple[int, int, int]:
    """The cells before the gates, for all the gates, and for all the spaces."""
    room = width - _TAG - 1
    spaces = min(2 * SPACES, room - _FEWEST_FOR_GATES)
    gates = min(2 * _GATES, room - spaces)
    return _TAG + (room - gates - spaces) // 2, gates, spaces


def _x(position: int, width: int) -> int:
    left, gates, spaces = _columns(width)
    if position <= 0:
        return left + (position + _GATES - 1) * gates // _GATES
    return left + gates + (position - 1) * spaces // SPACES


def _cells(position: int, width: int) -> int:
    _left, gates, spaces = _columns(width)
    return 1 if position == HOME else max(1, spaces // SPACES if position > 0 else gates // _GATES)


@lru_cache(maxsize=64)
def _turf(width: int) -> Line:
    # Unless every space gets as many cells as the next, a dot for each would look uneven.
    even = _columns(width)[2] % SPACES == 0
    spaces = (
        (text("┊", "gold") if at == PACE_POSITION else text("·" if even or at % 3 == 0 else " ", "haze"))
        .cut_or_pad(_x(at + 1, width) - _x(at, width))
        .on("mown" if even and at % 2 else "turf")
        for at in range(1, HOME)
    )
    line = (gap(_x(1, width)) + join(spaces) + text("▚", "coat1 on coat5")).fit(width).on("infield")
    return line.over(_x(PACE_POSITION, width), text("┊", "gold"))


@lru_cache(maxsize=64)
def rail(_: Translator, width: int, *, pace_taken: bool, started: bool) -> Line:
    """The numbers of the spaces, and the pace chip until a horse takes it."""
    line, gates = text("─" * width, "haze on infield"), text(_("gates"), "haze")
    if not started:
        line = line.over(max(0, _x(1, width) - len(gates) - 1), gates)
    for position in (1, 6, 12, PACE_POSITION, 24, 30, SPACES):
        line = line.over(_x(position, width), text(str(position), "chalk"))
    return line if pace_taken else line.over(_x(PACE_POSITION, width) - 1, text("◆18", "gold bold"))


def lanes(
    _: Translator,
    scene: Scene,
    view: View,
    ranked: tuple[int, ...],
    names: tuple[str, ...],
    width: int,
    cursor: int | None,
    *,
    tall: bool,
) -> list[Line]:
    """A tall lane has a row of its own for the horse's name and its backers'."""
    landings, lines = {landing.horse: landing for landing in view.landings}, []
    for horse in HORSES:
        tag, backers = order.tag(_, ranked.index(horse)), players.backers(view.bets, horse)
        if tall:
            lines.append(_caption(_, width, horse, tag, names[horse - 1], backers, scene.update.table.seats))
        runner = _Runner(
            horse,
            view.positions[horse - 1],
            EMPTY if tall else tag,
            names[horse - 1],
            backers,
            landings.get(horse),
            selected=horse == cursor,
            pace=horse == view.pace,
            blocked=scene.blocked and horse == scene.runner,
        )
        lines.append(_lane(width, runner))
    return lines


@lru_cache(maxsize=512)
def _caption(
    _: Translator, width: int, horse: int, tag: Line, name: str, backers: tuple[int, ...], seats: tuple[SeatInfo, ...]
) -> Line:
    line = gap(1) + tag.fit(5) + badge(horse) + text(f" {name}", "chalk bold").fit(order.NAME + 3)
    named = join((players.named(_, seat, seats[seat], on_grass=True) for seat in backers), gap(2))
    marks = join((players.mark(seat, on_grass=True) for seat in backers), gap(1))
    return (line + (named if len(line + named) <= width else marks)).fit(width).on("infield")


@lru_cache(maxsize=2048)
def _lane(width: int, runner: _Runner) -> Line:
    horse, position = runner.horse, runner.position
    start, finish = _x(1, width), _x(HOME, width)
    number = f" {horse} " if position == HOME else f"♞{horse}"[-_cells(position, width) :]
    token = text(number, "chalk on alarm bold" if runner.blocked else silks(horse))
    x = min(_x(position, width), finish + 1 - len(token))
    line = _turf(width)
    if x > start:
        line = line.over(start, text("━" * (x - start), f"coat{horse}"))
    riders = text("◆" if runner.pace else "", "gold bold") + players.tokens(runner.backers)
    if runner.tag and width >= _WIDTH_FOR_NAMES:
        # The name keeps out of the horse's way: ahead of it at first, and then behind.
        name = text(f" {runner.name} ", "chalk").cut(0, 16)
        line = line.over(start + 1 if x - len(riders) > start + len(name) + 2 else finish - len(name), name)
    line = line.over(x - len(riders), riders)
    if runner.tag:
        line = line.over(0, runner.tag.fit(_TAG).on("infield"))
    if runner.landing:
        line = _marked(line, runner.landing, width, runner.selected)
    line = line.over(x, token)
    return line.over(x + len(token), text("✕", "chalk on alarm bold")) if runner.blocked else line


def _marked(line: Line, landing: Landing, width: int, selected: bool) -> Line:
    """Where the horse would land, and a cross where it would be blocked."""
    if landing.aim != landing.end:
        line = line.over(_x(landing.aim, width), text("✕", "chalk on alarm bold" if selected else "chalk on turf"))
    mark = text("◇", "goldink on gold bold" if selected else "chalk on turf bold")
    return line.over(_x(landing.end, width), mark.fit(_cells(landing.end, width), fill="on gold") if selected else mark)
