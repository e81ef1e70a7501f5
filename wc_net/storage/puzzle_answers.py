"""Each player's latest answer to each puzzle."""

from typing import NamedTuple

from wc_net.storage.store import Store


class PuzzleAnswer(NamedTuple):
    """Whether a puzzle was solved the last time that it was answered, and when that was."""

    puzzle: str
    is_solved: bool
    answered: float


def of_player(store: Store, player: str) -> list[PuzzleAnswer]:
    """List a player's answers, the earliest first."""
    rows = store.query(
        "SELECT puzzle, is_solved, answered FROM puzzle_answers WHERE player = ? ORDER BY answered", player
    )
    return [PuzzleAnswer(puzzle, bool(is_solved), answered) for puzzle, is_solved, answered in rows]


def save(store: Store, player: str, puzzle: str, *, is_solved: bool, most_kept: int) -> None:
    """Store an answer in place of any earlier one, and drop a player's oldest answers if they have too many."""
    store.write(
        "INSERT OR REPLACE INTO puzzle_answers VALUES (?, ?, ?, ?)", player, puzzle, is_solved, store.clock.date()
    )
    store.write(
        """DELETE FROM puzzle_answers WHERE player = ?1 AND puzzle NOT IN
           (SELECT puzzle FROM puzzle_answers WHERE player = ?1 ORDER BY answered DESC LIMIT ?2)""",
        *(player, most_kept),
    )
