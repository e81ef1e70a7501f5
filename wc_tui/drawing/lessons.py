"""Draw the tutorial's two pictures: what each place in a race means, and what a horse's card says."""

from wc_core.components import PLACES, Card, Symbol
from wc_tui.client.phrase import HorseName
from wc_tui.drawing import art, talk
from wc_tui.drawing.line import EMPTY, Line, beside, centred, text
from wc_tui.text.i18n import Translator
from wc_tui.text.wording import ORDINALS

# These are the horses of the picture from first to last, each with the twelfths of the way that it has run.
_HORSES_AND_PROGRESS = ((4, 12), (3, 10), (1, 8), (2, 1))
_RAIL_ROWS = 2
_MIN_WIDTH_FOR_ONE_ROW_OF_DICE = 64
_DIE_GAP = 3


def finish(_: Translator, width: int, height: int, *, ascii_only: bool) -> list[Line]:
    """Draw four horses racing for the finish, each labelled with what its place pays or costs."""
    rows_per_horse = (height - _RAIL_ROWS) // len(_HORSES_AND_PROGRESS)
    size = next((size for size in reversed(art.HORSE_SIZES) if art.HORSE_SIZES[size][1] <= rows_per_horse), "small")
    horse_width, horse_height = art.HORSE_SIZES[size]
    finish_x = width - 3
    turf = text(" " * width, "on turf").over(finish_x, text("▚", "coat1 on coat5"))
    lines = []
    for place, (horse, twelfths) in enumerate(_HORSES_AND_PROGRESS):
        x = (finish_x - horse_width - 1) * twelfths // 12
        picture = art.draw_horse(horse, size, ascii_only=ascii_only, pose=art.gallop_pose(place))
        lane = [turf.over(x, row) for row in picture]
        if place < PLACES:
            label = text(" " + _("{place} pays", place=_(ORDINALS[place])) + " ", "goldink on gold bold")
            label_x = x - len(label) - 1
        else:
            label = text(" " + _("last is fined") + " ", "chalk on alarm bold")
            label_x = x + horse_width + 1
        middle = horse_height // 2
        lane[middle] = lane[middle].over(label_x, label)
        lines += lane
    if len(lines) + _RAIL_ROWS > height:
        return lines
    rail = art.draw_fence(width).on("infield")
    return [rail, *lines, rail]


def card(_: Translator, number: int, speeds: Card, width: int, height: int, *, ascii_only: bool) -> list[Line]:
    """Draw one horse, and under it each face of the die with the spaces that the horse moves for it."""
    in_one_row = width >= _MIN_WIDTH_FOR_ONE_ROW_OF_DICE
    dice_per_row = len(Symbol) if in_one_row else 2
    min_height_for_pictures = 14 if in_one_row else 22
    columns = []
    for symbol in Symbol:
        if ascii_only or height < min_height_for_pictures:
            # The last row of this die is blank.
            die = art.draw_die(_, symbol, settled=True, size=art.TEXT_DIE)[:-1]
        else:
            die = art.draw_die(_, symbol, settled=True, size=art.MEDIUM_DIE)
        spaces = text(_("{n} spaces", n=speeds.speed(symbol)), "accent bold").fit(len(die[0]), "^")
        columns.append(([*die, spaces], len(die[0]) + _DIE_GAP))
    picture = art.draw_horse(number, "large", ascii_only=ascii_only, pose=art.STRETCHED)
    lines = [line.fit(width, "^").on("turf") for line in picture]
    lines.append(talk.badge_and_name(_, HorseName(number, speeds.name), "bold").fit(width, "^"))
    for first in range(0, len(columns), dice_per_row):
        dice = centred(beside(*columns[first : first + dice_per_row]), width + _DIE_GAP)
        lines += [line.cut_or_pad(width) for line in (EMPTY, *dice)]
    return lines
