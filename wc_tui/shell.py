"""One player's whole interface, apart from the terminal: which screens are up, and where keys go."""

import asyncio
from collections.abc import Callable
from functools import lru_cache

from wc_core.bots import Level
from wc_core.state import Phase
from wc_net.workers import Workers
from wc_tui.client.session import Session
from wc_tui.client.settings import Settings
from wc_tui.drawing.line import Line, gap, paragraph, tall
from wc_tui.screens.at_table import screen_for
from wc_tui.screens.base import Screen
from wc_tui.screens.help import Help
from wc_tui.screens.lobby import Lobby
from wc_tui.screens.menus import LeaveMenu, SettingsMenu
from wc_tui.screens.welcome import Connecting, Welcome
from wc_tui.text import wording

MIN_WIDTH, MIN_HEIGHT = 50, 20
_NOTICE_SECONDS = 6
_MAX_OVERLAYS = 8
_fitted = lru_cache(maxsize=2048)(Line.fit)


class Shell:
    def __init__(self, session: Session, workers: Workers, *, alone: bool = False) -> None:
        self.session, self.workers = session, workers
        self.alone = alone
        """Whether this is `play`, where nobody else can connect."""
        self.bot_level = Level.STEADY
        self.overlays: list[Screen] = []
        self.on_change: Callable[[], None] = lambda: None
        self.on_bell: Callable[[], None] = lambda: None
        self._screen: Screen = Connecting(self)
        self._notice = ""
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._detour: Screen | None = None
        self._my_turn = self._too_small = False
        session.on_change, session.on_notice = self.changed, self.notify

    @property
    def settings(self) -> Settings:
        return self.session.settings

    @property
    def top(self) -> Screen:
        return self.overlays[-1] if self.overlays else self.screen

    @property
    def typing(self) -> bool:
        return self.top.typing

    @property
    def ascii_only(self) -> bool:
        return self.session.settings["glyphs"] == "ascii"

    async def run(self) -> str:
        """Until the player quits or the line ends. Returns the code that says why it ended."""
        try:
            return await self.session.run()
        finally:
            for timer in self._timers.values():
                timer.cancel()
            while self.overlays:
                self.overlays.pop().closed()
            self.close_detour()

    def changed(self) -> None:
        table_session = self.session.table_session
        view = table_session.latest.view if table_session else None
        my_turn = bool(table_session and table_session.to_play) or (
            self._my_turn and bool(view and view.phase is Phase.MOVING)
        )
        if my_turn and not self._my_turn and self.session.settings.is_on("bell"):
            self.on_bell()
        self._my_turn = my_turn
        self.on_change()

    def open(self, overlay: Screen) -> None:
        if len(self.overlays) < _MAX_OVERLAYS:
            self.overlays.append(overlay)

    def close(self, overlay: Screen) -> None:
        if overlay in self.overlays:
            self.overlays.remove(overlay)
            overlay.closed()

    def take_detour(self, screen: Screen) -> None:
        """Show a screen that has nothing to do with where the player is, until it closes itself."""
        self.close_detour()
        self._detour = screen
        self.changed()

    def close_detour(self) -> None:
        detour, self._detour = self._detour, None
        if detour:
            detour.closed()

    def notify(self, words: str) -> None:
        self._notice = words
        self._set_timer("notice", _NOTICE_SECONDS if words else None, lambda: self.notify(""))
        self.on_change()

    def redraw_in(self, seconds: float | None) -> None:
        self._set_timer("redraw", seconds, self.changed)

    def _set_timer(self, name: str, seconds: float | None, callback: Callable[[], None]) -> None:
        if name in self._timers:
            self._timers.pop(name).cancel()
        if seconds is not None:
            self._timers[name] = asyncio.get_running_loop().call_later(seconds, callback)

    def next_bot_level(self) -> None:
        levels = list(Level)
        self.bot_level = levels[(levels.index(self.bot_level) + 1) % len(levels)]

    @property
    def screen(self) -> Screen:
        """The screen under any overlays. It follows from where the player is."""
        session, table_session = self.session, self.session.table_session
        if self._detour:
            return self._detour
        if table_session:
            self._screen = screen_for(self, table_session, self._screen)
        else:
            kind = Lobby if session.lobby else Welcome if session.introducing else Connecting
            if not isinstance(self._screen, kind):
                self._screen = kind(self)
        return self._screen

    def frame(self, width: int, height: int) -> list[Line]:
        """The whole window: exactly `height` lines of exactly `width` cells."""
        _ = self.session.settings.translator
        self._too_small = width < MIN_WIDTH or height < MIN_HEIGHT
        if self._too_small:
            words = _("This window is {width}x{height}. The game needs 50x20 or more.", width=width, height=height)
            lines = paragraph(words, width, "bold")
        else:
            lines = []
            for screen in (self.screen, *self.overlays):
                lines = screen.draw(lines, width, height)
            words = _(wording.OFFLINE) if self.session.offline else self._notice
            notice = paragraph(words, width - 2, "chalk bold") if words else []
            for y, line in enumerate(notice, height - 2 - len(notice)):
                lines[y] = (gap(1) + line).fit(width).on("alarm")
        return [line if len(line) == width else _fitted(line, width) for line in tall(lines, height)]

    def press(self, key: str) -> None:
        if self._too_small:
            # Nothing is on screen, so nothing can be chosen, and there is no room to ask about leaving.
            if key in ("q", "ctrl+c"):
                self.session.quit()
            return
        if self._notice:
            self.notify("")
        top = self.top
        if len(key) == 1 and not top.typing:
            key = key.lower()
        if not top.press(key):
            if key == "ctrl+c" or (key == "q" and not top.typing):
                self.open(LeaveMenu(self))
            elif key in ("?", "？", "f1"):
                self.open(Help(self, top.keys()))
            elif key == "s" and not top.typing and not isinstance(top, SettingsMenu):
                self.open(SettingsMenu(self))
        self.changed()

    def paste(self, words: str) -> None:
        self.top.paste(words)
        self.changed()
