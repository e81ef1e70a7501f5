"""Textual's Input, with the editing keys of a shell."""

from itertools import accumulate

from rich.cells import split_graphemes
from textual import events
from textual.binding import Binding
from textual.strip import Strip
from textual.widgets import Input

from wc_net.text import inert
from wc_tui.drawing.strips import FILLER, to_line, to_strip


class TextField(Input, inherit_css=False):
    COMPONENT_CLASSES = Input.COMPONENT_CLASSES
    BINDINGS = [
        Binding("ctrl+b", "cursor_left", show=False),
        Binding("ctrl+f", "cursor_right", show=False),
        Binding("alt+b,alt+left", "cursor_left_word", show=False),
        Binding("alt+f,alt+right", "cursor_right_word", show=False),
        Binding("alt+backspace,ctrl+backspace", "delete_left_word", show=False),
        Binding("alt+d,alt+delete,ctrl+delete", "delete_right_word", show=False),
        Binding("ctrl+home", "home", show=False),
        Binding("ctrl+end", "end", show=False),
    ]

    def __init__(self, limit: int, suggestion: str = "", *, commands: str = "") -> None:
        """Typing replaces the suggestion. Until then, the characters in `commands` are keys and not text."""
        self._suggestion_made, self.commands = inert(suggestion)[:limit], commands
        self.purpose = ""
        """What it is for, in words."""
        super().__init__(self._suggestion_made, max_length=limit, select_on_focus=False)
        # Blinking would keep an idle guest's app busy.
        self.cursor_blink = False

    def on_mount(self) -> None:
        self.select_all()

    @property
    def untouched(self) -> bool:
        return self.value == self.selected_text == self._suggestion_made

    def check_consume_key(self, key: str, character: str | None) -> bool:
        is_command = character is not None and character in self.commands and self.untouched
        return not is_command and super().check_consume_key(key, character)

    def on_key(self, event: events.Key) -> None:
        # Python does not call these printable: joiners, wide spaces, and emoji that are newer than it is.
        if event.character and not event.is_printable and inert(event.character):
            event.stop()
            self.replace(event.character, *self.selection)

    def replace(self, text: str, start: int, end: int) -> None:
        """What does not fit is cut off, where Input would refuse all of it."""
        start, end = sorted((max(0, start), min(len(self.value), end)))
        room = (self.max_length or 0) - len(self.value) + end - start
        if not text:
            start, end = self._boundary(start, -1), self._boundary(end, 1)
        super().replace(inert(text).replace(FILLER, " ")[:room], start, end)

    def _boundary(self, position: int, direction: int) -> int:
        """The nearest place that way which is not inside an emoji, or between a letter and its marks."""
        edges = list(accumulate((end - start for start, end, _width in split_graphemes(self.value)[0]), initial=0))
        return min(at for at in edges if at >= position) if direction > 0 else max(at for at in edges if at <= position)

    def action_cursor_left(self, select: bool = False) -> None:
        super().action_cursor_left(select)
        if not select:
            self.cursor_position = self._boundary(self.cursor_position, -1)

    def action_cursor_right(self, select: bool = False) -> None:
        super().action_cursor_right(select)
        if not select:
            self.cursor_position = self._boundary(self.cursor_position, 1)

    def render_line(self, y: int) -> Strip:
        """Measured again, since some characters get more cells than Textual gives them."""
        line, width = to_line(super().render_line(y), self.app.theme), self.size.width
        cursor = max((x for x, style in enumerate(line.styles) if "on gold" in style), default=0)
        return to_strip(line.cut(max(0, cursor + 1 - width)).cut_or_pad(width), self.app.theme)
