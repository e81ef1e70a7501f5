"""Dealing and rolling."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wc_core import chance
from wc_core.components import Card, Variant
from wc_core.simulation import play_game, policy
from wc_core.state import Game


def test_any_seat_may_start_the_first_race():
    rng = Random(1)
    assert {chance.deal(Game(6), rng).starter for _ in range(100)} == set(range(6))


def test_the_die_is_fair():
    rng = Random(1)
    rolls = Counter(chance.roll(rng).symbol for _ in range(6000))
    assert rolls == pytest.approx({"head": 3000, "helmet": 1000, "saddle": 1000, "horseshoe": 1000}, abs=120)


def can_deal_three_diverse_fields(heads):
    """Return whether 21 cards can be dealt by taking one of each of the seven commonest heads, three times."""
    remaining = Counter(heads)
    for _ in range(3):
        remaining -= Counter(head for head, _count in remaining.most_common(7))
    return remaining.total() == len(heads) - 21


@given(st.lists(st.integers(1, 12), min_size=21, max_size=26), st.integers(1, 30), st.integers(0, 99))
def test_any_deck_that_is_accepted_gives_three_diverse_fields(heads, helmet, seed):
    cards = tuple(Card(str(number), head, helmet, 1, 30) for number, head in enumerate(heads))
    possible = can_deal_three_diverse_fields(heads)
    assert chance.gives_diverse_fields(cards) == possible
    variants = (Variant.DIVERSE_FIELD,) if possible else ()
    game = play_game((policy("random"),) * 3, variants, str(seed), cards=cards)
    assert len({card.name for race in game.races for card in race.field}) == 21
