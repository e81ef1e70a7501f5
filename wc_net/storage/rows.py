"""What is stored. These are saved as JSON, so a field's name is part of the data folder's format."""

from msgspec import Struct

from wc_core.bots import Level
from wc_core.components import Card, Symbol, Variant
from wc_core.scoring import Score
from wc_net.protocol.values import Stage


class Player(Struct):
    """Someone known by their devices' keys, or by a rejoin `code`. `key` is one of those, if they have any."""

    id: str
    name: str
    key: str | None = None
    code: str | None = None
    settings: dict[str, str] = {}


class Seat(Struct, frozen=True, omit_defaults=True):
    """A person's seat if it has a `player`, and otherwise a bot's."""

    name: str
    player: str | None = None
    level: Level = Level.STEADY
    program: bool = False
    ready: bool = False
    wins: int = 0
    taken_over: bool = False
    helped: bool = False
    """It has odds and hints, even if the table does not."""
    dozes: bool = False
    """Its player is on a phone, say, and may well be back by their turn."""
    reclaimed: bool = False
    """The table has agreed that its player is the person who had it before, come back as a newcomer."""
    linked: bool = False
    """It became its player's when they linked a device, and they had another seat already."""


class Spell(Struct, frozen=True):
    """For how many of a game's actions a player, or else a bot, held a seat."""

    seat: int
    player: str | None
    level: Level
    actions: int


class Departure(Struct, frozen=True):
    """Someone who started a game has lost their seat: to the owner named, or else by giving it up."""

    seat: int
    player: str
    taken_by: str | None = None


class Ask(Struct, frozen=True):
    """A player's asking other people for a take-back."""

    player: str
    race: int
    turn: int
    granted: bool = False


class Deck(Struct, frozen=True):
    """A club's own horses."""

    title: str
    cards: tuple[Card, ...]


class DeckChoice(Struct, frozen=True):
    """It names a stored copy, so a game does not depend on the file."""

    id: str
    title: str
    diverse: bool
    """Whether it can give three diverse fields."""


class Ending(Struct, frozen=True):
    """A table's last game, for those who had not `seen` all of it."""

    game: str
    seen: dict[str, int]
    stood_in: tuple[tuple[int, int], ...]


class Fixture(Struct, frozen=True):
    """The tournament that a table is part of."""

    tournament: str
    last_round: bool


class TableState(Struct, frozen=True, omit_defaults=True):
    name: str
    title: str
    owner: str | None = None
    stage: Stage = Stage.WAITING
    seats: tuple[Seat, ...] = ()
    variants: tuple[Variant, ...] = ()
    clock: int = 0
    odds: bool | None = None
    """None until the owner chooses: on for someone who plays alone, and otherwise off."""
    code: str | None = None
    paused: bool = False
    banned: tuple[str, ...] = ()
    old_codes: tuple[str, ...] = ()
    """Codes from when it was private. Invitations that carry one still work while it is not."""
    wins_away: dict[str, int] = {}
    """The wins here of players who have no seat just now."""
    began: int = 0
    """The `seq` before this game's first action."""
    spells: tuple[Spell, ...] = ()
    """This game's earlier holders of its seats."""
    departures: tuple[Departure, ...] = ()
    stood_in: tuple[tuple[int, int], ...] = ()
    """For each of this game's actions that a bot took for a person: the seat, and how many actions came before."""
    seen: dict[str, int] = {}
    """How many of this game's actions each player has been here for."""
    awaited: str | None = None
    """The player who is next to act, after any bots."""
    wait: bool = False
    take_backs: bool = True
    asks: tuple[Ask, ...] = ()
    rolls_due: tuple[Symbol, ...] = ()
    """Rolls that were undone, and come before any new one."""
    unrated: bool = False
    """Someone has taken a move back with no other person's agreement."""
    took_back: tuple[str, ...] = ()
    """Who has."""
    fallbacks: tuple[int, ...] = ()
    """The seat of each move that `steady` made for a stronger bot, because the host was busy."""
    advantaged: tuple[str, ...] = ()
    """Players who have had a hint in this game, or odds and hints of their own."""
    ended: Ending | None = None
    sprint: bool = False
    deck: DeckChoice | None = None
    fixture: Fixture | None = None
    game: str | None = None
    games: int = 0
    race: int = 0
    seq: int = 0

    @property
    def valid_codes(self) -> tuple[str, ...]:
        """The codes that lead here: a private table's own, or those that a public one had while it was private."""
        return (self.code,) if self.code else self.old_codes

    @property
    def players(self) -> set[str]:
        return {seat.player for seat in self.seats if seat.player}

    @property
    def in_use(self) -> bool:
        return bool(self.fixture or self.players)

    @property
    def shows_odds(self) -> bool:
        return sum(1 for seat in self.seats if seat.player) == 1 if self.odds is None else self.odds

    def seats_of(self, player: str) -> tuple[int, ...]:
        return tuple(index for index, seat in enumerate(self.seats) if seat.player == player)

    def present_spell(self, index: int) -> Spell | None:
        """None if nothing has happened since the seat changed hands."""
        actions = self.seq - self.began - sum(spell.actions for spell in self.spells if spell.seat == index)
        return Spell(index, self.seats[index].player, self.seats[index].level, actions) if actions > 0 else None


class Entrant(Struct, frozen=True, omit_defaults=True):
    """A person, by their player's id, or a bot, by its name. A person's name is stored with them alone."""

    id: str
    level: Level | None = None
    withdrawn: bool = False


class Heat(Struct, frozen=True, omit_defaults=True):
    """One table of one round. Once it has `scores`, each is a seat's, or None for someone who was absent."""

    table: str
    entrants: tuple[str, ...]
    game: str | None = None
    scores: tuple[Score | None, ...] | None = None


class TournamentState(Struct, frozen=True, omit_defaults=True):
    name: str
    title: str
    organiser: str
    rounds: int
    clock: int
    stage: Stage = Stage.WAITING
    variants: tuple[Variant, ...] = ()
    sprint: bool = False
    deck: DeckChoice | None = None
    odds: bool = False
    take_backs: bool = False
    entrants: tuple[Entrant, ...] = ()
    drawn: tuple[tuple[Heat, ...], ...] = ()

    @property
    def heats(self) -> tuple[Heat, ...]:
        """Those of the latest round."""
        return self.drawn[-1] if self.drawn else ()

    @property
    def active(self) -> tuple[Entrant, ...]:
        return tuple(each for each in self.entrants if not each.withdrawn)

    def entrant(self, id: str) -> Entrant | None:
        return next((each for each in self.entrants if each.id == id), None)

    def has_entered(self, player: str) -> bool:
        return any(each.id == player for each in self.active)


class GameRow(Struct, frozen=True):
    id: str
    players: list[str]
    finished: bool
    table: str
    started: float
    ended: float | None
    money: list[int]
