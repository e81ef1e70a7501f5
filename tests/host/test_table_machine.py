"""A table driven at random through joins, drops, removals, clocks and restarts keeps its promises."""

import asyncio
import tempfile
from pathlib import Path

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from tests.harness.marks import slow_cases
from tests.harness.venue import Venue
from wc_core.components import Variant
from wc_net.clock import Speed
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m

NAMES = ("ann", "bo", "cy", "di")
PERSON, SEAT = st.sampled_from(NAMES), st.integers(0, 3)
COMMANDS = st.one_of(
    st.sampled_from([c.Join("friday"), c.Browse(), c.Browse(give_up=True), c.TakeOver(), c.Ready()]),
    st.sampled_from([c.Find("FRIDAY", make=False), c.Join("http://barn/watch/friday"), c.Join("friday 5AWA-DP3M")]),
    st.builds(c.Sit, seat=SEAT, id=st.just(0)),
    st.builds(c.Remove, name=PERSON, id=st.just(0)),
    st.builds(c.GiveSeat, seat=SEAT, watcher=st.none() | PERSON, id=st.just(0)),
    st.sampled_from([c.Configure(paused=True), c.Configure(paused=False)]),
)


class TableMachine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.runner = tempfile.TemporaryDirectory(), asyncio.Runner()
        self.venue = Venue(Path(self.folder.name), speed=Speed.FAST)
        self.people, self.clocks, self.chips_seen, self.removed = {}, {}, {}, set()

    def teardown(self):
        self.runner.run(self.venue.close())
        self.runner.close()
        self.folder.cleanup()

    @property
    def table(self):
        return self.venue.host.tables.awake.get("friday")

    def ask(self, name, command):
        refusal = self.runner.run(self.people[name].ask(command)) if name in self.people else None
        assert refusal not in ("internal", "lost")
        return refusal

    def ratings(self):
        return dict(self.venue.store.query("SELECT name, mu - 3 * sigma FROM ratings JOIN players ON id = player"))

    @initialize(clock=st.sampled_from([0, 30]))
    def start(self, clock):
        setup = [c.AddBot(), c.Configure(variants=(Variant.HIDDEN_BETS,), clock=clock)]
        self.people = dict(zip(NAMES, self.runner.run(self.venue.game(*NAMES[:3], setup=setup)), strict=False))
        self.game, self.starters = self.table.state.game, {seat.player: seat.name for seat in self.table.state.seats}
        del self.starters[None]
        self.connect("di")

    @rule(name=PERSON)
    def connect(self, name):
        self.people[name] = self.runner.run(self.venue.guest(name))
        self.ask(name, c.Join("friday", watch=True))

    @rule(name=PERSON)
    def drop(self, name):
        if name in self.people:
            self.runner.run(self.venue.drop(self.people.pop(name)))

    @rule(name=PERSON, command=COMMANDS)
    def command(self, name, command):
        table = self.table
        before = table and table.state
        if self.ask(name, command) and table:
            assert table.state == before
        elif table and before.game == table.state.game == self.game and before.stage is m.Stage.PLAYING:
            lost = (before.players - table.state.players) & self.starters.keys()
            if not isinstance(command, c.Browse):
                self.removed |= {
                    self.starters[seat.player] for seat in before.seats if seat.player in lost and not seat.taken_over
                }

    def owner_name(self):
        state = self.table and self.table.state
        return next((seat.name for seat in state.seats if seat.player == state.owner), None) if state else None

    def running(self):
        return self.table and self.table.state.game == self.game and self.table.state.stage is m.Stage.PLAYING

    @rule(name=st.sampled_from(NAMES[:3]))
    def give_up(self, name):
        self.connect(name)
        if not self.running() or not any(s.name == name and not s.taken_over for s in self.table.state.seats):
            return
        last = len(self.table.state.seats)
        self.command(name, c.Browse(give_up=True))
        sql = "SELECT place FROM results JOIN players ON id = player WHERE name = ? AND game = ?"
        assert self.venue.store.query(sql, name, self.game) == [(last,)]
        assert self.ratings()[name] < 0

    @rule(pick=SEAT)
    def owner_removes_a_rival_and_finishes(self, pick):
        if not self.running():
            return
        self.connect(self.owner_name() or "ann")
        state, owner = self.table.state, self.owner_name()
        rivals = [s.name for s in state.seats if s.player not in (None, state.owner) and not s.taken_over]
        if owner and rivals:
            self.connect(owner)
            before = self.ratings()
            self.command(owner, c.Remove(rivals[pick % len(rivals)]))
            self.command(owner, c.Configure(paused=False))
            self.play(2000)
            assert not self.running()
            assert self.ratings().get(owner, 0) <= before.get(owner, 0)

    @rule()
    def watcher_sits(self):
        self.connect("di")
        seat = next((at for at, seat in enumerate(self.table.state.seats) if not seat.player), 0) if self.table else 0
        racing = self.running() and self.table.game.turn is not None
        before = racing and self.table.state.players
        self.command("di", c.Sit(seat))
        assert not racing or self.table.state.players <= before

    @rule(name=st.sampled_from(NAMES[:3]))
    def stall(self, name):
        for each in NAMES[:3]:
            self.connect(each)
        owner = self.owner_name()
        if not self.running() or name == owner or not self.people[name].update or not self.people[name].update.mine:
            return
        self.connect(owner)
        self.command(owner, c.Configure(paused=True))
        if not self.people[name].table.stalled:
            assert self.ask(name, c.TakeOver()) == "not-now"
        for _ in range(3):
            self.wait(60)
            self.connect(owner)
        if self.owner_name() == owner:
            for each in list(self.people):
                if each != owner and self.owner_name() == owner:
                    self.ask(each, c.TakeOver())
            assert self.owner_name() != owner

    @rule(turns=st.sampled_from([1, 20, 400]))
    def play(self, turns):
        for _ in range(turns):
            if not self.table or self.table.state.stage is not m.Stage.PLAYING:
                return
            here = {visitor.player.name for visitor in self.table.presence.visitors}
            mover = next((name for name in NAMES if name in here and self.people[name].update.actions), None)
            if mover:
                self.ask(mover, self.people[mover].update.actions[0])
            else:
                self.wait(3)

    @rule(seconds=st.sampled_from([1, 21, 61, 181]))
    def wait(self, seconds):
        self.venue.clock.advance(seconds)
        for name in list(self.people)[:1]:
            self.ask(name, c.Ping())

    @rule()
    def restart(self):
        before = self.venue.store.table("friday")
        game = self.table and self.table.game
        self.runner.run(self.venue.restart(down_for=3600))
        self.people, self.clocks = {}, {}
        assert self.venue.store.table("friday") == before
        assert not game or self.venue.store.game_at(before) == game

    @invariant()
    def what_is_shown_is_stored(self):
        assert not self.table or self.venue.store.table("friday") == self.table.state

    @invariant()
    def nobody_sees_the_chips_of_a_seat_that_was_anothers_in_that_race(self):
        for name, person in self.people.items():
            for update in person.all(m.Update)[-50:]:
                view = update.view
                for bet in view.bets if view and view.turn is not None else ():
                    if bet.chip is not None:
                        assert self.chips_seen.setdefault((update.table.game, view.race, bet.seat), name) == name

    @invariant()
    def a_turn_clock_never_goes_up(self):
        table = self.table
        if not table:
            self.clocks = {}
        elif table.game and table.game.turn is not None and (left := table.timers.deadline) is not None:
            race = table.game.race
            turn = table.state.game, table.state.race, len(race.bets), len(race.turns)
            assert left <= self.clocks.get(turn, left)
            self.clocks[turn] = left

    @invariant()
    def whoever_started_is_still_playing_or_has_one_result(self):
        state = self.venue.store.table("friday")
        running = state and state.game == self.game and state.stage is m.Stage.PLAYING
        playing = {seat.player for seat in state.seats if not seat.taken_over} if running else set()
        results = [
            player for (player,) in self.venue.store.query("SELECT player FROM results WHERE game = ?", self.game)
        ]
        for player in self.starters:
            assert results.count(player) == (player not in playing)

    @invariant()
    def a_removal_does_not_rate_the_removed(self):
        if self.removed and len(self.venue.store.query("SELECT id FROM games")) == 1:
            assert not self.removed & self.ratings().keys()


@pytest.mark.parametrize("runs", [8, *slow_cases(60)])
def test_a_table_keeps_its_promises(runs):
    limits = settings(max_examples=runs, stateful_step_count=30, phases=[Phase.generate])
    run_state_machine_as_test(TableMachine, settings=limits)
