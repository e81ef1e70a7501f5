"""Sets a host up to send alerts through ntfy. Importing this loads aiohttp."""

from wc_net.alerts import Alert, AlertKind
from wc_net.ntfy import Notification, NtfySender, NtfyServer
from wc_net.server_context import ServerContext
from wc_tui.client.directions import page_path
from wc_tui.text.i18n import ENGLISH, LANGUAGES, N_, translator

_MESSAGES = {
    AlertKind.TURN: N_("It is your turn at {table}."),
    AlertKind.GAME_OVER: N_("The game at {table} is over. Come and see who won."),
    AlertKind.TEST: N_("This is a test. Alerts reach you."),
}


def describe(site: str | None, alert: Alert) -> Notification:
    """Put an alert into its player's language. With the address of the host's `site`, it links to its table."""
    _ = translator(alert.language if alert.language in LANGUAGES else ENGLISH)
    path = page_path("join", alert.table, None) if alert.table else "/"
    return Notification("Winner's Circle", _(_MESSAGES[alert.kind], table=alert.title), site and site + path)


def build_alert_sender(server: NtfyServer, server_context: ServerContext) -> NtfySender:
    """Return a sender whose alerts link to this host's web server, if it has one."""
    return NtfySender(server, lambda alert: describe(server_context.web_address(), alert))
