"""Who gets in, by whichever door: addresses, limits, invitations, the password, and guesses at codes."""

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


@dataclass(frozen=True)
class Access:
    """With neither keys nor a password, anyone may come in. With both, either one is enough."""

    keys: frozenset[str] | None = None
    passwords: tuple[str, ...] = ()
    """One password, in each way that its file can be read."""

    @property
    def is_open(self) -> bool:
        return self.keys is None and not self.passwords

    @property
    def admits_browsers(self) -> bool:
        """Other than those that an invited player has linked."""
        return self.is_open or bool(self.passwords)


def _digest(password: str) -> bytes:
    return hashlib.sha256(unicodedata.normalize("NFKC", password).encode(errors="replace")).digest()


class Admission:
    """Counts connections from the moment that they are accepted, by `addresses.origin`."""

    def __init__(self, limits: Limits, access: Access, *, public: bool) -> None:
        self.access, self._limits, self._public = access, limits, public
        self._inside: Counter[str] = Counter()
        self._log_allowance = Bucket(Clock(), 30, 1)
        self._arrivals = Buckets(Clock(), 2 * limits.guests_per_address, _CONNECTIONS_PER_SECOND)
        self._guesses = Buckets(Clock(), GUESS_BURST, GUESSES_PER_SECOND)

    @property
    def is_full(self) -> bool:
        return self._inside.total() >= self._limits.guests

    def is_full_for(self, origin: str) -> bool:
        return self._inside[origin] >= self._limits.guests_per_address

    def is_in_reach(self, address: addresses.Address) -> bool:
        return self._public or addresses.is_nearby(address)

    def admit(self, address: addresses.Address, origin: str) -> str | None:
        """Count a connection in, or give the words with which to turn it away."""
        if not self.is_in_reach(address):
            told, hint = (
                "This game is open to its local network only.",
                "not a local address; --public lets it in",
            )
        elif self.is_full:
            told, hint = "This host is full. Try again later.", "the host is full; see --max-guests"
        elif self.is_full_for(origin):
            told = "Too many connections from your address. Close one and try again."
            hint = "too many connections from it; see --max-guests-per-address"
        else:
            self._inside[origin] += 1
            return None
        self.note_refusal(str(address), hint)
        return told

    def release(self, origin: str) -> None:
        self._inside[origin] -= 1
        if not self._inside[origin]:
            del self._inside[origin]

    def note_refusal(self, address: str, reason: str) -> None:
        # A flood of refusals must not fill the disk with its log.
        if self._log_allowance.take():
            log.warning("refused %s: %s", address, reason)

    def queue(self, origin: str) -> float:
        """Take a place among this origin's arrivals. Returns the seconds to wait."""
        return self._arrivals[origin].charge(1)

    async def is_password(self, origin: str, typed: str) -> bool:
        guesses = self._guesses[origin]
        # Charged before the verdict, so that guessing on many connections at once gains nothing.
        await asyncio.sleep(guesses.charge(1))
        if any(secrets.compare_digest(_digest(typed), _digest(password)) for password in self.access.passwords):
            guesses.charge(-1)
            return True
        self.note_refusal(origin, "wrong password")
        await asyncio.sleep(_WRONG_PASSWORD_PAUSE)
        return False


class CodeGuesses:
    """Wrong rejoin and table codes. An address that has no guesses left is not told whether it is right."""

    def __init__(self, clock: Clock) -> None:
        self._allowances = Buckets(clock, GUESS_BURST, GUESSES_PER_SECOND)

    def require_one_left(self, origin: str) -> None:
        require(self._allowances[origin].tokens >= 1, Code.TOO_MANY_GUESSES)

    def use_one(self, origin: str) -> None:
        self._allowances[origin].take()

    @contextmanager
    def of(self, origin: str, what: str) -> Iterator[None]:
        """Count a refusal inside it as a wrong guess."""
        self.require_one_left(origin)
        try:
            yield
        except Refusal:
            self.use_one(origin)
            log.warning("refused %s: wrong %s", origin, what)
            raise
