"""The JSON that data folders 1 to 3 hold."""

import sqlite3
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct


class Chat(Struct):
    name: str
    text: str = ""
    reaction: str | None = None
    phrase: str | None = None


class Seat(Struct):
    name: str
    player: str | None = None
    level: str = "steady"
    program: bool = False
    ready: bool = False
    wins: int = 0
    taken_over: bool = False
    helped: bool = False
    dozes: bool = False


class Departure(Struct):
    seat: int
    player: str
    taken_by: str | None = None


class Ending(Struct):
    game: str
    seen: dict[str, int]
    stood_in: list[Any]


class Fixture(Struct):
    tournament: str
    last_round: bool


class Table(Struct):
    name: str
    title: str
    owner: str | None = None
    stage: str = "waiting"
    seats: list[Seat] = []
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
    departures: list[Departure] = []
    stood_in: list[Any] = []
    seen: dict[str, int] = {}
    awaited: str | None = None
    wait: bool = False
    take_backs: bool = True
    asks: list[dict[str, Any]] = []
    rolls_due: list[str] = []
    unrated: bool = False
    advantaged: list[str] = []
    ended: Ending | None = None
    sprint: bool = False
    deck: dict[str, Any] | None = None
    fixture: Fixture | None = None
    game: str | None = None
    games: int = 0
    race: int = 0
    seq: int = 0


class Entrant(Struct):
    id: str
    level: str | None = None
    withdrawn: bool = False


class Heat(Struct):
    table: str
    entrants: list[str]
    game: str | None = None
    scores: list[tuple[int, int] | None] | None = None


class Tournament(Struct):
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
    entrants: list[Entrant] = []
    drawn: list[list[Heat]] = []


def read_tables(db: sqlite3.Connection) -> dict[str, Table]:
    """Return the tables that can be read, by name."""
    tables = {}
    for name, state in db.execute("SELECT name, state FROM old_tables").fetchall():
        with suppress(msgspec.DecodeError, UnicodeError):
            tables[name] = msgspec.json.decode(state, type=Table)
    return tables


def dump(value: object) -> str:
    return msgspec.json.encode(value).decode()
