"""A TV's session with a host. It finds a table or a tournament to show, and never needs a key."""

from functools import partial

from msgspec.structs import replace

from wc_net import text
from wc_net.clock import Clock, Timer
from wc_net.connection import Connection
from wc_net.invitation import read_invitation
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m
from wc_net.protocol.errors import Code
from wc_net.protocol.tournaments import TournamentListing
from wc_tui.client import tv_choice
from wc_tui.client.destination import Destination
from wc_tui.client.reconnect import Reconnect
from wc_tui.client.session import Session
from wc_tui.client.settings import Settings
from wc_tui.client.tv_schedule import FINISH_SECONDS, TvSchedule

# A private table is in no list, so it has to be asked for again and again.
RETRY_SECONDS = 3
# A wrong code counts as a guess, so that is seldom tried.
WRONG_CODE_RETRY_SECONDS = 60
DESERTED_SECONDS = 30
# After one of these, the words that were asked for are known to hold no table's code.
_NAME_IS_SAFE = (Code.NO_SUCH_TABLE, Code.NO_SUCH_TOURNAMENT, Code.CODE_NEEDED)


def _is_deserted(table: m.TableInfo) -> bool:
    """Return whether none of a table's people is present."""
    return all(seat.bot or seat.away for seat in table.seats)


class TvSession(Session):
    """After each change, it decides what the TV should be showing, and asks the host for that."""

    def __init__(
        self,
        connection: Connection,
        settings: Settings,
        destination: Destination,
        reconnect: Reconnect | None = None,
        clock: Clock | None = None,
    ) -> None:
        super().__init__(connection, settings, destination, reconnect, clock)
        self.shows_chat = destination.chat
        self.schedule = TvSchedule(self._clock, self.changed)
        invitation = read_invitation(destination.join.table if destination.join else "")
        self._wanted = text.slug(destination.tournament or invitation.words) or None
        """The table or the tournament that it was told to follow. It may have a code in it."""
        self._wants_a_tournament = bool(destination.tournament)
        self.awaited: str | None = None
        """The same name, to show to the room, once the host has found no code in it."""
        self.refusal: str | None = None
        """Why it cannot follow that, if the reason is more than the table's not being open yet."""
        self._tournaments: tuple[TournamentListing, ...] = ()
        self._tables: tuple[m.Listing, ...] = ()
        self._removed_from: set[str] = set()
        self._is_awaiting_answer = True
        self._has_lost_table = False
        self._retry_timer: Timer | None = None
        self._desertion_timer: Timer | None = None
        self._finish_timer: Timer | None = None
        self._leaves_finish_at: float | None = None

    def set_chat(self, on: bool) -> None:
        """Show chat or hide it. Hiding it also clears what has been said."""
        self.shows_chat = on
        if self.table_session and not on:
            self.table_session.forget_chat()

    def changed(self) -> None:
        super().changed()
        if not (self._is_awaiting_answer or self._retry_timer or self.offline or self._is_behind_the_table):
            self._choose_what_to_show()
            self.on_change()

    async def run(self) -> str:
        try:
            return await super().run()
        finally:
            self.schedule.stop()

    @property
    def _is_behind_the_table(self) -> bool:
        """Whether the room has yet to see all that has happened at the table. The TV stays until it has."""
        if self._pacer and self._pacer.is_timer_running:
            return True
        return self.table_session is not None and not self.table_session.playback.is_up_to_date

    def _handle_first_greeting(self, refusal: str | None) -> None:
        self.offline = False
        if refusal:
            self.connection.close()
        else:
            self._go_to_lobby()

    def _resume(self) -> None:
        self._requests.take_all()
        self._is_awaiting_answer = True
        self._start()

    def _handle_message(self, message: m.Message) -> None:
        match message:
            case m.Lobby():
                self._tables = message.tables
                self._tournaments = message.tournaments
            case m.TournamentFound():
                self._wanted = message.tournament
                self._wants_a_tournament = True
            case m.Left():
                self._has_lost_table = True
            case m.Chat() if message.lobby or not (self.shows_chat or message.announcement):
                pass
            case _:
                super()._handle_message(message)

    def _choose_what_to_show(self) -> None:
        """Ask the host for another table or tournament, if the TV should now be showing one."""
        table = self.table_session.latest.table if self.table_session else None
        has_gone_private = table is not None and table.code and not self._wanted
        if self.tournament:
            self._follow_the_schedule(self.tournament, table)
        elif self._has_lost_table or has_gone_private:
            self._go_to_lobby()
        elif self._stays_for_the_finish():
            self._time_desertion(table)
        elif tournament := self._tournament_to_follow(table):
            self._ask_to_see(c.Follow(tournament))
        elif self._wanted:
            if table is None and self._destination.join:
                self._ask_to_see(replace(self._destination.join, watch=True))
        elif busier := tv_choice.busier_table(self._open_tables, table):
            self._ask_to_see(c.Join(busier, watch=True))
        else:
            self._time_desertion(table)

    @property
    def _open_tables(self) -> list[m.Listing]:
        """The listed tables that the TV may watch."""
        return [each for each in self._tables if each.name not in self._removed_from]

    @property
    def _is_near_a_finish(self) -> bool:
        """Whether the race on show is about to end."""
        return self.table_session is not None and tv_choice.is_near_a_finish(self.table_session.latest.view)

    def _stays_for_the_finish(self) -> bool:
        """Return whether to stay because the race is about to end. Its players must not keep the TV for good."""
        if not self._is_near_a_finish:
            self._leaves_finish_at = None
            return False
        if self._leaves_finish_at is None:
            self._leaves_finish_at = self._clock.now() + FINISH_SECONDS
            self._cancel_finish_timer()
            self._finish_timer = self._clock.after(FINISH_SECONDS, self.changed)
        return self._clock.now() < self._leaves_finish_at

    def _cancel_finish_timer(self) -> None:
        if self._finish_timer:
            self._finish_timer.cancel()

    def _tournament_to_follow(self, table: m.TableInfo | None) -> str | None:
        """Return the tournament that was asked for, or else one that is worth leaving this table for."""
        if self._wanted:
            is_listed = any(each.name == self._wanted for each in self._tournaments)
            return self._wanted if self._wants_a_tournament or is_listed else None
        return tv_choice.tournament_to_show(self._tournaments, self._open_tables, table)

    def _follow_the_schedule(self, tournament: m.Tournament, table: m.TableInfo | None) -> None:
        """Show whichever part of a tournament is due, or leave it if there is no more to see."""
        schedule = self.schedule
        if schedule.is_time_up and schedule.has_begun_round(tournament) and self._is_not_worth_showing(tournament):
            self._go_to_lobby()
            return
        schedule.advance(tournament, is_near_a_finish=self._is_near_a_finish)
        if self._has_lost_table or (table and not schedule.table):
            self._ask_to_see(c.Follow(tournament.name))
        elif schedule.table and (table is None or table.name != schedule.table):
            self._ask_to_see(c.Join(schedule.table, watch=True))

    def _is_not_worth_showing(self, tournament: m.Tournament) -> bool:
        """Return whether a tournament has been deleted, or else was not asked for and is over, deserted or outdone."""
        listing = next((each for each in self._tournaments if each.name == tournament.name), None)
        if self._wanted:
            return listing is None and tournament.stage is m.Stage.WAITING
        if tournament.stage is m.Stage.PLAYING:
            return listing is None or not listing.present
        return self._tournament_to_follow(None) != tournament.name

    def _time_desertion(self, table: m.TableInfo | None) -> None:
        """Start the timer for leaving a table that has no people present, or cancel it if someone is back."""
        is_deserted = table is not None and _is_deserted(table)
        if is_deserted and not self._desertion_timer:
            self._desertion_timer = self._clock.after(DESERTED_SECONDS, self._go_to_lobby)
        elif self._desertion_timer and not is_deserted:
            self._desertion_timer.cancel()
            self._desertion_timer = None

    def _ask_to_see(self, command: c.Join | c.Follow) -> None:
        """Send a command for a table or a tournament, and decide nothing more until it is answered."""
        self._is_awaiting_answer = True
        self.send(command, partial(self._handle_answer_to, command), quiet=True)

    def _handle_answer_to(self, command: c.Join | c.Follow, refusal: str | None) -> None:
        """Note the host's answer to `_ask_to_see`. After a refusal, wait before trying again."""
        self._is_awaiting_answer = False
        self.refusal = refusal if self._wanted and refusal != Code.NO_SUCH_TABLE else None
        self.awaited = self._wanted if refusal in _NAME_IS_SAFE else None
        if isinstance(command, c.Follow):
            self._has_lost_table = False
            if refusal:
                self.tournament_session = None
            self._leave_table()
        elif refusal == Code.REMOVED:
            self._removed_from.add(command.table)
        if refusal:
            was_a_guess = refusal in (Code.WRONG_CODE, Code.TOO_MANY_GUESSES)
            seconds = WRONG_CODE_RETRY_SECONDS if was_a_guess else RETRY_SECONDS
            self._retry_timer = self._clock.after(seconds, self._retry)

    def _retry(self) -> None:
        """End the wait after a refusal."""
        self._retry_timer = None
        self.changed()

    def _go_to_lobby(self) -> None:
        """Stop showing any table or tournament."""

        def answered(_refusal: str | None) -> None:
            self._leave_everything()
            self._is_awaiting_answer = False
            self._has_lost_table = False

        self._is_awaiting_answer = True
        self.send(c.Browse(), answered, quiet=True)

    def _stop_timers(self) -> None:
        super()._stop_timers()
        self._cancel_finish_timer()
        self._leaves_finish_at = None
        for timer in (self._retry_timer, self._desertion_timer):
            if timer:
                timer.cancel()
        self._retry_timer = None
        self._desertion_timer = None


def session_for(
    connection: Connection, settings: Settings, destination: Destination, reconnect: Reconnect | None = None
) -> Session:
    """Return a TV's session or a person's, whichever the destination asks for."""
    kind = TvSession if destination.tv else Session
    return kind(connection, settings, destination, reconnect)
