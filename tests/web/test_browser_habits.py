"""The page does what a phone's user expects of any page: Back, reloads, text size and the home screen."""

import re

import pytest

from tests.harness.browsers import enter_name, start_game, url_of
from tests.harness.marks import slow_cases

ROW_HEIGHT = "document.querySelector('#screen div').getBoundingClientRect().height"


def press_back(tab):
    """Press the browser's Back button, and return the tab."""
    tab.page.evaluate("setTimeout(() => history.back())")
    return tab


def wait_for_depth(tab, depth):
    """Wait until the browser's history has this many entries for the game's steps back, and return the tab."""
    tab.page.wait_for_function("depth => history.state && history.state.depth === depth", arg=depth)
    return tab


def test_back_closes_a_dialog_then_ends_the_tutorial_and_asks_before_leaving_a_seat(host, open_tab):
    phone = enter_name(open_tab(url_of(host)), "Ann", "Lobby")
    phone.tap_on("Tutorial").sees("1/21").button("help").sees("Help")
    press_back(wait_for_depth(phone, 2)).until(lambda: "Help" not in phone.text)
    press_back(phone.sees("1/21")).sees("Lobby")
    phone.tap_on("Play with the others").sees("Waiting room")
    press_back(wait_for_depth(phone, 1)).sees("Leave?").tap_on("Go to the lobby").sees("Lobby")
    wait_for_depth(phone, 0)
    assert phone.page.url.endswith("/lobby")


def test_a_reload_keeps_the_lesson_of_the_tutorial(host, open_tab):
    phone = enter_name(open_tab(f"{url_of(host)}/tutorial/9"), "Ann", "9/21")
    phone.sees("Move Citation").tap(phone.enter).sees("10/21")
    phone.until(lambda: phone.page.url.endswith("/tutorial/10"))
    phone.page.reload()
    phone.sees("10/21").sees("Roll the die")


def test_a_reload_stays_in_the_lobby_although_a_seat_is_kept(host, open_tab):
    phone = start_game(open_tab(f"{url_of(host)}/join/friday"))
    phone.button("leave").tap_on("Go to the lobby").sees("Lobby")
    phone.until(lambda: phone.page.url.endswith("/lobby"))
    phone.page.reload()
    assert "Lobby" in phone.sees("YOUR TURN").text


@pytest.mark.parametrize("device", ["small-phone", "sideways", *slow_cases("phone", "tablet")])
def test_two_rows_are_36_pixels_high_on_any_touch_screen(host, open_tab, device):
    phone = open_tab(url_of(host), device).sees("Your name")
    assert round(2 * phone.page.evaluate(ROW_HEIGHT)) >= 36


@pytest.mark.parametrize("device", ["phone", "tablet"])
def test_larger_text_has_fewer_rows_and_outlasts_a_reload(host, open_tab, device):
    phone = start_game(open_tab(f"{url_of(host)}/join/friday", device))
    rows = phone.page.locator("#screen div")
    usual_rows = rows.count()
    usual_height = phone.page.evaluate(ROW_HEIGHT)
    phone.button(re.compile("text size")).until(lambda: rows.count() < usual_rows)
    phone.page.reload()
    phone.sees("YOUR BET")
    assert phone.page.evaluate(ROW_HEIGHT) > 1.15 * usual_height


def test_turning_the_phone_with_the_keyboard_up_closes_the_keyboard_and_keeps_the_text_large(host, open_tab):
    phone = enter_name(open_tab(f"{url_of(host)}/join/friday"), "Ann").button("chat")
    phone.page.locator("input:focus").wait_for()
    phone.page.set_viewport_size({"width": 750, "height": 140})
    phone.until(lambda: phone.page.evaluate("document.activeElement.id") != "field")
    phone.page.set_viewport_size({"width": 750, "height": 342})
    phone.until(lambda: round(phone.page.evaluate(ROW_HEIGHT)) == 18)


def test_sideways_the_chat_field_leaves_the_last_row_in_view(host, open_tab):
    phone = enter_name(open_tab(f"{url_of(host)}/join/friday", "sideways"), "Ann").button("chat").sees("Say:")
    field = phone.page.locator("input:focus").bounding_box()
    last_row = phone.page.locator("#screen div").last.bounding_box()
    assert last_row["y"] + last_row["height"] <= field["y"]


def test_the_manifest_has_a_name_and_icons_that_load(host, open_tab):
    phone = open_tab(url_of(host)).sees("Your name")
    answer = phone.context.new_cdp_session(phone.page).send("Page.getAppManifest")
    assert answer["errors"] == []
    assert answer["manifest"]["name"] == "Winner's Circle"
    types = [phone.context.request.get(icon["url"]).headers["content-type"] for icon in answer["manifest"]["icons"]]
    assert types == ["image/png", "image/png"]


def test_a_tv_asks_for_a_wake_lock(host, open_tab):
    script = "navigator.wakeLock.request = async (kind) => { window.lock = kind; }"
    tv = open_tab(f"{url_of(host)}/tv", "tv", prepare=lambda context: context.add_init_script(script))
    assert tv.sees("camera").page.evaluate("window.lock") == "screen"


def test_a_browser_that_cannot_parse_the_script_is_told_that_it_is_too_old(host, open_tab):
    def break_a_script(context):
        context.route("**/grid.js", lambda route: route.fulfill(body="new syntax here", content_type="text/javascript"))

    tab = open_tab(url_of(host), prepare=break_a_script).sees("too old")
    tab.errors.clear()
    assert "Connecting" not in tab.text


def test_a_socket_that_never_opens_on_a_host_that_answers_is_explained(host, open_tab):
    script = """WebSocket = class {
        static OPEN = 1;
        constructor() { setTimeout(() => this.onclose()); }
        close() {}
    };"""
    tab = open_tab(url_of(host), prepare=lambda context: context.add_init_script(script))
    assert "WebSocket" in tab.sees("Upgrade header").text


def test_after_quitting_back_leaves_the_page(host, open_tab):
    phone = enter_name(open_tab(f"{url_of(host)}/join/friday"), "Ann")
    wait_for_depth(phone, 1).button("leave").tap_on("Quit").sees("Thanks for playing")
    press_back(wait_for_depth(phone, 0)).page.wait_for_url("about:blank")
    assert phone.text == ""
