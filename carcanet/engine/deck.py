"""The tiles that nobody has seen yet. It has no order, so it holds no future."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import compress, groupby
from operator import attrgetter, mul

from carcanet.engine.chance import Generator
from carcanet.engine.moves import Move
from carcanet.engine.tiles import Design

MAIN_PILE = "main"
_ANY_PILE = "any"
_ID = attrgetter("id")


class Deck:
    """A multiset of tiles, sorted into piles that the rules may hold back.

    A tile put aside unseen is only counted. Which one it was stays open, to the engine too: it is among
    those that are never drawn. The odds are the same as if it had been picked at once.
    """

    __slots__ = (
        "_draws",
        "_left",
        "_piles",
        "_run_of",
        "_run_piles",
        "_run_sizes",
        "_sizes",
        "_tiles",
        "buried",
        "unseen",
    )

    def __init__(self, tiles: Mapping[Design, int], pile_of: Mapping[Design, str]) -> None:
        self.unseen = {d: tiles[d] for d in sorted(tiles, key=_ID) if tiles[d]}
        self.buried: dict[str, int] = {}
        # It keeps the keys of `unseen`, in its order, so that the odds are read off in one sweep.
        self._draws = {design: Move("draw", design.id) for design in self.unseen}
        # Every unseen tile in that order, so that one is drawn by its number.
        self._tiles = [design for design, count in self.unseen.items() for _ in range(count)]
        # They fall into runs that belong to one pile. Only the sizes change, so copies share the rest.
        runs = [(pile, list(run)) for pile, run in groupby(self._tiles, pile_of.__getitem__)]
        self._run_piles, self._run_sizes = [pile for pile, _ in runs], [len(run) for _, run in runs]
        self._run_of = {design: number for number, (_, run) in enumerate(runs) for design in run}
        self._sizes: dict[str, int] = {}
        for design, count in self.unseen.items():
            self._sizes[pile_of[design]] = self._sizes.get(pile_of[design], 0) + count
        self._left = sum(self._sizes.values())
        self._piles = list(self._sizes)

    def copy(self) -> "Deck":
        twin = Deck.__new__(Deck)
        twin.unseen, twin.buried, twin._sizes = self.unseen.copy(), self.buried.copy(), self._sizes.copy()
        twin._draws, twin._tiles, twin._run_sizes = (
            self._draws.copy(),
            self._tiles.copy(),
            self._run_sizes.copy(),
        )
        twin._run_of, twin._run_piles = self._run_of, self._run_piles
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
        shares = self._shares(piles)
        if shares is None:
            return tuple(self._draws.values()), tuple(self.unseen.values())
        of_runs = [shares.get(pile, 0) for pile in self._run_piles]
        of_designs = map(of_runs.__getitem__, map(self._run_of.__getitem__, self.unseen))
        weights = tuple(map(mul, self.unseen.values(), of_designs))
        return tuple(compress(self._draws.values(), weights)), tuple(filter(None, weights))

    def draw(self, piles: Sequence[str], generator: Generator) -> Design:
        """Takes the very tile that the generator would pick at those odds."""
        if (len(self._sizes) == 1 and not self.buried) or (shares := self._shares(piles)) is None:
            return self._take(generator.below(len(self._tiles)))
        number, at = generator.below(sum(map(mul, shares.values(), self._sizes.values()))), 0
        for pile, size in zip(self._run_piles, self._run_sizes, strict=True):
            if size:
                if number < (weight := shares[pile] * size):
                    break
                number, at = number - weight, at + size
        return self._take(at + number // shares[pile])

    def take(self, design: Design) -> None:
        if design not in self.unseen:
            raise KeyError(design)
        self._take(bisect_left(self._tiles, design.id, key=_ID))

    def _shares(self, piles: Sequence[str]) -> dict[str, int] | None:
        """The weight of a tile in each pile, or None if that is 1 for all."""
        sizes, buried = self._sizes, self.buried
        if not buried or buried.keys().isdisjoint(piles):
            return None if len(piles) == len(sizes) else {pile: int(pile in piles) for pile in sizes}
        # A pile counts for the share of it that is not buried. A common denominator keeps it whole.
        common, shares = 1, dict.fromkeys(sizes, 0)
        for pile in piles:
            common *= sizes[pile]
        for pile in piles:
            shares[pile] = (sizes[pile] - buried.get(pile, 0)) * common // sizes[pile]
        return shares

    def _take(self, at: int) -> Design:
        design = self._tiles.pop(at)
        run, unseen = self._run_of[design], self.unseen
        pile = self._run_piles[run]
        self._run_sizes[run] -= 1
        size = self._sizes[pile] = self._sizes[pile] - 1
        self._left -= 1
        if unseen[design] > 1:
            unseen[design] -= 1
        else:
            del unseen[design], self._draws[design]
        if not size or (self.buried and size <= self.buried.get(pile, 0)):
            self._close(pile)
        return design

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
