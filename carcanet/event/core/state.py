"""What an event's log adds up to. `apply` is the one place that says which acts are allowed."""

from dataclasses import dataclass, replace

from carcanet.event.core import acts
from carcanet.event.core.plan import MAX_ENTRANTS, Plan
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


@dataclass(frozen=True)
class Change:
    """Something done by hand, and in which round. 0 is before the first."""

    round: int
    act: acts.Act
    # The result that a typed one took the place of.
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
        self._ended = False

    @property
    def present(self) -> list[str]:
        return [name for name, entrant in self.entrants.items() if entrant.present]

    @property
    def current(self) -> Round | None:
        return self.rounds[-1] if self.rounds else None

    @property
    def planned_rounds(self) -> int:
        """Before any knock-out."""
        return self.plan.rounds_for(len(self.first_field or self.present))

    @property
    def takes_entries(self) -> bool:
        return not self._ended and len(self.rounds) < self.planned_rounds

    @property
    def knockout_is_next(self) -> bool:
        return self.plan.cut > 1 and len(self.rounds) >= self.planned_rounds

    @property
    def over(self) -> bool:
        if self._ended or not (self.current and self.current.finished):
            return self._ended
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
        tables = self.current.tables if self.current and not self._ended else ()
        return [table for table in tables if not table.decided]

    def names_at(self, key: bytes) -> list[str]:
        return [name for name, entrant in self.entrants.items() if entrant.key == key]

    def table(self, round: int, number: int) -> Pairing:
        """EventError unless there is a game there."""
        tables = self.rounds[round - 1].tables if 1 <= round <= len(self.rounds) else []
        if 1 <= number <= len(tables) and not tables[number - 1].is_bye:
            return tables[number - 1]
        raise EventError("no-such-table", round=round, table=number)

    def keys_at(self, table: Pairing) -> tuple[bytes, ...]:
        """Each player's computer, in order of play. None at all for a table that plays on cardboard."""
        keys = tuple(key for name in table.players if (key := self.entrants[name].key))
        return keys if len(keys) == len(table.players) else ()

    def game_at(self, table: Pairing) -> bytes:
        """The id of its game. Two organisers who pair alike give the same, so a record serves either."""
        return hash_of("event table", self.id, table.round, table.number, table.players)[:16]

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
            case acts.Left(name, by_hand) | acts.Returned(name, by_hand) if not self.over:
                self._entrant(name).present = isinstance(act, acts.Returned)
                if by_hand:
                    self._note(act)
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
                self._ended = True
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

    def _pair(self, tables: tuple[tuple[str, ...], ...]) -> None:
        self.check_next_round()
        seated, present = [name for table in tables for name in table], set(self.present)
        knockout, number = self.knockout_is_next, len(self.rounds) + 1
        fitting = present.issuperset(seated) if knockout else present == set(seated)
        if not fitting or len(set(seated)) < len(seated):
            raise EventError("bad-pairings")
        self.first_field = self.first_field or tuple(self.present)
        pairings = [Pairing(number, at, players) for at, players in enumerate(tables, 1)]
        self.rounds.append(Round(number, pairings, knockout))

    def _decide(self, result: acts.Played | acts.Typed) -> None:
        table = self.table(result.round, result.table)
        old = table.result
        if not len(result.scores) == len(result.places) == len(table.players):
            raise EventError("bad-result", table=table.number, count=len(table.players))
        is_longer = (
            isinstance(old, acts.Played) and isinstance(result, acts.Played) and result.moves > old.moves
        )
        if old and isinstance(result, acts.Played) and not is_longer:
            raise EventError("result-repeated", round=table.round, table=table.number)
        gone_on = self.rounds[table.round - 1].knockout and table.round < len(self.rounds)
        if gone_on and replace(table, result=result).winner != table.winner:
            raise EventError("result-final")
        table.result = result
        if isinstance(result, acts.Typed):
            table.corrected = old is not None
            self._note(result, old)

    def _mark_absent(self, act: acts.NoShow) -> None:
        missing = tuple(dict.fromkeys(act.names))
        table = next((table for table in self.playing if set(missing) <= set(table.players)), None)
        if table is None:
            raise EventError("not-seated", name=missing[0])
        table.players = tuple(name for name in table.players if name not in missing)
        table.no_shows += missing
        for name in missing:
            self.entrants[name].present = False
        self._note(act)
