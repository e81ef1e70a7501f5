"""Who is connecting, and where they asked to go."""

from dataclasses import dataclass

from wc_net.invitation import MAX_LENGTH
from wc_net.protocol import commands as c


@dataclass(frozen=True)
class Destination:
    """What a guest's ssh command, link or command line asked for."""

    name: str
    join: c.Join | None = None
    rejoin_code: str | None = None
    name_is_explicit: bool = False
    """Whether the name was chosen, and is not a mere suggestion."""
    tv: bool = False
    chat: bool = True
    """Whether a TV shows chat."""
    must_ask_name: bool = False
    """Whether a newcomer is asked their name even on the way to a table."""
    is_a_reconnection: bool = False
    """Whether this connection replaces the guest's own, which dropped."""
    tournament: str | None = None
    lobby: bool = False
    """Whether they asked for the lobby, even if they have a seat somewhere."""
    given_name: str = ""
    """The name that a newcomer gave before their page was reloaded, which they need not be asked for again."""

    @property
    def is_somewhere(self) -> bool:
        """Whether the guest named a table or a tournament."""
        return bool(self.join or self.tournament)


def join_command(words: str, *, watch: bool = False) -> c.Find:
    """Make the command for whatever a person typed or pasted. The host works out where it leads."""
    return c.Find(words.strip()[:MAX_LENGTH], watch=watch)
