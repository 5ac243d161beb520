"""This machine's own addresses, and the socket that listens on them."""

import errno
import socket

from protocol.limits import MAX_ADDRESSES
from protocol.network.adapters import adapters
from protocol.problems import ProblemError, problem, reason_for
from protocol.wire.addresses import DEFAULT_PORT, is_loopback

# Windows has numbers of its own for socket errors.
_IN_USE = (errno.EADDRINUSE, 10048)


def own_hosts(bind: str | None) -> list[str]:
    """The addresses at which others can reach us, likeliest first."""
    if bind:
        return [bind.partition("%")[0]]
    hosts = dict.fromkeys(adapter.host for adapter in adapters() if adapter.up)
    return list(hosts)[:MAX_ADDRESSES] or ["127.0.0.1"]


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
