"""Logging in: with no prompt on an open host, and by key or password on a private one."""

from contextlib import suppress

import asyncssh

from wc_net import text
from wc_net.admission import Admission
from wc_net.ssh import internals
from wc_net.ssh.connect import ANONYMOUS, SOFTWARE
from wc_net.storage.store import Store, Unreadable

# Each key of a hundred may be offered twice, and each offer and each refusal counts.
_MAX_ATTEMPTS = 420
_MAX_PASSWORDS = 3
_BEST = 7


class Login(asyncssh.SSHServer):
    """One connection's login. `key` is set only once the client has signed with that key.

    asyncssh asks about a key before it checks any signature, so until then a key is only a candidate,
    and the start of any other method forgets it.
    """

    def __init__(self, admission: Admission, origin: str, store: Store) -> None:
        self._admission, self._access, self._origin, self._store = admission, admission.access, origin, store
        self.key: str | None = None
        self.user = ""
        self._candidate: str | None = None
        self._seen: set[str] = set()
        self._offered: dict[str, int] = {}
        """The merit of each key that has been offered just once."""
        self._wants_next_key = self._knows_password = self._admitted = False
        self._attempts = self._passwords = 0

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection = conn
        internals.intercept_verdicts(conn, self._is_enough, self._after_failure)
        internals.skip_reloading_options(conn)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._attempts and not self._admitted and not self._access.is_open:
            self._admission.note_refusal(self._origin, "no invited key, and no right password")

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
        if self.key or (not self._access.passwords and invited is not None and fingerprint not in invited):
            return False
        if not again and self._may_have_a_better_key(username, fingerprint):
            self._wants_next_key = True
            return False
        self._candidate = fingerprint
        return True

    def _may_have_a_better_key(self, username: str, fingerprint: str) -> bool:
        """An agent offers several keys. So each is passed over once, and in the second round the best is taken."""
        # Only these two clients are known to offer a key again after it was passed over.
        client = self.connection.get_extra_info("client_version", "")
        if not ("OpenSSH" in client or SOFTWARE in client):
            return False
        if fingerprint in self._offered:
            # Once each, in case the best key cannot sign.
            return self._offered.pop(fingerprint) < max(self._offered.values(), default=0)
        if fingerprint in self._seen:
            return False
        self._seen.add(fingerprint)
        self._offered[fingerprint] = merit = self._merit(username, fingerprint)
        return merit < _BEST

    def _merit(self, username: str, fingerprint: str) -> int:
        """Being invited counts most, then being a player's, and then that no other key has this name."""
        invited = not self._access.keys or fingerprint in self._access.keys
        known, unrivalled = False, True
        with suppress(Unreadable):
            own = self._store.player_with_key(fingerprint)
            known = own is not None
            named = self._store.keyed_player_named(text.clean(username, text.MAX_NAME))
            unrivalled = named is None or (own is not None and own.id == named.id)
        return 4 * invited + 2 * known + unrivalled

    def kbdint_auth_supported(self) -> bool:
        return self._access.is_open

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """Success with no questions is how a client without a key gets in without a prompt."""
        self._candidate = None
        return self._access.is_open

    def password_auth_supported(self) -> bool:
        return bool(self._access.passwords)

    async def validate_password(self, username: str, password: str) -> bool:
        self._candidate = None
        self._passwords += 1
        if not self._access.passwords or self._passwords > _MAX_PASSWORDS:
            self.connection.abort()
            return False
        self._knows_password = await self._admission.is_password(self._origin, password)
        return self._knows_password

    def _count_attempt(self) -> None:
        self._attempts += 1
        if self._attempts > _MAX_ATTEMPTS:
            words = "Too many keys were offered. Name yours with -i FILE -o IdentitiesOnly=yes."
            self.connection.disconnect(asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE, words)

    def _is_enough(self) -> bool:
        """A method has passed. If that was a key, its signature has now been checked."""
        self.key = self.key or self._candidate
        self._admitted = self._access.is_open or self._knows_password or self.key in (self._access.keys or ())
        return self._admitted

    def _after_failure(self) -> bool:
        wants, self._wants_next_key, self._candidate = self._wants_next_key, False, None
        self._count_attempt()
        return wants
