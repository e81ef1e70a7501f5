"""Runs a table's votes, on taking a move back and on giving an absent player's seat to a newcomer."""

from typing import NamedTuple

from msgspec.structs import replace

from wc_core.components import Variant
from wc_core.results import ResultReason
from wc_net.host.services import Visitor
from wc_net.host.table import seating, take_backs
from wc_net.host.table.presence import Vote
from wc_net.host.table.table import Table
from wc_net.limits import MAX_TABLES_EACH
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code, Reason, Refusal, require, require_now
from wc_net.protocol.messages import Stage, VoteKind
from wc_net.storage import tables
from wc_net.storage.table_state import TakeBackRequest


class SeatTransfer(NamedTuple):
    """The ids of the player who loses a seat by a vote, and of the one who gets it."""

    old: str
    new: str


def require_no_hidden_chips(table: Table) -> None:
    """Raise Refusal while chips are face down, since whoever takes a seat sees its chips."""
    is_racing = table.game is not None and table.game.turn is not None
    require_now(not (is_racing and Variant.HIDDEN_BETS in table.state.options.variants), Reason.HIDDEN_CHIPS)


def _voters(table: Table) -> set[str]:
    """Return the people whose agreement is needed. Programs and stand-ins are bots, and always agree."""
    return {seat.player for seat in table.state.seats if seat.player and not seat.program} - table.presence.past_grace


def ask_to_take_back(table: Table, visitor: Visitor, _command: c.TakeBack) -> None:
    """Start a vote on undoing the visitor's latest move, or undo it at once if there is nobody to ask."""
    state = table.state
    game = table.game
    player = visitor.player.id
    if obstacle := take_backs.obstacle(state, game, player):
        raise Refusal(*obstacle)
    require(table.presence.vote is None, Code.BUSY)
    turn = take_backs.latest_move(state, game, player)
    assert game
    assert turn is not None
    seat = (game.race.starter + turn) % game.seats
    others = _voters(table) - {player}
    if not others:
        table.undo(seating.note_conduct(state, player, ResultReason.TOOK_BACK), turn, seat)
        return
    # A question that nobody would see must not count against its asker.
    require(not state.options.wait or others <= table.presence.here, Code.NOBODY_HERE)
    request = TakeBackRequest(player, len(game.races), turn)
    table.change(state.with_progress(take_back_requests=(*state.progress.take_back_requests, request)))
    table.presence.open_vote(Vote(VoteKind.TAKE_BACK, player, seat, state.seats[seat].name, frozenset(others), turn))
    table.refresh()


def seat_vote(table: Table, visitor: Visitor, index: int) -> Vote:
    """Return a vote, not yet opened, on giving a visitor an absent player's seat. Raises Refusal if none may be held.

    Only the seat changes hands. No vote can give anyone another player's identity.
    """
    state = table.state
    player = visitor.player.id
    own_tables = tables.of_player(table.services.store, player)
    require_now(player not in state.players, Reason.SEATED)
    require(len(own_tables) < MAX_TABLES_EACH, Code.TOO_MANY_TABLES)
    if state.policy.has_fixed_seats:
        require_now(not own_tables, Reason.SEATED)
        require_now(state.stage is Stage.PLAYING, Reason.NO_GAME)
    absent = state.seats[index].player
    require(absent not in table.presence.here, Code.SEAT_TAKEN)
    voters = _voters(table) & table.presence.here
    require(voters, Code.NOBODY_HERE)
    require_no_hidden_chips(table)
    require(table.presence.vote is None, Code.BUSY)
    require_now(absent not in table.presence.claimed, Reason.ASKED_ENOUGH)
    return Vote(VoteKind.SEAT, player, index, state.seats[index].name, frozenset(voters), absent=absent)


def _would_pass(table: Table, visitor: Visitor, command: c.Answer) -> bool:
    """Return whether this answer is the last agreement that the vote needs.

    Raises Refusal if the visitor has no vote.
    """
    vote = table.presence.vote
    player = visitor.player.id
    if vote is None or player not in vote.awaited:
        raise Refusal(Code.NOT_NOW, Reason.NOT_ASKED)
    return command.agree and (vote.awaited - {player}).isdisjoint(_voters(table))


def pending_transfer(table: Table, visitor: Visitor, command: c.Answer) -> SeatTransfer | None:
    """Return who would lose a seat and who would get it, if this answer would pass a vote on one. Otherwise None."""
    vote = table.presence.vote
    if _would_pass(table, visitor, command) and vote and vote.absent:
        return SeatTransfer(vote.absent, vote.asker)
    return None


def answer(table: Table, visitor: Visitor, command: c.Answer) -> None:
    """Count a player's answer to the open vote. If the vote passes, undo the move or hand over the seat."""
    has_passed = _would_pass(table, visitor, command)
    vote = table.presence.vote
    assert vote
    if not has_passed:
        table.presence.count_answer(visitor.player.id, agree=command.agree)
        table.refresh()
    elif vote.kind is VoteKind.TAKE_BACK:
        *earlier, latest = table.state.progress.take_back_requests
        granted = table.state.with_progress(take_back_requests=(*earlier, replace(latest, granted=True)))
        table.undo(granted, vote.turn, vote.seat)
    else:
        _give_the_seat(table, vote)


def _give_the_seat(table: Table, vote: Vote) -> None:
    """Give an absent player's seat to the visitor who asked for it, now that the vote has passed."""
    require_no_hidden_chips(table)
    asker = next(each for each in table.presence.visitors if each.player.id == vote.asker)
    seat = replace(
        table.state.seats[vote.seat],
        player=vote.asker,
        program=asker.program,
        in_browser=asker.is_browser,
        reclaimed=True,
        linked=False,
    )
    table.change(seating.replace_seat(seating.reopen(table.state), vote.seat, seat, taken_by=vote.asker))
