"""The whole state of a game, secrets included. It is immutable, and only `rules.apply` advances it."""

from enum import StrEnum

from msgspec import Struct

from wc_core.components import HOME, HORSES, RACES, Card, Horse, Symbol, Variant, chips
from wc_core.payout import Payout, PlacedBet


class Phase(StrEnum):
    """The stage that a game is at. DEALING is before the first race, and PAYOUT is between two races."""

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
    """One race, from its deal to its payout. `field` and `positions` are by horse, with horse 1 at index 0."""

    field: tuple[Card, ...]
    starter: int
    positions: tuple[int, ...]
    bets: tuple[PlacedBet, ...] = ()
    turns: tuple[Turn, ...] = ()
    roll: Symbol | None = None
    """The symbol that has been rolled and not yet used for a move."""
    moved: tuple[int, ...] = ()
    """The horses that have moved in this round. None moves again until every running horse has."""
    podium: tuple[int, ...] = ()
    """The horses that have come home, in order."""
    pace: int | None = None
    """The horse that took the pace chip."""
    payout: Payout | None = None

    @property
    def movable(self) -> tuple[int, ...]:
        """Return the horses that are still running and have not moved in this round."""
        return tuple(horse for horse in HORSES if self.positions[horse - 1] != HOME and horse not in self.moved)


class Game(Struct, frozen=True):
    """A game's settings and its races so far. `seats` is the number of players."""

    seats: int
    variants: tuple[Variant, ...] = ()
    races: tuple[Race, ...] = ()
    purses: tuple[tuple[int, ...], ...] = ()
    """Each seat's money after each payout so far."""
    sprint: bool = False
    """A house rule: the game is its first race alone."""

    @property
    def length(self) -> int:
        """Return the number of races in the whole game."""
        return 1 if self.sprint else RACES

    @property
    def unplayed(self) -> "Game":
        """Return this game as it was before its first deal."""
        return Game(self.seats, self.variants, sprint=self.sprint)

    @property
    def race(self) -> Race:
        """Return the current race, which is the one dealt most recently."""
        return self.races[-1]

    @property
    def money(self) -> tuple[int, ...]:
        """Return each seat's money after the latest payout."""
        return self.purses[-1] if self.purses else (0,) * self.seats

    @property
    def phase(self) -> Phase:
        """Work out the stage that the game is at."""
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
        """Return the seat that must bet, roll or move, or None if no race is under way."""
        if not self.races or self.race.payout:
            return None
        # The bets go round a whole number of times, so the starter also moves first.
        return (self.race.starter + len(self.race.bets) + len(self.race.turns)) % self.seats

    @property
    def richest(self) -> tuple[int, ...]:
        """Return the seats that have the most money."""
        most = max(self.money)
        return tuple(seat for seat, cash in enumerate(self.money) if cash == most)

    @property
    def winners(self) -> tuple[int, ...]:
        """Return the seats that won. There are none until the game is finished."""
        return self.richest if self.phase is Phase.FINISHED else ()

    def hand(self, seat: int) -> tuple[int, ...]:
        """Return the chips that a seat has not yet bet in this race, highest first."""
        hand = list(chips(self.variants))
        for bet in self.race.bets:
            if bet.seat == seat:
                hand.remove(bet.units)
        return tuple(hand)
