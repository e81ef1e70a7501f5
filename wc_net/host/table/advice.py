"""Provides odds and hints at one table. Each is worked out once, from the view of whoever asks."""

from functools import partial
from typing import NamedTuple

from wc_core.components import Variant
from wc_core.state import Game
from wc_core.view import View, view_with_history
from wc_net import jobs
from wc_net.host.services import Visitor
from wc_net.host.table.presence import Presence
from wc_net.host.table.updates import view_for
from wc_net.protocol.commands import AskAdvice
from wc_net.protocol.errors import Code, Reason, Refusal, require
from wc_net.protocol.messages import Advice, Error
from wc_net.storage.table_state import TableState
from wc_net.workers import Workers


class _AdviceKey(NamedTuple):
    """Identifies a request for advice. Requests with the same key share one answer."""

    seq: int
    seat: int | None
    """The seat whose face-down chips the answer may use."""
    wants_hint: bool


def view_to_advise(player: str, command: AskAdvice, state: TableState, game: Game | None) -> View:
    """Return the view from which this player's advice is worked out. Raises Refusal if they may have none."""
    seen = view_for(state, game, player)
    view = view_with_history(game, seen.seat) if game and seen else None
    seat_has_hints = view and view.seat is not None and state.seats[view.seat].hints_allowed
    require(state.shows_odds or seat_has_hints, Code.ODDS_OFF)
    require(command.seq == state.seq, Code.STALE)
    if view is None or view.turn is None:
        raise Refusal(Code.NOT_NOW, Reason.NO_RACE)
    require(view.choices or not command.hint, Code.NOT_YOUR_TURN)
    return view


class Adviser:
    """Has workers compute a table's odds and hints, and caches the answers for the present position."""

    def __init__(self, workers: Workers, presence: Presence) -> None:
        self._workers = workers
        self._presence = presence
        self._answers: dict[_AdviceKey, Advice] = {}
        self._askers: dict[_AdviceKey, set[Visitor]] = {}
        self._latest_seq = 0

    def ask(self, visitor: Visitor, command: AskAdvice, view: View) -> None:
        """Send a visitor odds or a hint, from the cache or once a worker has computed it.

        A request for odds alone is dropped while the workers are overloaded.
        """
        seat = view.seat if Variant.HIDDEN_BETS in view.variants else None
        key = _AdviceKey(command.seq, seat, command.hint)
        self._latest_seq = command.seq
        if key in self._answers:
            visitor.send(self._answers[key])
        elif key in self._askers:
            self._askers[key].add(visitor)
        # Odds are asked for after every action, and must not crowd out bots and hints.
        elif key.wants_hint or not self._workers.is_crowded:
            self._askers[key] = {visitor}
            answer = partial(self._handle_result, key)
            is_wanted = partial(self._is_wanted, key)
            self._workers.start(answer, jobs.advise, view, command.seq, command.hint, is_wanted=is_wanted)

    def _is_wanted(self, key: _AdviceKey) -> bool:
        """Return whether a queued job is still for the latest position, and someone who asked for it is still here."""
        is_latest = key.seq == self._latest_seq
        return is_latest and not self._askers[key].isdisjoint(self._presence.visitors)

    def _handle_result(self, key: _AdviceKey, advice: Advice | None) -> None:
        """Cache a worker's answer, and send it to those who asked. None means that the job failed or was skipped."""
        askers = self._askers.pop(key).intersection(self._presence.visitors)
        self._answers = {old: answer for old, answer in self._answers.items() if old.seq >= key.seq}
        if advice:
            self._answers[key] = advice
        for visitor in askers:
            if advice:
                visitor.send(advice)
            elif key.wants_hint and key.seq == self._latest_seq:
                visitor.send(Error(Code.BUSY))
