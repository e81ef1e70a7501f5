"""A review is worked out during its game, is shown only afterwards, and feeds the profile and the puzzles."""

import pytest

from tests.harness.host import HostHarness, play, until_reaches
from wc_core.bots import Level
from wc_net import jobs
from wc_net.host import progress
from wc_net.host.puzzles import RETRY_PUZZLE_SECONDS
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m
from wc_net.storage import games, reviews


@pytest.fixture
async def host(tmp_path):
    """Provide a host that reviews games as they go."""
    harness = HostHarness(tmp_path, reviews_running_games=True)
    yield harness
    await harness.close()


def assessed(host, game):
    """Return how many of a running game's actions have been assessed."""
    return len(host.host._reviews._in_progress[game].done)


async def test_it_is_kept_back_survives_a_take_back_and_equals_one_made_afterwards(host):
    ann = await host.guest("ann", c.QuickGame(sprint=True))
    game = ann.table.game
    await play([ann], lambda: len(ann.view.turns) > 16 and ann.update.may_take_back)
    await until_reaches(lambda: assessed(host, game) > 36, True)
    assert await ann.ask(c.AskReview(game)) == "no-such-game"
    assert ann.all(m.Review) == []
    await ann.do(c.TakeBack())
    await ann.do(ann.update.actions[-1])
    await play([ann])
    await until_reaches(lambda: reviews.find(host.store, game) is not None, True)
    record = games.record(host.store, game)
    afterwards = []
    while len(afterwards) < len(list(record.steps())):
        afterwards += jobs.assess(record, len(afterwards), (0,))
    assert [each.chances for each in reviews.find(host.store, game)] == [
        pytest.approx(each.chances, abs=0.001) for each in afterwards
    ]


async def test_a_poor_game_gives_an_accuracy_a_weakness_and_puzzles_of_ones_own(host, monkeypatch):
    ann = await host.guest("ann", c.QuickGame(Level.NOVICE))
    await play([ann])
    game = ann.table.game
    await until_reaches(lambda: reviews.find(host.store, game) is not None, True)
    await ann.do(c.AskProfile(), c.AskPuzzles(), c.AskHistory())
    assert 0 < ann.last(m.Profile).accuracies[0].accuracy < 0.95
    assert ann.last(m.Profile).weakness is not None
    assert ann.last(m.History).games[0].bots == (None, "novice", "novice", "novice")
    first, *others = ann.last(m.Puzzles).own
    assert first.choices[0].chance - first.choices[1].chance >= 0.03
    await ann.do(c.AnswerPuzzle(first.id, solved=False))
    host.clock.advance(RETRY_PUZZLE_SECONDS)
    with monkeypatch.context() as patch:
        patch.setattr(progress, "_GAMES_LOOKED_AT", 0)
        await ann.do(c.AskPuzzles())
    assert ann.last(m.Puzzles).own == (first,)
    await ann.do(c.AnswerPuzzle(first.id, solved=True), c.AskPuzzles())
    assert list(ann.last(m.Puzzles).own) == others


async def test_a_missed_puzzle_is_due_later_and_answers_outlast_a_restart(harness):
    await harness.guest("ann", c.AnswerPuzzle("one", solved=False), c.AnswerPuzzle("two", solved=True))
    await harness.restart()
    ann = await harness.guest("ann", c.AskPuzzles())
    assert ann.last(m.Puzzles) == m.Puzzles(("two",), ("one",), (), ())
    harness.clock.advance(RETRY_PUZZLE_SECONDS)
    await ann.do(c.AskPuzzles())
    assert ann.last(m.Puzzles).due == ("one",)


async def test_only_a_rated_win_counts_as_beating_a_bot(harness):
    ann = await harness.guest("ann")
    for _game in range(100):
        await ann.do(c.QuickGame(Level.NOVICE, sprint=True), c.AskProfile())
        assert ann.last(m.Profile).beaten == ()
        await play([ann])
        if 0 in ann.view.winners:
            break
        await ann.do(c.Browse())
    await ann.do(c.AskProfile())
    assert ann.last(m.Profile).beaten == ("novice",)
