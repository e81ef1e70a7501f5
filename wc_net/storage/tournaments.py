"""Stored tournaments, their standings, and the roll of their winners."""

from collections.abc import Collection

import msgspec

from wc_core import scoring
from wc_core.scoring import Score, Total
from wc_net import text
from wc_net.lookalikes import Names
from wc_net.protocol.messages import Stage
from wc_net.protocol.tournaments import Placing, Title
from wc_net.storage import people
from wc_net.storage.rows import TournamentState
from wc_net.storage.store import Store, reading

_LISTED = 50


def find(store: Store, name: str) -> TournamentState | None:
    for (state,) in store.query("SELECT state FROM tournaments WHERE name = ?", name):
        with reading():
            return msgspec.json.decode(state, type=TournamentState)
    return None


def last_changed(store: Store) -> dict[str, tuple[Stage, float]]:
    """Each one's stage and the date of its last change, the latest first."""
    rows = store.query("SELECT name, stage, updated FROM tournaments ORDER BY updated DESC")
    return {name: (Stage(stage), updated) for name, stage, updated in rows}


def save(store: Store, state: TournamentState) -> None:
    store.write(
        "INSERT OR REPLACE INTO tournaments VALUES (?, ?, ?, ?, (SELECT max(number) FROM seasons))",
        *(state.name, state.stage, msgspec.json.encode(state).decode(), store.clock.date()),
    )
    if state.stage is Stage.FINISHED:
        _crown(store, state)


def _crown(store: Store, state: TournamentState) -> None:
    store.write("DELETE FROM titles WHERE tournament = ?", state.name)
    played, bots = (
        [each for each in totals(state, _banned(store)) if each.games],
        {each.id for each in state.entrants if each.level},
    )
    # Beating bots alone puts nobody on the roll.
    if sum(each.who not in bots for each in played) > 1:
        for who in (each.who for each in played if each.place == 1):
            store.write(
                "INSERT INTO titles VALUES (?, ?, ?)", state.name, *((None, who) if who in bots else (who, None))
            )


def drop(store: Store, name: str) -> None:
    store.write("DELETE FROM tournaments WHERE name = ?", name)
    store.write("DELETE FROM titles WHERE tournament = ?", name)


def merge(store: Store, old: str, new: str) -> None:
    """Two players have turned out to be one. Where both entered, the two entries stay apart."""
    store.write(
        "UPDATE tournaments SET state = replace(state, ?1, ?2) WHERE instr(state, ?1) AND NOT instr(state, ?3)",
        *(f'"{old}"', f'"{new}"', f'"id":"{new}"'),
    )


def titles(store: Store, season: int | None = None) -> tuple[Title, ...]:
    """The latest first."""
    rows = store.query(
        f"""SELECT tournament, json_extract(state, '$.title'), updated,
                  group_concat(coalesce(players.name, bot), char(10))
           FROM titles JOIN tournaments ON tournaments.name = tournament LEFT JOIN players ON id = player
           WHERE season = coalesce(?, season) AND coalesce(player, '') NOT IN ({people.BANNED_IDS})
           GROUP BY tournament ORDER BY updated DESC LIMIT ?""",
        *(season, _LISTED),
    )
    return tuple(Title(name, title, ended, tuple((won or "").split("\n"))) for name, title, ended, won in rows)


def _banned(store: Store) -> set[str]:
    return {player for (player,) in store.query(people.BANNED_IDS)}


def totals(state: TournamentState, without: Collection[str] = ()) -> list[Total]:
    games: dict[str, list[Score]] = {each.id: [] for each in state.entrants}
    for heat in (heat for heats in state.drawn for heat in heats):
        for who, score in zip(heat.entrants, heat.scores or (), strict=False):
            if score:
                games[who].append(score)
    return scoring.standings({who: scores for who, scores in games.items() if who not in without})


def names(store: Store, state: TournamentState) -> dict[str, str]:
    """What each entrant is called now. No two are alike, and someone who has erased themselves has a number."""
    ids = [each.id for each in state.entrants]
    stored = dict(store.query(f"SELECT id, name FROM players WHERE id IN ({', '.join('?' * len(ids))})", *ids))
    called, taken = {}, Names(())
    for number, each in enumerate(state.entrants, 1):
        name = each.id if each.level else stored.get(each.id, f"Player {number}")
        called[each.id] = name = text.unique(name, taken.__contains__)
        taken.add(name)
    return called


def standings(store: Store, state: TournamentState, called: dict[str, str]) -> dict[str, Placing]:
    """Rank the entrants who are not banned. Returns their rows by id, best first."""
    entrants = {each.id: each for each in state.entrants}
    return {
        who: Placing(
            called[who], place, scoring.points(share), money, games, entrants[who].level, False, entrants[who].withdrawn
        )
        for who, place, share, money, games in totals(state, _banned(store))
    }
