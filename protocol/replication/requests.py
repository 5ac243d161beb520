"""Asking the table: to take a turn back, to finish early, for a seat, or for a bot for someone away."""

from dataclasses import dataclass
from typing import Any

from protocol import limits
from protocol.links.stances import Stances
from protocol.local import Local
from protocol.problems import problem
from protocol.replication.log import Log
from protocol.replication.takeover import Takeover
from protocol.wire.chapters import AWAY, TAKE_BACK, Change
from protocol.wire.keys import hash_of
from protocol.wire.stances import Request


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
    """One is before the table at a time, and each lapses by itself. Its methods take the present log."""

    def __init__(self, local: Local, stances: Stances, takeover: Takeover) -> None:
        self._local, self._clock = local, local.clock
        self._stances = stances
        self._takeover = takeover
        # By the asker's key: its latest request's id, and when we first saw that, or None once it is closed.
        self._seen: dict[bytes, tuple[bytes, float | None]] = {}
        self._refused_at: dict[bytes, float] = {}

    def ask(self, log: Log[Any], change: Change) -> str | None:
        """Returns the code of the reason why it cannot be asked, if there is one."""
        first = change.number - log.earlier_moves
        about = (
            log.entries[first].hash if change.kind == TAKE_BACK and 0 <= first < len(log.entries) else None
        )
        request = Request(hash_of("request", self._local.entropy, self._stances.own.serial), change, about)
        if (earlier := self._stances.own.request) and self._stands(log, earlier):
            return "request-open"
        if self.current(log):
            return "request-waits"
        if not self._stands(log, request):
            return "request-impossible"
        if self._is_too_soon(change.key):
            return "request-too-soon"
        self._stances.change(request=request)
        self._seen[change.key] = (request.id, self._clock.now)
        return None

    def withdraw(self) -> None:
        self._stances.change(request=None)

    def answer(self, log: Log[Any], request_id: bytes, *, agreed: bool) -> None:
        asked, own = self.current(log), self._stances.own
        if (
            asked
            and asked.request.id == request_id
            and self._local.key in (asked.needed if agreed else asked.deciding)
        ):
            field = "agrees" if agreed else "declines"
            self._stances.change(**{field: (*getattr(own, field), request_id)[-limits.MAX_ANSWERS :]})

    def current(self, log: Log[Any]) -> Asked | None:
        """Of two made at once, all peers take the one with the lower id first."""
        requests = [
            stance.request
            for key, (request_id, since) in self._seen.items()
            if since is not None
            and (stance := self._stances.of(key)).request
            and stance.request.id == request_id
        ]
        standing = [request for request in requests if self._stands(log, request)]
        return self._asked(log, min(standing, key=lambda request: request.id)) if standing else None

    def agreed_change(self, log: Log[Any]) -> Change | None:
        asked = self.current(log)
        return asked.change if asked and not asked.needed and asked.change.kind != AWAY else None

    def review(self, log: Log[Any], *, go_along: bool) -> None:
        """With `go_along`, or while we are away, we agree to whatever the others ask."""
        stances = self._stances
        self._seen = {key: seen for key, seen in self._seen.items() if stances.of(key).request}
        self._refused_at = {key: at for key, at in self._refused_at.items() if self._is_too_soon(key)}
        for key, stance in list(stances.all.items()):
            if (request := stance.request) and request.change.key == key:
                self._follow(log, request)
        if asked := self.current(log):
            if asked.change.kind == AWAY and not asked.needed and self._local.key in asked.deciding:
                since = self._seen[asked.change.key][1] or 0.0
                if go_along or self._clock.now - since >= limits.OBJECT_SECONDS:
                    stances.change(away=True)
                    # Or it would stand again for a player who is back at once.
                    self._seen[asked.change.key] = (asked.request.id, None)
            elif go_along or stances.own.away:
                self.answer(log, asked.request.id, agreed=True)

    def _follow(self, log: Log[Any], request: Request) -> None:
        key, now = request.change.key, self._clock.now
        if self._seen.get(key, (None,))[0] != request.id:
            self._seen[key] = (request.id, None if self._is_too_soon(key) else now)
        since, refusal = self._seen[key][1], None
        if since is not None and self._stands(log, request):
            asked, names = self._asked(log, request), log.terms.names_of
            if against := [each for each in log.terms.keys if request.id in self._stances.of(each).declines]:
                refusal = problem("request-declined", who=names(*against))
            elif now - since > limits.REQUEST_SECONDS:
                refusal = problem("request-unanswered", who=names(*(asked.needed or asked.deciding)))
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

    def _stands(self, log: Log[Any], request: Request) -> bool:
        change = request.change
        if change.kind == AWAY:
            seat = log.course.seat(change.number)
            if not seat or seat.bot or change.key not in log.course.owners or seat.key == change.key:
                return False
            return seat.key in log.holders and not self._stances.of(seat.key).away
        if not log.allows(change, log.holder_of):
            return False
        if change.kind == TAKE_BACK:
            first = log.entries[change.number - log.earlier_moves]
            person = log.movers[first.hash].person
            return first.hash == request.about and person is not None and person.key == change.key
        return True

    def _asked(self, log: Log[Any], request: Request) -> Asked:
        change, keys = request.change, log.terms.keys
        seat = log.course.seat(change.number) if change.kind == AWAY else None
        # A change of the game waits for the absent too, until a bot has their seats.
        players = self._takeover.staying(log) | (set() if seat else self._takeover.absent(log))
        others = [
            keys[player] for player in sorted(players) if keys[player] not in (change.key, seat and seat.key)
        ]
        agreed = tuple(key for key in others if request.id in self._stances.of(key).agrees)
        needed = tuple(key for key in others if key not in agreed)
        return Asked(request, agreed, needed, (*needed, seat.key) if seat else needed)
