"""Draws, rolls and tokens that are given rather than drawn, as in a game typed in from the cardboard table.

They ride in the seed of one of a position's deals or draws, so the protocol carries them without knowing,
and no move made in play can dictate anything. A deal's hold for the start of the game, or for its first move.
"""

from collections import deque
from collections.abc import Iterable

from carcanet.engine import Decision, Move
from protocol.chance import SEALED

_MARK = b"\0dictated\0"


def to_seed(seed: bytes | None, answers: Iterable[Move]) -> bytes:
    """With None for `seed`, the rest of chance goes on as it was."""
    text = "\n".join(map(str, answers)).encode()
    if not text and seed is not None and not seed.startswith((_MARK, SEALED)):
        return seed
    return _MARK + text + (b"" if seed is None else b"\0" + seed)


def from_seed(data: bytes) -> tuple[bytes | None, list[str]]:
    if not data.startswith(_MARK):
        return data, []
    text, has_seed, seed = data.removeprefix(_MARK).partition(b"\0")
    return seed if has_seed else None, text.decode(errors="replace").splitlines()


class Dictation:
    """Gives each answer to the first decision of chance that allows it, in order."""

    def __init__(self, answers: Iterable[str] = ()) -> None:
        self._answers = deque(answers)
        # What came of each decision, and whether any of that is not what the generator gave.
        self.outcomes: list[Move] = []
        self.overruled = False

    def __call__(self, decision: Decision, drawn: Move) -> Move:
        given = self.answer(decision) or drawn
        self.outcomes.append(given)
        self.overruled |= given != drawn
        return given

    def answer(self, decision: Decision) -> Move | None:
        given = next(
            (move for move in decision.moves if self._answers and str(move) == self._answers[0]), None
        )
        if given:
            self._answers.popleft()
        return given
