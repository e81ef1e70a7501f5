"""Limits on what one guest may ask for, and the token buckets that enforce rates. docs/security.md lists the values."""

from collections import OrderedDict
from dataclasses import dataclass

from wc_net.clock import Clock

MAX_WATCHERS = 50
MAX_TABLES_EACH = 8
CHAT_BURST = 10
CHAT_PER_SECOND = 1.0
GUESS_BURST = 5
GUESSES_PER_SECOND = 1 / 10
NEW_TABLES_PER_SECOND = 1 / 5
MAX_TOURNAMENTS = 40
MAX_TOURNAMENTS_EACH = 3
TOURNAMENTS_AT_ONCE = 5
TOURNAMENTS_PER_SECOND = 1 / 600


@dataclass(frozen=True)
class Limits:
    """The limits that can differ from one host to another."""

    guests: int = 1024
    guests_per_address: int = 64
    plays_per_second: float = 300
    """How fast one guest's commands are answered. Any command that is not a play counts as several."""

    @property
    def tables(self) -> int:
        """The most tables to keep in memory.

        It allows one for each guest, and as many again that wait to be unloaded.
        """
        return max(100, 2 * self.guests)


class Bucket:
    """A token bucket, which holds up to `burst` tokens and gains `rate` of them each second."""

    def __init__(self, clock: Clock, burst: float, rate: float) -> None:
        self._clock = clock
        self._burst = burst
        self._rate = rate
        self._tokens = burst
        self._checked = clock.now()

    @property
    def tokens(self) -> float:
        """The number of tokens available now. It is negative while the bucket is in debt."""
        now = self._clock.now()
        self._tokens = min(self._burst, self._tokens + (now - self._checked) * self._rate)
        self._checked = now
        return self._tokens

    def take(self) -> bool:
        """Take one token if there is one, and return whether there was."""
        if self.tokens < 1:
            return False
        self._tokens -= 1
        return True

    def charge(self, amount: float) -> float:
        """Take `amount`, going into debt if need be. Returns the seconds until the debt is paid."""
        self._tokens = self.tokens - amount
        return max(0.0, -self._tokens / self._rate)


class Buckets:
    """A bucket for each address. The least recent are forgotten, so memory is bounded."""

    _MAX_BUCKETS = 4096

    def __init__(self, clock: Clock, burst: float, rate: float) -> None:
        self._clock = clock
        self._burst = burst
        self._rate = rate
        self._buckets: OrderedDict[str, Bucket] = OrderedDict()

    def __getitem__(self, address: str) -> Bucket:
        """Return an address's bucket, which is made if it has none."""
        if address not in self._buckets:
            self._buckets[address] = Bucket(self._clock, self._burst, self._rate)
        bucket = self._buckets[address]
        self._buckets.move_to_end(address)
        if len(self._buckets) > self._MAX_BUCKETS:
            self._buckets.popitem(last=False)
        return bucket
