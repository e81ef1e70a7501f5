"""What a guest gets when they connect with plain ssh."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import suppress

from wc_net.connection import Connection, ConnectionFailed
from wc_net.invitation import MAX_LENGTH
from wc_net.protocol.commands import AskTurns
from wc_net.protocol.messages import Lobby
from wc_net.ssh.session import Terminal
from wc_net.text import inert
from wc_net.workers import Workers
from wc_tui.app import GameApp
from wc_tui.client.destination import Destination, join_command
from wc_tui.client.session import farewell
from wc_tui.client.settings import Settings
from wc_tui.client.tv import session_for
from wc_tui.client.visit import Visit
from wc_tui.plain.lines import PipedLines, TypedLines
from wc_tui.plain.session import PlainSession
from wc_tui.terminal.allowance import allowance, meter_tasks, new_allowance
from wc_tui.text.i18n import N_, Translator
from wc_tui.text.wording import race_of

# On a host, a late frame means that other guests' keys are waiting too.
# On Windows, timers and the clock each tick only every 15.6 ms.
_OVERLOADED = 0.04 if sys.platform == "win32" else 0.008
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


def parse(command: str, user: str) -> tuple[Destination, bool] | None:
    """Where the words after `ssh HOST` lead, and whether in plain mode. None if they mean nothing."""
    words = command[:MAX_LENGTH].split()
    plain = words[:1] == ["plain"]
    verb, *rest = (words[1:] if plain else words) or [""]
    if verb in ("join", "watch") and rest:
        return Destination(user, join=join_command(" ".join(rest).strip("'\""), watch=verb == "watch")), plain
    if verb == "tv" and not plain:
        table = " ".join(word for word in rest if word != _NO_CHAT).strip("'\"")
        join = join_command(table, watch=True) if table else None
        return Destination(user, join, tv=True, chat=_NO_CHAT not in rest), False
    if verb == "tournament" and rest:
        return Destination(user, tournament=" ".join(rest).strip("'\"")), plain
    if verb == "rejoin" and rest:
        return Destination(user, rejoin_code="".join(rest)), plain
    return None if verb else (Destination(user), plain)


async def _turns(_: Translator, connection: Connection) -> list[str]:
    connection.send(AskTurns())
    with suppress(ConnectionFailed):
        if isinstance(answer := await connection.receive(), Lobby):
            return [f"{table.name}: " + race_of(_, table.race, sprint=table.sprint) for table in answer.tables]
    return []


async def run_as_a_guest(make_app: Callable[[], GameApp]) -> str:
    """Run an app within its share of the processor."""
    allowance.set(new_allowance())
    meter_tasks()
    app = make_app()
    app.settings.lateness = _OVERLOADED
    return await asyncio.create_task(app.play())


async def serve(workers: Workers, terminal: Terminal) -> int:
    """Returns the exit status that the guest's ssh will have."""
    settings = Settings(terminal.environment)
    newline = "\r\n" if terminal.size else "\n"
    if terminal.command.split() == ["turns"]:
        lines = await _turns(settings.translator, terminal.connection)
        terminal.write(settings.charset.encode("".join(inert(line) + newline for line in lines)))
        return 0
    parsed = parse(terminal.command, terminal.user)
    if parsed is None:
        _ = settings.translator
        usage = [f"  {words:20} {_(meaning)}" for words, meaning in _COMMANDS]
        lines = [_("This is a game of Winner's Circle, and not a shell. After `ssh -t HOST` you can put:"), *usage]
        terminal.write_error(settings.charset.encode(newline.join([*lines, ""])))
        return 2
    destination, plain = parsed
    no_screen = terminal.size is None or terminal.environment["TERM"] in ("dumb", "unknown")
    if destination.tv and no_screen:
        words = settings.translator("The TV needs a terminal. Use: ssh -t HOST tv")
        terminal.write_error(settings.charset.encode(words + newline))
        return 2
    session = session_for(terminal.connection, settings, destination)

    def write(words: str) -> None:
        terminal.write(settings.charset.encode(words.replace("\n", newline)))

    if plain or no_screen:
        plain_mode = PlainSession(session, workers, write)
        encoding = settings.charset.encoding
        lines_in = TypedLines(plain_mode, write, encoding) if terminal.size else PipedLines(plain_mode, encoding)
        terminal.listen(lines_in.feed)
        if not plain and terminal.size is None:
            write(
                settings.translator("This is plain mode, since ssh sent no terminal. For the full game, use ssh -t.")
                + "\n"
            )
        ending = await plain_mode.run()
    else:
        ending = await run_as_a_guest(lambda: GameApp(Visit(session, workers), terminal))
    write("".join(inert(line) + "\n" for line in farewell(session, ending)))
    return 0
