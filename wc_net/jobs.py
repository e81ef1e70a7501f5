"""The functions that run in worker processes. Each imports numpy only when it runs, so the host itself never does."""

import time
from random import Random

from wc_core import bots
from wc_core.actions import Bet, Choice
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
        choice, dollars, margin = analysis.hint(view, seq)
        hint = Hint(choice.horse, choice.chip if isinstance(choice, Bet) else None, round(dollars), round(margin))
    return Advice(seq, tuple(Odds(*shares) for shares in analysis.odds(view, seq)), hint)


def assess(record: Record, start: int) -> list[Assessment]:
    """Assess a game's actions from number `start`, for as many as fit in one short job."""
    from wc_core.bots import analysis

    assessments = []
    before = record.game.unplayed
    began = time.monotonic()
    for index, (action, after, _events) in enumerate(record.steps()):
        if index >= start:
            assessments.append(analysis.assess(before, action))
            if time.monotonic() - began > _SECONDS_IN_A_JOB:
                break
        before = after
    return assessments
