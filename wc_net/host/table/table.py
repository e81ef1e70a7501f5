"""One table. Every change takes one path: apply, commit, and only then tell anyone.

Nothing here awaits, so the event loop is the table's queue: commands, bots and timers never interleave.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from wc_core import chance
from wc_core.actions import Action, Roll
from wc_core.bots import Level
from wc_core.events import Event
from wc_core.rules import RuleError, apply
from wc_core.state import Game, Phase
from wc_net.host import chat
from wc_net.host.services import Services, Visitor
from wc_net.host.table import bot_turns, recording, seating, take_backs, updates, waits
from wc_net.host.table.advice import Adviser
from wc_net.host.table.presence import Petition, Presence
from wc_net.host.table.recap import recap, recap_of_the_end
from wc_net.host.table.timers import Timers
from wc_net.log import log
from wc_net.protocol.errors import Code, Refusal
from wc_net.protocol.messages import Request, Stage
from wc_net.storage import decks
from wc_net.storage.rows import TableState
from wc_net.storage.store import WriteFailed


class Table:
    def __init__(
        self, services: Services, state: TableState, game: Game | None, on_change: Callable[["Table"], None]
    ) -> None:
        self.services, self.state, self.game = services, state, game
        self.trouble: str | None = None
        self.presence, self.timers = Presence(), Timers(services.clock)
        self.adviser = Adviser(services.workers, self.presence)
        self._on_change = on_change

    @property
    def kept_waiting(self) -> set[str]:
        """At a stalled table, the players who are here and are not holding it up. They may take it over."""
        eager = waits.eager(self.state, self.game, self.presence)
        stalled = any(self.timers.is_over(waits.stall_of(self.state, self.presence, player)) for player in eager)
        return eager if stalled else set()

    def enter(self, visitor: Visitor, state: TableState) -> None:
        """Let a visitor in. `state` has their seat in it, if they are to have one."""
        player = visitor.player.id
        missed = recap_of_the_end(self.services.store, self.state, player) or recap(self.state, self.game, player)
        if state.ended:
            unseen = {other: steps for other, steps in state.ended.seen.items() if other != player}
            state = replace(state, ended=replace(state.ended, seen=unseen) if unseen else None)
        state = seating.on_device(state, visitor.player.id, dozes=visitor.dozes)
        self.presence.arrive(visitor)
        if state.players == self.state.players:
            self.refresh(state)
        else:
            try:
                self.change(state, tell_trouble=False)
            except Refusal:
                self.exit(visitor)
                raise
        if missed:
            visitor.send(missed)
        chat.retell(self.services.store, self.state.name, visitor)

    def exit(self, visitor: Visitor, *, on_purpose: bool = False) -> None:
        """Someone who goes on purpose needs no grace: the others should not wait for them."""
        self.presence.leave(visitor)
        # At a table that waits, being ready means that the game may start without them here.
        ready = any(seat.ready for seat in self.state.seats if seat.player == visitor.player.id)
        kept = self.state.wait and (ready or self.state.stage is Stage.PLAYING)
        if on_purpose and visitor.player.id in self.state.players and not kept:
            self.presence.lapse(visitor.player.id)
        self.refresh()

    def refresh(self, state: TableState | None = None) -> None:
        """Follow up on something that need not be stored, such as who is here."""
        with suppress(Refusal):
            self.change(state or self.state)

    def undo(self, state: TableState, turn: int, seat: int) -> None:
        """Take back the move of this turn of the race, and all that followed it."""
        assert self.game
        state, game = take_backs.undo(state, self.game, turn)
        state = self._keeping_track(state, game)
        self._commit(state, game, None, tell_trouble=True)
        self.state, self.game, self.presence.petition = state, game, None
        self.presence.follow(state, acted=True, kept_waiting=set())
        self._publish(updates.News(taken_back=seat))

    def change(
        self,
        state: TableState,
        action: Action | None = None,
        *,
        probe: bool = False,
        tell_trouble: bool = True,
    ) -> None:
        """Move to `state`, play `action`, and do whatever follows. If it raises, nothing has changed."""
        taken_over = state.owner != self.state.owner
        state = self._without_the_absent(state)
        game = self.game if state.game else None
        if seating.can_start(state) and (state.fixture or self.presence.here & state.players):
            state, game = seating.start(state), Game(len(state.seats), state.variants, sprint=state.sprint)
            action = self._deal(state, game)
        events: tuple[Event, ...] = ()
        if action and game:
            try:
                game, events = apply(game, action)
            except RuleError:
                raise Refusal(Code.ILLEGAL) from None
            rolls_due = state.rolls_due[isinstance(action, Roll) :]
            state = replace(state, seq=state.seq + 1, race=len(game.races), rolls_due=rolls_due)
            if game.phase is Phase.FINISHED:
                state = seating.finish(state, game)
        if game:
            state = self._keeping_track(state, game)
        stand_in = len(state.stood_in) > len(self.state.stood_in)
        if probe or state != self.state:
            self._commit(state, game, action, tell_trouble)
        self._log(state, game)
        if taken_over:
            self.presence.start_afresh()
        elif self.state.paused and not state.paused:
            self.presence.resume(state.seq)
        self.state, self.game = state, game
        self.presence.follow(state, acted=action is not None, kept_waiting=self.kept_waiting)
        self._publish(updates.News(events, stand_in))

    def _deal(self, state: TableState, game: Game) -> Action:
        return chance.deal(game, self.services.rng, decks.cards(self.services.store, state.deck))

    def _keeping_track(self, state: TableState, game: Game) -> TableState:
        """Of what each player has seen, and whose turn comes next, for when they are not here."""
        steps, here = take_backs.steps_in(game), self.presence.here
        seen = {player: steps if player in here else min(steps, state.seen.get(player, 0)) for player in state.players}
        first = game.race.starter if game.turn is None else game.turn
        in_turn = (seat.player for seat in (*state.seats[first:], *state.seats[:first]) if seat.player)
        return replace(state, seen=seen, awaited=next(in_turn, None) if state.stage is Stage.PLAYING else None)

    def _still_stands(self, petition: Petition) -> bool:
        state, here = self.state, self.presence.here
        if petition.kind is Request.TAKE_BACK:
            return state.take_backs and take_backs.latest_move(state, self.game, petition.asker) == petition.turn
        seat = state.seats[petition.seat] if petition.seat < len(state.seats) else None
        absent = bool(seat and seat.player and seat.player not in here and seat.name == petition.name)
        return absent and petition.asker in here - state.players

    def _without_the_absent(self, state: TableState) -> TableState:
        """Between games, those past their grace lose their seats. At any time, they lose the table."""
        if state.fixture:
            return state
        lapsed = self.presence.lapsed
        if state.stage is not Stage.PLAYING:
            state = seating.vacate(state, [at for at, seat in enumerate(state.seats) if seat.player in lapsed])
        if state.owner not in state.players - lapsed:
            here = self.presence.here
            heirs = [seat.player for seat in state.seats if seat.player in here]
            state = replace(state, owner=heirs[0]) if heirs else state
        return state

    def _commit(self, state: TableState, game: Game | None, action: Action | None, tell_trouble: bool) -> None:
        store = self.services.store
        try:
            with store.transaction():
                store.save_table(state)
                if reseated := state.seats != self.state.seats:
                    for visitor in self.presence.visitors:
                        if visitor.player.id in state.players:
                            store.save_player(visitor.player)
                if reseated or state.game != self.state.game:
                    store.save_seating(state)
                if game and len(state.departures) > len(self.state.departures):
                    recording.record_departures(store, self.state, state, game)
                if game and not action and state.seq > self.state.seq:
                    store.undo_actions(state, take_backs.steps_in(game))
                if action and game:
                    store.save_action(state, action)
                    if state.stage is Stage.FINISHED:
                        store.finish_game(state, game)
                        recording.record_end(store, state, game)
                if not state.in_use:
                    store.drop_table(state.name)
        except WriteFailed as error:
            if not self.trouble:
                log.error("table %r is paused: its game cannot be saved (%s)", state.name, error)
            self.trouble = Code.NOT_SAVED.value
            if tell_trouble:
                self._publish(updates.News())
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

    def _publish(self, news: updates.News) -> None:
        state, presence = self.state, self.presence
        if presence.petition and not self._still_stands(presence.petition):
            presence.petition = None
        plan = waits.plan(self.services, state, self.game, presence, news.events, saving=not self.trouble)
        self.timers.follow(plan, self._wait_is_over)
        if state.in_use:
            info = updates.table_info(state, presence, self.trouble, self.kept_waiting)
            update_for = partial(updates.update_for, state, self.game, presence, info, news, self.timers.deadline)
            for visitor in presence.visitors:
                visitor.send(update_for(visitor.player.id))
        self._on_change(self)

    def _wait_is_over(self, wait: waits.Wait) -> None:
        # A failed write has already paused the table and told everyone.
        with suppress(Refusal):
            match wait:
                case waits.Grace(player) | waits.Doze(player):
                    self.presence.lapse(player)
                    self.refresh()
                case waits.BotPause(level=level) if self.game:
                    bot_turns.decide(self.services, self.state, self.game, level, partial(self._bot_has_decided, wait))
                case waits.TurnClock(turn):
                    self.presence.timeouts[turn.player] += 1
                    while self.game and waits.turn_of(self.state, self.game) == turn:
                        bot_turns.decide(self.services, self.state, self.game, Level.STEADY, self._play_for_the_seat)
                case waits.PayoutClock() | waits.NextDeal() if self.game:
                    self.change(self.state, self._deal(self.state, self.game))
                case waits.Stall():
                    self.refresh()
                case waits.Request():
                    asker = next(seat.player for seat in self.state.seats if seat.player in self.presence.taking_over)
                    self.change(seating.take_over(self.state, asker))
                case waits.Answers():
                    self.presence.petition = None
                    self.refresh()
                case waits.RetryWrite():
                    self.change(self.state, probe=True)

    def _bot_has_decided(self, pause: waits.BotPause, action: Action, is_fallback: bool) -> None:
        # While a worker thought, the table may have been paused, or the seat's player may have come back.
        if self.timers.is_over(pause):
            with suppress(Refusal):
                self._play_for_the_seat(action, is_fallback)

    def _play_for_the_seat(self, action: Action, is_fallback: bool) -> None:
        assert self.game and self.game.turn is not None
        state = seating.note_stand_in(self.state, self.game.turn, take_backs.steps_in(self.game))
        if is_fallback:
            state = seating.note_fallback(state, self.game.turn)
        self.change(state, action)
