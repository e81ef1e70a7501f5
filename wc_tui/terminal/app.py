"""The Textual app. It has one Line API screen, which shows whatever the shell draws."""

import asyncio
from collections.abc import Callable
from typing import ClassVar, Protocol

from rich.console import Console
from textual import events
from textual.driver import Driver
from textual.geometry import Offset, Region
from textual.screen import Screen
from textual.strip import Strip

from wc_tui.client.settings import Settings
from wc_tui.drawing.line import EMPTY, Line
from wc_tui.drawing.palette import Palette, palette
from wc_tui.screens.base import CARET
from wc_tui.terminal import cell_diff, internals

MAX_WIDTH, MAX_HEIGHT = 300, 100


class Interface(Protocol):
    """What the app shows."""

    on_change: Callable[[], None]
    on_bell: Callable[[], None]

    @property
    def settings(self) -> Settings: ...

    @property
    def typing(self) -> bool: ...

    async def run(self) -> str: ...

    def frame(self, width: int, height: int) -> list[Line]: ...

    def press(self, key: str) -> None: ...

    def paste(self, words: str) -> None: ...


def palette_for(settings: Settings) -> Palette:
    return palette(settings["theme"], settings["colours"], settings["glyphs"] == "ascii")


class Stage(Screen[None], inherit_css=False, inherit_bindings=False):
    """Textual paints it whole, at the start and when the window or the palette changes.

    In between, only the cells that changed are written, and straight away.
    """

    DEFAULT_CSS = ""
    AUTO_FOCUS = ""

    def __init__(self, interface: Interface) -> None:
        super().__init__()
        self._interface = interface
        self._on_terminal: tuple[list[Line], Palette] | None = None

    def render_lines(self, crop: Region) -> list[Strip]:
        lines, colours = self._frame(), palette_for(self._interface.settings)
        self._on_terminal = lines, colours
        rows = (lines[y] if y < len(lines) else EMPTY for y in crop.line_range)
        return [cell_diff.strip(line, colours).crop_extend(crop.x, crop.right, None) for line in rows]

    def _frame(self) -> list[Line]:
        width, height = self.app.size
        lines = self._interface.frame(min(width, MAX_WIDTH), min(height, MAX_HEIGHT))
        # An input method shows what is being composed at the cursor, even a hidden one.
        for y, line in enumerate(lines if self._interface.typing else ()):
            if CARET.styles[0] in line.styles:
                self.app.cursor_position = Offset(line.styles.index(CARET.styles[0]), y)
        return lines

    def repaint(self) -> None:
        if self._on_terminal is None:
            return
        (before, colours), lines = self._on_terminal, self._frame()
        resized = (len(lines), len(lines[0])) != (len(before), len(before[0]))
        if resized or colours is not palette_for(self._interface.settings):
            self.refresh()
        elif output := cell_diff.changes(before, lines, colours):
            self._on_terminal = lines, colours
            x, y = self.app.cursor_position
            internals.write(self.app, output + f"\x1b[{y + 1};{x + 1}H" * self._interface.typing)


class GameApp(internals.QuietApp, inherit_css=False, inherit_bindings=False):
    TITLE = "Winner's Circle"
    DEFAULT_CSS = ""
    # The command palette can save a screenshot to the host's disk.
    ENABLE_COMMAND_PALETTE = False
    _css_variables: ClassVar[dict[str, str]] = {}

    def __init__(self, interface: Interface, driver: type[Driver] | None = None) -> None:
        super().__init__(driver_class=driver, ansi_color=True)
        internals.strip_down(self)
        internals.leave_output_alone(self)
        # Strips arrive in the guest's own depth, which the host's environment must not alter.
        self.console = Console(color_system="truecolor", force_terminal=True, legacy_windows=False, quiet=True)
        self._interface, self._stage = interface, Stage(interface)
        self._repainting = False
        self._running_interface: asyncio.Task[str] | None = None
        interface.on_change, interface.on_bell = self._repaint_soon, self.bell

    async def play(self, size: tuple[int, int] | None = None) -> str:
        """Run until the interface ends, and return why it did. A crash in either is raised here."""
        try:
            await self.run_async(mouse=False, size=size)
        finally:
            task = self._running_interface
            if task and not task.done():
                task.cancel()
                await asyncio.wait([task])
        if self.failure:
            raise self.failure
        return task.result() if task and not task.cancelled() else "lost"

    def get_css_variables(self) -> dict[str, str]:
        # Working these out is much of an app's start, and they are the same for every app.
        if not self._css_variables:
            self._css_variables.update(super().get_css_variables())
        return self._css_variables

    def get_default_screen(self) -> Screen[None]:
        return self._stage

    def on_load(self) -> None:
        # On Python 3.12 and later Textual has just made all of the loop's tasks eager, and asyncssh's logins then hang.
        asyncio.get_running_loop().set_task_factory(None)
        self._running_interface = asyncio.create_task(self._interface.run())
        self._running_interface.add_done_callback(lambda _task: self.exit())

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and event.key == "ctrl+l":
            self._stage.refresh()
        elif isinstance(event, events.Key):
            typed = event.character or ""
            self._interface.press(typed if typed >= " " and typed != "\x7f" else event.key)
        elif isinstance(event, events.Paste):
            self._interface.paste(event.text)
        else:
            await super().on_event(event)

    def _repaint_soon(self) -> None:
        # Once for everything that happens in this turn of the event loop.
        if not self._repainting:
            self._repainting = True
            asyncio.get_running_loop().call_soon(self._repaint)

    def _repaint(self) -> None:
        self._repainting = False
        try:
            if self.is_running:
                self._stage.repaint()
        except Exception as error:
            self.failure = error
            self.exit()
