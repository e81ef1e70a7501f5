"""The JSON that data folders 1 to 3 hold. The fields' names are its keys, so they cannot change."""

import sqlite3
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct


class OldChat(Struct):
    """One chat message."""

    name: str
    text: str = ""
    reaction: str | None = None
    phrase: str | None = None


class OldSeat(Struct):
    """One seat at a table. `helped` became `hints_allowed`, and `dozes` became `in_browser`."""

    name: str
    player: str | None = None
    level: str = "steady"
    program: bool = False
    ready: bool = False
    wins: int = 0
    taken_over: bool = False
    helped: bool = False
    dozes: bool = False


class OldDeparture(Struct):
    """A player who left their seat during a game. `taken_by` is whoever removed them, if they did not give it up."""

    seat: int
    player: str
    taken_by: str | None = None


class OldEnding(Struct):
    """A table's previous game, and how many of its actions each absent player had seen."""

    game: str
    seen: dict[str, int]
    stood_in: list[Any]


class OldFixture(Struct):
    """The tournament that a table is part of."""

    tournament: str
    last_round: bool


class OldTable(Struct):
    """A table's whole state, with its options and its game's progress as flat fields."""

    name: str
    title: str
    owner: str | None = None
    stage: str = "waiting"
    seats: list[OldSeat] = []
    variants: list[str] = []
    clock: int = 0
    odds: bool | None = None
    code: str | None = None
    paused: bool = False
    banned: list[str] = []
    old_codes: list[str] = []
    wins_away: dict[str, int] = {}
    began: int = 0
    spells: list[dict[str, Any]] = []
    departures: list[OldDeparture] = []
    stood_in: list[Any] = []
    seen: dict[str, int] = {}
    awaited: str | None = None
    wait: bool = False
    take_backs: bool = True
    asks: list[dict[str, Any]] = []
    rolls_due: list[str] = []
    unrated: bool = False
    advantaged: list[str] = []
    ended: OldEnding | None = None
    sprint: bool = False
    deck: dict[str, Any] | None = None
    fixture: OldFixture | None = None
    game: str | None = None
    games: int = 0
    race: int = 0
    seq: int = 0


class OldEntrant(Struct):
    """Someone who has entered a tournament: a player by id, or a bot by name."""

    id: str
    level: str | None = None
    withdrawn: bool = False


class OldHeat(Struct):
    """One table of one round of a tournament. Each of its `scores` is a share and an amount of money."""

    table: str
    entrants: list[str]
    game: str | None = None
    scores: list[tuple[int, int] | None] | None = None


class OldTournament(Struct):
    """A tournament's whole state. `drawn` has the tables of each round."""

    name: str
    title: str
    organiser: str
    rounds: int
    clock: int
    variants: list[str] = []
    sprint: bool = False
    deck: dict[str, Any] | None = None
    odds: bool = False
    take_backs: bool = False
    entrants: list[OldEntrant] = []
    drawn: list[list[OldHeat]] = []


def read_tables(db: sqlite3.Connection) -> dict[str, OldTable]:
    """Return the tables that can be read, by name."""
    tables = {}
    for name, state in db.execute("SELECT name, state FROM old_tables").fetchall():
        with suppress(msgspec.DecodeError, UnicodeError):
            tables[name] = msgspec.json.decode(state, type=OldTable)
    return tables


def dump(value: object) -> str:
    """Encode a value as compact JSON."""
    return msgspec.json.encode(value).decode()
