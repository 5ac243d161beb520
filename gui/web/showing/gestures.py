"""The others' nudges and pointing, and what the table has refused or set aside."""

from carcanet.engine import Cell
from gui.i18n import problem_text, tr
from gui.web.showing.kit import Kit
from gui.web.showing.page import Row

POINTING_SECONDS = 4.0
# The problems that a phone is told of. The others are the computer's own, and may name its files.
_TOLD = ("request-", "take-back-", "nudge-", "no-take-backs", "nothing-to-take-back", "colour-taken", "full")
_SET_ASIDE = "-set-aside"


class Gestures:
    def __init__(self, kit: Kit) -> None:
        self.pointer: tuple[Cell, str] | None = None
        self.nudged = 0
        """How often this phone's player has been."""
        self._kit = kit
        self._seen = self._counts()

    def update(self) -> None:
        kit, table = self._kit, self._kit.table
        (nudges, pointings, problems), self._seen = self._seen, self._counts()
        nudge, pointing = table.evening.nudge, table.evening.pointing
        if nudge.count != nudges and (deciding := table.deciding_seat):
            self._say(tr("{who} nudges {whom}", who=nudge.who, whom=deciding.name), nudge.colour)
            self.nudged += deciding == kit.seat
        if pointing.count != pointings and pointing.cell:
            self.pointer = (pointing.cell, pointing.colour)
            kit.later(POINTING_SECONDS, lambda: self._fade(pointing.count))
            if pointing.seat != kit.phone.playing:
                self._say(tr("{who} points at the board", who=pointing.who), pointing.colour)
        for problem in table.problems_since(problems):
            if kit.seat and (problem.code.startswith(_TOLD) or problem.code.endswith(_SET_ASIDE)):
                kit.toasts.append(Row(problem_text(problem), "warning"))

    def _counts(self) -> tuple[int, int, int]:
        table = self._kit.table
        return table.evening.nudge.count, table.evening.pointing.count, table.problem_count

    def _say(self, text: str, colour: str) -> None:
        self._kit.toasts.append(Row(text, picture=self._kit.picture("follower", colour or None)))

    def _fade(self, count: int) -> None:
        if count == self._seen[1]:
            self.pointer = None
