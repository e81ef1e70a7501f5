"""Finding out who a guest is: from their key when they say hello, or later from a code."""

from contextlib import suppress

from wc_net import codes
from wc_net.admission import CodeGuesses
from wc_net.host import boards
from wc_net.host.accounts import Accounts
from wc_net.host.approvals import newcomers_knock
from wc_net.host.devices import Devices
from wc_net.host.guest import Guest
from wc_net.host.own_account import OwnAccount
from wc_net.host.people import People
from wc_net.host.place import Nowhere, Outside, Unidentified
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


class Logins:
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

    def greet(self, guest: Guest, hello: c.Hello) -> None:
        require_now(not guest.is_identified, Reason.GREETED)
        if VERSION not in hello.versions:
            log.info("refused %s: it speaks no version of the protocol that this host does", guest.peer.address)
            guest.close(Code.UNSUPPORTED_VERSION)
            return
        guest.apply_hello(hello)
        # The laptop that feeds the TV may be playing too, with the same key.
        known = self._people.temporary_player("TV") if hello.tv else self._people.recognise(guest.peer.key)
        if known and people.has_flag(self._store, known.id, Flag.BANNED):
            log.info("refused %s: %r is banned", guest.peer.address, known.name)
            guest.close(Code.BANNED)
            return
        player = known or self._newcomer(guest, hello.name)
        self._log_in(guest, player, known=known is not None)

    def rejoin(self, guest: Guest, command: c.Rejoin) -> None:
        """Become the player whose code this is. Only a link's code can merge two players."""
        lender = self._devices.lender(guest, command.code)
        player, is_link = (lender, False) if lender else self._owner_of_code(guest, command.code)
        require(not people.has_flag(self._store, player.id, Flag.BANNED), Code.BANNED)
        own = self._own_player(guest)
        require_now(not (is_link and own and own.id == player.id == guest.player.id), Reason.SAME_DEVICE)
        is_somebody_else = own is not None and own.id != player.id and self._people.is_stored(own)
        if own and is_link and is_somebody_else and command.use is c.LinkUse.ASK:
            obstacle = self._accounts.obstacle_to_merging(own.id, player.id)
            guest.send(MergeOffer(boards.summary(self._store, own), boards.summary(self._store, player), obstacle))
            return
        is_only_for_now = lender is not None or command.use is c.LinkUse.BORROW
        # A page is loaded afresh too often to keep borrowing a player, so a browser that is nobody yet is added.
        is_a_new_browser = guest.is_browser and not is_somebody_else and self._people.is_stored(player)
        if is_link and is_only_for_now:
            self._devices.lend(player, guest, command.code)
        elif not is_only_for_now and (is_link or is_a_new_browser):
            player = self._add_device(guest, player, own)
        self._places.move(guest, Unidentified(), on_purpose=player.id != guest.player.id)
        self._people.disconnect(guest)
        self._log_in(guest, player, known=True, is_borrowed=lender is not None or (is_link and is_only_for_now))

    def _add_device(self, guest: Guest, player: Player, own: Player | None) -> Player:
        player = self._devices.add(player, guest.peer.key, own)
        # Who the device used to be is nobody now, wherever else they were connected.
        merged = self._people.guest_of(own.id) if own and own.id != player.id else None
        if merged and merged is not guest:
            merged.close(Code.REPLACED)
        return player

    def link_at_the_door(self, origin: str, key: str, code: str) -> bool:
        """Add a browser that cannot come in until it is somebody's.

        Nobody can be asked there, so a browser whose player has anything to lose is refused.
        """
        previous = self._store.player_with_key(key)
        with suppress(Refusal), self._guesses.of(origin, "link code"):
            owner = self._devices.owner_of_link(code)
            if owner is None or (previous and not self._has_nothing_to_lose(previous)):
                raise Refusal(Code.WRONG_CODE)
            self._devices.add(owner, key, None)
            return True
        return False

    def _has_nothing_to_lose(self, player: Player) -> bool:
        summary = boards.summary(self._store, player)
        return not (
            summary.games or summary.seats or summary.tournaments or self._accounts.flag_blocking_merge(player.id)
        )

    def _owner_of_code(self, guest: Guest, code: str) -> tuple[Player, bool]:
        """Return the player whom a code is for, and whether it is a link's."""
        with self._guesses.of(guest.peer.address, "rejoin code"):
            linking = self._devices.owner_of_link(code)
            player = linking or self._people.with_code(code)
            if player is None:
                opens_a_table = self._working_codes.table_opened_by(codes.normal(code))
                raise Refusal(Code.WRONG_CODE, Reason.TABLE_CODE if opens_a_table else None)
        return player, linking is not None

    def _own_player(self, guest: Guest) -> Player | None:
        """Return who this device is. With a key, that is never a player whom it has only borrowed."""
        return self._people.recognise(guest.peer.key) if guest.peer.key else guest.player

    def _newcomer(self, guest: Guest, suggested: str) -> Player:
        # People try `ssh CODE@HOST`.
        is_safe = self._working_codes.is_safe_to_publish(guest, suggested)
        return self._people.new_player(guest.peer.key, suggested if is_safe else "")

    def _log_in(self, guest: Guest, player: Player, *, known: bool, is_borrowed: bool = False) -> None:
        guest.is_borrowed = is_borrowed
        if not is_borrowed:
            self._devices.end_loan(player.id)
        earlier = self._people.guest_of(player.id)
        is_admitted = guest.tv or self._people.is_stored(player) or (earlier and not earlier.is_outside)
        if earlier:
            earlier.close(Code.REPLACED)
        self._people.connect(guest, player)
        self._own_account.look_for_namesake(guest, player.name)
        self._places.move(guest, Outside() if not is_admitted and newcomers_knock(self._store) else Nowhere())
        how = "in a browser" if guest.is_browser else "with a key" if guest.peer.key else "with no key"
        log.info("%r joined from %s, %s", guest.player.name, guest.peer.address, how)
        self._welcomer.send(guest, known=known, replaced=earlier is not None)
