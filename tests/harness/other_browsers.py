"""Drives WebKit and Firefox through Selenium, since Playwright works only with its own builds of them."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.harness.processes import require_program

PHONE_WIDTH = 390
PHONE_HEIGHT = 664
# Selenium would otherwise look for drivers on the internet, and report that it had been used.
os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")
_FIREFOX_PREFERENCES = {
    # These make it a touch screen.
    "ui.primaryPointerCapabilities": 1,
    "ui.allPointerCapabilities": 1,
    "dom.w3c_touch_events.enabled": 1,
    # These keep it on loopback.
    "network.dns.forceResolve": "127.0.0.1",
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "app.update.auto": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.enabled": False,
    "toolkit.telemetry.enabled": False,
}


@contextmanager
def firefox():
    """Launch Firefox as a phone. The test is skipped if it is not installed."""
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which(require_program("firefox-esr"))
    options.add_argument("-headless")
    options.enable_bidi = True
    for name, value in _FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(shutil.which(require_program("geckodriver")))
    with webdriver.Firefox(options, service) as driver:
        viewport = {"width": PHONE_WIDTH, "height": PHONE_HEIGHT}
        driver.browsing_context.set_viewport(context=driver.current_window_handle, viewport=viewport)
        yield driver


@contextmanager
def _virtual_display():
    """Run an X server that has no screen and no TCP port, and yield its name."""
    command = [require_program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit():
    """Launch WebKitGTK in its narrowest window. It has no touch screen. The test is skipped if it is not installed."""
    driver_path = shutil.which(require_program("WebKitWebDriver"))
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    with _virtual_display() as display:
        service = WebKitService(driver_path, env=os.environ | {"DISPLAY": display, "NO_AT_BRIDGE": "1"})
        with webdriver.WebKitGTK(options, service) as driver:
            driver.set_window_size(PHONE_WIDTH, PHONE_HEIGHT + 100)
            yield driver
