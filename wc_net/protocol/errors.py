"""The codes with which the host refuses a command. It sends no words, since players may read different languages."""

from enum import StrEnum


class Code(StrEnum):
    """Why a command was refused, or why a connection or a stay at a table has ended."""

    # The frame or the message.
    FRAME_TOO_LARGE = "frame-too-large"
    FRAME_CUT_SHORT = "frame-cut-short"
    BAD_FRAME = "bad-frame"
    BAD_MESSAGE = "bad-message"
    UNKNOWN_TYPE = "unknown-type"
    HELLO_FIRST = "hello-first"
    UNSUPPORTED_VERSION = "unsupported-version"
    # The end of a connection, or of a stay at a table.
    HOST_STOPPED = "host-stopped"
    REPLACED = "replaced"
    FLOOD = "flood"
    REMOVED = "removed"
    TABLE_CLOSED = "table-closed"
    BANNED = "banned"
    TURNED_AWAY = "not-let-in"
    ERASED = "erased"
    # People and tables.
    EMPTY_TEXT = "empty-text"
    WRONG_CODE = "wrong-code"
    CODE_NEEDED = "code-needed"
    HAS_A_CODE = "has-a-code"
    TOO_MANY_GUESSES = "too-many-guesses"
    TOO_FAST = "too-fast"
    TOO_MANY_TABLES = "too-many-tables"
    HOST_FULL = "host-full"
    TABLE_EXISTS = "table-exists"
    NO_SUCH_TABLE = "no-such-table"
    NO_SUCH_GAME = "no-such-game"
    NO_SUCH_SEAT = "no-such-seat"
    NO_SUCH_WATCHER = "no-such-watcher"
    TABLE_FULL = "table-full"
    SEAT_TAKEN = "seat-taken"
    NOBODY_HERE = "nobody-here"
    NOT_AT_TABLE = "not-at-table"
    NOT_SEATED = "not-seated"
    NOT_OWNER = "not-owner"
    NOT_IDLE = "not-idle"
    NOT_NOW = "not-now"
    NOT_OPERATOR = "not-operator"
    NO_SUCH_PERSON = "no-such-person"
    NO_SUCH_DEVICE = "no-such-device"
    TOO_MANY_DEVICES = "too-many-devices"
    MUTED = "muted"
    KNOCK = "knock"
    NO_ALERTS = "no-alerts"
    # Tournaments and house rules.
    NO_SUCH_TOURNAMENT = "no-such-tournament"
    NO_SUCH_SEASON = "no-such-season"
    NOT_ORGANISER = "not-organiser"
    TOO_FEW = "too-few-entrants"
    TOURNAMENT_FULL = "tournament-full"
    TOO_LATE = "too-late"
    ENTERED_ELSEWHERE = "entered-elsewhere"
    TOO_MANY_TOURNAMENTS = "too-many-tournaments"
    NO_DECK = "no-deck"
    DECK_NOT_DIVERSE = "deck-not-diverse"
    # Play.
    STALE = "stale"
    NOT_YOUR_TURN = "not-your-turn"
    NOT_YOUR_SEAT = "not-your-seat"
    ILLEGAL = "illegal"
    PAUSED = "paused"
    ODDS_OFF = "odds-off"
    # The host itself.
    BUSY = "busy"
    NOT_SAVED = "not-saved"
    UNREADABLE = "unreadable"
    INTERNAL = "internal"


class Reason(StrEnum):
    """A finer reason that may accompany a `Code`. A client that does not know the reason still has the code."""

    HIDDEN_CHIPS = "hidden-chips"
    LINE_DROPPED = "line-dropped"
    TV = "tv"
    FINAL = "final"
    TAKE_BACKS_OFF = "take-backs-off"
    ASKED_ENOUGH = "asked-enough"
    WAITS = "waits"
    TOURNAMENT = "tournament"
    TABLE_CODE = "table-code"
    GREETED = "greeted"
    DEVICE_ADDED = "device-added"
    BETWEEN_ROUNDS = "between-rounds"
    DAILY = "daily"
    PLAY_YOUR_OWN_FIRST = "play-your-own-first"
    YOURSELF = "yourself"
    TOO_MANY_MUTED = "too-many-muted"
    SAME_DEVICE = "same-device"
    DEVICE_IN_USE = "device-in-use"
    DEVICE_IS_OPERATOR = "device-is-operator"
    DEVICE_IS_MUTED = "device-is-muted"
    DEVICE_IS_BANNED = "device-is-banned"
    TWO_TOURNAMENTS = "two-tournaments"
    KNOCKING = "knocking"
    OPERATOR = "operator"
    GAME_RUNNING = "game-running"
    NO_GAME = "no-game"
    NO_RACE = "no-race"
    NO_PAYOUT = "no-payout"
    STALLED = "stalled"
    NOT_STALLED = "not-stalled"
    KEYBOARD_FULL = "keyboard-full"
    SEATED = "seated"
    BOT_SEAT = "bot-seat"
    NOT_ASKED = "not-asked"
    NOT_GATHERING = "not-gathering"
    NO_LATECOMER = "no-latecomer"
    NOT_ENTERED = "not-entered"
    STARTED = "started"
    NOT_STARTED = "not-started"
    OVER = "over"
    HELD = "held"
    ROUND_DRAWN = "round-drawn"
    SCORED = "scored"
    TOO_FEW_NAMES = "too-few-names"
    AT_ANOTHER_TABLE = "at-another-table"


class Refusal(Exception):
    """The host refused a command. `code` says why, and docs/protocol.md lists the codes."""

    def __init__(self, code: str, reason: str | None = None, seconds: int | None = None) -> None:
        super().__init__(str(code))
        self.code = code
        self.reason = reason
        self.seconds = seconds


def require(condition: object, code: Code) -> None:
    """Raise a Refusal with this code, unless the condition holds."""
    if not condition:
        raise Refusal(code)


def require_now(condition: object, reason: Reason) -> None:
    """Raise a `not-now` Refusal with this reason, unless the condition holds."""
    if not condition:
        raise Refusal(Code.NOT_NOW, reason)
