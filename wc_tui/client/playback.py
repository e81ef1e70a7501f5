"""Play a table's updates at a pace that people can follow. The host never waits for this, so it skips when behind."""

import asyncio
from collections import deque
from collections.abc import Callable

from wc_core.events import RaceEnded
from wc_net.protocol.messages import Update
from wc_tui.client.animation import AnimationFrame, Scene, animate, animate_money
from wc_tui.client.phrase import Phrase
from wc_tui.client.settings import Settings

# If more updates with events than this are queued, their animations are skipped.
_MAX_BACKLOG = 3


def _ends_a_race(update: Update) -> bool:
    return any(isinstance(event, RaceEnded) for event in update.events)


class Playback:
    """A queue of a table's updates, which animates them one after another. `scene` is what to draw now.

    It calls `on_phrase` with each phrase for the log, and `on_scene` whenever the scene may have changed.
    """

    def __init__(
        self, first: Update, settings: Settings, on_phrase: Callable[[Phrase], None], on_scene: Callable[[], None]
    ) -> None:
        self.scene = Scene(first, first.view)
        self.waits_at_payouts = True
        """Whether a player's payout stays up until `dismiss_payout` is called."""
        self.keeps_watchers_waiting = False
        """Whether a watcher's does too. Otherwise the next race replaces it."""
        self._settings = settings
        self._on_phrase = on_phrase
        self._on_scene = on_scene
        self._last_animated = first
        self._queue: deque[Update] = deque()
        self._frames: deque[AnimationFrame] = deque(animate(None, first))
        self._timer: asyncio.TimerHandle | None = None
        self._dismissed_payout_seq = -1

    @property
    def animating(self) -> bool:
        """Return whether a frame is up that will be followed by another."""
        return self._timer is not None

    @property
    def is_up_to_date(self) -> bool:
        """Return whether the scene shows the table as it is now, with nothing left to play."""
        return not (self._timer or self._frames or self._queue)

    def push(self, update: Update) -> None:
        """Queue an update and play on. If too many are waiting, skip their animations."""
        if self._queue and self._is_held_by_payout(self._queue[0]):
            # Behind a payout that is still being read, only other payouts and the latest state matter.
            self._queue = deque(filter(_ends_a_race, self._queue))
        self._queue.append(update)
        backlog = sum(1 for queued in self._queue if queued.events)
        if backlog > _MAX_BACKLOG:
            self.skip()
        else:
            self.play()

    def dismiss_payout(self) -> None:
        """Dismiss the payout on screen, and jump to whatever has been queued behind it."""
        self._dismissed_payout_seq = self._last_animated.seq
        self.skip()

    def celebrate(self) -> None:
        """Play the animation of the final standings, in which the money counts up."""
        self._frames += animate_money(self.scene)
        self._frames.append(AnimationFrame(self.scene))
        self.play()

    def skip(self) -> None:
        """Jump to the latest state, or to the next payout that has to be read. No phrase is lost."""
        self.stop()
        self.play(scale=0)

    def stop(self) -> None:
        """Pause on the present frame, until `play` is called."""
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def close(self) -> None:
        """Stop for good, and drop the callbacks so that they are never called again."""
        self.stop()
        self._on_phrase = lambda phrase: None
        self._on_scene = lambda: None

    def play(self, scale: float | None = None, *, motion: bool = True) -> None:
        """Advance to the next frame that stays up for a time, and set a timer for the one after it.

        `scale` multiplies the frames' times, in place of the player's speed setting. Without `motion`, frames that
        only show movement are passed over.
        """
        if self._timer:
            return
        if scale is None:
            scale = self._settings.animation_scale
        shows_motion = motion and not self._settings.is_on("reduced-motion")
        while frame := self._next_frame():
            self.scene = frame.scene
            for phrase in frame.phrases:
                self._on_phrase(phrase)
            seconds = frame.seconds * scale
            if seconds and (shows_motion or not frame.motion):
                self._timer = asyncio.get_running_loop().call_later(seconds, self._tick)
                break
        self._on_scene()

    def _tick(self) -> None:
        """Play on when a frame's time is up. If the timer fired late the process is busy, so skip the movement."""
        seconds_late = asyncio.get_running_loop().time() - self._timer.when() if self._timer else 0
        self._timer = None
        self.play(motion=seconds_late <= self._settings.max_frame_delay)

    def _next_frame(self) -> AnimationFrame | None:
        """Take the next frame, animating the next update if need be. Return None if there is nothing to play yet."""
        if not self._frames and self._queue and not self._is_held_by_payout(self._queue[0]):
            update = self._queue.popleft()
            self._frames += animate(self._last_animated, update)
            self._last_animated = update
        return self._frames.popleft() if self._frames else None

    def _is_held_by_payout(self, update: Update) -> bool:
        """Return whether an update has to wait until the payout on screen has been dismissed."""
        shown = self._last_animated
        is_at_payout = shown.view is not None and shown.view.payout is not None
        if not self.waits_at_payouts or not is_at_payout or self._dismissed_payout_seq == shown.seq:
            return False
        if update.view is None:
            # The table is back in its waiting room, and even a watcher should see how the game ended.
            return True
        is_next_race = update.seq != shown.seq
        return is_next_race and (bool(shown.mine) or self.keeps_watchers_waiting)
