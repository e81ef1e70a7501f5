"""Which addresses count as local, and which of its own a host gives to friends."""

from ipaddress import ip_network

import pytest

from wc_net import addresses
from wc_net.admission import Access, Admission
from wc_net.limits import Limits

OWN_NETWORKS = [ip_network("198.51.100.0/24"), ip_network("2001:db8:1::/64"), ip_network("0.0.0.0/0")]
LOCAL = "127.0.0.1 ::1 10.1.2.3 172.31.0.1 192.168.9.9 169.254.1.1 fe80::1%eth0 fd12::1 100.64.0.1 100.127.255.255"
DISTANT = "203.0.113.9 172.32.0.1 100.128.0.1 198.51.101.1 2001:db8:2::1 ::ffff:203.0.113.9 2002:c0a8:101::1"


def make_interfaces(address_by_name):
    """Return an `Interface` for each adapter's name and address."""
    return [addresses.Interface(name, addresses.parse(ip), ip_network(ip)) for name, ip in address_by_name.items()]


@pytest.mark.parametrize("address", [*LOCAL.split(), "::ffff:10.0.0.1", "198.51.100.7", "2001:db8:1::7"])
def test_a_private_address_or_one_on_our_own_network_is_local(address):
    assert addresses.is_local(addresses.parse(address), OWN_NETWORKS)


@pytest.mark.parametrize("address", DISTANT.split())
def test_any_other_address_is_not_local(address):
    assert not addresses.is_local(addresses.parse(address), OWN_NETWORKS)


def test_only_a_public_host_admits_a_distant_address_and_the_log_says_so(caplog):
    distant = addresses.parse("203.0.113.9")
    assert Admission(Limits(), Access(), public=True).admit(distant, "x") is None
    assert "local network only" in Admission(Limits(), Access(), public=False).admit(distant, "x")
    assert "refused 203.0.113.9: not a local address; --public" in caplog.text


def test_the_likeliest_address_comes_first():
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "tailscale0": "100.70.0.1", "en0": "fd00::5"}
    found |= {"eth1": "10.0.0.5", "wlan0": "192.168.1.5", "eth2": "169.254.0.9"}
    ranked = list(map(str, addresses.likeliest_first(make_interfaces(found))))
    assert ranked == ["192.168.1.5", "10.0.0.5", "fd00::5", "100.70.0.1", "172.17.0.1"]


def test_windows_names_its_virtual_adapters_by_description():
    found = {
        "Hyper-V Virtual Ethernet Adapter": "192.168.80.1",
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
        "WireGuard Tunnel": "192.168.7.2",
        "Intel(R) Wi-Fi 6 AX201 160MHz": "10.0.0.5",
    }
    ranked = list(map(str, addresses.likeliest_first(make_interfaces(found))))
    assert ranked[:2] == ["10.0.0.5", "192.168.7.2"]
