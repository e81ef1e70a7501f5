"""Plays seeded games among bots, and keeps the positions in them that make good puzzles."""

import hashlib
from collections import Counter
from itertools import count
from random import Random

import msgspec

from wc_core import reasons
from wc_core.bots import analysis, steady
from wc_core.notation import write_actions
from wc_core.reasons import Theme
from wc_core.record import Record
from wc_core.simulation import play_game, policy
from wc_core.view import view_with_history
from wc_net.workers import cores, process_pool
from wc_tui.client.puzzle_set import PUZZLES_FILE, Grade, ShippedPuzzle, WrittenRace

_MIN_PUZZLES = 200
# Some themes are rare, so the others are limited.
_MAX_OF_A_THEME = 33
_GAMES_IN_A_BATCH = 16
_SEATS = (4, 3, 4, 5)
_MIN_CHOICES = 3
_EASY_MARGIN = 0.08
_MEDIUM_MARGIN = 0.05
# The cursor starts on `steady`'s choice. That is the answer to at most this many of a theme's puzzles.
_MAX_ON_THE_CURSOR = 5


def _grade(margin):
    """Grade a puzzle by how far its answer is ahead of the next choice."""
    if margin >= _EASY_MARGIN:
        return Grade.EASY
    return Grade.MEDIUM if margin >= _MEDIUM_MARGIN else Grade.HARD


def _puzzle_from(game, ranking, theme):
    """Write a position down as a puzzle. Its id comes from the position, so players' answers outlast a new set."""
    races = tuple(
        WrittenRace(tuple(card.name for card in race.field), race.starter, write_actions(race)) for race in game.races
    )
    id = hashlib.sha256(msgspec.json.encode(races)).hexdigest()[:8]
    grade = _grade(ranking[0].chance - ranking[1].chance)
    return ShippedPuzzle(id, grade, theme, game.seats, races, ranking)


def _positions(seed):
    """Return, in a random order, the positions of one game in which there is a real choice."""
    rng = Random(seed)
    seats = _SEATS[seed % len(_SEATS)]
    players = [policy(rng.choice(("steady", "novice"))) for _ in range(seats)]
    record = Record(("",) * seats, play_game(players, (), f"puzzles {seed}"))
    positions = []
    for _action, game, _events in record.steps():
        view = view_with_history(game, game.turn)
        if len(view.choices) >= _MIN_CHOICES and analysis.can_be_checked(view):
            positions.append(game)
    rng.shuffle(positions)
    return positions


def find_puzzles(seed, wanted):
    """Return a game's puzzles, each with whether its answer is on the cursor.

    `wanted` has the pairs of a theme and that fact which still have room. A game gives at most one puzzle of a theme.
    """
    found = {}
    for game in _positions(seed):
        view = view_with_history(game, game.turn)
        ranking = analysis.rank(view)
        reason = reasons.reason_for(view, ranking[0].choice, ranking[1].choice)
        theme = reason and reasons.theme_of(reason)
        is_on_the_cursor = ranking[0].choice == steady.choose(view)
        if (theme, is_on_the_cursor) in wanted and theme not in found and analysis.is_a_good_puzzle(view, ranking):
            found[theme] = _puzzle_from(game, ranking, theme), is_on_the_cursor
    return list(found.values())


def _wanted(by_theme, on_the_cursor):
    """Return the pairs of a theme, and of whether the answer is on the cursor, that still have room."""
    open_themes = [theme for theme in Theme if len(by_theme[theme]) < _MAX_OF_A_THEME]
    wanted = {(theme, False) for theme in open_themes}
    return wanted | {(theme, True) for theme in open_themes if on_the_cursor[theme] < _MAX_ON_THE_CURSOR}


def main():
    """Find enough puzzles, and write them by grade, in a random order within each."""
    by_theme = {theme: [] for theme in Theme}
    on_the_cursor = Counter()
    with process_pool(cores()) as pool:
        for first in count(0, _GAMES_IN_A_BATCH):
            if sum(map(len, by_theme.values())) >= _MIN_PUZZLES:
                break
            wanted = _wanted(by_theme, on_the_cursor)
            seeds = range(first, first + _GAMES_IN_A_BATCH)
            for found in pool.map(find_puzzles, seeds, [wanted] * len(seeds)):
                for puzzle, is_on_the_cursor in found:
                    if (puzzle.theme, is_on_the_cursor) in _wanted(by_theme, on_the_cursor):
                        by_theme[puzzle.theme].append(puzzle)
                        on_the_cursor[puzzle.theme] += is_on_the_cursor
            print(
                f"{seeds.stop} games:",
                ", ".join(f"{theme} {len(found)}" for theme, found in by_theme.items()),
                flush=True,
            )
    puzzles = [puzzle for found in by_theme.values() for puzzle in found]
    Random(0).shuffle(puzzles)
    puzzles.sort(key=lambda puzzle: list(Grade).index(puzzle.grade))
    PUZZLES_FILE.write_bytes(msgspec.json.Encoder().encode_lines(puzzles))
    print(f"{len(puzzles)} puzzles:", dict(Counter(puzzle.grade.value for puzzle in puzzles)))


if __name__ == "__main__":
    main()
