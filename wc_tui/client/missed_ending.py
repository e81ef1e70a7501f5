"""The last payout and the standings of a game that ended, or was cleared away, before its player saw them."""

from wc_net.protocol.messages import Update
from wc_tui.client.table_session import TableSession, TableSource


class MissedEnding:
    """Shows a game's last update on the table's own screens, over wherever the player is on the host."""

    def __init__(self, source: TableSource, last_update: Update) -> None:
        self.table_session = TableSession(source, last_update)
        self.table_session.playback.play()

    def stop(self) -> None:
        """Cancel the animation."""
        self.table_session.stop()
