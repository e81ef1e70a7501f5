"""Changes who sits where at a table, and records what each player has done in the game.

Nothing here changes its arguments or stores anything. Most functions return the next state, or raise Refusal.
"""

import secrets
from collections.abc import Collection, Sequence
from random import Random

from msgspec.structs import replace

from wc_core.bots import BOT_NAMES, Level
from wc_core.components import BEST_NUMBER_OF_SEATS, MAX_SEATS
from wc_core.results import ResultReason
from wc_core.state import Game
from wc_net import text
from wc_net.host.table.recording import results_at
from wc_net.lookalikes import LookalikeSet
from wc_net.protocol.errors import Code, Reason, require, require_now
from wc_net.protocol.messages import Stage
from wc_net.storage.table_state import (
    Conduct,
    DailyRace,
    Departure,
    GameProgress,
    KeptWins,
    LastGame,
    Removal,
    Seat,
    TableState,
)

_STAND_IN_NAME = "Stand-in"
_MAX_REMOVALS = 100
_MAX_KEPT_WINS = 50


def _with_unique_name_and_wins(state: TableState, seat: Seat, index: int | None) -> Seat:
    """Return a seat with a name that no other has, and with any wins that its player had here before."""
    taken = LookalikeSet(other.name for at, other in enumerate(state.seats) if at != index)
    earlier_wins = [kept.wins for kept in state.kept_wins if kept.player == seat.player]
    return replace(seat, name=text.unique(seat.name, taken.__contains__), wins=max([seat.wins, *earlier_wins]))


def _keep_wins(state: TableState, indexes: Collection[int]) -> TableState:
    """Note the wins of the players in these seats, who are going and may be back."""
    going = [seat for at, seat in enumerate(state.seats) if at in indexes]
    wins = {kept.player: kept.wins for kept in state.kept_wins}
    wins |= {seat.player: seat.wins for seat in going if seat.player and seat.wins}
    kept_wins = tuple(KeptWins(player, count) for player, count in wins.items())
    return replace(state, kept_wins=kept_wins[-_MAX_KEPT_WINS:])


def _with_seat(state: TableState, index: int, seat: Seat) -> TableState:
    """Return the state with the seat at `index` replaced."""
    seats = list(state.seats)
    seats[index] = _with_unique_name_and_wins(state, seat, index)
    return _with_seats(state, seats, state.marks)


def _with_seats(state: TableState, seats: Sequence[Seat], marks: Sequence[int]) -> TableState:
    """Return the state with these seats, each of which has the mark at the same index of `marks`."""
    marked = (
        replace(seat, mark=None if mark == index else mark)
        for index, (seat, mark) in enumerate(zip(seats, marks, strict=True))
    )
    return replace(state, seats=tuple(marked))


def bot_seat(state: TableState, level: Level = Level.STEADY) -> Seat:
    """Return a seat for a new bot, with a name that is not yet used at the table."""
    names = {seat.name for seat in state.seats}
    if state.group:
        # Any of the usual names may be that of an entrant at another of the tournament's tables.
        return Seat(text.unique(_STAND_IN_NAME, names.__contains__), level=level)
    return Seat(next((name for name in BOT_NAMES if name not in names), BOT_NAMES[0]), level=level)


def companion_seat(state: TableState, name: str) -> int | None:
    """Return the index of the seat with this name if it is a companion's, and otherwise None.

    A companion is another person at a player's keyboard. Every seat of a player's but the first is a companion's.
    """
    extra = (at for at, seat in enumerate(state.seats) if seat.player and at != state.seats_of(seat.player)[0])
    return next((at for at in extra if state.seats[at].name == name), None)


def add(state: TableState, seat: Seat) -> TableState:
    """Add a seat after the others. It is refused outside the waiting room, and at a full table."""
    require_now(state.stage is Stage.WAITING, Reason.GAME_RUNNING)
    require(len(state.seats) < MAX_SEATS, Code.TABLE_FULL)
    free_mark = min(set(range(MAX_SEATS)) - set(state.marks))
    seats = (*state.seats, _with_unique_name_and_wins(state, seat, None))
    return _with_seats(state, seats, (*state.marks, free_mark))


def add_or_replace_a_bot(state: TableState, seat: Seat) -> TableState:
    """Seat a person in a waiting room: in place of the first bot if there are four seats or more, and else last."""
    bots = [index for index, each in enumerate(state.seats) if not each.player]
    if bots and len(state.seats) >= BEST_NUMBER_OF_SEATS:
        return replace_seat(state, bots[0], seat)
    return add(state, seat)


def fill_with_bots(state: TableState, level: Level) -> TableState:
    """Add bots to a waiting room until it has four seats."""
    while len(state.seats) < BEST_NUMBER_OF_SEATS:
        state = add(state, bot_seat(state, level))
    return state


def replace_seat(state: TableState, index: int, seat: Seat, *, taken_by: str | None = None) -> TableState:
    """Give a seat, with its bets and money, to someone else. Without `taken_by`, its player is giving it up."""
    before = state.seats[index]
    is_playing = state.stage is Stage.PLAYING
    if before.player != seat.player:
        state = _keep_wins(state, [index])
    if is_playing and (tenure := state.present_tenure(index)):
        state = state.with_progress(tenures=(*state.progress.tenures, tenure))
    if is_playing and before.player and not before.taken_over:
        departure = Departure(before.player, index, gave_up=taken_by is None)
        state = state.with_progress(departures=(*state.progress.departures, departure))
        if taken_by:
            state = note_conduct(state, taken_by, ResultReason.REMOVED_A_RIVAL)
    return _with_seat(state, index, replace(seat, taken_over=is_playing))


def vacate(state: TableState, indexes: Collection[int], *, taken_by: str | None = None) -> TableState:
    """Empty some seats. In a running game, or at a table with fixed seats, bots take them instead."""
    if not indexes or state.is_over:
        return state
    if state.stage is Stage.PLAYING or state.policy.has_fixed_seats:
        for index in indexes:
            state = replace_seat(state, index, bot_seat(state), taken_by=taken_by)
        return state
    state = _keep_wins(reopen(state), indexes)
    kept = [at for at in range(len(state.seats)) if at not in indexes]
    return _with_seats(state, [state.seats[at] for at in kept], [state.marks[at] for at in kept])


def unseat(state: TableState, player: str, *, taken_by: str | None = None) -> TableState:
    """Empty all of a player's seats. `taken_by` is whoever removed them, unless they chose to go."""
    return vacate(state, state.seats_of(player), taken_by=taken_by)


def remove(state: TableState, player: str) -> TableState:
    """Empty a player's seats at the owner's request, and keep them from coming back."""
    state = unseat(state, player, taken_by=state.owner)
    return replace(state, removals=(*state.removals, Removal(player))[-_MAX_REMOVALS:])


def take_over(state: TableState, player: str | None) -> TableState:
    """Make a player the table's owner, and end any pause."""
    state = replace(state, owner=player)
    return state.with_progress(is_paused=False) if state.game else state


def rename(state: TableState, player: str, name: str) -> TableState:
    """Rename a player's first seat. Any others are their companions'."""
    return rename_seat(state, state.seats_of(player)[0], name)


def rename_seat(state: TableState, index: int, name: str) -> TableState:
    return _with_seat(state, index, replace(state.seats[index], name=name))


def prepare_merge(state: TableState, old: str, new: str) -> TableState:
    """Adjust the seats before the player `old` is merged into `new`.

    If both are seated, the merged player keeps both seats in a running game, and otherwise only `new`'s.
    """
    if new not in state.players:
        return state
    if state.stage is Stage.PLAYING:
        return state.with_seats_changed(state.seats_of(old), linked=True)
    owner = new if state.owner == old else state.owner
    return replace(unseat(state, old), owner=owner)


def note_named_after(state: TableState) -> TableState:
    """Note if the table's title has the name of someone who sits there, so that erasing them can remove it."""
    return replace(state, named_after=state.named_after or player_named_in(state, state.title))


def player_named_in(state: TableState, title: str) -> str | None:
    """Return the id of a seated player whose name is in this title, or None."""
    return next((seat.player for seat in state.seats if seat.player and text.has_name(title, seat.name)), None)


def set_ready(state: TableState, player: str, ready: bool) -> TableState:
    """Mark a player's seats as ready or not. After a game, this also reopens the waiting room."""
    require_now(state.stage is not Stage.PLAYING, Reason.GAME_RUNNING)
    return reopen(state).with_seats_changed(state.seats_of(player), ready=ready)


def assist(state: TableState, index: int, on: bool) -> TableState:
    """Allow or forbid odds and hints for a person's seat."""
    require(index < len(state.seats), Code.NO_SUCH_SEAT)
    require_now(state.seats[index].player, Reason.BOT_SEAT)
    return _note_help(state.with_seats_changed((index,), hints_allowed=on))


def _note_help(state: TableState) -> TableState:
    """During a game, record that each player whose seat is allowed hints has had help."""
    for seat in state.seats:
        if seat.player and seat.hints_allowed and state.stage is Stage.PLAYING:
            state = note_conduct(state, seat.player, ResultReason.HAD_HELP)
    return state


def note_conduct(state: TableState, player: str, reason: ResultReason) -> TableState:
    """Record something that a player did which changes what the game counts for, unless it is already recorded."""
    conduct = Conduct(player, reason)
    if conduct in state.progress.conduct:
        return state
    return state.with_progress(conduct=(*state.progress.conduct, conduct))


def note_stand_in(state: TableState, index: int, step: int) -> TableState:
    """Note that a bot is about to act for a seat. If it is a person's, the action is not shown, or rated, as theirs."""
    if state.seats[index].player is None:
        return state
    return state.with_progress(stood_in=(*state.progress.stood_in, (index, step)))


def note_fallback(state: TableState, index: int) -> TableState:
    """Record that `steady` chose an action for this seat, because no worker answered in time."""
    return state.with_progress(fallbacks=(*state.progress.fallbacks, index))


def start(state: TableState, rng: Random) -> TableState:
    """Begin a new game's progress, and clear what the seats recorded about the last one.

    A table that starts by itself is first filled with bots. Then the seats are drawn by lot, if that option is on.
    """
    if state.gathering:
        gathering = replace(state.gathering, is_held=False)
        state = fill_with_bots(replace(state, gathering=gathering), gathering.level)
    if state.daily and (state.games or state.daily.is_practice):
        state = _as_practice(state, state.daily)
    if state.options.shuffle:
        state = _with_seats_drawn_by_lot(state, rng)
    every_seat = range(len(state.seats))
    state = state.with_seats_changed(every_seat, ready=False, taken_over=False, reclaimed=False, linked=False)
    return _note_help(replace(state, game=GameProgress(secrets.token_hex(5), began=state.seq), last_game=None))


def _with_seats_drawn_by_lot(state: TableState, rng: Random) -> TableState:
    """Return the state with its seats in a random order. Everyone keeps their mark."""
    order = list(range(len(state.seats)))
    rng.shuffle(order)
    # A player's first seat is their own, so it has to stay ahead of their companions'.
    while any(min(own, key=order.index) != own[0] for own in map(state.seats_of, state.players)):
        rng.shuffle(order)
    return _with_seats(state, [state.seats[at] for at in order], [state.marks[at] for at in order])


def _as_practice(state: TableState, race: DailyRace) -> TableState:
    """Return the state for a later try at a daily race, which has hints and take-backs."""
    options = replace(state.options, odds=True, take_backs=True)
    return replace(state, daily=replace(race, is_practice=True), options=options)


def finish(state: TableState, game: Game) -> TableState:
    """Mark the game as finished, and add a win to each winning seat, unless its player's result earns nothing."""
    winners = set(game.winners)
    for result in results_at(state, game):
        if result.participant.earns_nothing:
            winners -= set(state.seats_of(result.participant.player))
    seats = tuple(
        replace(seat, wins=seat.wins + 1) if index in winners else seat for index, seat in enumerate(state.seats)
    )
    return replace(state.with_progress(is_finished=True), seats=seats, games=state.games + 1)


def reopen(state: TableState) -> TableState:
    """After a game, go back to the waiting room with the same seats, options and score."""
    if state.stage is not Stage.FINISHED or not state.policy.allows_rematch:
        return state
    progress = state.progress
    last_game = LastGame(progress.id, progress.stood_in, progress.absences) if progress.absences else None
    return replace(state, game=None, last_game=last_game)
