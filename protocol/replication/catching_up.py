"""Sending a neighbour the part of the log that it lacks."""

from typing import Any

from protocol import limits
from protocol.links.connections import Link, Links
from protocol.replication.log import Log
from protocol.wire.messages import Heartbeat


def compare(links: Links, link: Link, log: Log[Any], theirs: Heartbeat) -> None:
    position = -1 if theirs.head is None else log.positions.get(theirs.head)
    if position is None:
        if theirs.head != link.strange_head:
            link.strange_head, link.strange_since = theirs.head, links.now
        if stuck := links.now - link.strange_since > limits.RESHOW_SECONDS:
            # Whichever of us is ahead, what has been shown so far has not settled it.
            link.shown, link.strange_since = None, links.now
        # Unless it is simply ahead of us, it is on another branch or past a fork.
        if stuck or (theirs.chapter, theirs.length) <= (log.chapter, len(log)):
            show_all(links, link, log)
        return
    length = position + 1
    if length != link.acknowledged or length >= link.sent:
        link.acknowledged, link.progressed = length, links.now
    stuck = bool(link.shown) or links.now - link.progressed > limits.RESEND_SECONDS
    if stuck and link.resends.spend(links.now):
        # TCP loses nothing, but a peer drops what it cannot use while it is on another branch.
        link.sent, link.shown, link.progressed = length, None, links.now
    catch_up(links, link, log, length)


def show_all(links: Links, link: Link, log: Log[Any]) -> None:
    """Send the log from its start, once a chapter, so that the other end finds where the two part."""
    if link.shown != log.era:
        link.sent, link.shown = 1, log.era
    catch_up(links, link, log, link.sent)


def catch_up(links: Links, link: Link, log: Log[Any], length: int) -> None:
    """Send what a log of `length` lacks and has not been sent."""
    end = min(len(log), length + limits.CATCH_UP_ENTRIES)
    for position in range(max(length, link.sent), end):
        links.send(link, log.steps[position - 1] if position else log.opening)
    link.sent = max(link.sent, end)
