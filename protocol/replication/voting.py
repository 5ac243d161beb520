"""Agreeing on the next chapter.

There is no leader. Each player works out the chapter from who is present and what they wish, and votes for
it. A player that has voted makes no more moves, so the logs come to rest and the votes come to agree.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from protocol import limits
from protocol.effects import Remember
from protocol.local import Local
from protocol.replication.log import Log
from protocol.replication.presence import Presence
from protocol.wire.chapters import SEAT, Change, Chapter, Proposal, Vote
from protocol.wire.codec import Malformed


class Voting:
    """Its methods take the log, which another branch may replace at any time."""

    def __init__(self, local: Local, presence: Presence, voted: Iterable[Vote]) -> None:
        self._local, self._clock = local, local.clock
        self._presence = presence
        # Our last vote in each chapter that we ever voted to end, and the others' in the current one.
        self._own = {vote.proposal.parent: vote for vote in voted}
        self._theirs: dict[int, Vote] = {}
        self._last_wanted = self._clock.now

    def holds_us_up(self, log: Log[Any]) -> bool:
        """Not for ever: a vote whose chapter never came, or lost to a longer log, must leave nobody waiting.

        Moving after all is safe: the order of logs decides between the move and any chapter made of the vote.
        """
        return log.chapter_hash in self._own and self._clock.now - self._last_wanted < limits.VOTE_SECONDS

    def votes(self, log: Log[Any]) -> list[Vote]:
        own = [self._own[log.chapter_hash]] if log.chapter_hash in self._own else []
        return own + [vote for vote in self._theirs.values() if vote.proposal.parent == log.chapter_hash]

    def hear(self, log: Log[Any], vote: Vote) -> None:
        proposal, keys, is_own = vote.proposal, log.terms.keys, vote.player == self._presence.me
        known = self._own.get(proposal.parent) if is_own else self._theirs.get(vote.player)
        if proposal.parent != log.chapter_hash or proposal.number <= log.chapter or vote == known:
            return
        if known and known.proposal.parent == proposal.parent and known.proposal.number > proposal.number:
            return
        proposal.check(len(keys))
        if vote.player not in proposal.signers or not proposal.is_signed_by(
            keys[vote.player], vote.signature
        ):
            raise Malformed("a vote with a false signature")
        if is_own:
            # Our journal is an old copy. The others will heed only a number above this one.
            self._keep(vote)
        elif not known or known.proposal.parent != proposal.parent or known.proposal.number < proposal.number:
            self._theirs[vote.player] = vote

    def agreed(self, log: Log[Any]) -> Chapter | None:
        """The chapter that we voted to add to this very log, once all its signers have."""
        own = self._own.get(log.chapter_hash)
        if not own or own.proposal.previous != log.head:
            return None
        signatures = {
            vote.player: vote.signature for vote in self.votes(log) if vote.proposal == own.proposal
        }
        if len(signatures) < len(own.proposal.signers):
            return None
        return Chapter(own.proposal, tuple(signatures[signer] for signer in own.proposal.signers))

    def vote(self, log: Log[Any], holders: tuple[int, ...], signers: set[int], change: Change | None) -> None:
        # A vote cannot be taken back. If its reason has gone, a chapter that changes nothing outbids it.
        me = self._presence.me
        if (
            me is None
            or me not in signers
            or (holders == log.holder_of and not change and not self.votes(log))
        ):
            return
        self._last_wanted = self._clock.now
        game = log.terms.game if change and change.kind == SEAT else None
        wanted = Proposal(0, log.chapter_hash, log.head, holders, tuple(sorted(signers)), change, game)
        own = self._own.get(log.chapter_hash)
        alike = [vote.proposal for vote in self.votes(log) if replace(vote.proposal, number=0) == wanted]
        highest = max((proposal.number for proposal in alike), default=0)
        if own and own.proposal == replace(wanted, number=highest):
            return
        proposal = replace(wanted, number=max(highest, (own.proposal.number if own else log.chapter) + 1))
        if proposal.number <= limits.MAX_COUNT:
            self._keep(Vote(proposal, me, self._local.identity.sign("vote", proposal.hash)))

    def _keep(self, vote: Vote) -> None:
        self._own[vote.proposal.parent] = vote
        self._local.outbox.add(Remember(vote))
