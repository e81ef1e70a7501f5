"""The games that `champion` trains in: their sizes, rules, cards and rivals."""

from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np
from msgspec.structs import astuple

from wc_core.bots.learned.batches import HORSE_COUNT, RaceSetup
from wc_core.components import CARDS, RACES, Symbol, Variant


class PlayStyle(IntEnum):
    """How a seat bets or moves. EARLIER_NET is a snapshot of the bet net from earlier in the run."""

    NET = 0
    EARLIER_NET = 1
    EXPERT = 2
    COPYCAT = 3
    STEADY = 4
    NOVICE = 5
    RANDOM = 6


# These are in the order of `PlayStyle`.
_STYLE_SHARES = np.array([9, 8, 49, 17, 7, 6, 4]) / 100
_SEAT_COUNT_SHARES = {2: 0.2, 3: 0.1, 4: 0.42, 5: 0.1, 6: 0.18}
_VARIANT_RATES = {
    Variant.DIVERSE_FIELD: 0.12,
    Variant.HIDDEN_BETS: 0.28,
    Variant.CROWDED_TRACK: 0.13,
    Variant.BETTING_SLIPS: 0.13,
}
_SPRINT_RATE = 0.12
# The share of games in which all rivals have one style, and the share in which each moves in the style that it bets in.
_ALL_RIVALS_ALIKE_RATE = 0.7
_MOVES_AS_IT_BETS_RATE = 0.85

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
    bet_styles: np.ndarray
    """(games, seats), of `PlayStyle`."""
    move_styles: np.ndarray
    """(games, seats), of `PlayStyle`."""

    @classmethod
    def start(cls, games, seats, variants, sprint, rng):
        """Return new games, not yet dealt, with the learner in seat 0 and rivals of random styles."""
        bet_styles = _random_styles(games, seats, rng)
        moves_as_it_bets = rng.random((games, 1)) < _MOVES_AS_IT_BETS_RATE
        move_styles = np.where(moves_as_it_bets, bet_styles, _random_styles(games, seats, rng))
        # These two styles differ from STEADY and NET only in how they bet.
        move_styles[move_styles == PlayStyle.COPYCAT] = PlayStyle.STEADY
        move_styles[move_styles == PlayStyle.EARLIER_NET] = PlayStyle.NET
        bet_styles[:, 0] = PlayStyle.NET
        move_styles[:, 0] = PlayStyle.NET
        return cls(empty_setup(games, seats, variants, sprint), bet_styles, move_styles)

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
        return GameBatch(dealt, self.bet_styles[rotated], self.move_styles[rotated])

    def after_payout(self, setup, money):
        """Return the games ready for their next deal, given the setup and the money from `race_play.run_races`."""
        races_to_come = setup.races_to_come - 1
        factor = 2 if races_to_come == 0 else 1
        return replace(self, setup=replace(setup, money=money, races_to_come=races_to_come, factor=factor))


def random_rules(rng):
    """Draw a number of seats, a tuple of variants, and whether the game is a sprint."""
    variants = tuple(variant for variant, rate in _VARIANT_RATES.items() if rng.random() < rate)
    seats = int(rng.choice(list(_SEAT_COUNT_SHARES), p=list(_SEAT_COUNT_SHARES.values())))
    sprint = rng.random() < _SPRINT_RATE
    return seats, variants, sprint


def empty_setup(games, seats, variants, sprint):
    """Return the setup of games before their first deal, in which every speed is a placeholder."""
    speeds = np.ones((games, HORSE_COUNT, len(Symbol)), np.int16)
    return RaceSetup.before_any_bet(variants, seats, speeds, races_to_come=0 if sprint else RACES - 1)


def _random_styles(games, seats, rng):
    """Draw a `PlayStyle` for each seat, as (games, seats)."""
    styles = rng.choice(len(PlayStyle), (games, seats), p=_STYLE_SHARES)
    all_alike = rng.random((games, 1)) < _ALL_RIVALS_ALIKE_RATE
    return np.where(all_alike, styles[:, :1], styles)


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
