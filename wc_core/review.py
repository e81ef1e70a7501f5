"""What a finished game's assessments add up to. Amounts are dollars of lead over the mean of one's rivals."""

from collections.abc import Sequence

from msgspec import Struct

from wc_core.actions import Choice

# Below this, a cost is within the noise of the rollouts.
WORTH_NAMING = 40


class Assessment(Struct, frozen=True):
    """One action. `chances` is each seat's chance of winning the game after it."""

    chances: tuple[float, ...]
    luck: tuple[float, ...] = ()
    """For a roll: what it gave each seat, against an average roll."""
    seat: int | None = None
    """For a real choice: who made it, what it gained over `steady`'s, and what it cost against the best."""
    gain: float = 0
    better: Choice | None = None
    cost: float = 0


def luck(assessments: Sequence[Assessment], seat: int) -> float:
    return sum(each.luck[seat] for each in assessments if each.luck)


def skill(assessments: Sequence[Assessment], seat: int) -> float:
    return sum(each.gain for each in assessments if each.seat == seat)


def turning_points(assessments: Sequence[Assessment], count: int) -> list[tuple[int, int]]:
    """The actions after which someone's chance rose most, each with that seat, in the order of play."""
    rises = []
    for at in range(1, len(assessments)):
        changes = [now - was for now, was in zip(assessments[at].chances, assessments[at - 1].chances, strict=True)]
        if max(changes) > 0:
            rises.append((max(changes), at, changes.index(max(changes))))
    return sorted((at, seat) for _rise, at, seat in sorted(rises, reverse=True)[:count])


def costliest(assessments: Sequence[Assessment], seat: int, count: int) -> list[int]:
    mistakes = [at for at, each in enumerate(assessments) if each.seat == seat and each.cost >= WORTH_NAMING]
    return sorted(mistakes, key=lambda at: -assessments[at].cost)[:count]
