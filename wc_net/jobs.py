"""What workers are asked to do. Each imports numpy only when it runs, so the host itself never does."""

from collections.abc import Sequence
from random import Random

from wc_core import bots
from wc_core.actions import Action, Bet, Choice
from wc_core.review import Assessment
from wc_core.state import Game
from wc_core.view import View
from wc_net.protocol.messages import Advice, Hint, Odds


def choose(level: bots.Level, view: View, seed: int) -> Choice:
    return bots.choose(level, view, Random(seed))


def advise(view: View, seq: int, with_hint: bool) -> Advice:
    from wc_core.bots import analysis

    hint = None
    if with_hint:
        choice, dollars, margin = analysis.hint(view, seq)
        hint = Hint(choice.horse, choice.chip if isinstance(choice, Bet) else None, round(dollars), round(margin))
    return Advice(seq, tuple(Odds(*shares) for shares in analysis.odds(view, seq)), hint)


def assess(steps: Sequence[tuple[Game, Action]]) -> list[Assessment]:
    from wc_core.bots import analysis

    return [analysis.assess(game, action) for game, action in steps]
