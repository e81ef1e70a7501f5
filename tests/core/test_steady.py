"""The fixed rule by which `steady` bets and moves."""

from msgspec.structs import replace

from wc_core.actions import Bet, Deal
from wc_core.bots import steady
from wc_core.components import CARDS, Symbol
from wc_core.rules import apply
from wc_core.state import Game, Phase
from wc_core.view import view_of


def horse_moved_with(symbol, **race_changes):
    """Return the horse that `steady` moves first, having backed horses 1, 3 and 5 against a rival's 2, 4 and 6."""
    game, _ = apply(Game(2), Deal(CARDS[:7], 0))
    for bet in [Bet(1, 2), Bet(2, 2), Bet(3, 1), Bet(4, 1), Bet(5, 1), Bet(6, 1)]:
        game, _ = apply(game, bet)
    rolled = replace(game, races=(replace(game.race, roll=symbol, **race_changes),))
    return steady.choose(view_of(rolled, 0)).horse


def test_it_bets_its_highest_chip_on_the_best_placed_horse():
    game, _ = apply(Game(2), Deal(CARDS[:7], 0))
    bets = []
    while game.phase is Phase.BETTING:
        bets.append(steady.choose(view_of(game, game.turn)))
        game, _ = apply(game, bets[-1])
    assert bets == [Bet(1, 2), Bet(2, 2), Bet(3, 1), Bet(1, 1), Bet(2, 1), Bet(3, 1)]


def test_it_gives_a_good_roll_to_its_own_horse():
    # Horse 3 is Regret, which goes 20 on a helmet.
    assert horse_moved_with(Symbol.HELMET) == 3


def test_it_wastes_the_move_of_a_rivals_blocked_horse():
    assert horse_moved_with(Symbol.HEAD) == 2


def test_it_brings_its_own_horse_home():
    assert horse_moved_with(Symbol.HEAD, positions=(36, -1, -2, -3, -4, -5, -6)) == 1
