"""Plays updates at a pace that people can follow. The host never waits for it, so it skips when behind."""

import asyncio
from collections import deque
from collections.abc import Callable

from wc_core.events import RaceEnded
from wc_net.protocol.messages import Update
from wc_tui.client.animation import Beat, Scene, animate, count_up
from wc_tui.client.phrase import Phrase
from wc_tui.client.settings import Settings

_TOO_FAR_BEHIND = 3


class Playback:
    def __init__(
        self, first: Update, settings: Settings, on_phrase: Callable[[Phrase], None], on_scene: Callable[[], None]
    ) -> None:
        self.scene = Scene(first, first.view)
        self.waits_at_payouts = True
        self.keeps_watchers_waiting = False
        self._settings, self._on_phrase, self._on_scene = settings, on_phrase, on_scene
        self._scripted = first
        self._queue: deque[Update] = deque()
        self._beats: deque[Beat] = deque(animate(None, first))
        self._timer: asyncio.TimerHandle | None = None
        self._released = -1

    @property
    def animating(self) -> bool:
        return self._timer is not None

    @property
    def current(self) -> bool:
        """Whether the screen shows the table as it is now."""
        return not (self._timer or self._beats or self._queue)

    def push(self, update: Update) -> None:
        if self._queue and self._holds(self._queue[0]):
            # Behind a payout that is still being read, only other payouts and the latest state matter.
            self._queue = deque(u for u in self._queue if any(isinstance(e, RaceEnded) for e in u.events))
        self._queue.append(update)
        if sum(1 for waiting in self._queue if waiting.events) > _TOO_FAR_BEHIND:
            self.skip()
        else:
            self.play()

    def release(self) -> None:
        """The payout on screen has been read."""
        self._released = self._scripted.seq
        self.skip()

    def celebrate(self) -> None:
        self._beats += (*count_up(self.scene), Beat(self.scene))
        self.play()

    def skip(self) -> None:
        self.stop()
        self.play(scale=0)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def close(self) -> None:
        """Stop for good, and let go of whoever was being told."""
        self.stop()
        self._on_phrase, self._on_scene = lambda said: None, lambda: None

    def play(self, scale: float | None = None, *, motion: bool = True) -> None:
        if self._timer:
            return
        scale = self._settings.scale if scale is None else scale
        motion = motion and not self._settings.is_on("reduced-motion")
        while beat := self._next_beat():
            self.scene = beat.scene
            for said in beat.phrases:
                self._on_phrase(said)
            if beat.seconds * scale and (motion or not beat.motion):
                self._timer = asyncio.get_running_loop().call_later(beat.seconds * scale, self._tick)
                break
        self._on_scene()

    def _tick(self) -> None:
        late = (
            self._timer is not None and asyncio.get_running_loop().time() - self._timer.when() > self._settings.lateness
        )
        self._timer = None
        self.play(motion=not late)

    def _next_beat(self) -> Beat | None:
        if not self._beats and self._queue and not self._holds(self._queue[0]):
            update = self._queue.popleft()
            self._beats += animate(self._scripted, update)
            self._scripted = update
        return self._beats.popleft() if self._beats else None

    def _holds(self, update: Update) -> bool:
        """A payout stays until it is dismissed. A watcher's usually gives way to the next race."""
        shown = self._scripted
        if not (self.waits_at_payouts and shown.view and shown.view.payout) or self._released == shown.seq:
            return False
        return update.view is None or (update.seq != shown.seq and (bool(shown.mine) or self.keeps_watchers_waiting))
