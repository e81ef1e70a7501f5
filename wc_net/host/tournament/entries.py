"""Who is in a tournament, and its options. Each function gives the next state, or refuses."""

from collections.abc import Collection

from msgspec.structs import replace

from wc_core.bots import Level
from wc_net import text
from wc_net.host import rule_choices
from wc_net.host.services import Services
from wc_net.host.table.seating import BOT_NAMES
from wc_net.protocol.commands import Configure, NewTournament
from wc_net.protocol.errors import Code, require
from wc_net.protocol.tournaments import MAX_ENTRANTS
from wc_net.protocol.values import Stage
from wc_net.storage.rows import Entrant, TournamentState

USUAL_CLOCK, LONGEST_CLOCK = 30, 120


def enter(state: TournamentState, entrant: Entrant) -> TournamentState:
    """Someone who comes back keeps their points. Either way, they play from the next draw."""
    require(state.stage is not Stage.FINISHED and len(state.drawn) < state.rounds, Code.TOO_LATE)
    if state.entrant(entrant.id):
        return replace(state, entrants=tuple(entrant if each.id == entrant.id else each for each in state.entrants))
    require(len(state.entrants) < MAX_ENTRANTS, Code.TOURNAMENT_FULL)
    return replace(state, entrants=(*state.entrants, entrant))


def withdraw(state: TournamentState, ids: Collection[str]) -> TournamentState:
    """Whoever has been drawn stays in the standings, and anyone else leaves no trace."""
    drawn = {who for heats in state.drawn for heat in heats for who in heat.entrants}
    kept = (each for each in state.entrants if each.id in drawn or each.id not in ids)
    return replace(state, entrants=tuple(replace(each, withdrawn=True) if each.id in ids else each for each in kept))


def pass_on(state: TournamentState, old: str, new: str) -> TournamentState:
    """A table has vouched that `new` is the entrant `old`. Any entry that they had besides is withdrawn."""
    swapped = {old: new, new: old}
    entrants = tuple(replace(each, id=swapped.get(each.id, each.id)) for each in state.entrants)
    drawn = tuple(
        tuple(replace(heat, entrants=tuple(swapped.get(who, who) for who in heat.entrants)) for heat in heats)
        for heats in state.drawn
    )
    return withdraw(replace(state, entrants=entrants, drawn=drawn), [old])


def add_bot(state: TournamentState, level: Level, names: Collection[str]) -> TournamentState:
    taken = {*names, *(each.id for each in state.entrants)}
    bots = sum(1 for each in state.entrants if each.level)
    name = next((name for name in BOT_NAMES if name not in taken), BOT_NAMES[bots % len(BOT_NAMES)])
    return enter(state, Entrant(text.unique(name, taken.__contains__), level))


def configure(services: Services, state: TournamentState, command: Configure | NewTournament) -> TournamentState:
    require(state.stage is Stage.WAITING, Code.NOT_NOW)
    state = rule_choices.chosen(services, state, command)
    if command.clock is not None:
        # There is always a clock, or one player could hold up the room.
        state = replace(state, clock=min(max(command.clock or LONGEST_CLOCK, rule_choices.MIN_CLOCK), LONGEST_CLOCK))
    for option in ("rounds", "odds", "take_backs"):
        if getattr(command, option) is not None:
            state = replace(state, **{option: getattr(command, option)})
    return state
