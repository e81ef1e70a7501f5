"""The lines that frame every screen, and the rows of lists."""

from collections.abc import Sequence
from functools import lru_cache

from wc_tui.drawing.line import EMPTY, Line, gap, join, paragraph, text, wrap


@lru_cache(maxsize=512)
def title_bar(width: int, parts: tuple[str, ...], status: Line = EMPTY) -> Line:
    """The last part matters most: the first ones give way when the bar is short."""
    room = width - len(status)
    for start in range(len(parts)):
        words = [text(part, "barink" if at else "barink bold") for at, part in enumerate(parts[start:])]
        left = text(" ♞ ", "gold") + join(words, text("  ·  ", "haze"))
        if len(left) < room:
            break
    return (left.fit(max(0, room)) + status).fit(width).on("bar")


@lru_cache(maxsize=512)
def key_bar(width: int, keys: tuple[tuple[str, str], ...]) -> tuple[Line, dict[int, range]]:
    """As many keys as fit, and the columns of each of those. The first and the last two are kept whatever else goes."""
    items = [(at, text(key, "accent bold") + text(f" {label}", "dim")) for at, (key, label) in enumerate(keys)]
    while len(items) > 3 and sum(len(item) + 2 for _at, item in items) - 2 >= width:
        del items[-3]
    line, columns = gap(1), {}
    for at, item in items:
        columns[at] = range(len(line), len(line) + len(item))
        line += item + gap(2)
    return line.cut_or_pad(width).on("panel"), columns


@lru_cache(maxsize=512)
def prompt_lines(prompt: Line, width: int) -> tuple[Line, ...]:
    """One line, or up to three if it needs them."""
    first, *rest = wrap(prompt, width - 1) if len(prompt) > width else (prompt,)
    return tuple(line.fit(width).on("panel") for line in (first, *(gap(1) + line for line in rest[:2])))


def heading(words: str, width: int) -> Line:
    title = text(f"{words} ", "accent bold")
    return title + text("─" * (width - len(title)), "faint")


def item(width: int, key: str, label: str, value: str = "") -> list[Line]:
    """A menu's row."""
    shown = text(value, "info") + gap(1)
    return [(text(f"{key}  ", "accent bold") + text(label)).fit(width - len(shown)) + shown]


def notes(width: int, paragraphs: Sequence[str]) -> list[Line]:
    return [line for words in paragraphs for line in paragraph(words, width, "dim")]


def row(line: Line, width: int, selected: bool) -> Line:
    """A row of a list. The mark shows the cursor where there is no colour."""
    line = (text("▸" if selected else " ", "accent bold") + line).fit(width)
    return line.on("select") if selected else line
