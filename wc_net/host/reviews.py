"""Works out each game's review once, as the game goes. When it is over, the review is stored and may be sent."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from wc_core.record import Record
from wc_core.review import Assessment
from wc_core.state import Game, Phase
from wc_net import jobs
from wc_net.host.registry import TableChange, Tables
from wc_net.host.services import Services, Visitor
from wc_net.host.table.table import Table
from wc_net.host.table.take_backs import action_count
from wc_net.protocol.errors import Code, Refusal, require
from wc_net.protocol.messages import Error, Review
from wc_net.storage import games, reviews
from wc_net.storage.store import WriteFailed
from wc_net.workers import Priority

MAX_IN_PROGRESS = 40
"""The most reviews that people may be waiting for."""
MAX_FAILURES = 5
_MAX_UNASKED = 200
_ASSESSMENTS_IN_A_MESSAGE = 256
_RETRY_SECONDS = 0.5
# During a game, a job starts only when this many actions are waiting, since each job first replays the game.
_ACTIONS_IN_A_BATCH = 8


@dataclass
class _Progress:
    """A review that is being worked out, and the visitors who are waiting for it."""

    game: Game
    """As much of the game as has been played."""
    people: tuple[int, ...]
    """The seats whose mistakes may become puzzles."""
    table: str | None = None
    """The table at which the game is followed, or None if its review was begun only when someone asked."""
    done: list[Assessment] = field(default_factory=list)
    waiting: set[Visitor] = field(default_factory=set)
    has_a_job: bool = False
    failures: int = 0
    """How many of its jobs have failed in a row."""

    @property
    def is_game_over(self) -> bool:
        return self.game.phase is Phase.FINISHED


class Reviews:
    """Runs reviews on the background workers. Each has one short job queued at a time, so they all advance together."""

    def __init__(self, services: Services, all_tables: Tables) -> None:
        self._store = services.store
        self._workers = services.workers
        self._in_progress: dict[str, _Progress] = {}
        self._followed: dict[str, str] = {}
        """The id of the running game that is followed at each table."""
        if services.reviews_running_games:
            all_tables.changed.add(self._handle_table_change)

    def stop(self) -> None:
        """Abandon every review that is in progress."""
        self._in_progress.clear()

    def ask(self, visitor: Visitor, game: str) -> None:
        """Send as much of a finished game's review as there is, and the rest as it is worked out."""
        done = reviews.find(self._store, game)
        if done is None:
            done = self._subscribe(visitor, game).done
        for start in range(0, len(done), _ASSESSMENTS_IN_A_MESSAGE):
            visitor.send(Review(game, start, tuple(done[start : start + _ASSESSMENTS_IN_A_MESSAGE])))

    @property
    def _awaited_count(self) -> int:
        """How many reviews somebody is waiting for."""
        return sum(1 for progress in self._in_progress.values() if progress.waiting)

    def _subscribe(self, visitor: Visitor, game: str) -> _Progress:
        """Add a visitor to those waiting for a game's review, starting it if need be, and return its progress."""
        progress = self._in_progress.get(game)
        if progress is None or not progress.is_game_over:
            record = games.record(self._store, game)
            if record is None:
                raise Refusal(Code.NO_SUCH_GAME)
            require(self._awaited_count < MAX_IN_PROGRESS, Code.BUSY)
            progress = _Progress(record.game, games.seats_of_people(self._store, game))
            self._in_progress[game] = progress
        progress.waiting.add(visitor)
        self._start_next_job(game)
        return progress

    def _handle_table_change(self, change: TableChange) -> None:
        """Follow the game at a table, and forget one that was running there and has gone."""
        table = None if change.is_gone else change.table
        game = table.state.game.id if table and table.state.game else None
        followed = self._followed.get(change.name)
        if followed and followed != game:
            del self._followed[change.name]
            self._in_progress.pop(followed, None)
        if table and table.game and game:
            self._follow(table, game, table.game)

    def _follow(self, table: Table, game_id: str, game: Game) -> None:
        """Bring the review of a table's game up to date with it, if people are playing in it."""
        name = table.state.name
        is_over = game.phase is Phase.FINISHED
        progress = self._in_progress.get(game_id)
        if progress is None:
            people = tuple(at for at, seat in enumerate(table.state.seats) if seat.player and not seat.program)
            if is_over or not people or len(self._in_progress) >= _MAX_UNASKED:
                return
            progress = _Progress(game, people, name)
            self._followed[name] = game_id
        elif action_count(game) < action_count(progress.game):
            # A move has been taken back. The new object makes the result of any job that is under way stale.
            progress = _Progress(game, progress.people, name, progress.done[: action_count(game)])
        progress.game = game
        self._in_progress[game_id] = progress
        if is_over:
            self._followed.pop(name, None)
        self._start_next_job(game_id)

    def _is_due(self, progress: _Progress) -> bool:
        """Return whether to start a job for a review. A running game's gives way to any that someone is waiting for."""
        if progress.has_a_job or progress.failures >= MAX_FAILURES:
            return False
        if progress.is_game_over:
            return True
        return action_count(progress.game) - len(progress.done) >= _ACTIONS_IN_A_BATCH and not self._awaited_count

    def _start_next_job(self, game: str) -> None:
        """Queue the next part of a review, or abandon one that was only asked for if its askers have disconnected."""
        progress = self._in_progress.get(game)
        if progress is None:
            return
        progress.waiting = {visitor for visitor in progress.waiting if visitor.is_connected}
        has_failed = progress.is_game_over and progress.failures >= MAX_FAILURES
        if has_failed or not (progress.waiting or progress.table):
            del self._in_progress[game]
            for visitor in progress.waiting:
                visitor.send(Error(Code.BUSY))
        elif self._is_due(progress):
            progress.has_a_job = True
            on_done = partial(self._handle_part, game, progress)
            record = Record(("",) * progress.game.seats, progress.game)
            arguments = (record, len(progress.done), progress.people)
            self._workers.start(on_done, jobs.assess, *arguments, priority=Priority.BACKGROUND)

    def _handle_part(self, game: str, progress: _Progress, part: list[Assessment] | None) -> None:
        """Send out a part that a worker has finished, and then queue the next or store the whole.

        None is a failed job, which is tried again shortly.
        """
        if self._in_progress.get(game) is not progress:
            return
        if part is None:
            self._store.clock.after(_RETRY_SECONDS, partial(self._retry, game, progress))
            return
        for visitor in progress.waiting:
            visitor.send(Review(game, len(progress.done), tuple(part)))
        progress.done += part
        progress.has_a_job = False
        progress.failures = 0
        if not progress.is_game_over or len(progress.done) < action_count(progress.game):
            self._start_next_job(game)
            return
        del self._in_progress[game]
        with suppress(WriteFailed), self._store.transaction():
            reviews.save(self._store, game, progress.done)

    def _retry(self, game: str, progress: _Progress) -> None:
        """Count a failed job, and start it again unless too many have failed in a row."""
        progress.has_a_job = False
        progress.failures += 1
        self._start_next_job(game)
