"""The whole track at a moment: the lanes with their rails, or the oval with its infield."""

from collections.abc import Reversible
from typing import NamedTuple

from wc_core.components import HORSES
from wc_core.state import Phase
from wc_core.view import View
from wc_tui.client.animation import Scene
from wc_tui.client.phrase import Phrase, horse_name
from wc_tui.drawing import art, lanes, money, oval, talk
from wc_tui.drawing.line import EMPTY, Line, beside, centred, gap, tall, text
from wc_tui.text.i18n import Translator
from wc_tui.text.wording import ORDINALS

# The title, the cards, the prompt and the keys.
_AROUND_THE_OVAL = 12
OVAL_FROM = oval.MIN_WIDTH, oval.MIN_HEIGHT + _AROUND_THE_OVAL
_ROWS_FOR_TALK = 4
RAIL_FROM, FENCE_FROM = 21, 24
"""The heights of window at which the lanes gain these."""


class Course(NamedTuple):
    """`stake` is what the bet panel says of the bet under the cursor."""

    translator: Translator
    scene: Scene
    view: View
    cursor: int | None
    ascii_only: bool
    stake: tuple[Line, ...] = ()


def has_oval(width: int, height: int) -> bool:
    """For a window of this size, as are all the heights here."""
    return width >= OVAL_FROM[0] and height >= OVAL_FROM[1]


def _oval(course: Course, width: int, height: int) -> oval.Oval:
    return oval.oval(course.translator, width, height - _AROUND_THE_OVAL, course.ascii_only)


def talk_is_in_the_infield(course: Course, width: int, height: int) -> bool:
    return has_oval(width, height) and height - _AROUND_THE_OVAL - _oval(course, width, height).height < _ROWS_FOR_TALK


def track(course: Course, log: Reversible[Phrase], width: int, height: int) -> list[Line]:
    if not has_oval(width, height):
        return _in_lanes(course, width, height)
    ground = _oval(course, width, height)
    *_corner, room, depth = ground.infield
    infield = _betting(course, room) if course.view.phase is Phase.BETTING else _racing(course, room)
    if talk_is_in_the_infield(course, width, height):
        said = talk.latest(course.translator, log, room - 4, depth - len(infield) - 1, "chalk")
        infield = [*infield, EMPTY, *(gap(2) + line for line in said)]
    else:
        title = [line.fit(room, "^") for line in art.title(ascii_only=course.ascii_only)]
        infield = [*[EMPTY] * ((depth - 9) // 2), *title, *infield]
    return centred(ground.draw(course.scene, course.view, course.cursor, infield), width)


def horse_at(course: Course, width: int, height: int, x: int, y: int) -> int | None:
    if has_oval(width, height):
        ground = _oval(course, width, height)
        return ground.horse_at(course.view, course.cursor, x - (width - ground.width) // 2, y)
    lane = y if height >= RAIL_FROM else y + 1
    return lane if lane in HORSES else None


def _in_lanes(course: Course, width: int, height: int) -> list[Line]:
    _, scene, view = course.translator, course.scene, course.view
    lines = lanes.lanes(_, scene, view, width, course.cursor)
    if height >= RAIL_FROM:
        lines.insert(0, lanes.rail(_, width, view.pace is not None))
    if height >= FENCE_FROM:
        lines.append(talk.banner(_, scene.banner, width) or art.fence(width).on("infield"))
    return lines


def _payout_table(course: Course) -> list[Line]:
    return [EMPTY, *money.payout_table(course.translator, course.view.race, course.view.variants, "chalk", "haze")]


def _betting(course: Course, width: int) -> list[Line]:
    board = beside((course.stake, min(width - 38, 48)), (_payout_table(course), 38))
    return [talk.banner(course.translator, course.scene.banner, width), *centred(board, width)]


def _racing(course: Course, width: int) -> list[Line]:
    _, view = course.translator, course.view

    def named(horse: int | None, style: str) -> Line:
        return talk.named(horse_name(view, horse), style) if horse else text(" ·", "haze")

    home = (*view.podium, None, None, None)
    places = [text(_(place), "haze").fit(5) + named(home[at], "chalk bold") for at, place in enumerate(ORDINALS[:3])]
    places.append(text("◆", "gold").fit(5) + named(view.pace, "chalk"))
    board = beside(
        (die(_, course.scene, picture=not course.ascii_only), 15), (_payout_table(course), 41), ([EMPTY, *places], 23)
    )
    return [talk.banner(_, course.scene.banner, width), *centred(tall(board, 5), width)]


def die(_: Translator, scene: Scene, *, picture: bool) -> tuple[Line, ...]:
    roll = scene.view.roll if scene.view else None
    return art.die(_, scene.tumbling or roll, settled=not scene.tumbling and roll is not None, picture=picture)
