"""The `champion` bot. Its nets look one bet or move ahead, and a search then checks the best few choices.

The same nets give the odds and the review's figures. In what this module's public functions return, seats are the
game's own, and do not count from the starter.
"""

from dataclasses import dataclass, replace
from random import Random

import numpy as np

from wc_core.actions import Bet, Choice
from wc_core.bots import bet_inference, bet_search, habit_inference, worth
from wc_core.bots.forecast import forecast
from wc_core.bots.inference import Beliefs, beliefs_from_moves
from wc_core.bots.learned import bet_net, endings, from_view, net, race_net
from wc_core.bots.learned.batches import RaceSetup
from wc_core.bots.learned.net import Array
from wc_core.components import Symbol, chips
from wc_core.state import Phase
from wc_core.view import View

# Face-down chips are guessed this many times, and the results are averaged.
_GUESSES_IN_A_RACE = 16
_GUESSES_FOR_A_BET = 2

# Only the nets' best few choices are searched, and they share the rollouts.
_MAX_BETS_SEARCHED = 9
_MAX_MOVES_SEARCHED = 3
_ROLLOUTS = 1500
# This limit is over all searched bets and all guesses. It keeps the first bet at a big table to about a second.
_MAX_BETS_PREDICTED = 150
# A move is not searched if its chance of winning is this far behind the best move's.
_CLEARLY_WORSE = 0.04

# The weight of the search over bets, against the bet net's own estimate.
_BET_SEARCH_WEIGHT = 0.8
# Rollouts have `steady` in every seat, so their weight rises with the share of rivals' moves that were `steady`'s.
# It is lower for a whole race than for the rest of one, because a longer rollout strays further from real play.
_STEADY_MOVE_SHARES = (0.4, 0.75, 0.95)
_WHOLE_RACE_ROLLOUT_WEIGHTS = (0.1, 0.12, 0.75)
_MID_RACE_ROLLOUT_WEIGHTS = (0.2, 0.35, 0.85)
# That share starts as if it had already seen a few moves.
_PRIOR_MOVES = 4
_PRIOR_STEADY_MOVES = 2.6

# Once the game is won or lost whatever it does, money still decides.
_CHANCE_PER_DOLLAR = 1e-5
# It picks at random between face-down bets that are nearly as good, so that its bluffs cannot be read.
_BLUFF_NOISE = 0.002
# The odds favour the favourites more than the race net does. It learned among strong players, who hold a leader back
# better than most tables do.
_ODDS_SHARPNESS = 1.35


@dataclass(frozen=True)
class Judgement:
    """What `champion` thinks of each of a view's choices."""

    chances: Array
    """(choices,): the chooser's chance of winning the game, in which a shared win counts as `worth` says."""
    values: Array
    """(choices,): what the chooser ranks them by. It is the chance, with a small term that decides near ties."""


def choose(view: View, rng: Random) -> Choice:
    """Return the bet or move with the highest value, with a little noise while it still holds its 0 chip."""
    choices = view.choices
    if len(choices) == 1:
        return choices[0]
    judgement = judge(view)
    values = judgement.values
    if 0 in view.hand:
        generator = np.random.default_rng(rng.getrandbits(64))
        values = values + generator.gumbel(0, _BLUFF_NOISE * judgement.chances.max(), len(values))
    return choices[int(values.argmax())]


def judge(view: View) -> Judgement:
    """Judge each of the view's choices. A view always gets the same judgement, so a review never faults a hint."""
    rng = np.random.default_rng(len(view.bets) + len(view.turns))
    beliefs = bet_inference.beliefs(view)
    if view.phase is Phase.BETTING:
        return _judge_bets(view, beliefs, rng)
    return _judge_moves(view, beliefs, rng)


def win_chances(view: View) -> Array:
    """Return each seat's chance of winning the game, as (seats,). The view is face up, and before a bet or a roll."""
    if view.phase is Phase.BETTING:
        betting = from_view.betting_state(view).take(np.zeros(view.seats, int))
        betting = replace(betting, setup=_from_every_seat(betting.setup))
        by_race = _to_game_seats(view, bet_net.win_chances(net.trained_weights("bets"), betting))
    else:
        by_race = _race_net_win_chances(view, _face_up_setup(view))
    chances: Array = by_race.mean(axis=0)
    return chances


def win_chances_by_roll(view: View) -> Array:
    """Return each seat's chance of winning after each roll and the roller's best move, as (symbols, seats).

    The view is face up, and before the roll.
    """
    setup = _face_up_setup(view)
    progress = from_view.race_progress(view)
    horses = np.flatnonzero(progress.movable)
    # (symbols, movable horses)
    ends = progress.landings(setup.speeds[:1], setup.crowded)[0, horses].T
    chances_by_ending = endings.win_chances(endings.money_after_payout(setup), view.races_to_come)
    chances = _expected_after_moves(view, setup, np.tile(horses, len(Symbol)), ends.ravel(), chances_by_ending)
    chances = _to_game_seats(view, chances).reshape(len(Symbol), len(horses), view.seats)
    best_moves = chances[:, :, view.turn or 0].argmax(axis=1)
    by_symbol: Array = chances[np.arange(len(Symbol)), best_moves]
    return by_symbol


def horse_chances(view: View, rng: np.random.Generator) -> Array:
    """Return each horse's chances of coming first, second, third and last, as (horses, 4). All bets must be down."""
    setup = from_view.guessed_setup(view, bet_inference.beliefs(view), _GUESSES_IN_A_RACE, rng)
    ending_chances, pace_chances = from_view.predict_endings(view, _from_every_seat(setup), _ODDS_SHARPNESS)
    by_race = race_net.horse_chances(ending_chances, pace_chances)
    chances: Array = by_race[:, :, : endings.SLOTS].mean(axis=0)
    return chances


def _judge_bets(view: View, beliefs: Beliefs, rng: np.random.Generator) -> Judgement:
    """Judge every bet with the bet net. For the best few, predict the other bets and judge the race that follows."""
    horses, bet_chips = np.array([(bet.horse - 1, bet.chip) for bet in view.choices if isinstance(bet, Bet)]).T
    betting = from_view.guessed_betting(view, beliefs, _GUESSES_FOR_A_BET, rng)
    guesses = betting.setup.race_count
    after_each_bet = betting.take(np.zeros(len(horses), int)).after_bet(horses, bet_chips)
    chances = bet_net.win_chances(net.trained_weights("bets"), after_each_bet)[:, betting.seat].astype(float)

    bets_to_come = view.seats * len(chips(view.variants)) - betting.bet_count
    shortlist_size = min(_MAX_BETS_SEARCHED, _MAX_BETS_PREDICTED // (bets_to_come * guesses))
    shortlist = np.argsort(-chances, kind="stable")[:shortlist_size]

    # The search has one race for each pair of a shortlisted bet and a guess.
    races = len(shortlist) * guesses
    rank_of_race, guess_of_race = np.divmod(np.arange(races), guesses)
    bet_of_race = shortlist[rank_of_race]
    started = betting.take(guess_of_race).after_bet(horses[bet_of_race], bet_chips[bet_of_race])
    finished = bet_search.predict_remaining_bets(view, started, habit_inference.rivals_habits(view), rng)
    by_rollouts = worth.by_rollouts(bet_search.play_out(view, finished, _ROLLOUTS // races, rng))
    by_race_net = worth.by_race_net(view, finished.setup)
    by_race = _blend(by_race_net, by_rollouts, _rollout_weight(betting.setup, _WHOLE_RACE_ROLLOUT_WEIGHTS))
    by_search = by_race.reshape(-1, guesses).mean(axis=1)
    chances[shortlist] = _blend(chances[shortlist], by_search, _BET_SEARCH_WEIGHT)

    costs = worth.cost_of_same_bets(finished.setup).reshape(-1, guesses).mean(axis=1)
    # The bets that were not searched get the greatest cost, so that missing the search is no advantage.
    values = chances - costs.max()
    values[shortlist] = chances[shortlist] - costs
    return Judgement(chances, values)


def _judge_moves(view: View, beliefs: Beliefs, rng: np.random.Generator) -> Judgement:
    """Judge every move with the race net. If the best few are close, check them with rollouts."""
    horses, ends = np.array([(landing.horse - 1, landing.end) for landing in view.landings], np.int16).T
    setup = from_view.guessed_setup(view, beliefs, _GUESSES_IN_A_RACE, rng)
    money = endings.money_after_payout(setup)
    lead = money[:, :, setup.own_seat[0]] - money.mean(axis=2)
    worth_and_lead = np.stack([worth.of_endings(setup, money), lead], axis=2)
    chances, leads = _expected_after_moves(view, setup, horses, ends, worth_and_lead).T.astype(float)
    lead_bonus = _CHANCE_PER_DOLLAR * leads

    shortlist = np.argsort(-chances - lead_bonus, kind="stable")[:_MAX_MOVES_SEARCHED]
    is_close = chances[shortlist] > chances[shortlist[0]] - _CLEARLY_WORSE
    shortlist = shortlist[is_close]
    if len(shortlist) > 1:
        moves = [view.choices[index] for index in shortlist]
        by_rollouts = worth.by_rollouts(forecast(view, moves, _ROLLOUTS // _MAX_MOVES_SEARCHED, rng, beliefs=beliefs))
        chances[shortlist] = _blend(chances[shortlist], by_rollouts, _rollout_weight(setup, _MID_RACE_ROLLOUT_WEIGHTS))
    return Judgement(chances, chances + lead_bonus)


def _blend(chances: Array, other_estimate: Array, weight: float) -> Array:
    """Move `chances` towards another estimate of them. Both are (choices,).

    Only the differences between choices are taken from the other estimate. Their mean stays as it was, so that they
    still compare with choices that were not searched.
    """
    change = other_estimate - chances
    blended: Array = (chances + weight * (change - change.mean())).clip(0, 1)
    return blended


def _rollout_weight(setup: RaceSetup, weights: tuple[float, ...]) -> float:
    """Return how far to trust rollouts, by interpolating `weights` at the share of rivals' moves like `steady`'s."""
    rivals_habits = np.delete(setup.move_habits.mean(axis=0), setup.own_seat[0], axis=0)
    moves, like_steady, _closeness = rivals_habits.sum(axis=0)
    steady_share = (like_steady + _PRIOR_STEADY_MOVES) / (moves + _PRIOR_MOVES)
    return float(np.interp(steady_share, _STEADY_MOVE_SHARES, weights))


def _from_every_seat(setup: RaceSetup) -> RaceSetup:
    """Give the seats turns at being `own_seat`, repeating races if there are fewer of them than seats.

    The nets expect their own seat to play well, so a neutral estimate must average over the seats.
    """
    races = np.arange(max(setup.race_count, setup.seats))
    return replace(setup.take(races % setup.race_count), own_seat=races % setup.seats)


def _face_up_setup(view: View) -> RaceSetup:
    """Return the setup of a view that shows all chips, once from each seat."""
    # There is nothing to guess, so the generator makes no difference.
    setup = from_view.guessed_setup(view, beliefs_from_moves(view), 1, np.random.default_rng(0))
    return _from_every_seat(setup)


def _to_game_seats(view: View, values: Array) -> Array:
    """Reorder the last axis from seats that count from the starter to the game's own seats."""
    return np.roll(values, view.starter, axis=-1).astype(float)


def _race_net_win_chances(view: View, setup: RaceSetup) -> Array:
    """Return each seat's chance of winning the game by the race net, as (races, the game's seats)."""
    chances_by_ending = endings.win_chances(endings.money_after_payout(setup), view.races_to_come)
    return _to_game_seats(view, race_net.expected_value(chances_by_ending, *from_view.predict_endings(view, setup)))


def _expected_after_moves(view: View, setup: RaceSetup, horses: Array, ends: Array, values: Array) -> Array:
    """Return the mean of some values of the race's endings after each move, by the race net, as (moves, values).

    `horses` and `ends` are (moves,). `values` is (the setup's races, pace horses, values, endings).
    """
    races = setup.race_count
    moves = len(horses)
    race_of_pair, move_of_pair = np.divmod(np.arange(races * moves), moves)
    before = from_view.race_progress(view).take(np.zeros(races * moves, int))
    after = before.after_move(horses[move_of_pair], ends[move_of_pair])
    ending_chances, pace_chances = race_net.predict(net.trained_weights("race"), setup, after, race_of_pair)
    ending_chances = ending_chances.reshape(races, moves, -1)
    pace_chances = pace_chances.reshape(races, moves, -1)

    over_endings = values.reshape(races, -1, values.shape[-1]) @ ending_chances.transpose(0, 2, 1)
    over_endings = over_endings.reshape(*values.shape[:3], moves)
    # The letters are race, pace horse, value and move.
    mean: Array = np.einsum("rpvm,rmp->mv", over_endings, pace_chances) / races
    return mean
