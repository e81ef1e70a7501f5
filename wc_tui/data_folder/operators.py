"""Listing, adding and removing a host's operators.

A running host reads its operators from the database each time, so a change here takes effect at once.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from wc_net.storage import people
from wc_net.storage.people import Flag
from wc_net.storage.store import Store, WriteFailed
from wc_net.text import MAX_NAME, clean, folded
from wc_tui.data_folder.stores import shared_host_store
from wc_tui.errors import CommandError


def list_operators(folder: Path) -> list[str]:
    """Return the names of the host's operators."""
    with shared_host_store(folder) as store:
        return [player.name for player in people.flagged(store, Flag.OPERATOR)]


def add_operator(folder: Path, typed_name: str) -> str:
    """Make a player an operator, and lift any mute or ban. Returns their name as they spell it."""
    name = clean(typed_name, MAX_NAME)
    with _transaction(folder) as store:
        matches = people.present_named(store, name) or people.named(store, name)
        if not matches:
            raise CommandError(f"nobody is called {name!r} on this host. Have them connect first.")
        if len(matches) > 1:
            raise CommandError(
                f"{len(matches)} players have been called {name!r}. Run this while the right one is connected."
            )
        # Someone who is connected may not have been stored yet.
        player = store.player(matches[0].id) or matches[0]
        store.save_player(player)
        for flag in Flag:
            people.set_flag(store, player.id, flag, flag is Flag.OPERATOR)
    return player.name


def remove_operator(folder: Path, typed_name: str) -> str:
    """Make every operator with this name an ordinary player. Returns the name as they spell it."""
    name = clean(typed_name, MAX_NAME)
    with _transaction(folder) as store:
        matches = [player for player in people.flagged(store, Flag.OPERATOR) if folded(player.name) == folded(name)]
        if not matches:
            raise CommandError(f"{name!r} is not an operator. `operator list` shows who is.")
        for player in matches:
            people.set_flag(store, player.id, Flag.OPERATOR, False)
    return matches[0].name


@contextmanager
def _transaction(folder: Path) -> Iterator[Store]:
    """Open the host's store inside a transaction. Raises CommandError if that cannot be committed."""
    try:
        with shared_host_store(folder) as store, store.transaction():
            yield store
    except WriteFailed as error:
        raise CommandError(f"cannot save that: {error}.") from None
