"""Who a browser is. Its cookie stands for a key, and a second one shows that it has given the password."""

import hashlib
import hmac
import re
import secrets

from aiohttp import web

from wc_net.admission import Access

_IDENTITY = "winners-circle"
_TOKEN = re.compile(r"[A-Za-z0-9_-]{43}")
# The longest that browsers allow. Each visit renews it.
_LIFE_SECONDS = 400 * 24 * 3600


class Cookies:
    def __init__(self, access: Access, secret: bytes) -> None:
        """`secret` must outlive the process, so that a restart asks nobody for the password again."""
        self._access = access
        self._signing = hashlib.sha256(secret + repr(access.passwords).encode(errors="replace")).digest()
        # Cookies go to every port of a machine, and it may run two hosts.
        self._pass = f"{_IDENTITY}-{hashlib.sha256(b'name' + secret).hexdigest()[:8]}"

    @staticmethod
    def _token(request: web.Request) -> str | None:
        token = request.cookies.get(_IDENTITY, "")
        return token if _TOKEN.fullmatch(token) else None

    def _proof(self, token: str) -> str:
        return hmac.new(self._signing, token.encode(), hashlib.sha256).hexdigest()

    def token(self, request: web.Request) -> str:
        """The browser's, or a new one for it."""
        return self._token(request) or secrets.token_urlsafe(32)

    @staticmethod
    def key_of(token: str) -> str:
        """What is stored in place of a key's fingerprint. The cookie cannot be made from it."""
        return f"web:{hashlib.sha256(token.encode()).hexdigest()}"

    def key(self, request: web.Request) -> str | None:
        token = self._token(request)
        return token and self.key_of(token)

    def has_the_password(self, request: web.Request) -> bool:
        token, shown = self._token(request), request.cookies.get(self._pass, "")
        return bool(
            self._access.passwords and token and shown.isascii() and hmac.compare_digest(shown, self._proof(token))
        )

    def grant(self, token: str, response: web.StreamResponse, *, secure: bool, password: bool) -> None:
        """For a browser that may come in, and may have given the password."""
        cookies = {_IDENTITY: token} | ({self._pass: self._proof(token)} if password else {})
        for name, value in cookies.items():
            # With Strict, a link from a chat would arrive with no cookie, and be given a new identity.
            response.set_cookie(
                name, value, max_age=_LIFE_SECONDS, httponly=True, samesite="Lax", secure=secure or None
            )
