"""Defines who may send a command, and checks it."""

from enum import Enum, auto

from wc_net.host.guest import Guest
from wc_net.protocol.errors import Code, Reason, Refusal, require, require_now
from wc_net.storage import people
from wc_net.storage.people import Flag
from wc_net.storage.store import Store


class Permission(Enum):
    """A kind of guest who may send a command."""

    ANYONE = auto()
    """Any guest, even before `hello`."""
    GREETED = auto()
    """Anyone who has said hello, even if they have yet to be let in."""
    GREETED_PERSON = auto()
    """The same, but not a TV."""
    ADMITTED = auto()
    """Anyone who has been let in."""
    PERSON = auto()
    """The same, but not a TV."""
    OPERATOR = auto()
    AT_TABLE = auto()
    """A player, a watcher or a TV."""
    PERSON_AT_TABLE = auto()
    """The same, but not a TV."""
    SEATED = auto()
    """A player who has a seat at the table where they are."""
    OWNER = auto()
    """The owner of the table where they are. A table with fixed seats has none."""


# A newcomer who has not been let in may use these. Any other command makes them knock.
OPEN_TO_NEWCOMERS = frozenset({Permission.ANYONE, Permission.GREETED, Permission.GREETED_PERSON})
_NOT_FOR_A_TV = frozenset({Permission.GREETED_PERSON, Permission.PERSON, Permission.PERSON_AT_TABLE})
_AT_A_TABLE = frozenset({Permission.AT_TABLE, Permission.PERSON_AT_TABLE, Permission.SEATED, Permission.OWNER})


def check(store: Store, guest: Guest, permission: Permission) -> None:
    """Raise Refusal unless a guest has a permission. The caller has dealt with anyone who must knock."""
    if permission is not Permission.ANYONE:
        require(guest.is_identified, Code.HELLO_FIRST)
    if permission is Permission.OPERATOR:
        require(people.has_flag(store, guest.player.id, Flag.OPERATOR), Code.NOT_OPERATOR)
    if permission in _AT_A_TABLE:
        _check_at_table(guest, permission)
    if permission in _NOT_FOR_A_TV:
        require_now(not guest.tv, Reason.TV)


def _check_at_table(guest: Guest, permission: Permission) -> None:
    """Raise Refusal unless a guest is at a table, and is seated there or owns it if the permission needs that."""
    if guest.table is None:
        raise Refusal(Code.NOT_AT_TABLE)
    state = guest.table.state
    if permission is Permission.OWNER:
        require_now(not state.policy.has_fixed_seats, Reason.TOURNAMENT)
    if permission in (Permission.SEATED, Permission.OWNER):
        require(guest.player.id in state.players, Code.NOT_SEATED)
    if permission is Permission.OWNER:
        require(guest.player.id == state.owner, Code.NOT_OWNER)
