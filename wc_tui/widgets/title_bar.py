"""The line at the top of a screen, the line that asks the player for something, and notices."""

from textual.geometry import Size

from wc_tui.drawing import bars
from wc_tui.drawing.line import EMPTY, Line, gap, paragraph
from wc_tui.widgets.drawing import Drawing


def _title(size: Size, parts: tuple[str, ...], status: Line) -> list[Line]:
    return [bars.title_bar(size.width, parts, status)]


class TitleBar(Drawing):
    def show(self, parts: tuple[str, ...], status: Line = EMPTY) -> None:
        self.draw(_title, parts, status)


def _prompt(size: Size, prompt: Line) -> tuple[Line, ...]:
    return bars.prompt_lines(prompt, size.width)


class PromptBar(Drawing):
    def show(self, prompt: Line) -> None:
        self.draw(_prompt, prompt)


def _notice(size: Size, words: str) -> list[Line]:
    return [(gap(1) + line).fit(size.width).on("alarm") for line in paragraph(words, size.width - 2, "chalk bold")]


class Notice(Drawing):
    def __init__(self, words: str) -> None:
        super().__init__()
        self.words = words
        self.draw(_notice, words)
