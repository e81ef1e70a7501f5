"""Undoing a move. The die is never rolled afresh: what it showed since is owed, and comes again in order."""

from msgspec.structs import replace

from wc_core import chance
from wc_core.actions import Roll
from wc_core.record import Record
from wc_core.state import Game
from wc_net.host.services import Services
from wc_net.protocol.errors import Code, Reason
from wc_net.protocol.messages import Stage
from wc_net.storage.table_state import TableState

MAX_REFUSED = 3


def action_count(game: Game) -> int:
    """How many actions it has had."""
    return sum(1 + len(race.bets) + 2 * len(race.turns) + bool(race.roll) for race in game.races)


def next_roll(services: Services, state: TableState) -> Roll:
    due = state.progress.rolls_due
    return Roll(due[0]) if due else chance.roll(services.rng)


def latest_move(state: TableState, game: Game | None, player: str) -> int | None:
    """The number of this player's latest turn in this race, unless the race is over or they have rolled since."""
    mine = state.seats_of(player)
    if state.stage is not Stage.PLAYING or game is None or game.turn is None or (game.race.roll and game.turn in mine):
        return None
    played = len(game.race.turns)
    return next((at for at in reversed(range(played)) if (game.turn - (played - at)) % game.seats in mine), None)


def obstacle(state: TableState, game: Game | None, player: str) -> tuple[Code, Reason | None] | None:
    """Why this player cannot ask, if they cannot."""
    if not state.options.take_backs:
        return Code.NOT_NOW, Reason.TAKE_BACKS_OFF
    if state.is_paused:
        return Code.PAUSED, None
    if game is None or (turn := latest_move(state, game, player)) is None:
        return Code.NOT_NOW, Reason.FINAL
    asked = [ask for ask in state.progress.take_back_requests if ask.player == player]
    again = any((ask.race, ask.turn) == (len(game.races), turn) for ask in asked)
    if again or sum(not ask.granted for ask in asked) >= MAX_REFUSED:
        return Code.NOT_NOW, Reason.ASKED_ENOUGH
    return None


def undo(state: TableState, game: Game, turn: int) -> tuple[TableState, Game]:
    """To just before that turn's move, with its roll still showing."""
    later = [each.roll for each in game.race.turns[turn + 1 :]] + ([game.race.roll] if game.race.roll else [])
    kept = action_count(game) - bool(game.race.roll) - 2 * (len(game.race.turns) - turn) + 1
    _action, before, _events = list(Record(("",) * game.seats, game).steps())[kept - 1]
    stood_in = tuple((seat, step) for seat, step in state.progress.stood_in if step < kept)
    state = state.with_progress(rolls_due=(*later, *state.progress.rolls_due), stood_in=stood_in)
    return replace(state, seq=state.seq + 1), before
