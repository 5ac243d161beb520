"""What players do at a table besides moving: asking the others, taking a break, resigning and nudging."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

from carcanet.engine import Cell
from carcanet.engine.events import Laid
from carcanet.engine.grid import cell_text
from carcanet.records.match import Match
from carcanet.records.result import Placing, result_of
from carcanet.records.story import ChangeView, Credit, asked_for, changes_of, credit_of, hints_of
from carcanet.table.options import player_name
from carcanet.table.problems import problem
from carcanet.table.running.runner import Runner
from protocol.peer import Peer, Phase
from protocol.problems import Problem
from protocol.replication.sync import Sync
from protocol.replication.talk import Gesture
from protocol.wire.chapters import AWAY, LAST_ROUND, SEAT, TAKE_BACK, Change
from protocol.wire.terms import TimeBank
from protocol.wire.text import unique_name

# A place that is pointed at is this close to the start tile, or is no place on any board.
_MAX_COORDINATE = 10_000


@dataclass(frozen=True)
class RequestView:
    id: bytes
    change: ChangeView
    # Whether we made it, and who has yet to agree.
    mine: bool
    needed: tuple[str, ...]
    # Whether our agreement is needed, and whether we can refuse.
    may_agree: bool
    may_decline: bool


@dataclass(frozen=True)
class GestureView:
    """The latest nudge or pointing. `count` goes up with each, and is 0 until there is one."""

    count: int = 0
    who: str = ""
    colour: str = ""
    mine: bool = False
    cell: Cell | None = None
    seat: int | None = None


class Evening:
    """`Table.evening`. Its methods take effect shortly after, and only once the game has started."""

    def __init__(self, peer: Peer[Match], runner: Runner, refuse: Callable[[Problem], None]) -> None:
        self._peer = peer
        self._runner = runner
        self._refuse = refuse

    @property
    def signature(self) -> object:
        """Differs whenever anything here does, but for the time."""
        sync = self._peer.sync
        if not sync:
            return None
        return (
            self.request,
            self.break_called_by,
            self.nudge,
            self.pointing,
            self.want_rematch,
            self.time_is_up,
            self.giving_up,
            self.waited_out,
        )

    # Time

    @property
    def clock(self) -> int | None:
        """The seconds for a turn, at a table that has a clock."""
        return self._peer.terms.clock if self._peer.terms else None

    @property
    def bank(self) -> TimeBank | None:
        return self._peer.terms.bank if self._peer.terms else None

    @property
    def banks(self) -> list[float | None]:
        """The seconds in each seat's time bank, in order of play. None for a seat that has none."""
        return self._peer.sync.timer.banks if self._peer.sync else []

    @property
    def time_left(self) -> float | None:
        """Of the turn under way, by the clock or the bank. Subscribers are not told as it goes down."""
        return self._peer.sync.timer.left if self._peer.sync else None

    @property
    def time_is_up(self) -> bool:
        """Ours, so a bot here is finishing the turn."""
        return self._peer.time_is_up

    @property
    def thinking(self) -> list[float]:
        """The seconds that each seat has taken, in order of play."""
        return self._peer.sync.timer.thinking if self._peer.sync else []

    @property
    def break_called_by(self) -> str | None:
        sync = self._peer.sync
        if not (sync and (key := sync.talk.break_called_by)):
            return None
        return sync.log.so_far.name_at(key, sync.talk.break_seat)

    def set_break(self, wanted: bool, seat_id: int | None = None) -> None:
        """Stop play and the clock for everyone, or go on. Any player may do either."""
        self._post(lambda sync: sync.talk.set_break(wanted, seat_id))

    @property
    def may_step_away(self) -> bool:
        """Not where an empty bank loses. There a player makes their own moves, or runs out of time."""
        return not (self._peer.terms and self._peer.terms.is_strictly_timed)

    def set_away(self, away: bool, seat_ids: Collection[int] | None = None) -> None:
        """Have a bot here play for our people, or take their seats back: all of them, or only these."""

        def job(sync: Sync[Match]) -> None:
            own = [seat for seat in sync.log.seats if seat.key == self._peer.key and not seat.bot]
            named = own if seat_ids is None else [seat for seat in own if seat.id in seat_ids]
            gone = tuple(seat.id for seat in own if (away if seat in named else sync.talk.is_away(seat)))
            everyone = bool(gone) and len(gone) == len(own)
            if self.may_step_away:
                sync.talk.set_away(everyone, () if everyone else gone)

        self._post(job)

    # Giving up

    @property
    def forfeits(self) -> dict[int, str]:
        """By place in the order of play, "resign" or "time" for those who gave up, the earliest first."""
        return dict(self._peer.log.so_far.forfeits) if self._peer.log else {}

    @property
    def giving_up(self) -> ChangeView | None:
        """A forfeit that is not in the log yet. That takes an instant, unless someone is not connected."""
        sync = self._peer.sync
        return asked_for(sync.log, change) if sync and (change := sync.forfeits.due) else None

    @property
    def waited_out(self) -> list[int]:
        """The ids of absent people's seats whose time is gone. A bot for one makes it lose on time."""
        sync = self._peer.sync
        return [sync.log.seats[place].id for place in sync.timer.waited_out] if sync else []

    @property
    def may_resign(self) -> list[int]:
        """The ids of the seats of this computer's people, while they can."""
        log = self._peer.log if self._peer.phase is Phase.PLAYING else None
        return [seat.id for seat in log.so_far.people if seat.key == self._peer.key] if log else []

    @property
    def result(self) -> tuple[Placing, ...] | None:
        """Once the game is over, in order of play."""
        return result_of(self._peer.log) if self._peer.log and self._peer.phase is Phase.OVER else None

    def resign(self, seat_id: int) -> None:
        """One of `may_resign`. It ranks last, and a bot plays on for it unless only one seat is left."""
        self._post(lambda sync: sync.forfeits.resign(seat_id))

    # Who chose what

    def credit(self, index: int) -> Credit:
        """For the move at that index of the history."""
        assert self._peer.log
        return credit_of(self._peer.log, index)

    @property
    def hints(self) -> list[int]:
        """In how many turns each seat has taken a hint, in order of play."""
        return hints_of(self._peer.log) if self._peer.log else []

    def note_hint(self) -> None:
        """Call this on showing a hint. The rest of the turn is marked, for all to see."""
        self._post(Sync.note_hint)

    # Asking the table

    @property
    def request(self) -> RequestView | None:
        asked, log, key = self._peer.asked, self._peer.log, self._peer.key
        if not asked or not log:
            return None
        change, seat = asked_for(log, asked.change), asked.request.seat
        return RequestView(
            asked.request.id,
            change if seat is None else replace(change, who=log.so_far.name_at(asked.change.key, seat)),
            asked.change.key == key,
            tuple(map(log.terms.names_of, asked.needed)),
            key in asked.needed,
            key in asked.deciding,
        )

    @property
    def changes(self) -> list[ChangeView]:
        """Those that the table has made, in order."""
        return changes_of(self._peer.log) if self._peer.log else []

    @property
    def last_round(self) -> bool:
        return self._peer.log is not None and self._peer.log.so_far.last_round is not None

    @property
    def take_back_to(self) -> int | None:
        """The number of moves before the latest turn of a person here, if that can be taken back."""
        log, change = self._peer.log, self.latest_turn()
        return change.number if log and change and log.allows(change, log.holder_of) else None

    def latest_turn(self, seat_ids: Collection[int] | None = None) -> Change | None:
        """What would take back that of our people, or of those in these seats."""
        if not (log := self._peer.log) or log.next_author is None:
            return None
        people = [seat for seat in log.so_far.people if seat_ids is None or seat.id in seat_ids]
        for entry in reversed(log.entries):
            seat, turn = log.movers[entry.hash].person, log.match.history[entry.number - 1]
            is_ours = seat is not None and seat.key == self._peer.key and seat in people
            if is_ours and any(isinstance(event, Laid) for event in turn.events):
                return Change(TAKE_BACK, self._peer.key, log.match.before_tile(entry.number))
        return None

    @property
    def open_seats(self) -> list[int]:
        """The ids of those that we could ask for: as a spectator, or for one more person here."""
        log, key = self._peer.log, self._peer.key
        if not log or log.next_author is None:
            return []
        return [
            seat.id for seat in log.seats if log.allows(Change(SEAT, key, seat.id, seat.name), log.holder_of)
        ]

    def take_back(self) -> None:
        """Ask to undo our latest turn, and all since. If nobody else has a say, that is done at once."""

        def job(sync: Sync[Match]) -> None:
            if change := self.latest_turn():
                sync.requests.ask(TAKE_BACK, change.number)
            else:
                self._refuse(problem("nothing-to-take-back"))

        self._post(job)

    def call_last_round(self) -> None:
        """Ask to finish the round under way, and then score."""
        self._post(lambda sync: sync.requests.ask(LAST_ROUND))

    def ask_for_seat(self, seat_id: int, name: str) -> None:
        """One of `open_seats`. A name in use gets a number."""

        def job(sync: Sync[Match]) -> None:
            taken = {seat.name for seat in sync.log.seats if seat.id != seat_id}
            sync.requests.ask(SEAT, seat_id, unique_name(player_name(name), taken))

        self._post(job)

    def call_away(self, seat_id: int) -> None:
        """Ask for a bot for a player who is connected, and not at the computer."""
        self._post(lambda sync: sync.requests.ask(AWAY, seat_id))

    def answer(self, request: RequestView, *, agreed: bool) -> None:
        self._post(lambda sync: sync.requests.answer(request.id, agreed=agreed))

    def withdraw_request(self) -> None:
        self._post(lambda sync: sync.requests.withdraw())

    # Gestures

    @property
    def nudge(self) -> GestureView:
        return self._gesture(self._peer.sync.talk.nudge) if self._peer.sync else GestureView()

    @property
    def pointing(self) -> GestureView:
        return self._gesture(self._peer.sync.talk.pointing) if self._peer.sync else GestureView()

    @property
    def want_rematch(self) -> tuple[str, ...]:
        """The players and spectators who have asked for one."""
        if not (sync := self._peer.sync):
            return ()
        terms = sync.log.terms
        return tuple(
            terms.names_of(each.key) if each.key in terms.keys else each.name or "?"
            for each in sync.talk.want_rematch
        )

    def send_nudge(self, seat_id: int | None = None) -> None:
        """Remind whoever must move. `seat_id` says which of our people does."""
        self._post(lambda sync: sync.talk.send_nudge(seat_id))

    def point_at(self, cell: Cell, seat_id: int | None = None) -> None:
        self._post(lambda sync: sync.talk.point(cell_text(cell), seat_id))

    def ask_for_rematch(self, player: str) -> None:
        """`Table.rematch` does this. `player` counts only for a spectator."""
        self._post(lambda sync: sync.talk.ask_for_rematch(player or None))

    def _gesture(self, gesture: Gesture) -> GestureView:
        log = self._peer.log
        seats = sorted(log.seats, key=lambda seat: (seat.id != gesture.seat, seat.id)) if log else ()
        if not (seat := next((seat for seat in seats if seat.key == gesture.key), None)):
            return GestureView(gesture.count)
        mine = seat.key == self._peer.key
        return GestureView(gesture.count, seat.name, seat.colour, mine, _cell(gesture.place), seat.id)

    def _post(self, job: Callable[[Sync[Match]], object]) -> None:
        def run() -> None:
            if self._peer.sync:
                job(self._peer.sync)

        self._runner.post(run)


def _cell(place: str | None) -> Cell | None:
    try:
        x, y = map(int, (place or "").split(","))
    except ValueError:
        return None
    return (x, y) if max(abs(x), abs(y)) <= _MAX_COORDINATE else None
