"""What a player's reviewed games say about them: their accuracy, their commonest mistake, and their own puzzles."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from wc_core import review
from wc_core.reasons import Theme
from wc_core.review import Assessment
from wc_net.host.guest import Guest
from wc_net.host.services import transaction_or_refuse
from wc_net.protocol import commands as c
from wc_net.protocol.practice import MAX_PUZZLES_ANSWERED, AccuracyPoint, OwnPuzzle, Puzzles
from wc_net.storage import games, puzzle_answers, results, reviews
from wc_net.storage.results import ResultRow
from wc_net.storage.store import Store

RETRY_PUZZLE_SECONDS = 20 * 3600
"""A missed puzzle comes back after this long, so someone who plays each evening meets it on the next."""
_GAMES_LOOKED_AT = 20
_MAX_OWN_PUZZLES = 40


class _ReviewedGame(NamedTuple):
    """One of a player's games, with the assessments of their own choices, by step."""

    result: ResultRow
    choices: dict[int, Assessment]


def _reviewed_games(store: Store, player: str) -> Iterator[_ReviewedGame]:
    """Yield those of a player's latest games that they finished and that have a review, the latest first."""
    for result in results.latest(store, player, _GAMES_LOOKED_AT):
        assessments = reviews.find(store, result.game)
        if assessments and games.player_in(store, result.game, result.seat) == player:
            stood_in = games.stood_in(store, result.game)
            own = {step: each for step, each in enumerate(assessments) if each.seat == result.seat}
            yield _ReviewedGame(result, {step: each for step, each in own.items() if step not in stood_in})


def accuracies_and_weakness(store: Store, player: str) -> tuple[tuple[AccuracyPoint, ...], Theme | None]:
    """Return a player's accuracy in each of their latest games, the oldest first, and their commonest mistake."""
    points = []
    mistakes: Counter[Theme] = Counter()
    for result, choices in _reviewed_games(store, player):
        accuracy = review.accuracy(list(choices.values()), result.seat)
        if accuracy is not None:
            points.append(AccuracyPoint(result.ended, max(0, round(accuracy, 3))))
        mistakes.update(each.theme for each in choices.values() if each.theme)
    return tuple(reversed(points)), max(mistakes, key=mistakes.__getitem__, default=None)


def _own_puzzles(store: Store, player: str) -> list[OwnPuzzle]:
    """Return the puzzles from a player's latest games, the costliest mistake first."""
    found = [
        (each.cost, OwnPuzzle(f"{result.game}-{step}", result.game, step, each.puzzle))
        for result, choices in _reviewed_games(store, player)
        for step, each in choices.items()
        if each.puzzle
    ]
    found.sort(key=lambda pair: -pair[0])
    return [puzzle for _cost, puzzle in found]


class PuzzleKeeper:
    """Keeps each player's answers to puzzles. The client has the shipped puzzles, and chooses the next."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def send_puzzles(self, guest: Guest, _command: c.AskPuzzles) -> None:
        """Send the guest their answers, and the puzzles from their own games that they have yet to solve."""
        answers = puzzle_answers.of_player(self._store, guest.player.id)
        missed = [each for each in answers if not each.is_solved]
        due_before = self._store.clock.date() - RETRY_PUZZLE_SECONDS
        solved = tuple(each.puzzle for each in answers if each.is_solved)
        own = [puzzle for puzzle in _own_puzzles(self._store, guest.player.id) if puzzle.id not in solved]
        guest.send(
            Puzzles(
                solved=solved,
                missed=tuple(each.puzzle for each in missed),
                due=tuple(each.puzzle for each in missed if each.answered <= due_before),
                own=tuple(own[:_MAX_OWN_PUZZLES]),
            )
        )

    def note_answer(self, guest: Guest, command: c.AnswerPuzzle) -> None:
        """Store whether the guest has solved a puzzle."""
        player = guest.player
        with transaction_or_refuse(self._store):
            self._store.save_player(player)
            puzzle_answers.save(
                self._store, player.id, command.puzzle, is_solved=command.solved, most_kept=MAX_PUZZLES_ANSWERED
            )
