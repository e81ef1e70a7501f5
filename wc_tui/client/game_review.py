"""A finished game, ready to step through, and its analysis as the workers deliver it."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from wc_core.actions import Action, Bet, Choice
from wc_core.record import Record
from wc_core.review import WORTH_NAMING, Assessment
from wc_core.state import Phase
from wc_core.view import View, view_of
from wc_net import jobs
from wc_net.protocol import commands as c
from wc_net.protocol.messages import GameRecord, Review, SeatInfo, Stage, TableInfo, Update
from wc_net.workers import Priority, Workers
from wc_tui.client import commentary
from wc_tui.client.animation import animate
from wc_tui.client.phrase import Phrase, horse_name, phrase
from wc_tui.client.session import Session
from wc_tui.client.table_session import TableSession, Then

_RETRY_SECONDS, _HOST_SECONDS = 0.5, 15
_PHRASES_RECALLED = 16


def _fits(found: Assessment, action: Action, seats: int) -> bool:
    """Whether a host's assessment can be of this action."""
    return (
        len(found.chances) == seats
        and len(found.luck) in (0, seats)
        and (isinstance(action, Choice) or (found.seat is None and not found.cost))
    )


class GameReview:
    def __init__(self, record: Record, seat: int, session: Session, workers: Workers, sent: GameRecord | None) -> None:
        """`sent` is the host's message, if the record came from one."""
        self.stood_in = sent.stood_in if sent else ()
        """The steps that a bot took for a person."""
        self.record, self.settings, self.changed = record, session.settings, session.changed
        self._session, settings = session, session.settings
        self.steps = list(record.steps())
        self.assessments: list[Assessment] = []
        self.at = 0
        self.seat = seat
        """Whose choices the report is about."""
        self.on_track = False
        """Whether the game is being stepped through, and not reported on."""
        seats = tuple(map(SeatInfo, record.players))
        self._table = TableInfo("review", settings.translator("Review"), Stage.PLAYING, seats, game="review")
        self.table_session = TableSession(self, self._update(0))
        self.go(0)
        self._left_to_us = asyncio.Event()
        if sent:
            self._ask_the_host(session, sent.game)
        else:
            self._left_to_us.set()
        self._analysing = asyncio.create_task(self._analyse(workers))

    @property
    def progress(self) -> float:
        return len(self.assessments) / len(self.steps)

    def ask(self, command: c.Command, then: Then | None = None, *, quiet: bool = False) -> None:
        """There is no host to ask: the game is over."""

    def view(self, at: int) -> View:
        return view_of(self.steps[at][1], None, face_up=True)

    def better(self, at: int) -> Choice | None:
        """What should have been chosen at this step, if the real choice was costly."""
        if at >= len(self.assessments) or (found := self.assessments[at]).cost < WORTH_NAMING:
            return None
        before = self.steps[at - 1][1]
        # It may have come from another machine.
        return found.better if found.better in view_of(before, before.turn).choices else None

    def verdict(self, at: int, of_a_bet: str, of_a_move: str, tone: str = "") -> Phrase:
        """On the choice that was made at this step."""
        action, found, before = self.steps[at][0], self.assessments[at], self.view(at - 1)
        assert isinstance(action, Choice)
        better = self.better(at) or action
        chip, units = (each.chip if isinstance(each, Bet) else 0 for each in (action, better))
        return phrase(
            of_a_bet if isinstance(action, Bet) else of_a_move,
            tone,
            race=before.race,
            name=self.record.players[before.turn or 0],
            horse=horse_name(before, action.horse),
            chip=chip,
            other=horse_name(before, better.horse),
            units=units,
            cost=f"{found.cost:.0%}",
            gain=f"{max(0.01, found.gain):.0%}",
        )

    def step(self, direction: int) -> None:
        """To the next or the last point at which there was something to decide, or a payout."""
        at = self.at + direction
        if 0 <= at < len(self.steps) and self.steps[at][1].phase is Phase.ROLLING:
            at += direction
        if direction > 0:
            for next_at in range(self.at + 1, min(at + 1, len(self.steps))):
                self.at = next_at
                self.table_session.hear(self._update(next_at))
        else:
            self.go(at)

    def go(self, at: int) -> None:
        self.table_session.stop()
        self.at = at = max(0, min(at, len(self.steps) - 1))
        self.table_session = TableSession(self, replace(self._update(at), events=()))
        updates = [self._update(earlier) for earlier in range(max(0, at - _PHRASES_RECALLED), at + 1)]
        for before, update in zip([None, *updates], updates, strict=False):
            self.table_session.log += (said for beat in animate(before, update) for said in beat.phrases)
        self.table_session.playback.play()

    def stop(self) -> None:
        self.table_session.stop()
        self._analysing.cancel()
        self._session.on_review = lambda part: None

    def _update(self, at: int) -> Update:
        view = self.view(at)
        return Update(
            at, self._table, (), view, tuple(commentary.face_up(self.steps[at][2], view)), stand_in=at in self.stood_in
        )

    def _ask_the_host(self, session: Session, game: str) -> None:
        """It works a review out once, for everyone."""

        def hear(part: Review) -> None:
            if part.game == game and part.start <= len(self.assessments):
                self._add(part.assessments[len(self.assessments) - part.start :])

        def answered(refusal: str | None) -> None:
            if refusal:
                self._left_to_us.set()

        session.on_review = hear
        session.ask(c.AskReview(game), answered, quiet=True)

    def _add(self, done: Sequence[Assessment]) -> None:
        for at, each in enumerate(done[: len(self.steps) - len(self.assessments)], len(self.assessments)):
            if not _fits(each, self.steps[at][0], self.record.game.seats):
                self._left_to_us.set()
                break
            # A stand-in's choice is neither to its player's credit nor to their blame.
            self.assessments.append(replace(each, seat=None, cost=0) if at in self.stood_in else each)
        self.changed()

    async def _analyse(self, workers: Workers) -> None:
        """Compute the review locally, when the host is absent, refuses or stops answering."""
        heard = -1
        while heard < (heard := len(self.assessments)) and not self._left_to_us.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._left_to_us.wait(), _HOST_SECONDS)
        while self.progress < 1:
            start = len(self.assessments)
            if done := await workers.run(jobs.assess, self.record, start, priority=Priority.BACKGROUND):
                self._add(done[len(self.assessments) - start :])
            else:
                await asyncio.sleep(_RETRY_SECONDS)
