"""What a guest gets when their page opens its socket."""

import msgspec

from wc_net.protocol.errors import Code
from wc_net.web.browser import Browser
from wc_net.workers import Workers
from wc_tui.client.session import QUIT, Session, farewell
from wc_tui.client.settings import Settings
from wc_tui.client.tv import session_for
from wc_tui.client.visit import Visit
from wc_tui.plain.lines import MAX_LINE
from wc_tui.plain.session import PlainSession
from wc_tui.serving.ssh import run_as_a_guest
from wc_tui.web import inputs, site
from wc_tui.web.app import BrowserApp
from wc_tui.web.page_connection import PageConnection


def _message(kind: str, **fields: str) -> str:
    return msgspec.json.encode({"type": kind, **fields}).decode()


class BrowserApps:
    """The apps of a host's browsers."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._lines: dict[tuple[str | None, str], PageConnection] = {}
        self._waiting: dict[PageConnection, None] = {}

    def stop(self) -> None:
        for line in self._lines.values():
            line.give_up()

    async def serve(self, browser: Browser) -> None:
        hello = inputs.read(browser.first)
        if not isinstance(hello, inputs.Hello):
            return
        browser.send(_message("welcome", version=site.version()))
        name = browser.key, hello.page
        if name in self._lines:
            await self._lines[name].take(browser, hello)
            return
        line, destination = PageConnection(browser, self._waiting), hello.destination()
        # A TV has nothing on its screen that it would miss.
        if is_kept := bool(hello.page) and not destination.tv:
            self._lines[name] = line
        settings = Settings({"LANG": site.locale_of(hello.languages)}, in_browser=True)
        session = session_for(browser.connection, settings, destination, line.reconnect if is_kept else None)
        try:
            if hello.plain and not destination.tv:
                ending = await self._in_plain_mode(line, session)
            else:
                ending = await run_as_a_guest(lambda: BrowserApp(Visit(session, self._workers), line, hello))
            # After any other ending, the page tries again.
            if ending == Code.REPLACED:
                line.send(_message("replaced"))
            elif ending in (QUIT, Code.BANNED, Code.TURNED_AWAY, Code.ERASED):
                line.send(_message("end", text=" ".join(farewell(session, ending))))
        finally:
            self._lines.pop(name, None)
            line.end()

    async def _in_plain_mode(self, line: PageConnection, session: Session) -> str:
        plain_mode = PlainSession(session, self._workers, lambda words: line.send(_message("lines", text=words)))
        line.listen(
            lambda heard: plain_mode.type([heard.text[:MAX_LINE]]) if isinstance(heard, inputs.TextInput) else None
        )
        return await plain_mode.run()
