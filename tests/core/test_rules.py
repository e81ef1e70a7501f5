import collections
import itertools
from random import Random

import pytest
from msgspec.structs import replace

from tests.harness.games import at_every_table, random_game
from wc_core import chance, track
from wc_core.actions import Bet, Deal, Move, Roll
from wc_core.bots import steady
from wc_core.components import CARDS, DIE, HOME, Symbol, Variant
from wc_core.payout import PlacedBet, pay_out
from wc_core.record import Record, read_record, write_record
from wc_core.rules import Rule, RuleError, apply
from wc_core.state import Game, Phase
from wc_core.view import view_of


def test_every_card_averages_five_and_each_head_comes_four_times():
    assert {sum(card.speed(face) for face in DIE) for card in CARDS} == {30}
    assert collections.Counter(card.head for card in CARDS) == dict.fromkeys(range(1, 8), 4)
    assert len({card.name for card in CARDS}) == 28


@pytest.mark.parametrize(
    ("positions", "speed", "end"),
    [
        ((0, 9, 9, 9, 9, 9, 9), 5, 5),
        ((0, 5, 4, 9, 9, 9, 9), 5, 3),
        ((0, 1, 2, 9, 9, 9, 9), 2, 0),
        ((30, -2, 9, 9, 9, 9, 9), 4, 33),
        ((-3, 36, 9, 9, 9, 9, 9), 3, -1),
        ((-3, HOME, 9, 9, 9, 9, 9), 4, 1),
        ((30, 36, 9, 9, 9, 9, 9), 20, HOME),
    ],
)
def test_where_horse_one_lands(positions, speed, end):
    assert track.landing(positions, 1, speed, ()) == end


def test_the_rulebooks_example():
    bets = [PlacedBet(0, 4, 1), PlacedBet(1, 4, 2)]
    payout = pay_out(race=1, bets=bets, podium=(1, 4, 2), pace=4, last=7, money=(0, 0), variants=())
    assert payout.won == (300, 600)


def test_race_three_doubles_everything_and_a_fine_stops_at_zero():
    bets = [PlacedBet(0, 1, 1), PlacedBet(0, 7, 2), PlacedBet(1, 7, 2)]
    payout = pay_out(race=3, bets=bets, podium=(1, 2, 3), pace=1, last=7, money=(0, 150), variants=())
    assert (payout.won, payout.owed, payout.fined) == ((1200, 0), (400, 400), (400, 150))


@pytest.mark.parametrize(
    ("action", "rule"),
    [
        (Roll(Symbol.HEAD), Rule.BETS_OPEN),
        (Move(1), Rule.BETS_OPEN),
        (Bet(0, 1), Rule.NO_SUCH_HORSE),
        (Bet(1, 3), Rule.NO_SUCH_CHIP),
        (Deal(CARDS[7:14], 0), Rule.RACE_NOT_OVER),
    ],
)
def test_illegal_while_betting(action, rule):
    game, _ = apply(Game(2), Deal(CARDS[:7], 0))
    with pytest.raises(RuleError) as refusal:
        apply(game, action)
    assert refusal.value.rule is rule


def test_the_lot_and_the_die_are_fair():
    rng = Random(1)
    assert {chance.deal(Game(6), rng).starter for _ in range(100)} == set(range(6))
    rolls = collections.Counter(chance.roll(rng).symbol for _ in range(6000))
    assert rolls == pytest.approx({"head": 3000, "helmet": 1000, "saddle": 1000, "horseshoe": 1000}, abs=120)


@at_every_table()
def test_what_holds_in_every_game(seats, variants):
    for seed in range(3):
        steps = list(itertools.islice(random_game(seats, variants, seed), 3000))
        for _, game, _ in steps:
            assert min(game.money) >= 0
            spaces = [track.space(position) for position in game.race.positions if position != HOME]
            assert Variant.CROWDED_TRACK in variants or len(set(spaces)) == len(spaces)
        assert game.phase is Phase.FINISHED
        assert game.winners
        record = Record(tuple("ABCDEF"[:seats]), game)
        assert read_record(write_record(record).encode()) == record
        assert list(record.steps()) == steps


def test_steady_bets_its_highest_chip_on_the_best_placed_horse():
    game, _ = apply(Game(2), Deal(CARDS[:7], 0))
    bets = []
    while game.phase is Phase.BETTING:
        bets.append(steady.choose(view_of(game, game.turn)))
        game, _ = apply(game, bets[-1])
    assert bets == [Bet(1, 2), Bet(2, 2), Bet(3, 1), Bet(1, 1), Bet(2, 1), Bet(3, 1)]


def test_steady_pushes_its_own_horse_and_spoils_a_rivals():
    game, _ = apply(Game(2), Deal(CARDS[:7], 0))
    for bet in [Bet(1, 2), Bet(2, 2), Bet(3, 1), Bet(4, 1), Bet(5, 1), Bet(6, 1)]:
        game, _ = apply(game, bet)

    def moves(symbol, **changes):
        rolled = replace(game, races=(replace(game.race, roll=symbol, **changes),))
        return steady.choose(view_of(rolled, 0)).horse

    assert moves(Symbol.HELMET) == 3  # Regret's 20.
    assert moves(Symbol.HEAD) == 2  # The rival's 2 is blocked and wastes its move.
    assert moves(Symbol.HEAD, positions=(36, -1, -2, -3, -4, -5, -6)) == 1
