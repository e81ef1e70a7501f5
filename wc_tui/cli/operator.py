"""`winners-circle operator`. A running host looks these up each time, so it needs no telling."""

import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from wc_net.clock import Clock
from wc_net.storage import folder, people, schema
from wc_net.storage.people import Flag
from wc_net.storage.store import Store, WriteFailed
from wc_net.text import MAX_NAME, clean, folded, inert
from wc_tui.cli import BAD_INPUT, DONE, CommandError
from wc_tui.cli.folder import data_folder, explained, own_store

_PATIENCE_SECONDS = 5


@contextmanager
def _store(path: Path) -> Iterator[Store]:
    database = folder.database(path, "host")
    if not os.path.exists(database):
        raise CommandError(f"no host has used {path}. Start one, or name its folder with --data-dir.")
    if not schema.is_current(database):
        # Only with the folder to itself may it be migrated.
        with own_store(path, "host"):
            pass
    with closing(schema.connect(database, timeout=_PATIENCE_SECONDS)) as db:
        yield Store(db, Clock())


def run(arguments: Namespace) -> int:
    if (arguments.action == "list") != (arguments.name is None):
        raise CommandError("use `operator add NAME`, `operator remove NAME` or `operator list`.", BAD_INPUT)
    with explained(), _store(data_folder(arguments)) as store:
        if arguments.action == "list":
            print("".join(inert(player.name) + "\n" for player in people.flagged(store, Flag.OPERATOR)), end="")
            return DONE
        try:
            with store.transaction():
                said = (_add if arguments.action == "add" else _remove)(store, clean(arguments.name, MAX_NAME))
        except WriteFailed as error:
            raise CommandError(f"cannot save that: {error}.") from None
    print(said)
    return DONE


def _add(store: Store, name: str) -> str:
    found = people.present_named(store, name) or people.named(store, name)
    if not found:
        raise CommandError(f"nobody is called {name!r} on this host. Have them connect first.")
    if len(found) > 1:
        raise CommandError(
            f"{len(found)} players have been called {name!r}. Run this while the right one is connected."
        )
    player = store.player(found[0].id) or found[0]
    store.save_player(player)
    for flag in Flag:
        people.set_flag(store, player.id, flag, flag is Flag.OPERATOR)
    return f"{player.name} is an operator. Their screen is under o in the lobby."


def _remove(store: Store, name: str) -> str:
    found = [player for player in people.flagged(store, Flag.OPERATOR) if folded(player.name) == folded(name)]
    if not found:
        raise CommandError(f"{name!r} is not an operator. `operator list` shows who is.")
    for player in found:
        people.set_flag(store, player.id, Flag.OPERATOR, False)
    return f"{found[0].name} is no longer an operator."
