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
_MOST_HOSTS = 50
_RESOLVE_MILLISECONDS = 3000
_MOST_ADDRESSES, _ANSWER_SECONDS = 8, 2


@dataclass(frozen=True)
class Nearby:
    name: str
    address: str
    port: int
    others: tuple[str, ...] = ()
    """More addresses to try, the likeliest first."""


def announced_on(bound: Iterable[Address], interfaces: Iterable[Interface]) -> list[Address]:
    """The addresses that a host listens on and that other machines could use. Often there are none."""
    bound = list(bound)

    def listens(address: Address) -> bool:
        return any(each == address or (each.is_unspecified and each.version == address.version) for each in bound)

    usable = [each.address for each in interfaces if listens(each.address) and not each.address.is_loopback]
    return [address for address in usable if address.version == 4] or [a for a in usable if not a.is_link_local]


def _version(on: list[Address]) -> IPVersion:
    return IPVersion.V4Only if on[0].version == 4 else IPVersion.V6Only


class _Responder(zeroconf.Zeroconf):
    """For one interface. On Linux it hears every interface's questions, and must not answer the others' askers."""

    def __init__(self, own: list[Address], interfaces: list[Interface]) -> None:
        super().__init__(list(map(str, own)), ip_version=_version(own))
        ours = {each.network for each in interfaces if each.address in own}
        self._elsewhere = {each.network for each in interfaces if not each.address.is_link_local} - ours

    def async_send(self, out: Any, addr: str | None = None, *rest: Any, **named: Any) -> None:
        if addr is None or not any(addresses.parse(addr) in network for network in self._elsewhere):
            super().async_send(out, addr, *rest, **named)


async def announce(on: list[Address], port: int, fingerprint: str, failed: Callable[[str], object]) -> None:
    """Announce a host until cancelled, and then withdraw it."""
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
        service = AsyncServiceInfo(
            SERVICE,
            f"winners-circle-{tag}.{SERVICE}",
            port,
            properties={"name": machine[:60]},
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
    """Sort a host's addresses: those on one of this machine's real networks first."""

    def rank(address: Address) -> tuple[bool, bool]:
        near = [each for each in own if address in each.network]
        return not near, all(each.is_virtual for each in near)

    return sorted(offered, key=rank)


async def answering(candidates: Sequence[str], port: int) -> str:
    """The first of a host's addresses that takes a connection, or else its likeliest."""
    for address in candidates if len(candidates) > 1 else ():
        with suppress(OSError):
            async with asyncio.timeout(_ANSWER_SECONDS):
                _reader, writer = await asyncio.open_connection(address, port)
            writer.close()
            return address
    return candidates[0]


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
                best, *others = map(str, likeliest_first(offered, own)[:_MOST_ADDRESSES])
                label = text.clean((service.properties.get(b"name") or b"").decode(errors="ignore"), text.MAX_TITLE)
                found[name] = Nearby(label or best, best, service.port, tuple(others))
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
        network = AsyncZeroconf(list(map(str, on)), ip_version=_version(on)) if on else None
    browser = network and AsyncServiceBrowser(network.zeroconf, SERVICE, handlers=[on_change])
    try:
        yield found
    finally:
        for lookup in lookups.values():
            lookup.cancel()
        if network and browser:
            await browser.async_cancel()
            await network.async_close()
