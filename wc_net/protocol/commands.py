"""The commands that a client may send. None can hold a roll or a deal, since only the host makes those."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta, Struct, defstruct
from msgspec.structs import replace

from wc_core.bots import Level
from wc_core.components import MAX_SEATS, Chip, Horse, SeatIndex, Variant
from wc_net.protocol.options import OPTION_TYPES
from wc_net.protocol.values import CountedGames

Count = Annotated[int, Meta(ge=0, lt=2**31)]
Word = Annotated[str, Meta(max_length=32)]
Settings = Annotated[dict[Word, Word], Meta(max_length=24)]
MAX_ROUNDS = 20
Rounds = Annotated[int, Meta(ge=1, le=MAX_ROUNDS)]
MAX_BEST = 99
MAX_CARDBOARD_MONEY = 99_999
MoneyByName = Annotated[dict[str, Annotated[int, Meta(ge=0, le=MAX_CARDBOARD_MONEY)]], Meta(max_length=MAX_SEATS)]
Reaction = Literal["cheer", "groan"]


class Command(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The base of every command. The host replies to each with `Ok` or `Error`, which carries the same `id`."""

    id: Count = 0


if TYPE_CHECKING:
    _WithOptions = Command
else:
    # This base adds each field of `TableOptions` to a command. None leaves that option as it is.
    _OPTIONAL = [(name, kind | None, None) for name, kind in OPTION_TYPES.items()]
    _WithOptions = defstruct("_WithOptions", _OPTIONAL, bases=(Command,), frozen=True, kw_only=True)


class Hello(Command, frozen=True, tag="hello"):
    """Start a session: offer the protocol versions that the client speaks, and suggest a name."""

    versions: tuple[Count, ...]
    name: str = ""
    program: bool = False
    """Whether the client is someone's own bot, which is marked as such at the table."""
    tv: bool = False
    """Whether the client is a shared screen. It is no player, whatever key it came with, and can only watch."""


class Ping(Command, frozen=True, tag="ping"):
    """Do nothing but get an `Ok`, which shows that the connection works."""


class Rename(Command, frozen=True, tag="rename"):
    """Change one's own name. The host answers with `Welcome`."""

    name: str


class LinkUse(StrEnum):
    """What `rejoin` does with a link's code."""

    LINK = "link"
    """Make this device that player's for good, and merge into them whoever it was before."""
    ASK = "ask"
    """Link, unless this device is another player already. Then only answer with `MergeOffer`."""
    BORROW = "borrow"
    """Become that player on this connection only."""


class Rejoin(Command, frozen=True, tag="rejoin"):
    """Become the player who owns this rejoin code or link code."""

    code: str
    use: LinkUse = LinkUse.LINK


class SaveSettings(Command, frozen=True, tag="settings"):
    """Store the player's settings, which `Welcome` returns on each later visit."""

    settings: Settings


class Browse(Command, frozen=True, tag="browse"):
    """Go to the lobby. A seat in a running game is kept, unless it is given up."""

    give_up: bool = False


class Join(Command, frozen=True, tag="join"):
    """Go to a table, and take one's own seat or a free one, or else watch. A new name makes a new table."""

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
        """Whether a new name makes a table, which here is the client's choice."""
        return self.make


class NewTable(Command, frozen=True, tag="new-table"):
    """Make a table and sit at it. A private one is unlisted, and needs a code to join."""

    title: str = ""
    private: bool = False
    sprint: bool = False
    variants: tuple[Variant, ...] = ()


class Gather(Command, frozen=True, tag="gather"):
    """Play with the others: join the public table that is waiting for players, or else open one.

    A table that is opened this way starts by itself, and fills its seats with bots of this level.
    """

    level: Level = Level.STEADY


class QuickGame(Command, frozen=True, tag="quick-game"):
    """Start a game at once, against three bots of this level."""

    level: Level = Level.STEADY
    sprint: bool = False
    variants: tuple[Variant, ...] = ()


class Daily(Command, frozen=True, tag="daily"):
    """Start today's daily race, or go back to it. After the first try, it is practice."""


class AskDaily(Command, frozen=True, tag="daily-results"):
    """Ask for the results of today's daily race. The host answers with `DailyResults`."""


class AskPuzzles(Command, frozen=True, tag="puzzles"):
    """Ask which puzzles one has answered, and for those from one's own games. The host answers with `Puzzles`."""


class AnswerPuzzle(Command, frozen=True, tag="answer-puzzle"):
    """Note whether one has solved a puzzle. One that was missed comes back later."""

    puzzle: Annotated[str, Meta(pattern=r"^[a-z0-9-]{1,20}\Z")]
    solved: bool


class NewTournament(_WithOptions, frozen=True, tag="new-tournament"):
    """Make a tournament and become its organiser, without entering it."""

    title: str = ""
    rounds: Rounds = 3
    deck: bool | None = None


class Enter(Command, frozen=True, tag="enter"):
    """Enter a tournament, or come back to it."""

    tournament: str


class Follow(Command, frozen=True, tag="follow"):
    """Leave any table, and receive a tournament's updates without entering it."""

    tournament: str


class Withdraw(Command, frozen=True, tag="withdraw"):
    """Withdraw from the named tournament, or by default from the one being followed."""

    tournament: str = ""


class StartTournament(Command, frozen=True, tag="start-tournament"):
    """Start the named tournament, or by default the one being followed. Only its organiser or an operator may."""

    tournament: str = ""


class EndTournament(Command, frozen=True, tag="end-tournament"):
    """End the named tournament, or by default the one being followed. Only its organiser or an operator may."""

    tournament: str = ""


class _AboutADrawnTable(Command, frozen=True):
    """The base of the commands that change the result of one of a tournament's tables."""

    number: Count
    """The table's number in its round, from 1."""
    round: Count = 0
    """Rounds count from 1, and 0 means the latest."""
    tournament: str = ""


class Strike(_AboutADrawnTable, frozen=True, tag="strike"):
    """Strike out a table's result, so that nobody there scores. Only the organiser or an operator may."""


class Cardboard(_AboutADrawnTable, frozen=True, tag="cardboard"):
    """Give the result of a table that played on cardboard. With no `money`, have its round wait for that result."""

    money: MoneyByName = {}


class AskSeason(Command, frozen=True, tag="season"):
    """Ask for a season's standings. The host answers with `Season`."""

    number: Count = 0
    """Seasons count from 1, and 0 means the present one."""


class NewSeason(Command, frozen=True, tag="new-season"):
    """End the present season and begin a new one. Only an operator may."""

    title: str = ""
    counts: CountedGames = CountedGames.ALL
    best: Annotated[int, Meta(ge=0, le=MAX_BEST)] = 0
    """How many of each player's best results count. With 0, all of them do."""


class AskHistory(Command, frozen=True, tag="history"):
    """Ask for one's own past games and the leaderboard. The host answers with `History`."""


class AskRecord(Command, frozen=True, tag="record"):
    """Ask for a finished game's record. The host answers with `GameRecord`."""

    game: Word


class AskReview(Command, frozen=True, tag="review"):
    """Ask for a finished game's review, which arrives in one or more `Review` messages."""

    game: Word


class AskTurns(Command, frozen=True, tag="turns"):
    """Ask for the tables at which it is this key's turn. It needs no `Hello`, and is answered with `Lobby`."""


class Claim(Command, frozen=True, tag="claim"):
    """Ask a table for the seat of the absent player whose name this newcomer gave."""


class AskLink(Command, frozen=True, tag="link"):
    """Ask for a code that links another device to this player. The host answers with `Link`."""


class AskProfile(Command, frozen=True, tag="profile"):
    """Ask for one's own devices, rating history and rivals. The host answers with `Profile`."""


class DropDevice(Command, frozen=True, tag="drop-device"):
    """Unlink one of the player's devices, other than the one in use."""

    device: Word


class NewCode(Command, frozen=True, tag="new-code"):
    """Replace the player's rejoin code. The new one comes in `Welcome`."""


class Erase(Command, frozen=True, tag="erase"):
    """Delete this player from the host, with everything that is theirs alone."""


class SetAlerts(Command, frozen=True, tag="alerts"):
    """Turn on or off the alerts that tell this player of their turn. The host answers with `Alerts`."""

    on: bool = True
    renew: bool = False
    """Whether to replace the player's topic with a new one."""
    test: bool = False
    """Whether to send an alert now."""
    language: Word = ""
    """The language of the alerts, for a player who has chosen none in their settings."""


class Mute(Command, frozen=True, tag="mute"):
    """Hide someone's chat from this player only, or show it again."""

    name: str
    on: bool = True


class AskClub(Command, frozen=True, tag="club"):
    """Ask for the operator's overview of people and tables. The host answers with `Club`."""


class Silence(Command, frozen=True, tag="silence"):
    """Mute someone for everyone, or unmute them. Only an operator may."""

    name: str
    on: bool = True


class Ban(Command, frozen=True, tag="ban"):
    """Disconnect someone, take away their seats, and keep them out. Only an operator may."""

    name: str


class Unban(Command, frozen=True, tag="unban"):
    """Lift someone's ban. Only an operator may."""

    name: str


class RenamePerson(Command, frozen=True, tag="rename-person"):
    """Change someone else's name. Only an operator may."""

    name: str
    to: str


class WipeChat(Command, frozen=True, tag="wipe"):
    """Delete everything that someone has said in chat. Only an operator may."""

    name: str


class RenameTable(Command, frozen=True, tag="rename-table"):
    """Give a table a new title. Only an operator may."""

    table: str
    title: str


class CloseTable(Command, frozen=True, tag="close-table"):
    """Close a table, and send away everyone who is at it. Only an operator may."""

    table: str


class Announce(Command, frozen=True, tag="announce"):
    """Send a message to everyone on the host. Only an operator may."""

    text: str


class Door(Command, frozen=True, tag="door"):
    """Set whether newcomers have to knock, and wait to be let in. Only an operator may."""

    knock: bool


class LetIn(Command, frozen=True, tag="let-in"):
    """Admit or refuse a newcomer who has knocked. Only an operator may."""

    name: str
    agree: bool = True


class Ready(Command, frozen=True, tag="ready"):
    """Say whether one is ready: to start a game, for a rematch, or for a tournament's next round."""

    ready: bool = True


class Start(Command, frozen=True, tag="start"):
    """Start the game now, at a table that `Gather` opened. Only its owner may."""


class Hold(Command, frozen=True, tag="hold"):
    """Keep a tournament's next round from being drawn, or a table that `Gather` opened from starting by itself.

    Only the organiser or the owner may.
    """

    on: bool = True
    tournament: str = ""


class DealAgain(Command, frozen=True, tag="deal-again"):
    """Start the game afresh with those who came late. Only the owner may, and only before the first roll."""


class SawEnding(Command, frozen=True, tag="saw-ending"):
    """Say that one has been shown a game's last payout and its standings, so that `Ending` need not be sent."""

    game: Word


class Sit(Command, frozen=True, tag="sit"):
    """Stop watching and take a seat: that bot's, or without `seat` a free one."""

    seat: SeatIndex | None = None


class TakeOver(Command, frozen=True, tag="take-over"):
    """Ask that a stalled table be taken from its owner."""


class TakeBack(Command, frozen=True, tag="take-back"):
    """Ask to undo one's own latest move."""


class Answer(Command, frozen=True, tag="answer"):
    """Vote on the table's open question, which is about a take-back or a claim to a seat."""

    agree: bool


class AddBot(Command, frozen=True, tag="add-bot"):
    """Add a bot to the table or the tournament. Only its owner or organiser may."""

    level: Level = Level.STEADY


class AddCompanion(Command, frozen=True, tag="add-companion"):
    """Take another seat, for one more person at this keyboard."""

    name: str


class Remove(Command, frozen=True, tag="remove"):
    """Remove a bot, a player or a watcher.

    That is for the owner or organiser, but anyone may remove a companion of theirs.
    """

    name: str


class GiveSeat(Command, frozen=True, tag="give-seat"):
    """Give an idle seat to a watcher, or without `watcher` to a bot."""

    seat: SeatIndex
    watcher: str | None = None


class Configure(_WithOptions, frozen=True, tag="configure"):
    """Change the options of the table or the tournament. A field that is None stays as it is."""

    private: bool | None = None
    paused: bool | None = None
    deck: bool | None = None
    """Whether to play with the host's own horses."""
    rounds: Rounds | None = None
    """The number of rounds, which only a tournament has."""
    level: Level | None = None
    """The level of the bots that fill a table which `Gather` opened."""


class Assist(Command, frozen=True, tag="assist"):
    """Give one seat odds and hints, or take them away."""

    seat: SeatIndex
    on: bool = True


class Say(Command, frozen=True, tag="say"):
    """Send a chat message to the table or the lobby.

    `phrase` names a stock phrase that readers can translate. `text` then spells it out for those who do not know it.
    """

    text: str
    phrase: Word = ""


class React(Command, frozen=True, tag="react"):
    """Send a cheer or a groan to the table or the lobby."""

    reaction: Reaction


class PlaceBet(Command, frozen=True, tag="bet"):
    """Place a chip on a horse. `seq` is that of the update being answered, so a stale bet is refused."""

    seq: Count
    horse: Horse
    chip: Chip
    seat: SeatIndex | None = None


class RollDie(Command, frozen=True, tag="roll"):
    """Ask the host to roll the die. `seq` is that of the update being answered."""

    seq: Count
    seat: SeatIndex | None = None
    automatic: bool = False
    """Whether the client sent it by itself. A player who is alone among bots can then still take their move back."""


class MoveHorse(Command, frozen=True, tag="move"):
    """Move a horse by the symbol that was rolled. `seq` is that of the update being answered."""

    seq: Count
    horse: Horse
    seat: SeatIndex | None = None
    automatic: bool = False
    """The same as for `RollDie`."""


class NextRace(Command, frozen=True, tag="next-race"):
    """Say that one has finished reading the payout, and is ready for the next race."""

    seq: Count


class AskAdvice(Command, frozen=True, tag="advice"):
    """Ask for the odds in the position at `seq`, and perhaps for a hint. `Advice` follows later."""

    seq: Count
    hint: bool = False


Play = PlaceBet | RollDie | MoveHorse
"""The commands that take a turn."""
Offered = Play | NextRace | Ready
"""The commands that an update may list among its `actions`."""
Going = Browse | Join | Gather | QuickGame | Daily | Enter | Follow
"""The commands with which a newcomer can knock, and that are carried out once they are let in."""
COMMANDS: tuple[type[Command], ...] = tuple(
    kind
    for kind in globals().copy().values()
    if isinstance(kind, type) and issubclass(kind, Command) and kind.__struct_config__.tag
)


def change_option(name: str, value: object) -> Configure:
    """Return the command that sets one of `TableOptions`."""
    return replace(Configure(), **{name: value})


def toggle_variant(variants: tuple[Variant, ...], variant: Variant) -> Configure:
    """Return the command that turns a variant on if it is not among `variants`, and otherwise off."""
    return change_option("variants", tuple({*variants} ^ {variant}))
