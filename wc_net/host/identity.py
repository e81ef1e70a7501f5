"""Who a guest is. Identity comes from a verified key or a secret code, and never from a name."""

import secrets
from contextlib import suppress

from wc_net import codes, text
from wc_net.host.guest import Guest
from wc_net.lookalikes import looks
from wc_net.protocol.errors import Code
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

    def recognise(self, key: str | None) -> Player | None:
        if key is None:
            return None
        # Someone who has not been saved yet is still one person on two terminals.
        online = next((guest.player for guest in self._online.values() if guest.player.key == key), None)
        return online or self._store.player_with_key(key)

    def with_code(self, typed: str) -> Player | None:
        code = codes.normal(typed)
        online = next((guest.player for guest in self._online.values() if guest.player.code == code), None)
        return online or self._store.player_with_code(code)

    @staticmethod
    def newcomer(key: str | None, name: str) -> Player:
        name = text.clean(name, text.MAX_NAME) or "guest"
        return Player(secrets.token_hex(8), name, key, None if key else codes.new_code())

    @staticmethod
    def nobody(name: str) -> Player:
        """Someone who cannot come back, and so is never stored."""
        return Player(secrets.token_hex(8), name)

    def arrive(self, guest: Guest, player: Player) -> bool:
        """Make `guest` this player's one connection. Returns whether it replaced another."""
        earlier = self._online.get(player.id)
        if earlier:
            earlier.close(Code.REPLACED)
        guest.player, guest.greeted = player, True
        self._online[player.id] = guest
        self.rename(player, player.name)
        return earlier is not None

    def depart(self, guest: Guest) -> None:
        if self._online.get(guest.player.id) is guest:
            del self._online[guest.player.id]
            self._release_name(guest.player)

    def rename(self, player: Player, name: str) -> None:
        def taken(candidate: str) -> bool:
            return any(look in self._names for look in looks(candidate)) or self._store.name_is_held(
                candidate, player.id
            )

        self._release_name(player)
        player.name = text.unique(name, taken)
        self._names.update(dict.fromkeys(looks(player.name), player.id))

    def _release_name(self, player: Player) -> None:
        for look in looks(player.name):
            if self._names.get(look) == player.id:
                del self._names[look]

    def remember(self, player: Player, table: str | None = None) -> None:
        """Save what can be saved. A full disk must not keep anyone out, and taking a seat saves again."""
        # Someone with no key who never sat down has nothing to come back to.
        if player.key or self._store.player_with_code(player.code or ""):
            with suppress(WriteFailed), self._store.transaction():
                self._store.save_player(player)
                if table:
                    self._store.note_visit(player.id, table)
