"""Define the themes, and work out what a style looks like on one guest's terminal.

A style names roles, such as "ink" for text and "paper" for the page. A theme gives each role its colour.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise

from rich.color import Color, ColorSystem

from wc_tui.text.charset import ASCII_SUBSTITUTES, Charset

# A role's shades are its true colour, and the numbers of the nearest that look right among 256 and among 16 colours.
# Roles with the same true colour must have the same numbers, since `role_of` cannot tell them apart.
_Shades = tuple[str, int, int]

_DARK: dict[str, _Shades] = {
    "paper": ("#1c2321", 235, 0),
    "ink": ("#e9e6dc", 254, 15),
    "dim": ("#9aa59d", 247, 7),
    "faint": ("#55615a", 240, 8),
    "panel": ("#2a3431", 237, 0),
    "select": ("#3d4d47", 239, 4),
    "bar": ("#14492f", 22, 4),
    "barink": ("#f4f1e8", 230, 15),
    "accent": ("#f5c84c", 221, 11),
    "good": ("#8fdc8a", 114, 10),
    "bad": ("#ff8a7a", 210, 9),
    "info": ("#8ccbf2", 117, 14),
    "gold": ("#f5c84c", 221, 11),
    "goldink": ("#1c1500", 16, 0),
    "alarm": ("#b3261e", 124, 1),
    "turf": ("#4c9150", 28, 2),
    "mown": ("#458848", 28, 2),
    "infield": ("#1f5a34", 22, 0),
    "rail": ("#f4f1e9", 255, 15),
    "chalk": ("#ffffff", 231, 15),
    "haze": ("#cfe8cb", 194, 7),
    # A "coat" is the colour of the horse with that number, and a "cloth" is the colour of its number on that coat.
    "coat1": ("#ffffff", 231, 15),
    "coat2": ("#e0913f", 172, 3),
    "coat3": ("#5c3317", 52, 5),
    "coat4": ("#c0c6d0", 250, 7),
    "coat5": ("#000000", 16, 0),
    "coat6": ("#ffe14d", 227, 11),
    "coat7": ("#b0121f", 160, 1),
    **{f"cloth{horse}": ("#000000", 16, 0) for horse in (1, 2, 4, 6)},
    **{f"cloth{horse}": ("#ffffff", 231, 15) for horse in (3, 5, 7)},
}
# A "badge" is the background of a horse's number. It is the coat, unless among 16 colours that matches the page.
_DARK |= {f"badge{horse}": _DARK[f"coat{horse}"] for horse in range(1, 8)} | {"badge5": ("#010101", 16, 8)}
# Each player has a "silk" colour for use on the track, and a "seat" colour for the page. None is a horse's colour.
_SILKS = (
    ("#6cb8ff", 75, 12),
    ("#ff8fd8", 212, 13),
    ("#5cf0e0", 87, 14),
    ("#c0f050", 155, 10),
    ("#c8a0ff", 183, 7),
    ("#ffb090", 216, 9),
)
_SEATS_ON_LIGHT = (
    ("#1450c0", 26, 4),
    ("#a8147c", 126, 5),
    ("#00666b", 23, 6),
    ("#456500", 58, 2),
    ("#6630b8", 55, 8),
    ("#993d10", 88, 1),
)
_DARK |= {f"{role}{seat}": shades for seat, shades in enumerate(_SILKS, 1) for role in ("silk", "seat")}
THEMES: dict[str, dict[str, _Shades]] = {
    "dark": _DARK,
    "light": _DARK
    | {
        "paper": ("#ebe5d3", 253, 15),
        "ink": ("#20261f", 234, 0),
        "dim": ("#565d52", 240, 8),
        "faint": ("#a5a28f", 247, 7),
        "panel": ("#f8f5ea", 255, 15),
        "select": ("#cfdcc0", 151, 14),
        "accent": ("#7d4e00", 94, 5),
        "good": ("#17632b", 22, 2),
        "bad": ("#a82018", 124, 1),
        "info": ("#14568c", 25, 4),
        "badge1": ("#fefefe", 231, 7),
        "badge4": ("#c0c6d1", 250, 8),
        "badge5": ("#010101", 16, 4),
        **{f"seat{seat}": shades for seat, shades in enumerate(_SEATS_ON_LIGHT, 1)},
    },
    # This theme contrasts blue with orange, and never red with green.
    "colour-blind": _DARK
    | {
        "paper": ("#1d2129", 235, 0),
        "panel": ("#2b313c", 237, 0),
        "select": ("#3e4859", 239, 4),
        "dim": ("#a0a8b5", 247, 7),
        "faint": ("#59616e", 240, 8),
        "bar": ("#173a63", 24, 4),
        "good": ("#7cc4f2", 117, 14),
        "bad": ("#ffab40", 215, 11),
        "info": ("#dcb4e8", 183, 13),
        "alarm": ("#8a3c00", 130, 5),
        "turf": ("#5585b5", 67, 6),
        "mown": ("#4d7cab", 67, 6),
        "infield": ("#1f4068", 24, 4),
        "haze": ("#d8e8f8", 195, 7),
        **dict.fromkeys(("coat2", "badge2"), ("#f0a020", 214, 3)),
        **dict.fromkeys(("coat7", "badge7"), ("#8f1d5c", 89, 1)),
    },
}

# With no colour, these backgrounds are shown in reverse video.
_REVERSED_BACKGROUNDS = ("bar", "gold", "alarm", "coat", "badge", "cloth", "ink", "dim")
_FIRST_BRIGHT_COLOUR = 8
_COLOUR_SYSTEMS = {"true": ColorSystem.TRUECOLOR, "256": ColorSystem.EIGHT_BIT, "16": ColorSystem.STANDARD}
_ROLES_BY_COLOUR = {theme: {shades[0]: role for role, shades in roles.items()} for theme, roles in THEMES.items()}


def parse_style(style: str) -> tuple[str, str, bool]:
    """Split a style such as "gold on turf bold" into its foreground role, its background role and its boldness."""
    words = [word for word in style.split() if word not in ("bold", "lowered")]
    foreground = words[0] if words and words[0] != "on" else "ink"
    background = words[-1] if "on" in words else "paper"
    return foreground, background, "bold" in style


def is_lowered(style: str) -> bool:
    """Return whether a style has a page draw its cells half a row lower."""
    return "lowered" in style


def role_of(colour: str, theme: str) -> str:
    """Return the role that has a true colour such as "#f5c84c" in a theme, or the colour itself if none has."""
    return _ROLES_BY_COLOUR[theme].get(colour.lower(), colour)


@dataclass(frozen=True, eq=False)
class Pen:
    """A style as the parameters of a terminal's escape sequence. Styles that look the same share one instance."""

    bold: bool
    reverse: bool
    foreground: str
    background: str
    lowered: bool
    """Only a page can show this."""

    @cached_property
    def paper(self) -> tuple[str, bool]:
        """Return the parts of the pen that show in a blank cell: its background, and whether it is reversed."""
        return self.background, self.reverse


_shared_pen = cache(Pen)


class Palette:
    """A converter from styles and characters to those that one kind of terminal can show.

    It is applied last, so that guests with different terminals can share every line that has been drawn.
    """

    def __init__(self, theme: str, depth: str, ascii_only: bool, charset: Charset) -> None:
        self._shades = THEMES[theme]
        self._depth = depth
        self._ascii_only = ascii_only
        self._charset = charset
        self._pens: dict[str, Pen] = {}

    def to_string(self, cells: tuple[str, ...]) -> str:
        """Join cells into a string, with a substitute for each character that the terminal cannot draw."""
        string = "".join(cells)
        if string.isascii() or not self._ascii_only:
            return string
        starts = [x for x, cell in enumerate(cells) if cell]
        return "".join(
            self._charset.cell(cells[start].translate(ASCII_SUBSTITUTES), end - start)
            for start, end in pairwise([*starts, len(cells)])
        )

    def pen(self, style: str) -> Pen:
        """Return the pen that draws a style on this terminal."""
        if style not in self._pens:
            self._pens[style] = self._make_pen(*parse_style(style), is_lowered(style))
        return self._pens[style]

    def _make_pen(self, foreground_role: str, background_role: str, bold: bool, lowered: bool) -> Pen:
        """Return the pen for a parsed style, at this terminal's colour depth."""
        if self._depth == "none":
            return _shared_pen(bold, background_role.startswith(_REVERSED_BACKGROUNDS), "", "", lowered)
        foreground = self.colour(foreground_role)
        background = self.colour(background_role)
        if self._depth == "16" and (foreground.number or 0) < _FIRST_BRIGHT_COLOUR:
            # Many terminals with 16 colours brighten bold text, and so would show bold black as grey.
            bold = False
        foreground_codes = ";".join(foreground.get_ansi_codes())
        background_codes = ";".join(background.get_ansi_codes(foreground=False))
        return _shared_pen(bold, False, foreground_codes, background_codes, lowered)

    def colour(self, role: str) -> Color:
        """Return the colour of a role, or of a literal such as "#f5c84c", at this terminal's colour depth."""
        if role not in self._shades:
            return Color.parse(role).downgrade(_COLOUR_SYSTEMS[self._depth])
        true_colour, number_of_256, number_of_16 = self._shades[role]
        if self._depth == "true":
            return Color.parse(true_colour)
        return Color.from_ansi(number_of_256 if self._depth == "256" else number_of_16)


palette = cache(Palette)
"""Return the `Palette` for these arguments, which all guests with that kind of terminal share."""
