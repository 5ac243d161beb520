"""Requests, for people who sit at several screens of one computer: its own, and its phones.

The other computers hear one voice from this one. So it says yes only once all its people have.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from carcanet.records.match import Match
from carcanet.table.parts.evening import Evening, RequestView
from carcanet.table.problems import problem
from carcanet.table.running.runner import Runner
from carcanet.table.running.seats import Seating, SeatView
from protocol.peer import Peer
from protocol.problems import Problem
from protocol.replication.requests import Asked
from protocol.wire.chapters import AWAY, LAST_ROUND, Change

# The id of a phone's seat, or KEYBOARD for all who play at the computer itself.
ScreenId = int | None
KEYBOARD: ScreenId = None


def screen_of(seat: SeatView) -> ScreenId:
    return seat.id if seat.phone else KEYBOARD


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
        self._asker = KEYBOARD
        # What each screen has last said yes to.
        self._agreed: dict[ScreenId, object] = {}

    @property
    def signature(self) -> object:
        return dict(self._agreed)

    def request(self, screen: ScreenId) -> RequestView | None:
        """The one that is before the table, as that screen should be told of it."""
        log, asked, heard = self._peer.log, self._peer.asked, self._evening.request
        if not (log and asked and heard):
            return None
        waiting = self._waiting(asked) if heard.may_agree else {}
        others = [key for key in asked.needed if key != self._peer.key or not waiting]
        # With nobody at any screen, as when a bot plays for all, the computer's own answers.
        may_agree = screen in waiting or (heard.may_agree and not waiting and screen is KEYBOARD)
        is_called_away = asked.change.kind == AWAY and asked.change.number in self._seats_at(screen)
        return replace(
            heard,
            mine=heard.mine and screen == self._asker,
            needed=(*map(log.terms.names_of, others), *waiting.values()),
            may_agree=may_agree,
            may_decline=may_agree or is_called_away,
        )

    def may_take_back(self, screen: ScreenId) -> bool:
        log, change = self._peer.log, self._evening.latest_turn(self._seats_at(screen))
        return bool(log and change and log.allows(change, log.holder_of)) and self._peer.asked is None

    def take_back(self, screen: ScreenId) -> None:
        """Ask to undo the latest turn that was played at this screen, and all since."""

        def job() -> None:
            if change := self._evening.latest_turn(self._seats_at(screen)):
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
        def job() -> None:
            sync, asked = self._peer.sync, self._peer.asked
            if not (sync and asked and asked.request.id == request.id):
                return
            if agreed:
                self._agree(screen, asked)
            else:
                sync.requests.answer(request.id, agreed=False, seat=self.speaker(screen))

        self._runner.post(job)

    def withdraw(self, screen: ScreenId) -> None:
        if screen == self._asker:
            self._evening.withdraw_request()

    def speaker(self, screen: ScreenId) -> int | None:
        """The id of the seat in whose name this screen speaks."""
        seats = [seat for seat in self._seating.seats() if seat.id in self._seats_at(screen)]
        return min(seats, key=lambda seat: (bool(seat.bot), seat.id)).id if seats else None

    def review(self) -> None:
        """Says yes for the computer once its screens have. One may also have stepped away meanwhile."""
        sync, asked = self._peer.sync, self._peer.asked
        if not (sync and asked and self._peer.key in asked.needed) or self._waiting(asked):
            return
        if any(said == self._yes(screen, asked) for screen, said in self._agreed.items()):
            sync.requests.answer(asked.request.id, agreed=True)

    def _ask(self, screen: ScreenId, change: Change) -> None:
        if not (sync := self._peer.sync):
            return
        before, is_shared = self._peer.asked, any(each != screen for each in self._screens(change))
        sync.requests.ask(change.kind, change.number, seat=self.speaker(screen) if is_shared else None)
        if not before and (asked := self._peer.asked):
            self._asker = screen
            self._agree(screen, asked)

    def _agree(self, screen: ScreenId, asked: Asked) -> None:
        self._agreed[screen] = self._yes(screen, asked)
        self.review()

    def _screens(self, change: Change) -> dict[ScreenId, str]:
        """Those that have a say, with their people's names. Someone away has one about their own moves."""
        undone = {seat_id for seat_id, _ in self._undone(change)}
        names: dict[ScreenId, list[str]] = {}
        for seat in self._seating.seats():
            if seat.mine and (not seat.bot or (seat.away and seat.id in undone)):
                names.setdefault(screen_of(seat), []).append(seat.name)
        return {screen: ", ".join(each) for screen, each in names.items()}

    def _waiting(self, asked: Asked) -> dict[ScreenId, str]:
        screens = self._screens(asked.change).items()
        return {each: who for each, who in screens if self._agreed.get(each) != self._yes(each, asked)}

    def _yes(self, screen: ScreenId, asked: Asked) -> object:
        """As between computers, a yes to a take-back does not cover own moves made since."""
        own = self._seats_at(screen)
        return asked.request.id, [move for seat_id, move in self._undone(asked.change) if seat_id in own]

    def _undone(self, change: Change) -> list[tuple[int, bytes]]:
        """The people's moves that it would take back: each one's seat and hash."""
        log = self._peer.log
        return [(log.movers[e.hash].seat.id, e.hash) for e in log.undone_by(change)] if log else []

    def _seats_at(self, screen: ScreenId) -> set[int]:
        return {seat.id for seat in self._seating.seats() if seat.mine and screen_of(seat) == screen}
