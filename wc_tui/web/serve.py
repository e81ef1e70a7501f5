"""Running an app for each page that opens a WebSocket."""

import msgspec

from wc_net.protocol.errors import Code
from wc_net.web.browser import Browser
from wc_net.workers import Workers
from wc_tui.client.app_state import AppState
from wc_tui.client.base_session import QUIT
from wc_tui.client.session import Session, farewell
from wc_tui.client.settings import Settings
from wc_tui.client.tv import session_for
from wc_tui.plain.lines import MAX_LINE
from wc_tui.plain.session import PlainSession
from wc_tui.serving.ssh import run_guest_app
from wc_tui.text.i18n import language_of_browser
from wc_tui.web import inputs, site
from wc_tui.web.app import BrowserApp
from wc_tui.web.page_connection import PageConnection

# After any other ending, the page connects again by itself.
_FINAL_ENDINGS = (QUIT, Code.REPLACED, Code.BANNED, Code.TURNED_AWAY, Code.ERASED)


class BrowserApps:
    """Runs the app, or plain mode, for each of a host's pages."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        # These are the pages that can reconnect to their app, by their browser's key and their own id.
        self._resumable: dict[tuple[str | None, str], PageConnection] = {}
        self._disconnected: dict[PageConnection, None] = {}

    def stop(self) -> None:
        """Stop waiting for pages to reconnect, because the host is stopping."""
        for page in self._resumable.values():
            page.stop_waiting()

    async def serve(self, browser: Browser) -> None:
        """Serve one socket: give it back the app that its page had, or else run a new app until that ends."""
        hello = inputs.read(browser.first_message)
        if not isinstance(hello, inputs.HelloInput):
            return
        browser.send(_encode_message("welcome", version=site.version()))
        page_key = (browser.key, hello.page)
        if page_key in self._resumable:
            await self._resumable[page_key].use_socket(browser, hello)
            return
        page = PageConnection(browser, self._disconnected)
        destination = hello.destination()
        # A TV starts afresh, since it has nothing on its screen that it would miss.
        is_resumable = bool(hello.page) and not destination.tv
        if is_resumable:
            self._resumable[page_key] = page
        environment = {"LANG": language_of_browser(hello.languages), "TZ": hello.zone}
        settings = Settings(environment, in_browser=True, is_touch=hello.touch and not hello.plain)
        session = session_for(browser.connection, settings, destination, page.reconnect if is_resumable else None)
        try:
            if hello.plain and not destination.tv:
                ending = await self._run_plain_mode(page, session)
            else:
                ending = await run_guest_app(lambda: BrowserApp(AppState(session, self._workers), page, hello))
            _send_ending(page, session, ending)
        finally:
            self._resumable.pop(page_key, None)
            page.close()

    async def _run_plain_mode(self, page: PageConnection, session: Session) -> str:
        """Run plain mode on a page, and return the code that says why it ended."""

        def write(text: str) -> None:
            page.send(_encode_message("lines", text=text))

        def handle_input(page_input: inputs.PageInput) -> None:
            if isinstance(page_input, inputs.TextInput):
                plain_mode.type([page_input.text[:MAX_LINE]])

        plain_mode = PlainSession(session, self._workers, write)
        page.listen(handle_input)
        return await plain_mode.run()


def _send_ending(page: PageConnection, session: Session, ending: str) -> None:
    """Tell the page why its session ended, if it should not connect again by itself."""
    if ending in _FINAL_ENDINGS:
        page.send(_encode_message("end", text=" ".join(farewell(session, ending))))


def _encode_message(kind: str, **fields: str) -> str:
    """Return a message for the page, as JSON."""
    return msgspec.json.encode({"type": kind, **fields}).decode()
