"""A hand of tiles on screen."""

from collections.abc import Iterator, Sequence

from carcanet.engine import Move, Setup, State
from carcanet.engine.events import Happened
from carcanet.expansions.hand import CHOOSE_TILE, DEALT, DROP_TILE
from gui.expansions.look import Button, Look, Telling
from gui.i18n import phrase, tr
from gui.words.names import Player

_DREW = phrase("{who} drew a tile")


class _Look(Look):
    def button(self, state: State, move: Move, players: Sequence[Player]) -> Button | None:
        if state.decision is None or state.decision.kind not in (CHOOSE_TILE.name, DROP_TILE.name):
            return None
        number = 1 + [design.id for design in state.hand(state.active)].index(move.what)
        text = phrase("Tile {number}") if move.verb == "pick" else phrase("Discard tile {number}")
        return Button(tr(text, number=number), move.what)

    def telling(self, event: Happened, players: Sequence[Player]) -> Telling:
        return Telling(_DREW, event.detail)

    def table_rules(self, setup: Setup) -> Iterator[str]:
        if "wheel" in setup.expansions:
            yield tr("A wheel number acts when you choose its tile, and that choice is final.")


LOOK = _Look(
    title=phrase("Hand of tiles"),
    summary=phrase("Hold your next tiles, face up."),
    icon="base/CFRR",
    rules=(
        phrase(
            "Everyone holds their tiles face up. Lay one of yours, and draw again as your turn ends. If none "
            "fits, discard one and draw another."
        ),
        phrase(
            "An extra tile comes from your hand too. The game ends when the deck and all hands are empty."
        ),
    ),
    prompts={
        CHOOSE_TILE.name: (phrase("{who}, choose a tile from your hand"), phrase("{who} is choosing a tile")),
        DROP_TILE.name: (phrase("{who}, choose a tile to discard"), phrase("{who} is discarding a tile")),
    },
    occasions={DROP_TILE.name: phrase("None of your tiles fits anywhere.")},
    explanations={"drop": phrase("It leaves the game, and you draw another if any are left.")},
    happenings={DEALT: (_DREW, "")},
    told_by_events=["pick", "drop"],
)
