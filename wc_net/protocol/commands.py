"""What a client may send. None of these can hold a roll or a deal: chance is the host's alone."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from wc_core.bots import Level
from wc_core.components import Chip, Horse, SeatIndex, Variant

Count = Annotated[int, Meta(ge=0, lt=2**31)]
Word = Annotated[str, Meta(max_length=32)]
Settings = Annotated[dict[Word, Word], Meta(max_length=24)]
MAX_ROUNDS = 20
Rounds = Annotated[int, Meta(ge=1, le=MAX_ROUNDS)]
Seconds = Annotated[int, Meta(ge=0, le=600)]
Reaction = Literal["cheer", "groan"]


class _Command(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: Count = 0


class Hello(_Command, frozen=True, tag="hello"):
    versions: tuple[Count, ...]
    name: str = ""
    program: bool = False
    tv: bool = False
    """A screen for the room. It is nobody, whatever key it came with, and can only watch."""


class Ping(_Command, frozen=True, tag="ping"):
    pass


class Rename(_Command, frozen=True, tag="rename"):
    name: str


class Rejoin(_Command, frozen=True, tag="rejoin"):
    code: str


class SaveSettings(_Command, frozen=True, tag="settings"):
    settings: Settings


class Browse(_Command, frozen=True, tag="browse"):
    """Go to the lobby. A seat in a running game is kept, unless it is given up."""

    give_up: bool = False


class Join(_Command, frozen=True, tag="join"):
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


class NewTable(_Command, frozen=True, tag="new-table"):
    title: str = ""
    private: bool = False


class QuickGame(_Command, frozen=True, tag="quick-game"):
    level: Level = Level.STEADY
    sprint: bool = False


class NewTournament(_Command, frozen=True, tag="new-tournament"):
    title: str = ""
    rounds: Rounds = 3
    variants: tuple[Variant, ...] | None = None
    sprint: bool | None = None
    deck: bool | None = None
    clock: Seconds | None = None
    odds: bool | None = None
    take_backs: bool | None = None


class Enter(_Command, frozen=True, tag="enter"):
    """Enter a tournament, or come back to it."""

    tournament: str


class Follow(_Command, frozen=True, tag="follow"):
    """Leave any table, and hear how a tournament goes, without entering it."""

    tournament: str


class Withdraw(_Command, frozen=True, tag="withdraw"):
    """This and the next two mean the tournament being followed, unless they name another."""

    tournament: str = ""


class StartTournament(_Command, frozen=True, tag="start-tournament"):
    tournament: str = ""


class EndTournament(_Command, frozen=True, tag="end-tournament"):
    tournament: str = ""


class AskSeason(_Command, frozen=True, tag="season"):
    number: Count = 0
    """From 1. Without it, the present one."""


class NewSeason(_Command, frozen=True, tag="new-season"):
    title: str = ""


class AskHistory(_Command, frozen=True, tag="history"):
    pass


class AskRecord(_Command, frozen=True, tag="record"):
    game: Word


class AskReview(_Command, frozen=True, tag="review"):
    game: Word


class AskTurns(_Command, frozen=True, tag="turns"):
    """The tables at which it is this key's turn. It needs no `hello`."""


class Claim(_Command, frozen=True, tag="claim"):
    """Ask a table for the seat of the absent player whose name this newcomer gave."""


class AskLink(_Command, frozen=True, tag="link"):
    pass


class AskProfile(_Command, frozen=True, tag="profile"):
    pass


class DropDevice(_Command, frozen=True, tag="drop-device"):
    device: Word


class NewCode(_Command, frozen=True, tag="new-code"):
    pass


class Erase(_Command, frozen=True, tag="erase"):
    pass


class Mute(_Command, frozen=True, tag="mute"):
    """For oneself only."""

    name: str
    on: bool = True


class AskClub(_Command, frozen=True, tag="club"):
    pass


class Silence(_Command, frozen=True, tag="silence"):
    """Mute someone for everyone."""

    name: str
    on: bool = True


class Ban(_Command, frozen=True, tag="ban"):
    name: str


class Unban(_Command, frozen=True, tag="unban"):
    name: str


class RenamePerson(_Command, frozen=True, tag="rename-person"):
    name: str
    to: str


class WipeChat(_Command, frozen=True, tag="wipe"):
    name: str


class RenameTable(_Command, frozen=True, tag="rename-table"):
    table: str
    title: str


class CloseTable(_Command, frozen=True, tag="close-table"):
    table: str


class Announce(_Command, frozen=True, tag="announce"):
    text: str


class Door(_Command, frozen=True, tag="door"):
    knock: bool


class LetIn(_Command, frozen=True, tag="let-in"):
    name: str
    agree: bool = True


class Ready(_Command, frozen=True, tag="ready"):
    """In the waiting room, ready to start. After a game, ready for a rematch."""

    ready: bool = True


class Sit(_Command, frozen=True, tag="sit"):
    """A watcher takes a bot's seat, or without `seat` a free one."""

    seat: SeatIndex | None = None


class TakeOver(_Command, frozen=True, tag="take-over"):
    """Ask that a stalled table be taken from its owner."""


class TakeBack(_Command, frozen=True, tag="take-back"):
    pass


class Answer(_Command, frozen=True, tag="answer"):
    agree: bool


class AddBot(_Command, frozen=True, tag="add-bot"):
    level: Level = Level.STEADY


class AddCompanion(_Command, frozen=True, tag="add-companion"):
    """One more person at this keyboard."""

    name: str


class Remove(_Command, frozen=True, tag="remove"):
    name: str


class GiveSeat(_Command, frozen=True, tag="give-seat"):
    """Give an idle seat to a watcher, or without `watcher` to a bot."""

    seat: SeatIndex
    watcher: str | None = None


class Configure(_Command, frozen=True, tag="configure"):
    variants: tuple[Variant, ...] | None = None
    clock: Seconds | None = None
    odds: bool | None = None
    private: bool | None = None
    paused: bool | None = None
    wait: bool | None = None
    take_backs: bool | None = None
    sprint: bool | None = None
    deck: bool | None = None
    """Whether to play with the host's own horses."""
    rounds: Rounds | None = None
    """For a tournament."""


class Assist(_Command, frozen=True, tag="assist"):
    """Give one seat odds and hints, or take them away."""

    seat: SeatIndex
    on: bool = True


class Say(_Command, frozen=True, tag="say"):
    """`phrase` names a stock phrase, which `text` spells out for whoever does not know it."""

    text: str
    phrase: Word = ""


class React(_Command, frozen=True, tag="react"):
    reaction: Reaction


class PlaceBet(_Command, frozen=True, tag="bet"):
    seq: Count
    horse: Horse
    chip: Chip
    seat: SeatIndex | None = None


class RollDie(_Command, frozen=True, tag="roll"):
    seq: Count
    seat: SeatIndex | None = None


class MoveHorse(_Command, frozen=True, tag="move"):
    seq: Count
    horse: Horse
    seat: SeatIndex | None = None


class NextRace(_Command, frozen=True, tag="next-race"):
    seq: Count


class AskAdvice(_Command, frozen=True, tag="advice"):
    seq: Count
    hint: bool = False


Play = PlaceBet | RollDie | MoveHorse
Offered = Play | NextRace | Ready
OwnerCommand = AddBot | Remove | GiveSeat | Configure | Assist
TableCommand = Offered | OwnerCommand | AddCompanion | Sit | TakeOver | TakeBack | Answer | Say | React | AskAdvice
OwnCommand = AskLink | AskProfile | DropDevice | NewCode | Erase | Mute
_AboutPeople = Silence | Ban | Unban | RenamePerson | WipeChat | Door | LetIn
OperatorCommand = AskClub | _AboutPeople | RenameTable | CloseTable | Announce | NewSeason
TournamentCommand = NewTournament | Enter | Follow | Withdraw | StartTournament | EndTournament
Going = Browse | Join | Find | QuickGame | Enter | Follow
_Asking = AskHistory | AskRecord | AskReview | AskSeason
HostCommand = Ping | Rename | Rejoin | SaveSettings | Going | NewTable | Claim | _Asking | OwnCommand
Command = Hello | AskTurns | HostCommand | OperatorCommand | TableCommand | TournamentCommand
