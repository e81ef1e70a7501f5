"""A finished game, ready to step through, and its analysis as the workers deliver it."""

import asyncio
from collections.abc import Callable

from msgspec.structs import replace

from wc_core.record import Record
from wc_core.review import Assessment
from wc_core.state import Phase
from wc_core.view import View, view_of
from wc_net import jobs
from wc_net.protocol import commands as c
from wc_net.protocol.messages import SeatInfo, Stage, TableInfo, Update
from wc_net.workers import Workers
from wc_tui.client import commentary
from wc_tui.client.animation import animate
from wc_tui.client.settings import Settings
from wc_tui.client.table_session import TableSession, Then

# Small, so that a bot never waits long behind a review.
_STEPS_IN_A_JOB = 8
_RETRY_SECONDS = 0.5
_PHRASES_RECALLED = 16


class GameReview:
    def __init__(
        self,
        record: Record,
        seat: int,
        settings: Settings,
        workers: Workers,
        changed: Callable[[], None],
        stood_in: tuple[int, ...] = (),
    ) -> None:
        self.stood_in = stood_in
        """The steps that a bot took for a person."""
        self.record, self.settings, self.changed = record, settings, changed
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
        self._analysing = asyncio.create_task(self._analyse(workers))

    @property
    def progress(self) -> float:
        return len(self.assessments) / len(self.steps)

    def ask(self, command: c.Command, then: Then | None = None, *, quiet: bool = False) -> None:
        """There is no host to ask: the game is over."""

    def view(self, at: int) -> View:
        return view_of(self.steps[at][1], None, face_up=True)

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

    def _update(self, at: int) -> Update:
        view = self.view(at)
        return Update(
            at, self._table, (), view, tuple(commentary.face_up(self.steps[at][2], view)), stand_in=at in self.stood_in
        )

    async def _analyse(self, workers: Workers) -> None:
        games = [self.record.game.unplayed, *(game for _, game, _ in self.steps)]
        pending = [(game, action) for game, (action, _, _) in zip(games, self.steps, strict=False)]
        while part := pending[len(self.assessments) :][:_STEPS_IN_A_JOB]:
            done = await workers.run(jobs.assess, part)
            # A stand-in's choice is neither to its player's credit nor to their blame.
            numbered = enumerate(done or [], len(self.assessments))
            self.assessments += [
                replace(each, seat=None, cost=0) if at in self.stood_in else each for at, each in numbered
            ]
            self.changed()
            if done is None:
                await asyncio.sleep(_RETRY_SECONDS)
