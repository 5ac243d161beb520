"""The ways to lay a next tile that are worth trying: all near the turn's own tile, and the best far ones."""

from collections.abc import Iterable
from itertools import islice

from carcanet.bots.features.estimates import Estimator, Outcome
from carcanet.bots.features.ratings import Rater
from carcanet.bots.features.squares import AROUND, SQUARE, Square
from carcanet.bots.judging.cells import Way, estimates_at
from carcanet.bots.judging.judge import Position
from carcanet.engine import State
from carcanet.engine.memo import Memo
from carcanet.engine.tiles import FIELD, Design

# How many of a player's best far replies are tried after each turn.
_FAR_REPLIES_TRIED = 2


class FarReplies:
    """The ways to lay one tile at some cells, before the turn. All turns that are compared share them."""

    def __init__(self, estimator: Estimator, design: Design, cells: Iterable[Square]) -> None:
        self.design, self.rater = design, estimator.board.rater
        self.estimates = estimates = estimates_at(estimator, design, cells)
        self.ranked: Memo[int, list[Way]] = Memo(
            lambda player: sorted(estimates, key=lambda way: -estimates[way].best_for(player)[0])
        )
        """For each player, the best first."""


class Replies:
    """After one turn."""

    def __init__(self, before: State, position: Position) -> None:
        self._position, self._near = position, _changed_cells(before, position)

    def best(self, far: FarReplies, players: list[int], roughly: bool) -> list[Outcome]:
        """What each of these players would make of the tile. `roughly` borrows the far replies."""
        estimator, near, design = self._position.estimator(far.rater), self._near, far.design
        tried = estimates_at(estimator, design, near)
        for player in players:
            others = (way for way in far.ranked[player] if way[0] not in near and way not in tried)
            for cell, turns in islice(others, _FAR_REPLIES_TRIED):
                borrowed = estimator.borrow(far.estimates[cell, turns]) if roughly else None
                tried[cell, turns] = borrowed or estimator.estimate(cell, design, turns)
        if not tried:
            return [self._drawing_again(far.rater, player) for player in players]
        return [max([estimate.best_for(player) for estimate in tried.values()]) for player in players]

    def _drawing_again(self, rater: Rater, player: int) -> Outcome:
        """A tile that fits nowhere is put away."""
        values = rater.values(self._position.estimator(rater).sums, player)
        return rater.teams.lead(values, player), values, self._position.stake


def _changed_cells(before: State, position: Position) -> list[Square]:
    """The empty cells where a tile would do something else than before the turn."""
    state = position.state
    cells = {
        cell
        for cell in reversed(state.board.tiles)
        if cell not in before.board.tiles or cell == before.new_cell
    }
    near = {other for cell in cells for other in (SQUARE[cell], *AROUND[SQUARE[cell]])}
    spots = [spot for cell in cells for spot in state.board.spots(cell)]
    placed = [piece.spot for piece in state.pieces if piece not in before.pieces]
    for feature in map(state.board.feature, spots + placed):
        if feature.kind != FIELD and feature.open_ends:
            near.update(position.layout.profile(feature).gaps)
    for feature in position.layout.followers.keys() & map(state.board.feature, placed):
        rating = position.board.ratings[position.layout.profiles[feature]]
        for other, _ in position.board.joins_of(rating):
            near.update(rating.reach & other.reach)
    return sorted(near)
