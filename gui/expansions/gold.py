"""Gold on screen."""

from collections import Counter
from collections.abc import Iterator, Sequence

from carcanet.engine import State
from carcanet.expansions.gold import ON_BOARD
from gui.board.places import Place
from gui.board.tokens import Token
from gui.expansions.look import Look
from gui.i18n import phrase


class _Look(Look):
    def tokens(self, state: State, colours: Sequence[str], standing: Sequence[Token]) -> Iterator[Token]:
        for cell, ingots in Counter(state[ON_BOARD]).items():
            yield Token(("gold", cell), "gold", Place(cell, 78 + 84j), 30, number=ingots, layer=-1)


LOOK = _Look(
    title=phrase("Gold"),
    summary=phrase("Complete features to win the ingots on their tiles."),
    icon="gold",
    rules=(
        phrase(
            "A gold tile and one of its neighbours each get an ingot, which goes to the owner of a feature "
            "completed there. Each ingot pays 1 at the end; 2 if you have four, 3 for seven and 4 for ten."
        ),
    ),
    names={"gold": phrase("Ingots")},
    prompts={"gold": (phrase("{who}, choose a tile for the second ingot"), phrase("{who} is placing gold"))},
    counted={"ingots": (phrase("1 ingot"), phrase("{count} ingots"))},
    moves={"gold": (phrase("{who} placed an ingot"), "gold")},
    happenings={"gold": (phrase("{who} won an ingot"), "gold")},
    marks={"gold": phrase("Gold: one ingot goes here and one next to it.")},
    occasions={"gold": phrase("Your tile has an ingot, and a second goes on a marked neighbour.")},
    accepting={"gold": (phrase("Place the ingot"), "gold")},
    explanations={
        "gold": phrase(
            "Whoever next scores a feature completed on its tile takes the ingot, worth 1 to 4 at the end."
        )
    },
)
