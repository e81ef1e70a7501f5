"""A player's side of the conversation with a host."""

import asyncio
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from wc_core.bots import Level
from wc_net.clock import Clock
from wc_net.connection import Connection, ConnectionFailed
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m
from wc_net.protocol.errors import Code
from wc_tui.client import commentary
from wc_tui.client.destination import Destination
from wc_tui.client.following import Following
from wc_tui.client.pacer import Pacer
from wc_tui.client.phrase import Phrase, phrase
from wc_tui.client.reconnect import WORTH_RETRYING, Reconnect, dial_until_answered
from wc_tui.client.settings import Settings
from wc_tui.client.table_session import TableSession, Then
from wc_tui.text import wording
from wc_tui.text.i18n import N_

QUIT = "quit"
BEST_WITH = 4
_LOBBY_CHAT_KEPT = 30

_Answer = TypeVar("_Answer")


class Session:
    def __init__(
        self,
        connection: Connection,
        settings: Settings,
        destination: Destination,
        reconnect: Reconnect | None = None,
        clock: Clock | None = None,
    ) -> None:
        self.connection, self.settings, self._reconnect = connection, settings, reconnect
        self.offline = False
        """Whether the line has dropped, and the player is not yet back where they were."""
        self.me: m.Welcome | None = None
        self.introducing = False
        """Whether this is a newcomer who has yet to confirm their name."""
        self.lobby: m.Lobby | None = None
        self.table_session: TableSession | None = None
        self.following = Following(self, self._stand_up)
        self.has_sat = self._quitting = False
        self.is_dropped = False
        """Whether the host stopped knowing this device while its line was down."""
        self.in_doubt = False
        """Whether they have yet to say if they are the absent player whose name they gave."""
        self.merge_offer: tuple[str, m.MergeOffer] | None = None
        """A link's code that they gave, and what it would merge, until they have been asked about that."""
        self.needs_a_code: c.Join | None = None
        """A private table that they came for, until they have been asked for its code."""
        self.lobby_chat: deque[Phrase] = deque(maxlen=_LOBBY_CHAT_KEPT)
        self._answer: m.Message | None = None
        self.on_change: Callable[[], None] = lambda: None
        self.on_lobby_chat: Callable[[Phrase], None] = lambda said: None
        self.on_review: Callable[[m.Review], None] = lambda part: None
        self.on_notice: Callable[[str], None] = lambda words: None
        self._destination, self._clock = destination, clock or Clock()
        self._pacer: Pacer | None = None
        self._asked: dict[int, tuple[c.Command, Then | None, bool]] = {}
        self._dialling: asyncio.Task[Connection] | None = None
        self._last_id = 0
        self._borrowed_code: str | None = None
        """The rejoin code that makes this connection its player, to give again if the line drops."""

    @property
    def waiting(self) -> bool:
        """Whether a command that a person gave has yet to be answered."""
        return any(not quiet for _command, _then, quiet in self._asked.values())

    @property
    def is_operator(self) -> bool:
        return self.lobby.operator if self.lobby else bool(self.me and self.me.operator)

    def changed(self) -> None:
        if self._pacer:
            self._pacer.follow()
        self.on_change()

    def ask(self, command: c.Command, then: Then | None = None, *, quiet: bool = False) -> None:
        """Send a command. Unless it is `quiet`, a refusal is shown to the player."""
        if isinstance(command, c.Browse):
            # The host tells it all again.
            self.lobby_chat.clear()
        self._last_id += 1
        self._asked[self._last_id] = command, then, quiet
        self.connection.send(replace(command, id=self._last_id))

    def fetch(self, command: c.Command, kind: type[_Answer], then: Callable[[_Answer], object]) -> None:
        """For a command that is answered with a message of its own."""

        def answered(refusal: str | None) -> None:
            answer, self._answer = self._answer, None
            if not refusal and isinstance(answer, kind):
                then(answer)

        self.ask(command, answered)

    def introduce(self, name: str) -> None:
        def named(refusal: str | None) -> None:
            if not refusal:
                if self.settings.chosen:
                    self.save_settings()
                self._ask_or_go()
            else:
                self.introducing = True

        self.ask(c.Rename(name), named)

    def _ask_or_go(self) -> None:
        self.in_doubt = bool(self.me and self.me.namesake and not self.me.outside)
        if not self.in_doubt:
            self.go_on()

    def go_on(self) -> None:
        """As themselves, to wherever they were going."""
        if self._destination.tournament:
            self.following.come_to(self._destination.tournament, enter=True)
        else:
            self._go(self._destination.join)

    def claim(self) -> None:
        def ask(_refusal: str | None = None) -> None:
            self.ask(c.Claim())

        # A private table needs the code that they came with.
        if join := self._destination.join:
            self.ask(replace(join, watch=True), ask, quiet=True)
        else:
            ask()

    def rejoin(self, typed: str, use: c.LinkUse = c.LinkUse.ASK) -> None:
        def answered(refusal: str | None) -> None:
            answer, self._answer = self._answer, None
            is_somewhere = self.lobby or self.table_session or self.following.latest
            if isinstance(answer, m.MergeOffer):
                self.merge_offer = typed, answer
                if not is_somewhere:
                    self.ask(c.Browse())
            elif not refusal:
                # A code that adds a device works only once.
                own_code = self.me.code if self.me else None
                self._borrowed_code = typed if use is c.LinkUse.BORROW else own_code
                self.in_doubt = False
                self._say_who_this_is()
                self._go(None)
            elif not is_somewhere and self.me and self.me.known:
                self._go(None)
            elif not is_somewhere:
                self.introducing = True

        self.ask(c.Rejoin(typed, use), answered)

    def _say_who_this_is(self) -> None:
        if self.me:
            self.on_notice(self.settings.translator("You are now {name} on this device.", name=self.me.name))

    def _is_asking(self, kind: type[c.Command]) -> bool:
        return any(isinstance(command, kind) for command, _then, _quiet in self._asked.values())

    def ask_and_show_code(self, command: c.NewCode | c.DropDevice) -> None:
        """Send a command that ends the player's rejoin code, and tell them their new one."""

        def answered(refusal: str | None) -> None:
            if not refusal:
                self.on_notice(" ".join(self.code_note()) or self.settings.translator("Done."))

        self.ask(command, answered)

    def fill_with_bots(self, level: Level) -> None:
        if self.table_session is None:
            return
        table, mine = self.table_session.latest.table, self.table_session.latest.mine
        ready = bool(mine) and table.seats[mine[0]].ready
        count = max(1, BEST_WITH - len(table.seats)) if self.table_session.is_owner else 1
        adding: list[c.Command] = [c.AddBot(level)] * count
        if ready and count > 1:
            # Otherwise the first bot would start the game.
            adding = [c.Ready(ready=False), *adding, c.Ready()]
        for command in adding:
            self.ask(command)

    def quit(self) -> None:
        self._quitting = True
        if self._dialling:
            self._dialling.cancel()
        if self.table_session:
            # Going on purpose frees a seat in a waiting room, and spares the others the wait for a bot.
            self.ask(c.Browse())
        self.connection.close()

    def code_note(self) -> list[str]:
        """The reminder of their rejoin code, for a player who has one."""
        code = self.me and self.me.code
        return [self.settings.translator("Your rejoin code is {code}.", code=code)] if code else []

    def save_settings(self) -> None:
        self.ask(c.SaveSettings(self.settings.chosen), quiet=True)

    async def run(self) -> str:
        """Follow the host until the line ends. Returns QUIT, or the code that says why it did."""
        self._greet()
        try:
            while (ending := await self._listen()) in WORTH_RETRYING and self._reconnect and not self._quitting:
                self.offline = True
                self.changed()
                self._dialling = asyncio.create_task(dial_until_answered(self._reconnect))
                await asyncio.wait([self._dialling])
                if self._quitting:
                    break
                self.connection = self._dialling.result()
                self._resume()
        except ConnectionFailed as failure:
            ending = failure.code
        finally:
            self._stop()
        return QUIT if self._quitting else ending

    def _greet(self) -> None:
        self.ask(c.Hello((m.VERSION,), self._destination.name[:100], tv=self._destination.tv), self._greeted)

    async def _listen(self) -> str:
        try:
            while not isinstance(message := await self.connection.receive(), m.Goodbye):
                self._hear(message)
                self.has_sat |= isinstance(message, m.Update) and bool(message.mine)
                self.has_sat |= isinstance(message, m.Tournament) and bool(message.you or message.may_manage)
                self.changed()
        except ConnectionFailed as failure:
            return failure.code
        self.connection.close()
        return message.code

    def _resume(self) -> None:
        """Greet the host on a new connection, and go back to where the player was."""
        unanswered, self._asked = self._asked, {}
        if not (self.table_session or self.lobby or self.following.latest):
            self.offline = False
            self._greet()
            return
        # A move names the state that it answers, so sending it again is safe.
        moves = [(command, then) for command, then, _quiet in unanswered.values() if isinstance(command, c.Offered)]

        def greeted(_refusal: str | None) -> None:
            if self._borrowed_code and self.me and self.me.code != self._borrowed_code:
                self.ask(c.Rejoin(self._borrowed_code), identified, quiet=True)
            else:
                identified(None)

        def identified(refusal: str | None) -> None:
            if refusal:
                self._borrowed_code = None
            if not (self.me and self.me.known):
                self._start_afresh()
                return
            if refusal:
                # The player whom this device had borrowed is not to be had, so it is its own player again.
                self.offline = False
                self._say_who_this_is()
                self._go(None)
                return
            self._go_back()
            for move, then in moves:
                self.ask(move, then, quiet=True)

        self.ask(c.Hello((m.VERSION,), self._destination.name[:100]), greeted)

    def _go_back(self) -> None:
        tournament = self.following.latest
        table = self.table_session.latest.table if self.table_session else None

        def back(refusal: str | None) -> None:
            self.offline = False
            if refusal and tournament:
                self.following.come_to(tournament.name)
            elif refusal:
                self.ask(c.Browse())

        if table:
            # A player gets their seat whatever they ask for, and asking to watch never makes a table.
            self.ask(c.Join(table.name, table.code or "", watch=True), back, quiet=bool(tournament))
        elif tournament:
            self.following.come_to(tournament.name, then=lambda _refusal: back(None))
        else:
            self.ask(c.Browse(), back)

    def _start_afresh(self) -> None:
        """Forget the player's place, since this device has been dropped or the player erased."""
        self._stand_up()
        self.following.hear(None)
        self.lobby = None
        self.lobby_chat.clear()
        self._destination = Destination(self._destination.name, nameless=True)
        self.offline = False
        self.has_sat = False
        self.is_dropped = True
        self.introducing = True
        self.on_notice(self.settings.translator("The host no longer knows this device, so you are a newcomer here."))

    def _greeted(self, refusal: str | None) -> None:
        if refusal or self.me is None:
            self.connection.close()
        elif self._destination.rejoin_code:
            self.rejoin(self._destination.rejoin_code)
        elif self._destination.insists:
            self.introduce(self._destination.name)
        elif self.me.known or (self._destination.is_somewhere and not self._destination.nameless):
            self._ask_or_go()
        else:
            self.introducing = True

    def _go(self, join: c.Join | None) -> None:
        """To the table asked for, or else back to one's seat, or else to the lobby."""
        if join is None and self.me and self.me.tournament:
            self.following.come_to(self.me.tournament)
            return
        if join is None and self.me and self.me.table:
            join = c.Join(self.me.table)
        if join is None:
            self.ask(c.Browse())
        else:
            self.ask(join, partial(self._went, join))

    def _went(self, join: c.Join, refusal: str | None) -> None:
        self.needs_a_code = join if refusal == Code.CODE_NEEDED else None
        if refusal:
            self.ask(c.Browse())

    def _hear(self, message: m.Message) -> None:
        match message:
            case m.Ok() | m.Error():
                _command, then, quiet = self._asked.pop(message.id, (None, None, False))
                refusal = message.code if isinstance(message, m.Error) else None
                if isinstance(message, m.Error) and not quiet and refusal not in (Code.STALE, Code.KNOCK):
                    self.on_notice(wording.error(self.settings.translator, message))
                self.introducing &= refusal != Code.KNOCK
                if then:
                    then(refusal)
            case m.Welcome():
                self._welcomed(message)
            case m.Lobby():
                self._stand_up()
                self.lobby = message
                self.following.hear(None)
            case m.Tournament():
                self.lobby, self.introducing = None, False
                self.following.hear(message)
            case m.Left() if self.following.latest:
                self._stand_up()
            case m.Chat() | m.Wipe():
                self._hear_talk(message)
            case m.TableMade() if self.table_session:
                self.table_session.add_phrase(phrase(N_("{table} is a new table."), "note", table=message.title))
            case m.TournamentFound():
                self.following.come_to(message.tournament, enter=not message.watch)
            case m.Review():
                self.on_review(message)
            case m.Knock():
                words = self.settings.translator(
                    "{name} is knocking. The operator's screen is in the settings.", name=message.name
                )
                self.on_notice(words)
            case m.Left() if self._is_asking(c.Browse):
                # Giving up the last seat closes the table, which is no news to whoever did it.
                pass
            case m.Left():
                self.on_notice(wording.refusal(self.settings.translator, message.code))
                self.ask(c.Browse())
            case m.Update() if not self.table_session or self.table_session.latest.table.name != message.table.name:
                self._stand_up()
                self.lobby, self.table_session = None, TableSession(self, message)
                if not message.table.tournament:
                    self.following.hear(None)
                if not self.settings.still:
                    self._pacer = Pacer(self.table_session, self.settings, self._clock, tv=self._destination.tv)
                self.table_session.playback.play()
            case m.Update() | m.Advice() | m.Recap() if self.table_session:
                self.table_session.hear(message)
            case _:
                self._answer = message

    def _hear_talk(self, message: m.Chat | m.Wipe) -> None:
        at_table = self.table_session
        if isinstance(message, m.Wipe):
            kept = [said for said in self.lobby_chat if not said.is_chat_of(message.names)]
            self.lobby_chat = deque(kept, maxlen=_LOBBY_CHAT_KEPT)
            if at_table:
                at_table.forget_chat(message.names)
            return
        said = commentary.chat(message)
        if message.lobby or not at_table:
            self.lobby_chat.append(said)
            self.on_lobby_chat(said)
        elif not (self.offline and said in at_table.log):
            at_table.hear(message)
        if message.announcement and not self.settings.still:
            self.on_notice(said.text(self.settings.translator))

    def _welcomed(self, welcome: m.Welcome) -> None:
        if self._borrowed_code and not self.offline:
            self._borrowed_code = welcome.code or self._borrowed_code
        self.me = welcome
        self.settings.suggested["speed"] = welcome.speed
        self.settings.chosen = welcome.settings | self.settings.chosen
        if welcome.replaced and not (self.offline or self._destination.again or self._is_asking(c.Rejoin)):
            _ = self.settings.translator
            tab = _("The game was also open in another tab. Your seat has moved here.")
            terminal = _("You were also connected on another terminal. Your seat has moved here.")
            self.on_notice(tab if self.settings.in_browser else terminal)

    def _stop(self) -> None:
        """End whatever is timed."""
        if self.table_session:
            self.table_session.stop()
        if self._pacer:
            self._pacer.stop()
        self._pacer = None

    def _stand_up(self) -> None:
        self._stop()
        self.table_session, self.introducing, self.in_doubt = None, False, False


def farewell(session: Session, ending: str) -> list[str]:
    _ = session.settings.translator
    lines = [_("Thanks for playing!") if ending == QUIT else wording.refusal(_, ending)]
    return lines + session.code_note() if session.has_sat and ending not in (Code.ERASED, Code.BANNED) else lines
