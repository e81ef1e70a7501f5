"""The house rule that makes a game one race, and its record."""

import json
from functools import cache

import pytest

from wc_core import RecordError, replay
from wc_core.record import Record, write_record
from wc_core.simulation import play_game, policy

with_each_bot = pytest.mark.parametrize("bot", ["novice", "steady", "expert"])


@cache
def sprint(bot):
    """Return a finished sprint between this bot and `steady`."""
    return play_game((policy(bot), policy("steady")), (), "1", sprint=True)


def record_document(game):
    """Return the record of a game for two, as parsed JSON."""
    return json.loads(write_record(Record(("a", "b"), game)))


def replay_document(document):
    """Replay a record that is given as parsed JSON."""
    return replay(json.dumps(document).encode())


@with_each_bot
def test_a_sprint_is_one_race_that_is_not_doubled(bot):
    game = sprint(bot)
    assert len(game.races) == 1
    assert game.race.payout.factor == 1
    assert game.winners == game.richest


@with_each_bot
def test_a_sprints_record_is_version_2_and_replays_as_finished(bot):
    document = record_document(sprint(bot))
    assert document["version"] == 2
    assert replay_document(document)["finished"] is True


@with_each_bot
def test_a_record_of_version_1_is_never_a_sprint(bot):
    document = record_document(sprint(bot))
    assert not replay_document(document | {"version": 1})["finished"]


@with_each_bot
def test_a_sprints_record_cannot_have_a_second_race(bot):
    document = record_document(sprint(bot))
    with pytest.raises(RecordError, match="race 2: game-over"):
        replay_document(document | {"races": document["races"] * 2})


def test_a_full_games_record_is_version_1_and_does_not_mention_sprints():
    game = play_game((policy("steady"),) * 2, (), "1")
    document = record_document(game)
    assert document["version"] == 1
    assert "sprint" not in document
