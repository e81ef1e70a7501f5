"""The whole track at a moment: the lanes with their rails, or the oval with its infield."""

from functools import lru_cache
from typing import NamedTuple

from wc_core.components import HORSES
from wc_core.view import View
from wc_tui.client.animation import Scene
from wc_tui.client.running_order import Outlook
from wc_tui.drawing import art, lanes, order, oval, players
from wc_tui.drawing.line import EMPTY, Line, beside, centred, gap, text
from wc_tui.drawing.moment import moment
from wc_tui.text import names
from wc_tui.text.i18n import Translator

CARDS = 1 + len(HORSES)
TALK = 3
_DIE = 13


class Plan(NamedTuple):
    """Which parts of a race have room, and how many rows."""

    shape: oval.Shape | None = None
    lane: int = 1
    rail: bool = False
    strip: bool = False
    cards: bool = True
    purses: int = 0
    spare: int = 0
    """What is left for commentary, under all the rest."""


@lru_cache(maxsize=256)
def plan_for(width: int, rows: int, *, tv: bool = False) -> Plan:
    """A player needs the cards. On a TV the track comes first."""
    if shape := oval.largest(width, rows - (1 if tv else CARDS)):
        cards = not tv or rows - shape.height >= CARDS + TALK
        return Plan(shape, cards=cards, spare=rows - shape.height - (CARDS if cards else 0))
    cards = not tv or rows >= 35
    rows -= CARDS if cards else 0
    lane = 2 if rows >= (20 if tv else 27) else 1
    rows -= lane * len(HORSES)
    strip, rail = rows >= 3, rows >= 6
    rows -= strip + rail
    purses = max(1, min(rows - 2, 7))
    return Plan(None, lane, rail, strip, cards, purses, rows - purses)


class Course(NamedTuple):
    translator: Translator
    scene: Scene
    view: View
    outlook: Outlook
    plan: Plan
    cursor: int | None
    covered: bool
    ascii_only: bool

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(names.of_horse(self.translator, card.name) for card in self.view.field)

    @property
    def purses(self) -> players.Purses:
        view, now = self.view, self.outlook
        return players.Purses(self.scene.update.table.seats, view.turn, view.money, now.money, True, now.guessed)

    def moment(self, width: int, height: int) -> list[Line]:
        """Nothing, unless this is one."""
        if not (self.scene.banner and self.scene.runner):
            return []
        return moment(self.translator, self.scene, width, height, covered=self.covered, ascii_only=self.ascii_only)


def track(course: Course, width: int) -> list[Line]:
    if course.plan.shape is None:
        return _in_lanes(course, width)
    ground = oval.oval(course.translator, course.plan.shape, course.ascii_only)
    *_corner, room, depth = ground.infield
    infield = course.moment(room, depth) or _boards(course, room, depth)
    rows = ground.draw(course.scene, course.view, course.outlook.order, course.cursor, infield)
    return centred(rows, width)


def horse_at(course: Course, width: int, x: int, y: int) -> int | None:
    plan = course.plan
    if plan.shape:
        ground = oval.oval(course.translator, plan.shape, course.ascii_only)
        return ground.horse_at(course.view, course.cursor, x - (width - plan.shape.width) // 2, y)
    lane = 1 + (y - plan.rail) // plan.lane
    return lane if lane in HORSES else None


def _in_lanes(course: Course, width: int) -> list[Line]:
    _, view, plan, ranked, called = course.translator, course.view, course.plan, course.outlook.order, course.names
    lines = lanes.lanes(_, course.scene, view, ranked, called, width, course.cursor, tall=plan.lane > 1)
    if not plan.cards:
        lines = course.moment(width, len(lines)) or lines
    if plan.rail:
        lines.insert(0, lanes.rail(_, width, pace_taken=view.pace is not None, started=bool(view.turns)))
    if plan.strip:
        lines.append(order.strip(_, ranked, called, width))
    return lines


def _boards(course: Course, width: int, depth: int) -> list[Line]:
    """The die, the running order and what is at stake."""
    _, view, called, purses = course.translator, course.view, course.names, course.purses
    airy = depth > 2 * len(HORSES)

    def board(title: str, rows: list[Line]) -> list[Line]:
        return [text(f" {title}", "haze"), *(line for row in rows for line in ((EMPTY, row) if airy else (row,)))]

    running = [
        order.row(_, rank, horse, called[horse - 1], players.backers(view.bets, horse), view.seats, horse == view.pace)
        for rank, horse in enumerate(course.outlook.order)
    ]
    face = die(_, course.scene, size=0 if course.ascii_only else 2 if airy else 1)
    between = 6 if airy else 2
    left, middle = max(_DIE, len(face[0])) + between, len(running[0]) + between
    money = list(players.on_the_board(_, purses, width - left - middle))
    right = max(len(money[0]), len(text(purses.title(_))) + 1)
    height = 1 + len(running) * (2 if airy else 1)
    boards = beside(
        ([*[EMPTY] * ((height + 1 - len(face)) // 2), *face], left),
        (board(_("Running order"), running), middle),
        (board(purses.title(_), money), right),
    )
    return [*[gap(0)] * ((depth - height) // 2), *centred(boards, width)]


def die(_: Translator, scene: Scene, *, size: int) -> tuple[Line, ...]:
    roll = scene.view.roll if scene.view else None
    return art.die(_, scene.tumbling or roll, settled=not scene.tumbling and roll is not None, size=size)
