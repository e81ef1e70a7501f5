"""The game's Textual app."""

import asyncio
from contextlib import suppress
from typing import Any

from textual import events
from textual.screen import Screen
from textual.timer import Timer

from wc_core.state import Phase
from wc_tui.actions.joining import join_or_ask
from wc_tui.actions.leaving import LEAVE_MENU
from wc_tui.actions.lists import HELP
from wc_tui.actions.merging import ask_about_merging
from wc_tui.actions.practice import VERDICT
from wc_tui.actions.settings import SETTINGS_MENU
from wc_tui.client.app_state import AppState
from wc_tui.client.phrase import Phrase
from wc_tui.client.puzzle import Puzzle
from wc_tui.dialogs.dialog import Dialog, OpenDialog, open_dialog
from wc_tui.dialogs.frontend import AppFrontend
from wc_tui.dialogs.menu import LeaveMenu
from wc_tui.dialogs.prompt import ChatLine
from wc_tui.dialogs.reader import Reader
from wc_tui.drawing import talk
from wc_tui.screens.game import GameScreen
from wc_tui.screens.routes import is_right_for, screen_for
from wc_tui.screens.too_small import TooSmallScreen
from wc_tui.screens.welcome import ConnectingScreen
from wc_tui.terminal import attention
from wc_tui.terminal.base_app import BaseApp
from wc_tui.terminal.driver import TerminalDevice
from wc_tui.terminal.scheduling import scheduler
from wc_tui.text import wording
from wc_tui.widgets.drawing import MIN_HEIGHT, MIN_WIDTH
from wc_tui.widgets.lines import Lines
from wc_tui.widgets.title_bar import Notice

_NOTICE_SECONDS = 6
_MAX_DIALOGS = 4
# Someone who has pressed a key this lately is looking, and needs no notification.
_LOOKING_SECONDS = 20
# A host that answers within this long is spared a screen that nobody would see.
_FIRST_ANSWER_SECONDS = 0.3


class GameApp(BaseApp):
    """Keeps the screen that the player's place calls for under whatever dialogs they have open."""

    def __init__(self, state: AppState, terminal: TerminalDevice | None = None) -> None:
        super().__init__(state.session.settings, terminal, state.enter_guard.clock)
        self.state = state
        self.session = state.session
        self.main_screen: GameScreen | None = None
        """The screen under any dialogs."""
        self.my_turn = False
        self.frontend = AppFrontend(self, state)
        self._session_task: asyncio.Task[str] | None = None
        self._is_switching = False
        self._notice_words = ""
        self._notice: Notice | None = None
        self._notice_timer: Timer | None = None
        self._chat_in_notice: Phrase | None = None

    async def play(self) -> str:
        """Run until the player quits or the connection ends, and return the code that says which. A crash is raised."""
        try:
            await self.serve()
        finally:
            self.session.on_change = lambda: None
            self.state.close_local_places()
            task = self._session_task
            if task and not task.done():
                task.cancel()
                await asyncio.wait([task])
        return task.result() if task and not task.cancelled() else "lost"

    async def prepare(self) -> None:
        """Start the session, and give the host a moment to say which screen comes first."""
        is_settled = asyncio.Event()

        def check_place() -> None:
            if screen_for(self.state) is not ConnectingScreen:
                is_settled.set()

        def handle_ending(_task: asyncio.Task[str]) -> None:
            is_settled.set()
            self.exit()

        self.session.on_change = check_place
        self.session.on_notice = self.set_notice
        self._session_task = asyncio.create_task(self.session.run())
        self._session_task.add_done_callback(handle_ending)
        self.session.changed()
        with suppress(TimeoutError):
            async with asyncio.timeout(_FIRST_ANSWER_SECONDS):
                await is_settled.wait()
        self.session.on_change = self.sync_soon

    def on_mount(self) -> None:
        """Put up the first screen. `prepare` has already started the session."""
        self.sync()

    def deliver(self, event: events.Event, came_at: float) -> None:
        """Note when a key came, and clear any notice, before passing an input on."""
        if isinstance(event, events.Key):
            self.state.enter_guard.record_key(event.key, came_at)
        if self._notice_words and isinstance(event, events.Key | events.MouseDown):
            self.set_notice("")
        super().deliver(event, came_at)

    def set_notice(self, words: str) -> None:
        """Show a notice until the next key, or for a few seconds. Empty words clear it."""
        self._notice_words = words
        self.sync_soon()

    def sync_screens(self) -> None:
        """Put up the right screen, bring it and its dialogs up to date, and act on whatever else is new."""
        if self._is_switching:
            return
        if self.main_screen is None or not is_right_for(self.main_screen, self.state):
            self._is_switching = True
            self.call_next(self._switch_screen)
            return
        dialogs = [screen for screen in self.screen_stack if isinstance(screen, Dialog)]
        table_session = self.state.table_session
        is_animating = table_session is not None and table_session.playback.animating
        # Each frame under a dialog costs a whole screen, and only the chat line leaves the race in view.
        if not is_animating or all(isinstance(dialog, ChatLine) for dialog in dialogs):
            self.main_screen.sync()
        for dialog in dialogs:
            if dialog.is_mounted:
                dialog.show()
        self._cover_if_too_small()
        self._notify_of_cut_chat(self.main_screen)
        self._update_notice()
        self._alert_on_my_turn()
        self._open_pending_dialogs()

    async def _switch_screen(self) -> None:
        """Replace the main screen with the one that the player's place calls for, under any dialogs."""
        async with scheduler().build_semaphore():
            old = self.main_screen
            if old is None:
                self.main_screen = screen_for(self.state)(self.state)
                await self.push_screen(self.main_screen)
            elif not is_right_for(old, self.state):
                self.main_screen = screen_for(self.state)(self.state)
                await self.switch_under(old, self.main_screen)
        self._is_switching = False
        self.sync()

    def _cover_if_too_small(self) -> None:
        """Cover everything while the window is too small, and uncover it once the window is not."""
        is_too_small = self.size.width < MIN_WIDTH or self.size.height < MIN_HEIGHT
        is_covered = isinstance(self.screen, TooSmallScreen)
        if is_too_small and not is_covered:
            self.push_screen(TooSmallScreen(self.session))
        elif is_covered and not is_too_small:
            self.pop_screen()
            self.sync_soon()

    def _notify_of_cut_chat(self, screen: GameScreen) -> None:
        """Show a chat message as a notice, once, if a phone's screen has no room for all of it."""
        said = screen.cut_chat() if self.settings.is_touch else None
        if said and said is not self._chat_in_notice:
            self._chat_in_notice = said
            self._notice_words = said.text(self.settings.translator)

    def _update_notice(self) -> None:
        """Put the notice on the top screen, or take it away. While the connection is down, it says so."""
        words = self._notice_words
        if self.session.offline:
            words = self.settings.translator(wording.TV_OFFLINE if self.state.tv else wording.OFFLINE)
        screen: Screen[Any] = self.screen
        if self._notice and (self._notice.words != words or self._notice.parent is not screen):
            self._notice.remove()
            self._notice = None
        if not words or self._notice or isinstance(screen, TooSmallScreen):
            return
        if not screen.is_mounted:
            self.sync_soon()
            return
        is_chat = self._chat_in_notice is not None and words == self._chat_in_notice.text(self.settings.translator)
        self._notice = Notice(words, is_chat=is_chat)
        screen.mount(self._notice)
        if self._notice_timer:
            self._notice_timer.stop()
        self._notice_timer = self.set_timer(_NOTICE_SECONDS, lambda: self.set_notice(""))

    def _is_my_turn(self) -> bool:
        """Return whether it is the player's turn at their table, or in the lobby at any table."""
        if lobby := self.session.lobby:
            return any(table.your_turn for table in lobby.tables)
        table_session = self.session.table_session
        if table_session is None:
            return False
        view = table_session.latest.view
        # A roll and its move are one turn.
        has_just_rolled = self.my_turn and view is not None and view.phase is Phase.MOVING
        return table_session.to_play or has_just_rolled

    def _alert_on_my_turn(self) -> None:
        """Ring, notify and mark the terminal's title when the player's turn comes, and unmark it afterwards."""
        my_turn = self._is_my_turn()
        if my_turn and not self.my_turn:
            if self.settings.is_on("bell"):
                self.bell()
            guard = self.state.enter_guard
            is_looking = guard.clock.now() - guard.pressed_at < _LOOKING_SECONDS
            table_session = self.session.table_session
            is_a_slow_game = table_session is None or table_session.latest.table.wait
            self.write(attention.announce_turn(self.settings, notify=is_a_slow_game or not is_looking))
        elif self.my_turn and not my_turn:
            self.write(attention.restore_title(self.settings))
        self.my_turn = my_turn

    def terminal_reset(self) -> str:
        return super().terminal_reset() + (attention.restore_title(self.settings) if self.my_turn else "")

    def _open_pending_dialogs(self) -> None:
        """Open a dialog for what the player missed, a puzzle's verdict, a merge or a table's code, if one is due."""
        _ = self.settings.translator
        session = self.session
        table_session = session.table_session
        if table_session and table_session.missed:
            lines = Lines(talk.draw_log, _, table_session.missed)
            table_session.missed = ()
            open_dialog(self, Reader(self.settings, _("While you were away:"), lambda: lines))
        puzzle = self.state.place
        if isinstance(puzzle, Puzzle) and puzzle.is_verdict_unseen:
            puzzle.is_verdict_unseen = False
            self.frontend.perform(VERDICT)
        if session.pending_merge and session.is_logged_in:
            ask_about_merging(self.frontend, session.pending_merge)
            session.pending_merge = None
        if session.join_needing_a_code and session.lobby:
            join_or_ask(self.frontend, session.join_needing_a_code)
            session.join_needing_a_code = None

    def on_open_dialog(self, message: OpenDialog) -> None:
        """Open a dialog, unless too many are open already."""

        def handle_result(result: object) -> None:
            if message.then and result is not None:
                message.then(result)
            self.sync_soon()

        open_count = sum(isinstance(screen, Dialog) for screen in self.screen_stack)
        # There is always room for the way out.
        limit = _MAX_DIALOGS + 1 if isinstance(message.dialog, LeaveMenu) else _MAX_DIALOGS
        if open_count < limit and not isinstance(self.screen, TooSmallScreen):
            self.push_screen(message.dialog, handle_result)
            self.sync_soon()

    def action_help(self) -> None:
        """Open the help from a dialog. This and the next two are the only actions that dialogs share with screens."""
        self.frontend.perform(HELP)

    def action_settings(self) -> None:
        self.frontend.perform(SETTINGS_MENU)

    def action_leave(self) -> None:
        self.frontend.perform(LEAVE_MENU)
