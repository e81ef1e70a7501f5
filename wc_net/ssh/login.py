"""SSH authentication: with no prompt on an open host, and by key or password on a private one."""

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
# These make up a key's score. Each outweighs all of those below it together.
_INVITED_SCORE = 4
_KNOWN_PLAYER_SCORE = 2
_NAME_IS_FREE_SCORE = 1
_BEST_SCORE = _INVITED_SCORE + _KNOWN_PLAYER_SCORE + _NAME_IS_FREE_SCORE


class SshLogin(asyncssh.SSHServer):
    """Authenticates one connection. `key` is set only once the client has signed with that key.

    asyncssh asks about a key before it checks any signature, so until then a key is only a candidate,
    and the start of any other method forgets it.
    """

    def __init__(self, admission: Admission, origin: str, store: Store) -> None:
        self._admission = admission
        self._access = admission.access
        self._origin = origin
        self._store = store
        self.key: str | None = None
        self.user = ""
        self._candidate: str | None = None
        self._seen: set[str] = set()
        self._deferred: dict[str, int] = {}
        """The score of each key that has been offered just once."""
        self._wants_next_key = False
        self._knows_password = False
        self._admitted = False
        self._attempts = 0
        self._password_attempts = 0

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        """Hook into asyncssh's login, so that a method can pass and yet not be enough."""
        self.connection = conn
        internals.intercept_verdicts(conn, self._after_success, self._after_failure)
        internals.skip_reloading_options(conn)

    def connection_lost(self, exc: Exception | None) -> None:
        """Log the refusal, if the client tried to log in to a private host and failed."""
        if self._attempts and not self._admitted and not self._access.is_open:
            self._admission.log_refusal(self._origin, "no invited key, and no right password")

    def begin_auth(self, username: str) -> bool:
        """Start a login under this user name, and return whether the client has to authenticate."""
        self.user = username
        self._candidate = None
        self._count_attempt()
        # A client that is let in with no method never offers its key, so that is for one name only.
        return not (username == ANONYMOUS and self._access.is_open)

    def public_key_auth_supported(self) -> bool:
        return self.key is None

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Return whether the client may sign with this key, and if so make it the candidate."""
        fingerprint = key.get_fingerprint()
        # asyncssh asks about a key once when it is offered, and again when it comes with its signature.
        was_candidate = fingerprint == self._candidate
        self._candidate = None
        self._count_attempt()
        invited = self._access.keys
        is_uninvited = invited is not None and fingerprint not in invited
        if self.key or (is_uninvited and not self._access.passwords):
            return False
        if not was_candidate and self._should_defer_key(username, fingerprint):
            self._wants_next_key = True
            return False
        self._candidate = fingerprint
        return True

    def _should_defer_key(self, username: str, fingerprint: str) -> bool:
        """Return whether to pass over this key for now, because the client may have a better one.

        An agent offers several keys. So each is passed over once, and in the second round the best is taken.
        """
        # Only these two clients are known to offer a key again after it was passed over.
        client = self.connection.get_extra_info("client_version", "")
        if not ("OpenSSH" in client or SOFTWARE in client):
            return False
        if fingerprint in self._deferred:
            # A key is forgotten after its second offer, so that another can be taken if the best cannot sign.
            return self._deferred.pop(fingerprint) < max(self._deferred.values(), default=0)
        if fingerprint in self._seen:
            return False
        self._seen.add(fingerprint)
        score = self._score_key(username, fingerprint)
        self._deferred[fingerprint] = score
        return score < _BEST_SCORE

    def _score_key(self, username: str, fingerprint: str) -> int:
        """Rate how likely a key is to be the one that the guest wants to play with.

        Being invited counts most, then belonging to a stored player, and then that no other player holds this name.
        """
        is_invited = not self._access.keys or fingerprint in self._access.keys
        is_known = False
        name_is_free = True
        with suppress(Unreadable):
            key_owner = self._store.player_with_key(fingerprint)
            is_known = key_owner is not None
            name_owner = self._store.keyed_player_named(text.clean(username, text.MAX_NAME))
            name_is_free = name_owner is None or (key_owner is not None and key_owner.id == name_owner.id)
        score = 0
        if is_invited:
            score += _INVITED_SCORE
        if is_known:
            score += _KNOWN_PLAYER_SCORE
        if name_is_free:
            score += _NAME_IS_FREE_SCORE
        return score

    def kbdint_auth_supported(self) -> bool:
        return self._access.is_open

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """On an open host, accept this method with no questions, so that a keyless client sees no prompt."""
        self._candidate = None
        return self._access.is_open

    def password_auth_supported(self) -> bool:
        return bool(self._access.passwords)

    async def validate_password(self, username: str, password: str) -> bool:
        """Return whether a password is right. The connection is dropped after too many tries."""
        self._candidate = None
        self._password_attempts += 1
        if not self._access.passwords or self._password_attempts > _MAX_PASSWORDS:
            self.connection.abort()
            return False
        self._knows_password = await self._admission.is_password(self._origin, password)
        return self._knows_password

    def _count_attempt(self) -> None:
        """Count one step of the login, and disconnect a client that has taken too many."""
        self._attempts += 1
        if self._attempts > _MAX_ATTEMPTS:
            words = "Too many keys were offered. Name yours with -i FILE -o IdentitiesOnly=yes."
            self.connection.disconnect(asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE, words)

    def _after_success(self) -> bool:
        """Handle a login method that has passed, and return whether the client is now admitted.

        If the method was a key, its signature has now been checked, so the candidate becomes `key`.
        """
        self.key = self.key or self._candidate
        self._admitted = self._access.is_open or self._knows_password or self.key in (self._access.keys or ())
        return self._admitted

    def _after_failure(self) -> bool:
        """Handle a login method that has failed, and return whether it was only a key that was passed over."""
        wants_next_key = self._wants_next_key
        self._wants_next_key = False
        self._candidate = None
        self._count_attempt()
        return wants_next_key
