"""The settings menu."""

from wc_tui.actions import account
from wc_tui.actions.action import ActionError, Frontend, PlayerAction, items_of
from wc_tui.actions.alerts import ALERTS
from wc_tui.actions.operator import OPERATORS_MENU
from wc_tui.actions.prompts import Menu, MenuItem, MenuKind
from wc_tui.client.settings import AUTO, SETTINGS
from wc_tui.text.i18n import LANGUAGES, N_

_SETTING_KEYS = "1234567890"


def _change_setting(ui: Frontend, name: str, word: str = "") -> None:
    """Change one of the player's settings, and store it on the host. With no value, step to the next one."""
    settings = ui.session.settings
    if name not in SETTINGS:
        raise ActionError(ui._("Type one of these: {choices}.", choices=", ".join(SETTINGS)))
    label, values = SETTINGS[name]
    if word:
        # A language's code may be typed in any case, and with a hyphen.
        typed = word.lower().replace("-", "_")
        matches = [value for value in values if value.lower().replace("-", "_") == typed]
        if not matches:
            raise ActionError(ui._("Type one of these: {choices}.", choices=", ".join(values)))
        settings.chosen[name] = matches[0]
    else:
        settings.cycle(name)
    ui.session.save_settings()
    ui.tell_if_unseen(ui._("{option}: {value}.", option=ui._(label), value=ui._(values[settings[name]])))


def _setting_items(ui: Frontend) -> list[MenuItem]:
    """Return a menu item for each setting that this player may choose."""
    _ = ui._
    settings = ui.session.settings
    names = [name for name in SETTINGS if name not in settings.fixed]
    items = []
    for key, name in zip(_SETTING_KEYS, names, strict=False):
        label, values = SETTINGS[name]
        value = _(values[settings[name]])
        if settings.choice(name) == AUTO and name in settings.suggested:
            value = f"{_(values[AUTO])}: {value}"
        items.append(_SET.item(ui, name, key=key, label=_(label), value=value))
    return items


_SET = PlayerAction("set", _change_setting, usage="SETTING [VALUE]", menu_items=_setting_items)
_ACTIONS = (
    _SET,
    PlayerAction("language", lambda ui, code: _change_setting(ui, "language", code), usage="|".join(LANGUAGES)),
    account.RENAME,
    account.ADD_DEVICE,
    account.REJOIN,
    account.SHOW_CODE,
    account.PROFILE,
    ALERTS,
    OPERATORS_MENU,
)


def _open_settings_menu(ui: Frontend) -> None:
    notes = ui.session.rejoin_code_note
    ui.open_menu(Menu(lambda: ui._("Settings"), lambda: items_of(ui, _ACTIONS), notes, MenuKind.SETTINGS))


SETTINGS_MENU = PlayerAction("settings", _open_settings_menu, N_("settings"), keys="s", contains=_ACTIONS)
