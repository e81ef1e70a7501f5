"""Holds the part of a table's state that is never stored, such as who is connected and any open vote."""

from collections import Counter
from typing import NamedTuple

from wc_net import text
from wc_net.host.services import Visitor
from wc_net.lookalikes import LookalikeSet
from wc_net.protocol.messages import Stage, VoteKind
from wc_net.storage.table_state import TableState


class Vote(NamedTuple):
    """A request that the players at a table have yet to answer."""

    kind: VoteKind
    asker: str
    seat: int
    name: str
    awaited: frozenset[str]
    """The players who have yet to agree."""
    turn: int = 0
    """For a take-back, the turn that it would undo."""
    absent: str | None = None
    """For a seat, the player who has it."""


class Supervision(NamedTuple):
    """The instructions that a table with fixed seats has from whoever runs it, such as a tournament's director."""

    keeps_going: bool = False
    """The game goes on even with nobody at the table."""
    is_hurried: bool = False
    """Its clocks are short, since others have long been waiting for it."""
    ready: frozenset[str] = frozenset()
    """After the game, the players who are ready for whatever comes next."""


class Presence:
    """Who is at a table, and what they have asked for or let time out. It is lost when the table is unloaded."""

    def __init__(self) -> None:
        self.visitors: tuple[Visitor, ...] = ()
        self.came_to_play: frozenset[str] = frozenset()
        """The watchers who came for a seat, and found none."""
        self.past_grace: frozenset[str] = frozenset()
        """Absent players whom the table no longer waits for. In a game, a bot stands in for them."""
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
        """How many turns in a row each player has let the clock run out on."""
        self.supervision = Supervision()

    @property
    def here(self) -> set[str]:
        """The ids of the players and watchers who are at the table."""
        return {visitor.player.id for visitor in self.visitors}

    def watchers(self, state: TableState) -> dict[str, Visitor]:
        """Return the visitors who have no seat, by the name that each goes by here, which is never a seat's."""
        players = state.players
        taken = LookalikeSet(seat.name for seat in state.seats)
        watchers = {}
        for visitor in self.visitors:
            if visitor.player.id not in players:
                name = text.unique(visitor.player.name, taken.__contains__)
                watchers[name] = visitor
                taken.add(name)
        return watchers

    def arrive(self, visitor: Visitor, *, wants_a_seat: bool) -> None:
        """Add a visitor, which ends any absence of theirs."""
        self.visitors += (visitor,)
        if wants_a_seat:
            self.came_to_play |= {visitor.player.id}
        self.past_grace -= {visitor.player.id}
        self.claimed -= {visitor.player.id}

    def leave(self, visitor: Visitor) -> None:
        """Remove a visitor, and withdraw any request of theirs to take over."""
        self.visitors = tuple(other for other in self.visitors if other is not visitor)
        self.came_to_play -= {visitor.player.id}
        self.taking_over -= {visitor.player.id}

    def supervise(self, supervision: Supervision) -> None:
        """Replace the table's instructions from whoever runs it."""
        self.supervision = supervision

    def open_vote(self, vote: Vote) -> None:
        """Start a vote. If it is for an absent player's seat, that seat cannot be asked for again until they return."""
        self.vote = vote
        if vote.absent:
            self.claimed |= {vote.absent}

    def count_answer(self, player: str, *, agree: bool) -> None:
        """Record an answer that does not yet pass the vote. One refusal ends the vote."""
        if self.vote and agree:
            self.vote = self.vote._replace(awaited=self.vote.awaited - {player})
        else:
            self.vote = None

    def close_vote(self) -> None:
        self.vote = None

    def note_timeout(self, player: str) -> None:
        """Count one more turn in a row on which this player's clock ran out."""
        self.timeouts[player] += 1

    def note_played(self, player: str) -> None:
        """Reset a player's count of timeouts, since they have played for themselves."""
        self.timeouts.pop(player, None)

    def end_grace(self, player: str) -> None:
        """Stop waiting for an absent player."""
        self.past_grace |= {player}

    def finish_reading(self, player: str) -> None:
        """Note that a player has read the payout."""
        self.done_reading |= {player}

    def ask_to_take_over(self, player: str) -> None:
        """Record that a player has asked to take over the stalled table."""
        self.taking_over |= {player}

    def restart_stall_wait(self) -> None:
        """Start the countdown to a stalled table again from its full length."""
        self.stall_restarts += 1

    def resume(self, seq: int) -> None:
        """Restart the countdown to a stall when a pause ends.

        A second pause before the next action does not restart it.
        """
        if self._resumed_at != seq:
            self._resumed_at = seq
            self.restart_stall_wait()

    def drop_outdated(self, state: TableState, *, acted: bool, kept_waiting: set[str]) -> None:
        """Forget what a change to the table has made untrue. `acted` says whether the game has moved on."""
        if state.options.wait and state.stage is Stage.PLAYING:
            self.past_grace = frozenset()
        else:
            self.past_grace &= state.players
        self.came_to_play -= state.players
        self.claimed &= state.players
        self.taking_over &= kept_waiting
        if acted:
            self.done_reading = frozenset()
