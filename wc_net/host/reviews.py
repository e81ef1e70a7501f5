"""Works out each finished game's review once, sends it in parts to whoever is waiting, and stores it."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from wc_core.record import Record
from wc_core.review import Assessment
from wc_net import jobs
from wc_net.host.services import Services, Visitor
from wc_net.host.table.take_backs import action_count
from wc_net.protocol.errors import Code, Refusal, require
from wc_net.protocol.messages import Error, Review
from wc_net.storage import games, reviews
from wc_net.storage.store import WriteFailed
from wc_net.workers import Priority

MAX_IN_PROGRESS = 40
MAX_FAILURES = 5
_ASSESSMENTS_IN_A_MESSAGE = 256
_RETRY_SECONDS = 0.5


@dataclass
class _Progress:
    """A review that is being worked out, and the visitors who are waiting for it."""

    record: Record
    done: list[Assessment] = field(default_factory=list)
    waiting: set[Visitor] = field(default_factory=set)
    failures: int = 0
    """How many of its jobs have failed in a row."""


class Reviews:
    """Runs reviews on the background workers. Each has one short job queued at a time, so they all advance together."""

    def __init__(self, services: Services) -> None:
        self._store = services.store
        self._workers = services.workers
        self._in_progress: dict[str, _Progress] = {}

    def stop(self) -> None:
        """Abandon every review that is in progress."""
        self._in_progress.clear()

    def ask(self, visitor: Visitor, game: str) -> None:
        """Send as much of a game's review as there is, and the rest as it is worked out."""
        done = reviews.find(self._store, game)
        if done is None:
            done = self._subscribe(visitor, game).done
        for start in range(0, len(done), _ASSESSMENTS_IN_A_MESSAGE):
            visitor.send(Review(game, start, tuple(done[start : start + _ASSESSMENTS_IN_A_MESSAGE])))

    def _subscribe(self, visitor: Visitor, game: str) -> _Progress:
        """Add a visitor to those waiting for a game's review, starting it if need be, and return its progress."""
        if game in self._in_progress:
            self._in_progress[game].waiting.add(visitor)
            return self._in_progress[game]
        record = games.record(self._store, game)
        if record is None:
            raise Refusal(Code.NO_SUCH_GAME)
        require(len(self._in_progress) < MAX_IN_PROGRESS, Code.BUSY)
        progress = _Progress(record, waiting={visitor})
        self._in_progress[game] = progress
        self._start_next_job(game)
        return progress

    def _start_next_job(self, game: str) -> None:
        """Queue the next part of a review, or abandon the review if everyone who wanted it has disconnected."""
        progress = self._in_progress.get(game)
        if progress is None:
            return
        progress.waiting = {visitor for visitor in progress.waiting if visitor.is_connected}
        if not progress.waiting:
            del self._in_progress[game]
            return
        on_done = partial(self._handle_part, game, progress)
        self._workers.start(on_done, jobs.assess, progress.record, len(progress.done), priority=Priority.BACKGROUND)

    def _handle_part(self, game: str, progress: _Progress, part: list[Assessment] | None) -> None:
        """Send out a part that a worker has finished, and then queue the next or store the whole.

        None is a failed job.
        """
        if self._in_progress.get(game) is not progress:
            return
        if part is None:
            self._handle_failure(game, progress)
            return
        for visitor in progress.waiting:
            visitor.send(Review(game, len(progress.done), tuple(part)))
        progress.done += part
        progress.failures = 0
        if len(progress.done) < action_count(progress.record.game):
            self._start_next_job(game)
            return
        del self._in_progress[game]
        with suppress(WriteFailed), self._store.transaction():
            reviews.save(self._store, game, progress.done)

    def _handle_failure(self, game: str, progress: _Progress) -> None:
        """Try a failed job again shortly.

        After too many failures in a row, tell those waiting that the host is busy.
        """
        progress.failures += 1
        if progress.failures < MAX_FAILURES:
            self._store.clock.after(_RETRY_SECONDS, partial(self._start_next_job, game))
            return
        del self._in_progress[game]
        for visitor in progress.waiting:
            visitor.send(Error(Code.BUSY))
