"""The review of a finished game, and the second try at a costly choice."""

import asyncio

from tests.harness.games import RECORDS
from tests.harness.host import play, until, until_reaches
from tests.harness.player import AppPlayer, press_enter, skip_to_standings
from tests.harness.processes import COMMAND, wait_for
from tests.harness.reviews import store_fake_review
from tests.harness.workers import busy_workers
from wc_core import review
from wc_core.view import view_of
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m
from wc_net.storage import games as stored_games
from wc_net.workers import TIMEOUT_SECONDS
from wc_tui.text.i18n import dollars
from wc_tui.text.wording import ORDINALS


async def test_the_review_opens_from_the_final_screen_and_from_history(harness):
    ann = await AppPlayer.arrive(harness, "ann", "friday")
    await ann.press("2", "f", "m", "o", "escape", "enter")
    await skip_to_standings(ann)
    store_fake_review(harness, ann.table_session.latest.table.game)
    await ann.press("e")
    game_review = ann.state.local_place
    await until_reaches(lambda: game_review.progress, 1)
    await ann.settles()
    for words in ("Chance of winning", "luck", "accuracy", "Turning points", "Costliest choices: ann", "Better:"):
        assert words in ann.text
    await ann.press("4")
    assert "Better:" in ann.text
    await ann.press("2", *["enter"] * 20)
    position = ann.text.splitlines()[:18]
    assert "?" not in "".join(position)
    await ann.press("b")
    assert ann.text.splitlines()[:18] != position
    await ann.press("enter")
    assert ann.text.splitlines()[:18] == position
    await ann.press("z", "z", "q", "l", "h")
    assert "won" in ann.text
    await ann.press("enter")
    assert ann.screen == "Review"


def test_replay_on_a_terminal_opens_the_review(terminal):
    window = terminal([*COMMAND, "replay", RECORDS.parent / "formats/record-2.json"]).sees("Chance of winning")
    # The review may be slow, so this times out only if its progress bar stops.
    while "Turning points" not in (shown := window.text):
        wait_for(lambda shown=shown: window.text != shown, lambda: window.text, window.read)
    window.send("\r")
    window.sees("in the gates").send("zz")
    assert window.ends() == 0


async def test_a_review_is_worked_out_once_for_everyone_and_kept(harness, monkeypatch):
    ann, bo = await harness.game("ann", "bo", setup=[c.Configure(sprint=True), c.AddBot()])
    assert await ann.ask(c.AskReview(ann.table.game)) == "no-such-game"
    await play([ann, bo])
    steps = len(list(stored_games.record(harness.store, ann.table.game).steps()))
    starts = []
    pool = harness.host.services.workers
    start = pool.start

    def start_and_record(*arguments, **options):
        _on_done, _job, _record, first_action, _people = arguments
        starts.append(first_action)
        return start(*arguments, **options)

    monkeypatch.setattr(pool, "start", start_and_record)

    async def reviewed_by(person):
        await person.do(c.AskReview(ann.table.game))
        await until_reaches(lambda: sum(len(part.assessments) for part in person.all(m.Review)), steps)
        return [each for part in person.all(m.Review) for each in part.assessments]

    first, second = await asyncio.gather(reviewed_by(ann), reviewed_by(bo))
    assert first == second
    assert len(starts) == len(set(starts))
    await harness.restart()
    starts.clear()
    assert await reviewed_by(await harness.guest("cy")) == first
    assert starts == []


async def test_a_costly_choice_is_tried_again_with_the_same_dice(harness):
    ann = await AppPlayer.arrive(harness, "ann", "friday")
    await ann.press("r", "f")
    await press_enter([ann], lambda player: "YOUR BET" in player.text)
    await ann.press("7")
    await skip_to_standings(ann)
    store_fake_review(harness, ann.table_session.latest.table.game)
    await ann.press("e")
    await until_reaches(lambda: ann.state.local_place.progress if ann.state.local_place else 0, 1)
    await ann.sees("t try again")
    game_review = ann.state.local_place
    await ann.press("enter", "end", "home")
    assert game_review.at == 0
    assert "r report" in ann.text
    assert "1-3" not in ann.text
    await ann.press("r", "t")
    second_try = ann.state.local_place
    (at,) = review.costliest_choices(game_review.assessments, 0, 1)
    assert "Second try" in ann.text
    assert ann.state.table_session.latest.view == view_of(game_review.steps[at - 1][1], 0)
    for words in ("You are ann, who", ". Better: ", "z back to the review"):
        assert words in ann.text
    await ann.press("escape")
    assert ann.state.local_place == second_try
    assert second_try.table_session.suggestion == game_review.assessments[at].better
    with busy_workers(harness):
        await ann.press("h")
        harness.workers_clock.advance(TIMEOUT_SECONDS)
        await ann.sees("busy")
    await ann.press("h")
    await ann.sees("Hint:")
    await ann.press("enter", "enter")
    while await until(lambda: second_try.table_session.to_play or second_try.is_over) and not second_try.is_over:
        await ann.press("enter")
    await ann.sees("In the real game it was")
    real = game_review.record.game.race
    again = second_try.table_session.latest.view
    for words, money in (("This time you are", again.money), ("it was", game_review.record.game.money)):
        place = ORDINALS[sorted(money, reverse=True).index(money[0])]
        assert f"{words} {place}, with {dollars(money[0])}." in ann.text
    assert (again.bets, again.turns) != (real.bets, real.turns)
    assert all(one.roll == other.roll for one, other in zip(real.turns, again.turns, strict=False))
    await ann.press("enter")
    assert ann.screen == "Review"
    assert len(harness.store.query("SELECT id FROM games")) == 1
