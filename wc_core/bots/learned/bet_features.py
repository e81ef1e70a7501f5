"""The bet net's input. Each private function returns a list of channels that broadcast to (races, seats, horses)."""

from dataclasses import replace

import numpy as np

from wc_core import track
from wc_core.bots.learned import contention, habits, net
from wc_core.bots.learned.batches import HORSE_COUNT, HORSE_INDEXES
from wc_core.bots.learned.betting import BettingState
from wc_core.bots.learned.net import Array
from wc_core.components import MAX_SEATS, MIN_SEATS, RACES, Variant, chips

# The net is told which of a seat's first three bets each chip was.
_BETTING_ROUNDS_MARKED = 3


def features(betting: BettingState) -> Array:
    """Return the bet net's input as (races, seats, horses, channels), with only what `own_seat` can see."""
    setup = betting.setup
    # (races, seats, 1)
    is_own_seat = setup.own_seat[:, None, None] == np.arange(setup.seats)[None, :, None]
    chips_left = len(chips(setup.variants)) - setup.placed.sum(axis=2, keepdims=True)
    # (races, seats, horses). A rival's face-down chip counts as one unit.
    units = np.where(is_own_seat, setup.units, setup.placed) if setup.hidden else setup.units
    # (races, 1, horses)
    own_units = (units * is_own_seat).sum(axis=1, keepdims=True)
    win_rate = replace(setup, units=units).rates[:, None, :, 0] / 400
    # (symbols, races, 1, horses)
    speeds = np.moveaxis(setup.speeds, 2, 0)[:, :, None, :] / np.float32(8)
    # (channels, races, seats, 1)
    bet_style = np.moveaxis(habits.bet_style(setup), 2, 0)[..., None]
    move_style = np.moveaxis(habits.move_style(setup), 2, 0)[..., None]

    channels: list[Array | float] = [
        *_contention_channels(betting, units, speeds),
        *_chip_channels(betting, units, own_units, win_rate),
        *_next_bet_channels(betting, chips_left, bet_style),
        *_card_channels(betting, speeds),
        *_horse_channels(betting, units, own_units, win_rate),
        *_seat_channels(betting, units, is_own_seat, chips_left),
        *_money_channels(betting),
        *bet_style,
        *move_style,
        *_table_channels(betting),
    ]
    grid = np.empty((len(channels), setup.race_count, setup.seats, HORSE_COUNT), np.float32)
    for plane, values in zip(grid, channels, strict=True):
        plane[:] = values
    return np.moveaxis(grid, 0, 3)


def _contention_channels(betting: BettingState, units: Array, speeds: Array) -> list[Array]:
    """Describe how far each horse needs the same rolls as the other horses, and as those that the seat has backed."""
    # (symbols, races, horses)
    deviations = contention.minus_mean_roll(speeds[:, :, 0])
    # (races, horses, horses): the covariance of two different horses' speeds over a roll.
    covariance = np.moveaxis(deviations * contention.SYMBOL_CHANCES, 0, 2) @ np.moveaxis(deviations, 0, 1)
    covariance = covariance * (HORSE_INDEXES[:, None] != HORSE_INDEXES)
    with_backed_horses = units @ covariance
    with_all_horses = covariance.sum(axis=1)[:, None]
    return [
        with_backed_horses,
        with_backed_horses * betting.setup.placed,
        with_backed_horses * units / 2,
        with_all_horses / 2,
    ]


def _chip_channels(betting: BettingState, units: Array, own_units: Array, win_rate: Array) -> list[Array]:
    """Describe each seat's chip on each horse: its size, its prize, who shares the horse, and when it was placed."""
    placed = betting.setup.placed
    previous_seats_units = np.roll(units, 1, axis=1)
    next_seats_units = np.roll(units, -1, axis=1)
    # This is -1 where there is no chip.
    betting_round = (betting.bet_numbers - 1) // betting.setup.seats
    return [
        units / 2,
        placed,
        units == 2,
        placed * (units == 0),
        units * win_rate / 2,
        units * own_units / 2,
        previous_seats_units / 2,
        next_seats_units / 2,
        *(betting_round == number for number in range(_BETTING_ROUNDS_MARKED)),
    ]


def _next_bet_channels(betting: BettingState, chips_left: Array, bet_style: Array) -> list[Array]:
    """Mark the horse that each seat would back next by each of three rules, alone and weighted by its habits."""
    _confidence, copying, steadiness, following, _joining = bet_style
    horse_to_copy = betting.horse_to_copy & (chips_left > 0)
    steady_horse = betting.steady_horse & (chips_left > 0)
    most_backed = betting.most_backed_horses & (chips_left > 0)
    return [
        horse_to_copy,
        horse_to_copy * copying,
        steady_horse,
        steady_horse * steadiness,
        most_backed,
        most_backed * following,
    ]


def _card_channels(betting: BettingState, speeds: Array) -> list[Array]:
    """Describe each horse's speeds and its gate. The three rarer symbols are equally likely, so they are sorted."""
    head_speed = speeds[0]
    other_speeds = np.sort(speeds[1:], axis=0)
    mean_speed = (3 * head_speed + other_speeds.sum(axis=0)) / 6
    gates = np.array(track.gates(betting.setup.variants))
    return [head_speed, *other_speeds, mean_speed, gates / 4, gates == 0, gates == -1]


def _horse_channels(betting: BettingState, units: Array, own_units: Array, win_rate: Array) -> list[Array]:
    """Describe all of the bets on each horse together."""
    total_units = units.sum(axis=1, keepdims=True)
    backers = betting.setup.placed.sum(axis=1, keepdims=True)
    has_latest_bet = betting.bet_numbers.max(axis=1, keepdims=True) == max(1, betting.bet_count)
    return [total_units / 4, total_units == 0, backers / 3, win_rate, own_units / 2, has_latest_bet]


def _seat_channels(betting: BettingState, units: Array, is_own_seat: Array, chips_left: Array) -> list[Array]:
    """Describe each seat's hand, and where it sits in relation to the next bettor, the starter and `own_seat`."""
    setup = betting.setup
    seats = setup.seats
    seat = np.arange(seats)[None, :, None]
    units_left = sum(chips(setup.variants)) - units.sum(axis=2, keepdims=True)
    turns_to_wait = (seat - betting.seat) % seats
    seats_after_own = (seat - setup.own_seat[:, None, None]) % seats
    return [
        is_own_seat,
        chips_left / 3,
        chips_left == 0,
        units_left / 3,
        turns_to_wait / seats,
        turns_to_wait == 0,
        seat / (seats - 1),
        seat == 0,
        seat == seats - 1,
        seats_after_own == 1,
        seats_after_own == seats - 1,
    ]


def _money_channels(betting: BettingState) -> list[Array]:
    """Describe each seat's money against the richest seat's, against the mean, and against what a fine could take."""
    money = betting.setup.money[:, :, None] / betting.setup.factor
    against_richest = money - money.max(axis=1, keepdims=True)
    against_mean = money - money.mean(axis=1, keepdims=True)
    return [np.maximum(against_richest / 800, -4), np.tanh(against_mean / 500), np.minimum(money / 300, 1)]


def _table_channels(betting: BettingState) -> list[float]:
    """Describe what every cell has in common: the number of seats, the rules, and how far the game has got."""
    setup = betting.setup
    return [
        *(setup.seats == number for number in range(MIN_SEATS, MAX_SEATS + 1)),
        setup.hidden,
        setup.crowded,
        Variant.BETTING_SLIPS in setup.variants,
        setup.factor > 1,
        net.BIAS_CHANNEL,
        *(setup.races_to_come == number for number in range(RACES)),
        betting.bet_count / (setup.seats * len(chips(setup.variants))),
    ]
