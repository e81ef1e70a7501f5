"""Draw the part of a horse's row that the bets and the race share: its number, its name and its four speeds."""

from functools import lru_cache

from wc_core.components import HORSES, Card, Symbol
from wc_tui.drawing.art import GLYPHS
from wc_tui.drawing.line import Line, gap, join, text
from wc_tui.drawing.order import HORSE_NAME_WIDTH
from wc_tui.drawing.talk import horse_badge
from wc_tui.text import names
from wc_tui.text.i18n import Translator

_SPEED_WIDTHS = dict(zip(Symbol, (2, 3, 3, 3), strict=True))
_NAME_COLUMN_WIDTH = len("▸ 1  ") + HORSE_NAME_WIDTH
CARD_WIDTH = _NAME_COLUMN_WIDTH + sum(_SPEED_WIDTHS.values())
"""The width of a horse's name and speeds."""


@lru_cache(maxsize=64)
def draw_heading(_: Translator, face: Symbol | None = None) -> Line:
    """Draw the die's symbols above the speeds, with the one that the die shows highlighted."""
    label = text(_("spaces for:"), "dim").fit(_NAME_COLUMN_WIDTH, ">")
    symbols = (
        text(GLYPHS[symbol], "goldink on gold bold" if symbol is face else "dim").fit(width, ">")
        for symbol, width in _SPEED_WIDTHS.items()
    )
    return label + join(symbols)


@lru_cache(maxsize=1024)
def draw_name_and_speeds(
    _: Translator, horse: int, card: Card, *, roll: Symbol | None = None, has_moved: bool = False, is_selected: bool
) -> Line:
    """Draw a horse's name and speeds. They are dim once it has moved, and until then the roll's is highlighted."""
    style = "dim" if has_moved else ""
    tick = text("✓" if has_moved else " ", "dim")
    sign = text("▸", "accent bold") if is_selected else tick
    name = text(names.translated_horse_name(_, card.name), style)
    line = sign + horse_badge(horse) + gap(1) + name.fit(HORSE_NAME_WIDTH)
    for symbol, width in _SPEED_WIDTHS.items():
        speed_style = "accent bold" if symbol is roll and not has_moved else style
        line += text(str(card.speed(symbol)), speed_style).fit(width, ">")
    return line


def background_of(horse: int, *, is_selected: bool) -> str:
    """Return the colour behind a horse's rows. It differs from its neighbours'."""
    if is_selected:
        return "select"
    return "panel" if horse % 2 else "paper"


def with_shorter_name(name_and_speeds: Line, width: int) -> Line:
    """Return a horse's name and speeds in fewer cells, by taking them from the end of the name's column."""
    speeds = name_and_speeds.cut(_NAME_COLUMN_WIDTH)
    return name_and_speeds.cut(0, width - len(speeds)) + speeds


def horses_in_view(count: int, horse: int) -> range:
    """Return the first `count` horses, or if this horse is not among those, a run of as many that includes it."""
    first = 0 if horse <= count else min(horse - 1, len(HORSES) - count)
    return HORSES[first : first + count]
