"""Handles the commands that are sent at a table. The host has already checked each sender's permission."""

import math

from msgspec.structs import replace

from wc_core.actions import Action, Bet, Move
from wc_core.results import ResultReason
from wc_core.state import Phase
from wc_net import text
from wc_net.host import chat, options
from wc_net.host.services import Visitor, transaction_or_refuse
from wc_net.host.table import advice, configuring, seating, starting, take_backs, votes, waits
from wc_net.host.table.table import Table
from wc_net.limits import MAX_TABLES_EACH
from wc_net.log import log
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code, Reason, Refusal, require, require_now
from wc_net.protocol.messages import Stage
from wc_net.storage import games, people, tables
from wc_net.storage.people import Flag
from wc_net.storage.store import Store
from wc_net.storage.table_state import Seat

_MAX_SEATS_AT_ONE_KEYBOARD = 2


def new_seat_for(store: Store, visitor: Visitor) -> Seat:
    """Return a new seat for a visitor. Raises Refusal for a TV, or for someone who sits at too many tables."""
    require_now(not visitor.tv, Reason.TV)
    require(len(tables.of_player(store, visitor.player.id)) < MAX_TABLES_EACH, Code.TOO_MANY_TABLES)
    return Seat(visitor.player.name, visitor.player.id, program=visitor.program, in_browser=visitor.is_browser)


def _require_open_seating(table: Table) -> None:
    """Raise Refusal at a table whose seats are fixed, as a tournament's and the daily race's are."""
    require_now(not table.state.policy.has_fixed_seats, Reason.TOURNAMENT)
    require_now(not table.state.daily, Reason.DAILY)


def say(table: Table, visitor: Visitor, command: c.Say | c.React) -> None:
    """Send a chat message or a reaction to the table, under the name that the sender has there."""
    state = table.state
    mine = state.seats_of(visitor.player.id)
    if mine:
        name = state.seats[mine[0]].name
    else:
        name = next(name for name, each in table.presence.watchers(state).items() if each is visitor)
    chat.say(table.services.store, state.name, visitor, name, command, table.presence.visitors)


def sit(table: Table, visitor: Visitor, command: c.Sit) -> None:
    """Seat a watcher: in a new seat, or in the bot's seat that they chose."""
    _require_open_seating(table)
    state = seating.reopen(table.state)
    require_now(visitor.player.id not in state.players, Reason.SEATED)
    seat = new_seat_for(table.services.store, visitor)
    if command.seat is None:
        table.change(seating.add(state, seat))
        return
    require(command.seat < len(state.seats), Code.NO_SUCH_SEAT)
    require(state.seats[command.seat].player is None, Code.SEAT_TAKEN)
    # Otherwise a stranger could play out a game whose people have all gone to dinner.
    require(state.stage is Stage.WAITING or table.presence.here & state.players, Code.NOBODY_HERE)
    votes.require_no_hidden_chips(table)
    table.change(seating.replace_seat(state, command.seat, seat))


def advise(table: Table, visitor: Visitor, command: c.AskAdvice) -> None:
    """Send the visitor odds or a hint. A hint is recorded, since it stops the game from raising their rating."""
    view = advice.view_to_advise(visitor.player.id, command, table.state, table.game)
    if command.hint:
        noted = seating.note_conduct(table.state, visitor.player.id, ResultReason.HAD_HELP)
        if noted != table.state:
            table.change(noted)
    table.adviser.ask(visitor, command, view)


def set_ready(table: Table, visitor: Visitor, command: c.Ready) -> None:
    """Mark the visitor's seats as ready or not. The game starts once everyone is, and any countdown is over."""
    table.change(seating.set_ready(table.state, visitor.player.id, command.ready))


def start(table: Table, _owner: Visitor, _command: c.Start) -> None:
    """Start the game with whoever has a seat, at a table that would otherwise start by itself."""
    require_now(table.state.gathering, Reason.NOT_GATHERING)
    require_now(table.state.stage is not Stage.PLAYING, Reason.GAME_RUNNING)
    table.start(seating.reopen(table.state))


def hold(table: Table, _owner: Visitor, command: c.Hold) -> None:
    """Keep a table from starting by itself, or begin its countdown again."""
    require_now(table.state.stage is not Stage.PLAYING, Reason.GAME_RUNNING)
    table.change(configuring.with_gathering_changed(table.state, is_held=command.on))


def deal_again(table: Table, _owner: Visitor, _command: c.DealAgain) -> None:
    """Delete the game, which has had no roll, and start another in which the latecomers have seats."""
    _require_open_seating(table)
    store = table.services.store
    require_now(starting.latecomers(table.state, table.presence), Reason.NO_LATECOMER)
    waiting_room = replace(table.state, game=None)
    for watcher in starting.watchers_to_seat(table.state, table.presence).values():
        waiting_room = seating.add_or_replace_a_bot(waiting_room, new_seat_for(store, watcher))
    with transaction_or_refuse(store):
        games.drop(store, table.state.progress.id)
        table.start(seating.note_named_after(waiting_room))


def play(table: Table, visitor: Visitor, command: c.Play) -> None:
    """Place a bet, roll the die or move a horse, if it is the visitor's turn and the command is not stale."""
    state = table.state
    game = table.game
    mine = state.seats_of(visitor.player.id)
    require(command.seat is None or command.seat in mine, Code.NOT_YOUR_SEAT)
    require(command.seq == state.seq, Code.STALE)
    require(not state.is_paused, Code.PAUSED)
    require(game and game.turn in mine and command.seat in (None, game.turn), Code.NOT_YOUR_TURN)
    assert game
    action: Action
    if isinstance(command, c.PlaceBet):
        action = Bet(command.horse, command.chip)
    elif isinstance(command, c.MoveHorse):
        action = Move(command.horse)
    else:
        action = take_backs.next_roll(table.services, state, game)
    table.change(take_backs.note_play(state, game, command), action, played_by=visitor.player.id)


def finish_reading(table: Table, visitor: Visitor, command: c.NextRace) -> None:
    """Note that the visitor has read the payout, and is ready for the next race."""
    require(command.seq == table.state.seq, Code.STALE)
    require_now(table.game and table.game.phase is Phase.PAYOUT, Reason.NO_PAYOUT)
    table.presence.finish_reading(visitor.player.id)
    table.refresh()


def take_over(table: Table, visitor: Visitor, _command: c.TakeOver) -> None:
    """Ask to become the owner of a stalled table. It happens once most of those kept waiting have asked."""
    _require_open_seating(table)
    player = visitor.player.id
    require_now(player in table.kept_waiting, Reason.NOT_STALLED)
    if _has_majority(table, player):
        table.change(seating.take_over(table.state, player))
    else:
        table.presence.ask_to_take_over(player)
        table.refresh()


def _has_majority(table: Table, player: str) -> bool:
    """Return whether most of those kept waiting have asked to take over, counting this player.

    A program counts if it has asked, but does not count against them if it has not.
    """
    waiting = table.kept_waiting
    agreed = (table.presence.taking_over | {player}) & waiting
    programs = {seat.player for seat in table.state.seats if seat.program}
    silent = waiting - agreed - programs
    return len(agreed) > len(silent)


def add_companion(table: Table, visitor: Visitor, command: c.AddCompanion) -> None:
    """Add a seat for a companion, who is another person at the visitor's keyboard."""
    _require_open_seating(table)
    state = seating.reopen(table.state)
    player = visitor.player.id
    name = text.clean(command.name, text.MAX_NAME)
    mine = state.seats_of(player)
    require(name, Code.EMPTY_TEXT)
    require_now(table.services.shared_keyboard or len(mine) < _MAX_SEATS_AT_ONE_KEYBOARD, Reason.KEYBOARD_FULL)
    require(not people.has_flag(table.services.store, player, Flag.MUTED), Code.MUTED)
    seat = Seat(name, player, ready=state.seats[mine[0]].ready, in_browser=visitor.is_browser)
    table.change(seating.add(state, seat))


def add_bot(table: Table, _owner: Visitor, command: c.AddBot) -> None:
    """Add a bot of the chosen level in a new seat."""
    _require_open_seating(table)
    table.change(seating.add(seating.reopen(table.state), seating.bot_seat(table.state, command.level)))


def configure(table: Table, _owner: Visitor, command: c.Configure) -> None:
    """Change the table's options, its deck, whether it is private or whether it is paused."""
    # A table that waits never stalls, so turning that on would let an owner keep a stalled table.
    if options.asked_for(command).get("wait") and not table.state.is_paused:
        require_now(not table.kept_waiting, Reason.STALLED)
    with transaction_or_refuse(table.services.store):
        table.change(configuring.configure(table.services, table.state, command))


def assist(table: Table, _owner: Visitor, command: c.Assist) -> None:
    """Allow or forbid odds and hints for one seat."""
    _require_open_seating(table)
    table.change(seating.assist(table.state, command.seat, command.on))


def _watcher(table: Table, name: str) -> Visitor:
    """Return the watcher who goes by this name at the table. Raises Refusal if there is none."""
    watchers = table.presence.watchers(table.state)
    require(name in watchers, Code.NO_SUCH_WATCHER)
    return watchers[name]


def give_seat(table: Table, _owner: Visitor, command: c.GiveSeat) -> None:
    """Give a seat to the named watcher, or else to a bot. During a game, its player has to be idle."""
    _require_open_seating(table)
    state = seating.reopen(table.state)
    require(command.seat < len(state.seats), Code.NO_SUCH_SEAT)
    player = state.seats[command.seat].player
    require_now(player != state.owner, Reason.YOURSELF)
    if player and state.stage is Stage.PLAYING:
        _require_idle(table, player)
    new_seat = seating.bot_seat(state)
    if command.watcher is not None:
        new_seat = new_seat_for(table.services.store, _watcher(table, command.watcher))
        votes.require_no_hidden_chips(table)
    table.change(seating.replace_seat(state, command.seat, new_seat, taken_by=state.owner))


def _require_idle(table: Table, player: str) -> None:
    """Raise Refusal unless a player has been away, or has sat on their turn, long enough to lose their seat.

    A seat holds bets and money, so it is not taken from someone who is playing it. The refusal says how long is left.
    """
    if table.state.options.wait:
        raise Refusal(Code.NOT_IDLE, Reason.WAITS)
    turn = waits.turn_of(table.state, table.game)
    awaited: list[waits.Wait] = [waits.Grace(player)]
    if turn and turn.player == player:
        awaited.append(waits.IdleTurn(turn))
    if player in table.presence.past_grace or any(map(table.timers.is_over, awaited)):
        return
    left = [math.ceil(seconds) for seconds in map(table.timers.seconds_left, awaited) if seconds is not None]
    reason = None if player in table.presence.here else Reason.LINE_DROPPED
    raise Refusal(Code.NOT_IDLE, reason, min(left, default=None))


def remove(table: Table, visitor: Visitor, command: c.Remove) -> None:
    """Remove a bot or a companion between games, or a player or a watcher at any time."""
    _require_open_seating(table)
    state = table.state
    asker = visitor.player.id
    index = next((at for at, seat in enumerate(state.seats) if seat.name == command.name), None)
    is_companion = seating.companion_seat(state, command.name) is not None
    is_own = index in state.seats_of(asker)
    require(asker == state.owner or (is_own and is_companion), Code.NOT_OWNER)
    player = _watcher(table, command.name).player.id if index is None else state.seats[index].player
    # Removing a bot or a companion only empties a seat. Removing a person also keeps them out.
    only_empties_a_seat = player is None or is_own or (is_companion and state.stage is not Stage.PLAYING)
    if index is not None and only_empties_a_seat:
        require_now(is_companion or not is_own, Reason.YOURSELF)
        require_now(state.stage is not Stage.PLAYING, Reason.GAME_RUNNING)
        table.change(seating.vacate(state, [index]))
    elif player:
        with transaction_or_refuse(table.services.store):
            people.reserve_id(table.services.store, player)
            table.change(seating.remove(state, player))
        log.info("%r was removed from table %r", command.name, state.name)
