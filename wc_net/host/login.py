"""Works out which player a guest is: from their key when they say hello, or later from a code."""

from contextlib import suppress

from wc_net import codes
from wc_net.admission import CodeGuesses
from wc_net.host import stats
from wc_net.host.accounts import Accounts
from wc_net.host.approvals import newcomers_knock
from wc_net.host.devices import Devices
from wc_net.host.guest import Guest
from wc_net.host.own_account import OwnAccount
from wc_net.host.people import People
from wc_net.host.place import Nowhere, Outside, Place, Unidentified
from wc_net.host.places import Places
from wc_net.host.services import Services
from wc_net.host.welcome import Welcomer
from wc_net.host.working_codes import WorkingCodes
from wc_net.log import log
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code, Reason, Refusal, require, require_now
from wc_net.protocol.messages import VERSION, MergeOffer
from wc_net.storage import people
from wc_net.storage.people import Flag
from wc_net.storage.rows import Player


def _how_connected(guest: Guest) -> str:
    """Return the words with which the log describes a guest's connection."""
    if guest.is_browser:
        return "in a browser"
    return "with a key" if guest.peer.key else "with no key"


class Logins:
    """Handles `Hello` and `Rejoin`, the two commands that decide which player a guest is."""

    def __init__(
        self,
        services: Services,
        connected: People,
        places: Places,
        accounts: Accounts,
        own_account: OwnAccount,
        devices: Devices,
        welcomer: Welcomer,
        working_codes: WorkingCodes,
        guesses: CodeGuesses,
    ) -> None:
        self._store = services.store
        self._people = connected
        self._places = places
        self._accounts = accounts
        self._own_account = own_account
        self._devices = devices
        self._welcomer = welcomer
        self._working_codes = working_codes
        self._guesses = guesses
        self._keys_just_added: set[str | None] = set()
        """The browsers that have been added to a player on the login page, and have yet to say hello."""
        places.moved.add(self._store_namesake_who_has_answered)

    def greet(self, guest: Guest, hello: c.Hello) -> None:
        """Log a guest in as the player who has their key, or else as a new player.

        A guest who is banned, or who speaks no version of the protocol that this host does, is disconnected.
        """
        require_now(not guest.is_identified, Reason.GREETED)
        if VERSION not in hello.versions:
            log.info("refused %s: it speaks no version of the protocol that this host does", guest.peer.address)
            guest.close(Code.UNSUPPORTED_VERSION)
            return
        guest.apply_hello(hello)
        # A TV gets a player of its own, since the laptop that drives it may also be playing, with the same key.
        known = self._people.temporary_player("TV") if hello.tv else self._people.recognise(guest.peer.key)
        if known and people.has_flag(self._store, known.id, Flag.BANNED):
            log.info("refused %s: %r is banned", guest.peer.address, known.name)
            guest.close(Code.BANNED)
            return
        player = known or self._newcomer(guest, hello.name)
        is_added = not hello.tv and guest.peer.key in self._keys_just_added
        if is_added:
            self._keys_just_added.remove(guest.peer.key)
        self._log_in(guest, player, known=known is not None, is_added=is_added)

    def rejoin(self, guest: Guest, command: c.Rejoin) -> None:
        """Log a guest in again, as the player whose link code or rejoin code they gave.

        A link code adds this device to that player, and merges the device's own player into them. The command can
        instead ask what a merge would do, or only borrow the player. A rejoin code never merges two players.
        """
        lender = self._devices.lender(guest, command.code)
        if lender:
            player = lender
            is_link = False
        else:
            player, is_link = self._owner_of_code(guest, command.code)
        require(not people.has_flag(self._store, player.id, Flag.BANNED), Code.BANNED)
        own = self._own_player(guest)
        is_already_this_player = own is not None and own.id == player.id == guest.player.id
        require_now(not (is_link and is_already_this_player), Reason.SAME_DEVICE)
        is_somebody_else = own is not None and own.id != player.id and self._people.is_stored(own)
        if own and is_link and is_somebody_else and command.use is c.LinkUse.ASK:
            obstacle = self._accounts.obstacle_to_merging(own.id, player.id)
            guest.send(MergeOffer(stats.summary(self._store, own), stats.summary(self._store, player), obstacle))
            return
        is_temporary = lender is not None or command.use is c.LinkUse.BORROW
        # A page is loaded afresh too often to keep borrowing a player, so a browser with no player yet is added.
        is_a_new_browser = guest.is_browser and not is_somebody_else and self._people.is_stored(player)
        is_added = not is_temporary and (is_link or is_a_new_browser)
        if is_link and is_temporary:
            self._devices.lend(player, guest, command.code)
        elif is_added:
            player = self._add_device(guest, player, own)
        self._places.move(guest, Unidentified(), on_purpose=player.id != guest.player.id)
        self._people.disconnect(guest)
        is_borrowed = lender is not None or (is_link and is_temporary)
        self._log_in(guest, player, known=True, is_borrowed=is_borrowed, is_added=is_added)

    def _add_device(self, guest: Guest, player: Player, own: Player | None) -> Player:
        """Add the guest's device to `player`, merging `own` into them, and return the player as now stored."""
        player = self._devices.add(player, guest.peer.key, own)
        # The merged player no longer exists, so any other connection of theirs is closed.
        merged = self._people.guest_of(own.id) if own and own.id != player.id else None
        if merged and merged is not guest:
            merged.close(Code.REPLACED)
        return player

    def link_before_login(self, origin: str, key: str, code: str) -> bool:
        """Add a browser to the player whose link code this is, before it logs in, and return whether that worked.

        This is for a host that admits only linked browsers. There is no screen on which to confirm a merge, so a
        browser whose present player has anything to lose is refused.
        """
        previous = self._store.player_with_key(key)
        with suppress(Refusal), self._guesses.attempt(origin, "link code"):
            owner = self._devices.owner_of_link(code)
            if owner is None or (previous and not self._has_nothing_to_lose(previous)):
                raise Refusal(Code.WRONG_CODE)
            self._devices.add(owner, key, None)
            self._keys_just_added.add(key)
            return True
        return False

    def _has_nothing_to_lose(self, player: Player) -> bool:
        """Return whether a player has no games, seats or tournament entries, and no flag that blocks a merge."""
        summary = stats.summary(self._store, player)
        return not (
            summary.games or summary.seats or summary.tournaments or self._accounts.flag_blocking_merge(player.id)
        )

    def _owner_of_code(self, guest: Guest, code: str) -> tuple[Player, bool]:
        """Return the player whom a code is for, and whether it is a link code. A wrong code counts as a guess."""
        with self._guesses.attempt(guest.peer.address, "rejoin code"):
            linking = self._devices.owner_of_link(code)
            player = linking or self._people.with_code(code)
            if player is None:
                opens_a_table = self._working_codes.table_opened_by(codes.normalise(code))
                raise Refusal(Code.WRONG_CODE, Reason.TABLE_CODE if opens_a_table else None)
        return player, linking is not None

    def _own_player(self, guest: Guest) -> Player | None:
        """Return the player whom this device belongs to. With a key, that is never one whom it has only borrowed."""
        return self._people.recognise(guest.peer.key) if guest.peer.key else guest.player

    def _newcomer(self, guest: Guest, suggested: str) -> Player:
        """Make a new player with the suggested name, or with a default name if that one contains a code."""
        # People try `ssh CODE@HOST`.
        is_safe = self._working_codes.is_safe_to_publish(guest, suggested)
        return self._people.new_player(guest.peer.key, suggested if is_safe else "")

    def _store_namesake_who_has_answered(self, guest: Guest, before: Place) -> None:
        """Store a newcomer who was asked whether they are an absent player, now that they have gone somewhere."""
        if guest.namesake and isinstance(before, Nowhere) and guest.is_identified:
            self._people.save_if_possible(guest)

    def _log_in(self, guest: Guest, player: Player, *, known: bool, is_added: bool, is_borrowed: bool = False) -> None:
        """Make a guest this player's only connection, and welcome them. A newcomer may have to wait outside.

        `is_added` says that the guest's device has just been added to the player.
        """
        guest.is_borrowed = is_borrowed
        if not is_borrowed:
            self._devices.end_loan(player.id)
        earlier = self._people.guest_of(player.id)
        is_admitted = guest.tv or self._people.is_stored(player) or (earlier and not earlier.is_outside)
        if earlier:
            earlier.close(Code.REPLACED, Reason.DEVICE_ADDED if is_added else None)
        self._people.connect(guest, player)
        self._own_account.look_for_namesake(guest, player.name)
        must_knock = not (is_admitted or guest.peer.is_local) and newcomers_knock(self._store)
        self._places.move(guest, Outside() if must_knock else Nowhere())
        log.info("%r joined from %s, %s", guest.player.name, guest.peer.address, _how_connected(guest))
        self._welcomer.send(guest, known=known, replaced=earlier is not None, added=is_added)
