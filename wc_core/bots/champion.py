"""It has learned the game by playing it. Its nets look one bet or move ahead, and a search checks the best few."""

from dataclasses import dataclass, replace
from random import Random

import numpy as np

from wc_core.actions import Bet, Choice
from wc_core.bots import bet_inference, bet_search
from wc_core.bots.forecast import forecast
from wc_core.bots.inference import Beliefs, chip_orders
from wc_core.bots.learned import bet_net, endings, from_view, net, race_net
from wc_core.bots.learned.batches import SWING, RaceSetup
from wc_core.bots.learned.net import Array
from wc_core.components import Symbol, chips
from wc_core.state import Phase
from wc_core.view import View

# At face-down chips.
_GUESSES, _GUESSES_FOR_A_BET = 16, 2
# Only the nets' best few choices are looked at further, and they share the rollouts.
_BETS_SEARCHED, _MOVES_PLAYED_OUT, _ROLLOUTS = 9, 3, 1500
# Over all bets searched and all guesses, which keeps the first bet at a big table to about a second.
_BETS_PLAYED_OUT = 150
_CLEARLY_WORSE = 0.04
_TRUST_IN_SEARCH = 0.8
# Rollouts have `steady` in every seat, so they count for more, the more often its rivals have moved as that would.
# Over a whole race they stray further from real play than over what is left of one.
_STEADINESS, _TRUST_FROM_THE_GATES, _TRUST_UNDER_WAY = (0.4, 0.75, 0.95), (0.1, 0.12, 0.75), (0.2, 0.35, 0.85)
# Once the game is won or lost whatever it does, money still decides.
_CHANCE_PER_DOLLAR = 1e-5
# Between face-down bets that are nearly as good it goes by chance, so that its bluffs cannot be read.
_BLUFFING = 0.002
# For odds. The race net learned among strong players, who hold a leader back better than most tables do.
_SURENESS = 1.2


@dataclass(frozen=True)
class Judgement:
    """By choice: every seat's chance of winning the game, and what the chooser ranks them by."""

    chances: Array
    worth: Array


def choose(view: View, rng: Random) -> Choice:
    choices = view.choices
    if len(choices) == 1:
        return choices[0]
    worth = judge(view).worth
    if 0 in view.hand:
        worth = worth + np.random.default_rng(rng.getrandbits(64)).gumbel(0, _BLUFFING * worth.max(), len(worth))
    return choices[int(worth.argmax())]


def judge(view: View) -> Judgement:
    """The same every time, so that a review never faults a hint."""
    rng = np.random.default_rng(len(view.bets) + len(view.turns))
    return (_of_bets if view.phase is Phase.BETTING else _of_moves)(view, bet_inference.beliefs(view), rng)


def _of_bets(view: View, beliefs: Beliefs, rng: np.random.Generator) -> Judgement:
    laid = np.array([(choice.horse - 1, choice.chip) for choice in view.choices if isinstance(choice, Bet)])
    seat, now = view.seat or 0, from_view.guessed(view, beliefs, _GUESSES_FOR_A_BET, rng)
    chances = _by_seat(view, bet_net.chances(net.trained("bets"), now.take(np.zeros(len(laid), int)).after(*laid.T)))
    to_come = (view.seats * len(chips(view.variants)) - now.down) * len(now.order)
    best = np.argsort(-chances[:, seat], kind="stable")[: min(_BETS_SEARCHED, _BETS_PLAYED_OUT // to_come)]
    which, guess = np.divmod(np.arange(len(best) * len(now.order)), len(now.order))
    done = bet_search.completed(view, now.take(guess).after(*laid[best[which]].T), rng)
    played = bet_search.played_out(view, done, _ROLLOUTS // len(which), rng).chances(swing=SWING).T
    ends = _corrected(_chances(view, done.board), played, _trust(now.board, _TRUST_FROM_THE_GATES))
    chances[best] = _corrected(chances[best], ends.reshape(len(best), -1, view.seats).mean(axis=1), _TRUST_IN_SEARCH)
    return Judgement(chances, chances[:, seat])


def _of_moves(view: View, beliefs: Beliefs, rng: np.random.Generator) -> Judgement:
    moves = np.array([(each.horse - 1, each.end) for each in view.landings], np.int16)
    seat, board = view.seat or 0, from_view.boards(view, beliefs, _GUESSES, rng)
    chances, money = (_by_seat(view, each) for each in _after_moves(view, board, *moves.T))
    leads = _CHANCE_PER_DOLLAR * (money[:, seat] - money.mean(axis=1))
    best = np.argsort(-chances[:, seat] - leads, kind="stable")[:_MOVES_PLAYED_OUT]
    if len(best := best[chances[best, seat] > chances[best[0], seat] - _CLEARLY_WORSE]) > 1:
        ahead = forecast(view, [view.choices[at] for at in best], _ROLLOUTS // _MOVES_PLAYED_OUT, rng, beliefs=beliefs)
        chances[best] = _corrected(chances[best], ahead.chances(swing=SWING).T, _trust(board, _TRUST_UNDER_WAY))
    return Judgement(chances, chances[:, seat] + leads)


def _corrected(chances: Array, second_opinion: Array, trust: float) -> Array:
    """It is asked only how the rows differ, so that they still compare with choices that it has not seen."""
    change = second_opinion - chances
    blend: Array = (chances + trust * (change - change.mean(axis=0))).clip(0)
    blend /= blend.sum(axis=1, keepdims=True)
    return blend


def _trust(board: RaceSetup, by_steadiness: tuple[float, ...]) -> float:
    count, exact, _near = np.delete(board.move_habits.mean(axis=0), board.me[0], axis=0).sum(axis=0)
    return float(np.interp((exact + 2.6) / (count + 4), _STEADINESS, by_steadiness))


def standing(view: View) -> Array:
    """Each seat's chance of the game, before a bet or a roll, with all chips showing."""
    if view.phase is Phase.BETTING:
        now = from_view.betting(view).take(np.zeros(view.seats, int))
        chances = _by_seat(view, bet_net.chances(net.trained("bets"), replace(now, board=_from_every_seat(now.board))))
    else:
        chances = _chances(view, _face_up(view))
    mean: Array = chances.mean(axis=0)
    return mean


def after_each_roll(view: View) -> Array:
    """By symbol and seat, with all chips showing, if the roller then makes the best move."""
    board, course = _face_up(view), from_view.course(view)
    horses, ends = np.flatnonzero(course.waiting), course.landings(board.speeds[:1], board.crowded)[0]
    chances, _money = _after_moves(view, board, np.tile(horses, len(Symbol)), ends[horses].T.ravel())
    chances = _by_seat(view, chances).reshape(len(Symbol), len(horses), -1)
    best: Array = chances[np.arange(len(Symbol)), chances[:, :, view.turn or 0].argmax(axis=1)]
    return best


def horses_chances(view: View, rng: np.random.Generator) -> Array:
    """Once all bets are down: by horse, and by first, second, third and last."""
    board = _from_every_seat(from_view.boards(view, bet_inference.beliefs(view), _GUESSES, rng))
    shares: Array = race_net.by_horse(*_outlook(view, board, _SURENESS))[:, :, : endings.SLOTS].mean(axis=0)
    return shares


def _from_every_seat(board: RaceSetup) -> RaceSetup:
    """The nets take one seat for their own, and expect much of it. An onlooker gives each seat that credit in turn."""
    rows = np.arange(max(len(board.me), board.seats))
    return replace(board.take(rows % len(board.me)), me=rows % board.seats)


def _by_seat(view: View, from_the_starter: Array) -> Array:
    return np.roll(from_the_starter, view.starter, axis=-1).astype(float)


def _outlook(view: View, board: RaceSetup, sureness: float = 1) -> tuple[Array, Array]:
    rows = np.arange(len(board.me))
    return race_net.outlook(net.trained("race"), board, from_view.course(view).take(rows * 0), rows, sureness)


def _chances(view: View, board: RaceSetup) -> Array:
    """By row and seat."""
    worth = endings.chances(endings.purses(board), view.races_to_come)
    return _by_seat(view, race_net.expected(worth, *_outlook(view, board)))


def _face_up(view: View) -> RaceSetup:
    return _from_every_seat(from_view.boards(view, chip_orders(view), 1, np.random.default_rng(0)))


def _after_moves(view: View, board: RaceSetup, horses: Array, ends: Array) -> tuple[Array, Array]:
    """Chances and money, by move and seat. Each is the mean over the board's races."""
    races, moves = np.divmod(np.arange(len(board.me) * len(horses)), len(horses))
    after = from_view.course(view).take(moves * 0).after(horses[moves], ends[moves])
    likely, pace = (
        each.reshape(len(board.me), len(horses), -1)
        for each in race_net.outlook(net.trained("race"), board, after, races)
    )
    money = endings.purses(board)

    def mean(worth: Array) -> Array:
        by_pace = worth.reshape(len(worth), -1, worth.shape[-1]) @ likely.transpose(0, 2, 1)
        result: Array = np.einsum("rpsm,rmp->ms", by_pace.reshape(*worth.shape[:3], -1), pace) / len(worth)
        return result

    return mean(endings.chances(money, view.races_to_come)), mean(money)
