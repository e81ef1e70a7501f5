"""The Textual apps: the game, and the list of hosts that `join` may show first."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from textual import events
from textual.screen import Screen
from textual.timer import Timer

from wc_core.state import Phase
from wc_tui.client.settings import Settings
from wc_tui.client.tv import TvSession
from wc_tui.client.visit import Visit
from wc_tui.dialogs.dialog import Dialog, OpenDialog, open_dialog
from wc_tui.dialogs.help import Help
from wc_tui.dialogs.leave import LeaveMenu, offer_to_leave
from wc_tui.dialogs.merging import ask_about_merging
from wc_tui.dialogs.prompt import ChatLine
from wc_tui.dialogs.reader import Reader
from wc_tui.dialogs.settings import open_settings
from wc_tui.drawing import talk
from wc_tui.screens.nearby import Listed, Nearby
from wc_tui.screens.page import VisitPage
from wc_tui.screens.routes import page_for
from wc_tui.screens.too_small import TooSmall
from wc_tui.screens.welcome import Connecting
from wc_tui.terminal import attention
from wc_tui.terminal.allowance import turn_to_build
from wc_tui.terminal.base_app import BaseApp
from wc_tui.terminal.driver import Device
from wc_tui.text import wording
from wc_tui.widgets.drawing import MIN_HEIGHT, MIN_WIDTH
from wc_tui.widgets.key_bar import shown_keys
from wc_tui.widgets.lines import Lines
from wc_tui.widgets.title_bar import Notice

_NOTICE_SECONDS = 6
_MAX_DIALOGS = 4
# Someone who has pressed a key this lately needs no notification.
_LOOKING_SECONDS = 20
# A host that answers within this long is spared a screen that nobody would see.
_FIRST_ANSWER_SECONDS = 0.3


class GameApp(BaseApp):
    """It keeps the screen that the player's state calls for under whatever dialogs they have open."""

    def __init__(self, visit: Visit, terminal: Device | None = None) -> None:
        super().__init__(visit.session.settings, terminal, visit.enter.clock)
        self.visit, self.session = visit, visit.session
        self.page: VisitPage | None = None
        self._following: asyncio.Task[str] | None = None
        self._notice_words = ""
        self._notice: Notice | None = None
        self._notice_timer: Timer | None = None
        self.my_turn = self._switching = False

    async def play(self) -> str:
        """Run until the player quits or the line ends, and return the code that says which. A crash is raised."""
        try:
            await self.serve()
        finally:
            following, self.session.on_change = self._following, lambda: None
            self.visit.end_detour()
            if following and not following.done():
                following.cancel()
                await asyncio.wait([following])
        return following.result() if following and not following.cancelled() else "lost"

    async def prepare(self) -> None:
        session, answered = self.session, asyncio.Event()
        session.on_change = lambda: None if page_for(self.visit) is Connecting else answered.set()
        session.on_notice = self.tell
        self._following = asyncio.create_task(session.run())
        self._following.add_done_callback(lambda _task: answered.set())
        self._following.add_done_callback(lambda _task: self.exit())
        session.changed()
        with suppress(TimeoutError):
            async with asyncio.timeout(_FIRST_ANSWER_SECONDS):
                await answered.wait()
        session.on_change = self.show_soon

    def on_mount(self) -> None:
        self.show()

    def deliver(self, event: events.Event, came_at: float) -> None:
        if isinstance(event, events.Key):
            self.visit.enter.note(event.key, came_at)
        if self._notice_words and isinstance(event, events.Key | events.MouseDown):
            self.tell("")
        super().deliver(event, came_at)

    def tell(self, words: str) -> None:
        """Show a notice until the next key, or for a few seconds."""
        self._notice_words = words
        self.show_soon()

    def show_screens(self) -> None:
        if self._switching:
            return
        if type(self.page) is not page_for(self.visit) or self.page is None:
            self._switching = True
            self.call_next(self._switch_page)
            return
        dialogs = [screen for screen in self.screen_stack if isinstance(screen, Dialog)]
        at_table = self.visit.table_session
        # Each frame under a dialog costs a whole screen, and only the chat line leaves the race in view.
        if not (at_table and at_table.playback.animating) or all(isinstance(each, ChatLine) for each in dialogs):
            self.page.follow()
        for dialog in dialogs:
            if dialog.is_mounted:
                dialog.show()
        self._mind_the_size()
        self._show_notice()
        self._ring_on_my_turn()
        self._put_news_before_them()

    async def _switch_page(self) -> None:
        async with turn_to_build():
            old, kind = self.page, page_for(self.visit)
            if type(old) is not kind:
                self.page = kind(self.visit)
                await (self.switch_under(old, self.page) if old else self.push_screen(self.page))
        self._switching = False
        self.show()

    def _mind_the_size(self) -> None:
        too_small = self.size.width < MIN_WIDTH or self.size.height < MIN_HEIGHT
        if too_small and not isinstance(self.screen, TooSmall):
            self.push_screen(TooSmall(self.session))
        elif not too_small and isinstance(self.screen, TooSmall):
            self.pop_screen()
            self.show_soon()

    def _show_notice(self) -> None:
        offline = wording.TV_OFFLINE if isinstance(self.session, TvSession) else wording.OFFLINE
        words = self.settings.translator(offline) if self.session.offline else self._notice_words
        screen: Screen[Any] = self.screen
        if self._notice and (self._notice.words, self._notice.parent) != (words, screen):
            self._notice.remove()
            self._notice = None
        if not words or self._notice or isinstance(screen, TooSmall):
            return
        if not screen.is_mounted:
            self.show_soon()
            return
        self._notice = Notice(words)
        screen.mount(self._notice)
        if self._notice_timer:
            self._notice_timer.stop()
        self._notice_timer = self.set_timer(_NOTICE_SECONDS, lambda: self.tell(""))

    def _ring_on_my_turn(self) -> None:
        at_table = self.session.table_session
        view = at_table.latest.view if at_table else None
        # A roll and its move are one turn.
        my_turn = bool(at_table and at_table.to_play) or (self.my_turn and bool(view and view.phase is Phase.MOVING))
        lobby = self.session.lobby
        my_turn |= bool(lobby and any(table.your_turn for table in lobby.tables))
        if my_turn and not self.my_turn:
            if self.settings.is_on("bell"):
                self.bell()
            looking = self.visit.enter.clock.now() - self.visit.enter.pressed_at < _LOOKING_SECONDS
            waits = at_table is None or at_table.latest.table.wait
            self.write(attention.call(self.settings, notify=waits or not looking))
        elif self.my_turn and not my_turn:
            self.write(attention.release(self.settings))
        self.my_turn = my_turn

    def last_words(self) -> str:
        return super().last_words() + (attention.release(self.settings) if self.my_turn else "")

    def _put_news_before_them(self) -> None:
        session, at_table, _ = self.session, self.session.table_session, self.settings.translator
        if at_table and at_table.missed:
            lines, at_table.missed = Lines(talk.every_line, _, at_table.missed), ()
            open_dialog(self, Reader(self.settings, _("While you were away:"), lambda: lines))
        if session.merge_offer and (session.lobby or at_table or session.following.latest):
            code, offer = session.merge_offer
            session.merge_offer = None
            ask_about_merging(self, session, code, offer)

    def on_open_dialog(self, message: OpenDialog) -> None:
        def closed(result: object) -> None:
            if message.then and result is not None:
                message.then(result)
            self.show_soon()

        dialogs = sum(isinstance(screen, Dialog) for screen in self.screen_stack)
        # There is always a way out.
        room = dialogs < _MAX_DIALOGS or (dialogs == _MAX_DIALOGS and isinstance(message.dialog, LeaveMenu))
        if room and not isinstance(self.screen, TooSmall):
            self.push_screen(message.dialog, closed)
            self.show_soon()

    def action_help(self) -> None:
        open_dialog(self, Help(self.session, shown_keys(self.screen, self.settings.translator)))

    def action_settings(self) -> None:
        open_settings(self, self.session)

    def action_leave(self) -> None:
        offer_to_leave(self, self.session)


class NearbyApp(BaseApp):
    def __init__(self, settings: Settings, hosts: Mapping[str, Listed], terminal: Device | None = None) -> None:
        super().__init__(settings, terminal)
        self._hosts = hosts
        self.chosen: Listed | None = None

    def on_mount(self) -> None:
        self.push_screen(Nearby(self.settings, self._hosts))

    def show_screens(self) -> None:
        if isinstance(self.screen, Nearby) and self.screen.is_mounted:
            self.screen.show()

    def on_nearby_chosen(self, message: Nearby.Chosen) -> None:
        self.chosen = message.host
        self.exit()
