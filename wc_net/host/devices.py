"""One person on several devices: linking them, dropping them, and erasing the person."""

import hashlib

from msgspec.structs import replace

from wc_net import codes
from wc_net.host import boards
from wc_net.host.guest import Guest
from wc_net.host.registry import Tables
from wc_net.host.services import Services, saved
from wc_net.host.table import seating
from wc_net.log import log
from wc_net.protocol.errors import Code, Refusal, require
from wc_net.protocol.messages import DeviceInfo, Link, Profile
from wc_net.storage import people, results, tournaments
from wc_net.storage.rows import Player

LINK_SECONDS = 600
MAX_DEVICES = 20
BROWSER = "web:"


def _id_of(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[:12]


class Devices:
    def __init__(self, services: Services, tables: Tables) -> None:
        self._store, self._clock, self._tables = services.store, services.clock, tables
        self._links: dict[str, tuple[str, float]] = {}
        """For each player who has asked, their latest code and the date at which it ends."""

    def offer_link(self, guest: Guest) -> Link:
        player, now = guest.player, self._clock.date()
        require(len(people.devices(self._store, player.id)) < MAX_DEVICES, Code.TOO_MANY_DEVICES)
        with saved(self._store):
            self._store.save_player(player)
        self._links = {owner: link for owner, link in self._links.items() if link[1] > now}
        self._links[player.id] = (code := codes.new_code()), now + LINK_SECONDS
        return Link(code, LINK_SECONDS, guest.peer.web and f"{guest.peer.web}/link#{code}")

    def owner_of_link(self, typed: str) -> Player | None:
        code, now = codes.normal(typed), self._clock.date()
        owner = next((owner for owner, link in self._links.items() if link[0] == code and link[1] > now), None)
        return self._store.player(owner) if owner else None

    def is_blank(self, key: str) -> bool:
        """Whether a device is nobody, or somebody who has never sat down."""
        was = self._store.player_with_key(key)
        return not (was and (self._store.tables_of(was.id) or results.latest(self._store, was.id, 1)))

    def link(self, player: Player, key: str | None, was: Player | None) -> Player:
        """Use up this player's link, for a device that has this key or none. `was` is who the device has been."""
        if was and was.id != player.id:
            for name in self._store.tables_of(was.id):
                if table := self._tables.find(name):
                    table.change(seating.merge(table.state, was.id, player.id))
        with saved(self._store):
            if was and was.id != player.id:
                people.merge(self._store, was.id, player.id)
                tournaments.merge(self._store, was.id, player.id)
            if key:
                people.add_device(self._store, player.id, key)
            # A device with no key needs a way back. The code that it had still serves, if it can.
            player.code = player.code or (was and was.code) or (None if key else codes.new_code())
            self._store.save_player(player)
        self._links.pop(player.id, None)
        log.info("%r has added a device", player.name)
        return self._store.player(player.id) or player

    def profile(self, guest: Guest) -> Profile:
        player = guest.player
        listed = tuple(
            DeviceInfo(_id_of(key), None if key.startswith(BROWSER) else key, added, seen, key == guest.peer.key)
            for key, added, seen in people.devices(self._store, player.id)
        )
        return Profile(listed, boards.ratings_over_time(self._store, player.id), boards.rivals(self._store, player.id))

    def drop(self, guest: Guest, device: str) -> None:
        """Remove one of the guest's devices, and end the rejoin code and the link, which that device may know.

        The device in use is refused, so that nobody is locked out.
        """
        player = guest.player
        keys = [each.key for each in people.devices(self._store, player.id)]
        dropped = next((key for key in keys if _id_of(key) == device), None)
        if dropped is None:
            raise Refusal(Code.NO_SUCH_DEVICE)
        require(dropped != guest.peer.key, Code.NOT_NOW)
        code = codes.new_code() if player.code else None
        with saved(self._store):
            people.drop_device(self._store, dropped)
            self._store.save_player(replace(player, code=code))
        player.code = code
        if player.key == dropped:
            player.key = next((key for key in keys if key != dropped), None)
        self._links.pop(player.id, None)
        log.info("%r has dropped a device", player.name)

    def replace_code(self, player: Player) -> None:
        renewed = replace(player, code=codes.new_code())
        with saved(self._store):
            self._store.save_player(renewed)
        player.code = renewed.code
        self._links.pop(player.id, None)

    def erase(self, player: Player) -> None:
        """Their seats are given up first, so that no game waits for nobody."""
        for name in self._store.tables_of(player.id):
            if table := self._tables.find(name):
                table.change(seating.vacate(table.state, table.state.seats_of(player.id)))
        with saved(self._store):
            people.erase(self._store, player.id)
        self._store.empty_log()
        self._links.pop(player.id, None)
