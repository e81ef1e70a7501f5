"""It has learned the game by playing it. It looks one bet or move ahead, and takes what most often wins the game."""

from dataclasses import dataclass, replace
from random import Random

import numpy as np

from wc_core.actions import Bet, Choice
from wc_core.bots.learned import bets, net, race, reading
from wc_core.bots.learned.board import Board
from wc_core.bots.learned.net import Array
from wc_core.components import Symbol
from wc_core.state import Phase
from wc_core.view import View

_GUESSES = 24
# Once the game is won or lost whatever it does, money still decides.
_CHANCE_PER_DOLLAR = 1e-5
# Between face-down bets that are nearly as good it goes by chance, so that its bluffs cannot be read.
_BLUFFING = 0.002


@dataclass(frozen=True)
class Judgement:
    """By choice: every seat's chance of winning the game, and what the chooser ranks them by."""

    chances: Array
    worth: Array


def choose(view: View, rng: Random) -> Choice:
    choices = view.choices
    if len(choices) == 1:
        return choices[0]
    generator = np.random.default_rng(rng.getrandbits(64))
    worth = judge(view, generator).worth
    if 0 in view.hand:
        worth = worth + generator.gumbel(0, _BLUFFING * worth.max(), len(worth))
    return choices[int(worth.argmax())]


def judge(view: View, rng: np.random.Generator) -> Judgement:
    seat = view.seat or 0
    if view.phase is Phase.BETTING:
        chances = _by_seat(view, _after_each_bet(view))
        return Judgement(chances, chances[:, seat])
    moves = np.array([(each.horse - 1, each.end) for each in view.landings], np.int16)
    chances, money = (
        _by_seat(view, each) for each in _after_moves(view, reading.boards(view, _GUESSES, rng), *moves.T)
    )
    return Judgement(chances, chances[:, seat] + _CHANCE_PER_DOLLAR * (money[:, seat] - money.mean(axis=1)))


def standing(view: View) -> Array:
    """Each seat's chance of the game, before a bet or a roll, with all chips showing."""
    if view.phase is Phase.BETTING:
        now = reading.betting(view).take(np.zeros(view.seats, int))
        chances = bets.chances(net.trained("bets"), replace(now, board=_from_every_seat(now.board)))
    else:
        board = _from_every_seat(reading.boards(view, 1, np.random.default_rng(0)))
        chances = race.expected(race.chances(race.purses(board), view.races_to_come), *_outlook(view, board))
    return _by_seat(view, chances.mean(axis=0))


def after_each_roll(view: View) -> Array:
    """By symbol and seat, with all chips showing, if the roller then makes the best move."""
    board, course = _from_every_seat(reading.boards(view, 1, np.random.default_rng(0))), reading.course(view)
    horses, ends = np.flatnonzero(course.waiting), course.landings(board.speeds[:1], board.crowded)[0]
    chances, _money = _after_moves(view, board, np.tile(horses, len(Symbol)), ends[horses].T.ravel())
    chances = _by_seat(view, chances).reshape(len(Symbol), len(horses), -1)
    best: Array = chances[np.arange(len(Symbol)), chances[:, :, view.turn or 0].argmax(axis=1)]
    return best


def horses_chances(view: View, rng: np.random.Generator) -> Array:
    """Once all bets are down: by horse, and by first, second, third and last."""
    board = _from_every_seat(reading.boards(view, _GUESSES, rng))
    shares: Array = race.by_horse(*_outlook(view, board))[:, :, : race.SLOTS].mean(axis=0)
    return shares


def _from_every_seat(board: Board) -> Board:
    """The nets take one seat for their own, and expect much of it. An onlooker gives each seat that credit in turn."""
    rows = np.arange(max(len(board.me), board.seats))
    return replace(board.take(rows % len(board.me)), me=rows % board.seats)


def _by_seat(view: View, from_the_starter: Array) -> Array:
    return np.roll(from_the_starter, view.starter, axis=-1).astype(float)


def _outlook(view: View, board: Board) -> tuple[Array, Array]:
    rows = np.arange(len(board.me))
    return race.outlook(net.trained("race"), board, reading.course(view).take(rows * 0), rows)


def _after_each_bet(view: View) -> Array:
    laid = np.array([(choice.horse - 1, choice.chip) for choice in view.choices if isinstance(choice, Bet)])
    return bets.chances(net.trained("bets"), reading.betting(view).take(np.zeros(len(laid), int)).after(*laid.T))


def _after_moves(view: View, board: Board, horses: Array, ends: Array) -> tuple[Array, Array]:
    """Chances and money, by move and seat. Each is the mean over the board's races."""
    races, moves = np.divmod(np.arange(len(board.me) * len(horses)), len(horses))
    after = reading.course(view).take(moves * 0).after(horses[moves], ends[moves])
    endings, pace = (
        each.reshape(len(board.me), len(horses), -1) for each in race.outlook(net.trained("race"), board, after, races)
    )
    money = race.purses(board)

    def mean(worth: Array) -> Array:
        by_pace = worth.reshape(len(worth), -1, worth.shape[-1]) @ endings.transpose(0, 2, 1)
        result: Array = np.einsum("rpsm,rmp->ms", by_pace.reshape(*worth.shape[:3], -1), pace) / len(worth)
        return result

    return mean(race.chances(money, view.races_to_come)), mean(money)
