"""Stores one change to a table: its state, its game's actions, and any results."""

from typing import NamedTuple

from wc_core.actions import Action
from wc_core.events import Event
from wc_core.state import Game
from wc_net.host.table import recording, take_backs
from wc_net.protocol.values import Stage
from wc_net.storage import daily_tries, endings, games, tables
from wc_net.storage.store import Store
from wc_net.storage.table_state import TableState


class PendingChange(NamedTuple):
    """A table's next state and game, with the action that leads there, before it has been committed."""

    state: TableState
    game: Game | None
    action: Action | None = None
    events: tuple[Event, ...] = ()
    played_by: str | None = None
    """The person who chose the action, if one did."""
    taken_back: int | None = None
    """The seat whose move is undone."""


def save(store: Store, before: TableState, change: PendingChange) -> None:
    """Write a change to a table whose state was `before`. Call it inside a transaction."""
    state = change.state
    tables.save(store, state)
    if state.named_after != before.named_after:
        tables.rename(store, state.name, state.name, state.title, state.named_after)
    # Whoever is ready for another game has finished with the last.
    for player in state.ready_players - before.ready_players:
        endings.mark_seen_at(store, player, state.name)
    if change.game:
        _save_game(store, before, change, change.game)
    if not state.in_use:
        tables.drop(store, state.name)


def _save_game(store: Store, before: TableState, change: PendingChange, game: Game) -> None:
    """Write what has changed in the game: its seats, its actions, and the results of anyone who left or finished."""
    state = change.state
    is_new = before.game is None or before.game.id != state.progress.id
    if state.stage is Stage.PLAYING and (is_new or state.seats != before.seats):
        games.save_seats(store, state)
    is_a_first_try = state.daily is not None and not state.daily.is_practice
    if is_a_first_try and is_new:
        daily_tries.begin(store, state)
    if not is_new and state.progress.departures != before.progress.departures:
        recording.record_departures(store, before, state, game)
    if change.taken_back is not None:
        games.undo_actions(store, state, take_backs.action_count(game))
    if change.action:
        games.save_action(store, state, change.action)
    if change.action and state.stage is Stage.FINISHED:
        games.finish(store, state, game)
        recording.record_end(store, state, game)
        recording.record_unseen_endings(store, state, game)
        if is_a_first_try:
            daily_tries.finish(store, state, game)
