"""Who gets in, and as whom."""

import asyncio
import errno
import socket
from contextlib import ExitStack
from ipaddress import ip_network

import asyncssh
import pytest

from tests.harness.processes import COMMAND, cli, make_key, wait_for
from tests.harness.ssh import key_of, open_window
from tests.harness.venue import until
from wc_net import addresses, admission
from wc_net.admission import Access, Admission
from wc_net.connection import ConnectionFailed
from wc_net.limits import Limits
from wc_net.protocol import commands as c
from wc_net.ssh import keys, login
from wc_net.ssh.connect import Call, dial
from wc_tui.cli import host as host_command

OURS = [ip_network("198.51.100.0/24"), ip_network("2001:db8:1::/64"), ip_network("0.0.0.0/0")]
LOCAL = "127.0.0.1 ::1 10.1.2.3 172.31.0.1 192.168.9.9 169.254.1.1 fe80::1%eth0 fd12::1 100.64.0.1 100.127.255.255"
DISTANT = "203.0.113.9 172.32.0.1 100.128.0.1 198.51.101.1 2001:db8:2::1 ::ffff:203.0.113.9 2002:c0a8:101::1"


def test_which_addresses_are_local():
    for address in [*LOCAL.split(), "::ffff:10.0.0.1", "198.51.100.7", "2001:db8:1::7"]:
        assert addresses.is_local(addresses.parse(address), OURS), address
    for address in DISTANT.split():
        assert not addresses.is_local(addresses.parse(address), OURS), address


def test_public_lifts_that_and_the_log_says_so(caplog):
    distant = addresses.parse("203.0.113.9")
    assert Admission(Limits(), Access(), public=True).admit(distant, "x") is None
    assert "local network only" in Admission(Limits(), Access(), public=False).admit(distant, "x")
    assert "refused 203.0.113.9: not a local address; --public" in caplog.text


def test_the_likeliest_address_comes_first():
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "tailscale0": "100.70.0.1", "en0": "fd00::5"}
    found |= {"eth1": "10.0.0.5", "wlan0": "192.168.1.5", "eth2": "169.254.0.9"}
    interfaces = [addresses.Interface(name, addresses.parse(ip), ip_network(ip)) for name, ip in found.items()]
    ranked = list(map(str, addresses.likeliest_first(interfaces)))
    assert ranked == ["192.168.1.5", "10.0.0.5", "fd00::5", "100.70.0.1", "172.17.0.1"]


@pytest.mark.parametrize(
    ("limits", "words"),
    [(Limits(guests=2), b"This host is full"), (Limits(guests_per_address=2), b"from your address")],
)
async def test_connection_limits_refuse_clearly_and_recover(serve, limits, words):
    venue = await serve(limits)
    first, _ = await venue.log_in(), await venue.log_in()
    status, output = await venue.ssh("cy")
    assert (status, words in output) == (255, True)
    first.close()
    await until(lambda: len(venue.server.sockets.all) == 1)
    await venue.guest("cy")


class Unsigned(asyncssh.SSHKeyPair):
    """Someone else's public key, with the wrong private one."""

    def __init__(self, victim):
        names = [b"ssh-ed25519"]
        super().__init__(names[0], names[0], names, names, victim.public_data, None)

    def sign(self, data):
        return key_of("eve").sign(data, b"ssh-ed25519")


@pytest.mark.parametrize("access", [Access(), Access(passwords=("oats",))], ids=["open", "password"])
async def test_offering_a_key_without_its_signature_gives_no_identity(serve, access):
    venue = await serve(access=access)
    options = {"password": access.passwords[0]} if access.passwords else {}
    ann = await open_window(await venue.log_in("ann", client_keys=[key_of("ann")], **options))
    await (await ann.sees("Your name")).send("\r").sees("Quick game")
    eve = await open_window(await venue.log_in("ann", client_keys=[Unsigned(key_of("ann"))], **options))
    await eve.sees("Your name: ann 2")
    assert not ann.closed


async def test_only_invited_keys_get_in_by_any_way(serve, caplog):
    venue = await serve(access=Access(keys=frozenset({key_of("ann").get_fingerprint()})))
    for user, options in [
        ("guest", {}),
        ("ann", {}),
        ("ann", {"password": ""}),
        ("ann", {"client_keys": [key_of("eve")]}),
        ("ann", {"client_keys": [Unsigned(key_of("ann"))]}),
    ]:
        with pytest.raises(asyncssh.PermissionDenied):
            await venue.log_in(user, **options)
    with pytest.raises(ConnectionFailed, match="not-invited"):
        await venue.guest("eve")
    await venue.guest("ann", c.Browse())
    assert "refused 127.0.0.1: no invited key" in caplog.text


async def test_a_password_is_needed_by_any_way_and_a_key_still_names_its_owner(serve, caplog, monkeypatch):
    monkeypatch.setattr(admission, "_WRONG_PASSWORD_PAUSE", 0)
    venue = await serve(access=Access(passwords=("hay 草",)))
    for user, options in [("guest", {}), ("ann", {"client_keys": [key_of("ann")]}), ("ann", {"password": "straw"})]:
        with pytest.raises(asyncssh.PermissionDenied):
            await venue.log_in(user, **options)
    with pytest.raises(ConnectionFailed, match="password"):
        await venue.guest("ann")
    first = await open_window(await venue.log_in("ann", client_keys=[key_of("ann")], password="hay 草"))
    await (await first.sees("Your name")).send("\r").sees("Quick game")
    again = await open_window(await venue.log_in("zed", client_keys=[key_of("ann")], password="hay 草"))
    await again.sees("Your seat has moved here")
    assert ("wrong password" in caplog.text, "straw" in caplog.text, "hay" in caplog.text) == (True, False, False)


async def test_wrong_passwords_queue_up_for_their_address(serve, monkeypatch):
    waits, sleep = [], asyncio.sleep
    monkeypatch.setattr(admission, "asyncio", type("Spy", (), {"sleep": lambda s: waits.append(s) or sleep(0)}))
    venue = await serve(access=Access(passwords=("oats",)))
    for _ in range(8):
        with pytest.raises(ConnectionFailed, match="password"):
            await dial(Call("127.0.0.1", venue.port, password="rye", fingerprint=venue.server.fingerprint))
    assert waits[:10] == [0, 1] * 5
    assert 0 < waits[10] < waits[12] < waits[14]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_key_file_reads_as_people_save_it(tmp_path, encoding):
    ann, bo, eve = (key_of(name).export_public_key().decode().strip() for name in ("ann", "bo", "eve"))
    lines = ["# our club", "", f"  {ann} Zoë's laptop ", f'from="10.0.0.1" {eve}', eve[:40], "hello"]
    lines += [f"no-agent-forwarding\t{bo}", f"cert-authority {eve}", f"#{eve}"]
    (tmp_path / "keys").write_bytes("\r\n".join(lines).encode(encoding))
    invited = keys.read_authorized_keys(host_command._readings(tmp_path / "keys")[0])
    assert invited.fingerprints == {key_of(name).get_fingerprint() for name in ("ann", "bo")}
    assert [number for number, _reason in invited.problems] == [4, 5, 6, 8]


@pytest.mark.parametrize("source", ["file", "environment"])
def test_the_flags_make_a_host_private_for_real_ssh(start_host, terminal, tmp_path, source):
    invited, other = make_key(tmp_path / "invited"), make_key(tmp_path / "other")
    (tmp_path / "keys").write_text("nonsense\n" + invited.with_suffix(".pub").read_text())
    (tmp_path / "password").write_bytes("oats\r\n".encode("utf-8-sig"))
    flags = ["--authorized-keys", tmp_path / "keys", *["--password-file", tmp_path / "password"] * (source == "file")]
    host = start_host(*flags, env={} if source == "file" else {"WINNERS_CIRCLE_PASSWORD": "oats"})
    assert "line 1 admits nobody" in host.log
    terminal(host.ssh("ann", key=invited, options=["-i", other])).sees("Your name: ann")
    bo = terminal(host.ssh("bo", key=other)).sees("password:")
    bo.send("oats\r")
    bo.sees("Your name: bo")
    assert "'bo' joined from 127.0.0.1, with a key" in host.log
    assert "oats" not in host.log


def test_a_host_that_was_meant_to_be_private_never_starts_open(tmp_path):
    (tmp_path / "empty").touch()
    for flags in (["--authorized-keys"], ["--password-file"]):
        for name in ("empty", "missing"):
            done = cli("host", "--bind", "127.0.0.1", "--data-dir", tmp_path, *flags, tmp_path / name)
            assert (done.returncode, done.stderr.count("\n"), name in done.stderr) == (2, 1, True)


async def test_a_dawdler_keeps_their_place_until_someone_needs_it(serve):
    venue = await serve(Limits(guests=3), keepalive_seconds=0.05)
    playing = await venue.guest("ann")
    first, second = await venue.log_in("first"), await venue.log_in("second")
    # As plink does while it waits for Return.
    second._transport.pause_reading()
    await asyncio.sleep(0.4)
    second._transport.resume_reading()
    with pytest.raises(ConnectionFailed, match="turned-away"):
        await venue.line("cy")
    venue.server.sockets.login_grace_seconds = 0
    await venue.guest("cy")
    await first.wait_closed()
    await (await open_window(second)).sees("Your name")
    await playing.do(c.Ping())


async def test_an_agent_may_take_longer_than_a_host_may_to_answer(serve):
    class Slow(Unsigned):
        async def sign_async(self, data):
            await asyncio.sleep(1.2)
            return key_of("ann").sign(data, b"ssh-ed25519")

    venue = await serve()
    line = await dial(Call("127.0.0.1", venue.port, keys=[Slow(key_of("ann"))], timeout=1))
    line.send(c.Hello((1,), "ann"))
    assert (await line.receive()).code is None
    line.close()


async def test_too_many_keys_are_refused_with_the_reason(serve, monkeypatch, tmp_path):
    monkeypatch.setattr(login, "_MAX_ATTEMPTS", 4)
    more = [word for number in range(4) for word in ("-i", make_key(tmp_path / f"key{number}"))]
    status, output = await (await serve()).ssh("ann", options=more)
    assert (status, b"Too many keys" in output) == (255, True)


@pytest.mark.parametrize(
    ("password", "saved"),
    [
        ("赛马", "赛马\r\n".encode("gbk")),
        ("賽馬", "賽馬\n".encode("big5")),
        ("größe", "größe".encode("cp1252")),
        ("oats", "\ufeff\ufeffoats\n".encode()),
        ("oats", "\ufeff\r\noats\r\n".encode("utf-16")),
    ],
    ids=["gbk", "big5", "cp1252", "two-boms", "utf-16"],
)
async def test_a_password_file_opens_the_host_however_it_was_saved(serve, tmp_path, password, saved):
    (tmp_path / "password").write_bytes(saved)
    venue = await serve(access=Access(passwords=host_command._passwords(tmp_path / "password")))
    (await dial(Call("127.0.0.1", venue.port, password=password, fingerprint=venue.server.fingerprint))).close()
    await until(lambda: not venue.server.sockets.all)


@pytest.mark.parametrize("between", [" ", ""])
def test_a_second_key_on_a_line_is_reported(tmp_path, capsys, between):
    ann, bo = (key_of(name).export_public_key().decode().strip() for name in ("ann", "bo"))
    (tmp_path / "keys").write_text(f"{ann} ann@laptop{between}{bo}\n")
    assert host_command._invited(tmp_path / "keys") == {key_of("ann").get_fingerprint()}
    assert "line 1 has more than one key" in capsys.readouterr().err


def test_a_host_with_few_open_files_says_so_once_and_refuses_with_the_reason(start_host):
    command = ["sh", "-c", 'ulimit -n 256; exec "$@"', "sh", *COMMAND]
    host = start_host("--max-guests-per-address", "1000", command=command)
    with ExitStack() as stack:
        crowd = [stack.enter_context(socket.create_connection(("127.0.0.1", host.port), 30)) for _ in range(400)]
        assert all(each.recv(4) == b"SSH-" for each in crowd[:144])
        assert b"This host is full" in crowd[150].recv(1000)
        wait_for(lambda: crowd[-1].recv(1000) == b"")
    assert (host.log.count("room for 144 guests"), "out of system resource" in host.log) == (1, False)


def test_windows_names_its_virtual_adapters_by_description():
    found = {
        "Hyper-V Virtual Ethernet Adapter": "192.168.80.1",
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
        "WireGuard Tunnel": "192.168.7.2",
        "Intel(R) Wi-Fi 6 AX201 160MHz": "10.0.0.5",
    }
    interfaces = [addresses.Interface(name, addresses.parse(ip), ip_network(ip)) for name, ip in found.items()]
    assert list(map(str, addresses.likeliest_first(interfaces)))[:2] == ["10.0.0.5", "192.168.7.2"]


async def test_a_failed_accept_does_not_close_the_listener(serve, monkeypatch):
    loop, faults = asyncio.get_running_loop(), [ConnectionResetError(), OSError(errno.EMFILE, "Too many open files")]
    accept = loop.sock_accept

    async def failing(sock):
        if faults:
            raise faults.pop()
        return await accept(sock)

    monkeypatch.setattr(loop, "sock_accept", failing)
    await (await serve()).guest("ann")
    assert not faults
