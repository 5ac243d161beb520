"""What this computer has for the organiser: wishes and records. Each is sent until the log shows it."""

from collections.abc import Callable

from carcanet.event.core.acts import Played
from carcanet.event.core.results import result_from
from carcanet.event.core.rounds import Pairing
from carcanet.event.core.state import EventState
from carcanet.event.files import EventFile
from carcanet.event.network.messages import Finished, Refused, Wish
from carcanet.event.network.switchboard import EventSwitchboard
from carcanet.event.problems import EventError, problem
from carcanet.event.running.desk import Desk
from protocol.links.connections import Link
from protocol.links.rates import Allowance
from protocol.problems import Problem
from protocol.wire.codec import Malformed

# Wishes and records from one link. A wish grows the log and a record costs a replay.
_BURST, _PER_SECOND = 60, 0.1


class Errands:
    """It is also the organiser's end of them. `refuse` is told whose wish it was, if it was one."""

    def __init__(
        self,
        board: EventSwitchboard,
        desk: Desk,
        file: EventFile,
        refuse: Callable[[Problem, str | None], None],
    ) -> None:
        # By name: whether to play.
        self.wishes: dict[str, bool] = {}
        self._board, self._desk, self._file, self._refuse = board, desk, file, refuse
        # By game. None where there was no record of it when we first looked.
        self._records: dict[bytes, tuple[Played, bytes] | None] = {}
        # What has gone out since the link to the organiser was made.
        self._sent: set[Wish | Finished] = set()
        self._sent_on: Link | None = None
        self._allowances: dict[bytes, Allowance] = {}

    def wish(self, name: str, to_play: bool) -> None:
        self.wishes[name] = to_play
        self._sent.discard(Wish(name, to_play))

    def finish(self, table: Pairing, record: bytes) -> None:
        """A game that was played here is over."""
        assert self._board.log
        self._file.keep_record(self._board.log.state, table, record)
        self._records.pop(self._board.log.state.game_at(table), None)

    def start_again(self, ousted: EventState) -> None:
        """Another log has taken the place of ours, and may lack what we asked for."""
        self._sent.clear()
        for name in ousted.names_at(self._board.key):
            if self._board.log and name not in self._board.log.state.entrants:
                self.wishes.setdefault(name, True)

    def tend(self, state: EventState) -> None:
        link = self._board.to_organiser
        if link is not self._sent_on:
            self._sent_on, self._sent = link, set()
        for name, to_play in list(self.wishes.items()):
            entrant = state.entrants.get(name)
            if entrant and (entrant.key, entrant.present) == (self._board.key, to_play):
                del self.wishes[name]
            else:
                self._deliver(Wish(name, to_play), b"")
        for table in (table for each in state.rounds for table in each.tables):
            if self._board.key in table.computers.values() and (found := self._record(state, table)):
                self._compare(state, table, *found)

    def _compare(self, state: EventState, table: Pairing, ours: Played, record: bytes) -> None:
        """With the result in the log. One that was typed in is the organiser's word, and shows as such."""
        theirs = table.result
        if theirs is None or ours.replaces(theirs):
            self._deliver(Finished(table.round, table.number, ours.head), record)
        elif isinstance(theirs, Played) and (theirs.scores, theirs.places) != (ours.scores, ours.places):
            self._records[state.game_at(table)] = None
            self._refuse(problem("result-differs", round=table.round, table=table.number), None)

    def receive(self, link: Link, errand: Wish | Finished, cargo: bytes) -> None:
        if not self._board.organising:
            return
        allowance = self._allowances.setdefault(link.key, Allowance(_BURST, _PER_SECOND))
        if not allowance.spend(self._board.clock.now):
            raise Malformed("too many requests")
        try:
            self._carry_out(link.key, errand, cargo)
        except EventError as error:
            name = errand.name if isinstance(errand, Wish) else None
            self._board.send(link, Refused(error.problem.code, dict(error.problem.params), name))
            if isinstance(errand, Finished):
                self._refuse(error.problem, None)

    def hear_refusal(self, link: Link, refused: Refused) -> None:
        if link is self._board.to_organiser:
            try:
                found = problem(refused.code, **refused.params)
            except (KeyError, TypeError) as error:
                raise Malformed("a refusal that makes no sense") from error
            self._give_up(found, refused.name)

    def _deliver(self, errand: Wish | Finished, cargo: bytes) -> None:
        link = self._board.to_organiser
        if errand in self._sent:
            return
        if self._board.organising:
            self._sent.add(errand)
            try:
                self._carry_out(self._board.key, errand, cargo)
            except EventError as error:
                self._give_up(error.problem, errand.name if isinstance(errand, Wish) else None)
        # An organiser who is behind might not know the table yet, or that it still is the organiser.
        elif link and self._board.copying.is_level_with(link):
            self._sent.add(errand)
            self._board.send(link, errand, cargo)

    def _carry_out(self, key: bytes, errand: Wish | Finished, cargo: bytes) -> None:
        if isinstance(errand, Wish):
            self._desk.grant(key, errand)
        else:
            self._desk.take_record(errand, cargo)

    def _give_up(self, why: Problem, name: str | None) -> None:
        self.wishes.pop(name or "", None)
        self._refuse(why, name)

    def _record(self, state: EventState, table: Pairing) -> tuple[Played, bytes] | None:
        if (game := state.game_at(table)) not in self._records:
            self._records[game] = None
            if record := self._file.record(state, table):
                try:
                    self._records[game] = result_from(record, state, table), record
                except EventError as error:
                    self._refuse(error.problem, None)
        return self._records[game]
