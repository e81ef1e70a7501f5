"""The compiled copy of `expert`, and what it believes of face-down chips."""

import ctypes
import subprocess
import tempfile
from functools import cache
from itertools import permutations
from pathlib import Path

import numpy as np

from wc_core.bots import inference, rollout
from wc_core.bots.learned import from_view
from wc_core.components import DIE, MAX_SEATS, Symbol, Variant, chips

TURNS = 96
FACES = np.array([list(Symbol).index(face) for face in DIE], np.int16)
# A fifth of the real one's rollouts or so. It mostly makes the same choices.
_BET_BUDGET, _MOVE_BUDGET = 512, 256


@cache
def library():
    with tempfile.TemporaryDirectory() as folder:
        built, source = Path(folder, "expert.so"), Path(__file__).with_suffix(".c")
        flags = ["-O3", "-march=native", "-ffast-math", "-fPIC", "-Wno-psabi", "-c"]
        subprocess.run(["cc", *flags, source, "-o", built.with_suffix(".o")], check=True)
        subprocess.run(["cc", "-shared", built.with_suffix(".o"), "-o", built, "-lm"], check=True)
        return ctypes.CDLL(str(built))


@cache
def lanes():
    """How many rollouts this processor plays at once."""
    return ctypes.c_int.in_dll(library(), "lanes").value


def _blank_races(count):
    fields = [
        ("speeds", "i2", (7, 4)),
        *((name, "i2", 7) for name in ("positions", "waiting", "places", "arrivals")),
        ("pace", "i2"),
        ("money", "i2", MAX_SEATS),
        ("backed", "i2", (MAX_SEATS, 4)),
        ("chips", "i2", (MAX_SEATS, 4, lanes())),
    ]
    return np.zeros(count, fields)


@cache
def _dice():
    return FACES[np.random.default_rng(0).integers(len(DIE), size=(509, TURNS, lanes()))]


def pointer(array):
    return array.ctypes.data_as(ctypes.c_void_p)


class Beliefs:
    """`inference.chip_orders`, for many races at once."""

    def __init__(self, betting):
        board = betting.board
        self.orders = np.array(sorted(set(permutations(chips(board.variants))), reverse=True), np.int16)
        self.backed = np.argsort(np.where(betting.order > 0, betting.order, 99), axis=2)[:, :, : self.orders.shape[1]]
        self.weights = np.ones((*board.money.shape, len(self.orders)))
        self.weights[:, :, 0] = inference.HIGHEST_FIRST
        laid = np.take_along_axis(board.units, self.backed, axis=2)[:, :, None]
        down = np.take_along_axis(board.placed, self.backed, axis=2)[:, :, None] > 0
        self.true = ((self.orders == laid) | ~down).all(axis=3).argmax(axis=2)

    def units(self, races, orders):
        """`orders` is by seat and slot."""
        units = np.zeros((*orders.shape[:2], 7), np.float32)
        np.put_along_axis(units, self.backed[races], orders, axis=2)
        return units

    def mean_units(self, races, seat):
        weights = self.weights[races]
        orders = weights @ self.orders / weights.sum(axis=2, keepdims=True)
        orders[:, seat] = self.orders[self.true[races, seat]]
        return self.units(races, orders)

    def sample(self, races, seat, hidden, rng):
        """By seat, slot and lane."""
        chosen = np.repeat(self.true[races][:, :, None], lanes(), axis=2)
        if hidden:
            totals = self.weights[races].cumsum(axis=2)[:, :, None, :]
            guessed = (totals < rng.random((*chosen.shape, 1)) * totals[..., -1:]).sum(axis=3)
            chosen = np.where(np.arange(chosen.shape[1])[:, None] == seat, chosen, guessed)
        return self.orders[chosen].transpose(0, 1, 3, 2)

    def see(self, races, board, seat, gains, waiting, horses):
        interest = np.zeros((len(races), len(self.orders), 7))
        np.put_along_axis(interest, self.backed[races, seat][:, None, :], self.orders * (board.seats - 1), axis=2)
        interest -= (board.placed.sum(axis=1) - board.placed[:, seat])[:, None]
        scores = np.where(waiting[:, None], interest * gains[:, None], -np.inf)
        self.weights[races, seat] *= inference.likelihood(scores.transpose(1, 0, 2), horses).T


def describe(board, course, beliefs, races, seat, down, roll, rng):
    rules = board.hidden, board.crowded, Variant.BETTING_SLIPS in board.variants, board.factor, board.races_to_come
    table = np.array([board.seats, len(chips(board.variants)), *rules, down, course.turn, roll], np.int32)
    rows = _blank_races(len(races))
    for name in ("positions", "waiting", "places", "arrivals", "pace"):
        rows[name] = getattr(course, name)
    rows["speeds"], rows["money"][:, : board.seats] = board.speeds, board.money
    rows["backed"][:, : board.seats, : table[1]] = beliefs.backed[races]
    rows["chips"][:, : board.seats, : table[1]] = beliefs.sample(races, seat, board.hidden, rng)
    return table, rows


def choose(table, rows, allowed, rng):
    """`allowed` is by horse and chip. Returns 3 * horse + chip."""
    allowed, chosen = np.ascontiguousarray(allowed, np.uint8), np.zeros(len(rows), np.int64)
    dice, budget = _dice()[rng.integers(200) :], (_BET_BUDGET if table[-1] < 0 else _MOVE_BUDGET) // lanes()
    library().choose(
        pointer(table), pointer(rows), len(rows), pointer(allowed), pointer(dice), len(dice), budget, pointer(chosen)
    )
    return chosen


def run(view, interest, dice, first, whims=None):
    """`rollout.run` without whims. It gives the same races, several times as fast."""
    assert whims is None
    count, sets = len(first), -(-len(first) // lanes())

    def in_vectors(rows):
        padded = np.zeros((*rows.shape[:-1], sets * lanes()), np.int16)
        padded[..., :count], padded[..., count:] = rows, rows[..., -1:]
        return padded

    table = np.array([view.seats, 0, 0, Variant.CROWDED_TRACK in view.variants, *[0] * 4, len(view.turns), 0], np.int32)
    course, race, ends = from_view.course(view), _blank_races(1), np.zeros((16, sets * lanes()), np.int16)
    for name in ("positions", "waiting", "places", "arrivals", "pace"):
        race[name] = getattr(course, name)
    race["speeds"] = [[card.speed(symbol) for symbol in Symbol] for card in view.field]
    given = [in_vectors(each) for each in (np.roll(interest, -view.starter, axis=0), dice, first)]
    library().run(pointer(table), pointer(race), sets, *map(pointer, given), pointer(ends))
    return rollout.Finish(ends[:7, :count], ends[7:14, :count], *ends[14:, :count].astype(np.intp))
