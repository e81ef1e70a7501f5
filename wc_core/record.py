"""The game record: reading, checking and writing it. docs/record.md gives the format."""

import json
from collections.abc import Iterator
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from wc_core.actions import Action, Bet, Deal, Move, Roll
from wc_core.components import MAX_SEATS, MIN_SEATS, Card, Symbol, Variant, sorted_variants
from wc_core.events import Event
from wc_core.rules import Rule, RuleError, apply
from wc_core.state import Game, Phase, Race

FORMAT = "winners-circle-record"
VERSION = 1
SPRINT_VERSION = 2
MAX_BYTES = 1 << 20
MAX_NAME = 100

T = TypeVar("T")


class RecordError(ValueError):
    """A record that is unreadable or breaks a rule.

    `place` is where, such as "race 1, move 2". `reason` is a code, and `detail` what was found there.
    """

    def __init__(self, place: str, reason: str, detail: str = "") -> None:
        super().__init__(place, reason, detail)
        self.place = place
        self.reason = reason
        self.detail = detail

    def __str__(self) -> str:
        return ": ".join(part for part in (self.place, self.reason, self.detail) if part)


class Record(Struct, frozen=True):
    """A legal game, or the start of one, with its players' names in seat order."""

    players: tuple[str, ...]
    game: Game

    def steps(self) -> Iterator[tuple[Action, Game, tuple[Event, ...]]]:
        """Replay the game, and yield each action with the game and the events that it led to."""
        game = self.game.unplayed
        for race in self.game.races:
            actions: list[Action] = [Deal(race.field, race.starter)]
            actions += [Bet(bet.horse, bet.units) for bet in race.bets]
            for turn in race.turns:
                actions += [Roll(turn.roll), Move(turn.horse)]
            for action in actions:
                game, events = apply(game, action)
                yield action, game, events


class _RecordJson(Struct):
    """The top level of a record's JSON. Its races are checked one at a time, so that an error can say where it is."""

    players: list[str]
    variants: list[str] = []
    races: list[Any] = []


class _RaceJson(Struct):
    """One race in a record's JSON."""

    field: list[Any]
    starter: str
    bets: list[Any] = []
    moves: list[Any] = []


class _BetJson(Struct):
    """One bet in a record's JSON."""

    horse: int
    chip: int


class _MoveJson(Struct):
    """One turn in a record's JSON."""

    roll: Symbol
    horse: int


def read_record(data: bytes) -> Record:
    """Read and check a record, or raise RecordError."""
    document = _parse_json(data)
    if not isinstance(document, dict) or _normalize(document.get("format")) != FORMAT:
        raise RecordError("", "not-a-record")
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise RecordError("version", "bad-version")
    if version > SPRINT_VERSION:
        raise RecordError("version", "newer-version", str(version))
    top_level = _convert(document, _RecordJson, "")
    players = _check_players(top_level.players)
    variants = [_convert(_normalize(name), Variant, "variants") for name in top_level.variants]
    sprint = False
    if version >= SPRINT_VERSION:
        sprint = _convert(document.get("sprint", False), bool, "sprint")
    game = Game(len(players), sorted_variants(variants), sprint=sprint)
    for number, race in enumerate(top_level.races, 1):
        game = _replay_race(game, players, f"race {number}", race)
    return Record(players, game)


def _parse_json(data: bytes) -> object:
    """Parse JSON, or raise a RecordError that says what is wrong with it."""
    if len(data) > MAX_BYTES:
        raise RecordError("", "too-large")
    try:
        # Given bytes, json tells UTF-8, UTF-16 and UTF-32 apart, with or without a BOM.
        return json.loads(data, parse_float=_parse_decimal)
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


def _parse_decimal(value: str) -> float:
    """Parse a decimal, giving an int if it is whole, because a spreadsheet writes 3 as 3.0."""
    number = float(value)
    return int(number) if number.is_integer() and abs(number) < 2**31 else number


def _normalize(value: object) -> object:
    """Strip and lower-case a string, since a record may be value by hand. Any other value is returned as it is."""
    return value.strip().casefold() if isinstance(value, str) else value


def _convert(value: object, kind: type[T], place: str) -> T:
    """Convert parsed JSON to `kind`, or raise a RecordError at `place`."""
    try:
        return msgspec.convert(value, kind)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise RecordError(place, "malformed", str(error).replace("$.", "")) from None


def _check_players(names: list[str]) -> tuple[str, ...]:
    """Check the number of players and their names, and return the names."""
    if not MIN_SEATS <= len(names) <= MAX_SEATS:
        raise RecordError("players", "player-count", str(len(names)))
    for name in names:
        if not 0 < len(name) <= MAX_NAME:
            raise RecordError("players", "name-length")
        if names.count(name) > 1:
            raise RecordError("players", "name-repeated", name)
    return tuple(names)


def _replay_race(game: Game, players: tuple[str, ...], place: str, document: object) -> Game:
    """Apply one race's deal, bets and moves to the game. `place` names the race in any RecordError."""
    race = _convert(document, _RaceJson, place)
    game = _replay_deal(game, players, place, race)
    for number, entry in enumerate(race.bets, 1):
        bet_place = f"{place}, bet {number}"
        bet = _convert(entry, _BetJson, bet_place)
        game = _replay_action(game, Bet(bet.horse, bet.chip), bet_place, f"chip {bet.chip} on horse {bet.horse}")
    for number, entry in enumerate(race.moves, 1):
        move_place = f"{place}, move {number}"
        if isinstance(entry, dict) and "roll" in entry:
            entry = entry | {"roll": _normalize(entry["roll"])}
        move = _convert(entry, _MoveJson, move_place)
        for action in (Roll(move.roll), Move(move.horse)):
            game = _replay_action(game, action, move_place, f"horse {move.horse}")
    return game


def _replay_deal(game: Game, players: tuple[str, ...], place: str, race: _RaceJson) -> Game:
    """Apply a race's field and starter to the game. The starter's name may differ in case, if that is unambiguous."""
    field = tuple(_convert(card, Card, f"{place}: field, card {n}") for n, card in enumerate(race.field, 1))
    matches = [name for name in players if _normalize(name) == _normalize(race.starter)]
    starter = matches[0] if len(matches) == 1 else race.starter
    if starter not in players:
        raise RecordError(f"{place}: starter", "no-such-player", race.starter)
    try:
        game, _ = apply(game, Deal(field, players.index(starter)))
    except RuleError as error:
        if error.rule is Rule.STARTER_NOT_RICHEST:
            raise RecordError(f"{place}: starter", error.rule, race.starter) from None
        if error.rule in (Rule.GAME_OVER, Rule.RACE_NOT_OVER):
            raise RecordError(place, error.rule) from None
        raise RecordError(f"{place}: field", error.rule) from None
    return game


def _replay_action(game: Game, action: Action, place: str, detail: str) -> Game:
    """Apply an action to the game, and turn a broken rule into a RecordError at `place`."""
    try:
        return apply(game, action)[0]
    except RuleError as error:
        raise RecordError(place, error.rule, detail) from None


def write_record(record: Record) -> str:
    """Return the record as JSON, with a line for each card, bet and move."""
    header = {"format": FORMAT, "version": VERSION, "players": record.players, "variants": record.game.variants}
    if record.game.sprint:
        # A reader of version 1 would take a sprint for an unfinished game.
        header |= {"version": SPRINT_VERSION, "sprint": True}
    header_lines = "".join(f'  "{key}": {_to_json(value)},\n' for key, value in header.items())
    races = ",".join(_format_race(race, record.players) for race in record.game.races)
    return "{\n" + header_lines + '  "races": [' + races + "\n  ]\n}\n"


def _format_race(race: Race, players: tuple[str, ...]) -> str:
    """Return one race as an indented JSON object that starts on a new line."""
    members = [
        _format_list("field", list(race.field)),
        f'      "starter": {_to_json(players[race.starter])}',
        _format_list("bets", [_BetJson(bet.horse, bet.units) for bet in race.bets]),
        _format_list("moves", [_MoveJson(turn.roll, turn.horse) for turn in race.turns]),
    ]
    return "\n    {\n" + ",\n".join(members) + "\n    }"


def _format_list(key: str, items: list[object]) -> str:
    """Return a race's key and its list as indented JSON, with each item on a line of its own."""
    lines = ",".join(f"\n        {_to_json(item)}" for item in items)
    return f'      "{key}": [{lines}\n      ]'


def _to_json(value: object) -> str:
    return json.dumps(msgspec.to_builtins(value), ensure_ascii=False)


def result(record: Record) -> dict[str, Any]:
    """Summarise how the game stands, as `winners-circle replay --json` prints it."""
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
