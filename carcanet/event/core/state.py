"""What an event's log adds up to. `apply` is the one place that says which acts are allowed."""

from dataclasses import dataclass, replace

from carcanet.event.core import acts
from carcanet.event.core.plan import MAX_ENTRANTS, MAX_ROUNDS, ROUND_ROBIN, Plan
from carcanet.event.core.rounds import Pairing, Round
from carcanet.event.problems import EventError
from carcanet.spelling import folded
from protocol.wire.keys import hash_of


@dataclass
class Entrant:
    name: str
    # Of their computer, if they have one.
    key: bytes | None
    # False once they have left.
    present: bool = True
    # Whether it was the organiser who took them out.
    taken_out: bool = False
    # Another computer may become theirs.
    freed: bool = False


@dataclass(frozen=True)
class Change:
    """What was done by hand, or undid that or a result. `round` is 0 before the first."""

    round: int
    act: acts.Act
    # The result that another took the place of.
    replaced: acts.Played | acts.Typed | None = None


class EventState:
    def __init__(self, opened: acts.Opened) -> None:
        self.id, self.name, self.date, self.locked = opened.event, opened.name, opened.date, opened.locked
        self.plan = opened.plan
        self.organiser, self.organiser_key = opened.organiser, opened.key
        self.entrants: dict[str, Entrant] = {}
        self.rounds: list[Round] = []
        self.changes: list[Change] = []
        self.times_carried_on = 0
        # Those of the first round, whose number settles how many rounds there are.
        self.first_field: tuple[str, ...] = ()
        self._latecomers = 0
        # By the organiser, before its time.
        self.ended = False

    @property
    def present(self) -> list[str]:
        return [name for name, entrant in self.entrants.items() if entrant.present]

    @property
    def current(self) -> Round | None:
        return self.rounds[-1] if self.rounds else None

    @property
    def planned_rounds(self) -> int:
        """Before any knock-out."""
        field = len(self.first_field or self.present)
        if not self.rounds or self.plan.system != ROUND_ROBIN:
            return self.plan.rounds_for(field)
        # Latecomers must meet everyone too.
        return min(self.plan.rounds_for(field + self._latecomers), MAX_ROUNDS)

    @property
    def takes_entries(self) -> bool:
        return not self.ended and len(self.rounds) < self.planned_rounds

    @property
    def knockout_is_next(self) -> bool:
        return self.plan.cut > 1 and len(self.rounds) >= self.planned_rounds

    @property
    def over(self) -> bool:
        if self.ended or not (self.current and self.current.finished):
            return self.ended
        if self.current.knockout:
            return len(self.survivors) < 2
        return len(self.rounds) >= self.planned_rounds and not (self.plan.cut > 1 and len(self.present) > 1)

    @property
    def survivors(self) -> list[str]:
        """The winners of a knock-out round who are still here, by table."""
        winners = (table.winner for table in self.current.tables) if self.current else ()
        return [name for name in winners if name and self.entrants[name].present]

    @property
    def playing(self) -> list[Pairing]:
        """The tables that have no result yet."""
        tables = self.current.tables if self.current and not self.ended else ()
        return [table for table in tables if not table.decided]

    def names_at(self, key: bytes) -> list[str]:
        return [name for name, entrant in self.entrants.items() if entrant.key == key]

    def table(self, round: int, number: int) -> Pairing:
        """EventError unless there is a game there."""
        tables = self.rounds[round - 1].tables if 1 <= round <= len(self.rounds) else []
        if 1 <= number <= len(tables) and not tables[number - 1].is_bye:
            return tables[number - 1]
        raise EventError("no-such-table", round=round, table=number)

    def game_at(self, table: Pairing) -> bytes:
        """The id of its game. Two organisers who pair alike give the same, so a record serves either."""
        return hash_of("event table", self.id, table.round, table.number, table.players, table.keys)[:16]

    def lot(self, *about: object) -> bytes:
        """Sorting by it is drawing lots, with the same outcome on every computer."""
        return hash_of("lot", self.id, *about)

    def check_next_round(self) -> None:
        """EventError unless one can be paired now."""
        if self.over:
            raise EventError("event-over")
        if self.playing:
            raise EventError("round-unfinished", round=len(self.rounds))
        if not self.rounds:
            self.plan.check(len(self.present))
        if len(self.present) < 2:
            raise EventError("too-few-entrants")

    def apply(self, act: acts.Act) -> None:
        """EventError, with nothing changed, if it is not allowed."""
        match act:
            case acts.Replanned(plan):
                self._replan(plan)
            case acts.Entered():
                self._enter(act)
            case acts.Left(name, by_hand) if not self.over:
                self._set_present(act, name, False, by_hand)
            # It may be over only because they left.
            case acts.Returned(name, by_hand) if not self.ended:
                self._set_present(act, name, True, by_hand)
            case acts.Freed(name):
                self._entrant(name).freed = True
            case acts.Moved():
                self._move(act)
            case acts.Reseated(number) if not self.ended:
                self._reseat(act, number)
            case acts.Paired(tables):
                self._pair(tables)
            case acts.Played() | acts.Typed():
                self._decide(act)
            case acts.NoShow():
                self._mark_absent(act)
            case acts.Called() if self.current and self.playing:
                self.current.called = True
                self._note(act)
            case acts.Ended() if not self.over:
                self.ended = True
                self._note(act)
            case acts.CarriedOn(organiser, key):
                self.organiser, self.organiser_key = organiser, key
                self.times_carried_on += 1
                self._note(act)
            case _:
                raise EventError("event-over" if self.over else "nothing-playing")

    def _note(self, act: acts.Act, replaced: acts.Played | acts.Typed | None = None) -> None:
        self.changes.append(Change(len(self.rounds), act, replaced))

    def _entrant(self, name: str) -> Entrant:
        if name not in self.entrants:
            raise EventError("not-entered", name=name)
        return self.entrants[name]

    def _replan(self, plan: Plan) -> None:
        if self.rounds:
            raise EventError("event-begun")
        plan.check_setup()
        self.plan = plan

    def _enter(self, act: acts.Entered) -> None:
        if folded(act.name) in map(folded, self.entrants):
            raise EventError("name-entered", name=act.name)
        if len(self.entrants) >= MAX_ENTRANTS:
            raise EventError("event-full", most=MAX_ENTRANTS)
        if not self.takes_entries:
            raise EventError("entries-closed")
        self.entrants[act.name] = Entrant(act.name, act.key)
        self._latecomers += bool(self.rounds)

    def _pair(self, tables: tuple[tuple[str, ...], ...]) -> None:
        self.check_next_round()
        seated, present = [name for table in tables for name in table], set(self.present)
        knockout, number = self.knockout_is_next, len(self.rounds) + 1
        fitting = present.issuperset(seated) if knockout else present == set(seated)
        if not fitting or len(set(seated)) < len(seated):
            raise EventError("bad-pairings")
        self.first_field = self.first_field or tuple(self.present)
        computers = ({name: self.entrants[name].key for name in players} for players in tables)
        pairings = [Pairing(number, at, each) for at, each in enumerate(computers, 1)]
        self.rounds.append(Round(number, pairings, knockout))

    def _decide(self, result: acts.Played | acts.Typed) -> None:
        table = self.table(result.round, result.table)
        old = table.result
        if not len(result.scores) == len(result.places) == len(result.marks) == len(table.players):
            raise EventError("bad-result", table=table.number, count=len(table.players))
        if old and isinstance(result, acts.Played) and not result.replaces(old):
            raise EventError("result-repeated", round=table.round, table=table.number)
        gone_on = self.rounds[table.round - 1].knockout and table.round < len(self.rounds)
        if gone_on and replace(table, result=result).winner != table.winner:
            raise EventError("result-final")
        table.result = result
        table.corrected = old is not None
        if old or isinstance(result, acts.Typed):
            self._note(result, old)

    def _mark_absent(self, act: acts.NoShow) -> None:
        missing = tuple(dict.fromkeys(act.names))
        table = next((table for table in self.playing if set(missing) <= set(table.players)), None)
        if table is None:
            raise EventError("not-seated", name=missing[0])
        table.no_shows += missing
        for name in missing:
            self.entrants[name].present, self.entrants[name].taken_out = False, True
        self._note(act)

    def _reseat(self, act: acts.Reseated, number: int) -> None:
        tables = self.current.tables if self.current else []
        table = next((each for each in tables if each.number == number and each.no_shows), None)
        if not table or table.result:
            raise EventError("no-such-table", round=len(self.rounds), table=number)
        for name in table.no_shows:
            self.entrants[name].present, self.entrants[name].taken_out = True, False
        table.no_shows = ()
        self._note(act)

    def _set_present(self, act: acts.Act, name: str, present: bool, by_hand: bool) -> None:
        entrant = self._entrant(name)
        if by_hand or entrant.taken_out:
            self._note(act)
        entrant.present, entrant.taken_out = present, by_hand and not present

    def _move(self, act: acts.Moved) -> None:
        entrant = self._entrant(act.name)
        if not entrant.freed:
            raise EventError("name-entered", name=act.name)
        entrant.key, entrant.freed = act.key, False
        for table in (each for each in self.playing if act.at_once and act.name in each.players):
            table.computers = {**table.computers, act.name: act.key}
        self._note(act)
