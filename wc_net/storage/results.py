"""Each player's results and rating."""

from collections.abc import Iterator
from contextlib import suppress

import msgspec

from wc_core.ratings import GAMES_UNTIL_SURE, SIGMAS_BELOW, Rating
from wc_core.results import Result
from wc_net.protocol.messages import History, PastGame, RatingPoint, RivalRecord, Standing
from wc_net.storage import people, seasons, tournaments
from wc_net.storage.rows import GameRow, Player
from wc_net.storage.store import Store, Unreadable

_LISTED, _CHARTED = 20, 60
_RATING = f"round(mu - {SIGMAS_BELOW} * sigma, 1), games"


def rating(store: Store, player: str) -> Rating:
    known = store.query("SELECT mu, sigma FROM ratings WHERE player = ?", player)
    return Rating(*known[0]) if known else Rating()


def save(store: Store, game: str, result: Result, new_rating: Rating | None) -> None:
    """Store a player's result, and their rating if it has moved. Their first result for a game is the only one."""
    player = result.participant.player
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


def ratings_over_time(store: Store, player: str) -> tuple[RatingPoint, ...]:
    """The oldest first."""
    sql = "SELECT ended, round(rating, 1) FROM results WHERE player = ? AND rating NOT NULL ORDER BY ended DESC LIMIT ?"
    return tuple(RatingPoint(*row) for row in reversed(store.query(sql, player, _CHARTED)))


def rivals(store: Store, player: str) -> tuple[RivalRecord, ...]:
    """The people whom they have played most."""
    rows = store.query(
        """SELECT name, sum(own.place < other.place), sum(own.place > other.place), sum(own.place = other.place)
           FROM results AS own JOIN results AS other ON other.game = own.game AND other.player != own.player
           JOIN players ON id = other.player WHERE own.player = ? GROUP BY id ORDER BY count(*) DESC, name LIMIT ?""",
        *(player, _LISTED),
    )
    return tuple(RivalRecord(*row) for row in rows)


def history(store: Store, player: Player) -> History:
    games = []
    for game, ended, seat, place, money, names, unfinished in store.query(
        """SELECT game, results.ended, seat, place, results.money, players, games.ended IS NULL
           FROM results JOIN games ON games.id = game WHERE player = ? ORDER BY results.ended DESC LIMIT ?""",
        *(player.id, _LISTED),
    ):
        with suppress(msgspec.DecodeError):
            players = msgspec.json.decode(names, type=tuple[str, ...])
            games.append(PastGame(game, ended, players, seat, place, money, bool(unfinished)))
    ((played, won),) = store.query(
        "SELECT count(*), total(place = 1 AND NOT early) FROM results WHERE player = ?", player.id
    )
    own = store.query(f"SELECT {_RATING} FROM ratings WHERE player = ?", player.id)
    leaders = store.query(
        f"""SELECT name, games, wins, {_RATING} FROM ratings JOIN players ON id = player
            WHERE id NOT IN ({people.BANNED_IDS}) ORDER BY 4 DESC LIMIT ?""",
        _LISTED,
    )
    you = _standing(player.name, played, int(won), *own[0]) if own else Standing(player.name, played, int(won))
    standings = tuple(_standing(*row) for row in leaders)
    return History(you, tuple(games), standings, seasons.season(store), tournaments.titles(store))


def _standing(name: str, games: int, wins: int, shown: float, rated_games: int) -> Standing:
    return Standing(name, games, wins, shown, unsure=rated_games < GAMES_UNTIL_SURE)


def all_games(store: Store) -> Iterator[GameRow]:
    sql = "SELECT id, players, table_name, started, ended, money FROM games"
    for id, players, table, started, ended, purses in store.query(sql):
        names, money = list[str](), list[int]()
        with suppress(msgspec.DecodeError, TypeError, Unreadable):
            names = msgspec.json.decode(players, type=list[str])
            if purses:
                money = msgspec.json.decode(purses, type=list[int])
            elif record := store.record(id):
                money = list(record.game.money)
        yield GameRow(id, names, ended is not None, table, started, ended, money)
