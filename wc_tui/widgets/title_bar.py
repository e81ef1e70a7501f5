"""Provide the widgets for a screen's title bar, its prompt, and notices."""

from textual.geometry import Size

from wc_tui.drawing import bars
from wc_tui.drawing.line import EMPTY, Line, gap, paragraph
from wc_tui.widgets.drawing import Drawing


def _draw_title(size: Size, parts: tuple[str, ...], status: Line) -> list[Line]:
    return [bars.title_bar(size.width, parts, status)]


class TitleBar(Drawing):
    """The bar at the top of a screen."""

    def show(self, parts: tuple[str, ...], status: Line = EMPTY) -> None:
        """Show the title's parts on the left, and `status` on the right."""
        self.draw(_draw_title, parts, status)


def _draw_prompt(size: Size, prompt: Line) -> tuple[Line, ...]:
    return bars.prompt_lines(prompt, size.width)


class PromptBar(Drawing):
    """The bar that tells the player what to do next, or what the game is waiting for."""

    def show(self, prompt: Line) -> None:
        self.draw(_draw_prompt, prompt)


def _draw_notice(size: Size, words: str, background: str) -> list[Line]:
    """Draw words in white, wrapped to the width."""
    return [(gap(1) + line).fit(size.width).on(background) for line in paragraph(words, size.width - 2, "chalk bold")]


class Notice(Drawing):
    """A banner with a message. It is red for one such as the reason for a refusal, and green for chat."""

    def __init__(self, words: str, *, is_chat: bool) -> None:
        super().__init__()
        self.words = words
        self.draw(_draw_notice, words, "infield" if is_chat else "alarm")
