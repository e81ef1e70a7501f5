"""Runs one tournament.

Whatever happens, `_reconcile` compares the stored tournament with its stored tables and does what is due. It keeps no
list of work, and running it twice writes nothing the second time. A round's draw is committed with its tables, and a
table is kept until its score has been. So a host may die at any point, and no round is drawn or scored twice.
"""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial

from msgspec.structs import replace

from wc_core.components import MIN_SEATS
from wc_net.clock import Timer
from wc_net.host.guest import Guest
from wc_net.host.people import People
from wc_net.host.places import Places
from wc_net.host.registry import Tables
from wc_net.host.services import Services, transaction_or_refuse
from wc_net.host.table.presence import Supervision
from wc_net.host.table.table import Table
from wc_net.host.tournament import dismissing, entries, rounds, standings
from wc_net.log import log
from wc_net.protocol.errors import Refusal
from wc_net.protocol.tournaments import Dismissal
from wc_net.protocol.values import Correction, Stage
from wc_net.storage import tables, tournaments
from wc_net.storage.store import Unreadable
from wc_net.storage.tournament_state import RoundTable, TournamentState

BREAK_SECONDS = 60
HURRY_AFTER_SECONDS = 180
_RETRY_SECONDS = 2
# With more tables than this, there is a pause between starting one and the next.
_FEW_TABLES = 6
_SECONDS_BETWEEN_TABLES = 0.1
# Games among bots alone run flat out, so only a few run at once.
_BOT_GAMES_AT_ONCE = 2


class Timeout(Enum):
    """The things that a director sets a timer for."""

    BREAK = auto()
    """The break between two rounds."""
    HURRY = auto()
    """The time from when half of the people have finished, until the other tables are hurried."""
    ORGANISER = auto()
    """The wait for an organiser who has disconnected. Then any entrant may start."""


class Director:
    """Runs one tournament: it draws the rounds, starts and scores their games, and times the breaks."""

    def __init__(
        self,
        services: Services,
        all_tables: Tables,
        connected: People,
        places: Places,
        state: TournamentState,
        on_change: Callable[["Director"], None],
    ) -> None:
        self._services = services
        self._store = services.store
        self._clock = services.clock
        self._tables = all_tables
        self._people = connected
        self._places = places
        self._on_change = on_change
        self.state = state
        self.ready: frozenset[str] = frozenset()
        """Those who are ready for the next round."""
        self.expired: set[Timeout] = set()
        self._timeouts: dict[Timeout, tuple[Timer, float]] = {}
        """The timer of each timeout that is running, with the time at which it ends."""
        self._next_step: Timer | None = None
        self._table_summaries: dict[str, object] = {}
        """The facts about each table that matter to the tournament, as they were at its last change."""

    @property
    def break_left(self) -> float | None:
        """The seconds until the break ends, or None if its timer is not running."""
        if Timeout.BREAK not in self._timeouts:
            return None
        _timer, end = self._timeouts[Timeout.BREAK]
        return max(0.0, end - self._clock.now())

    def stop(self) -> None:
        """Cancel every timeout, and any step that is scheduled."""
        self._set_timeouts({})
        if self._next_step:
            self._next_step.cancel()
        self._next_step = None

    def schedule_step(self, seconds: float = 0) -> None:
        """Arrange for the tournament to be reconciled after a delay, unless that is already arranged."""
        self._next_step = self._next_step or self._clock.after(seconds, self._step)

    def reload(self) -> None:
        """Read the tournament again, after SQL has changed its rows."""
        self.state = tournaments.find(self._store, self.state.name) or self.state
        self.schedule_step()

    def handle_table_change(self, table: Table) -> None:
        """Schedule a step if a table has changed in a way that matters to the tournament. Most moves do not."""
        state = table.state
        presence = table.presence
        summary = state.stage, state.race, frozenset(state.players), bool(presence.visitors), presence.supervision
        if self._table_summaries.get(state.name) != summary:
            self._table_summaries[state.name] = summary
            self.schedule_step()

    def save(self, state: TournamentState, *, is_a_correction: bool = False) -> None:
        """Store a new state if it differs, and apply it in memory once it is committed."""
        if state != self.state:
            with transaction_or_refuse(self._store):
                standings.save(self._store, state, self.state, is_a_correction=is_a_correction)
                self._store.after_commit(partial(self._apply_in_memory, state))

    def _apply_in_memory(self, state: TournamentState) -> None:
        """Make a committed state the tournament's, and schedule a step."""
        self.state = state
        self.schedule_step()

    def table_of(self, player: str) -> Table | None:
        """Return the table of the latest round at which a player has the seat that counts for them."""
        drawn = next((drawn for drawn in self.state.latest_round if player in drawn.entrants), None)
        table = self._table(drawn) if drawn else None
        return table if table and player in table.state.players else None

    def game_at(self, drawn: RoundTable) -> str | None:
        """Return the id of a drawn table's game, which may still be running, or None if it has none."""
        table = self._table(drawn)
        return table.state.game.id if table and table.state.game else drawn.game

    def set_ready(self, player: str, ready: bool) -> None:
        """Note whether an entrant is ready for the next round, and schedule a step."""
        self.ready = self.ready | {player} if ready else self.ready - {player}
        self.schedule_step()

    def end(self) -> None:
        """Make the standings so far final. A round that is under way does not count, since only some have scored."""
        drawn = self.state.drawn[:-1] if self.state.is_in_a_round else self.state.drawn
        self.save(replace(self.state, stage=Stage.FINISHED, drawn=drawn))

    def draw(self) -> None:
        """Draw the next round, and store it with its tables in one transaction. Later steps start the games."""
        state = rounds.with_next_round(self._without_absentees(), self._tables.is_free, self._services.rng)
        programs = {guest.player.id for guest in self._people.everyone if guest.program}
        with transaction_or_refuse(self._store):
            for table in rounds.tables_for(state, standings.names(self._store, state), programs):
                self._tables.add(table)
            absent = {each.id for each in self.state.active} - {each.id for each in state.active}
            dismissing.dismiss(self._store, self._people, state, absent, Dismissal.ABSENT)
            self.save(state)
        self.ready = frozenset()
        self._set_timeouts({})
        self._table_summaries.clear()
        log.info("tournament %r: round %d is drawn", state.name, len(state.drawn))
        self._on_change(self)

    def _step(self) -> None:
        """Start one table if any is waiting, and otherwise reconcile. If storage fails, try again shortly."""
        self._next_step = None
        try:
            if self._start_a_table():
                return
            self._reconcile()
        except (Refusal, Unreadable):
            self.stop()
            self.schedule_step(_RETRY_SECONDS)
        self._on_change(self)

    def _start_a_table(self) -> bool:
        """Start one of the round's games, and bring its players to it. Returns whether there was one to start.

        There is one in each step, so that other guests' keys are answered in between.
        """
        stages = tables.in_group(self._store, self.state.name)
        unstarted = (drawn for drawn in self.state.latest_round if stages.get(drawn.table or "") is Stage.WAITING)
        table = next(filter(None, map(self._table, unstarted)), None)
        if table is None:
            return False
        self.schedule_step(_SECONDS_BETWEEN_TABLES if len(self.state.latest_round) > _FEW_TABLES else 0)
        table.start()
        for seat in table.state.seats:
            if guest := self._people.guest_of(seat.player or ""):
                self._places.take_to(guest, table)
        return True

    def _reconcile(self) -> None:
        """Do whatever is due: score finished games, close old tables, and run the round or the break."""
        if self.state.stage is Stage.PLAYING:
            self._score()
        self._close_old_tables()
        if self.state.stage is Stage.WAITING:
            is_organiser_here = self._people.guest_of(self.state.organiser)
            self._set_timeouts({} if is_organiser_here else {Timeout.ORGANISER: self._services.grace})
        elif self.state.stage is Stage.FINISHED:
            self._set_timeouts({})
        elif self.state.is_in_a_round:
            self._run_the_round()
        else:
            self._run_the_break()

    def _table(self, drawn: RoundTable) -> Table | None:
        """Return the table that was drawn, or None if it has been closed or cannot be read."""
        return self._tables.find_readable(drawn.table) if drawn.table else None

    def _close_old_tables(self) -> None:
        """Close all but the latest round's tables. Once it is over, close those too when nobody is looking at them."""
        kept = {drawn.table for drawn in self.state.latest_round}
        if self.state.stage is Stage.FINISHED:
            kept &= {name for name, table in self._tables.loaded.items() if table.presence.visitors}
        for name in tables.in_group(self._store, self.state.name):
            if name not in kept:
                self._tables.close(name)

    def _score(self) -> None:
        """Store the scores of the round's finished games, and finish the tournament if its last round is over."""
        state = self.state
        latest_round = tuple(map(self._scored_if_over, state.latest_round))
        state = replace(state, drawn=(*state.drawn[:-1], latest_round))
        people = [each for each in state.entrants if not each.level]
        all_people_left = bool(people) and all(each.withdrawn for each in people)
        is_last_round = len(state.drawn) == state.rounds or len(state.active) < MIN_SEATS or all_people_left
        if is_last_round and not state.is_in_a_round:
            state = replace(state, stage=Stage.FINISHED)
        self.save(state)

    def _scored_if_over(self, drawn: RoundTable) -> RoundTable:
        """Return a drawn table with its scores if its game is over, and otherwise as it is."""
        if drawn.is_scored or drawn.correction is Correction.CARDBOARD:
            return drawn
        table = self._table(drawn)
        if table is None:
            # An operator has closed it, or it cannot be read. Nobody there scores.
            return replace(drawn, is_scored=True)
        if table.game and table.game.winners:
            return rounds.scored(drawn, self.state.bots, table.state, table.game)
        return drawn

    @property
    def _active_people(self) -> dict[str, Guest | None]:
        """The ids of the people who have entered and not withdrawn, each with their guest if they are connected."""
        return {each.id: self._people.guest_of(each.id) for each in self.state.active if not each.level}

    @property
    def _is_attended(self) -> bool:
        """Whether any entrant is connected, or all are bots.

        If not, the tournament waits. When everyone has dropped, it is the network's fault or the host's.
        """
        people = self._active_people
        return not people or any(people.values())

    def _run_the_round(self) -> None:
        """Tell each of the round's tables whether to keep going, and hurry them once most people have waited long."""
        people = self._active_people
        is_attended = self._is_attended
        running = [drawn for drawn in self.state.latest_round if not drawn.is_scored]
        playing = people.keys() & {who for drawn in running for who in drawn.entrants}
        are_most_waiting = is_attended and 2 * len(playing) <= len(people)
        self._set_timeouts({Timeout.HURRY: HURRY_AFTER_SECONDS} if are_most_waiting else {})
        bot_games = 0
        for table in self._loaded_tables():
            is_running = table.state.stage is Stage.PLAYING
            is_bots_alone = is_running and not (table.state.players or table.presence.visitors)
            if is_bots_alone:
                bot_games += 1
            is_queued = is_bots_alone and bot_games > _BOT_GAMES_AT_ONCE
            self._supervise(table, keeps_going=is_running and is_attended and not is_queued)

    def _run_the_break(self) -> None:
        """Draw the next round once everyone is ready or the break is over. If too few are left by then, end instead."""
        for table in self._loaded_tables():
            self._supervise(table, keeps_going=False)
        if self.state.is_held:
            self._set_timeouts({})
            return
        self._set_timeouts({Timeout.BREAK: BREAK_SECONDS} if self._is_attended else {})
        staying = self._without_absentees().active
        awaited = {each.id for each in staying if not each.level} - self.ready
        is_break_over = Timeout.BREAK in self.expired
        if self._is_attended and (is_break_over or not awaited) and len(staying) >= MIN_SEATS:
            self.draw()
        elif is_break_over:
            self.end()

    def _loaded_tables(self) -> list[Table]:
        """Return the latest round's tables that are in memory."""
        loaded = self._tables.loaded
        return [loaded[drawn.table] for drawn in self.state.latest_round if drawn.table and drawn.table in loaded]

    def _supervise(self, table: Table, *, keeps_going: bool) -> None:
        """Tell a table whether to play on unattended, whether to hurry, whether a round is to come and who is ready."""
        has_a_round_to_come = len(self.state.drawn) < self.state.rounds
        policy = replace(table.state.policy, offers_ready_after_the_game=has_a_round_to_come)
        if policy != table.state.policy:
            table.refresh(replace(table.state, policy=policy))
        ready = self.ready & table.state.players if table.state.stage is Stage.FINISHED else frozenset()
        table.supervise(Supervision(keeps_going, Timeout.HURRY in self.expired, ready))

    def _without_absentees(self) -> TournamentState:
        """Return the state with anyone withdrawn who missed their last game and is not following.

        They can enter again.
        """
        guests = {who: self._people.guest_of(who) for who in rounds.absentees(self.state)}
        following = {who for who, guest in guests.items() if guest and guest.tournament == self.state.name}
        return entries.withdraw(self.state, guests.keys() - following)

    def _set_timeouts(self, wanted: dict[Timeout, float]) -> None:
        """Run just these timeouts, each given with its seconds. One that has expired stays so while it is wanted."""
        self.expired &= wanted.keys()
        for timeout in self._timeouts.keys() - wanted.keys():
            timer, _end = self._timeouts.pop(timeout)
            timer.cancel()
        for timeout in wanted.keys() - self._timeouts.keys() - self.expired:
            timer = self._clock.after(wanted[timeout], partial(self._expire, timeout))
            self._timeouts[timeout] = timer, self._clock.now() + wanted[timeout]

    def _expire(self, timeout: Timeout) -> None:
        """Mark a timeout as expired, and schedule a step."""
        del self._timeouts[timeout]
        self.expired.add(timeout)
        self.schedule_step()
