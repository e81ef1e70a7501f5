"""The protocol works as docs/protocol.md says, and that page names all of it."""

import subprocess
import sys
from pathlib import Path
from typing import get_args

import msgpack
import msgspec

from tests.harness.host import IN_MEMORY_AND_OVER_SSH
from tests.harness.processes import ROOT
from wc_core.events import Event
from wc_net.protocol import commands as c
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
    assert done.stderr == ""
    assert done.returncode == 0
    assert "'program': True" in done.stdout
    assert "finished race 3" in done.stdout


def test_the_document_names_every_type_field_and_code():
    document = (ROOT / "docs/protocol.md").read_text()
    words = set(Code)
    pending = list(msgspec.inspect.multi_type_info([*c.COMMANDS, *get_args(m.Message), *get_args(Event)]))
    while pending:
        kind = pending.pop()
        if isinstance(kind, msgspec.inspect.StructType):
            words |= {field.name for field in kind.fields} | {kind.tag or "type"}
            pending += [field.type for field in kind.fields]
        pending += getattr(kind, "types", ())
        if item_type := getattr(kind, "item_type", None):
            pending.append(item_type)
    assert [word for word in words if f"`{word}`" not in document and f"`{word}?`" not in document] == []


@IN_MEMORY_AND_OVER_SSH
async def test_the_first_exchange_agrees_a_version(harness):
    too_new = await harness.connect()
    compatible = await harness.connect()
    assert await too_new.ask(c.Browse()) == "hello-first"
    assert await too_new.ask(c.Hello((2, 3))) == "lost"
    assert too_new.last(m.Goodbye) == m.Goodbye("unsupported-version", (1,))
    await compatible.do(c.Hello((2, 1)))
    assert compatible.me.version == 1


async def test_ping_is_answered_and_null_means_absent(harness):
    ann = await harness.guest("ann", c.Ping())
    body = msgpack.packb({"type": "join", "table": "Friday Night", "code": None, "watch": None, "id": None})
    ann.connection._write(len(body).to_bytes(4, "big") + body)
    await ann.do(c.Ping())
    assert ann.table.name == "friday-night"
