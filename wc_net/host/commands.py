"""Checks each command that is given at a table, and turns it into a change."""

from wc_core import chance
from wc_core.actions import Action, Bet, Move
from wc_core.state import Phase
from wc_net import text
from wc_net.host import seating
from wc_net.host.services import Visitor
from wc_net.host.table import Table
from wc_net.limits import MAX_TABLES_EACH
from wc_net.log import log
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code, Refusal, require
from wc_net.protocol.messages import Chat, Stage
from wc_net.storage.rows import Seat


def obey(table: Table, visitor: Visitor, command: c.TableCommand) -> None:
    state, player = table.state, visitor.player.id
    match command:
        case c.Say() | c.React():
            _chat(table, visitor, command)
        case c.Sit():
            _sit(table, visitor, command.seat)
        case c.AskAdvice():
            table.adviser.ask(visitor, command)
        case _ if player not in state.players:
            raise Refusal(Code.NOT_SEATED)
        case c.Ready():
            table.change(seating.set_ready(state, player, command.ready))
        case c.NextRace():
            require(command.seq == state.seq, Code.STALE)
            require(table.game and table.game.phase is Phase.PAYOUT, Code.NOT_NOW)
            table.steward.dismissed.add(player)
            table.refresh()
        case c.PlaceBet() | c.RollDie() | c.MoveHorse():
            _play(table, player, command)
        case _:
            require(player == state.owner, Code.NOT_OWNER)
            _manage(table, player, command)


def seat_for(table: Table, visitor: Visitor) -> Seat:
    held = table.services.store.tables_of(visitor.player.id)
    require(len(held) < MAX_TABLES_EACH, Code.TOO_MANY_TABLES)
    return Seat(visitor.player.name, visitor.player.id, program=visitor.program)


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
        else next(name for name, each in table.watchers.items() if each is visitor)
    )
    if isinstance(command, c.Say):
        line = Chat(name, text.clean(command.text, text.MAX_CHAT))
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
    require(state.stage is Stage.WAITING or table.present & state.players, Code.NOBODY_HERE)
    table.change(seating.put(state, index, seat))


def _manage(table: Table, owner: str, command: c.OwnerCommand) -> None:
    state = table.state
    match command:
        case c.AddBot():
            table.change(seating.add(seating.reopen(state), seating.bot(state, command.level)))
        case c.AddCompanion():
            name = text.clean(command.name, text.MAX_NAME)
            require(table.services.shared_keyboard, Code.NOT_NOW)
            require(name, Code.EMPTY_TEXT)
            table.change(seating.add(seating.reopen(state), Seat(name, owner)))
        case c.Configure():
            table.change(seating.configure(state, command))
        case c.GiveSeat():
            _give_seat(table, owner, command)
        case c.Remove():
            _remove(table, owner, command.name)


def _watcher(table: Table, name: str) -> Visitor:
    require(name in table.watchers, Code.NO_SUCH_WATCHER)
    return table.watchers[name]


def _give_seat(table: Table, owner: str, command: c.GiveSeat) -> None:
    state = seating.reopen(table.state)
    require(command.seat < len(state.seats), Code.NO_SUCH_SEAT)
    player = state.seats[command.seat].player
    require(player != owner, Code.NOT_NOW)
    if state.stage is Stage.PLAYING:
        # A seat holds hidden chips and money, so it cannot be taken from someone who is playing it.
        require(table.steward.is_idle(command.seat), Code.NOT_IDLE)
    heir = seating.bot(state) if command.watcher is None else seat_for(table, _watcher(table, command.watcher))
    table.change(seating.put(state, command.seat, heir))


def _remove(table: Table, owner: str, name: str) -> None:
    state = table.state
    index = next((at for at, seat in enumerate(state.seats) if seat.name == name), None)
    player = _watcher(table, name).player.id if index is None else state.seats[index].player
    if index is not None and player in (None, owner):
        require(state.stage is not Stage.PLAYING and index != state.seats_of(owner)[0], Code.NOT_NOW)
        table.change(seating.vacate(state, [index]))
    elif player:
        table.change(seating.ban(state, player))
        log.info("%r was removed from table %r", name, state.name)
        for visitor in [visitor for visitor in table.visitors if visitor.player.id == player]:
            table.exit(visitor)
            visitor.show_out(Code.REMOVED)
