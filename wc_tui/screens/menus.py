"""The menus that can be opened anywhere: settings, and leaving."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from wc_net.protocol import commands as c
from wc_net.protocol.messages import Stage
from wc_net.text import MAX_NAME
from wc_tui.client.settings import AUTO, OPTIONS
from wc_tui.screens.base import Field
from wc_tui.screens.dialogs import Item, Menu, Question

if TYPE_CHECKING:
    from wc_tui.shell import Shell


def code_note(shell: Shell) -> list[str]:
    _, me = shell.session.settings.translator, shell.session.me
    return [_("Your rejoin code is {code}.", code=me.code)] if me and me.code else []


class SettingsMenu(Menu):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "", self._settings, partial(code_note, shell))

    def _settings(self) -> list[Item]:
        _, settings = self._, self.session.settings
        self.title = _("Settings")
        items = []
        for number, (name, (label, values)) in enumerate(OPTIONS.items(), 1):
            value = _(values[settings[name]])
            if settings.choice(name) == AUTO:
                value = f"{_(values[AUTO])}: {value}"
            items.append(Item(str(number), _(label), partial(self._cycle, name), value))
        return [*items, Item("n", _("Change your name"), self._rename)]

    def _cycle(self, name: str) -> None:
        self.session.settings.cycle(name)
        self.session.save_settings()

    def _rename(self) -> None:
        _, me = self._, self.session.me
        note = _("A game that has started keeps the name that it started with.")
        field = Field(MAX_NAME, me.name if me else "")
        self.shell.open(
            Question(self.shell, _("Your name"), note, field, lambda name: self.session.ask(c.Rename(name)))
        )

    def closed(self) -> None:
        if self.session.table_session:
            self.session.table_session.play_automatically()


class LeaveMenu(Menu):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, shell.session.settings.translator("Leave?"), self._ways, self._notes_on_leaving)

    def _playing(self) -> bool:
        table_session = self.session.table_session
        return bool(table_session and table_session.latest.mine and table_session.latest.table.stage is Stage.PLAYING)

    def _notes_on_leaving(self) -> list[str]:
        if not self._playing():
            return []
        return [
            self._("Your seat is kept. If others play on, a bot stands in until you are back."),
            *code_note(self.shell),
        ]

    def _ways(self) -> list[Item]:
        _, ask = self._, self.session.ask
        ways = [Item("y", _("Quit"), self.session.quit)]
        if self.session.table_session:
            ways.append(Item("l", _("Go to the lobby"), partial(ask, c.Browse())))
        if self._playing():
            ways.append(Item("g", _("Give up your seat for good"), self._confirm_giving_up))
        return ways

    def _confirm_giving_up(self) -> None:
        _ = self._
        items = [
            Item("n", _("No, keep it"), lambda: None),
            Item("y", _("Yes, give it to a bot"), partial(self.session.ask, c.Browse(give_up=True))),
        ]
        self.shell.open(Menu(self.shell, _("Give up your seat for good"), lambda: items))

    def press(self, key: str) -> bool:
        return super().press({"q": "y", "ctrl+c": "y", "n": "escape"}.get(key, key))
