"""Keeps other people's text harmless on a screen."""

import re
from collections.abc import Container
from itertools import count

from protocol.limits import MAX_NAME_CHARS

# Controls, line breaks, direction marks and surrogates. Spelled out rather than taken from
# `unicodedata`, whose tables differ between Python versions: all peers must accept the same names.
_UNSAFE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"
)


def is_plain(text: str) -> bool:
    return not _UNSAFE.search(text)


def plain(text: str) -> str:
    """`text` on one line, with nothing that a terminal would act on."""
    return _UNSAFE.sub(" ", text)


def tidy_name(text: str) -> str:
    """`text` as the wire accepts a name. It may come out empty."""
    return " ".join(plain(text).split())[:MAX_NAME_CHARS].rstrip()


def unique_name(wanted: str, taken: Container[str]) -> str:
    """With a number added, if it is taken."""
    name, numbers = wanted, count(2)
    while name in taken:
        name = f"{wanted[: MAX_NAME_CHARS - 3]} {next(numbers)}"
    return name
