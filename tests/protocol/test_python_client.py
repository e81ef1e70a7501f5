"""The public Python client, `wc_net.connect`."""

import pytest

import wc_core
import wc_net
from tests.harness.player import AppPlayer
from tests.harness.ssh import key_of


def test_the_packages_export_only_their_documented_names():
    assert wc_core.__all__ == ["RecordError", "replay"]
    assert wc_net.__all__ == ["Client", "ConnectionFailed", "MoveHorse", "PlaceBet", "Refusal", "Update", "connect"]


async def test_a_host_with_another_key_is_refused(serve):
    harness = await serve()
    with pytest.raises(wc_net.ConnectionFailed, match="host-key"):
        await wc_net.connect("127.0.0.1", harness.port, name="x", fingerprint="SHA256:other").__aenter__()


async def test_a_program_joins_chats_and_learns_that_it_was_removed(serve, tmp_path):
    harness = await serve()
    key_of("robo").write_private_key(tmp_path / "key")
    ann = await AppPlayer.arrive(harness, "ann", "friday")
    options = {"key_file": tmp_path / "key", "fingerprint": harness.server.fingerprint}
    async with wc_net.connect("127.0.0.1", harness.port, name="ann", **options) as client:
        await client.join("friday")
        await client.say("hello")
        await ann.sees("<ann 2> hello")
        assert client.name == "ann 2"
        assert "program" in ann.text
        assert not await client.act(wc_net.MoveHorse(99, 1))
        await ann.press("m", "x", "1")
        with pytest.raises(wc_net.Refusal, match="removed"):
            async for update in client.updates():
                assert update.mine in ((1,), ())
