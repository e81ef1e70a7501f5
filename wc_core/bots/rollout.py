"""Thousands of races at once, in numpy, with `steady` in every seat.

This states the rules of movement and payout a second time. A property test holds it equal to `rules`.
Arrays have a row for each horse, counted from 0, and a column for each race.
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
FREE = -1
"""In place of a first horse: let `steady` choose."""

_COUNT = len(HORSES)
_ROWS = np.arange(_COUNT, dtype=np.int16)[:, None]
_BARRED = np.int16(-32000)
# The occupied spaces of a race are the bits of one integer: bit p + 12 for every position p that is on one.
_LOW, _WINDOW = -12, 7
_BITS = np.array(
    [
        sum(1 << (other - _LOW) for other in range(_LOW, HOME) if track.space(other) == track.space(position))
        * (position != HOME)
        for position in range(_LOW, HOME + 1)
    ],
    dtype=np.int64,
)
# How far a horse falls back, by which of the seven spaces up to its aim are occupied.
_FALL = np.array([_WINDOW - (~bits % 2**_WINDOW).bit_length() for bits in range(2**_WINDOW)], dtype=np.int16)
_MOST_COUNT = 5
RATES = np.array(
    [[rate(place, count) if place else 0 for count in range(_MOST_COUNT + 1)] for place in range(PLACES + 1)]
)


@dataclass(frozen=True)
class Stakes:
    """Every seat's chips once all are down, by seat, horse and race."""

    units: Ints
    placed: Ints


@dataclass(frozen=True)
class Finish:
    positions: Ints
    places: Ints
    """1 to 3 for the horses that came home, and otherwise 0."""
    pace: NDArray[np.intp]
    last: NDArray[np.intp]


def _fallen_back(starts: Ints, aims: Ints, occupied: NDArray[np.int64]) -> Ints:
    window = (occupied >> (aims + np.int16(1 - _WINDOW - _LOW))) & (2**_WINDOW - 1)
    ends: Ints = np.maximum(aims - _FALL.take(window) * (aims != HOME), starts)
    return ends


def landings(positions: Ints, speeds: Ints, crowded: bool) -> Ints:
    """Unlike the rest, by race and then horse. `speeds` has a last axis of any length, and so has the result."""
    starts = positions[:, :, None]
    ends: Ints = np.minimum(starts + speeds, np.int16(HOME))
    if crowded:
        return ends
    return _fallen_back(starts, ends, np.bitwise_or.reduce(_BITS[positions - _LOW], axis=1)[:, None, None])


def gains(starts: Ints, ends: Ints) -> Ints:
    """`steady.gain`."""
    result: Ints = ends - starts - np.int16(MEAN_SPEED)
    # Quicker than `np.where`.
    result += (np.int16(HOME_GAIN) - result) * (ends == HOME)
    return result


def interests(view: View, stakes: Stakes) -> Ints:
    """`steady.interest`, for every seat. With hidden bets each takes a rival's chip for one unit."""
    seen = stakes.placed if Variant.HIDDEN_BETS in view.variants else stakes.units
    result: Ints = (stakes.units * (view.seats - 1) - (seen.sum(axis=0) - seen)).astype(np.int16)
    return result


def run(view: View, interest: Ints, dice: NDArray[np.intp], first: Ints, whims: Ints | None = None) -> Finish:
    """Finish the race. `dice` has a row of symbols' indexes for each turn, which is reused if the race outlasts it.

    `first` is the horse to move first in each race, or FREE. Where `whims` is not zero for a turn and a
    race, that move is arbitrary.
    """
    races, crowded = len(first), Variant.CROWDED_TRACK in view.variants
    columns = np.arange(races)
    speeds = np.array([[card.speed(symbol) for symbol in Symbol] for card in view.field], dtype=np.int16)

    def for_each_race(values: list[int]) -> Ints:
        return np.repeat(np.array(values, dtype=np.int16)[:, None], races, axis=1)

    arrived = {turn.horse: number - len(view.turns) for number, turn in enumerate(view.turns)}
    positions = for_each_race(list(view.positions))
    arrivals = for_each_race([arrived.get(horse, -999) for horse in HORSES])
    places = for_each_race([view.podium.index(horse) + 1 if horse in view.podium else 0 for horse in HORSES])
    waiting = for_each_race([horse not in view.moved and horse not in view.podium for horse in HORSES]).astype(bool)
    pace = np.full(races, (view.pace or 0) - 1)
    home = np.full(races, len(view.podium), dtype=np.int16)
    occupied = np.bitwise_or.reduce(_BITS[positions - _LOW], axis=0)
    # A score's low three bits name its horse, so the greatest score is also the choice, with ties to the lowest.
    weights, tie_break = interest * np.int16(8), np.int16(_COUNT - 1) - _ROWS
    seat, turn = (view.starter + len(view.turns)) % view.seats, 0

    while (running := home < PLACES).any():
        ends = np.minimum(positions + speeds.take(dice[turn % len(dice)], axis=1), np.int16(HOME))
        if not crowded:
            ends = _fallen_back(positions, ends, occupied)
        scores = weights[(seat + turn) % view.seats] * gains(positions, ends)
        if whims is not None:
            whim = whims[turn % len(whims)]
            scores = np.where(whim, (whim * (_ROWS + np.int16(1)) % np.int16(31)) * np.int16(8), scores)
        horse = _COUNT - 1 - (((scores + tie_break) * waiting + _BARRED * ~waiting).max(axis=0) & 7)
        if turn == 0:
            horse = np.where(first == FREE, horse, first)

        at = horse.astype(np.intp) * races + columns
        start = positions.take(at)
        end = np.where(running, ends.take(at), start)
        positions.put(at, end)
        waiting.put(at, False)
        if crowded:
            arrivals.put(at[running], turn)
        else:
            occupied ^= _BITS.take(start - _LOW) ^ _BITS.take(end - _LOW)
        pace = np.where((pace < 0) & (end >= PACE_POSITION), horse, pace)
        came_home = running & (end == HOME)
        home += came_home
        places.put(at[came_home], home[came_home])
        waiting |= ~waiting.any(axis=0) & (positions != HOME)
        turn += 1

    last = (positions.astype(np.int32) * 4096 - arrivals).argmin(axis=0)
    return Finish(positions, places, pace, last)


def money(view: View, stakes: Stakes, finish: Finish) -> NDArray[np.int64]:
    """Each seat's money after the payout, by seat and race."""
    counts = (stakes.placed if Variant.BETTING_SLIPS in view.variants else stakes.units).sum(axis=0)
    earns = RATES[finish.places, np.minimum(counts, _MOST_COUNT)]
    earns += PACE_BONUS * ((finish.pace == _ROWS) & (finish.places > 0)) - FINE * (finish.last == _ROWS)
    result: NDArray[np.int64] = np.maximum(
        0, np.array(view.money)[:, None] + (stakes.units * earns).sum(axis=1) * factor(view.race)
    )
    return result
