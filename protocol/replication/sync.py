"""A game in progress: when this peer may move, draw or vote, and which branch it follows.

Rejoining, watching and relaying are all just catching up.
"""

from collections.abc import Sequence
from enum import StrEnum
from typing import Generic

from protocol import limits
from protocol.links.connections import Link, Links
from protocol.links.statuses import Statuses
from protocol.local import Local
from protocol.problems import problem
from protocol.replication.branches import Split
from protocol.replication.catching_up import CatchingUp
from protocol.replication.ending import Ending
from protocol.replication.forfeits import Forfeits
from protocol.replication.journal import Journal
from protocol.replication.listening import Listening
from protocol.replication.log import Log
from protocol.replication.presence import Presence
from protocol.replication.replica import Replica
from protocol.replication.requests import Requests
from protocol.replication.signing import Signing
from protocol.replication.takeover import Takeover
from protocol.replication.talk import Talk
from protocol.replication.turn_timer import TurnTimer
from protocol.replication.voting import Voting
from protocol.replication.watching import Watching
from protocol.rules import M
from protocol.wire.chapters import SEAT, TAKE_BACK, Change, Chapter, Vote
from protocol.wire.entries import Draw, Entry, Step
from protocol.wire.messages import Desync, Fork, Heartbeat, Message, Note, Pong
from protocol.wire.statuses import Status


class Pause(StrEnum):
    """Why a peer makes no move for now. Each reads as the reason for a refusal."""

    # Until its player answers `question`.
    CHOOSING = "another branch of the game outranks ours"
    # Until the others have signed too, or the vote lapses.
    VOTING = "the seats are changing"
    # Until it has compared logs with another player, or goes on alone.
    LISTENING = "this peer has yet to hear from another player"
    # Until a chapter says so.
    FORFEIT = "a player has resigned or run out of time"
    # Until any player ends it.
    BREAK = "the table is taking a break"
    # Until the table has answered, or the request lapses.
    ASKING = "someone has asked to take a turn back, or for the seat that is to move"


class Sync(Generic[M]):
    """It hands out its parts, each of which owns its state, and tells them what has happened."""

    def __init__(self, local: Local, links: Links, log: Log[M], notes: Sequence[Note] = ()) -> None:
        self._key, self._clock, self._outbox = local.key, local.clock, local.outbox
        self._links = links
        self._statuses = statuses = Statuses(local, links, log.terms.game)
        # The log.
        self.replica = replica = Replica(local, links, log, self._on_step)
        self.timer = TurnTimer(local, links, replica, notes)
        self.ending = Ending(local, links, replica)
        self._journal = Journal(local.outbox, notes)
        self._signing = Signing(local, replica, self._journal, statuses, self.timer, notes)
        self._catching_up = CatchingUp(local.clock, links)
        self._listening = Listening(local.clock, links)
        # Who is here, and what they agree to.
        self.presence = presence = Presence(local, links, replica)
        self.takeover = Takeover(local, links, replica, presence)
        self.watching = Watching(local, links, replica, statuses, presence, notes)
        self.requests = Requests(local, replica, statuses, presence, self.takeover, self.watching)
        self.forfeits = Forfeits(local, replica, statuses, self.takeover, self.timer, notes)
        self._voting = Voting(local, presence, (note for note in notes if isinstance(note, Vote)))
        self.talk = Talk(local, statuses, presence, notes)
        # No bot is agreed to unasked before this, unless another player has been heard from.
        self._awake_from = 0.0
        self._own_seats = self._seats_of_ours()
        self._told_of = set(log.left_out)

    # What can be read

    @property
    def log(self) -> Log[M]:
        return self.replica.log

    @property
    def pause(self) -> Pause | None:
        if self.replica.better:
            return Pause.CHOOSING
        if not self.replica.under_way:
            return None
        if self._voting.holds_us_up(self.log):
            return Pause.FORFEIT if self.forfeits.due else Pause.VOTING
        if self._listening:
            return Pause.LISTENING
        if self.forfeits.due:
            return Pause.FORFEIT
        if self.talk.break_called_by:
            return Pause.BREAK
        return Pause.ASKING if (asked := self.requests.current) and self._waits_for(asked.change) else None

    @property
    def may_move(self) -> bool:
        place = self.log.decider
        ours = place is not None and self.log.holders[place] == self._key
        return ours and not self.replica.stopped and not self.pause

    @property
    def stale(self) -> bool:
        """Our key has signed something later than our record holds."""
        return self._journal.is_ahead_of(self.log)

    def heartbeat(self) -> Heartbeat:
        log, linked = self.log, tuple(self.presence.neighbours())
        wishes = tuple(self.takeover.wishes(hearsay=False).values())
        spent = None if self._listening else self.timer.spent_ms
        return Heartbeat(log.chapter, len(log), log.head, linked, wishes, spent)

    def votes(self) -> list[Vote]:
        return self._voting.votes(self.log)

    # What our player can do

    def play(self, move: str, *, by_bot: bool = False, in_time: bool = False) -> None:
        if self.replica.stopped or self.pause:
            raise ValueError("the game is stopped" if self.replica.stopped else str(self.pause))
        self._signing.move(move, by_bot=by_bot, in_time=in_time)

    def note_hint(self) -> None:
        self._signing.note_hint()

    def go_on_alone(self) -> None:
        self._listening.end()
        self._journal.accept_record()
        self._take_our_part()

    def accept_branch(self) -> None:
        if better := self.replica.better:
            self._follow(better)

    # What happens to us

    def resume(self, evidence: Desync | Fork | None) -> None:
        if evidence:
            self.replica.restore(evidence)
        # The others may remember us as unattended, which we need no longer be.
        self._statuses.announce()
        self._awake_from = self._clock.now + limits.RESUME_SECONDS
        self.takeover.count_absence_from(self._awake_from)
        self._listen()
        self._take_our_part()

    def wake(self) -> None:
        self._awake_from = self._clock.now + limits.LISTEN_SECONDS
        # Whoever was absent when the lid closed may have played on since.
        self.takeover.withdraw_for_others()
        self._listen()

    def welcome(self, link: Link, *, with_opening: bool) -> None:
        if with_opening:
            # Without it, a newcomer could make nothing of the rest.
            self._catching_up.send_opening(link, self.log)
        self._statuses.welcome(link)

    def closed(self, link: Link) -> None:
        self._catching_up.forget(link)
        self.replica.forget(link)

    def leave(self) -> None:
        self._statuses.send_news()

    def set_unattended(self, unattended: bool) -> None:
        self._statuses.change(unattended=unattended and self.presence.me is not None)

    def tick(self, takeover: float | None, *, unattended: bool) -> None:
        self.set_unattended(unattended)
        self.replica.heed_notice()
        if unattended:
            self.accept_branch()
        self.presence.review()
        self.watching.review()
        self._keep_time()
        self.forfeits.review()
        if self.replica.under_way:
            self._take_our_part()
            self._deliberate(takeover, go_along=unattended or self._statuses.own.away)
        self._statuses.send_news()

    def receive(self, link: Link, message: Message) -> None:
        """Anything else is a straggler from the lobby, and is ignored."""
        if isinstance(message, Heartbeat):
            self._compare(link, message)
        elif isinstance(message, Status):
            # Keys cost nothing, so a watcher speaks only for itself and for players.
            is_heard = message.key == link.key or not {link.key, message.key}.isdisjoint(self.presence.keys)
            if is_heard and (before := self._statuses.hear(message, self.presence.keys)):
                self.talk.hear(before, message)
        elif self.replica.stopped:
            return
        elif isinstance(message, Entry | Draw | Chapter):
            self.replica.take(link, message)
            self._follow_if_harmless()
        elif isinstance(message, Vote):
            self._voting.hear(self.log, message)
            self._conclude()
        elif isinstance(message, Desync | Fork):
            self.replica.consider(link, message)
        elif isinstance(message, Pong):
            self._listening.hear_pong(link, message.number)
        self._signing.repeat()
        self._listening.end_if_compared(self.replica.knows)
        self._take_our_part()

    def _waits_for(self, asked: Change) -> bool:
        """A bot must not play the turn that a newcomer has come for."""
        place = self.log.decider
        is_to_move = place is not None and self.log.seats[place].id == asked.number
        return asked.kind == TAKE_BACK or (asked.kind == SEAT and is_to_move)

    def _take_our_part(self) -> None:
        """Make the steps that need nobody's choice. A draw waits for no break, request or vote."""
        self._signing.repeat()
        if not self._listening and self.replica.under_way:
            self._signing.draw_if_due()
            self._signing.repeat()

    def _deliberate(self, takeover: float | None, *, go_along: bool) -> None:
        self.requests.review()
        too_soon = self._listening and self._clock.now < self._awake_from
        self.takeover.review(None if too_soon or self.stale else takeover, go_along=go_along)
        holders = self.takeover.next_holders()
        if self._listening and holders and self._has_listened_enough():
            self.go_on_alone()
        log, voters = self.log, self.takeover.voters()
        # A peer that is here gives its part of a draw before the seats can change.
        is_drawing = (due := log.draw_due) and log.terms.keys.index(due.author) in voters
        if holders and not self._listening and not is_drawing and self.replica.under_way:
            change = self.forfeits.due or self.requests.agreed_change
            change = change if change and log.can_make(change, holders) else None
            self._voting.vote(log, holders, voters, change)
            self._conclude()

    def _keep_time(self) -> None:
        log, author = self.log, self.log.next_author
        if author is None:
            return
        if any(status.request for status in self._statuses.all.values()):
            self.timer.note_request()
        held_up = self._listening if log.draw_due else self.pause
        here = self.presence.here | ({author} if self.presence.is_overdue(author) else set())
        self.timer.tick(
            here, running=self.replica.under_way and not held_up, on_break=bool(self.talk.break_called_by)
        )
        if self.timer.overdue and author != self._key:
            if log.draw_due and not self.presence.is_overdue(author):
                self._outbox.report_once(problem("draw-withheld", who=log.terms.names_of(author)))
            # One who has voted may not move, and needs us to vote too.
            has_voted = any(log.terms.keys[vote.player] == author for vote in self.votes())
            self.presence.set_overdue(None if has_voted and not log.draw_due else author)

    def _take_stock(self) -> None:
        """After a chapter, or on another branch."""
        # Nobody can prove that we were absent, so at least it never passes unseen.
        if news := [
            each for each in self.log.left_out if each.key == self._key and each not in self._told_of
        ]:
            self._told_of.update(news)
            who = self.log.terms.names_of(*news[-1].signers)
            self._outbox.report(problem("taken-for-absent", who=who, number=news[-1].moves))
        before, self._own_seats = self._own_seats, self._seats_of_ours()
        for seat in self.log.seats:
            if seat.id in before - self._own_seats and not self._own_seats:
                self._outbox.report(problem("seat-given", who=seat.name))
        if not before:
            self._listen()
        elif not self._own_seats:
            self._listening.end()

    def _seats_of_ours(self) -> set[int]:
        return {seat.id for seat in self.log.seats if seat.key == self._key}

    def _listen(self) -> None:
        if self.presence.me is not None and len(self.presence.keys) > 1:
            self._listening.begin()

    def _has_listened_enough(self) -> bool:
        """Called once everyone present, if only we, would go on without those absent."""
        if self.presence.neighbours():
            return False
        if self.takeover.absent():
            return True
        # We hold every seat, so our player chose long ago to go on alone.
        assert self._listening.since is not None
        return not self.stale and self._clock.now - self._listening.since >= limits.LISTEN_SECONDS

    def _compare(self, link: Link, beat: Heartbeat) -> None:
        on_a_branch = self.replica.branches.holding(beat.head) is not None
        self._catching_up.compare(link, self.log, beat, on_a_branch=on_a_branch)
        self.ending.note(link)
        if link.key in self.presence.keys:
            self.timer.hear(link, beat, returning=bool(self._listening))
            self._listening.hear_head(link, beat.head)
        # Repeated after catching up, for a peer that was away when the game stopped.
        if self.replica.evidence:
            self._links.send(link, self.replica.evidence)

    def _conclude(self) -> None:
        if self.replica.under_way and (chapter := self._voting.agreed(self.log)):
            self.replica.add_own(chapter)
            self._take_our_part()

    def _follow_if_harmless(self) -> None:
        better = self.replica.better
        if better and (self.presence.me is None or not Split.between(self.log, better).undoes_play):
            self._follow(better)

    def _follow(self, branch: Log[M]) -> None:
        if not self.stale:
            # What we signed is set aside with our log, which does not make the new one an old copy.
            self._journal.accept_record()
        self.replica.follow(branch)
        self.ending.start_again()
        self._catching_up.start_again()
        self.presence.set_overdue(None)
        self.timer.follow()
        self._take_stock()
        self.presence.review()
        self._links.broadcast(self.heartbeat())
        self._signing.repeat()

    def _on_step(self, step: Step, source: Link | None) -> None:
        if isinstance(step, Entry):
            self.timer.check(step)
        self.timer.follow()
        if isinstance(step, Chapter):
            self._take_stock()
        elif isinstance(step, Entry) or self.presence.is_overdue(self.log.signers[step.hash]):
            # Not after another's part of a draw, or a witness who holds back would be witness again at once.
            self.presence.set_overdue(None)
        self._catching_up.spread(self.log, step, source)
        if self.replica.over:
            self._links.broadcast(self.heartbeat())
            for link in self._links.admitted():
                self.ending.note(link)
