"""The tiles that nobody has seen yet. It has no order, so it holds no future."""

from collections.abc import Mapping, Sequence
from itertools import compress
from operator import mul

from carcanet.engine.moves import Move
from carcanet.engine.tiles import Design

MAIN_PILE = "main"
_ANY_PILE = "any"


class Deck:
    """A multiset of tiles, sorted into piles that the rules may hold back.

    A tile put aside unseen is only counted. Which one it was stays open, to the engine too: it is among
    those that are never drawn. The odds are the same as if it had been picked at once.
    """

    __slots__ = ("_draws", "_left", "_pile_of", "_piles", "_sizes", "buried", "unseen")

    def __init__(self, tiles: Mapping[Design, int], pile_of: Mapping[Design, str]) -> None:
        self.unseen = {d: tiles[d] for d in sorted(tiles, key=lambda design: design.id) if tiles[d]}
        self.buried: dict[str, int] = {}
        # These two keep the keys of `unseen`, in its order, so that the odds are read off in one sweep.
        self._draws = {design: Move("draw", design.id) for design in self.unseen}
        self._pile_of = {design: pile_of[design] for design in self.unseen}
        self._sizes: dict[str, int] = {}
        for design, count in self.unseen.items():
            self._sizes[pile_of[design]] = self._sizes.get(pile_of[design], 0) + count
        self._left = sum(self._sizes.values())
        self._piles = list(self._sizes)

    def copy(self) -> "Deck":
        twin = Deck.__new__(Deck)
        twin.unseen, twin.buried, twin._sizes = self.unseen.copy(), self.buried.copy(), self._sizes.copy()
        twin._draws, twin._pile_of = self._draws.copy(), self._pile_of.copy()
        twin._left, twin._piles = self._left, self._piles
        return twin

    def __len__(self) -> int:
        return self._left

    def piles(self) -> list[str]:
        """The piles that still have a tile to draw."""
        return self._piles.copy() if self._left else []

    def drawable(self, piles: Sequence[str]) -> int:
        """How many tiles can be drawn while only these piles are open."""
        return self._left - sum(n - self.buried.get(p, 0) for p, n in self._sizes.items() if p not in piles)

    def odds(self, piles: Sequence[str]) -> tuple[tuple[Move, ...], tuple[int, ...]]:
        """Each draw that can come next from these piles shuffled together, and each one's weight."""
        sizes, buried = self._sizes, self.buried
        if not buried or buried.keys().isdisjoint(piles):
            if len(piles) == len(sizes):
                return tuple(self._draws.values()), tuple(self.unseen.values())
            share = dict.fromkeys(piles, 1)
        else:
            # A pile counts for the share of it that is not buried. A common denominator keeps it whole.
            common = 1
            for pile in piles:
                common *= sizes[pile]
            share = {pile: (sizes[pile] - buried.get(pile, 0)) * common // sizes[pile] for pile in piles}
        shares = map((dict.fromkeys(sizes, 0) | share).__getitem__, self._pile_of.values())
        weights = tuple(map(mul, self.unseen.values(), shares))
        if len(piles) == len(sizes):
            return tuple(self._draws.values()), weights
        return tuple(compress(self._draws.values(), weights)), tuple(filter(None, weights))

    def take(self, design: Design) -> None:
        pile = self._pile_of[design]
        self.unseen[design] -= 1
        self._sizes[pile] -= 1
        self._left -= 1
        if not self.unseen[design]:
            del self.unseen[design], self._draws[design], self._pile_of[design]
        if self._sizes[pile] <= self.buried.get(pile, 0):
            self._close(pile)

    def bury(self, piles: Sequence[str]) -> None:
        """Puts the next tile aside unseen. Piles that are open together must stay open from then on."""
        pile = piles[0] if len(piles) == 1 else _ANY_PILE
        self.buried[pile] = self.buried.get(pile, 0) + 1
        self._left -= 1
        if self._sizes.get(pile) == self.buried[pile]:
            self._close(pile)

    def _close(self, pile: str) -> None:
        self._piles = [other for other in self._piles if other != pile]
        if not self._sizes[pile]:
            del self._sizes[pile]
