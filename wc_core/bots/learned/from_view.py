"""Converting one seat's view into the arrays that the nets read."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from wc_core.bots import inference
from wc_core.bots.learned import habits, net, race_net
from wc_core.bots.learned.batches import HORSE_COUNT, MOVE_HABIT_CHANNELS, RaceProgress, RaceSetup
from wc_core.bots.learned.betting import BettingState
from wc_core.bots.learned.net import Array
from wc_core.bots.rollout import NO_HORSE
from wc_core.components import HORSES, Card, Symbol, Variant
from wc_core.payout import PlacedBet, factor
from wc_core.state import Race
from wc_core.view import View, ViewWithHistory


def own_seat(view: View) -> int:
    """Return the view's seat, counted from the starter."""
    return ((view.seat or 0) - view.starter) % view.seats


def betting_state(view: View, bet_count: int | None = None) -> BettingState:
    """Return the view's first `bet_count` bets, or all of them, as a batch of one race.

    A face-down chip counts as one unit. The habits are from these bets, and from any earlier races in the view.
    """
    betting = replay_bets(view.field, view.bets[:bet_count], view.seats, view.variants)
    move_habits = betting.setup.move_habits
    bet_habits = betting.setup.bet_habits
    earlier_races = view.earlier if isinstance(view, ViewWithHistory) else ()
    for race in earlier_races:
        race_move_habits, race_bet_habits = _habits_in_finished_race(race, view.seats, view.variants)
        # The arrays are cached, so they must not be added to in place.
        move_habits = move_habits + np.roll(race_move_habits, -view.starter, axis=1)
        bet_habits = bet_habits + np.roll(race_bet_habits, -view.starter, axis=1)
    setup = replace(
        betting.setup,
        factor=factor(view.race),
        races_to_come=view.races_to_come,
        money=np.roll(np.array([view.money], np.float32), -view.starter, axis=1),
        own_seat=np.array([own_seat(view)]),
        move_habits=move_habits,
        bet_habits=bet_habits,
    )
    return replace(betting, setup=setup)


def guessed_betting(view: View, beliefs: inference.Beliefs, guesses: int, rng: np.random.Generator) -> BettingState:
    """Return the view's bets with one race for each guess at the face-down chips, or one race if all are known."""
    is_uncertain = any(len(orders) > 1 for orders, _chances in beliefs)
    races = guesses if is_uncertain else 1
    betting = betting_state(view).take(np.zeros(races, int))
    for seat, (orders, chances) in enumerate(beliefs):
        # Evenly spaced draws, shuffled, cover a belief better than independent ones.
        quantiles = rng.permutation(np.arange(races) + rng.random()) / races
        drawn = np.searchsorted(chances.cumsum()[:-1], quantiles)
        horses = [bet.horse - 1 for bet in view.bets if bet.seat == seat]
        betting.setup.units[:, (seat - view.starter) % view.seats, horses] = orders[drawn, : len(horses)]
    return betting


def guessed_setup(view: View, beliefs: inference.Beliefs, guesses: int, rng: np.random.Generator) -> RaceSetup:
    """Return the setup from `guessed_betting`, with this race's moves added to the habits. All bets must be down."""
    setup = guessed_betting(view, beliefs, guesses, rng).setup
    return replace(setup, move_habits=setup.move_habits + _move_habits(view, setup))


def race_progress(view: View) -> RaceProgress:
    """Return where the view's horses stand, as a batch of one race."""
    latest_turn = {turn.horse: number for number, turn in enumerate(view.turns)}
    places = {horse: place for place, horse in enumerate(view.podium, 1)}
    return RaceProgress(
        turn=len(view.turns),
        positions=np.array([view.positions], np.int16),
        movable=np.array([[horse not in view.moved and horse not in view.podium for horse in HORSES]]),
        places=np.array([[places.get(horse, 0) for horse in HORSES]], np.int16),
        arrival_turns=np.array([[latest_turn.get(horse, 0) for horse in HORSES]], np.int16),
        pace=np.array([view.pace - 1 if view.pace else NO_HORSE]),
    )


def predict_endings(view: View, setup: RaceSetup, sharpness: float = 1) -> tuple[Array, Array]:
    """Run `race_net.predict` for each race of the setup, with the horses where the view has them."""
    progress = race_progress(view).take(np.zeros(setup.race_count, int))
    return race_net.predict(net.trained_weights("race"), setup, progress, np.arange(setup.race_count), sharpness)


@lru_cache(maxsize=256)
def replay_bets(
    field: tuple[Card, ...], bets: tuple[PlacedBet, ...], seats: int, variants: tuple[Variant, ...]
) -> BettingState:
    """Return a batch of one race with these bets, as if it were a game's only race. Callers must not change it."""
    if not bets:
        speeds = np.array([[[card.speed(symbol) for symbol in Symbol] for card in field]], np.int16)
        return BettingState.start(RaceSetup.before_any_bet(variants, seats, speeds, races_to_come=0))
    before = replay_bets(field, bets[:-1], seats, variants)
    return before.after_bet(np.array([bets[-1].horse - 1]), np.array([bets[-1].units]))


def _move_habits(race: Race | View, setup: RaceSetup) -> Array:
    """Total each seat's move habits in one race, as (guesses, seats, 3). The setup's races are guesses at its chips."""
    guesses = setup.race_count
    turns = len(race.turns)
    gains = inference.past_gains(race, setup.variants)
    movers = np.arange(turns) % setup.seats
    horses = np.array([turn.horse - 1 for turn in race.turns], int)
    # Both are (guesses * turns, horses).
    scores = (setup.interests[:, movers] * np.nan_to_num(gains)).reshape(-1, HORSE_COUNT)
    movable = np.tile(~np.isnan(gains), (guesses, 1))
    by_turn = habits.of_move(scores, movable, np.tile(horses, guesses)).reshape(guesses, turns, MOVE_HABIT_CHANNELS)
    # (seats, turns)
    is_mover = movers == np.arange(setup.seats)[:, None]
    by_seat: Array = is_mover @ by_turn
    return by_seat


@lru_cache(maxsize=256)
def _habits_in_finished_race(race: Race, seats: int, variants: tuple[Variant, ...]) -> tuple[Array, Array]:
    """Return one race's move habits and bet habits, each as (1, the game's seats, channels)."""
    setup = replay_bets(race.field, race.bets, seats, variants).setup
    return np.roll(_move_habits(race, setup), race.starter, axis=1), np.roll(setup.bet_habits, race.starter, axis=1)
