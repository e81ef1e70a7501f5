"""Tells a returning player what they missed. A recap is made of events, which are public."""

from contextlib import suppress

from msgspec.structs import replace

from wc_core.events import BetPlaced, CameHome, Moved, PaceTaken, RaceEnded
from wc_core.record import Record
from wc_core.state import Game
from wc_net.host.table.take_backs import action_count
from wc_net.protocol.messages import Happening, Recap
from wc_net.storage import games
from wc_net.storage.store import Store, Unreadable
from wc_net.storage.table_state import Absence, GameProgress, LastGame, TableState


def with_absences(state: TableState, before: Game | None, game: Game, here: set[str]) -> TableState:
    """Return the state with a note of how many actions each absent player has seen.

    `before` is the game as it was before this change, or None if the game is new.
    """
    steps_before = action_count(before) if before else 0
    absences = []
    for player in sorted(state.players - here):
        seen = _seen_by(player, state.progress)
        absences.append(Absence(player, steps_before if seen is None else seen))
    steps = action_count(game)
    return state.with_progress(absences=tuple(each for each in absences if each.seen < steps))


def without_last_game_for(state: TableState, player: str) -> TableState:
    """Return the state without the note that this player missed the last game's end, as they are now being told it."""
    if state.last_game is None:
        return state
    absences = tuple(each for each in state.last_game.absences if each.player != player)
    return replace(state, last_game=replace(state.last_game, absences=absences) if absences else None)


def for_player(store: Store, state: TableState, game: Game | None, player: str) -> Recap | None:
    """Return what a player missed of this game, or of the last if the table is set for the next. None means nothing."""
    if player not in state.players:
        return None
    if game:
        return _recap(state.progress, game, player)
    with suppress(Unreadable):
        record = games.record(store, state.last_game.id) if state.last_game else None
        names = tuple(seat.name for seat in state.seats)
        # The recap names people by their seats, so those must not have changed.
        if state.last_game and record and record.players == names[: len(record.players)]:
            return _recap(state.last_game, record.game, player)
    return None


def _seen_by(player: str, progress: GameProgress | LastGame) -> int | None:
    """Return how many of a game's actions a player has seen, or None if they have missed none."""
    return min((each.seen for each in progress.absences if each.player == player), default=None)


def _recap(progress: GameProgress | LastGame, game: Game, player: str) -> Recap | None:
    """Replay a game, and return the events that a player has not seen, or None if there are none."""
    seen = _seen_by(player, progress)
    if seen is None:
        return None
    by_a_bot = {step for _seat, step in progress.stood_in}
    missed = []
    unnamed_record = Record(("",) * game.seats, game)
    for step, (_action, after, events) in enumerate(unnamed_record.steps()):
        if step < seen:
            continue
        for event in events:
            if isinstance(event, RaceEnded):
                horse = event.last
                money = after.money
            elif isinstance(event, BetPlaced | Moved | PaceTaken | CameHome):
                horse = event.horse
                money = ()
            else:
                continue
            horse_name = after.race.field[horse - 1].name
            missed.append(Happening(len(after.races), event, horse_name, step in by_a_bot, money))
    return Recap(tuple(missed)) if missed else None
