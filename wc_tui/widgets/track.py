"""The track: in lanes, or as an oval if the window has room."""

from textual import events
from textual.geometry import Size
from textual.message import Message

from wc_tui.drawing import course
from wc_tui.drawing.course import Course
from wc_tui.drawing.line import Line
from wc_tui.widgets.drawing import Drawing


class HorseClicked(Message):
    def __init__(self, horse: int) -> None:
        super().__init__()
        self.horse = horse


def _track(size: Size, shown: Course) -> list[Line]:
    return course.track(shown, size.width)


class Track(Drawing):
    def show(self, shown: Course) -> None:
        self._course = shown
        self.draw(_track, shown)

    def on_click(self, event: events.Click) -> None:
        if horse := course.horse_at(self._course, self.size.width, event.x, event.y):
            self.post_message(HorseClicked(horse))
