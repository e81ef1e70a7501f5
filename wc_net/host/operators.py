"""Handles operators' commands, other than those in `approvals`. Each change is logged, and none reveals a game."""

from wc_net import text
from wc_net.host import chat
from wc_net.host.accounts import Accounts
from wc_net.host.approvals import newcomers_knock
from wc_net.host.guest import Guest
from wc_net.host.lobby import LobbyFeed
from wc_net.host.people import People
from wc_net.host.registry import Tables
from wc_net.host.services import Services, transaction_or_refuse
from wc_net.host.table import seating
from wc_net.host.table.table import Table
from wc_net.host.welcome import Welcomer
from wc_net.log import log
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code, Reason, require, require_now
from wc_net.protocol.messages import Chat, Club, Person
from wc_net.storage import chat as stored_chat
from wc_net.storage import people, seasons, tables
from wc_net.storage.people import Flag
from wc_net.storage.rows import Player

_MAX_LISTED = 500


def _log_action(operator: Guest, done: str) -> None:
    """Log what an operator has done, with their name."""
    log.info("operator %r %s", operator.player.name, done)


class Operators:
    """Handles the commands with which an operator moderates people and tables."""

    def __init__(
        self,
        services: Services,
        all_tables: Tables,
        connected: People,
        accounts: Accounts,
        lobby: LobbyFeed,
        welcomer: Welcomer,
    ) -> None:
        self._store = services.store
        self._tables = all_tables
        self._people = connected
        self._accounts = accounts
        self._lobby = lobby
        self._welcomer = welcomer

    def send_club(self, operator: Guest, _command: c.AskClub) -> None:
        """Send an operator the list of who is connected, the tables, and who is banned or muted."""
        here = [guest for guest in self._people.everyone if not guest.tv]
        knockers_first = sorted(here, key=lambda guest: not guest.is_outside)
        club = Club(
            people=tuple(map(self._describe_person, knockers_first[:_MAX_LISTED])),
            tables=self._lobby.all_listings(_MAX_LISTED),
            banned=self._names_with(Flag.BANNED),
            muted=self._names_with(Flag.MUTED),
            knock=newcomers_knock(self._store),
        )
        operator.send(club)

    def _describe_person(self, guest: Guest) -> Person:
        """Return a guest's row in the operator's list of people."""
        return Person(
            name=guest.player.name,
            table=guest.table.state.name if guest.table else None,
            outside=guest.is_outside,
            muted=people.has_flag(self._store, guest.player.id, Flag.MUTED),
            operator=people.has_flag(self._store, guest.player.id, Flag.OPERATOR),
        )

    def _names_with(self, flag: Flag) -> tuple[str, ...]:
        """Return the names of the players who have this flag."""
        return tuple(player.name for player in people.flagged(self._store, flag)[:_MAX_LISTED])

    def silence(self, operator: Guest, command: c.Silence) -> None:
        """Mute a player for everyone, or unmute them."""
        player = self._people.named(command.name)
        guest = self._people.guest_of(player.id)
        # Muting stores the player, and a stored player need not knock, so it would let a newcomer in.
        require_now(not (guest and guest.is_outside), Reason.KNOCKING)
        self._require_not_operator(player)
        with transaction_or_refuse(self._store):
            self._store.save_player(player)
            people.set_flag(self._store, player.id, Flag.MUTED, command.on)
        _log_action(operator, f"{'muted' if command.on else 'unmuted'} {command.name!r}")

    def ban(self, operator: Guest, command: c.Ban) -> None:
        """Ban the named player and disconnect them. An operator cannot be banned."""
        player = self._people.named(command.name)
        self._require_not_operator(player)
        self._accounts.ban(player, operator.player)
        if guest := self._people.guest_of(player.id):
            guest.close(Code.BANNED)
        _log_action(operator, f"banned {command.name!r}")

    def _require_not_operator(self, player: Player) -> None:
        require_now(not people.has_flag(self._store, player.id, Flag.OPERATOR), Reason.OPERATOR)

    def unban(self, operator: Guest, command: c.Unban) -> None:
        """Lift the ban on every banned player who has this name."""
        wanted = text.folded(command.name)
        banned = [each for each in people.flagged(self._store, Flag.BANNED) if text.folded(each.name) == wanted]
        require(banned, Code.NO_SUCH_PERSON)
        self._accounts.unban(banned)
        _log_action(operator, f"unbanned {command.name!r}")

    def rename_person(self, operator: Guest, command: c.RenamePerson) -> None:
        """Rename the player who has a name, or if there is none, the companions who have it."""
        name = text.clean(command.to, text.MAX_NAME)
        require(name, Code.EMPTY_TEXT)
        companions = self._companions_called(command.name)
        if companions and not self._people.is_known_name(command.name):
            with transaction_or_refuse(self._store):
                for table, index in companions:
                    table.change(seating.rename_seat(table.state, index, name))
        else:
            self._rename_player(self._people.named(command.name), name)
        _log_action(operator, f"renamed {command.name!r} to {name!r}")

    def _companions_called(self, name: str) -> list[tuple[Table, int]]:
        """Return the table and seat index of each companion who has this name."""
        found = map(self._tables.find_readable, tables.with_a_seat_called(self._store, name))
        companions = []
        for table in filter(None, found):
            index = seating.companion_seat(table.state, name)
            if index is not None:
                companions.append((table, index))
        return companions

    def _rename_player(self, player: Player, name: str) -> None:
        """Rename a player, even in a running game, and tell them if they are connected."""
        renamed = self._people.with_unique_name(player, name)
        guest = self._people.guest_of(player.id)
        if guest and (guest.is_outside or guest.tv):
            # Storing a newcomer would let them in, and a TV is never stored.
            self._people.update_in_memory(renamed)
        else:
            self._accounts.rename(renamed, even_in_a_game=True)
        if guest:
            self._welcomer.send(guest)
        if guest and guest.table:
            guest.table.refresh()

    def wipe_chat(self, operator: Guest, command: c.WipeChat) -> None:
        """Delete all that a player has said, from storage and from everyone's screen."""
        player = self._people.named(command.name)
        wipe = chat.wipe_message(self._store, player)
        with transaction_or_refuse(self._store):
            stored_chat.wipe(self._store, player.id)
        for guest in self._people.everyone:
            guest.send(wipe)
        _log_action(operator, f"wiped the chat of {command.name!r}")

    def rename_table(self, operator: Guest, command: c.RenameTable) -> None:
        """Give a table a new title, and the name that follows from it."""
        title = self._tables.retitle(text.slug(command.table), command.title)
        _log_action(operator, f"renamed table {command.table!r} to {title!r}")

    def close_table(self, operator: Guest, command: c.CloseTable) -> None:
        """Delete a table. A game that is under way there ends with no result."""
        self._tables.close(text.slug(command.table))
        _log_action(operator, f"closed table {command.table!r}")

    def announce(self, operator: Guest, command: c.Announce) -> None:
        """Send an announcement to everyone who is connected."""
        message = Chat(operator.player.name, text.clean(command.text, text.MAX_CHAT), announcement=True)
        require(message.text, Code.EMPTY_TEXT)
        for guest in self._people.everyone:
            guest.send(message)
        _log_action(operator, "made an announcement")

    def new_season(self, operator: Guest, command: c.NewSeason) -> None:
        """End the present season and begin the next."""
        title = text.clean(command.title, text.MAX_TITLE)
        with transaction_or_refuse(self._store):
            seasons.begin(self._store, seasons.SeasonRow(title, command.counts, command.best))
        _log_action(operator, f"began season {seasons.count(self._store)}")
