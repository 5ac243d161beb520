"""Peers on one protocol whose releases play a set-up differently, and telling both ends who must update."""

from protocol.links.connections import Link, Links
from protocol.problems import Problem, problem
from protocol.wire.terms import Terms

# Reasons in a `bye`.
WE_LACK, RULES_DIFFER = "we-need-a-newer-release", "our-rules-differ"


def mismatch(links: Links, link: Link, terms: Terms | None) -> Problem | None:
    """What the other end's last words say about its release and ours, if anything."""
    if not link.bye or not link.version:
        return None
    if link.bye.reason == WE_LACK:
        return they_lack(link, terms, link.bye.detail)
    return rules_differ(links, link, terms) if link.bye.reason == RULES_DIFFER else None


def naming_whom_we_dialled(why: Problem, link: Link, terms: Terms | None) -> Problem:
    """A peer of another protocol never gets as far as proving its key."""
    if why.code in ("they-must-update", "we-must-update") and terms and link.expected in terms.keys:
        return problem(why.code, **{**why.params, "who": terms.names_of(link.expected)})
    return why


def we_lack(link: Link, reason: str) -> Problem:
    return problem("we-lack", reason=reason, theirs=_release(link))


def they_lack(link: Link, terms: Terms | None, reason: str) -> Problem:
    return problem("they-lack", who=link.name_in(terms), reason=reason, theirs=_release(link))


def rules_differ(links: Links, link: Link, terms: Terms | None) -> Problem:
    return problem("rules-differ", who=link.name_in(terms), theirs=_release(link), ours=links.version.release)


def _release(link: Link) -> str:
    assert link.version
    return link.version.release
