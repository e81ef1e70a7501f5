"""The panel in which the tutorial's coach speaks."""

from functools import lru_cache

from wc_tui.client.tutorial_script import LESSONS, Lesson
from wc_tui.drawing.line import Line, fit_height, gap, paragraph, text, wrap
from wc_tui.text.i18n import Translator

_WIDTH_FOR_A_MARGIN = 60
_COUNT_WIDTH = 7
_LEAST_ROWS = 2


def _speech(_: Translator, width: int, lesson: Lesson) -> list[Line]:
    """Draw a lesson's number and words. If there is room, the number has a margin to itself."""
    count = text(f" {LESSONS.index(lesson) + 1}/{len(LESSONS)}", "goldink bold").fit(_COUNT_WIDTH)
    if width < _WIDTH_FOR_A_MARGIN:
        return [gap(1) + line for line in wrap(count.cut(1) + text(_(lesson.words), "goldink"), width - 2)]
    first, *rest = paragraph(_(lesson.words), width - _COUNT_WIDTH - 1, "goldink")
    return [count + first, *(gap(_COUNT_WIDTH) + line for line in rest)]


@lru_cache(maxsize=32)
def rows_needed(_: Translator, width: int) -> int:
    """Return the panel's height. It is enough for any lesson, so that nothing above it jumps."""
    return max(_LEAST_ROWS, *(len(_speech(_, width, lesson)) for lesson in LESSONS))


def speech_panel(size: tuple[int, int], _: Translator, lesson: Lesson | None) -> list[Line]:
    """Draw the panel. With no lesson, it is empty."""
    width, _height = size
    lines = fit_height(_speech(_, width, lesson) if lesson else (), rows_needed(_, width))
    return [line.fit(width).on("gold" if lesson else "panel") for line in lines]
