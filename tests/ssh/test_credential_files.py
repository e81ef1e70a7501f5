"""The files of invited keys and of the password, which make a host private."""

import pytest

from tests.harness.host import until
from tests.harness.processes import cli, make_key
from tests.harness.ssh import key_of
from wc_net.admission import Access
from wc_net.ssh import keys
from wc_net.ssh.connect import ConnectOptions, connect_to_host
from wc_tui.files import access as access_files


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_key_file_reads_as_people_save_it(tmp_path, encoding):
    ann, bo, eve = (key_of(name).export_public_key().decode().strip() for name in ("ann", "bo", "eve"))
    lines = ["# our club", "", f"  {ann} Zoë's laptop ", f'from="10.0.0.1" {eve}', eve[:40], "hello"]
    lines += [f"no-agent-forwarding\t{bo}", f"cert-authority {eve}", f"#{eve}"]
    (tmp_path / "keys").write_bytes("\r\n".join(lines).encode(encoding))
    invited = keys.read_authorized_keys(access_files.read_possible_texts(tmp_path / "keys")[0])
    assert invited.fingerprints == {key_of(name).get_fingerprint() for name in ("ann", "bo")}
    assert [number for number, _reason in invited.problems] == [4, 5, 6, 8]


@pytest.mark.parametrize("source", ["file", "environment"])
def test_the_flags_make_a_host_private_for_real_ssh(start_host, terminal, tmp_path, source):
    invited = make_key(tmp_path / "invited")
    other = make_key(tmp_path / "other")
    (tmp_path / "keys").write_text("nonsense\n" + invited.with_suffix(".pub").read_text())
    (tmp_path / "password").write_bytes("oats\r\n".encode("utf-8-sig"))
    flags = ["--authorized-keys", tmp_path / "keys"]
    if source == "file":
        host = start_host(*flags, "--password-file", tmp_path / "password", env={})
    else:
        host = start_host(*flags, env={"WINNERS_CIRCLE_PASSWORD": "oats"})
    assert "line 1 admits nobody" in host.log
    terminal(host.ssh("ann", key=invited, options=["-i", other])).sees("Your name: ann")
    bo = terminal(host.ssh("bo", key=other)).sees("password:")
    bo.send("oats\r")
    bo.sees("Your name: bo")
    assert "'bo' joined from 127.0.0.1, with a key" in host.log
    assert "oats" not in host.log


@pytest.mark.parametrize("flag", ["--authorized-keys", "--password-file"])
@pytest.mark.parametrize("name", ["empty", "missing"])
def test_a_host_that_was_meant_to_be_private_never_starts_open(tmp_path, flag, name):
    (tmp_path / "empty").touch()
    done = cli("host", "--bind", "127.0.0.1", "--data-dir", tmp_path, flag, tmp_path / name)
    assert done.returncode == 2
    assert done.stderr.count("\n") == 1
    assert str(tmp_path / name) in done.stderr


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
    harness = await serve(access=Access(passwords=access_files.read_passwords(tmp_path / "password")))
    connection = await connect_to_host(
        ConnectOptions("127.0.0.1", harness.port, password=password, fingerprint=harness.server.fingerprint)
    )
    connection.close()
    await until(lambda: not harness.server.sockets.all)


@pytest.mark.parametrize("between", [" ", ""])
def test_a_second_key_on_a_line_is_reported(tmp_path, capsys, between):
    ann, bo = (key_of(name).export_public_key().decode().strip() for name in ("ann", "bo"))
    (tmp_path / "keys").write_text(f"{ann} ann@laptop{between}{bo}\n")
    assert access_files.read_invited_keys(tmp_path / "keys") == {key_of("ann").get_fingerprint()}
    assert "line 1 has more than one key" in capsys.readouterr().err
