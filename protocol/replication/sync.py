"""A game in progress: when this peer may move or vote, and which branch it follows.

Rejoining, watching and relaying are all just catching up.
"""

from collections.abc import Sequence
from enum import StrEnum
from typing import Generic

from protocol import limits
from protocol.links.connections import Link, Links
from protocol.links.stances import Stances
from protocol.local import Local
from protocol.problems import Problem, problem
from protocol.replication.branches import Split
from protocol.replication.catching_up import CatchingUp
from protocol.replication.gestures import Gestures
from protocol.replication.journal import Journal
from protocol.replication.listening import Listening
from protocol.replication.log import Log
from protocol.replication.presence import Presence
from protocol.replication.replica import Replica
from protocol.replication.requests import Asked, Requests
from protocol.replication.takeover import Consent, Takeover
from protocol.replication.turn_clock import TurnClock
from protocol.replication.voting import Voting
from protocol.rules import M
from protocol.wire.chapters import TAKE_BACK, Change, Chapter, Vote
from protocol.wire.entries import Entry, Step
from protocol.wire.messages import Desync, Fork, Heartbeat, Message, Note, Pong
from protocol.wire.stances import Stance


class Pause(StrEnum):
    """Why a peer makes no move for now. Each reads as the reason for a refusal."""

    # Until its player answers `question`.
    CHOOSING = "another branch of the game outranks ours"
    # Until the others have signed too, or the vote lapses.
    VOTING = "the seats are changing"
    # Until it has compared logs with another player, or goes on alone.
    LISTENING = "this peer has yet to hear from another player"
    # Until any player ends it.
    BREAK = "the table is taking a break"
    # Until the table has answered, or the request lapses.
    ASKING = "a player has asked to take a turn back"


class Sync(Generic[M]):
    def __init__(self, local: Local, links: Links, log: Log[M], notes: Sequence[Note] = ()) -> None:
        self._key, self._clock = local.key, local.clock
        self._links = links
        self._replica = Replica(local, links, log, self._on_step)
        self._journal = Journal(local.outbox, notes)
        self._catching_up = CatchingUp(local.clock, links)
        self._listening = Listening(local.clock, links)
        self._presence = Presence(local, links, log)
        self._takeover = Takeover(local.clock, self._presence)
        self._voting = Voting(local, self._presence, (note for note in notes if isinstance(note, Vote)))
        self._outbox = local.outbox
        self.stances = Stances(local, links, log.terms.game)
        self.gestures = Gestures(local.clock, self.stances)
        self.turn_clock = TurnClock(local.clock, log)
        self._requests = Requests(local, self.stances, self._takeover)
        # No bot is agreed to unasked before this, unless another player has been heard from.
        self._awake_from = 0.0
        # Players known to have the whole of a finished game.
        self._finished = {local.key}
        self._take_backs = 0

    # What can be read

    @property
    def log(self) -> Log[M]:
        return self._replica.log

    @property
    def replaced(self) -> int:
        """How often the match has been replaced: by another branch's, or by a take-back."""
        return self._replica.replaced + self._take_backs

    @property
    def stopped(self) -> Problem | None:
        return self._replica.stopped

    @property
    def evidence(self) -> Desync | Fork | None:
        return self._replica.evidence

    @property
    def over(self) -> bool:
        return self.log.next_author is None and not self.stopped

    @property
    def question(self) -> Split | None:
        """A higher branch that would undo real play. It waits for `accept_branch`."""
        better = self._better()
        return None if better is None else Split.between(self.log, better)

    @property
    def pause(self) -> Pause | None:
        if self._better():
            return Pause.CHOOSING
        if self.stopped or self.over:
            return None
        if self._voting.holds_us_up(self.log):
            return Pause.VOTING
        if self._listening:
            return Pause.LISTENING
        if self.break_called_by:
            return Pause.BREAK
        return Pause.ASKING if (asked := self.asked) and asked.change.kind == TAKE_BACK else None

    @property
    def break_called_by(self) -> bytes | None:
        return self.gestures.break_called_by(self._keys)

    @property
    def asked(self) -> Asked | None:
        """The request that is before the table."""
        return self._requests.current(self.log) if self.stances.all and self._under_way() else None

    @property
    def time_is_up(self) -> bool:
        """We may move, and a bot must do it for us at once."""
        return self.turn_clock.left == 0 and self.may_move

    @property
    def paused(self) -> bool:
        return self.pause is not None

    @property
    def may_move(self) -> bool:
        return self.log.next_author == self._key and not self.stopped and not self.paused

    @property
    def may_offer_bot(self) -> bool:
        """Whether our agreement counts: we hold seats or want ours back, and a holder is absent."""
        return bool(self.absent()) and self._presence.me in self._takeover.staying(self.log)

    @property
    def may_hand_over(self) -> bool:
        return self._under_way() and bool(self._takeover.staying(self.log) - {self._presence.me})

    @property
    def handing_over(self) -> bool:
        return self._takeover.handing_over

    @property
    def handed_over(self) -> bool:
        """Others hold our seats, and those whom we can hear know it."""
        log = self.log
        beats = [link.heartbeat for link in self._links.admitted() if link.key in log.holders]
        return self._key not in log.holders and all(beat and beat.chapter >= log.chapter for beat in beats)

    @property
    def stale(self) -> bool:
        """Our key has signed something later than our record holds."""
        return self._journal.is_ahead_of(self.log)

    @property
    def delivered(self) -> bool:
        """The game is over, and its end is not ours alone to lose."""
        log = self.log
        ours_alone = (
            self._finished == {self._key}
            and bool(log.entries)
            and log.movers[log.entries[-1].hash].author == self._key
        )
        return self.over and not (ours_alone and set(log.holders) != {self._key})

    def settled(self) -> bool:
        """The game is over, and all seat holders and connected peers have said that they have it all."""
        return self.over and self.caught_up() and self._finished >= set(self.log.holders)

    def caught_up(self) -> bool:
        return all(self._has_all(link) for link in self._links.admitted())

    def unfinished(self) -> list[bytes]:
        """The players that may still need something from us, if only the news that their seat has gone."""
        return [key for key in self._keys if key not in self._finished]

    def present(self) -> set[bytes]:
        """The players among ourselves, our neighbours and theirs."""
        return {self._keys[player] for player in self._presence.players()}

    def elsewhere(self) -> set[bytes]:
        """The players that are connected, and stay on another branch."""
        return {self._keys[player] for player in self._presence.elsewhere}

    def returning(self) -> set[bytes]:
        """The players who hold no seat, and are here asking for theirs."""
        log = self.log
        if len(set(log.holder_of)) == len(self._keys):
            return set()
        return {self._keys[player] for player in self._takeover.staying(log).difference(log.holder_of)}

    def absent(self) -> dict[bytes, Consent]:
        """The holders that play is waiting for, and who has agreed to a bot for each."""
        consent = self._takeover.consent(self.log) if self._under_way() else {}
        return {self._keys[player]: each for player, each in consent.items()}

    def heartbeat(self) -> Heartbeat:
        log, linked = self.log, tuple(self._presence.neighbours())
        wishes = tuple(self._takeover.wishes(log, hearsay=False).values())
        watching = sum(link.key not in self._keys for link in self._links.admitted())
        return Heartbeat(log.chapter, len(log), log.head, linked, wishes, watching)

    def votes(self) -> list[Vote]:
        return self._voting.votes(self.log)

    # What our player can do

    def play(self, move: str) -> None:
        if self.stopped or self.paused:
            raise ValueError("the game is stopped" if self.stopped else str(self.pause))
        entry = self._replica.sign(move)
        self._journal.add(entry)
        self._replica.publish(entry)

    def offer_bot(self, holder: bytes) -> None:
        if self.may_offer_bot and holder in self.absent():
            self._takeover.offer(self._keys.index(holder))

    def hand_over(self) -> None:
        if self._presence.me is not None and self.may_hand_over:
            self._takeover.offer(self._presence.me)

    def withdraw_offer(self, holder: bytes) -> None:
        if holder in self._keys:
            self._takeover.withdraw(self._keys.index(holder))

    def ask(self, kind: str, number: int = 0, name: str | None = None) -> None:
        """Put a change before the table. A refusal is reported."""
        change = Change(kind, self._key, number, name)
        if refusal := self._requests.ask(self.log, change) if self._under_way() else "request-impossible":
            self._outbox.report(problem(refusal))

    def answer(self, request_id: bytes, *, agreed: bool) -> None:
        self._requests.answer(self.log, request_id, agreed=agreed)

    def withdraw_request(self) -> None:
        self._requests.withdraw()

    def set_break(self, wanted: bool) -> None:
        if self._presence.me is not None:
            self.gestures.set_break(self._keys, wanted)

    def set_away(self, away: bool) -> None:
        self.stances.change(away=away and self._presence.me is not None)

    def nudge(self) -> None:
        if self._presence.me is not None and not self.gestures.send_nudge():
            self._outbox.report(problem("nudge-too-soon"))

    def point(self, place: str) -> None:
        if self._presence.me is not None:
            self.gestures.point(place)

    def go_on_alone(self) -> None:
        self._listening.end()
        self._journal.accept_record()

    def accept_branch(self) -> None:
        if better := self._better():
            self._follow(better)

    # What happens to us

    def resume(self, evidence: Desync | Fork | None) -> None:
        if evidence:
            self._replica.restore(evidence)
        self._repeat_own_moves()
        self._awake_from = self._clock.now + limits.RESUME_SECONDS
        self._takeover.count_absence_from(self.log, self._awake_from)
        self._listen()

    def wake(self) -> None:
        self._awake_from = self._clock.now + limits.LISTEN_SECONDS
        # Whoever was absent when the lid closed may have played on since.
        self._takeover.withdraw_for_others()
        self._listen()

    def welcome(self, link: Link) -> None:
        """Without the opening, a newcomer could make nothing of the rest."""
        self._catching_up.send_opening(link, self.log)

    def closed(self, link: Link) -> None:
        self._catching_up.forget(link)
        self._replica.forget(link)

    def tick(self, takeover: float | None, *, unattended: bool) -> None:
        self._replica.heed_notice()
        if unattended:
            self.accept_branch()
        self._presence.review(self.log, self._replica.branches)
        self._keep_time()
        if self._under_way():
            self._deliberate(takeover, unattended=unattended)
        self.stances.send_news()

    def receive(self, link: Link, message: Message) -> None:
        """Anything else is a straggler from the lobby, and is ignored."""
        if isinstance(message, Heartbeat):
            self._compare(link, message)
        elif isinstance(message, Stance):
            if before := self.stances.hear(message, self._keys):
                self.gestures.hear(before, message, self._keys)
        elif self.stopped:
            return
        elif isinstance(message, Entry | Chapter):
            self._replica.take(link, message)
            self._follow_if_harmless()
            self._repeat_own_moves()
        elif isinstance(message, Vote):
            self._voting.hear(self.log, message)
            self._conclude()
        elif isinstance(message, Desync | Fork):
            self._replica.consider(link, message)
        elif isinstance(message, Pong):
            self._listening.hear_pong(link, message.number)
        self._listening.end_if_compared(self._replica.knows)

    @property
    def _keys(self) -> tuple[bytes, ...]:
        return self.log.terms.keys

    def _deliberate(self, takeover: float | None, *, unattended: bool) -> None:
        self._requests.review(self.log, go_along=unattended)
        log, too_soon = self.log, self._listening and self._clock.now < self._awake_from
        go_along = unattended or self.stances.own.away
        self._takeover.review(log, None if too_soon or self.stale else takeover, go_along=go_along)
        holders = self._takeover.next_holders(log)
        if self._listening and holders and self._has_listened_enough():
            self.go_on_alone()
        if holders and not self._listening:
            change = self._requests.agreed_change(log)
            change = change if change and log.allows(change, holders) else None
            self._voting.vote(log, holders, self._takeover.voters(log), change)
            self._conclude()

    def _keep_time(self) -> None:
        author = self.log.next_author
        here = author in self.present()
        self.turn_clock.tick(running=self._under_way() and not self.paused and here)
        if not (here or self._presence.overdue):
            # A peer that resumes starts its clock again, so ours must not run out before its own.
            self.turn_clock.follow(self.log, afresh=True)
        if self.turn_clock.overdue and author and author != self._key:
            # One who has voted may not move, and needs us to vote too.
            voted = {vote.player for vote in self.votes()}
            self._presence.overdue = {self._keys.index(author)} - voted

    def _take_stock(self) -> None:
        """After a chapter, or on another branch."""
        was_seated = self._presence.me is not None
        self._presence.follow(self.log)
        self.turn_clock.follow(self.log, afresh=True)
        if not was_seated:
            self._listen()
        elif self._presence.me is None:
            self._listening.end()

    def _under_way(self) -> bool:
        return not (self.stopped or self.over or self._better())

    def _better(self) -> Log[M] | None:
        return None if self.stopped else self._replica.branches.best_above(self.log)

    def _listen(self) -> None:
        if self._presence.me is not None and len(self._keys) > 1:
            self._listening.begin()

    def _has_listened_enough(self) -> bool:
        """Called once everyone present, if only we, would go on without those absent."""
        if self._presence.neighbours():
            return False
        if self._takeover.absent(self.log):
            return True
        # We hold every seat, so our player chose long ago to go on alone.
        assert self._listening.since is not None
        return not self.stale and self._clock.now - self._listening.since >= limits.LISTEN_SECONDS

    def _compare(self, link: Link, beat: Heartbeat) -> None:
        on_a_branch = self._replica.branches.holding(beat.head) is not None
        self._catching_up.compare(link, self.log, beat, on_a_branch=on_a_branch)
        self._note_finished(link)
        if link.key in self._keys:
            self._listening.hear_head(link, beat.head)
        # Repeated after catching up, for a peer that was away when the game stopped.
        if self.evidence:
            self._links.send(link, self.evidence)

    def _conclude(self) -> None:
        if self._under_way() and (chapter := self._voting.agreed(self.log)):
            self._replica.add_own(chapter)
            self._repeat_own_moves()

    def _follow_if_harmless(self) -> None:
        better = self._better()
        if better and (self._presence.me is None or not Split.between(self.log, better).undoes_play):
            self._follow(better)

    def _follow(self, branch: Log[M]) -> None:
        if not self.stale:
            # What we signed is set aside with our log, which does not make the new one an old copy.
            self._journal.accept_record()
        self._replica.follow(branch)
        self._finished = {self._key}
        self._catching_up.start_again()
        self._presence.overdue = set()
        self._take_stock()
        self._presence.review(self.log, self._replica.branches)
        self._links.broadcast(self.heartbeat())
        self._repeat_own_moves()

    def _repeat_own_moves(self) -> None:
        """Where our key has moved before, as after a crash or with an old save, make that very move."""
        while not self.stopped and (entry := self._journal.entry_after(self.log.head)):
            self._replica.add_own(entry)

    def _on_step(self, step: Step, source: Link | None) -> None:
        if isinstance(step, Entry):
            self._presence.overdue = set()
            starts_turn = self.log.rules.starts_turn
            self.turn_clock.follow(self.log, afresh=bool(starts_turn and starts_turn(self.log.match)))
        else:
            self._take_backs += step.proposal.change is not None and step.proposal.change.kind == TAKE_BACK
            self._take_stock()
        self._catching_up.spread(self.log, step, source)
        if self.over:
            self._links.broadcast(self.heartbeat())
            for link in self._links.admitted():
                self._note_finished(link)

    def _has_all(self, link: Link) -> bool:
        return link.heartbeat is not None and link.heartbeat.head == self.log.head

    def _note_finished(self, link: Link) -> None:
        if self.over and link.key in self._keys and self._has_all(link):
            self._finished.add(link.key)
