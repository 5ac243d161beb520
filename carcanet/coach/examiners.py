"""Having a game's looks taken: in this process, or shared among others."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from functools import partial
from typing import Any, TypeVar

from carcanet.coach.looks import Examiner
from carcanet.processes import cores, workers
from carcanet.records import GamePosition

T = TypeVar("T")

# Each process loads the program and replays the game, which a few moves are not worth.
_MOVES_PER_PROCESS = 30
# And it keeps all the game's states, which on the largest board take about 100 MB.
_MOST_PROCESSES = 16
# How many looks wait for each process. They are few, so that a review can be given up at once.
_WAITING = 3

# In a worker, the one that it asks.
_examiner: list[Examiner] = []


def processes_for(position: GamePosition) -> int:
    return min(cores(), _MOST_PROCESSES, 1 + position.moves // _MOVES_PER_PROCESS)


class Examiners:
    """With no `processes` it works in this one. If one of them dies, `ask` raises BrokenProcessPool."""

    def __init__(self, position: GamePosition, effort: int, processes: int) -> None:
        self._ahead = _WAITING * processes
        self._here = None if processes else Examiner(position, effort)
        self._pool = workers(processes, partial(_prepare, position, effort)) if processes else None

    def ask(self, look: Callable[[Examiner, Any], T], moves: Iterable[object]) -> Iterator[T]:
        """The answers, in order."""
        if self._here is not None:
            yield from map(partial(look, self._here), moves)
            return
        assert self._pool is not None
        waiting: deque[Future[T]] = deque()
        for move in moves:
            waiting.append(self._pool.submit(_answer, look, move))
            if len(waiting) > self._ahead:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()

    def close(self) -> None:
        """The processes end once they have finished the looks in hand."""
        if self._pool is not None:
            self._pool.shutdown(cancel_futures=True)


def _prepare(position: GamePosition, effort: int) -> None:
    _examiner.append(Examiner(position, effort))


def _answer(look: Callable[[Examiner, Any], T], move: object) -> T:
    return look(_examiner[0], move)
