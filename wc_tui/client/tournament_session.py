"""What a player knows of the tournament that they follow."""

import time

from wc_net.protocol.tournaments import Tournament
from wc_net.protocol.values import Stage
from wc_tui.client.deadlines import time_left


class TournamentSession:
    """The host's latest message about a tournament, and when it came."""

    def __init__(self, latest: Tournament) -> None:
        self.latest = latest
        self._received_at = time.monotonic()

    @property
    def seconds_left(self) -> float | None:
        """How much is left of the break between two rounds, or None if this is not one."""
        return time_left(self.latest.deadline, self._received_at)

    @property
    def may_be_ready(self) -> bool:
        """Whether the player can now say that they are ready for the next round."""
        tournament = self.latest
        if tournament.stage is not Stage.PLAYING or tournament.table or not tournament.has_a_round_to_come:
            return False
        return tournament.entered and tournament.mine is not None and not tournament.mine.ready
