"""Peers of different releases: what a table needs of the protocol, and telling both ends what is missing."""

from collections.abc import Collection

from protocol.links.connections import Link, Links
from protocol.problems import Problem, problem
from protocol.wire.terms import Terms

# What this release can do and the first could not, each with the words for a peer that lacks it.
ABILITIES = {
    "position": "it is carried on from a position of an earlier game",
    "setup": "its rules or tiles are newer than the first release's",
    "clock": "it has a clock",
    "changes": "a turn was taken back in it, a latecomer seated, or its last round called",
}
# Reasons in a `bye`. The first release shows an unknown one as it is, so they speak for themselves.
YOU_LACK, WE_LACK, RULES_DIFFER = "you-need-a-newer-release", "we-need-a-newer-release", "our-rules-differ"


def turn_away_if_lacking(
    links: Links,
    link: Link,
    terms: Terms,
    abilities: Collection[str],
    *,
    playing: bool,
    changed: bool = False,
) -> bool:
    """True if `link` was closed. A spectator may know no rules, so it needs only to read the wire."""
    newer_rules = playing and terms.fingerprint != links.version.fingerprint
    needed = {"position": terms.position, "setup": newer_rules, "clock": terms.clock, "changes": changed}
    missing = [ABILITIES[name] for name, wanted in needed.items() if wanted and name not in abilities]
    if missing:
        links.close(link, they_lack(link, terms, missing[0]), bye=YOU_LACK, detail=missing[0])
    return bool(missing)


def mismatch(links: Links, link: Link, terms: Terms | None) -> Problem | None:
    """What the other end's last words say about its release and ours, if anything."""
    if not link.bye or not link.version:
        return None
    if link.bye.reason == YOU_LACK:
        return we_lack(link, link.bye.detail)
    if link.bye.reason == WE_LACK:
        return they_lack(link, terms, link.bye.detail)
    return rules_differ(links, link, terms) if link.bye.reason == RULES_DIFFER else None


def we_lack(link: Link, reason: str) -> Problem:
    return problem("we-lack", reason=reason, theirs=_release(link))


def they_lack(link: Link, terms: Terms | None, reason: str) -> Problem:
    return problem("they-lack", who=link.name_in(terms), reason=reason, theirs=_release(link))


def rules_differ(links: Links, link: Link, terms: Terms | None) -> Problem:
    return problem("rules-differ", who=link.name_in(terms), theirs=_release(link), ours=links.version.release)


def _release(link: Link) -> str:
    assert link.version
    return link.version.release
