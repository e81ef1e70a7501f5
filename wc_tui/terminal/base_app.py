"""The base class of our Textual apps, which takes input in order, and writes only the cells that have changed."""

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
from wc_tui.terminal.cell_diff import CellGrid, move_to
from wc_tui.terminal.driver import MOUSE_OFF, MOUSE_ON, TerminalDevice, TerminalDriver, window_size
from wc_tui.terminal.input_queue import InputQueue
from wc_tui.terminal.key_names import fold_character
from wc_tui.terminal.scheduling import scheduler
from wc_tui.themes import THEMES


def palette_for(settings: Settings) -> Palette:
    """Return the palette for a guest's theme, colour depth and character set."""
    return palette(settings["theme"], settings["colours"], settings.ascii_only, settings.charset)


def _is_control(character: str) -> bool:
    return character < " " or character == "\x7f"


class _Backdrop(Screen[None], inherit_css=False, inherit_bindings=False):
    """The screen that Textual keeps at the bottom of the stack. It is never seen."""

    AUTO_FOCUS = ""
    BLANK = True

    def on_mount(self) -> None:
        # A screen remembers its last message, and this one's would keep the screen that sent it alive.
        self.disable_messages(events.Callback)


class BaseApp(internals.SharedProcessApp):
    """An app whose screens follow its state. A subclass brings them up to date in `sync_screens`."""

    TITLE = "Winner's Circle"
    CSS_PATH = Path(__file__).parents[1] / "app.tcss"
    BINDINGS = [Binding("ctrl+l", "redraw", priority=True)]
    # The command palette can save a screenshot to the host's disk.
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, settings: Settings, terminal: TerminalDevice | None = None, clock: Clock | None = None) -> None:
        """Make an app for this terminal. Without one, Textual picks its own driver."""
        driver = partial(TerminalDriver, terminal=terminal, encoding=settings.charset.encoding) if terminal else None
        super().__init__(driver_class=cast(type[Driver] | None, driver))
        for theme in THEMES:
            self.register_theme(theme)
        self.animation_level = "none"
        # The host's own NO_COLOR is no concern of a guest's.
        self.no_color = False
        self.settings = settings
        self.cells = CellGrid()
        self.input = InputQueue(self, clock or Clock(), self.deliver, self.sync)
        self._first_size = window_size(terminal) if terminal else None
        self._mouse_on = False
        self._sync_due = False
        self._write_due = False

    async def serve(self) -> None:
        """Run until the app ends. If it crashed, that is raised here."""
        try:
            await self.run_async(mouse=False, size=self._first_size)
        finally:
            self.input.close()
            scheduler().redraws.remove(self._post_sync)
            internals.clear_widget_cache()
        if self.failure:
            raise self.failure

    async def on_load(self) -> None:
        """Run `prepare`, and then set the theme, which the host may have sent meanwhile."""
        meter_tasks()
        await self.prepare()
        self.start_with_theme(self.settings["theme"])

    async def prepare(self) -> None:
        """Do whatever has to come before the first screen. A subclass may override this."""

    def terminal_reset(self) -> str:
        """Return the escape sequences that undo the app's own changes to the terminal."""
        return MOUSE_OFF if self._mouse_on else ""

    def exit(self, *result: Any, **options: Any) -> None:
        """Reset the terminal, and end the app. By the time that it is unmounted, its driver can no longer write."""
        reset = self.terminal_reset() if self.is_running else ""
        if reset:
            self.write(reset)
        super().exit(*result, **options)

    def get_default_screen(self) -> Screen[None]:
        return _Backdrop()

    def get_line_filters(self) -> Sequence[LineFilter]:
        """Return no filters, since colours are fitted to the terminal as cells are written."""
        return ()

    def post_message(self, message: Message) -> bool:
        """Put the terminal's input in the input queue, and post any other message as usual."""
        if isinstance(message, events.InputEvent | events.Paste | events.Resize) and not message.is_forwarded:
            if self._mouse_on or not isinstance(message, events.MouseEvent):
                self.input.add(message)
            return True
        return super().post_message(message)

    def deliver(self, event: events.Event, came_at: float) -> None:
        """Hand one event from the input queue to Textual.

        A key's name is folded, so that bindings work in any keyboard layout. Its character stays as it was typed.
        """
        # The screens must match the state before they are given any input.
        if scheduler().redraws.remove(self._post_sync):
            self._post_sync()
        if isinstance(event, events.Key) and event.character and not _is_control(event.character):
            event.key = internals.key_for_character(fold_character(event.character))
        elif isinstance(event, events.Paste):
            event.text = " ".join(event.text.replace("\t", " ").splitlines())
        super().post_message(event)
        if isinstance(event, events.Resize):
            # A terminal that shrank and grew back has lost what was at its edges.
            self.call_later(self.action_redraw)

    async def run_action(self, *action: Any, **options: Any) -> bool:
        """Run an action, and then show its result, since an action only changes state."""
        handled = await super().run_action(*action, **options)
        if handled:
            self.sync()
        return handled

    def sync_soon(self) -> None:
        """Call `sync` once, for everything that happens before this app's turn to redraw."""
        if self.is_running and not self._sync_due:
            self._sync_due = True
            scheduler().redraws.add(self._post_sync)

    def _post_sync(self) -> None:
        """Have `sync` called from the app's own task, after the messages that it already has."""
        self._sync_due = self.call_later(self.sync)

    def sync(self) -> None:
        """Bring the screens, and then the terminal, up to date."""
        self._sync_due = False
        scheduler().redraws.remove(self._post_sync)
        if not (self.is_running and self.screen_stack and self.screen.is_attached):
            return
        self.theme = self.settings["theme"]
        self._apply_mouse_setting()
        self._restore_focus()
        # This keeps `put_rows` from scheduling a write of its own.
        self._write_due = True
        self.sync_screens()
        self._write_changes()

    def _apply_mouse_setting(self) -> None:
        """Turn the terminal's mouse reports on or off, if the setting has changed.

        They are off unless asked for, since they would outlive a dropped connection, and they hide a phone's keyboard.
        """
        wanted = self.settings.is_on("mouse")
        if wanted != self._mouse_on:
            self._mouse_on = wanted
            self.write(MOUSE_ON if wanted else MOUSE_OFF)

    def _restore_focus(self) -> None:
        """Focus the screen's main widget if nothing has the focus.

        Textual drops the focus of a widget that a tiny window hides, and on a click outside the screen.
        """
        screen = self.screen
        if screen.focused is None and screen.AUTO_FOCUS and screen.is_mounted:
            screen.focus_next(screen.AUTO_FOCUS)

    def sync_screens(self) -> None:
        """Bring the screens up to date with the state. A subclass must override this."""
        raise NotImplementedError

    def action_redraw(self) -> None:
        """Write the whole screen again, whatever the terminal is thought to show."""
        self.cells.forget()
        self.screen.refresh()

    def take_frame(self, size: tuple[int, int], patches: Iterator[internals.Patch]) -> None:
        """Copy a frame from the compositor into the cells, and write those that have changed."""
        self.cells.resize(*size)
        theme = self.theme
        for x, y, strip in patches:
            self.cells.put(x, y, to_line(strip, theme).cut_or_pad(strip.cell_length))
        self._write_changes()

    def put_rows(self, widget: Widget, rows: Mapping[int, Line]) -> bool:
        """Show a widget's new rows without going through the compositor, and return whether that could be done."""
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
        """Send the changed cells, unless the app has ended or the cells have yet to catch up with a resize."""
        self._write_due = False
        if self.is_running and self.screen_stack and self.cells.size == self.size:
            self.send_changes()

    def send_changes(self) -> None:
        """Write the changed cells to the terminal. A subclass may send them in some other form."""
        output = self.cells.take_changes(palette_for(self.settings))
        if not output:
            return
        # An input method shows what is being composed at the cursor, even a hidden one.
        focused = self.screen.focused
        if isinstance(focused, Input):
            output += move_to(*focused.cursor_screen_offset)
        self.write(output)
