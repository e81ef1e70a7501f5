"""Odds, hints, puzzles, and the assessment of each action in a finished game."""

from collections.abc import Collection

import numpy as np
from msgspec.structs import replace

from wc_core import reasons
from wc_core.actions import Action, Bet, Deal, Move, Roll
from wc_core.bots import champion
from wc_core.bots.forecast import forecast
from wc_core.bots.learned import contention, net
from wc_core.bots.learned.batches import DOLLARS_PER_LOG_ODDS
from wc_core.bots.learned.endings import LAST_SLOT
from wc_core.bots.learned.net import Array
from wc_core.components import PLACES, Symbol, chips
from wc_core.review import MIN_MISTAKE_COST, Assessment, RankedChoice, Ranking
from wc_core.rules import apply
from wc_core.state import Game, Phase
from wc_core.view import View, view_with_history

# People are not `steady`. Without some random moves, the rollouts give odds that are too confident.
_RANDOM_MOVE_RATE = 0.2
_ROLLOUTS_FOR_ODDS = 1000
_ROLLOUTS_FOR_A_HINT = 500
_DECIMALS = 4
CLEAR_MARGIN = 0.03
"""A puzzle's answer has a chance of winning that is at least this much above that of any other choice."""
# Rollouts let `steady` make the bets that are still to come, so they can check only the last few.
_MAX_BETS_TO_COME = 3
_ROLLOUTS_IN_A_BATCH = 2000
_BATCHES_FOR_A_PUZZLE = 5


def odds(view: View, seed: int) -> list[tuple[float, float, float]]:
    """Return each horse's chances to win, to be in the first three, and to come last."""
    rng = np.random.default_rng(seed)
    if view.phase is Phase.BETTING:
        # The race net cannot be used yet, because it has only ever seen races with all bets down.
        outcomes = forecast(view, [None], _ROLLOUTS_FOR_ODDS, rng, _RANDOM_MOVE_RATE)
        chances = [
            ((places == 1).mean(), (places > 0).mean(), (outcomes.last == horse).mean())
            for horse, places in enumerate(outcomes.places[:, 0])
        ]
    else:
        chances = [(slots[0], slots[:PLACES].sum(), slots[LAST_SLOT]) for slots in champion.horse_chances(view, rng)]
    return [(_round_chance(win), _round_chance(podium), _round_chance(last)) for win, podium, last in chances]


def rank(view: View) -> Ranking:
    """Return every choice with its chance of winning the game, in `champion`'s order. Shared wins are discounted."""
    return _ranking_from(view, champion.judge(view))


def _ranking_from(view: View, judgement: champion.Judgement) -> Ranking:
    """Sort a view's choices by their values in a judgement."""
    order = np.argsort(-judgement.values, kind="stable")
    # What decides near ties can put a choice first whose chance is a little lower.
    chances = np.minimum.accumulate(judgement.chances[order])
    choices = [view.choices[index] for index in order]
    return tuple(
        RankedChoice(choice.horse, _round_chance(chance), choice.chip if isinstance(choice, Bet) else None)
        for choice, chance in zip(choices, chances, strict=True)
    )


def winnings_and_margin(view: View, ranking: Ranking, seed: int) -> tuple[float, float]:
    """Return the winnings to expect after the best choice, and what it gains over the next best horse.

    Both are in dollars, and come from rollouts. The gain is in the lead over rivals, and is never negative.
    """
    seat = view.seat or 0
    best, *others = (each.choice for each in ranking)
    runner_up = next((choice for choice in others if choice.horse != best.horse), best)
    outcomes = forecast(view, [best, runner_up], _ROLLOUTS_FOR_A_HINT, np.random.default_rng(seed))
    best_lead, runner_up_lead = outcomes.leads()[seat]
    return float(outcomes.winnings()[seat, 0]), max(0.0, float(best_lead - runner_up_lead))


def can_be_checked(view: View) -> bool:
    """Return whether rollouts can check a view's choices: they are moves, or among a race's last few bets."""
    bets_to_come = view.seats * len(chips(view.variants)) - len(view.bets)
    return bets_to_come <= _MAX_BETS_TO_COME


def is_a_good_puzzle(view: View, ranking: Ranking) -> bool:
    """Return whether the best choice is clearly the best, has a reason, and stays the best over many more rollouts."""
    if not can_be_checked(view) or len(ranking) < 2 or ranking[0].chance - ranking[1].chance < CLEAR_MARGIN:
        return False
    if reasons.reason_for(view, ranking[0].choice, ranking[1].choice) is None:
        return False
    choices = [each.choice for each in ranking]
    rng = np.random.default_rng(0)
    batches = (
        forecast(view, choices, _ROLLOUTS_IN_A_BATCH, rng, _RANDOM_MOVE_RATE) for _ in range(_BATCHES_FOR_A_PUZZLE)
    )
    best, *others = np.mean([batch.win_chances(DOLLARS_PER_LOG_ODDS)[view.seat or 0] for batch in batches], axis=0)
    return bool(best - max(others) >= CLEAR_MARGIN / 2)


def assess(game: Game, action: Action, people: Collection[int] = ()) -> Assessment:
    """Assess one action for the review. `game` is the state before it. Mistakes by `people`'s seats may be puzzles."""
    if isinstance(action, Roll):
        return _assess_roll(game, action)
    assessment = Assessment(_round_chances(_win_chances_after(game, action)))
    if not isinstance(action, Bet | Move):
        return assessment
    # A choice is judged by what its maker could see.
    view = view_with_history(game, game.turn)
    if len(view.choices) == 1:
        return assessment
    judgement = champion.judge(view)
    ranking = _ranking_from(view, judgement)
    best = ranking[0].choice
    own_chances = judgement.chances
    chosen = view.choices.index(action)
    # A choice that has a better chance than the hint, and lost only the tie-break, costs nothing.
    cost = max(0.0, own_chances[view.choices.index(best)] - own_chances[chosen])
    assessment = replace(
        assessment,
        seat=view.seat,
        better=best,
        cost=_round_chance(cost),
        gain=_round_chance(own_chances[chosen] - np.delete(own_chances, chosen).mean()),
        stake=_round_chance(np.ptp(own_chances)),
    )
    if assessment.cost < MIN_MISTAKE_COST:
        return assessment
    reason = reasons.reason_for(view, best, action)
    is_a_puzzle = view.seat in people and cost >= CLEAR_MARGIN and is_a_good_puzzle(view, ranking)
    return replace(
        assessment,
        theme=reasons.theme_of(reason) if reason else None,
        puzzle=ranking if is_a_puzzle else (),
    )


def _assess_roll(game: Game, roll: Roll) -> Assessment:
    """Assess a roll's luck, by comparing each seat's chance after it with the mean over all rolls."""
    chances_by_symbol = champion.win_chances_by_roll(view_with_history(game, None, face_up=True))
    chances = chances_by_symbol[list(Symbol).index(roll.symbol)]
    mean_chances = contention.SYMBOL_CHANCES.ravel() @ chances_by_symbol
    return Assessment(_round_chances(chances), luck=_round_chances(chances - mean_chances))


def _win_chances_after(game: Game, action: Action) -> Array:
    """Return each seat's chance of winning the game after a deal, a bet or a move, with all chips showing."""
    game_after, _events = apply(game, action)
    view = view_with_history(game_after, None, face_up=True)
    if view.winners:
        return np.array([1 / len(view.winners) if seat in view.winners else 0.0 for seat in range(view.seats)])
    if view.payout or isinstance(action, Deal):
        # Between races, the chances depend on money alone.
        races_unpaid = view.races_to_come if view.payout else view.races_to_come + 1
        return net.softmax(np.array(view.money) / DOLLARS_PER_LOG_ODDS[races_unpaid])
    return champion.win_chances(view)


def _round_chance(chance: float) -> float:
    """Round a chance to a plain float, which is never over 1."""
    return min(1.0, round(float(chance), _DECIMALS))


def _round_chances(chances: Array) -> tuple[float, ...]:
    return tuple(map(_round_chance, chances))
