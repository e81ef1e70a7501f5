"""What any app of ours does for its terminal: it takes input in order, and writes only the cells that changed."""

import asyncio
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, cast

from textual import events
from textual.binding import Binding
from textual.driver import Driver
from textual.filter import LineFilter
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Input

from wc_net.clock import Clock
from wc_tui.client.settings import Settings
from wc_tui.drawing.line import Line
from wc_tui.drawing.palette import Palette, palette
from wc_tui.drawing.strips import to_line
from wc_tui.terminal import internals
from wc_tui.terminal.allowance import meter_tasks
from wc_tui.terminal.cell_diff import Cells, move_to
from wc_tui.terminal.driver import MOUSE_OFF, MOUSE_ON, Device, TerminalDriver, window_size
from wc_tui.terminal.input_queue import InputQueue
from wc_tui.terminal.key_names import as_command
from wc_tui.terminal.redraw_queue import redraw_queue
from wc_tui.themes import THEMES


def palette_for(settings: Settings) -> Palette:
    return palette(settings["theme"], settings["colours"], settings.ascii_only, settings.charset)


class _Backdrop(Screen[None], inherit_css=False, inherit_bindings=False):
    """The screen that Textual keeps at the bottom of the stack. It is never seen."""

    AUTO_FOCUS = ""
    BLANK = True

    def on_mount(self) -> None:
        # Its last message would keep the screen that sent it alive.
        self.disable_messages(events.Callback)


class BaseApp(internals.OneOfMany):
    TITLE = "Winner's Circle"
    CSS_PATH = Path(__file__).parents[1] / "app.tcss"
    BINDINGS = [Binding("ctrl+l", "redraw", priority=True)]
    # The command palette can save a screenshot to the host's disk.
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, settings: Settings, terminal: Device | None = None, clock: Clock | None = None) -> None:
        """Without a terminal, Textual picks its own driver."""
        driver = terminal and partial(TerminalDriver, terminal=terminal, encoding=settings.charset.encoding)
        super().__init__(driver_class=cast(type[Driver] | None, driver))
        for theme in THEMES:
            self.register_theme(theme)
        self.animation_level = "none"
        # The host's own NO_COLOR is no concern of a guest's.
        self.no_color = False
        self.settings, self.cells = settings, Cells()
        self.input = InputQueue(self, clock or Clock(), self.deliver, self.show)
        self._first_size = window_size(terminal) if terminal else None
        self._mouse_on = self._show_due = self._write_due = False

    async def serve(self) -> None:
        """Run until the app ends. If it crashed, that is raised here."""
        try:
            await self.run_async(mouse=False, size=self._first_size)
        finally:
            self.input.close()
            redraw_queue().remove(self._post_show)
            internals.forget_widgets()
        if self.failure:
            raise self.failure

    async def on_load(self) -> None:
        meter_tasks()
        await self.prepare()
        self.start_with_theme(self.settings["theme"])

    async def prepare(self) -> None:
        """Whatever comes before the first screen."""

    def last_words(self) -> str:
        """What puts the terminal back as it was."""
        return MOUSE_OFF if self._mouse_on else ""

    def exit(self, *result: Any, **options: Any) -> None:
        # By the time that the app is unmounted, its driver has stopped.
        if self.is_running and (words := self.last_words()):
            self.write(words)
        super().exit(*result, **options)

    def get_default_screen(self) -> Screen[None]:
        return _Backdrop()

    def get_line_filters(self) -> Sequence[LineFilter]:
        """None, since colours are fitted to the terminal as cells are written."""
        return ()

    def post_message(self, message: Message) -> bool:
        if isinstance(message, events.InputEvent | events.Paste | events.Resize) and not message.is_forwarded:
            if self._mouse_on or not isinstance(message, events.MouseEvent):
                self.input.add(message)
            return True
        return super().post_message(message)

    def deliver(self, event: events.Event, came_at: float) -> None:
        """Pass on one input. A key's name says what it means as a command, and its character what was typed."""
        # The screens must match the state before they are given any input.
        if redraw_queue().remove(self._post_show):
            self._post_show()
        if isinstance(event, events.Key) and event.character and event.character >= " " and event.character != "\x7f":
            event.key = internals.key_for_character(as_command(event.character))
        elif isinstance(event, events.Paste):
            event.text = " ".join(event.text.replace("\t", " ").splitlines())
        super().post_message(event)
        if isinstance(event, events.Resize):
            # A terminal that shrank and grew back has lost what was at its edges.
            self.call_later(self.action_redraw)

    async def run_action(self, *action: Any, **options: Any) -> bool:
        """Actions change only state, and the screen follows at once."""
        handled = await super().run_action(*action, **options)
        if handled:
            self.show()
        return handled

    def show_soon(self) -> None:
        """Call `show` once, for everything that happens before this app's turn in the redraw queue."""
        if self.is_running and not self._show_due:
            self._show_due = True
            redraw_queue().add(self._post_show)

    def _post_show(self) -> None:
        """Have `show` called from the app's own task, after the messages that it already has."""
        self._show_due = self.call_later(self.show)

    def show(self) -> None:
        """Bring the screens, and then the terminal, up to date."""
        self._show_due = False
        redraw_queue().remove(self._post_show)
        if not (self.is_running and self.screen_stack and self.screen.is_attached):
            return
        self.theme = self.settings["theme"]
        # It is off unless asked for: it would outlive a dropped line, and it hides a phone's keyboard.
        if self._mouse_on != self.settings.is_on("mouse"):
            self._mouse_on = not self._mouse_on
            self.write(MOUSE_ON if self._mouse_on else MOUSE_OFF)
        if (screen := self.screen).focused is None and screen.AUTO_FOCUS and screen.is_mounted:
            # Textual drops the focus of a widget that a tiny window hides, and on a click outside the screen.
            screen.focus_next(screen.AUTO_FOCUS)
        self._write_due = True
        self.show_screens()
        self._write_changes()

    def show_screens(self) -> None:
        raise NotImplementedError

    def action_redraw(self) -> None:
        self.cells.forget()
        self.screen.refresh()

    def take_frame(self, size: tuple[int, int], patches: Iterator[internals.Patch]) -> None:
        self.cells.resize(*size)
        theme = self.theme
        for x, y, strip in patches:
            self.cells.put(x, y, to_line(strip, theme).cut_or_pad(strip.cell_length))
        self._write_changes()

    def put_rows(self, widget: Widget, rows: Mapping[int, Line]) -> bool:
        """Show a widget's new rows without going through the compositor. Returns whether that could be done."""
        region = self.exposed_region(widget)
        if region is None:
            return False
        for y, line in rows.items():
            self.cells.put(region.x, region.y + y, line)
        if not self._write_due:
            self._write_due = True
            asyncio.get_running_loop().call_soon(self._write_changes)
        return True

    def _write_changes(self) -> None:
        self._write_due = False
        if self.is_running and self.screen_stack and self.cells.size == self.size:
            self.send_changes()

    def send_changes(self) -> None:
        output = self.cells.take_changes(palette_for(self.settings))
        # An input method shows what is being composed at the cursor, even a hidden one.
        if output and isinstance(field := self.screen.focused, Input):
            output += move_to(*field.cursor_screen_offset)
        if output:
            self.write(output)
