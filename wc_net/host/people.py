"""Who is connected, and as which player. Identity comes from a verified key or a secret code, and never from a name."""

import secrets
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from wc_net import codes, text
from wc_net.host.guest import Guest
from wc_net.lookalikes import looks
from wc_net.protocol.errors import Code, Refusal
from wc_net.storage import people, tables
from wc_net.storage.rows import Player
from wc_net.storage.store import Store, Unreadable, WriteFailed


class People:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._online: dict[str, Guest] = {}
        self._names: dict[str, str] = {}
        """Who is online under each look of a name."""
        with suppress(Unreadable):
            store.index_names()
        with suppress(WriteFailed), store.transaction():
            people.clear_presence(store)
            people.drop_unused_ids(store)

    @property
    def everyone(self) -> list[Guest]:
        return list(self._online.values())

    def guest_of(self, player: str) -> Guest | None:
        return self._online.get(player)

    def is_stored(self, player: Player) -> bool:
        return self._store.player(player.id) is not None

    def recognise(self, key: str | None) -> Player | None:
        if key is None:
            return None
        # Someone who has not been saved yet is still one person on two terminals.
        online = (guest.player for guest in self._online.values() if guest.player.key == key)
        return self._store.player_with_key(key) or next(online, None)

    def with_code(self, typed: str) -> Player | None:
        code = codes.normal(typed)
        online = (guest.player for guest in self._online.values() if guest.player.code == code)
        return self._store.player_with_code(code) or next(online, None)

    def is_known_name(self, name: str) -> bool:
        return bool(self._all_named(name))

    def _all_named(self, name: str) -> list[Player]:
        wanted = text.folded(text.clean(name, text.MAX_NAME))
        online = [guest.player for guest in self._online.values() if text.folded(guest.player.name) == wanted]
        return online or people.named(self._store, wanted)

    def named(self, name: str) -> Player:
        """Return whoever is here under a name, or else whoever is stored under it. It is never used for logging in."""
        found = self._all_named(name)
        if not found:
            raise Refusal(Code.NO_SUCH_PERSON)
        return max(found, key=lambda player: bool(tables.of_player(self._store, player.id)))

    @staticmethod
    def new_player(key: str | None, name: str) -> Player:
        name = text.clean(name, text.MAX_NAME) or "guest"
        return Player(secrets.token_hex(8), name, key, None if key else codes.new_code())

    @staticmethod
    def temporary_player(name: str) -> Player:
        """Make a player who cannot come back, and so is never stored."""
        return Player(secrets.token_hex(8), name)

    def with_unique_name(self, player: Player, name: str) -> Player:
        """Return the player under this name, with a number after it if it is someone else's."""

        def is_taken(candidate: str) -> bool:
            is_online = any(self._names.get(look, player.id) != player.id for look in looks(candidate))
            return is_online or self._store.name_is_held(candidate, player.id)

        return replace(player, name=text.unique(name, is_taken))

    def connect(self, guest: Guest, player: Player) -> None:
        """Make `guest` this player's connection. Any other has been closed."""
        guest.player = self.with_unique_name(player, player.name)
        self._online[player.id] = guest
        self.update_in_memory(guest.player)
        self.reload_ignored(guest)

    def disconnect(self, guest: Guest) -> None:
        if self._online.get(guest.player.id) is guest:
            del self._online[guest.player.id]
            self._release_name(guest.player)
            self._note_presence(guest, here=False)

    def update_in_memory(self, player: Player) -> None:
        """Change a connected player in memory alone."""
        if guest := self._online.get(player.id):
            self._release_name(guest.player)
            guest.player = player
            self._names.update(dict.fromkeys(looks(player.name), player.id))
            self._note_presence(guest, here=True)

    def save(self, player: Player) -> None:
        """Store a player, and change them in memory once that is committed. Call it inside a transaction."""
        self._store.save_player(player)
        self._store.after_commit(partial(self.update_in_memory, player))

    def save_if_possible(self, guest: Guest, table: str | None = None) -> None:
        """Store a guest if possible. A full disk must not keep anyone out, and taking a seat stores them again."""
        player = guest.player
        # Someone with no key who never sat down has nothing to come back to. One who is stored need not knock.
        if not guest.is_outside and (player.key or self.is_stored(player)):
            with suppress(WriteFailed), self._store.transaction():
                self._store.save_player(player)
                if table:
                    tables.note_visit(self._store, player.id, table)

    def reload_ignored(self, guest: Guest) -> None:
        guest.ignored = people.ignored_by(self._store, guest.player.id)

    def _note_presence(self, guest: Guest, *, here: bool) -> None:
        with suppress(WriteFailed), self._store.transaction():
            people.note_presence(self._store, guest.player, here=here and not guest.tv)
            if here and guest.peer.key and not guest.tv:
                people.note_device_seen(self._store, guest.peer.key)

    def _release_name(self, player: Player) -> None:
        for look in looks(player.name):
            if self._names.get(look) == player.id:
                del self._names[look]
