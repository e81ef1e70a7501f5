"""A club's seasons, and what each player has earned in them."""

from typing import NamedTuple

from wc_net.storage import people
from wc_net.storage.store import Store


class TotalRow(NamedTuple):
    """One player's totals for a season. `share` is the sum of their results' season shares."""

    name: str
    share: int
    money: int
    games: int


def count(store: Store) -> int:
    """Return how many seasons there have been, which is also the number of the present one."""
    return int(store.query("SELECT max(number) FROM seasons")[0][0])


def begin(store: Store, title: str) -> None:
    """Start a new season, in which all later results count."""
    store.write("INSERT INTO seasons (title) VALUES (?)", title)


def title(store: Store, number: int) -> str:
    """Return the title of the season with this number."""
    return str(store.query("SELECT title FROM seasons WHERE number = ?", number)[0][0])


def totals(store: Store, number: int) -> list[TotalRow]:
    """Add up a season's results for each player who is not banned, in order of name. Daily races are left out."""
    rows = store.query(
        f"""SELECT name, share, money, games FROM players JOIN (
               SELECT player, sum(share) AS share, sum(results.money) AS money, count(*) AS games
               FROM results JOIN games ON games.id = game WHERE season = ? AND daily IS NULL GROUP BY player
           ) ON id = player WHERE id NOT IN ({people.BANNED_IDS}) ORDER BY folded""",
        number,
    )
    return [TotalRow(*row) for row in rows]
