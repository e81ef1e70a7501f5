"""Provide the widget that shows the track."""

from textual import events
from textual.geometry import Size
from textual.message import Message

from wc_tui.drawing import course
from wc_tui.drawing.line import Line
from wc_tui.drawing.race_frame import RaceFrame
from wc_tui.widgets.drawing import Drawing


class HorseClicked(Message):
    """The message that a horse was clicked, on the track or on a card. `horse` is its number."""

    def __init__(self, horse: int) -> None:
        super().__init__()
        self.horse = horse


def _draw_track(size: Size, frame: RaceFrame) -> list[Line]:
    return course.draw_track(frame, size.width)


class Track(Drawing):
    """The widget that shows the track: as lanes, or as an oval if the window has room."""

    def show(self, frame: RaceFrame) -> None:
        """Show one frame of a race."""
        self._frame = frame
        self.draw(_draw_track, frame)

    def target_at(self, x: int, y: int) -> int | None:
        """Return the horse that a click on this cell picks, or None."""
        return course.horse_at(self._frame, self.size.width, x, y)

    def on_click(self, event: events.Click) -> None:
        """Post `HorseClicked` for a click on a horse or on its lane."""
        if horse := self.target_at(event.x, event.y):
            self.post_message(HorseClicked(horse))
