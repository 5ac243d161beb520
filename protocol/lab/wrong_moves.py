"""Moves that a match is likely to refuse, and to refuse late, after it has begun to make them."""

import re
from collections.abc import Iterator, Sequence

from protocol.subject import Dice

_NUMBER, _WORD = re.compile(r"-?\d+"), re.compile(r"[^\W\d_]+")
# Of each sort, at each point of a game.
_FROM_ELSEWHERE, _ALTERED = 10, 14


class WrongMoves:
    def __init__(self, played: Sequence[str]) -> None:
        self._moves = sorted(set(played))
        self._words = sorted({word for move in self._moves for word in _WORD.findall(move)}) or ["x"]
        self._dice = Dice(0)

    def at(self, moves: Sequence[str], made: int) -> list[str]:
        """To try in place of the next move. Some may be legal."""
        move, elsewhere = moves[made], self._some(self._moves, _FROM_ELSEWHERE)
        altered = [*self._altered(move), *self._altered(self._dice.pick(elsewhere))]
        tries = [*moves[max(made - 2, 0) : made], *elsewhere, *self._some(altered, _ALTERED)]
        tries += [_NUMBER.sub("999", move), f"{move} x", "nonsense", ""]
        return [each for each in dict.fromkeys(tries) if each != move]

    def _altered(self, move: str) -> Iterator[str]:
        for found in _NUMBER.finditer(move):
            number = int(found[0])
            for other in (number + 1, number - 1, 2 * number + 5, 0, -1, 99, "x"):
                yield f"{move[: found.start()]}{other}{move[found.end() :]}"
        for found in _WORD.finditer(move):
            for word in (self._dice.pick(self._words), "x"):
                yield f"{move[: found.start()]}{word}{move[found.end() :]}"
        first, _, last = move.rpartition(" ")
        yield from (first or move[:-1], f"{move} {last}")

    def _some(self, moves: Sequence[str], most: int) -> list[str]:
        left = list(dict.fromkeys(moves))
        return [left.pop(self._dice.below(len(left))) for _ in range(min(most, len(left)))]
