"""What someone missed while they were away. It is made of events, which are public."""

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
    """Note how much of the game each absent player has seen, now that it has moved on from `before`."""
    steps_before = action_count(before) if before else 0
    absences = []
    for player in sorted(state.players - here):
        seen = _seen_by(player, state.progress)
        absences.append(Absence(player, steps_before if seen is None else seen))
    steps = action_count(game)
    return state.with_progress(absences=tuple(each for each in absences if each.seen < steps))


def without_last_game_for(state: TableState, player: str) -> TableState:
    """Forget that a player missed the end of the last game, since they are being told it."""
    if state.last_game is None:
        return state
    absences = tuple(each for each in state.last_game.absences if each.player != player)
    return replace(state, last_game=replace(state.last_game, absences=absences) if absences else None)


def for_player(store: Store, state: TableState, game: Game | None, player: str) -> Recap | None:
    """Return what a player missed of this game, or of the last if the table is set for the next."""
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
    return min((each.seen for each in progress.absences if each.player == player), default=None)


def _recap(progress: GameProgress | LastGame, game: Game, player: str) -> Recap | None:
    seen = _seen_by(player, progress)
    if seen is None:
        return None
    by_a_bot = {step for _seat, step in progress.stood_in}
    missed = []
    for step, (_action, after, events) in enumerate(Record(("",) * game.seats, game).steps()):
        for event in events if step >= seen else ():
            if isinstance(event, BetPlaced | Moved | PaceTaken | CameHome | RaceEnded):
                horse = after.race.field[(event.last if isinstance(event, RaceEnded) else event.horse) - 1]
                money = after.money if isinstance(event, RaceEnded) else ()
                missed.append(Happening(len(after.races), event, horse.name, step in by_a_bot, money))
    return Recap(tuple(missed)) if missed else None
