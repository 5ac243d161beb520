"""Where everything that stands or lies on the tiles is."""

from collections.abc import Iterable, Sequence

from carcanet.engine import Piece, Spot, State
from carcanet.engine.tiles import ENCIRCLED, FIELD
from gui.board.drawings import Shown
from gui.board.places import Place, spot_place
from gui.board.tokens import Token, beside
from gui.expansions import looks

# Between figures that share a spot.
_GAP = 15 + 3j


def land(state: State) -> list[Shown]:
    """What lies flat on the tiles."""
    return [shown for look in looks(state) for shown in look.land(state)]


def standing_place(state: State, spot: Spot, figure: str = "", rank: int = 0, crowd: int = 1) -> Place:
    """Where a figure stands that is number `rank` of a `crowd` on one spot."""
    for look in looks(state):
        if (place := look.stand(state, spot, figure, rank, crowd)) is not None:
            return place
    place = spot_place(state, spot, doorstep=state.board.segment(spot).kind in ENCIRCLED)
    return place + _GAP * (rank - (crowd - 1) / 2)


def tokens(state: State, colours: Sequence[str], also: Iterable[Piece] = ()) -> list[Token]:
    """In painting order. `also` are pieces to show although the state has sent them home."""
    standing = _on_spots(state, colours, sorted([*state.pieces, *also]))
    others = [token for look in looks(state) for token in look.tokens(state, colours, standing)]
    return sorted([*standing, *others], key=lambda token: token.layer)


def _on_spots(state: State, colours: Sequence[str], pieces: list[Piece]) -> list[Token]:
    crowds: dict[Spot, list[Piece]] = {}
    for piece in pieces:
        crowds.setdefault(piece.spot, []).append(piece)
    found, last_on = list[Token](), dict[Spot, Token]()
    for spot, crowd in crowds.items():
        for rank, piece in enumerate(crowd):
            lying = piece.figure in state.rules.strengths and state.board.segment(spot).kind == FIELD
            place = standing_place(state, spot, piece.figure, rank, len(crowd))
            key = (piece, crowd[:rank].count(piece))
            last_on[spot] = Token(key, piece.figure, place, colour=colours[piece.owner], lying=lying)
            found.append(last_on[spot])
    for look in looks(state):
        for spot, token in look.on_spots(state):
            if spot in last_on:
                place = beside(found, spot.cell, last_on[spot])
            else:
                place = standing_place(state, spot, token.figure)
            last_on[spot] = token._replace(place=place)
            found.append(last_on[spot])
    return found
