"""Lay out the race screen, and draw its track: as lanes with their rail, or as an oval with its infield."""

from functools import lru_cache
from typing import NamedTuple

from wc_core.components import HORSES
from wc_core.view import View
from wc_tui.client.animation import Scene
from wc_tui.client.running_order import Outlook
from wc_tui.drawing import art, lanes, order, oval, players
from wc_tui.drawing.highlight import draw_highlight
from wc_tui.drawing.line import EMPTY, Line, beside, centred, text
from wc_tui.text import names
from wc_tui.text.i18n import Translator

COMMENTARY_ROWS = 3
"""The rows that commentary needs."""
_CARD_TABLE_ROWS = 1 + len(HORSES)
_MIN_TV_ROWS_FOR_CARDS = 35
# Each of these is the fewest rows that must still be free for that part to be drawn.
_MIN_ROWS_FOR_TALL_LANES = 27
_MIN_TV_ROWS_FOR_TALL_LANES = 20
_MIN_ROWS_FOR_ORDER_STRIP = 3
_MIN_ROWS_FOR_RAIL = 6
_MIN_COMMENTARY_ROWS = 2
_MAX_MONEY_ROWS = 7
_MIN_DIE_COLUMN_WIDTH = 13


class RaceLayout(NamedTuple):
    """The layout of the race screen: which parts have room, and how many rows they get."""

    shape: oval.OvalShape | None = None
    """The oval's dimensions, or None if the track is drawn as lanes."""
    rows_per_lane: int = 1
    rail: bool = False
    """Whether the rail is drawn above the lanes."""
    order_strip: bool = False
    """Whether the running order is drawn below the lanes."""
    cards: bool = True
    """Whether the table of horse cards is shown."""
    purses: int = 0
    """The rows for the players' money."""
    spare: int = 0
    """The rows that are left for commentary, under all the rest."""


@lru_cache(maxsize=256)
def choose_race_layout(width: int, rows: int, *, tv: bool = False) -> RaceLayout:
    """Choose the race screen's layout for this much room.

    A player always gets the horse cards. A TV gets the largest track that fits, and the cards only if room is left.
    """
    shape = oval.largest_shape(width, rows - (1 if tv else _CARD_TABLE_ROWS))
    if shape:
        free_rows = rows - shape.height
        has_cards = not tv or free_rows >= _CARD_TABLE_ROWS + COMMENTARY_ROWS
        if has_cards:
            free_rows -= _CARD_TABLE_ROWS
        return RaceLayout(shape, cards=has_cards, spare=free_rows)
    has_cards = not tv or rows >= _MIN_TV_ROWS_FOR_CARDS
    free_rows = rows - _CARD_TABLE_ROWS if has_cards else rows
    min_rows_for_tall_lanes = _MIN_TV_ROWS_FOR_TALL_LANES if tv else _MIN_ROWS_FOR_TALL_LANES
    rows_per_lane = 2 if free_rows >= min_rows_for_tall_lanes else 1
    free_rows -= rows_per_lane * len(HORSES)
    has_order_strip = free_rows >= _MIN_ROWS_FOR_ORDER_STRIP
    has_rail = free_rows >= _MIN_ROWS_FOR_RAIL
    if has_order_strip:
        free_rows -= 1
    if has_rail:
        free_rows -= 1
    money_rows = max(1, min(free_rows - _MIN_COMMENTARY_ROWS, _MAX_MONEY_ROWS))
    return RaceLayout(None, rows_per_lane, has_rail, has_order_strip, has_cards, money_rows, free_rows - money_rows)


class RaceFrame(NamedTuple):
    """Everything that one frame of a race is drawn from."""

    translator: Translator
    scene: Scene
    view: View
    outlook: Outlook
    plan: RaceLayout
    cursor: int | None
    """The selected horse, if there is one."""
    covered: bool
    """Whether the player's own chips are concealed from someone else at the same screen."""
    ascii_only: bool

    @property
    def horse_names(self) -> tuple[str, ...]:
        """Return the horses' translated names, in the order of their numbers."""
        return tuple(names.translated_horse_name(self.translator, card.name) for card in self.view.field)

    @property
    def purses(self) -> players.MoneyState:
        """Return the money that each player would have if the race ended now."""
        return players.MoneyState(
            self.scene.update.table.seats,
            self.view.turn,
            before=self.view.money,
            money=self.outlook.money,
            live=True,
            guessed=self.outlook.guessed,
        )

    def draw_highlight(self, width: int, height: int) -> list[Line]:
        """Draw the close-up of a horse that has just taken the pace chip or come home. Otherwise return no lines."""
        if not (self.scene.banner and self.scene.runner):
            return []
        return draw_highlight(
            self.translator, self.scene, width, height, covered=self.covered, ascii_only=self.ascii_only
        )


def draw_track(course: RaceFrame, width: int) -> list[Line]:
    """Draw the track with its horses, as lanes or as an oval according to the layout."""
    if course.plan.shape is None:
        return _draw_as_lanes(course, width)
    track = oval.shared_oval(course.translator, course.plan.shape, course.ascii_only)
    infield = course.draw_highlight(track.infield_width, track.infield_height)
    if not infield:
        infield = _draw_infield_boards(course, track.infield_width, track.infield_height)
    lines = track.draw(course.scene, course.view, course.outlook.order, course.cursor, infield)
    return centred(lines, width)


def horse_at(course: RaceFrame, width: int, x: int, y: int) -> int | None:
    """Return the horse that a click on the track's cell (x, y) selects, or None."""
    plan = course.plan
    if plan.shape:
        track = oval.shared_oval(course.translator, plan.shape, course.ascii_only)
        left_margin = (width - plan.shape.width) // 2
        return track.horse_at(course.view, course.cursor, x - left_margin, y)
    first_lane_y = 1 if plan.rail else 0
    horse = 1 + (y - first_lane_y) // plan.rows_per_lane
    return horse if horse in HORSES else None


def _draw_as_lanes(course: RaceFrame, width: int) -> list[Line]:
    """Draw the lanes, with the rail above them and the running order below if the layout has those."""
    _ = course.translator
    view = course.view
    plan = course.plan
    running_order = course.outlook.order
    horse_names = course.horse_names
    lines = lanes.draw_lanes(
        _, course.scene, view, running_order, horse_names, width, course.cursor, tall=plan.rows_per_lane > 1
    )
    if not plan.cards:
        # A highlight usually covers the cards. Without them it covers the lanes.
        lines = course.draw_highlight(width, len(lines)) or lines
    if plan.rail:
        lines.insert(0, lanes.draw_rail(_, width, pace_taken=view.pace is not None, started=bool(view.turns)))
    if plan.order_strip:
        lines.append(order.draw_strip(_, running_order, horse_names, width))
    return lines


def _draw_infield_boards(course: RaceFrame, width: int, height: int) -> list[Line]:
    """Draw the inside of the oval: the die, the running order and the players' money, side by side."""
    _ = course.translator
    view = course.view
    horse_names = course.horse_names
    purses = course.purses
    is_double_spaced = height > 2 * len(HORSES)
    column_gap = 6 if is_double_spaced else 2

    def board(title: str, rows: list[Line]) -> list[Line]:
        """Put a title above rows, and space them out if there is room."""
        lines = [text(f" {title}", "haze")]
        for row in rows:
            lines += [EMPTY, row] if is_double_spaced else [row]
        return lines

    order_rows = []
    for rank, horse in enumerate(course.outlook.order):
        backers = players.backers(view.bets, horse)
        name = horse_names[horse - 1]
        order_rows.append(order.draw_board_row(_, rank, horse, name, backers, view.seats, horse == view.pace))
    order_board = board(_("Running order"), order_rows)
    order_width = len(order_rows[0]) + column_gap

    die_size = art.LARGE_DIE if is_double_spaced else art.MEDIUM_DIE
    die_lines = draw_scene_die(_, course.scene, size=art.TEXT_DIE if course.ascii_only else die_size)
    die_width = max(_MIN_DIE_COLUMN_WIDTH, len(die_lines[0])) + column_gap
    above_die = [EMPTY] * ((len(order_board) + 1 - len(die_lines)) // 2)

    money_rows = list(players.money_board_rows(_, purses, width - die_width - order_width))
    money_width = max(len(money_rows[0]), len(text(purses.title(_))) + 1)

    boards = beside(
        ([*above_die, *die_lines], die_width),
        (order_board, order_width),
        (board(purses.title(_), money_rows), money_width),
    )
    above_boards = [EMPTY] * ((height - len(order_board)) // 2)
    return above_boards + centred(boards, width)


def draw_scene_die(_: Translator, scene: Scene, *, size: int) -> tuple[Line, ...]:
    """Draw the die as it is in a scene: unrolled, tumbling or settled. `size` is as for `art.draw_die`."""
    roll = scene.view.roll if scene.view else None
    has_settled = roll is not None and not scene.tumbling
    return art.draw_die(_, scene.tumbling or roll, settled=has_settled, size=size)
