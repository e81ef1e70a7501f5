"""Changes a tournament's entrants and options. Each public function returns the next state, or raises Refusal."""

from collections.abc import Collection

from msgspec.structs import replace

from wc_core.bots import BOT_NAMES, Level
from wc_net import text
from wc_net.host import options
from wc_net.host.services import Services
from wc_net.host.tournament.standings import totals
from wc_net.protocol.commands import Configure, NewTournament
from wc_net.protocol.errors import Code, Reason, require, require_now
from wc_net.protocol.options import OPTIONS
from wc_net.protocol.tournaments import MAX_ENTRANTS
from wc_net.protocol.values import Stage
from wc_net.storage.tournament_state import DrawnSeat, Entrant, RoundTable, TournamentState

LONGEST_CLOCK = 120


def enter(state: TournamentState, entrant: Entrant) -> TournamentState:
    """Add an entrant, who plays from the next draw. Someone who comes back keeps their points."""
    require(state.stage is not Stage.FINISHED and len(state.drawn) < state.rounds, Code.TOO_LATE)
    if state.entrant(entrant.id):
        return replace(state, entrants=tuple(entrant if each.id == entrant.id else each for each in state.entrants))
    require(len(state.entrants) < MAX_ENTRANTS, Code.TOURNAMENT_FULL)
    return replace(state, entrants=(*state.entrants, entrant))


def withdraw(state: TournamentState, ids: Collection[str]) -> TournamentState:
    """Withdraw some entrants. Whoever has been drawn stays in the standings, and anyone else leaves no trace."""
    drawn = {seat.entrant for table in state.every_table() for seat in table.seats}
    kept = (each for each in state.entrants if each.id in drawn or each.id not in ids)
    return replace(state, entrants=tuple(replace(each, withdrawn=True) if each.id in ids else each for each in kept))


def pass_on_organising(state: TournamentState, player: str) -> TournamentState:
    """Make the earliest entrant the organiser in this player's place."""
    people = [each.id for each in state.active if not each.level]
    if state.organiser != player or not people:
        return state
    return replace(state, organiser=people[0])


def merge(state: TournamentState, old: str, new: str) -> TournamentState:
    """Give `old`'s entry to `new`. If both have one, they become one, with one game's score for each round.

    The better entry is kept whole. The other fills only the rounds in which that one earned nothing, so that playing
    two games at once gains nothing. In a tournament that is over it fills none, since the title has been given.
    """
    own = [each for each in state.entrants if each.id in (old, new)]
    if not any(each.id == old for each in own):
        return state
    places = {total.who: total.place for total in totals(state)}
    better = min(own, key=lambda each: (places[each.id], each.withdrawn, each.id == old)).id
    may_fill = state.stage is not Stage.FINISHED
    drawn = tuple(_merge_round(tables, old, new, better, may_fill=may_fill) for tables in state.drawn)
    merged = Entrant(new, withdrawn=all(each.withdrawn for each in own))
    entrants = (merged if each is own[0] else each for each in state.entrants if each not in own[1:])
    return replace(state, entrants=tuple(entrants), drawn=drawn)


def _merge_round(
    tables: tuple[RoundTable, ...], old: str, new: str, better: str, *, may_fill: bool
) -> tuple[RoundTable, ...]:
    """Return one round's tables with both entrants' seats given to `new`, and only one entrant's seat counting.

    That is the `better` entrant's, unless it earned nothing in this round and `may_fill` lets the other's count.
    """
    better_has_a_game = any(
        seat.entrant == better and seat.counts and (seat.score or not table.is_scored)
        for table in tables
        for seat in table.seats
    )
    other = old if better == new else new
    other_was_drawn = any(other in table.entrants for table in tables)
    counted = other if may_fill and other_was_drawn and not better_has_a_game else better

    def merged(seat: DrawnSeat) -> DrawnSeat:
        if seat.entrant not in (old, new):
            return seat
        return replace(seat, entrant=new, counts=seat.counts and seat.entrant == counted)

    return tuple(replace(table, seats=tuple(map(merged, table.seats))) for table in tables)


def add_bot(state: TournamentState, level: Level, names: Collection[str]) -> TournamentState:
    """Enter a bot, under a name that is not among `names`."""
    taken = {*names, *(each.id for each in state.entrants)}
    bots = sum(1 for each in state.entrants if each.level)
    name = next((name for name in BOT_NAMES if name not in taken), BOT_NAMES[bots % len(BOT_NAMES)])
    return enter(state, Entrant(text.unique(name, taken.__contains__), level))


def configure(services: Services, state: TournamentState, command: Configure | NewTournament) -> TournamentState:
    """Set the rounds, and before the start the options that a tournament allows. Call it inside a transaction."""
    asked = options.asked_for(command)
    if state.stage is not Stage.WAITING:
        require_now(not asked and command.deck is None, Reason.STARTED)
        require_now(state.stage is Stage.PLAYING, Reason.OVER)
        rounds = command.rounds or state.rounds
        require_now(rounds >= len(state.drawn), Reason.ROUND_DRAWN)
        return replace(state, rounds=rounds)
    values = {name: value for name, value in asked.items() if OPTIONS[name].tournament_key}
    state = options.apply(services, state, values, command.deck)
    # There is always a clock, or one player could hold up the room.
    clock = min(state.options.clock or LONGEST_CLOCK, LONGEST_CLOCK)
    return replace(state, options=replace(state.options, clock=clock), rounds=command.rounds or state.rounds)
