"""Real Chromium, as a phone, a laptop or a TV."""

import io
import re
import shutil
from contextlib import contextmanager

import zxingcpp
from PIL import Image
from playwright.sync_api import TimeoutError, sync_playwright

from tests.harness.processes import PATIENCE, need, wait_for

TOUCH = {"is_mobile": True, "has_touch": True}
DEVICES = {
    "phone": {"viewport": {"width": 390, "height": 664}, "device_scale_factor": 3, **TOUCH},
    "small-phone": {"viewport": {"width": 320, "height": 454}, "device_scale_factor": 2, **TOUCH},
    "sideways": {"viewport": {"width": 750, "height": 342}, "device_scale_factor": 2.625, **TOUCH},
    "tablet": {"viewport": {"width": 820, "height": 1106}, "device_scale_factor": 2, **TOUCH},
    "laptop": {"viewport": {"width": 1366, "height": 680}},
    "tv": {"viewport": {"width": 1920, "height": 1080}},
}
_NOTHING_ELSE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
# The page takes a second tap that comes sooner for half of a double tap.
BETWEEN_TAPS = 480


@contextmanager
def chromium():
    # The headless shell is the same engine, and takes a third less time.
    program = shutil.which("chromium-headless-shell") or shutil.which(need("chromium"))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=[_NOTHING_ELSE, "--disable-quic"])
        yield browser
        browser.close()


def url_of(host):
    return re.search(r"https?://\S+", host.log)[0]


def scanned(picture):
    """What a camera would read from a picture."""
    picture = Image.open(io.BytesIO(picture)) if isinstance(picture, bytes) else picture
    return [code.text for code in zxingcpp.read_barcodes(picture, formats=zxingcpp.BarcodeFormat.QRCode)]


class Tab:
    def __init__(self, context, url):
        self.context, self.page, self.errors, self.requests = context, context.new_page(), [], []
        self.page.set_default_timeout(PATIENCE * 1000)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda line: self.errors.append(line.text) if "Policy" in line.text else None)
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.goto(url)
        self.enter = self.page.locator("#enter")

    @property
    def text(self):
        return self.page.evaluate("document.body ? document.body.innerText : ''")

    def until(self, condition):
        return wait_for(condition, lambda: self.text, lambda: self.page.wait_for_timeout(10))

    def sees(self, words):
        script = "words => document.body && document.body.innerText.includes(words)"
        try:
            self.page.wait_for_function(script, arg=words, polling=20)
        except TimeoutError:
            raise AssertionError(f"{words!r} is not on\n{self.text}") from None
        return self

    def tap(self, locator):
        self.page.wait_for_timeout(BETWEEN_TAPS)
        locator.tap()
        return self

    def button(self, name):
        button = self.page.get_by_role("button", name=name, exact=True, include_hidden=True)
        if not button.is_visible():
            self.page.get_by_role("button", name="menu", exact=True).tap()
        return self.tap(button)

    def place_of(self, words):
        """The middle of where these words are on the screen."""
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
        self.sees(words).page.wait_for_timeout(BETWEEN_TAPS)
        self.page.touchscreen.tap(*self.place_of(words))
        return self
