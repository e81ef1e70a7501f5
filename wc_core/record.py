"""The game record: reading, checking and writing it. docs/record.md gives the format."""

import json
from collections.abc import Iterator
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from wc_core.actions import Action, Bet, Deal, Move, Roll
from wc_core.components import MAX_SEATS, MIN_SEATS, Card, Symbol, Variant, in_order
from wc_core.events import Event
from wc_core.rules import Rule, RuleError, apply
from wc_core.state import Game, Phase

FORMAT = "winners-circle-record"
VERSION, SPRINT_VERSION = 1, 2
MAX_BYTES = 1 << 20
MAX_NAME = 100

T = TypeVar("T")


class RecordError(ValueError):
    """A record that is unreadable or breaks a rule.

    `place` is where, such as "race 1, move 2". `reason` is a code, and `detail` what was found there.
    """

    def __init__(self, place: str, reason: str, detail: str = "") -> None:
        super().__init__(place, reason, detail)
        self.place, self.reason, self.detail = place, reason, detail

    def __str__(self) -> str:
        return ": ".join(part for part in (self.place, self.reason, self.detail) if part)


class Record(Struct, frozen=True):
    """A legal game, or the start of one."""

    players: tuple[str, ...]
    game: Game

    def steps(self) -> Iterator[tuple[Action, Game, tuple[Event, ...]]]:
        """Each action in turn, with the game and the events that it led to."""
        game = self.game.unplayed
        for race in self.game.races:
            actions: list[Action] = [Deal(race.field, race.starter)]
            actions += [Bet(bet.horse, bet.units) for bet in race.bets]
            for turn in race.turns:
                actions += [Roll(turn.roll), Move(turn.horse)]
            for action in actions:
                game, events = apply(game, action)
                yield action, game, events


class _Head(Struct):
    players: list[str]
    variants: list[str] = []
    races: list[Any] = []


class _Race(Struct):
    field: list[Any]
    starter: str
    bets: list[Any] = []
    moves: list[Any] = []


class _Bet(Struct):
    horse: int
    chip: int


class _Move(Struct):
    roll: Symbol
    horse: int


def read_record(data: bytes) -> Record:
    """Read and check a record, or raise RecordError."""
    document = _parse(data)
    if not isinstance(document, dict) or _word(document.get("format")) != FORMAT:
        raise RecordError("", "not-a-record")
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise RecordError("version", "bad-version")
    if version > SPRINT_VERSION:
        raise RecordError("version", "newer-version", str(version))
    head = _convert(document, _Head, "")
    players = _players(head.players)
    variants = [_convert(_word(name), Variant, "variants") for name in head.variants]
    sprint = version >= SPRINT_VERSION and _convert(document.get("sprint", False), bool, "sprint")
    game = Game(len(players), in_order(variants), sprint=sprint)
    for number, race in enumerate(head.races, 1):
        game = _replay_race(game, players, f"race {number}", race)
    return Record(players, game)


def _parse(data: bytes) -> object:
    if len(data) > MAX_BYTES:
        raise RecordError("", "too-large")
    try:
        # Given bytes, json tells UTF-8, UTF-16 and UTF-32 apart, with or without a BOM.
        return json.loads(data, parse_float=_number)
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise RecordError("", "empty") from None
        raise RecordError(f"line {error.lineno}, column {error.colno}", "not-json", error.msg) from None
    except UnicodeDecodeError as error:
        raise RecordError(f"byte {error.start}", "not-unicode") from None
    except RecursionError:
        raise RecordError("", "too-deep") from None
    except ValueError:
        raise RecordError("", "number-too-long") from None


def _number(typed: str) -> float:
    """A spreadsheet writes 3 as 3.0."""
    number = float(typed)
    return int(number) if number.is_integer() and abs(number) < 2**31 else number


def _word(typed: object) -> object:
    """One of the format's own words, as it may be typed by hand."""
    return typed.strip().casefold() if isinstance(typed, str) else typed


def _convert(value: object, kind: type[T], place: str) -> T:
    try:
        return msgspec.convert(value, kind)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise RecordError(place, "malformed", str(error).replace("$.", "")) from None


def _players(names: list[str]) -> tuple[str, ...]:
    if not MIN_SEATS <= len(names) <= MAX_SEATS:
        raise RecordError("players", "player-count", str(len(names)))
    for name in names:
        if not 0 < len(name) <= MAX_NAME:
            raise RecordError("players", "name-length")
        if names.count(name) > 1:
            raise RecordError("players", "name-repeated", name)
    return tuple(names)


def _replay_race(game: Game, players: tuple[str, ...], place: str, document: object) -> Game:
    race = _convert(document, _Race, place)
    field = tuple(_convert(card, Card, f"{place}: field, card {n}") for n, card in enumerate(race.field, 1))
    alike = [name for name in players if _word(name) == _word(race.starter)]
    starter = alike[0] if len(alike) == 1 else race.starter
    if starter not in players:
        raise RecordError(f"{place}: starter", "no-such-player", race.starter)
    try:
        game, _ = apply(game, Deal(field, players.index(starter)))
    except RuleError as error:
        if error.rule is Rule.STARTER_NOT_RICHEST:
            raise RecordError(f"{place}: starter", error.rule, race.starter) from None
        whole_race = error.rule in (Rule.GAME_OVER, Rule.RACE_NOT_OVER)
        raise RecordError(place if whole_race else f"{place}: field", error.rule) from None
    for number, entry in enumerate(race.bets, 1):
        here = f"{place}, bet {number}"
        bet = _convert(entry, _Bet, here)
        game = _play(game, Bet(bet.horse, bet.chip), here, f"chip {bet.chip} on horse {bet.horse}")
    for number, entry in enumerate(race.moves, 1):
        here = f"{place}, move {number}"
        typed = entry | {"roll": _word(entry["roll"])} if isinstance(entry, dict) and "roll" in entry else entry
        move = _convert(typed, _Move, here)
        for action in (Roll(move.roll), Move(move.horse)):
            game = _play(game, action, here, f"horse {move.horse}")
    return game


def _play(game: Game, action: Action, place: str, detail: str) -> Game:
    try:
        return apply(game, action)[0]
    except RuleError as error:
        raise RecordError(place, error.rule, detail) from None


def write_record(record: Record) -> str:
    """The record as JSON, with a line for each card, bet and move."""

    def dump(value: object) -> str:
        return json.dumps(msgspec.to_builtins(value), ensure_ascii=False)

    def block(key: str, items: list[object]) -> str:
        return f'      "{key}": [' + ",".join(f"\n        {dump(item)}" for item in items) + "\n      ]"

    races = [
        ",\n".join(
            [
                block("field", list(race.field)),
                f'      "starter": {dump(record.players[race.starter])}',
                block("bets", [_Bet(bet.horse, bet.units) for bet in race.bets]),
                block("moves", [_Move(turn.roll, turn.horse) for turn in race.turns]),
            ]
        )
        for race in record.game.races
    ]
    head = {"format": FORMAT, "version": VERSION, "players": record.players, "variants": record.game.variants}
    if record.game.sprint:
        # A reader of version 1 would take it for an unfinished game.
        head |= {"version": SPRINT_VERSION, "sprint": True}
    lines = [f'  "{key}": {dump(value)},\n' for key, value in head.items()]
    return "{\n" + "".join(lines) + '  "races": [' + ",".join(f"\n    {{\n{r}\n    }}" for r in races) + "\n  ]\n}\n"


def result(record: Record) -> dict[str, Any]:
    """How the game stands, as `winners-circle replay --json` prints it."""
    game = record.game
    return {
        "finished": game.phase is Phase.FINISHED,
        "money": list(game.money),
        "winners": [record.players[seat] for seat in game.winners],
        "races": [
            {
                "positions": list(race.positions),
                "podium": list(race.podium),
                "pace": race.pace,
                "last": race.payout.last if race.payout else None,
                "won": list(race.payout.won) if race.payout else None,
                "fined": list(race.payout.fined) if race.payout else None,
            }
            for race in game.races
        ],
    }
