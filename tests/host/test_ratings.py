"""Everyone who starts a game gets a result, and no trick improves their rating."""

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.harness.host import play
from tests.host.helpers import history
from wc_core import ratings
from wc_core.bots import Level
from wc_core.ratings import BOTS, Rating, Rival, after_game
from wc_net.protocol import commands as c

PEOPLE = st.builds(Rating, st.floats(0, 60), st.floats(0.5, 25 / 3))
BOT = st.sampled_from(list(Level)).map(lambda level: (BOTS[level], level in ratings.WEAK_BOTS))
RIVALS = st.lists(st.tuples(BOT | PEOPLE.map(lambda each: (each, False)), st.integers(1, 3)), min_size=1, max_size=5)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(PEOPLE, RIVALS)
def test_a_better_place_never_earns_less_and_last_earns_nothing(before, others):
    rivals = [Rival(rating, 2 * place, weak) for (rating, weak), place in others]
    shown = [round(after_game(before, place, rivals).shown, 9) for place in range(1, 8)]
    assert shown == sorted(shown, reverse=True)
    assert shown[-1] <= round(before.shown, 9)


def test_among_equals_a_shared_win_is_between_first_and_second():
    def earns(place, *others):
        return after_game(Rating(), place, [Rival(Rating(), other) for other in others]).shown

    assert earns(1, 2, 3, 4) > earns(1, 1, 3, 4) > earns(2, 1, 3, 4)


def test_a_shared_last_place_earns_nothing():
    before = Rating(30, 6.8)
    rivals = [Rival(BOTS[Level.CHAMPION], place) for place in (1, 2, 3)]
    assert after_game(before, 3, rivals).shown <= before.shown


def test_weak_bots_lift_nobody_above_their_own_rating():
    best = {}
    for level in Level:
        rating = Rating()
        for _ in range(50):
            rating = after_game(rating, 1, [Rival(BOTS[level], 2, level in ratings.WEAK_BOTS)] * 3)
        best[level] = round(rating.shown, 6)
    assert best[Level.NOVICE] == 12
    assert best[Level.STEADY] == 22
    assert best[Level.EXPERT] > 35


async def test_giving_up_is_last_place_even_if_the_game_never_ends(harness):
    ann = await harness.guest("ann", c.QuickGame())
    await play([ann], lambda: ann.view.race == 3 and ann.view.podium)
    await ann.do(c.Browse(give_up=True))
    past = await history(ann)
    assert [(game.place, game.unfinished) for game in past.games] == [(4, True)]
    assert past.you.wins == 0
    assert past.you.rating < 0


async def test_someone_who_gives_up_and_sits_again_has_one_result(harness):
    ann, bo = await harness.game("ann", "bo")
    await bo.do(c.Browse(give_up=True), c.Join("friday"), c.Sit(1))
    rating = (await history(bo)).you.rating
    await play([ann, bo])
    past = await history(bo)
    assert [game.place for game in past.games] == [2]
    assert past.you.rating == rating


async def test_a_removal_earns_the_owner_nothing_costs_the_removed_nothing_and_leaves_the_rest_alone(harness):
    outcomes = set()
    for number in range(30):
        if len(outcomes) == 2:
            break
        names = [f"{name}{number}" for name in ("ann", "bo", "cy")]
        ann, bo, cy = await harness.game(*names, setup=[c.Configure(sprint=True)])
        await ann.do(c.Remove(names[1]))
        await play([ann, cy])
        mine, removed, bystander = [(await history(person)).you for person in (ann, bo, cy)]
        assert removed.games == 1
        assert removed.rating is None
        assert bystander.rating is not None
        assert mine.rating is None or mine.rating < 0
        outcomes.add(mine.rating is None)
        await ann.do(c.Browse())
        await cy.do(c.Browse())
    assert outcomes == {True, False}


async def test_a_seat_counts_as_whoever_held_it_longest(harness, monkeypatch):
    met = []
    monkeypatch.setattr(ratings, "after_game", lambda before, place, rivals: met.extend(rivals) or before)
    ann = await harness.guest("ann", c.QuickGame(Level.NOVICE))
    await ann.do(c.GiveSeat(1))
    await play([ann], lambda: ann.view.race == 3 and ann.update.actions)
    await ann.do(c.GiveSeat(2), c.GiveSeat(3))
    await play([ann])
    assert [rival.rating for rival in met] == [BOTS[Level.STEADY], BOTS[Level.NOVICE], BOTS[Level.NOVICE]]


async def test_an_expert_that_is_swapped_out_or_a_person_whom_a_bot_plays_for_counts_as_steady(harness, monkeypatch):
    met = {}
    monkeypatch.setattr(
        ratings, "after_game", lambda before, place, rivals: met.setdefault(len(met), rivals) and before
    )
    ann, bo = await harness.game("ann", "bo", setup=[c.AddBot(Level.NOVICE)])
    await bo.do(c.Browse())
    await play([ann], lambda: ann.view.race == 3 and ann.update.actions)
    table = harness.table()
    # As if an expert had played until now, which would take long.
    table.state = replace(
        table.state, seats=(*table.state.seats[:2], replace(table.state.seats[2], level=Level.EXPERT))
    )
    await ann.do(c.GiveSeat(2))
    await play([ann])
    assert [rival.rating for rival in met[0]] == [BOTS[Level.STEADY]] * 2
