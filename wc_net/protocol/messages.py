"""What the host sends."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from wc_core.actions import Bet
from wc_core.components import HORSES, MAX_SEATS, PLACES, Chip, Horse, SeatIndex
from wc_core.events import BetPlaced, CameHome, Dealt, Event, Moved, PaceTaken, RaceEnded, Rolled
from wc_core.review import Assessment
from wc_core.state import Phase
from wc_core.view import View
from wc_net.clock import Speed
from wc_net.protocol.commands import Count, MoveHorse, NextRace, Offered, PlaceBet, Ready, RollDie, Settings
from wc_net.protocol.options import TableOptions
from wc_net.protocol.tournaments import Season as Season
from wc_net.protocol.tournaments import Title, TournamentListing
from wc_net.protocol.tournaments import Tournament as Tournament
from wc_net.protocol.values import Chance, Date, Figure, Text
from wc_net.protocol.values import Stage as Stage

VERSION = 1


_OFFERED_IN: dict[Phase, type] = {
    Phase.DEALING: Ready,
    Phase.BETTING: PlaceBet,
    Phase.ROLLING: RollDie,
    Phase.MOVING: MoveHorse,
    Phase.PAYOUT: NextRace,
    Phase.FINISHED: Ready,
}


class Welcome(Struct, frozen=True, tag="welcome"):
    """Who the guest is. It answers `hello`, and comes again when that changes."""

    version: Count
    name: Text
    known: bool = False
    code: Text | None = None
    settings: Settings = {}
    table: Text | None = None
    replaced: bool = False
    speed: Speed = Speed.NORMAL
    address: Text | None = None
    port: Count = 0
    web: Text | None = None
    operator: bool = False
    outside: bool = False
    """Newcomers have to knock, and this one has not been let in."""
    namesake: Text | None = None
    """An absent, seated player has the name that this keyless newcomer gave."""
    muting: tuple[Text, ...] = ()
    tournament: Text | None = None
    """One that they have entered, or organise, and that is not over."""
    deck: Text | None = None
    """The name of the host's own horses, if it has any."""


class Ok(Struct, frozen=True, tag="ok"):
    id: Count = 0


class Error(Struct, frozen=True, tag="error"):
    code: Text
    id: Count = 0
    reason: Text | None = None
    seconds: Count | None = None
    """How long until the command would be obeyed, if that is known."""


class Goodbye(Struct, frozen=True, tag="goodbye"):
    code: Text
    versions: tuple[Count, ...] = (VERSION,)


class Listing(Struct, frozen=True):
    name: Text
    title: Text
    stage: Stage
    race: Count
    players: tuple[Text, ...]
    bots: Count
    present: Count
    mine: bool
    your_turn: bool = False
    wait: bool = False
    sprint: bool = False


class Lobby(Struct, frozen=True, tag="lobby"):
    tables: tuple[Listing, ...]
    operator: bool = False
    tournaments: tuple[TournamentListing, ...] = ()


class SeatInfo(Struct, frozen=True, omit_defaults=True):
    name: Text
    bot: Text | None = None
    program: bool = False
    owner: bool = False
    ready: bool = False
    away: bool = False
    stand_in: bool = False
    wins: Count = 0
    may_take_over: bool = False
    taking_over: bool = False
    helped: bool = False


class VoteKind(StrEnum):
    TAKE_BACK = "take-back"
    SEAT = "seat"


class VoteInfo(Struct, frozen=True):
    """What the people at a table are being asked about `seat`, and whose answers are still `awaited`."""

    kind: Text
    seat: SeatIndex
    name: Text
    awaited: tuple[SeatIndex, ...]


class TableInfo(TableOptions, frozen=True):
    name: Text
    title: Text
    stage: Stage
    seats: Annotated[tuple[SeatInfo, ...], Meta(max_length=MAX_SEATS)]
    watchers: tuple[Text, ...] = ()
    code: Text | None = None
    paused: bool = False
    trouble: Text | None = None
    game: Text | None = None
    games: Count = 0
    stalled: bool = False
    tvs: tuple[Text, ...] = ()
    unrated: bool = False
    question: VoteInfo | None = None
    deck: Text | None = None
    tournament: Text | None = None


class Update(Struct, frozen=True, tag="update"):
    """The whole table as one guest sees it, and the events that led here."""

    seq: Count
    table: TableInfo
    mine: tuple[SeatIndex, ...] = ()
    view: View | None = None
    events: Annotated[tuple[Event, ...], Meta(max_length=16)] = ()
    actions: tuple[Offered, ...] = ()
    deadline: Figure | None = None
    stand_in: bool = False
    """A bot took this action for a person."""
    taken_back: SeatIndex | None = None
    may_take_back: bool = False
    rating_may_rise: bool = False
    result_reason: Text | None = None
    """Once the game is over, why this guest's result is not the plain one."""

    @property
    def has_odds(self) -> bool:
        """Whether this guest may ask for advice."""
        seat = self.view.seat if self.view else None
        return self.table.odds or (seat is not None and self.table.seats[seat].helped)

    def __post_init__(self) -> None:
        # A screen indexes by these, so a host that is faulty or hostile is stopped here.
        view, seats = self.view, len(self.table.seats)
        named = [*self.mine, self.taken_back or 0] if seats else list(self.mine)
        if question := self.table.question:
            named += [question.seat, *question.awaited]
        sound = (view is None) == (self.table.stage is Stage.WAITING) and bool(view or not self.events)
        if view:
            named += [
                view.starter,
                view.seat or 0,
                view.turn or 0,
                *view.winners,
                *(b.seat for b in view.bets),
            ]
            named += [e.starter for e in self.events if isinstance(e, Dealt)]
            named += [e.seat for e in self.events if isinstance(e, BetPlaced | Rolled | Moved)]
            amounts = [view.money, *view.purses]
            if view.payout:
                amounts += [view.payout.won, view.payout.owed, view.payout.fined]
            over = view.phase in (Phase.PAYOUT, Phase.FINISHED)
            sound &= all(len(each) == seats for each in amounts) and view.phase is not Phase.DEALING
            sound &= over == bool(view.payout) == (view.turn is None) == (len(view.podium) == PLACES)
            sound &= len(view.purses) == view.race - (not over) and (view.race == 1 or not view.sprint)
            sound &= (view.phase is Phase.MOVING) == bool(view.roll) == bool(view.landings)
            sound &= view.phase is not Phase.BETTING or view.seat != view.turn or bool(view.hand)
        sound &= all(isinstance(action, _OFFERED_IN[view.phase] if view else Ready) for action in self.actions)
        if not sound or max(named, default=-1) >= seats:
            raise ValueError("the update contradicts itself")


def plays(view: View, seq: int) -> tuple[Offered, ...]:
    if view.phase is Phase.ROLLING:
        return (RollDie(seq),)
    return tuple(
        PlaceBet(seq, c.horse, c.chip) if isinstance(c, Bet) else MoveHorse(seq, c.horse) for c in view.choices
    )


class Left(Struct, frozen=True, tag="left"):
    """The guest is no longer at the table, and did not ask for that."""

    code: Text


class Chat(Struct, frozen=True, tag="chat"):
    name: Text
    text: Text = ""
    reaction: Text | None = None
    phrase: Text | None = None
    lobby: bool = False
    announcement: bool = False


class Wipe(Struct, frozen=True, tag="wipe"):
    """Forget all that was said under these names."""

    names: tuple[Text, ...]


class Happening(Struct, frozen=True):
    race: Count
    event: BetPlaced | Moved | PaceTaken | CameHome | RaceEnded
    horse: Text
    stand_in: bool
    money: tuple[Count, ...]


class Recap(Struct, frozen=True, tag="recap"):
    missed: tuple[Happening, ...]


class Odds(Struct, frozen=True):
    win: Chance
    podium: Chance
    last: Chance


class Hint(Struct, frozen=True):
    """`dollars` is the expected payout, and `margin` what the choice gains on rivals over the next best."""

    horse: Horse
    chip: Chip | None
    dollars: Figure
    margin: Figure


class Advice(Struct, frozen=True, tag="advice"):
    seq: Count
    odds: Annotated[tuple[Odds, ...], Meta(min_length=len(HORSES), max_length=len(HORSES))]
    hint: Hint | None = None


class PastGame(Struct, frozen=True):
    id: Text
    ended: Date
    players: tuple[Text, ...]
    seat: SeatIndex
    place: Annotated[int, Meta(ge=1, le=MAX_SEATS)]
    money: Count
    unfinished: bool = False
    """The player left it early, and it has no record yet."""


class Standing(Struct, frozen=True):
    name: Text
    games: Count
    wins: Count
    rating: Figure | None = None
    unsure: bool = False
    """The rating is from only a few games."""


class History(Struct, frozen=True, tag="history"):
    you: Standing
    games: tuple[PastGame, ...]
    leaders: tuple[Standing, ...]
    season: Season
    titles: tuple[Title, ...]


class GameRecord(Struct, frozen=True, tag="record"):
    game: Text
    json: bytes
    stood_in: tuple[Count, ...] = ()


class Review(Struct, frozen=True, tag="review"):
    """Part of a game's review: an assessment of each of its actions, from number `start`."""

    game: Text
    start: Count
    assessments: tuple[Assessment, ...]


class Link(Struct, frozen=True, tag="link"):
    code: Text
    seconds: Count = 0
    url: Text | None = None


class PlayerSummary(Struct, frozen=True):
    """A player's name, and how much they have on this host."""

    name: Text
    games: Count
    seats: Count
    tournaments: Count
    rating: Figure | None = None


class MergeOffer(Struct, frozen=True, tag="merge-offer"):
    """Linking would make `device`, who this device is now, a part of `owner`, whose code it was."""

    device: PlayerSummary
    owner: PlayerSummary
    obstacle: Text | None = None
    """The reason for which that would be refused, if it would."""


class DeviceInfo(Struct, frozen=True):
    """A browser has no `fingerprint`."""

    id: Text
    fingerprint: Text | None
    added: Date | None
    seen: Date | None
    this: bool


class RatingPoint(Struct, frozen=True):
    ended: Date
    rating: Figure


class RivalRecord(Struct, frozen=True):
    name: Text
    ahead: Count
    behind: Count
    level: Count


class Profile(Struct, frozen=True, tag="profile"):
    devices: tuple[DeviceInfo, ...]
    ratings: tuple[RatingPoint, ...]
    rivals: tuple[RivalRecord, ...]


class Person(Struct, frozen=True):
    name: Text
    table: Text | None
    outside: bool
    muted: bool
    operator: bool


class Club(Struct, frozen=True, tag="club"):
    people: tuple[Person, ...]
    tables: tuple[Listing, ...]
    banned: tuple[Text, ...]
    muted: tuple[Text, ...]
    knock: bool


class Knock(Struct, frozen=True, tag="knock"):
    name: Text


class TableMade(Struct, frozen=True, tag="table-made"):
    """A `join` or a `find` met no table of that name, and made one."""

    title: Text


class TournamentFound(Struct, frozen=True, tag="tournament-found"):
    """A `find` named a tournament. The client can now enter or follow it."""

    tournament: Text
    watch: bool = False


_Joined = TableMade | TournamentFound
_Answer = Advice | History | GameRecord | Link | MergeOffer | Profile | Club | Season
_News = Lobby | Update | Recap | Left | Chat | Wipe | Knock | Review | Tournament
Message = Welcome | Ok | Error | Goodbye | _News | _Joined | _Answer
