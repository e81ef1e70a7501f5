"""From one seat's view to the arrays that the nets read."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from wc_core.bots import inference
from wc_core.bots.learned.batches import BET_HABITS, COUNT, MOVE_HABITS, NOBODY, RaceProgress, RaceSetup, move_habit
from wc_core.bots.learned.bet_net import BettingState
from wc_core.bots.learned.net import Array
from wc_core.components import HORSES, Card, Symbol, Variant
from wc_core.payout import PlacedBet, factor
from wc_core.state import Race
from wc_core.view import Recollection, View


@lru_cache(maxsize=256)
def _laid(
    field: tuple[Card, ...], bets: tuple[PlacedBet, ...], seats: int, variants: tuple[Variant, ...]
) -> BettingState:
    """As if it were a game's only race. Its arrays are shared."""
    if bets:
        return _laid(field, bets[:-1], seats, variants).after(
            np.array([bets[-1].horse - 1]), np.array([bets[-1].units])
        )

    def zeros(*shape: int) -> Array:
        return np.zeros((1, seats, *shape), np.float32)

    speeds, me = np.array([[[card.speed(symbol) for symbol in Symbol] for card in field]], np.int16), np.zeros(1, int)
    board = RaceSetup(
        variants, 1, 0, speeds, zeros(), zeros(COUNT), zeros(COUNT), me, zeros(MOVE_HABITS), zeros(BET_HABITS)
    )
    return BettingState(board, 0, zeros(COUNT).astype(np.int16))


def _move_habits(race: Race | View, board: RaceSetup) -> Array:
    """For each of the board's guesses at the chips."""
    gains, movers = inference.gains_in(race, board.variants), np.arange(len(race.turns)) % board.seats
    horses, guesses = np.array([turn.horse - 1 for turn in race.turns], int), len(board.me)
    scores = (board.interests[:, movers] * np.nan_to_num(gains)).reshape(-1, COUNT)
    habits = move_habit(scores, np.tile(~np.isnan(gains), (guesses, 1)), np.tile(horses, guesses))
    by_seat: Array = (movers == np.arange(board.seats)[:, None]) @ habits.reshape(guesses, len(movers), MOVE_HABITS)
    return by_seat


@lru_cache(maxsize=256)
def _habits_in(race: Race, seats: int, variants: tuple[Variant, ...]) -> tuple[Array, Array]:
    """By the game's own seats."""
    board = _laid(race.field, race.bets, seats, variants).board
    return np.roll(_move_habits(race, board), race.starter, axis=1), np.roll(board.bet_habits, race.starter, axis=1)


def betting(view: View, down: int | None = None) -> BettingState:
    """With so many of its bets down, or all."""
    now = _laid(view.field, view.bets[:down], view.seats, view.variants)
    moves, bets = now.board.move_habits, now.board.bet_habits
    for race in view.earlier if isinstance(view, Recollection) else ():
        moved, laid = (np.roll(each, -view.starter, axis=1) for each in _habits_in(race, view.seats, view.variants))
        moves, bets = moves + moved, bets + laid
    board = replace(
        now.board,
        factor=factor(view.race),
        races_to_come=view.races_to_come,
        money=np.roll(np.array([view.money], np.float32), -view.starter, axis=1),
        me=np.array([((view.seat or 0) - view.starter) % view.seats]),
        move_habits=moves,
        bet_habits=bets,
    )
    return replace(now, board=board)


def guessed(view: View, beliefs: inference.Beliefs, guesses: int, rng: np.random.Generator) -> BettingState:
    """One row, or with face-down chips one for each guess at them."""
    count = guesses if any(len(orders) > 1 for orders, _chances in beliefs) else 1
    now = betting(view).take(np.zeros(count, int))
    for seat, (orders, chances) in enumerate(beliefs):
        # Evenly spaced draws, shuffled, cover a belief better than independent ones.
        drawn = np.searchsorted(chances.cumsum()[:-1], rng.permutation(np.arange(count) + rng.random()) / count)
        horses = [bet.horse - 1 for bet in view.bets if bet.seat == seat]
        now.board.units[:, (seat - view.starter) % view.seats, horses] = orders[drawn, : len(horses)]
    return now


def boards(view: View, beliefs: inference.Beliefs, guesses: int, rng: np.random.Generator) -> RaceSetup:
    """`guessed`, once all bets are down."""
    board = guessed(view, beliefs, guesses, rng).board
    return replace(board, move_habits=board.move_habits + _move_habits(view, board))


def course(view: View) -> RaceProgress:
    arrived = {turn.horse: number for number, turn in enumerate(view.turns)}
    return RaceProgress(
        len(view.turns),
        np.array([view.positions], np.int16),
        np.array([[horse not in (*view.moved, *view.podium) for horse in HORSES]]),
        np.array([[view.podium.index(horse) + 1 if horse in view.podium else 0 for horse in HORSES]], np.int16),
        np.array([[arrived.get(horse, 0) for horse in HORSES]], np.int16),
        np.array([view.pace - 1 if view.pace else NOBODY]),
    )
