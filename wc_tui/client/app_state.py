"""All that the app and plain mode know about one player, and the one value that says where that player is."""

from collections.abc import Callable

from wc_core.bots import Level
from wc_core.components import Variant
from wc_core.record import Record
from wc_net.clock import Clock
from wc_net.protocol.messages import GameRecord
from wc_net.workers import Workers
from wc_tui.client.base_session import HostPlace
from wc_tui.client.enter_guard import EnterGuard
from wc_tui.client.game_review import GameReview
from wc_tui.client.missed_ending import MissedEnding
from wc_tui.client.puzzle import Problem, Puzzle
from wc_tui.client.replay import Replay
from wc_tui.client.second_try import SecondTry
from wc_tui.client.session import Session
from wc_tui.client.table_session import TableSession
from wc_tui.client.tutorial import Tutorial
from wc_tui.client.tv import TvSession
from wc_tui.text.i18n import Translator

LocalPlace = Tutorial | GameReview | Replay | SecondTry | Puzzle | MissedEnding
"""A place that the host knows nothing of. The player's place on the host stays as it was."""
Place = HostPlace | LocalPlace
"""Where a player is. Their screen, plain mode's question and their list of actions are each chosen by this."""


class AppState:
    """The session with the host, and any local places that the player has opened on top of it."""

    def __init__(self, session: Session, workers: Workers, *, alone: bool = False, clock: Clock | None = None) -> None:
        self.session = session
        self.alone = alone
        """Whether this is `play`, where nobody else can connect."""
        self.bot_level = Level.STEADY
        """The level of the bots that the player adds."""
        self.sprint = False
        """Whether the games that the player sets up in the lobby are sprints."""
        self.variants: tuple[Variant, ...] = ()
        """The variants of those games."""
        self.enter_guard = EnterGuard(clock or Clock())
        self.on_last_local_place_closed: Callable[[], object] = lambda: None
        self._workers = workers
        self._local_places: list[LocalPlace] = []

    @property
    def translator(self) -> Translator:
        return self.session.settings.translator

    @property
    def local_place(self) -> LocalPlace | None:
        return self._local_places[-1] if self._local_places else self.session.ending

    @property
    def place(self) -> Place:
        return self.local_place or self.session.place

    @property
    def table_session(self) -> TableSession | None:
        """The table that the player is looking at, whether it is the host's or a local one."""
        place = self.place
        if isinstance(place, Tutorial | Replay | SecondTry | Puzzle | MissedEnding):
            return place.table_session
        return place if isinstance(place, TableSession) else None

    @property
    def review(self) -> GameReview | None:
        """The review that is open, perhaps under its replay or a second try."""
        return next((place for place in self._local_places if isinstance(place, GameReview)), None)

    @property
    def tv(self) -> TvSession | None:
        """The session, if it is a TV's."""
        return self.session if isinstance(self.session, TvSession) else None

    @property
    def local_place_count(self) -> int:
        """How many local places the player is in, each on top of the last."""
        return len(self._local_places) + (1 if self.session.ending else 0)

    def open_tutorial(self, lesson_number: int = 1) -> None:
        self.close_local_places()
        self._local_places.append(Tutorial(self.session, lesson_number))

    def open_puzzle(self, problem: Problem) -> None:
        self.close_local_places()
        self._local_places.append(Puzzle(self.session, self._workers, problem))

    def open_review(self, record: Record, seat: int, sent: GameRecord | None = None) -> None:
        """Open a game's review, with the report on this seat. `sent` is the host's message, if it sent the record."""
        self.close_local_places()
        self._local_places.append(GameReview(record, seat, self.session, self._workers, sent))

    def open_replay(self, review: GameReview) -> None:
        """Step through a reviewed game, from where its last replay stopped."""
        self._local_places.append(Replay(self.session, review))

    def open_second_try(self, review: GameReview, at: int) -> None:
        """Play a reviewed game again, from just before this step."""
        if isinstance(self.place, SecondTry):
            self.go_back()
        self._local_places.append(SecondTry(self.session, self._workers, review, at))

    def go_back(self) -> None:
        """Close the local place that the player is in, and return to the place under it."""
        if not self._local_places:
            self.session.dismiss_ending()
            return
        self._local_places.pop().stop()
        if not self._local_places:
            self.on_last_local_place_closed()

    def close_local_places(self) -> None:
        """Close every local place that the player has opened."""
        while self._local_places:
            self.go_back()
