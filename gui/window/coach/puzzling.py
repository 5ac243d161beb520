"""One of some puzzles, and how far the player has come with it."""

from collections.abc import Sequence

import trio

from carcanet.bots.search.ranked_turns import own_part
from carcanet.coach.looks import shortfall
from carcanet.coach.reasons import explain
from carcanet.coach.turns import states_of
from carcanet.engine import Move, parse_move
from carcanet.records import read_record
from carcanet.table.past.coached import Puzzle, note_solved

# A turn is as good as the coach's if it falls short by less than this, in thousandths of a point.
_AS_GOOD = 1000


class Puzzling:
    """It outlives the screen. Raises RecordError if the puzzle's game cannot be read."""

    def __init__(self, puzzles: Sequence[Puzzle], number: int) -> None:
        self.puzzles, self.number, puzzle = puzzles, number, puzzles[number]
        record = read_record(puzzle.game.path, puzzle.move)
        self.puzzle, self.record, self.state = puzzle, record, states_of(record.position)[-1]
        self.better = list(map(parse_move, puzzle.better))
        later = (record.position.cut_from or record.position.played).moves[puzzle.move :]
        self.played = own_part(self.state, list(map(parse_move, later)))[0]
        self.why = explain(self.state, self.played, self.better, puzzle.points)
        self.solved = self.answer_seen = False
        self.behind: int | None = None
        """By how much the latest try fell short, in thousandths of a point."""

    @property
    def is_last(self) -> bool:
        return self.number == len(self.puzzles) - 1

    async def judge(self, moves: Sequence[Move]) -> None:
        self.behind = await trio.to_thread.run_sync(
            shortfall, self.state, moves, self.better, abandon_on_cancel=True
        )
        self.solved = self.behind < _AS_GOOD
        # One whose answer was looked at comes back another day.
        if self.solved and not self.answer_seen:
            note_solved(self.puzzle)
