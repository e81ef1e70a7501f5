"""Parses the words that a guest may put after `ssh HOST`."""

from typing import NamedTuple

from wc_net.invitation import MAX_LENGTH
from wc_tui.client.destination import Destination, join_command
from wc_tui.text.i18n import N_, Translator

_NO_CHAT = "--no-chat"
_COMMANDS = (
    ("", N_("the lobby")),
    ("join TABLE [CODE]", N_("straight to that table, which is made if it is new")),
    ("watch TABLE [CODE]", N_("watch that table")),
    ("tournament NAME", N_("enter that tournament, or come back to it")),
    ("tv [TABLE [CODE]]", N_("a screen for the room, which needs no keys; add --no-chat to hide chat")),
    ("rejoin CODE", N_("get your seat back, if you have no SSH key")),
    ("plain [COMMAND]", N_("any of these but the TV in lines of text, for screen readers")),
    ("turns", N_("list the tables at which it is your turn")),
)


class SshCommand(NamedTuple):
    """Where a guest has asked to go, and whether in plain mode."""

    destination: Destination
    plain: bool


def parse_ssh_command(command: str, user: str) -> SshCommand | None:
    """Return what the words after `ssh HOST` ask for, or None if they mean nothing."""
    words = command[:MAX_LENGTH].split()
    plain = words[:1] == ["plain"]
    destination = _parse_destination(words[1:] if plain else words, user)
    if destination is None or (plain and destination.tv):
        return None
    return SshCommand(destination, plain)


def _parse_destination(words: list[str], user: str) -> Destination | None:
    """Return where words such as `join friday` lead, or None if they mean nothing. No words lead to the lobby."""
    if not words:
        return Destination(user)
    verb, *rest = words
    if verb in ("join", "watch") and rest:
        return Destination(user, join=join_command(_unquoted(rest), watch=verb == "watch"))
    if verb == "tv":
        table = _unquoted([word for word in rest if word != _NO_CHAT])
        join = join_command(table, watch=True) if table else None
        return Destination(user, join, tv=True, chat=_NO_CHAT not in rest)
    if verb == "tournament" and rest:
        return Destination(user, tournament=_unquoted(rest))
    if verb == "rejoin" and rest:
        return Destination(user, rejoin_code="".join(rest))
    return None


def _unquoted(words: list[str]) -> str:
    """Join words with spaces, and remove any quotation marks around the whole."""
    return " ".join(words).strip("'\"")


def usage_lines(_: Translator) -> list[str]:
    """Return the help that is shown for a command that means nothing."""
    heading = _("This is a game of Winner's Circle, and not a shell. After `ssh -t HOST` you can put:")
    return [heading, *(f"  {words:20} {_(meaning)}" for words, meaning in _COMMANDS)]
