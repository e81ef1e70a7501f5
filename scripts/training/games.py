"""The games that `champion` trains in: their sizes, rules, cards and rivals."""

from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np
from msgspec.structs import astuple

from wc_core.bots.learned import simple_habits
from wc_core.bots.learned.batches import HORSE_COUNT, RaceSetup
from wc_core.components import CARDS, RACES, Symbol, Variant


class BetStyle(IntEnum):
    """How a seat bets. EARLIER_NET is the bet net from earlier in the run, and HABIT is one of `simple_habits`."""

    NET = 0
    EARLIER_NET = 1
    EXPERT = 2
    HABIT = 3
    NOVICE = 4
    RANDOM = 5


class MoveStyle(IntEnum):
    """How a seat moves. SELFISH counts only its own chips, and VENGEFUL also hinders the richest rival."""

    NET = 0
    EXPERT = 1
    STEADY = 2
    ERRATIC = 3
    SELFISH = 4
    VENGEFUL = 5
    NOVICE = 6
    RANDOM = 7


_BET_STYLE_SHARES = {
    BetStyle.NET: 0.07,
    BetStyle.EARLIER_NET: 0.05,
    BetStyle.EXPERT: 0.42,
    BetStyle.HABIT: 0.39,
    BetStyle.NOVICE: 0.04,
    BetStyle.RANDOM: 0.03,
}
_MOVE_STYLE_SHARES = {
    BetStyle.NET: {MoveStyle.NET: 0.9, MoveStyle.EXPERT: 0.1},
    BetStyle.EARLIER_NET: {MoveStyle.NET: 0.9, MoveStyle.STEADY: 0.1},
    BetStyle.EXPERT: {MoveStyle.EXPERT: 0.92, MoveStyle.NET: 0.03, MoveStyle.STEADY: 0.03, MoveStyle.ERRATIC: 0.02},
    BetStyle.HABIT: {
        MoveStyle.STEADY: 0.62,
        MoveStyle.ERRATIC: 0.1,
        MoveStyle.SELFISH: 0.08,
        MoveStyle.VENGEFUL: 0.1,
        MoveStyle.NOVICE: 0.04,
        MoveStyle.EXPERT: 0.06,
    },
    BetStyle.NOVICE: {MoveStyle.NOVICE: 0.7, MoveStyle.SELFISH: 0.15, MoveStyle.VENGEFUL: 0.15},
    BetStyle.RANDOM: {MoveStyle.RANDOM: 0.4, MoveStyle.SELFISH: 0.25, MoveStyle.VENGEFUL: 0.35},
}
# How often a rival ignores its habit and bets at random.
_RANDOM_BET_RATE_SHARES = {0.0: 0.55, 0.15: 0.25, 0.4: 0.2}

PLAYER = np.dtype([("bet_style", int), ("move_style", int), ("habit", int), ("random_bet_rate", np.float32)])
"""How one seat plays. The last two fields matter only to a seat that bets by HABIT."""

_SEAT_COUNT_SHARES = {2: 0.2, 3: 0.1, 4: 0.42, 5: 0.1, 6: 0.18}
_VARIANT_RATES = {
    Variant.DIVERSE_FIELD: 0.12,
    Variant.HIDDEN_BETS: 0.28,
    Variant.CROWDED_TRACK: 0.13,
    Variant.BETTING_SLIPS: 0.13,
}
_SPRINT_RATE = 0.12
_ALL_RIVALS_ALIKE_RATE = 0.7

_INVENTED_DECK_RATE = 0.15
# An invented card is a random scaling of either a standard card or a card with the same speed for every symbol.
_FROM_STANDARD_CARD_RATE = 0.6
_FLAT_CARD_SPEED = 4.5
_MAX_SPEED = 30
# (cards, symbols). `CARDS` is sorted by head value.
_STANDARD_SPEEDS = np.array([astuple(card)[1:] for card in CARDS], np.int16)
_CARDS_PER_HEAD = 4


@dataclass
class GameBatch:
    """Games with the same rules, all at the start of the same race. Once that is dealt, seat 0 is its starter."""

    setup: RaceSetup
    players: np.ndarray
    """(games, seats), of `PLAYER`."""

    @classmethod
    def start(cls, games, seats, variants, sprint, rng):
        """Return new games, not yet dealt, with the learner in seat 0 and rivals of random styles."""
        players = np.array([_random_players(seats, rng) for _ in range(games)], PLAYER)
        return cls(empty_setup(games, seats, variants, sprint), players)

    def deal(self, rng, invented_deck_rate=_INVENTED_DECK_RATE):
        """Return the games with a new field and no bets, and with the seats rotated so that the richest is seat 0."""
        setup = self.setup
        # The noise is under a dollar, so it only breaks ties.
        starter = (setup.money + rng.random(setup.money.shape)).argmax(axis=1)
        rotated = (np.arange(setup.race_count)[:, None], (starter[:, None] + np.arange(setup.seats)) % setup.seats)
        dealt = replace(
            setup,
            speeds=_random_fields(setup.race_count, setup.variants, invented_deck_rate, rng),
            units=np.zeros_like(setup.units),
            placed=np.zeros_like(setup.placed),
            own_seat=(setup.own_seat - starter) % setup.seats,
            money=setup.money[rotated],
            move_habits=setup.move_habits[rotated],
            bet_habits=setup.bet_habits[rotated],
        )
        return GameBatch(dealt, self.players[rotated])

    def after_payout(self, setup, money):
        """Return the games ready for their next deal, given the setup and the money from `race_play.run_races`."""
        races_to_come = setup.races_to_come - 1
        factor = 2 if races_to_come == 0 else 1
        return replace(self, setup=replace(setup, money=money, races_to_come=races_to_come, factor=factor))


def random_rules(rng):
    """Draw a number of seats, a tuple of variants, and whether the game is a sprint."""
    variants = tuple(variant for variant, rate in _VARIANT_RATES.items() if rng.random() < rate)
    seats = draw(_SEAT_COUNT_SHARES, rng)
    sprint = rng.random() < _SPRINT_RATE
    return seats, variants, sprint


def empty_setup(games, seats, variants, sprint):
    """Return the setup of games before their first deal, in which every speed is a placeholder."""
    speeds = np.ones((games, HORSE_COUNT, len(Symbol)), np.int16)
    return RaceSetup.before_any_bet(variants, seats, speeds, races_to_come=0 if sprint else RACES - 1)


def draw(shares, rng):
    """Draw a key of a dict whose values are the keys' chances."""
    return list(shares)[rng.choice(len(shares), p=list(shares.values()))]


def _random_players(seats, rng):
    """Draw the `PLAYER` of each seat in one game. The learner is first."""
    learner = (BetStyle.NET, MoveStyle.NET, 0, 0)
    if rng.random() < _ALL_RIVALS_ALIKE_RATE:
        return [learner] + [_random_rival(rng)] * (seats - 1)
    return [learner] + [_random_rival(rng) for _ in range(seats - 1)]


def _random_rival(rng):
    """Draw one `PLAYER`."""
    bet_style = draw(_BET_STYLE_SHARES, rng)
    move_style = draw(_MOVE_STYLE_SHARES[bet_style], rng)
    habit = rng.choice(len(simple_habits.PRIORS), p=simple_habits.PRIORS)
    return bet_style, move_style, habit, draw(_RANDOM_BET_RATE_SHARES, rng)


def _random_fields(games, variants, invented_deck_rate, rng):
    """Deal seven cards for each game, some from invented decks, and return speeds as (games, horses, symbols)."""
    if Variant.DIVERSE_FIELD in variants:
        first_with_each_head = _CARDS_PER_HEAD * np.arange(HORSE_COUNT)
        cards = rng.permuted(first_with_each_head + rng.integers(_CARDS_PER_HEAD, size=(games, HORSE_COUNT)), axis=1)
    else:
        cards = rng.random((games, len(CARDS))).argsort(axis=1)[:, :HORSE_COUNT]
    standard = _STANDARD_SPEEDS[cards]

    per_game = (games, 1, 1)
    log_deck_scale = rng.normal(0.1, 0.45, per_game)
    log_speed_scale = rng.normal(0, 1, standard.shape) * rng.random(per_game)
    unscaled = np.where(rng.random(per_game) < _FROM_STANDARD_CARD_RATE, standard, _FLAT_CARD_SPEED)
    invented = (unscaled * np.exp(log_deck_scale + log_speed_scale)).round().clip(1, _MAX_SPEED)
    return np.where(rng.random(per_game) < invented_deck_rate, invented, standard).astype(np.int16)


def best_legal(scores, legal):
    """Return, for each race, the flat index of the highest score that the mask allows. The first axis is the race."""
    return np.where(legal, scores, -np.inf).reshape(len(legal), -1).argmax(axis=1)
