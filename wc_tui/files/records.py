"""Reading and writing game records as files."""

from collections.abc import Iterator
from pathlib import Path

from wc_core import record as records
from wc_core.record import Record, RecordError
from wc_core.rules import Rule
from wc_tui.errors import BAD_INPUT, CommandError

_MAX_DETAIL = 200
RECORD_ERROR_TEXTS: dict[str, str] = {
    "empty": "the file is empty",
    "too-large": "the file is larger than 1 MiB, and no record is",
    "too-deep": "the JSON is nested too deeply to be a record",
    "number-too-long": "a number has far too many digits",
    "not-unicode": "the file is not UTF-8 or UTF-16 text. Save it as UTF-8",
    "not-json": "this is not valid JSON",
    "not-a-record": f'this is not a game record: it has no "format": "{records.FORMAT}"',
    "bad-version": "it must be a whole number from 1 up",
    "newer-version": f"this release reads version {records.VERSION}. Upgrade it to read this newer version",
    "malformed": "a value is missing or wrong",
    "player-count": "a game has 2 to 6 players",
    "name-length": f"a name has 1 to {records.MAX_NAME} characters",
    "name-repeated": "two players have the same name",
    "no-such-player": "no player has that name",
    Rule.GAME_OVER: "a game has only three races, and a sprint one",
    Rule.RACE_OVER: "the race is over, since three horses are home",
    Rule.RACE_NOT_OVER: "the race before it is not over",
    Rule.BETS_OPEN: "not every chip has been placed yet",
    Rule.BETS_CLOSED: "every chip has already been placed",
    Rule.NOT_ROLLED: "the die has not been rolled",
    Rule.ALREADY_ROLLED: "the die has already been rolled",
    Rule.FIELD_SIZE: "a field has exactly seven cards",
    Rule.CARD_USED: "a card is dealt twice in this game",
    Rule.EQUAL_HEADS: "two cards have the same head value, which diverse-field forbids",
    Rule.STARTER_NOT_RICHEST: "the starter must be one of the richest players",
    Rule.NO_SUCH_HORSE: "horses are numbered 1 to 7",
    Rule.NO_SUCH_CHIP: "the player does not hold that chip",
    Rule.ALREADY_BACKED: "the player has already backed that horse",
    Rule.ALREADY_MOVED: "that horse has already moved in this round",
    Rule.ALREADY_HOME: "that horse is already home",
}


def read_record_file(path: Path) -> Record:
    """Read and check a record, or raise CommandError saying where it is wrong and why."""
    try:
        with path.open("rb") as file:
            return records.read_record(file.read(records.MAX_BYTES + 1))
    except OSError as error:
        raise CommandError(f"cannot read {path}: {error.strerror}.", BAD_INPUT) from None
    except RecordError as error:
        where = f"{path}: {error.place}" if error.place else str(path)
        detail = f" ({error.detail[:_MAX_DETAIL]})" if error.detail else ""
        raise CommandError(f"{where}: {RECORD_ERROR_TEXTS[error.reason]}{detail}.", BAD_INPUT) from None


def write_record_file(path: Path, record: Record) -> None:
    """Save a record as UTF-8, or raise CommandError."""
    try:
        path.write_bytes(records.write_record(record).encode())
    except OSError as error:
        raise CommandError(f"cannot write {path}: {error.strerror}.") from None


def new_record_paths(folder: Path, count: int) -> Iterator[Path]:
    """Make the folder, and return paths for `count` records in it, numbered after any that are already there."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        suffixes = [path.stem.removeprefix("game-") for path in folder.glob("game-*.json")]
    except OSError as error:
        raise CommandError(f"cannot write records to {folder}: {error.strerror}.") from None
    numbers = [int(suffix) for suffix in suffixes if suffix.isdecimal()]
    first = max(numbers, default=0) + 1
    return (folder / f"game-{number:06}.json" for number in range(first, first + count))
