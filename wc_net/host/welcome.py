"""Sends the `Welcome` message, which tells a guest who they are."""

from wc_net.host.guest import Guest
from wc_net.host.lobby import LobbyFeed
from wc_net.host.services import Services
from wc_net.host.tournament.tournaments import Tournaments
from wc_net.protocol.messages import VERSION, Welcome
from wc_net.storage import alerts, people
from wc_net.storage.people import Flag


class Welcomer:
    """Sends `Welcome` when a guest logs in, and again whenever their details change."""

    def __init__(self, services: Services, lobby: LobbyFeed, tournaments: Tournaments) -> None:
        self._services = services
        self._lobby = lobby
        self._tournaments = tournaments

    def send(
        self,
        guest: Guest,
        *,
        known: bool = True,
        replaced: bool = False,
        added: bool = False,
        with_the_code: bool = False,
    ) -> None:
        """Send a guest their details. A borrowed device is told a rejoin code only if it has just asked for one."""
        store = self._services.store
        deck = self._services.deck
        player = guest.player
        peer = guest.peer
        namesake = store.player(guest.namesake) if guest.namesake else None
        guest.send(
            Welcome(
                version=VERSION,
                name=player.name,
                known=known,
                code=player.code if with_the_code or not guest.is_borrowed else None,
                settings=player.settings,
                table=self._lobby.table_to_return_to(player.id),
                replaced=replaced,
                speed=self._services.speed,
                address=peer.host,
                port=peer.port,
                web=peer.web if peer.web_is_open else None,
                operator=people.has_flag(store, player.id, Flag.OPERATOR),
                outside=guest.is_outside,
                namesake=namesake.name if namesake else None,
                muting=tuple(guest.ignored.values()),
                tournament=self._tournaments.of_player(player.id),
                deck=deck.title if deck else None,
                added=added,
                alerts=bool(alerts.find(store, player.id)) if self._services.alert_sender else None,
            )
        )
