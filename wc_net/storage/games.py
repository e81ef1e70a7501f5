"""Stored games: a running one's actions, a finished one's record, and who sat in each.

A stored record has seat numbers in place of names. The names are rows, so that erasing someone rewrites no record.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import msgspec

from wc_core.actions import Action
from wc_core.record import Record, read_record, write_record
from wc_core.rules import apply
from wc_core.state import Game
from wc_net.storage.store import Store, Unreadable, dump, reading
from wc_net.storage.table_state import TableState
from wc_net.text import unique


class GameRow(NamedTuple):
    """A summary of one stored game. `money` is by seat, and is empty until the game is finished."""

    id: str
    players: list[str]
    finished: bool
    table: str
    started: float
    ended: float | None
    money: list[int]


def with_stand_in_names(names: Sequence[str | None]) -> list[str]:
    """Return each seat's name, with "Player" and a number for someone who has been erased."""
    shown: list[str] = []
    for number, name in enumerate(names, 1):
        shown.append(name or unique(f"Player {number}", lambda candidate: candidate in (*names, *shown)))
    return shown


def names(store: Store, game: str) -> list[str]:
    """Return the name in each seat of a game."""
    return with_stand_in_names(store.column("SELECT name FROM game_seats WHERE game = ? ORDER BY seat", game))


def bots(store: Store, game: str) -> list[str | None]:
    """Return the level of the bot in each seat of a game. It is None for a person, and in games from before 0.3.0."""
    return store.column("SELECT bot FROM game_seats WHERE game = ? ORDER BY seat", game)


def seats_of_people(store: Store, game: str) -> tuple[int, ...]:
    """Return the seats that people have in a game."""
    return tuple(store.column("SELECT seat FROM game_seats WHERE game = ? AND player NOT NULL", game))


def player_in(store: Store, game: str, seat: int) -> str | None:
    """Return the id of the person who had a seat last in a game, or None if a bot did."""
    return next(iter(store.column("SELECT player FROM game_seats WHERE game = ? AND seat = ?", game, seat)), None)


def day_of(store: Store, game: str) -> str | None:
    """Return the day whose daily race a game is, or None if it is none's."""
    return next(iter(store.column("SELECT daily FROM games WHERE id = ?", game)), None)


def exists(store: Store, game: str) -> bool:
    return bool(store.query("SELECT 1 FROM games WHERE id = ?", game))


def save_seats(store: Store, state: TableState) -> None:
    """Store who is in each seat of a table's game, and the game itself if it is new."""
    game = state.progress.id
    day = state.daily and state.daily.day
    store.write(
        """INSERT OR IGNORE INTO games (id, table_name, named_after, started, daily, is_in_a_tournament)
           VALUES (?, ?, ?, ?, ?, ?)""",
        *(game, state.name, state.named_after, store.clock.date(), day, state.group is not None),
    )
    for index, seat in enumerate(state.seats):
        row = (game, index, seat.player, seat.name, None if seat.player else seat.level)
        store.write("INSERT OR REPLACE INTO game_seats VALUES (?, ?, ?, ?, ?)", *row)


def save_action(store: Store, state: TableState, action: Action) -> None:
    """Append an action to a table's running game, numbered with the table's `seq`."""
    store.write("INSERT INTO actions VALUES (?, ?, ?)", state.progress.id, state.seq, dump(action))


def undo_actions(store: Store, state: TableState, kept: int) -> None:
    """Delete all but the first `kept` actions. The last that is kept takes the table's `seq`, which never goes back."""
    game = state.progress.id
    (last,) = store.column("SELECT seq FROM actions WHERE game = ? ORDER BY seq LIMIT 1 OFFSET ?", game, kept - 1)
    store.write("DELETE FROM actions WHERE game = ? AND seq > ?", game, last)
    store.write("UPDATE actions SET seq = ? WHERE game = ? AND seq = ?", state.seq, game, last)


def finish(store: Store, state: TableState, game: Game) -> None:
    """Replace a game's actions with its record."""
    numbers = tuple(str(seat + 1) for seat in range(game.seats))
    compact_record = dump(json.loads(write_record(Record(numbers, game))))
    stood_in_steps = dump([step for _seat, step in state.progress.stood_in])
    store.write(
        "UPDATE games SET record = ?, ended = ?, stood_in = ?, money = ? WHERE id = ?",
        *(compact_record, store.clock.date(), stood_in_steps, dump(game.money), state.progress.id),
    )
    store.write("DELETE FROM actions WHERE game = ?", state.progress.id)


def strike(store: Store, game: str) -> None:
    """Keep a game's results out of their season for good."""
    store.write("UPDATE games SET is_struck = 1 WHERE id = ?", game)


def drop(store: Store, game: str) -> None:
    """Delete a game, and with it its seats, actions, results and review."""
    store.write("DELETE FROM games WHERE id = ?", game)


def at_table(store: Store, state: TableState) -> Game | None:
    """Return the game at a stored table, replayed through the rules."""
    if state.game is None:
        return None
    if finished := record(store, state.game.id):
        return finished.game
    rows = store.query("SELECT seq, action FROM actions WHERE game = ? ORDER BY seq", state.game.id)
    if not rows or rows[-1][0] != state.seq:
        raise Unreadable("its last action is missing")
    with reading():
        game = Game(len(state.seats), state.options.variants, sprint=state.options.sprint)
        for _seq, action in rows:
            game, _events = apply(game, msgspec.json.decode(action, type=Action))
    return game


def record(store: Store, game: str) -> Record | None:
    """Return a finished game's record. An unfinished game has none, since it would show hidden chips."""
    for text in store.column("SELECT record FROM games WHERE id = ? AND record IS NOT NULL", game):
        with reading():
            played = read_record(str(text).encode()).game
        players = names(store, game)
        if len(players) != played.seats:
            raise Unreadable("its players are missing")
        return Record(tuple(players), played)
    return None


def stood_in(store: Store, game: str) -> tuple[int, ...]:
    """Return which of a finished game's actions a bot took for a person."""
    for steps in store.column("SELECT stood_in FROM games WHERE id = ? AND stood_in IS NOT NULL", game):
        with reading():
            return msgspec.json.decode(steps, type=tuple[int, ...])
    return ()


def every_game(store: Store) -> Iterator[GameRow]:
    """Yield a summary of each stored game, whether it is finished or not."""
    for id, table, started, ended, stored_money in store.query(
        "SELECT id, table_name, started, ended, money FROM games"
    ):
        money: list[int] = []
        with suppress(msgspec.DecodeError, TypeError, Unreadable):
            if stored_money:
                money = msgspec.json.decode(stored_money, type=list[int])
            # Data folders 1 and 2 had the money only in the record.
            elif finished := record(store, id):
                money = list(finished.game.money)
        yield GameRow(id, names(store, id), ended is not None, table, started, ended, money)
