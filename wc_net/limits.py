"""How much one guest may ask for. docs/security.md lists these values."""

from collections import OrderedDict
from dataclasses import dataclass

from wc_net.clock import Clock

MAX_WATCHERS = 50
MAX_TABLES_EACH = 8
CHAT_BURST, CHAT_PER_SECOND = 10, 1.0
GUESS_BURST, GUESSES_PER_SECOND = 5, 1 / 10
NEW_TABLES_PER_SECOND = 1 / 5
MAX_TOURNAMENTS, MAX_TOURNAMENTS_EACH = 40, 3
TOURNAMENTS_AT_ONCE, TOURNAMENTS_PER_SECOND = 5, 1 / 600


@dataclass(frozen=True)
class Limits:
    guests: int = 1024
    guests_per_address: int = 64
    plays_per_second: float = 300
    """How fast one guest's commands are answered. Any command that is not a play counts as several."""

    @property
    def tables(self) -> int:
        """Tables in memory. Everyone may be at one of their own while as many again wait to leave."""
        return max(100, 2 * self.guests)


class Bucket:
    """A token bucket: `burst` at once, and `rate` a second after that."""

    def __init__(self, clock: Clock, burst: float, rate: float) -> None:
        self._clock, self._burst, self._rate = clock, burst, rate
        self._tokens, self._checked = burst, clock.now()

    @property
    def tokens(self) -> float:
        now = self._clock.now()
        self._tokens = min(self._burst, self._tokens + (now - self._checked) * self._rate)
        self._checked = now
        return self._tokens

    def take(self) -> bool:
        """Take one token, if there is one."""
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

    _REMEMBERED = 4096

    def __init__(self, clock: Clock, burst: float, rate: float) -> None:
        self._arguments = clock, burst, rate
        self._buckets: OrderedDict[str, Bucket] = OrderedDict()

    def __getitem__(self, address: str) -> Bucket:
        bucket = self._buckets[address] = self._buckets.get(address) or Bucket(*self._arguments)
        self._buckets.move_to_end(address)
        if len(self._buckets) > self._REMEMBERED:
            self._buckets.popitem(last=False)
        return bucket
