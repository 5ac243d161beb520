"""A passphrase is stretched into a key pair. The table keeps one half, and newcomers sign with the other."""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from nacl.pwhash import argon2id

from protocol.wire.keys import Identity
from protocol.wire.schema import Key, Salt

# Part of the protocol, so not left to the library's defaults.
_PASSES = 2
_MEMORY_BYTES = 64 * 1024 * 1024


@dataclass(frozen=True)
class Lock:
    salt: Salt
    key: Key


def tidy_passphrase(text: str) -> str:
    """The same on every keyboard. Empty means none."""
    return unicodedata.normalize("NFKC", text).strip()


# Stretching is slow on purpose, and a spectator needs the same key for each player.
@lru_cache(maxsize=4)
def stretch(passphrase: str, salt: bytes) -> Identity:
    typed = tidy_passphrase(passphrase).encode(errors="replace")
    return Identity(argon2id.kdf(32, typed, salt, opslimit=_PASSES, memlimit=_MEMORY_BYTES))


def make_lock(passphrase: str, salt: bytes) -> Lock | None:
    return Lock(salt, stretch(passphrase, salt).key) if tidy_passphrase(passphrase) else None
