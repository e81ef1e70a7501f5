"""Decides whether a move can be taken back, and undoes it.

The die is never rolled afresh. The rolls that were undone are kept, and come up again in the same order.
"""

from msgspec.structs import replace

from wc_core import chance, daily
from wc_core.actions import Roll
from wc_core.record import Record
from wc_core.state import Game
from wc_net.host.services import Services
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code, Reason
from wc_net.protocol.messages import Stage
from wc_net.storage.table_state import TableState

MAX_REFUSED = 3


def action_count(game: Game) -> int:
    """Return how many actions a game has had. Each deal, bet, roll and move is one."""
    count = 0
    for race in game.races:
        # A race has one deal, and each whole turn is a roll and a move.
        count += 1 + len(race.bets) + 2 * len(race.turns)
        if race.roll:
            count += 1
    return count


def next_roll(services: Services, state: TableState, game: Game) -> Roll:
    """Return the next roll of the die: the daily race's, or the earliest that was undone, or else a random one."""
    if state.daily:
        return daily.roll(state.daily.day, game)
    due = state.progress.rolls_due
    return Roll(due[0]) if due else chance.roll(services.rng)


def latest_move(state: TableState, game: Game | None, player: str) -> int | None:
    """Return the number of this player's latest turn in this race, or None if there is none to take back.

    A move is final once the race is over, or once its player has rolled again. In a solo game, the rolls and forced
    moves that a client makes by itself do not count.
    """
    mine = state.seats_of(player)
    if state.stage is not Stage.PLAYING or game is None or game.turn is None:
        return None
    if mine and state.is_solo and state.progress.chosen_turn is not None:
        return state.progress.chosen_turn
    if game.race.roll and game.turn in mine:
        return None
    played = len(game.race.turns)
    for turn in reversed(range(played)):
        turns_ago = played - turn
        seat = (game.turn - turns_ago) % game.seats
        if seat in mine:
            return turn
    return None


def note_play(state: TableState, game: Game, command: c.Play) -> TableState:
    """Return the state with a note of the move that a solo player could take back after this command."""
    if isinstance(command, c.PlaceBet) or (command.automatic and state.is_solo):
        return state
    is_chosen_move = isinstance(command, c.MoveHorse) and state.is_solo
    return state.with_progress(chosen_turn=len(game.race.turns) if is_chosen_move else None)


def obstacle(state: TableState, game: Game | None, player: str) -> tuple[Code, Reason | None] | None:
    """Return the code and reason with which this player's request for a take-back is refused, or None if it is not."""
    if not state.options.take_backs:
        return Code.NOT_NOW, Reason.TAKE_BACKS_OFF
    if state.is_paused:
        return Code.PAUSED, None
    turn = latest_move(state, game, player)
    if game is None or turn is None:
        return Code.NOT_NOW, Reason.FINAL
    requests = [request for request in state.progress.take_back_requests if request.player == player]
    is_repeat = any(request.race == len(game.races) and request.turn == turn for request in requests)
    refused = [request for request in requests if not request.granted]
    if is_repeat or len(refused) >= MAX_REFUSED:
        return Code.NOT_NOW, Reason.ASKED_ENOUGH
    return None


def undo(state: TableState, game: Game, turn: int) -> tuple[TableState, Game]:
    """Return the state and the game as they were just before this turn's move, with its roll still showing."""
    later_rolls = [each.roll for each in game.race.turns[turn + 1 :]]
    if game.race.roll:
        later_rolls.append(game.race.roll)
    undone_moves = len(game.race.turns) - turn
    kept = action_count(game) - undone_moves - len(later_rolls)
    unnamed_record = Record(("",) * game.seats, game)
    _action, before, _events = list(unnamed_record.steps())[kept - 1]
    stood_in = tuple((seat, step) for seat, step in state.progress.stood_in if step < kept)
    state = state.with_progress(
        rolls_due=(*later_rolls, *state.progress.rolls_due), stood_in=stood_in, chosen_turn=None
    )
    return replace(state, seq=state.seq + 1), before
