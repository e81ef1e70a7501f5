"""Where a player is in the full app: with the host, or aside in the tutorial or a review."""

from collections.abc import Callable

from wc_core.bots import Level
from wc_core.record import Record, RecordError, read_record
from wc_net.clock import Clock
from wc_net.protocol import commands as c
from wc_net.protocol.errors import Code
from wc_net.protocol.messages import GameRecord
from wc_net.workers import Workers
from wc_tui.client.enter_guard import EnterGuard
from wc_tui.client.game_review import GameReview
from wc_tui.client.practice import Practice
from wc_tui.client.session import Session
from wc_tui.client.table_session import TableSession
from wc_tui.client.tutorial import Tutorial
from wc_tui.text import wording


class Visit:
    def __init__(self, session: Session, workers: Workers, *, alone: bool = False, clock: Clock | None = None) -> None:
        self.session, self._workers = session, workers
        self.alone = alone
        """Whether this is `play`, where nobody else can connect."""
        self.bot_level = Level.STEADY
        self.enter = EnterGuard(clock or Clock())
        self.detour: Tutorial | GameReview | None = None
        self.practice: Practice | None = None
        """A second try at part of the game that is being reviewed."""
        self._after_detour: Callable[[], object] | None = None

    @property
    def table_session(self) -> TableSession | None:
        """The table on screen."""
        return (self.practice or self.detour or self.session).table_session

    def next_bot_level(self) -> None:
        levels = list(Level)
        self.bot_level = levels[(levels.index(self.bot_level) + 1) % len(levels)]

    def start_tutorial(self) -> None:
        self.end_detour()
        self.detour = Tutorial(self.session)

    def start_review(
        self, record: Record, seat: int, then: Callable[[], object] | None = None, sent: GameRecord | None = None
    ) -> None:
        self.end_detour()
        self.detour = GameReview(record, seat, self.session, self._workers, sent)
        self._after_detour = then

    def fetch_review(self, game: str, seat: int) -> None:
        """Ask the host for a game's record, and review it."""
        session = self.session

        def fetched(sent: GameRecord) -> None:
            try:
                record = read_record(sent.json)
            except RecordError:
                record = None
            if record and record.game.winners:
                self.start_review(record, seat % len(record.players), sent=sent)
            else:
                session.on_notice(wording.refusal(session.settings.translator, Code.UNREADABLE))

        session.fetch(c.AskRecord(game), GameRecord, fetched)

    def try_again(self, past: GameReview, at: int) -> None:
        """From just before this step."""
        self.end_practice()
        self.practice = Practice(self.session, self._workers, past, at)

    def end_practice(self) -> None:
        if self.practice:
            self.practice.stop()
        self.practice = None

    def end_detour(self) -> None:
        self.end_practice()
        detour, then, self.detour, self._after_detour = self.detour, self._after_detour, None, None
        if detour:
            detour.stop()
        if then:
            then()
