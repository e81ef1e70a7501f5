"""The whole state of a game, secrets included. It is immutable, and only `rules.apply` advances it."""

from enum import StrEnum

from msgspec import Struct

from wc_core.components import HOME, HORSES, RACES, Card, Horse, Symbol, Variant, chips
from wc_core.payout import Payout, PlacedBet


class Phase(StrEnum):
    DEALING = "dealing"
    BETTING = "betting"
    ROLLING = "rolling"
    MOVING = "moving"
    PAYOUT = "payout"
    FINISHED = "finished"


class Turn(Struct, frozen=True, array_like=True):
    """A turn that has been played."""

    roll: Symbol
    horse: Horse


class Race(Struct, frozen=True):
    field: tuple[Card, ...]
    starter: int
    positions: tuple[int, ...]
    bets: tuple[PlacedBet, ...] = ()
    turns: tuple[Turn, ...] = ()
    roll: Symbol | None = None
    moved: tuple[int, ...] = ()
    podium: tuple[int, ...] = ()
    pace: int | None = None
    payout: Payout | None = None

    @property
    def movable(self) -> tuple[int, ...]:
        return tuple(h for h in HORSES if self.positions[h - 1] != HOME and h not in self.moved)


class Game(Struct, frozen=True):
    seats: int
    variants: tuple[Variant, ...] = ()
    races: tuple[Race, ...] = ()
    purses: tuple[tuple[int, ...], ...] = ()
    """Each seat's money after each payout so far."""
    sprint: bool = False
    """A house rule: the game is its first race alone."""

    @property
    def length(self) -> int:
        """In races."""
        return 1 if self.sprint else RACES

    @property
    def unplayed(self) -> "Game":
        """This game, before its first deal."""
        return Game(self.seats, self.variants, sprint=self.sprint)

    @property
    def race(self) -> Race:
        return self.races[-1]

    @property
    def money(self) -> tuple[int, ...]:
        return self.purses[-1] if self.purses else (0,) * self.seats

    @property
    def phase(self) -> Phase:
        if not self.races:
            return Phase.DEALING
        race = self.races[-1]
        if race.payout:
            return Phase.FINISHED if len(self.races) == self.length else Phase.PAYOUT
        if len(race.bets) < self.seats * len(chips(self.variants)):
            return Phase.BETTING
        return Phase.MOVING if race.roll else Phase.ROLLING

    @property
    def turn(self) -> int | None:
        """The seat that must bet, roll or move."""
        if not self.races or self.race.payout:
            return None
        # The bets go round a whole number of times, so the starter also moves first.
        return (self.race.starter + len(self.race.bets) + len(self.race.turns)) % self.seats

    @property
    def richest(self) -> tuple[int, ...]:
        most = max(self.money)
        return tuple(seat for seat, cash in enumerate(self.money) if cash == most)

    @property
    def winners(self) -> tuple[int, ...]:
        return self.richest if self.phase is Phase.FINISHED else ()

    def hand(self, seat: int) -> tuple[int, ...]:
        hand = list(chips(self.variants))
        for bet in self.race.bets:
            if bet.seat == seat:
                hand.remove(bet.units)
        return tuple(hand)
