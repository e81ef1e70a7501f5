"""Making newcomers knock, and letting them in."""

from collections.abc import Callable

from wc_net.host.guest import Guest
from wc_net.host.people import People
from wc_net.host.place import Nowhere, Outside
from wc_net.host.places import Places
from wc_net.host.services import Services, transaction_or_refuse
from wc_net.host.welcome import Welcomer
from wc_net.log import log
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code, Refusal
from wc_net.protocol.messages import Knock
from wc_net.storage import people
from wc_net.storage.people import Flag
from wc_net.storage.store import Store

_KNOCK_OPTION = "knock"


def newcomers_knock(store: Store) -> bool:
    return store.option(_KNOCK_OPTION)


class Approvals:
    def __init__(
        self,
        services: Services,
        connected: People,
        places: Places,
        welcomer: Welcomer,
        handle_command: Callable[[Guest, c.Command], None],
    ) -> None:
        self._store = services.store
        self._people = connected
        self._places = places
        self._welcomer = welcomer
        self._handle_command = handle_command

    def knock(self, guest: Guest, command: c.Command) -> None:
        """Refuse a newcomer's command, and tell the operators. Where they asked to go is kept until they are let in."""
        earlier = guest.place.request if isinstance(guest.place, Outside) else None
        if earlier is None:
            log.info("%r is knocking, from %s", guest.player.name, guest.peer.address)
            for operator in people.flagged(self._store, Flag.OPERATOR):
                if listening := self._people.guest_of(operator.id):
                    listening.send(Knock(guest.player.name))
        # A client falls back on the lobby whenever it is refused, so that does not replace a real wish.
        if isinstance(command, c.Going) and not isinstance(command, c.Browse):
            self._places.move(guest, Outside(command))
        else:
            self._places.move(guest, Outside(earlier or c.Browse()))
        raise Refusal(Code.KNOCK)

    def set_knocking(self, operator: Guest, command: c.Door) -> None:
        waiting = [] if command.knock else [guest for guest in self._people.everyone if guest.is_outside]
        with transaction_or_refuse(self._store):
            self._store.set_option(_KNOCK_OPTION, command.knock)
            for guest in waiting:
                self._store.save_player(guest.player)
        done = "made newcomers knock" if command.knock else "opened the door to newcomers"
        log.info("operator %r %s", operator.player.name, done)
        for guest in waiting:
            self._admit(guest)

    def let_in(self, operator: Guest, command: c.LetIn) -> None:
        guest = self._people.guest_of(self._people.named(command.name).id)
        if guest is None or not guest.is_outside:
            raise Refusal(Code.NO_SUCH_PERSON)
        if command.agree:
            with transaction_or_refuse(self._store):
                self._store.save_player(guest.player)
            self._admit(guest)
        else:
            guest.close(Code.TURNED_AWAY)
        log.info("operator %r %s %r", operator.player.name, "let in" if command.agree else "turned away", command.name)

    def _admit(self, guest: Guest) -> None:
        request = guest.place.request if isinstance(guest.place, Outside) else None
        self._places.move(guest, Nowhere())
        self._welcomer.send(guest)
        if request:
            try:
                self._handle_command(guest, request)
            except Refusal:
                self._handle_command(guest, c.Browse())
