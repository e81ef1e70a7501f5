"""Each player's results and rating."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

import msgspec

from wc_core import payout, scoring
from wc_core.bots import Level
from wc_core.components import MAX_SEATS
from wc_core.state import Game
from wc_net.protocol.messages import History, PastGame, RatingPoint, RivalRecord, Stage, Standing
from wc_net.storage import ratings, seasons, tournaments
from wc_net.storage.ratings import Rating, Rival
from wc_net.storage.rows import Departure, GameRow, Player, TableState
from wc_net.storage.store import Store, Unreadable

_LISTED, _CHARTED = 20, 60


def record_results(store: Store, state: TableState, game: Game) -> None:
    """Call it in the transaction that finishes the game."""
    places = payout.places(game.money)
    removers = {departure.taken_by for departure in state.departures if departure.taken_by}
    rated = []
    for index, seat in enumerate(state.seats):
        if seat.player is None:
            continue
        _save_result(store, state, seat.player, index, places[index], game.money[index])
        # A removal earns nobody anything, and does not save whoever made it from a loss. Nor does help.
        if _is_rated(state, seat.player, index) and (not removers or seat.player in removers):
            before = _rating(store, seat.player)
            after = ratings.after_game(before, places[index], _rivals(store, state, index, places))
            if not (removers or seat.player in state.advantaged) or after.shown < before.shown:
                rated.append((seat.player, after, places[index] == 1))
    for player, after, won in rated:
        _save_rating(store, state, player, after, won=won)
    _save_shares(store, state)


def _save_shares(store: Store, state: TableState) -> None:
    """For the season, only people are rivals: otherwise it would go to whoever beat most bots."""
    rows = store.query("SELECT player, seat, place, early FROM results WHERE game = ?", state.game)
    shares = scoring.shares([-(MAX_SEATS + 1 if early else place) for _player, _seat, place, early in rows])
    for (player, seat, _place, early), share in zip(rows, shares, strict=True):
        if not (early or state.mostly_stood_in(seat)):
            store.write("UPDATE results SET share = ? WHERE player = ? AND game = ?", share, player, state.game)


def record_departure(store: Store, state: TableState, game: Game, departure: Departure) -> None:
    """A result at once, since the game may never end. `state` is from just before they left."""
    seat, player, last = departure.seat, departure.player, len(state.seats)
    money = game.money[seat]
    if departure.taken_by:
        _save_result(store, state, player, seat, sum(other >= money for other in game.money), money)
        return
    _save_result(store, state, player, seat, last, money)
    if _is_rated(state, player, seat):
        rivals = [Rival(rival.rating, 1) for rival in _rivals(store, state, seat, [1] * last)]
        _save_rating(store, state, player, ratings.after_game(_rating(store, player), last, rivals), won=False)


def _is_rated(state: TableState, player: str, seat: int) -> bool:
    # A seat that changed hands, or a shared keyboard, says little about one person.
    return not (state.unrated or state.deck) and not state.seats[seat].taken_over and len(state.seats_of(player)) == 1


def _rivals(store: Store, state: TableState, own_seat: int, places: Sequence[int]) -> list[Rival]:
    gave_up = {departure.player for departure in state.departures if not departure.taken_by}
    rivals = []
    for index, place in enumerate(places):
        if index == own_seat:
            continue
        holder = _real_player(state, index)
        if isinstance(holder, Level):
            rivals.append(Rival(ratings.BOTS[holder], place, holder in ratings.WEAK_BOTS))
        else:
            rivals.append(Rival(_rating(store, holder), len(places) + 1 if holder in gave_up else place))
    return rivals


def _real_player(state: TableState, index: int) -> str | Level:
    """Whoever played most of the game in a seat. If that is a bot, the weakest bot that played there."""
    seat = state.seats[index]
    actions: Counter[str | Level] = Counter({seat.player or seat.level: 0})
    for spell in (*state.spells, state.present_spell(index)):
        if spell and spell.seat == index:
            actions[spell.player or spell.level] += spell.actions
    # A spell counts every seat's actions.
    stood_in = sum(at == index for at, _step in state.stood_in) * len(state.seats)
    longest, most = actions.most_common(1)[0]
    if not isinstance(longest, Level):
        return Level.STEADY if 2 * stood_in > most else longest
    # The first few actions may pass before an owner can change a bot.
    return next(level for level in Level if actions[level] > len(state.seats) or level is longest)


def _rating(store: Store, player: str) -> Rating:
    known = store.query("SELECT mu, sigma FROM ratings WHERE player = ?", player)
    return Rating(*known[0]) if known else Rating()


def _save_result(store: Store, state: TableState, player: str, seat: int, place: int, money: int) -> None:
    """A player's first result for a game is the only one: for their first seat, or from when they left."""
    if not store.query("SELECT 1 FROM results WHERE player = ? AND game = ?", player, state.game):
        row = player, state.game, store.clock.date(), seat, place, money, state.stage is Stage.PLAYING
        store.write("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, NULL, ?, 0)", *row, seasons.count(store))


def _save_rating(store: Store, state: TableState, player: str, rating: Rating, *, won: bool) -> None:
    store.write(
        """INSERT INTO ratings VALUES (?, ?, ?, 1, ?) ON CONFLICT (player) DO UPDATE
           SET mu = excluded.mu, sigma = excluded.sigma, games = games + 1, wins = wins + excluded.wins""",
        *(player, *rating, won),
    )
    store.write("UPDATE results SET rating = ? WHERE player = ? AND game = ?", rating.shown, player, state.game)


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
    ((played, won),) = store.query("SELECT count(*), total(place = 1) FROM results WHERE player = ?", player.id)
    own = store.query(f"SELECT {ratings.SHOWN_SQL} FROM ratings WHERE player = ?", player.id)
    leaders = store.query(
        f"SELECT name, games, wins, {ratings.SHOWN_SQL} FROM ratings JOIN players ON id = player"
        " ORDER BY 4 DESC LIMIT ?",
        _LISTED,
    )
    you = Standing(player.name, played, int(won), own[0][0] if own else None)
    standings = tuple(Standing(*row) for row in leaders)
    return History(you, tuple(games), standings, seasons.season(store), tournaments.titles(store))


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
