"""The public Python client, `wc_net.connect`."""


import pytest

import wc_core
import wc_net
from tests.harness.player import Player
from tests.harness.ssh import key_of


def test_the_public_names():
    assert wc_core.__all__ == ["RecordError", "replay"]
    assert wc_net.__all__ == ["Client", "ConnectionFailed", "MoveHorse", "PlaceBet", "Refusal", "Update", "connect"]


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
