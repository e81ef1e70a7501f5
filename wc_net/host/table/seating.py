"""Who sits where, and the table's options. Each function gives the next state, or refuses."""

import secrets
from collections.abc import Collection
from typing import Any

import msgspec
from msgspec.structs import replace

from wc_core.bots import Level
from wc_core.components import MAX_SEATS, MIN_SEATS
from wc_core.state import Game
from wc_net import text
from wc_net.codes import new_code
from wc_net.host import rule_choices
from wc_net.host.services import Services
from wc_net.host.table.recording import results_at
from wc_net.lookalikes import Names
from wc_net.protocol.commands import Configure
from wc_net.protocol.errors import Code, require
from wc_net.protocol.messages import Stage
from wc_net.storage.rows import Departure, Ending, Seat, TableState
from wc_net.storage.store import dump

BOT_NAMES = ("Dusty", "Clover", "Pepper", "Maple", "Biscuit", "Juniper")
_OF_ONE_GAME = (
    *("stage", "game", "race", "spells", "departures", "advantaged"),
    *("stood_in", "seen", "awaited", "asks", "rolls_due", "unrated", "took_back", "fallbacks"),
)
_MAX_BANNED, _MAX_OLD_CODES, _MAX_AWAY = 100, 10, 50


def _apart(state: TableState, seat: Seat, index: int | None) -> Seat:
    taken = Names(other.name for at, other in enumerate(state.seats) if at != index)
    wins = max(seat.wins, state.wins_away.get(seat.player or "", 0))
    return replace(seat, name=text.unique(seat.name, taken.__contains__), wins=wins)


def _keeping_wins(state: TableState, indexes: Collection[int]) -> TableState:
    """The players of these seats are going, and may be back."""
    going = {
        seat.player: seat.wins for at, seat in enumerate(state.seats) if at in indexes and seat.player and seat.wins
    }
    return replace(state, wins_away=dict(list((state.wins_away | going).items())[-_MAX_AWAY:]))


def bot(state: TableState, level: Level = Level.STEADY) -> Seat:
    names = {seat.name for seat in state.seats}
    return Seat(next((name for name in BOT_NAMES if name not in names), BOT_NAMES[0]), level=level)


def add(state: TableState, seat: Seat) -> TableState:
    require(state.stage is Stage.WAITING, Code.NOT_NOW)
    require(len(state.seats) < MAX_SEATS, Code.TABLE_FULL)
    return replace(state, seats=(*state.seats, _apart(state, seat, None)))


def put(state: TableState, index: int, seat: Seat, *, taken_by: str | None = None) -> TableState:
    """Give a seat, with its bets and money, to someone else. Without `taken_by`, its player is giving it up."""
    before = state.seats[index]
    if before.player != seat.player:
        state = _keeping_wins(state, [index])
    if state.stage is Stage.PLAYING:
        if spell := state.present_spell(index):
            state = replace(state, spells=(*state.spells, spell))
        if before.player and not before.taken_over:
            state = replace(state, departures=(*state.departures, Departure(index, before.player, taken_by)))
    seat = replace(_apart(state, seat, index), taken_over=state.stage is Stage.PLAYING)
    return replace(state, seats=(*state.seats[:index], seat, *state.seats[index + 1 :]))


def vacate(state: TableState, indexes: Collection[int], *, taken_by: str | None = None) -> TableState:
    """Empty some seats. A running game cannot lose a seat, so there a bot takes it."""
    if not indexes or (state.fixture and state.stage is not Stage.PLAYING):
        return state
    if state.stage is Stage.PLAYING:
        for index in indexes:
            state = put(state, index, bot(state), taken_by=taken_by)
        return state
    state = _keeping_wins(reopen(state), indexes)
    return replace(state, seats=tuple(seat for at, seat in enumerate(state.seats) if at not in indexes))


def ban(state: TableState, player: str) -> TableState:
    state = vacate(state, state.seats_of(player), taken_by=state.owner)
    return replace(state, banned=(*state.banned, player)[-_MAX_BANNED:])


def on_device(state: TableState, player: str, *, dozes: bool) -> TableState:
    return replace(state, seats=tuple(replace(s, dozes=dozes) if s.player == player else s for s in state.seats))


def take_over(state: TableState, player: str | None) -> TableState:
    return replace(state, owner=player, paused=False)


def note_stand_in(state: TableState, index: int, step: int) -> TableState:
    """A bot is about to act for this seat. If it is a person's, the action is not shown, or rated, as theirs."""
    return replace(state, stood_in=(*state.stood_in, (index, step))) if state.seats[index].player else state


def rename(state: TableState, player: str, name: str, *, even_in_a_game: bool = False) -> TableState:
    mine = state.seats_of(player)
    if not mine or not (even_in_a_game or state.stage is Stage.WAITING):
        return state
    return rename_seat(state, mine[0], name)


def rename_seat(state: TableState, index: int, name: str) -> TableState:
    seat = _apart(state, replace(state.seats[index], name=name), index)
    return replace(state, seats=(*state.seats[:index], seat, *state.seats[index + 1 :]))


def merge(state: TableState, old: str, new: str) -> TableState:
    """Two players have turned out to be one. An id is random, so it stands for nothing else in a table."""
    if new in state.players:
        seats = tuple(replace(seat, linked=True) if seat.player == old else seat for seat in state.seats)
        state = replace(state, seats=seats)
    return msgspec.json.decode(
        msgspec.json.encode(state).replace(dump(old).encode(), dump(new).encode()), type=TableState
    )


def set_ready(state: TableState, player: str, ready: bool) -> TableState:
    require(state.stage is not Stage.PLAYING, Code.NOT_NOW)
    seats = tuple(replace(seat, ready=ready) if seat.player == player else seat for seat in state.seats)
    return replace(reopen(state), seats=seats)


def configure(services: Services, state: TableState, command: Configure) -> TableState:
    changes: dict[str, Any] = {}
    if (command.variants, command.sprint, command.deck) != (None, None, None):
        require(state.stage is not Stage.PLAYING, Code.NOT_NOW)
        if (ruled := rule_choices.chosen(services, state, command)) != state:
            # People said that they were ready for another game.
            state = replace(reopen(ruled), seats=tuple(replace(seat, ready=False) for seat in state.seats))
    if command.clock is not None:
        changes["clock"] = command.clock and max(command.clock, rule_choices.MIN_CLOCK)
    if command.odds is not None:
        changes["odds"] = command.odds
    if command.wait is not None:
        changes["wait"] = command.wait
    if command.take_backs is not None:
        changes["take_backs"] = command.take_backs
    if command.private is not None:
        changes["code"] = (state.code or new_code()) if command.private else None
        if state.code and not command.private:
            changes["old_codes"] = (*state.old_codes, state.code)[-_MAX_OLD_CODES:]
    if command.paused is not None:
        require(state.stage is Stage.PLAYING, Code.NOT_NOW)
        changes["paused"] = command.paused
    return replace(state, **changes)


def assist(state: TableState, index: int, on: bool) -> TableState:
    require(index < len(state.seats), Code.NO_SUCH_SEAT)
    require(state.seats[index].player, Code.NOT_NOW)
    seats = tuple(replace(seat, helped=on) if at == index else seat for at, seat in enumerate(state.seats))
    return _noting_help(replace(state, seats=seats))


def _noting_help(state: TableState) -> TableState:
    helped = {seat.player for seat in state.seats if seat.player and seat.helped and state.stage is Stage.PLAYING}
    return replace(state, advantaged=tuple(sorted({*state.advantaged, *helped})))


def note_hint(state: TableState, player: str) -> TableState:
    return replace(state, advantaged=tuple(sorted({*state.advantaged, player})))


def note_take_back(state: TableState, player: str) -> TableState:
    """Note a take-back that no other person agreed to."""
    return replace(state, unrated=True, took_back=tuple(sorted({*state.took_back, player})))


def note_fallback(state: TableState, index: int) -> TableState:
    return replace(state, fallbacks=(*state.fallbacks, index))


def can_start(state: TableState) -> bool:
    people = [seat for seat in state.seats if seat.player]
    enough = len(state.seats) >= MIN_SEATS and bool(people or state.fixture)
    return state.stage is Stage.WAITING and enough and all(seat.ready for seat in people)


def start(state: TableState) -> TableState:
    seats = tuple(replace(seat, ready=False, taken_over=False, reclaimed=False, linked=False) for seat in state.seats)
    return _noting_help(replace(state, stage=Stage.PLAYING, seats=seats, began=state.seq, game=secrets.token_hex(5)))


def finish(state: TableState, game: Game) -> TableState:
    """End the game, and count a win for each winning seat whose result is one."""
    winners = set(game.winners)
    for result in results_at(state, game):
        if result.participant.earns_nothing:
            winners -= set(state.seats_of(result.participant.player))
    seats = tuple(replace(seat, wins=seat.wins + (index in winners)) for index, seat in enumerate(state.seats))
    return replace(state, stage=Stage.FINISHED, seats=seats, games=state.games + 1)


def reopen(state: TableState) -> TableState:
    """After a game, back to the waiting room with the same seats, options and score."""
    if state.stage is not Stage.FINISHED or state.fixture:
        return state
    fresh = TableState(state.name, state.title)
    behind = {player: steps for player, steps in state.seen.items() if steps < max(state.seen.values())}
    ended = Ending(state.game, behind, state.stood_in) if behind and state.game else None
    return replace(state, ended=ended, **{field: getattr(fresh, field) for field in _OF_ONE_GAME})
