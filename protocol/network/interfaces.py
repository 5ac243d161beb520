"""This machine's own addresses, and the socket that listens on them."""

import errno
import socket
from ipaddress import ip_address

import ifaddr

from protocol.limits import MAX_ADDRESSES
from protocol.problems import ProblemError, problem, reason_for
from protocol.wire.addresses import DEFAULT_PORT, is_loopback

# Windows has numbers of its own for socket errors.
_IN_USE = (errno.EADDRINUSE, 10048)


def own_hosts(bind: str | None) -> list[str]:
    """The addresses at which others can reach us, likeliest first."""
    if bind:
        return [bind.partition("%")[0]]
    try:
        ips = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    except OSError:
        ips = []
    found = dict.fromkeys(ip_address(ip if isinstance(ip, str) else ip[0]) for ip in ips)
    # A link-local IPv6 address is no use without a scope, which means nothing on another machine.
    usable = [
        ip
        for ip in found
        if not (ip.is_loopback or ip.is_unspecified or (ip.version == 6 and ip.is_link_local))
    ]
    usable.sort(key=lambda ip: (ip.version, ip.is_link_local, not str(ip).startswith("192.168.")))
    return [str(ip) for ip in usable[:MAX_ADDRESSES]] or ["127.0.0.1"]


def may_dial(bind: str | None, host: str) -> bool:
    """Bound to loopback, we send nothing anywhere else: not even a query for a name."""
    return not (bind and is_loopback(bind)) or is_loopback(host)


def listen(bind: str | None, port: int | None, usual: int = DEFAULT_PORT) -> socket.socket:
    """Listen on `port`; on any free one for 0; and for None on the `usual` one if that is free."""
    number = usual if port is None else port
    try:
        if bind:
            return socket.create_server(
                (bind, number), family=socket.AF_INET6 if ":" in bind else socket.AF_INET
            )
        both = socket.has_dualstack_ipv6()
        family = socket.AF_INET6 if both else socket.AF_INET
        return socket.create_server(("", number), family=family, dualstack_ipv6=both)
    except OSError as error:
        if port is None:
            return listen(bind, 0)
        if error.errno in _IN_USE:
            raise ProblemError(problem("port-in-use", port=port)) from error
        address = bind or f"port {port}"
        raise ProblemError(problem("cannot-listen", address=address, reason=reason_for(error))) from error
