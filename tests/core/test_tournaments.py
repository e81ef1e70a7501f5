"""The draw, the scores, sprints and dealing from any deck."""

import json
from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wc_core import RecordError, chance, draw, replay, scoring
from wc_core.components import Card, Variant
from wc_core.record import Record, write_record
from wc_tui.cli.simulate import play_game, policy

MONEY = st.lists(st.sampled_from([0, 100, 250, 900, 4000]), min_size=2, max_size=6)


def repeats(rounds):
    met = Counter(frozenset(pair) for tables in rounds for table in tables for pair in combinations(table, 2))
    return sum(times * (times - 1) // 2 for times in met.values())


def rounds_of(entrants, count, seed):
    rounds, rng = [], Random(seed)
    for _ in range(count):
        rounds.append(draw.mixed([str(n) for n in range(entrants)], [t for tables in rounds for t in tables], rng))
    return rounds


@pytest.mark.parametrize("entrants", range(2, 121))
def test_tables_have_four_or_five_where_the_numbers_allow(entrants):
    sizes = draw.table_sizes(entrants)
    assert (sum(sizes), max(sizes) - min(sizes) <= 1) == (entrants, True)
    allowed = any((entrants - 5 * fives) % 4 == 0 for fives in range(entrants // 5 + 1))
    assert set(sizes) <= ({4, 5} if allowed else {2, 3, 4})


@given(st.integers(2, 120), st.integers(0, 9))
def test_everyone_is_seated_once_in_every_round(entrants, seed):
    for tables in rounds_of(entrants, 2, seed):
        assert sorted(int(who) for table in tables for who in table) == list(range(entrants))
        assert list(map(len, tables)) == draw.table_sizes(entrants)


@given(st.integers(4, 120), st.integers(0, 99))
def test_a_second_round_has_the_fewest_possible_meetings_again(entrants, seed):
    # Each old table is spread as evenly as it can be over the new ones.
    sizes = draw.table_sizes(entrants)
    spread = [(size + at) // len(sizes) for size in sizes for at in range(len(sizes))]
    assert repeats(rounds_of(entrants, 2, seed)) == sum(count * (count - 1) // 2 for count in spread)


@pytest.mark.parametrize(("entrants", "rounds"), [(16, 3), (20, 3), (28, 4), (120, 8)])
def test_nobody_meets_twice_where_there_is_room(entrants, rounds):
    assert [repeats(rounds_of(entrants, rounds, seed)) for seed in range(3)] == [0, 0, 0]


@given(MONEY)
def test_a_game_scores_the_share_of_rivals_beaten(money):
    for seat, share in enumerate(scoring.shares(money)):
        rivals = money[:seat] + money[seat + 1 :]
        beaten = sum(1 if other < money[seat] else 0.5 if other == money[seat] else 0 for other in rivals)
        assert scoring.points(share) == pytest.approx(100 * beaten / len(rivals))


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 2)), max_size=12))
def test_money_breaks_ties_and_equals_share_a_place(totals):
    rows = scoring.ranked((str(at), share, money, 1) for at, (share, money) in enumerate(totals))
    assert [row.place for row in rows] == sorted(row.place for row in rows)
    for row in rows:
        assert row.place == 1 + sum(other > totals[int(row.who)] for other in totals)


@pytest.mark.parametrize("bot", ["novice", "steady", "expert"])
def test_a_sprint_is_one_race_not_doubled_and_only_its_record_is_version_2(bot):
    game, _ = play_game((policy(bot), policy("steady")), (), "1", sprint=True)
    assert (len(game.races), game.race.payout.factor, game.winners) == (1, 1, game.richest)
    written = json.loads(write_record(Record(("a", "b"), game)))
    assert (written["version"], replay(json.dumps(written).encode())["finished"]) == (2, True)
    assert not replay(json.dumps(written | {"version": 1}).encode())["finished"]
    with pytest.raises(RecordError, match="race 2: game-over"):
        replay(json.dumps(written | {"races": written["races"] * 2}).encode())
    whole = json.loads(write_record(Record(("a", "b"), play_game((policy("steady"),) * 2, (), "1")[0])))
    assert (whole["version"], "sprint" in whole) == (1, False)


@given(st.lists(st.integers(1, 12), min_size=21, max_size=26), st.integers(1, 30), st.integers(0, 99))
def test_any_deck_that_is_accepted_gives_three_diverse_fields(heads, other, seed):
    cards = tuple(Card(str(at), head, other, 1, 30) for at, head in enumerate(heads))
    left = Counter(heads)
    for _ in range(3):
        left.subtract(head for head, _count in (+left).most_common(7))
    possible = sum(left.values()) == len(heads) - 21
    assert chance.gives_diverse_fields(cards) == possible
    game, _ = play_game((policy("random"),) * 3, (Variant.DIVERSE_FIELD,) * possible, str(seed), cards=cards)
    assert len({card.name for race in game.races for card in race.field}) == 21
