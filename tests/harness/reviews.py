"""Makes fake reviews, for tests of how a review is shown. A real one takes from seconds to a minute."""

from random import Random

from wc_core.actions import Choice, Roll
from wc_core.review import Assessment
from wc_core.view import view_of
from wc_net.storage import games as stored_games
from wc_net.storage import reviews


def store_fake_review(harness, game):
    """Store a fake review of the finished game with this id. The host then serves it instead of computing one."""
    assessments = list(_fake_assessments(stored_games.record(harness.store, game)))
    with harness.store.transaction():
        reviews.save(harness.store, game, assessments)


def _fake_assessments(record):
    """Yield a random but plausible assessment for each step of a record."""
    rng = Random(0)
    before = record.game.unplayed
    weights = [1.0] * before.seats
    for action, after, _events in record.steps():
        weights = [weight * rng.uniform(0.85, 1.15) for weight in weights]
        chances = tuple(weight / sum(weights) for weight in weights)
        choices = view_of(before, before.turn).choices if isinstance(action, Choice) else ()
        if isinstance(action, Roll):
            yield Assessment(chances, luck=tuple(rng.uniform(-0.02, 0.02) for _ in chances))
        elif len(choices) > 1:
            better = rng.choice(choices)
            cost = 0 if better == action else rng.uniform(0, 0.12)
            yield Assessment(chances, seat=before.turn, better=better, cost=cost, gain=0.1 - cost, stake=0.2)
        else:
            yield Assessment(chances)
        before = after
