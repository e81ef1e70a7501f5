"""From a view, how the race may end after each of several options. Bots, odds, hints and reviews all use it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from wc_core.actions import Bet, Choice, Move, Roll
from wc_core.bots import rollout
from wc_core.bots.inference import Beliefs, chip_orders
from wc_core.bots.rollout import Floats, Ints, Stakes
from wc_core.components import DIE, HORSES, Symbol, Variant, chips
from wc_core.view import View

Option = Choice | Roll | None
"""What happens next. None leaves that to the die and to `steady`."""

_FACES = np.array([list(Symbol).index(face) for face in DIE])
_TURNS = 96
# By races still to come: the lead, in dollars, that multiplies a player's odds of winning the game by e.
# Fitted to games among `steady`, `novice` and erratic players.
SWING = (40.0, 250.0, 260.0, 270.0)
# Once the game is won or lost whatever a player does, money still decides.
CHANCE_PER_DOLLAR = 2e-5


def chances(money: Floats, races_to_come: int, swing: Sequence[float] = SWING) -> Floats:
    """Each seat's chance of winning the game, from its money with so many races to come. The first axis is the seat."""
    weights = np.exp((money - money.max(axis=0)) / swing[races_to_come])
    result: Floats = weights / weights.sum(axis=0)
    return result


@dataclass(frozen=True)
class Forecast:
    """Each array's last two axes are the option and the rollout."""

    view: View
    money: Floats
    places: Ints
    last: Ints

    @classmethod
    def of(cls, view: View, stakes: Stakes, finish: rollout.Finish, options: int) -> "Forecast":
        shape = (options, len(finish.last) // options)
        money = rollout.money(view, stakes, finish).reshape(-1, *shape).astype(np.float64)
        return cls(view, money, finish.places.reshape(-1, *shape), finish.last.reshape(shape).astype(np.int16))

    def chances(self, edges: Floats | float = 0.0, swing: Sequence[float] = SWING) -> Floats:
        """Each seat's chance of winning the game, by option. `edges` is what each will gain by skill, in dollars."""
        result: Floats = chances(self.money + np.reshape(edges, (-1, 1, 1)), self.view.races_to_come, swing).mean(
            axis=2
        )
        return result

    def winnings(self) -> Floats:
        """What each seat can expect from this race, by option."""
        result: Floats = self.money.mean(axis=2) - np.array(self.view.money)[:, None]
        return result

    def leads(self) -> Floats:
        """What each seat can expect from this race over the mean of its rivals, by option."""
        winnings = self.winnings()
        result: Floats = winnings - (winnings.sum(axis=0) - winnings) / (self.view.seats - 1)
        return result


def forecast(
    view: View,
    options: Sequence[Option],
    rollouts: int,
    rng: np.random.Generator,
    whimsy: float = 0,
    beliefs: Beliefs | None = None,
) -> Forecast:
    """Every option meets the same dice and the same face-down chips, so luck cancels when they are compared.

    `whimsy` is the share of moves that are made arbitrarily, to allow for players who are not `steady`.
    """
    orders = [each[rng.choice(len(each), rollouts, p=weights)] for each, weights in beliefs or chip_orders(view)]
    laid = [_stakes(view, option if isinstance(option, Bet) else None, orders) for option in options]
    stakes = Stakes(np.concatenate([s.units for s in laid], axis=2), np.concatenate([s.placed for s in laid], axis=2))
    dice = np.tile(rolls(rollouts, rng), len(options))
    first = np.repeat([o.horse - 1 if isinstance(o, Move) else rollout.FREE for o in options], rollouts).astype(
        np.int16
    )
    for number, option in enumerate(options):
        if symbol := option.symbol if isinstance(option, Roll) else view.roll:
            dice[0, number * rollouts : (number + 1) * rollouts] = list(Symbol).index(symbol)
    whims = None
    if whimsy:
        drawn = rng.integers(1, 31, (_TURNS, rollouts), dtype=np.int16) * (rng.random((_TURNS, rollouts)) < whimsy)
        whims = np.tile(drawn, len(options))
    finish = rollout.run(view, rollout.interests(view, stakes), dice, first, whims)
    return Forecast.of(view, stakes, finish, len(options))


def rolls(rollouts: int, rng: np.random.Generator) -> NDArray[np.intp]:
    """By turn and rollout."""
    return _FACES[rng.integers(len(DIE), size=(_TURNS, rollouts))]


def _stakes(view: View, bet: Bet | None, orders: list[Ints]) -> Stakes:
    """The chips that are down, then `bet`, then the rest where `steady` would put them."""
    hidden, orders = Variant.HIDDEN_BETS in view.variants, list(orders)
    backed: list[list[int]] = [[b.horse for b in view.bets if b.seat == seat] for seat in range(view.seats)]
    appeal = dict(zip(HORSES, view.positions, strict=True))
    for placed in view.bets:
        appeal[placed.horse] -= 1 if hidden else placed.units
    for number in range(len(view.bets), view.seats * len(chips(view.variants))):
        seat = (view.starter + number) % view.seats
        slot = len(backed[seat])
        if bet and number == len(view.bets):
            horse, rest = bet.horse, orders[seat][0, slot:].tolist()
            rest.remove(bet.chip)
            orders[seat] = np.array([[*orders[seat][0, :slot], bet.chip, *rest]], dtype=np.int16).repeat(
                len(orders[seat]), 0
            )
        else:
            horse = max((h for h in HORSES if h not in backed[seat]), key=appeal.__getitem__)
        backed[seat].append(horse)
        appeal[horse] -= 1 if hidden else int(orders[seat][0, slot])

    shape = (view.seats, len(HORSES), len(orders[0]))
    stakes = Stakes(np.zeros(shape, np.int16), np.zeros(shape, np.int16))
    for seat, horses in enumerate(backed):
        rows = [horse - 1 for horse in horses]
        stakes.units[seat, rows], stakes.placed[seat, rows] = orders[seat].T, 1
    return stakes
