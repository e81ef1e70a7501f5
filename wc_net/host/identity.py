"""Who a guest is. Identity comes from a verified key or a secret code, and never from a name."""

import secrets
from contextlib import suppress

from wc_net import codes, text
from wc_net.host.guest import Guest
from wc_net.lookalikes import looks
from wc_net.protocol.errors import Code, Refusal
from wc_net.storage import people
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

    @property
    def everyone(self) -> list[Guest]:
        return list(self._online.values())

    def guest_of(self, player: str) -> Guest | None:
        return self._online.get(player)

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

    def named(self, name: str) -> Player:
        """For an operator, or for muting: whoever is here under that name, or else whoever is stored under it."""
        wanted = text.folded(text.clean(name, text.MAX_NAME))
        online = [guest.player for guest in self._online.values() if text.folded(guest.player.name) == wanted]
        found = online or people.named(self._store, wanted)
        if not found:
            raise Refusal(Code.NO_SUCH_PERSON)
        return max(found, key=lambda player: bool(self._store.tables_of(player.id)))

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
        guest.ignored = people.ignored_by(self._store, player.id)
        self._online[player.id] = guest
        self.rename(player, player.name)
        return earlier is not None

    def depart(self, guest: Guest) -> None:
        if self._online.get(guest.player.id) is guest:
            del self._online[guest.player.id]
            self._release_name(guest.player)
            self._note(guest, here=False)

    def rename(self, player: Player, name: str) -> None:
        def taken(candidate: str) -> bool:
            return any(look in self._names for look in looks(candidate)) or self._store.name_is_held(
                candidate, player.id
            )

        self._release_name(player)
        player.name = text.unique(name, taken)
        if guest := self._online.get(player.id):
            self._names.update(dict.fromkeys(looks(player.name), player.id))
            self._note(guest, here=True)

    def _note(self, guest: Guest, *, here: bool) -> None:
        with suppress(WriteFailed), self._store.transaction():
            people.note_presence(self._store, guest.player, here=here and not guest.tv)
            if here and guest.peer.key and not guest.tv:
                people.note_device_seen(self._store, guest.peer.key)

    def _release_name(self, player: Player) -> None:
        for look in looks(player.name):
            if self._names.get(look) == player.id:
                del self._names[look]

    def remember(self, guest: Guest, table: str | None = None) -> None:
        """Save what can be saved. A full disk must not keep anyone out, and taking a seat saves again."""
        player = guest.player
        # Someone with no key who never sat down has nothing to come back to. One who is stored need not knock.
        if not guest.outside and (player.key or self._store.player(player.id)):
            with suppress(WriteFailed), self._store.transaction():
                self._store.save_player(player)
                if table:
                    self._store.note_visit(player.id, table)
