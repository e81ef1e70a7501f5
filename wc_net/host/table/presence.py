"""Who is at a table, and what else is known of its players that is never stored."""

from collections import Counter
from typing import NamedTuple

from wc_net import text
from wc_net.host.services import Visitor
from wc_net.lookalikes import Names
from wc_net.protocol.messages import Request, Stage
from wc_net.storage.rows import TableState


class Petition(NamedTuple):
    """A request that the table has yet to answer. `turn` is the one that a take-back would undo."""

    kind: Request
    asker: str
    seat: int
    name: str
    awaited: frozenset[str]
    turn: int = 0


class Presence:
    def __init__(self) -> None:
        self.visitors: tuple[Visitor, ...] = ()
        self.lapsed: frozenset[str] = frozenset()
        """Players who are away past their grace."""
        self.done_reading: frozenset[str] = frozenset()
        """Players who have finished with the payout. After a tournament's game, they are ready for the next."""
        self.taking_over: frozenset[str] = frozenset()
        """Players who have asked to take over the stalled table."""
        self.petition: Petition | None = None
        self.claimed: frozenset[str] = frozenset()
        """Absent players whose seats have been asked for. That can be done once in each absence."""
        self.fresh_starts = 0
        """How often the wait before a table stalls has begun again, with nothing played."""
        self._resumed_at = -1
        self.timeouts: Counter[str] = Counter()
        """How many of each player's turns running the clock has played."""
        self.driven = False
        """Whether a tournament wants the game to go on, even with nobody at this table."""
        self.hurried = False
        """Whether the rest of the tournament has long been waiting for it."""

    @property
    def here(self) -> set[str]:
        return {visitor.player.id for visitor in self.visitors}

    def watchers(self, state: TableState) -> dict[str, Visitor]:
        """By the name that they go by here, which is never a seat's."""
        players, taken = state.players, Names(seat.name for seat in state.seats)
        watchers = {}
        for visitor in self.visitors:
            if visitor.player.id not in players:
                name = text.unique(visitor.player.name, taken.__contains__)
                watchers[name] = visitor
                taken.add(name)
        return watchers

    def arrive(self, visitor: Visitor) -> None:
        self.visitors += (visitor,)
        self.lapsed -= {visitor.player.id}
        self.claimed -= {visitor.player.id}

    def leave(self, visitor: Visitor) -> None:
        self.visitors = tuple(other for other in self.visitors if other is not visitor)
        self.taking_over -= {visitor.player.id}

    def clear(self) -> tuple[Visitor, ...]:
        """Everyone goes. Returns who that was."""
        visitors, self.visitors = self.visitors, ()
        return visitors

    def lapse(self, player: str) -> None:
        self.lapsed |= {player}

    def finish_reading(self, player: str) -> None:
        self.done_reading |= {player}

    def ask_to_take_over(self, player: str) -> None:
        self.taking_over |= {player}

    def start_afresh(self) -> None:
        self.fresh_starts += 1

    def resume(self, seq: int) -> None:
        """The end of a pause gives everyone time to play, but only once for each action."""
        if self._resumed_at != seq:
            self._resumed_at = seq
            self.start_afresh()

    def follow(self, state: TableState, *, acted: bool, kept_waiting: set[str]) -> None:
        """Forget what a change of the table has made untrue."""
        self.lapsed &= set() if state.wait and state.stage is Stage.PLAYING else state.players
        self.claimed &= state.players
        self.taking_over &= kept_waiting
        if acted:
            self.done_reading = frozenset()
