"""Keeps the log the same on every peer. Rejoining, watching and relaying are all just catching up."""

from typing import Generic

from protocol import limits
from protocol.codec import Malformed
from protocol.effects import Write
from protocol.keys import is_signed
from protocol.links import Link, Links
from protocol.log import Diverged, Entry, Illegal, Log
from protocol.messages import Desync, Fork, Heartbeat, Message
from protocol.problems import Problem, problem
from protocol.rules import M


def judge(log: Log[M], evidence: Desync | Fork) -> Problem | None:
    """Why `evidence` stops the game, or None if it does not. Malformed if it is false."""
    terms = log.opening.terms
    entry = evidence.entry if isinstance(evidence, Desync) else evidence.first
    author = next((key for key in terms.keys if entry.is_signed_by(key)), None)
    if author is None or entry.game != terms.game:
        raise Malformed("a complaint about a move that nobody here made")
    if isinstance(evidence, Fork):
        other = evidence.second
        same_place = (other.game, other.chapter, other.number) == (entry.game, entry.chapter, entry.number)
        if not same_place or other.hash == entry.hash or not other.is_signed_by(author):
            raise Malformed("a false claim of two moves")
        return problem("two-moves", who=terms.names_of(author), number=entry.number)
    if not is_signed(evidence.key, evidence.signature, "desync", entry.hash, evidence.digest):
        raise Malformed("a notice with a false signature")
    if evidence.key not in log.holders:
        return None
    who = terms.names_of(evidence.key)
    return problem("desync", number=entry.number, who=who, author=terms.names_of(author))


class Sync(Generic[M]):
    def __init__(self, log: Log[M], links: Links) -> None:
        self.log = log
        self.stopped: Problem | None = None
        self._links = links
        self._terms = log.opening.terms
        self._evidence: Desync | Fork | None = None
        # Seat holders known to have the whole of a finished game.
        self._finished = {links.identity.key}

    @property
    def over(self) -> bool:
        return self.log.next_author is None and not self.stopped

    def unfinished(self) -> list[bytes]:
        """The seat holders that may still need something from us."""
        return [key for key in dict.fromkeys(self.log.holders) if key not in self._finished]

    def settled(self) -> bool:
        """The game is over, and all seat holders and connected spectators have said that they have it all."""
        caught_up = all(self._has_all(link) for link in self._links.admitted())
        return self.over and caught_up and not self.unfinished()

    def present(self) -> set[bytes]:
        """Ourselves, our neighbours and theirs."""
        keys = self._terms.keys
        found = {self._links.identity.key}
        for link in self._links.admitted():
            found.add(link.key)
            if link.heartbeat and link.key in keys:
                found.update(keys[index] for index in link.heartbeat.linked if index < len(keys))
        return found

    def heartbeat(self) -> Heartbeat:
        linked = tuple(index for index, key in enumerate(self._terms.keys) if self._links.to(key))
        return Heartbeat(self.log.chapter, len(self.log), self.log.hashes[-1], linked)

    def welcome(self, link: Link, *, newcomer: bool) -> None:
        if newcomer:
            self._links.send(link, self.log.opening)
            link.sent = 1

    def play(self, move: str) -> None:
        if self.stopped:
            raise ValueError("the game is stopped")
        self._spread(self.log.sign(self._links.identity, move), None)

    def receive(self, link: Link, message: Message) -> None:
        """Anything else is a straggler from the lobby, and is ignored."""
        if isinstance(message, Heartbeat):
            self._compare(link, message)
            # Repeated after catching up, for a peer that was away when the game stopped.
            if self._evidence:
                self._links.send(link, self._evidence)
        elif self.stopped:
            return
        elif isinstance(message, Entry):
            self._take(link, message)
            self._take_early()
        elif isinstance(message, Desync | Fork):
            self._consider(link, message)

    def catch_up(self, link: Link, length: int) -> None:
        """Send what a log of `length` lacks. TCP loses nothing, so no stretch goes twice."""
        end = min(len(self.log), length + limits.CATCH_UP_ENTRIES)
        for number in range(max(length, link.sent), end):
            self._links.send(link, self.log.entries[number - 1] if number else self.log.opening)
        link.sent = max(link.sent, end)

    def _has_all(self, link: Link) -> bool:
        return link.heartbeat is not None and link.heartbeat.head == self.log.hashes[-1]

    def _compare(self, link: Link, theirs: Heartbeat) -> None:
        if theirs.chapter != self.log.chapter or theirs.length > len(self.log):
            return
        if theirs.length and theirs.head != self.log.hashes[theirs.length - 1]:
            # Someone signed two moves. Shown our log, the other end will find them.
            if not link.searched_for_fork:
                link.searched_for_fork, link.sent = True, 1
            self.catch_up(link, link.sent)
            return
        self.catch_up(link, theirs.length)
        self._note_finished(link)

    def _note_finished(self, link: Link) -> None:
        if self.over and link.key in self.log.holders and self._has_all(link):
            self._finished.add(link.key)

    def _take(self, link: Link, entry: Entry) -> None:
        log = self.log
        if entry.game != self._terms.game or entry.number == 0:
            raise Malformed("a move from another game")
        if entry.chapter != log.chapter:
            return
        if entry.number > len(log):
            if len(link.early) < limits.MAX_EARLY_ENTRIES:
                link.early[entry.number] = entry
        elif entry.previous != log.hashes[entry.number - 1]:
            # The far side of a fork, which its sender may not know of. Heartbeats will uncover it.
            return
        elif entry.number == len(log):
            self._append(link, entry)
        elif entry.hash != log.hashes[entry.number]:
            self._consider(link, Fork(log.entries[entry.number - 1], entry))

    def _take_early(self) -> None:
        while not self.stopped:
            waiting = (link for link in self._links.admitted() if link.early)
            link = next((link for link in waiting if min(link.early) <= len(self.log)), None)
            if link is None:
                return
            try:
                self._take(link, link.early.pop(min(link.early)))
            except Malformed as error:
                # The fault of the link it came on, not of the one being read.
                self._links.close(
                    link, problem("bad-message", who=self._who(link), detail=error), bye="fault"
                )

    def _append(self, link: Link, entry: Entry) -> None:
        author = self.log.next_author
        try:
            self.log.append(entry)
        except Illegal as error:
            found = problem("illegal-move", who=self._who(link), move=entry.move, reason=error)
            self._links.close(link, found, bye="fault")
        except Diverged:
            assert author
            identity, digest = self._links.identity, self.log.match.digest()
            notice = Desync(entry, digest, identity.key, identity.sign("desync", entry.hash, digest))
            watching = problem(
                "desync", number=entry.number, who="this peer", author=self._terms.names_of(author)
            )
            self._stop(notice, judge(self.log, notice) or watching)
        else:
            link.allowance += 1
            self._spread(entry, link)

    def _spread(self, entry: Entry, source: Link | None) -> None:
        self._links.effects.append(Write(entry))
        author = self.log.authors[-1]
        index = self._terms.keys.index(author)
        for link in self._links.admitted():
            hears_author = link.key == author or (link.heartbeat and index in link.heartbeat.linked)
            if source is None or (link is not source and not hears_author):
                self._links.send(link, entry)
        if self.over:
            self._links.broadcast(self.heartbeat())
            for link in self._links.admitted():
                self._note_finished(link)

    def _consider(self, link: Link, evidence: Desync | Fork) -> None:
        verdict = judge(self.log, evidence)
        if verdict and isinstance(evidence, Desync) and self.log.follows(evidence.entry):
            # The notice overtook its move. Try that first, so as to stop on the same move as the others.
            self._append(link, evidence.entry)
        if verdict and not self.stopped:
            self._stop(evidence, verdict)
        elif not verdict and isinstance(evidence, Desync):
            self._links.report_once(problem("spectator-desync", who=link.place, number=evidence.entry.number))

    def _stop(self, evidence: Desync | Fork, why: Problem) -> None:
        self.stopped, self._evidence = why, evidence
        self._links.effects.append(Write(evidence))
        self._links.broadcast(evidence)

    def _who(self, link: Link) -> str:
        return self._terms.names_of(link.key) if link.key in self._terms.keys else link.place
