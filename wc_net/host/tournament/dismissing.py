"""Tells people that they are no longer in a tournament: at once, or else when they next connect."""

from collections.abc import Collection
from contextlib import suppress
from functools import partial

from wc_net.host.guest import Guest
from wc_net.host.people import People
from wc_net.protocol.tournaments import Dismissal, Dismissed
from wc_net.storage import dismissals
from wc_net.storage.store import Store, Unreadable, WriteFailed
from wc_net.storage.tournament_state import TournamentState


def dismiss(store: Store, connected: People, state: TournamentState, entrants: Collection[str], why: Dismissal) -> None:
    """Store a dismissal for these entrants, and send it after the commit. Call it inside a transaction."""
    dismissals.save(store, state, entrants, why)
    for guest in filter(None, map(connected.guest_of, entrants)):
        store.after_commit(partial(send_stored_dismissal, store, guest))


def send_stored_dismissal(store: Store, guest: Guest) -> None:
    """Send a guest the dismissal that is stored for them, if there is one, and delete it."""
    with suppress(Unreadable, WriteFailed):
        if dismissal := dismissals.find(store, guest.player.id):
            guest.send(Dismissed(*dismissal))
            with store.transaction():
                dismissals.drop(store, guest.player.id)
