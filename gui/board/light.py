"""What to light up on the board so that an event explains itself."""

from collections.abc import Iterable
from typing import NamedTuple

from carcanet.engine import State
from carcanet.engine.board import Feature
from carcanet.engine.figures import Piece
from carcanet.engine.grid import Cell, Spot
from carcanet.engine.tiles import ENCIRCLED, FIELD


class Light(NamedTuple):
    """It names segments, not a feature, so it stays what it was however the board grows."""

    spots: frozenset[Spot] = frozenset()
    """The segments that it is about."""
    beside: frozenset[Spot] = frozenset()
    """Other segments that count towards them: a field's completed cities."""
    cells: frozenset[Cell] = frozenset()
    """Whole tiles that count, as around a monastery."""
    pieces: tuple[Piece, ...] = ()
    """The figures that stood there. They are shown even if they have since gone home."""
    player: int | None = None
    """Whose colour it has."""
    points: tuple[tuple[int, int], ...] = ()
    """Players and what they scored, which is written over their figures."""

    @property
    def extent(self) -> set[Cell]:
        return {*self.cells, *(spot.cell for spot in self.spots | self.beside)}


def light_feature(state: State, spot: Spot, player: int | None = None, gone: Iterable[Piece] = ()) -> Light:
    """A whole feature with all that counts towards its score. `gone` are figures that have just left."""
    return light_features(state, [state.board.feature(spot)], player, gone)


def light_features(
    state: State, features: Iterable[Feature], player: int | None = None, gone: Iterable[Piece] = ()
) -> Light:
    board, features = state.board, list(features)
    spots = frozenset(spot for feature in features for spot in feature.spots)
    cities = [city for field in features if field.kind == FIELD for city in board.completed_cities(field)]
    centres = [feature.spots[0].cell for feature in features if feature.kind in ENCIRCLED]
    return Light(
        spots,
        frozenset(spot for city in cities for spot in city.spots),
        frozenset(cell for centre in centres for cell in (centre, *board.around(centre))),
        tuple(piece for piece in (*state.pieces, *gone) if piece.spot in spots),
        player,
    )


def light_figures(pieces: Iterable[Piece], player: int | None = None) -> Light:
    """Figures, each on its own segment."""
    pieces = tuple(pieces)
    return Light(frozenset(piece.spot for piece in pieces), pieces=pieces, player=player)
