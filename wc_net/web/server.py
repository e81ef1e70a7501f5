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
from wc_net.listener import accept_for_ever, listening_sockets
from wc_net.log import log
from wc_net.server_context import ServerContext
from wc_net.socket_guard import SocketGuard
from wc_net.web.browser import MAX_MESSAGE, Browser, BrowserProgram
from wc_net.web.cookies import Cookies
from wc_net.web.origins import Origins
from wc_net.web.user_agents import describe_browser

_PAGES = (
    *("/", "/lobby", "/join/{table}", "/watch/{table}", "/tournament/{table}", "/tv", "/tv/{table}", "/link"),
    *("/tutorial", "/tutorial/{lesson}", "/puzzle", "/review/{game}/{seat}"),
)
_PAGE_VERBS = {path.split("/")[1] for path in _PAGES} - {""}
_MAX_LINE = 8190
_MAX_HEADERS = 64
_MAX_BODY = 2048
_CLOSE_SECONDS = 3
_CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self' {socket}; "
    "manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_HEADERS = {"X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin", "Cache-Control": "no-store"}

# aiohttp would log each malformed request with a traceback, and with its bytes, which may hold a secret.
_silent_logger = logging.Logger("aiohttp")
_silent_logger.addHandler(logging.NullHandler())


class SiteContent(Protocol):
    """The pages and files that the server sends. `languages` is a request's Accept-Language header."""

    files: dict[str, tuple[bytes, str]]
    """The content and the media type of each static file, by its name."""

    def page(self, languages: str) -> str:
        """Return the HTML of the game's page."""

    def login_form(self, languages: str, *, for_a_code: bool, wrong: bool) -> str:
        """Return the HTML of a form that asks for the password, or for a code that links a browser to a player."""


@dataclass(frozen=True)
class WebOptions:
    """The web server's port, its public URL and trusted proxy if it has them, and its timeouts."""

    port: int
    url: URL | None = None
    proxy: addresses.Address | None = None
    request_seconds: float = 10
    heartbeat_seconds: float = 20


class WebServer:
    """The server for browsers. It runs `program` for each page that opens a WebSocket."""

    def __init__(
        self,
        server_context: ServerContext,
        secret: bytes,
        site: SiteContent,
        program: BrowserProgram,
        options: WebOptions,
    ) -> None:
        self.admission = server_context.admission
        self.sockets = server_context.sockets
        self.port = options.port
        self._server_context = server_context
        self._site = site
        self._program = program
        self._options = options
        self._cookies = Cookies(self.admission.access, secret)
        self._origins = Origins(options.url, server_context.options.advertise, server_context.options.bind)
        self._listeners: list[asyncio.Task[None]] = []
        self._make_protocol: Callable[[], asyncio.Protocol]

    def url(self, address: str) -> str:
        """Return the URL at which a browser reaches this host, given one of its addresses. --web-url overrides it."""
        host = f"[{address}]" if ":" in address else address
        return str(self._options.url) if self._options.url else f"http://{host}:{self.port}"

    async def start(self) -> None:
        """Start listening, and set `port` to the port in use. Raises ListenError if that cannot be done."""
        app = web.Application(middlewares=[self._middleware], client_max_size=_MAX_BODY)
        for path in _PAGES:
            app.add_routes([web.get(path, self._get_page), web.post(path, self._post_login)])
        app.add_routes([web.get("/static/{name}", self._get_file), web.get("/socket", self._open_socket)])
        self._runner = web.AppRunner(
            app,
            access_log=None,
            logger=_silent_logger,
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
        listening = listening_sockets(self._server_context.options.bind, self.port, "--web PORT")
        self.port = listening[0].getsockname()[1]
        self._listeners = [asyncio.create_task(accept_for_ever(sock, partial(SocketGuard, self))) for sock in listening]
        self._server_context.advertise_web(self.url)

    async def stop(self) -> None:
        """Stop listening. `ServerContext.stop` closes the connections that are open."""
        self._program.stop()
        for listener in self._listeners:
            listener.cancel()
        await asyncio.gather(*self._listeners, return_exceptions=True)

    def protocol_for(self, guard: SocketGuard) -> asyncio.Protocol:
        """Make aiohttp's protocol object for an admitted connection, which has a deadline for its request."""
        guard.abort_after(self._options.request_seconds)
        return self._make_protocol()

    def refusal(self, reason: str) -> bytes:
        """Return a whole HTTP 503 response that gives this reason."""
        head = "HTTP/1.1 503 Service Unavailable\r\nContent-Type: text/plain\r\nConnection: close\r\n"
        return f"{head}Content-Length: {len(reason) + 1}\r\n\r\n{reason}\n".encode()

    def is_proxy(self, address: addresses.Address) -> bool:
        """Return whether an address is that of the trusted proxy."""
        return address == self._options.proxy

    @web.middleware
    async def _middleware(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Check each request before its handler runs, turn errors into responses, and add the security headers."""
        try:
            self._check_request(request)
            url = request.rel_url
            canonical = url.with_path(_canonical_path(url.raw_path), encoded=True, keep_query=True)
            if canonical.raw_path != url.raw_path:
                response: web.StreamResponse = web.Response(status=302, headers={"Location": str(canonical)})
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
            self._add_security_headers(request, response)
            # Closing each HTTP connection leaves only the WebSocket counted against the guest's limit.
            response.force_close()
        return response

    def _add_security_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        """Add the fixed headers, and a Content-Security-Policy that allows only this host's files and WebSocket."""
        # Safari before 15.4 does not take 'self' to cover a WebSocket, so the policy names it.
        host = request.headers["Host"] if response.content_type == "text/html" else "localhost"
        scheme = "wss" if self._origins.is_secure(host) else "ws"
        # A policy has no way to name an IPv6 address.
        socket = "" if "[" in host else f"{scheme}://{host}"
        response.headers.update(_HEADERS)
        response.headers["Content-Security-Policy"] = _CONTENT_SECURITY_POLICY.format(socket=socket)

    def _check_request(self, request: web.Request) -> None:
        """Raise an HTTP error if a proxy's client is not admitted, or if the Host or Origin header is foreign."""
        guard = _guard_of(request)
        host = request.headers.get("Host", "")
        if guard.is_proxy:
            refusal = guard.admit(_forwarded_for(request))
            if refusal:
                raise web.HTTPServiceUnavailable(text=refusal)
        if not self._origins.is_our_host(host, _address(request, "sockname")):
            self.admission.log_refusal(guard.origin, "a browser used a name that is not this host's; see --web-url")
            raise web.HTTPForbidden(text="That name is not this host's. Use the address that the host printed.")
        if not self._origins.is_our_origin(request.headers.get("Origin"), host):
            self.admission.log_refusal(guard.origin, "a request came from another site's page")
            raise web.HTTPForbidden(text="That request came from another site.")

    def _is_admitted(self, request: web.Request) -> bool:
        """Return whether a browser may play.

        It may if the host is open, if it has given the password, or if it is linked to a player who has an invited key.
        """
        access = self.admission.access
        key = self._cookies.key(request)
        if access.is_open or self._cookies.has_the_password(request):
            return True
        return bool(key and access.keys and access.keys & self._server_context.host.keys_linked_with(key))

    def _login_form(self, request: web.Request, *, wrong: bool) -> web.Response:
        """Return the form that asks for the password, or for a link code if the host admits only invited keys."""
        for_a_code = not self.admission.access.admits_browsers
        form = self._site.login_form(request.headers.get("Accept-Language", ""), for_a_code=for_a_code, wrong=wrong)
        return web.Response(status=403 if wrong or for_a_code else 200, text=form, content_type="text/html")

    def _set_cookies(self, request: web.Request, response: web.Response, token: str, *, password: bool) -> web.Response:
        """Set an admitted browser's cookies on a response, and return that response."""
        secure = self._origins.is_secure(request.headers["Host"])
        self._cookies.grant(token, response, secure=secure, password=password)
        return response

    async def _get_page(self, request: web.Request) -> web.Response:
        """Serve the game's page, or the login form to a browser that is not admitted."""
        if not self._is_admitted(request):
            return self._login_form(request, wrong=False)
        page = web.Response(text=self._site.page(request.headers.get("Accept-Language", "")), content_type="text/html")
        return self._set_cookies(
            request, page, self._cookies.token(request), password=self._cookies.has_the_password(request)
        )

    async def _post_login(self, request: web.Request) -> web.Response:
        """Check the password or link code from the login form.

        Redirect to the game if it is right, or else ask again.
        """
        typed = parse_qs((await request.read()).decode(errors="replace")).get("password", [""])[0]
        guard = _guard_of(request)
        access = self.admission.access
        token = self._cookies.token(request)
        destination = str(request.rel_url)
        if access.admits_browsers:
            guard.abort_after(self._server_context.options.login_seconds)
            is_right = access.is_open or await self.admission.is_password(guard.origin, typed)
            guard.abort_after(self._options.request_seconds)
        else:
            is_right = bool(typed) and self._server_context.host.login.link_before_login(
                guard.origin, self._cookies.key_of(token), typed
            )
            # The code is used up, and must not follow the browser in.
            if request.path == "/link":
                destination = "/#"
        if not is_right:
            return self._login_form(request, wrong=True)
        redirect = web.Response(status=303, headers={"Location": destination})
        return self._set_cookies(request, redirect, token, password=bool(access.passwords))

    async def _get_file(self, request: web.Request) -> web.Response:
        """Serve one of the site's static files."""
        file = self._site.files.get(request.match_info["name"])
        if file is None:
            raise web.HTTPNotFound
        content, content_type = file
        return web.Response(body=content, headers={"Content-Type": content_type})

    async def _open_socket(self, request: web.Request) -> web.StreamResponse:
        """Upgrade a request to a WebSocket, and serve the page on it until it closes."""
        if not self._is_admitted(request):
            raise web.HTTPUnauthorized(text="This host is private.")
        socket = web.WebSocketResponse(
            timeout=_CLOSE_SECONDS,
            autoping=False,
            heartbeat=self._options.heartbeat_seconds,
            compress=False,
            max_msg_size=MAX_MESSAGE,
        )
        # A page is never told why its socket was refused, so it asks again with a plain request to find out.
        if "Upgrade" not in request.headers and "Sec-WebSocket-Key" not in request.headers:
            return web.Response(status=204)
        guard = _guard_of(request)
        if "Upgrade" not in request.headers:
            self.admission.log_refusal(guard.origin, "a proxy removed the Upgrade header that a WebSocket needs")
        if not socket.can_prepare(request):
            raise web.HTTPBadRequest(text="That is not a WebSocket handshake.")
        local = _address(request, "sockname")
        await socket.prepare(request)
        first = await socket.receive()
        if first.type is WSMsgType.TEXT:
            guard.logged_in = True
            guard.session_started()
            peer = self._server_context.peer(guard.origin, self._cookies.key(request), local)
            peer = replace(peer, is_browser=True, device=describe_browser(request.headers.get("User-Agent", "")))
            await self._serve(Browser(socket, self._server_context.host.connect(peer), peer.key, first.data))
        guard.abort_after(_CLOSE_SECONDS)
        return socket

    async def _serve(self, browser: Browser) -> None:
        """Start the program for a page, and carry messages both ways until its socket closes."""
        # The task gets a fresh context, since Textual finds the current app through that.
        program = asyncio.create_task(self._run(browser), context=contextvars.Context())
        self._server_context.tasks.add(program)
        program.add_done_callback(self._server_context.tasks.discard)
        writing = asyncio.create_task(browser.write_loop())
        try:
            await browser.read_loop()
        finally:
            browser.connection.close()
            browser.close()
            await asyncio.wait([writing])

    async def _run(self, browser: Browser) -> None:
        """Run the program, and then close the page's socket. A crash is logged, and ends only this guest."""
        try:
            await self._program.serve(browser)
        except Exception:
            log.exception("the app of a guest in a browser failed")
        finally:
            browser.connection.close()
            browser.close()


def _canonical_path(path: str) -> str:
    """Return a page's path with its first word in lower case and no stray slashes. Other paths are unchanged.

    An address may have been typed with a TV's remote control.
    """
    verb, slash, rest = path.strip("/").partition("/")
    if verb.lower() in _PAGE_VERBS:
        return f"/{verb.lower()}{slash}{rest}"
    return path


def _guard_of(request: web.Request) -> SocketGuard:
    """Return the guard of a request's connection. Raises ConnectionResetError if that has closed."""
    guard = request.transport and request.transport.get_protocol()
    if not isinstance(guard, SocketGuard):
        raise ConnectionResetError
    return guard


def _address(request: web.Request, end: str) -> addresses.Address:
    """Return the address of one end of a request's connection: "sockname" for ours, or "peername" for theirs."""
    return addresses.parse(request.get_extra_info(end)[0])


def _forwarded_for(request: web.Request) -> addresses.Address:
    """Return the client's address as the proxy reports it in X-Forwarded-For.

    The last address is the one that the proxy added. Any before it are whatever the client claimed.
    """
    claimed = ",".join(request.headers.getall("X-Forwarded-For", ()))
    if not claimed:
        return _address(request, "peername")
    last = claimed.rpartition(",")[2].strip()
    with suppress(ValueError):
        return addresses.parse(last)
    # Some proxies add the client's port, as in "192.0.2.1:4711" or "[2001:db8::1]:4711".
    with suppress(ValueError):
        return addresses.parse(URL.build(authority=last).host or "")
    raise web.HTTPBadRequest(text="The proxy's X-Forwarded-For is not an address.")
