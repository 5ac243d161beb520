"""Who gets in."""

from protocol import limits
from protocol.links.connections import Link, Links
from protocol.wire.keys import is_signed
from protocol.wire.messages import Join
from protocol.wire.passphrase import stretch
from protocol.wire.terms import Terms


def knock(links: Links, link: Link, name: str | None, passphrase: str) -> Join:
    """What a dialler sends to be let in. Its proof of the passphrase fits this one link."""
    assert link.hello
    if not (passphrase and link.hello.salt):
        return Join(name, None)
    both = (links.identity.key, link.nonce, link.key, link.hello.nonce)
    return Join(name, stretch(passphrase, link.hello.salt).sign("passphrase", *both))


def locked_out(links: Links, link: Link, terms: Terms, join: Join) -> str | None:
    assert link.hello
    if terms.lock is None:
        return None
    if join.unlock is None:
        return "passphrase-needed"
    both = (link.key, link.hello.nonce, links.identity.key, link.nonce)
    return None if is_signed(terms.lock.key, join.unlock, "passphrase", *both) else "passphrase-wrong"


def spectators(links: Links, terms: Terms) -> list[Link]:
    return [link for link in links.admitted() if link.key not in terms.keys]


def crowded(links: Links, terms: Terms) -> str | None:
    return "crowded" if len(spectators(links, terms)) >= limits.MAX_SPECTATORS else None
