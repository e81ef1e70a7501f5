"""Announcing a host with mDNS, and finding those nearby."""

import asyncio
import hashlib
import socket
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

import zeroconf
from zeroconf import IPVersion, ServiceStateChange
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from wc_net import text
from wc_net import addresses
from wc_net.addresses import Address, Interface

SERVICE = "_winners-circle._tcp.local."
_MOST_HOSTS = 50
_RESOLVE_MILLISECONDS = 3000


@dataclass(frozen=True)
class Nearby:
    name: str
    address: str
    port: int


def announced_on(bound: Iterable[Address], interfaces: Iterable[Interface]) -> list[Address]:
    """The addresses that a host listens on and that other machines could use. Often there are none."""
    bound = list(bound)

    def listens(address: Address) -> bool:
        return any(each == address or (each.is_unspecified and each.version == address.version) for each in bound)

    usable = [each.address for each in interfaces if listens(each.address) and not each.address.is_loopback]
    return [address for address in usable if address.version == 4] or [a for a in usable if not a.is_link_local]


def _open(on: list[Address]) -> AsyncZeroconf:
    return AsyncZeroconf(list(map(str, on)), ip_version=IPVersion.V4Only if on[0].version == 4 else IPVersion.V6Only)


async def announce(on: list[Address], port: int, fingerprint: str, failed: Callable[[str], object]) -> None:
    """Announce a host until cancelled, and then withdraw it."""
    if not on:
        return
    tag = hashlib.sha256(f"{fingerprint}{port}".encode()).hexdigest()[:8]
    machine = socket.gethostname().partition(".")[0]
    service = AsyncServiceInfo(
        SERVICE,
        f"winners-circle-{tag}.{SERVICE}",
        port,
        properties={"name": machine[:60]},
        server=f"winners-circle-{tag}.local.",
        addresses=[address.packed for address in on],
    )
    try:
        async with _open(on) as network:
            await network.async_register_service(service, allow_name_change=True)
            await asyncio.Event().wait()
    except (OSError, RuntimeError, zeroconf.Error) as error:
        failed(str(error) or type(error).__name__)


@asynccontextmanager
async def browse(changed: Callable[[], object]) -> AsyncIterator[dict[str, Nearby]]:
    """The hosts nearby, kept up to date. With no network, or no multicast, it stays empty."""
    found: dict[str, Nearby] = {}
    lookups: dict[str, asyncio.Task[None]] = {}
    own = addresses.interfaces()

    async def look_up(network: AsyncZeroconf, name: str) -> None:
        # Anyone on the network can announce anything.
        with suppress(zeroconf.Error):
            service = AsyncServiceInfo(SERVICE, name)
            if await service.async_request(network.zeroconf, _RESOLVE_MILLISECONDS) and service.port:
                offered = [addresses.parse(each) for each in service.parsed_addresses()]
                best = max(offered, key=lambda address: any(address in each.network for each in own))
                label = text.clean((service.properties.get(b"name") or b"").decode(errors="ignore"), text.MAX_TITLE)
                found[name] = Nearby(label or str(best), str(best), service.port)
                changed()

    def on_change(name: str, state_change: ServiceStateChange, **_: object) -> None:
        if name in lookups:
            lookups.pop(name).cancel()
        if state_change is ServiceStateChange.Removed:
            found.pop(name, None)
            changed()
        elif network and len(lookups) < _MOST_HOSTS:
            lookups[name] = asyncio.create_task(look_up(network, name))

    network = None
    with suppress(OSError, RuntimeError, zeroconf.Error):
        on = announced_on(map(addresses.parse, ("0.0.0.0", "::")), own)
        network = _open(on) if on else None
    browser = network and AsyncServiceBrowser(network.zeroconf, SERVICE, handlers=[on_change])
    try:
        yield found
    finally:
        for lookup in lookups.values():
            lookup.cancel()
        if network and browser:
            await browser.async_cancel()
            await network.async_close()
