"""Stepping through a finished game at a local table, with every chip face up."""

from wc_core.actions import Choice
from wc_core.state import Phase
from wc_net.protocol.messages import SeatInfo
from wc_tui.client.game_review import GameReview
from wc_tui.client.local_table import LocalTable
from wc_tui.client.session import Session
from wc_tui.client.table_session import TableSession

# After a jump, the log has the commentary on this many earlier steps.
_STEPS_IN_THE_LOG = 16


class Replay:
    """Shows the game as it stood after step `review.at`."""

    def __init__(self, session: Session, review: GameReview) -> None:
        self._session = session
        self.review = review
        self._open_table(review.at)

    @property
    def table_session(self) -> TableSession:
        return self._table.table_session

    @property
    def is_before_a_choice(self) -> bool:
        """Whether the next step is a bet or a move."""
        following = self.review.at + 1
        return following < len(self.review.steps) and isinstance(self.review.steps[following][0], Choice)

    def step_forward(self) -> None:
        """Play on to the next point at which there was something to decide, or a payout."""
        self._play_to(self._stop_from_here(1))

    def step_back(self) -> None:
        """Go back to the last point at which there was something to decide, or a payout."""
        self.go_to(self._stop_from_here(-1))

    def go_to_race(self, race: int) -> None:
        """Go to the start of a race, if the game has one of that number."""
        for at in range(len(self.review.steps)):
            if len(self.review.game_after(at).races) == race:
                self.go_to(at)
                return

    def go_to(self, at: int) -> None:
        """Show the game as it stood after this step, with no animation."""
        self._table.stop()
        self._open_table(self._within_the_game(at))

    def stop(self) -> None:
        """Cancel the animation."""
        self._table.stop()

    def _within_the_game(self, at: int) -> int:
        """Return the nearest number that is one of the game's steps."""
        return max(0, min(at, len(self.review.steps) - 1))

    def _stop_from_here(self, direction: int) -> int:
        """Return the next step in this direction, passing over one after which there is only a die to roll."""
        at = self._within_the_game(self.review.at + direction)
        if self.review.game_after(at).phase is Phase.ROLLING:
            return self._within_the_game(at + direction)
        return at

    def _open_table(self, at: int) -> None:
        """Start a new table a few steps before this one, and play those steps at once so that they are in its log."""
        review = self.review
        review.at = max(0, at - _STEPS_IN_THE_LOG)
        _action, game, events = review.steps[review.at]
        seats = tuple(SeatInfo(name) for name in review.record.players)
        self._table = LocalTable(self._session, self._session.settings.translator("Review"), seats, game, events=events)
        self._play_to(at)
        self.table_session.playback.skip()

    def _play_to(self, at: int) -> None:
        """Play the record's actions, up to and including this step."""
        review = self.review
        while review.at < at:
            review.at += 1
            self._table.play(review.steps[review.at][0], stand_in=review.at in review.stood_in)
