"""This machine's network addresses: which to give to friends, and which guests count as local.

Nothing here sends a packet.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

import ifaddr

Address = IPv4Address | IPv6Address
Network = IPv4Network | IPv6Network

# These are spelled out, since `is_private` also includes documentation ranges and differs between Pythons.
_HOME_NETWORKS = tuple(map(ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "100.64.0.0/10", "fc00::/7")))
# These patterns match both an adapter's name on Linux and macOS, and its description on Windows.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vbox|lxc|lxd|podman|cni|bridge)|hyper-v|virtual|vmware|\bwsl\b", re.I
)
_TUNNEL = re.compile(r"^(tun|tap|utun|wg|zt|ppp)|tailscale|wireguard|zerotier|wintun|vpn", re.I)


@dataclass(frozen=True)
class Interface:
    """One address of one of this machine's network adapters."""

    name: str
    address: Address
    network: Network

    @property
    def is_virtual(self) -> bool:
        """Whether the adapter belongs to a container or a virtual machine."""
        return bool(_VIRTUAL.search(self.name))


def parse(text: str) -> Address:
    """Parse an address as a socket reports it. Any zone is dropped, and an IPv4-mapped address becomes IPv4."""
    address = ip_address(text.partition("%")[0])
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        return address.ipv4_mapped
    return address


def interfaces() -> list[Interface]:
    """List every address of every network adapter on this machine."""
    found = []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            address = parse(ip.ip if isinstance(ip.ip, str) else ip.ip[0])
            found.append(Interface(adapter.nice_name, address, ip_network((address, ip.network_prefix), strict=False)))
    return found


def is_local(address: Address, own_networks: Iterable[Network]) -> bool:
    """Return whether an address is private or on one of `own_networks`. Only a `--public` host admits others."""
    networks = (*_HOME_NETWORKS, *(network for network in own_networks if network.prefixlen))
    return address.is_loopback or address.is_link_local or any(address in network for network in networks)


def is_nearby(address: Address) -> bool:
    """Return whether an address is local, given the networks that this machine is on just now."""
    # This machine's networks are looked up each time, since a laptop moves between them.
    return is_local(address, ()) or is_local(address, (interface.network for interface in interfaces()))


def origin(address: Address) -> str:
    """Return the key under which limits are counted for an address.

    That is the address itself, or for a distant IPv6 address its /64, since one machine can pick any address in that.
    """
    distant = address.version == 6 and not is_nearby(address)
    return str(ip_network((address, 64), strict=False) if distant else address)


def likeliest_first(found: Iterable[Interface]) -> list[Address]:
    """List the addresses at which a friend might reach this machine, the likeliest first."""

    def rank(interface: Interface) -> tuple[bool, bool, int, int]:
        """Put real adapters before virtual ones and tunnels, IPv4 before IPv6, and the commonest networks first."""
        matches = (index for index, network in enumerate(_HOME_NETWORKS) if interface.address in network)
        network_rank = next(matches, len(_HOME_NETWORKS))
        is_tunnel = bool(_TUNNEL.search(interface.name))
        return interface.is_virtual, is_tunnel, interface.address.version, network_rank

    usable = [each for each in found if not each.address.is_loopback and not each.address.is_link_local]
    return list(dict.fromkeys(interface.address for interface in sorted(usable, key=rank)))
