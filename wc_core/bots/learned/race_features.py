"""The race net's input, which describes each horse: what the seats want of it, its card, and where it stands."""

from enum import IntEnum

import numpy as np

from wc_core.bots.forecast import CHANCE_PER_DOLLAR
from wc_core.bots.learned import contention, endings, habits, net
from wc_core.bots.learned.batches import DOLLARS_PER_LOG_ODDS, HORSE_COUNT, HORSE_INDEXES, RaceProgress, RaceSetup
from wc_core.bots.learned.net import Array
from wc_core.bots.rollout import NO_HORSE
from wc_core.bots.steady import MEAN_SPEED
from wc_core.components import HOME, MAX_SEATS, MIN_SEATS, PACE_POSITION


class SeatChannel(IntEnum):
    """The channels of `seat_features`. Each describes one seat and one horse."""

    PRIZE_LEAD = 0
    """The seat's prize if the horse wins, less its rivals' mean prize."""
    UNITS_LEAD = 1
    """The seat's units on the horse, less its rivals' mean."""
    INTEREST = 2
    """`steady.interest`."""
    PLACED = 3
    """Whether the seat has a chip on the horse."""
    IS_OWN_SEAT = 4
    """Whether the net plays this seat."""
    PRIORITY = 5
    """How much the horse's doing well would help the seat to win the game."""
    EXTRA_SPACES = 6
    """The spaces above average that the seat is expected to give the horse, if it moves by priority."""
    MOVE_SHARE = 7
    """How often the seat is expected to move the horse, if it moves by priority."""
    STEADY_EXTRA_SPACES = 8
    """EXTRA_SPACES, if the seat moves as `steady` does."""
    STEADY_MOVE_SHARE = 9
    """MOVE_SHARE, if the seat moves as `steady` does."""
    GAIN_IF_FIRST = 10
    """What the horse's coming first would add to the seat's chance of the game, in units of GAIN_SIZE."""
    GAIN_IF_THIRD = 11
    GAIN_IF_LAST = 12
    WIN_CHANCE = 13
    """The square root of the seat's chance of the game, if all endings were equally likely."""
    GAIN_SIZE = 14
    """How much the race's ending matters to the seat."""


# The net is told about the seats that make this many of the next moves. The third and later get only a few channels.
_TURNS_AHEAD = 6
_LATER_MOVER_CHANNELS = [
    SeatChannel.PRIZE_LEAD,
    SeatChannel.PRIORITY,
    SeatChannel.INTEREST,
    SeatChannel.IS_OWN_SEAT,
    SeatChannel.EXTRA_SPACES,
    SeatChannel.MOVE_SHARE,
]
# The pace chip is left out of `_win_gradients`, so a small lead must not look decisive there, even in the last race.
_MIN_DOLLARS_PER_LOG_ODDS = 130
# A rival's weight is its chance of winning before this race, whose payout makes that less certain by about this much.
_DOLLARS_PER_LOG_ODDS_FOR_THIS_RACE = 400
# How much a horse's coming first, second, third and last each count towards its priority.
_SLOT_WEIGHTS = np.array([0.6, 0.5, 0.4, -0.4], np.float32)
# A horse that has yet to move in this round is compared with the others as if it were this many spaces further on.
_PENDING_MOVE_SPACES = 4.5
# Each horse's gap is given to the last two horses and to the first four. These index the horses from back to front.
_RANKS_COMPARED = (0, 1, -4, -3, -2, -1)


def features(setup: RaceSetup, by_seat: Array, progress: RaceProgress, setup_indexes: Array) -> Array:
    """Return the race net's input, as (races, 1, horses, channels).

    `by_seat` is `seat_features(setup)`. `setup_indexes` gives, for each race of `progress`, its race in `setup`. So the
    positions after several different moves can share the work on one setup.
    """
    setup_features = _setup_features(setup, by_seat, progress.turn)
    next_movers = [(progress.turn + step) % setup.seats for step in range(2)]
    priorities = [2 * by_seat[setup_indexes, seat, :, SeatChannel.PRIORITY] for seat in next_movers]
    channels = _progress_channels(progress, setup.speeds[setup_indexes], setup.crowded, priorities)
    planes = np.empty((len(channels), len(setup_indexes), HORSE_COUNT), np.float32)
    for plane, values in zip(planes, channels, strict=True):
        plane[:] = values
    return np.concatenate([setup_features[setup_indexes], np.moveaxis(planes, 0, 2)], axis=2)[:, None]


def seat_features(setup: RaceSetup) -> Array:
    """Return what each seat wants of each horse, as (races, seats, horses, `SeatChannel`). No move changes it."""
    interests = setup.interests / (setup.seats + 1)
    is_own_seat = setup.own_seat[:, None] == np.arange(setup.seats)
    prizes = setup.units * setup.rates[:, None, :, 0] / 500
    rival_weights = _rival_weights(setup)

    win_chances, gradients = _win_gradients(setup)
    gradient_size = np.sqrt((gradients**2).mean(axis=(2, 3), keepdims=True)) + np.float32(1e-5)
    gradients /= 2 * gradient_size

    # `contention` has the race as its last axis.
    speeds = _speeds_by_symbol(setup)
    extra_spaces = contention.minus_mean_roll(speeds)
    priority = contention.priorities(np.ascontiguousarray((gradients @ _SLOT_WEIGHTS).transpose(1, 2, 0)))
    steady_priority = contention.priorities(np.ascontiguousarray(interests.transpose(1, 2, 0)))
    shares = contention.move_shares_over_round(priority, extra_spaces)
    steady_shares = contention.move_shares_over_round(steady_priority, speeds - MEAN_SPEED)

    channels = {
        SeatChannel.PRIZE_LEAD: _lead_over_rivals(prizes, rival_weights),
        SeatChannel.UNITS_LEAD: _lead_over_rivals(setup.units, rival_weights) / 2,
        SeatChannel.INTEREST: interests,
        SeatChannel.PLACED: setup.placed,
        SeatChannel.IS_OWN_SEAT: is_own_seat[:, :, None],
        SeatChannel.PRIORITY: _races_first(priority / 2),
        SeatChannel.EXTRA_SPACES: _races_first((shares * extra_spaces).sum(axis=1)),
        SeatChannel.MOVE_SHARE: _races_first(2 * shares.sum(axis=1)),
        SeatChannel.STEADY_EXTRA_SPACES: _races_first((steady_shares * extra_spaces).sum(axis=1)),
        SeatChannel.STEADY_MOVE_SHARE: _races_first(2 * steady_shares.sum(axis=1)),
        SeatChannel.GAIN_IF_FIRST: gradients[..., 0],
        SeatChannel.GAIN_IF_THIRD: gradients[..., 2],
        SeatChannel.GAIN_IF_LAST: gradients[..., endings.LAST_SLOT],
        SeatChannel.WIN_CHANCE: np.sqrt(win_chances[:, :, None]),
        SeatChannel.GAIN_SIZE: 8 * gradient_size[..., 0],
    }
    stacked = np.empty((*setup.units.shape, len(SeatChannel)), np.float32)
    for channel, values in channels.items():
        stacked[..., channel] = values
    return stacked


def _races_first(values: Array) -> Array:
    """Turn (seats, horses, races) into (races, seats, horses)."""
    return values.transpose(2, 0, 1)


def _speeds_by_symbol(setup: RaceSetup) -> Array:
    """Return the speeds as (symbols, horses, races), which is the layout of `contention`."""
    return np.ascontiguousarray(setup.speeds.transpose(2, 1, 0), np.float32)


def _rival_weights(setup: RaceSetup) -> Array:
    """Return how much each seat matters as a rival, as (races, seats, 1). The richer it is, the more it does."""
    scale = DOLLARS_PER_LOG_ODDS[setup.races_to_come] + _DOLLARS_PER_LOG_ODDS_FOR_THIS_RACE * setup.factor
    return net.softmax(setup.money / np.float32(scale))[:, :, None]


def _lead_over_rivals(values: Array, weights: Array) -> Array:
    """Subtract from each seat's (races, seats, horses) values the weighted mean of the other seats'."""
    rivals_total = (values * weights).sum(axis=1, keepdims=True) - values * weights
    # The extra thousandth avoids dividing by zero when one seat has all of the weight.
    lead: Array = values - rivals_total / (1.001 - weights)
    return lead


def _win_gradients(setup: RaceSetup) -> tuple[Array, Array]:
    """Return each seat's chance of the game, and what each horse's taking each slot would add to it.

    They are (races, seats) and (races, seats, horses, slots), and take all endings to be equally likely. In the last
    race they say much more than the bets do: a player may need a rival's horse to come last.
    """
    money = endings.money_without_pace_bonus(setup)
    scale = max(_MIN_DOLLARS_PER_LOG_ODDS, DOLLARS_PER_LOG_ODDS[setup.races_to_come])
    # Both are (races, seats, endings).
    chances = net.softmax(money * np.float32(1 / scale), axis=1)
    values = chances + np.float32(CHANCE_PER_DOLLAR) * (money - money.mean(axis=1, keepdims=True))
    # A given horse is in a given slot in one ending out of seven, so this is the mean value of those endings.
    totals = net.linear(values, endings.IN_SLOT).reshape(*setup.units.shape, endings.SLOTS)
    value_by_slot = totals * np.float32(HORSE_COUNT / len(endings.ENDINGS))
    return chances.mean(axis=2), value_by_slot - value_by_slot.mean(axis=2, keepdims=True)


def _with_styles(setup: RaceSetup, by_seat: Array) -> Array:
    """Append eight channels to `seat_features`, which say how each seat tends to play.

    A seat's style has three numbers: how often it moves as `steady` would, how close it comes, and how far it bets by
    a rule. Three channels are its interest times each. Two are the extra spaces that it would give as `steady` rather
    than by priority, times the first and the third. The last three are the style itself.
    """
    # The three rules are copying, betting as `steady` does, and following the money.
    bets_by_rule = habits.bet_style(setup)[:, :, 1:4].max(axis=2, keepdims=True) / 2
    style = np.concatenate([habits.move_style(setup)[:, :, 1:], bets_by_rule], axis=2)[:, :, None, :]
    interest = by_seat[..., SeatChannel.INTEREST, None]
    steady_difference = (
        by_seat[..., SeatChannel.STEADY_EXTRA_SPACES, None] - by_seat[..., SeatChannel.EXTRA_SPACES, None]
    )
    parts = [
        by_seat,
        interest * style,
        steady_difference * style[..., ::2],
        np.broadcast_to(style, (*by_seat.shape[:3], style.shape[3])),
    ]
    return np.concatenate(parts, axis=3)


def _setup_features(setup: RaceSetup, by_seat: Array, turn: int) -> Array:
    """Return the features that do not depend on where the horses stand, as (races, horses, channels)."""
    with_styles = _with_styles(setup, by_seat)
    next_mover, second_mover, *later_movers = (
        with_styles[:, (turn + step) % setup.seats] for step in range(_TURNS_AHEAD)
    )
    mean_of_seats = with_styles.mean(axis=1)
    balance_of_support = np.sign(by_seat[..., SeatChannel.PRIZE_LEAD, None]).mean(axis=1)

    extra_spaces = mean_of_seats[..., [SeatChannel.EXTRA_SPACES, SeatChannel.STEADY_EXTRA_SPACES]]
    move_shares = mean_of_seats[..., [SeatChannel.MOVE_SHARE, SeatChannel.STEADY_MOVE_SHARE]]
    extra_spaces_per_move = extra_spaces / (move_shares + np.float32(0.1))
    roll_overlaps = contention.roll_overlaps(contention.minus_mean_roll(_speeds_by_symbol(setup)))

    # The three rarer symbols are equally likely, so their speeds are sorted.
    head_speed = setup.speeds[:, :, :1]
    other_speeds = np.sort(setup.speeds[:, :, 1:], axis=2)
    mean_speed = (3 * head_speed + other_speeds.sum(axis=2, keepdims=True)) / 6

    table = [
        *(setup.seats == seats for seats in range(MIN_SEATS, MAX_SEATS + 1)),
        setup.hidden,
        setup.crowded,
        setup.races_to_come == 0,
        net.BIAS_CHANNEL,
    ]
    parts = [
        next_mover,
        # The second mover gets only the first two of the style channels.
        second_mover[..., : len(SeatChannel) + 2],
        *(mover[..., _LATER_MOVER_CHANNELS] for mover in later_movers),
        mean_of_seats * np.float32(setup.seats**0.5),
        balance_of_support,
        extra_spaces_per_move,
        extra_spaces_per_move - extra_spaces_per_move.mean(axis=1, keepdims=True),
        np.stack(roll_overlaps).T,
        np.concatenate([head_speed, other_speeds, mean_speed], axis=2) / 8,
        np.broadcast_to(np.array(table), (setup.race_count, HORSE_COUNT, len(table))),
    ]
    return np.concatenate(parts, axis=2, dtype=np.float32)


def _progress_channels(progress: RaceProgress, speeds: Array, crowded: bool, priorities: list[Array]) -> list[Array]:
    """Return the channels that describe where the horses stand. Each broadcasts to (races, horses).

    `speeds` is (races, horses, symbols). `priorities` has a (races, horses) array for each of the next two movers.
    """
    positions = progress.positions.astype(np.float32)
    movable = progress.movable
    movable_count = movable.sum(axis=1, keepdims=True)
    is_running = progress.places == 0
    pace_is_open = (progress.pace == NO_HORSE)[:, None]
    spaces_to_go = HOME - positions
    heads_to_go = np.ceil(spaces_to_go / speeds[:, :, 0])

    landings = progress.landings(speeds, crowded)
    # Each of these is (4, races, horses): for a head, and then for the worst, middle and best of the other symbols.
    ends = _sort_rare_symbols(landings)
    advances = (ends - positions) / 8
    comes_home = (ends == HOME) & is_running
    takes_pace_chip = (ends >= PACE_POSITION) & pace_is_open

    return [
        # How far the horse has come, and has to go.
        positions / 20 - 1,
        np.minimum(spaces_to_go, 10) / 10,
        np.minimum(heads_to_go, 4) / 3,
        np.maximum(PACE_POSITION - positions, 0) * pace_is_open / 12,
        *_gap_channels(positions, movable),
        # What the next roll could do for it.
        *advances,
        np.minimum(advances[0], advances[1]),
        *(advance * movable for advance in advances),
        *_next_mover_channels(landings, movable, priorities),
        *comes_home,
        takes_pace_chip[0],
        takes_pace_chip[1:].mean(axis=0),
        # Its status.
        movable,
        is_running,
        progress.pace[:, None] == HORSE_INDEXES,
        # The race as a whole.
        pace_is_open,
        (~is_running).sum(axis=1, keepdims=True) / 2,
        positions.mean(axis=1, keepdims=True) / 20 - 1,
        *(movable_count == number for number in range(1, HORSE_COUNT + 1)),
    ]


def _sort_rare_symbols(landings: Array) -> Array:
    """Turn (races, horses, symbols) into (4, races, horses), with the head first and the other three ascending."""
    ends = np.ascontiguousarray(np.moveaxis(landings, 2, 0))
    worst = ends[1:].min(axis=0)
    best = ends[1:].max(axis=0)
    middle = ends[1:].sum(axis=0) - worst - best
    ends[1:] = worst, middle, best
    return ends


def _gap_channels(positions: Array, movable: Array) -> list[Array]:
    """Return (races, horses) channels that compare each horse's position with the other horses'."""
    rearmost = positions.min(axis=1, keepdims=True)
    projected = positions + _PENDING_MOVE_SPACES * movable
    back_to_front = np.sort(projected, axis=1)
    gaps = [projected - back_to_front[:, rank, None] for rank in _RANKS_COMPARED]
    return [
        positions == rearmost,
        (positions - rearmost).clip(0, 8) / 8,
        *(np.tanh(gap / 8) for gap in gaps),
        (projected - projected.mean(axis=1, keepdims=True)) / 8,
    ]


def _next_mover_channels(landings: Array, movable: Array, priorities: list[Array]) -> list[Array]:
    """Return two (races, horses) channels for each mover: its expected extra spaces, and its chance of that move."""
    extra_spaces = contention.minus_mean_roll(np.ascontiguousarray(landings.transpose(2, 1, 0), np.float32))
    channels = []
    for priority in priorities:
        shares = contention.move_shares_next_turn(priority.T, extra_spaces, movable.T)
        channels.append((shares * extra_spaces).sum(axis=0).T / 1.5)
        channels.append(shares.sum(axis=0).T)
    return channels
