"""Draw the pictures: horses, the die and the title. Each is made of quarter blocks, and has an ASCII form."""

from functools import cache

from wc_core.components import HORSES, Symbol
from wc_tui.drawing.line import EMPTY, Line, beside, join, text
from wc_tui.text.i18n import Translator
from wc_tui.text.wording import ORDINALS, SYMBOLS

HORSE_SIZES = {"small": (7, 3), "large": (10, 4), "huge": (14, 6)}
"""The width and the height of a horse's picture, in cells."""
# These are a horse's poses. The last two alternate in a gallop.
STANDING, STRETCHED, GATHERED = _POSES = range(3)
# These are the die's sizes. The first has a character in place of a picture.
TEXT_DIE, MEDIUM_DIE, LARGE_DIE = range(3)
GLYPHS = {Symbol.HEAD: "♞", Symbol.HELMET: "◓", Symbol.SADDLE: "≈", Symbol.HORSESHOE: "Ω"}
"""The single character that stands for each of the die's symbols."""

# An index's four bits, from the lowest, are the top left, top right, bottom left and bottom right quarters.
_QUARTER_BLOCKS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
_DIE_WIDTHS = {TEXT_DIE: 11, MEDIUM_DIE: 13, LARGE_DIE: 22}
_PODIUM_STEP_WIDTH = 12
_MIN_WIDTH_FOR_HUGE_PARADE = 150
_MIN_WIDTH_FOR_LARGE_PARADE = 78
_MAX_PARADE_GAP = 6
_MIN_WIDTH_FOR_BLOCK_LETTERS = 70
# This is the cell (x, y) in which a horse that faces right wears its number.
_NUMBER_CELLS = {"small": (2, 1), "large": (3, 1), "huge": (5, 2)}

# In these pictures a "#" is a pixel. The huge horse is the small one at twice the size.
_BODIES = {
    "small": """
        .........##...
        ........#####.
        .#########..##
        #.########....""",
    "large": """
        ..............##....
        ............######..
        .##.##....#####..###
        ##.############.....
        #..###########......""",
}
# The three poses are side by side.
_LEGS = {
    "small": """
        ..##....##....  .##......###..  ...##..##.....
        ..#......#....  #...........#.  .....##.......""",
    "large": """
        ...###......##......  ..###.......#####...  ....###....###......
        ..##.#......##......  .##.#........#...#..  .....##...##.#......
        ..#..#......##......  #..#..........#.....  .......#.#..#.......""",
}
LANE_HORSE_PIXELS = 10
"""The length of a horse in a lane, in half cells. It is two rows high."""
# The three poses are side by side.
_LANE_HORSE = """
    ......###.  ......###.  ......###.
    .#######.#  ########.#  .#######.#
    #.#...##..  .#.....#..  #.#...#...
    .#......#.  #.......##  ...#.#...."""
_ASCII_LANE_BODY = "~__^>"
_ASCII_LANE_LEGS = (" ||  ", "/  \\ ", " \\/  ")
# The "N" is where the number goes.
_ASCII_BODY = ("    ,^.", "~(_N_/`")
_ASCII_LEGS = (" || || ", " /   \\ ", "  \\ /  ")
_MIRRORED = str.maketrans("()/\\`,.", ")(\\/'.,")

_DIE_FACES = {
    Symbol.HEAD: """
        .....#.##.....
        ...########...
        .####.######..
        ####..#######.
        .....########.
        ....#########.""",
    Symbol.HELMET: """
        ..............
        ...######.....
        .##########...
        .##########...
        .#############
        ..............""",
    Symbol.SADDLE: """
        .##...........
        .#####....###.
        ..###########.
        ..#########...
        ......#.......
        .....###......""",
    Symbol.HORSESHOE: """
        .####....####.
        ..##......##..
        .##........##.
        .##........##.
        ..###....###..
        ....######....""",
}
# Each letter has five rows of pixels, from the top down.
_TITLE_LETTERS = {
    "W": "#...# #...# #.#.# #.#.# .#.#.",
    "I": "### .#. .#. .#. ###",
    "N": "#..# ##.# #.## #..# #..#",
    "E": "### #.. ##. #.. ###",
    "R": "###. #..# ###. #.#. #..#",
    "'": "# # . . .",
    "S": ".### #... .##. ...# ###.",
    "C": ".### #... #... #... .###",
    "L": "#.. #.. #.. #.. ###",
    " ": ".. .. .. .. ..",
}


def pixels_to_blocks(pixels: list[str]) -> list[str]:
    """Turn rows of "#" and "." into rows of block characters, with two by two pixels in each character."""
    rows = []
    for top, bottom in zip(pixels[::2], pixels[1::2], strict=True):
        row = ""
        for x in range(0, len(top), 2):
            quarters = top[x : x + 2] + bottom[x : x + 2]
            index = sum(1 << bit for bit, pixel in enumerate(quarters) if pixel == "#")
            row += _QUARTER_BLOCKS[index]
        rows.append(row)
    return rows


def _double_width(pixels: list[str]) -> list[str]:
    return ["".join(pixel * 2 for pixel in row) for row in pixels]


def _double_size(pixels: list[str]) -> list[str]:
    return [row for row in _double_width(pixels) for _twice in range(2)]


def gallop_pose(step: int) -> int:
    """Return the pose for a step of a gallop, which alternates between two."""
    return GATHERED if step % 2 else STRETCHED


@cache
def draw_horse(
    number: int, size: str, *, ascii_only: bool, pose: int = STANDING, leftward: bool = False
) -> tuple[Line, ...]:
    """Draw a horse in its colour, wearing its number. `size` is one of the `HORSE_SIZES`."""
    width, height = HORSE_SIZES[size]
    if ascii_only:
        rows = [*_ASCII_BODY, _ASCII_LEGS[pose]]
        rows = [row.center(width) for row in [""] * (height - len(rows)) + rows]
        if leftward:
            rows = [row[::-1].translate(_MIRRORED) for row in rows]
        number_y = height - 2
        number_x = rows[number_y].index("N")
    else:
        source_size = "small" if size == "huge" else size
        pixels = _BODIES[source_size].split() + _LEGS[source_size].split()[pose :: len(_POSES)]
        if size == "huge":
            pixels = _double_size(pixels)
        number_x, number_y = _NUMBER_CELLS[size]
        if leftward:
            pixels = [row[::-1] for row in pixels]
            number_x = width - 1 - number_x
        rows = pixels_to_blocks(pixels)
    lines = [text(row, f"coat{number} bold" if ascii_only else f"coat{number}") for row in rows]
    lines[number_y] = lines[number_y].over(number_x, text(str(number), f"cloth{number} on coat{number} bold"))
    return tuple(lines)


@cache
def draw_lane_horse(number: int, pose: int, *, is_shifted: bool, ascii_only: bool) -> tuple[Line, ...]:
    """Draw a horse for a lane, in its colour. If it `is_shifted`, it starts half a cell to the right."""
    if ascii_only:
        body = text(_ASCII_LANE_BODY, f"coat{number} bold")
        number_cloth = text(str(number), f"cloth{number} on coat{number} bold")
        return body.over(2, number_cloth), text(_ASCII_LANE_LEGS[pose], f"coat{number} bold")
    pixels = _LANE_HORSE.split()[pose :: len(_POSES)]
    if is_shifted:
        pixels = [f".{row}." for row in pixels]
    return tuple(text(row, f"coat{number}") for row in pixels_to_blocks(pixels))


@cache
def parade(width: int, *, ascii_only: bool) -> tuple[Line, ...]:
    """Draw as many of the seven horses as fit, galloping on turf below a fence."""
    if width >= _MIN_WIDTH_FOR_HUGE_PARADE:
        size = "huge"
    elif width >= _MIN_WIDTH_FOR_LARGE_PARADE:
        size = "large"
    else:
        size = "small"
    horse_width, _horse_height = HORSE_SIZES[size]
    horses = HORSES[: width // horse_width]
    column_width = min(width // len(horses), horse_width + _MAX_PARADE_GAP)
    poses = (STANDING, STRETCHED) if size == "huge" else (STRETCHED, GATHERED)
    pictures = [draw_horse(horse, size, ascii_only=ascii_only, pose=poses[horse % 2]) for horse in reversed(horses)]
    field = beside(*((picture, column_width) for picture in pictures))
    return tuple(line.fit(width, "^").on("turf") for line in (draw_fence(width), *field))


def draw_fence(width: int) -> Line:
    """Draw a rail with a post in every fourth column."""
    return text(("─┬──" * width)[:width], "rail")


@cache
def draw_title(*, ascii_only: bool) -> tuple[Line, ...]:
    """Draw the game's name, three rows high."""
    name = "WINNER'S CIRCLE"
    if ascii_only:
        return (EMPTY, text(" ".join(name), "accent bold"), EMPTY)
    letters = [_TITLE_LETTERS[letter].split() for letter in name]
    pixels = _double_width([".".join(row) for row in zip(*letters, strict=True)])
    # Blocks need an even number of rows.
    pixels.append("." * len(pixels[0]))
    return tuple(text(row, "accent") for row in pixels_to_blocks(pixels))


def draw_masthead(width: int, *, ascii_only: bool, horses: bool = True) -> list[Line]:
    """Draw the game's name in the middle, and below it the parade if `horses` is set."""
    title = draw_title(ascii_only=ascii_only or width < _MIN_WIDTH_FOR_BLOCK_LETTERS)
    below = parade(width, ascii_only=ascii_only) if horses else ()
    return [*(line.fit(width, "^") for line in title), *below]


@cache
def draw_die(_: Translator, face: Symbol | None, *, settled: bool, size: int = TEXT_DIE) -> tuple[Line, ...]:
    """Draw the die: white with its symbol's name once it has settled, grey while it tumbles, or "?" with no face."""
    if settled:
        style = "cloth1 on coat1 bold"
    elif face:
        style = "cloth4 on coat4"
    else:
        style = "dim on panel"
    name = _(SYMBOLS[face]).upper() if face and settled else ""
    if size == TEXT_DIE:
        rows = [GLYPHS[face] if face else "?", name, ""]
    elif face:
        pixels = _DIE_FACES[face].split()
        if size == LARGE_DIE:
            pixels = _double_size(pixels)
        rows = ["", *pixels_to_blocks(pixels), name, ""]
    else:
        height = 9 if size == LARGE_DIE else 6
        rows = [""] * height
        rows[(height - 1) // 2] = "?"
    return tuple(text(row, style).fit(_DIE_WIDTHS[size], "^", style) for row in rows)


def draw_podium(_: Translator, horses: tuple[int, ...], width: int, *, ascii_only: bool) -> list[Line]:
    """Draw the first three horses on steps, with the winner in the middle and highest."""
    steps = []
    for place in (1, 0, 2):
        picture = draw_horse(horses[place], "large", ascii_only=ascii_only)
        lines = [EMPTY] * place
        lines += [line.fit(_PODIUM_STEP_WIDTH, "^") for line in picture]
        lines.append(text(_(ORDINALS[place]), "goldink bold").fit(_PODIUM_STEP_WIDTH, "^").on("gold"))
        lines += [text(" " * _PODIUM_STEP_WIDTH, "on gold")] * (2 - place)
        steps.append((lines, _PODIUM_STEP_WIDTH + 1))
    return [line.cut(0, len(line) - 1).fit(width, "^").on("turf") for line in beside(*steps)]


def _lawn_row(width: int, *, all_flowers: bool) -> Line:
    """Draw one row of the winner's lawn, with two flowers at each end or with flowers all the way."""
    cells = []
    for x in range(width):
        if all_flowers or x < 2 or x >= width - 2:
            cells.append(text("★", "gold") if x % 2 else text("•", "coat1"))
        else:
            cells.append(text(" "))
    return join(cells).on("turf")


@cache
def draw_winners_circle(number: int, width: int, height: int, *, ascii_only: bool) -> tuple[Line, ...]:
    """Draw a horse on a round lawn that is edged with flowers. Each line is only as wide as the lawn is there."""
    radius = min(width // 2, max(20, 2.5 * height))
    lines = []
    for y in range(height):
        # This runs from -1 at the top of the lawn to 1 at the bottom.
        latitude = (y + 0.5) / height * 2 - 1
        half_width = round(radius * (1 - latitude**2) ** 0.5)
        lines.append(_lawn_row(2 * half_width, all_flowers=y in (0, height - 1)))
    if height > 9:
        size = "huge"
    elif height > 5:
        size = "large"
    else:
        size = "small"
    picture = draw_horse(number, size, ascii_only=ascii_only)
    if len(picture) <= height:
        for y, row in enumerate(picture, (height - len(picture)) // 2):
            lines[y] = lines[y].over((len(lines[y]) - len(row)) // 2, row)
    return tuple(lines)
