"""Each player's results and rating."""

from typing import NamedTuple

from wc_core.ratings import SIGMAS_BELOW, Rating
from wc_core.results import Result
from wc_net.storage import games, people, seasons
from wc_net.storage.store import Store

_RATING_ROWS = f"""SELECT name, games, wins, round(mu - {SIGMAS_BELOW} * sigma, 1) AS shown
                   FROM ratings JOIN players ON id = player"""

_IS_PRACTICE = """EXISTS (
    SELECT 1 FROM games AS played WHERE played.id = results.game AND played.daily NOT NULL AND played.id NOT IN
    (SELECT game FROM daily_tries AS first WHERE first.player = results.player AND first.day = played.daily)
)"""
"""Whether a row of `results` is from a later try at a daily race."""


class RatingRow(NamedTuple):
    """A player's rating as it is shown. `games` and `wins` count rated games only."""

    name: str
    games: int
    wins: int
    shown: float


class ResultRow(NamedTuple):
    """One player's result in one game. It is `unfinished` if they left early and the game has not ended."""

    game: str
    ended: float
    players: tuple[str, ...]
    seat: int
    place: int
    money: int
    unfinished: bool
    is_practice: bool


class RivalRow(NamedTuple):
    """How many games a player has finished ahead of one rival, behind them, and level with them."""

    name: str
    ahead: int
    behind: int
    level: int


def rating(store: Store, player: str) -> Rating:
    """Return a player's rating, or the starting one if they have none."""
    known = store.query("SELECT mu, sigma FROM ratings WHERE player = ?", player)
    return Rating(*known[0]) if known else Rating()


def save(store: Store, game: str, result: Result, new_rating: Rating | None) -> None:
    """Store a player's result, and their rating if it has moved. A result that was rated is never replaced."""
    player = result.participant.player
    # They may have been linked with a player who was removed from this game.
    store.write("DELETE FROM results WHERE player = ? AND game = ? AND early AND rating IS NULL", player, game)
    if store.query("SELECT 1 FROM results WHERE player = ? AND game = ?", player, game):
        return
    row = {
        "player": player,
        "game": game,
        "ended": store.clock.date(),
        "seat": result.participant.seat,
        "place": result.place,
        "money": result.money,
        "early": result.participant.has_left,
        "rating": new_rating.shown if new_rating else None,
        "season": seasons.count(store),
        "share": result.season_share,
    }
    store.write(f"INSERT INTO results ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", *row.values())
    if new_rating:
        store.write(
            """INSERT INTO ratings VALUES (?, ?, ?, 1, ?) ON CONFLICT (player) DO UPDATE
               SET mu = excluded.mu, sigma = excluded.sigma, games = games + 1, wins = wins + excluded.wins""",
            *(player, *new_rating, result.has_won),
        )


def ratings_over_time(store: Store, player: str, limit: int) -> list[tuple[float, float]]:
    """Return the date and the rating after each of a player's latest rated games, the oldest first."""
    sql = "SELECT ended, round(rating, 1) FROM results WHERE player = ? AND rating NOT NULL ORDER BY ended DESC LIMIT ?"
    return store.query(sql, player, limit)[::-1]


def rivals(store: Store, player: str, limit: int) -> list[RivalRow]:
    """Return a player's record against the people whom they have played most."""
    rows = store.query(
        """SELECT name, sum(own.place < other.place), sum(own.place > other.place), sum(own.place = other.place)
           FROM results AS own JOIN results AS other ON other.game = own.game AND other.player != own.player
           JOIN players ON id = other.player WHERE own.player = ? GROUP BY id ORDER BY count(*) DESC, name LIMIT ?""",
        *(player, limit),
    )
    return [RivalRow(*row) for row in rows]


def latest(store: Store, player: str, limit: int, *, with_practice: bool = True) -> list[ResultRow]:
    """Return a player's results, the latest first."""
    sql = f"""SELECT game, results.ended, seat, place, results.money, games.ended IS NULL, {_IS_PRACTICE}
              FROM results JOIN games ON games.id = game WHERE player = ? AND (? OR NOT {_IS_PRACTICE})
              ORDER BY results.ended DESC LIMIT ?"""
    return [
        ResultRow(game, ended, tuple(games.names(store, game)), seat, place, money, bool(unfinished), bool(is_practice))
        for game, ended, seat, place, money, unfinished, is_practice in store.query(sql, player, with_practice, limit)
    ]


def bots_beaten(store: Store, player: str) -> set[str]:
    """Return the levels of the bots that were at the table in the rated games that a player has won."""
    sql = """SELECT DISTINCT bot FROM results JOIN game_seats USING (game)
             WHERE results.player = ? AND place = 1 AND NOT early AND rating NOT NULL AND bot NOT NULL"""
    return set(store.column(sql, player))


def played_and_won(store: Store, player: str) -> tuple[int, int]:
    """Return how many games a player has a result in, other than practice, and how many of those they won."""
    sql = f"SELECT count(*), total(place = 1 AND NOT early) FROM results WHERE player = ? AND NOT {_IS_PRACTICE}"
    ((played, won),) = store.query(sql, player)
    return played, int(won)


def rating_row(store: Store, player: str) -> RatingRow | None:
    """Return a player's row of the leaderboard, or None if they have no rating."""
    rows = store.query(f"{_RATING_ROWS} WHERE id = ?", player)
    return RatingRow(*rows[0]) if rows else None


def leaders(store: Store, limit: int) -> list[RatingRow]:
    """Return the best ratings of players who are not banned."""
    rows = store.query(f"{_RATING_ROWS} WHERE id NOT IN ({people.BANNED_IDS}) ORDER BY shown DESC LIMIT ?", limit)
    return [RatingRow(*row) for row in rows]
