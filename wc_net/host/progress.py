"""What a player's reviewed games say about them: their accuracy, and their commonest mistake."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from wc_core import review
from wc_core.reasons import Theme
from wc_core.review import Assessment
from wc_net.protocol.practice import AccuracyPoint
from wc_net.storage import games, results, reviews
from wc_net.storage.results import ResultRow
from wc_net.storage.store import Store

_GAMES_LOOKED_AT = 20


class ReviewedGame(NamedTuple):
    """One of a player's games, with the assessments of their own choices, by step."""

    result: ResultRow
    choices: dict[int, Assessment]


def reviewed_games(store: Store, player: str) -> Iterator[ReviewedGame]:
    """Yield those of a player's latest games that they finished and that have a review, the latest first."""
    for result in results.latest(store, player, _GAMES_LOOKED_AT, with_practice=False):
        assessments = reviews.find(store, result.game)
        if assessments and games.player_in(store, result.game, result.seat) == player:
            stood_in = games.stood_in(store, result.game)
            own = {step: each for step, each in enumerate(assessments) if each.seat == result.seat}
            yield ReviewedGame(result, {step: each for step, each in own.items() if step not in stood_in})


def accuracies_and_weakness(store: Store, player: str) -> tuple[tuple[AccuracyPoint, ...], Theme | None]:
    """Return a player's accuracy in each of their latest games, the oldest first, and their commonest mistake."""
    points = []
    mistakes: Counter[Theme] = Counter()
    for result, choices in reviewed_games(store, player):
        accuracy = review.accuracy(list(choices.values()), result.seat)
        if accuracy is not None:
            points.append(AccuracyPoint(result.ended, max(0, round(accuracy, 3))))
        mistakes.update(each.theme for each in choices.values() if each.theme)
    return tuple(reversed(points)), max(mistakes, key=mistakes.__getitem__, default=None)
