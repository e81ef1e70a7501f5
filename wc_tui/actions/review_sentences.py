"""A game's review in sentences, for plain mode."""

from collections.abc import Iterator

from wc_core import review as scoring
from wc_tui.client.game_review import GameReview
from wc_tui.client.phrase import Phrase
from wc_tui.drawing import report
from wc_tui.text.i18n import Translator

NAMED = 3


def _turning_points(review: GameReview) -> list[Phrase]:
    return [
        report.turning_point(review, at, gainer) for at, gainer in scoring.turning_points(review.assessments, NAMED)
    ]


def _mistakes(review: GameReview) -> list[Phrase]:
    return [report.mistake(review, at) for at in scoring.costliest_choices(review.assessments, review.seat, NAMED)]


def _best_choice(review: GameReview) -> list[Phrase]:
    """Return the player's best choice, or nothing if they made none."""
    best = scoring.best_choice(review.assessments, review.seat)
    return [] if best is None else [report.best_choice(review, best)]


def moments(review: GameReview) -> list[Phrase]:
    """Return a sentence for each step that the report names, in the order of `report.moments`."""
    return [*_turning_points(review), *_mistakes(review), *_best_choice(review)]


def whole_report(_: Translator, review: GameReview) -> Iterator[str]:
    """Yield the report on a review that is complete."""
    for seat, name in enumerate(review.record.players):
        scores = ", ".join(f"{_(score)} {figure}" for score, figure in report.scores(review, seat).items())
        yield f"{name}: {scores}."
    yield _(report.SCORES_EXPLAINED)
    yield _("Turning points") + ":"
    for said in _turning_points(review):
        yield said.text(_)
    yield _("Costliest choices: {name}", name=review.record.players[review.seat])
    mistakes = _mistakes(review)
    for number, said in enumerate(mistakes, 1):
        yield f"{number}: {said.text(_)}"
    if not mistakes:
        yield _("None worth naming.")
    for said in _best_choice(review):
        yield _("Best choice") + ": " + said.text(_)
    if mistakes:
        yield _("To try one again against bots, type retry and its number.")
