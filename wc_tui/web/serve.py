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
from wc_tui.terminal.serve import run_as_a_guest
from wc_tui.web import inputs, site
from wc_tui.web.app import PONG, BrowserApp


def _send(browser: Browser, kind: str, **fields: str) -> None:
    browser.send(msgspec.json.encode({"type": kind, **fields}).decode())


async def _in_plain_mode(browser: Browser, session: Session) -> str:
    plain_mode = PlainSession(session, lambda words: _send(browser, "lines", text=words))

    def hear(message: str) -> None:
        match inputs.read(message):
            case inputs.Ping():
                browser.send(PONG)
            case inputs.Text(text):
                plain_mode.type([text[:MAX_LINE]])

    browser.listen(hear)
    return await plain_mode.run()


async def serve(workers: Workers, browser: Browser) -> None:
    hello = inputs.read(browser.first)
    if not isinstance(hello, inputs.Hello):
        return
    _send(browser, "welcome", version=site.version())
    settings, destination = Settings({"LANG": site.locale_of(hello.languages)}, in_browser=True), hello.destination()
    session = session_for(browser.connection, settings, destination)
    if hello.plain and not destination.tv:
        ending = await _in_plain_mode(browser, session)
    else:
        ending = await run_as_a_guest(lambda: BrowserApp(Visit(session, workers), browser, hello))
    # After any other ending, the page tries again.
    if ending == Code.REPLACED:
        _send(browser, "replaced")
    elif ending == QUIT:
        _send(browser, "end", text=" ".join(farewell(session, ending)))
