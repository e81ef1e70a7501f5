"""The link and the ssh command that take a friend to the lobby, a table or a tournament."""

from typing import NamedTuple
from urllib.parse import quote

from wc_net.protocol.messages import Welcome


class Directions(NamedTuple):
    """How to get somewhere on a host. In `play`, nobody else can connect, so there is no link and no command."""

    link: str | None = None
    command_parts: tuple[str, ...] = ()
    """The ssh command, in the pieces between which a line may break."""

    @property
    def command(self) -> str:
        return " ".join(self.command_parts)

    @property
    def lines(self) -> list[str]:
        """The link and the command, or as many of the two as there are."""
        return [line for line in (self.link, self.command) if line]


def to_lobby(me: Welcome | None) -> Directions:
    return _directions(me, "/", "")


def to_table(me: Welcome | None, name: str, code: str | None = None) -> Directions:
    words = f"join {name} {code}" if code else f"join {name}"
    return _directions(me, page_path("join", name, code), words)


def to_tournament(me: Welcome | None, name: str) -> Directions:
    return _directions(me, page_path("tournament", name, None), f"tournament {name}")


def page_path(verb: str, name: str, code: str | None) -> str:
    """Return the path of a table's or a tournament's page, such as `/join/friday#CODE`."""
    path = f"/{verb}/{quote(name, safe='')}"
    # A browser keeps what follows the # to itself, so no server on the way can log a code.
    return f"{path}#{code}" if code else path


def _directions(me: Welcome | None, path: str, ssh_words: str) -> Directions:
    """Put the host's addresses before a page's path, and before the words that follow `ssh HOST`."""
    if me is None:
        return Directions()
    link = me.web + path if me.web else None
    if me.address is None:
        return Directions(link)
    if not ssh_words:
        return Directions(link, (f"ssh -p {me.port}", me.address))
    return Directions(link, (f"ssh -t -p {me.port}", me.address, ssh_words))
