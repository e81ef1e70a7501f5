"""The lines that frame every screen, and boxes."""

from collections.abc import Sequence
from functools import lru_cache

from wc_tui.drawing.line import EMPTY, Line, gap, join, tall, text, wrap

Keys = Sequence[tuple[str, str]]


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
def key_bar(width: int, keys: tuple[tuple[str, str], ...], always: int = 2) -> Line:
    """As many keys as fit. The last `always` are kept whatever else goes."""
    items = [text(key, "accent bold") + text(f" {label}", "dim") for key, label in keys]
    while len(items) > always + 1 and len(join(items, gap(2))) >= width:
        del items[-always - 1]
    return (gap(1) + join(items, gap(2))).fit(width).on("panel")


@lru_cache(maxsize=512)
def _prompt_lines(prompt: Line, width: int) -> tuple[Line, ...]:
    first, *rest = wrap(prompt, width)
    return tuple(line.fit(width).on("panel") for line in (first, *(gap(1) + line for line in rest[:1])))


def framed(top: Line, body: Sequence[Line], prompt: Line, keys: Line, height: int) -> list[Line]:
    """A whole window. A prompt that is too long for its line takes the body's last."""
    asked = _prompt_lines(prompt, len(keys))
    return [top, *tall(body, height - 2 - len(asked)), *asked, keys]


def heading(words: str, width: int) -> Line:
    title = text(f"{words} ", "accent bold")
    return title + text("─" * (width - len(title)), "faint")


def box(title: str, lines: Sequence[Line], width: int, footer: Line = EMPTY) -> list[Line]:
    """A panel with a border. What is inside it is `width` - 4 cells wide."""

    def edge(corners: str, label: Line) -> Line:
        label = (gap(1) + label.fit(min(len(label), width - 6)) + gap(1)) if label else EMPTY
        return text(f"{corners[0]}─", "dim") + label + text("─" * (width - 3 - len(label)) + corners[1], "dim")

    body = [text("│ ", "dim") + line.fit(width - 4) + text(" │", "dim") for line in lines]
    return [line.on("panel") for line in (edge("╭╮", text(title, "accent bold")), *body, edge("╰╯", footer))]


def row(line: Line, width: int, selected: bool) -> Line:
    """A row of a list. The mark shows the cursor where there is no colour."""
    line = (text("▸" if selected else " ", "accent bold") + line).fit(width)
    return line.on("select") if selected else line
