"""The web server: a page, its few files, a form for the password, and the page's WebSocket."""

import asyncio
import contextvars
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Protocol
from urllib.parse import parse_qs

from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler
from yarl import URL

from wc_net import addresses
from wc_net.entrance import Entrance
from wc_net.listener import accept_for_ever, listening_sockets
from wc_net.log import log
from wc_net.socket_guard import SocketGuard
from wc_net.web.browser import MAX_MESSAGE, Browser, Program
from wc_net.web.login import Cookies
from wc_net.web.origins import Origins

_PAGES = ("/", "/join/{table}", "/watch/{table}", "/tournament/{table}", "/tv", "/tv/{table}", "/link")
_MAX_LINE, _MAX_HEADERS, _MAX_BODY = 8190, 64, 2048
_CLOSE_SECONDS = 3
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self' {socket}; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = {"X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin", "Cache-Control": "no-store"}

# aiohttp would log each malformed request with a traceback, and with its bytes, which may hold a secret.
_unheard = logging.Logger("aiohttp")
_unheard.addHandler(logging.NullHandler())


class Site(Protocol):
    """What is served."""

    files: dict[str, tuple[bytes, str]]
    """By name: the content and its type."""

    def page(self, languages: str) -> str: ...

    def door(self, languages: str, *, for_a_code: bool, wrong: bool) -> str:
        """A form for the password, or for a code that links a browser to a player."""


@dataclass(frozen=True)
class WebOptions:
    port: int
    url: URL | None = None
    proxy: addresses.Address | None = None
    request_seconds: float = 10
    heartbeat_seconds: float = 20


class WebServer:
    """The door for browsers."""

    def __init__(self, entrance: Entrance, secret: bytes, site: Site, program: Program, options: WebOptions) -> None:
        self.admission, self.sockets, self.port = entrance.admission, entrance.sockets, options.port
        self._entrance, self._site, self._program, self._options = entrance, site, program, options
        self._cookies = Cookies(self.admission.access, secret)
        self._origins = Origins(options.url, entrance.options.advertise, entrance.options.bind)
        self._listeners: list[asyncio.Task[None]] = []
        self._make_protocol: Callable[[], asyncio.Protocol]

    def url(self, address: str) -> str:
        host = f"[{address}]" if ":" in address else address
        return str(self._options.url) if self._options.url else f"http://{host}:{self.port}"

    async def start(self) -> None:
        app = web.Application(middlewares=[self._check], client_max_size=_MAX_BODY)
        for path in _PAGES:
            app.add_routes([web.get(path, self._page), web.post(path, self._log_in)])
        app.add_routes([web.get("/static/{name}", self._file), web.get("/socket", self._socket)])
        self._runner = web.AppRunner(
            app,
            access_log=None,
            logger=_unheard,
            shutdown_timeout=1,
            auto_decompress=False,
            lingering_time=0,
            max_line_size=_MAX_LINE,
            max_field_size=_MAX_LINE,
            max_headers=_MAX_HEADERS,
        )
        await self._runner.setup()
        assert self._runner.server
        self._make_protocol = self._runner.server
        listening = listening_sockets(self._entrance.options.bind, self.port, "--web PORT")
        self.port = listening[0].getsockname()[1]
        self._listeners = [asyncio.create_task(accept_for_ever(sock, partial(SocketGuard, self))) for sock in listening]
        self._entrance.advertise_web(self.url)

    async def stop(self) -> None:
        """Stop listening. `Entrance.stop` ends the guests."""
        self._program.stop()
        for listener in self._listeners:
            listener.cancel()
        await asyncio.gather(*self._listeners, return_exceptions=True)

    def protocol_for(self, guard: SocketGuard) -> asyncio.Protocol:
        guard.abort_after(self._options.request_seconds)
        return self._make_protocol()

    def refusal(self, reason: str) -> bytes:
        head = "HTTP/1.1 503 Service Unavailable\r\nContent-Type: text/plain\r\nConnection: close\r\n"
        return f"{head}Content-Length: {len(reason) + 1}\r\n\r\n{reason}\n".encode()

    def is_proxy(self, address: addresses.Address) -> bool:
        return address == self._options.proxy

    @web.middleware
    async def _check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            self._require_our_own(request)
            # An address may have been typed with a TV's remote control.
            verb, slash, rest = request.rel_url.raw_path.strip("/").partition("/")
            if verb.lower() in ("tv", "join", "watch", "tournament") and request.rel_url.raw_path != (
                tidy := f"/{verb.lower()}{slash}{rest}"
            ):
                response: web.StreamResponse = web.Response(status=302, headers={"Location": tidy})
            else:
                response = await handler(request)
        except web.HTTPException as refusal:
            response = web.Response(status=refusal.status, text=f"{refusal.text}\n")
        except (ConnectionError, web.RequestPayloadError):
            response = web.Response(status=400, text="The request was cut short, or damaged.\n")
        except Exception:
            log.exception("a browser's request failed")
            response = web.Response(status=500, text="Something went wrong on the host.\n")
        if not response.prepared:
            # Safari before 15.4 does not take 'self' to cover a WebSocket.
            host = request.headers["Host"] if response.content_type == "text/html" else "localhost"
            socket = f"{'wss' if self._origins.is_secure(host) else 'ws'}://{host}" if "[" not in host else ""
            response.headers.update(_HEADERS | {"Content-Security-Policy": _POLICY.format(socket=socket)})
            # Only the WebSocket then holds one of a guest's places.
            response.force_close()
        return response

    def _require_our_own(self, request: web.Request) -> None:
        guard, host = _guard_of(request), request.headers.get("Host", "")
        if guard.is_proxy and (refusal := guard.admit(_forwarded_for(request))):
            raise web.HTTPServiceUnavailable(text=refusal)
        if not self._origins.is_our_host(host, _address(request, "sockname")):
            self.admission.note_refusal(guard.origin, "a browser used a name that is not this host's; see --web-url")
            raise web.HTTPForbidden(text="That name is not this host's. Use the address that the host printed.")
        if not self._origins.is_our_origin(request.headers.get("Origin"), host):
            self.admission.note_refusal(guard.origin, "a request came from another site's page")
            raise web.HTTPForbidden(text="That request came from another site.")

    def _is_admitted(self, request: web.Request) -> bool:
        """A linked browser comes in for as long as one of its player's keys is invited."""
        access, key = self.admission.access, self._cookies.key(request)
        if access.is_open or self._cookies.has_the_password(request):
            return True
        return bool(key and access.keys and access.keys & self._entrance.host.keys_linked_with(key))

    def _form(self, request: web.Request, *, wrong: bool) -> web.Response:
        for_a_code = not self.admission.access.admits_browsers
        form = self._site.door(request.headers.get("Accept-Language", ""), for_a_code=for_a_code, wrong=wrong)
        return web.Response(status=403 if wrong or for_a_code else 200, text=form, content_type="text/html")

    def _grant(self, request: web.Request, response: web.Response, token: str, *, password: bool) -> web.Response:
        secure = self._origins.is_secure(request.headers["Host"])
        self._cookies.grant(token, response, secure=secure, password=password)
        return response

    async def _page(self, request: web.Request) -> web.Response:
        if not self._is_admitted(request):
            return self._form(request, wrong=False)
        page = web.Response(text=self._site.page(request.headers.get("Accept-Language", "")), content_type="text/html")
        return self._grant(
            request, page, self._cookies.token(request), password=self._cookies.has_the_password(request)
        )

    async def _log_in(self, request: web.Request) -> web.Response:
        typed = parse_qs((await request.read()).decode(errors="replace")).get("password", [""])[0]
        guard, access, token = _guard_of(request), self.admission.access, self._cookies.token(request)
        onward = str(request.rel_url)
        if access.admits_browsers:
            guard.abort_after(self._entrance.options.login_seconds)
            right = access.is_open or await self.admission.is_password(guard.origin, typed)
            guard.abort_after(self._options.request_seconds)
        else:
            right = bool(typed) and self._entrance.host.login.link_at_the_door(
                guard.origin, self._cookies.key_of(token), typed
            )
            # The code is used up, and must not follow the browser in.
            onward = "/#" if request.path == "/link" else onward
        if not right:
            return self._form(request, wrong=True)
        redirect = web.Response(status=303, headers={"Location": onward})
        return self._grant(request, redirect, token, password=bool(access.passwords))

    async def _file(self, request: web.Request) -> web.Response:
        if (file := self._site.files.get(request.match_info["name"])) is None:
            raise web.HTTPNotFound
        return web.Response(body=file[0], content_type=file[1], charset="utf-8")

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        if not self._is_admitted(request):
            raise web.HTTPUnauthorized(text="This host is private.")
        socket = web.WebSocketResponse(
            timeout=_CLOSE_SECONDS,
            autoping=False,
            heartbeat=self._options.heartbeat_seconds,
            compress=False,
            max_msg_size=MAX_MESSAGE,
        )
        # A page is never told why its socket was refused, so it asks again like this.
        if "Upgrade" not in request.headers:
            return web.Response(status=204)
        if not socket.can_prepare(request):
            raise web.HTTPBadRequest(text="That is not a WebSocket handshake.")
        guard, local = _guard_of(request), _address(request, "sockname")
        await socket.prepare(request)
        first = await socket.receive()
        if first.type is WSMsgType.TEXT:
            guard.logged_in = True
            guard.session_started()
            peer = replace(self._entrance.peer(guard.origin, self._cookies.key(request), local), is_browser=True)
            await self._serve(Browser(socket, self._entrance.host.connect(peer), peer.key, first.data))
        guard.abort_after(_CLOSE_SECONDS)
        return socket

    async def _serve(self, browser: Browser) -> None:
        # A fresh context: Textual finds the current app through it.
        program = asyncio.create_task(self._run(browser), context=contextvars.Context())
        self._entrance.tasks.add(program)
        program.add_done_callback(self._entrance.tasks.discard)
        writing = asyncio.create_task(browser.write())
        try:
            await browser.read()
        finally:
            browser.connection.close()
            browser.hang_up()
            await asyncio.wait([writing])

    async def _run(self, browser: Browser) -> None:
        try:
            await self._program.serve(browser)
        except Exception:
            log.exception("the app of a guest in a browser failed")
        finally:
            browser.connection.close()
            browser.hang_up()


def _guard_of(request: web.Request) -> SocketGuard:
    guard = request.transport and request.transport.get_protocol()
    if not isinstance(guard, SocketGuard):
        raise ConnectionResetError
    return guard


def _address(request: web.Request, end: str) -> addresses.Address:
    return addresses.parse(request.get_extra_info(end)[0])


def _forwarded_for(request: web.Request) -> addresses.Address:
    """The last is the one that the proxy added. Any before it are whatever the client claimed."""
    claimed = ",".join(request.headers.getall("X-Forwarded-For", ()))
    with suppress(ValueError):
        return addresses.parse(claimed.rpartition(",")[2].strip()) if claimed else _address(request, "peername")
    raise web.HTTPBadRequest(text="The proxy's X-Forwarded-For is not an address.")
