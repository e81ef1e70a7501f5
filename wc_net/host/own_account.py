"""Handles the commands with which a guest changes their own player."""

from msgspec.structs import replace

from wc_net import text
from wc_net.host import chat
from wc_net.host.accounts import Accounts
from wc_net.host.guest import Guest
from wc_net.host.people import People
from wc_net.host.place import Nowhere
from wc_net.host.services import Services, transaction_or_refuse
from wc_net.host.table import pacing
from wc_net.host.tournament.tournaments import Tournaments
from wc_net.host.welcome import Welcomer
from wc_net.log import log
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code, Reason, require, require_now
from wc_net.storage import people, tables
from wc_net.storage.people import Flag
from wc_net.storage.rows import Player

_MAX_IGNORED = 100


class OwnAccount:
    """Lets a guest change their name, their settings and whom they have muted, or erase themselves."""

    def __init__(
        self, services: Services, connected: People, accounts: Accounts, tournaments: Tournaments, welcomer: Welcomer
    ) -> None:
        self._store = services.store
        self._people = connected
        self._accounts = accounts
        self._tournaments = tournaments
        self._welcomer = welcomer

    def rename(self, guest: Guest, command: c.Rename) -> None:
        """Change the guest's name, adding a number if it is taken. A seat in a running game keeps its old name."""
        player = guest.player
        name = text.clean(command.name, text.MAX_NAME)
        require(name, Code.EMPTY_TEXT)
        if name != player.name:
            require(not people.has_flag(self._store, player.id, Flag.MUTED), Code.MUTED)
            renamed = self._people.with_unique_name(player, name)
            if self._people.is_stored(player):
                self._accounts.rename(renamed, even_in_a_game=False)
            else:
                self._people.update_in_memory(renamed)
            self.look_for_namesake(guest, name)
            log.info("%r is now %r", player.name, renamed.name)
        # Until they have said whether they are their namesake, a reload should ask them again.
        if not (guest.namesake and isinstance(guest.place, Nowhere)):
            self._people.save_if_possible(guest)
        self._welcomer.send(guest)
        if guest.table:
            guest.table.refresh()

    def look_for_namesake(self, guest: Guest, name: str) -> None:
        """Set `guest.namesake` if a newcomer with no SSH key has given the name of an absent player who is playing.

        They may be that player, in another browser or without their rejoin code. `Claim` asks for the seat.
        """
        guest.namesake = None
        has_ssh_key = guest.peer.key is not None and not guest.is_browser
        if has_ssh_key or guest.tv or self._people.is_stored(guest.player):
            return
        for other in people.named(self._store, name):
            is_playing = tables.of_player(self._store, other.id) or self._tournaments.of_player(other.id)
            if is_playing and not self._people.guest_of(other.id):
                guest.namesake = other.id

    def save_settings(self, guest: Guest, command: c.SaveSettings) -> None:
        """Replace the guest's settings. The host keeps them for the client, and itself reads only the speed."""
        speed_before = pacing.own_speed(guest.player)
        settings = {text.strip_controls(name): text.strip_controls(value) for name, value in command.settings.items()}
        player = replace(guest.player, settings=settings)
        if self._people.is_stored(player):
            with transaction_or_refuse(self._store):
                self._people.save(player)
        else:
            self._people.update_in_memory(player)
            self._people.save_if_possible(guest)
        table = guest.table
        if table and pacing.follows_own_speed(table.state, player.id) and pacing.own_speed(player) != speed_before:
            # Their latest choice wins over any speed that they gave the table.
            table.refresh(replace(table.state, options=replace(table.state.options, speed=None)))

    def mute(self, guest: Guest, command: c.Mute) -> None:
        """Hide someone's chat from this guest, or show it again."""
        ignored = {other: name for other, name in guest.ignored.items() if name != command.name}
        muted = self._someone_called(guest, command.name) if command.on else None
        if muted:
            require_now(muted.id != guest.player.id, Reason.YOURSELF)
            require_now(len(ignored) < _MAX_IGNORED, Reason.TOO_MANY_MUTED)
            ignored[muted.id] = text.clean(command.name, text.MAX_NAME)
        with transaction_or_refuse(self._store):
            self._store.save_player(guest.player)
            people.set_ignored(self._store, guest.player.id, ignored)
        self._people.reload_ignored(guest)
        if muted:
            guest.send(chat.wipe_message(self._store, muted))
        self._welcomer.send(guest)

    def _someone_called(self, guest: Guest, name: str) -> Player:
        """Return the player whom the guest means by a name, looking first at the seats of their table.

        A seat keeps the name that it began with, whatever its player is called now.
        """
        seats = guest.table.state.seats if guest.table else ()
        seated = (self._store.player(seat.player) for seat in seats if seat.player and seat.name == name)
        return next(seated, None) or self._people.named(name)

    def erase(self, guest: Guest, _command: c.Erase) -> None:
        """Delete the guest's player, take their chat off everyone's screen, and disconnect them."""
        wipe = chat.wipe_message(self._store, guest.player)
        self._accounts.erase(guest.player)
        for each in self._people.everyone:
            each.send(wipe)
        guest.close(Code.ERASED)
