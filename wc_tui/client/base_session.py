"""A client's connection to a host: it sends commands, and keeps what the host's messages say."""

import asyncio
from collections import deque
from collections.abc import Callable
from enum import Enum, auto
from typing import TypeVar

from wc_net import text
from wc_net.clock import Clock
from wc_net.connection import Connection, ConnectionFailed
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m
from wc_net.protocol.errors import Code
from wc_tui.client import commentary
from wc_tui.client.destination import Destination
from wc_tui.client.missed_ending import MissedEnding
from wc_tui.client.pacer import Pacer
from wc_tui.client.phrase import Phrase, phrase
from wc_tui.client.reconnect import WORTH_RETRYING, Reconnect, reconnect_with_backoff
from wc_tui.client.requests import OnAnswer, Request, Requests
from wc_tui.client.settings import Settings
from wc_tui.client.table_session import TableSession
from wc_tui.client.tournament_session import TournamentSession
from wc_tui.text import wording
from wc_tui.text.i18n import N_
from wc_tui.text.tournament import ON_HOLD, describe_dismissal

QUIT = "quit"
_LOBBY_CHAT_KEPT = 30
# The screen already shows what these would say.
_REFUSALS_WITH_NO_NOTICE = (Code.STALE, Code.KNOCK)

_Reply = TypeVar("_Reply")


class LoginStep(Enum):
    """Where a player is before they reach the lobby, a tournament or a table."""

    CONNECTING = auto()
    CHOOSING_NAME = auto()
    CONFIRMING_IDENTITY = auto()
    """They gave the name of an absent player, and have yet to say whether that is who they are."""
    KNOCKING = auto()


HostPlace = LoginStep | m.Lobby | TournamentSession | TableSession
"""Where a player is on the host."""


class BaseSession:
    """Handles the host's messages, and reconnects. A subclass decides where to go on each new connection."""

    def __init__(
        self,
        connection: Connection,
        settings: Settings,
        destination: Destination,
        reconnect: Reconnect | None = None,
        clock: Clock | None = None,
    ) -> None:
        self.connection = connection
        self.settings = settings
        self.me: m.Welcome | None = None
        self.tournament_session: TournamentSession | None = None
        """The tournament that the player follows. They go on following it while they are at one of its tables."""
        self.daily_results: m.DailyResults | None = None
        """The latest results of a daily race that the host has sent."""
        self.lobby_chat: deque[Phrase] = deque(maxlen=_LOBBY_CHAT_KEPT)
        self.offline = False
        """Whether the connection has dropped, and the player is not yet back where they were."""
        self.has_sat = False
        """Whether the player has had a seat, or a part in a tournament, which a rejoin code would get back."""
        self.on_change: Callable[[], None] = lambda: None
        self.on_lobby_chat: Callable[[Phrase], None] = lambda said: None
        self.on_review: Callable[[m.Review], None] = lambda part: None
        self.on_notice: Callable[[str], None] = lambda words: None
        self._place: HostPlace = LoginStep.CONNECTING
        self._destination = destination
        self._reconnect = reconnect
        self._clock = clock or Clock()
        self._requests = Requests()
        self._pacer: Pacer | None = None
        self._reconnecting: asyncio.Task[Connection] | None = None
        self._endings: deque[MissedEnding] = deque()
        self._games_with_endings: set[str | None] = set()
        self.is_quitting = False
        self.goodbye_reason: str | None = None
        """The finer reason that the host gave for closing the connection, if it gave one."""

    @property
    def place(self) -> HostPlace:
        if self._place is LoginStep.CONNECTING and self.me and self.me.outside:
            return LoginStep.KNOCKING
        return self._place

    @property
    def lobby(self) -> m.Lobby | None:
        """The lobby, if the player is in it."""
        return self._place if isinstance(self._place, m.Lobby) else None

    @property
    def table_session(self) -> TableSession | None:
        """The host's table at which the player sits or watches, if there is one."""
        return self._place if isinstance(self._place, TableSession) else None

    @property
    def tournament(self) -> m.Tournament | None:
        """The latest state of the tournament that the player follows, if there is one."""
        return self.tournament_session.latest if self.tournament_session else None

    @property
    def ending(self) -> MissedEnding | None:
        """The end of a game that the player has yet to be shown, if there is one."""
        return self._endings[0] if self._endings else None

    def dismiss_ending(self) -> None:
        """Go on from `ending`."""
        ending = self._endings.popleft()
        ending.table_session.report_ending_seen()
        ending.stop()

    @property
    def is_logged_in(self) -> bool:
        """Whether the player has reached the lobby, a tournament or a table."""
        return not isinstance(self._place, LoginStep)

    @property
    def waiting(self) -> bool:
        """Whether a command that the player gave has yet to be answered."""
        return self._requests.is_player_waiting

    @property
    def is_operator(self) -> bool:
        # The lobby is sent more often than the welcome, so it is the fresher of the two.
        if self.lobby:
            return self.lobby.operator
        return bool(self.me and self.me.operator)

    def changed(self) -> None:
        """Tell whoever shows this session that its state has changed."""
        if self._pacer:
            self._pacer.update_timer()
        self.on_change()

    def send(self, command: c.Command, on_answer: OnAnswer | None = None, *, quiet: bool = False) -> None:
        """Send a command. Unless it is `quiet`, a refusal is shown to the player."""
        if isinstance(command, c.Browse):
            # The host sends all of the lobby's chat again.
            self.lobby_chat.clear()
        self.connection.send(self._requests.add(Request(command, on_answer, quiet)))

    def fetch(self, command: c.Command, kind: type[_Reply], on_reply: Callable[[_Reply], object]) -> None:
        """Send a command that asks for data, and call `on_reply` with the message of this type that answers it."""

        def answered(refusal: str | None) -> None:
            reply = self._requests.take_reply()
            if not refusal and isinstance(reply, kind):
                on_reply(reply)

        self.send(command, answered)

    def quit(self) -> None:
        """Leave the host, which makes `run` return."""
        self.is_quitting = True
        if self._reconnecting:
            self._reconnecting.cancel()
        if self.table_session:
            # Going on purpose frees a seat in a waiting room, and spares the others the wait for a bot.
            self.send(c.Browse())
        self.connection.close()

    async def run(self) -> str:
        """Handle the host's messages until the session ends. Return QUIT, or the code that says why it did."""
        self._start()
        try:
            ending = await self._receive_messages()
            while ending in WORTH_RETRYING and await self._connect_again():
                self._resume()
                ending = await self._receive_messages()
        except ConnectionFailed as failure:
            ending = failure.code
        finally:
            self._stop_timers()
            for missed in self._endings:
                missed.stop()
        return QUIT if self.is_quitting else ending

    def _start(self) -> None:
        """Greet the host on the first connection."""
        raise NotImplementedError

    def _resume(self) -> None:
        """Greet the host on a connection that replaces one that dropped."""
        raise NotImplementedError

    async def _connect_again(self) -> bool:
        """Wait for a new connection. Return False if this client cannot make one, or the player quits first."""
        if self._reconnect is None or self.is_quitting:
            return False
        self.offline = True
        self.changed()
        self._reconnecting = asyncio.create_task(reconnect_with_backoff(self._reconnect))
        await asyncio.wait([self._reconnecting])
        if self.is_quitting:
            return False
        self.connection = self._reconnecting.result()
        return True

    async def _receive_messages(self) -> str:
        """Handle messages until this connection ends, and return the code that says why it did."""
        try:
            while not isinstance(message := await self.connection.receive(), m.Goodbye):
                self._handle_message(message)
                if _gives_a_seat(message):
                    self.has_sat = True
                self.changed()
        except ConnectionFailed as failure:
            return failure.code
        self.connection.close()
        self.goodbye_reason = message.reason
        return message.code

    def _handle_message(self, message: m.Message) -> None:
        """Update the session from one of the host's messages."""
        match message:
            case m.Ok() | m.Error():
                self._handle_answer(message)
            case m.Welcome():
                self._handle_welcome(message)
            case m.Lobby():
                self._leave_table()
                self.tournament_session = None
                self._place = message
            case m.Tournament():
                self._handle_tournament(message)
            case m.Dismissed():
                self.on_notice(describe_dismissal(self.settings.translator, message))
            case m.Update():
                self._handle_update(message)
            case m.Advice() | m.Recap() if self.table_session:
                self.table_session.handle_message(message)
            case m.TableMade() if self.table_session:
                self.table_session.add_phrase(phrase(N_("{table} is a new table."), "note", table=message.title))
            case m.Ending():
                self._handle_ending(message.update)
            case m.Left():
                self._handle_left(message)
            case m.Chat():
                self._handle_chat(message)
            case m.Wipe():
                self._forget_chat(message.names)
            case m.DailyResults():
                self.daily_results = message
            case m.Review():
                self.on_review(message)
            case m.Knock():
                notice = N_("{name} is knocking. The operator's screen is in the settings.")
                self.on_notice(self.settings.translator(notice, name=message.name))
            case _:
                self._requests.reply = message

    def _handle_answer(self, answer: m.Ok | m.Error) -> None:
        """Show a refusal to the player, and call the callback of the command that was answered."""
        request = self._requests.take(answer.id)
        refusal = None
        if isinstance(answer, m.Error):
            refusal = answer.code
            is_quiet = request is not None and request.quiet
            if not is_quiet and refusal not in _REFUSALS_WITH_NO_NOTICE:
                self.on_notice(wording.error(self.settings.translator, answer))
        if refusal == Code.KNOCK and self._place is LoginStep.CHOOSING_NAME:
            self._place = LoginStep.CONNECTING
        if request and not refusal and isinstance(request.command, c.Hello | c.Rename):
            self._tell_if_name_was_numbered(request.command)
        if request and request.on_answer:
            request.on_answer(refusal)

    def _tell_if_name_was_numbered(self, command: c.Hello | c.Rename) -> None:
        """Tell the player if the host has put a number after the name that they gave."""
        if self.me is None or self.me.namesake:
            return
        if isinstance(command, c.Hello) and (self.me.known or command.tv or self._destination.must_ask_name):
            return
        wanted = text.clean(command.name, text.MAX_NAME)
        start, _space, number = self.me.name.rpartition(" ")
        if self.me.name != wanted and start and wanted.startswith(start) and number.isdecimal():
            notice = N_("Someone here has that name already, so you are {name}.")
            self.on_notice(self.settings.translator(notice, name=self.me.name))

    def _handle_ending(self, last_update: m.Update) -> None:
        """Queue the end of a game to be shown. The host sends it again until it has saved that it was seen."""
        if last_update.table.game not in self._games_with_endings:
            self._games_with_endings.add(last_update.table.game)
            self._endings.append(MissedEnding(self, last_update))

    def _use_speed_of(self, table: m.TableInfo | None) -> None:
        """Make the automatic speed that of this table, or away from a table the host's."""
        if table and table.speed:
            self.settings.suggested["speed"] = table.speed
        elif self.me:
            self.settings.suggested["speed"] = self.me.speed

    def _handle_welcome(self, welcome: m.Welcome) -> None:
        """Take on the player's identity and stored settings."""
        self.me = welcome
        self._use_speed_of(self.table_session.latest.table if self.table_session else None)
        self.settings.chosen = welcome.settings | self.settings.chosen
        is_expected = self.offline or self._destination.is_a_reconnection or self._requests.includes(c.Rejoin)
        _ = self.settings.translator
        if welcome.added:
            self.on_notice(_("This device has been added. You are now {name} on it.", name=welcome.name))
        elif welcome.replaced and not is_expected:
            self.on_notice(_("You were also connected somewhere else. Your seat has moved here."))

    def _handle_update(self, update: m.Update) -> None:
        """Pass an update to the table session, or start a new session if it is about another table."""
        if self.table_session and self.table_session.latest.table.name == update.table.name:
            self._use_speed_of(update.table)
            self.table_session.handle_message(update)
            return
        self._leave_table()
        self._use_speed_of(update.table)
        table_session = TableSession(self, update)
        self._place = table_session
        if not update.table.tournament:
            self.tournament_session = None
        if not self.settings.is_text_only:
            self._pacer = Pacer(table_session, self.settings, self._clock, tv=self._destination.tv)
        table_session.playback.play()

    def _handle_tournament(self, tournament: m.Tournament) -> None:
        """Keep a tournament's latest state. Someone at one of its tables is told when it is held or released."""
        was_held = self.tournament is not None and self.tournament.held
        self.tournament_session = TournamentSession(tournament)
        self._place = self.table_session or self.tournament_session
        if self.table_session and tournament.has_a_round_to_come and tournament.held != was_held:
            self.table_session.add_phrase(phrase(ON_HOLD if tournament.held else N_("The hold is over."), "note"))

    def _handle_left(self, left: m.Left) -> None:
        """Go to the tournament or the lobby, since the host has taken the player from their table."""
        if self.tournament_session:
            if self.table_session and self.table_session.is_in_a_game:
                self.on_notice(wording.refusal(self.settings.translator, left.code))
            self._leave_table()
        # Giving up the last seat closes the table, which is no news to whoever did it.
        elif not self._requests.includes(c.Browse):
            self.on_notice(wording.refusal(self.settings.translator, left.code))
            self.send(c.Browse())

    def _handle_chat(self, chat: m.Chat) -> None:
        """Add a chat message to the lobby's chat or the table's log."""
        said = commentary.chat(chat, with_time=chat.earlier)
        if chat.lobby or self.table_session is None:
            self.lobby_chat.append(said)
            if not chat.seen:
                self.on_lobby_chat(said)
        else:
            self.table_session.handle_message(chat)
        if chat.announcement and not self.settings.is_text_only:
            self.on_notice(said.text(self.settings.translator))

    def _forget_chat(self, names: tuple[str, ...]) -> None:
        """Delete all that these people have said."""
        kept = [said for said in self.lobby_chat if not said.is_chat_of(names)]
        self.lobby_chat = deque(kept, maxlen=_LOBBY_CHAT_KEPT)
        if self.table_session:
            self.table_session.forget_chat(names)

    def _stop_timers(self) -> None:
        if self.table_session:
            self.table_session.stop()
        if self._pacer:
            self._pacer.stop()
        self._pacer = None

    def _leave_table(self) -> None:
        """Forget the table, if there is one, and be in the tournament that is followed, or else nowhere."""
        self._stop_timers()
        self._use_speed_of(None)
        self._place = self.tournament_session or LoginStep.CONNECTING

    def _leave_everything(self) -> None:
        """Forget the table, the tournament and the lobby."""
        self.tournament_session = None
        self._leave_table()


def _gives_a_seat(message: m.Message) -> bool:
    """Return whether a message shows that the player has a seat, or a part in a tournament."""
    if isinstance(message, m.Update):
        return bool(message.mine)
    return isinstance(message, m.Tournament) and bool(message.you or message.may_manage)
