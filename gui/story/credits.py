"""Who had each seat at each move, who chose the move, and what the table agreed to in between."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from carcanet.records.story import Credit, changes_by_move
from carcanet.table import ChangeView, SeatView, Turn
from gui.i18n import listed, phrase, tr
from gui.story.clocks import GAVE_UP
from gui.story.lines import HistoryLine
from gui.words.bots import bot_name
from gui.words.names import Player

_MADE = {
    "take-back": phrase("{who} took back {count:# turn|# turns}"),
    "last-round": phrase("{who} called the last round"),
    "seat": phrase("{who} took over from {whom}"),
    **GAVE_UP,
}
_MARKS = {
    "hint": phrase("{move} (after a hint)"),
    "bot": phrase("{move} (played by a bot)"),
    "clock": phrase("{move} (by a bot: time was up)"),
}


class Seat(Player, Protocol):
    """Of a table or of a record."""

    @property
    def id(self) -> int: ...

    @property
    def bot(self) -> str | None: ...


class _Sitter(NamedTuple):
    name: str
    colour: str


def hints_are_public(seats: Sequence[Seat]) -> bool:
    """Whether there is another person to tell, even one for whom a bot is playing just now."""
    return (
        sum(not s.bot or (isinstance(s, SeatView) and bool(s.stand_in or s.away or s.forfeit)) for s in seats)
        > 1
    )


def hints_taken(seats: Sequence[Seat], hints: Sequence[int]) -> str:
    """For the result. Empty if there is nothing to tell, or nobody to tell it to."""
    taken = [f"{seat.name} × {count}" for seat, count in zip(seats, hints, strict=True) if count]
    return tr("Hints taken: {who}", who=listed(taken)) if taken and hints_are_public(seats) else ""


class Credits:
    def __init__(
        self,
        seats: Sequence[Seat],
        history: Sequence[Turn],
        credit: Callable[[int], Credit],
        changes: Sequence[ChangeView],
    ) -> None:
        """`credit` is for an index of `history`."""
        self._seats, self._history, self._credit = seats, history, credit
        self._changes = [
            (after, change) for after, made in sorted(changes_by_move(changes).items()) for change in made
        ]

    def players_at(self, move: int) -> list[Player]:
        """As they were called when that many moves had been made."""
        return [_Sitter(self._name_at(move, place), seat.colour) for place, seat in enumerate(self._seats)]

    def _name_at(self, move: int, place: int) -> str:
        seat, history = self._seats[place], self._history
        own = next((index for index in range(move, len(history)) if history[index].seat == place), None)
        for after, change in self._changes:
            if change.replaces and change.seat == seat.id and move < after and (own is None or after <= own):
                return change.replaces
        name = seat.name if own is None else self._credit(own).name
        is_foreign = bot_name(name, seat.bot) != name
        return bot_name(seat.name, seat.bot) if is_foreign else name

    def marked(self, lines: list[HistoryLine], index: int) -> list[HistoryLine]:
        """The lines of a move, of which the first says so if the player did not choose it unaided."""
        credit = self._credit(index)
        told = credit.for_person or (credit.chooser == "hint" and hints_are_public(self._seats))
        if not (told and lines) or lines[0].is_score or lines[0].player != self._history[index].seat:
            return lines
        return [lines[0]._replace(text=tr(_MARKS[credit.chooser], move=lines[0].text)), *lines[1:]]

    def was_out_of_time(self, index: int) -> bool:
        return self._credit(index).chooser == "clock"

    def change_lines(self) -> list[tuple[int, HistoryLine]]:
        """In order, each with the number of the moves that now stand before it."""
        return [(after, self._change_line(after, change)) for after, change in self._changes]

    def _change_line(self, after: int, change: ChangeView) -> HistoryLine:
        seats = enumerate(zip(self._seats, self.players_at(after), strict=True))
        own = (place for place, (seat, then) in seats if seat.id == change.seat or then.name == change.who)
        text = tr(_MADE[change.kind], who=change.who, whom=change.replaces, count=change.turns)
        return HistoryLine(next(own, 0), text, is_score=True)
