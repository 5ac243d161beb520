"""Addresses as people type them and as peers share them."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import ip_address
from typing import Annotated

from protocol.limits import REMEMBERED_RESULTS
from protocol.problems import ProblemError, problem
from protocol.wire.schema import Port, sized

# A host tries this port first, so that its address can usually be typed without one.
DEFAULT_PORT = 27183

_LABEL = r"[^\W_](?:[\w-]{0,61}[^\W_])?"
_HOST_NAME = re.compile(rf"{_LABEL}(?:\.{_LABEL})*\.?")
_HOST_AND_PORT = re.compile(r"(?:\[(?P<bracketed>.+)\]|(?P<host>[^:]+))(?::(?P<port>[0-9]{1,5}))?")


@lru_cache(REMEMBERED_RESULTS)
def is_ip(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


@lru_cache(REMEMBERED_RESULTS)
def is_loopback(host: str) -> bool:
    return host.lower() == "localhost" or (is_ip(host) and ip_address(host).is_loopback)


@lru_cache(REMEMBERED_RESULTS)
def is_shareable(host: str) -> bool:
    """Whether one peer may tell another to dial `host`: one machine, by number, with no local scope."""
    if "%" in host or not is_ip(host):
        return False
    return not (ip_address(host).is_multicast or ip_address(host).is_unspecified)


Host = Annotated[str, sized(1, 45), is_shareable]


@dataclass(frozen=True)
class Address:
    host: Host
    port: Port

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_address(text: str) -> Address:
    """Read HOST or HOST:PORT, forgiving stray spaces and what a Chinese keyboard makes of it."""
    typed = "".join(unicodedata.normalize("NFKC", text).split()).replace("。", ".")
    if is_ip(typed):
        return Address(typed, DEFAULT_PORT)
    if match := _HOST_AND_PORT.fullmatch(typed):
        host, port = match["bracketed"] or match["host"], int(match["port"] or DEFAULT_PORT)
        # All digits and dots, yet not an IP address, is a typing slip rather than a name.
        is_name = len(host) <= 253 and _HOST_NAME.fullmatch(host) and host.strip("0123456789.")
        if (is_ip(host) or is_name) and 0 < port <= 65535:
            return Address(host, port)
    raise ProblemError(problem("bad-address", text=text[:80]))


def parse_bind(text: str | None) -> str | None:
    """The one IP address to use, or None for all of them."""
    if text is None:
        return None
    host = "127.0.0.1" if text.strip().lower() == "localhost" else text.strip().strip("[]")
    if not is_ip(host):
        raise ProblemError(problem("bad-bind", text=text[:80]))
    return None if ip_address(host).is_unspecified else host
