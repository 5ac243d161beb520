"""The Abbot: a follower for monasteries and gardens, who may be called home early."""

from collections.abc import Iterable
from typing import ClassVar

from carcanet.engine.awards import Award
from carcanet.engine.expansion import Expansion, StartingTiles
from carcanet.engine.figures import Figure, Piece
from carcanet.engine.moves import Chooses, Move
from carcanet.engine.payout import pay
from carcanet.engine.scoring import worth
from carcanet.engine.setup import FIRST_REVISION, Setup
from carcanet.engine.state import State
from carcanet.engine.tiles import MONASTERY, Design, new_kind, read_tiles
from carcanet.expansions import (
    bridges,
    circus,
    dragon,
    flier,
    inns,
    king,
    mage,
    mayor,
    river2,
    sheep,
    tower,
    traders,
)

ABBOT, GARDEN = "abbot", new_kind("garden", encircled=True)
TILES = read_tiles(
    "abbot",
    """
    CCFC.1 1  city N E W; field S by 0; garden
    CFCF   1  city N; city S; field E W by 0 1; garden
    CFFC.1 1  city N W; field E S by 0; garden
    CFFC.2 1  city N W +shield; field E S by 0; garden
    CFFC.3 1  city N; city W; field E S by 0 1; garden
    CFFF   1  city N; field E S W by 0; garden
    FFRR   1  road S W; field N E SSE WNW; field SSW WSW; garden
    FFWW   1  field N E SSE WNW; field SSW WSW; garden; river S W
    FRFR   1  road E W; field N ENE WNW; field ESE S WSW; garden
    """,
)
# From revision 3, one copy of each of these has a garden too.
_WITH_GARDEN = """
    inns/CCCC.2 inns/FRFR.2 traders/CRRC.2 traders/CRFC.1 dragon/CFFF.1 dragon/CFFC.3 tower/FFFF.1 tower/FFRR
    bridges/FRFC circus/FFFF circus/FRRF river2/FFWW mayor/FFRF king/CFFR sheep/FFRR flier/FFFF.1 mage/CRRC.2
"""
_BOXES = (inns, traders, dragon, tower, bridges, circus, river2, mayor, king, sheep, flier, mage)
LATER_GARDENS = tuple(
    design.with_segment(GARDEN) for box in _BOXES for design in box.TILES if design.id in _WITH_GARDEN.split()
)


class Abbot(Expansion):
    name = "abbot"
    other_tiles = TILES
    derived_tiles = LATER_GARDENS
    figures = (Figure(ABBOT, each=1, strength=1),)
    stands_on: ClassVar = {ABBOT: (MONASTERY, GARDEN)}
    verbs: ClassVar = {"recall": Chooses.PIECE}

    def __init__(self, setup: Setup) -> None:
        self.gardens = TILES + LATER_GARDENS if setup.revision >= 3 else TILES

    @classmethod
    def revision_for(cls, setup: Setup) -> int:
        meets = any(design.id.partition("/")[0] in setup.expansions for design in LATER_GARDENS)
        return 3 if meets else FIRST_REVISION

    def prepare(self, opening: StartingTiles) -> None:
        in_play = {design.id: design for design, count in opening.deck.items() if count}
        for design in self.gardens:
            if plain := in_play.get(replaces(design)):
                opening.deck[plain] -= design.count
                opening.deck[design] = design.count
                if plain in opening.piles:
                    opening.piles[design] = opening.piles[plain]

    def actions(self, state: State) -> Iterable[Move]:
        board = state.board
        return [
            piece.as_move("recall")
            for piece in state.pieces
            if (piece.owner, piece.figure) == (state.active, ABBOT)
            and not board.is_complete(board.feature(piece.spot))
        ]

    def act(self, state: State, move: Move) -> None:
        abbot = Piece.of_move(move)
        pay(state, [recall_award(state, abbot)])
        state.send_home([abbot], "recalled")


def replaces(design: Design) -> str:
    """The id of the design that is the same but for the garden."""
    return design.id.removesuffix(f".{GARDEN}").replace(Abbot.name, "river" if design.river else "base")


def recall_award(state: State, abbot: Piece) -> Award:
    reasons = worth(state, state.board.feature(abbot.spot), abbot.owner, completed=False)
    return Award(abbot.owner, ABBOT, reasons, spot=abbot.spot)
