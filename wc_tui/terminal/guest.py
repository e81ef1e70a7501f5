"""What a guest gets when they connect with plain ssh."""

from functools import partial
from typing import cast

from textual.driver import Driver

from wc_net.ssh.session import Terminal
from wc_net.text import inert
from wc_tui import wording
from wc_tui.client.client import Arrival, Client, join_command
from wc_tui.client.settings import Settings
from wc_tui.i18n import N_
from wc_tui.shell import QUIT, Shell
from wc_tui.terminal import internals
from wc_tui.terminal.app import GameApp
from wc_tui.terminal.driver import ChannelDriver, window_size

_COMMANDS = (
    ("", N_("the lobby")),
    ("join TABLE [CODE]", N_("straight to that table, which is made if it is new")),
    ("watch TABLE [CODE]", N_("watch that table")),
    ("rejoin CODE", N_("get your seat back, if you have no SSH key")),
    ("plain [COMMAND]", N_("any of these in lines of text, for screen readers")),
)


def parse(command: str, user: str) -> tuple[Arrival, bool] | None:
    """Where the words after `ssh HOST` lead, and whether in plain mode. None if they mean nothing."""
    words = command[:300].split()
    plain = words[:1] == ["plain"]
    verb, *rest = words[plain:] or [""]
    if verb in ("join", "watch") and rest:
        return Arrival(user, join=join_command(" ".join(rest).strip("'\""), watch=verb == "watch")), plain
    if verb == "rejoin" and rest:
        return Arrival(user, rejoin_code="".join(rest)), plain
    return None if verb else (Arrival(user), plain)


def farewell(client: Client, ending: str) -> list[str]:
    _ = client.settings.translator
    lines = [_("Thanks for playing!") if ending == QUIT else wording.refusal(_, ending)]
    if client.me and client.me.code and client.has_sat:
        lines.append(_("Your rejoin code is {code}.", code=client.me.code))
    return lines


async def serve(terminal: Terminal) -> int:
    """Returns the exit status that the guest's ssh will have."""
    settings = Settings(terminal.environment)
    newline = "\r\n" if terminal.size else "\n"
    parsed = parse(terminal.command, terminal.user)
    if parsed is None:
        _ = settings.translator
        usage = [f"  {words:20} {_(meaning)}" for words, meaning in _COMMANDS]
        lines = [_("This is a game of Winner's Circle, and not a shell. After `ssh -t HOST` you can put:"), *usage]
        terminal.write_error(newline.join([*lines, ""]).encode())
        return 2
    arrival, _plain = parsed
    client = Client(terminal.connection, settings, arrival)
    app = GameApp(Shell(client), cast(type[Driver], partial(ChannelDriver, terminal=terminal)))
    internals.leave_output_alone(app)
    ending = await app.play(window_size(terminal))
    terminal.write("".join(inert(line) + newline for line in farewell(client, ending)).encode())
    return 0
