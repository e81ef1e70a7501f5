"""The rules that a table or a tournament can choose before it starts."""

from typing import TypeVar

from msgspec.structs import replace

from wc_core.components import Variant, in_order
from wc_net.host.services import Services
from wc_net.protocol.commands import Configure, NewTournament
from wc_net.protocol.errors import Code, require
from wc_net.storage.rows import TableState, TournamentState

MIN_CLOCK = 5

_State = TypeVar("_State", TableState, TournamentState)


def chosen(services: Services, state: _State, command: Configure | NewTournament) -> _State:
    if command.variants is not None:
        state = replace(state, variants=in_order(command.variants))
    if command.sprint is not None:
        state = replace(state, sprint=command.sprint)
    if command.deck is not None:
        state = replace(state, deck=services.own_deck() if command.deck else None)
    require(not state.deck or state.deck.diverse or Variant.DIVERSE_FIELD not in state.variants, Code.DECK_NOT_DIVERSE)
    return state
