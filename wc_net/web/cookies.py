"""The cookies that identify a browser. One holds a random token, and another proves that it gave the password."""

import hashlib
import hmac
import re
import secrets

from aiohttp import web

from wc_net.admission import Access

_IDENTITY_COOKIE = "winners-circle"
_TOKEN = re.compile(r"[A-Za-z0-9_-]{43}")
# This is the longest that browsers allow. Each visit renews it.
_MAX_AGE_SECONDS = 400 * 24 * 3600


class Cookies:
    """Reads and sets the two cookies."""

    def __init__(self, access: Access, secret: bytes) -> None:
        """`secret` must outlive the process, so that a restart asks nobody for the password again."""
        self._access = access
        self._signing_key = hashlib.sha256(secret + repr(access.passwords).encode(errors="replace")).digest()
        # Cookies go to every port of a machine, and it may run two hosts.
        self._password_cookie = f"{_IDENTITY_COOKIE}-{hashlib.sha256(b'name' + secret).hexdigest()[:8]}"

    @staticmethod
    def _sent_token(request: web.Request) -> str | None:
        """Return the token in a request's cookie, or None if it is missing or malformed."""
        token = request.cookies.get(_IDENTITY_COOKIE, "")
        return token if _TOKEN.fullmatch(token) else None

    def _password_proof(self, token: str) -> str:
        """Return the password cookie's value for a token. Changing the password makes it invalid."""
        return hmac.new(self._signing_key, token.encode(), hashlib.sha256).hexdigest()

    def token(self, request: web.Request) -> str:
        """Return the browser's token, or a new one if it has none."""
        return self._sent_token(request) or secrets.token_urlsafe(32)

    @staticmethod
    def key_of(token: str) -> str:
        """Return the hash of a token, which is stored in place of a key's fingerprint. It does not reveal the token."""
        return f"web:{hashlib.sha256(token.encode()).hexdigest()}"

    def key(self, request: web.Request) -> str | None:
        """Return the key that identifies a request's browser, or None if it has no token."""
        token = self._sent_token(request)
        return token and self.key_of(token)

    def has_the_password(self, request: web.Request) -> bool:
        """Return whether a request's cookies prove that its browser has given the present password."""
        token = self._sent_token(request)
        proof = request.cookies.get(self._password_cookie, "")
        if not (self._access.passwords and token and proof.isascii()):
            return False
        return hmac.compare_digest(proof, self._password_proof(token))

    def grant(self, token: str, response: web.StreamResponse, *, secure: bool, password: bool) -> None:
        """Set the identity cookie on a response, and with `password` the cookie that proves the password too."""
        cookies = {_IDENTITY_COOKIE: token}
        if password:
            cookies[self._password_cookie] = self._password_proof(token)
        for name, value in cookies.items():
            # With Strict, a link from a chat would arrive with no cookie, and be given a new identity.
            response.set_cookie(
                name, value, max_age=_MAX_AGE_SECONDS, httponly=True, samesite="Lax", secure=secure or None
            )
