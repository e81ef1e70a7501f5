"""Builds the host from its parts, accepts guests, and passes each command to its handler."""

from collections import defaultdict
from collections.abc import Callable

from wc_net.admission import CodeGuesses
from wc_net.connection import Connection
from wc_net.host import dispatch, permissions
from wc_net.host.accounts import Accounts
from wc_net.host.alerts import Alerter
from wc_net.host.approvals import Approvals
from wc_net.host.daily import DailyRaces
from wc_net.host.devices import Devices
from wc_net.host.endings import Endings
from wc_net.host.finding import TableFinder
from wc_net.host.guest import Guest, Peer
from wc_net.host.joining import Joining
from wc_net.host.lobby import LobbyFeed
from wc_net.host.login import Logins
from wc_net.host.operators import Operators
from wc_net.host.own_account import OwnAccount
from wc_net.host.people import People
from wc_net.host.place import Unidentified
from wc_net.host.places import Places
from wc_net.host.puzzles import PuzzleKeeper
from wc_net.host.queries import Queries
from wc_net.host.registry import Tables
from wc_net.host.reviews import Reviews
from wc_net.host.services import Services
from wc_net.host.tournament.commands import TournamentCommands
from wc_net.host.tournament.tournaments import Tournaments
from wc_net.host.welcome import Welcomer
from wc_net.host.working_codes import WorkingCodes
from wc_net.log import log
from wc_net.protocol.commands import Command
from wc_net.protocol.errors import Code
from wc_net.storage import people


class Host:
    """The game server, without any transport. SSH, the web server and local play all connect guests to one."""

    def __init__(self, services: Services) -> None:
        """Build the parts in order.

        Each is given the earlier ones that it needs, and later ones add listeners to it.
        """
        self.services = services
        store = services.store
        guesses = CodeGuesses(services.clock)
        self._guests: set[Guest] = set()
        self._people = People(store)
        self.tables = Tables(services)
        self._places = Places(self.tables, self._people)
        self.tournaments = Tournaments(services, self.tables, self._people, self._places)
        self._lobby = LobbyFeed(services, self.tables, self._places, self.tournaments)
        self._reviews = Reviews(services, self.tables)
        daily_races = DailyRaces(services, self.tables, self._places)
        welcomer = Welcomer(services, self._lobby, self.tournaments)
        self._alerter = Alerter(services, self.tables, self._people, self._places, welcomer)
        accounts = Accounts(services, self.tables, self._people, self.tournaments)
        own_account = OwnAccount(services, self._people, accounts, self.tournaments, welcomer)
        devices = Devices(services, self._people, accounts, welcomer)
        self._working_codes = WorkingCodes(store, self._people, devices, guesses)
        finder = TableFinder(store, self.tables, self._working_codes)
        self._approvals = Approvals(services, self._people, self._places, welcomer, self.handle_command)
        self.login = Logins(
            services, self._people, self._places, accounts, own_account, devices, welcomer, self._working_codes, guesses
        )
        self.routes: dict[type[Command], list[dispatch.Route]] = defaultdict(list)
        for route in dispatch.routes(
            self.login,
            own_account,
            devices,
            Joining(services, self.tables, self._people, self._places, guesses, finder, self._lobby, daily_races),
            self._lobby,
            Queries(store, self._people, self._lobby, self._reviews, daily_races),
            TournamentCommands(services, self.tournaments, self._people, self._places),
            Operators(services, self.tables, self._people, accounts, self._lobby, welcomer),
            self._approvals,
            Endings(store, self.tables, self._places),
            daily_races,
            PuzzleKeeper(store),
            self._alerter,
        ):
            self.routes[route.command].append(route)

    def start(self) -> None:
        """Resume the tournaments that were under way when the host last stopped. It needs a running event loop."""
        self.tournaments.start()
        self._alerter.start()

    def stop(self) -> None:
        """Stop all timers and workers, and disconnect every guest."""
        # Guests are disconnected last, so that their leaving changes no table and is sent to nobody.
        self._places.moved.clear()
        self.tournaments.stop()
        self._reviews.stop()
        self._alerter.stop()
        self._lobby.stop()
        self.tables.stop()
        self.services.workers.stop()
        for guest in list(self._guests):
            guest.close(Code.HOST_STOPPED)

    def accept(self, peer: Peer, write: Callable[[bytes], object], close_transport: Callable[[], object]) -> Guest:
        """Return a new guest for a connection that a transport has accepted.

        The transport passes incoming bytes to the guest's `feed`, and the guest sends its own through `write`.
        """
        guest = Guest(self, self.services.clock, self.services.limits, peer, write, close_transport)
        self._guests.add(guest)
        return guest

    def connect(self, peer: Peer) -> Connection:
        """Connect a client in this process, and return the client's end of the connection."""
        connection = Connection(lambda data: guest.feed(data), lambda: guest.end_of_input(), remote=False)
        guest = self.accept(peer, connection.feed, connection.lost)
        return connection

    def handle_command(self, guest: Guest, command: Command) -> None:
        """Check that the guest may send a command, and pass it to its handler. Raises Refusal if it is refused."""
        routes = self.routes[type(command)]
        route = next(route for route in routes if route.applies_to(guest, command))
        if guest.is_outside and route.permission not in permissions.OPEN_TO_NEWCOMERS:
            self._approvals.knock(guest, command)
            return
        permissions.check(self.services.store, guest, route.permission)
        self._working_codes.refuse_publishing(guest, command)
        route.handler(guest, command)

    def handle_disconnect(self, guest: Guest, code: str | None) -> None:
        """Forget a guest whose connection has closed, and take them away from wherever they were."""
        self._guests.discard(guest)
        if guest.is_identified:
            self._people.disconnect(guest)
            self._places.move(guest, Unidentified(), on_purpose=False)
            log.info("%r left", "someone who erased themselves" if code == Code.ERASED else guest.player.name)

    def keys_linked_with(self, key: str) -> set[str]:
        """Return all the keys of the player who has this one."""
        store = self.services.store
        player = store.player_with_key(key)
        return {device.key for device in people.devices(store, player.id)} if player else set()
