"""Running a batch of races move by move, and turning them into examples for the race net."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from bot_styles import INTEREST_IN_UNBACKED_HORSE, RANDOM_CHOICE_RATE, SPITE_PER_UNIT

from training import expert
from training.beliefs import ChipBeliefs
from training.games import MoveStyle, best_legal
from wc_core.bots import novice
from wc_core.bots.forecast import CHANCE_PER_DOLLAR
from wc_core.bots.learned import endings, habits, net, race_features, race_net
from wc_core.bots.learned.batches import HORSE_COUNT, RaceProgress
from wc_core.bots.learned.betting import CHIP_VALUES
from wc_core.components import DIE, PACE_BONUS, PLACES


class TurnInputs(NamedTuple):
    """What the race net is shown before one turn, in the races that reached that turn."""

    races: np.ndarray
    """(races,): their indexes in the whole batch."""
    inputs: np.ndarray
    """(races, 1, horses, channels)"""
    impossible: np.ndarray
    """(races, horses, outcomes)"""


def run_races(weights, betting, move_styles, rng):
    """Run races whose bets are all down, with each seat moving in its style from the (races, seats) `move_styles`.

    Return the setup with its move habits updated, the money after the payout, and the `TurnInputs` of every turn.
    """
    full_setup = replace(betting.setup, move_habits=betting.setup.move_habits.copy())
    beliefs = ChipBeliefs(betting)
    seat_features = race_features.seat_features(full_setup)
    money_by_ending = endings.money_after_payout(full_setup)
    ending_values = None if full_setup.hidden else _ending_values(full_setup, money_by_ending)
    money = full_setup.money.copy()
    history = []

    # `races` indexes the full batch, and loses each race as it ends. `setup` and `progress` have only those races.
    races = np.arange(full_setup.race_count)
    progress = RaceProgress.at_the_gates(full_setup)
    while len(races):
        setup = full_setup.take(races)
        inputs = race_features.features(setup, seat_features[races], progress, np.arange(len(races)))
        history.append(TurnInputs(races, inputs, race_net.impossible_outcomes(progress)))

        is_over = progress.is_over
        if is_over.any():
            finished = progress.take(is_over)
            money[races[is_over]] = money_by_ending[races[is_over], finished.pace, :, _ending_indexes(finished)]
            races = races[~is_over]
            progress = progress.take(~is_over)
            setup = setup.take(~is_over)

        seat = progress.turn % setup.seats
        rows = np.arange(len(races))
        rolls = expert.FACES[rng.integers(len(DIE), size=len(races))]
        ends = progress.landings(setup.speeds[rows, :, rolls][:, :, None], setup.crowded)[:, :, 0]
        gains = progress.gains(ends)

        # This is right where only one horse can move. Elsewhere the seat's style replaces it.
        horses = progress.movable.argmax(axis=1)
        has_choice = progress.movable.sum(axis=1) > 1
        for style in MoveStyle:
            group = np.flatnonzero((move_styles[races, seat] == style) & has_choice)
            if len(group) == 0:
                continue
            group_races = races[group]
            group_setup = setup.take(group)
            group_progress = progress.take(group)
            if style == MoveStyle.NET and setup.hidden:
                guessed_setup = replace(group_setup, units=beliefs.mean_units(group_races, seat))
                horses[group] = _net_moves_for_money(weights, guessed_setup, group_progress, ends[group])
            elif style == MoveStyle.NET:
                values = ending_values[seat, group_races]
                horses[group] = _net_moves_to_win(
                    weights, group_setup, seat_features[group_races], group_progress, ends[group], values
                )
            elif style == MoveStyle.EXPERT:
                horses[group] = _expert_moves(group_setup, group_progress, beliefs, group_races, rolls[group], rng)
            else:
                horses[group] = _simple_moves(style, group_setup, group_progress, gains[group], rng)

        full_setup.move_habits[races, seat] += habits.of_move(
            setup.interests[:, seat] * gains, progress.movable, horses
        )
        if setup.hidden:
            beliefs.observe_moves(races, setup, seat, gains, progress.movable, horses)
        progress = progress.after_move(horses, ends[rows, horses])
    return full_setup, money, history


def examples(weights, history, bootstrap_weight):
    """Yield (inputs, impossible outcomes, target chances) for each turn from `run_races`, last first.

    The targets are TD(lambda) returns of each horse's chance of each outcome. `bootstrap_weight` is 1 - lambda.
    """
    race_count = len(history[0].races)
    targets = np.zeros((race_count, HORSE_COUNT, race_net.OUTCOMES), np.float32)
    # A race's final position is no example. Only its real result is possible there, so it gives the first target.
    has_target = np.zeros(race_count, bool)
    for races, inputs, impossible in reversed(history):
        usable = has_target[races]
        yield inputs[usable], impossible[usable], targets[races[usable]]
        estimates = race_net.horse_chances(*race_net.chances_from_outputs(net.run(weights, inputs), impossible))
        blended = (1 - bootstrap_weight) * targets[races] + bootstrap_weight * estimates
        targets[races] = np.where(usable[:, None, None], blended, estimates)
        has_target[races] = True


def _ending_values(setup, money_by_ending):
    """Return each ending's chance of winning, plus a little for money, as (seats, races, pace horses, endings)."""
    lead = money_by_ending - money_by_ending.mean(axis=2, keepdims=True)
    values = endings.win_chances(money_by_ending, setup.races_to_come) + np.float32(CHANCE_PER_DOLLAR) * lead
    return np.moveaxis(values, 2, 0)


def _ending_indexes(finished):
    """Return the index in `endings.ENDINGS` of each finished race's result."""
    podium = [(finished.places == place).argmax(axis=1) for place in range(1, PLACES + 1)]
    slots = np.column_stack([*podium, finished.last_horse])
    return (slots[:, None] == endings.ENDINGS).all(axis=2).argmax(axis=1)


def _predict_after_each_move(weights, setup, seat_features, progress, ends):
    """Run the race net after every legal move. Return the moves' races and horses, and the ending and pace chances."""
    races, horses = np.nonzero(progress.movable)
    after = progress.take(races).after_move(horses, ends[races, horses])
    outputs = net.run(weights, race_features.features(setup, seat_features, after, races))
    ending_chances, pace_chances = race_net.chances_from_outputs(outputs, race_net.impossible_outcomes(after))
    return races, horses, ending_chances, pace_chances


def _net_moves_to_win(weights, setup, seat_features, progress, ends, ending_values):
    """Return the horse to move in each race for the best expected (races, pace horses, endings) `ending_values`."""
    races, horses, ending_chances, pace_chances = _predict_after_each_move(
        weights, setup, seat_features, progress, ends
    )
    # Laying the moves out as (races, horses, endings) lets one matrix product serve all of a race's moves.
    chances_by_horse = np.zeros((*ends.shape, len(endings.ENDINGS)), np.float32)
    chances_by_horse[races, horses] = ending_chances
    value_by_pace_horse = (chances_by_horse @ ending_values.transpose(0, 2, 1))[races, horses]
    values = np.zeros(ends.shape, np.float32)
    values[races, horses] = (value_by_pace_horse * pace_chances).sum(axis=1)
    return best_legal(values, progress.movable)


def _net_moves_for_money(weights, setup, progress, ends):
    """Return the horse to move in each race for the greatest expected lead in this race's winnings."""
    seat_features = race_features.seat_features(setup)
    races, horses, ending_chances, pace_chances = _predict_after_each_move(
        weights, setup, seat_features, progress, ends
    )
    slot_chances = race_net.horse_chances(ending_chances, pace_chances)[:, :, : endings.SLOTS]
    prize_per_unit = (slot_chances * setup.rates[races]).sum(axis=2)
    bonus_per_unit = PACE_BONUS * pace_chances * slot_chances[:, :, :PLACES].sum(axis=2)
    own_units = setup.units[:, progress.turn % setup.seats]
    units_lead = own_units - (setup.units.sum(axis=1) - own_units) / (setup.seats - 1)
    values = np.zeros(ends.shape, np.float32)
    values[races, horses] = (units_lead[races] * (prize_per_unit + bonus_per_unit)).sum(axis=1)
    return best_legal(values, progress.movable)


def _expert_moves(setup, progress, beliefs, races, rolls, rng):
    """Return the horse that the compiled `expert` moves in each race. `races` are their indexes in `beliefs`."""
    seat = progress.turn % setup.seats
    bet_count = int(setup.placed[0].sum())
    horses = np.zeros(len(races), np.intp)
    # The C code takes one roll for all of the races in a call, and takes a move as a bet of chip 0.
    for roll in np.unique(rolls):
        group = np.flatnonzero(rolls == roll)
        guesses = beliefs.sample(races[group], seat, expert.lanes(), rng)
        shared, packed_races = expert.pack(setup.take(group), progress.take(group), guesses, bet_count, roll)
        legal = progress.movable[group, :, None] & (np.arange(CHIP_VALUES) == 0)
        horses[group] = expert.choose(shared, packed_races, legal, rng) // CHIP_VALUES
    return horses


def _simple_moves(style, setup, progress, gains, rng):
    """Return the horse that a seat moves in each race, in a style that needs no search. `gains` is (races, horses)."""
    seat = progress.turn % setup.seats
    own_units = setup.units[:, seat]
    random_scores = rng.random(gains.shape)
    steady_scores = setup.interests[:, seat] * gains
    selfish_interests = np.where(own_units, own_units, INTEREST_IN_UNBACKED_HORSE)
    match style:
        case MoveStyle.RANDOM:
            scores = random_scores
        case MoveStyle.STEADY:
            scores = steady_scores
        case MoveStyle.ERRATIC:
            is_random = rng.random((len(gains), 1)) < RANDOM_CHOICE_RATE
            scores = np.where(is_random, random_scores, steady_scores)
        case MoveStyle.SELFISH:
            scores = selfish_interests * gains
        case MoveStyle.VENGEFUL:
            richest_rival = setup.richest_rivals(seat).argmax(axis=1)
            rivals_units = setup.visible_units[np.arange(len(gains)), richest_rival]
            scores = (selfish_interests - SPITE_PER_UNIT * rivals_units) * gains
        case MoveStyle.NOVICE:
            own_scores = own_units * (gains + novice.OWN_HORSE_BONUS)
            scores = np.where(own_units, own_scores, -gains / novice.SPOILING_DIVISOR)
            scores = scores + rng.normal(0, novice.NOISE, gains.shape)
    return best_legal(scores, progress.movable)
