"""A game's review in words, for the report on screen and for plain mode. A step is the index of one action."""

from collections.abc import Iterator
from typing import NamedTuple

from wc_core import review
from wc_core.actions import Bet, Choice, Roll
from wc_tui.client.game_review import GameReview
from wc_tui.client.phrase import Phrase, Value, phrase, race_prefix
from wc_tui.text.i18n import N_, Translator
from wc_tui.text.names import PlayerName

SCORES_EXPLAINED = N_(
    "Luck adds up the chance of winning that each roll gave, and can pass 100%. "
    "Gave away adds up what choices cost. Accuracy is 100% for making the best choice every time."
)
_MOMENTS_PER_LIST = 3


class Moment(NamedTuple):
    """A step that the report lists."""

    step: int
    description: Phrase


def winning_chances(game_review: GameReview) -> list[str]:
    """Return each player's name with their chance of winning the game, after the step that the replay is at."""
    chances = game_review.assessments[game_review.at].chances
    return [f"{name} {chance:.0%}" for name, chance in zip(game_review.record.players, chances, strict=True)]


def turning_points(game_review: GameReview) -> list[Moment]:
    """Return the steps that most changed someone's chance of winning."""
    found = review.turning_points(game_review.assessments, _MOMENTS_PER_LIST)
    return [Moment(step, _describe_turning_point(game_review, step, gaining_seat)) for step, gaining_seat in found]


def mistakes(game_review: GameReview, seat: int) -> list[Moment]:
    """Return a seat's costliest choices, the worst first."""
    steps = review.costliest_choices(game_review.assessments, seat, _MOMENTS_PER_LIST)
    return [Moment(step, _describe_mistake(game_review, step)) for step in steps]


def best_choices(game_review: GameReview, seat: int) -> list[Moment]:
    """Return a list that has a seat's best choice, or is empty if there was none."""
    step = review.best_choice(game_review.assessments, seat)
    return [] if step is None else [Moment(step, _describe_best_choice(game_review, step))]


def moments(game_review: GameReview) -> list[Moment]:
    """Return all that the report lists, in the order of their numbers. There are none until it is complete."""
    if game_review.progress < 1:
        return []
    seat = game_review.seat
    return [*turning_points(game_review), *mistakes(game_review, seat), *best_choices(game_review, seat)]


def scores(game_review: GameReview, seat: int) -> dict[str, str]:
    """Return a seat's luck, what it gave away and its accuracy, as percentages by their untranslated labels."""
    assessments = game_review.assessments
    luck = round(100 * review.luck(assessments, seat))
    accuracy = review.accuracy(assessments, seat)
    return {
        "luck": f"{luck:+}%" if luck else "0%",
        "gave away": f"{review.given_away(assessments, seat):.0%}",
        "accuracy": "-" if accuracy is None else f"{accuracy:.0%}",
    }


def notes_on_scores(_: Translator, game_review: GameReview, seat: int) -> list[str]:
    """Return the sentences that explain the scores, and one more if little was at stake in a seat's moves."""
    notes = [_(SCORES_EXPLAINED)]
    if review.was_little_at_stake(game_review.assessments, seat):
        name = game_review.record.players[seat]
        notes.append(_("Little was at stake in {name}'s moves, so their accuracy says little.", name=name))
    return notes


def spoken_report(_: Translator, game_review: GameReview) -> Iterator[str]:
    """Yield the lines of a complete report, for plain mode. The costly choices have the numbers that `retry` takes."""
    players = game_review.record.players
    for seat, name in enumerate(players):
        figures = ", ".join(f"{_(label)} {figure}" for label, figure in scores(game_review, seat).items())
        yield f"{name}: {figures}."
    yield from notes_on_scores(_, game_review, game_review.seat)
    yield _("Turning points") + ":"
    for moment in turning_points(game_review):
        yield moment.description.text(_)
    yield _("Costliest choices: {name}", name=players[game_review.seat])
    costly = mistakes(game_review, game_review.seat)
    for number, moment in enumerate(costly, 1):
        yield f"{number}: {moment.description.text(_)}"
    if not costly:
        yield _("None worth naming.")
    for moment in best_choices(game_review, game_review.seat):
        yield _("Best choice") + ": " + moment.description.text(_)
    if costly:
        yield _("To try one again against bots, type retry and its number.")


def _describe_turning_point(game_review: GameReview, step: int, gaining_seat: int) -> Phrase:
    """Describe what happened at a step, and how it changed one seat's chance of winning."""
    action = game_review.steps[step][0]
    before = game_review.view(step - 1)
    player_names = game_review.record.players
    values: dict[str, Value] = {
        "when": race_prefix(game_review.view(step)),
        "player": PlayerName(player_names[before.turn or 0], stand_in=step in game_review.stood_in),
        "name": player_names[gaining_seat],
        "was": f"{game_review.assessments[step - 1].chances[gaining_seat]:.0%}",
        "now": f"{game_review.assessments[step].chances[gaining_seat]:.0%}",
    }
    if isinstance(action, Roll):
        move = game_review.steps[step + 1][0]
        if isinstance(move, Choice):
            template = N_("{when}{player} rolls a {symbol} for {horse}, to {space}. {name} goes from {was} to {now}.")
            return phrase(template, **game_review.facts_about(step + 1), **values)
    if not isinstance(action, Choice):
        return phrase(N_("{when}The horses are in the gates. {player} starts."), **values)
    if isinstance(action, Bet):
        template = N_("{when}{player} backs {horse}. {name} goes from {was} to {now}.")
    else:
        template = N_("{when}{player} moves {horse} on a {symbol}, to {space}. {name} goes from {was} to {now}.")
    return phrase(template, **game_review.facts_about(step), **values)


def _describe_mistake(game_review: GameReview, step: int) -> Phrase:
    """Describe a costly choice in the past tense, with what would have been better."""
    for_a_bet = N_("{when}{chip} on {horse} gave away {cost}. Better: {units} on {other}.")
    for_a_move = N_("{when}Moving {horse} to {space} gave away {cost}. Better: {other}.")
    return game_review.verdict(step, for_a_bet, for_a_move)


def coming_mistake(game_review: GameReview, step: int) -> Phrase:
    """Describe a costly choice that is about to be made, for someone who is stepping through the game."""
    for_a_bet = N_("Next, {name} bets {chip} on {horse}, which gives away {cost}. Better: {units} on {other}.")
    for_a_move = N_("Next, {name} moves {horse}, which gives away {cost}. Better: {other}.")
    return game_review.verdict(step, for_a_bet, for_a_move)


def _describe_best_choice(game_review: GameReview, step: int) -> Phrase:
    """Describe a good choice, with what it gained over a typical one."""
    for_a_bet = N_("{when}{chip} on {horse} gained {gain} over a typical choice.")
    for_a_move = N_("{when}Moving {horse} to {space} gained {gain} over a typical choice.")
    return game_review.verdict(step, for_a_bet, for_a_move)
