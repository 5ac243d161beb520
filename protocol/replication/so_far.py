"""What a log's steps come to, without playing them: who has which seat, and which moves stand."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from protocol import limits
from protocol.rules import Rules
from protocol.wire.chapters import FORFEITS, LAST_ROUND, RESIGN, SEAT, TAKE_BACK, Change
from protocol.wire.entries import Entry, Signed
from protocol.wire.position import Drawn, FormerSeat, Position
from protocol.wire.terms import Opening, Seat


class Agreed(NamedTuple):
    """A change that the table made."""

    change: Change
    # How many moves stood just before it.
    moves: int
    # The hash of the first move that it took back, or the name of the seat concerned.
    first_undone: bytes = b""
    former_name: str = ""
    # The moves that it took back.
    undone: tuple[str, ...] = ()


def is_conceded(teams: Iterable[Iterable[int]], gave_up: Collection[int]) -> bool:
    """Whether only one team has anyone left, which ends the game. Both are given by places."""
    return bool(gave_up) and sum(any(place not in gave_up for place in team) for team in teams) < 2


class GameSoFar:
    def __init__(self, rules: Rules[Any], opening: Opening) -> None:
        self.start = opening.start
        # The opening's, with a seat added for each latecomer. So players keep their places in `keys`.
        self.terms = opening.terms
        # In order of play, with their present owners.
        self.seats = opening.seating
        self._teams = rules.teams_of(self.start.seated(rules, self.terms.setup), len(self.seats))
        # A game that is carried on from a position goes on counting its moves.
        self.earlier_moves = len(self.start.moves)
        # Without those that were taken back.
        self.entries: list[Entry] = []
        # Of the state after each of them, with as much of its draw as has been made.
        self.digests: list[bytes] = []
        # The kind and seed of each draw, even of those that were taken back. Only the rules can tell them.
        self.draws = [(each.kind, each.seed) for each in self.start.draws]
        # The players who have a seat. One whose only seat went to a latecomer has none.
        self.owners = {seat.key for seat in self.seats}
        self.last_round = self.start.last_round
        self.changes: list[Agreed] = []
        # By place, the kind of change with which each seat gave up, the earliest first.
        self.forfeits: dict[int, str] = {}

    @property
    def moves(self) -> int:
        return self.earlier_moves + len(self.entries)

    @property
    def position(self) -> Position:
        seats = tuple(FormerSeat(seat.name, seat.colour, seat.bot) for seat in self.seats)
        played = self.start.after([entry.move for entry in self.entries])
        draws = tuple(Drawn(*each) for each in self.draws)
        return replace(played, seats=seats, last_round=self.last_round, draws=draws)

    @property
    def conceded(self) -> bool:
        return is_conceded(self._teams, self.forfeits)

    @property
    def people(self) -> list[Seat]:
        """The seats that are no bot's, and have not given up."""
        return [seat for place, seat in enumerate(self.seats) if not (seat.bot or place in self.forfeits)]

    def seat(self, seat_id: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.id == seat_id), None)

    def name_at(self, key: bytes, seat_id: int | None) -> str:
        """Of the person in that seat, if it is that computer's. Otherwise the computer's own."""
        seat = None if seat_id is None else self.seat(seat_id)
        return seat.name if seat and seat.key == key else self.terms.names_of(key)

    def allows(self, change: Change, holder_of: tuple[int, ...]) -> bool:
        """`holder_of` says who moves for whom from then on."""
        if change.kind in FORFEITS:
            seat = self.seat(change.number)
            is_open = seat in self.people and not self.conceded
            return bool(seat and is_open and (change.kind != RESIGN or seat.key == change.key))
        if len(self.changes) >= limits.MAX_CHANGES:
            return False
        if change.kind == SEAT:
            return self._may_give(change, holder_of)
        if change.key not in self.owners:
            return False
        if change.kind == TAKE_BACK:
            return (
                max(self.earlier_moves, self.moves - limits.MAX_TAKEN_BACK_MOVES)
                <= change.number
                < self.moves
            )
        return change.kind == LAST_ROUND and self.last_round is None

    def add(self, step: Signed) -> None:
        if isinstance(step, Entry):
            self.entries.append(step)
            self.digests.append(step.digest)
        elif self.digests:
            self.digests[-1] = step.digest

    def if_made(self, change: Change) -> Agreed:
        """One that it `allows`."""
        undone = self.entries[change.number - self.earlier_moves :] if change.kind == TAKE_BACK else []
        seat = self.seat(change.number) if change.kind in (SEAT, *FORFEITS) else None
        first, moves = undone[0].hash if undone else b"", tuple(entry.move for entry in undone)
        return Agreed(change, self.moves, first, seat.name if seat else "", moves)

    def make(self, change: Change) -> None:
        self.changes.append(self.if_made(change))
        if change.kind == TAKE_BACK:
            del self.entries[change.number - self.earlier_moves :], self.digests[len(self.entries) :]
            if self.last_round is not None and self.last_round > change.number:
                self.last_round = None
        elif change.kind == LAST_ROUND:
            self.last_round = self.moves
        elif change.kind in FORFEITS:
            self.forfeits[[seat.id for seat in self.seats].index(change.number)] = change.kind
        elif old := self.seat(change.number):
            assert change.name
            new = replace(old, key=change.key, name=change.name, bot=None)
            self.seats = tuple(new if seat is old else seat for seat in self.seats)
            self.owners = {seat.key for seat in self.seats}
            if change.key not in self.terms.keys:
                self.terms = replace(self.terms, seats=(*self.terms.seats, new))

    def _may_give(self, change: Change, holder_of: tuple[int, ...]) -> bool:
        seat, keys = self.seat(change.number), self.terms.keys
        if not seat or not change.name or len({*keys, change.key}) > limits.MAX_SEATS:
            return False
        if self.seats.index(seat) in self.forfeits:
            return False
        # A player who is here may ask too, for another person at their computer.
        is_holder = change.key in keys and holder_of[keys.index(change.key)] == keys.index(change.key)
        if is_holder != (change.key in self.owners):
            return False
        owner = keys.index(seat.key)
        has_another = any(other.key == seat.key for other in self.seats if other is not seat)
        # Whoever moves for anyone must keep a seat.
        return holder_of[owner] != owner or (seat.bot is not None and has_another)
