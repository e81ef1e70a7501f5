"""A club's seasons, and the table of each."""

from wc_core import scoring
from wc_net.protocol.tournaments import Placing, Season
from wc_net.storage import people, tournaments
from wc_net.storage.store import Store

_LISTED = 200


def count(store: Store) -> int:
    return int(store.query("SELECT max(number) FROM seasons")[0][0])


def begin(store: Store, title: str) -> None:
    store.write("INSERT INTO seasons (title) VALUES (?)", title)


def season(store: Store, number: int = 0, *, listed: int | None = _LISTED) -> Season:
    """The present one, unless a number from 1 to `count` is given."""
    number = number or count(store)
    totals = store.query(
        f"""SELECT name, share, money, games FROM players JOIN (
               SELECT player, sum(share) AS share, sum(money) AS money, count(*) AS games
               FROM results WHERE season = ? GROUP BY player
           ) ON id = player WHERE id NOT IN ({people.BANNED_IDS}) ORDER BY folded""",
        number,
    )
    standings = tuple(
        Placing(each.who, each.place, scoring.points(each.share), each.money, each.games)
        for each in scoring.ranked(totals)[:listed]
    )
    ((title,),) = store.query("SELECT title FROM seasons WHERE number = ?", number)
    return Season(number, count(store), title, standings, tournaments.titles(store, number))
