"""The tutorial: one scripted race at a local table."""

import asyncio
from collections import deque

from wc_core.actions import Action, Choice, Deal, Roll
from wc_core.components import CARDS
from wc_core.rules import apply
from wc_core.state import Game
from wc_net.protocol import commands as c
from wc_net.protocol.messages import SeatInfo
from wc_tui.client.local_table import LocalTable, choice_in
from wc_tui.client.session import Session
from wc_tui.client.tutorial_script import CARD, FIELD, GOAL, LESSONS, RIVALS, Lesson

_RIVALS_PAUSE_SECONDS = 0.9


class Tutorial:
    """Takes the player through the lessons. Only the action that the coach asks for is played."""

    def __init__(self, session: Session, lesson_number: int = 1) -> None:
        """Begin at the lesson with this number, or at the first if there is none."""
        self._session = session
        self._index = lesson_number - 1 if 1 <= lesson_number <= len(LESSONS) else 0
        self._queued: deque[Action] = deque()
        self._timer: asyncio.TimerHandle | None = None
        player = SeatInfo(session.me.name if session.me else "")
        seats = (player, *(SeatInfo(name, bot="steady") for name in RIVALS))
        cards = {card.name: card for card in CARDS}
        game, events = apply(Game(len(seats)), Deal(tuple(cards[name] for name in FIELD), 0))
        self._table = LocalTable(
            session,
            session.settings.translator("Tutorial"),
            seats,
            game,
            seat=0,
            events=events,
            on_command=self._handle_command,
            is_allowed=self._is_asked_for,
        )
        self.table_session = self._table.table_session
        self._table.start()
        if self._index:
            self._suggest_lessons_choice()
            self._table.skip(tuple(action for lesson in LESSONS[: self._index] for action in lesson.all_actions))

    @property
    def lesson_number(self) -> int:
        """The number of the present lesson, counting from 1."""
        return self._index + 1

    @property
    def lesson(self) -> Lesson | None:
        """What the coach is saying, or None while the rivals play."""
        if self._queued or not self.table_session.playback.is_up_to_date:
            return None
        return LESSONS[self._index]

    @property
    def waits_for_enter(self) -> bool:
        """Whether the coach's words need only be read."""
        return self.lesson is not None and self.lesson.action is None

    @property
    def is_at_the_goal(self) -> bool:
        """Whether this is the first lesson, which says what a race is for."""
        return LESSONS[self._index] is GOAL

    @property
    def is_before_the_table(self) -> bool:
        """Whether this lesson has a picture of its own, in place of the table."""
        return LESSONS[self._index] in (GOAL, CARD)

    @property
    def is_at_the_end(self) -> bool:
        return self._index == len(LESSONS) - 1

    def advance(self) -> None:
        """Play out the present lesson, and go on to the next."""
        finished = LESSONS[self._index]
        self._index += 1
        self._suggest_lessons_choice()
        if finished.action:
            self._queued.append(finished.action)
        self._queued += finished.rivals
        if finished.skipped or not self._queued:
            self._table.skip(finished.skipped)
        if self._queued:
            self._play_next()

    def stop(self) -> None:
        """Cancel the animation and the rivals' turns."""
        self._table.stop()
        if self._timer:
            self._timer.cancel()

    def _suggest_lessons_choice(self) -> None:
        """Have the cursor start on the bet or the move that the present lesson asks for."""
        asked_for = LESSONS[self._index].action
        self.table_session.suggestion = asked_for if isinstance(asked_for, Choice) else None

    def _is_asked_for(self, command: c.Command) -> bool:
        """Return whether a command does what the coach is now asking for."""
        action = LESSONS[self._index].action
        if action is None or self._queued:
            return False
        if isinstance(action, Roll):
            return isinstance(command, c.RollDie)
        return choice_in(command) == action

    def _handle_command(self, command: c.Command) -> None:
        if self._is_asked_for(command):
            self.advance()
            return
        self._table.restart_turn()
        _ = self._session.settings.translator
        self._session.on_notice(_("That is allowed in a real game. For this lesson, do as the coach says."))

    def _play_next(self) -> None:
        """Play the next queued action, and set a timer for the one after it."""
        action = self._queued.popleft()
        if self._queued:
            delay = _RIVALS_PAUSE_SECONDS * self._session.settings.animation_scale
            self._timer = asyncio.get_running_loop().call_later(delay, self._play_next)
        self._table.play(action)
