"""Compiling and calling expert.c, which is a faster copy of `expert` and of its rollouts."""

import ctypes
import math
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import numpy as np

from wc_core.bots import rollout
from wc_core.bots.learned import from_view
from wc_core.bots.learned.batches import HORSE_COUNT
from wc_core.components import DIE, MAX_SEATS, Symbol, Variant, chips

# These three must match expert.c.
TURNS = 96
_MAX_CHIPS = 4
_NO_ROLL = -1

FACES = np.array([list(Symbol).index(face) for face in DIE], np.int16)
"""The index into `Symbol` of each face of the die."""

# The rollouts in each pass are about a fifth of the real `expert`'s. It mostly makes the same choices.
_ROLLOUTS_FOR_A_BET = 512
_ROLLOUTS_FOR_A_MOVE = 256
# The dice are rolled once, and each call starts from a random one of the first few sets.
_DICE_SETS = 509
_STARTING_SETS = 200

# This is the layout of `Shared` in expert.c.
_SHARED_FIELDS = (
    "seats",
    "chips",
    "hidden",
    "crowded",
    "slips",
    "factor",
    "races_to_come",
    "bet_count",
    "turn",
    "roll",
)
_SHARED_DTYPE = np.dtype([(name, np.int32) for name in _SHARED_FIELDS])


@cache
def library():
    """Compile expert.c for this processor, and load it."""
    source = Path(__file__).with_suffix(".c")
    with tempfile.TemporaryDirectory() as folder:
        object_file = Path(folder, "expert.o")
        library_file = Path(folder, "expert.so")
        flags = ["-O3", "-march=native", "-ffast-math", "-fPIC", "-Wno-psabi", "-c"]
        subprocess.run(["cc", *flags, source, "-o", object_file], check=True)
        subprocess.run(["cc", "-shared", object_file, "-o", library_file, "-lm"], check=True)
        return ctypes.CDLL(str(library_file))


@cache
def lanes():
    """Return how many rollouts this processor plays at once, one in each lane of a vector."""
    return ctypes.c_int.in_dll(library(), "lanes").value


def pointer(array):
    """Return a C pointer to an array's data."""
    return array.ctypes.data_as(ctypes.c_void_p)


def pack(setup, progress, guesses, bet_count, roll=_NO_ROLL):
    """Return a batch as the C code's `Shared` and its array of `Race`. Without a roll, the next choice is a bet.

    `guesses` is from `ChipBeliefs.sample`, with one guess for each lane.
    """
    hand_size = len(chips(setup.variants))
    shared = _pack_shared(
        seats=setup.seats,
        chips=hand_size,
        hidden=setup.hidden,
        crowded=setup.crowded,
        slips=Variant.BETTING_SLIPS in setup.variants,
        factor=setup.factor,
        races_to_come=setup.races_to_come,
        bet_count=bet_count,
        turn=progress.turn,
        roll=roll,
    )
    races = _pack_races(progress, setup.speeds)
    races["money"][:, : setup.seats] = setup.money
    races["backed"][:, : setup.seats, :hand_size] = guesses.horses
    races["chips"][:, : setup.seats, :hand_size] = guesses.chips
    return shared, races


def choose(shared, races, legal, rng):
    """Return the best option in each race from `pack`, as 3 * horse + chip. `legal` is (races, horses, chip values)."""
    legal = np.ascontiguousarray(legal, np.uint8)
    chosen = np.zeros(len(races), np.int64)
    dice = _dice_sets()[rng.integers(_STARTING_SETS) :]
    rollouts = _ROLLOUTS_FOR_A_BET if shared["roll"] == _NO_ROLL else _ROLLOUTS_FOR_A_MOVE
    sets_per_pass = rollouts // lanes()
    library().choose(
        pointer(shared),
        pointer(races),
        len(races),
        pointer(legal),
        pointer(dice),
        len(dice),
        sets_per_pass,
        pointer(chosen),
    )
    return chosen


def run(view, interest, dice, first_horses, random_moves=None):
    """Do what `rollout.run` does, several times as fast, but with no random moves."""
    assert random_moves is None
    count = len(first_horses)
    sets = math.ceil(count / lanes())

    def pad(rows):
        """Repeat the last race until the last axis is a whole number of vectors."""
        padded = np.zeros((*rows.shape[:-1], sets * lanes()), np.int16)
        padded[..., :count] = rows
        padded[..., count:] = rows[..., -1:]
        return padded

    shared = _pack_shared(seats=view.seats, crowded=Variant.CROWDED_TRACK in view.variants, turn=len(view.turns))
    speeds = [[card.speed(symbol) for symbol in Symbol] for card in view.field]
    race = _pack_races(from_view.race_progress(view), speeds)
    inputs = [pad(np.roll(interest, -view.starter, axis=0)), pad(dice), pad(first_horses)]
    # The rows are those of `Finish` in expert.c: the positions, the places, the pace horse and the last horse.
    results = np.zeros((2 * HORSE_COUNT + 2, sets * lanes()), np.int16)
    library().run(pointer(shared), pointer(race), sets, *map(pointer, inputs), pointer(results))
    positions, places, others = np.split(results[:, :count], [HORSE_COUNT, 2 * HORSE_COUNT])
    pace, last = others.astype(np.intp)
    return rollout.Finish(positions, places, pace, last)


def _pack_shared(**values):
    """Return a `Shared` for the C code, with zero in any field that is not given."""
    shared = np.zeros((), _SHARED_DTYPE)
    for name, value in values.items():
        shared[name] = value
    return shared


def _pack_races(progress, speeds):
    """Return an array of `Race` for the C code, with its money and bets left at zero."""
    layout = [
        ("speeds", np.int16, (HORSE_COUNT, len(Symbol))),
        ("positions", np.int16, HORSE_COUNT),
        ("movable", np.int16, HORSE_COUNT),
        ("places", np.int16, HORSE_COUNT),
        ("arrival_turns", np.int16, HORSE_COUNT),
        ("pace", np.int16),
        ("money", np.int16, MAX_SEATS),
        ("backed", np.int16, (MAX_SEATS, _MAX_CHIPS)),
        ("chips", np.int16, (MAX_SEATS, _MAX_CHIPS, lanes())),
    ]
    races = np.zeros(len(progress.positions), layout)
    races["speeds"] = speeds
    for name in ("positions", "movable", "places", "arrival_turns", "pace"):
        races[name] = getattr(progress, name)
    return races


@cache
def _dice_sets():
    """Return a fixed stock of rolls, as (sets, turns, lanes)."""
    return FACES[np.random.default_rng(0).integers(len(DIE), size=(_DICE_SETS, TURNS, lanes()))]
