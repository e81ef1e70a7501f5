"""Shared time at a table: bots' pauses, the turn clock, and the grace given to those who are away."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from wc_core import bots, chance
from wc_core.actions import Choice
from wc_core.bots import Level, steady
from wc_core.events import CameHome, Dealt, Event, PaceTaken
from wc_core.state import Game, Phase
from wc_core.view import View, view_of
from wc_net import jobs
from wc_net.clock import Timer
from wc_net.protocol.errors import Refusal
from wc_net.protocol.messages import Stage

if TYPE_CHECKING:
    from wc_net.host.table import Table

PAYOUT_WAIT = 30
IDLE_SEAT = 20
IDLE_OWNER = 180
RETRY_WRITE = 2
# Long enough, at normal speed, for people to see what has just happened.
_BOT_PAUSE = {Phase.BETTING: 0.8, Phase.ROLLING: 1.1, Phase.MOVING: 0.9}
_MOMENT = 1.2

_Plan = dict[Hashable, tuple[float, Callable[[], None]]]


class Steward:
    """After each change it works out which timers the table should have, and keeps just those.

    A timer's key names what it waits for. So a change of anything else leaves it running, and a pause,
    an empty table or a restart gives everyone their full time again.
    """

    def __init__(self, table: Table) -> None:
        self._table, self._services = table, table.services
        self._timers: dict[Hashable, Timer] = {}
        self._turn: Hashable = None
        self._turn_began = 0.0
        self._deadline: tuple[Hashable, float] | None = None
        self.lapsed: set[str] = set()
        """Players who are away past their grace."""
        self.dismissed: set[str] = set()
        """Players who have finished reading the payout."""

    @property
    def seconds_left(self) -> float | None:
        return round(max(0.0, self._deadline[1] - self._services.clock.now()), 1) if self._deadline else None

    def is_idle(self, seat: int) -> bool:
        game, player = self._table.game, self._table.state.seats[seat].player
        if player is None or player in self.lapsed:
            return True
        return bool(game and game.turn == seat and self._services.clock.now() - self._turn_began >= IDLE_SEAT)

    def review(self, events: tuple[Event, ...] = ()) -> None:
        plan = self._plan(events)
        for key in self._timers.keys() - plan.keys():
            self._timers.pop(key).cancel()
        if self._deadline and self._deadline[0] not in plan:
            self._deadline = None
        for key, (seconds, callback) in plan.items():
            if key not in self._timers:
                self._timers[key] = self._services.clock.after(seconds, partial(self._fire, key, callback))
                if isinstance(key, tuple) and key[0] == "deadline":
                    self._deadline = key, self._services.clock.now() + seconds

    def stop(self) -> None:
        while self._timers:
            self._timers.popitem()[1].cancel()

    def _fire(self, key: Hashable, callback: Callable[[], None]) -> None:
        del self._timers[key]
        # A failed write has already paused the table and told everyone.
        with suppress(Refusal):
            callback()

    def _plan(self, events: tuple[Event, ...]) -> _Plan:
        table, state, game = self._table, self._table.state, self._table.game
        present = table.present & state.players
        running = bool(game and state.stage is Stage.PLAYING and present and not state.paused and not table.trouble)
        turn = game and (state.game, len(game.races), len(game.race.bets), len(game.race.turns), running)
        if turn != self._turn:
            self._turn, self._turn_began = turn, self._services.clock.now()
        if table.trouble:
            return {"retry": (RETRY_WRITE, table.retry)}
        plan: _Plan = {}
        if present or (table.visitors and state.stage is not Stage.PLAYING):
            for player in state.players - present - self.lapsed:
                plan["grace", player] = self._services.grace, partial(self._lapse, player)
        if game and running:
            plan |= self._plan_payout(game, present) if game.turn is None else self._plan_turn(game, present, events)
        if state.paused and len(present) > 1:
            plan["paused", state.owner] = IDLE_OWNER, self._pass_ownership
        return plan

    def _plan_payout(self, game: Game, present: set[str]) -> _Plan:
        state = self._table.state

        def deal() -> None:
            self._table.change(self._table.state, chance.deal(game, self._services.rng))

        if present <= self.dismissed:
            return {("deal", state.seq): (0, deal)}
        return {("deadline", state.seq): (PAYOUT_WAIT, deal)} if self.dismissed or state.clock else {}

    def _plan_turn(self, game: Game, present: set[str], events: tuple[Event, ...]) -> _Plan:
        state = self._table.state
        seat = state.seats[game.turn or 0]
        if seat.player is None or seat.player in self.lapsed:
            moments = sum(isinstance(event, Dealt | PaceTaken | CameHome) for event in events)
            pause = (_BOT_PAUSE[game.phase] + moments * _MOMENT) * self._services.speed.scale
            return {("bot", state.seq, seat.level): (pause, partial(self._play, seat.level))}
        plan: _Plan = {}
        if state.clock:
            plan["deadline", self._turn, state.clock, seat.player] = state.clock, self._time_out
        elif len(present) > 1:
            # Only an owner can unblock a table, so while it is stuck that goes round until it finds someone awake.
            plan["owner", self._turn, state.owner] = IDLE_OWNER, partial(self._pass_ownership, seat.player)
        return plan

    def _lapse(self, player: str) -> None:
        self.lapsed.add(player)
        self._table.refresh()

    def _pass_ownership(self, idler: str | None = None) -> None:
        state, present = self._table.state, self._table.present
        players = [seat.player for seat in state.seats]
        at = players.index(state.owner) + 1
        heirs = (player for player in players[at:] + players[:at] if player in present and player != idler)
        self._table.change(replace(state, owner=next(heirs, state.owner)))

    def _time_out(self) -> None:
        if self._table.game and self._table.game.phase is Phase.ROLLING:
            self._play(Level.STEADY)
        self._play(Level.STEADY)

    def _play(self, level: Level) -> None:
        game, rng = self._table.game, self._services.rng
        assert game
        view = view_of(game, game.turn)
        if game.phase is Phase.ROLLING:
            self._table.change(self._table.state, chance.roll(rng))
        elif len(view.choices) == 1:
            self._table.change(self._table.state, view.choices[0])
        elif level is Level.EXPERT:
            self._think(view)
        else:
            self._table.change(self._table.state, bots.choose(level, view, rng))

    def _think(self, view: View) -> None:
        """Have a worker choose. The wait is kept with the timers, so whatever would cancel a bot's pause cancels it."""
        key, thought = ("bot", self._table.state.seq, Level.EXPERT), _Thought()
        self._timers[key] = thought

        def decided(choice: Choice | None) -> None:
            if not thought.cancelled:
                self._fire(key, lambda: self._table.change(self._table.state, choice or steady.choose(view)))

        self._services.workers.start(decided, jobs.choose, Level.EXPERT, view, self._services.rng.getrandbits(64))


class _Thought:
    cancelled = False

    def cancel(self) -> None:
        self.cancelled = True
