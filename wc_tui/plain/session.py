"""One player's conversation in plain mode. It has the same state and the same actions as the app."""

import asyncio
from collections import deque
from collections.abc import Callable, Hashable, Iterable

from wc_net.protocol.values import Stage
from wc_net.workers import Workers
from wc_tui.client.app_state import AppState
from wc_tui.client.game_review import GameReview
from wc_tui.client.replay import Replay
from wc_tui.client.session import Session
from wc_tui.client.tutorial import Tutorial
from wc_tui.plain.commands import run_command
from wc_tui.plain.output import Output
from wc_tui.plain.questions import Questions
from wc_tui.plain.table_reporter import TableReporter
from wc_tui.text import wording
from wc_tui.text.names import player_name

_MAX_WAITING_LINES = 4096
_SECONDS_BETWEEN_LINES = 0.005
# After a jump in a replay, this many lines of commentary say what has just happened.
_PHRASES_AFTER_A_JUMP = 2


class PlainSession:
    """Takes typed lines one at a time, and after each change says what is new and asks the next question."""

    def __init__(
        self, session: Session, workers: Workers, write: Callable[[str], object], *, alone: bool = False
    ) -> None:
        self._session = session
        self._state = AppState(session, workers, alone=alone)
        self._output = Output(write)
        self._questions = Questions(self._state, self._output)
        self._lines: deque[str] = deque()
        self._timer: asyncio.TimerHandle | None = None
        self._is_a_script = False
        self._has_input_ended = False
        self._is_handling_a_line = False
        self._output_count_at_command: int | None = None
        """While a command is under way, how much had been said before it."""
        self._topic_asked: Hashable = None
        self._has_told_code = False
        self._was_offline = False
        self._last_place_and_turn: Hashable = None
        self._host_reporter: TableReporter | None = None
        self._local_reporter: TableReporter | None = None
        session.settings.is_text_only = True
        session.on_lobby_chat = lambda said: self._output.say([said.text(session.settings.translator)])
        session.on_notice = lambda words: self._output.say([words])
        session.on_change = self._handle_change

    async def run(self) -> str:
        """Run until the player quits or the connection ends, and return the code that says which."""
        try:
            return await self._session.run()
        finally:
            self._state.close_local_places()
            if self._timer:
                self._timer.cancel()

    def type(self, lines: list[str]) -> None:
        """Queue typed lines. Several at once are a script, in which each answer waits for its question."""
        if len(lines) > 1 or (lines and self._session.me is None):
            self._is_a_script = True
        self._lines += lines[: _MAX_WAITING_LINES - len(self._lines)]
        self._read_soon()

    def end_input(self, *, at_once: bool = False) -> None:
        """Quit once the queued lines have been handled, or `at_once` without handling them."""
        self._has_input_ended = True
        if at_once:
            self._lines.clear()
        self._read_soon()

    @property
    def _is_computing_a_review(self) -> bool:
        place = self._state.place
        return isinstance(place, GameReview) and place.progress < 1

    def _read_soon(self) -> None:
        """Set the timer for the next line, if there is one."""
        if self._timer is None and (self._lines or self._has_input_ended):
            self._timer = asyncio.get_running_loop().call_later(_SECONDS_BETWEEN_LINES, self._read_line)

    def _read_line(self) -> None:
        """Handle the next line, unless it has to wait. Any change of state tries again."""
        self._timer = None
        session = self._session
        if session.waiting or session.me is None or self._is_computing_a_review:
            return
        if not self._lines:
            session.quit()
            return
        words = self._lines[0].split()
        if self._must_wait_for_a_question(words):
            return
        self._lines.popleft()
        self._is_handling_a_line = True
        try:
            self._handle_line(words)
        finally:
            self._is_handling_a_line = False
        self._handle_change()

    def _must_wait_for_a_question(self, words: list[str]) -> bool:
        """Return whether this is a script's answer to a question that has yet to be asked."""
        question = self._questions.current()
        if not self._is_a_script or not _is_an_answer(words) or (question and question.takes_an_answer):
            return False
        # A watcher is asked nothing, so the line would wait for ever.
        table_session = self._state.table_session
        return table_session is None or bool(table_session.latest.mine)

    def _handle_line(self, words: list[str]) -> None:
        """Take a line as the answer to the question, or else as a command."""
        question = self._questions.current()
        if question and question.answer(words):
            return
        if not _is_an_answer(words):
            self._output_count_at_command = self._output.count
            run_command(self._state, self._output, words)
        elif question and question.takes_an_answer:
            # A number where none is wanted. The prompt is the question's last line.
            self._output.say(list(question.lines())[-1:])
        else:
            self._output.say([self._state.translator("Nothing is asked of you just now."), *self._what_is_awaited()])

    def _what_is_awaited(self) -> list[str]:
        """Return a sentence that says why the game is not going on, or nothing if there is no game."""
        _ = self._state.translator
        table_session = self._state.table_session
        if table_session is None:
            return []
        update = table_session.latest
        if update.table.paused:
            return [_("The game is paused.")]
        if update.view is None or update.view.turn is None:
            return []
        return [_("Waiting for {names}.", names=player_name(update.table.seats[update.view.turn]))]

    def _handle_change(self) -> None:
        """Say all that is new, and go on with the queued lines."""
        # One line can change the state several times, and only the last matters.
        if self._is_handling_a_line:
            return
        self._tell_of_connection()
        self._tell_of_missed_endings()
        self._tell_of_tables_and_ask()
        self._return_to_host_if_needed()
        self._acknowledge_command()
        self._read_soon()

    def _say_any(self, lines: Iterable[str]) -> None:
        """Say these lines. If there are none, that does not count as an answer to a command."""
        if lines := list(lines):
            self._output.say(lines)

    def _tell_of_connection(self) -> None:
        """Give the rejoin code once it matters, and say when the connection drops or is back."""
        _ = self._state.translator
        session = self._session
        if session.has_sat and session.rejoin_code_note() and not self._has_told_code:
            self._has_told_code = True
            self._output.say(session.rejoin_code_note())
        if session.offline != self._was_offline:
            self._was_offline = session.offline
            self._topic_asked = None
            self._output.say([_(wording.OFFLINE) if session.offline else _("Connected again.")])

    def _tell_of_missed_endings(self) -> None:
        """Read out the last payout and the standings of each game that the player has yet to see the end of."""
        _ = self._state.translator
        while ending := self._session.ending:
            title = ending.table_session.latest.table.title
            self._output.say([_("Your game at {table} has ended.", table=title)])
            self._say_any(TableReporter(ending.table_session).news(_))
            self._session.dismiss_ending()
            self._topic_asked = None

    def _tell_of_tables_and_ask(self) -> None:
        """Say what has happened at the host's table and at any local one, and ask the question if it is new."""
        self._tell_of_table_on_host()
        self._tell_of_local_table()
        question = self._questions.current()
        topic = question.topic if question else None
        if self._session.waiting or topic == self._topic_asked:
            return
        self._topic_asked = topic
        if question:
            self._output.say([*self._whose_turn(), *question.lines()])

    def _tell_of_table_on_host(self) -> None:
        _ = self._state.translator
        table_session = self._session.table_session
        if table_session is None:
            return
        if self._host_reporter is None or self._host_reporter.table_session is not table_session:
            self._host_reporter = TableReporter(table_session)
            if self._state.local_place is None:
                self._topic_asked = None
            self._output.say([_("Table {table}.", table=table_session.latest.table.title)])
            if not table_session.latest.mine:
                self._output.say([_("You are watching.")])
        self._say_any(self._host_reporter.news(_))
        if table_session.latest.table.stage is Stage.FINISHED:
            table_session.report_ending_seen()

    def _tell_of_local_table(self) -> None:
        """Say what has happened in the tutorial, a replay or a second try, if the player is in one."""
        place = self._state.place
        table_session = self._state.table_session
        if table_session is None or table_session is self._session.table_session:
            return
        # The tutorial opens with its goal, and shows the cards in its own time.
        if isinstance(place, Tutorial) and place.is_at_the_goal:
            return
        if self._local_reporter is None or self._local_reporter.table_session is not table_session:
            if isinstance(place, Replay):
                self._local_reporter = TableReporter(table_session, with_cards=False, backlog=_PHRASES_AFTER_A_JUMP)
            else:
                self._local_reporter = TableReporter(table_session, with_cards=not isinstance(place, Tutorial))
                self._output.say([table_session.latest.table.title])
        self._say_any(self._local_reporter.news(self._state.translator))

    def _whose_turn(self) -> list[str]:
        """Return the name of the person whose turn it is, if two share the keyboard."""
        table_session = self._state.table_session
        if table_session is None:
            return []
        update = table_session.latest
        if len(update.mine) < 2 or update.view is None or update.view.turn is None:
            return []
        return [f"{update.table.seats[update.view.turn].name}:"]

    def _return_to_host_if_needed(self) -> None:
        """Close a tutorial or a review if the player has just come to another table, or their turn has just come.

        Only one question can be asked at a time, and other people are waiting for the answer to the host's.
        """
        if self._is_computing_a_review:
            return
        session = self._session
        table_session = session.table_session
        where = table_session or (session.tournament.name if session.tournament else None)
        turn = table_session.latest.seq if table_session and table_session.to_play else None
        is_new = (where, turn) != self._last_place_and_turn
        self._last_place_and_turn = (where, turn)
        if is_new and where is not None and self._state.local_place:
            self._state.close_local_places()
            self._tell_of_tables_and_ask()

    def _acknowledge_command(self) -> None:
        """Say "Done." once a command has finished, if it has had no other answer."""
        if self._output_count_at_command is None or self._session.waiting:
            return
        if self._output.count == self._output_count_at_command and not self._session.is_quitting:
            self._output.say([self._state.translator("Done.")])
        self._output_count_at_command = None


def _is_an_answer(words: list[str]) -> bool:
    """Return whether a line is empty or starts with a number, as no command does."""
    return not words or words[0].isdecimal()
