"""Races as arrays: what is at stake in each, and where its horses stand."""

from dataclasses import dataclass, fields, replace
from typing import Self

import numpy as np

from wc_core import track
from wc_core.bots import rollout
from wc_core.bots.learned.net import Array
from wc_core.components import FINE, HOME, HORSES, PACE_POSITION, PLACES, Variant

COUNT = len(HORSES)
EACH = np.arange(COUNT)
NOBODY = -1
MOVE_HABITS, BET_HABITS = 3, 4
# By races to come: the lead, in dollars, that multiplies a player's odds of winning the game by e.
SWING = (20.0, 480.0, 560.0, 630.0)


@dataclass(frozen=True)
class _Rows:
    def take(self, races: Array) -> Self:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return replace(self, **{name: value[races] for name, value in values.items() if isinstance(value, np.ndarray)})


@dataclass(frozen=True)
class RaceSetup(_Rows):
    variants: tuple[Variant, ...]
    factor: int
    races_to_come: int
    speeds: Array
    """By horse and symbol."""
    money: Array
    units: Array
    """By seat and horse, as is `placed`."""
    placed: Array
    me: Array
    """The seat that the net plays."""
    move_habits: Array
    """By seat: its free moves, those that were `steady`'s, and the sum of how near each came to that."""
    bet_habits: Array
    """By seat: its bets, and those that copied the latest, were `steady`'s, and joined someone."""

    @property
    def seats(self) -> int:
        return int(self.money.shape[1])

    @property
    def hidden(self) -> bool:
        return Variant.HIDDEN_BETS in self.variants

    @property
    def crowded(self) -> bool:
        return Variant.CROWDED_TRACK in self.variants

    @property
    def rates(self) -> Array:
        """For a unit, before doubling, by horse and by first, second, third and last."""
        counts = (self.placed if Variant.BETTING_SLIPS in self.variants else self.units).sum(axis=1)
        rates: Array = _RATES[np.clip(np.rint(counts), 1, len(_RATES) - 1).astype(np.intp)]
        return rates

    @property
    def interests(self) -> Array:
        """`steady.interest`, by seat and horse."""
        seen = self.placed if self.hidden else self.units
        result: Array = self.units * (self.seats - 1) - (seen.sum(axis=1, keepdims=True) - seen)
        return result


_RATES: Array = np.column_stack([rollout.RATES[1:].T, np.full(rollout.RATES.shape[1], -FINE)]).astype(np.float32)


@dataclass(frozen=True)
class RaceProgress(_Rows):
    """Before a roll. Each array but `pace` is by horse."""

    turn: int
    positions: Array
    waiting: Array
    places: Array
    arrivals: Array
    pace: Array

    @classmethod
    def at_the_gates(cls, board: RaceSetup) -> "RaceProgress":
        zeros = np.zeros((len(board.me), COUNT), np.int16)
        gates = zeros + np.array(track.gates(board.variants), np.int16)
        return cls(0, gates, zeros == 0, zeros, zeros, np.full(len(zeros), NOBODY))

    @property
    def over(self) -> Array:
        result: Array = (self.places == PLACES).any(axis=1)
        return result

    @property
    def last(self) -> Array:
        result: Array = (self.positions.astype(np.int32) * 4096 - self.arrivals).argmin(axis=1)
        return result

    def landings(self, speeds: Array, crowded: bool) -> Array:
        """`speeds` has a last axis of any length, and so has the result."""
        return rollout.landings(self.positions, speeds, crowded)

    def gains(self, ends: Array) -> Array:
        return rollout.gains(self.positions, ends).astype(np.float32)

    def after(self, horses: Array, ends: Array) -> "RaceProgress":
        """With one horse moved in each race."""
        moved = horses[:, None] == EACH
        positions = np.where(moved, ends[:, None], self.positions)
        places = np.where(moved & (positions == HOME), self.places.max(axis=1, keepdims=True) + 1, self.places)
        waiting = self.waiting & ~moved
        waiting |= ~waiting.any(axis=1, keepdims=True) & (positions != HOME)
        pace = np.where((self.pace == NOBODY) & (ends >= PACE_POSITION), horses, self.pace)
        return RaceProgress(self.turn + 1, positions, waiting, places, np.where(moved, self.turn, self.arrivals), pace)


def move_habit(scores: Array, waiting: Array, horses: Array) -> Array:
    """What a move adds to `move_habits`. `scores` are `steady`'s, by horse."""
    best, worst = np.where(waiting, scores, -np.inf).max(axis=1), np.where(waiting, scores, np.inf).min(axis=1)
    chosen, free = scores[np.arange(len(horses)), horses], best > worst
    habit: Array = np.stack([free, free & (chosen == best), free * (chosen - worst) / np.maximum(best - worst, 1)], 1)
    return habit.astype(np.float32)


def move_style(board: RaceSetup) -> Array:
    """By seat: how sure it is, how often they are `steady`, and how sensible they are. No evidence reads as 0."""
    count, exact, near = np.moveaxis(board.move_habits, 2, 0)
    return np.stack(
        [count / (count + 6), 3 * (exact - 0.65 * count) / (count + 4), 4 * (near - 0.8 * count) / (count + 4)], 2
    )


def bet_style(board: RaceSetup) -> Array:
    """By seat: how sure it is, and how often they copy, are `steady` and join someone. No evidence reads as 0."""
    count, copied, steady, joined = np.moveaxis(board.bet_habits, 2, 0)
    leanings = 2.5 * (copied - 0.25 * count), 2.5 * (steady - 0.25 * count), 2 * (joined - 0.55 * count)
    return np.stack([count / (count + 3), *(each / (count + 1.5) for each in leanings)], 2)
