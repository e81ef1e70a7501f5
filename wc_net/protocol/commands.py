"""What a client may send. None of these can hold a roll or a deal: chance is the host's alone."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta, Struct, defstruct
from msgspec.structs import replace

from wc_core.bots import Level
from wc_core.components import Chip, Horse, SeatIndex, Variant
from wc_net.protocol.options import OPTION_TYPES

Count = Annotated[int, Meta(ge=0, lt=2**31)]
Word = Annotated[str, Meta(max_length=32)]
Settings = Annotated[dict[Word, Word], Meta(max_length=24)]
MAX_ROUNDS = 20
Rounds = Annotated[int, Meta(ge=1, le=MAX_ROUNDS)]
Reaction = Literal["cheer", "groan"]


class Command(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: Count = 0


if TYPE_CHECKING:
    _WithOptions = Command
else:
    # Each of `TableOptions`, with None for one that is to stay as it is.
    _OPTIONAL = [(name, kind | None, None) for name, kind in OPTION_TYPES.items()]
    _WithOptions = defstruct("_WithOptions", _OPTIONAL, bases=(Command,), frozen=True, kw_only=True)


class Hello(Command, frozen=True, tag="hello"):
    versions: tuple[Count, ...]
    name: str = ""
    program: bool = False
    tv: bool = False
    """A screen for the room. It is nobody, whatever key it came with, and can only watch."""


class Ping(Command, frozen=True, tag="ping"):
    pass


class Rename(Command, frozen=True, tag="rename"):
    name: str


class LinkUse(StrEnum):
    """What `rejoin` does with a link's code."""

    LINK = "link"
    ASK = "ask"
    """Link, unless this device is another player already. Then only answer with `MergeOffer`."""
    BORROW = "borrow"
    """Be that player on this connection alone."""


class Rejoin(Command, frozen=True, tag="rejoin"):
    code: str
    use: LinkUse = LinkUse.LINK


class SaveSettings(Command, frozen=True, tag="settings"):
    settings: Settings


class Browse(Command, frozen=True, tag="browse"):
    """Go to the lobby. A seat in a running game is kept, unless it is given up."""

    give_up: bool = False


class Join(Command, frozen=True, tag="join"):
    table: str
    """A name, a code, both, or a pasted link or ssh line."""
    code: str = ""
    watch: bool = False

    @property
    def may_make(self) -> bool:
        """Whether a new name makes a table."""
        return True


class Find(Join, frozen=True, tag="find"):
    """Join whatever a person named. A tournament's name is answered with `TournamentFound`."""

    make: bool = True

    @property
    def may_make(self) -> bool:
        return self.make


class NewTable(Command, frozen=True, tag="new-table"):
    title: str = ""
    private: bool = False


class QuickGame(Command, frozen=True, tag="quick-game"):
    level: Level = Level.STEADY
    sprint: bool = False


class NewTournament(_WithOptions, frozen=True, tag="new-tournament"):
    title: str = ""
    rounds: Rounds = 3
    deck: bool | None = None


class Enter(Command, frozen=True, tag="enter"):
    """Enter a tournament, or come back to it."""

    tournament: str


class Follow(Command, frozen=True, tag="follow"):
    """Leave any table, and hear how a tournament goes, without entering it."""

    tournament: str


class Withdraw(Command, frozen=True, tag="withdraw"):
    """This and the next two mean the tournament being followed, unless they name another."""

    tournament: str = ""


class StartTournament(Command, frozen=True, tag="start-tournament"):
    tournament: str = ""


class EndTournament(Command, frozen=True, tag="end-tournament"):
    tournament: str = ""


class AskSeason(Command, frozen=True, tag="season"):
    number: Count = 0
    """From 1. Without it, the present one."""


class NewSeason(Command, frozen=True, tag="new-season"):
    title: str = ""


class AskHistory(Command, frozen=True, tag="history"):
    pass


class AskRecord(Command, frozen=True, tag="record"):
    game: Word


class AskReview(Command, frozen=True, tag="review"):
    game: Word


class AskTurns(Command, frozen=True, tag="turns"):
    """The tables at which it is this key's turn. It needs no `hello`."""


class Claim(Command, frozen=True, tag="claim"):
    """Ask a table for the seat of the absent player whose name this newcomer gave."""


class AskLink(Command, frozen=True, tag="link"):
    pass


class AskProfile(Command, frozen=True, tag="profile"):
    pass


class DropDevice(Command, frozen=True, tag="drop-device"):
    device: Word


class NewCode(Command, frozen=True, tag="new-code"):
    pass


class Erase(Command, frozen=True, tag="erase"):
    pass


class Mute(Command, frozen=True, tag="mute"):
    """For oneself only."""

    name: str
    on: bool = True


class AskClub(Command, frozen=True, tag="club"):
    pass


class Silence(Command, frozen=True, tag="silence"):
    """Mute someone for everyone."""

    name: str
    on: bool = True


class Ban(Command, frozen=True, tag="ban"):
    name: str


class Unban(Command, frozen=True, tag="unban"):
    name: str


class RenamePerson(Command, frozen=True, tag="rename-person"):
    name: str
    to: str


class WipeChat(Command, frozen=True, tag="wipe"):
    name: str


class RenameTable(Command, frozen=True, tag="rename-table"):
    table: str
    title: str


class CloseTable(Command, frozen=True, tag="close-table"):
    table: str


class Announce(Command, frozen=True, tag="announce"):
    text: str


class Door(Command, frozen=True, tag="door"):
    knock: bool


class LetIn(Command, frozen=True, tag="let-in"):
    name: str
    agree: bool = True


class Ready(Command, frozen=True, tag="ready"):
    """In the waiting room, ready to start. After a game, ready for a rematch."""

    ready: bool = True


class Sit(Command, frozen=True, tag="sit"):
    """A watcher takes a bot's seat, or without `seat` a free one."""

    seat: SeatIndex | None = None


class TakeOver(Command, frozen=True, tag="take-over"):
    """Ask that a stalled table be taken from its owner."""


class TakeBack(Command, frozen=True, tag="take-back"):
    pass


class Answer(Command, frozen=True, tag="answer"):
    agree: bool


class AddBot(Command, frozen=True, tag="add-bot"):
    level: Level = Level.STEADY


class AddCompanion(Command, frozen=True, tag="add-companion"):
    """One more person at this keyboard."""

    name: str


class Remove(Command, frozen=True, tag="remove"):
    name: str


class GiveSeat(Command, frozen=True, tag="give-seat"):
    """Give an idle seat to a watcher, or without `watcher` to a bot."""

    seat: SeatIndex
    watcher: str | None = None


class Configure(_WithOptions, frozen=True, tag="configure"):
    private: bool | None = None
    paused: bool | None = None
    deck: bool | None = None
    """Whether to play with the host's own horses."""
    rounds: Rounds | None = None
    """For a tournament."""


class Assist(Command, frozen=True, tag="assist"):
    """Give one seat odds and hints, or take them away."""

    seat: SeatIndex
    on: bool = True


class Say(Command, frozen=True, tag="say"):
    """`phrase` names a stock phrase, which `text` spells out for whoever does not know it."""

    text: str
    phrase: Word = ""


class React(Command, frozen=True, tag="react"):
    reaction: Reaction


class PlaceBet(Command, frozen=True, tag="bet"):
    seq: Count
    horse: Horse
    chip: Chip
    seat: SeatIndex | None = None


class RollDie(Command, frozen=True, tag="roll"):
    seq: Count
    seat: SeatIndex | None = None


class MoveHorse(Command, frozen=True, tag="move"):
    seq: Count
    horse: Horse
    seat: SeatIndex | None = None


class NextRace(Command, frozen=True, tag="next-race"):
    seq: Count


class AskAdvice(Command, frozen=True, tag="advice"):
    seq: Count
    hint: bool = False


Play = PlaceBet | RollDie | MoveHorse
Offered = Play | NextRace | Ready
Going = Browse | Join | QuickGame | Enter | Follow
COMMANDS: tuple[type[Command], ...] = tuple(
    kind
    for kind in globals().copy().values()
    if isinstance(kind, type) and issubclass(kind, Command) and kind.__struct_config__.tag
)


def change_option(name: str, value: object) -> Configure:
    """Return the command that sets one of `TableOptions`."""
    return replace(Configure(), **{name: value})


def toggle_variant(variants: tuple[Variant, ...], variant: Variant) -> Configure:
    return change_option("variants", tuple({*variants} ^ {variant}))
