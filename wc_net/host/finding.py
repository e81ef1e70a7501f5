"""Works out which table someone means by what they typed or pasted."""

import re
from dataclasses import dataclass

from wc_net import codes, text
from wc_net.host.guest import Guest
from wc_net.host.registry import Tables
from wc_net.host.working_codes import WorkingCodes
from wc_net.invitation import Invitation, read_invitation
from wc_net.protocol.errors import Code, Refusal, require
from wc_net.storage import tables
from wc_net.storage.store import Store


@dataclass(frozen=True)
class FoundTable:
    """The name of the table that a guest meant, with any codes that they gave for it."""

    table: str
    codes: tuple[str, ...] = ()
    """The texts that may be its code. If there are any, one of them has to be right."""


class TableFinder:
    """Finds a table by its name or its code, without letting a mistyped code become a new table's name."""

    def __init__(self, store: Store, all_tables: Tables, working_codes: WorkingCodes) -> None:
        self._store = store
        self._tables = all_tables
        self._working_codes = working_codes

    def find(self, guest: Guest, invitation: Invitation, code: str) -> FoundTable | None:
        """Return the table that an invitation means, or None if there is none and its words can safely name a new one.

        `code` is a code that was given separately from the invitation. Raises Refusal if a code leads to no table.
        """
        name = text.slug(invitation.words)
        exists = self._table_exists(guest, name)
        if code:
            require(exists, Code.NO_SUCH_TABLE)
            possible_codes = tuple(codes.possible_in(read_invitation(code).whole))
            return FoundTable(name, possible_codes or (code,))
        # Making a name of long words cuts them short, and may cut off a code.
        may_lose_a_code = len(invitation.words) > text.MAX_TITLE and codes.possible_in(invitation.words)
        if exists and not may_lose_a_code:
            return FoundTable(name, tuple(codes.written_in(invitation.rest)))
        by_code = self._find_by_code(guest, invitation)
        if by_code:
            return by_code
        return FoundTable(name) if exists else None

    def _table_exists(self, guest: Guest, name: str) -> bool:
        """Return whether a table has this name. An abandoned table counts only for its own players."""
        return not self._tables.is_free(name) or name in tables.of_player(self._store, guest.player.id)

    def _find_by_code(self, guest: Guest, invitation: Invitation) -> FoundTable | None:
        """Return the table whose code is in an invitation, or None if nothing in it looks like a code.

        Raises Refusal if it has a wrong code, a player's code or part of a code.
        """
        # A player gets their seat, even with a code that has since been changed.
        *others, last = invitation.words.split() or [""]
        name = text.slug(" ".join(others))
        if codes.looks_like_code(last) and name in tables.of_player(self._store, guest.player.id):
            return FoundTable(name)
        found = self._working_codes.find(guest, invitation.whole)
        if found and found.table and self._table_exists(guest, found.table):
            return FoundTable(found.table, (found.code,))
        if found or codes.written_in(invitation.whole) or self._has_part_of_a_code(invitation.words):
            raise Refusal(Code.WRONG_CODE)
        return None

    def _has_part_of_a_code(self, words: str) -> bool:
        """Return whether the words seem to end in an incomplete code.

        It goes by their shape alone. Comparing a part with real codes would let one be guessed a piece at a time.
        """
        if codes.is_cut_short(words):
            return True
        parts = re.findall(r"[^\W_]+", words)
        # The last part or two may be the start of a code, after a private table's name.
        for count in (1, 2):
            name = text.slug(" ".join(parts[:-count]))
            if codes.begins_like_code("".join(parts[-count:])) and self._is_private(name):
                return True
        return False

    def _is_private(self, name: str) -> bool:
        table = tables.find(self._store, name)
        return bool(table and table.code)
