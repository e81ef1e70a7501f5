"""Logging in over SSH with keys and passwords: who is admitted, and as which player."""

import asyncio
from types import SimpleNamespace

import asyncssh
import pytest

from tests.harness.processes import make_key
from tests.harness.ssh import key_of, open_window
from wc_net import admission
from wc_net.admission import Access
from wc_net.connection import ConnectionFailed
from wc_net.protocol import commands as c
from wc_net.ssh import login
from wc_net.ssh.connect import ConnectOptions, connect_to_host


class ForgedKey(asyncssh.SSHKeyPair):
    """A key pair that offers someone else's public key, and signs with the wrong private one."""

    def __init__(self, victim):
        names = [b"ssh-ed25519"]
        super().__init__(names[0], names[0], names, names, victim.public_data, None)

    def sign(self, data):
        return key_of("eve").sign(data, b"ssh-ed25519")


@pytest.mark.parametrize("access", [Access(), Access(passwords=("oats",))], ids=["open", "password"])
async def test_offering_a_key_without_its_signature_gives_no_identity(serve, access):
    harness = await serve(access=access)
    options = {"password": access.passwords[0]} if access.passwords else {}
    ann = await open_window(await harness.log_in("ann", client_keys=[key_of("ann")], **options))
    await (await ann.sees("Your name")).send("\r").sees("Quick game")
    eve = await open_window(await harness.log_in("ann", client_keys=[ForgedKey(key_of("ann"))], **options))
    await eve.sees("Your name: ann 2")
    assert not ann.closed


async def test_only_invited_keys_get_in_by_any_way(serve, caplog):
    harness = await serve(access=Access(keys=frozenset({key_of("ann").get_fingerprint()})))
    for user, options in [
        ("guest", {}),
        ("ann", {}),
        ("ann", {"password": ""}),
        ("ann", {"client_keys": [key_of("eve")]}),
        ("ann", {"client_keys": [ForgedKey(key_of("ann"))]}),
    ]:
        with pytest.raises(asyncssh.PermissionDenied):
            await harness.log_in(user, **options)
    with pytest.raises(ConnectionFailed, match="not-invited"):
        await harness.guest("eve")
    await harness.guest("ann", c.Browse())
    assert "refused 127.0.0.1: no invited key" in caplog.text


async def test_a_password_is_needed_by_any_way_and_a_key_still_names_its_owner(serve, caplog, monkeypatch):
    monkeypatch.setattr(admission, "_WRONG_PASSWORD_PAUSE", 0)
    harness = await serve(access=Access(passwords=("hay 草",)))
    for user, options in [("guest", {}), ("ann", {"client_keys": [key_of("ann")]}), ("ann", {"password": "straw"})]:
        with pytest.raises(asyncssh.PermissionDenied):
            await harness.log_in(user, **options)
    with pytest.raises(ConnectionFailed, match="password"):
        await harness.guest("ann")
    first = await open_window(await harness.log_in("ann", client_keys=[key_of("ann")], password="hay 草"))
    await (await first.sees("Your name")).send("\r").sees("Quick game")
    again = await open_window(await harness.log_in("zed", client_keys=[key_of("ann")], password="hay 草"))
    await again.sees("Your seat has moved here")
    assert "wrong password" in caplog.text
    assert "straw" not in caplog.text
    assert "hay" not in caplog.text


async def test_wrong_passwords_queue_up_for_their_address(serve, monkeypatch):
    waits = []

    async def record_wait(seconds):
        waits.append(seconds)
        await asyncio.sleep(0)

    monkeypatch.setattr(admission, "asyncio", SimpleNamespace(sleep=record_wait))
    harness = await serve(access=Access(passwords=("oats",)))
    for _ in range(8):
        with pytest.raises(ConnectionFailed, match="password"):
            await connect_to_host(
                ConnectOptions("127.0.0.1", harness.port, password="rye", fingerprint=harness.server.fingerprint)
            )
    # Each guess waits twice: for its turn before it is checked, and for a second once it is found to be wrong.
    assert waits[:10] == [0, 1] * 5
    assert 0 < waits[10] < waits[12] < waits[14]


async def test_a_slow_agent_is_not_cut_off_by_the_connect_timeout(serve):
    class SlowAgentKey(ForgedKey):
        """Ann's key, in an agent that takes over a second to sign."""

        async def sign_async(self, data):
            await asyncio.sleep(1.2)
            return key_of("ann").sign(data, b"ssh-ed25519")

    harness = await serve()
    connection = await connect_to_host(
        ConnectOptions("127.0.0.1", harness.port, keys=[SlowAgentKey(key_of("ann"))], timeout=1)
    )
    connection.send(c.Hello((1,), "ann"))
    assert (await connection.receive()).code is None
    connection.close()


async def test_too_many_keys_are_refused_with_the_reason(serve, monkeypatch, tmp_path):
    monkeypatch.setattr(login, "_MAX_ATTEMPTS", 4)
    more = [word for number in range(4) for word in ("-i", make_key(tmp_path / f"key{number}"))]
    status, output = await (await serve()).ssh("ann", options=more)
    assert status == 255
    assert b"Too many keys" in output
