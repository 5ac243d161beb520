"""Hashes and Ed25519 signatures. Each is bound to a purpose, so none can be reused for another."""

from hashlib import sha256

from nacl.exceptions import BadSignatureError
from nacl.signing import SigningKey, VerifyKey

from protocol.codec import encode
from protocol.schema import pack


def _bound(purpose: str, parts: tuple[object, ...]) -> bytes:
    return encode([f"lockstep/{purpose}", *pack(parts)])


def hash_of(purpose: str, *parts: object) -> bytes:
    return sha256(_bound(purpose, parts)).digest()


def is_signed(key: bytes, signature: bytes, purpose: str, *parts: object) -> bool:
    try:
        VerifyKey(key).verify(_bound(purpose, parts), signature)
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
