"""Running a local game: a host with no port, whose one guest is on this terminal."""

import asyncio
from pathlib import Path

from wc_net.clock import Speed
from wc_net.host.guest import Peer
from wc_net.host.host import Host
from wc_net.host.services import Services
from wc_net.protocol.values import LOCAL_KEY
from wc_net.storage.rows import Deck
from wc_net.workers import end_worker_processes
from wc_tui.client.destination import Destination
from wc_tui.client.session import Session
from wc_tui.data_folder.stores import exclusive_store
from wc_tui.launch.local import local_settings, local_user_name, run_session_locally

# Whoever can open the data folder is the one person that `play` knows.
_LOCAL_PEER = Peer("local", key=LOCAL_KEY)


def play_locally(folder: Path, speed: Speed, deck: Deck | None, *, plain: bool) -> None:
    """Run a host and the app together in this process, until the player quits."""
    with exclusive_store(folder, "play") as store:
        services = Services(store, speed, shared_keyboard=True, deck=deck, deck_by_default=bool(deck))
        asyncio.run(_run_host_and_app(Host(services), plain=plain))
    end_worker_processes()


async def _run_host_and_app(host: Host, *, plain: bool) -> None:
    """Start the host, connect the app to it, and stop the host when the app ends."""
    host.start()
    try:
        session = Session(host.connect(_LOCAL_PEER), local_settings(), Destination(local_user_name()))
        await run_session_locally(session, host.services.workers, plain=plain, alone=True)
    finally:
        host.stop()
