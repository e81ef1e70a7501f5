"""What one seat, or a watcher, may see. It is built from an allow-list, so a secret cannot slip in."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict

from wc_core import payout, track
from wc_core.actions import Bet, Choice, Move
from wc_core.components import (
    HORSES,
    MAX_SEATS,
    MIN_SEATS,
    PLACES,
    RACES,
    Card,
    Chip,
    Horse,
    Position,
    SeatIndex,
    Symbol,
    Variant,
)
from wc_core.payout import Dollars, Payout, PlacedBet
from wc_core.state import Game, Phase, Race, Turn

_EACH_HORSE = Meta(min_length=len(HORSES), max_length=len(HORSES))


class Landing(Struct, frozen=True):
    """A possible move: the horse, where its card would take it (`aim`), and where it would really stop (`end`)."""

    horse: Horse
    aim: Position
    end: Position


class View(Struct, frozen=True):
    """The game as one seat sees it. docs/protocol.md describes each field."""

    seat: SeatIndex | None
    variants: tuple[Variant, ...]
    race: Annotated[int, Meta(ge=1, le=RACES)]
    phase: Phase
    starter: SeatIndex
    turn: SeatIndex | None
    field: Annotated[tuple[Card, ...], _EACH_HORSE]
    positions: Annotated[tuple[Position, ...], _EACH_HORSE]
    bets: tuple[PlacedBet, ...]
    hand: tuple[Chip, ...]
    turns: tuple[Turn, ...]
    roll: Symbol | None
    landings: tuple[Landing, ...]
    moved: tuple[Horse, ...]
    podium: Annotated[tuple[Horse, ...], Meta(max_length=PLACES)]
    pace: Horse | None
    payout: Payout | None
    money: Annotated[tuple[Dollars, ...], Meta(min_length=MIN_SEATS, max_length=MAX_SEATS)]
    purses: Annotated[tuple[tuple[Dollars, ...], ...], Meta(max_length=RACES)]
    winners: tuple[SeatIndex, ...]
    sprint: bool = False

    @property
    def races_to_come(self) -> int:
        """Return the number of races after this one."""
        return 0 if self.sprint else RACES - self.race

    @property
    def seats(self) -> int:
        """Return the number of players."""
        return len(self.money)

    @property
    def choices(self) -> tuple[Choice, ...]:
        """Return the bets or moves that this seat may make now."""
        if self.seat is None or self.seat != self.turn:
            return ()
        if self.phase is Phase.BETTING:
            backed = {bet.horse for bet in self.bets if bet.seat == self.seat}
            hand = sorted(set(self.hand), reverse=True)
            return tuple(Bet(horse, chip) for horse in HORSES if horse not in backed for chip in hand)
        return tuple(Move(landing.horse) for landing in self.landings)

    def bet(self, seat: int | None, horse: int) -> PlacedBet | None:
        """Return a seat's bet on a horse, if it has one."""
        return next((bet for bet in self.bets if bet.seat == seat and bet.horse == horse), None)

    def rates(self, horse: int, chip: int | None = None) -> tuple[int, ...]:
        """Return what a unit on the horse would earn for each place, if `chip` were added to its bets.

        Face-down chips make this an estimate.
        """
        bets = self.bets if chip is None else (*self.bets, PlacedBet(0, horse, chip))
        return payout.rates(bets, horse, self.race, self.variants)


class ViewWithHistory(View, frozen=True):
    """A view that also has the earlier races, which everyone has seen with all chips face up."""

    earlier: tuple[Race, ...] = ()


def view_with_history(game: Game, seat: int | None, *, face_up: bool = False) -> ViewWithHistory:
    """Return `view_of` the game together with its earlier races, from which a bot learns its rivals' habits."""
    return ViewWithHistory(**asdict(view_of(game, seat, face_up=face_up)), earlier=game.races[:-1])


def view_of(game: Game, seat: int | None, *, face_up: bool = False) -> View:
    """Return what `seat` may see, or a watcher if it is None. `face_up` shows all chips, for a review."""
    race = game.race
    bets = race.bets
    if Variant.HIDDEN_BETS in game.variants and not race.payout and not face_up:
        bets = tuple(bet if bet.seat == seat else PlacedBet(bet.seat, bet.horse, None) for bet in bets)
    landings = []
    if race.roll:
        for horse in race.movable:
            speed = race.field[horse - 1].speed(race.roll)
            end = track.landing(race.positions, horse, speed, game.variants)
            landings.append(Landing(horse, track.aim(race.positions[horse - 1], speed), end))
    return View(
        seat=seat,
        variants=game.variants,
        race=len(game.races),
        phase=game.phase,
        starter=race.starter,
        turn=game.turn,
        field=race.field,
        positions=race.positions,
        bets=bets,
        hand=() if seat is None else game.hand(seat),
        turns=race.turns,
        roll=race.roll,
        landings=tuple(landings),
        moved=race.moved,
        podium=race.podium,
        pace=race.pace,
        payout=race.payout,
        money=game.money,
        purses=game.purses,
        winners=game.winners,
        sprint=game.sprint,
    )
