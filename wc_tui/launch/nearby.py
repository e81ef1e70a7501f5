"""Finding a host on the local network, for a `join` that names none."""

import asyncio

from wc_net import discovery
from wc_net.ssh.target import Target
from wc_tui.client.settings import Settings
from wc_tui.errors import CommandError
from wc_tui.launch.local import open_local_terminal
from wc_tui.nearby_app import NearbyApp
from wc_tui.screens import nearby


async def pick_nearby_host(settings: Settings) -> Target | None:
    """Show a live list of the hosts nearby. Returns the one that the player picks, or None if they leave."""
    picker: NearbyApp | None = None

    def on_hosts_changed() -> None:
        if picker:
            picker.sync_soon()

    async with discovery.browse(on_hosts_changed) as hosts:
        with open_local_terminal() as terminal:
            picker = NearbyApp(settings, hosts, terminal)
            await picker.serve()
        if picker.chosen is None:
            return None
        return await _reachable_target(picker.chosen)


async def list_nearby_hosts(settings: Settings) -> list[tuple[str, Target]]:
    """Listen for a few seconds, and return each host's name and address. Raises CommandError if there are none."""
    async with discovery.browse(lambda: None) as hosts:
        await asyncio.sleep(nearby.SEARCH_SECONDS)
    if not hosts:
        raise CommandError(settings.translator(nearby.NONE_FOUND))
    return [(host.name, await _reachable_target(host)) for host in hosts.values()]


async def _reachable_target(host: nearby.ListedHost) -> Target:
    """Return the first of a host's addresses that accepts a connection, or else its likeliest."""
    address = await discovery.first_reachable((host.address, *host.others), host.port)
    return Target(address, host.port)
