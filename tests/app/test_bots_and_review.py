"""Experts, odds, hints, ratings and the review, with real worker processes."""

import asyncio
import json
import re
from itertools import pairwise

import pytest

from tests.harness.games import RECORDS, record
from tests.harness.player import Player, press_enter, skip_to_standings
from tests.harness.processes import COMMAND, cli, make_key, wait_for
from tests.harness.reviews import keep_review
from tests.harness.venue import play, reaches, until
from tests.harness.workers import held_up
from wc_core import replay, review
from wc_core.actions import Move
from wc_core.bots import analysis
from wc_core.components import Variant
from wc_core.view import view_of
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m
from wc_net.storage import games as stored_games
from wc_net.workers import TIMEOUT_SECONDS
from wc_tui.cli.simulate import interval
from wc_tui.text.i18n import dollars, percent
from wc_tui.text.wording import ORDINALS


async def test_odds_are_on_only_when_alone_unless_the_owner_says(venue):
    ann = await venue.guest("ann", c.Join("friday"), c.AddBot())
    assert ann.table.odds
    bo = await venue.guest("bo", c.Join("friday"), c.Ready())
    await ann.do(c.Ready())
    assert await bo.ask(c.AskAdvice(bo.update.seq)) == "odds-off"
    await ann.do(c.Configure(odds=True))
    await until(lambda: bo.table.odds)


async def test_odds_and_hints_come_from_the_askers_own_view(venue):
    people = await venue.game("ann", "bo", setup=[c.Configure(variants=(Variant.HIDDEN_BETS,), odds=True)])
    await play(people, lambda: len(people[0].view.turns) == 9 and people[0].view.roll)
    mover, other = people if people[0].update.actions else people[::-1]
    assert await other.ask(c.AskAdvice(other.update.seq, hint=True)) == "not-your-turn"
    for person in people:
        await person.do(c.AskAdvice(person.update.seq, hint=person is mover))
        advice = await until(lambda person=person: person.last(m.Advice))
        assert [(o.win, o.podium, o.last) for o in advice.odds] == analysis.odds(person.view, advice.seq)
        assert [sum(getattr(o, key) for o in advice.odds) for key in ("win", "podium", "last")] == pytest.approx(
            [1, 3, 1], abs=0.002
        )
    assert Move(mover.last(m.Advice).hint.horse) in mover.view.choices


async def test_the_screen_shows_odds_and_a_hint_with_a_reason(venue):
    ann = await Player.arrive(venue, "ann")
    await ann.press("enter", "d", "enter")
    await ann.sees("YOUR BET")
    await ann.sees("%")
    await ann.press("h", "h")
    await ann.sees("Hint: ")
    assert re.search(r"Hint: \d on +\d +[^.]+\. \w+ \w+", ann.text)
    assert {seat.level for seat in venue.table(ann.table_session.latest.table.name).state.seats[1:]} == {"expert"}


async def test_everyone_is_rated_and_the_winner_rises(venue):
    ann, bo = await venue.game("ann", "bo", setup=[c.AddBot()])
    await play([ann, bo])
    cy = await venue.guest("cy", c.QuickGame(), key=None)
    await play([cy])
    for person in (ann, cy):
        await person.do(c.AskHistory())
    richer_first = sorted(("ann", "bo"), key=lambda name: -ann.view.money[name == "bo"])
    assert [each.name for each in ann.last(m.History).leaders if each.name != "cy"] == richer_first
    assert [(game.id, game.money) for game in ann.last(m.History).games] == [(ann.table.game, ann.view.money[0])]
    assert (cy.last(m.History).you.games, cy.last(m.History).you.rating is not None) == (1, True)


async def test_the_review_from_the_final_screen_and_from_history(venue):
    ann = await Player.arrive(venue, "ann", "friday")
    await ann.press("2", "f", "m", "o", "escape", "enter")
    await skip_to_standings(ann)
    keep_review(venue, ann.table_session.latest.table.game)
    await ann.press("e")
    past = ann.visit.detour
    await reaches(lambda: past.progress, 1)
    await ann.settles()
    for words in ("Chance of winning", "luck", "accuracy", "Turning points", "Costliest choices: ann", "Better:"):
        assert words in ann.text
    await ann.press("4")
    assert "Better:" in ann.text
    await ann.press("2", *["enter"] * 20)
    there = ann.text.splitlines()[:18]
    assert "?" not in "".join(there)
    await ann.press("b")
    assert ann.text.splitlines()[:18] != there
    await ann.press("enter")
    assert ann.text.splitlines()[:18] == there
    await ann.press("z", "z", "q", "l", "h")
    assert "won" in ann.text
    await ann.press("enter")
    assert ann.screen == "Review"


def test_an_assessment_tells_luck_from_skill():
    steps = list(record("game-classic").steps())
    found = [analysis.assess(before[1], after[0]) for before, after in pairwise(steps[-40:])]
    assert found[-1].chances == tuple(float(seat in steps[-1][1].winners) for seat in range(2))
    assert all(sum(each.chances) == pytest.approx(1, abs=1e-3) and abs(sum(each.luck)) < 1e-3 for each in found)
    assert review.luck(found, 0) == pytest.approx(-review.luck(found, 1), abs=0.01)
    game = next(game for _, game, _ in steps if len(game.race.movable) > 3 and game.race.roll)
    costs = [analysis.assess(game, choice) for choice in view_of(game, game.turn).choices]
    assert (min(each.cost for each in costs), max(each.cost for each in costs)) == (0, costs[0].stake)


def test_replay_on_a_terminal_opens_the_review(terminal):
    window = terminal([*COMMAND, "replay", RECORDS.parent / "formats/record-2.json"]).sees("Chance of winning")
    # It may take its time, so long as the bar gets on.
    while "Turning points" not in (shown := window.text):
        wait_for(lambda shown=shown: window.text != shown, lambda: window.text, window.read)
    window.send("\r")
    window.sees("in the gates").send("zz")
    assert window.ends() == 0


def test_simulate(tmp_path):
    words = [
        "simulate",
        "--bots",
        "steady,random,novice",
        "--games",
        40,
        "--seed",
        5,
        "--variant",
        "hidden-bets",
        "--json",
    ]
    first, second = (json.loads(cli(*words, "--records", tmp_path).stdout) for _ in range(2))
    assert [seat["wins"] for seat in first["seats"]] == [seat["wins"] for seat in second["seats"]]
    paths = sorted(tmp_path.iterdir())
    assert (len(paths), json.loads(paths[0].read_text())["players"]) == (80, ["steady 1", "random 2", "novice 3"])
    results = [replay(path.read_bytes()) for path in paths[:40]]
    best = first["seats"][0]
    assert best["wins"] == pytest.approx(
        sum(("steady 1" in r["winners"]) / len(r["winners"]) for r in results), abs=0.01
    )
    assert best["mean_money"] == pytest.approx(sum(r["money"][0] for r in results) / 40, abs=0.1)
    assert best["interval"][0] > 1 / 3
    assert "steady" in cli("simulate", "--bots", "steady,steady", "--games", 1).stdout
    assert interval(50, 100) == pytest.approx((0.404, 0.596), abs=0.001)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--bots a,b", "random, novice, steady, expert, champion"),
        ("--bots steady,steady --variant x", "hidden-bets"),
        ("--bots steady", "2 to 6"),
    ],
)
def test_simulate_lists_what_is_real(flags, words):
    done = cli("simulate", "--games", 1, *flags.split())
    assert (done.returncode, words in done.stderr) == (2, True)


def test_a_deal_changes_nobodys_chance():
    steps = list(record("game-hidden-bets").steps())
    for at in [at for at, (_, game, _) in enumerate(steps) if game.phase == "payout"]:
        last_move, deal = (analysis.assess(steps[n - 1][1], steps[n][0]) for n in (at, at + 1))
        assert deal.chances == last_move.chances


async def test_a_review_is_worked_out_once_for_everyone_and_kept(venue, monkeypatch):
    ann, bo = await venue.game("ann", "bo", setup=[c.Configure(sprint=True), c.AddBot()])
    assert await ann.ask(c.AskReview(ann.table.game)) == "no-such-game"
    await play([ann, bo])
    steps, starts, pool = (
        len(list(stored_games.record(venue.store, ann.table.game).steps())),
        [],
        venue.host.services.workers,
    )
    start = pool.start
    monkeypatch.setattr(pool, "start", lambda *given, **named: starts.append(given[-1]) or start(*given, **named))

    async def reviewed_by(person):
        await person.do(c.AskReview(ann.table.game))
        await reaches(lambda: sum(len(part.assessments) for part in person.all(m.Review)), steps)
        return [each for part in person.all(m.Review) for each in part.assessments]

    first, second = await asyncio.gather(reviewed_by(ann), reviewed_by(bo))
    assert first == second
    assert len(starts) == len(set(starts))
    await venue.restart()
    starts.clear()
    assert await reviewed_by(await venue.guest("cy")) == first
    assert starts == []


async def test_a_costly_choice_is_tried_again_with_the_same_dice(venue):
    ann = await Player.arrive(venue, "ann", "friday")
    await ann.press("r", "f")
    await press_enter([ann], lambda player: "YOUR BET" in player.text)
    await ann.press("7")
    await skip_to_standings(ann)
    keep_review(venue, ann.table_session.latest.table.game)
    await ann.press("e")
    await reaches(lambda: ann.visit.detour.progress if ann.visit.detour else 0, 1)
    await ann.sees("t try again")
    past = ann.visit.detour
    await ann.press("enter", "end", "home")
    assert (past.at, "r report" in ann.text, "1-3" in ann.text) == (0, True, False)
    await ann.press("r", "t")
    practice, (at,) = ann.visit.practice, review.costliest(past.assessments, 0, 1)
    assert ("Second try" in ann.text, ann.visit.table_session.latest.view) == (True, view_of(past.steps[at - 1][1], 0))
    assert all(words in ann.text for words in ("You are ann, who", ". Better: ", "z back to the review")), ann.text
    await ann.press("escape")
    assert (ann.visit.practice, practice.table_session.suggestion) == (practice, past.assessments[at].better)
    with held_up(venue):
        await ann.press("h")
        venue.workers_clock.advance(TIMEOUT_SECONDS)
        await ann.sees("busy")
    await ann.press("h")
    await ann.sees("Hint:")
    await ann.press("enter", "enter")
    while await until(lambda: practice.table_session.to_play or practice.is_over) and not practice.is_over:
        await ann.press("enter")
    await ann.sees("In the real game it was")
    real, again = past.record.game.race, practice.table_session.latest.view
    for words, money in (("This time you are", again.money), ("it was", past.record.game.money)):
        assert f"{words} {ORDINALS[sorted(money, reverse=True).index(money[0])]}, with {dollars(money[0])}." in ann.text
    assert (again.bets, again.turns) != (real.bets, real.turns)
    assert all(one.roll == other.roll for one, other in zip(real.turns, again.turns, strict=False))
    await ann.press("enter")
    assert (ann.screen, len(venue.store.query("SELECT id FROM games"))) == ("Review", 1)


def test_no_horse_is_given_no_chance():
    assert list(map(percent, (0, 0.005, 0.006, 0.5))) == ["<1%", "<1%", "1%", "50%"]


async def test_a_second_try_in_plain_mode(serve):
    venue = await serve()
    key = make_key(venue.path / "key")
    await venue.ssh("ann", "plain", key=key, stdin=b"\n" * 400)
    ((game,),) = venue.store.query("SELECT id FROM games")
    keep_review(venue, game)
    _status, said = await venue.ssh("ann", "plain", key=key, stdin=b"lobby\nreview\nretry 4\nretry 1\n" + b"\n" * 200)
    for words in ("no costly choice with that", "\nSecond try\n", ", who ", "In the real game it was"):
        assert words in said.decode()


def test_a_costly_choice_is_no_turning_point_in_its_makers_favour():
    even, ahead = review.Assessment((0.5, 0.5)), (0.7, 0.3)
    assert review.turning_points([even, review.Assessment(ahead, seat=0, cost=0.1)], 3) == []
    assert review.turning_points([even, review.Assessment(ahead, seat=1, cost=0.1)], 3) == [(1, 0)]
