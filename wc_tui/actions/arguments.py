"""Reading an action's arguments, and finding what it acts on. Each function raises an error for the player."""

from wc_core.bots import Level
from wc_core.view import View
from wc_net.protocol.errors import Code, Reason
from wc_net.protocol.tournaments import Tournament
from wc_tui.actions.action import ActionError, Frontend, UsageError
from wc_tui.client.table_session import TableSession
from wc_tui.text import wording

_SWITCH = {"on": True, "off": False}
_MAX_DIGITS = 4


def read_number(word: str, most: int, least: int = 1) -> int:
    """Return a whole number from `least` to `most`."""
    if not word.isdecimal() or len(word) > _MAX_DIGITS or not least <= int(word) <= most:
        raise UsageError
    return int(word)


def read_switch(word: str) -> bool:
    """Return True for "on", and False for "off"."""
    if word.lower() not in _SWITCH:
        raise UsageError
    return _SWITCH[word.lower()]


def write_switch(is_on: bool) -> str:
    """Return the argument that `read_switch` reads as this value."""
    return "on" if is_on else "off"


def read_level(ui: Frontend, word: str) -> Level:
    """Return the bot level with this name, or with no name the level that the player last chose."""
    if not word:
        return ui.state.bot_level
    if word.lower() not in list(Level):
        raise UsageError
    return Level(word.lower())


def table_on_host(ui: Frontend) -> TableSession:
    """Return the host's table at which the player is, even while they look at a local one."""
    if ui.session.table_session is None:
        raise ActionError(wording.refusal(ui._, Code.NOT_AT_TABLE))
    return ui.session.table_session


def shown_table(ui: Frontend) -> TableSession:
    """Return the table that the player is looking at, which may be a local one."""
    return ui.state.table_session or table_on_host(ui)


def shown_view(ui: Frontend) -> View:
    """Return the latest state of the game that the player is looking at."""
    view = shown_table(ui).latest.view
    if view is None:
        raise ActionError(wording.describe_reason(ui._, Reason.NO_GAME))
    return view


def followed_tournament(ui: Frontend) -> Tournament:
    """Return the tournament that the player follows."""
    if ui.session.tournament is None:
        raise ActionError(wording.describe_reason(ui._, Reason.NOT_ENTERED))
    return ui.session.tournament
