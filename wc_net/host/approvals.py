"""Lets operators approve newcomers.

While knocking is on, a guest whom the host has never stored waits outside until an operator lets them in.
"""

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
    """Return whether newcomers need an operator's approval to come in."""
    return store.option(_KNOCK_OPTION)


class Approvals:
    """Holds back newcomers' commands, and handles the operators' commands that let them in or turn them away."""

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
        """Refuse a command from a newcomer who is outside, and notify the operators if it is their first.

        Where the newcomer asked to go is kept, so that they can be taken there once they are let in.
        """
        earlier = guest.place.request if isinstance(guest.place, Outside) else None
        if earlier is None:
            log.info("%r is knocking, from %s", guest.player.name, guest.peer.address)
            self._notify_operators(guest)
        # A client falls back on the lobby whenever it is refused, so `Browse` does not replace an earlier request.
        if isinstance(command, c.Going) and not isinstance(command, c.Browse):
            self._places.move(guest, Outside(command))
        else:
            self._places.move(guest, Outside(earlier or c.Browse()))
        raise Refusal(Code.KNOCK)

    def _notify_operators(self, newcomer: Guest) -> None:
        """Tell each connected operator that this newcomer is knocking."""
        for operator in people.flagged(self._store, Flag.OPERATOR):
            if connected := self._people.guest_of(operator.id):
                connected.send(Knock(newcomer.player.name))

    def set_knocking(self, operator: Guest, command: c.Door) -> None:
        """Turn knocking on or off. Turning it off lets in everyone who is waiting."""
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
        """Let in the named newcomer, or disconnect them if the operator does not agree."""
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
        """Welcome a newcomer who was outside, and take them where they asked to go, or to the lobby if that fails."""
        request = guest.place.request if isinstance(guest.place, Outside) else None
        self._places.move(guest, Nowhere())
        self._welcomer.send(guest)
        if request:
            try:
                self._handle_command(guest, request)
            except Refusal:
                self._handle_command(guest, c.Browse())
