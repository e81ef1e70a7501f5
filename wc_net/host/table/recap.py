"""What someone missed while they were away. It is made of events, which are public."""

from contextlib import suppress

from msgspec.structs import replace

from wc_core.events import BetPlaced, CameHome, Moved, PaceTaken, RaceEnded
from wc_core.record import Record
from wc_core.state import Game
from wc_net.protocol.messages import Happening, Recap
from wc_net.storage.rows import TableState
from wc_net.storage.store import Store, Unreadable


def recap(state: TableState, game: Game | None, player: str) -> Recap | None:
    seen = state.seen.get(player, 0)
    if game is None or player not in state.players:
        return None
    by_a_bot, missed = {step for _seat, step in state.stood_in}, []
    for step, (_action, after, events) in enumerate(Record(("",) * game.seats, game).steps()):
        for event in events if step >= seen else ():
            if isinstance(event, BetPlaced | Moved | PaceTaken | CameHome | RaceEnded):
                horse = after.race.field[(event.last if isinstance(event, RaceEnded) else event.horse) - 1]
                money = after.money if isinstance(event, RaceEnded) else ()
                missed.append(Happening(len(after.races), event, horse.name, step in by_a_bot, money))
    return Recap(tuple(missed)) if missed else None


def recap_of_the_end(store: Store, state: TableState, player: str) -> Recap | None:
    """For someone who missed the end of a game, and finds the table set for the next."""
    ended = state.ended
    with suppress(Unreadable):
        record = store.record(ended.game) if ended and player in ended.seen and not state.game else None
        if ended and record and record.players == tuple(seat.name for seat in state.seats[: len(record.players)]):
            return recap(replace(state, seen=ended.seen, stood_in=ended.stood_in), record.game, player)
    return None
