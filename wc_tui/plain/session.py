"""One player's conversation in plain mode. It has the full app's connection and commentary."""

import asyncio
from collections import deque
from collections.abc import Callable, Hashable, Iterable

from wc_core.events import Dealt, RaceEnded
from wc_net.protocol.messages import Hint, Update
from wc_net.text import inert
from wc_net.workers import Workers
from wc_tui.client import hints
from wc_tui.client.session import Session
from wc_tui.client.table_session import TableSession
from wc_tui.plain import commands, questions
from wc_tui.plain.club import ClubWords
from wc_tui.text import wording

_MAX_WAITING_LINES = 4096
_BETWEEN_LINES = 0.005


class PlainSession:
    def __init__(self, session: Session, workers: Workers, write: Callable[[str], object]) -> None:
        self._about = ClubWords(session, workers, self._say)
        self._session, self._write = session, write
        self._questions = questions.Questions(session)
        self._about.on_practice = self._questions.practise
        self._asked: Hashable = None
        self._lines: deque[str] = deque()
        self._scripted = self._ended = self._code_told = self._offline = False
        self._timer: asyncio.TimerHandle | None = None
        self._table_session: TableSession | None = None
        self._update: Update | None = None
        self._hint: Hint | None = None
        self._said = 0
        session.settings.still = True
        session.on_lobby_chat = lambda said: self._say([said.text(session.settings.translator)])
        session.on_change, session.on_notice = self._changed, lambda words: self._say([words])

    async def run(self) -> str:
        try:
            return await self._session.run()
        finally:
            self._about.stop()
            self._questions.practise(None)
            if self._timer:
                self._timer.cancel()

    def type(self, lines: list[str]) -> None:
        """A person's line is for what they have been asked. Several at once are a script, and wait their turn."""
        self._scripted |= len(lines) > 1 or (bool(lines) and self._session.me is None)
        self._lines += lines[: _MAX_WAITING_LINES - len(self._lines)]
        self._read_soon()

    def end_input(self, *, at_once: bool = False) -> None:
        self._ended = True
        if at_once:
            self._lines.clear()
        self._read_soon()

    def _say(self, lines: Iterable[str]) -> None:
        if words := "".join(inert(line).replace("×", "x") + "\n" for line in lines):
            self._write(words)

    def _read_soon(self) -> None:
        if self._timer is None and (self._lines or self._ended):
            self._timer = asyncio.get_running_loop().call_later(_BETWEEN_LINES, self._read)

    def _read(self) -> None:
        self._timer = None
        session, question = self._session, self._questions.current()
        if session.waiting or session.me is None or self._about.busy:
            return
        if not self._lines:
            session.quit()
            return
        words = self._lines[0].split()
        is_answer = not words or words[0].isdecimal()
        watching = session.table_session and not session.table_session.latest.mine
        if self._scripted and not (question and question.takes_enter) and is_answer and not watching:
            return
        self._lines.popleft()
        if not (question and question.answer(words)):
            _ = session.settings.translator
            self._say(
                [_("Nothing is asked of you just now.")]
                if is_answer
                else commands.obey(session, self._about, self._questions.table_session, words)
            )
        self._changed()

    def _changed(self) -> None:
        session, _ = self._session, self._session.settings.translator
        if session.me and session.me.code and session.has_sat and not self._code_told:
            self._code_told = True
            self._say(session.code_note())
        if session.offline != self._offline:
            self._offline, self._asked = session.offline, None
            self._say([_(wording.OFFLINE) if session.offline else _("Connected again.")])
        question, tutorial = self._questions.current(), self._questions.tutorial
        # The tutorial opens with its goal, and shows the cards in its own time.
        if (table_session := self._questions.table_session) and not (tutorial and tutorial.is_at_the_goal):
            self._follow(table_session, with_cards=not tutorial)
        if not session.waiting and (question and question.topic) != self._asked:
            self._asked = question and question.topic
            self._say([*self._whose_turn(), *question.lines()] if question else ())
        self._read_soon()

    def _whose_turn(self) -> list[str]:
        """With two at one keyboard."""
        update = self._session.table_session and self._session.table_session.latest
        turn = update.view.turn if update and update.view and len(update.mine) > 1 else None
        return [f"{update.table.seats[turn].name}:"] if update and turn is not None else []

    def _follow(self, table_session: TableSession, *, with_cards: bool) -> None:
        _, update = self._session.settings.translator, table_session.latest
        if table_session is not self._table_session:
            self._table_session, self._said, self._update, self._asked = table_session, 0, None, None
            table_session.playback.waits_at_payouts = False
            title = update.table.title
            self._say([title if self._questions.practice else _("Table {table}.", table=title)])
            if not update.mine:
                self._say([_("You are watching.")])
        if fresh := table_session.said - self._said:
            self._said = table_session.said
            self._say(said.text(_) for said in list(table_session.log)[-fresh:])
        if update is not self._update:
            before, self._update = self._update, update
            if update.view and (before is None or any(isinstance(e, Dealt | RaceEnded) for e in update.events)):
                self._say(questions.news(_, update, update.view) if with_cards or update.view.payout else ())
            elif not update.view and before and before.table != update.table:
                self._say([" ".join(questions.seats(_, table_session))])
            if table_session.question and not (before and before.table.question):
                self._say([_("Type agree or refuse.")])
            if update.table.trouble and not (before and before.table.trouble):
                self._say([wording.refusal(_, update.table.trouble)])
        if table_session.hint and table_session.hint is not self._hint and update.view:
            self._hint = table_session.hint
            self._say(
                [" ".join(each.text(_) for each in hints.hint(update.view, update.table.seats, table_session.hint))]
            )
