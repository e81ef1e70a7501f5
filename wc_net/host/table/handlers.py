"""Checks each command that is given at a table, and turns it into a change."""

import math

from wc_core.actions import Action, Bet, Move
from wc_core.state import Phase
from wc_net import text
from wc_net.host import chat
from wc_net.host.services import Visitor
from wc_net.host.table import advice, requests, seating, take_backs, waits
from wc_net.host.table.table import Table
from wc_net.limits import MAX_TABLES_EACH
from wc_net.log import log
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code, Reason, Refusal, require
from wc_net.protocol.messages import Stage
from wc_net.storage import people
from wc_net.storage.people import Flag
from wc_net.storage.rows import Seat, TableState

_AT_ONE_KEYBOARD = 2
# There, seats and rules are the tournament's.
_IN_A_TOURNAMENT = c.Play | c.NextRace | c.AskAdvice | c.TakeBack | c.Answer


def obey(table: Table, visitor: Visitor, command: c.TableCommand) -> None:
    state, player = table.state, visitor.player.id
    match command:
        case c.Say() | c.React():
            _chat(table, visitor, command)
        case _ if state.fixture and not isinstance(command, _IN_A_TOURNAMENT):
            raise Refusal(Code.NOT_NOW, Reason.TOURNAMENT)
        case c.Sit():
            _sit(table, visitor, command.seat)
        case c.AskAdvice():
            view = advice.view_to_advise(player, command, state, table.game)
            if command.hint and player not in state.advantaged:
                table.change(seating.note_hint(state, player))
            table.adviser.ask(visitor, command, view)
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
        case c.TakeBack():
            requests.ask_to_take_back(table, player)
        case c.Answer():
            requests.answer(table, player, command.agree)
        case c.AddCompanion():
            _add_companion(table, visitor, command.name)
        case c.Remove() if (at := _companion(state, command.name)) and player in (state.owner, state.seats[at].player):
            table.change(seating.vacate(state, [at]))
        case c.TakeOver():
            require(player in table.kept_waiting, Code.NOT_NOW)
            table.presence.ask_to_take_over(player)
            table.change(seating.take_over(state, player) if _has_most_behind(table, player) else state)
        case _:
            require(player == state.owner, Code.NOT_OWNER)
            _manage(table, state, command)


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
        action = take_backs.next_roll(table.services, state)
    table.presence.timeouts.pop(player, None)
    table.change(state, action)


def _chat(table: Table, visitor: Visitor, command: c.Say | c.React) -> None:
    mine = table.state.seats_of(visitor.player.id)
    name = (
        table.state.seats[mine[0]].name
        if mine
        else next(name for name, each in table.presence.watchers(table.state).items() if each is visitor)
    )
    chat.say(table.services.store, table.state.name, visitor, name, command, table.presence.visitors)


def _add_companion(table: Table, visitor: Visitor, typed: str) -> None:
    state, name, player = seating.reopen(table.state), text.clean(typed, text.MAX_NAME), visitor.player.id
    require(name, Code.EMPTY_TEXT)
    require(table.services.shared_keyboard or len(state.seats_of(player)) < _AT_ONE_KEYBOARD, Code.NOT_NOW)
    require(not people.has_flag(table.services.store, player, Flag.MUTED), Code.MUTED)
    ready = state.seats[state.seats_of(player)[0]].ready
    table.change(seating.add(state, Seat(name, player, ready=ready, dozes=visitor.dozes)))


def _companion(state: TableState, name: str) -> int | None:
    """The seat of this name, if it is an extra one at someone's keyboard and no game is running."""
    extra = (at for at, seat in enumerate(state.seats) if seat.player and at != state.seats_of(seat.player)[0])
    return next((at for at in extra if state.seats[at].name == name and state.stage is not Stage.PLAYING), None)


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
    requests.require_no_hidden_chips(table)
    table.change(seating.put(state, index, seat))


def _has_most_behind(table: Table, player: str) -> bool:
    """A program may join in, but nobody has to wait for its view."""
    waiting = table.kept_waiting
    agreed = (table.presence.taking_over | {player}) & waiting
    silent = waiting - agreed - {seat.player for seat in table.state.seats if seat.program}
    return len(agreed) > len(silent)


def _manage(table: Table, state: TableState, command: c.OwnerCommand) -> None:
    match command:
        case c.AddBot():
            table.change(seating.add(seating.reopen(state), seating.bot(state, command.level)))
        case c.Configure():
            # It would otherwise be a way to keep a table that the others are about to take.
            require(not (command.wait and table.kept_waiting and not state.paused), Code.NOT_NOW)
            table.change(seating.configure(table.services, state, command))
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
        requests.require_no_hidden_chips(table)
    table.change(seating.put(state, command.seat, heir, taken_by=state.owner))


def _require_idle(table: Table, player: str) -> None:
    """A seat holds bets and money, so it cannot be taken from someone who is playing it."""
    if table.state.wait:
        raise Refusal(Code.NOT_IDLE, Reason.WAITS)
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
