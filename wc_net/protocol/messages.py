"""The messages that the host sends, and the structs inside them."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from wc_core.actions import Bet
from wc_core.components import HORSES, MAX_SEATS, PLACES, Chip, Horse, SeatIndex
from wc_core.events import BetPlaced, CameHome, Dealt, Event, Moved, PaceTaken, RaceEnded, Rolled
from wc_core.review import Assessment, Ranking
from wc_core.state import Phase
from wc_core.view import View
from wc_net.clock import Speed
from wc_net.protocol.commands import Count, MoveHorse, NextRace, Offered, PlaceBet, Ready, RollDie, Settings
from wc_net.protocol.options import TableOptions
from wc_net.protocol.practice import AccuracyPoint
from wc_net.protocol.practice import DailyInfo as DailyInfo
from wc_net.protocol.practice import DailyResults as DailyResults
from wc_net.protocol.practice import Puzzles as Puzzles
from wc_net.protocol.tournaments import Dismissed as Dismissed
from wc_net.protocol.tournaments import Season as Season
from wc_net.protocol.tournaments import Title, TournamentListing
from wc_net.protocol.tournaments import Tournament as Tournament
from wc_net.protocol.values import Chance, Date, Figure, Text
from wc_net.protocol.values import Stage as Stage

VERSION = 1


_ACTION_FOR_PHASE: dict[Phase, type] = {
    Phase.DEALING: Ready,
    Phase.BETTING: PlaceBet,
    Phase.ROLLING: RollDie,
    Phase.MOVING: MoveHorse,
    Phase.PAYOUT: NextRace,
    Phase.FINISHED: Ready,
}


class Welcome(Struct, frozen=True, tag="welcome"):
    """Tells the guest who they are on this host. It answers `Hello`, and comes again whenever that changes."""

    version: Count
    name: Text
    known: bool = False
    """They have been here before."""
    code: Text | None = None
    """Their rejoin code, if they have one."""
    settings: Settings = {}
    table: Text | None = None
    """A table at which they have a seat, and whose game they have not seen the end of."""
    replaced: bool = False
    """This connection has replaced another of theirs, which was closed."""
    speed: Speed = Speed.NORMAL
    address: Text | None = None
    port: Count = 0
    web: Text | None = None
    operator: bool = False
    outside: bool = False
    """Newcomers have to knock, and this one has not been let in."""
    namesake: Text | None = None
    """An absent, seated player has the name that this newcomer gave, who has no SSH key."""
    muting: tuple[Text, ...] = ()
    tournament: Text | None = None
    """An unfinished tournament that they have entered or organise."""
    deck: Text | None = None
    """The name of the host's own horses, if it has any."""
    added: bool = False
    """This device has just been added to the player."""
    alerts: bool | None = None
    """Whether they have turned alerts on, or None if the host sends none."""


class Ok(Struct, frozen=True, tag="ok"):
    """Reports that the command with this `id` was carried out."""

    id: Count = 0


class Error(Struct, frozen=True, tag="error"):
    """Reports that the command with this `id` was refused, and changed nothing."""

    code: Text
    id: Count = 0
    reason: Text | None = None
    seconds: Count | None = None
    """How long until the command would be accepted, if that is known."""


class Goodbye(Struct, frozen=True, tag="goodbye"):
    """Says why the host is about to close the connection, and which protocol versions it speaks."""

    code: Text
    versions: tuple[Count, ...] = (VERSION,)
    reason: Text | None = None


class Listing(Struct, frozen=True):
    """A table as the lobby lists it. `bots` and `present` are counts, and `mine` means that this guest has a seat."""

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
    """Lists the tables and tournaments that the guest can see. It comes again as they change."""

    tables: tuple[Listing, ...]
    operator: bool = False
    tournaments: tuple[TournamentListing, ...] = ()
    gather_at: Text | None = None
    """The table to which `Gather` would take this guest, or None if it would open one."""


class SeatInfo(Struct, frozen=True, omit_defaults=True):
    """What everyone at a table may know about one seat."""

    name: Text
    bot: Text | None = None
    """The bot's level, or None for a person."""
    program: bool = False
    owner: bool = False
    ready: bool = False
    away: bool = False
    stand_in: bool = False
    """A bot is playing for this person."""
    wins: Count = 0
    may_take_over: bool = False
    taking_over: bool = False
    helped: bool = False
    """This seat has odds and hints, even if the table does not."""
    mark: SeatIndex | None = None
    """The number of its player's mark and colour, if that is not the seat's own number."""


class VoteKind(StrEnum):
    """What a table can vote on: undoing a move, or giving an absent player's seat to the newcomer who claims it."""

    TAKE_BACK = "take-back"
    SEAT = "seat"


class VoteInfo(Struct, frozen=True):
    """What the people at a table are being asked about `seat`, and whose answers are still `awaited`."""

    kind: Text
    seat: SeatIndex
    name: Text
    awaited: tuple[SeatIndex, ...]
    seconds: Figure | None = None
    """How long is left for the answers."""


class GatheringInfo(Struct, frozen=True):
    """The terms of a table that starts by itself: the level of the bots that fill it, and whether it is `held`."""

    level: Text
    held: bool


class TableInfo(TableOptions, frozen=True):
    """Everything about a table except the game itself: its options, seats, watchers and any open vote."""

    name: Text
    title: Text
    stage: Stage
    seats: Annotated[tuple[SeatInfo, ...], Meta(max_length=MAX_SEATS)]
    watchers: tuple[Text, ...] = ()
    code: Text | None = None
    paused: bool = False
    trouble: Text | None = None
    """`not-saved` while the table is paused because the host cannot save it."""
    game: Text | None = None
    games: Count = 0
    stalled: bool = False
    tvs: tuple[Text, ...] = ()
    unrated: bool = False
    question: VoteInfo | None = None
    deck: Text | None = None
    tournament: Text | None = None
    gathering: GatheringInfo | None = None
    latecomers: tuple[Text, ...] = ()
    """The people for whom the owner could deal again now."""
    solo: bool = False
    """One person plays here among bots, so the game goes at a quicker pace."""
    daily: DailyInfo | None = None


class Update(Struct, frozen=True, tag="update"):
    """Gives the whole table as one guest sees it, the events that led here, and the `actions` that they may take."""

    seq: Count
    """How many actions the table has seen. A command that takes a turn quotes it."""
    table: TableInfo
    mine: tuple[SeatIndex, ...] = ()
    """This guest's seats."""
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
    late: bool = False
    """This guest came to play, and has no seat."""
    saw_ending: bool = False
    """This guest played the game that has finished, and has been shown how it ended."""

    @property
    def has_odds(self) -> bool:
        """Whether this guest may ask for advice."""
        seat = self.view.seat if self.view else None
        return self.table.odds or (seat is not None and self.table.seats[seat].helped)

    def __post_init__(self) -> None:
        """Reject an update that contradicts itself.

        Screens index by its values, so a host that is faulty or hostile has to be stopped here.
        """
        if not self._is_consistent():
            raise ValueError("the update contradicts itself")

    def _is_consistent(self) -> bool:
        """Return whether the table, the view, the events and the actions agree with each other."""
        seat_count = len(self.table.seats)
        if any(seat >= seat_count for seat in self._seats_mentioned()):
            return False
        expected_action = _ACTION_FOR_PHASE[self.view.phase] if self.view else Ready
        if not all(isinstance(action, expected_action) for action in self.actions):
            return False
        is_waiting = self.table.stage is Stage.WAITING
        if self.view is None:
            return is_waiting and not self.events
        return not is_waiting and _is_consistent_view(self.view, seat_count)

    def _seats_mentioned(self) -> list[int]:
        """List every seat number that the update refers to."""
        seats = list(self.mine)
        if self.table.seats and self.taken_back is not None:
            seats.append(self.taken_back)
        if question := self.table.question:
            seats += [question.seat, *question.awaited]
        if view := self.view:
            seats += [view.starter, view.seat or 0, view.turn or 0, *view.winners]
            seats += [bet.seat for bet in view.bets]
            seats += [event.starter for event in self.events if isinstance(event, Dealt)]
            seats += [event.seat for event in self.events if isinstance(event, BetPlaced | Rolled | Moved)]
        return seats


def _is_consistent_view(view: View, seat_count: int) -> bool:
    """Return whether a view's fields fit its phase, and each of its lists of money has one entry for each seat."""
    money_by_seat = [view.money, *view.purses]
    if view.payout:
        money_by_seat += [view.payout.won, view.payout.owed, view.payout.fined]
    is_race_over = view.phase in (Phase.PAYOUT, Phase.FINISHED)
    races_paid = view.race if is_race_over else view.race - 1
    is_moving = view.phase is Phase.MOVING
    is_own_bet = view.phase is Phase.BETTING and view.seat == view.turn
    checks = (
        view.phase is not Phase.DEALING,
        all(len(amounts) == seat_count for amounts in money_by_seat),
        bool(view.payout) == is_race_over,
        (view.turn is None) == is_race_over,
        (len(view.podium) == PLACES) == is_race_over,
        len(view.purses) == races_paid,
        view.race == 1 or not view.sprint,
        bool(view.roll) == is_moving,
        bool(view.landings) == is_moving,
        bool(view.hand) or not is_own_bet,
    )
    return all(checks)


def legal_plays(view: View, seq: int) -> tuple[Offered, ...]:
    """Return every command that the seat on turn may send: the roll, or one for each legal bet or move."""
    if view.phase is Phase.ROLLING:
        return (RollDie(seq),)
    return tuple(
        PlaceBet(seq, choice.horse, choice.chip) if isinstance(choice, Bet) else MoveHorse(seq, choice.horse)
        for choice in view.choices
    )


class Ending(Struct, frozen=True, tag="ending"):
    """Gives the last update of a game that this guest played, and has yet to see the end of."""

    update: Update

    def __post_init__(self) -> None:
        if self.update.view is None or not self.update.view.winners:
            raise ValueError("the game has not ended")


class Left(Struct, frozen=True, tag="left"):
    """Tells the guest that they are no longer at the table, because they were removed or it was closed."""

    code: Text


class Chat(Struct, frozen=True, tag="chat"):
    """Carries one chat message, reaction or announcement."""

    name: Text
    text: Text = ""
    reaction: Text | None = None
    phrase: Text | None = None
    lobby: bool = False
    announcement: bool = False
    said: Date | None = None
    earlier: bool = False
    """It was said before this guest came."""
    seen: bool = False
    """This player has been sent it before."""


class Wipe(Struct, frozen=True, tag="wipe"):
    """Tells the client to forget all chat that was sent under these names."""

    names: tuple[Text, ...]


class Happening(Struct, frozen=True):
    """One event that a player missed. `horse` is the name of its horse, and `money` is by seat at a race's end."""

    race: Count
    event: BetPlaced | Moved | PaceTaken | CameHome | RaceEnded
    horse: Text
    stand_in: bool
    money: tuple[Count, ...]


class Recap(Struct, frozen=True, tag="recap"):
    """Tells a player who has come back to their seat what happened while they were away."""

    missed: tuple[Happening, ...]


class Odds(Struct, frozen=True):
    """One horse's chances of coming first, in the first three, and last."""

    win: Chance
    podium: Chance
    last: Chance


class Hint(Struct, frozen=True):
    """A suggested bet or move.

    `dollars` is the expected payout, and `margin` is what the choice gains on rivals over the next best.
    """

    horse: Horse
    chip: Chip | None
    dollars: Figure
    margin: Figure
    choices: Ranking = ()


class Advice(Struct, frozen=True, tag="advice"):
    """Gives the odds of each horse in the position at `seq`, and a hint if one was asked for."""

    seq: Count
    odds: Annotated[tuple[Odds, ...], Meta(min_length=len(HORSES), max_length=len(HORSES))]
    hint: Hint | None = None


class PastGame(Struct, frozen=True):
    """One game in a player's history, with their seat, place and money."""

    id: Text
    ended: Date
    players: tuple[Text, ...]
    seat: SeatIndex
    place: Annotated[int, Meta(ge=1, le=MAX_SEATS)]
    money: Count
    unfinished: bool = False
    """The player left it early, and it has no record yet."""
    bots: tuple[Text | None, ...] = ()
    """The level of the bot in each seat, or None."""
    practice: bool = False
    """It was a later try at a daily race, and so counts for nothing."""


class Standing(Struct, frozen=True):
    """One player's games, wins and rating, as the leaderboard shows them."""

    name: Text
    games: Count
    wins: Count
    rating: Figure | None = None
    unsure: bool = False
    """The rating is from only a few games."""


class History(Struct, frozen=True, tag="history"):
    """Answers `AskHistory` with the guest's past games, the leaderboard, the present season and tournament winners."""

    you: Standing
    games: tuple[PastGame, ...]
    leaders: tuple[Standing, ...]
    season: Season
    titles: tuple[Title, ...]


class GameRecord(Struct, frozen=True, tag="record"):
    """Answers `AskRecord` with a finished game's record.

    `stood_in` numbers the actions that a bot took for a person.
    """

    game: Text
    json: bytes
    stood_in: tuple[Count, ...] = ()


class Review(Struct, frozen=True, tag="review"):
    """Carries part of a game's review: an assessment of each of its actions, from number `start`."""

    game: Text
    start: Count
    assessments: tuple[Assessment, ...]


class Link(Struct, frozen=True, tag="link"):
    """Answers `AskLink` with a code that links another device, and the seconds for which it works."""

    code: Text
    seconds: Count = 0
    url: Text | None = None


class Alerts(Struct, frozen=True, tag="alerts"):
    """Answers `SetAlerts`. If alerts are on, `url` is the address of the player's own topic."""

    on: bool
    url: Text | None = None


class PlayerSummary(Struct, frozen=True):
    """A player's name, and how much they have on this host."""

    name: Text
    games: Count
    seats: Count
    tournaments: Count
    rating: Figure | None = None


class MergeOffer(Struct, frozen=True, tag="merge-offer"):
    """Asks whether to merge `device`, the player that this device is now, into `owner`, whose link code was given."""

    device: PlayerSummary
    owner: PlayerSummary
    obstacle: Text | None = None
    """The reason for which that would be refused, if it would."""


class DeviceInfo(Struct, frozen=True):
    """One of a player's devices. A browser has no `fingerprint`, and `this` marks the device in use."""

    id: Text
    fingerprint: Text | None
    added: Date | None
    seen: Date | None
    this: bool
    description: Text | None = None
    """What kind of browser it is, such as "Firefox, Android"."""


class RatingPoint(Struct, frozen=True):
    """A player's rating after one game, and when that game ended."""

    ended: Date
    rating: Figure


class RivalRecord(Struct, frozen=True):
    """How many games a player has finished ahead of one rival, behind them, and level with them."""

    name: Text
    ahead: Count
    behind: Count
    level: Count


class Profile(Struct, frozen=True, tag="profile"):
    """Answers `AskProfile` with the player's devices, their rating over time, and their record against rivals."""

    devices: tuple[DeviceInfo, ...]
    ratings: tuple[RatingPoint, ...]
    rivals: tuple[RivalRecord, ...]
    accuracies: tuple[AccuracyPoint, ...] = ()
    weakness: Text | None = None
    """The theme of the mistake that they have lately made most often."""
    beaten: tuple[Text, ...] = ()
    """The levels of bot that were at the table in a rated game which they won."""


class Person(Struct, frozen=True):
    """A connected guest, as an operator sees them. `outside` means that they have yet to be let in."""

    name: Text
    table: Text | None
    outside: bool
    muted: bool
    operator: bool


class Club(Struct, frozen=True, tag="club"):
    """Answers an operator's `AskClub` with the people, the tables, and who is banned or muted."""

    people: tuple[Person, ...]
    tables: tuple[Listing, ...]
    banned: tuple[Text, ...]
    muted: tuple[Text, ...]
    knock: bool


class Knock(Struct, frozen=True, tag="knock"):
    """Tells an operator that a newcomer is waiting to be let in."""

    name: Text


class TableMade(Struct, frozen=True, tag="table-made"):
    """Reports that a `Join` or a `Find` met no table of that name, and made one."""

    title: Text


class TournamentFound(Struct, frozen=True, tag="tournament-found"):
    """Reports that a `Find` named a tournament. The client can now enter or follow it."""

    tournament: Text
    watch: bool = False


_JoinOutcome = TableMade | TournamentFound
_Response = Advice | History | GameRecord | Link | MergeOffer | Profile | Club | Season | Puzzles | Alerts
_Notification = Lobby | Update | Recap | Ending | Left | Chat | Wipe | Knock | Review | Tournament | DailyResults
Message = Welcome | Ok | Error | Goodbye | _Notification | Dismissed | _JoinOutcome | _Response
