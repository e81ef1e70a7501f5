"""Keeping codes out of the names and titles that everyone sees."""

from wc_net import codes
from wc_net.admission import CodeGuesses
from wc_net.host.devices import Devices
from wc_net.host.guest import Guest
from wc_net.host.identity import People
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code, require
from wc_net.storage.store import Store


class CodeGuard:
    def __init__(self, store: Store, people: People, devices: Devices, guesses: CodeGuesses) -> None:
        self._store = store
        self._people = people
        self._devices = devices
        self._guesses = guesses

    def check(self, guest: Guest, command: c.Command) -> None:
        """Refuse a command that would publish a working code, as when someone types one into the wrong box."""
        if possible := codes.possible_in(_published_by(guest, command)):
            # The answer tells whether a code works, so it counts as a guess.
            works = self._guesses.look_up(guest.peer.address, lambda: any(map(self._works, possible)))
            require(not works, Code.HAS_A_CODE)

    def _works(self, code: str) -> bool:
        opens_a_table = any(state.code == code for state in self._store.tables_mentioning(code))
        return bool(opens_a_table or self._people.with_code(code) or self._devices.owner_of_link(code))


def _published_by(guest: Guest, command: c.Command) -> str:
    match command:
        case c.NewTable() | c.NewTournament() | c.NewSeason() | c.RenameTable():
            return command.title
        case c.Rename() | c.AddCompanion() if command.name != guest.player.name:
            return command.name
        case c.RenamePerson():
            return command.to
    return ""
