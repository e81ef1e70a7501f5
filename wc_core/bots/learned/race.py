"""How a race may end, and what each ending is worth to each seat.

The net only scores each horse for first, second, third, last and pace. Payouts are exact, so it need not learn them.
"""

from itertools import permutations

import numpy as np

from wc_core.bots.learned import net
from wc_core.bots.learned.board import COUNT, EACH, NOBODY, Board, Course, move_style
from wc_core.bots.learned.net import Array, Weights
from wc_core.components import HOME, MAX_SEATS, MIN_SEATS, PACE_BONUS, PACE_POSITION, PLACES

SLOTS = PLACES + 1
ENDINGS: Array = np.array(list(permutations(range(COUNT), SLOTS)))
IN_SLOT: Array = (ENDINGS[:, None, :] == EACH[:, None]).reshape(len(ENDINGS), -1).astype(np.float32)
"""By ending, and by horse and slot: whether the horse is in that slot."""
_PLACED: Array = IN_SLOT.reshape(-1, COUNT, SLOTS)[:, :, :PLACES].sum(axis=2).T.copy()
# By races to come: the lead, in dollars, that multiplies a player's odds of winning the game by e.
SWING = (20.0, 480.0, 560.0, 630.0)
_NEVER = np.float32(-1e4)
_TURNS_AHEAD = 6


def wishes(board: Board) -> Array:
    """What is known of each seat and horse that lasts for a race."""
    seats = board.seats
    threats = net.softmax(board.money / np.float32(SWING[board.races_to_come] + 400 * board.factor))[:, :, None]

    def lead(own: Array) -> Array:
        result: Array = own - ((own * threats).sum(axis=1, keepdims=True) - own * threats) / (1.001 - threats)
        return result

    prizes = board.units * board.rates[:, None, :, 0] / 500
    mine = np.broadcast_to((board.me[:, None] == np.arange(seats))[:, :, None], prizes.shape)
    return np.stack(
        [lead(prizes), lead(board.units) / 2, board.interests / (seats + 1), board.placed, mine], 3, dtype=np.float32
    )


def _of_the_table(board: Board, wished: Array, turn: int) -> Array:
    """The features that no choice of horse changes."""
    style, shape = move_style(board)[:, :, None, :], wished.shape[:3]
    by_seat = np.concatenate(
        [wished, wished[..., 2:3] * style[..., 1:], np.broadcast_to(style[..., 2:], (*shape, 1))], axis=3
    )
    ahead = [by_seat[:, (turn + step) % board.seats] for step in range(_TURNS_AHEAD)]
    others = np.sort(board.speeds[:, :, 1:], axis=2)
    head = board.speeds[:, :, :1]
    facts = [board.seats == seats for seats in range(MIN_SEATS, MAX_SEATS + 1)]
    facts += [board.hidden, board.crowded, not board.races_to_come, True]
    parts = [
        *ahead[:2],
        *(each[..., [0, 1, 4, 5]] for each in ahead[2:]),
        by_seat.sum(axis=1) / np.float32(board.seats**0.5),
        np.sign(wished[..., :1]).sum(axis=1) / board.seats,
        np.concatenate([head, others, (3 * head + others.sum(axis=2, keepdims=True)) / 6], axis=2) / 8,
        np.broadcast_to(np.array(facts), (shape[0], COUNT, len(facts))),
    ]
    return np.concatenate(parts, axis=2, dtype=np.float32)


def _of_the_course(course: Course, speeds: Array, crowded: bool) -> list[Array]:
    """`speeds` has the head first, and the rest in order."""
    at, ends = course.positions.astype(np.float32), course.landings(speeds, crowded)
    ends = np.ascontiguousarray(np.moveaxis(ends, 2, 0))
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


def features(board: Board, wished: Array, course: Course, races: Array) -> Array:
    """`races` says which of the board's races each of the course's is."""
    table = _of_the_table(board, wished, course.turn)
    speeds = np.concatenate([board.speeds[:, :, :1], np.sort(board.speeds[:, :, 1:], axis=2)], axis=2)
    changing = _of_the_course(course, speeds[races], board.crowded)
    planes = np.empty((len(changing), len(races), COUNT), np.float32)
    for plane, values in zip(planes, changing, strict=True):
        plane[:] = values
    return np.concatenate([table[races], np.moveaxis(planes, 0, 2)], axis=2)[:, None]


def ruled_out(course: Course) -> Array:
    """By horse, and by slot and then pace."""
    barred = np.empty((*course.places.shape, SLOTS + 1), bool)
    home, is_home = course.places.max(axis=1, keepdims=True), course.places > 0
    for slot in range(PLACES):
        barred[:, :, slot] = np.where(home > slot, course.places != slot + 1, is_home)
    barred[:, :, PLACES] = np.where(home == PLACES, course.last[:, None] != EACH, is_home)
    barred[:, :, SLOTS] = (course.pace[:, None] != NOBODY) & (course.pace[:, None] != EACH)
    return barred


def from_scores(scores: Array, barred: Array) -> tuple[Array, Array]:
    """The chance of each ending, and of each horse's taking the pace chip."""
    scores = np.where(barred, _NEVER, scores[:, 0])
    return net.softmax(scores[:, :, :SLOTS].reshape(len(scores), -1) @ IN_SLOT.T), net.softmax(scores[:, :, SLOTS])


def outlook(weights: Weights, board: Board, course: Course, races: Array, sureness: float = 1) -> tuple[Array, Array]:
    """A `sureness` over 1 favours the favourites for the three places."""
    scores = net.run(weights, features(board, wishes(board), course, races))
    scores[..., :PLACES] *= sureness
    return from_scores(scores, ruled_out(course))


def by_horse(endings: Array, pace: Array) -> Array:
    """Each horse's chance of each slot, and then of the pace chip."""
    return np.concatenate([(endings @ IN_SLOT).reshape(-1, COUNT, SLOTS), pace[:, :, None]], axis=2)


def purses(board: Board) -> Array:
    """Money after the payout: by the pace chip's horse, seat and ending."""
    stakes = board.units * np.float32(board.factor)
    prizes = (stakes[..., None] * board.rates[:, None]).reshape(-1, COUNT * SLOTS) @ IN_SLOT.T
    money: Array = stakes.transpose(0, 2, 1)[..., None] * (PACE_BONUS * _PLACED[:, None, :])
    money += (prizes.reshape(len(stakes), board.seats, -1) + board.money[:, :, None])[:, None]
    return np.maximum(money, 0, out=money)


def chances(money: Array, races_to_come: int) -> Array:
    """Of winning the game, from `purses`."""
    return net.softmax(money * np.float32(1 / SWING[races_to_come]), axis=2)


def expected(worth: Array, endings: Array, pace: Array) -> Array:
    """By seat, from something shaped like `purses`."""
    by_pace = (worth.reshape(len(worth), -1, worth.shape[-1]) @ endings[:, :, None]).reshape(worth.shape[:3])
    result: Array = (by_pace * pace[:, :, None]).sum(axis=1)
    return result
