"""What the race net is told of each horse."""

import numpy as np

from wc_core.bots.forecast import CHANCE_PER_DOLLAR
from wc_core.bots.learned import contention, endings, net
from wc_core.bots.learned.batches import COUNT, EACH, NOBODY, SWING, RaceProgress, RaceSetup, bet_style, move_style
from wc_core.bots.learned.net import Array
from wc_core.bots.steady import MEAN_SPEED
from wc_core.components import HOME, MAX_SEATS, MIN_SEATS, PACE_POSITION

_TURNS_AHEAD = 6
# The pace chip is left out of a seat's hopes, so even the last race is not quite decided by a small lead.
_LEAST_SWING = 130
_SLOT_WORTH = np.array([0.6, 0.5, 0.4, -0.4], np.float32)
# The first things in `wishes`.
_PRIZES, _UNITS, _INTEREST, _PLACED, _MINE, _KEEN, _GIFTS, _TURNS, _STEADY_GIFTS, _STEADY_TURNS = range(10)


def _speeds(board: RaceSetup) -> Array:
    """By symbol, horse and race."""
    return np.ascontiguousarray(board.speeds.transpose(2, 1, 0), np.float32)


def _hopes(board: RaceSetup) -> tuple[Array, Array]:
    """If all endings were as likely: each seat's chance of the game, and by horse and slot, what that would add.

    In the last race this is far from what the bets alone say: a player may need a rival's horse to come last.
    """
    money = endings.before_the_pace(board)
    chances = net.softmax(money * np.float32(1 / max(_LEAST_SWING, SWING[board.races_to_come])), axis=1)
    worth = chances + np.float32(CHANCE_PER_DOLLAR) * (money - money.mean(axis=1, keepdims=True))
    given = net.times(worth, endings.IN_SLOT).reshape(*board.units.shape, -1) * np.float32(COUNT / money.shape[2])
    return chances.mean(axis=2), given - given.mean(axis=2, keepdims=True)


def wishes(board: RaceSetup) -> Array:
    """What is known of each seat and horse that lasts for a race."""
    seats, speeds = board.seats, _speeds(board)
    threats = net.softmax(board.money / np.float32(SWING[board.races_to_come] + 400 * board.factor))[:, :, None]

    def lead(own: Array) -> Array:
        result: Array = own - ((own * threats).sum(axis=1, keepdims=True) - own * threats) / (1.001 - threats)
        return result

    prizes, interests = lead(board.units * board.rates[:, None, :, 0] / 500), board.interests / (seats + 1)
    mine = np.broadcast_to((board.me[:, None] == np.arange(seats))[:, :, None], prizes.shape)
    chances, hopes = _hopes(board)
    size = np.sqrt((hopes**2).mean(axis=(2, 3), keepdims=True)) + np.float32(1e-5)
    hopes /= 2 * size
    keen, steadys = (
        contention.keenness(np.ascontiguousarray(each.transpose(1, 2, 0))) for each in (hopes @ _SLOT_WORTH, interests)
    )
    above, contended = contention.above_the_mean(speeds), [keen / 2]
    for turns in (contention.turns(keen, above), contention.turns(steadys, speeds - MEAN_SPEED)):
        contended += [(turns * above).sum(axis=1), 2 * turns.sum(axis=1)]
    parts = [prizes, lead(board.units) / 2, interests, board.placed, mine]
    parts += [each.transpose(2, 0, 1) for each in contended]
    parts += [hopes[..., 0], hopes[..., 2], hopes[..., 3]]
    parts += [np.broadcast_to(each, prizes.shape) for each in (np.sqrt(chances[:, :, None]), 8 * size[..., 0])]
    return np.stack(parts, 3, dtype=np.float32)


def _of_the_table(board: RaceSetup, wished: Array, turn: int) -> Array:
    """The features that no choice of horse changes."""
    style = np.concatenate([move_style(board), bet_style(board)[:, :, 1:3].max(axis=2, keepdims=True) / 2], axis=2)
    by_seat = np.concatenate(
        [
            wished,
            wished[..., _INTEREST, None] * style[:, :, None, 1:],
            (wished[..., _STEADY_GIFTS, None] - wished[..., _GIFTS, None]) * style[:, :, None, 1::2],
            np.broadcast_to(style[:, :, None, 1:], (*wished.shape[:3], 3)),
        ],
        axis=3,
    )
    ahead, mean = [by_seat[:, (turn + step) % board.seats] for step in range(_TURNS_AHEAD)], by_seat.mean(axis=1)
    strides = mean[..., [_GIFTS, _STEADY_GIFTS]] / (mean[..., [_TURNS, _STEADY_TURNS]] + np.float32(0.1))
    head, others = board.speeds[:, :, :1], np.sort(board.speeds[:, :, 1:], axis=2)
    facts = [board.seats == seats for seats in range(MIN_SEATS, MAX_SEATS + 1)]
    facts += [board.hidden, board.crowded, not board.races_to_come, True]
    parts = [
        ahead[0],
        ahead[1][..., : wished.shape[3] + 2],
        *(each[..., [_PRIZES, _KEEN, _INTEREST, _MINE, _GIFTS, _TURNS]] for each in ahead[2:]),
        mean * np.float32(board.seats**0.5),
        np.sign(wished[..., :1]).mean(axis=1),
        strides,
        strides - strides.mean(axis=1, keepdims=True),
        np.stack(contention.clashes(contention.above_the_mean(_speeds(board)))).T,
        np.concatenate([head, others, (3 * head + others.sum(axis=2, keepdims=True)) / 6], axis=2) / 8,
        np.broadcast_to(np.array(facts), (len(wished), COUNT, len(facts))),
    ]
    return np.concatenate(parts, axis=2, dtype=np.float32)


def _of_the_course(course: RaceProgress, speeds: Array, crowded: bool, keen: list[Array]) -> list[Array]:
    """`keen` is for those who move next."""
    at, ends = course.positions.astype(np.float32), course.landings(speeds, crowded)
    above, contended = contention.above_the_mean(np.ascontiguousarray(ends.transpose(2, 1, 0), np.float32)), []
    for each in keen:
        turns = contention.next_turn(each.T, above, course.waiting.T)
        contended += [(turns * above).sum(axis=0).T / 1.5, turns.sum(axis=0).T]
    ends = np.ascontiguousarray(np.moveaxis(ends, 2, 0))
    worst, best = ends[1:].min(axis=0), ends[1:].max(axis=0)
    ends[1:] = worst, ends[1:].sum(axis=0) - worst - best, best
    steps, ranked, left = (ends - at) / 8, np.sort(at, axis=1), HOME - at
    open_pace, running = (course.pace == NOBODY)[:, None], course.places == 0
    home, paced = (ends == HOME) & running, (ends >= PACE_POSITION) & open_pace
    waiting, count = course.waiting, course.waiting.sum(axis=1, keepdims=True)
    level = at + 4.5 * waiting
    order = np.sort(level, axis=1)
    gaps = [level - order[:, rank, None] for rank in (0, 1, -4, -3, -2, -1)]
    return [
        at / 20 - 1,
        np.minimum(left, 10) / 10,
        np.minimum(np.ceil(left / speeds[:, :, 0]), 4) / 3,
        np.maximum(PACE_POSITION - at, 0) * open_pace / 12,
        at == ranked[:, :1],
        (at - ranked[:, :1]).clip(0, 8) / 8,
        *(np.tanh(gap / 8) for gap in gaps),
        (level - level.mean(axis=1, keepdims=True)) / 8,
        *steps,
        np.minimum(steps[0], steps[1]),
        *(each * waiting for each in steps),
        *contended,
        *home,
        paced[0],
        paced[1:].mean(axis=0),
        waiting,
        running,
        course.pace[:, None] == EACH,
        open_pace,
        (~running).sum(axis=1, keepdims=True) / 2,
        at.mean(axis=1, keepdims=True) / 20 - 1,
        *(count == number for number in range(1, COUNT + 1)),
    ]


def features(board: RaceSetup, wished: Array, course: RaceProgress, races: Array) -> Array:
    """`races` says which of the board's races each of the course's is."""
    table = _of_the_table(board, wished, course.turn)
    keen = [2 * wished[races, (course.turn + step) % board.seats, :, _KEEN] for step in range(2)]
    changing = _of_the_course(course, board.speeds[races], board.crowded, keen)
    planes = np.empty((len(changing), len(races), COUNT), np.float32)
    for plane, values in zip(planes, changing, strict=True):
        plane[:] = values
    return np.concatenate([table[races], np.moveaxis(planes, 0, 2)], axis=2)[:, None]
