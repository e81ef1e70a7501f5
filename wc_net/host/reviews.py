"""Each finished game's review is worked out once, told to whoever is waiting as it comes, and kept."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from wc_core.record import Record
from wc_core.review import Assessment
from wc_net import jobs
from wc_net.host.services import Services, Visitor
from wc_net.host.table.take_backs import steps_in
from wc_net.protocol.errors import Code, Refusal, require
from wc_net.protocol.messages import Review
from wc_net.storage import reviews
from wc_net.storage.store import WriteFailed

_AT_ONCE, _IN_A_MESSAGE = 40, 256
_RETRY_SECONDS, _TRIES = 0.5, 60


@dataclass
class _Work:
    record: Record
    done: list[Assessment] = field(default_factory=list)
    waiting: set[Visitor] = field(default_factory=set)
    failures: int = 0


class Reviews:
    def __init__(self, services: Services) -> None:
        self._store, self._workers = services.store, services.workers
        self._under_way: dict[str, _Work] = {}

    def stop(self) -> None:
        self._under_way.clear()

    def ask(self, visitor: Visitor, game: str) -> None:
        done = reviews.find(self._store, game)
        if done is None:
            if game not in self._under_way:
                if (record := self._store.record(game)) is None:
                    raise Refusal(Code.NO_SUCH_GAME)
                require(len(self._under_way) < _AT_ONCE, Code.BUSY)
                self._under_way[game] = _Work(record)
                self._go_on(game)
            self._under_way[game].waiting.add(visitor)
            done = self._under_way[game].done
        for start in range(0, len(done), _IN_A_MESSAGE):
            visitor.send(Review(game, start, tuple(done[start : start + _IN_A_MESSAGE])))

    def _go_on(self, game: str) -> None:
        if work := self._under_way.get(game):
            self._workers.start(partial(self._hear, game, work), jobs.assess, work.record, len(work.done), spare=True)

    def _hear(self, game: str, work: _Work, part: list[Assessment] | None) -> None:
        if self._under_way.get(game) is not work:
            return
        if part is None:
            work.failures += 1
            if work.failures < _TRIES:
                self._store.clock.after(_RETRY_SECONDS, partial(self._go_on, game))
            else:
                del self._under_way[game]
            return
        for visitor in work.waiting:
            visitor.send(Review(game, len(work.done), tuple(part)))
        work.done += part
        if len(work.done) < steps_in(work.record.game):
            self._go_on(game)
            return
        del self._under_way[game]
        with suppress(WriteFailed), self._store.transaction():
            reviews.save(self._store, game, work.done)
