"""Logging in: with no prompt on an open host, and by key or password on a private one."""

import asyncio
import hashlib
import secrets
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

import asyncssh

from wc_net.limits import Buckets
from wc_net.ssh import internals
from wc_net.ssh.dial import ANONYMOUS, SOFTWARE

_MAX_ATTEMPTS = 60
_MAX_PASSWORDS = 3
_WRONG_PASSWORD_PAUSE = 1.0


@dataclass(frozen=True)
class Access:
    """With neither keys nor a password, anyone may come in. With both, either one is enough."""

    keys: frozenset[str] | None = None
    password: str | None = None

    @property
    def is_open(self) -> bool:
        return self.keys is None and self.password is None


def _digest(password: str) -> bytes:
    return hashlib.sha256(unicodedata.normalize("NFKC", password).encode(errors="replace")).digest()


class Login(asyncssh.SSHServer):
    """One connection's login. `key` is set only once the client has signed with that key.

    asyncssh asks about a key before it checks any signature, so until then a key is only a candidate,
    and the start of any other method forgets it.
    """

    def __init__(
        self,
        access: Access,
        origin: str,
        guesses: Buckets,
        key_of: Callable[[str], str | None],
        refused: Callable[[str], None],
    ) -> None:
        self._access, self._guesses, self._key_of, self._refused = access, guesses[origin], key_of, refused
        self.key: str | None = None
        self.user = ""
        self._candidate: str | None = None
        self._passed_over: set[str] = set()
        self._wants_next_key = self._knows_password = self._admitted = False
        self._attempts = self._passwords = 0

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection = conn
        internals.intercept_verdicts(conn, self._is_enough, self._after_failure)
        internals.skip_reloading_options(conn)

    def connection_lost(self, exc: Exception | None) -> None:
        internals.break_cycles(self.connection)
        if self._attempts and not self._admitted and not self._access.is_open:
            self._refused("no invited key, and no right password")

    def begin_auth(self, username: str) -> bool:
        self.user, self._candidate = username, None
        self._count_attempt()
        # A client that is let in with no method never offers its key, so that is for one name only.
        return not (username == ANONYMOUS and self._access.is_open)

    def public_key_auth_supported(self) -> bool:
        return self.key is None

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        fingerprint, invited = key.get_fingerprint(), self._access.keys
        again, self._candidate = fingerprint == self._candidate, None
        self._count_attempt()
        if self.key or (self._access.password is None and invited is not None and fingerprint not in invited):
            return False
        if not again and self._may_have_a_better_key(username, fingerprint):
            self._passed_over.add(fingerprint)
            self._wants_next_key = True
            return False
        self._candidate = fingerprint
        return True

    def _may_have_a_better_key(self, username: str, fingerprint: str) -> bool:
        """An agent offers several keys. The one known by this name, or an invited one, may come later."""
        # Only these two clients are known to offer a key again after it was passed over.
        client = self.connection.get_extra_info("client_version", "")
        if fingerprint in self._passed_over or not ("OpenSSH" in client or SOFTWARE in client):
            return False
        if self._access.keys and fingerprint not in self._access.keys:
            return True
        return self._key_of(username) not in (None, fingerprint)

    def kbdint_auth_supported(self) -> bool:
        return self._access.is_open

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """Success with no questions is how a client without a key gets in without a prompt."""
        self._candidate = None
        return self._access.is_open

    def password_auth_supported(self) -> bool:
        return self._access.password is not None

    async def validate_password(self, username: str, password: str) -> bool:
        self._candidate = None
        self._passwords += 1
        if self._access.password is None or self._passwords > _MAX_PASSWORDS:
            self.connection.abort()
            return False
        # Charged before the verdict, so that guessing on many connections at once gains nothing.
        await asyncio.sleep(self._guesses.charge(1))
        self._knows_password = secrets.compare_digest(_digest(password), _digest(self._access.password))
        if self._knows_password:
            self._guesses.charge(-1)
        else:
            self._refused("wrong password")
            await asyncio.sleep(_WRONG_PASSWORD_PAUSE)
        return self._knows_password

    def _count_attempt(self) -> None:
        self._attempts += 1
        if self._attempts > _MAX_ATTEMPTS:
            self.connection.abort()

    def _is_enough(self) -> bool:
        """A method has passed. If that was a key, its signature has now been checked."""
        self.key = self.key or self._candidate
        self._admitted = self._access.is_open or self._knows_password or self.key in (self._access.keys or ())
        return self._admitted

    def _after_failure(self) -> bool:
        wants, self._wants_next_key, self._candidate = self._wants_next_key, False, None
        self._count_attempt()
        return wants
