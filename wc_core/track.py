"""Movement and blocking."""

from wc_core.components import HOME, HORSES, SPACES, Variant


def gates(variants: tuple[Variant, ...]) -> tuple[int, ...]:
    """Return each horse's starting position: 0, -1, -2 and so on, or all 0 on a crowded track."""
    if Variant.CROWDED_TRACK in variants:
        return (0,) * len(HORSES)
    return tuple(1 - horse for horse in HORSES)


def space(position: int) -> int:
    """Return the space, 1 to 36, under a running horse. The track is a loop, so the gates are its last spaces."""
    return (position - 1) % SPACES + 1


def aim(position: int, speed: int) -> int:
    """Return where a horse would land on an empty track."""
    return min(position + speed, HOME)


def landing(positions: tuple[int, ...], horse: int, speed: int, variants: tuple[Variant, ...]) -> int:
    """Return where a horse really lands. It falls back from an occupied space to the nearest free one."""
    start = positions[horse - 1]
    end = aim(start, speed)
    if end == HOME or Variant.CROWDED_TRACK in variants:
        return end
    occupied = {space(position) for position in positions if position != HOME}
    while end > start and space(end) in occupied:
        end -= 1
    return end


def blocker(positions: tuple[int, ...], position: int) -> int | None:
    """Return the horse that stands on the same space as `position`, if there is one."""
    for horse in HORSES:
        horse_position = positions[horse - 1]
        if horse_position != HOME and space(horse_position) == space(position):
            return horse
    return None
