"""The settings menu."""

from typing import Any

from textual.app import App

from wc_net.protocol import commands as c
from wc_net.text import MAX_NAME
from wc_tui.client.session import Session
from wc_tui.client.settings import AUTO, OPTIONS
from wc_tui.dialogs.dialog import open_dialog
from wc_tui.dialogs.menu import MENU_KEYS, Item, Menu
from wc_tui.dialogs.prompt import Prompt
from wc_tui.widgets.key_bar import HELP_AND_LEAVE

_RENAME = "rename"


class SettingsMenu(Menu[str], inherit_bindings=False):
    """Settings change as they are chosen. Its one result is that the player wants another name."""

    BINDINGS = [*MENU_KEYS, *HELP_AND_LEAVE]

    def __init__(self, session: Session) -> None:
        super().__init__(session.settings)
        self._session = session

    def heading(self) -> str:
        return self._("Settings")

    def notes(self) -> list[str]:
        return self._session.code_note()

    def items(self) -> list[Item[str]]:
        _, settings = self._, self.settings
        items = []
        for key, (name, (label, values)) in zip("1234567890", OPTIONS.items(), strict=True):
            value = _(values[settings[name]])
            if settings.choice(name) == AUTO:
                value = f"{_(values[AUTO])}: {value}"
            if name not in settings.fixed:
                items.append(Item(key, _(label), name, value))
        return [*items, Item("n", _("Change your name"), _RENAME)]

    def change(self, result: str) -> None:
        self.settings.cycle(result)
        self._session.save_settings()

    def on_unmount(self) -> None:
        if self._session.table_session:
            self._session.table_session.play_automatically()


def _rename_prompt(session: Session) -> Prompt:
    _ = session.settings.translator
    note = _("A game that has started keeps the name that it started with.")
    return Prompt(session.settings, _("Your name"), note, MAX_NAME, session.me.name if session.me else "")


def open_settings(app: App[Any], session: Session) -> None:
    def rename(_result: str) -> None:
        open_dialog(app, _rename_prompt(session), lambda name: session.ask(c.Rename(name)))

    open_dialog(app, SettingsMenu(session), rename)
