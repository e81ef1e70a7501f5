"""Announcing a host with mDNS, and finding those nearby."""

import asyncio
import hashlib
import socket
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any

import zeroconf
from zeroconf import IPVersion, ServiceStateChange
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from wc_net import addresses, text
from wc_net.addresses import Address, Interface

SERVICE = "_winners-circle._tcp.local."
_MAX_HOSTS = 50
_RESOLVE_MILLISECONDS = 3000
_MAX_ADDRESSES = 8
_CONNECT_SECONDS = 2
_MAX_ANNOUNCED_NAME = 60


@dataclass(frozen=True)
class NearbyHost:
    """A host that has announced itself on the local network."""

    name: str
    address: str
    port: int
    others: tuple[str, ...] = ()
    """More addresses to try, the likeliest first."""


def addresses_to_announce(bound: Iterable[Address], interfaces: Iterable[Interface]) -> list[Address]:
    """List the addresses to announce: those that the host listens on and other machines could use.

    IPv6 addresses are listed only if there is no IPv4 one. The list is often empty.
    """
    bound = list(bound)

    def is_listened_on(address: Address) -> bool:
        return any(each == address or (each.is_unspecified and each.version == address.version) for each in bound)

    usable = [each.address for each in interfaces if is_listened_on(each.address) and not each.address.is_loopback]
    ipv4: list[Address] = [address for address in usable if address.version == 4]
    return ipv4 or [address for address in usable if not address.is_link_local]


def _ip_version(on: list[Address]) -> IPVersion:
    """Return zeroconf's name for the IP version of these addresses, which are all of one version."""
    return IPVersion.V4Only if on[0].version == 4 else IPVersion.V6Only


class _Responder(zeroconf.Zeroconf):
    """An mDNS responder for one interface.

    On Linux it receives the queries of every interface, so it must be kept from answering those of the others.
    """

    def __init__(self, own: list[Address], interfaces: list[Interface]) -> None:
        super().__init__(list(map(str, own)), ip_version=_ip_version(own))
        ours = {each.network for each in interfaces if each.address in own}
        self._other_networks = {each.network for each in interfaces if not each.address.is_link_local} - ours

    def async_send(self, out: Any, addr: str | None = None, *rest: Any, **named: Any) -> None:
        """Send a packet, unless it is addressed to another interface's network."""
        if addr is None or not any(addresses.parse(addr) in network for network in self._other_networks):
            super().async_send(out, addr, *rest, **named)


async def announce(on: list[Address], port: int, fingerprint: str, failed: Callable[[str], object]) -> None:
    """Announce a host at the addresses `on` until cancelled. `failed` is called with the text of any error."""
    if not on:
        return
    tag = hashlib.sha256(f"{fingerprint}{port}".encode()).hexdigest()[:8]
    machine = socket.gethostname().partition(".")[0]
    interfaces = addresses.interfaces()
    interface_of = {each.address: each.name for each in interfaces}
    groups: dict[str | None, list[Address]] = {}
    for address in on:
        groups.setdefault(interface_of.get(address), []).append(address)

    async def announce_on(own: list[Address]) -> None:
        """Announce the host on the one interface that has these addresses."""
        service = AsyncServiceInfo(
            SERVICE,
            f"winners-circle-{tag}.{SERVICE}",
            port,
            properties={"name": machine[:_MAX_ANNOUNCED_NAME]},
            server=f"winners-circle-{tag}.local.",
            addresses=[address.packed for address in own],
        )
        try:
            async with AsyncZeroconf(zc=_Responder(own, interfaces)) as network:
                await network.async_register_service(service, cooperating_responders=True)
                await asyncio.Event().wait()
        except (OSError, RuntimeError, zeroconf.Error) as error:
            failed(str(error) or type(error).__name__)

    # Each interface is told its own addresses and no others (RFC 6762, section 6.2).
    async with asyncio.TaskGroup() as tasks:
        for group in groups.values():
            tasks.create_task(announce_on(group))


def likeliest_first(offered: Iterable[Address], own: list[Interface]) -> list[Address]:
    """Sort the addresses that a host has announced, with those on one of this machine's real networks first."""

    def rank(address: Address) -> tuple[bool, bool]:
        near = [each for each in own if address in each.network]
        return not near, all(each.is_virtual for each in near)

    return sorted(offered, key=rank)


async def first_reachable(candidates: Sequence[str], port: int) -> str:
    """Return the first of a host's addresses that accepts a connection. If none does, return the first of all."""
    if len(candidates) == 1:
        return candidates[0]
    for address in candidates:
        with suppress(OSError):
            async with asyncio.timeout(_CONNECT_SECONDS):
                _reader, writer = await asyncio.open_connection(address, port)
            writer.close()
            return address
    return candidates[0]


@asynccontextmanager
async def browse(changed: Callable[[], object]) -> AsyncIterator[dict[str, NearbyHost]]:
    """Yield a dict of the nearby hosts, keep it up to date, and call `changed` after each change.

    With no network, or no multicast, it stays empty.
    """
    found: dict[str, NearbyHost] = {}
    lookups: dict[str, asyncio.Task[None]] = {}
    own = addresses.interfaces()

    async def look_up(network: AsyncZeroconf, name: str) -> None:
        """Fetch the addresses of an announced host, and add it to `found`."""
        # Anyone on the network can announce anything.
        with suppress(zeroconf.Error):
            service = AsyncServiceInfo(SERVICE, name)
            if await service.async_request(network.zeroconf, _RESOLVE_MILLISECONDS) and service.port:
                offered = [addresses.parse(each) for each in service.parsed_addresses()]
                best, *others = map(str, likeliest_first(offered, own)[:_MAX_ADDRESSES])
                label = text.clean((service.properties.get(b"name") or b"").decode(errors="ignore"), text.MAX_TITLE)
                found[name] = NearbyHost(label or best, best, service.port, tuple(others))
                changed()

    def on_change(name: str, state_change: ServiceStateChange, **_: object) -> None:
        """Handle a host's appearing, changing or going away."""
        if name in lookups:
            lookups.pop(name).cancel()
        if state_change is ServiceStateChange.Removed:
            found.pop(name, None)
            changed()
        elif network and len(lookups) < _MAX_HOSTS:
            lookups[name] = asyncio.create_task(look_up(network, name))

    network = None
    with suppress(OSError, RuntimeError, zeroconf.Error):
        on = addresses_to_announce(map(addresses.parse, ("0.0.0.0", "::")), own)
        network = AsyncZeroconf(list(map(str, on)), ip_version=_ip_version(on)) if on else None
    browser = network and AsyncServiceBrowser(network.zeroconf, SERVICE, handlers=[on_change])
    try:
        yield found
    finally:
        for lookup in lookups.values():
            lookup.cancel()
        if network and browser:
            await browser.async_cancel()
            await network.async_close()
