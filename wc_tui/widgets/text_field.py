"""Provide the text field, which is Textual's Input with the editing keys of a shell."""

from itertools import accumulate

from rich.cells import split_graphemes
from textual import events
from textual.binding import Binding
from textual.strip import Strip
from textual.widgets import Input

from wc_net.text import strip_controls
from wc_tui.drawing.strips import FILLER, to_line, to_strip

_CURSOR_BACKGROUND = "on gold"


class TextField(Input, inherit_css=False):
    """A one-line text field that takes any script or emoji, and never splits a character that has several parts."""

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
        """Make a field for at most `limit` characters, which holds `suggestion` until typing replaces that.

        Until then, the characters in `commands` go to the screen's key bindings and are not typed.
        """
        self._suggested_text = strip_controls(suggestion)[:limit]
        self.commands = commands
        self.purpose = ""
        """The field's label, such as "Your name", for a browser to give to its own input."""
        super().__init__(self._suggested_text, max_length=limit, select_on_focus=False)
        # Blinking would keep an idle guest's app busy.
        self.cursor_blink = False

    def on_mount(self) -> None:
        """Select the suggestion, so that typing replaces it."""
        self.select_all()

    @property
    def untouched(self) -> bool:
        """Return whether the field still holds just its suggestion, all of it selected."""
        return self.value == self.selected_text == self._suggested_text

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """Tell Textual whether a key is typed into the field, and so is kept from the screen's bindings."""
        is_command = character is not None and character in self.commands and self.untouched
        return not is_command and super().check_consume_key(key, character)

    def on_key(self, event: events.Key) -> None:
        """Type the characters that Input ignores as unprintable: joiners, wide spaces, and emoji newer than Python."""
        if event.character and not event.is_printable and strip_controls(event.character):
            event.stop()
            self.replace(event.character, *self.selection)

    def replace(self, text: str, start: int, end: int) -> None:
        """Replace part of the value. Text that does not fit is cut off, where Input would refuse all of it."""
        start, end = sorted((max(0, start), min(len(self.value), end)))
        room = (self.max_length or 0) - len(self.value) + end - start
        if not text:
            # Deleting part of an emoji, or of a letter with its marks, deletes all of it.
            start = self._grapheme_boundary(start, -1)
            end = self._grapheme_boundary(end, 1)
        super().replace(strip_controls(text).replace(FILLER, " ")[:room], start, end)

    def _grapheme_boundary(self, position: int, direction: int) -> int:
        """Return the nearest position between graphemes, to the right if `direction` is 1 or the left if it is -1."""
        spans, _total_width = split_graphemes(self.value)
        boundaries = accumulate((end - start for start, end, _width in spans), initial=0)
        if direction > 0:
            return min(boundary for boundary in boundaries if boundary >= position)
        return max(boundary for boundary in boundaries if boundary <= position)

    def action_cursor_left(self, select: bool = False) -> None:
        """Move the cursor left, past a whole grapheme."""
        super().action_cursor_left(select)
        if not select:
            self.cursor_position = self._grapheme_boundary(self.cursor_position, -1)

    def action_cursor_right(self, select: bool = False) -> None:
        """Move the cursor right, past a whole grapheme."""
        super().action_cursor_right(select)
        if not select:
            self.cursor_position = self._grapheme_boundary(self.cursor_position, 1)

    def render_line(self, y: int) -> Strip:
        """Render the field with the game's own character widths, scrolled so that the cursor stays visible."""
        width = self.size.width
        line = to_line(super().render_line(y), self.app.theme)
        cursor_x = max((x for x, style in enumerate(line.styles) if _CURSOR_BACKGROUND in style), default=0)
        first_visible_x = max(0, cursor_x + 1 - width)
        return to_strip(line.cut(first_visible_x).cut_or_pad(width), self.app.theme)
