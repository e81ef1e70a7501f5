"""A link makes one player of several devices: plain ssh, `join` and a browser."""

import re

import pytest

from tests.harness.browsers import DEVICES, PACE_LINE, Tab, chromium, read_qr_codes, url_of
from tests.harness.photograph import photograph
from tests.harness.processes import COMMAND, cli, make_key, press_enter, wait_for

LINK_CODE = re.compile(r"give\s+(\d\w{3}-\w{4})")


def join_arguments(host, folder):
    """Return the arguments that join this host with its key already accepted, keeping data in `folder`."""
    fingerprint = re.search(r"SHA256:\S+", host.log)[0]
    return ["join", f"127.0.0.1:{host.port}", "--data-dir", folder, "--accept-key", fingerprint]


@pytest.mark.slow
def test_ssh_join_and_a_browser_are_one_player_in_one_game(start_host, terminal, tmp_path):
    host = start_host("--web", "0")
    home = {"HOME": str(tmp_path)}
    key = make_key(tmp_path / "key")
    dana = terminal(host.ssh("dana", "join", "friday", key=key, options=["-t"])).sees("Waiting room")
    olaf = terminal(host.ssh("olaf", "join", "friday", options=["-t"])).sees("Waiting room")
    assert cli("operator", "add", "dana", "--data-dir", tmp_path / "data").returncode == 0
    dana.send("mwznkid\r")
    olaf.sees("kid")

    def until_both_see(words, other):
        press_enter([other, olaf], words)

    until_both_see("Race 1 of 3", dana)
    dana.send("sd")
    code = LINK_CODE.search(dana.sees("as a rejoin").text)[1]

    laptop = terminal([*COMMAND, *join_arguments(host, tmp_path / "new")], env=home).sees("Your name")
    laptop.send(f"4{code}\r")
    assert dana.ends() == 0
    until_both_see(PACE_LINE, laptop.sees("Race 1 of 3"))
    for keys, words in [
        ("so", "Announce"),
        ("a", "Everyone on this host"),
        ("Pizza!\r", "Refresh"),
        ("zsd", "as a rejoin"),
    ]:
        laptop.send(keys)
        laptop.sees(words)
    (link,) = read_qr_codes(photograph(laptop.sees("as a rejoin").screen))

    with chromium() as browser:
        phone = Tab(browser.new_context(**DEVICES["phone"]), link).sees(PACE_LINE)

        def step():
            olaf.send("\r")
            olaf.read(0.005)
            phone.page.keyboard.press("Enter")

        wait_for(lambda: "dana: YOUR MOVE" in phone.text, lambda: phone.text + olaf.text, step)
        assert "dana 2" not in phone.text
        assert phone.errors == []
    assert link.startswith(f"{url_of(host)}/link#")
    assert host.log.count("'dana' has added a device") == 2


def test_a_link_lets_a_browser_into_a_host_for_invited_keys_until_it_is_dropped(start_host, terminal, tmp_path):
    key = make_key(tmp_path / "key")
    host = start_host("--web", "0", "--authorized-keys", f"{key}.pub")
    dana = terminal(host.ssh("dana", "join", "friday", key=key, options=["-t"])).sees("Waiting room")
    assert "camera" not in dana.text
    dana.send("sd")
    (link,) = read_qr_codes(photograph(dana.sees("as a rejoin").screen))
    with chromium() as browser:
        phone = Tab(browser.new_context(**DEVICES["phone"]), link).sees("invited SSH keys")
        phone.tap(phone.enter).sees("you, owner")
        stranger = Tab(browser.new_context(**DEVICES["phone"]), link)
        stranger.tap(stranger.enter).sees("That code is not right")
        dana = terminal(host.ssh("dana", key=key)).sees("Waiting room")
        dana.send("sp")
        dana.sees("HeadlessChrome, Linux").send("d1y")
        wait_for(lambda: "dropped a device" in host.log, step=dana.read)
        phone.page.reload()
        phone.sees("invited SSH keys")
