"""Asking the table: to take a turn back, to finish early, for a seat, or for a bot for someone away."""

from dataclasses import dataclass
from typing import Any

from protocol import limits
from protocol.effects import Remember
from protocol.links.statuses import Statuses
from protocol.local import Local
from protocol.problems import Problem, problem
from protocol.replication.presence import Presence
from protocol.replication.replica import Replica
from protocol.replication.takeover import Takeover
from protocol.replication.watching import Watching
from protocol.wire.chapters import AWAY, SEAT, TAKE_BACK, Change
from protocol.wire.keys import hash_of
from protocol.wire.notes import SeatAsked
from protocol.wire.statuses import Request


@dataclass(frozen=True)
class Asked:
    """The request that is before the table. Players are named by their keys."""

    request: Request
    agreed: tuple[bytes, ...]
    needed: tuple[bytes, ...]
    # Those who can still refuse it: the needed, and the player that it would call away.
    deciding: tuple[bytes, ...]

    @property
    def change(self) -> Change:
        return self.request.change


class Requests:
    """One is before the table at a time, and each lapses by itself."""

    def __init__(
        self,
        local: Local,
        replica: Replica[Any],
        statuses: Statuses,
        presence: Presence,
        takeover: Takeover,
        watching: Watching,
    ) -> None:
        self._local, self._clock = local, local.clock
        self._replica = replica
        self._statuses = statuses
        self._presence = presence
        self._takeover = takeover
        self._watching = watching
        # By the asker's key: its latest request's id, and when we first saw that, or None once it is closed.
        self._seen: dict[bytes, tuple[bytes, float | None]] = {}
        self._refused_at: dict[bytes, float] = {}

    @property
    def current(self) -> Asked | None:
        """Of two made at once, all peers take the one with the lower id first."""
        if not self._seen or not self._replica.under_way:
            return None
        requests = [
            status.request
            for key, (request_id, since) in self._seen.items()
            if since is not None
            and (status := self._statuses.of(key)).request
            and status.request.id == request_id
        ]
        standing = [each for each in requests if self._stands(each) and self._is_here(each.change.key)]
        return self._asked(min(standing, key=lambda request: request.id)) if standing else None

    @property
    def agreed_change(self) -> Change | None:
        asked = self.current
        return asked.change if asked and not asked.needed and asked.change.kind != AWAY else None

    def ask(self, kind: str, number: int = 0, name: str | None = None, *, seat: int | None = None) -> None:
        """Put a change before the table. A refusal is reported. `seat` is as in `Request`."""
        log, change = self._replica.log, Change(kind, self._local.key, number, name)
        first = number - log.earlier_moves
        about = log.entries[first].hash if kind == TAKE_BACK and 0 <= first < len(log.entries) else None
        nonce = hash_of("request", self._local.entropy, self._statuses.own.serial)
        request = Request(nonce, change, about, seat)
        if refusal := self._refusal(request):
            self._local.outbox.report(refusal)
            return
        if kind == SEAT:
            self._local.outbox.add(Remember(SeatAsked(number)))
        self._statuses.change(request=request)
        self._seen[change.key] = (request.id, self._clock.now)

    def withdraw(self) -> None:
        self._statuses.change(request=None)

    def answer(self, request_id: bytes, *, agreed: bool, seat: int | None = None) -> None:
        """For our people. `seat` says which of them says no."""
        asked = self.current
        if (
            asked
            and asked.request.id == request_id
            and self._local.key in (asked.needed if agreed else asked.deciding)
        ):
            yes = self._yes_of(self._local.key, asked.request)
            if seat is not None:
                self._statuses.change(gesture_seat=seat)
            self._say(*(("agrees", yes) if agreed else ("declines", request_id)))

    def review(self) -> None:
        statuses = self._statuses
        self._seen = {key: seen for key, seen in self._seen.items() if statuses.of(key).request}
        self._refused_at = {key: at for key, at in self._refused_at.items() if self._is_too_soon(key)}
        for key, status in list(statuses.all.items()):
            if (request := status.request) and request.change.key == key:
                self._follow(request)
        if not (asked := self.current):
            return
        if asked.change.kind == AWAY and not asked.needed and self._local.key in asked.deciding:
            since = self._seen[asked.change.key][1] or 0.0
            if statuses.own.unattended or self._clock.now - since >= limits.OBJECT_SECONDS:
                self._step_away(asked.change.number)
                # Or it would stand again for a player who is back at once.
                self._seen[asked.change.key] = (asked.request.id, None)
        elif self._local.key in asked.needed and self._may_go_along(asked):
            self._say("goes_along", self._yes_of(self._local.key, asked.request))

    def _step_away(self, seat_id: int) -> None:
        """Others who share our computer play on."""
        own, seats = self._statuses.own, self._replica.log.seats
        away = (*own.away_seats, seat_id)
        if all(seat.id in away for seat in seats if seat.key == own.key and not seat.bot):
            self._statuses.change(away=True, away_seats=())
        else:
            self._statuses.change(away_seats=away)

    def _may_go_along(self, asked: Asked) -> bool:
        """Whether we accept it with nobody here to ask. The bot of an unattended peer is its person."""
        own, owners = self._statuses.own, self._replica.log.so_far.owners
        if not own.unattended and (not own.away or own.key in self._undone(asked.change)):
            return False
        said_yes = any(self._yes_of(key, asked.request) in self._statuses.of(key).agrees for key in owners)
        return said_yes or asked.change.key in owners or self._watching.nobody_to_ask

    def _say(self, field: str, answer: bytes) -> None:
        answers = (*getattr(self._statuses.own, field), answer)
        self._statuses.change(**{field: answers[-limits.MAX_ANSWERS :]})

    def _refusal(self, request: Request) -> Problem | None:
        log, change = self._replica.log, request.change
        if not self._replica.under_way:
            return problem("request-impossible")
        if (earlier := self._statuses.own.request) and self._stands(earlier):
            return problem("request-open")
        if self.current:
            return problem("request-waits")
        if change.kind == TAKE_BACK and not log.has_take_backs:
            return problem("no-take-backs")
        if change.kind != AWAY and len(log.so_far.changes) >= limits.MAX_CHANGES:
            return problem("too-many-changes", most=limits.MAX_CHANGES)
        if request.about and log.moves - change.number > limits.MAX_TAKEN_BACK_MOVES:
            return problem("take-back-too-far", most=limits.MAX_TAKEN_BACK_MOVES)
        if not self._stands(request):
            return problem("request-impossible")
        if gone := [key for key in self._undone(change) if key not in log.holders]:
            return problem("take-back-needs", who=log.terms.names_of(*gone))
        return problem("request-too-soon") if self._is_too_soon(change.key) else None

    def _follow(self, request: Request) -> None:
        key, now, terms = request.change.key, self._clock.now, self._replica.log.terms
        if self._seen.get(key, (None,))[0] != request.id:
            self._seen[key] = (request.id, None if self._is_too_soon(key) else now)
        since, refusal = self._seen[key][1], None
        if since is not None and self._stands(request):
            asked = self._asked(request)
            if against := [each for each in terms.keys if request.id in self._statuses.of(each).declines]:
                so_far, said = self._replica.log.so_far, self._statuses.of
                who = ", ".join(so_far.name_at(each, said(each).gesture_seat) for each in against)
                refusal = problem("request-declined", who=who)
            elif now - since > limits.REQUEST_SECONDS:
                refusal = problem("request-unanswered", who=terms.names_of(*(asked.needed or asked.deciding)))
            else:
                return
            self._refused_at[key] = now
        # For good: if its change is made and then undone, it must not stand again.
        self._seen[key] = (request.id, None)
        if key == self._local.key:
            self.withdraw()
            if refusal:
                self._local.outbox.report(refusal)

    def _is_too_soon(self, key: bytes) -> bool:
        # The asker waits a little longer than it must, so that its request is never too soon for the others.
        wait = limits.REQUEST_AGAIN_SECONDS * (1 if key == self._local.key else 0.5)
        return key in self._refused_at and self._clock.now - self._refused_at[key] < wait

    def _is_here(self, key: bytes) -> bool:
        """A status outlives its peer, and its request must not."""
        here = {self._local.key, *self._presence.here}
        return key in here or any(each.key == key for each in self._watching.watchers)

    def _stands(self, request: Request) -> bool:
        log, change = self._replica.log, request.change
        if change.kind == AWAY:
            seat = log.so_far.seat(change.number)
            if not seat or seat.bot or change.key not in log.so_far.owners or seat.key == change.key:
                return False
            if log.terms.is_strictly_timed:
                return False
            status = self._statuses.of(seat.key)
            return seat.key in log.holders and not status.away and seat.id not in status.away_seats
        if not log.allows(change, log.holder_of):
            return False
        if change.kind == TAKE_BACK:
            first = log.entries[change.number - log.earlier_moves]
            person = log.movers[first.hash].person
            return first.hash == request.about and person is not None and person.key == change.key
        return True

    def _undone(self, change: Change) -> list[bytes]:
        """The players whose own moves it would take back."""
        log = self._replica.log
        return list(dict.fromkeys(log.signers[entry.hash] for entry in log.undone_by(change)))

    def _asked(self, request: Request) -> Asked:
        log, change = self._replica.log, request.change
        seat = log.so_far.seat(change.number) if change.kind == AWAY else None
        # A change of the game waits for the absent too, until a bot has their seats.
        players = self._takeover.staying() | (set() if seat else self._takeover.absent())
        concerned = {*(log.terms.keys[player] for player in players), *self._undone(change)}
        exempt = {change.key if request.seat is None else None, seat and seat.key}
        others = [key for key in log.terms.keys if key in concerned - exempt]
        agreed = tuple(key for key in others if self._accepts(key, request))
        needed = tuple(key for key in others if key not in agreed)
        return Asked(request, agreed, needed, (*needed, seat.key) if seat else needed)

    def _accepts(self, key: bytes, request: Request) -> bool:
        status = self._statuses.of(key)
        return self._yes_of(key, request) in (*status.agrees, *status.goes_along)

    def _yes_of(self, key: bytes, request: Request) -> bytes:
        """What a player says to accept it. A yes to a take-back does not cover own moves made since."""
        log = self._replica.log
        own = [entry.hash for entry in log.undone_by(request.change) if log.signers[entry.hash] == key]
        return hash_of("answer", request.id, own[-1]) if own else request.id
