"""What a client does with a host's message that is new, hostile or inconsistent."""

import msgpack
import pytest

from wc_net.connection import Connection, ConnectionFailed
from wc_net.protocol import commands as c
from wc_net.protocol import frames
from wc_net.protocol import messages as m


async def receive_changed_update(change, harness):
    """Feed a client an unknown message, then a real update that `change` has edited, and return what it receives."""
    (ann,) = await harness.game("ann", setup=[c.AddBot()])
    update = msgpack.unpackb(frames.encode(next(u for u in ann.all(m.Update) if u.view))[4:])
    change(update)
    connection = Connection(lambda data: None, lambda: None, remote=True)
    for message in ({"type": "weather"}, update):
        body = msgpack.packb(message)
        connection.feed(len(body).to_bytes(4, "big") + body)
    return await connection.receive()


async def test_what_is_new_from_a_host_is_ignored_and_its_text_made_harmless(harness):
    def change(update):
        update["weather"] = "soft"
        update["view"]["going"] = "soft"
        update["events"].append({"type": "photo-finish"})
        update["table"]["title"] = "\x1b[2Ja\u202eb"
        update["view"]["field"][0]["name"] = "\x1b[2Ja\u202eb"

    update = await receive_changed_update(change, harness)
    assert update.table.title == "[2Jab"
    assert update.view.field[0].name == "[2Jab"
    assert len(update.events) == 1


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
async def test_an_inconsistent_update_ends_the_connection_and_not_the_app(harness, field, value):
    with pytest.raises(ConnectionFailed, match="bad-host"):
        await receive_changed_update(lambda update: update["view"].update({field: value}), harness)


async def test_offered_actions_must_fit_the_view(harness):
    with pytest.raises(ConnectionFailed, match="bad-host"):
        await receive_changed_update(
            lambda update: update.update(actions=[{"type": "move", "seq": 1, "horse": 1}]), harness
        )
