"""What is said of requests, and of time."""

from collections.abc import Sequence

from carcanet.table import ChangeView, SeatView
from gui.i18n import phrase, tr

_ASKING = {
    "take-back": phrase("{who} asks to take back {count:# turn|# turns}."),
    "last-round": phrase("{who} asks to finish this round and then score."),
    "seat": phrase("{who} asks to take over the seat of {whose}."),
    "away": phrase("{who} asks for a bot to play for {whose}, who seems to be away."),
}


def asking(change: ChangeView, seats: Sequence[SeatView]) -> str:
    whose = next((seat.name for seat in seats if seat.id == change.seat), "")
    return tr(_ASKING[change.kind], who=change.who, whose=whose, count=change.turns)


def minutes_and_seconds(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(int(seconds), 60))


def thinking_texts(times: Sequence[float]) -> list[str]:
    return [minutes_and_seconds(seconds) if seconds >= 1 else "" for seconds in times]
