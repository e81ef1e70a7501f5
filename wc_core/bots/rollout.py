"""Rollouts: thousands of races played to the finish at once, in numpy, with `steady` in every seat.

This states the rules of movement and payout a second time, and a property test holds it equal to `rules`.
Horses count from 0 here. Unless a docstring says otherwise, an array's last axis is the race.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from wc_core import track
from wc_core.bots.steady import HOME_GAIN, MEAN_SPEED
from wc_core.components import FINE, HOME, HORSES, PACE_BONUS, PACE_POSITION, PLACES, Symbol, Variant
from wc_core.payout import factor, rate
from wc_core.view import View

Ints = NDArray[np.int16]
Floats = NDArray[np.float64]

NO_HORSE = -1
RANDOM_MOVE_KEYS = 31
"""A random move is given as a key from 1 up to but not including this prime. Each key shuffles the horses."""

_HORSE_COUNT = len(HORSES)
# (horses, 1)
_HORSE_INDEXES = np.arange(_HORSE_COUNT, dtype=np.int16)[:, None]
_NEVER_MOVED = -999
# A position is multiplied by this, so that it outweighs any turn number when the two are combined.
_POSITION_WEIGHT = 4096

# A move's score is shifted up by three bits, which then hold its horse. So one `max` finds the score and the horse.
_SCORE_SCALE = np.int16(8)
_HORSE_MASK = 7
_CANNOT_MOVE_SCORE = np.int16(-32000)

# A race's occupied spaces are one integer, in which bit 0 stands for this position.
_LOWEST_POSITION = -12
# A horse can fall back past at most six others, so only this many spaces up to its aim matter.
_WINDOW = 7
_WINDOW_MASK = 2**_WINDOW - 1


def _occupancy_bits(position: int) -> int:
    """Return a bit for each position that a horse at `position` blocks: its own, and any a whole lap away."""
    if position == HOME:
        return 0
    blocked = [other for other in range(_LOWEST_POSITION, HOME) if track.space(other) == track.space(position)]
    return sum(1 << (other - _LOWEST_POSITION) for other in blocked)


# The index is `position - _LOWEST_POSITION`.
_OCCUPANCY_BITS = np.array([_occupancy_bits(each) for each in range(_LOWEST_POSITION, HOME + 1)], dtype=np.int64)
# How far a horse falls back. The index is the window's occupancy, whose highest bit is the space aimed at.
_FALL_BACK = np.array([_WINDOW - (~bits & _WINDOW_MASK).bit_length() for bits in range(2**_WINDOW)], dtype=np.int16)

_LAST_PAYOUT_COLUMN = 5
RATES = np.array(
    [[rate(place, count) if place else 0 for count in range(_LAST_PAYOUT_COLUMN + 1)] for place in range(PLACES + 1)]
)
"""The payout table, as (place, count). Place 0 is for a horse that did not come home."""


@dataclass(frozen=True)
class Stakes:
    """Every seat's chips, once all bets are down."""

    units: Ints
    """(seats, horses, races): the number on the chip, or 0 if there is none."""
    placed: Ints
    """(seats, horses, races): 1 where there is a chip, even a 0."""


@dataclass(frozen=True)
class Finish:
    """How each race ended."""

    positions: Ints
    """(horses, races)"""
    places: Ints
    """(horses, races): 1 to 3 for the horses that came home, and otherwise 0."""
    pace: NDArray[np.intp]
    """(races,): the horse that took the pace chip."""
    last: NDArray[np.intp]
    """(races,): the horse that came last."""


def _fall_back(starts: Ints, aims: Ints, occupied: NDArray[np.int64]) -> Ints:
    """Return where horses land, after falling back from occupied spaces. The three arrays broadcast together."""
    window = (occupied >> (aims + np.int16(1 - _WINDOW - _LOWEST_POSITION))) & _WINDOW_MASK
    ends: Ints = np.maximum(aims - _FALL_BACK.take(window) * (aims != HOME), starts)
    return ends


def landings(positions: Ints, speeds: Ints, crowded: bool) -> Ints:
    """Return where each horse would land with each of several speeds, as `track.landing` does for one.

    Here the race is the first axis. `positions` is (races, horses), and `speeds` and the result are (races, horses, n).
    """
    starts = positions[:, :, None]
    aims: Ints = np.minimum(starts + speeds, np.int16(HOME))
    if crowded:
        return aims
    occupied = np.bitwise_or.reduce(_OCCUPANCY_BITS[positions - _LOWEST_POSITION], axis=1)
    return _fall_back(starts, aims, occupied[:, None, None])


def gains(starts: Ints, ends: Ints) -> Ints:
    """Return `steady.gain` for each move. The arrays may have any shape."""
    result: Ints = ends - starts - np.int16(MEAN_SPEED)
    # This gives HOME_GAIN to a horse that comes home, and is quicker than `np.where`.
    result += (np.int16(HOME_GAIN) - result) * (ends == HOME)
    return result


def interests(view: View, stakes: Stakes) -> Ints:
    """Return `steady.interest` as (seats, horses, races). With hidden bets, a rival's chip counts as one unit."""
    visible_units = stakes.placed if Variant.HIDDEN_BETS in view.variants else stakes.units
    rivals_units = visible_units.sum(axis=0) - visible_units
    result: Ints = (stakes.units * (view.seats - 1) - rivals_units).astype(np.int16)
    return result


def last_horses(positions: Ints, arrival_turns: Ints, horse_axis: int) -> NDArray[np.intp]:
    """Return the horse that is furthest back in each race. Of several on one space, it is the latest to arrive."""
    last: NDArray[np.intp] = (positions.astype(np.int32) * _POSITION_WEIGHT - arrival_turns).argmin(axis=horse_axis)
    return last


def run(
    view: View, interest: Ints, dice: NDArray[np.intp], first_horses: Ints, random_moves: Ints | None = None
) -> Finish:
    """Play many copies of the view's race to the finish.

    `interest` is (seats, horses, races), from `interests`.
    `dice` is (turns, races), of indexes into `Symbol`. A race that outlasts the turns uses them again.
    `first_horses` is (races,): the horse that must move first, or NO_HORSE to let `steady` choose.
    `random_moves` is (turns, races): 0 where `steady` chooses, and otherwise a key that picks an arbitrary horse.
    """
    races = len(first_horses)
    race_indexes = np.arange(races)
    crowded = Variant.CROWDED_TRACK in view.variants
    speeds = np.array([[card.speed(symbol) for symbol in Symbol] for card in view.field], dtype=np.int16)

    def for_each_race(by_horse: list[int]) -> Ints:
        """Repeat one value for each horse into a (horses, races) array."""
        return np.repeat(np.array(by_horse, dtype=np.int16)[:, None], races, axis=1)

    # Turns count from 0 at the view, so the turns already played are negative.
    latest_turn = {turn.horse: number - len(view.turns) for number, turn in enumerate(view.turns)}
    positions = for_each_race(list(view.positions))
    arrival_turns = for_each_race([latest_turn.get(horse, _NEVER_MOVED) for horse in HORSES])
    places = for_each_race([view.podium.index(horse) + 1 if horse in view.podium else 0 for horse in HORSES])
    movable = for_each_race([horse not in view.moved and horse not in view.podium for horse in HORSES]).astype(bool)
    pace = np.full(races, view.pace - 1 if view.pace else NO_HORSE)
    horses_home = np.full(races, len(view.podium), dtype=np.int16)
    occupied = np.bitwise_or.reduce(_OCCUPANCY_BITS[positions - _LOWEST_POSITION], axis=0)
    scaled_interest = interest * _SCORE_SCALE
    # The lowest horse has the highest code, so it wins a tie.
    horse_codes = np.int16(_HORSE_COUNT - 1) - _HORSE_INDEXES
    first_seat = (view.starter + len(view.turns)) % view.seats
    turn = 0
    running = horses_home < PLACES

    while running.any():
        # Score the move of every horse, and choose one horse in each race.
        ends = np.minimum(positions + speeds.take(dice[turn % len(dice)], axis=1), np.int16(HOME))
        if not crowded:
            ends = _fall_back(positions, ends, occupied)
        scores = scaled_interest[(first_seat + turn) % view.seats] * gains(positions, ends)
        if random_moves is not None:
            keys = random_moves[turn % len(random_moves)]
            shuffled = keys * (_HORSE_INDEXES + np.int16(1)) % np.int16(RANDOM_MOVE_KEYS)
            scores = np.where(keys, shuffled * _SCORE_SCALE, scores)
        best_scores = ((scores + horse_codes) * movable + _CANNOT_MOVE_SCORE * ~movable).max(axis=0)
        horse = _HORSE_COUNT - 1 - (best_scores & _HORSE_MASK)
        if turn == 0:
            horse = np.where(first_horses == NO_HORSE, horse, first_horses)

        # Move the chosen horses. `cells` are their flat indexes in a (horses, races) array.
        cells = horse.astype(np.intp) * races + race_indexes
        start = positions.take(cells)
        end = np.where(running, ends.take(cells), start)
        positions.put(cells, end)
        movable.put(cells, False)
        if crowded:
            arrival_turns.put(cells[running], turn)
        else:
            occupied ^= _OCCUPANCY_BITS.take(start - _LOWEST_POSITION) ^ _OCCUPANCY_BITS.take(end - _LOWEST_POSITION)

        # Award the pace chip and the places, and start a new round where every horse has moved.
        pace = np.where((pace == NO_HORSE) & (end >= PACE_POSITION), horse, pace)
        came_home = running & (end == HOME)
        horses_home += came_home
        places.put(cells[came_home], horses_home[came_home])
        round_is_over = ~movable.any(axis=0)
        movable |= round_is_over & (positions != HOME)
        running = horses_home < PLACES
        turn += 1

    return Finish(positions, places, pace, last_horses(positions, arrival_turns, horse_axis=0))


def money_after_payout(view: View, stakes: Stakes, finish: Finish) -> NDArray[np.int64]:
    """Return each seat's money after the payout, as (seats, races)."""
    counted = stakes.placed if Variant.BETTING_SLIPS in view.variants else stakes.units
    payout_columns = np.minimum(counted.sum(axis=0), _LAST_PAYOUT_COLUMN)
    earns_pace_bonus = (finish.pace == _HORSE_INDEXES) & (finish.places > 0)
    is_last = finish.last == _HORSE_INDEXES
    dollars_per_unit = RATES[finish.places, payout_columns]
    dollars_per_unit += PACE_BONUS * earns_pace_bonus - FINE * is_last
    winnings = (stakes.units * dollars_per_unit).sum(axis=1) * factor(view.race)
    money: NDArray[np.int64] = np.maximum(0, np.array(view.money)[:, None] + winnings)
    return money
