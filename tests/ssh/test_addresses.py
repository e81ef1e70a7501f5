"""Which addresses count as local, and which of its own a host gives to friends."""

from ipaddress import ip_network

from wc_net import addresses
from wc_net.admission import Access, Admission
from wc_net.limits import Limits

OURS = [ip_network("198.51.100.0/24"), ip_network("2001:db8:1::/64"), ip_network("0.0.0.0/0")]
LOCAL = "127.0.0.1 ::1 10.1.2.3 172.31.0.1 192.168.9.9 169.254.1.1 fe80::1%eth0 fd12::1 100.64.0.1 100.127.255.255"
DISTANT = "203.0.113.9 172.32.0.1 100.128.0.1 198.51.101.1 2001:db8:2::1 ::ffff:203.0.113.9 2002:c0a8:101::1"


def test_which_addresses_are_local():
    for address in [*LOCAL.split(), "::ffff:10.0.0.1", "198.51.100.7", "2001:db8:1::7"]:
        assert addresses.is_local(addresses.parse(address), OURS), address
    for address in DISTANT.split():
        assert not addresses.is_local(addresses.parse(address), OURS), address


def test_public_lifts_that_and_the_log_says_so(caplog):
    distant = addresses.parse("203.0.113.9")
    assert Admission(Limits(), Access(), public=True).admit(distant, "x") is None
    assert "local network only" in Admission(Limits(), Access(), public=False).admit(distant, "x")
    assert "refused 203.0.113.9: not a local address; --public" in caplog.text


def test_the_likeliest_address_comes_first():
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "tailscale0": "100.70.0.1", "en0": "fd00::5"}
    found |= {"eth1": "10.0.0.5", "wlan0": "192.168.1.5", "eth2": "169.254.0.9"}
    interfaces = [addresses.Interface(name, addresses.parse(ip), ip_network(ip)) for name, ip in found.items()]
    ranked = list(map(str, addresses.likeliest_first(interfaces)))
    assert ranked == ["192.168.1.5", "10.0.0.5", "fd00::5", "100.70.0.1", "172.17.0.1"]


def test_windows_names_its_virtual_adapters_by_description():
    found = {
        "Hyper-V Virtual Ethernet Adapter": "192.168.80.1",
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
        "WireGuard Tunnel": "192.168.7.2",
        "Intel(R) Wi-Fi 6 AX201 160MHz": "10.0.0.5",
    }
    interfaces = [addresses.Interface(name, addresses.parse(ip), ip_network(ip)) for name, ip in found.items()]
    assert list(map(str, addresses.likeliest_first(interfaces)))[:2] == ["10.0.0.5", "192.168.7.2"]
