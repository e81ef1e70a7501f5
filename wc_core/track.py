"""Movement and blocking."""

from wc_core.components import HOME, HORSES, SPACES, Variant


def gates(variants: tuple[Variant, ...]) -> tuple[int, ...]:
    return tuple(0 if Variant.CROWDED_TRACK in variants else 1 - horse for horse in HORSES)


def space(position: int) -> int:
    """The physical space, 1 to 36, under a horse that is still running."""
    return (position - 1) % SPACES + 1


def aim(position: int, speed: int) -> int:
    """Where a horse would land on an empty track."""
    return min(position + speed, HOME)


def landing(positions: tuple[int, ...], horse: int, speed: int, variants: tuple[Variant, ...]) -> int:
    """Where a horse really lands: it falls back from an occupied space to the nearest free one."""
    start = positions[horse - 1]
    end = aim(start, speed)
    if end == HOME or Variant.CROWDED_TRACK in variants:
        return end
    occupied = {space(position) for position in positions if position != HOME}
    while end > start and space(end) in occupied:
        end -= 1
    return end


def blocker(positions: tuple[int, ...], position: int) -> int | None:
    """The horse that stands on the same space as `position`, if any."""
    return next((h for h in HORSES if positions[h - 1] != HOME and space(positions[h - 1]) == space(position)), None)
