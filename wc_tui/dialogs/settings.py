"""The settings menu."""

from typing import Any

from textual.app import App

from wc_net.protocol import commands as c
from wc_net.text import MAX_NAME
from wc_tui.client.session import Session
from wc_tui.client.settings import AUTO, OPTIONS
from wc_tui.dialogs.dialog import open_dialog
from wc_tui.dialogs.menu import MENU_KEYS, Item, Menu
from wc_tui.dialogs.operator import open_operators_screen
from wc_tui.dialogs.profile import open_link, open_profile
from wc_tui.dialogs.prompt import Prompt, rejoin_prompt
from wc_tui.widgets.key_bar import HELP_AND_LEAVE

_RENAME, _LINK, _PROFILE, _OPERATE, _REJOIN = "rename", "link", "profile", "operate", "rejoin"


class SettingsMenu(Menu[str], inherit_bindings=False):
    """Settings change as they are chosen. Its result is some other dialog to open."""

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
        open_to_choice = (option for option in OPTIONS.items() if option[0] not in settings.fixed)
        for key, (name, (label, values)) in zip("1234567890", open_to_choice, strict=False):
            value = _(values[settings[name]])
            if settings.choice(name) == AUTO:
                value = f"{_(values[AUTO])}: {value}"
            items.append(Item(key, _(label), name, value))
        me = self._session.me
        items.append(Item("n", _("Change your name"), _RENAME))
        if me and me.address:
            items.append(Item("d", _("Add a device"), _LINK))
            items.append(Item("r", _("I have a rejoin code"), _REJOIN))
        if me:
            items.append(Item("p", _("Your profile"), _PROFILE))
        return [*items, Item("o", _("Operator's screen"), _OPERATE)] if self._session.is_operator else items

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
    def chosen(result: str) -> None:
        if result == _RENAME:
            open_dialog(app, _rename_prompt(session), lambda name: session.ask(c.Rename(name)))
        elif result == _REJOIN:
            open_dialog(app, rejoin_prompt(session.settings), session.rejoin)
        else:
            {_LINK: open_link, _PROFILE: open_profile, _OPERATE: open_operators_screen}[result](app, session)

    open_dialog(app, SettingsMenu(session), chosen)
