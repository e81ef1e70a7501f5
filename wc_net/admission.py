"""Who may connect, over SSH or the web: allowed addresses, connection limits, the password, and limits on guessing."""

import asyncio
import hashlib
import secrets
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from wc_net import addresses
from wc_net.clock import Clock
from wc_net.limits import GUESS_BURST, GUESSES_PER_SECOND, Bucket, Buckets, Limits
from wc_net.log import log
from wc_net.protocol.errors import Code, Refusal, require

_CONNECTIONS_PER_SECOND = 25
_WRONG_PASSWORD_PAUSE = 1.0
_LOGGED_REFUSALS_BURST = 30
_LOGGED_REFUSALS_PER_SECOND = 1


@dataclass(frozen=True)
class Access:
    """The credentials that a host accepts.

    With neither keys nor a password, anyone may connect. With both, either one is enough.
    """

    keys: frozenset[str] | None = None
    """The fingerprints of the invited keys, or None if the host has no list of them."""
    passwords: tuple[str, ...] = ()
    """The host's one password, decoded in each encoding that its file might be in."""

    @property
    def is_open(self) -> bool:
        """Whether anyone may connect, with no key or password."""
        return self.keys is None and not self.passwords

    @property
    def admits_browsers(self) -> bool:
        """Whether a browser can get in without first being linked to an invited player."""
        return self.is_open or bool(self.passwords)


def _digest(password: str) -> bytes:
    """Hash a password, so that comparing two takes the same time whatever their lengths."""
    return hashlib.sha256(unicodedata.normalize("NFKC", password).encode(errors="replace")).digest()


class Admission:
    """Decides whether to accept each connection, and checks passwords.

    Connections are counted by `addresses.origin`, from the moment that they are accepted.
    """

    def __init__(self, limits: Limits, access: Access, *, public: bool) -> None:
        self.access = access
        self._limits = limits
        self._public = public
        self._connections: Counter[str] = Counter()
        """The number of open connections from each origin."""
        self._log_allowance = Bucket(Clock(), _LOGGED_REFUSALS_BURST, _LOGGED_REFUSALS_PER_SECOND)
        self._arrivals = Buckets(Clock(), 2 * limits.guests_per_address, _CONNECTIONS_PER_SECOND)
        self._guesses = Buckets(Clock(), GUESS_BURST, GUESSES_PER_SECOND)

    @property
    def is_full(self) -> bool:
        """Whether the host has as many connections as it allows."""
        return self._connections.total() >= self._limits.guests

    def is_full_for(self, origin: str) -> bool:
        """Return whether this origin has as many connections as one origin is allowed."""
        return self._connections[origin] >= self._limits.guests_per_address

    def allows_address(self, address: addresses.Address) -> bool:
        """Return whether the host accepts this address at all. One that is not public accepts only local ones."""
        return self._public or addresses.is_nearby(address)

    def admit(self, address: addresses.Address, origin: str) -> str | None:
        """Count a new connection and return None, or refuse it and return the message for its user."""
        if not self.allows_address(address):
            message = "This game is open to its local network only."
            log_reason = "not a local address; --public lets it in"
        elif self.is_full:
            message = "This host is full. Try again later."
            log_reason = "the host is full; see --max-guests"
        elif self.is_full_for(origin):
            message = "Too many connections from your address. Close one and try again."
            log_reason = "too many connections from it; see --max-guests-per-address"
        else:
            self._connections[origin] += 1
            return None
        self.log_refusal(str(address), log_reason)
        return message

    def release(self, origin: str) -> None:
        """Stop counting a connection that `admit` accepted."""
        self._connections[origin] -= 1
        if not self._connections[origin]:
            del self._connections[origin]

    def log_refusal(self, address: str, reason: str) -> None:
        """Log that a connection was refused. The rate is limited, so that a flood cannot fill the disk."""
        if self._log_allowance.take():
            log.warning("refused %s: %s", address, reason)

    def throttle_arrival(self, origin: str) -> float:
        """Count an arrival against its origin's rate limit, and return the seconds for which it must wait."""
        return self._arrivals[origin].charge(1)

    async def is_password(self, origin: str, typed: str) -> bool:
        """Return whether `typed` is the host's password. Each wrong guess slows down that origin's next ones."""
        guesses = self._guesses[origin]
        # The guess is charged before it is checked, so that guessing on many connections at once gains nothing.
        await asyncio.sleep(guesses.charge(1))
        if any(secrets.compare_digest(_digest(typed), _digest(password)) for password in self.access.passwords):
            # A right guess is refunded.
            guesses.charge(-1)
            return True
        self.log_refusal(origin, "wrong password")
        await asyncio.sleep(_WRONG_PASSWORD_PAUSE)
        return False


class CodeGuesses:
    """Limits how often each origin may guess a rejoin code, a link code or a table's code.

    An origin that has no guesses left is refused, whether or not its code is right.
    """

    def __init__(self, clock: Clock) -> None:
        self._allowances = Buckets(clock, GUESS_BURST, GUESSES_PER_SECOND)

    def require_one_left(self, origin: str) -> None:
        """Raise Refusal if this origin has used up its guesses."""
        require(self._allowances[origin].tokens >= 1, Code.TOO_MANY_GUESSES)

    def use_one(self, origin: str) -> None:
        """Count one wrong guess against this origin."""
        self._allowances[origin].take()

    @contextmanager
    def attempt(self, origin: str, what: str) -> Iterator[None]:
        """Treat the block as one guess: a Refusal raised inside it counts as wrong, and is logged as a wrong `what`."""
        self.require_one_left(origin)
        try:
            yield
        except Refusal:
            self.use_one(origin)
            log.warning("refused %s: wrong %s", origin, what)
            raise
