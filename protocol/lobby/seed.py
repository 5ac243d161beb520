"""Drawing the seed: all commit to a secret, then all reveal it, then all seal the result."""

from protocol.wire.codec import Malformed
from protocol.wire.keys import Identity, hash_of, is_signed
from protocol.wire.messages import Commit, Reveal, Seal, Share
from protocol.wire.terms import Opening, Terms, opening_hash


class SeedDraw:
    """One peer's part in one attempt to start."""

    def __init__(self, terms: Terms, identity: Identity, entropy: bytes, began: float) -> None:
        self.terms = terms
        self.began = began
        self._identity = identity
        self._secret = hash_of("secret", entropy, terms)
        self._commitments: dict[bytes, bytes] = {}
        self._secrets: dict[bytes, bytes] = {}
        self._seals: dict[bytes, bytes] = {}

    @property
    def sealed(self) -> bool:
        return self._identity.key in self._seals

    def missing(self) -> tuple[bytes, ...]:
        """The peers that the current step is waiting for."""
        for step in (self._commitments, self._secrets, self._seals):
            if late := tuple(key for key in self.terms.keys if key not in step):
                return late
        return ()

    def take(self, share: Share) -> None:
        if share.key not in self.missing():
            raise Malformed("a part of the seed out of turn")
        if isinstance(share, Commit) and not self._complete(self._commitments):
            if not is_signed(share.key, share.signature, "commit", self.terms, share.commitment):
                raise Malformed("a commitment with a false signature")
            self._commitments[share.key] = share.commitment
        elif (
            isinstance(share, Reveal) and self._complete(self._commitments) and share.key not in self._secrets
        ):
            if self._commitment(share.key, share.secret) != self._commitments[share.key]:
                raise Malformed("a secret other than the one committed to")
            self._secrets[share.key] = share.secret
        elif isinstance(share, Seal) and self._complete(self._secrets):
            if not is_signed(share.key, share.signature, "seal", self._hash()):
                raise Malformed("a false signature on the opening")
            self._seals[share.key] = share.signature
        else:
            raise Malformed("a part of the seed out of turn")

    def contribute(self) -> list[Share]:
        """Our own shares that have become due."""
        key, attempt, sign = self._identity.key, self.terms.attempt, self._identity.sign
        shares: list[Share] = []
        while key in self.missing():
            if key not in self._commitments:
                commitment = self._commitment(key, self._secret)
                shares.append(Commit(attempt, key, commitment, sign("commit", self.terms, commitment)))
            elif key not in self._secrets:
                shares.append(Reveal(attempt, key, self._secret))
            else:
                shares.append(Seal(attempt, key, sign("seal", self._hash())))
            self.take(shares[-1])
        return shares

    def opening(self) -> Opening | None:
        if self.missing():
            return None
        return Opening(self.terms, self._in_order(self._secrets), self._in_order(self._seals))

    def _commitment(self, key: bytes, secret: bytes) -> bytes:
        return hash_of("commitment", self.terms, key, secret)

    def _hash(self) -> bytes:
        return opening_hash(self.terms, self._in_order(self._secrets))

    def _complete(self, step: dict[bytes, bytes]) -> bool:
        return len(step) == len(self.terms.keys)

    def _in_order(self, step: dict[bytes, bytes]) -> tuple[bytes, ...]:
        return tuple(step[key] for key in self.terms.keys)
