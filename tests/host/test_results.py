"""A game with absences, hints, take-backs or changes of seat gives each player the right result."""

from itertools import count

import pytest

from tests.harness.host import play, play_round, play_until_turn, until
from tests.harness.player import AppPlayer, skip_to, skip_to_standings
from tests.harness.workers import busy_workers
from tests.host.helpers import history
from wc_core import ratings
from wc_core.bots import Level
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m
from wc_net.workers import TIMEOUT_SECONDS

SPRINT = c.Configure(sprint=True)


async def until_the_first_wins(harness, play_one, people=2, setup=()):
    """Play sprints with new people until the first seat wins one alone. Returns those people."""
    for number in count():
        players = await harness.game(*(f"p{seat} {number}" for seat in range(people)), setup=[SPRINT, *setup])
        await play_one(*players)
        if harness.table().game.winners == (0,):
            return players
        harness.host.tables.close("friday")
    return None


async def test_a_game_that_a_stand_in_won_gains_its_player_nothing(harness):
    async def leave_at_once(ann, bo):
        await ann.do(c.Browse())
        await play([bo])

    ann, bo = await until_the_first_wins(harness, leave_at_once)
    past = await history(ann)
    season = next(each for each in past.season.standings if each.name == ann.me.name)
    assert past.you.wins == 0
    assert past.you.rating is None
    assert season.points == 0
    assert season.money == 0
    assert [seat.wins for seat in bo.table.seats] == [0, 0]


async def test_taking_the_winning_bots_seat_at_the_end_gains_nothing(harness):
    (ann,) = await harness.game("ann", setup=[SPRINT, c.AddBot()])
    await play([ann], lambda: len(ann.view.podium) == 2 and ann.update.actions)
    bo = await harness.guest("bo", c.Join("friday"), c.Sit(1))
    await play([ann, bo])
    assert bo.update.result_reason == "played-under-half"
    past = await history(bo)
    assert past.you.wins == 0
    assert [each.points for each in past.season.standings] == [0, 0]
    assert bo.seat("bo").wins == 0


async def take_a_move_back(people, person):
    """Play until it is this person's turn, and have them roll, move and ask to take it back."""
    await play_until_turn(people, person)
    for _ in ("roll", "move"):
        await person.do(person.update.actions[0])
    await person.do(c.TakeBack())


async def test_a_take_back_does_not_save_someone_who_gives_up(harness):
    (ann,) = await harness.game("ann", setup=[c.AddBot()])
    await take_a_move_back([ann], ann)
    await ann.do(c.Browse(give_up=True))
    assert (await history(ann)).you.rating < 0


async def test_a_second_seat_does_not_save_someone_who_gives_up(harness):
    ann, _bo = await harness.game("ann", "bo", setup=[c.AddBot()])
    await ann.do(c.AskLink())
    phone = await harness.guest("phone", c.Join("friday"), c.Sit(2), c.Rejoin(ann.last(m.Link).code), c.Join("friday"))
    assert phone.update.mine == (0, 2)
    await phone.do(c.Browse(give_up=True))
    assert (await history(phone)).you.rating < 0


async def test_a_take_back_while_a_rival_is_away_leaves_their_game_untouched(harness):
    ann, bo = await harness.game("ann", "bo", setup=[SPRINT])
    await play_until_turn([ann, bo], ann)
    await bo.do(c.Browse())
    await take_a_move_back([ann], ann)
    await bo.do(c.Join("friday"))
    await play([ann, bo])
    assert ann.update.result_reason == "took-back"
    assert bo.update.result_reason is None
    assert (await history(bo)).you.rating is not None


async def test_a_hint_stops_a_rise_even_through_a_restart(harness):
    async def with_a_hint(ann):
        await until(lambda: ann.update.actions)
        await ann.do(c.AskAdvice(ann.update.seq))
        assert ann.update.rating_may_rise
        await ann.do(c.AskAdvice(ann.update.seq, hint=True))
        await harness.restart()
        await play([await harness.guest(ann.me.name, c.Join("friday"))])

    (ann,) = await until_the_first_wins(harness, with_a_hint, people=1, setup=[c.AddBot()])
    past = await history(await harness.guest(ann.me.name))
    assert past.you.wins == 1
    assert past.you.rating is None


async def test_the_app_warns_before_the_first_hint_and_explains_the_result(harness):
    ann = await AppPlayer.arrive(harness, "ann", "friday", size=(40, 20))
    await ann.press("r", "b", "enter")
    await skip_to(ann, lambda view: view.choices)
    await ann.press("h")
    assert "With a hint" in ann.text
    assert ann.table_session.latest.rating_may_rise
    await ann.press("h")
    await ann.sees("Hint:")
    await skip_to_standings(ann)
    assert "You had hints, so this game cannot raise your rating. Press r" in " ".join(ann.text.split())


async def test_plain_mode_warns_before_the_first_hint_and_explains_the_result(serve):
    harness = await serve()
    _status, said = await harness.ssh(
        "ann", "plain", "join", "t", stdin=b"sprint on\nbot\n\n\n\nhint\nhint\n" + b"\n" * 200
    )
    assert said.count(b"With a hint") == 1
    assert b"You had hints" in said


async def test_a_ban_leaves_the_others_untouched_and_takes_its_player_off_the_boards(harness):
    dana = await harness.operator("dana")
    await dana.do(c.NewTournament("Cup", 2, sprint=True))
    people = [await harness.guest(f"p{n}", c.Enter("cup")) for n in range(4)]
    await dana.do(c.StartTournament())
    await until(lambda: all(person.update for person in people))
    await play_round(people)
    for person in people:
        await person.do(c.Ready())
    await until(lambda: all(person.last(m.Tournament).running and not person.view.winners for person in people))
    leader = dana.last(m.Tournament).standings[0].name
    others = [person for person in people if person.me.name != leader]
    await dana.do(c.Ban(leader))
    await play_round(others)
    past = await history(others[0])
    assert [each.games for each in past.leaders] == [2, 2, 2]
    assert leader not in [each.name for each in (*past.season.standings, *others[0].last(m.Tournament).standings)]
    assert leader not in past.titles[0].winners
    await dana.do(c.Unban(leader))
    past = await history(others[0])
    assert leader in [each.name for each in past.leaders]
    assert leader in [each.name for each in past.season.standings]


async def test_a_bot_that_steady_had_to_move_for_is_rated_as_steady(harness, monkeypatch):
    met = []
    monkeypatch.setattr(ratings, "after_game", lambda before, place, rivals: met.extend(rivals) or before)
    with busy_workers(harness):
        (ann,) = await harness.game("ann", setup=[SPRINT, c.AddBot(Level.CHAMPION)])
        while not ann.view.winners:
            await play([ann], lambda: ann.view.turn == 1)
            harness.workers_clock.advance(TIMEOUT_SECONDS)
            await ann.do(c.Ping())
    assert [rival.rating for rival in met] == [ratings.BOTS[Level.STEADY]]


async def test_giving_up_a_game_against_bots_before_the_first_bet_leaves_no_game(harness):
    ann = await harness.guest("ann", c.QuickGame(), c.Browse(give_up=True))
    assert (await history(ann)).you == m.Standing("ann", 0, 0)
    assert harness.store.query("SELECT id FROM games") == []


@pytest.mark.parametrize("after", ["a bet", "meeting a person"])
async def test_any_other_giving_up_is_last_place(harness, after):
    names = ["ann"] if after == "a bet" else ["ann", "bo"]
    ann, *_others = await harness.game(*names, setup=[c.AddBot()])
    if after == "a bet":
        await ann.do((await until(lambda: ann.update.actions))[0])
    await ann.do(c.Browse(give_up=True))
    assert [game.place for game in (await history(ann)).games] == [len(names) + 1]


async def test_a_rating_is_unsure_until_its_fifth_game(harness):
    ann, bo = await harness.game("ann", "bo", setup=[SPRINT])
    unsure = []
    for _ in range(ratings.GAMES_UNTIL_SURE):
        await play([ann, bo])
        unsure.append((await history(ann)).you.unsure)
        await ann.do(c.Ready())
        await bo.do(c.Ready())
    assert unsure == [True, True, True, True, False]


async def test_giving_up_after_the_others_have_is_still_a_loss(harness):
    people = await harness.game("ann", "bo", "cy")
    for person in people:
        await person.do(c.Browse(give_up=True))
    assert (await history(people[-1])).you.rating < 0


async def reclaim_seat(harness, name, voters):
    """Bring a keyless player back as a newcomer, have the voters give them their seat, and return them."""
    again = await harness.guest(name, c.Claim(), key=None)
    for voter in voters:
        await voter.do(c.Answer(True))
    await until(lambda: again.update.mine)
    return again


async def test_someone_who_is_let_back_into_their_seat_keeps_its_result(harness):
    ann = await harness.guest("ann", c.Join("friday"), SPRINT, c.Ready())
    bo = await harness.guest("bo", c.Join("friday"), c.Ready(), key=None)
    await play([ann, bo], lambda: ann.view and len(ann.view.podium) == 2)
    await harness.drop(bo)
    bo = await reclaim_seat(harness, "bo", [ann])
    await play([ann, bo])
    assert bo.update.result_reason == "joined-late"
    assert [game.money for game in (await history(bo)).games] == [bo.view.money[1]]


async def test_giving_up_a_reclaimed_seat_scores_nothing_in_a_tournament(harness):
    organiser = await harness.guest("organiser", c.NewTournament("Cup", 1, sprint=True))
    first, *others = [await harness.guest(f"p{n}", c.Enter("cup"), key=None) for n in range(4)]
    await organiser.do(c.StartTournament())
    await until(lambda: all(person.update for person in (first, *others)))
    await harness.drop(first)
    first = await reclaim_seat(harness, "p0", others)
    await first.do(c.Browse(give_up=True))
    await play_round(others)
    assert [each.games for each in others[0].last(m.Tournament).standings] == [1, 1, 1, 0]


async def test_linking_a_player_whom_you_removed_does_not_save_you_from_a_loss(harness):
    ann, other, _bo = await harness.game("ann", "other", "bo")
    await ann.do(c.Remove("other"), c.AskLink())
    await other.do(c.Rejoin(ann.last(m.Link).code))
    await harness.drop(other)
    ann = await harness.guest("ann", c.Join("friday"), c.Browse(give_up=True))
    past = await history(ann)
    assert [game.place for game in past.games] == [3]
    assert past.you.rating < 0


async def test_linking_a_device_with_a_companion_does_not_save_you_from_a_loss(harness):
    ann = await harness.guest("ann", c.Join("friday"), c.AskLink())
    other = await harness.guest("other", c.Join("friday"), c.AddCompanion("kid"), c.Ready())
    await harness.guest("bo", c.Join("friday"), c.Ready())
    await ann.do(c.Ready())
    await other.do(c.Rejoin(ann.last(m.Link).code), c.Join("friday"), c.Browse(give_up=True))
    assert (await history(other)).you.rating < 0


async def test_last_place_raises_no_rating_even_if_a_rival_gave_up(harness):
    async def give_up_near_the_end(ann, bo, cy):
        # The other two make the same bets as each other.
        await play([ann, bo, cy], lambda: cy.update.actions)
        await cy.do(cy.update.actions[-1])
        await play([ann, bo, cy], lambda: ann.view.podium)
        await cy.do(c.Browse(give_up=True))
        await play([ann, bo])

    for number in count():
        ann, bo, cy = await harness.game(*(f"p{seat} {number}" for seat in range(3)), setup=[SPRINT])
        await give_up_near_the_end(ann, bo, cy)
        if ann.view.winners == (2,):
            break
        harness.host.tables.close("friday")
    assert (await history(ann)).you.rating <= 0
