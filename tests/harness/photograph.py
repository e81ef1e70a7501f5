"""Draws a terminal's screen, as pyte holds it, into a picture. It looks best with DejaVu and Noto CJK."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont

CELL_WIDTH, CELL_HEIGHT = 10, 20
_QUARTERS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
_SHADES = {"▓": 0.75, "▒": 0.5, "░": 0.25}
_NAMED = {"black": "000000", "red": "cd0000", "green": "00a000", "brown": "c4a000", "blue": "2040c0"}
_NAMED |= {"magenta": "a000a0", "cyan": "00a0a0", "white": "c0c0c0", "brightblack": "707070", "brightred": "ff5555"}
_NAMED |= {"brightgreen": "55ff55", "brightbrown": "ffff55", "brightyellow": "ffff55", "brightblue": "5555ff"}
_NAMED |= {"brightmagenta": "ff55ff", "bfightmagenta": "ff55ff", "brightcyan": "55ffff", "brightwhite": "ffffff"}


@cache
def _font(wide, bold):
    name = "NotoSansCJK-Regular.ttc" if wide else "DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf"
    try:
        return ImageFont.truetype(name, 18 if wide else 16)
    except OSError:
        # Blocks need no font, so a QR code can still be read.
        return ImageFont.load_default(16)


def _colour(name, default):
    return tuple(bytes.fromhex(default if name == "default" else _NAMED.get(name, name)))


def _colours(cell):
    ink, paper = _colour(cell.fg, "d0d0d0"), _colour(cell.bg, "101010")
    return (paper, ink) if cell.reverse else (ink, paper)


def photograph(screen):
    picture = Image.new("RGB", (screen.columns * CELL_WIDTH, screen.lines * CELL_HEIGHT))
    pen = ImageDraw.Draw(picture)
    cells = [
        (x * CELL_WIDTH, y * CELL_HEIGHT, screen.buffer[y][x])
        for y in range(screen.lines)
        for x in range(screen.columns)
    ]
    for left, top, cell in cells:
        pen.rectangle((left, top, left + CELL_WIDTH, top + CELL_HEIGHT), _colours(cell)[1])
    for left, top, cell in cells:
        if cell.data.strip():
            _glyph(pen, left, top, cell)
    return picture


def _glyph(pen, left, top, cell):
    (ink, paper), char = _colours(cell), cell.data
    half_width, half_height = CELL_WIDTH // 2, CELL_HEIGHT // 2
    # Blocks are drawn to the cell's edges, as terminals draw them, whatever the font does.
    if char in _QUARTERS or char in _SHADES:
        share = _SHADES.get(char, 1)
        ink = tuple(round(a * share + b * (1 - share)) for a, b in zip(ink, paper, strict=True))
        for bit in range(4):
            if char in _SHADES or _QUARTERS.index(char) >> bit & 1:
                x, y = left + bit % 2 * half_width, top + bit // 2 * half_height
                pen.rectangle((x, y, x + half_width - 1, y + half_height - 1), ink)
    else:
        drawing = "\u2500" <= char <= "\u257f"
        pen.text((left, top + 16), char, ink, _font(char >= "\u2e80", cell.bold and not drawing), anchor="ls")
