"""A table's stored state. The fields' names are part of the data folder's format.

A player's id may be only in `owner`, in `named_after`, or in the `player` of a struct in a tuple.
`storage.tables` saves each of those as a foreign key, and the rest as JSON.
"""

from msgspec import Struct
from msgspec.structs import replace

from wc_core.bots import Level
from wc_core.components import Symbol, chips
from wc_core.results import ResultReason
from wc_net.protocol.options import TableOptions
from wc_net.protocol.values import Stage
from wc_net.storage.rows import DeckChoice


class Seat(Struct, frozen=True, omit_defaults=True):
    """One seat at a table. It is a person's if it has a `player`, and otherwise a bot's."""

    name: str
    player: str | None = None
    level: Level = Level.STEADY
    program: bool = False
    ready: bool = False
    wins: int = 0
    taken_over: bool = False
    """It has changed hands during this game."""
    hints_allowed: bool = False
    """It has odds and hints, even if the table does not."""
    in_browser: bool = False
    """Its player's connection drops whenever their screen locks, so they may well be back by their turn."""
    reclaimed: bool = False
    """The table has agreed that its player is the person who had it before, come back as a newcomer."""
    linked: bool = False
    """It became its player's when they linked a device, and they had another seat already."""
    mark: int | None = None
    """The number of its player's mark and colour, if that is not the seat's own number."""


class SeatTenure(Struct, frozen=True):
    """For how many of a game's actions a player, or else a bot, held a seat."""

    player: str | None
    seat: int
    level: Level
    actions: int


class Departure(Struct, frozen=True):
    """Someone who started a game has given up their seat, or has had it taken away."""

    player: str
    seat: int
    gave_up: bool


class Conduct(Struct, frozen=True):
    """Something that a player did in a game, which changes what it counts for."""

    player: str
    reason: ResultReason


class TakeBackRequest(Struct, frozen=True):
    """A player has asked other people for a take-back."""

    player: str
    race: int
    turn: int
    granted: bool = False


class Absence(Struct, frozen=True):
    """A player has seen only the first `seen` of a game's actions."""

    player: str
    seen: int


class Removal(Struct, frozen=True):
    """The owner has removed this player, who stays out."""

    player: str


class KeptWins(Struct, frozen=True):
    """The wins here of a player who has no seat just now."""

    player: str
    wins: int


class GameProgress(Struct, frozen=True, omit_defaults=True):
    """What a table knows about its game, besides the game's own actions."""

    id: str
    began: int
    """The table's `seq` before this game's first action."""
    is_finished: bool = False
    is_paused: bool = False
    race: int = 0
    next_seat: int = 0
    """The seat that acts next."""
    rolls_due: tuple[Symbol, ...] = ()
    """Rolls that were undone, and come before any new one."""
    stood_in: tuple[tuple[int, int], ...] = ()
    """For each action that a bot took for a person: the seat, and how many actions came before."""
    fallbacks: tuple[int, ...] = ()
    """The seat of each move that `steady` made for a stronger bot, because the host was busy."""
    tenures: tuple[SeatTenure, ...] = ()
    """The seats' earlier holders."""
    departures: tuple[Departure, ...] = ()
    conduct: tuple[Conduct, ...] = ()
    take_back_requests: tuple[TakeBackRequest, ...] = ()
    absences: tuple[Absence, ...] = ()
    chosen_turn: int | None = None
    """In a solo game, the turn of this race that its player last chose, if their client has only rolled and made forced
    moves for them since."""


class Gathering(Struct, frozen=True):
    """The terms of a table that starts by itself, soon after people have stopped arriving."""

    level: Level
    """The level of the bots that fill its seats."""
    is_held: bool = False


class DailyRace(Struct, frozen=True):
    """Marks a table at which one person plays a day's race."""

    day: str
    is_practice: bool


class LastGame(Struct, frozen=True):
    """The game before this waiting room, for those who missed its end."""

    id: str
    stood_in: tuple[tuple[int, int], ...]
    absences: tuple[Absence, ...] = ()


class Policy(Struct, frozen=True, omit_defaults=True):
    """What a table allows. The defaults are those of a table that a guest makes."""

    is_listed: bool = True
    has_fixed_seats: bool = False
    """It has no owner, and its seats and options stay as they were made. Whoever made it starts and closes it."""
    allows_rematch: bool = True
    offers_ready_after_the_game: bool = True
    limits_delays: bool = False
    """Whoever keeps letting the turn clock run out gets a shorter one, and bots alone play fast."""


class TableState(Struct, frozen=True, omit_defaults=True):
    """Everything that is stored about a table, other than its game's actions. It is immutable."""

    name: str
    title: str
    options: TableOptions = TableOptions()
    policy: Policy = Policy()
    gathering: Gathering | None = None
    daily: DailyRace | None = None
    group: str | None = None
    """The name of the tournament that it is part of. Guests are told it, and the table does nothing else with it."""
    owner: str | None = None
    named_after: str | None = None
    """The player whose name is in its title."""
    seats: tuple[Seat, ...] = ()
    odds_were_chosen: bool = False
    """Whether anyone has set `options.odds`. Until then, odds are on only for someone who plays alone."""
    deck: DeckChoice | None = None
    code: str | None = None
    old_codes: tuple[str, ...] = ()
    """Codes from when it was private. Invitations that carry one still work while it is not."""
    removals: tuple[Removal, ...] = ()
    kept_wins: tuple[KeptWins, ...] = ()
    game: GameProgress | None = None
    last_game: LastGame | None = None
    games: int = 0
    """How many games have been finished here."""
    seq: int = 0
    """How many actions the table has seen, over all of its games. It never goes back."""

    @property
    def stage(self) -> Stage:
        if self.game is None:
            return Stage.WAITING
        return Stage.FINISHED if self.game.is_finished else Stage.PLAYING

    @property
    def progress(self) -> GameProgress:
        """The same as `game`, for code that runs only when there is one."""
        assert self.game
        return self.game

    @property
    def race(self) -> int:
        """The number of the present race, or 0 in the waiting room."""
        return self.game.race if self.game else 0

    @property
    def is_paused(self) -> bool:
        return bool(self.game and self.game.is_paused)

    @property
    def is_over(self) -> bool:
        """Whether nothing more will be played here. Its seats then only show who played."""
        return self.stage is Stage.FINISHED and not self.policy.allows_rematch

    @property
    def is_public(self) -> bool:
        """Whether the lobby lists the table for everyone."""
        return self.policy.is_listed and not self.code

    @property
    def in_use(self) -> bool:
        """Whether a person has a seat here, or the seats are fixed and so the table is its maker's to close."""
        return self.policy.has_fixed_seats or bool(self.players)

    @property
    def valid_codes(self) -> tuple[str, ...]:
        """The codes that lead here: a private table's own, or those that a public one had while it was private."""
        return (self.code,) if self.code else self.old_codes

    @property
    def players(self) -> set[str]:
        """The ids of the people who have seats."""
        return {seat.player for seat in self.seats if seat.player}

    @property
    def ready_players(self) -> set[str]:
        """The ids of the people who have said that they are ready."""
        return {seat.player for seat in self.seats if seat.player and seat.ready}

    @property
    def marks(self) -> tuple[int, ...]:
        """The number of each seat's mark and colour."""
        return tuple(index if seat.mark is None else seat.mark for index, seat in enumerate(self.seats))

    @property
    def is_solo(self) -> bool:
        """Whether one person plays here among bots, with no other table waiting for them."""
        return sum(1 for seat in self.seats if seat.player) == 1 and not self.policy.has_fixed_seats

    @property
    def is_before_the_first_roll(self) -> bool:
        """Whether a game has begun, and has had only its first deal and bets."""
        if self.stage is not Stage.PLAYING:
            return False
        deal_and_bets = 1 + len(self.seats) * len(chips(self.options.variants))
        return self.seq - self.progress.began <= deal_and_bets

    @property
    def awaited(self) -> str | None:
        """The player who is next to act, after any bots."""
        if self.stage is not Stage.PLAYING:
            return None
        first = self.progress.next_seat
        in_turn = (*self.seats[first:], *self.seats[:first])
        return next((seat.player for seat in in_turn if seat.player), None)

    @property
    def shows_odds(self) -> bool:
        """Whether the whole table has odds and hints."""
        if self.odds_were_chosen:
            return self.options.odds
        return sum(1 for seat in self.seats if seat.player) == 1

    def seats_of(self, player: str) -> tuple[int, ...]:
        """Return the numbers of a player's seats. They have several if companions share their keyboard."""
        return tuple(index for index, seat in enumerate(self.seats) if seat.player == player)

    def keeps_out(self, player: str) -> bool:
        """Return whether a player was removed from this table, and has no seat at it now."""
        return Removal(player) in self.removals and player not in self.players

    def present_tenure(self, index: int) -> SeatTenure | None:
        """Return the tenure of whoever has a seat now, or None if nothing has happened since they took it."""
        earlier = sum(tenure.actions for tenure in self.progress.tenures if tenure.seat == index)
        actions = self.seq - self.progress.began - earlier
        seat = self.seats[index]
        return SeatTenure(seat.player, index, seat.level, actions) if actions > 0 else None

    def with_progress(self, **changes: object) -> "TableState":
        """Return a copy with these fields of its `game` changed."""
        return replace(self, game=replace(self.progress, **changes))

    def with_seats_changed(self, indexes: tuple[int, ...] | range, **changes: object) -> "TableState":
        """Return a copy with these fields changed in each of the seats at `indexes`."""
        seats = (replace(seat, **changes) if index in indexes else seat for index, seat in enumerate(self.seats))
        return replace(self, seats=tuple(seats))
