"""Sending each neighbour the part of the log that it lacks."""

from dataclasses import dataclass, field
from typing import Any

from protocol import limits
from protocol.links.connections import Link, Links
from protocol.links.rates import Allowance
from protocol.local import Clock
from protocol.replication.log import Log
from protocol.wire.entries import Step
from protocol.wire.messages import Heartbeat


@dataclass
class _Progress:
    # The log has been sent up to this length, with no gaps.
    sent: int = 0
    # The length that its heartbeats show, and when that was last all that could be expected.
    acknowledged: int = 0
    progressed: float = 0.0
    # When we began to show it our whole log, because its own had parted from ours.
    shown: float | None = None
    # Since when its heads have not been in our log.
    strange_since: float | None = None
    resends: Allowance = field(
        default_factory=lambda: Allowance(limits.RESEND_BURST, limits.RESENDS_PER_SECOND)
    )


class CatchingUp:
    """Its methods take the log, which another branch may replace at any time."""

    def __init__(self, clock: Clock, links: Links) -> None:
        self._clock = clock
        self._links = links
        self._progress: dict[Link, _Progress] = {}

    def forget(self, link: Link) -> None:
        self._progress.pop(link, None)

    def start_again(self) -> None:
        """We have another log now, so what was sent of the old one does not count."""
        for progress in self._progress.values():
            progress.sent, progress.shown, progress.strange_since = 0, None, None

    def send_opening(self, link: Link, log: Log[Any]) -> None:
        self._send(link, log, 0, 1)

    def spread(self, log: Log[Any], step: Step, source: Link | None) -> None:
        """Pass on the log's newest step, to those who will not have it from its author."""
        keys = log.terms.keys
        author = keys.index(log.signers[step.hash]) if step.hash in log.signers else None
        for link in self._links.admitted():
            hears_author = author is not None and (
                link.key == keys[author] or (link.heartbeat and author in link.heartbeat.linked)
            )
            if source is None or (link is not source and not hears_author):
                self._links.send(link, step)
                if (progress := self._of(link)).sent == len(log) - 1:
                    progress.sent += 1

    def compare(self, link: Link, log: Log[Any], theirs: Heartbeat, *, on_a_branch: bool) -> None:
        progress, now = self._of(link), self._clock.now
        position = -1 if theirs.head is None else log.positions.get(theirs.head)
        if position is None:
            if progress.strange_since is None:
                progress.strange_since = now
            if stuck := now - max(progress.strange_since, progress.shown or 0) > limits.RESHOW_SECONDS:
                # Whichever of us is ahead, what has been shown so far has not settled it.
                progress.shown = None
            # Unless it is simply ahead of us, it is on another branch or past a fork.
            behind = (theirs.chapter, theirs.length) <= (log.chapter, len(log))
            if stuck or behind or on_a_branch or progress.shown is not None:
                self._show_all(link, log)
            return
        length, progress.strange_since = position + 1, None
        if length != progress.acknowledged or length >= progress.sent:
            progress.acknowledged, progress.progressed = length, now
        stuck = progress.shown is not None or now - progress.progressed > limits.RESEND_SECONDS
        if stuck and progress.resends.spend(now):
            # TCP loses nothing, but a peer drops what comes too early to be used.
            progress.sent, progress.shown, progress.progressed = length, None, now
        self._send(link, log, length, length + limits.CATCH_UP_ENTRIES)

    def _show_all(self, link: Link, log: Log[Any]) -> None:
        """Send the log from its start, so that the other end finds where the two part."""
        progress = self._of(link)
        if progress.shown is None:
            progress.sent, progress.shown = 1, self._clock.now
        self._send(link, log, progress.sent, progress.sent + limits.CATCH_UP_ENTRIES)

    def _send(self, link: Link, log: Log[Any], start: int, end: int) -> None:
        """Those of the positions from `start` up to `end` that have not been sent."""
        progress, end = self._of(link), min(len(log), end)
        for position in range(max(start, progress.sent), end):
            self._links.send(link, log.steps[position - 1] if position else log.opening)
        progress.sent = max(progress.sent, end)

    def _of(self, link: Link) -> _Progress:
        if link not in self._progress:
            self._progress[link] = _Progress()
        return self._progress[link]
