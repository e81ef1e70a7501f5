"""A password goes only to a host whose key was checked."""

import re

import pytest

import wc_net
from tests.harness.processes import COMMAND
from wc_net.admission import Access, Admission


@pytest.fixture
def passwords_received(monkeypatch):
    """Provide a list that collects every password that a host in this process is given."""
    received = []
    is_password = Admission.is_password

    async def note_and_check(admission, origin, typed):
        received.append(typed)
        return await is_password(admission, origin, typed)

    monkeypatch.setattr(Admission, "is_password", note_and_check)
    return received


@pytest.mark.parametrize("fingerprint", [None, "SHA256:other"])
async def test_a_program_sends_no_password_to_an_unchecked_host_and_is_told_its_key(
    serve, passwords_received, fingerprint
):
    harness = await serve(access=Access(passwords=("oats",)))
    with pytest.raises(wc_net.ConnectionFailed, match=re.escape(harness.server.fingerprint)) as failure:
        await wc_net.connect("127.0.0.1", harness.port, name="x", password="oats", fingerprint=fingerprint).__aenter__()
    assert failure.value.code == "host-key"
    assert failure.value.detail == harness.server.fingerprint
    assert passwords_received == []


async def test_a_program_with_the_fingerprint_gives_its_password(serve, passwords_received):
    harness = await serve(access=Access(passwords=("oats",)))
    as_printed = f"{harness.server.fingerprint} (ED25519)"
    async with wc_net.connect("127.0.0.1", harness.port, name="x", password="oats", fingerprint=as_printed):
        assert passwords_received == ["oats"]


@pytest.mark.parametrize("is_in_the_environment", [False, True])
def test_a_tv_shows_the_key_before_it_asks_for_or_sends_a_password(
    start_host, terminal, tmp_path, is_in_the_environment
):
    password = {"WINNERS_CIRCLE_PASSWORD": "oats"}
    host = start_host(env=password)
    command = [*COMMAND, "join", f"127.0.0.1:{host.port}", "--tv", "--data-dir", tmp_path / "mine"]
    tv = terminal(command, env={"HOME": str(tmp_path)} | (password if is_in_the_environment else {}))
    tv.sees("Press Enter to accept")
    assert re.search(r"SHA256:\S+", host.log)[0] in tv.text
    assert "password" not in tv.text
    assert "joined" not in host.log
    assert not (tmp_path / "mine/known_hosts.json").exists()
    tv.send("\r")
    if not is_in_the_environment:
        tv.sees("This host's password").send("oats\r")
    tv.sees("To play, type")
