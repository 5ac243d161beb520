"""Requests, for people who sit at several screens of one computer: its own, and its phones.

The other computers hear one voice from this one. So it asks, or says yes, only once all its people have.
"""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import trio

from carcanet.records.match import Match
from carcanet.records.story import asked_for
from carcanet.table.parts.evening import Evening, RequestView
from carcanet.table.problems import problem
from carcanet.table.running.runner import Runner
from carcanet.table.running.seats import Seating, SeatView
from protocol import limits
from protocol.peer import Peer, Phase
from protocol.problems import Problem
from protocol.wire.chapters import AWAY, LAST_ROUND, Change

# The id of a phone's seat, or KEYBOARD for all who play at the computer itself.
ScreenId = int | None
KEYBOARD: ScreenId = None


def screen_of(seat: SeatView) -> ScreenId:
    return seat.id if seat.phone else KEYBOARD


@dataclass(frozen=True)
class _Wish:
    """A request that the other computers have not heard yet."""

    id: bytes
    screen: ScreenId
    change: Change
    # The table's `history_version`, and the time, when it was made.
    version: int
    since: float


class Asking:
    """`Table.asking`. With no phones it does just what the requests of `Table.evening` do."""

    def __init__(
        self,
        peer: Peer[Match],
        runner: Runner,
        seating: Seating,
        evening: Evening,
        refuse: Callable[[Problem], None],
    ) -> None:
        self._peer, self._runner, self._seating = peer, runner, seating
        self._evening, self._refuse = evening, refuse
        self._wish: _Wish | None = None
        self._asker = KEYBOARD
        # What each screen has last said yes to.
        self._agreed: dict[ScreenId, object] = {}

    @property
    def signature(self) -> object:
        return self._wish, dict(self._agreed)

    def request(self, screen: ScreenId) -> RequestView | None:
        """The one that is before the table, as that screen should be told of it."""
        log, wish, asked, heard = self._peer.log, self._wish, self._peer.asked, self._evening.request
        if asked and heard:
            waiting = self._waiting(heard.id, asked.change) if heard.may_agree else {}
            others = [key for key in asked.needed if key != self._peer.key or not waiting]
            assert log
            return replace(
                heard,
                mine=heard.mine and screen == self._asker,
                needed=(*map(log.terms.names_of, others), *waiting.values()),
                may_agree=screen in waiting or (heard.may_agree and not waiting and screen is KEYBOARD),
                may_decline=heard.may_decline and (screen in waiting or not waiting),
            )
        if not (wish and log):
            return None
        waiting = self._waiting(wish.id, wish.change)
        change = replace(asked_for(log, wish.change), who=self._screens(wish.change).get(wish.screen, ""))
        is_needed = screen in waiting
        return RequestView(wish.id, change, screen == wish.screen, (*waiting.values(),), is_needed, is_needed)

    def may_take_back(self, screen: ScreenId) -> bool:
        log, change = self._peer.log, self._latest_turn(screen)
        return bool(log and change and log.allows(change, log.holder_of)) and self.request(screen) is None

    def take_back(self, screen: ScreenId) -> None:
        """Ask to undo the latest turn that was played at this screen, and all since."""

        def job() -> None:
            if change := self._latest_turn(screen):
                self._ask(screen, change)
            else:
                self._refuse(problem("nothing-to-take-back"))

        self._runner.post(job)

    def call_last_round(self, screen: ScreenId) -> None:
        self._runner.post(partial(self._ask, screen, Change(LAST_ROUND, self._peer.key)))

    def call_away(self, screen: ScreenId, seat_id: int) -> None:
        """Ask for a bot for someone at another computer."""
        self._runner.post(partial(self._ask, screen, Change(AWAY, self._peer.key, seat_id)))

    def answer(self, screen: ScreenId, request: RequestView, *, agreed: bool) -> None:
        self._runner.post(partial(self._answer, screen, request.id, agreed))

    def withdraw(self, screen: ScreenId) -> None:
        def job() -> None:
            if self._wish and self._wish.screen == screen:
                self._wish = None
            elif self._peer.sync and screen == self._asker:
                self._peer.sync.requests.withdraw()

        self._runner.post(job)

    def review(self) -> None:
        """Speaks for the computer once its screens agree, and lets a wish lapse."""
        sync, wish, asked = self._peer.sync, self._wish, self._peer.asked
        if not sync:
            return
        if asked and self._peer.key in asked.needed:
            request_id = asked.request.id
            said = any(self._has_agreed(each, request_id, asked.change) for each in self._agreed)
            if said and not self._waiting(request_id, asked.change):
                sync.requests.answer(request_id, agreed=True)
        if not wish:
            return
        waiting = self._waiting(wish.id, wish.change)
        # One who plays on after asking has changed their mind.
        if asked or wish.screen in waiting or not self._stands(wish):
            self._wish = None
        elif not waiting:
            self._wish, self._asker = None, wish.screen
            sync.requests.ask(wish.change.kind, wish.change.number)
        elif trio.current_time() - wish.since > limits.REQUEST_SECONDS:
            self._wish = None
            self._refuse(problem("request-unanswered", who=", ".join(waiting.values())))

    def _stands(self, wish: _Wish) -> bool:
        sync = self._peer.sync
        return bool(sync and sync.replica.replaced == wish.version and self._peer.phase is Phase.PLAYING)

    def _ask(self, screen: ScreenId, change: Change) -> None:
        if not (sync := self._peer.sync):
            return
        if self._wish or self._peer.asked:
            mine = (request := self.request(screen)) and request.mine
            self._refuse(problem("request-open" if mine else "request-waits"))
            return
        self._wish = _Wish(
            secrets.token_bytes(16), screen, change, sync.replica.replaced, trio.current_time()
        )
        self._agreed[screen] = self._yes(screen, self._wish.id, change)
        self.review()

    def _answer(self, screen: ScreenId, request_id: bytes, agreed: bool) -> None:
        sync, wish, asked = self._peer.sync, self._wish, self._peer.asked
        if sync and asked and asked.request.id == request_id:
            change = asked.change
        elif sync and wish and wish.id == request_id and not asked:
            change = wish.change
        else:
            return
        if agreed:
            self._agreed[screen] = self._yes(screen, request_id, change)
            self.review()
        elif asked:
            sync.requests.answer(request_id, agreed=False)
        else:
            self._wish = None
            self._refuse(problem("request-declined", who=self._screens(change).get(screen, "")))

    def _screens(self, change: Change) -> dict[ScreenId, str]:
        """Those that have a say, with their people's names. Someone away has one about their own moves."""
        undone = {seat_id for seat_id, _ in self._undone(change)}
        names: dict[ScreenId, list[str]] = {}
        for seat in self._seating.seats():
            is_here = not seat.bot or (seat.away and seat.id in undone)
            if seat.mine and is_here:
                names.setdefault(screen_of(seat), []).append(seat.name)
        return {screen: ", ".join(each) for screen, each in names.items()}

    def _waiting(self, request_id: bytes, change: Change) -> dict[ScreenId, str]:
        screens = self._screens(change).items()
        return {each: who for each, who in screens if not self._has_agreed(each, request_id, change)}

    def _has_agreed(self, screen: ScreenId, request_id: bytes, change: Change) -> bool:
        return self._agreed.get(screen) == self._yes(screen, request_id, change)

    def _yes(self, screen: ScreenId, request_id: bytes, change: Change) -> object:
        """As between computers, a yes to a take-back does not cover own moves made since."""
        own = self._seats_at(screen)
        return request_id, [move for seat_id, move in self._undone(change) if seat_id in own]

    def _undone(self, change: Change) -> list[tuple[int, bytes]]:
        """The people's moves that it would take back: each one's seat and hash."""
        log = self._peer.log
        return [(log.movers[e.hash].seat.id, e.hash) for e in log.undone_by(change)] if log else []

    def _seats_at(self, screen: ScreenId) -> set[int]:
        return {seat.id for seat in self._seating.seats() if seat.mine and screen_of(seat) == screen}

    def _latest_turn(self, screen: ScreenId) -> Change | None:
        return self._evening.latest_turn(self._seats_at(screen))
