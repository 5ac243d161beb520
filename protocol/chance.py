"""The draws of a game whose rules have `pending_chance` and `draw`. It needs only the standard library."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from hashlib import sha256
from typing import Generic

from protocol.limits import MAX_DRAWS_IN_A_ROW
from protocol.rules import M, Rules

# In place of the seed of a match whose chance all comes through `draw`.
SEALED = b"\0sealed"


class Draws(Generic[M]):
    """Every draw that a game has made, and how many of each kind its match has had.

    A match that has had fewer, as after a take-back, gets the same again. They are kept apart by kind, so
    that a die rolled this time round neither uses up a known tile's seed nor can be foretold from it.
    """

    def __init__(self, rules: Rules[M], made: Iterable[tuple[str, bytes]] = ()) -> None:
        # Each one's kind and seed, in the order in which they were first made.
        self.made: list[tuple[str, bytes]] = []
        self.had: Counter[str] = Counter()
        self._rules = rules
        self._seeds: dict[str, list[bytes]] = defaultdict(list)
        for kind, seed in made:
            self._add(kind, seed)

    def pending(self, match: M) -> str | None:
        """The kind of chance that `match` waits for."""
        kind = self._rules.pending_chance(match) if self._rules.pending_chance else None
        return str(kind) if kind else None

    def answer(self, match: M, fresh: bytes | None = None) -> None:
        """Answer chance with the draws that come again, and given a `fresh` seed, all the rest too."""
        for _ in range(MAX_DRAWS_IN_A_ROW):
            if not (kind := self.pending(match)):
                return
            if self.had[kind] == len(self._seeds[kind]):
                if fresh is None:
                    return
                self._add(kind, sha256(b"lockstep/chance" + len(self.made).to_bytes(4) + fresh).digest())
            assert self._rules.draw
            self._rules.draw(match, self._seeds[kind][self.had[kind]])
            self.had[kind] += 1
        raise RuntimeError(f"chance is still pending after {MAX_DRAWS_IN_A_ROW} draws in a row")

    def forget_those_to_come(self, but: Container[tuple[str, bytes]] = ()) -> None:
        made, self._seeds = self.made.copy(), defaultdict(list)
        self.made.clear()
        for kind, seed in made:
            if len(self._seeds[kind]) < self.had[kind] or (kind, seed) in but:
                self._add(kind, seed)

    def _add(self, kind: str, seed: bytes) -> None:
        self.made.append((kind, seed))
        self._seeds[kind].append(seed)
