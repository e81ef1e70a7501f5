"""What a simulation is to play."""

from dataclasses import dataclass

from wc_core.components import Card, Variant


@dataclass(frozen=True)
class SimulationPlan:
    """The bots and the rules of a simulation, and how many games it has. One plan always gives the same games."""

    bots: tuple[str, ...]
    """The name of the bot in each seat."""
    games: int
    seed: int
    variants: tuple[Variant, ...]
    sprint: bool
    cards: tuple[Card, ...]

    @property
    def player_names(self) -> tuple[str, ...]:
        """Return a different name for each seat, such as "expert 2", for use in a record."""
        return tuple(f"{bot} {seat}" for seat, bot in enumerate(self.bots, 1))
