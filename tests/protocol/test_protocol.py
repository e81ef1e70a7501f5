import subprocess
import sys
from pathlib import Path
from typing import get_args

import msgpack
import msgspec
import pytest

import wc_core
import wc_net
from tests.harness.player import Player
from tests.harness.processes import ROOT
from tests.harness.ssh import key_of
from tests.harness.venue import OVER_BOTH
from wc_core.events import Event
from wc_net.connection import Connection, ConnectionFailed
from wc_net.protocol import commands as c
from wc_net.protocol import frames
from wc_net.protocol import messages as m
from wc_net.protocol.errors import Code


def test_a_client_with_only_msgpack_plays_over_real_ssh(start_host):
    ssh = start_host().ssh("guest", "winners-circle", options=["-s", "-o", "BatchMode=yes"])
    done = subprocess.run(
        [sys.executable, "-I", Path(__file__).with_name("bare_client.py"), *ssh],
        capture_output=True,
        text=True,
        timeout=100,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "'program': True" in done.stdout
    assert "finished race 3" in done.stdout


def test_the_document_names_every_type_field_and_code():
    document = (ROOT / "docs/protocol.md").read_text()
    words, pending = (
        set(Code),
        list(msgspec.inspect.multi_type_info([*c.COMMANDS, *get_args(m.Message), *get_args(Event)])),
    )
    while pending:
        kind = pending.pop()
        if isinstance(kind, msgspec.inspect.StructType):
            words |= {field.name for field in kind.fields} | {kind.tag or "type"}
            pending += [field.type for field in kind.fields]
        pending += [*getattr(kind, "types", ()), *filter(None, [getattr(kind, "item_type", None)])]
    assert [word for word in words if f"`{word}`" not in document and f"`{word}?`" not in document] == []


def test_the_public_names():
    assert wc_core.__all__ == ["RecordError", "replay"]
    assert wc_net.__all__ == ["Client", "ConnectionFailed", "MoveHorse", "PlaceBet", "Refusal", "Update", "connect"]


@OVER_BOTH
async def test_the_first_exchange_agrees_a_version(venue):
    late, early = await venue.stranger(), await venue.stranger()
    assert await late.ask(c.Browse()) == "hello-first"
    assert await late.ask(c.Hello((2, 3))) == "lost"
    assert late.last(m.Goodbye) == m.Goodbye("unsupported-version", (1,))
    await early.do(c.Hello((2, 1)))
    assert early.me.version == 1


async def test_the_python_client(serve, tmp_path):
    venue = await serve()
    key_of("robo").write_private_key(tmp_path / "key")
    ann = await Player.arrive(venue, "ann", "friday")
    with pytest.raises(wc_net.ConnectionFailed, match="host-key"):
        await wc_net.connect("127.0.0.1", venue.port, name="x", fingerprint="SHA256:other").__aenter__()
    options = {"key_file": tmp_path / "key", "fingerprint": venue.server.fingerprint}
    async with wc_net.connect("127.0.0.1", venue.port, name="ann", **options) as client:
        await client.join("friday")
        await client.say("hello")
        await ann.sees("<ann 2> hello")
        assert (client.name, "program" in ann.text) == ("ann 2", True)
        assert not await client.act(wc_net.MoveHorse(99, 1))
        await ann.press("m", "x", "1")
        with pytest.raises(wc_net.Refusal, match="removed"):
            async for update in client.updates():
                assert update.mine in ((1,), ())


async def from_a_host(change, venue):
    (ann,) = await venue.game("ann", setup=[c.AddBot()])
    update = msgpack.unpackb(frames.encode(next(u for u in ann.all(m.Update) if u.view))[4:])
    change(update)
    connection = Connection(lambda data: None, lambda: None, remote=True)
    for message in ({"type": "weather"}, update):
        body = msgpack.packb(message)
        connection.feed(len(body).to_bytes(4, "big") + body)
    return await connection.receive()


async def test_what_is_new_from_a_host_is_ignored_and_its_text_made_harmless(venue):
    def change(update):
        update["weather"] = update["view"]["going"] = "soft"
        update["events"].append({"type": "photo-finish"})
        update["table"]["title"] = update["view"]["field"][0]["name"] = "\x1b[2Ja\u202eb"

    update = await from_a_host(change, venue)
    assert (update.table.title, update.view.field[0].name, len(update.events)) == ("[2Jab", "[2Jab", 1)


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("turn", 5),
        ("turn", None),
        ("positions", [0]),
        ("pace", 8),
        ("money", [1, 2, 3]),
        ("phase", "moving"),
        ("race", "1"),
    ],
)
async def test_nonsense_from_a_host_ends_the_line_and_not_the_app(venue, field, value):
    with pytest.raises(ConnectionFailed, match="bad-host"):
        await from_a_host(lambda update: update["view"].update({field: value}), venue)


async def test_offered_actions_must_fit_the_view(venue):
    with pytest.raises(ConnectionFailed, match="bad-host"):
        await from_a_host(lambda update: update.update(actions=[{"type": "move", "seq": 1, "horse": 1}]), venue)


async def test_ping_is_answered_and_null_means_absent(venue):
    ann = await venue.guest("ann", c.Ping())
    body = msgpack.packb({"type": "join", "table": "Friday Night", "code": None, "watch": None, "id": None})
    ann.connection._write(len(body).to_bytes(4, "big") + body)
    await ann.do(c.Ping())
    assert ann.table.name == "friday-night"
