"""Runs one table. Every change is worked out, then committed, and only then applied in memory and broadcast.

Nothing here awaits, so the event loop is the table's queue: commands, bots and timers never interleave.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from wc_core import chance, daily
from wc_core.actions import Action, Roll
from wc_core.bots import Level
from wc_core.rules import RuleError, apply
from wc_core.state import Game, Phase
from wc_net.host import chat
from wc_net.host.services import Services, Visitor, transaction_or_refuse
from wc_net.host.table import bot_turns, recap, saving, seating, starting, take_backs, updates, waits
from wc_net.host.table.advice import Adviser
from wc_net.host.table.presence import Presence, Supervision, Vote
from wc_net.host.table.saving import PendingChange
from wc_net.host.table.timers import Timers
from wc_net.log import log
from wc_net.protocol.errors import Code, Refusal
from wc_net.protocol.messages import Stage, VoteKind
from wc_net.storage import decks
from wc_net.storage.store import WriteFailed
from wc_net.storage.table_state import TableState


class Table:
    """A table that is loaded in memory, with its state, its game, its visitors and its timers."""

    def __init__(
        self, services: Services, state: TableState, game: Game | None, on_change: Callable[["Table"], None]
    ) -> None:
        self.services = services
        self.state = state
        self.game = game
        self.trouble: str | None = None
        """The error code that visitors are shown while the table cannot be saved."""
        self.is_closed = False
        self.presence = Presence()
        self.timers = Timers(services.clock)
        self.adviser = Adviser(services.workers, self.presence)
        self._on_change = on_change

    @property
    def kept_waiting(self) -> set[str]:
        """The players who may take over the table: if it has stalled, those who are here and are not holding it up."""
        blocked = waits.blocked_players(self.state, self.game, self.presence)
        is_stalled = any(self.timers.is_over(waits.stall_of(self.state, self.presence, each)) for each in blocked)
        return blocked if is_stalled else set()

    def enter(self, visitor: Visitor, state: TableState, *, wants_a_seat: bool) -> None:
        """Add a visitor, and send them an update, a recap and recent chat.

        `state` has their new seat in it, if they are to have one. Raises Refusal if that seat cannot be saved.
        """
        player = visitor.player.id
        missed = recap.for_player(self.services.store, self.state, self.game, player)
        state = recap.without_last_game_for(state, player)
        state = state.with_seats_changed(state.seats_of(player), in_browser=visitor.is_browser)
        self.presence.arrive(visitor, wants_a_seat=wants_a_seat)
        if state.players == self.state.players:
            self.refresh(state)
        else:
            try:
                # With a transaction of its own, a failure is not sent as an update to a visitor who is refused.
                with transaction_or_refuse(self.services.store):
                    self.change(state)
            except Refusal:
                self.exit(visitor)
                raise
        if missed:
            visitor.send(missed)
        chat.send_recent(self.services.store, self.state.name, visitor)

    def exit(self, visitor: Visitor, *, on_purpose: bool = False) -> None:
        """Remove a visitor. Someone who leaves on purpose gets no grace, since the others should not wait for them."""
        player = visitor.player.id
        self.presence.leave(visitor)
        # At a table that waits, being ready means that the game may start without them here.
        is_ready = any(seat.ready for seat in self.state.seats if seat.player == player)
        is_awaited = self.state.options.wait and (is_ready or self.state.stage is Stage.PLAYING)
        if on_purpose and player in self.state.players and not is_awaited:
            self.presence.end_grace(player)
        self.refresh()

    def close(self) -> None:
        """Stop this object and its timers for good. The table may still be in storage, to be loaded as a new object."""
        self.is_closed = True
        self.timers.stop()

    def supervise(self, supervision: Supervision) -> None:
        """Take new instructions from whoever runs this table, and act on them if they have changed."""
        if supervision != self.presence.supervision:
            self.presence.supervise(supervision)
            self.refresh()

    def reload(self, state: TableState) -> None:
        """Replace the state with the one that storage has now, and broadcast it. The game stays the same."""
        self.state = state
        self.refresh()

    def refresh(self, state: TableState | None = None) -> None:
        """Update the timers and the visitors after a change that need not be stored, such as in who is here.

        It is the same as `change` with no action, except that it never raises Refusal.
        """
        if not self.is_closed:
            with suppress(Refusal):
                self.change(state or self.state)

    def start(self, state: TableState | None = None) -> None:
        """Start a game now, whether or not everyone is ready. `state` is a waiting room to start from, if not this."""
        self._commit(self._build_start(state or self.state))

    def undo(self, state: TableState, turn: int, seat: int) -> None:
        """Take back the move of this turn of the race, and all that followed it."""
        assert self.game
        state, game = take_backs.undo(state, self.game, turn)
        self._commit(PendingChange(state, game, taken_back=seat))

    def change(self, state: TableState, action: Action | None = None, *, played_by: str | None = None) -> None:
        """Move to `state`, play `action`, and do whatever follows. If it raises, nothing has changed.

        Inside a transaction, the table changes when that is committed. So it may be called only once in each.
        """
        self._commit(self._build_change(state, action)._replace(played_by=played_by))

    def _build_change(self, state: TableState, action: Action | None, *, after_grace: bool = False) -> PendingChange:
        """Work out the whole change that follows from a new state and an action, without storing or applying it.

        Absent players may lose their seats, and the game starts if that is due. A change of seats never starts one,
        except `after_grace`, when the others have been ready and waiting for someone who has not come back.
        """
        if not state.policy.has_fixed_seats:
            state = self._without_absent_players(state)
            if state.seats != self.state.seats:
                state = seating.note_named_after(state)
            if self._is_due_to_start(state):
                if after_grace or not starting.is_only_a_change_of_seats(self.state, state):
                    return self._build_start(state)
                state = starting.with_one_not_ready(state, self.presence.here)
        game = self.game if state.game else None
        return self._build_action(state, game, action) if action and game else PendingChange(state, game)

    def _is_due_to_start(self, state: TableState) -> bool:
        """Return whether a game should start from this state, given who is here and any countdown."""
        countdown = waits.more_players(self.services, state)
        is_counting_down = countdown is not None and not self.timers.is_over(countdown)
        return starting.is_due(state, self.presence.here, is_counting_down=is_counting_down)

    def _build_start(self, state: TableState) -> PendingChange:
        """Work out the change that starts a game and deals its first race."""
        state = seating.start(state, self.services.rng)
        game = Game(len(state.seats), state.options.variants, sprint=state.options.sprint)
        return self._build_action(state, game, self._deal(state, game))

    def _build_action(self, state: TableState, game: Game, action: Action) -> PendingChange:
        """Work out the change that playing an action makes. Raises Refusal if the rules forbid the action."""
        try:
            game, events = apply(game, action)
        except RuleError:
            raise Refusal(Code.ILLEGAL) from None
        state = replace(state.with_progress(race=len(game.races)), seq=state.seq + 1)
        if isinstance(action, Roll):
            state = state.with_progress(rolls_due=state.progress.rolls_due[1:])
        if game.turn is None:
            state = state.with_progress(chosen_turn=None)
        if game.phase is Phase.FINISHED:
            state = seating.finish(state, game)
        return PendingChange(state, game, action, events)

    def _deal(self, state: TableState, game: Game) -> Action:
        """Return the deal for the next race: the daily race's, or else a random one from the table's deck."""
        if state.daily:
            return daily.deal(state.daily.day, game)
        return chance.deal(game, self.services.rng, decks.cards(self.services.store, state.deck))

    def _without_absent_players(self, state: TableState) -> TableState:
        """Return the state with the seats and the ownership taken from players who are past their grace.

        They lose their seats only between games. Ownership passes at any time, to the first player who is here.
        """
        past_grace = self.presence.past_grace
        if state.stage is not Stage.PLAYING:
            state = seating.vacate(state, [at for at, seat in enumerate(state.seats) if seat.player in past_grace])
        if state.owner not in state.players - past_grace:
            here = self.presence.here
            candidates = [seat.player for seat in state.seats if seat.player in here]
            state = replace(state, owner=candidates[0]) if candidates else state
        return state

    def _commit(self, change: PendingChange, *, even_if_unchanged: bool = False) -> None:
        """Store a change, and apply it in memory once it is committed.

        If the write fails, the table pauses until saving works again, and Refusal is raised.
        """
        store = self.services.store
        if change.game:
            state = recap.with_absences(change.state, self._game_before(change), change.game, self.presence.here)
            next_seat = change.game.race.starter if change.game.turn is None else change.game.turn
            change = change._replace(state=state.with_progress(next_seat=next_seat))
        if change.state == self.state and not even_if_unchanged:
            store.after_commit(partial(self._apply_in_memory, change))
            return
        try:
            with store.transaction():
                for visitor in self.presence.visitors:
                    if visitor.player.id in change.state.players - self.state.players:
                        store.save_player(visitor.player)
                saving.save(store, self.state, change)
                store.after_commit(self._clear_save_failure)
                store.after_commit(partial(self._apply_in_memory, change))
        except WriteFailed as error:
            self._report_save_failure(error)
            raise Refusal(Code.NOT_SAVED) from None

    def _game_before(self, change: PendingChange) -> Game | None:
        """Return the game as it is before this change, or None if the change starts a new one."""
        return self.game if self.state.game and self.state.game.id == change.state.progress.id else None

    def _report_save_failure(self, error: WriteFailed) -> None:
        """Pause the table because it cannot be saved, and tell its visitors."""
        if not self.trouble:
            log.error("table %r is paused: its game cannot be saved (%s)", self.state.name, error)
        self.trouble = Code.NOT_SAVED.value
        self._broadcast(updates.RecentEvents())

    def _clear_save_failure(self) -> None:
        """End the pause that a failed write began, if there is one."""
        if self.trouble:
            log.info("table %r goes on: saving works again", self.state.name)
        self.trouble = None

    def _apply_in_memory(self, change: PendingChange) -> None:
        """Make a committed change the table's state, bring `presence` up to date, and broadcast it."""
        before = self.state
        state = change.state
        self.state = state
        self.game = change.game
        is_dealt_again = state.game and before.game and state.game.id != before.game.id
        if state.stage is not before.stage or is_dealt_again:
            self._log_the_stage()
        if state.owner != before.owner and before.owner in state.players - self.presence.past_grace:
            self.presence.restart_stall_wait()
        elif before.is_paused and not state.is_paused:
            self.presence.resume(state.seq)
        if change.played_by:
            self.presence.note_played(change.played_by)
        if change.taken_back is not None:
            self.presence.close_vote()
        self.presence.drop_outdated(state, acted=state.seq != before.seq, kept_waiting=self.kept_waiting)
        is_stand_in = bool(state.game and before.game and len(state.game.stood_in) > len(before.game.stood_in))
        self._broadcast(updates.RecentEvents(change.events, is_stand_in, change.taken_back))

    def _log_the_stage(self) -> None:
        """Log that a game has just started or finished."""
        state = self.state
        names = [seat.name for seat in state.seats]
        if state.stage is Stage.PLAYING:
            log.info("game %s started at table %r: %r", state.progress.id, state.name, names)
        elif self.game:
            winners = [names[seat] for seat in self.game.winners]
            log.info("game %s finished at table %r: %r won", state.progress.id, state.name, winners)

    def _is_vote_still_valid(self, vote: Vote) -> bool:
        """Return whether what a vote asks for could still be granted."""
        state = self.state
        here = self.presence.here
        if vote.kind is VoteKind.TAKE_BACK:
            return state.options.take_backs and take_backs.latest_move(state, self.game, vote.asker) == vote.turn
        is_still_absent = vote.absent not in here and vote.seat in state.seats_of(vote.absent or "")
        return is_still_absent and vote.asker in here - state.players and not state.is_over

    def _broadcast(self, recent: updates.RecentEvents) -> None:
        """Bring the vote and the timers up to date, send each visitor an update, and call `on_change`."""
        state = self.state
        presence = self.presence
        if presence.vote and not self._is_vote_still_valid(presence.vote):
            presence.close_vote()
        plan = waits.plan(self.services, state, self.game, presence, recent.events, can_save=not self.trouble)
        self.timers.apply_plan(plan, self._handle_timeout)
        if state.in_use:
            broadcast = updates.Broadcast(self, recent)
            for visitor in presence.visitors:
                visitor.send(broadcast.update_for(visitor.player.id))
        self._on_change(self)

    def _handle_timeout(self, wait: waits.Wait) -> None:
        """Do what is due now that a wait is over."""
        # A failed write has already paused the table and told everyone.
        with suppress(Refusal):
            match wait:
                case waits.Grace(player) | waits.BrowserGrace(player):
                    self.presence.end_grace(player)
                    self._commit(self._build_change(self.state, None, after_grace=True))
                case waits.BotPause(level=level) if self.game:
                    bot_turns.decide(
                        self.services, self.state, self.game, level, partial(self._handle_bot_decision, wait)
                    )
                case waits.TurnClock(turn):
                    self.presence.note_timeout(turn.player)
                    while self.game and waits.turn_of(self.state, self.game) == turn:
                        bot_turns.decide(self.services, self.state, self.game, Level.STEADY, self._play_bot_action)
                case waits.PayoutClock() | waits.NextDeal() if self.game:
                    self.change(self.state, self._deal(self.state, self.game))
                case waits.Stall() | waits.MorePlayers():
                    self.refresh()
                case waits.TakeOverAnswers():
                    asker = next(seat.player for seat in self.state.seats if seat.player in self.presence.taking_over)
                    self.change(seating.take_over(self.state, asker))
                case waits.VoteAnswers():
                    self.presence.close_vote()
                    self.refresh()
                case waits.RetryWrite():
                    self._commit(self._build_change(self.state, None), even_if_unchanged=True)

    def _handle_bot_decision(self, pause: waits.BotPause, action: Action, is_fallback: bool) -> None:
        """Play the action that a bot has chosen, unless the table no longer wants it."""
        # While a worker thought, the table may have been paused, or the seat's player may have come back.
        if self.timers.is_over(pause):
            with suppress(Refusal):
                self._play_bot_action(action, is_fallback)

    def _play_bot_action(self, action: Action, is_fallback: bool) -> None:
        """Play a bot's action for the seat whose turn it is, recording whether it stood in or was a fallback."""
        assert self.game
        assert self.game.turn is not None
        state = seating.note_stand_in(self.state, self.game.turn, take_backs.action_count(self.game))
        if is_fallback:
            state = seating.note_fallback(state, self.game.turn)
        self.change(state, action)
