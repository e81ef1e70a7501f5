"""Checks each command that is given at a table, and turns it into a change."""

import math

from wc_core import chance
from wc_core.actions import Action, Bet, Move
from wc_core.components import Variant
from wc_core.state import Phase
from wc_net import text
from wc_net.host.services import Visitor
from wc_net.host.table import seating, updates, waits
from wc_net.host.table.table import Table
from wc_net.limits import MAX_TABLES_EACH
from wc_net.log import log
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code, Reason, Refusal, require
from wc_net.protocol.messages import Chat, Stage
from wc_net.storage.rows import Seat, TableState


def obey(table: Table, visitor: Visitor, command: c.TableCommand) -> None:
    state, player = table.state, visitor.player.id
    match command:
        case c.Say() | c.React():
            _chat(table, visitor, command)
        case c.Sit():
            _sit(table, visitor, command.seat)
        case c.AskAdvice():
            table.adviser.ask(visitor, command, state, updates.view_for(state, table.game, player))
        case _ if player not in state.players:
            raise Refusal(Code.NOT_SEATED)
        case c.Ready():
            table.change(seating.set_ready(state, player, command.ready))
        case c.NextRace():
            require(command.seq == state.seq, Code.STALE)
            require(table.game and table.game.phase is Phase.PAYOUT, Code.NOT_NOW)
            table.presence.finish_reading(player)
            table.refresh()
        case c.PlaceBet() | c.RollDie() | c.MoveHorse():
            _play(table, player, command)
        case c.TakeOver():
            require(player in table.kept_waiting, Code.NOT_NOW)
            table.presence.ask_to_take_over(player)
            table.change(seating.take_over(state, player) if _has_most_behind(table, player) else state)
        case _ if player == state.owner:
            _manage(table, state, command)
        case _:
            # For clients that have no `take-over`: doing the owner's job at a stalled table asks the same.
            allowed = _unblocks(command) and player in table.kept_waiting and _has_most_behind(table, player)
            require(allowed, Code.NOT_OWNER)
            _manage(table, seating.take_over(state, player), command)


def seat_for(table: Table, visitor: Visitor) -> Seat:
    if visitor.tv:
        raise Refusal(Code.NOT_NOW, Reason.TV)
    held = table.services.store.tables_of(visitor.player.id)
    require(len(held) < MAX_TABLES_EACH, Code.TOO_MANY_TABLES)
    return Seat(visitor.player.name, visitor.player.id, program=visitor.program, dozes=visitor.dozes)


def _play(table: Table, player: str, command: c.Play) -> None:
    state, game = table.state, table.game
    mine = state.seats_of(player)
    require(command.seat is None or command.seat in mine, Code.NOT_YOUR_SEAT)
    require(command.seq == state.seq, Code.STALE)
    require(not state.paused, Code.PAUSED)
    require(game and game.turn in mine and command.seat in (None, game.turn), Code.NOT_YOUR_TURN)
    action: Action
    if isinstance(command, c.PlaceBet):
        action = Bet(command.horse, command.chip)
    elif isinstance(command, c.MoveHorse):
        action = Move(command.horse)
    else:
        action = chance.roll(table.services.rng)
    table.change(state, action)


def _chat(table: Table, visitor: Visitor, command: c.Say | c.React) -> None:
    mine = table.state.seats_of(visitor.player.id)
    name = (
        table.state.seats[mine[0]].name
        if mine
        else next(name for name, each in table.presence.watchers(table.state).items() if each is visitor)
    )
    if isinstance(command, c.Say):
        line = Chat(name, text.clean(command.text, text.MAX_CHAT), phrase=text.inert(command.phrase) or None)
        require(line.text, Code.EMPTY_TEXT)
    else:
        line = Chat(name, reaction=command.reaction)
    require(visitor.chat_allowance.take(), Code.TOO_FAST)
    table.say(line)


def _sit(table: Table, visitor: Visitor, index: int | None) -> None:
    state = seating.reopen(table.state)
    require(visitor.player.id not in state.players, Code.NOT_NOW)
    seat = seat_for(table, visitor)
    if index is None:
        table.change(seating.add(state, seat))
        return
    require(index < len(state.seats), Code.NO_SUCH_SEAT)
    require(state.seats[index].player is None, Code.SEAT_TAKEN)
    # Otherwise a stranger could play out a game whose people have all gone to dinner.
    require(state.stage is Stage.WAITING or table.presence.here & state.players, Code.NOBODY_HERE)
    _require_no_hidden_chips(table)
    table.change(seating.put(state, index, seat))


def _require_no_hidden_chips(table: Table) -> None:
    """Whoever takes a seat sees its chips."""
    if table.game and table.game.turn is not None and Variant.HIDDEN_BETS in table.state.variants:
        raise Refusal(Code.NOT_NOW, Reason.HIDDEN_CHIPS)


def _has_most_behind(table: Table, player: str) -> bool:
    """A program may join in, but nobody has to wait for its view."""
    waiting = table.kept_waiting
    agreed = (table.presence.taking_over | {player}) & waiting
    silent = waiting - agreed - {seat.player for seat in table.state.seats if seat.program}
    return len(agreed) > len(silent)


def _unblocks(command: c.OwnerCommand) -> bool:
    if isinstance(command, c.Configure):
        return command.paused is False or bool(command.clock)
    return isinstance(command, c.GiveSeat | c.Remove)


def _manage(table: Table, state: TableState, command: c.OwnerCommand) -> None:
    match command:
        case c.AddBot():
            table.change(seating.add(seating.reopen(state), seating.bot(state, command.level)))
        case c.AddCompanion():
            name = text.clean(command.name, text.MAX_NAME)
            require(table.services.shared_keyboard, Code.NOT_NOW)
            require(name, Code.EMPTY_TEXT)
            table.change(seating.add(seating.reopen(state), Seat(name, state.owner)))
        case c.Configure():
            table.change(seating.configure(state, command))
        case c.Assist():
            table.change(seating.assist(state, command.seat, command.on))
        case c.GiveSeat():
            _give_seat(table, seating.reopen(state), command)
        case c.Remove():
            _remove(table, state, command.name)


def _watcher(table: Table, name: str) -> Visitor:
    watchers = table.presence.watchers(table.state)
    require(name in watchers, Code.NO_SUCH_WATCHER)
    return watchers[name]


def _give_seat(table: Table, state: TableState, command: c.GiveSeat) -> None:
    require(command.seat < len(state.seats), Code.NO_SUCH_SEAT)
    player = state.seats[command.seat].player
    require(player != state.owner, Code.NOT_NOW)
    if player and state.stage is Stage.PLAYING:
        _require_idle(table, player)
    heir = seating.bot(state)
    if command.watcher is not None:
        heir = seat_for(table, _watcher(table, command.watcher))
        _require_no_hidden_chips(table)
    table.change(seating.put(state, command.seat, heir, taken_by=state.owner))


def _require_idle(table: Table, player: str) -> None:
    """A seat holds bets and money, so it cannot be taken from someone who is playing it."""
    turn = waits.turn_of(table.state, table.game)
    awaited: list[waits.Wait] = [waits.Grace(player)]
    if turn and turn.player == player:
        awaited.append(waits.IdleTurn(turn))
    if player in table.presence.lapsed or any(map(table.timers.is_over, awaited)):
        return
    left = [math.ceil(seconds) for seconds in map(table.timers.seconds_left, awaited) if seconds is not None]
    reason = None if player in table.presence.here else Reason.LINE_DROPPED
    raise Refusal(Code.NOT_IDLE, reason, min(left, default=None))


def _remove(table: Table, state: TableState, name: str) -> None:
    index = next((at for at, seat in enumerate(state.seats) if seat.name == name), None)
    player = _watcher(table, name).player.id if index is None else state.seats[index].player
    if index is not None and player in (None, state.owner):
        is_own_seat = player is not None and index == state.seats_of(player)[0]
        require(state.stage is not Stage.PLAYING and not is_own_seat, Code.NOT_NOW)
        table.change(seating.vacate(state, [index]))
    elif player:
        table.change(seating.ban(state, player))
        log.info("%r was removed from table %r", name, state.name)
        for visitor in table.presence.visitors:
            if visitor.player.id == player:
                table.exit(visitor)
                visitor.show_out(Code.REMOVED)
