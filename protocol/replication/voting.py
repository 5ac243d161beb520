"""Agreeing on the next chapter.

There is no leader. Each player works out the chapter from who is present and what they wish, and votes for
it. A player that has voted makes no more moves, so the logs come to rest and the votes come to agree.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from protocol import limits
from protocol.effects import Remember
from protocol.links.connections import Links
from protocol.replication.log import Log
from protocol.wire.chapters import Chapter, Proposal, Vote, Wish
from protocol.wire.codec import Malformed


class Voting:
    """Its methods take the log, which a branch may replace at any time."""

    def __init__(self, links: Links, keys: tuple[bytes, ...], voted: Iterable[Vote] = ()) -> None:
        self._links = links
        self._keys = keys
        # None for a spectator.
        self.me = keys.index(links.identity.key) if links.identity.key in keys else None
        # The absent holders that our own player would give a bot, and ourselves if we are handing over.
        self.offers: set[int] = set()
        # When each absent holder went missing.
        self.absent_since: dict[int, float] = {}
        self._overdue: set[int] = set()
        # Our last vote in each chapter that we ever voted to end, and the others' in the current one.
        self._own = {vote.proposal.parent: vote for vote in voted}
        self._theirs: dict[int, Vote] = {}
        self._told: object = ((), [])

    def has_voted(self, log: Log[Any]) -> bool:
        return log.era in self._own

    def votes(self, log: Log[Any]) -> list[Vote]:
        own = [self._own[log.era]] if self.has_voted(log) else []
        return own + [vote for vote in self._theirs.values() if vote.proposal.parent == log.era]

    def present(self) -> set[int]:
        """The players among ourselves, our neighbours and theirs."""
        found = set() if self.me is None else {self.me}
        for link in self._links.admitted():
            if link.key in self._keys:
                found.add(self._keys.index(link.key))
                found.update(link.heartbeat.linked if link.heartbeat else ())
        return found & set(range(len(self._keys)))

    def wishes(self, log: Log[Any], *, hearsay: bool = True) -> dict[int, Wish]:
        """Ours, our neighbours', and with `hearsay` those that they pass on for players we cannot reach."""
        found = {}
        beats = {
            self._keys.index(link.key): link.heartbeat
            for link in self._links.admitted()
            if link.heartbeat and link.key in self._keys
        }
        for sender, beat in beats.items():
            for wish in beat.wishes:
                passed_on = hearsay and wish.player in beat.linked and wish.player not in (self.me, *beats)
                if wish.era == log.era and (wish.player == sender or passed_on):
                    found[wish.player] = wish
        bots = self.offers | self._overdue
        if self.me is not None and (bots or self.me not in log.movers):
            found[self.me] = Wish(self.me, log.era, tuple(sorted(bots)))
        return found

    def staying(self, log: Log[Any]) -> set[int]:
        """Those who would hold seats in the next chapter, and so must agree to any bot."""
        wishes, present = self.wishes(log), self.present()
        leaving = {player for player, wish in wishes.items() if player in wish.bots}
        return (present & {*log.movers, *wishes}) - leaving

    def hear(self, log: Log[Any], vote: Vote) -> None:
        proposal, known = vote.proposal, self._theirs.get(vote.player)
        if proposal.parent != log.era or proposal.number <= log.chapter or vote.player == self.me:
            return
        if known and known.proposal.parent == log.era and known.proposal.number >= proposal.number:
            return
        proposal.check(len(self._keys))
        if vote.player not in proposal.signers or not proposal.is_signed_by(
            self._keys[vote.player], vote.signature
        ):
            raise Malformed("a vote with a false signature")
        self._theirs[vote.player] = vote

    def agreed(self, log: Log[Any]) -> Chapter | None:
        """The chapter that we voted for, once all its signers have."""
        if not self.has_voted(log):
            return None
        proposal = self._own[log.era].proposal
        signatures = {vote.player: vote.signature for vote in self.votes(log) if vote.proposal == proposal}
        if len(signatures) < len(proposal.signers):
            return None
        return Chapter(proposal, tuple(signatures[signer] for signer in proposal.signers))

    def deliberate(self, log: Log[Any], takeover: float | None) -> None:
        """Note who is absent, and vote if a change is due."""
        now, holders = self._links.now, set(log.movers)
        absent = holders - self.present()
        self.absent_since = {player: self.absent_since.get(player, now) for player in absent}
        self.offers &= {*absent, self.me}
        self._overdue = set()
        if takeover is not None and 2 * len(absent) <= len(holders):
            self._overdue = {player for player in absent if now - self.absent_since[player] >= takeover}
        if log.next_author is not None and (wanted := self._wanted(log, absent)):
            self._vote(log, wanted)

    def has_news(self, log: Log[Any]) -> bool:
        """Whether the wishes or votes that we pass on have changed since the last call."""
        before, self._told = self._told, (tuple(self.wishes(log, hearsay=False).values()), self.votes(log))
        return before != self._told

    def _wanted(self, log: Log[Any], absent: set[int]) -> Proposal | None:
        stay, wishes = self.staying(log), self.wishes(log)
        signers = stay | (set(log.movers) - absent)
        if not stay or self.me not in signers:
            return None
        if absent and not all(player in wishes and absent <= set(wishes[player].bots) for player in stay):
            return None
        holders = tuple(
            player if player in stay else holder if holder in stay else min(stay)
            for player, holder in enumerate(log.movers)
        )
        # A vote cannot be taken back. If its reason has gone, a chapter that changes nothing outbids it.
        if holders == log.movers and not self.votes(log):
            return None
        return Proposal(0, log.era, log.head, holders, tuple(sorted(signers)))

    def _vote(self, log: Log[Any], wanted: Proposal) -> None:
        assert self.me is not None
        last = self._own[log.era].proposal if self.has_voted(log) else None
        alike = [vote.proposal for vote in self.votes(log) if replace(vote.proposal, number=0) == wanted]
        highest = max((proposal.number for proposal in alike), default=0)
        if last == replace(wanted, number=highest):
            return
        proposal = replace(wanted, number=max(highest, (last.number if last else log.chapter) + 1))
        if proposal.number <= limits.MAX_COUNT:
            self._own[log.era] = Vote(proposal, self.me, self._links.identity.sign("vote", proposal.hash))
            self._links.effects.append(Remember(self._own[log.era]))
