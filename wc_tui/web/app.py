"""The game's own app, with a page in place of a terminal."""

import asyncio
from collections.abc import Callable

import msgspec
from textual import events
from textual.binding import Binding

from wc_net.text import strip_controls
from wc_tui.actions.conditions import is_away_from_lobby
from wc_tui.actions.leaving import GO_TO_LOBBY, LEAVE_MENU
from wc_tui.app import GameApp
from wc_tui.client.app_state import AppState
from wc_tui.client.tv import TvSession
from wc_tui.dialogs.dialog import Dialog
from wc_tui.dialogs.prompt import ChatLine
from wc_tui.terminal.base_app import palette_for
from wc_tui.terminal.driver import event_for
from wc_tui.terminal.key_reader import Mouse, TerminalInput
from wc_tui.web import addresses, controls, inputs, site
from wc_tui.web.controls import Controls, Field
from wc_tui.web.page_connection import PageConnection
from wc_tui.web.patches import encode_patches
from wc_tui.widgets.text_field import TextField

# These are the numbers by which a terminal reports mouse buttons.
_LEFT_BUTTON = 0
_WHEEL_UP = 64
_WHEEL_DOWN = 65
# The page is told this in place of the number of keys handled, while some are still in the input queue.
_KEYS_PENDING = -1


class FieldReplaced(events.Paste):
    """The page's text field has changed, and its text replaces all that is in the app's."""


class _PageTerminal:
    """Stands in for a terminal, so that the app's driver can learn the size of the page's grid."""

    def __init__(self, on_ready: Callable[[], None]) -> None:
        self.size = (0, 0)
        self.on_resize: Callable[[], object] = lambda: None
        self._on_ready: Callable[[], None] | None = on_ready

    def write(self, data: bytes) -> None:
        """Discard the driver's escape sequences, for which a page has no use."""

    def listen(self, on_input: Callable[[bytes], object]) -> None:
        """Call `on_ready` the first time that the driver is ready for input. A page's input never comes as bytes."""
        on_ready = self._on_ready
        self._on_ready = None
        if on_ready:
            on_ready()


class BrowserApp(GameApp):
    """The app for one page. It sends changed cells and controls as JSON, and turns the page's input into events."""

    # The page sends this key for the browser's Back button.
    BINDINGS = [Binding("back", "go_back", priority=True)]

    def __init__(self, state: AppState, page: PageConnection, hello: inputs.HelloInput) -> None:
        self._page = page
        self._page_terminal = _PageTerminal(on_ready=lambda: page.listen(self._handle_page_input))
        page.on_new_socket = self._resend_everything
        # The page's buttons stand in for the key bar, so the last row is drawn and never sent.
        self._unsent_rows = 0 if isinstance(state.session, TvSession) else 1
        self._page_terminal.size = (hello.width, hello.height + self._unsent_rows)
        super().__init__(state, self._page_terminal)
        # The text follows a finger row by row.
        self.scroll_sensitivity_y = 1
        self._path_to_open: str | None = hello.path
        """The page's first address, until the player is in and any tutorial or review that it names is open."""
        self._keys_received = 0
        self._sent_controls: Controls | None = None
        self._sent_language = ""
        self._is_controls_scheduled = False
        self._has_drawn_a_screen = False

    def sync_screens(self) -> None:
        if self._path_to_open and self.session.is_logged_in:
            path = self._path_to_open
            self._path_to_open = None
            addresses.open_local_place(self.frontend, path)
        super().sync_screens()

    @property
    def _depth(self) -> int:
        """How many steps back the lobby is: one for each dialog and local place, and one for a table or tournament."""
        if self.state.tv:
            return 0
        dialogs = sum(isinstance(screen, Dialog) for screen in self.screen_stack)
        return dialogs + self.state.local_place_count + is_away_from_lobby(self.state)

    def action_go_back(self) -> None:
        """Close the top dialog or the local place, or else go to the lobby. Someone with a seat is asked first."""
        table_session = self.session.table_session
        if isinstance(self.screen, Dialog):
            self.screen.dismiss(None)
        elif self.state.local_place:
            self.state.go_back()
        elif table_session and table_session.latest.mine:
            self.frontend.perform(LEAVE_MENU)
        elif self._depth:
            self.frontend.perform(GO_TO_LOBBY)

    def _resend_everything(self, hello: inputs.HelloInput) -> None:
        """Send the whole screen and the controls again, since a page on a new socket may have missed anything."""
        self._keys_received = 0
        self._sent_controls = None
        self._sent_language = ""
        self.cells.forget()
        self._set_page_size(hello.width, hello.height)
        self.sync_soon()

    def _handle_page_input(self, page_input: inputs.PageInput) -> None:
        """Act on one message from the page, as on the same input from a terminal."""
        match page_input:
            case inputs.ResizeInput(width, height):
                self._set_page_size(width, height)
            case inputs.KeyInput(key):
                self._keys_received += 1
                self._schedule_controls()
                # A control character is counted, but does nothing.
                if strip_controls(key):
                    self._post_input(key)
            case inputs.TapInput(x, y):
                self._post_input(Mouse(_LEFT_BUTTON, x, y, True))
                self._post_input(Mouse(_LEFT_BUTTON, x, y, False))
            case inputs.ScrollInput(x, y, down):
                self._post_input(Mouse(_WHEEL_DOWN if down else _WHEEL_UP, x, y, True))
            case inputs.TextInput(text):
                self.post_message(FieldReplaced(text).set_sender(self))

    def _set_page_size(self, width: int, height: int) -> None:
        """Resize the app for a page that has room for this many cells."""
        self._page_terminal.size = (width, height + self._unsent_rows)
        self._page_terminal.on_resize()

    def _post_input(self, typed: TerminalInput) -> None:
        """Give the app the Textual event for a key or a mouse action, if there is one."""
        if event := event_for(typed):
            self.post_message(event.set_sender(self))

    def deliver(self, event: events.Event, came_at: float) -> None:
        """Handle the next event in the input queue, which keeps a change of the field in order with the keys."""
        if isinstance(event, FieldReplaced):
            self.call_later(self._replace_field_text, event.text)
        else:
            super().deliver(event, came_at)

    def _replace_field_text(self, text: str) -> None:
        """Replace all that is in the focused text field, if there is one."""
        field = self.focused
        if isinstance(field, TextField):
            field.replace(text, 0, len(field.value))

    def send_changes(self) -> None:
        """Send the page the cells that have changed since the last frame, and then the controls."""
        # While the session is offline, the page shows its own notice.
        if self.session.offline:
            return
        if not self._has_drawn_a_screen:
            # A page is spared drawing the blank frames that come before the first screen.
            if not any(str(row).strip() for row in self.cells.rows):
                return
            self._has_drawn_a_screen = True
        palette = palette_for(self.settings)
        width, height = self.cells.size
        sent_height = height - self._unsent_rows
        previous_rows = self.cells.take_previous(palette)
        if patches := encode_patches(previous_rows, self.cells.rows[:sent_height], palette):
            self._page.send(f'{{"type":"cells","width":{width},"height":{sent_height},"patches":[{patches}]}}')
        self._schedule_controls()

    def _schedule_controls(self) -> None:
        """Send the controls after the input queue has had its turn, when it knows whether every key was handled."""
        if not self._is_controls_scheduled:
            self._is_controls_scheduled = True
            asyncio.get_running_loop().call_soon(self._send_controls)

    def _send_controls(self) -> None:
        """Send the page its buttons, its text field and the rest of its controls, if any have changed."""
        self._is_controls_scheduled = False
        if not (self.is_running and self.screen_stack):
            return
        self._send_page_texts()
        current = Controls(
            controls.buttons(self.screen),
            self._focused_field(),
            self.my_turn,
            addresses.path_of(self.state),
            self._depth,
            "" if self.session.is_logged_in else self.session.given_name,
            controls.sound(self.session),
            self.theme,
        )
        if current != self._sent_controls:
            self._sent_controls = current
            self._page.send(msgspec.json.encode(current).decode())

    def _send_page_texts(self) -> None:
        """Send the page its own texts in the player's language, if that language has changed."""
        language = self.settings["language"]
        if language != self._sent_language:
            self._sent_language = language
            self._page.send(msgspec.json.encode({"type": "words", "words": site.words_in(language)}).decode())

    def _focused_field(self) -> Field | None:
        """Describe the focused text field for the page, or return None if there is none."""
        field = self.screen.focused
        if not isinstance(field, TextField):
            return None
        keys_handled = _KEYS_PENDING if self.input.busy else self._keys_received
        is_chat = isinstance(self.screen, ChatLine)
        return Field(field.purpose, field.value, field.max_length or 0, is_chat, field.untouched, keys_handled)
