"""The game's own app, with a page in place of a terminal."""

import asyncio
from collections.abc import Callable

import msgspec
from textual import events

from wc_net.text import inert
from wc_tui.app import GameApp
from wc_tui.client.tv import TvSession
from wc_tui.client.visit import Visit
from wc_tui.terminal.base_app import palette_for
from wc_tui.terminal.driver import event_for
from wc_tui.terminal.key_reader import Mouse, Typed
from wc_tui.web import controls, inputs, site
from wc_tui.web.controls import Controls, Field
from wc_tui.web.page_connection import PageConnection
from wc_tui.web.patches import patches
from wc_tui.widgets.text_field import TextField

_WHEEL_UP, _WHEEL_DOWN = 64, 65


class Retyped(events.Paste):
    """It replaces all that is in the text field."""


class _Window:
    """The page's grid, as the driver sees a terminal. A page has no use for escape sequences."""

    def __init__(self, on_open: Callable[[], None]) -> None:
        self.size = (0, 0)
        self.on_resize: Callable[[], object] = lambda: None
        self._on_open: Callable[[], None] | None = on_open

    def write(self, data: bytes) -> None:
        pass

    def listen(self, on_input: Callable[[bytes], object]) -> None:
        on_open, self._on_open = self._on_open, None
        if on_open:
            on_open()


class BrowserApp(GameApp):
    def __init__(self, visit: Visit, line: PageConnection, hello: inputs.Hello) -> None:
        self._line, self._window = line, _Window(lambda: line.listen(self._hear))
        line.on_return = self._begin_again
        # The page's buttons stand in for the key bar, so the last row is drawn and never sent.
        self._unsent_rows = 0 if isinstance(visit.session, TvSession) else 1
        self._window.size = hello.width, hello.height + self._unsent_rows
        super().__init__(visit, self._window)
        self._heard = 0
        self._controls: Controls | None = None
        self._controls_due = self._has_begun = False
        self._page_language = ""

    def _begin_again(self, hello: inputs.Hello) -> None:
        """On a new socket, there is no telling what the page has missed."""
        self._heard, self._controls, self._page_language = 0, None, ""
        self.cells.forget()
        self._hear(inputs.ResizeInput(hello.width, hello.height))
        self.show_soon()

    def _hear(self, heard: inputs.Input) -> None:
        typed: list[Typed] = []
        match heard:
            case inputs.ResizeInput(width, height):
                self._window.size = width, height + self._unsent_rows
                self._window.on_resize()
            case inputs.Key(key):
                self._heard += 1
                typed += [key] if inert(key) else []
                self._send_controls_soon()
            case inputs.TapInput(x, y):
                typed += Mouse(0, x, y, True), Mouse(0, x, y, False)
            case inputs.ScrollInput(x, y, down):
                typed.append(Mouse(_WHEEL_DOWN if down else _WHEEL_UP, x, y, True))
            case inputs.TextInput(text):
                self.post_message(Retyped(text).set_sender(self))
        for event in filter(None, map(event_for, typed)):
            self.post_message(event.set_sender(self))

    def deliver(self, event: events.Event, came_at: float) -> None:
        if isinstance(event, Retyped):
            self.call_later(self._retype, event.text)
        else:
            super().deliver(event, came_at)

    def _retype(self, words: str) -> None:
        if isinstance(field := self.focused, TextField):
            field.replace(words, 0, len(field.value))

    def send_changes(self) -> None:
        # Until the session is back, the page has its own way of saying so.
        if self.session.offline:
            return
        # A page is spared drawing the blank frames that come before the first screen.
        if not (self._has_begun or any(str(row).strip() for row in self.cells.rows)):
            return
        self._has_begun = True
        palette, (width, height) = palette_for(self.settings), self.cells.size
        before, shown = self.cells.take_previous(palette), height - self._unsent_rows
        if changed := patches(before, self.cells.rows[:shown], palette):
            self._line.send(f'{{"type":"cells","width":{width},"height":{shown},"patches":[{changed}]}}')
        self._send_controls_soon()

    def _send_controls_soon(self) -> None:
        # After the input queue has had its turn, which says whether every key has been acted on.
        if not self._controls_due:
            self._controls_due = True
            asyncio.get_running_loop().call_soon(self._send_controls)

    def _send_controls(self) -> None:
        self._controls_due = False
        if not (self.is_running and self.screen_stack):
            return
        if self._page_language != (language := self.settings["language"]):
            self._page_language = language
            self._line.send(msgspec.json.encode({"type": "words", "words": site.words_in(language)}).decode())
        session, buttons = self.session, controls.buttons(self.screen)
        now = Controls(
            buttons, self._field(), self.my_turn, controls.place(session), controls.sound(session), self.theme
        )
        if now != self._controls:
            self._controls = now
            self._line.send(msgspec.json.encode(now).decode())

    def _field(self) -> Field | None:
        if not isinstance(field := self.screen.focused, TextField):
            return None
        heard = -1 if self.input.busy else self._heard
        return Field(field.purpose, field.value, field.max_length or 0, field.commands, field.untouched, heard)
