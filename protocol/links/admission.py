"""Who gets in."""

from protocol import limits
from protocol.links.abilities import ABILITIES
from protocol.links.connections import Link, Links
from protocol.wire.keys import is_signed
from protocol.wire.messages import Join
from protocol.wire.passphrase import stretch
from protocol.wire.terms import Terms


def knock(own_key: bytes, link: Link, name: str | None, passphrase: str, fingerprint: bytes | None) -> Join:
    """What a dialler sends to be let in. Its proof of the passphrase fits this one link."""
    assert link.hello
    unlock = None
    if passphrase and link.hello.salt:
        both = (own_key, link.nonce, link.key, link.hello.nonce)
        unlock = stretch(passphrase, link.hello.salt).sign("passphrase", *both)
    return Join(name, unlock, tuple(ABILITIES), fingerprint)


def locked_out(own_key: bytes, link: Link, terms: Terms, join: Join) -> str | None:
    assert link.hello
    if terms.lock is None:
        return None
    if join.unlock is None:
        return "passphrase-needed"
    both = (link.key, link.hello.nonce, own_key, link.nonce)
    return None if is_signed(terms.lock.key, join.unlock, "passphrase", *both) else "passphrase-wrong"


def spectators(links: Links, terms: Terms) -> list[Link]:
    return [link for link in links.admitted() if link.key not in terms.keys]


def crowded(links: Links, terms: Terms) -> str | None:
    return "crowded" if len(spectators(links, terms)) >= limits.MAX_SPECTATORS else None
