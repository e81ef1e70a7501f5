"""Drives real Chromium, set up as a phone, a laptop or a TV."""

import io
import re
import shutil
import socket
from contextlib import contextmanager

import zxingcpp
from PIL import Image
from playwright.sync_api import TimeoutError, sync_playwright

from tests.harness.processes import WAIT_SECONDS, require_program, wait_for

TOUCH = {"is_mobile": True, "has_touch": True}
DEVICES = {
    "phone": {"viewport": {"width": 390, "height": 664}, "device_scale_factor": 3, **TOUCH},
    "small-phone": {"viewport": {"width": 320, "height": 454}, "device_scale_factor": 2, **TOUCH},
    "sideways": {"viewport": {"width": 750, "height": 342}, "device_scale_factor": 2.625, **TOUCH},
    "tablet": {"viewport": {"width": 820, "height": 1106}, "device_scale_factor": 2, **TOUCH},
    "laptop": {"viewport": {"width": 1366, "height": 680}},
    "tv": {"viewport": {"width": 1920, "height": 1080}},
}
_LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
# The page would treat a tap that came sooner than this as the second half of a double tap.
BETWEEN_TAPS_MS = 480
# Only the race draws this, and only until a horse has taken the pace chip.
PACE_LINE = "┊"


@contextmanager
def chromium():
    """Launch Chromium, able to reach only this machine. The test is skipped if it is not installed."""
    # The headless shell is the same engine, and takes a third less time.
    program = shutil.which("chromium-headless-shell") or shutil.which(require_program("chromium"))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=[_LOOPBACK_ONLY, "--disable-quic"])
        yield browser
        browser.close()


def url_of(host):
    """Return the web address that a host process has printed."""
    return re.search(r"https?://\S+", host.log)[0]


def read_qr_codes(picture):
    """Return the text of each QR code in a picture, which is a Pillow image or an image file's bytes."""
    if isinstance(picture, bytes):
        picture = Image.open(io.BytesIO(picture))
    return [code.text for code in zxingcpp.read_barcodes(picture, formats=zxingcpp.BarcodeFormat.QRCode)]


class Tab:
    """A browser tab, with the script errors that it has had and the addresses that it has requested."""

    def __init__(self, context, url):
        self.context = context
        self.page = context.new_page()
        self.errors = []
        self.requests = []
        self.page.set_default_timeout(WAIT_SECONDS * 1000)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note_policy_violation)
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.goto(url)
        self.enter = self.page.locator("#enter")

    def _note_policy_violation(self, message):
        """Count a console message as an error if it is about the Content Security Policy."""
        if "Policy" in message.text:
            self.errors.append(message.text)

    @property
    def text(self):
        """Return the page's visible text."""
        return self.page.evaluate("document.body ? document.body.innerText : ''")

    def until(self, condition):
        """Wait until `condition` returns something true, and return that."""
        return wait_for(condition, lambda: self.text, lambda: self.page.wait_for_timeout(10))

    def sees(self, words):
        """Wait until these words are on the page, and return the tab."""
        script = "words => document.body && document.body.innerText.includes(words)"
        try:
            self.page.wait_for_function(script, arg=words, polling=20)
        except TimeoutError:
            raise AssertionError(f"{words!r} is not on\n{self.text}") from None
        return self

    def tap(self, locator):
        """Tap an element, after waiting long enough that this is not a double tap."""
        self.page.wait_for_timeout(BETWEEN_TAPS_MS)
        locator.tap()
        return self

    def button(self, name):
        """Tap the button with this name, opening the menu first if the button is in it."""
        button = self.page.get_by_role("button", name=name, exact=True, include_hidden=True)
        if not button.is_visible():
            self.page.get_by_role("button", name="menu", exact=True).tap()
        return self.tap(button)

    def place_of(self, words):
        """Return the [x, y] of the middle of these words on the screen, in CSS pixels."""
        return self.page.evaluate(
            """words => {
                const row = [...document.querySelectorAll("#screen div")].find(d => d.textContent.includes(words));
                // The words may run over several spans.
                const characters = [...row.children].flatMap(
                    span => span.textContent.split("").map((_, at) => [span.firstChild, at])
                );
                const range = document.createRange(), first = row.textContent.indexOf(words);
                const [node, last] = characters[first + words.length - 1];
                range.setStart(...characters[first]);
                range.setEnd(node, last + 1);
                const box = range.getBoundingClientRect();
                return [box.x + box.width / 2, box.y + box.height / 2];
            }""",
            words,
        )

    def tap_on(self, words):
        """Wait for these words to be on the screen, and tap them."""
        self.sees(words).page.wait_for_timeout(BETWEEN_TAPS_MS)
        self.page.touchscreen.tap(*self.place_of(words))
        return self


def free_port():
    """Return a port on loopback that nothing is using."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def enter_name(tab, name, goal="Waiting room"):
    """Give this name on the welcome screen, wait for the words in `goal`, and return the tab."""
    tab.page.locator("input:focus").fill(name)
    tab.page.keyboard.press("Enter")
    return tab.sees(goal)


def start_game(tab):
    """Join as Ann, start a game against one bot, and return the tab when it is her turn to bet."""
    enter_name(tab, "Ann").page.keyboard.type("b\n")
    return tab.sees("YOUR BET")
