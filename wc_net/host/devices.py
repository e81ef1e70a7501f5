"""Lets one person play from several devices, by link codes and rejoin codes.

A link code works once, for ten minutes. It adds a device to a player for good, or lends the player to a device for an
evening. A rejoin code works until it is replaced, and is how someone with no key comes back.
"""

import hashlib
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from wc_net import codes
from wc_net.host import progress, stats
from wc_net.host.accounts import Accounts
from wc_net.host.guest import Guest
from wc_net.host.people import People
from wc_net.host.services import Services, transaction_or_refuse
from wc_net.host.welcome import Welcomer
from wc_net.log import log
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code, Reason, Refusal, require, require_now
from wc_net.protocol.messages import DeviceInfo, Link, Profile
from wc_net.storage import people, results
from wc_net.storage.rows import Player
from wc_net.storage.store import EVENING_SECONDS

LINK_SECONDS = 600
MAX_DEVICES = 20
_BROWSER_KEY_PREFIX = "web:"


class _OpenLink(NamedTuple):
    """A link code that has been given out and not yet used."""

    code: str
    expires: float


class _Loan(NamedTuple):
    """Permission for the device with this key to be another player, by giving this code, until it expires."""

    code: str
    key: str
    expires: float


def _device_id(key: str) -> str:
    """Return the short id by which clients refer to a device. It does not reveal the key."""
    return hashlib.sha256(key.encode()).hexdigest()[:12]


def _describe_device(device: people.DeviceRow, guest: Guest) -> DeviceInfo:
    """Return what a guest is told about one of their devices."""
    is_in_use = device.key == guest.peer.key
    fingerprint = None if device.key.startswith(_BROWSER_KEY_PREFIX) else device.key
    description = guest.peer.device if is_in_use else device.description
    return DeviceInfo(_device_id(device.key), fingerprint, device.added, device.seen, is_in_use, description)


class Devices:
    """Keeps the open links and loans, and handles the commands about a player's devices."""

    def __init__(self, services: Services, connected: People, accounts: Accounts, welcomer: Welcomer) -> None:
        self._store = services.store
        self._clock = services.clock
        self._people = connected
        self._accounts = accounts
        self._welcomer = welcomer
        self._links: dict[str, _OpenLink] = {}
        """The latest link of each player who has asked for one."""
        self._loans: dict[str, _Loan] = {}

    def offer_link(self, guest: Guest, _command: c.AskLink) -> None:
        """Send the guest a new link code, which replaces any that they had."""
        player = guest.player
        require(len(people.devices(self._store, player.id)) < MAX_DEVICES, Code.TOO_MANY_DEVICES)
        with transaction_or_refuse(self._store):
            self._store.save_player(player)
        now = self._clock.date()
        code = codes.new_code()
        self._links = {owner: link for owner, link in self._links.items() if link.expires > now}
        self._links[player.id] = _OpenLink(code, now + LINK_SECONDS)
        url = guest.peer.web and f"{guest.peer.web}/link#{code}"
        guest.send(Link(code, LINK_SECONDS, url))

    def owner_of_link(self, typed: str) -> Player | None:
        """Return the player whose link has this code, or None if there is none or it has expired."""
        code = codes.normalise(typed)
        now = self._clock.date()
        for owner, link in self._links.items():
            if link.code == code and link.expires > now:
                return self._store.player(owner)
        return None

    def end_link(self, player: str) -> None:
        """Make a player's link code stop working."""
        self._links.pop(player, None)

    def lend(self, player: Player, guest: Guest, code: str) -> None:
        """Use up a player's link to lend that player to the guest's device, without adding the device to them.

        A phone's connection drops whenever its screen locks, so the code goes on working for an evening, for that key.
        """
        self.end_link(player.id)
        if guest.peer.key:
            self._loans[player.id] = _Loan(codes.normalise(code), guest.peer.key, self._clock.date() + EVENING_SECONDS)

    def lender(self, guest: Guest, typed: str) -> Player | None:
        """Return the player whom the guest's device has borrowed with this code, or None."""
        for owner, loan in self._loans.items():
            is_this_loan = loan.code == codes.normalise(typed) and loan.key == guest.peer.key
            if is_this_loan and loan.expires > self._clock.date():
                return self._store.player(owner)
        return None

    def end_loan(self, player: str) -> None:
        """Stop any device that has borrowed this player from reconnecting as them."""
        self._loans.pop(player, None)

    def add(self, player: Player, key: str | None, previous: Player | None) -> Player:
        """Add a device to a player for good, and return the player as now stored.

        `key` is the device's key, if it has one. `previous` is the player that the device has been until now, who is
        merged into `player`. Raises Refusal if the two cannot be merged.
        """
        merged_id = previous.id if previous and previous.id != player.id else None
        if merged_id:
            obstacle = self._accounts.obstacle_to_merging(merged_id, player.id)
            if obstacle:
                raise Refusal(Code.NOT_NOW, obstacle)
        if key is None and player.code is None:
            # A device with no key needs a rejoin code. If it had one before, that one goes on working.
            player = replace(player, code=previous.code if previous and previous.code else codes.new_code())
        with transaction_or_refuse(self._store):
            self._store.save_player(replace(player, code=None))
            if merged_id:
                self._accounts.merge(merged_id, player.id)
            if key:
                people.add_device(self._store, player.id, key)
            self._people.save(replace(player, key=player.key or key))
            self._store.after_commit(partial(self.end_link, player.id))
        log.info("%r has added a device", player.name)
        return self._store.player(player.id) or player

    def send_profile(self, guest: Guest, _command: c.AskProfile) -> None:
        """Send the guest their devices, their progress and their record against rivals."""
        player = guest.player.id
        listed = tuple(_describe_device(device, guest) for device in people.devices(self._store, player))
        ratings = stats.ratings_over_time(self._store, player)
        accuracies, weakness = progress.accuracies_and_weakness(self._store, player)
        beaten = tuple(sorted(results.bots_beaten(self._store, player)))
        guest.send(Profile(listed, ratings, stats.rivals(self._store, player), accuracies, weakness, beaten))

    def drop(self, guest: Guest, command: c.DropDevice) -> None:
        """Remove one of the guest's devices, and end the rejoin code and the link, which that device may know.

        The device in use is refused, so that nobody is locked out.
        """
        player = guest.player
        keys = [each.key for each in people.devices(self._store, player.id)]
        dropped = next((key for key in keys if _device_id(key) == command.device), None)
        if dropped is None:
            raise Refusal(Code.NO_SUCH_DEVICE)
        require_now(dropped != guest.peer.key, Reason.DEVICE_IN_USE)
        keys.remove(dropped)
        # Someone who drops their last device is left with only a code to come back by.
        code = codes.new_code() if player.code or not keys else None
        with transaction_or_refuse(self._store):
            people.drop_device(self._store, dropped)
            self._people.save(replace(player, key=min(keys, default=None), code=code))
        self.end_link(player.id)
        log.info("%r has dropped a device", player.name)
        self._welcomer.send(guest, with_the_code=True)

    def replace_code(self, guest: Guest, _command: c.NewCode) -> None:
        """Give the guest a new rejoin code. Their old one and any open link stop working."""
        with transaction_or_refuse(self._store):
            self._people.save(replace(guest.player, code=codes.new_code()))
        self.end_link(guest.player.id)
        self._welcomer.send(guest, with_the_code=True)
