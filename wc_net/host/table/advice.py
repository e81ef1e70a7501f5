"""Odds and hints for one table. Each is worked out once, from the view of whoever asks."""

from functools import partial

from wc_core.components import Variant
from wc_core.state import Game
from wc_core.view import View, recollection
from wc_net import jobs
from wc_net.host.services import Visitor
from wc_net.host.table.presence import Presence
from wc_net.host.table.updates import view_for
from wc_net.protocol.commands import AskAdvice
from wc_net.protocol.errors import Code, Refusal, require
from wc_net.protocol.messages import Advice, Error
from wc_net.storage.rows import TableState
from wc_net.workers import Workers

# The action, whose secrets it may use, and whether it has a hint.
_Question = tuple[int, int | None, bool]


def view_to_advise(player: str, command: AskAdvice, state: TableState, game: Game | None) -> View:
    """Return the view from which this player's advice is worked out. Raises Refusal if they may have none."""
    seen = view_for(state, game, player)
    view = recollection(game, seen.seat) if game and seen else None
    helped = view and view.seat is not None and state.seats[view.seat].helped
    require(state.shows_odds or helped, Code.ODDS_OFF)
    require(command.seq == state.seq, Code.STALE)
    if view is None or view.turn is None:
        raise Refusal(Code.NOT_NOW)
    require(view.choices or not command.hint, Code.NOT_YOUR_TURN)
    return view


class Adviser:
    def __init__(self, workers: Workers, presence: Presence) -> None:
        self._workers, self._presence = workers, presence
        self._answers: dict[_Question, Advice] = {}
        self._askers: dict[_Question, set[Visitor]] = {}

    def ask(self, visitor: Visitor, command: AskAdvice, view: View) -> None:
        question = command.seq, view.seat if Variant.HIDDEN_BETS in view.variants else None, command.hint
        if question in self._answers:
            visitor.send(self._answers[question])
            return
        if question not in self._askers:
            answer = partial(self._answer, question)
            self._workers.start(answer, jobs.advise, view, command.seq, command.hint, spare=True)
        self._askers.setdefault(question, set()).add(visitor)

    def _answer(self, question: _Question, advice: Advice | None) -> None:
        seq, _seat, hint = question
        self._answers = {old: answer for old, answer in self._answers.items() if old[0] >= seq}
        if advice:
            self._answers[question] = advice
        for visitor in self._askers.pop(question):
            if visitor in self._presence.visitors and (advice or hint):
                visitor.send(advice or Error(Code.BUSY))
