"""A game under review, and what the player has chosen to look at."""

from collections import deque
from pathlib import Path

import trio

from carcanet.coach import Mistake, Review
from carcanet.coach.turns import states_of
from carcanet.records import read_record
from carcanet.table.past.coached import keep_review

# The latest whole reviews, so that coming back from a turn that was tried again takes no time.
_finished: deque[tuple[object, Review]] = deque(maxlen=8)


class Coaching:
    """It outlives the screen, which is made anew for another language or theme. Raises RecordError."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.record = read_record(path)
        self.position = self.record.position
        self.states = states_of(self.position)
        self._game = self.position, self.record.moves_by_others
        self.review = next((review for game, review in _finished if game == self._game), None)
        self.player: int | None = None
        self.rank: int | None = 0
        """Which of the player's mistakes to show. With None, or until they are known, the moment is shown."""
        self.move = self.position.moves
        """How many moves lead to the chosen moment."""

    @property
    def complete(self) -> bool:
        return self.review is not None and self.review.complete

    @property
    def mistakes(self) -> tuple[Mistake, ...] | None:
        """The chosen player's, once they are known."""
        if self.review is None or self.player is None or self.player not in self.review.reviewed:
            return None
        return self.review.mistakes[self.player]

    @property
    def mistake(self) -> Mistake | None:
        return self.mistakes[self.rank] if self.mistakes and self.rank is not None else None

    def take(self, review: Review) -> None:
        # A review that was begun again has first to catch up.
        if self.review is None or {*review.reviewed} >= {*self.review.reviewed}:
            self.review = review
            if review.complete:
                _finished.append((self._game, review))

    async def keep(self) -> None:
        """Notes the whole review for Past games and the puzzles."""
        assert self.review is not None
        parts = [part.name for part in self.states[0].rules.parts]
        await trio.to_thread.run_sync(keep_review, self._path, self.review, parts, abandon_on_cancel=True)
