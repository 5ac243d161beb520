"""Hashes and Ed25519 signatures. Each is bound to a purpose, so none can be reused for another."""

from functools import lru_cache
from hashlib import sha256

from nacl.exceptions import BadSignatureError
from nacl.signing import SigningKey, VerifyKey

from protocol.limits import REMEMBERED_RESULTS
from protocol.wire.codec import encode
from protocol.wire.schema import pack


def _bound(purpose: str, parts: tuple[object, ...]) -> bytes:
    return encode([f"lockstep/{purpose}", *pack(parts)])


def hash_of(purpose: str, *parts: object) -> bytes:
    return sha256(_bound(purpose, parts)).digest()


def is_signed(key: bytes, signature: bytes, purpose: str, *parts: object) -> bool:
    return _verify(key, signature, _bound(purpose, parts))


# A vote is checked again as part of its chapter, and a notice each time that it is repeated.
@lru_cache(REMEMBERED_RESULTS)
def _verify(key: bytes, signature: bytes, data: bytes) -> bool:
    try:
        VerifyKey(key).verify(data, signature)
    except BadSignatureError:
        return False
    return True


class Identity:
    """One peer's key pair for one game, made from 32 secret bytes."""

    def __init__(self, secret: bytes) -> None:
        self.secret = secret
        self._private = SigningKey(secret)
        self.key = bytes(self._private.verify_key)

    def sign(self, purpose: str, *parts: object) -> bytes:
        return self._private.sign(_bound(purpose, parts)).signature
