"""Keeps players' answers to puzzles, and finds the puzzles in their own games."""

from collections.abc import Iterable, Iterator

from wc_net.host.guest import Guest
from wc_net.host.progress import reviewed_games
from wc_net.host.services import transaction_or_refuse
from wc_net.protocol import commands as c
from wc_net.protocol.practice import MAX_PUZZLES_ANSWERED, OwnPuzzle, Puzzles
from wc_net.storage import games, puzzle_answers, reviews
from wc_net.storage.store import Store

RETRY_PUZZLE_SECONDS = 20 * 3600
"""A missed puzzle comes back after this long, so someone who plays each evening meets it on the next."""
_MAX_NEW_OWN_PUZZLES = 40
_MAX_DUE_OWN_PUZZLES = 10


def _from_latest_games(store: Store, player: str) -> list[OwnPuzzle]:
    """Return the puzzles from a player's latest games, the costliest mistake first."""
    found = [
        (each.cost, OwnPuzzle(f"{result.game}-{step}", result.game, step, each.puzzle))
        for result, choices in reviewed_games(store, player)
        for step, each in choices.items()
        if each.puzzle
    ]
    found.sort(key=lambda pair: -pair[0])
    return [puzzle for _cost, puzzle in found]


def _with_ids(store: Store, player: str, ids: Iterable[str]) -> Iterator[OwnPuzzle]:
    """Yield the player's own puzzles that have these ids, however old their games are."""
    for id in ids:
        game, _hyphen, step = id.partition("-")
        for number, each in enumerate(reviews.find(store, game) or ()):
            if str(number) == step and each.puzzle and games.player_in(store, game, each.seat or 0) == player:
                yield OwnPuzzle(id, game, number, each.puzzle)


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
        due = tuple(each.puzzle for each in missed if each.answered <= due_before)
        due_own_ids = [id for id in due if "-" in id][:_MAX_DUE_OWN_PUZZLES]
        latest = _from_latest_games(self._store, guest.player.id)
        unsolved = [puzzle for puzzle in latest if puzzle.id not in (*solved, *due_own_ids)]
        own = (*_with_ids(self._store, guest.player.id, due_own_ids), *unsolved[:_MAX_NEW_OWN_PUZZLES])
        guest.send(
            Puzzles(
                solved=solved,
                missed=tuple(each.puzzle for each in missed),
                due=due,
                own=own,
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
