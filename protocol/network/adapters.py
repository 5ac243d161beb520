"""This machine's network adapters, and which of them the others in the room are likeliest to reach."""

import re
import socket
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address, ip_network

import psutil

# Reserved for examples, so only a default route leads there. It is looked up, and never sent anything.
_ELSEWHERE = ("203.0.113.254", 9)
# Names only ever put an adapter later in the list, so a wrong guess loses nothing.
_TUNNEL = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt)|vpn|wireguard|tailscale|zerotier|nordlynx|cloudflare ?warp|mullvad",
    re.IGNORECASE,
)
# Networks with room for one other machine at most. On Windows, where psutil gives no flags, a tunnel with
# a name like "Ethernet 2" shows in nothing else.
_TUNNEL_NETMASKS = ("255.255.255.252", "255.255.255.254", "255.255.255.255")
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|vnic|vboxnet|lx[cd]br|cni|podman)|vmware|virtualbox", re.IGNORECASE
)


@dataclass(frozen=True)
class Adapter:
    """One address of one adapter."""

    name: str
    host: str
    netmask: str | None
    # Switched on and connected. Windows keeps the address of one that is not.
    up: bool
    # The default route leaves from this address.
    routed: bool
    tunnel: bool

    @property
    def is_ipv4(self) -> bool:
        return ":" not in self.host

    def is_neighbour(self, host: str) -> bool:
        """Whether `host` is another machine on this adapter's own IPv4 network."""
        if not (self.up and self.is_ipv4 and self.netmask) or host == self.host:
            return False
        return ip_address(host) in ip_network(f"{self.host}/{self.netmask}", strict=False)


def adapters() -> list[Adapter]:
    """All but loopback, likeliest first."""
    addresses, states = {}, {}
    with suppress(OSError, RuntimeError):
        addresses = psutil.net_if_addrs()
        # One odd driver fails this for all. They then count as up.
        states = psutil.net_if_stats()
    routed, found = _routed_host(), []
    for name, its_addresses in addresses.items():
        # Linux calls a further address eth0:1.
        state = states.get(name) or states.get(name.partition(":")[0])
        tunnel = bool(_TUNNEL.search(name) or (state and "pointopoint" in state.flags))
        for address in its_addresses:
            if address.family in (socket.AF_INET, socket.AF_INET6) and _is_usable(host := address.address):
                up = state is None or state.isup
                narrow = address.netmask in _TUNNEL_NETMASKS and not (state and state.flags)
                found.append(Adapter(name, host, address.netmask, up, host == routed, tunnel or narrow))
    return sorted(found, key=_rank)


def _is_usable(host: str) -> bool:
    ip = ip_address(host)
    # A link-local IPv6 address is no use without a scope, which means nothing on another machine.
    return not (ip.is_loopback or ip.is_unspecified or (ip.version == 6 and ip.is_link_local))


def _rank(adapter: Adapter) -> tuple[bool, ...]:
    host = adapter.host
    # A VPN may hold the default route, and still does not lead to the next laptop.
    chosen = adapter.routed and not adapter.tunnel
    return (
        not adapter.up,
        not chosen,
        adapter.tunnel or bool(_VIRTUAL.search(adapter.name)),
        not adapter.is_ipv4,
        ip_address(host).is_link_local,
        # A laptop is seldom its network's router, but is that of its own virtual machines.
        host.endswith(".1"),
        not host.startswith("192.168."),
    )


def _routed_host() -> str | None:
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        # For UDP this only consults the routing table.
        probe.connect(_ELSEWHERE)
        return str(probe.getsockname()[0])
    return None
