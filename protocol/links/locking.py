"""A game's passphrase: proving it inside a link, and keeping its lock beside our key."""

from protocol.links.connections import Link
from protocol.wire.keys import is_signed
from protocol.wire.messages import Join
from protocol.wire.passphrase import Lock, stretch


class Locking:
    def __init__(self) -> None:
        # What newcomers are checked against. It is in no record, since it lets its holder guess.
        self.lock: Lock | None = None
        # As our player typed it, to get in.
        self.passphrase = ""

    def proof_for(self, link: Link) -> bytes | None:
        """It fits this one link, so whoever receives it cannot use it at another."""
        assert link.hello
        if not (self.passphrase and link.hello.salt):
            return None
        return stretch(self.passphrase, link.hello.salt).sign("passphrase", link.greeting)

    def refusal(self, link: Link, join: Join) -> str | None:
        if self.lock is None:
            return None
        if join.unlock is None:
            return "passphrase-needed"
        return (
            None if is_signed(self.lock.key, join.unlock, "passphrase", link.greeting) else "passphrase-wrong"
        )
