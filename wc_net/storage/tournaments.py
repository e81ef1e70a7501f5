"""Stored tournaments, and the roll of their winners."""

from typing import NamedTuple

import msgspec

from wc_net.protocol.values import Stage
from wc_net.storage import people
from wc_net.storage.rows import Entrant, TournamentState
from wc_net.storage.store import Store, reading


class HeadingRow(NamedTuple):
    name: str
    title: str
    changed: float


class WinnersRow(NamedTuple):
    tournament: str
    title: str
    ended: float
    names: tuple[str, ...]


def find(store: Store, name: str) -> TournamentState | None:
    for (state,) in store.query("SELECT state FROM tournaments WHERE name = ?", name):
        with reading():
            return msgspec.json.decode(state, type=TournamentState)
    return None


def last_changed(store: Store) -> dict[str, tuple[Stage, float]]:
    """Each one's stage and the date of its last change, the latest first."""
    rows = store.query("SELECT name, stage, updated FROM tournaments ORDER BY updated DESC")
    return {name: (Stage(stage), updated) for name, stage, updated in rows}


def headings(store: Store) -> list[HeadingRow]:
    """List every tournament, the one that changed last first."""
    title = "CASE WHEN json_valid(state) THEN json_extract(state, '$.title') ELSE name END"
    rows = store.query(f"SELECT name, {title}, updated FROM tournaments ORDER BY updated DESC")
    return [HeadingRow(*row) for row in rows]


def save(store: Store, state: TournamentState) -> None:
    store.write(
        "INSERT OR REPLACE INTO tournaments VALUES (?, ?, ?, ?, (SELECT max(number) FROM seasons))",
        *(state.name, state.stage, msgspec.json.encode(state).decode(), store.clock.date()),
    )


def save_winners(store: Store, tournament: str, entrants: list[Entrant]) -> None:
    store.write("DELETE FROM titles WHERE tournament = ?", tournament)
    for entrant in entrants:
        player = None if entrant.level else entrant.id
        bot = entrant.id if entrant.level else None
        store.write("INSERT INTO titles VALUES (?, ?, ?)", tournament, player, bot)


def drop(store: Store, name: str) -> None:
    store.write("DELETE FROM tournaments WHERE name = ?", name)
    store.write("DELETE FROM titles WHERE tournament = ?", name)


def merge(store: Store, old: str, new: str) -> None:
    """Two players have turned out to be one. Where both entered, the two entries stay apart."""
    store.write(
        "UPDATE tournaments SET state = replace(state, ?1, ?2) WHERE instr(state, ?1) AND NOT instr(state, ?3)",
        *(f'"{old}"', f'"{new}"', f'"id":"{new}"'),
    )


def winners(store: Store, season: int | None, limit: int) -> list[WinnersRow]:
    """Return who won each tournament of a season, or of all time, the latest first. The banned are left out."""
    rows = store.query(
        f"""SELECT tournament, json_extract(state, '$.title'), updated,
                  group_concat(coalesce(players.name, bot), char(10))
           FROM titles JOIN tournaments ON tournaments.name = tournament LEFT JOIN players ON id = player
           WHERE season = coalesce(?, season) AND coalesce(player, '') NOT IN ({people.BANNED_IDS})
           GROUP BY tournament ORDER BY updated DESC LIMIT ?""",
        *(season, limit),
    )
    return [WinnersRow(name, title, ended, tuple((won or "").split("\n"))) for name, title, ended, won in rows]
