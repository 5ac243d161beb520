"""What is said of requests, of the changes that they make, and of time."""

from collections.abc import Sequence

from carcanet.table import ChangeView, SeatView
from gui.i18n import phrase, tr
from gui.story.lines import HistoryLine

_ASKING = {
    "take-back": phrase("{who} asks to take a turn back. Moves to be undone: {count}."),
    "last-round": phrase("{who} asks to finish this round and then score."),
    "seat": phrase("{who} asks to take over the seat of {whose}."),
    "away": phrase("{who} asks for a bot to play for {whose}, who seems to be away."),
}
_MADE = {
    "take-back": phrase("{who} took a turn back. Moves undone: {count}"),
    "last-round": phrase("{who} called the last round"),
    "seat": phrase("{who} took over a seat"),
}


def asking(change: ChangeView, seats: Sequence[SeatView]) -> str:
    whose = next((seat.name for seat in seats if seat.id == change.seat), "")
    return tr(_ASKING[change.kind], who=change.who, whose=whose, count=change.taken_back)


def change_lines(changes: Sequence[ChangeView], seats: Sequence[SeatView]) -> list[tuple[int, HistoryLine]]:
    """In order, each with the number of the moves that now stand before it."""
    lines, standing = list[tuple[int, HistoryLine]](), max((change.moves for change in changes), default=0)
    for change in reversed(changes):
        standing = min(standing, change.moves - change.taken_back)
        own = (n for n, seat in enumerate(seats) if seat.id == change.seat or seat.name == change.who)
        text = tr(_MADE[change.kind], who=change.who, count=change.taken_back)
        lines.insert(0, (standing, HistoryLine(next(own, 0), text, is_score=True)))
    return lines


def minutes_and_seconds(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(int(seconds), 60))
