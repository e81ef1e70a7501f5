"""Working out which table someone means by what they typed or pasted, so that a code never becomes a table's name."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from wc_net import codes, text
from wc_net.admission import CodeGuesses
from wc_net.host.guest import Guest
from wc_net.host.registry import Tables
from wc_net.invitation import Invitation, read_invitation
from wc_net.protocol.errors import Code, Refusal, require
from wc_net.storage.store import Store, Unreadable

# Beside a private table's name, this is taken for a mistyped code.
_NEARLY_A_CODE = re.compile(r"(?=.*\d)(?=.*[a-z])[0-9a-z]{6,10}", re.IGNORECASE)


@dataclass(frozen=True)
class Found:
    table: str
    codes: tuple[str, ...] = ()
    """What was offered as its code. If there are any, one has to be right."""


class Finder:
    def __init__(self, store: Store, tables: Tables, guesses: CodeGuesses) -> None:
        self._store = store
        self._tables = tables
        self._guesses = guesses

    def find(self, guest: Guest, invitation: Invitation, code: str) -> Found | None:
        """Find the table that is meant. None means that there is none, and that the words are safe to publish.

        `code` is one that was given apart from the words. Raises Refusal if a code leads to no table.
        """
        name = text.slug(invitation.words)
        if code:
            require(self._exists(guest, name), Code.NO_SUCH_TABLE)
            pasted = read_invitation(code)
            return Found(name, tuple(codes.possible_in(f"{pasted.words} {pasted.rest}")) or (code,))
        # Making a name of long words cuts them short, and may cut off a code.
        may_lose_a_code = len(invitation.words) > text.MAX_TITLE and codes.possible_in(invitation.words)
        if self._exists(guest, name) and not may_lose_a_code:
            return Found(name, tuple(codes.written_in(invitation.rest)))
        return self._find_by_code(guest, invitation)

    def _exists(self, guest: Guest, name: str) -> bool:
        return not self._tables.is_free(name) or name in self._store.tables_of(guest.player.id)

    def _find_by_code(self, guest: Guest, invitation: Invitation) -> Found | None:
        everything = f"{invitation.words} {invitation.rest}"
        names = list(_names_beside_a_code(invitation.words))
        for name in names:
            # A player gets their seat, even with a code that has since been changed.
            if name in self._store.tables_of(guest.player.id) and self._is_private(name):
                return Found(name)
        if possible := codes.possible_in(everything):
            found = self._guesses.look_up(guest.peer.address, lambda: self._table_with(guest, possible))
            if found:
                return found
        if codes.written_in(everything) or any(map(self._is_private, names)):
            raise Refusal(Code.WRONG_CODE)
        name = text.slug(invitation.words)
        return Found(name) if self._exists(guest, name) else None

    def _table_with(self, guest: Guest, possible: list[str]) -> Found | None:
        for code in possible:
            for state in self._store.tables_mentioning(code):
                if code in state.valid_codes and self._exists(guest, state.name):
                    return Found(state.name, (code,))
        return None

    def _is_private(self, name: str) -> bool:
        with suppress(Unreadable):
            state = self._store.table(name)
            return bool(state and state.code)
        return False


def _names_beside_a_code(words: str) -> Iterator[str]:
    """Yield the name that is left when the first or last one or two words are nearly a code."""
    parts = re.findall(r"[^\W_]+", text.ascii_form(words))
    for count in (1, 2):
        for code, name in ((parts[-count:], parts[:-count]), (parts[:count], parts[count:])):
            if name and _NEARLY_A_CODE.fullmatch("".join(code)):
                yield text.slug(" ".join(name))
