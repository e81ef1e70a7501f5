"""What the screens at a table share: chat, the keys that work at all of them, and the guard on choices."""

from __future__ import annotations

import math
import time
from collections.abc import Hashable
from typing import TYPE_CHECKING

from wc_core.components import Variant
from wc_core.payout import factor
from wc_net.protocol import commands as c
from wc_net.protocol.messages import Update
from wc_net.text import MAX_CHAT
from wc_tui.client.animation import Scene
from wc_tui.client.table_session import TableSession
from wc_tui.drawing import talk
from wc_tui.drawing.bars import Keys, key_bar
from wc_tui.drawing.line import EMPTY, Line, text, wrap
from wc_tui.screens import help
from wc_tui.screens.base import Field, Screen
from wc_tui.screens.dialogs import Reader
from wc_tui.screens.table_menu import TableMenu
from wc_tui.text import wording

if TYPE_CHECKING:
    from wc_tui.shell import Shell

# An Enter that comes sooner than this after a choice appears was pressed before it could have been seen.
_REACTION = 0.2


class TableScreen(Screen):
    def __init__(self, shell: Shell, table_session: TableSession) -> None:
        super().__init__(shell)
        self.table_session = table_session
        self._shown: Hashable = None
        self._shown_at = 0.0

    @property
    def scene(self) -> Scene:
        return self.table_session.playback.scene

    @property
    def update(self) -> Update:
        return self.scene.update

    def choice(self) -> Hashable:
        """What names the choice that Enter would now make. None if there is none."""
        return None

    def choose(self, key: str) -> bool:
        """Act on a key, now that the choice is on screen."""
        return False

    def compose(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def draw(self, below: list[Line], width: int, height: int) -> list[Line]:
        choice = None if self.shell.overlays or self.table_session.playback.animating else self.choice()
        if choice != self._shown:
            self._shown, self._shown_at = choice, time.monotonic()
        return self.compose(width, height)

    def press(self, key: str) -> bool:
        if self.table_session.playback.animating:
            self.table_session.playback.skip()
        elif self._shown is not None and self._shown == self.choice():
            hasty = key == "enter" and self.session.settings.scale and time.monotonic() - self._shown_at < _REACTION
            if hasty or self.choose(key):
                return True
        return self.press_shared(key)

    def press_shared(self, key: str) -> bool:
        _, shell, table_session, view = self._, self.shell, self.table_session, self.scene.view
        if key == "t":
            shell.open(ChatLine(shell))
        elif key in ("a", "g"):
            self.session.ask(c.React("cheer" if key == "a" else "groan"))
        elif key == "m":
            shell.open(TableMenu(shell, table_session))
        elif key == "p":
            race, variants = view.race if view else 1, self.update.table.variants
            shell.open(Reader(shell, _("Payout table"), lambda width: help.payouts(_, width, race, variants)))
        elif key in ("l", "pageup"):
            shell.open(Reader(shell, _("What was said"), self._whole_log, from_end=True))
        elif key == "v":
            table_session.covered = not table_session.covered
        else:
            return False
        return True

    def _whole_log(self, width: int) -> list[Line]:
        return [line for said in self.table_session.log for line in wrap(talk.spoken(self._, said), width)]

    def shared_keys(self) -> Keys:
        _, table = self._, self.update.table
        cover = [("v", _("uncover chips") if self.table_session.covered else _("cover chips"))]
        return [
            *cover * (Variant.HIDDEN_BETS in table.variants and bool(table.game and self.update.mine)),
            ("t", _("chat")),
            ("m", _("table") if self.update.mine else _("take a seat")),
            ("a", _("cheer")),
            ("g", _("groan")),
            ("p", _("payout table")),
            ("l", _("log")),
            ("s", _("settings")),
        ]

    def title(self) -> tuple[str, ...]:
        _, view = self._, self.scene.view
        if view is None:
            return (self.update.table.title,)
        race = _("Race {race} of 3", race=view.race) + (" " + _("×2 double") if factor(view.race) > 1 else "")
        return self.update.table.title, race

    def countdown(self) -> str:
        seconds = self.table_session.seconds_left
        if seconds is None:
            return ""
        self.shell.redraw_in(seconds % 1 + 0.01 if seconds else None)
        return self._("{seconds} s", seconds=math.ceil(seconds)) + " "

    def hold_up(self) -> Line:
        """Why nobody can play just now, if that is so."""
        table = self.table_session.latest.table
        if table.trouble:
            return text(" " + wording.refusal(self._, table.trouble), "bad bold")
        if table.paused:
            return text(" " + self._("Paused. The table's owner can go on with m."), "bad bold")
        return EMPTY


class ChatLine(Screen):
    typing = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._field = Field(MAX_CHAT)

    def draw(self, below: list[Line], width: int, height: int) -> list[Line]:
        _ = self._
        label = text(" " + _("Say:") + " ", "info bold")
        keys = key_bar(width, (("Enter", _("send")), ("Esc", _("back"))))
        return [*below[:-2], label + self._field.draw(width - len(label)), keys]

    def paste(self, words: str) -> None:
        self._field.insert(words)

    def press(self, key: str) -> bool:
        if key not in ("enter", "escape"):
            return self._field.press(key)
        self.shell.close(self)
        if key == "enter" and self._field.value.strip():
            self.session.ask(c.Say(self._field.value))
        return True
