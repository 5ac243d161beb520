"""Connections without sockets: who is at the other end, who gets in, whom to dial, and chat."""

from protocol.links.connections import Link, Links

__all__ = ["Link", "Links"]
