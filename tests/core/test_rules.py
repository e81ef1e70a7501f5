"""The cards, movement, payouts and illegal actions, and what must hold in every game."""

import collections
import itertools

import pytest

from tests.harness.games import for_all_seats_and_variants, random_game
from wc_core import track
from wc_core.actions import Bet, Deal, Move, Roll
from wc_core.components import CARDS, DIE, HOME, Symbol, Variant
from wc_core.payout import PlacedBet, pay_out
from wc_core.record import Record, read_record, write_record
from wc_core.rules import Rule, RuleError, apply
from wc_core.state import Game, Phase


def test_every_card_averages_five_spaces_a_roll():
    assert {sum(card.speed(face) for face in DIE) for card in CARDS} == {30}


def test_each_head_value_is_on_four_cards():
    assert collections.Counter(card.head for card in CARDS) == dict.fromkeys(range(1, 8), 4)


def test_every_card_has_its_own_name():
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
def test_a_horse_lands_on_the_nearest_free_space_up_to_its_aim(positions, speed, end):
    assert track.landing(positions, 1, speed, ()) == end


def test_the_payout_matches_the_rulebooks_example():
    bets = [PlacedBet(0, 4, 1), PlacedBet(1, 4, 2)]
    payout = pay_out(race=1, bets=bets, podium=(1, 4, 2), pace=4, last=7, money=(0, 0), variants=())
    assert payout.won == (300, 600)


def test_race_three_doubles_everything_and_a_fine_stops_at_zero():
    bets = [PlacedBet(0, 1, 1), PlacedBet(0, 7, 2), PlacedBet(1, 7, 2)]
    payout = pay_out(race=3, bets=bets, podium=(1, 2, 3), pace=1, last=7, money=(0, 150), variants=())
    assert payout.won == (1200, 0)
    assert payout.owed == (400, 400)
    assert payout.fined == (400, 150)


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
def test_an_illegal_action_during_the_bets_names_its_rule(action, rule):
    game, _ = apply(Game(2), Deal(CARDS[:7], 0))
    with pytest.raises(RuleError) as refusal:
        apply(game, action)
    assert refusal.value.rule is rule


@for_all_seats_and_variants()
def test_any_game_keeps_the_invariants_and_replays_from_its_record(seats, variants):
    for seed in range(3):
        steps = list(itertools.islice(random_game(seats, variants, seed), 3000))
        for _, game, _ in steps:
            assert min(game.money) >= 0
            if Variant.CROWDED_TRACK not in variants:
                spaces = [track.space(position) for position in game.race.positions if position != HOME]
                assert len(set(spaces)) == len(spaces)
        assert game.phase is Phase.FINISHED
        assert game.winners
        record = Record(tuple("ABCDEF"[:seats]), game)
        assert read_record(write_record(record).encode()) == record
        assert list(record.steps()) == steps
