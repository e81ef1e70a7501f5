"""What someone missed while they were away. It is made of events, which are public."""

from wc_core.events import BetPlaced, CameHome, Moved, PaceTaken, RaceEnded
from wc_core.record import Record
from wc_core.state import Game
from wc_net.protocol.messages import Happening, Recap
from wc_net.storage.rows import TableState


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
