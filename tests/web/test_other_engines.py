"""The page in WebKit and in Firefox, against a real host."""

import itertools
import re
import time

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

from tests.harness.browsers import url_of
from tests.harness.other_browsers import firefox, webkit
from tests.harness.processes import wait_for

pytestmark = pytest.mark.slow

# Each click lands far enough from the last one not to be the second of a double tap.
CLICK_OFFSETS = (-90, 0, 90)
GRID_AND_ROW_ENDS = """
const right = element => element.getBoundingClientRect().right;
const rows = [...document.querySelectorAll("#screen div")];
return [right(document.querySelector("canvas")), rows.map(row => right(row.lastChild))];
"""


def text_of(driver):
    return driver.execute_script("return document.body.innerText")


def wait_to_see(driver, words, step=lambda: time.sleep(0.05)):
    """Call `step` until these words are on the page."""
    wait_for(lambda: words in text_of(driver), lambda: text_of(driver), step)


@pytest.mark.parametrize("launch", [webkit, firefox], ids=lambda launch: launch.__name__)
def test_the_large_button_plays_a_whole_game_on_an_exact_grid(host, launch):
    with launch() as driver:
        driver.get(f"{url_of(host)}/join/friday")
        wait_to_see(driver, "Your name")
        field = driver.find_element(By.ID, "field")
        wait_for(field.is_displayed)
        field.send_keys("Ann", Keys.ENTER)
        wait_to_see(driver, "Waiting room")
        grid_end, row_ends = driver.execute_script(GRID_AND_ROW_ENDS)
        assert grid_end <= driver.execute_script("return innerWidth")
        assert max(abs(end - grid_end) for end in row_ends) < 1
        # Add one bot, and turn the odds off to save time.
        ActionChains(driver).send_keys("bmoz").perform()
        button = driver.find_element(By.ID, "enter")
        offsets = itertools.cycle(CLICK_OFFSETS)

        def click():
            ActionChains(driver, duration=0).move_to_element_with_offset(button, next(offsets), 0).click().perform()

        # Each stage has a time limit of its own.
        for words in ("Race 2 of 3", "Race 3 of 3", "won race 3"):
            wait_to_see(driver, words, click)
        assert re.search(r"(wins|share the win), with \$[\d,]+!", " ".join(text_of(driver).split()))
