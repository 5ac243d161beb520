"""One peer's copy of the game: its log, the other branches that it has seen, and any stop."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Generic

from protocol import limits
from protocol.effects import Rewrite, Write
from protocol.links.connections import Link, Links
from protocol.links.rates import Allowance
from protocol.local import Local
from protocol.problems import Problem, problem
from protocol.replication.branches import Branches, Split
from protocol.replication.evidence import author_of, judge, stop_in_record
from protocol.replication.log import Diverged, Illegal, Log
from protocol.rules import M
from protocol.wire.chapters import TAKE_BACK, Chapter
from protocol.wire.codec import Malformed
from protocol.wire.entries import Entry, Signed, Step
from protocol.wire.messages import Desync, Fork


@dataclass
class _Sender:
    # Steps that came before their turn, by the hash that they follow.
    early: dict[bytes, Step] = field(default_factory=dict)
    branches: Allowance = field(
        default_factory=lambda: Allowance(limits.BRANCH_BURST, limits.BRANCHES_PER_SECOND)
    )


class Replica(Generic[M]):
    """`on_step` is told of each step added to the log, and of the link that brought it."""

    def __init__(
        self, local: Local, links: Links, log: Log[M], on_step: Callable[[Step, Link | None], None]
    ) -> None:
        self.log = log
        self.branches: Branches[M] = Branches()
        # How often the match has been replaced: by another branch's, or by a take-back.
        self.replaced = 0
        self.stopped: Problem | None = None
        self.evidence: Desync | Fork | None = None
        self._local, self._outbox = local, local.outbox
        self._links = links
        self._on_step = on_step
        self._senders: dict[Link, _Sender] = {}
        # A desync notice that has overtaken the moves before it, and until when it waits for them.
        self._notice: tuple[Desync, float] | None = None

    @property
    def over(self) -> bool:
        return self.log.next_author is None and not self.stopped

    @property
    def better(self) -> Log[M] | None:
        """The highest branch, if that is not ours."""
        return None if self.stopped else self.branches.best_above(self.log)

    @property
    def under_way(self) -> bool:
        return not (self.stopped or self.over or self.better)

    def knows(self, item: bytes) -> bool:
        return item in self.log.positions or self.branches.holding(item) is not None

    def forget(self, link: Link) -> None:
        self._senders.pop(link, None)

    def publish(self, step: Step, source: Link | None = None) -> None:
        """The log's newest step."""
        change = step.proposal.change if isinstance(step, Chapter) else None
        self.replaced += change is not None and change.kind == TAKE_BACK
        self._outbox.add(Write(step))
        self._on_step(step, source)

    def add_own(self, step: Step) -> None:
        """A chapter that we have completed, or a move that our key made before."""
        try:
            self._append(self.log, step, None)
        except Malformed:
            if not isinstance(step, Signed):
                raise
            self.stopped = problem("key-mismatch", number=step.number)

    def take(self, link: Link, step: Step) -> None:
        """Someone's step, wherever it belongs."""
        self._place(link, step)
        while not self.stopped and (due := self._due()):
            try:
                self._place(*due)
            except Malformed as error:
                # The fault of the link it came on, not of the one being read.
                found = problem("bad-message", who=due[0].name_in(self.log.terms), detail=error)
                self._links.close(due[0], found, bye="fault")
        self.heed_notice()

    def follow(self, branch: Log[M]) -> None:
        old, self.log = self.log, branch
        self.branches.exchange(branch, old)
        self.replaced += 1
        self._outbox.add(Rewrite((branch.opening, *branch.steps)))
        for found in Split.between(old, branch).losses(self._local.key):
            self._outbox.report(found)

    def consider(self, link: Link, evidence: Desync | Fork) -> None:
        try:
            verdict = self._judge(evidence)
        except Malformed:
            entry = evidence.entry if isinstance(evidence, Desync) else evidence.first
            # Its author may be a latecomer whose chapter is still on its way. Evidence is always repeated.
            if entry.chapter and not self.knows(entry.previous):
                return
            raise
        if isinstance(evidence, Fork):
            assert verdict
            self._stop(evidence, verdict)
        elif verdict:
            self._notice = self._notice or (evidence, self._local.clock.now + limits.NOTICE_SECONDS)
            self.heed_notice()
        else:
            self._outbox.report_once(
                problem("spectator-desync", who=link.place, number=evidence.entry.number)
            )

    def heed_notice(self) -> None:
        """Stop on the same move as the others, once our log has got there."""
        if not self._notice or self.stopped:
            return
        notice, deadline = self._notice
        if self.log.follows(notice.entry):
            # The notice stands even if its move does not: a player has signed it.
            with suppress(Malformed):
                self._append(self.log, notice.entry, None)
        if not self.stopped and (self.knows(notice.entry.previous) or self._local.clock.now > deadline):
            verdict = self._judge(notice)
            assert verdict
            self._stop(notice, verdict)

    def restore(self, evidence: Desync | Fork) -> None:
        """Take up a stop that is already in the record."""
        self.stopped = stop_in_record(self.log, evidence)
        self.evidence = evidence if self.stopped else None

    def _place(self, link: Link, step: Step) -> None:
        if isinstance(step, Signed) and step.game != self.log.terms.game:
            raise Malformed("a move from another game")
        if self.knows(step.hash):
            return
        bases = [log for log in (self.log, *self.branches.logs) if step.previous in log.positions]
        if not bases:
            early = self._sender(link).early
            early[step.previous] = step
            if len(early) > limits.MAX_EARLY_ENTRIES:
                del early[next(iter(early))]
        elif bases[0].head == step.previous:
            self._append(bases[0], step, link)
        else:
            self._branch_off(link, bases, step)

    def _branch_off(self, link: Link, bases: list[Log[M]], step: Step) -> None:
        # Its signatures first, which cost far less than the replay.
        if isinstance(step, Signed):
            author_of(bases[0].terms, step)
            for other in (log.steps[log.positions[step.previous]] for log in bases):
                if isinstance(other, Signed):
                    self.consider(link, Fork(other, step))
                    return
        else:
            # Latecomers who came after it are no part of it.
            step.check(bases[0].terms.keys[: len(step.proposal.holders)])
        if self._sender(link).branches.spend(self._local.clock.now):
            branch = bases[0].up_to(step.previous)
            self._append(branch, step, link)
            if branch.head == step.hash:
                self.branches.add(branch)

    def _due(self) -> tuple[Link, Step] | None:
        for link, sender in self._senders.items():
            for log in (self.log, *self.branches.logs) if sender.early else ():
                if log.head in sender.early:
                    return link, sender.early.pop(log.head)
        return None

    def _append(self, log: Log[M], step: Step, link: Link | None) -> None:
        author = log.next_author
        try:
            log.append(step)
        except Illegal as error:
            if link is None or not isinstance(step, Entry):
                raise
            found = problem("illegal-move", who=link.name_in(self.log.terms), move=step.move, reason=error)
            self._links.close(link, found, bye="fault")
        except Diverged:
            assert author
            assert isinstance(step, Signed)
            identity, digest = self._local.identity, log.match.digest()
            notice = Desync(step, digest, identity.key, identity.sign("desync", step.hash, digest))
            watching = problem(
                "desync", number=step.number, who="this peer", author=log.terms.names_of(author)
            )
            self._stop(notice, judge(log, notice) or watching)
        else:
            if link:
                link.allowance.refund(limits.STEP_REFUND)
            if log is self.log:
                self.publish(step, link)

    def _stop(self, evidence: Desync | Fork, why: Problem) -> None:
        self.stopped, self.evidence = why, evidence
        self._outbox.add(Write(evidence))
        self._links.broadcast(evidence)

    def _judge(self, evidence: Desync | Fork) -> Problem | None:
        entry = evidence.entry if isinstance(evidence, Desync) else evidence.first
        branch = None if entry.previous in self.log.positions else self.branches.holding(entry.previous)
        return judge(branch or self.log, evidence)

    def _sender(self, link: Link) -> _Sender:
        if link not in self._senders:
            self._senders[link] = _Sender()
        return self._senders[link]
