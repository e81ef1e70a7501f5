"""The functions that run in worker processes. Each imports numpy only when it runs, so the host itself never does."""

import time
from random import Random

from wc_core import bots, daily
from wc_core.actions import Choice
from wc_core.record import Record
from wc_core.review import Assessment
from wc_core.view import View
from wc_net.protocol.messages import Advice, Hint, Odds

# Jobs are short, so that several reviews get on together and each is sent in parts.
_SECONDS_IN_A_JOB = 0.1


def choose(level: bots.Level, view: View, seed: int) -> Choice:
    """Return the bet or move that a bot of this level chooses."""
    return bots.choose(level, view, Random(seed))


def advise(view: View, seq: int, with_hint: bool) -> Advice:
    """Work out each horse's odds, and a hint too if one is wanted."""
    from wc_core.bots import analysis

    hint = None
    if with_hint:
        ranking = analysis.rank(view)
        dollars, margin = analysis.winnings_and_margin(view, ranking, seq)
        hint = Hint(ranking[0].horse, ranking[0].chip, round(dollars), round(margin), ranking)
    return Advice(seq, tuple(Odds(*shares) for shares in analysis.odds(view, seq)), hint)


def assess(record: Record, start: int, people: tuple[int, ...] = ()) -> list[Assessment]:
    """Assess a game's actions from number `start`, for as many as fit in one short job. `people` are seats."""
    from wc_core.bots import analysis

    assessments = []
    before = record.game.unplayed
    began = time.monotonic()
    for index, (action, after, _events) in enumerate(record.steps()):
        if index >= start:
            assessments.append(analysis.assess(before, action, people))
            if time.monotonic() - began > _SECONDS_IN_A_JOB:
                break
        before = after
    return assessments


def play_daily_race(day: str) -> tuple[int, ...]:
    """Return each seat's money after a day's race in which `champion` has the player's seat."""
    return daily.play(day, bots.Level.CHAMPION).money
