"""A player's session: it logs them in, takes them where they asked to go, and takes them back after a reconnection.

Each step is a callback on the host's answer to the one before. A callback runs before the next message or key is
handled, so nothing sees the state between two steps.
"""

import dataclasses
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from wc_net.protocol import commands as c
from wc_net.protocol import messages as m
from wc_net.protocol.errors import Code, Reason
from wc_tui.client.base_session import QUIT, BaseSession, LoginStep
from wc_tui.client.destination import Destination
from wc_tui.client.requests import OnAnswer, Request
from wc_tui.text import wording

_MAX_NAME_SENT = 100


class PendingMerge(NamedTuple):
    """A link's code that the player gave, and what using it would merge."""

    code: str
    offer: m.MergeOffer


class Session(BaseSession):
    """A person's session with a host."""

    is_dropped = False
    """Whether the host stopped knowing this device while its connection was down."""
    pending_merge: PendingMerge | None = None
    """A merge that the player has yet to be asked about."""
    join_needing_a_code: c.Join | None = None
    """The command for a private table that they came for, until they have been asked for its code."""
    _borrowed_code: str | None = None
    """The rejoin code that makes this connection its player, to give again if the connection drops."""

    @property
    def given_name(self) -> str:
        """The name that a newcomer has given. If their connection drops before they are in, the host forgets it."""
        return self._destination.given_name

    def rejoin_code_note(self) -> list[str]:
        """Return the sentence that reminds the player of their rejoin code, or nothing if they have none."""
        if self.me is None or not self.me.code:
            return []
        return [self.settings.translator("Your rejoin code is {code}.", code=self.me.code)]

    def save_settings(self) -> None:
        """Store the player's settings on the host."""
        self.send(c.SaveSettings(self.settings.chosen), quiet=True)

    def log_in_as(self, name: str) -> None:
        """Give a newcomer's name, and go on to their destination if the host accepts it."""

        def answered(refusal: str | None) -> None:
            if refusal:
                self._place = LoginStep.CHOOSING_NAME
                return
            self._destination = dataclasses.replace(self._destination, given_name=name)
            if self.settings.chosen:
                self.save_settings()
            self._confirm_identity_or_go()

        self.send(c.Rename(name), answered)

    def go_to_destination(self) -> None:
        """Go to the tournament, the table or the lobby that the player asked for when they connected."""
        if self._destination.tournament:
            self.go_to_tournament(self._destination.tournament, enter=True)
        elif self._destination.lobby:
            self.send(c.Browse())
        else:
            self._go_to(self._destination.join)

    def claim_seat(self) -> None:
        """Ask a table for the seat of the absent player whose name this newcomer gave."""
        join = self._destination.join
        if join and not self.table_session:
            # A private table needs the code that they came with.
            self.send(replace(join, watch=True), lambda _refusal: self.send(c.Claim()), quiet=True)
        else:
            self.send(c.Claim())

    def rejoin(self, code: str, use: c.LinkUse = c.LinkUse.ASK) -> None:
        """Become the player whose rejoin code or link code this is."""
        self.send(c.Rejoin(code, use), partial(self._handle_rejoin_answer, code, use))

    def go_to_tournament(self, name: str, *, enter: bool = False, on_answer: OnAnswer | None = None) -> None:
        """Follow a tournament, and go to the player's game in it if that is running. With `enter`, enter it too."""

        def answered(refusal: str | None) -> None:
            tournament = self.tournament
            if refusal:
                self.send(c.Browse())
            elif tournament:
                self._leave_table()
                if tournament.table or (enter and _is_open_to(tournament)):
                    self.send(c.Enter(tournament.name))
            if on_answer:
                on_answer(refusal)

        self.send(c.Follow(name), answered)

    def send_and_leave_table(self, command: c.NewTournament | c.Withdraw) -> None:
        """Send a command that, if it succeeds, takes the player from any table to a tournament's standings."""

        def answered(refusal: str | None) -> None:
            if not refusal:
                self._leave_table()

        self.send(command, answered)

    def _handle_message(self, message: m.Message) -> None:
        if isinstance(message, m.TournamentFound):
            self.go_to_tournament(message.tournament, enter=not message.watch)
        else:
            super()._handle_message(message)

    def _handle_welcome(self, welcome: m.Welcome) -> None:
        if self._borrowed_code and welcome.code and not self.offline:
            self._borrowed_code = welcome.code
        super()._handle_welcome(welcome)

    def _start(self) -> None:
        self.send(self._hello(), self._handle_first_greeting)

    def _hello(self) -> c.Hello:
        """Return the command that opens a connection."""
        return c.Hello((m.VERSION,), self._destination.name[:_MAX_NAME_SENT], tv=self._destination.tv)

    def _handle_first_greeting(self, refusal: str | None) -> None:
        """Take the first step of logging in, once the host has answered `hello`."""
        destination = self._destination
        if refusal or self.me is None:
            self.connection.close()
        elif destination.rejoin_code:
            self.rejoin(destination.rejoin_code)
        elif destination.name_is_explicit:
            self.log_in_as(destination.name)
        elif destination.given_name and not self.me.known:
            self.log_in_as(destination.given_name)
        elif self.me.known or (destination.is_somewhere and not destination.must_ask_name):
            self._confirm_identity_or_go()
        else:
            self._place = LoginStep.CHOOSING_NAME

    def _confirm_identity_or_go(self) -> None:
        """Ask a newcomer who has an absent player's name whether they are that player. Send anyone else on."""
        if self.me and self.me.namesake and not self.me.outside:
            self._place = LoginStep.CONFIRMING_IDENTITY
        else:
            self.go_to_destination()

    def _go_to(self, join: c.Join | None) -> None:
        """Go to this table. Without one, go back to the player's tournament or seat, or else to the lobby."""
        if join:
            self.send(join, partial(self._handle_join_answer, join))
        elif self.me and self.me.tournament:
            self.go_to_tournament(self.me.tournament)
        elif self.me and self.me.table:
            self._go_to(c.Join(self.me.table))
        else:
            self.send(c.Browse())

    def _handle_join_answer(self, join: c.Join, refusal: str | None) -> None:
        """Go to the lobby if the table that the player came for has refused them."""
        self.join_needing_a_code = join if refusal == Code.CODE_NEEDED else None
        if refusal:
            self.send(c.Browse())

    def _handle_rejoin_answer(self, code: str, use: c.LinkUse, refusal: str | None) -> None:
        """Go to the new player's place. If the code did nothing, see that the player still ends up somewhere."""
        reply = self._requests.take_reply()
        if isinstance(reply, m.MergeOffer):
            self.pending_merge = PendingMerge(code, reply)
            if not self.is_logged_in:
                self.send(c.Browse())
        elif not refusal:
            # A code that adds a device works only once.
            own_code = self.me.code if self.me else None
            self._borrowed_code = code if use is c.LinkUse.BORROW else own_code
            self._announce_identity()
            self._go_to(None)
        elif self.is_logged_in:
            return
        elif self.me and self.me.known:
            self._go_to(None)
        elif self._place is not LoginStep.CONFIRMING_IDENTITY:
            self._place = LoginStep.CHOOSING_NAME

    def _announce_identity(self) -> None:
        """Tell the player whom this device has become, unless they have just been told that it was added."""
        if self.me and not self.me.added:
            self.on_notice(self.settings.translator("You are now {name} on this device.", name=self.me.name))

    def _resume(self) -> None:
        unanswered = self._requests.take_all()
        if not self.is_logged_in:
            self.offline = False
            self._start()
            return
        # A move names the state that it answers, so sending it again is safe.
        moves = [request for request in unanswered if isinstance(request.command, c.Offered)]

        def greeted(_refusal: str | None) -> None:
            if self._borrowed_code and self.me and self.me.code != self._borrowed_code:
                self.send(c.Rejoin(self._borrowed_code), partial(self._finish_resuming, moves), quiet=True)
            else:
                self._finish_resuming(moves, None)

        self.send(self._hello(), greeted)

    def _finish_resuming(self, moves: list[Request], refusal: str | None) -> None:
        """Go back to where the player was, and send their unanswered moves. `refusal` is that of their rejoin code."""
        if refusal:
            self._borrowed_code = None
        if not (self.me and self.me.known):
            self._become_a_newcomer()
        elif refusal:
            # The player whom this device had borrowed is not to be had, so it is its own player again.
            self.offline = False
            self._announce_identity()
            self._go_to(None)
        else:
            self._return_to_place()
            for move in moves:
                self.send(move.command, move.on_answer, quiet=True)

    def _return_to_place(self) -> None:
        """Ask for the table, tournament or lobby that the player was in when the connection dropped."""
        tournament = self.tournament

        def answered(refusal: str | None) -> None:
            self.offline = False
            if refusal and tournament:
                self.go_to_tournament(tournament.name)
            elif refusal:
                self.send(c.Browse())

        if self.table_session:
            table = self.table_session.latest.table
            # A player gets their seat whatever they ask for, and asking to watch never makes a table.
            self.send(c.Join(table.name, table.code or "", watch=True), answered, quiet=tournament is not None)
        elif tournament:
            self.go_to_tournament(tournament.name, on_answer=lambda _refusal: answered(None))
        else:
            self.send(c.Browse(), answered)

    def _become_a_newcomer(self) -> None:
        """Forget the player's place and ask for a name, since this device has been dropped or the player erased."""
        self._leave_everything()
        self._place = LoginStep.CHOOSING_NAME
        self._destination = Destination(self._destination.name, must_ask_name=True)
        self.lobby_chat.clear()
        self.offline = False
        self.has_sat = False
        self.is_dropped = True
        self.on_notice(self.settings.translator("The host no longer knows this device, so you are a newcomer here."))


def _is_open_to(tournament: m.Tournament) -> bool:
    """Return whether a link to a tournament should enter this player in it."""
    # An organiser need not play, and may have come back by the same link.
    return not (tournament.entered or tournament.may_manage or tournament.stage is m.Stage.FINISHED)


def farewell(session: Session, ending: str) -> list[str]:
    """Return the lines to show when a session has ended. `ending` is what its `run` returned."""
    _ = session.settings.translator
    if ending == QUIT:
        lines = [_("Thanks for playing!")]
    elif session.goodbye_reason == Reason.DEVICE_ADDED:
        lines = [wording.describe_reason(_, Reason.DEVICE_ADDED)]
    elif ending == Code.REPLACED and session.settings.in_browser:
        lines = [_(wording.OPENED_ELSEWHERE)]
    else:
        lines = [wording.refusal(_, ending)]
    if session.has_sat and ending not in (Code.ERASED, Code.BANNED):
        lines += session.rejoin_code_note()
    return lines
