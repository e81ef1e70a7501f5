"""The daily race: who has played it, who may see it, and its results."""

from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import partial

from msgspec.structs import replace

from wc_core import daily
from wc_core.bots import Level
from wc_core.payout import places
from wc_net import jobs
from wc_net.host.guest import Guest
from wc_net.host.place import Place
from wc_net.host.places import Places
from wc_net.host.registry import TableChange, Tables
from wc_net.host.services import Services, Visitor
from wc_net.host.table import seating
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Reason, Refusal, require_now
from wc_net.protocol.options import TableOptions
from wc_net.protocol.practice import DailyResults, DailyScore
from wc_net.protocol.values import Stage
from wc_net.storage import daily_tries, tables
from wc_net.storage.table_state import DailyRace, Policy, Seat, TableState
from wc_net.workers import Priority

_MAX_LISTED = 50
_DAYS_OF_CHAMPIONS_KEPT = 4
_TRIES_OF_CHAMPIONS_JOB = 4


def streak(days_finished: set[str], today: str) -> int:
    """Return how many days in a row a player has finished the race. Today's need not have been played yet."""
    day = date.fromisoformat(today)
    if today not in days_finished:
        day -= timedelta(days=1)
    count = 0
    while day.isoformat() in days_finished:
        count += 1
        day -= timedelta(days=1)
    return count


class DailyRaces:
    """Sets up each player's daily race, keeps it from those who have yet to play, and sends its results."""

    def __init__(self, services: Services, all_tables: Tables, places: Places) -> None:
        self._store = services.store
        self._workers = services.workers
        self._tables = all_tables
        self._champions: dict[str, DailyScore] = {}
        """`champion`'s score on each of the latest days."""
        self._awaiting_champion: dict[str, set[Visitor]] = {}
        """For each day whose `champion` is still playing, those who are to be sent the results again."""
        self._games_reported: dict[str, str] = {}
        """The finished game at each daily race's table whose results have been sent."""
        all_tables.changed.add(self._handle_table_change)
        places.moved.add(self._handle_move)

    @property
    def today(self) -> str:
        """The date in UTC, such as "2026-12-25"."""
        return datetime.fromtimestamp(self._store.clock.date(), UTC).date().isoformat()

    def running_try(self, player: str, day: str) -> TableState | None:
        """Return the table at which a player's try at a day's race is under way, if there is one."""
        running = self._running_games(player)
        return next((state for state in running if state.daily and state.daily.day == day), None)

    def _running_games(self, player: str) -> list[TableState]:
        """Return the tables at which a player has a seat in a running game."""
        states = filter(None, map(self._tables.state_of, tables.of_player(self._store, player)))
        return [state for state in states if state.stage is Stage.PLAYING]

    def free_old_seats(self, guest: Guest) -> None:
        """Take a player from their other daily races' tables, except one whose first try can still be finished.

        Someone who closes the page on the final screen keeps that seat, and would soon have too many.
        """
        yesterday = (date.fromisoformat(self.today) - timedelta(days=1)).isoformat()
        with suppress(Refusal):
            for table in self._tables.of_player(guest.player.id):
                state = table.state
                if state.daily is None or table is guest.table:
                    continue
                if state.stage is not Stage.PLAYING or state.daily.is_practice or state.daily.day < yesterday:
                    table.change(seating.unseat(state, guest.player.id))

    def new_table(self, name: str, seat: Seat) -> TableState:
        """Return a table for a try at today's race, with this person's seat. It starts as soon as they are at it."""
        day = self.today
        assert seat.player
        race = DailyRace(day, is_practice=bool(daily_tries.game_of(self._store, seat.player, day)))
        options = TableOptions(sprint=True, odds=False, take_backs=False)
        state = TableState(name, day, options, Policy(is_listed=False), daily=race, odds_were_chosen=True)
        state = seating.add(state, replace(seat, ready=True))
        for level in daily.RIVALS:
            state = seating.add(state, seating.bot_seat(state, level))
        self._have_champion_play(day)
        return state

    def require_may_see(self, player: str, day: str | None) -> None:
        """Raise Refusal if seeing a game of this day's race could help a player in their own first try."""
        if day is not None:
            is_too_late_to_begin = day < self.today and not daily_tries.game_of(self._store, player, day)
            require_now(is_too_late_to_begin or self._is_first_try_over(player, day), Reason.PLAY_YOUR_OWN_FIRST)

    def send_todays_results(self, guest: Guest, _command: c.AskDaily) -> None:
        """Send the guest today's results."""
        self._send_results(guest, self.today)

    def _is_first_try_over(self, player: str, day: str) -> bool:
        """Return whether a player's first try at a day's race has been finished or given up."""
        first_try = daily_tries.game_of(self._store, player, day)
        return first_try is not None and all(state.progress.id != first_try for state in self._running_games(player))

    def _handle_table_change(self, change: TableChange) -> None:
        """Send the results to the player of a daily race that has just finished."""
        table = change.table
        if table is None or table.is_closed:
            self._games_reported.pop(change.name, None)
            return
        state = table.state
        if state.daily and state.stage is Stage.FINISHED and self._games_reported.get(state.name) != state.progress.id:
            self._games_reported[state.name] = state.progress.id
            for visitor in table.presence.visitors:
                self._send_results(visitor, state.daily.day)

    def _handle_move(self, guest: Guest, _before: Place) -> None:
        """Send the results to someone who comes back to a daily race that has finished."""
        state = guest.table.state if guest.table else None
        if state and state.daily and state.stage is Stage.FINISHED:
            self._send_results(guest, state.daily.day)

    def _send_results(self, visitor: Visitor, day: str) -> None:
        """Send a day's results, or only the streak to someone whose own first try is not over."""
        player = visitor.player.id
        days_in_a_row = streak(daily_tries.days_finished(self._store, player), self.today)
        if not self._is_first_try_over(player, day):
            visitor.send(DailyResults(day, days_in_a_row))
            return
        tries = daily_tries.finished_on(self._store, day)
        scores = {each.player: DailyScore(each.name, each.money, each.place) for each in tries}
        table = tuple(scores.values())[:_MAX_LISTED]
        visitor.send(DailyResults(day, days_in_a_row, True, scores.get(player), self._champions.get(day), table))
        if day not in self._champions:
            self._have_champion_play(day)
            self._awaiting_champion[day].add(visitor)

    def _have_champion_play(self, day: str) -> None:
        """Have a worker play a day's race as `champion`, unless that is done or under way."""
        if day not in self._champions and day not in self._awaiting_champion:
            self._awaiting_champion[day] = set()
            self._start_champions_job(day, _TRIES_OF_CHAMPIONS_JOB)

    def _start_champions_job(self, day: str, tries_left: int) -> None:
        on_done = partial(self._handle_champions_money, day, tries_left - 1)
        self._workers.start(on_done, jobs.play_daily_race, day, priority=Priority.BACKGROUND)

    def _handle_champions_money(self, day: str, tries_left: int, money: tuple[int, ...] | None) -> None:
        """Keep `champion`'s score, and send the results again. A job that failed is repeated if anyone is waiting."""
        is_awaited = any(visitor.is_connected for visitor in self._awaiting_champion[day])
        if money is None and tries_left and is_awaited:
            self._start_champions_job(day, tries_left)
            return
        waiting = self._awaiting_champion.pop(day)
        if money is None:
            return
        kept = sorted(self._champions.items())[-_DAYS_OF_CHAMPIONS_KEPT:]
        self._champions = dict(kept)
        seat = daily.PLAYERS_SEAT
        self._champions[day] = DailyScore(Level.CHAMPION, money[seat], places(money)[seat])
        for visitor in waiting:
            if visitor.is_connected:
                self._send_results(visitor, day)
