"""Pictures: horses, the die and the title. They are drawn in quarter blocks, and each has an ASCII twin."""

from functools import cache

from wc_core.components import HORSES, Symbol
from wc_tui.drawing.line import Line, beside, join, text
from wc_tui.text.i18n import Translator
from wc_tui.text.wording import ORDINALS, SYMBOLS

_QUARTERS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"

# By size: the horse above its legs, then its legs standing, stretched and gathered.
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
_LEGS = {
    "small": """
        ..##....##....  .##......###..  ...##..##.....
        ..#......#....  #...........#.  .....##.......""",
    "large": """
        ...###......##......  ..###.......#####...  ....###....###......
        ..##.#......##......  .##.#........#...#..  .....##...##.#......
        ..#..#......##......  #..#..........#.....  .......#.#..#.......""",
}
_ASCII_BODY = ("    ,^.", "~(_N_/`")
_ASCII_LEGS = (" || || ", " /   \\ ", "  \\ /  ")
_MIRRORED = str.maketrans("()/\\`,.", ")(\\/'.,")
SIZES = {"small": (7, 3), "large": (10, 4), "huge": (14, 6)}

GLYPHS = {Symbol.HEAD: "♞", Symbol.HELMET: "◓", Symbol.SADDLE: "≈", Symbol.HORSESHOE: "Ω"}
_FACES = {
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
_LETTERS = {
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


def blocks(pixels: list[str]) -> list[str]:
    """Two by two pixels to a cell."""
    return [
        "".join(
            _QUARTERS[sum(1 << bit for bit, pixel in enumerate(top[x : x + 2] + bottom[x : x + 2]) if pixel == "#")]
            for x in range(0, len(top), 2)
        )
        for top, bottom in zip(pixels[::2], pixels[1::2], strict=True)
    ]


def _doubled(pixels: list[str]) -> list[str]:
    return ["".join(pixel * 2 for pixel in row) for row in pixels for _twice in range(2)]


@cache
def horse(number: int, size: str, *, ascii_only: bool, pose: int = 0, leftward: bool = False) -> tuple[Line, ...]:
    """A horse in its colour, wearing its number. Pose 0 stands, and 1 and 2 make a gallop."""
    width, height = SIZES[size]
    if ascii_only:
        rows = [row.center(width) for row in ("",) * (height - 3) + _ASCII_BODY + (_ASCII_LEGS[pose],)]
        rows = [row[::-1].translate(_MIRRORED) if leftward else row for row in rows]
        x, y = rows[-2].index("N"), height - 2
    else:
        drawn = "small" if size == "huge" else size
        pixels = _BODIES[drawn].split() + _LEGS[drawn].split()[pose::3]
        pixels = _doubled(pixels) if size == "huge" else pixels
        rows = blocks([row[::-1] if leftward else row for row in pixels])
        x, y = {"small": (2, 1), "large": (3, 1), "huge": (5, 2)}[size]
        x = width - 1 - x if leftward else x
    lines = [text(row, f"coat{number} bold" if ascii_only else f"coat{number}") for row in rows]
    lines[y] = lines[y].over(x, text(str(number), f"cloth{number} on coat{number} bold"))
    return tuple(lines)


@cache
def parade(width: int, *, ascii_only: bool) -> tuple[Line, ...]:
    """The field at a gallop, or as much of it as fits, on a strip of turf between rails."""
    size = "huge" if width >= 150 else "large" if width >= 78 else "small"
    horses = HORSES[: width // SIZES[size][0]]
    step = min(width // len(horses), SIZES[size][0] + 6)
    field = beside(
        *((horse(n, size, ascii_only=ascii_only, pose=(size != "huge") + n % 2), step) for n in reversed(horses))
    )
    return tuple(line.fit(width, "^").on("turf") for line in (fence(width), *field))


def fence(width: int) -> Line:
    return text(("─┬──" * width)[:width], "rail")


@cache
def title(*, ascii_only: bool) -> tuple[Line, ...]:
    words = "WINNER'S CIRCLE"
    if ascii_only:
        return (text(""), text(" ".join(words), "accent bold"), text(""))
    pixels = [".".join(_LETTERS[letter].split()[y] for letter in words) for y in range(5)]
    doubled = ["".join(pixel * 2 for pixel in row) for row in pixels]
    return tuple(text(row, "accent") for row in blocks([*doubled, "." * len(doubled[0])]))


@cache
def die(_: Translator, face: Symbol | None, *, settled: bool, size: int = 0) -> tuple[Line, ...]:
    """A tile: pale once it has settled, and grey while it tumbles or lies unrolled. Size 0 has no picture."""
    style = "cloth1 on coat1 bold" if settled else "cloth4 on coat4" if face else "dim on panel"
    word = _(SYMBOLS[face]).upper() if face and settled else ""
    if not size:
        rows = [GLYPHS[face] if face else "?", word, ""]
    elif face:
        pixels = _FACES[face].split()
        rows = ["", *blocks(_doubled(pixels) if size > 1 else pixels), word, ""]
    else:
        rows = ["?" if row == 2 * size else "" for row in range(3 + 3 * size)]
    return tuple(text(row, style).fit((11, 13, 22)[size], "^", style) for row in rows)


def podium(_: Translator, horses: tuple[int, ...], width: int, *, ascii_only: bool) -> list[Line]:
    """The first three, with the winner in the middle and highest."""
    steps = []
    for place in (1, 0, 2):
        plinth = [
            text(_(ORDINALS[place]), "goldink bold").fit(12, "^").on("gold"),
            *[text(" " * 12, "on gold")] * (2 - place),
        ]
        picture = [line.fit(12, "^") for line in horse(horses[place], "large", ascii_only=ascii_only)]
        steps.append(([*[text("")] * place, *picture, *plinth], 13))
    return [line.cut(0, len(line) - 1).fit(width, "^").on("turf") for line in beside(*steps)]


@cache
def winners_circle(number: int, width: int, height: int, *, ascii_only: bool) -> tuple[Line, ...]:
    """A horse on a round lawn that is edged with flowers."""
    lines = []
    for y in range(height):
        half = round(min(width // 2, max(20, 2.5 * height)) * (1 - ((y + 0.5) / height * 2 - 1) ** 2) ** 0.5)
        edge = y in (0, height - 1)
        flowers = [text("★" if x % 2 else "•", "gold" if x % 2 else "coat1") for x in range(2 * half)]
        lines.append(
            join(f if edge or x < 2 or x >= 2 * half - 2 else text(" ") for x, f in enumerate(flowers)).on("turf")
        )
    picture = horse(number, "huge" if height > 9 else "large" if height > 5 else "small", ascii_only=ascii_only)
    for y, part in enumerate(picture if height >= len(picture) else (), (height - len(picture)) // 2):
        lines[y] = lines[y].over((len(lines[y]) - len(part)) // 2, part)
    return tuple(lines)
