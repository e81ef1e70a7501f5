"""Batches of races as arrays: what is at stake in each race, and where its horses stand."""

from dataclasses import dataclass, fields, replace
from typing import Self

import numpy as np

from wc_core import track
from wc_core.bots import rollout
from wc_core.bots.learned.net import Array
from wc_core.bots.rollout import NO_HORSE
from wc_core.components import FINE, HOME, HORSES, PACE_POSITION, PLACES, Variant

HORSE_COUNT = len(HORSES)
HORSE_INDEXES = np.arange(HORSE_COUNT)
MOVE_HABIT_CHANNELS = 3
BET_HABIT_CHANNELS = 5
DOLLARS_PER_LOG_ODDS = (20.0, 480.0, 560.0, 630.0)
"""By races to come: the lead in money that multiplies a seat's odds of winning the game by e."""

# (payout columns, 4): the dollars for a unit on a horse that comes first, second, third and last.
_RATES: Array = np.column_stack([rollout.RATES[1:].T, np.full(rollout.RATES.shape[1], -FINE)]).astype(np.float32)


@dataclass(frozen=True)
class _Batch:
    """A dataclass whose arrays all have the race as their first axis."""

    def take(self, races: Array) -> Self:
        """Return a batch of the races that an index array or a mask selects. An index may be repeated."""
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return replace(self, **{name: value[races] for name, value in values.items() if isinstance(value, np.ndarray)})


@dataclass(frozen=True)
class RaceSetup(_Batch):
    """The rules, cards, money and bets of a batch of races, and what is known of each seat's habits."""

    variants: tuple[Variant, ...]
    factor: int
    """What the payout is multiplied by: 2 in the third race, and otherwise 1."""
    races_to_come: int
    speeds: Array
    """(races, horses, symbols)"""
    money: Array
    """(races, seats): money before this race."""
    units: Array
    """(races, seats, horses): the number on the chip, or 0 if there is none."""
    placed: Array
    """(races, seats, horses): 1 where there is a chip, even a 0."""
    own_seat: Array
    """(races,): the seat that the net plays."""
    move_habits: Array
    """(races, seats, 3): totals over the game so far of what `habits.of_move` returns."""
    bet_habits: Array
    """(races, seats, 5): counts of bets, and of those that copied the latest, were `steady`'s, followed the money, and
    joined a rival."""

    @classmethod
    def before_any_bet(cls, variants: tuple[Variant, ...], seats: int, speeds: Array, races_to_come: int) -> Self:
        """Return the setup of a game's first race, with no money, bets or habits. The net plays the starter."""
        races = len(speeds)
        return cls(
            variants=variants,
            factor=1,
            races_to_come=races_to_come,
            speeds=speeds,
            money=np.zeros((races, seats), np.float32),
            units=np.zeros((races, seats, HORSE_COUNT), np.float32),
            placed=np.zeros((races, seats, HORSE_COUNT), np.float32),
            own_seat=np.zeros(races, np.intp),
            move_habits=np.zeros((races, seats, MOVE_HABIT_CHANNELS), np.float32),
            bet_habits=np.zeros((races, seats, BET_HABIT_CHANNELS), np.float32),
        )

    @property
    def race_count(self) -> int:
        """Return the number of races in the batch."""
        return len(self.own_seat)

    @property
    def seats(self) -> int:
        """Return the number of players in each race."""
        return int(self.money.shape[1])

    @property
    def hidden(self) -> bool:
        """Return whether bets are placed face down."""
        return Variant.HIDDEN_BETS in self.variants

    @property
    def crowded(self) -> bool:
        """Return whether horses may share a space."""
        return Variant.CROWDED_TRACK in self.variants

    @property
    def rates(self) -> Array:
        """Return a unit's dollars for first, second, third and last, before doubling, as (races, horses, 4)."""
        counts = (self.placed if Variant.BETTING_SLIPS in self.variants else self.units).sum(axis=1)
        # Training uses the mean of several guesses at face-down chips, so a count may be a fraction.
        payout_columns = np.clip(np.rint(counts), 1, len(_RATES) - 1).astype(np.intp)
        rates: Array = _RATES[payout_columns]
        return rates

    @property
    def visible_units(self) -> Array:
        """Return the units as a watcher counts them, as (races, seats, horses). A face-down chip is one unit."""
        return self.placed if self.hidden else self.units

    @property
    def interests(self) -> Array:
        """Return `steady.interest` as (races, seats, horses)."""
        rivals_units = self.visible_units.sum(axis=1, keepdims=True) - self.visible_units
        interests: Array = self.units * (self.seats - 1) - rivals_units
        return interests

    def richest_rivals(self, seat: int) -> Array:
        """Return a (races, seats) mask of a seat's rivals who have the most money."""
        rivals_money = np.where(np.arange(self.seats) == seat, -np.inf, self.money)
        mask: Array = rivals_money == rivals_money.max(axis=1, keepdims=True)
        return mask


@dataclass(frozen=True)
class RaceProgress(_Batch):
    """Where the horses stand in a batch of races, just before a roll."""

    turn: int
    """The number of moves made so far, which is the same in every race."""
    positions: Array
    """(races, horses)"""
    movable: Array
    """(races, horses): whether the horse is running and has not moved in this round."""
    places: Array
    """(races, horses): 1 to 3 for the horses that are home, and otherwise 0."""
    arrival_turns: Array
    """(races, horses): the turn in which the horse last moved."""
    pace: Array
    """(races,): the horse that took the pace chip, or NO_HORSE."""

    @classmethod
    def at_the_gates(cls, setup: RaceSetup) -> Self:
        """Return the progress of the setup's races before any move."""
        zeros = np.zeros((setup.race_count, HORSE_COUNT), np.int16)
        return cls(
            turn=0,
            positions=zeros + np.array(track.gates(setup.variants), np.int16),
            movable=np.ones(zeros.shape, bool),
            places=zeros,
            arrival_turns=zeros,
            pace=np.full(setup.race_count, NO_HORSE),
        )

    @property
    def is_over(self) -> Array:
        """Return whether three horses are home, as (races,)."""
        is_over: Array = (self.places == PLACES).any(axis=1)
        return is_over

    @property
    def last_horse(self) -> Array:
        """Return the horse that is furthest back, as (races,)."""
        return rollout.last_horses(self.positions, self.arrival_turns, horse_axis=1)

    def landings(self, speeds: Array, crowded: bool) -> Array:
        """Return where each horse would land with each speed. `speeds` and the result are (races, horses, n)."""
        return rollout.landings(self.positions, speeds, crowded)

    def gains(self, ends: Array) -> Array:
        """Return `steady.gain` for moving each horse to `ends`. That and the result are (races, horses)."""
        return rollout.gains(self.positions, ends).astype(np.float32)

    def after_move(self, horses: Array, ends: Array) -> "RaceProgress":
        """Return the progress after moving one horse in each race. `horses` and `ends` are (races,)."""
        moved = horses[:, None] == HORSE_INDEXES
        positions = np.where(moved, ends[:, None], self.positions)
        next_place = self.places.max(axis=1, keepdims=True) + 1
        movable = self.movable & ~moved
        round_is_over = ~movable.any(axis=1, keepdims=True)
        takes_pace_chip = (self.pace == NO_HORSE) & (ends >= PACE_POSITION)
        return RaceProgress(
            turn=self.turn + 1,
            positions=positions,
            movable=movable | (round_is_over & (positions != HOME)),
            places=np.where(moved & (positions == HOME), next_place, self.places),
            arrival_turns=np.where(moved, self.turn, self.arrival_turns),
            pace=np.where(takes_pace_chip, horses, self.pace),
        )
