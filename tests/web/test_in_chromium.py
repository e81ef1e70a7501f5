"""The page, in real Chromium, against a real host."""

import io
import itertools
import os
import re
import signal
import subprocess
import time

import pytest
from PIL import Image

from tests.harness.browsers import DEVICES, PACE_LINE, enter_name, free_port, read_qr_codes, start_game, url_of
from tests.harness.marks import slow_cases
from tests.harness.processes import ROOT, make_key, require_program, wait_for
from wc_core.components import CARDS

# A browser sends this event when its screen comes back on.
WAKE_UP = "document.dispatchEvent(new Event('visibilitychange'))"


def test_enter_alone_plays_a_whole_game_in_a_browser(host, open_tab):
    phone = enter_name(open_tab(f"{url_of(host)}/join/friday"), "Ann")
    # Add one bot, and turn the odds off to save time.
    phone.page.keyboard.type("bmoz")

    def step():
        phone.page.keyboard.press("Enter")
        phone.page.wait_for_timeout(10)

    for words in ("Race 2 of 3", "Race 3 of 3", "won race 3"):
        wait_for(lambda words=words: words in phone.text, lambda: phone.text, step)
    assert re.search(r"(wins|share the win), with \$[\d,]+!", " ".join(phone.text.split()))


@pytest.mark.slow
def test_a_phone_an_ssh_guest_and_a_tv_finish_a_game_through_a_reload_a_spell_offline_and_a_kill(
    host, open_tab, terminal, tmp_path
):
    ssh = host.ssh("bo", "join", "friday", key=make_key(tmp_path / "key"), options=["-t"])
    tv = open_tab(f"{url_of(host)}/tv/friday", "tv").sees("camera")
    (link,) = read_qr_codes(tv.page.screenshot())
    phone = enter_name(open_tab(link), "Ann")
    bo = terminal(ssh).sees("Ann")

    def play_until(*goals):
        def has_arrived(screen):
            shown = screen.text
            return any(words in shown for words in goals)

        def step():
            if not has_arrived(bo):
                bo.send("\r")
            bo.read(0.005)
            # Each tap lands far enough from the last one not to be a double tap.
            box = phone.enter.bounding_box()
            spot = next(spots)
            if not has_arrived(phone):
                phone.page.touchscreen.tap(box["x"] + spot, box["y"] + 20)

        wait_for(lambda: has_arrived(phone) and has_arrived(bo), lambda: phone.text + bo.text, step)

    spots = itertools.cycle((40, 140, 240))
    play_until(PACE_LINE)
    phone.page.reload()
    phone.sees(PACE_LINE)
    play_until("Race 2 of 3")
    phone.context.set_offline(True)
    phone.sees("Reconnecting")
    phone.context.set_offline(False)
    phone.until(lambda: "Reconnecting" not in phone.text)
    play_until("Race 3 of 3")
    host.stop(signal.SIGKILL)
    for tab in (phone, tv):
        tab.sees("Reconnecting")
    host.start()
    bo = terminal(ssh).sees("Race 3 of 3")
    for tab in (phone, tv):
        tab.until(lambda tab=tab: "Reconnecting" not in tab.text)
    # One press too many on the standings would leave them, so the fast pressing stops at the last payout.
    play_until("That was the last race", "for the winner's circle", "won race 3")

    def press_enter_slowly():
        phone.page.wait_for_timeout(500)
        bo.read(0.1)
        if "won race 3" not in phone.text:
            phone.page.keyboard.press("Enter")
        if "won race 3" not in bo.text:
            bo.send("\r")

    wait_for(lambda: "won race 3" in phone.text and "won race 3" in bo.text, step=press_enter_slowly)
    wait_for(lambda: re.search(r", with \$[\d,]+!", bo.text), lambda: bo.text, bo.read)
    verdict = re.search(r"[\w &]+ (wins|share the win), with \$[\d,]+!", bo.text)[0].strip()
    for tab in (phone, tv):
        tab.sees(verdict)
    assert "Ann" in phone.text
    assert "bot plays" not in phone.text
    assert all(url.startswith(url_of(host)) for url in phone.requests + tv.requests)


@pytest.mark.parametrize("device", ["small-phone", "sideways", "tv", *slow_cases("phone", "tablet", "laptop")])
def test_it_fits_the_device_on_an_exact_grid_with_large_named_buttons(host, open_tab, device):
    tab = open_tab(f"{url_of(host)}/join/friday", device, locale="zh-CN")
    enter_name(tab, "安 Ann 👍", "friday").page.keyboard.type("b\n")
    tab.sees("请投注")
    found = tab.page.evaluate("""() => {
        const box = each => each.getBoundingClientRect(), root = document.documentElement;
        const buttons = [...document.querySelectorAll("#controls button")].filter(each => each.offsetWidth);
        return {
            scrolls: root.scrollWidth > innerWidth || root.scrollHeight > innerHeight,
            ends: [...document.querySelectorAll("#screen div")].map(row => box(row.lastChild).right),
            grid: box(document.querySelector("canvas")).toJSON(),
            buttons: buttons.map(each => [box(each).toJSON(), each.innerText]),
            unnamed: buttons.filter(each => !each.hasAttribute("aria-keyshortcuts")).map(each => each.innerText),
            language: root.lang,
        };
    }""")
    size = DEVICES[device]["viewport"]
    grid = found["grid"]
    assert not found["scrolls"]
    assert found["unnamed"] == ["菜单"]
    assert found["language"] == "zh-CN"
    assert max(abs(end - grid["right"]) for end in found["ends"]) < 1
    assert grid["left"] >= 0
    assert grid["right"] <= size["width"]
    assert grid["width"] > size["width"] * 0.7
    for box, name in found["buttons"]:
        assert min(box["width"], box["height"]) >= 44
        assert bool(name)
        assert box["right"] <= size["width"]
        assert box["bottom"] <= size["height"]


def test_block_characters_leave_no_gaps_and_turning_the_phone_refits_the_screen(host, open_tab):
    phone = enter_name(open_tab(f"{url_of(host)}/join/friday"), "Ann").button("invite").sees("▀")
    picture = Image.open(io.BytesIO(phone.page.screenshot())).convert("L")
    assert read_qr_codes(picture) == [f"{url_of(host)}/join/friday"]
    middle = picture.crop((300, 500, 800, 900))
    assert {shade for _count, shade in middle.getcolors()} == {0, 255}
    phone.page.set_viewport_size({"width": 750, "height": 342})
    phone.until(lambda: len(phone.page.locator("#screen div").first.text_content()) > 60)


def test_a_thumb_picks_a_horse_and_a_chip_and_a_double_tap_confirms_nothing(host, open_tab):
    phone = start_game(open_tab(f"{url_of(host)}/join/friday"))
    shown = phone.text
    horse = next(card.name for card in CARDS if f" 5  {card.name} " in shown)
    phone.tap_on(horse).sees(f"Bet 2 on {horse}").tap_on("(1)").sees(f"Bet 1 on {horse}")
    phone.page.wait_for_timeout(500)
    touches = phone.context.new_cdp_session(phone.page)
    box = phone.enter.bounding_box()
    finger = [{"x": box["x"] + 50, "y": box["y"] + 20}]
    now = time.time()
    for kind, after in (("touchStart", 0), ("touchEnd", 0.04), ("touchStart", 0.2), ("touchEnd", 0.24)):
        points = finger if kind == "touchStart" else []
        touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": now + after})
    phone.sees(f"Confirm 1 on {horse}").page.wait_for_timeout(300)
    assert phone.enter.inner_text() == f"Confirm 1 on {horse}"
    assert phone.page.evaluate("visualViewport.scale") == 1
    phone.tap(phone.enter).sees("Bet 2 on")


def test_text_is_typed_in_a_real_field_that_the_keyboard_does_not_hide_and_stays_text(host, open_tab, terminal):
    phone = enter_name(open_tab(f"{url_of(host)}/join/friday"), "<img src=x>").button("chat")
    field = phone.page.get_by_label("Say:")
    field.tap()
    rows = phone.page.locator("#screen div").count()
    phone.page.set_viewport_size({"width": 390, "height": 330})
    composing = phone.context.new_cdp_session(phone.page)
    composing.send("Input.imeSetComposition", {"text": "nihao", "selectionStart": 5, "selectionEnd": 5})
    composing.send("Input.insertText", {"text": "你好"})
    phone.page.keyboard.type(" <b>all</b>")
    box = field.bounding_box()
    assert box["y"] + box["height"] <= 330
    assert phone.page.locator("#screen div").count() == rows
    phone.page.set_viewport_size(DEVICES["phone"]["viewport"])
    phone.tap(phone.enter).sees("<<img src=x>> 你好 <b>all</b>")
    terminal(host.ssh("bo", "join", "friday", options=["-t"])).sees("你好 <b>all</b>")
    assert phone.page.locator("img, b").count() == 0


def test_on_a_laptop_keys_work_as_over_ssh_however_fast_they_come(host, open_tab):
    laptop = open_tab(url_of(host), "laptop")
    laptop.page.locator("input:focus").wait_for()
    laptop.page.keyboard.type("2pac\n")
    laptop.sees("Lobby").page.keyboard.type("nquiz 1\n")
    laptop.sees("Waiting room").page.keyboard.type("".join(f"tquick words {n}?\n" for n in range(4)) + "b?")
    laptop.sees("Payout table").page.keyboard.press("Escape")
    for words in ("Dusty", *(f"<2pac> quick words {n}?" for n in range(4))):
        laptop.sees(words)
    assert laptop.page.url.endswith("/join/quiz-1")
    laptop.page.keyboard.press("Control+c")
    laptop.sees("Leave?").page.keyboard.press("y")
    laptop.sees("Thanks for playing").page.get_by_role("button", name="Play here").click()
    laptop.until(lambda: "Thanks" not in laptop.text and "Connecting" not in laptop.text)


COUNT_SOUNDS_AND_VIBRATIONS = """
window.vibrations = []; window.notes = 0;
navigator.vibrate = pattern => vibrations.push(pattern);
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); };
"""


def test_your_turn_is_in_the_title_with_a_vibration_and_a_sound_if_wanted(host, open_tab):
    phone = open_tab(
        f"{url_of(host)}/join/friday", prepare=lambda context: context.add_init_script(COUNT_SOUNDS_AND_VIBRATIONS)
    )
    enter_name(phone, "Ann").button("sound").page.keyboard.press("b")
    assert phone.page.title() == "Winner's Circle"
    assert phone.page.evaluate("vibrations.length") == 0
    notes_before = phone.page.evaluate("notes")
    phone.tap(phone.enter).sees("YOUR BET").until(lambda: "Your turn" in phone.page.title())
    assert phone.page.evaluate("vibrations.length") == 1
    assert phone.page.evaluate("notes") > notes_before


def test_the_tv_has_no_buttons_takes_no_seat_and_can_make_sounds(start_host, open_tab):
    host = start_host("--web", "0", "--speed", "fast")
    phone = start_game(
        open_tab(
            f"{url_of(host)}/join/friday", prepare=lambda context: context.add_init_script(COUNT_SOUNDS_AND_VIBRATIONS)
        )
    )
    tv = open_tab(f"{url_of(host)}/tv", beside=phone).sees("Race 1 of 3")
    assert [button.inner_text() for button in tv.page.get_by_role("button").all()] == ["sound"]
    tv.page.get_by_role("button").tap()
    notes_before = tv.page.evaluate("notes")

    def step():
        phone.page.keyboard.press("Enter")
        tv.page.wait_for_timeout(350)

    wait_for(lambda: tv.page.evaluate("notes") > notes_before + 9, lambda: tv.text, step)
    assert "somewhere else" not in phone.text


@pytest.mark.parametrize("asleep", [False, *slow_cases(True)])
def test_a_second_tab_takes_the_seat_and_the_first_does_not_fight(host, open_tab, asleep):
    first = start_game(open_tab(f"{url_of(host)}/join/friday"))
    if asleep:
        # The first tab cannot reconnect while its WebSocket does nothing.
        first.page.evaluate("WebSocket = class { close() {} }; WebSocket.prototype.send = () => {}; 0")
        host.stop(signal.SIGKILL)
        host.start()
    second = open_tab(url_of(host), beside=first).sees("YOUR BET")
    first.sees("somewhere else, so your seat is there").page.evaluate(WAKE_UP)
    second.tap(second.enter).sees("Confirm")
    assert "your seat is there" in first.text
    if not asleep:
        first.page.get_by_role("button", name="Play here").tap()
        second.sees("your seat is there")


def test_a_socket_that_is_open_but_dead_is_noticed_on_waking(host, open_tab):
    phone = start_game(open_tab(f"{url_of(host)}/join/friday"))
    host.process.send_signal(signal.SIGSTOP)
    try:
        phone.page.evaluate(WAKE_UP)
        phone.sees("Reconnecting")
    finally:
        host.process.send_signal(signal.SIGCONT)
    phone.until(lambda: "Reconnecting" not in phone.text)
    phone.tap(phone.enter).sees("Confirm")


def test_a_screen_reader_is_offered_plain_mode(host, open_tab):
    tab = open_tab(f"{url_of(host)}/join/friday", "laptop")
    tab.page.get_by_role("link", name="Plain mode").press("Enter")
    for question, answer in [("Type your name", "Ann"), ("Waiting room", "bot"), ("Dusty", ""), ("Your bet", "3 2")]:
        tab.page.get_by_role("log").get_by_text(question).first.wait_for()
        tab.page.get_by_label("Your answer").fill(answer)
        tab.page.keyboard.press("Enter")
    tab.sees("It is final")


def test_behind_the_documented_proxy_a_friend_gives_the_password_and_joins_a_private_table(
    start_host, open_tab, tmp_path
):
    recipe = (ROOT / "docs/browsers.md").read_text()
    proxy_port = free_port()
    web_port = free_port()
    (tmp_path / "password.txt").write_text("sesame\n")
    recipe = recipe.replace("game.example.org", f"localhost:{proxy_port}")
    flags = re.search(r"winners-circle host (.*--web-url.*)", recipe)[1]
    host = start_host(*flags.replace("--web ", f"--web {web_port} ").split())
    site = re.search(r"```caddyfile\n(.*?)```", recipe, re.DOTALL)[1]
    # These make Caddy sign its own certificate, and listen on loopback only.
    local_options = "admin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1"
    (tmp_path / "Caddyfile").write_text(f"{{\n{local_options}\n}}\n" + site.replace("2280", str(web_port)))
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))
    with (tmp_path / "caddy.log").open("w") as log:
        proxy = subprocess.Popen([require_program("caddy"), "run"], cwd=tmp_path, env=os.environ | homes, stderr=log)
    try:
        wait_for(lambda: "certificate obtained" in (tmp_path / "caddy.log").read_text())

        def log_in(url):
            tab = open_tab(url, ignore_https_errors=True)
            tab.page.get_by_label("password").fill("sesame")
            tab.page.keyboard.press("Enter")
            return tab.sees("Your name")

        ann = enter_name(log_in(url_of(host)), "Ann", "Lobby")
        ann.page.keyboard.type("psecret\n")
        ann.sees("Waiting room").button("invite").sees("▀")
        (link,) = read_qr_codes(ann.page.screenshot())
        enter_name(log_in(link), "Bo").sees("Ann")
        assert link.startswith(f"https://localhost:{proxy_port}/join/secret#")
        assert [cookie["secure"] for cookie in ann.context.cookies()] == [True, True]
    finally:
        proxy.kill()
        proxy.wait()


RECORD_SOCKETS = (
    "window.sockets = []; WebSocket = class extends WebSocket { constructor(url) { super(url); sockets.push(this); } };"
)


def lock_the_screen(phone):
    """Close the page's socket as a locked phone does, and wait for it to reconnect. It needs `RECORD_SOCKETS`."""
    opened = phone.page.evaluate("sockets.at(-1).close(), sockets.length")
    phone.until(lambda: phone.page.evaluate("sockets.length") > opened and "Reconnecting" not in phone.text)


def test_a_locked_screen_loses_no_name_tutorial_or_draft(host, open_tab):
    phone = open_tab(url_of(host), prepare=lambda context: context.add_init_script(RECORD_SOCKETS))
    phone.page.locator("input:focus").fill("An")
    lock_the_screen(phone.sees("name: An"))
    phone.until(lambda: phone.page.locator("input").input_value() == "An")
    enter_name(phone, "Ann", "Lobby").page.keyboard.type("t")
    phone.sees("1/21").page.keyboard.press("Enter")
    lock_the_screen(phone.sees("2/21"))
    phone.sees("2/21").page.keyboard.type("zchalf a")
    lock_the_screen(phone.sees("Say: half a"))
    phone.page.keyboard.type(" line\n")
    phone.sees("<Ann> half a line")


def test_a_swipe_scrolls_and_a_tap_picks_a_language_and_raises_the_keyboard(host, open_tab):
    phone = open_tab(f"{url_of(host)}/JOIN/friday/").tap_on("Your name")
    assert phone.page.evaluate("document.activeElement.id") == "field"
    phone.tap_on("简").sees("欢迎").tap_on("English").sees("Welcome").button("help").sees("three races")
    touches = phone.context.new_cdp_session(phone.page)
    for kind, y in (("touchStart", 480), *(("touchMove", y) for y in range(460, 60, -20))):
        touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": 200, "y": y}]})
        phone.page.wait_for_timeout(30)
    phone.until(lambda: "three races" not in phone.text)


def test_a_rejoin_code_given_in_a_new_browser_outlasts_a_reload(host, open_tab, terminal):
    ann = terminal(host.ssh("ann", "join", "friday", options=["-t"])).sees("rejoin code is")
    code = re.search(r"\d\w{3}-\w{4}", ann.text.replace("\n", ""))[0]
    phone = enter_name(open_tab(url_of(host)), code)
    phone.page.reload()
    phone.sees("you, owner")


def test_a_phone_enters_a_tournament_by_its_link_and_finds_its_table_after_a_reload(host, open_tab, terminal):
    boss = terminal(host.ssh("boss", "plain", options=["-t"]), size=(200, 99)).sees("Type your name")
    boss.send("\rorganise Cup\rbot\rbot\rbot\r")
    link = re.search(r"http\S+/tournament/cup", boss.sees("has 3").text)[0]
    phone = enter_name(open_tab(link), "Ann", "Entries are open")
    boss.sees("Entrants: 4").send("start\r")
    phone.sees("YOUR BET").page.reload()
    assert phone.sees("YOUR BET").page.url == link
