"""Drives a whole host at random from several devices, through time, restarts and failed writes."""

import secrets
import tempfile
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from random import Random
from unittest import mock

from hypothesis import HealthCheck, Phase, note, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from tests.simulation import checks
from tests.simulation.commands import likely_command, likely_sender
from tests.simulation.world import World
from wc_core.components import Variant
from wc_net.host.table.waits import STALL_SECONDS
from wc_net.log import log
from wc_net.protocol import commands as c
from wc_net.protocol import messages as m
from wc_net.protocol.errors import Code
from wc_net.storage import games, people, tables

# Each step draws one seed, and makes its choices from what the host has at that moment.
SEEDS = st.integers(0, 2**32)
_WAITING_ROOM_COMMANDS = (c.AddCompanion, c.Assist, c.Configure, c.Remove, c.Say, c.Sit, c.GiveSeat)
# Long enough for the lobby's list to be sent, and a tournament's tables to be started.
_SETTLE_SECONDS = 0.3
_LONGER_THAN_A_RETRY = 3
_TWO_DAYS = 48 * 3600

# How often each type of command has been accepted, in all runs.
accepted = Counter()


class HostMachine(RuleBasedStateMachine):
    """One run of the simulation. Each step does a random activity, and then checks every invariant."""

    def __init__(self, run_seed):
        super().__init__()
        self.world = None
        self.cleanup = ExitStack()
        self.privacy = checks.PrivacyChecker()
        self.scores = checks.ScoreChecker()
        self.clocks = checks.TurnClockChecker()
        self.results = checks.ResultChecker()
        self.steps = 0
        self.run_seed = run_seed

    def rng(self, seed):
        """Return a generator that is different for each step of each run."""
        # Hypothesis likes small numbers and repeats, which would make the same choices again and again.
        self.steps += 1
        return Random(f"{seed} {self.steps} {self.run_seed}")

    @initialize(seed=SEEDS)
    def open_the_host(self, seed):
        """Start a host, connect every device, make the first an operator, and begin a game or a tournament."""
        self.run_seed = f"{self.run_seed} {seed}"
        rng = self.rng(seed)
        self._seed_the_secrets(Random(self.run_seed))
        world = self.world = World(Path(self.cleanup.enter_context(tempfile.TemporaryDirectory())), self.run_seed)
        for device in world.devices:
            world.hello(device)
        operator = world.devices[0].guest.player
        with world.store.transaction():
            world.store.save_player(operator)
            people.set_flag(world.store, operator.id, people.Flag.OPERATOR, True)
        rng.choice([self._begin_a_game, self._begin_a_tournament])(rng)

    def _seed_the_secrets(self, rng):
        """Make the `secrets` module use this generator, so that ids and codes repeat when a run does."""
        seeded = {"token_hex": lambda size: rng.randbytes(size).hex(), "choice": rng.choice, "randbelow": rng.randrange}
        self.cleanup.enter_context(mock.patch.multiple(secrets, **seeded))

    def teardown(self):
        with self.cleanup:
            if self.world:
                self.world.close()

    @property
    def is_recovering(self):
        """Whether the host may have work left to do, from a write that failed."""
        return bool(self.world.store.failures)

    def send(self, device, command):
        """Send a command, and check that it changed nothing if it was refused."""
        world = self.world
        world.clock.advance(0)
        if not device.is_connected:
            return
        self.privacy.note_names(world)
        player = device.guest.player.id
        own = world.host._people.recognise(device.key) or device.guest.player
        was_settled = not self.is_recovering
        disk = checks.on_disk(world)
        memory = checks.in_memory(world)
        error = device.send(command)
        note(f"{device}: {command} -> {error and (error.code, error.reason)}")
        if error:
            assert error.code != Code.INTERNAL
            assert error.code != Code.NOT_NOW or error.reason
            self._require_unchanged(disk, memory)
        else:
            accepted[type(command)] += 1
            self._track_identities(device, command, player, own.id)
            # A name is no longer one person's alone once someone else has called a table by it.
            if isinstance(command, c.Join) and device.guest.table and _is_new(device.guest.table, disk):
                self.privacy.note_name(player, device.guest.table.state.title)
        world.clock.advance(0)
        if error and was_settled:
            self._require_unchanged(disk, memory)

    def _require_unchanged(self, disk, memory):
        """Assert that storage and memory are still as in these snapshots."""
        assert checks.on_disk(self.world) == disk
        now = checks.in_memory(self.world)
        # It may have read more of what is stored.
        assert {key: now.get(key) for key in memory} == memory

    def _track_identities(self, device, command, player, own):
        """Tell the checkers if an accepted command has erased a player, or merged two."""
        if isinstance(command, c.Erase):
            self.privacy.note_erasure(player)
        elif isinstance(command, c.Rejoin) and not self.world.store.column("SELECT id FROM players WHERE id = ?", own):
            self.privacy.note_merge(own, device.guest.player.id)
            self._check_messages()
            self.results.forget()

    def _check_messages(self):
        """Pass each message that has arrived since the last call to the checkers, and collect any secret codes."""
        for device in self.world.devices:
            for player, message in device.unchecked:
                if isinstance(message, m.Update):
                    self.privacy.no_chip_is_shown(player, message)
                    self.results.note(player, message)
                elif isinstance(message, m.Welcome | m.Link) and message.code:
                    self.world.codes.append(message.code)
            device.unchecked.clear()

    def _some_devices(self, rng, least):
        """Return a random sample of the connected devices, of `least` or more if there are so many."""
        connected = self.world.connected
        return rng.sample(connected, min(len(connected), rng.randint(least, 6)))

    def _begin_a_game(self, rng):
        """Bring some devices to one table, change its options at random, and have them all say that they are ready."""
        devices = self._some_devices(rng, 1)
        title = devices[0].guest.player.name if devices else ""
        variants = rng.choice([(), (Variant.HIDDEN_BETS,)])
        for device in devices:
            self.send(device, c.Join(title))
        for device in devices[:1]:
            self.send(device, c.AddBot())
            self.send(device, c.Configure(variants=variants, sprint=rng.random() < 0.6, clock=rng.choice([0, 30])))
        for kind in rng.choices(_WAITING_ROOM_COMMANDS, k=2):
            self._send_one(kind, rng)
        for device in devices:
            self.send(device, c.Ready())

    def _begin_a_tournament(self, rng):
        """Make a tournament, enter some bots and devices, and start it."""
        devices = self._some_devices(rng, 2)
        if not devices:
            return
        organiser = devices[0]
        title = rng.choice(["Club Cup", organiser.guest.player.name])
        variants = rng.choice([(), (Variant.HIDDEN_BETS,)])
        self.send(organiser, c.NewTournament(title, rng.randint(1, 3), sprint=True, variants=variants, take_backs=True))
        if name := organiser.guest.tournament:
            for _ in range(rng.choice([2, 2, 5])):
                self.send(organiser, c.AddBot())
            for device in devices:
                self.send(device, c.Enter(name))
            self.send(organiser, c.StartTournament())

    @rule(seed=SEEDS)
    def step(self, seed):
        """Do one activity, chosen at random by its weight."""
        rng = self.rng(seed)
        weights = {
            self.send_commands: 8,
            self.play: 4,
            self.disconnect_or_reconnect: 4,
            self.wait: 3,
            self.send_commands_as_the_disk_fills: 2,
            self.begin_something: 2,
            self.link_two_devices: 2,
            self.change_an_account: 2,
            self.claim_a_seat_by_name: 1,
            self.take_a_move_back: 1,
            self.stall_a_table: 1,
            self.knock: 1,
            self.watch_and_sit: 1,
            self.gather_and_come_late: 1,
            self.restart: 1,
            self.disconnect_everyone: 0.3,
        }
        (activity,) = rng.choices(list(weights), list(weights.values()))
        activity(rng)

    def begin_something(self, rng):
        """Begin either a game or a tournament."""
        rng.choice([self._begin_a_game, self._begin_a_tournament])(rng)

    def send_commands(self, rng):
        """Send commands of several random types, and check everything after each."""
        for kind in rng.choices(list(self.world.host.routes), k=6):
            self._send_one(kind, rng)
            self.check_everything()

    def _send_one(self, kind, rng):
        """Send a likely command of this type from a likely device."""
        if self.world.connected:
            device = likely_sender(self.world, kind, rng)
            self.send(device, likely_command(self.world, device, kind, rng))

    def send_commands_as_the_disk_fills(self, rng):
        """Send random commands while a write, or the commit, may fail."""
        for kind in rng.choices(list(self.world.host.routes), k=4):
            self.world.store.writes_left = rng.choice([None, None, *range(6)])
            self.world.store.fail_commits(self.world.store.writes_left is None)
            self._send_one(kind, rng)
            self.world.store.fail_commits(False)
            self.world.store.writes_left = None
            self.check_everything()

    def link_two_devices(self, rng):
        """Link one device to another's player, perhaps with a failing disk, and sometimes drop a device afterwards."""
        if len(self.world.connected) > 1:
            owner, other = rng.sample(self.world.connected, 2)
            self.send(owner, c.AskLink())
            if link := owner.last(m.Link):
                self.world.store.writes_left = rng.choice([None, None, None, rng.randrange(40)])
                self.send(other, c.Rejoin(link.code))
                self.world.store.writes_left = None
                self.send(other, c.AskProfile())
            if other.is_connected and rng.random() < 0.2:
                self.send(other, likely_command(self.world, other, c.DropDevice, rng))

    def claim_a_seat_by_name(self, rng):
        """Disconnect a seated player, and have a newcomer with their name ask for the seat."""
        seated = [each for each in self.world.connected if each.guest.table and each.last(m.Update).mine]
        if seated:
            absent = rng.choice(seated)
            absent.disconnect()
            newcomer = self.world.devices[-1]
            self.world.hello(newcomer, absent.guest.player.name)
            self.send(newcomer, c.Claim())
            self._all_agree()

    def gather_and_come_late(self, rng):
        """Have some devices play with the others, and one more come once their game has begun."""
        devices = self._some_devices(rng, 2)
        if len(devices) < 2:
            return
        *early, late = devices
        for device in early:
            self.send(device, c.Gather())
        self._send_one(rng.choice([c.Hold, c.Configure, c.AddBot]), rng)
        self.send(early[0], c.Start())
        if table := early[0].guest.table:
            self.send(late, c.Join(table.state.name))
            self.send(early[0], c.DealAgain())

    def take_a_move_back(self, rng):
        """Play a little, have someone ask for a take-back, and have everyone agree."""
        self._play(rng, 30)
        self._send_one(c.TakeBack, rng)
        self._all_agree()

    def stall_a_table(self, rng):
        """Have an owner pause until the table stalls, and have others try to take it over."""
        owners = [
            each
            for each in self.world.connected
            if each.guest.table and each.guest.table.state.owner == each.guest.player.id
        ]
        if owners:
            self.send(rng.choice(owners), c.Configure(paused=True))
            self.world.clock.advance(STALL_SECONDS)
            for kind in (c.TakeOver, c.TakeOver, c.TakeOver, c.GiveSeat):
                self._send_one(kind, rng)

    def change_an_account(self, rng):
        """Send one of the commands that write in many places, with a disk that may fill half way."""
        self.world.store.writes_left = rng.choice([None, None, rng.randrange(30)])
        self._send_one(rng.choice([c.Erase, c.Ban, c.Unban, c.RenamePerson, c.Withdraw, c.EndTournament]), rng)
        self.world.store.writes_left = None

    def watch_and_sit(self, rng):
        """Have a device watch a table, and then try to take a seat there."""
        if self.world.connected and self.world.host.tables.loaded:
            device = rng.choice(self.world.connected)
            self.send(device, c.Join(rng.choice(list(self.world.host.tables.loaded)), watch=True))
            self.send(device, c.Sit(rng.choice([None, 0, 1, 2, 3])))

    def knock(self, rng):
        """Turn knocking on, have a newcomer knock and perhaps be let in, and turn it off again."""
        operator, *others = self.world.devices
        newcomer = rng.choice(others[-2:])
        self.send(operator, c.Door(knock=True))
        self.world.hello(newcomer)
        self.send(newcomer, likely_command(self.world, newcomer, rng.choice([c.Join, c.Enter, c.QuickGame]), rng))
        self.send(operator, rng.choice([c.LetIn(newcomer.guest.player.name), c.Ping()]))
        self.send(operator, c.Door(knock=False))

    def _all_agree(self):
        """Have everyone at a table with an open vote answer yes."""
        for device in self.world.connected:
            if device.guest.table and device.guest.table.presence.vote:
                self.send(device, c.Answer(True))

    def disconnect_or_reconnect(self, rng):
        device = rng.choice(self.world.devices)
        if device.is_connected and rng.random() < 0.6:
            note(f"{device} drops")
            device.disconnect()
        else:
            self._reconnect(device, rng)

    def _reconnect(self, device, rng):
        """Connect a device again, and send it back to its tournament or table, as a client would."""
        before = device.last(m.Welcome)
        self.world.hello(device, tv=rng.random() < 0.05, program=rng.random() < 0.1)
        note(f"{device} connects")
        if device.key is None and before and before.code and rng.random() < 0.7:
            self.send(device, c.Rejoin(before.code))
        if me := device.last(m.Welcome):
            self.send(device, c.Enter(me.tournament) if me.tournament else c.Join(me.table) if me.table else c.Browse())

    def play(self, rng):
        """Play some turns quickly, and then send and check one command of each type that is used in play."""
        self._play(rng, rng.choice([3, 150, 300]))
        for kind in (c.PlaceBet, c.RollDie, c.MoveHorse, c.NextRace, c.AskAdvice, c.Ready):
            self._send_one(kind, rng)

    def _play(self, rng, turns):
        """Take offered actions, without the cost of checking each."""
        note(f"play for {turns} turns")
        for _ in range(turns):
            movers = [each for each in self.world.connected if each.guest.table and each.last(m.Update).actions]
            movers = [each for each in movers if each.last(m.Update).table.stage is m.Stage.PLAYING]
            if movers:
                device = rng.choice(movers)
                if isinstance(device.last(m.Update).actions[0], c.NextRace):
                    self.send(device, device.last(m.Update).actions[0])
                    continue
                error = device.send(rng.choice(device.last(m.Update).actions))
                assert error is None or error.code == Code.NOT_SAVED
            self.world.clock.advance(0 if movers else 1)

    def wait(self, rng):
        """Let time pass, perhaps with a failing disk, and then let the host recover."""
        store = self.world.store
        seconds = rng.choice([1, 21, 61, 181])
        store.writes_left = rng.choice([None, None, None, rng.randrange(20)])
        note(f"wait {seconds} s, with {store.writes_left} writes left")
        self.world.clock.advance(seconds)
        store.writes_left = None
        # A turn that ran out while nothing could be saved starts again.
        self.clocks = checks.TurnClockChecker()
        self.world.clock.advance(_LONGER_THAN_A_RETRY)
        store.failures = 0

    def restart(self, rng):
        """Restart the host, check that its games are as they were, and reconnect most devices."""
        world = self.world
        note("restart")
        played = {name: table.game for name, table in world.host.tables.loaded.items()}
        self._restart_changes_nothing(is_killed=rng.random() < 0.5)
        for name, game in played.items():
            assert games.at_table(world.store, tables.find(world.store, name)) == game
        world.host.start()
        world.clock.advance(_SETTLE_SECONDS)
        checks.no_table_is_left_behind(world)
        for device in world.devices:
            if rng.random() < 0.8:
                self._reconnect(device, rng)

    def _restart_changes_nothing(self, is_killed=False):
        """Stop or kill the host, open it again without starting it, and assert that storage is unchanged."""
        world = self.world
        before = checks.on_disk(world)
        if is_killed:
            world.kill()
        else:
            world.close()
        world.clock.advance(60)
        world.open()
        after = checks.on_disk(world)
        # A start drops the nameless rows that nothing refers to.
        assert set(after.pop("players")) >= {row for row in before.pop("players") if row[1]}
        assert after == before

    def disconnect_everyone(self, rng):
        """Disconnect everyone, and check that the host ends up with no timers and nothing to write. Then reconnect."""
        world = self.world
        note("everyone goes home")
        for device in world.devices:
            device.disconnect()
        world.clock.advance(rng.choice([3600, _TWO_DAYS]))
        assert world.clock.pending == []
        self._restart_changes_nothing()
        settled = checks.on_disk(world)
        world.host.start()
        world.clock.advance(3600)
        assert checks.on_disk(world) == settled
        for device in world.devices:
            self._reconnect(device, rng)

    @invariant()
    def check_everything(self):
        """Let the host settle, and check every invariant."""
        world = self.world
        world.clock.advance(_SETTLE_SECONDS)
        self._check_messages()
        checks.memory_is_what_is_stored(world)
        checks.every_player_is_a_foreign_key(world)
        checks.each_guest_is_in_one_place(world)
        checks.nobody_is_entered_twice(world)
        checks.whoever_finished_or_left_has_a_result(world)
        self.privacy.no_erased_name_is_kept(world)
        self.scores.results_match_the_records(world)
        self.results.are_as_told(world)
        self.results.ratings_rise_only_when_earned(world)
        self.clocks.never_go_up(world)
        if not self.is_recovering:
            checks.every_seat_is_visible_to_its_owner(world)
            checks.no_table_is_left_behind(world)
            self.scores.tournament_scores_match_the_records(world)


def _is_new(table, disk):
    """Return whether a table is missing from this earlier snapshot of storage."""
    return table.state.name not in [row[0] for row in disk["tables"]]


def simulate(first_seed, runs, steps=40):
    """Run the simulation `runs` times, each on a new host. A failure is raised with the steps that led to it."""
    limits = settings(
        max_examples=runs,
        stateful_step_count=steps,
        phases=[Phase.generate],
        derandomize=False,
        database=None,
        deadline=None,
        report_multiple_bugs=False,
        suppress_health_check=HealthCheck,
    )
    # With no workers and a failing disk, the host warns all the time. Its own faults are still logged.
    with mock.patch.object(log, "warning"), mock.patch.object(log, "error", _only_faults(log.error)):
        run_state_machine_as_test(seed(first_seed)(lambda: HostMachine(first_seed)), settings=limits)


def _only_faults(log_error):
    """Wrap `log.error` so that it logs only the messages that come with an exception."""

    def log_if_exception(*arguments, **options):
        if options.get("exc_info"):
            log_error(*arguments, **options)

    return log_if_exception
