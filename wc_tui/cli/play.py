"""`winners-circle play`: a host with no port, and one guest on this terminal."""

import asyncio
from argparse import Namespace

from wc_net.clock import Speed
from wc_net.host.guest import Peer
from wc_net.host.host import Host
from wc_net.host.services import Services
from wc_tui.cli import DONE
from wc_tui.cli.deck_file import read_deck
from wc_tui.cli.folder import data_folder, own_store
from wc_tui.cli.local import own_name, own_settings, run_here
from wc_tui.client.destination import Destination
from wc_tui.client.session import Session

# Whoever can open the data folder is the one person that `play` knows.
_AT_THIS_KEYBOARD = Peer("local", key="local")


def run(arguments: Namespace) -> int:
    deck = read_deck(arguments.deck) if arguments.deck else None
    with own_store(data_folder(arguments), "play") as store:
        services = Services(store, Speed(arguments.speed), shared_keyboard=True, deck=deck, deck_by_default=bool(deck))
        asyncio.run(_play(Host(services), arguments.plain))
    return DONE


async def _play(host: Host, plain: bool) -> None:
    host.start()
    try:
        await run_here(
            Session(host.connect(_AT_THIS_KEYBOARD), own_settings(), Destination(own_name())),
            host.services.workers,
            plain=plain,
            alone=True,
        )
    finally:
        host.stop()
