"""What one person asks of the others at a table: to take a move back, or to have their seat again."""

from msgspec.structs import replace

from wc_core.components import Variant
from wc_net.host.services import Visitor
from wc_net.host.table import seating, take_backs
from wc_net.host.table.presence import Petition
from wc_net.host.table.table import Table
from wc_net.protocol.errors import Code, Reason, Refusal, require
from wc_net.protocol.messages import Request
from wc_net.storage.rows import Ask, Seat


def require_no_hidden_chips(table: Table) -> None:
    """Whoever takes a seat sees its chips."""
    if table.game and table.game.turn is not None and Variant.HIDDEN_BETS in table.state.variants:
        raise Refusal(Code.NOT_NOW, Reason.HIDDEN_CHIPS)


def _people(table: Table) -> set[str]:
    """Programs and stand-ins are bots, and always agree."""
    return {seat.player for seat in table.state.seats if seat.player and not seat.program} - table.presence.lapsed


def ask_to_take_back(table: Table, player: str) -> None:
    state, game = table.state, table.game
    if obstacle := take_backs.obstacle(state, game, player):
        raise Refusal(*obstacle)
    require(table.presence.petition is None, Code.BUSY)
    turn = take_backs.latest_move(state, game, player)
    assert game and turn is not None
    seat = (game.race.starter + turn) % game.seats
    if not (others := _people(table) - {player}):
        table.undo(seating.note_take_back(state, player), turn, seat)
        return
    # A question that nobody would see must not count against its asker.
    require(not state.wait or others <= table.presence.here, Code.NOBODY_HERE)
    table.change(replace(state, asks=(*state.asks, Ask(player, len(game.races), turn))))
    table.presence.petition = Petition(Request.TAKE_BACK, player, seat, state.seats[seat].name, frozenset(others), turn)
    table.refresh()


def ask_for_a_seat(table: Table, visitor: Visitor, index: int) -> None:
    """It passes on the table's word. The seat is all that passes: nobody can be voted into being someone."""
    state, player = table.state, visitor.player.id
    require(player not in state.players, Code.NOT_NOW)
    # Nobody has two seats in a tournament, and a finished game's score stays with whoever earned it.
    require(not state.fixture or not (table.services.store.tables_of(player) or state.games), Code.NOT_NOW)
    require(index < len(state.seats), Code.NO_SUCH_SEAT)
    absent = state.seats[index].player
    require(absent and absent not in table.presence.here, Code.SEAT_TAKEN)
    require(judges := _people(table) & table.presence.here, Code.NOBODY_HERE)
    require_no_hidden_chips(table)
    require(table.presence.petition is None, Code.BUSY)
    if absent in table.presence.claimed:
        raise Refusal(Code.NOT_NOW, Reason.ASKED_ENOUGH)
    table.presence.claimed |= {absent or ""}
    table.presence.petition = Petition(Request.SEAT, player, index, state.seats[index].name, frozenset(judges))
    table.refresh()


def answer(table: Table, player: str, agree: bool) -> None:
    petition = table.presence.petition
    if petition is None or player not in petition.awaited:
        raise Refusal(Code.NOT_NOW)
    still_awaited = petition.awaited - {player}
    if agree and not still_awaited & _people(table):
        _grant(table, petition)
    else:
        table.presence.petition = petition._replace(awaited=still_awaited) if agree else None
        table.refresh()


def _grant(table: Table, petition: Petition) -> None:
    state = table.state
    if petition.kind is Request.TAKE_BACK:
        asks = (*state.asks[:-1], replace(state.asks[-1], granted=True))
        table.undo(replace(state, asks=asks), petition.turn, petition.seat)
        return
    require_no_hidden_chips(table)
    visitor, was = (
        next(each for each in table.presence.visitors if each.player.id == petition.asker),
        state.seats[petition.seat],
    )
    if state.fixture and was.player:
        # The entry passes with the seat, and its points.
        state = seating.merge(state, was.player, petition.asker)
        seats = tuple(replace(seat, reclaimed=True) if seat.player == petition.asker else seat for seat in state.seats)
        table.change(replace(state, seats=seats))
        return
    seat = Seat(was.name, petition.asker, ready=was.ready, wins=was.wins, helped=was.helped, dozes=visitor.dozes)
    seat = replace(seat, reclaimed=True)
    table.change(seating.put(seating.reopen(state), petition.seat, seat, taken_by=petition.asker))
