"""Each player's results, and the ratings of those with a lasting identity, which is to say a key."""

from contextlib import suppress

import msgspec
from openskill.models import PlackettLuce

from wc_core import payout
from wc_core.bots import Level
from wc_core.state import Game
from wc_net.protocol.messages import History, PastGame, Standing
from wc_net.storage.rows import Player, TableState
from wc_net.storage.store import Store

_MODEL = PlackettLuce()
# Bots' ratings are fixed, which anchors the scale: beating novices all evening earns next to nothing.
_BOTS = {Level.NOVICE: 15.0, Level.STEADY: 25.0, Level.EXPERT: 38.0}
_BOT_SIGMA = 1.0
_LISTED = 20


def record_results(store: Store, state: TableState, game: Game) -> None:
    """Call it in the transaction that finishes the game."""
    places = payout.places(game.money)
    before, rated = [], {}
    for index, seat in enumerate(state.seats):
        if seat.player is None:
            before.append([_MODEL.rating(_BOTS[seat.level], _BOT_SIGMA)])
            continue
        row = (seat.player, state.game, store.clock.date(), index, places[index], game.money[index])
        if state.seats_of(seat.player)[0] == index:
            store.write("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?)", *row)
        known = store.query("SELECT mu, sigma FROM ratings WHERE player = ?", seat.player)
        before.append([_MODEL.rating(*known[0]) if known else _MODEL.rating()])
        # A seat that changed hands, or a shared keyboard, says little about one person.
        own_work = not seat.taken_over and len(state.seats_of(seat.player)) == 1
        if own_work and store.query("SELECT 1 FROM players WHERE id = ? AND key IS NOT NULL", seat.player):
            rated[index] = seat.player
    after = _MODEL.rate(before, ranks=[float(place) for place in places])
    for index, player in rated.items():
        store.write(
            """INSERT INTO ratings VALUES (?, ?, ?, 1, ?) ON CONFLICT (player) DO UPDATE
               SET mu = excluded.mu, sigma = excluded.sigma, games = games + 1, wins = wins + excluded.wins""",
            *(player, after[index][0].mu, after[index][0].sigma, places[index] == 1),
        )


def history(store: Store, player: Player) -> History:
    games = []
    for game, ended, seat, place, money, names in store.query(
        """SELECT game, results.ended, seat, place, money, players FROM results JOIN games ON games.id = game
           WHERE player = ? ORDER BY results.ended DESC LIMIT ?""",
        *(player.id, _LISTED),
    ):
        with suppress(msgspec.DecodeError):
            games.append(PastGame(game, ended, msgspec.json.decode(names, type=tuple[str, ...]), seat, place, money))
    ((played, won),) = store.query("SELECT count(*), total(place = 1) FROM results WHERE player = ?", player.id)
    # openskill's "ordinal": what a player's skill is almost surely above.
    rating = "round(mu - 3 * sigma, 1)"
    own = store.query(f"SELECT {rating} FROM ratings WHERE player = ?", player.id)
    leaders = store.query(
        f"SELECT name, games, wins, {rating} FROM ratings JOIN players ON id = player ORDER BY 4 DESC LIMIT ?", _LISTED
    )
    you = Standing(player.name, played, int(won), own[0][0] if own else None)
    return History(you, tuple(games), tuple(Standing(*row) for row in leaders))
