"""Draws a terminal's screen, as pyte holds it, into a picture. It looks best with DejaVu and Noto CJK."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont

CELL_WIDTH = 10
CELL_HEIGHT = 20
# A block's index has one bit for each quadrant that it fills: top left, top right, bottom left, bottom right.
_QUADRANT_BLOCKS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
# How much of the foreground colour each shade has.
_SHADE_BLOCKS = {"▓": 0.75, "▒": 0.5, "░": 0.25}
_BASELINE = 16
_FIRST_CJK_CHARACTER = "\u2e80"
# These are pyte's names, one of which it misspells.
_NAMED_COLOURS = {"black": "000000", "red": "cd0000", "green": "00a000", "brown": "c4a000", "blue": "2040c0"}
_NAMED_COLOURS |= {
    "magenta": "a000a0",
    "cyan": "00a0a0",
    "white": "c0c0c0",
    "brightblack": "707070",
    "brightred": "ff5555",
}
_NAMED_COLOURS |= {"brightgreen": "55ff55", "brightbrown": "ffff55", "brightyellow": "ffff55", "brightblue": "5555ff"}
_NAMED_COLOURS |= {
    "brightmagenta": "ff55ff",
    "bfightmagenta": "ff55ff",
    "brightcyan": "55ffff",
    "brightwhite": "ffffff",
}


@cache
def _font(wide, bold):
    """Load the font for a wide, bold or ordinary character."""
    if wide:
        name = "NotoSansCJK-Regular.ttc"
    elif bold:
        name = "DejaVuSansMono-Bold.ttf"
    else:
        name = "DejaVuSansMono.ttf"
    try:
        return ImageFont.truetype(name, 18 if wide else 16)
    except OSError:
        # Blocks need no font, so a QR code can still be read.
        return ImageFont.load_default(16)


def _colour(name, default):
    """Return the (red, green, blue) of a colour, which pyte gives as a name, as hex digits or as "default"."""
    return tuple(bytes.fromhex(default if name == "default" else _NAMED_COLOURS.get(name, name)))


def _colours(cell):
    """Return a cell's foreground and background colours, swapped if it is in reverse video."""
    foreground = _colour(cell.fg, "d0d0d0")
    background = _colour(cell.bg, "101010")
    return (background, foreground) if cell.reverse else (foreground, background)


def photograph(screen):
    """Return a Pillow image of a pyte screen."""
    picture = Image.new("RGB", (screen.columns * CELL_WIDTH, screen.lines * CELL_HEIGHT))
    pen = ImageDraw.Draw(picture)
    cells = [
        (x * CELL_WIDTH, y * CELL_HEIGHT, screen.buffer[y][x])
        for y in range(screen.lines)
        for x in range(screen.columns)
    ]
    for left, top, cell in cells:
        _foreground, background = _colours(cell)
        pen.rectangle((left, top, left + CELL_WIDTH, top + CELL_HEIGHT), background)
    for left, top, cell in cells:
        if cell.data.strip():
            _draw_character(pen, left, top, cell)
    return picture


def _draw_character(pen, left, top, cell):
    """Draw a cell's character, over its background."""
    character = cell.data
    if character in _QUADRANT_BLOCKS or character in _SHADE_BLOCKS:
        _draw_block(pen, left, top, cell)
        return
    foreground, _background = _colours(cell)
    is_box_drawing = "\u2500" <= character <= "\u257f"
    font = _font(wide=character >= _FIRST_CJK_CHARACTER, bold=cell.bold and not is_box_drawing)
    pen.text((left, top + _BASELINE), character, foreground, font, anchor="ls")


def _draw_block(pen, left, top, cell):
    """Draw a block character right to the cell's edges, as terminals do and fonts may not."""
    foreground, background = _colours(cell)
    share = _SHADE_BLOCKS.get(cell.data, 1)
    colour = tuple(round(a * share + b * (1 - share)) for a, b in zip(foreground, background, strict=True))
    filled = 0b1111 if cell.data in _SHADE_BLOCKS else _QUADRANT_BLOCKS.index(cell.data)
    half_width = CELL_WIDTH // 2
    half_height = CELL_HEIGHT // 2
    for quadrant in range(4):
        if filled & (1 << quadrant):
            row, column = divmod(quadrant, 2)
            x = left + column * half_width
            y = top + row * half_height
            pen.rectangle((x, y, x + half_width - 1, y + half_height - 1), colour)
