"""The tables that `champion` trains at: their sizes, rules, decks and styles of play."""

from enum import IntEnum

import numpy as np
from msgspec.structs import astuple

from wc_core.bots.learned.batches import BET_HABITS, COUNT, MOVE_HABITS, RaceSetup
from wc_core.components import CARDS, RACES, Variant


class Style(IntEnum):
    NET = 0
    EARLIER_NET = 1
    EXPERT = 2
    COPYCAT = 3
    STEADY = 4
    NOVICE = 5
    RANDOM = 6


_STYLES = np.array([9, 8, 49, 17, 7, 6, 4]) / 100
_SEATS = {2: 0.2, 3: 0.1, 4: 0.42, 5: 0.1, 6: 0.18}
_VARIANTS = dict(zip(Variant, (0.12, 0.28, 0.13, 0.13), strict=True))
_SPRINTS, _ONE_STYLE, _MOVES_AS_IT_BETS, _OWN_DECKS = 0.12, 0.7, 0.85, 0.15
_USUAL = np.array([astuple(card)[1:] for card in CARDS], np.int16)


def any_rules(rng):
    """Seats, variants, and whether it is a sprint."""
    variants = tuple(variant for variant, share in _VARIANTS.items() if rng.random() < share)
    return int(rng.choice(list(_SEATS), p=list(_SEATS.values()))), variants, rng.random() < _SPRINTS


def styles(games, seats, rng):
    """How each seat bets, and how it moves. The learner has seat 0."""

    def drawn():
        each = rng.choice(len(Style), (games, seats), p=_STYLES)
        return np.where(rng.random((games, 1)) < _ONE_STYLE, each[:, :1], each)

    betting = drawn()
    moving = np.where(rng.random((games, 1)) < _MOVES_AS_IT_BETS, betting, drawn())
    moving = np.select([moving == Style.COPYCAT, moving == Style.EARLIER_NET], [Style.STEADY, Style.NET], moving)
    betting[:, 0] = moving[:, 0] = Style.NET
    return betting, moving


def fields(games, variants, rng, own_decks=_OWN_DECKS):
    if Variant.DIVERSE_FIELD in variants:
        cards = rng.permuted(4 * np.arange(COUNT) + rng.integers(4, size=(games, COUNT)), axis=1)
    else:
        cards = rng.random((games, len(_USUAL))).argsort(axis=1)[:, :COUNT]
    scale = np.exp(
        rng.normal(0.1, 0.45, (games, 1, 1)) + rng.normal(0, 1, (games, COUNT, 4)) * rng.random((games, 1, 1))
    )
    invented = np.where(rng.random((games, 1, 1)) < 0.6, _USUAL[cards], 4.5) * scale
    return np.where(rng.random((games, 1, 1)) < own_decks, invented.round().clip(1, 30), _USUAL[cards]).astype(np.int16)


def new_board(games, seats, variants, sprint):
    """Before the first deal."""

    def zeros(*shape):
        return np.zeros((games, seats, *shape), np.float32)

    speeds, me = np.ones((games, COUNT, 4), np.int16), np.zeros(games, np.intp)
    to_come = 0 if sprint else RACES - 1
    return RaceSetup(
        variants, 1, to_come, speeds, zeros(), zeros(COUNT), zeros(COUNT), me, zeros(MOVE_HABITS), zeros(BET_HABITS)
    )
