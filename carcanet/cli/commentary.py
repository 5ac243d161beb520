"""What a headless peer prints while it plays."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Self

from carcanet.cli.output import say, warn
from carcanet.table import Phase, SeatView, Table, Watcher
from carcanet.table.problems import STILL_LOOKING

# Links come and go as the mesh forms, so a wait is mentioned only if it lasts.
WAIT_SECONDS = 1.5
_GAVE_UP = {"resign": "has resigned", "time": "has run out of time"}


class Commentary:
    """Prints from a thread, so that a reader who has stopped reading does not hold up the game."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._printer = ThreadPoolExecutor(1)
        self._greeted = False
        self._started = False
        self._lobby: tuple[SeatView, ...] = ()
        # Each thing that is waited for, by its sentence: since when, or None once it has been mentioned.
        self._waits: dict[str, float | None] = {}
        self._stood_in: set[int] = set()
        self._gave_up: set[int] = set()
        self._votes: set[str] = set()
        self._files: set[Path] = set()
        self._watchers: set[Watcher] = set()
        self._chat_count = table.chat.count
        self._resumed = table.resumed_from is not None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._printer.shutdown()

    def update(self) -> None:
        table = self._table
        for problem in table.take_problems():
            self._say(problem.sentence, say if problem.code in STILL_LOOKING else warn)
        if table.failure or table.phase is Phase.CONNECTING:
            return
        if not self._greeted:
            self._greeted = True
            self._greet()
        if fresh := table.chat.count - self._chat_count:
            self._chat_count = table.chat.count
            for line in table.chat.lines[-fresh:]:
                self._say(f"<{line.name}{'' if line.colour else ', watching'}> {line.text}")
        seats = table.seats
        self._tell_of_bots(seats)
        self._tell_of_forfeits(seats)
        self._tell_of_watchers()
        names = ", ".join(seat.name for seat in seats)
        if table.phase is Phase.LOBBY and seats != self._lobby:
            self._lobby = seats
            self._say(f"Seats ({len(seats)} of {table.lobby.max_seats}): {names}")
        if table.game and not self._started:
            self._started = True
            self._say(f"Playing, in this order: {names}")
            if bank := table.evening.bank:
                gain = f", plus {bank.gain} a turn" if bank.gain else ""
                then = "Who runs out loses" if bank.loses else "Then a bot moves"
                self._say(f"Each player has {bank.seconds} seconds{gain}. {then}.")
            position = None if self._resumed else table.lobby.carried_on_from
            if position and (known := position.draws_to_come):
                self._say(f"The next {known} draws are as in the earlier game, and known to whoever saw it.")
        for path, words in (
            (table.saving.path, "Saving to"),
            (table.saving.aside_path, "The moves set aside are in"),
        ):
            if path and path not in self._files and not table.saving.unsaved:
                self._files.add(path)
                self._say(f"{words} {path}")

    def tell(self, line: str) -> None:
        self._say(line)

    def mention_waits(self, now: float) -> None:
        before, self._waits = self._waits, {}
        for sentence in self._waiting_for():
            since = self._waits[sentence] = before.get(sentence, now)
            if since is not None and now - since > WAIT_SECONDS:
                self._waits[sentence] = None
                self._say(sentence)
        for seat in self._table.seats:
            if before.get(_absence(seat), now) is None and seat.connected and not seat.stand_in:
                self._say(f"{seat.name} is back.")

    def _waiting_for(self) -> list[str]:
        table = self._table
        found = [_absence(seat) for seat in table.seats if not seat.connected]
        found += [
            f"{seat.name} is in a game that parted from this one." for seat in table.seats if seat.elsewhere
        ]
        if (seat := table.drawing_seat) and seat.connected and not seat.mine:
            found.append(f"Waiting for {seat.name}'s computer to make the draw.")
        if table.watchers.we_are_knocking:
            found.append("Waiting for a player to let us in.")
        if table.lobby.reconnecting:
            found.append("The connection to the host was lost. Trying to get our seats back.")
        if table.phase is Phase.CONNECTING and self._resumed:
            found.append("Waiting for another player to send the game again.")
        if table.holdups.listening and table.holdups.stale:
            found.append("This record is an old copy. Waiting for another player to send the rest.")
        elif table.holdups.listening:
            found.append("Waiting to hear from another player, who may have played on.")
        return found

    def _greet(self) -> None:
        table = self._table
        places = " or ".join(map(str, table.addresses))
        if table.is_host:
            self._say(f"Hosting '{table.name}' at {places}")
        elif self._resumed:
            self._say(
                f"Resuming '{table.name}' from move {len(table.history)}" + (places and f" at {places}")
            )
        else:
            self._say(f"Joined '{table.name}', and listening at {places}")
        if (position := table.lobby.carried_on_from) and not self._resumed:
            former = ", ".join(seat.name for seat in position.seats)
            self._say(f"Carrying on from move {position.moves} of a game between {former}")

    def _tell_of_bots(self, seats: tuple[SeatView, ...]) -> None:
        before, self._votes = self._votes, set()
        for seat in seats:
            if seat.offer and seat.offer.agreed:
                vote = f"Agreed to a bot for {seat.name}: {', '.join(seat.offer.agreed)}."
                vote += f" Still to agree: {', '.join(seat.offer.needed)}." if seat.offer.needed else ""
                self._votes.add(vote)
                if vote not in before:
                    self._say(vote)
            if seat.stand_in != (seat.id in self._stood_in):
                self._stood_in ^= {seat.id}
                self._say(
                    f"A bot plays for {seat.name}." if seat.stand_in else f"{seat.name} has the seat back."
                )

    def _tell_of_forfeits(self, seats: tuple[SeatView, ...]) -> None:
        forfeits = self._table.evening.forfeits
        before, self._gave_up = self._gave_up, set(forfeits)
        for place, kind in forfeits.items():
            if place not in before:
                self._say(f"{seats[place].name} {_GAVE_UP[kind]}.")

    def _tell_of_watchers(self) -> None:
        before, self._watchers = self._watchers, set(self._table.watchers.watching)
        for name in sorted(watcher.name for watcher in self._watchers - before):
            self._say(f"{name} is watching.")

    def _say(self, line: str, how: Callable[[str], None] = say) -> None:
        self._printer.submit(how, line)


def _absence(seat: SeatView) -> str:
    return f"Waiting for {seat.name}, who is not connected."
