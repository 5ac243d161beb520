"""A link's encryption: fresh X25519 keys, and then ChaCha20-Poly1305 with a key and a counter each way."""

from nacl import bindings
from nacl.exceptions import CryptoError

from protocol.wire.codec import Malformed

_NONCE_BYTES = bindings.crypto_aead_chacha20poly1305_ietf_NPUBBYTES


class Cipher:
    """One direction of one link. Its frames are counted, so none can be dropped, repeated or moved."""

    def __init__(self, key: bytes) -> None:
        self._key = key
        self._frames = 0

    def encrypt(self, body: bytes) -> bytes:
        return bindings.crypto_aead_chacha20poly1305_ietf_encrypt(body, None, self._nonce(), self._key)

    def decrypt(self, body: bytes) -> bytes:
        try:
            return bindings.crypto_aead_chacha20poly1305_ietf_decrypt(body, None, self._nonce(), self._key)
        except (CryptoError, ValueError) as error:
            raise Malformed("a frame that was altered on its way") from error

    def _nonce(self) -> bytes:
        self._frames += 1
        return (self._frames - 1).to_bytes(_NONCE_BYTES)


class KeyExchange:
    """Our end's key pair for one link, from 32 secret bytes that serve no other."""

    def __init__(self, seed: bytes) -> None:
        self.public, self._private = bindings.crypto_kx_seed_keypair(seed)

    def ciphers(self, theirs: bytes, *, dialled: bool) -> tuple[Cipher, Cipher]:
        """For what we receive, and for what we send."""
        agree = bindings.crypto_kx_client_session_keys if dialled else bindings.crypto_kx_server_session_keys
        try:
            incoming, outgoing = agree(self.public, self._private, theirs)
        except CryptoError as error:
            raise Malformed("a link key that is not valid") from error
        return Cipher(incoming), Cipher(outgoing)
