"""The words that lead to a table: those that a guest came with, and those that invite a friend."""

from dataclasses import dataclass
from urllib.parse import quote

from wc_net.invitation import MAX_LENGTH
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m


@dataclass(frozen=True)
class Destination:
    """Who is coming, and where they asked to go."""

    name: str
    join: c.Join | None = None
    rejoin_code: str | None = None
    insists: bool = False
    """Whether the name was chosen, and is not a mere suggestion."""
    tv: bool = False
    chat: bool = True
    """Whether a TV shows it."""
    nameless: bool = False
    """Whether a newcomer is asked their name even on the way to a table."""
    again: bool = False
    """Whether this takes the place of their own line, which dropped."""
    tournament: str | None = None

    @property
    def is_somewhere(self) -> bool:
        return bool(self.join or self.tournament)


def join_command(words: str, *, watch: bool = False) -> c.Find:
    """Make the command for whatever a person typed or pasted. The host works out where it leads."""
    return c.Find(words.strip()[:MAX_LENGTH], watch=watch)


def invitation_parts(me: m.Welcome | None, table: str | None, code: str | None = None) -> tuple[str, ...]:
    """What takes a friend to this table, or else to the lobby. There is none for `play`."""
    if me is None or me.address is None:
        return ()
    if table is None:
        return f"ssh -p {me.port}", me.address
    return f"ssh -t -p {me.port}", me.address, f"join {table} {code or ''}".rstrip()


def invitation(me: m.Welcome | None, table: m.TableInfo) -> str | None:
    return " ".join(invitation_parts(me, table.name, table.code)) or None


def table_path(verb: str, table: str, code: str | None) -> str:
    """A browser keeps what follows the # to itself, so no server on the way can log a code."""
    return f"/{verb}/{quote(table, safe='')}" + (f"#{code}" if code else "")


def link(me: m.Welcome | None, table: str | None, code: str | None = None) -> str | None:
    """The same for a browser, if the host admits them."""
    if me is None or me.web is None:
        return None
    return me.web + (table_path("join", table, code) if table else "/")


def tournament_parts(me: m.Welcome | None, name: str) -> tuple[str, ...]:
    return (f"ssh -t -p {me.port}", me.address, f"tournament {name}") if me and me.address else ()


def tournament_invitation(me: m.Welcome | None, name: str) -> str | None:
    return " ".join(tournament_parts(me, name)) or None


def tournament_link(me: m.Welcome | None, name: str) -> str | None:
    return me.web + table_path("tournament", name, None) if me and me.web else None
