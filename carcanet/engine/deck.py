"""The tiles that nobody has seen yet. It has no order, so it holds no future."""

from collections.abc import Mapping, Sequence

from carcanet.engine.tiles import Design

MAIN_PILE = "main"
_ANY_PILE = "any"


class Deck:
    """A multiset of tiles, sorted into piles that the rules may hold back.

    A tile put aside unseen is only counted. Which one it was stays open, to the engine too: it is among
    those that are never drawn. The odds are the same as if it had been picked at once.
    """

    __slots__ = ("_pile_of", "_sizes", "buried", "unseen")

    def __init__(self, tiles: Mapping[Design, int], pile_of: Mapping[Design, str]) -> None:
        self.unseen = {d: tiles[d] for d in sorted(tiles, key=lambda design: design.id) if tiles[d]}
        self.buried: dict[str, int] = {}
        self._pile_of = pile_of
        self._sizes: dict[str, int] = {}
        for design, count in self.unseen.items():
            self._sizes[pile_of[design]] = self._sizes.get(pile_of[design], 0) + count

    def copy(self) -> "Deck":
        twin = Deck.__new__(Deck)
        twin.unseen = self.unseen.copy()
        twin.buried = self.buried.copy()
        twin._pile_of = self._pile_of
        twin._sizes = self._sizes.copy()
        return twin

    def __len__(self) -> int:
        return sum(self._sizes.values()) - sum(self.buried.values())

    def piles(self) -> list[str]:
        """The piles that still have a tile to draw."""
        if not len(self):
            return []
        return [pile for pile, size in self._sizes.items() if size > self.buried.get(pile, 0)]

    def odds(self, piles: Sequence[str]) -> dict[Design, int]:
        """Each design that can come next from these piles shuffled together, with its weight."""
        if not self.buried and len(piles) == len(self._sizes):
            return self.unseen.copy()
        # A pile counts for the share of it that is not buried; a common denominator keeps this in integers.
        common = 1
        for pile in piles:
            common *= self._sizes[pile]
        share = {p: (self._sizes[p] - self.buried.get(p, 0)) * common // self._sizes[p] for p in piles}
        if not any(pile in self.buried for pile in piles):
            share = dict.fromkeys(piles, 1)
        pile_of = self._pile_of
        return {d: count * share[pile_of[d]] for d, count in self.unseen.items() if pile_of[d] in share}

    def take(self, design: Design) -> None:
        self.unseen[design] -= 1
        if not self.unseen[design]:
            del self.unseen[design]
        self._sizes[self._pile_of[design]] -= 1

    def bury(self, piles: Sequence[str]) -> None:
        """Puts the next tile aside unseen. Piles that are open together must stay open from then on."""
        pile = piles[0] if len(piles) == 1 else _ANY_PILE
        self.buried[pile] = self.buried.get(pile, 0) + 1
