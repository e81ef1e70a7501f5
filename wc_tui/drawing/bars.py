"""Draw the bars that frame every screen, headings, and the rows of lists."""

from collections.abc import Sequence
from functools import lru_cache

from wc_tui.drawing.line import EMPTY, Line, gap, join, padded, paragraph, text, wrap

_KEY_GAP = 2
_LAST_KEYS_KEPT = 2
# That is six keys for the moment, besides help and the way out. The help lists the rest.
_MOST_KEYS = 8
_MAX_PROMPT_LINES = 3
_MOST_LINES_IN_AN_ITEM = 2
_MOST_LINES_IN_A_TOUCH_ITEM = 4


@lru_cache(maxsize=512)
def title_bar(width: int, parts: tuple[str, ...], status: Line = EMPTY) -> Line:
    """Draw the top bar, with the title's parts on the left and `status` on the right.

    If the bar is too short, parts are dropped from the start, since the last matters most.
    """
    room = width - len(status)
    for start in range(len(parts)):
        first, *rest = parts[start:]
        words = [text(first, "barink bold"), *(text(part, "barink") for part in rest)]
        title = text(" ♞ ", "gold") + join(words, text("  ·  ", "haze"))
        if len(title) < room:
            break
    return (title.fit(max(0, room)) + status).fit(width).on("bar")


@lru_cache(maxsize=512)
def key_bar(width: int, keys: tuple[tuple[str, str], ...]) -> tuple[Line, dict[int, range]]:
    """Draw as many (key, label) pairs as fit. Return the bar, and the columns of each drawn pair by its index.

    The first pair and the last two are always kept.
    """
    entries = [text(key, "accent bold") + text(f" {label}", "dim") for key, label in keys]
    shown = list(range(len(keys)))
    while len(shown) > 1 + _LAST_KEYS_KEPT:
        needed = sum(len(entries[index]) + _KEY_GAP for index in shown) - _KEY_GAP
        if needed < width and len(shown) <= _MOST_KEYS:
            break
        del shown[-1 - _LAST_KEYS_KEPT]
    line = gap(1)
    columns = {}
    for index in shown:
        columns[index] = range(len(line), len(line) + len(entries[index]))
        line += entries[index] + gap(_KEY_GAP)
    return line.cut_or_pad(width).on("panel"), columns


@lru_cache(maxsize=512)
def prompt_lines(prompt: Line, width: int) -> tuple[Line, ...]:
    """Draw the bar that asks the player for something, wrapped to at most three lines."""
    wrapped = wrap(prompt, width - 1) if len(prompt) > width else (prompt,)
    first, *rest = wrapped[:_MAX_PROMPT_LINES]
    lines = (first, *(gap(1) + line for line in rest))
    return tuple(line.fit(width).on("panel") for line in lines)


def heading(words: str, width: int) -> Line:
    """Draw a section's heading, followed by a rule that fills the width."""
    title = text(f"{words} ", "accent bold")
    return title + text("─" * (width - len(title)), "faint")


def item(width: int, key: str, label: str, value: str = "") -> list[Line]:
    """Draw a menu's row, with its key and label on the left and its present value on the right."""
    left = text(f"{key}  ", "accent bold")
    first, *rest = _label_and_value(width - len(left), label, value, _MOST_LINES_IN_AN_ITEM)
    return [left + first, *(gap(len(left)) + line for line in rest)]


def touch_item(width: int, label: str, value: str = "") -> list[Line]:
    """Draw a menu's row for a finger: with no key, and at least two rows high."""
    return padded(_label_and_value(width, label, value, _MOST_LINES_IN_A_TOUCH_ITEM))


def _label_and_value(width: int, label: str, value: str, most_lines: int) -> list[Line]:
    """Draw a label, wrapped to at most this many lines, with a value at the right of the first."""
    right = text(f" {value} ", "info") if value else EMPTY
    room = width - len(right)
    lines = paragraph(label, room)
    last = join(lines[most_lines - 1 :], gap(1))
    first, *rest = [*lines[: most_lines - 1], last.fit(room)] if last else lines
    return [first.fit(room) + right, *rest]


def notes(width: int, paragraphs: Sequence[str]) -> list[Line]:
    """Draw paragraphs of dim text, wrapped to `width`."""
    return [line for words in paragraphs for line in paragraph(words, width, "dim")]


def list_row(line: Line, width: int, *, selected: bool, with_arrow: bool) -> Line:
    """Draw one line of a list's row. A selected one is highlighted, and may have an arrow for want of colour."""
    line = (text("▸" if selected and with_arrow else " ", "accent bold") + line).fit(width)
    return line.on("select") if selected else line
