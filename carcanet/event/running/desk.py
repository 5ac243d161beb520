"""The organiser's desk: the only place where the log is written."""

from collections.abc import Callable, Collection, Sequence

from carcanet.event.core import acts
from carcanet.event.core.pairing import next_round
from carcanet.event.core.plan import Plan
from carcanet.event.core.results import result_from
from carcanet.event.core.rounds import Pairing
from carcanet.event.core.state import EventState
from carcanet.event.files import EventFile
from carcanet.event.network.messages import Finished, Wish
from carcanet.event.network.switchboard import EventSwitchboard
from carcanet.event.problems import EventError
from carcanet.records.result import placings
from protocol.wire.keys import Identity
from protocol.wire.text import tidy_name

Post = Callable[[Callable[[], None]], None]


class Desk:
    """`Event.desk`. Its methods take effect shortly after, and a refusal shows up in `take_problems`."""

    def __init__(
        self,
        board: EventSwitchboard,
        identity: Identity,
        file: EventFile,
        post: Post,
        has_started: Callable[[Pairing], bool],
    ) -> None:
        self._board, self._identity, self._file = board, identity, file
        self._post, self._has_started = post, has_started

    def replan(self, plan: Plan) -> None:
        """Before the first round."""
        self._later(acts.Replanned(plan))

    def add_entrant(self, name: str) -> None:
        """Someone with no computer or phone, whose tables play on cardboard. A blank name adds nobody."""
        if name := tidy_name(name):
            self._later(acts.Entered(name, None))

    def set_present(self, name: str, present: bool) -> None:
        """Take someone out of the rounds to come, or bring them back."""
        self._later(acts.Returned(name, True) if present else acts.Left(name, True))

    def pair_round(self, number: int) -> None:
        """It is named, so that a double click pairs one round."""

        def job() -> None:
            if number == len(self._state.rounds) + 1:
                self.write(next_round(self._state))

        self._post(job)

    def free(self, name: str) -> None:
        """Let them enter again at another computer or phone, with their results."""
        self._later(acts.Freed(name))

    def type_result(self, table: Pairing, scores: Sequence[int], gave_up: Collection[int] = ()) -> None:
        """In order of play: from cardboard, or a correction. Those at the places `gave_up` come last."""
        seats, old = range(len(scores)), table.result
        # Of two who gave up, the first to do so stays the lower.
        lowest_first = sorted(gave_up, key=lambda at: -old.places[at] if old else scores[at])
        places = tuple(each.place for each in placings(scores, dict.fromkeys(lowest_first, acts.GAVE_UP)))
        marks = tuple(acts.GAVE_UP if at in gave_up else "" for at in seats)
        self._later(acts.Typed(table.round, table.number, tuple(scores), places, marks))

    def mark_no_shows(self, names: Sequence[str]) -> None:
        """Those of one table, whose game has not begun."""

        def job() -> None:
            current = self._state.current
            self._refuse_if_begun(current.table_of(names[0]) if current else None)
            self.write(acts.NoShow(tuple(names)))

        if names:
            self._post(job)

    def undo_no_shows(self, table: Pairing) -> None:
        """In the round under way, unless the rest of the table has begun."""

        def job() -> None:
            self._refuse_if_begun(table)
            if table.round == len(self._state.rounds):
                self.write(acts.Reseated(table.number))

        self._post(job)

    def call_round(self) -> None:
        """Every table plays until all its players have had as many turns, and then scores."""
        self._later(acts.Called())

    def end(self) -> None:
        """The standings as they are become final. Games under way stop, and count nothing."""
        self._later(acts.Ended())

    # For the event. These act at once, and raise EventError.

    def write(self, act: acts.Act) -> None:
        if not self._board.log:
            raise EventError("not-organiser")
        self._board.log.write(act, self._identity)
        self._board.copying.grew()

    def grant(self, key: bytes, wish: Wish) -> None:
        entrant = self._state.entrants.get(wish.name)
        if entrant and entrant.key == key:
            if entrant.present != wish.to_play:
                self.write(acts.Returned(wish.name, False) if wish.to_play else acts.Left(wish.name, False))
        elif entrant and entrant.freed and wish.to_play:
            table = self._state.current and self._state.current.table_of(wish.name)
            self.write(
                acts.Moved(wish.name, key, bool(table and table.keys and not self._has_started(table)))
            )
            self.grant(key, wish)
        elif wish.to_play:
            self.write(acts.Entered(wish.name, key))
        else:
            raise EventError("not-entered", name=wish.name)

    def take_record(self, finished: Finished, record: bytes) -> None:
        table = self._state.table(finished.round, finished.table)
        # Each of its players sends it.
        if not (isinstance(table.result, acts.Played) and table.result.head == finished.head):
            self.write(result_from(record, self._state, table))
            self._file.keep_record(self._state, table, record)

    @property
    def _state(self) -> EventState:
        if not self._board.log:
            raise EventError("not-organiser")
        return self._board.log.state

    def _refuse_if_begun(self, table: Pairing | None) -> None:
        if table and not table.decided and self._has_started(table):
            raise EventError("table-begun", table=table.number)

    def _later(self, act: acts.Act) -> None:
        self._post(lambda: self.write(act))
