"""Whether discovery's questions get out of an adapter, and back in through this machine's own firewall."""

import socket
from contextlib import suppress

import trio

from protocol.network.discovery import question

_GROUP, _PORT = "224.0.0.251", 5353
_ECHO_SECONDS = 1.5
_MAX_PACKET_BYTES = 9000


async def hears_itself(program: str, host: str) -> bool:
    """Asks for games once, as discovery does. OSError if it cannot, which zeroconf would only log."""
    (packet,) = question(program).packets()
    with trio.socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if shared := getattr(socket, "SO_REUSEPORT", None):
            with suppress(OSError):
                probe.setsockopt(socket.SOL_SOCKET, shared, 1)
        await probe.bind(("", _PORT))
        own = socket.inet_aton(host)
        probe.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, socket.inet_aton(_GROUP) + own)
        probe.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, own)
        await probe.sendto(packet, (_GROUP, _PORT))
        with trio.move_on_after(_ECHO_SECONDS):
            while await probe.recvfrom(_MAX_PACKET_BYTES) != (packet, (host, _PORT)):
                pass
            return True
    return False
