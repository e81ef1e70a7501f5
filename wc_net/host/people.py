"""Keeps track of who is connected, and as which player.

Identity comes from a verified key or a secret code, and never from a name.
"""

import secrets
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from wc_net import codes, text
from wc_net.host.guest import Guest
from wc_net.lookalikes import skeletons
from wc_net.protocol.errors import Code, Refusal
from wc_net.storage import people, tables
from wc_net.storage.rows import Player
from wc_net.storage.store import Store, Unreadable, WriteFailed


class People:
    """Keeps the connected guests by player id, finds players, and keeps their names unique.

    A newcomer's player is only in memory until there is a reason to store it, so each search looks in both.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._online: dict[str, Guest] = {}
        self._names: dict[str, str] = {}
        """The id of the connected player who has each name, keyed by each of the name's `skeletons`."""
        self._is_presence_stale = False
        """Whether the last attempt to store who is connected failed."""
        with suppress(Unreadable):
            store.index_names()
        with suppress(WriteFailed), store.transaction():
            people.clear_presence(store)
            people.drop_unused_ids(store)

    @property
    def everyone(self) -> list[Guest]:
        """All connected guests who have said hello."""
        return list(self._online.values())

    def guest_of(self, player: str) -> Guest | None:
        """Return the guest who is connected as this player, or None if the player is not connected."""
        return self._online.get(player)

    def is_stored(self, player: Player) -> bool:
        return self._store.player(player.id) is not None

    def recognise(self, key: str | None) -> Player | None:
        """Return the player who has this key, or None."""
        if key is None:
            return None
        # Someone who has not been saved yet is still one person on two terminals.
        online = (guest.player for guest in self._online.values() if guest.player.key == key)
        return self._store.player_with_key(key) or next(online, None)

    def with_code(self, typed: str) -> Player | None:
        """Return the player who has this rejoin code, or None."""
        code = codes.normalise(typed)
        online = (guest.player for guest in self._online.values() if guest.player.code == code)
        return self._store.player_with_code(code) or next(online, None)

    def is_known_name(self, name: str) -> bool:
        """Return whether any connected or stored player has this name."""
        return bool(self._all_named(name))

    def _all_named(self, name: str) -> list[Player]:
        """Return the connected players who have this name, or if there are none, the stored ones."""
        wanted = text.folded(text.clean(name, text.MAX_NAME))
        online = [guest.player for guest in self._online.values() if text.folded(guest.player.name) == wanted]
        return online or people.named(self._store, wanted)

    def named(self, name: str) -> Player:
        """Return the connected player who has this name, or else a stored one. Raises Refusal if there is neither.

        Of several, one who has a seat is preferred. This is never used for logging in.
        """
        found = self._all_named(name)
        if not found:
            raise Refusal(Code.NO_SUCH_PERSON)
        return max(found, key=lambda player: bool(tables.of_player(self._store, player.id)))

    @staticmethod
    def new_player(key: str | None, name: str) -> Player:
        """Make a player who is not yet stored. One who has no key gets a rejoin code."""
        name = text.clean(name, text.MAX_NAME) or "guest"
        return Player(secrets.token_hex(8), name, key, None if key else codes.new_code())

    @staticmethod
    def temporary_player(name: str) -> Player:
        """Make a player with no key and no code, who cannot come back and so is never stored."""
        return Player(secrets.token_hex(8), name)

    def with_unique_name(self, player: Player, name: str) -> Player:
        """Return the player under this name, with a number after it if it is someone else's."""

        def is_taken(candidate: str) -> bool:
            is_online = any(self._names.get(look, player.id) != player.id for look in skeletons(candidate))
            return is_online or self._store.name_is_held(candidate, player.id)

        return replace(player, name=text.unique(name, is_taken))

    def connect(self, guest: Guest, player: Player) -> None:
        """Make `guest` this player's connection. The caller has closed any other."""
        guest.player = self.with_unique_name(player, player.name)
        self._online[player.id] = guest
        self.update_in_memory(guest.player)
        self.reload_ignored(guest)

    def disconnect(self, guest: Guest) -> None:
        """Take a guest off the list of who is connected, unless another has already replaced them."""
        if self._online.get(guest.player.id) is guest:
            del self._online[guest.player.id]
            self._release_name(guest.player)
            self._note_presence(guest, here=False)

    def update_in_memory(self, player: Player) -> None:
        """Replace a connected guest's `player` with this newer version, without storing it."""
        if guest := self._online.get(player.id):
            self._release_name(guest.player)
            guest.player = player
            self._names.update(dict.fromkeys(skeletons(player.name), player.id))
            self._note_presence(guest, here=True)

    def save(self, player: Player) -> None:
        """Store a player, and change them in memory once that is committed. Call it inside a transaction."""
        self._store.save_player(player)
        self._store.after_commit(partial(self.update_in_memory, player))

    def save_if_possible(self, guest: Guest, table: str | None = None) -> None:
        """Store a guest's player if they could come back, and note their visit to `table`.

        A failed write is ignored, since a full disk must not keep anyone out. Taking a seat stores them again.
        """
        player = guest.player
        # A stored player need not knock, so storing one who is outside would let them in.
        if guest.is_outside:
            return
        # Someone with no key who never sat down has nothing to come back to.
        if player.key or self.is_stored(player):
            with suppress(WriteFailed), self._store.transaction():
                self._store.save_player(player)
                if guest.peer.key:
                    people.note_device_seen(self._store, guest.peer.key, guest.peer.device)
                if table:
                    tables.note_visit(self._store, player.id, table)

    def reload_ignored(self, guest: Guest) -> None:
        """Read from storage whom this guest has muted."""
        guest.ignored = people.ignored_by(self._store, guest.player.id)

    def _note_presence(self, guest: Guest, *, here: bool) -> None:
        """Store whether a player is connected, for the command line to read, and when their device was last seen."""
        try:
            with self._store.transaction():
                if self._is_presence_stale:
                    self._rewrite_presence()
                people.note_presence(self._store, guest.player, here=here and not guest.tv)
                if here and guest.peer.key and not guest.tv:
                    people.note_device_seen(self._store, guest.peer.key, guest.peer.device)
        except WriteFailed:
            self._is_presence_stale = True
        else:
            self._is_presence_stale = False

    def _rewrite_presence(self) -> None:
        """Store who is connected afresh, so that no name is left from someone who went while writes were failing."""
        people.clear_presence(self._store)
        for guest in self._online.values():
            people.note_presence(self._store, guest.player, here=not guest.tv)

    def _release_name(self, player: Player) -> None:
        """Free a player's name for other connected players to use."""
        for look in skeletons(player.name):
            if self._names.get(look) == player.id:
                del self._names[look]
