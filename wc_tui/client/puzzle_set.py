"""The puzzles that are shipped with the game, and the choice of a player's next puzzle."""

from enum import StrEnum
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from wc_core.actions import Deal
from wc_core.components import CARDS
from wc_core.notation import read_actions
from wc_core.reasons import Theme
from wc_core.review import Ranking
from wc_core.rules import apply
from wc_core.state import Game
from wc_net.protocol.practice import OwnPuzzle, Puzzles

PUZZLES_FILE = Path(__file__).with_name("puzzles.jsonl")
"""`scripts/make-puzzles` writes this, with one puzzle on each line, the easiest first."""
# One puzzle in this many is from the player's own games, for as long as there are any.
_OWN_PUZZLE_EVERY = 3


class Grade(StrEnum):
    """How hard a puzzle is."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class WrittenRace(Struct, frozen=True, array_like=True):
    """A race so far: its horses' names, its starter, and its bets and turns in the notation of `wc_core.notation`."""

    field: tuple[str, ...]
    starter: int
    actions: str


class ShippedPuzzle(Struct, frozen=True):
    """A game up to one choice, and what each choice is worth."""

    id: str
    grade: Grade
    theme: Theme
    seats: int
    races: tuple[WrittenRace, ...]
    choices: Ranking

    def position(self) -> Game:
        """Return the game as it stands before the choice."""
        cards = {card.name: card for card in CARDS}
        game = Game(self.seats)
        for race in self.races:
            deal = Deal(tuple(cards[name] for name in race.field), race.starter)
            for action in (deal, *read_actions(race.actions)):
                game, _events = apply(game, action)
        return game


@cache
def shipped_puzzles() -> tuple[ShippedPuzzle, ...]:
    """Return the shipped puzzles, the easiest first."""
    return tuple(msgspec.json.Decoder(ShippedPuzzle).decode_lines(PUZZLES_FILE.read_bytes()))


def choose_next(progress: Puzzles) -> ShippedPuzzle | OwnPuzzle:
    """Return a missed puzzle that is due, or else a new one. When none is left, the oldest answer is asked again."""
    by_id: dict[str, ShippedPuzzle | OwnPuzzle] = {each.id: each for each in shipped_puzzles()}
    by_id |= {each.id: each for each in progress.own}
    answered = {*progress.solved, *progress.missed}
    new_own = [each.id for each in progress.own if each.id not in answered]
    new_shipped = [each.id for each in shipped_puzzles() if each.id not in answered]
    is_turn_of_own = len(answered) % _OWN_PUZZLE_EVERY == 0
    new = [*new_own, *new_shipped] if is_turn_of_own else [*new_shipped, *new_own]
    in_order = (*progress.due, *new, *progress.missed, *progress.solved)
    return next(by_id[id] for id in in_order if id in by_id)
