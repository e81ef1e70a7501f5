"""Runs one tournament.

Whatever happens, `_step` compares the stored tournament with its stored tables and does what is due. A round's draw is
committed with its tables, and a table is kept until its score has been. So a host may die at any point, and no round is
drawn or scored twice.
"""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from functools import partial

from msgspec.structs import replace

from wc_core.components import MIN_SEATS
from wc_net.clock import Timer
from wc_net.host.guest import Guest
from wc_net.host.identity import People
from wc_net.host.joining import Joining
from wc_net.host.registry import Tables
from wc_net.host.services import Services, saved
from wc_net.host.table import seating
from wc_net.host.table.table import Table
from wc_net.host.tournament import entries, rounds, standings
from wc_net.log import log
from wc_net.protocol.errors import Code, Refusal
from wc_net.protocol.values import Stage
from wc_net.storage.rows import Heat, TournamentState
from wc_net.storage.store import Unreadable

BREAK_SECONDS = 60
PATIENCE_SECONDS = 180
_RETRY_SECONDS = 2
_FEW_TABLES, _BETWEEN_TABLES = 6, 0.1
# Games among bots alone run flat out, so only a few run at once.
_BOT_GAMES_AT_ONCE = 2


class Wait(Enum):
    BREAK = auto()
    """Between two rounds."""
    PATIENCE = auto()
    """From when half of the people have finished, until the other tables are hurried."""
    ORGANISER = auto()
    """For an organiser who has dropped. Then any entrant may start."""


class Director:
    def __init__(
        self,
        services: Services,
        tables: Tables,
        here: People,
        joining: Joining,
        state: TournamentState,
        on_change: Callable[["Director"], None],
    ) -> None:
        self._services, self._store, self._clock = services, services.store, services.clock
        self._tables, self._people, self._joining, self._on_change = tables, here, joining, on_change
        self.state = state
        self.ready: set[str] = set()
        self.over: set[Wait] = set()
        self._waits: dict[Wait, tuple[Timer, float]] = {}
        self._due: Timer | None = None
        self._to_seat: list[str] = []
        self._to_close: list[str] = []
        self._noted: dict[str, object] = {}

    @property
    def break_left(self) -> float | None:
        return max(0.0, self._waits[Wait.BREAK][1] - self._clock.now()) if Wait.BREAK in self._waits else None

    def stop(self) -> None:
        for timer in filter(None, [self._due, *(timer for timer, _end in self._waits.values())]):
            timer.cancel()
        self._due, self._waits = None, {}

    def look_soon(self) -> None:
        seconds = _BETWEEN_TABLES if self._to_seat and len(self.state.heats) > _FEW_TABLES else 0
        self._due = self._due or self._clock.after(seconds, self._look)

    def note(self, table: Table) -> None:
        """Most changes at a table are no concern of the tournament's."""
        state, is_open = table.state, self._tables.awake.get(table.state.name) is table
        facts = state.stage, state.race, frozenset(state.players), bool(table.presence.visitors), is_open
        if self._noted.get(state.name) != facts:
            self._noted[state.name] = facts
            self.look_soon()

    def save(self, state: TournamentState) -> None:
        if state != self.state:
            with saved(self._store):
                standings.save(self._store, state)
            self.state = state
        self.look_soon()

    def table_of(self, player: str) -> Table | None:
        """Where they have a seat in the latest round."""
        heat = next((heat for heat in self.state.heats if player in heat.entrants), None)
        table = self._table(heat) if heat else None
        return table if table and player in table.state.players else None

    def set_ready(self, player: str, ready: bool) -> None:
        self.ready = self.ready | {player} if ready else self.ready - {player}
        self.look_soon()

    def withdraw(self, player: str) -> None:
        self.save(entries.withdraw(self.state, [player]))
        if table := self.table_of(player):
            table.change(seating.vacate(table.state, table.state.seats_of(player)))

    def end(self) -> None:
        """The standings so far are final. A round that is under way does not count, since only some have scored."""
        state = self.state
        if any(heat.scores is None for heat in state.heats):
            self._to_close += [heat.table for heat in state.heats]
            state = replace(state, drawn=state.drawn[:-1])
        self.save(replace(state, stage=Stage.FINISHED))
        self._to_seat = []

    def draw(self) -> None:
        state = rounds.with_next_round(self._without_the_gone(), self._tables.is_free, self._services.rng)
        programs = {guest.player.id for guest in self._people.everyone if guest.program}
        with saved(self._store):
            standings.save(self._store, state)
            for table in rounds.tables_for(state, standings.names(self._store, state), programs):
                self._store.save_table(table)
                self._store.save_seating(table)
        self._to_close += [heat.table for heat in self.state.heats]
        self._to_seat = [heat.table for heat in state.heats]
        self.state, self.ready, self.over, self._noted = state, set(), set(), {}
        log.info("tournament %r: round %d is drawn", state.name, len(state.drawn))
        self._on_change(self)
        self.look_soon()

    def _look(self) -> None:
        self._due = None
        try:
            self._step()
        except (Refusal, Unreadable):
            self.stop()
            self._due = self._clock.after(_RETRY_SECONDS, self._look)
        if not self._to_seat:
            self._on_change(self)

    def _step(self) -> None:
        if self._to_seat:
            # One table at a time, so that other guests' keys are answered in between.
            self._seat(self._to_seat.pop(0))
            self.look_soon()
            return
        while self._to_close:
            self._close(self._to_close.pop())
        state = self.state
        if state.stage is Stage.WAITING:
            self._wait({} if self._people.guest_of(state.organiser) else {Wait.ORGANISER: self._services.grace})
            return
        if state.stage is Stage.PLAYING:
            self._score()
        if self.state.stage is Stage.FINISHED:
            self._wait({})
            for heat in self.state.heats:
                if (table := self._table(heat)) and not table.presence.visitors:
                    self._close(heat.table)
        elif any(heat.scores is None for heat in self.state.heats):
            self._run_the_round()
        else:
            self._run_the_break()

    def _table(self, heat: Heat) -> Table | None:
        try:
            table = self._tables.find(heat.table)
        except Refusal as refusal:
            if refusal.code != Code.UNREADABLE:
                raise
            return None
        fixture = table.state.fixture if table else None
        return table if fixture and fixture.tournament == self.state.name else None

    def _close(self, name: str) -> None:
        if self._table(Heat(name, ())):
            self._tables.close(name)

    def _seat(self, name: str) -> None:
        if table := self._tables.find(name):
            table.refresh()
            for guest in filter(None, map(self._people.guest_of, table.state.players)):
                if guest.table is not table:
                    self._joining.move(guest, table, table.state)

    def _score(self) -> None:
        def result(heat: Heat) -> Heat:
            if heat.scores is not None:
                return heat
            if (table := self._table(heat)) is None:
                return rounds.void(heat)
            return rounds.scored(heat, table.state, table.game) if table.game and table.game.winners else heat

        state = self.state
        for heat in state.heats:
            table = self._table(heat) if heat.scores is None else None
            for who, seat in zip(heat.entrants, table.state.seats if table else (), strict=False):
                if seat.player and seat.player != who:
                    state = entries.pass_on(state, who, seat.player)
        heats = tuple(map(result, state.heats))
        state = replace(state, drawn=(*state.drawn[:-1], heats))
        people = [each for each in state.entrants if not each.level]
        deserted = len(state.active) < MIN_SEATS or (people and all(each.withdrawn for each in people))
        if all(heat.scores for heat in heats) and (deserted or len(state.drawn) == state.rounds):
            state = replace(state, stage=Stage.FINISHED)
        if state != self.state:
            self.save(state)

    @property
    def _people_in_it(self) -> dict[str, Guest | None]:
        return {each.id: self._people.guest_of(each.id) for each in self.state.active if not each.level}

    @property
    def _attended(self) -> bool:
        """If everyone has dropped, it is the network's fault or the host's, and time stands still."""
        return any(people.values()) if (people := self._people_in_it) else True

    def _heats_and_tables(self) -> Iterator[tuple[Heat, Table]]:
        awake = self._tables.awake
        return ((heat, awake[heat.table]) for heat in self.state.heats if heat.table in awake)

    def _run_the_round(self) -> None:
        people, attended = self._people_in_it, self._attended
        playing = {who for heat in self.state.heats if heat.scores is None for who in heat.entrants if who in people}
        self._wait({Wait.PATIENCE: PATIENCE_SECONDS} if attended and 2 * len(playing) <= len(people) else {})
        bot_games = 0
        for heat, table in self._heats_and_tables():
            bots_alone = heat.scores is None and not (table.state.players or table.presence.visitors)
            bot_games += bots_alone
            driven = heat.scores is None and attended and not (bots_alone and bot_games > _BOT_GAMES_AT_ONCE)
            self._steer(table, driven=driven)

    def _steer(self, table: Table, *, driven: bool) -> None:
        presence, finished = table.presence, table.state.stage is Stage.FINISHED
        read = frozenset(self.ready & table.state.players) if finished else presence.done_reading
        wanted = driven, Wait.PATIENCE in self.over, read
        if wanted != (presence.driven, presence.hurried, presence.done_reading) or table.game is None:
            presence.driven, presence.hurried, presence.done_reading = wanted
            table.refresh()

    def _run_the_break(self) -> None:
        for _heat, table in self._heats_and_tables():
            self._steer(table, driven=False)
        self._wait({Wait.BREAK: BREAK_SECONDS} if self._attended else {})
        awaited = {each.id for each in self._without_the_gone().active if not each.level} - self.ready
        if self._attended and (Wait.BREAK in self.over or not awaited):
            if len(self._without_the_gone().active) >= MIN_SEATS:
                self.draw()
            elif Wait.BREAK in self.over:
                self.end()

    def _without_the_gone(self) -> TournamentState:
        """Whoever missed their last game and is still away, or elsewhere here, has left. They can enter again."""
        guests = {who: self._people.guest_of(who) for who in rounds.absentees(self.state)}
        here = {who for who, guest in guests.items() if guest and guest.tournament == self.state.name}
        return entries.withdraw(self.state, guests.keys() - here)

    def _wait(self, wanted: dict[Wait, float]) -> None:
        self.over &= wanted.keys()
        for wait in self._waits.keys() - wanted.keys():
            self._waits.pop(wait)[0].cancel()
        for wait in wanted.keys() - self._waits.keys() - self.over:
            timer = self._clock.after(wanted[wait], partial(self._wait_is_over, wait))
            self._waits[wait] = timer, self._clock.now() + wanted[wait]

    def _wait_is_over(self, wait: Wait) -> None:
        del self._waits[wait]
        self.over.add(wait)
        self.look_soon()
