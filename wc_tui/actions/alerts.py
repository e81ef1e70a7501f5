"""Turning on and off the alerts that tell a player of their turn, at a table that waits."""

from msgspec.structs import replace

from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code
from wc_net.protocol.messages import Alerts
from wc_tui.actions.action import ActionError, Frontend, PlayerAction, UsageError
from wc_tui.actions.prompts import fixed_menu
from wc_tui.client.app_state import AppState
from wc_tui.text import wording
from wc_tui.text.i18n import N_

_COMMANDS = {
    "on": c.SetAlerts(),
    "test": c.SetAlerts(test=True),
    "new": c.SetAlerts(renew=True),
    "off": c.SetAlerts(on=False),
}
_WHILE_OFF = {"on": N_("Turn alerts on")}
_WHILE_ON = {
    "on": N_("Show my link"),
    "test": N_("Send a test"),
    "new": N_("Get a new link, and end the old one"),
    "off": N_("Turn alerts off"),
}


def _has_alerts(state: AppState) -> bool:
    """Return whether the host sends alerts."""
    return state.session.me is not None and state.session.me.alerts is not None


def _open_menu(ui: Frontend) -> None:
    """Say what alerts are, and offer what can be done about them."""
    labels = _WHILE_ON if ui.session.me and ui.session.me.alerts else _WHILE_OFF
    items = [ALERTS.item(ui, word, key=str(number), label=ui._(labels[word])) for number, word in enumerate(labels, 1)]
    note = ui._(
        "At a table that waits for absent players, the ntfy app on your phone can tell you when it is your turn."
    )
    ui.open_menu(fixed_menu(ui._("Alerts"), items, [note]))


def _set_alerts(ui: Frontend, word: str = "") -> None:
    """Do what the word says to the player's alerts, or with no word open their menu."""
    if not _has_alerts(ui.state):
        raise ActionError(wording.refusal(ui._, Code.NO_ALERTS))
    if not word:
        _open_menu(ui)
        return
    if word.lower() not in _COMMANDS:
        raise UsageError
    command = replace(_COMMANDS[word.lower()], language=ui.session.settings["language"])

    def show(alerts: Alerts) -> None:
        if not alerts.on:
            ui.tell([ui._("Alerts are off.")])
        elif command.test:
            ui.tell([ui._("A test is on its way.")])
        else:
            ui.show_link(
                alerts.url, [ui._("Alerts are on. Subscribe to this link in the ntfy app, and keep it to yourself.")]
            )

    ui.session.fetch(command, Alerts, show)


ALERTS: PlayerAction = PlayerAction(
    "alerts", _set_alerts, N_("Alerts for your turn"), keys="a", usage="[on|test|new|off]", when=_has_alerts
)
