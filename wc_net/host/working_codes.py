"""Looks for working codes in what people type, so that none is published in a name or a title."""

from collections.abc import Iterator
from dataclasses import dataclass

from wc_net import codes
from wc_net.admission import CodeGuesses
from wc_net.host.devices import Devices
from wc_net.host.guest import Guest
from wc_net.host.people import People
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code, Refusal, require
from wc_net.storage import tables
from wc_net.storage.store import Store

# A search for a mistyped code tries about a thousand codes at once, so it covers few tables.
_TABLES_SEARCHED_FOR_A_TYPO = 20


@dataclass(frozen=True)
class FoundCode:
    """A working code that was found in a text, perhaps with a typo in it."""

    table: str | None = None
    """The table that it opens. None for a player's code, and for a table's that has a typo in it."""
    code: str = ""


class WorkingCodes:
    """Searches text for the table codes, rejoin codes and link codes that work at present."""

    def __init__(self, store: Store, people: People, devices: Devices, guesses: CodeGuesses) -> None:
        self._store = store
        self._people = people
        self._devices = devices
        self._guesses = guesses

    def find(self, guest: Guest, text: str) -> FoundCode | None:
        """Return a working code that is in a text, even with a typo, or None.

        The answer reveals whether a code works, so a miss counts as a wrong guess. Raises Refusal if the guest's
        address has no guesses left.
        """
        possible = codes.possible_in(text)
        typos = codes.possible_typos_in(text)
        if not (possible or typos):
            return None
        # A TV asks again and again for a table that is not open yet.
        is_new_guess = text != guest.last_guess
        if is_new_guess:
            self._guesses.require_one_left(guest.peer.address)
        found = list(self._exact_matches(possible))
        has_missed = not found or len(found) < len(possible)
        if is_new_guess and has_missed:
            self._guesses.use_one(guest.peer.address)
            guest.last_guess = text
        if found:
            return found[0]
        # The first screen takes a 2 or a 3 for a choice of language, and stored rejoin codes may begin with one.
        if any(self._people.with_code(digit + typo) for typo in typos for digit in "23"):
            return FoundCode()
        recent = tables.recent_codes(self._store, _TABLES_SEARCHED_FOR_A_TYPO)
        is_mistyped = any(codes.is_typo_of(typo, code) for typo in typos for code in recent)
        return FoundCode() if is_mistyped else None

    def refuse_publishing(self, guest: Guest, command: c.Command) -> None:
        """Refuse a command that would publish a code, as when someone types one into the wrong box."""
        require(self.find(guest, _text_published_by(guest, command)) is None, Code.HAS_A_CODE)

    def is_safe_to_publish(self, guest: Guest, text: str) -> bool:
        """Return whether a text is known to have no working code. With no guesses left, that cannot be known."""
        try:
            return self.find(guest, text) is None
        except Refusal:
            return False

    def table_opened_by(self, code: str) -> str | None:
        """Return the name of the table that has this code. The caller counts the guess."""
        return tables.name_for_code(self._store, code) if codes.looks_like_code(code) else None

    def _exact_matches(self, possible: list[str]) -> Iterator[FoundCode]:
        """Yield a result for each of these codes that belongs to a table, a player or a link."""
        for code in possible:
            if table := self.table_opened_by(code):
                yield FoundCode(table, code)
            elif self._people.with_code(code) or self._devices.owner_of_link(code):
                yield FoundCode()


def _text_published_by(guest: Guest, command: c.Command) -> str:
    """Return the name or title that a command would show to other people, or an empty string."""
    match command:
        case c.NewTable() | c.NewTournament() | c.NewSeason() | c.RenameTable():
            return command.title
        case c.Rename() | c.AddCompanion() if command.name != guest.player.name:
            return command.name
        case c.RenamePerson():
            return command.to
    return ""
