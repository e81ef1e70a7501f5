"""Each player's first try at each day's race. One that has no money is under way, or was given up."""

from typing import NamedTuple

from wc_core.daily import PLAYERS_SEAT
from wc_core.payout import places
from wc_core.state import Game
from wc_net.storage import people
from wc_net.storage.store import Store
from wc_net.storage.table_state import TableState


class FinishedTry(NamedTuple):
    """A first try that was played to its end. `place` is among the four seats of its table."""

    player: str
    name: str
    money: int
    place: int


def begin(store: Store, state: TableState) -> None:
    """Note that the player at a daily race's table has begun their first try."""
    assert state.daily
    row = (state.seats[PLAYERS_SEAT].player, state.daily.day, state.progress.id, store.clock.date())
    store.write("INSERT OR IGNORE INTO daily_tries (player, day, game, began) VALUES (?, ?, ?, ?)", *row)


def finish(store: Store, state: TableState, game: Game) -> None:
    """Store how a first try ended, unless the day after its own is over too."""
    assert state.daily
    result = (game.money[PLAYERS_SEAT], places(game.money)[PLAYERS_SEAT])
    sql = """UPDATE daily_tries SET money = ?, place = ?
             WHERE day = ? AND game = ? AND date(?, 'unixepoch') <= date(day, '+1 day')"""
    store.write(sql, *result, state.daily.day, state.progress.id, store.clock.date())


def game_of(store: Store, player: str, day: str) -> str | None:
    """Return the game that is a player's first try at a day's race, or None if they have not begun one."""
    return next(iter(store.column("SELECT game FROM daily_tries WHERE player = ? AND day = ?", player, day)), None)


def finished_on(store: Store, day: str) -> list[FinishedTry]:
    """List a day's finished first tries, the richest first, without those of banned players."""
    sql = f"""SELECT player, name, money, place FROM daily_tries JOIN players ON id = player
              WHERE day = ? AND money NOT NULL AND player NOT IN ({people.BANNED_IDS}) ORDER BY money DESC, folded"""
    return [FinishedTry(*row) for row in store.query(sql, day)]


def days_finished(store: Store, player: str) -> set[str]:
    """Return the days on which a player finished their first try."""
    return set(store.column("SELECT day FROM daily_tries WHERE player = ? AND money NOT NULL", player))
