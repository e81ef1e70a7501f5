"""A club's seasons, and what each player has earned in them."""

import json
from typing import NamedTuple

from wc_net.protocol.values import Correction, CountedGames
from wc_net.storage import people
from wc_net.storage.store import Store

# For each rule, the condition on a row of `results` joined to its game.
_COUNTS = {
    CountedGames.ALL: "TRUE",
    # Someone who has been erased has a seat and no result, and someone who left has a result and no seat.
    CountedGames.BETWEEN_PEOPLE: """(
        share > 0
        OR EXISTS (SELECT 1 FROM game_seats AS other WHERE other.game = own.game AND other.player != own.player)
        OR EXISTS (SELECT 1 FROM results AS other WHERE other.game = own.game AND other.player != own.player)
    )""",
    CountedGames.TOURNAMENTS: "is_in_a_tournament",
}


class SeasonRow(NamedTuple):
    """A season's title and rule. `best` is how many of each player's results count, or 0 if all do."""

    title: str
    counted: CountedGames
    best: int


class TotalRow(NamedTuple):
    """One player's totals for a season. `games` includes the results whose shares were `dropped`."""

    name: str
    share: int
    money: int
    games: int
    cardboard_games: int
    dropped: list[int]


def count(store: Store) -> int:
    """Return how many seasons there have been, which is also the number of the present one."""
    return int(store.query("SELECT max(number) FROM seasons")[0][0])


def of_game(store: Store, game: str) -> int | None:
    """Return the season in which a game's results count, or None if it has no result yet."""
    ((number,),) = store.query("SELECT max(season) FROM results WHERE game = ?", game)
    return int(number) if number else None


def begin(store: Store, season: SeasonRow) -> None:
    """Start a new season, in which all later results count."""
    store.write("INSERT INTO seasons (title, counted, best) VALUES (?, ?, ?)", *season)


def find(store: Store, number: int) -> SeasonRow:
    """Return the title and the rule of the season with this number."""
    ((title, counted, best),) = store.query("SELECT title, counted, best FROM seasons WHERE number = ?", number)
    return SeasonRow(title, CountedGames(counted), best)


def totals(store: Store, number: int) -> list[TotalRow]:
    """Add up a season's results by its rule, for each player who is not banned, in order of name.

    Results from cardboard count. Daily races do not, nor do games that an organiser has struck out or replaced.
    """
    season = find(store, number)
    rows = store.query(
        f"""WITH counted AS (
                SELECT player, share, own.money, FALSE AS is_cardboard FROM results AS own JOIN games ON games.id = game
                WHERE season = ?1 AND daily IS NULL AND NOT is_struck AND {_COUNTS[season.counted]}
                UNION ALL
                SELECT player, share, money, TRUE FROM round_seats JOIN round_tables USING (tournament, round, number)
                WHERE season = ?1 AND correction = '{Correction.CARDBOARD}' AND counts AND share NOT NULL
            ), ranked AS (
                SELECT *,
                    ?2 = 0 OR row_number() OVER (PARTITION BY player ORDER BY share DESC, money DESC) <= ?2 AS kept
                FROM counted
            )
            SELECT name, sum(share * kept), sum(money * kept), count(*), sum(is_cardboard),
                json_group_array(share) FILTER (WHERE NOT kept)
            FROM ranked JOIN players ON id = player
            WHERE name NOT NULL AND id NOT IN ({people.BANNED_IDS}) GROUP BY id ORDER BY folded""",
        *(number, season.best),
    )
    return [
        TotalRow(name, share, money, games, cardboard, json.loads(dropped))
        for name, share, money, games, cardboard, dropped in rows
    ]
