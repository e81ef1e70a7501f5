"""Who is at a table, and what else is known of its players that is never stored."""

from collections import Counter
from typing import NamedTuple

from wc_net import text
from wc_net.host.services import Visitor
from wc_net.lookalikes import Names
from wc_net.protocol.messages import Stage, VoteKind
from wc_net.storage.table_state import TableState


class Vote(NamedTuple):
    """A request that the table has yet to answer."""

    kind: VoteKind
    asker: str
    seat: int
    name: str
    awaited: frozenset[str]
    turn: int = 0
    """For a take-back, the turn that it would undo."""
    absent: str | None = None
    """For a seat, the player who has it."""


class Supervision(NamedTuple):
    """What whoever runs a table with fixed seats wants of it just now."""

    keeps_going: bool = False
    """The game goes on even with nobody at the table."""
    is_hurried: bool = False
    """Its clocks are short, since others have long been waiting for it."""
    ready: frozenset[str] = frozenset()
    """After the game, the players who are ready for whatever comes next."""


class Presence:
    def __init__(self) -> None:
        self.visitors: tuple[Visitor, ...] = ()
        self.past_grace: frozenset[str] = frozenset()
        """Players who are away past their grace."""
        self.done_reading: frozenset[str] = frozenset()
        """Players who have finished with the payout."""
        self.taking_over: frozenset[str] = frozenset()
        """Players who have asked to take over the stalled table."""
        self.vote: Vote | None = None
        self.claimed: frozenset[str] = frozenset()
        """Absent players whose seats have been asked for. That can be done once in each absence."""
        self.stall_restarts = 0
        """How often the wait before a table stalls has begun again, with nothing played."""
        self._resumed_at = -1
        self.timeouts: Counter[str] = Counter()
        """How many of each player's turns running the clock has played."""
        self.supervision = Supervision()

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
        self.past_grace -= {visitor.player.id}
        self.claimed -= {visitor.player.id}

    def leave(self, visitor: Visitor) -> None:
        self.visitors = tuple(other for other in self.visitors if other is not visitor)
        self.taking_over -= {visitor.player.id}

    def supervise(self, supervision: Supervision) -> None:
        self.supervision = supervision

    def open_vote(self, vote: Vote) -> None:
        self.vote = vote
        if vote.absent:
            self.claimed |= {vote.absent}

    def count_answer(self, player: str, *, agree: bool) -> None:
        """Note an answer that does not carry the vote. One refusal ends it."""
        self.vote = self.vote._replace(awaited=self.vote.awaited - {player}) if self.vote and agree else None

    def close_vote(self) -> None:
        self.vote = None

    def note_timeout(self, player: str) -> None:
        self.timeouts[player] += 1

    def note_played(self, player: str) -> None:
        self.timeouts.pop(player, None)

    def end_grace(self, player: str) -> None:
        self.past_grace |= {player}

    def finish_reading(self, player: str) -> None:
        self.done_reading |= {player}

    def ask_to_take_over(self, player: str) -> None:
        self.taking_over |= {player}

    def restart_stall_wait(self) -> None:
        self.stall_restarts += 1

    def resume(self, seq: int) -> None:
        """The end of a pause gives everyone time to play, but only once for each action."""
        if self._resumed_at != seq:
            self._resumed_at = seq
            self.restart_stall_wait()

    def drop_outdated(self, state: TableState, *, acted: bool, kept_waiting: set[str]) -> None:
        """Forget what a change of the table has made untrue."""
        self.past_grace &= set() if state.options.wait and state.stage is Stage.PLAYING else state.players
        self.claimed &= state.players
        self.taking_over &= kept_waiting
        if acted:
            self.done_reading = frozenset()
