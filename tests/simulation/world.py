"""A real host on a real database, run with no event loop, so that a simulation decides when everything happens."""

import heapq
import sqlite3
from random import Random

from tests.harness.alerts import KeptAlerts
from tests.harness.host import ManualClock, ManualTimer
from wc_core.components import CARDS
from wc_net.clock import Speed
from wc_net.host.guest import Peer
from wc_net.host.host import Host
from wc_net.host.services import Services
from wc_net.protocol import commands as c
from wc_net.protocol import frames
from wc_net.protocol import messages as m
from wc_net.storage import folder, schema
from wc_net.storage.rows import Deck
from wc_net.storage.store import Store
from wc_net.workers import Workers

KEYS = ("operator", "laptop", "desktop", "web:phone", "web:tablet", None, None)
# Games among bots alone run with no pauses, and each of their actions is a timer.
_MAX_TIMERS_AT_ONE_MOMENT = 6000


class SteppedClock(ManualClock):
    """A stopped clock on which even a timer that is due at once waits for `advance`."""

    def after(self, seconds, callback):
        timer = ManualTimer(callback)
        heapq.heappush(self._timers, (self.time + seconds, next(self._order), timer))
        return timer

    def advance(self, seconds):
        """Move time on, and run each timer as it falls due. It fails if timers keep firing while no time passes."""
        end = self.time + seconds
        at_this_moment = 0
        while self._timers and self._timers[0][0] <= end:
            due, _, timer = heapq.heappop(self._timers)
            at_this_moment = at_this_moment + 1 if due == self.time else 0
            assert at_this_moment < _MAX_TIMERS_AT_ONE_MOMENT, "the host does not go quiet"
            self.time = due
            if timer.callback:
                timer.callback()
        self.time = end

    def cancel_all(self):
        self._timers.clear()

    @property
    def pending(self):
        """The callbacks of the timers that have yet to fire."""
        return [timer.callback for _, _, timer in self._timers if timer.callback]


class FailingStore(Store):
    """A store whose writes can be made to fail, in the middle of a transaction too."""

    writes_left = None
    """How many writes succeed before all fail, or None if the disk is sound."""
    failures = 0

    def write(self, sql, *values):
        if self.writes_left == 0:
            self.failures += 1
            raise sqlite3.OperationalError("database or disk is full")
        if self.writes_left:
            self.writes_left -= 1
        super().write(sql, *values)

    def fail_commits(self, is_on):
        """Make every commit fail, or work again."""

        def authorize(action, detail, *_others):
            is_denied = action == sqlite3.SQLITE_TRANSACTION and detail == "COMMIT"
            if is_denied:
                self.failures += 1
                return sqlite3.SQLITE_DENY
            return sqlite3.SQLITE_OK

        self._db.set_authorizer(authorize if is_on else None)


def _no_pool(_size, _priority):
    """Fail to make a pool of workers, so that nothing in a simulation depends on another process."""
    raise OSError("a simulation has no workers")


class SimulatedDevice:
    """One key, or one terminal with none, and what its present connection has been sent."""

    def __init__(self, number, key):
        self.number = number
        self.key = key
        self.guest = None
        self.unchecked = []
        self._latest = {}

    def __repr__(self):
        return f"device {self.number} ({self.key})"

    @property
    def is_connected(self):
        return self.guest is not None and self.guest.is_connected and self.guest.is_identified

    def last(self, kind):
        """Return the latest message of this type on the present connection, or None."""
        return self._latest.get(kind)

    def connect(self, host):
        self.disconnect()
        self._latest = {}
        peer = Peer(f"127.0.0.{self.number + 1}", self.key, is_browser=str(self.key).startswith("web:"))
        self.guest = host.accept(peer, self._receive, lambda: None)

    def disconnect(self):
        if self.guest:
            self.guest.close()

    def send(self, command):
        """Have the host handle a command at once, and return its `Error`, or None if it was accepted."""
        self._latest.pop(m.Error, None)
        before = dict(self._latest)
        self.guest._handle_frame(frames.encode(command)[4:])
        if isinstance(command, c.AskTurns):
            # Its answer is a `Lobby` too, but not the whole one.
            self._latest[m.Lobby] = before.get(m.Lobby)
        if (told := self.last(m.Tournament)) and told.name != self.guest.tournament:
            # An operator may start or end a tournament that they are not following.
            self._latest[m.Tournament] = before.get(m.Tournament)
        return self.last(m.Error)

    def _receive(self, frame):
        """Decode a frame from the host, and keep its message for `last` and for the checkers."""
        message = frames.to_message(frame[4:], remote=False)
        self._latest[type(message)] = message
        self.unchecked.append((getattr(self.guest, "player", None), message))


class World:
    """A host with its database and clock, and the devices that connect to it."""

    def __init__(self, path, seed):
        self.path = path
        self.clock = SteppedClock()
        self.rng = Random(seed)
        self.devices = [SimulatedDevice(number, key) for number, key in enumerate(KEYS)]
        self.codes = []
        """The latest secret codes that anyone has been told."""
        self._names = 0
        self.open()

    def open(self):
        """Open the database and build a host on it, without starting it."""
        self.db = schema.open_to_write(folder.database(self.path, "host"))
        self.store = FailingStore(self.db, self.clock)
        workers = Workers(self.clock, _no_pool)
        services = Services(
            self.store, Speed.FAST, workers=workers, rng=self.rng, deck=Deck("ponies", CARDS), alert_sender=KeptAlerts()
        )
        self.host = Host(services)

    def close(self):
        self.host.stop()
        self.store.close()

    def kill(self):
        """End the host with no chance to tidy up."""
        self.clock.cancel_all()
        self.store.close()
        for device in self.devices:
            device.guest = None

    @property
    def connected(self):
        return [device for device in self.devices if device.is_connected]

    def new_name(self):
        """Make a name that is in no other text, so that it can be searched for."""
        self._names += 1
        return f"Q{self._names:03}x"

    def hello(self, device, name=None, **details):
        """Connect a device and say hello, under a new name unless one is given."""
        device.connect(self.host)
        device.send(c.Hello((m.VERSION,), name or self.new_name(), **details))
