"""How many connections a host takes, and what happens when it has no room."""

import asyncio
import errno
import socket
from contextlib import ExitStack

import pytest

from tests.harness.host import until
from tests.harness.processes import COMMAND, wait_for
from tests.harness.ssh import open_window
from wc_net.connection import ConnectionFailed
from wc_net.limits import Limits
from wc_net.protocol import commands as c


@pytest.mark.parametrize(
    ("limits", "words"),
    [(Limits(guests=2), b"This host is full"), (Limits(guests_per_address=2), b"from your address")],
)
async def test_connection_limits_refuse_clearly_and_recover(serve, limits, words):
    harness = await serve(limits)
    first = await harness.log_in()
    await harness.log_in()
    status, output = await harness.ssh("cy")
    assert status == 255
    assert words in output
    first.close()
    await until(lambda: len(harness.server.sockets.all) == 1)
    await harness.guest("cy")


async def test_a_slow_login_keeps_its_slot_until_someone_needs_it(serve):
    harness = await serve(Limits(guests=3), keepalive_seconds=0.05)
    playing = await harness.guest("ann")
    first = await harness.log_in("first")
    second = await harness.log_in("second")
    # plink stops reading like this while it waits for Return.
    second._transport.pause_reading()
    await asyncio.sleep(0.4)
    second._transport.resume_reading()
    with pytest.raises(ConnectionFailed, match="turned-away"):
        await harness.open_connection("cy")
    harness.server.sockets.login_grace_seconds = 0
    await harness.guest("cy")
    await first.wait_closed()
    await (await open_window(second)).sees("Your name")
    await playing.do(c.Ping())


def test_a_host_with_few_open_files_says_so_once_and_refuses_with_the_reason(start_host):
    command = ["sh", "-c", 'ulimit -n 256; exec "$@"', "sh", *COMMAND]
    host = start_host("--max-guests-per-address", "1000", command=command)
    with ExitStack() as stack:
        crowd = [stack.enter_context(socket.create_connection(("127.0.0.1", host.port), 30)) for _ in range(400)]
        assert all(each.recv(4) == b"SSH-" for each in crowd[:144])
        assert b"This host is full" in crowd[150].recv(1000)
        wait_for(lambda: crowd[-1].recv(1000) == b"")
    assert host.log.count("room for 144 guests") == 1
    assert "out of system resource" not in host.log


async def test_a_failed_accept_does_not_close_the_listener(serve, monkeypatch):
    loop = asyncio.get_running_loop()
    errors = [ConnectionResetError(), OSError(errno.EMFILE, "Too many open files")]
    accept = loop.sock_accept

    async def fail_then_accept(sock):
        if errors:
            raise errors.pop()
        return await accept(sock)

    monkeypatch.setattr(loop, "sock_accept", fail_then_accept)
    await (await serve()).guest("ann")
    assert not errors
