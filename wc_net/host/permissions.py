"""Who may send a command."""

from enum import IntEnum, auto

from wc_net.host.guest import Guest
from wc_net.protocol.errors import Code, Reason, Refusal, require, require_now
from wc_net.storage import people
from wc_net.storage.people import Flag
from wc_net.storage.store import Store


class Permission(IntEnum):
    ANYONE = auto()
    """Even before `hello`."""
    GREETED = auto()
    """Anyone who has said hello, even if they have yet to be let in."""
    GREETED_PERSON = auto()
    """The same, but not a TV."""
    ADMITTED = auto()
    """Anyone who has been let in. This and all below it make a newcomer knock."""
    PERSON = auto()
    """The same, but not a TV."""
    OPERATOR = auto()
    AT_TABLE = auto()
    """A player, a watcher or a TV."""
    PERSON_AT_TABLE = auto()
    SEATED = auto()
    OWNER = auto()


def check(store: Store, guest: Guest, permission: Permission) -> None:
    """Raise Refusal unless a guest has a permission. The caller has dealt with anyone who must knock."""
    if permission >= Permission.GREETED:
        require(guest.is_identified, Code.HELLO_FIRST)
    if permission is Permission.OPERATOR:
        require(people.has_flag(store, guest.player.id, Flag.OPERATOR), Code.NOT_OPERATOR)
    if permission >= Permission.AT_TABLE:
        _check_at_table(guest, permission)
    if permission in (Permission.GREETED_PERSON, Permission.PERSON, Permission.PERSON_AT_TABLE):
        require_now(not guest.tv, Reason.TV)


def _check_at_table(guest: Guest, permission: Permission) -> None:
    if guest.table is None:
        raise Refusal(Code.NOT_AT_TABLE)
    state = guest.table.state
    if permission is Permission.OWNER:
        require_now(not state.policy.has_fixed_seats, Reason.TOURNAMENT)
    if permission >= Permission.SEATED:
        require(guest.player.id in state.players, Code.NOT_SEATED)
    if permission is Permission.OWNER:
        require(guest.player.id == state.owner, Code.NOT_OWNER)
