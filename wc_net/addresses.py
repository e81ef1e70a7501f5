"""This machine's addresses: which to tell friends, and whom they let in. Nothing here sends a packet."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

import ifaddr

Address = IPv4Address | IPv6Address
Network = IPv4Network | IPv6Network

# Spelled out, since `is_private` also takes in documentation ranges and differs between Pythons.
_HOME_NETWORKS = tuple(map(ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "100.64.0.0/10", "fc00::/7")))
# Other systems give a name, and Windows a description.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vbox|lxc|lxd|podman|cni|bridge)|hyper-v|virtual|vmware|\bwsl\b", re.I
)
_TUNNEL = re.compile(r"^(tun|tap|utun|wg|zt|ppp)|tailscale|wireguard|zerotier|wintun|vpn", re.I)


@dataclass(frozen=True)
class Interface:
    name: str
    address: Address
    network: Network

    @property
    def is_virtual(self) -> bool:
        return bool(_VIRTUAL.search(self.name))


def parse(text: str) -> Address:
    """An address as a socket reports it, without its zone, and with IPv4 shown as IPv4."""
    address = ip_address(text.partition("%")[0])
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def interfaces() -> list[Interface]:
    found = []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            address = parse(ip.ip if isinstance(ip.ip, str) else ip.ip[0])
            found.append(Interface(adapter.nice_name, address, ip_network((address, ip.network_prefix), strict=False)))
    return found


def is_local(address: Address, own_networks: Iterable[Network]) -> bool:
    """Whether a host that is not `--public` lets this address in."""
    networks = (*_HOME_NETWORKS, *(network for network in own_networks if network.prefixlen))
    return address.is_loopback or address.is_link_local or any(address in network for network in networks)


def is_nearby(address: Address) -> bool:
    # This machine's networks are looked up each time, since a laptop moves between them.
    return is_local(address, ()) or is_local(address, (interface.network for interface in interfaces()))


def origin(address: Address) -> str:
    """What limits are counted by. One distant IPv6 machine can pick any address in its /64."""
    distant = address.version == 6 and not is_nearby(address)
    return str(ip_network((address, 64), strict=False) if distant else address)


def likeliest_first(found: Iterable[Interface]) -> list[Address]:
    """The addresses at which a friend might reach this machine."""

    def doubt(interface: Interface) -> tuple[bool, bool, int, int]:
        homes = [interface.address in network for network in _HOME_NETWORKS]
        home = homes.index(True) if True in homes else len(homes)
        return interface.is_virtual, bool(_TUNNEL.search(interface.name)), interface.address.version, home

    usable = [i for i in found if not i.address.is_loopback and not i.address.is_link_local]
    return list(dict.fromkeys(interface.address for interface in sorted(usable, key=doubt)))
