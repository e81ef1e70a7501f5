"""Draw a race's track: as lanes with their horses' cards, or as an oval with its infield."""

from wc_core.components import HORSES
from wc_tui.client.animation import Scene
from wc_tui.drawing import art, lane_board, order, oval, players
from wc_tui.drawing.line import EMPTY, Line, beside, centred, text
from wc_tui.drawing.purses import money_board_rows
from wc_tui.drawing.race_frame import RaceFrame
from wc_tui.text import names
from wc_tui.text.i18n import Translator

_MIN_DIE_COLUMN_WIDTH = 13


def draw_track(frame: RaceFrame, width: int) -> list[Line]:
    """Draw the track with its horses, as lanes or as an oval according to the layout."""
    if frame.plan.shape is None:
        return lane_board.draw_board(frame, width)
    track = oval.shared_oval(frame.translator, frame.plan.shape, frame.ascii_only)
    infield = frame.draw_highlight(track.infield_width, track.infield_height)
    if not infield:
        infield = _draw_infield_boards(frame, track.infield_width, track.infield_height)
    lines = track.draw(frame.scene, frame.view, frame.outlook.order, frame.cursor, infield)
    return centred(lines, width)


def horse_at(frame: RaceFrame, width: int, x: int, y: int) -> int | None:
    """Return the horse that a click on the track's cell (x, y) selects, or None."""
    shape = frame.plan.shape
    if shape is None:
        return lane_board.horse_at(frame, y)
    track = oval.shared_oval(frame.translator, shape, frame.ascii_only)
    left_margin = (width - shape.width) // 2
    return track.horse_at(frame.view, frame.cursor, x - left_margin, y)


def _draw_infield_boards(frame: RaceFrame, width: int, height: int) -> list[Line]:
    """Draw the inside of the oval: the die, the running order and the players' money, side by side."""
    _ = frame.translator
    view = frame.view
    horse_names = [names.translated_horse_name(_, card.name) for card in view.field]
    purses = frame.purses
    is_double_spaced = height > 2 * len(HORSES)
    column_gap = 6 if is_double_spaced else 2

    def board(title: str, rows: list[Line]) -> list[Line]:
        """Put a title above rows, and space them out if there is room."""
        lines = [text(f" {title}", "haze")]
        for row in rows:
            lines += [EMPTY, row] if is_double_spaced else [row]
        return lines

    order_rows = []
    for rank, horse in enumerate(frame.outlook.order):
        backers = players.backers(view.bets, players.marks_of(purses.seats), horse)
        name = horse_names[horse - 1]
        order_rows.append(order.draw_board_row(_, rank, horse, name, backers, view.seats, horse == view.pace))
    order_board = board(_("Running order"), order_rows)
    order_width = len(order_rows[0]) + column_gap

    die_size = art.LARGE_DIE if is_double_spaced else art.MEDIUM_DIE
    die_lines = _draw_die(_, frame.scene, size=art.TEXT_DIE if frame.ascii_only else die_size)
    die_width = max(_MIN_DIE_COLUMN_WIDTH, len(die_lines[0])) + column_gap
    above_die = [EMPTY] * ((len(order_board) + 1 - len(die_lines)) // 2)

    money_rows = list(money_board_rows(_, purses, width - die_width - order_width))
    money_width = max(len(money_rows[0]), len(text(purses.title(_))) + 1)

    boards = beside(
        ([*above_die, *die_lines], die_width),
        (order_board, order_width),
        (board(purses.title(_), money_rows), money_width),
    )
    above_boards = [EMPTY] * ((height - len(order_board)) // 2)
    return above_boards + centred(boards, width)


def _draw_die(_: Translator, scene: Scene, *, size: int) -> tuple[Line, ...]:
    """Draw the die as it is in a scene: unrolled, tumbling or settled. `size` is as for `art.draw_die`."""
    roll = scene.view.roll if scene.view else None
    has_settled = roll is not None and not scene.tumbling
    return art.draw_die(_, scene.tumbling or roll, settled=has_settled, size=size)
