"""The TV's side of the conversation with a host: it finds a table to follow, and never needs a key."""

from msgspec.structs import replace

from wc_net import text
from wc_net.clock import Clock, Timer
from wc_net.connection import Connection
from wc_net.invitation import read_invitation
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m
from wc_net.protocol.errors import Code
from wc_net.protocol.tournaments import TournamentListing
from wc_tui.client.destination import Destination
from wc_tui.client.reconnect import Reconnect
from wc_tui.client.session import Session
from wc_tui.client.settings import Settings
from wc_tui.client.tv_programme import Programme

# A private table is in no list, so it has to be asked for. A wrong code counts as a guess, so that is seldom tried.
LOOK_SECONDS, REFUSED_SECONDS = 3, 60
DESERTED_SECONDS = 30
_NAME_IS_SAFE = (Code.NO_SUCH_TABLE, Code.NO_SUCH_TOURNAMENT, Code.CODE_NEEDED)


def _liveliness(table: m.Listing) -> int:
    return table.present * (2 if table.stage is m.Stage.PLAYING else 1)


class TvSession(Session):
    def __init__(
        self,
        connection: Connection,
        settings: Settings,
        destination: Destination,
        reconnect: Reconnect | None = None,
        clock: Clock | None = None,
    ) -> None:
        super().__init__(connection, settings, destination, reconnect, clock)
        self.chat = destination.chat
        invitation = read_invitation(destination.join.table if destination.join else "")
        self._wanted = text.slug(destination.tournament or invitation.words) or None
        """The table or the tournament that it was told to follow. It may have a code in it."""
        self._wants_a_tournament = bool(destination.tournament)
        self.awaited: str | None = None
        """The same, to show to the room, once the host has found no code in it."""
        self.programme = Programme(self._clock, self.changed)
        self._tournaments: tuple[TournamentListing, ...] = ()
        self.refusal: str | None = None
        """Why it cannot, if that is more than the table's not being open yet."""
        self._tables: tuple[m.Listing, ...] = ()
        self._barred: set[str] = set()
        self._busy, self._shown_out = True, False
        self._pause: Timer | None = None
        self._deserted: Timer | None = None

    def set_chat(self, on: bool) -> None:
        self.chat = on
        if self.table_session and not on:
            self.table_session.forget_chat()

    def changed(self) -> None:
        super().changed()
        # What the table does next can wait until the room has seen what it has done.
        showing = (self._pacer and self._pacer.lingering) or (
            self.table_session and not self.table_session.playback.current
        )
        if not (self._busy or self._pause or self.offline or showing):
            self._steer()
            self.on_change()

    def _greeted(self, refusal: str | None) -> None:
        self.offline = False
        if refusal:
            self.connection.close()
        else:
            self._leave()

    async def run(self) -> str:
        try:
            return await super().run()
        finally:
            self.programme.stop()

    def _resume(self) -> None:
        self._asked, self._busy = {}, True
        self._greet()

    def _hear(self, message: m.Message) -> None:
        match message:
            case m.Lobby():
                self._tables, self._tournaments = message.tables, message.tournaments
            case m.TournamentFound():
                self._wanted = message.tournament
                self._wants_a_tournament = True
            case m.Left():
                self._shown_out = True
            case m.Chat() if message.lobby or not (self.chat or message.announcement):
                pass
            case _:
                super()._hear(message)

    def _steer(self) -> None:
        table = self.table_session.latest.table if self.table_session else None
        if self.following.latest:
            self._follow_the_programme(self.following.latest, table)
        elif self._shown_out or (table and table.code and not self._wanted):
            self._leave()
        elif tournament := self._tournament_to_follow():
            self._ask_to_see(c.Follow(tournament))
        elif self._wanted:
            if table is None and self._destination.join:
                self._ask_to_see(replace(self._destination.join, watch=True))
        elif livelier := self._livelier_than(table):
            self._watch(livelier)
        else:
            self._mind_desertion(table is not None and all(seat.bot or seat.away for seat in table.seats))

    def _tournament_to_follow(self) -> str | None:
        if self._wanted:
            is_one = self._wants_a_tournament or any(each.name == self._wanted for each in self._tournaments)
            return self._wanted if is_one else None
        lively = (each for each in self._tournaments if each.present and each.stage is not m.Stage.FINISHED)
        return best.name if (best := max(lively, key=lambda each: each.present, default=None)) else None

    def _follow_the_programme(self, now: m.Tournament, table: m.TableInfo | None) -> None:
        listed = {each.name: each for each in self._tournaments}
        deserted = not (self._wanted or (now.name in listed and listed[now.name].present))
        is_gone = now.name not in listed and now.stage is m.Stage.WAITING
        superseded = now.stage is m.Stage.FINISHED and self._tournament_to_follow() not in (None, now.name)
        if self.programme.is_due and self.programme.has_shown(now) and (deserted or is_gone or superseded):
            self._leave()
            return
        self.programme.follow(now)
        wanted = self.programme.table
        if self._shown_out or (table and not wanted):
            self._ask_to_see(c.Follow(now.name))
        elif wanted and (table is None or table.name != wanted):
            self._watch(wanted)

    def _livelier_than(self, table: m.TableInfo | None) -> str | None:
        """A running game is left only for a much bigger one."""
        best = max((each for each in self._tables if each.name not in self._barred), key=_liveliness, default=None)
        now = next((_liveliness(each) for each in self._tables if table and each.name == table.name), 0)
        playing = table is not None and table.stage is m.Stage.PLAYING
        return best.name if best and _liveliness(best) > now * (2 if playing else 1) else None

    def _mind_desertion(self, deserted: bool) -> None:
        if deserted and not self._deserted:
            self._deserted = self._clock.after(DESERTED_SECONDS, self._leave)
        elif self._deserted and not deserted:
            self._deserted.cancel()
            self._deserted = None

    def _watch(self, name: str) -> None:
        self._ask_to_see(c.Join(name, watch=True))

    def _ask_to_see(self, command: c.Join | c.Follow) -> None:
        def answered(refusal: str | None) -> None:
            if isinstance(command, c.Follow):
                self._shown_out = False
                self._stand_up()
                if refusal:
                    self.following.hear(None)
            self._busy, self.refusal = False, refusal if refusal != Code.NO_SUCH_TABLE and self._wanted else None
            self.awaited = self._wanted if refusal in _NAME_IS_SAFE else None
            if refusal == Code.REMOVED and isinstance(command, c.Join):
                self._barred.add(command.table)
            if refusal:
                guessed = refusal in (Code.WRONG_CODE, Code.TOO_MANY_GUESSES)
                self._pause = self._clock.after(REFUSED_SECONDS if guessed else LOOK_SECONDS, self._look_again)

        self._busy = True
        self.ask(command, answered, quiet=True)

    def _look_again(self) -> None:
        self._pause = None
        self.changed()

    def _leave(self) -> None:
        def left(_refusal: str | None) -> None:
            self._stand_up()
            self.following.hear(None)
            self._busy = self._shown_out = False

        self._busy = True
        self.ask(c.Browse(), left, quiet=True)

    def _stop(self) -> None:
        super()._stop()
        for timer in filter(None, (self._pause, self._deserted)):
            timer.cancel()
        self._pause = self._deserted = None


def session_for(
    connection: Connection, settings: Settings, destination: Destination, reconnect: Reconnect | None = None
) -> Session:
    return (TvSession if destination.tv else Session)(connection, settings, destination, reconnect)
