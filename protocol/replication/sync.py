"""Keeps the log the same on every peer. Rejoining, watching and relaying are all just catching up."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Generic

from protocol import limits
from protocol.effects import Remember, Rewrite, Write
from protocol.links.connections import Link, Links
from protocol.problems import Problem, problem
from protocol.replication.branches import Branch, ChaptersLeft
from protocol.replication.catching_up import compare, show_all
from protocol.replication.evidence import judge
from protocol.replication.log import Diverged, Illegal, Log
from protocol.replication.voting import Voting
from protocol.rules import M
from protocol.wire.chapters import Chapter, Vote
from protocol.wire.codec import Malformed
from protocol.wire.entries import Entry, Step
from protocol.wire.messages import Desync, Fork, Heartbeat, Message, Note


class Sync(Generic[M]):
    def __init__(self, log: Log[M], links: Links, notes: Sequence[Note] = ()) -> None:
        self.log = log
        self.stopped: Problem | None = None
        # A better branch that waits for `accept_branch`, and how often `log` has been replaced by one.
        self.question: Branch | None = None
        self.replaced = 0
        self._left = ChaptersLeft()
        self._links = links
        self._terms = log.opening.terms
        self.council = Voting(links, self._terms.keys, (note for note in notes if isinstance(note, Vote)))
        # Every entry that our key ever signed, by the hash that it follows.
        self._signed = {note.previous: note for note in notes if isinstance(note, Entry)}
        self.evidence: Desync | Fork | None = None
        # A desync notice that has overtaken the moves before it, and until when it waits for them.
        self._notice: tuple[Desync, float] | None = None
        # Players known to have the whole of a finished game.
        self._finished = {links.identity.key}

    @property
    def over(self) -> bool:
        return self.log.next_author is None and not self.stopped

    @property
    def paused(self) -> bool:
        """We have voted for a chapter, and may not move until there is one."""
        return self.council.has_voted(self.log)

    def unfinished(self) -> list[bytes]:
        """The players that may still need something from us."""
        return [key for key in self._terms.keys if key not in self._finished]

    def settled(self) -> bool:
        """The game is over, and all seat holders and connected peers have said that they have it all."""
        return self.over and self.caught_up() and self._finished >= set(self.log.holders)

    def caught_up(self) -> bool:
        return all(self._has_all(link) for link in self._links.admitted())

    def present(self) -> set[bytes]:
        """The players among ourselves, our neighbours and theirs."""
        return {self._terms.keys[player] for player in self.council.present()}

    def heartbeat(self) -> Heartbeat:
        keys, log = self._terms.keys, self.log
        linked = tuple(index for index, key in enumerate(keys) if self._links.to(key))
        wishes = tuple(self.council.wishes(log, hearsay=False).values())
        watching = len(self._links.admitted()) - len(linked)
        return Heartbeat(log.chapter, len(log), log.head, linked, wishes, watching)

    def play(self, move: str) -> None:
        if self.stopped or self.paused:
            raise ValueError("the game is stopped" if self.stopped else "the seats are changing")
        assert self.log.head not in self._signed
        entry = self.log.sign(self._links.identity, move)
        self._signed[entry.previous] = entry
        self._links.effects.append(Remember(entry))
        self._spread(entry, None)

    def recall(self) -> None:
        """Where our key has moved before, as after a crash or with an old save, make that very move."""
        while not self.stopped and (entry := self._signed.get(self.log.head)):
            try:
                self._append(None, entry)
            except Malformed:
                self.stopped = problem("key-mismatch", number=entry.number)

    def deliberate(self, takeover: float | None) -> None:
        self._heed_notice()
        if not self.stopped:
            self.council.deliberate(self.log, takeover)
            self._conclude()

    def accept_branch(self) -> None:
        branch, self.question = self.question, None
        if branch and not self.stopped and branch.wins(self.log):
            self._follow(branch)
            self.recall()

    def receive(self, link: Link, message: Message) -> None:
        """Anything else is a straggler from the lobby, and is ignored."""
        if isinstance(message, Heartbeat):
            compare(self._links, link, self.log, message)
            self._note_finished(link)
            # Repeated after catching up, for a peer that was away when the game stopped.
            if self.evidence:
                self._links.send(link, self.evidence)
        elif self.stopped:
            return
        elif isinstance(message, Entry | Chapter):
            self._take(link, message)
            self._take_early()
            self._heed_notice()
        elif isinstance(message, Vote):
            self.council.hear(self.log, message)
            self._conclude()
        elif isinstance(message, Desync | Fork):
            self._consider(link, message)

    def restore(self, evidence: Desync | Fork) -> None:
        """Take up a stop that is already in the record."""
        self.stopped = judge(self.log, evidence)
        self.evidence = evidence if self.stopped else None

    def _has_all(self, link: Link) -> bool:
        return link.heartbeat is not None and link.heartbeat.head == self.log.head

    def _note_finished(self, link: Link) -> None:
        if self.over and link.key in self._terms.keys and self._has_all(link):
            self._finished.add(link.key)

    def _conclude(self) -> None:
        chapter = self.council.agreed(self.log)
        if chapter and chapter.previous == self.log.head and not self.over:
            self._append(None, chapter)
        elif chapter and chapter.previous != self.log.head and Branch((), chapter).wins(self.log):
            self._follow(Branch((), chapter))

    def _take(self, link: Link, step: Step) -> None:
        log = self.log
        if isinstance(step, Entry) and step.game != self._terms.game:
            raise Malformed("a move from another game")
        if step.hash in log.positions:
            return
        if step.previous == log.head:
            self._append(link, step)
        elif step.previous in log.positions:
            ours = log.steps[log.positions[step.previous]]
            if isinstance(ours, Entry) and isinstance(step, Entry):
                self._consider(link, Fork(ours, step))
            else:
                link.rival = []
                self._trace(link, step)
        elif link.rival and step.previous == link.rival[-1].hash:
            self._trace(link, step)
        else:
            link.early[step.previous] = step
            if len(link.early) > limits.MAX_EARLY_ENTRIES:
                del link.early[next(iter(link.early))]

    def _trace(self, link: Link, step: Step) -> None:
        """Follow a path away from our log as far as its first chapter, which decides between the two."""
        if isinstance(step, Entry):
            if len(link.rival) < limits.MAX_EARLY_ENTRIES:
                link.rival.append(step)
            return
        branch, link.rival = Branch(tuple(link.rival), step), []
        if branch == self.question:
            return
        step.check(self._terms.keys)
        if not branch.wins(self.log):
            show_all(self._links, link, self.log)
        elif objection := self._left.objection(self.log, branch, link.key):
            link.shown = None
            for earlier in objection:
                self._links.send(link, earlier)
        elif branch.needs_consent(self.log):
            # Nobody is asked about a branch that does not hold up.
            branch.graft(self.log)
            self.question = branch
        else:
            self._follow(branch)

    def _follow(self, branch: Branch) -> None:
        old, lost = self.log, len(branch.lost(self.log))
        self.log = branch.graft(old)
        self._left.note(old, branch)
        self.question, self._finished = None, {self._links.identity.key}
        self.replaced += 1
        self._links.effects.append(Rewrite((self.log.opening, *self.log.steps)))
        if lost:
            own = old.authors[-lost:].count(self._links.identity.key)
            code = "moves-set-aside" if own else "branch-set-aside"
            self._links.report(problem(code, count=own or lost, number=len(old.entries) - lost))
        for link in self._links.admitted():
            link.sent, link.shown, link.rival = 0, None, []
        self._links.broadcast(self.heartbeat())

    def _take_early(self) -> None:
        while not self.stopped:
            link = next((link for link in self._links.admitted() if self.log.head in link.early), None)
            if link is None:
                return
            try:
                self._take(link, link.early.pop(self.log.head))
            except Malformed as error:
                # The fault of the link it came on, not of the one being read.
                found = problem("bad-message", who=self._who(link), detail=error)
                self._links.close(link, found, bye="fault")

    def _append(self, link: Link | None, step: Step) -> None:
        author = self.log.next_author
        try:
            self.log.append(step)
        except Illegal as error:
            if link is None or not isinstance(step, Entry):
                raise
            found = problem("illegal-move", who=self._who(link), move=step.move, reason=error)
            self._links.close(link, found, bye="fault")
        except Diverged:
            assert author
            assert isinstance(step, Entry)
            identity, digest = self._links.identity, self.log.match.digest()
            notice = Desync(step, digest, identity.key, identity.sign("desync", step.hash, digest))
            named = self._terms.names_of(author)
            watching = problem("desync", number=step.number, who="this peer", author=named)
            self._stop(notice, judge(self.log, notice) or watching)
        else:
            if link:
                link.allowance.refund(limits.STEP_REFUND)
            self._spread(step, link)

    def _spread(self, step: Step, source: Link | None) -> None:
        self._links.effects.append(Write(step))
        author = self._terms.keys.index(self.log.authors[-1]) if isinstance(step, Entry) else None
        for link in self._links.admitted():
            hears_author = author is not None and (
                link.key == self._terms.keys[author] or (link.heartbeat and author in link.heartbeat.linked)
            )
            if source is None or (link is not source and not hears_author):
                self._links.send(link, step)
                if link.sent == len(self.log) - 1:
                    link.sent += 1
        if self.over:
            self._links.broadcast(self.heartbeat())
            for link in self._links.admitted():
                self._note_finished(link)

    def _consider(self, link: Link, evidence: Desync | Fork) -> None:
        verdict = judge(self.log, evidence)
        if isinstance(evidence, Fork):
            assert verdict
            self._stop(evidence, verdict)
        elif verdict:
            self._notice = self._notice or (evidence, self._links.now + limits.NOTICE_SECONDS)
            self._heed_notice()
        else:
            self._links.report_once(problem("spectator-desync", who=link.place, number=evidence.entry.number))

    def _heed_notice(self) -> None:
        """Stop on the same move as the others, once our log has got there."""
        if not self._notice or self.stopped:
            return
        notice, deadline = self._notice
        if self.log.follows(notice.entry):
            # The notice stands even if its move does not: a player has signed it.
            with suppress(Malformed):
                self._append(None, notice.entry)
        if not self.stopped and (notice.entry.previous in self.log.positions or self._links.now > deadline):
            verdict = judge(self.log, notice)
            assert verdict
            self._stop(notice, verdict)

    def _stop(self, evidence: Desync | Fork, why: Problem) -> None:
        self.stopped, self.evidence, self.question = why, evidence, None
        self._links.effects.append(Write(evidence))
        self._links.broadcast(evidence)

    def _who(self, link: Link) -> str:
        return self._terms.names_of(link.key) if link.key in self._terms.keys else link.place
