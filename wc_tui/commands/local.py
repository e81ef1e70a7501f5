"""Running the app on this terminal, for `play` and `join`."""

import getpass
import os
import sys

from wc_tui.client.client import Client
from wc_tui.client.settings import Settings
from wc_tui.commands.signals import on_stop
from wc_tui.shell import Shell
from wc_tui.terminal.app import GameApp


def own_name() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError):
        return "guest"


def own_settings() -> Settings:
    # Windows' terminals have true colour, and set neither variable.
    return Settings({"COLORTERM": "truecolor", **os.environ} if sys.platform == "win32" else os.environ)


async def run_here(client: Client, *, alone: bool) -> str:
    shell = Shell(client, alone=alone)
    on_stop(shell.quit)
    return await GameApp(shell).play()
