"""Applies the options that a command asks for, to a table or to a tournament."""

from typing import TypeVar

from msgspec.structs import replace

from wc_core.components import Variant, sorted_variants
from wc_net.host.services import Services
from wc_net.protocol.commands import Configure, NewTournament
from wc_net.protocol.errors import Code, require
from wc_net.protocol.options import OPTIONS
from wc_net.storage.table_state import TableState
from wc_net.storage.tournament_state import TournamentState

MIN_CLOCK = 5

_State = TypeVar("_State", TableState, TournamentState)


def asked_for(command: Configure | NewTournament) -> dict[str, object]:
    """Return the fields of `TableOptions` that a command sets, by name."""
    values = {name: getattr(command, name) for name in OPTIONS}
    return {name: value for name, value in values.items() if value is not None}


def apply(services: Services, state: _State, values: dict[str, object], deck: bool | None) -> _State:
    """Return the state with these options set. Call it inside a transaction.

    `deck` says whether to use the host's own deck, and None leaves the deck as it is. Raises Refusal if the deck does
    not suit the variants.
    """
    options = replace(state.options, **values)
    clock = max(options.clock, MIN_CLOCK) if options.clock else 0
    state = replace(state, options=replace(options, variants=sorted_variants(options.variants), clock=clock))
    if deck is not None:
        state = replace(state, deck=services.own_deck() if deck else None)
    if state.deck and Variant.DIVERSE_FIELD in options.variants:
        require(state.deck.diverse, Code.DECK_NOT_DIVERSE)
    return state
