"""Each seat's chance of the game while the bets go down, as one seat sees it."""

from dataclasses import dataclass, replace

import numpy as np

from wc_core import track
from wc_core.bots.learned import contention, net
from wc_core.bots.learned.batches import COUNT, EACH, SWING, RaceSetup, bet_style, move_style
from wc_core.bots.learned.net import Array, Weights
from wc_core.components import MAX_SEATS, MIN_SEATS, Variant, chips

CHIPS = 3
"""A chip is 0, 1 or 2."""


@dataclass(frozen=True)
class BettingState:
    board: RaceSetup
    down: int
    """How many bets have been laid."""
    order: Array
    """By seat and horse: which bet of the race that was, from 1, or else 0."""

    @property
    def seat(self) -> int:
        return self.down % self.board.seats

    @property
    def over(self) -> bool:
        return self.down == self.board.seats * len(chips(self.board.variants))

    def take(self, races: Array) -> "BettingState":
        return BettingState(self.board.take(races), self.down, self.order[races])

    @property
    def options(self) -> Array:
        """By horse and chip, whether the seat whose turn it is may lay it."""
        units, placed = self.board.units[:, self.seat], self.board.placed[:, self.seat] > 0
        held = [
            ((units == chip) & placed).sum(axis=1) < chips(self.board.variants).count(chip) for chip in range(CHIPS)
        ]
        result: Array = ~placed[:, :, None] & np.stack(held, axis=1)[:, None, :]
        return result

    @property
    def to_copy(self) -> Array:
        """By seat and horse: whether it has the latest bet that this seat can copy."""
        latest = self.order.max(axis=1, keepdims=True) * (self.order == 0)
        result: Array = (latest == latest.max(axis=2, keepdims=True)) & (latest > 0)
        return result

    @property
    def steadys(self) -> Array:
        """By seat and horse: whether `steady` would back it."""
        board = self.board
        appeal = np.array(track.gates(board.variants)) - (board.placed if board.hidden else board.units).sum(axis=1)
        result: Array = np.where(self.order == 0, appeal[:, None], -99).argmax(axis=2)[:, :, None] == EACH
        return result

    def after(self, horses: Array, laid: Array) -> "BettingState":
        board, seat, rows = self.board, self.seat, np.arange(len(horses))
        units, placed, order, habits = (
            each.copy() for each in (board.units, board.placed, self.order, board.bet_habits)
        )
        at = rows, seat, horses
        if self.down:
            joined = board.placed[rows, :, horses].any(axis=1)
            habits[:, seat] += np.stack([rows >= 0, self.to_copy[at], self.steadys[at], joined], axis=1)
        units[at], placed[at], order[at] = laid, 1, self.down + 1
        return BettingState(replace(board, units=units, placed=placed, bet_habits=habits), self.down + 1, order)


def features(now: BettingState) -> Array:
    """From the view of `board.me`."""
    board, seats, hand = now.board, now.board.seats, chips(now.board.variants)
    each_seat = np.arange(seats)[None, :, None]
    mine = board.me[:, None, None] == each_seat
    units = np.where(mine, board.units, board.placed) if board.hidden else board.units
    placed, order, money = board.placed, now.order, board.money[:, :, None] / board.factor
    rate = replace(board, units=units).rates[:, None, :, 0] / 400
    sureness, copying, steadiness, joining = np.moveaxis(bet_style(board), 2, 0)[..., None]
    left = len(hand) - placed.sum(axis=2, keepdims=True)
    to_copy, steadys, own = (
        now.to_copy & (left > 0),
        now.steadys & (left > 0),
        (units * mine).sum(axis=1, keepdims=True),
    )
    speeds = np.moveaxis(board.speeds, 2, 0)[:, :, None, :] / np.float32(8)
    others, gates = np.sort(speeds[1:], axis=0), np.array(track.gates(board.variants))
    wait, total = (each_seat - now.seat) % seats, units.sum(axis=1, keepdims=True)
    lead = (money - money.max(axis=1, keepdims=True)) / 800
    above = contention.above_the_mean(speeds[:, :, 0])
    alike = np.moveaxis(above * contention.SHARES, 0, 2) @ np.moveaxis(above, 0, 1) * (EACH[:, None] != EACH)
    clashing = units @ alike
    planes = [
        *(clashing, clashing * placed, clashing * units / 2, alike.sum(axis=1)[:, None] / 2),
        *(units / 2, placed, units == 2, placed * (units == 0), units * rate / 2, units * own / 2),
        *(np.roll(units, step, axis=1) / 2 for step in (1, -1)),
        *((order > 0) & ((order - 1) // seats == lap) for lap in range(3)),
        *(to_copy, to_copy * copying, steadys, steadys * steadiness),
        *(speeds[0], *others, (3 * speeds[0] + others.sum(axis=0)) / 6, gates / 4, gates == 0, gates == -1),
        *(total / 4, total == 0, placed.sum(axis=1, keepdims=True) / 3, rate, own / 2),
        order.max(axis=1, keepdims=True) == max(1, now.down),
        *(mine, left / 3, left == 0, (sum(hand) - units.sum(axis=2, keepdims=True)) / 3),
        *(wait / seats, wait == 0, each_seat / (seats - 1), each_seat == 0, each_seat == seats - 1),
        *((each_seat - board.me[:, None, None]) % seats == step for step in (1, seats - 1)),
        *(np.maximum(lead, -4), np.tanh((money - money.mean(axis=1, keepdims=True)) / 500), np.minimum(money / 300, 1)),
        *(sureness, copying, steadiness, joining),
        *np.moveaxis(move_style(board), 2, 0)[..., None],
    ]
    facts = [seats == number for number in range(MIN_SEATS, MAX_SEATS + 1)]
    facts += [board.hidden, board.crowded, Variant.BETTING_SLIPS in board.variants, board.factor > 1, True]
    facts += [board.races_to_come == number for number in range(3)]
    grid = np.empty((len(planes) + len(facts) + 1, len(order), seats, COUNT), np.float32)
    for plane, values in zip(grid, [*planes, *facts, now.down / (seats * len(hand))], strict=True):
        plane[:] = values
    return np.moveaxis(grid, 0, 3)


def before_the_bets(board: RaceSetup) -> Array:
    """The scores that money alone gives, which the net corrects."""
    result: Array = board.money / np.float32(SWING[board.races_to_come + 1] * (1 if board.factor > 1 else 0.95))
    return result


def from_scores(scores: Array, base: Array) -> Array:
    return net.softmax(scores[..., 0].sum(axis=2) + base)


def chances(weights: Weights, now: BettingState) -> Array:
    return from_scores(net.run(weights, features(now)), before_the_bets(now.board))
