"""The words that lead to a table: those that a guest came with, and those that invite a friend."""

from dataclasses import dataclass

from wc_net import codes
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


def join_command(words: str, *, watch: bool = False) -> c.Join:
    """A table's name, as typed, perhaps followed by its code."""
    name, _, last = " ".join(words[:200].split()).rpartition(" ")
    if name and codes.looks_like_code(last):
        return c.Join(name, codes.normal(last), watch)
    return c.Join(words.strip()[:200], "", watch)


def invitation(me: m.Welcome | None, table: m.TableInfo) -> str | None:
    """The line that takes a friend straight to this table."""
    if me is None or me.address is None:
        return None
    return f"ssh -t -p {me.port} {me.address} join {table.name} {table.code or ''}".rstrip()
