"""A table's options, each declared once.

The commands that change them, the messages that show them, what is stored, the menus and plain mode all come from
`TableOptions`. So a new option needs a field there, and the code that acts on it. The field's type
says which values a command may give.
"""

from dataclasses import dataclass
from typing import Annotated, Any, get_type_hints

from msgspec import Meta, Struct

from wc_core.components import Variant
from wc_net.clock import Speed

MAX_SECONDS = 600
Seconds = Annotated[int, Meta(ge=0, le=MAX_SECONDS)]


def N_(words: str) -> str:
    """Mark a string for extraction into the translation files, and return it unchanged. The client translates it."""
    return words


@dataclass(frozen=True)
class Option:
    """How an option is offered, and when it may change. Only a table's owner or an organiser may change one."""

    label: str
    key: str
    """Its key in the table's menu."""
    word: str
    """Its command in plain mode."""
    tournament_key: str | None
    """Its key in the organiser's menu, or None if a tournament does not have it."""
    choices: tuple[int | str, ...] = (False, True)
    """The values that a menu steps through."""
    tournament_choices: tuple[int | str, ...] | None = None
    """The same for a tournament, if they differ."""
    is_in_seconds: bool = False
    is_a_rule: bool = False
    """A rule cannot change during a game. When one changes, everyone has to say again that they are ready."""


_CLOCK = Option(
    N_("Turn clock"),
    "c",
    "clock",
    "c",
    (0, 15, 30, 60, 120),
    tournament_choices=(10, 15, 30, 60, 120),
    is_in_seconds=True,
)
_SPEED = Option(N_("Speed"), "d", "speed", tournament_key=None, choices=tuple(Speed))
# Variants are a set, with no choices to step through. Each has a menu item of its own.
_VARIANTS = Option(N_("Variants"), "1-4", "variant", tournament_key="1-4", choices=(), is_a_rule=True)


class TableOptions(Struct, frozen=True, kw_only=True):
    """The options of a table or a tournament. Each field's annotation holds the `Option` that describes it."""

    clock: Annotated[Seconds, _CLOCK] = 0
    odds: Annotated[bool, Option(N_("Odds and hints"), "o", "hints", tournament_key="o")] = False
    wait: Annotated[bool, Option(N_("Wait for absent players"), "w", "wait", tournament_key=None)] = False
    take_backs: Annotated[bool, Option(N_("Take-backs"), "b", "takebacks", tournament_key="t")] = True
    sprint: Annotated[bool, Option(N_("House rule: one-race sprint"), "r", "sprint", "r", is_a_rule=True)] = False
    shuffle: Annotated[bool, Option(N_("Seats drawn by lot"), "l", "shuffle", tournament_key=None)] = False
    speed: Annotated[Speed | None, _SPEED] = None
    """None means the host's speed. An update has the speed that is in force."""
    variants: Annotated[tuple[Variant, ...], _VARIANTS] = ()


TOURNAMENT_DEFAULTS = TableOptions(clock=30, take_backs=False)
OPTION_TYPES: dict[str, Any] = get_type_hints(TableOptions, include_extras=True)
OPTIONS: dict[str, Option] = {name: annotated.__metadata__[-1] for name, annotated in OPTION_TYPES.items()}
