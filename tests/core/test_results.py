"""What a game counts for: what you did can cost you, never saves you, and never changes what someone else gets."""

import re

from hypothesis import given
from hypothesis import strategies as st

from tests.harness.processes import ROOT
from wc_core.results import Participant, ResultReason, results
from wc_tui.text.wording import RESULT_REASONS

MONEY = st.lists(st.sampled_from([0, 500, 1000, 2000]), min_size=2, max_size=6)
REASONS = st.frozensets(st.sampled_from(list(ResultReason)), max_size=3)
CHOSEN_DURING_A_GAME = st.sampled_from(
    [
        ResultReason.GAVE_UP,
        ResultReason.PLAYED_UNDER_HALF,
        ResultReason.SECOND_SEAT,
        ResultReason.REMOVED_A_RIVAL,
        ResultReason.TOOK_BACK,
        ResultReason.HAD_HELP,
    ]
)


def results_with_reasons(money, reasons):
    """Return the results of a game among people, in which only the one in seat 0 has these reasons."""
    others = [Participant(f"p{seat}", seat) for seat in range(1, len(money))]
    return results(money, [Participant("first", 0, frozenset(reasons)), *others])


def test_a_plain_win_counts_for_everything():
    result, _rival = results_with_reasons([2000, 500], ())
    assert result.place == 1
    assert result.has_won
    assert result.money == 2000
    assert result.season_share == 120
    assert result.tournament_score.share == 120
    assert result.rating_may_rise
    assert result.rating_may_fall


@given(MONEY, REASONS)
def test_nothing_but_giving_up_or_joining_late_changes_anothers_result(money, reasons):
    other_reasons = reasons - {ResultReason.GAVE_UP, ResultReason.JOINED_LATE}
    assert results_with_reasons(money, other_reasons)[1:] == results_with_reasons(money, ())[1:]


@given(MONEY)
def test_taking_a_bots_seat_near_the_end_changes_no_other_result(money):
    others = [Participant(f"p{seat}", seat) for seat in range(1, len(money))]
    with_latecomer = results_with_reasons(money, [ResultReason.JOINED_LATE, ResultReason.PLAYED_UNDER_HALF])
    assert with_latecomer[1:] == results(money, others)


@given(MONEY)
def test_giving_up_takes_nothing_from_anyone_else(money):
    after_giving_up = results_with_reasons(money, [ResultReason.GAVE_UP])
    plain_results = results_with_reasons(money, ())
    for result, plain in zip(after_giving_up[1:], plain_results[1:], strict=True):
        assert result.place == plain.place
        assert result.season_share >= plain.season_share
        assert result.tournament_score == plain.tournament_score


@given(MONEY, st.frozensets(CHOSEN_DURING_A_GAME, min_size=1))
def test_nothing_that_you_choose_during_a_game_gains_you_anything_or_saves_you(money, reasons):
    now = results_with_reasons(money, reasons)[0]
    plain = results_with_reasons(money, ())[0]
    assert now.place >= plain.place
    assert now.rated_place >= plain.rated_place
    assert now.season_share <= plain.season_share
    assert now.rating_may_fall
    assert not now.rating_may_rise


def test_the_docs_explain_every_reason():
    documented = re.findall(r"^\|[^|]*\| `([a-z-]+)` \|", (ROOT / "docs/results.md").read_text(), re.MULTILINE)
    assert documented == list(ResultReason)


def test_the_app_explains_every_reason():
    assert list(RESULT_REASONS) == list(ResultReason)
