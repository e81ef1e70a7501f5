"""One table. Every change takes one path: apply, commit, and only then tell anyone.

Nothing here awaits, so the event loop is the table's queue: commands, bots and timers never interleave.
"""

from collections import deque
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from wc_core import chance
from wc_core.actions import Action
from wc_core.events import Event
from wc_core.rules import RuleError, apply
from wc_core.state import Game, Phase
from wc_net import text
from wc_net.host import seating, updates
from wc_net.host.adviser import Adviser
from wc_net.host.services import Services, Visitor
from wc_net.host.steward import Steward
from wc_net.log import log
from wc_net.lookalikes import Names
from wc_net.protocol.errors import Code, Refusal
from wc_net.protocol.messages import Chat, Stage
from wc_net.storage.results import record_results
from wc_net.storage.rows import TableState
from wc_net.storage.store import WriteFailed

_CHAT_KEPT = 30


class Table:
    def __init__(
        self, services: Services, state: TableState, game: Game | None, on_change: Callable[["Table"], None]
    ) -> None:
        self.services, self.state, self.game = services, state, game
        self.visitors: list[Visitor] = []
        self.trouble: str | None = None
        self.steward, self.adviser = Steward(self), Adviser(self)
        self._on_change = on_change
        self._chat: deque[Chat] = deque(maxlen=_CHAT_KEPT)

    @property
    def present(self) -> set[str]:
        return {visitor.player.id for visitor in self.visitors}

    @property
    def watchers(self) -> dict[str, Visitor]:
        """By the name that they go by here, which is never a seat's."""
        players, taken = self.state.players, Names(seat.name for seat in self.state.seats)
        watchers = {}
        for visitor in self.visitors:
            if visitor.player.id not in players:
                name = text.unique(visitor.player.name, taken.__contains__)
                watchers[name] = visitor
                taken.add(name)
        return watchers

    def enter(self, visitor: Visitor, state: TableState) -> None:
        """Let a visitor in. `state` has their seat in it, if they are to have one."""
        self.visitors.append(visitor)
        self.steward.lapsed.discard(visitor.player.id)
        if state == self.state:
            self.refresh()
        else:
            try:
                self.change(state, tell_trouble=False)
            except Refusal:
                self.exit(visitor)
                raise
        for line in self._chat:
            visitor.send(line)

    def exit(self, visitor: Visitor, *, on_purpose: bool = False) -> None:
        """Someone who goes on purpose needs no grace: the others should not wait for them."""
        self.visitors.remove(visitor)
        if on_purpose and visitor.player.id in self.state.players:
            self.steward.lapsed.add(visitor.player.id)
        self.refresh()

    def say(self, line: Chat) -> None:
        self._chat.append(line)
        for visitor in list(self.visitors):
            visitor.send(line)

    def refresh(self) -> None:
        """Follow up on something that is not stored, such as who is here."""
        with suppress(Refusal):
            self.change(self.state)

    def retry(self) -> None:
        """After a failed write, see whether writing works again."""
        self.change(self.state, probe=True)

    def change(
        self,
        state: TableState,
        action: Action | None = None,
        *,
        probe: bool = False,
        tell_trouble: bool = True,
    ) -> None:
        """Move to `state`, play `action`, and do whatever follows. If it raises, nothing has changed."""
        state = self._without_the_absent(state)
        game = self.game if state.game else None
        if seating.can_start(state) and self.present & state.players:
            state, game = seating.start(state), Game(len(state.seats), state.variants)
            action = chance.deal(game, self.services.rng)
        events: tuple[Event, ...] = ()
        if action and game:
            try:
                game, events = apply(game, action)
            except RuleError:
                raise Refusal(Code.ILLEGAL) from None
            state = replace(state, seq=state.seq + 1, race=len(game.races))
            if game.phase is Phase.FINISHED:
                state = seating.finish(state, game.winners)
        if probe or state != self.state:
            self._commit(state, game, action, tell_trouble)
        self._log(state, game)
        self.state, self.game = state, game
        self.steward.lapsed &= state.players
        if action:
            self.steward.dismissed.clear()
        self._publish(events)

    def _without_the_absent(self, state: TableState) -> TableState:
        """Between games, those past their grace lose their seats. At any time, they lose the table."""
        lapsed = self.steward.lapsed
        if state.stage is not Stage.PLAYING:
            state = seating.vacate(state, [at for at, seat in enumerate(state.seats) if seat.player in lapsed])
        if state.owner not in state.players - lapsed:
            present = self.present
            heirs = [seat.player for seat in state.seats if seat.player in present]
            state = replace(state, owner=heirs[0]) if heirs else state
        return state

    def _commit(self, state: TableState, game: Game | None, action: Action | None, tell_trouble: bool) -> None:
        store = self.services.store
        try:
            with store.transaction():
                store.save_table(state)
                if reseated := state.seats != self.state.seats:
                    for visitor in self.visitors:
                        if visitor.player.id in state.players:
                            store.save_player(visitor.player)
                if reseated or state.game != self.state.game:
                    store.save_seating(state)
                if action and game:
                    store.save_action(state, action)
                    if state.stage is Stage.FINISHED:
                        store.finish_game(state, game)
                        record_results(store, state, game)
                if not state.players:
                    store.drop_table(state.name)
        except WriteFailed as error:
            if not self.trouble:
                log.error("table %r is paused: its game cannot be saved (%s)", state.name, error)
            self.trouble = Code.NOT_SAVED.value
            if tell_trouble:
                self._publish(())
            raise Refusal(Code.NOT_SAVED) from None
        if self.trouble:
            log.info("table %r goes on: saving works again", state.name)
        self.trouble = None

    def _log(self, state: TableState, game: Game | None) -> None:
        if state.stage is self.state.stage or game is None:
            return
        names = [seat.name for seat in state.seats]
        if state.stage is Stage.PLAYING:
            log.info("game %s started at table %r: %r", state.game, state.name, names)
        else:
            log.info(
                "game %s finished at table %r: %r won",
                state.game,
                state.name,
                [names[w] for w in game.winners],
            )

    def _publish(self, events: tuple[Event, ...]) -> None:
        self.steward.review(events)
        if self.state.players:
            info = updates.table_info(self)
            for visitor in list(self.visitors):
                visitor.send(updates.update_for(self, info, visitor.player.id, events))
        self._on_change(self)
