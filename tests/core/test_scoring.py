"""A tournament's scores and standings."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wc_core import scoring

MONEY = st.lists(st.sampled_from([0, 100, 250, 900, 4000]), min_size=2, max_size=6)


@given(MONEY)
def test_a_game_scores_the_share_of_rivals_beaten(money):
    for seat, share in enumerate(scoring.shares(money)):
        rivals = money[:seat] + money[seat + 1 :]
        beaten = sum(other < money[seat] for other in rivals)
        tied = rivals.count(money[seat])
        assert scoring.points(share) == pytest.approx(100 * (beaten + tied / 2) / len(rivals))


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 2)), max_size=12))
def test_money_breaks_ties_and_equals_share_a_place(totals):
    rows = scoring.ranked((str(index), share, money, 1) for index, (share, money) in enumerate(totals))
    assert [row.place for row in rows] == sorted(row.place for row in rows)
    for row in rows:
        assert row.place == 1 + sum(other > totals[int(row.who)] for other in totals)
