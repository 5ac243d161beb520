"""Mage & Witch on screen."""

from collections.abc import Iterator, Sequence

from carcanet.engine import Move, State
from carcanet.engine.grid import Spot
from carcanet.expansions.mage import WIZARDS
from gui.board.places import Place
from gui.board.tokens import Token
from gui.expansions.look import Button, Look
from gui.expansions.vocabulary import name_of
from gui.i18n import phrase, tr
from gui.words.names import Player


class _Look(Look):
    def explain(self, state: State, move: Move, players: Sequence[Player]) -> str:
        if move.verb != "wizard":
            return ""
        if move.what == "mage":
            return tr("The road or city where he stands pays 1 more for each tile.")
        return tr("The road or city where she stands pays only half.")

    def button(self, state: State, move: Move, players: Sequence[Player]) -> Button | None:
        return Button(name_of(move.what), move.what) if move.verb == "take-off" else None

    def on_spots(self, state: State) -> Iterator[tuple[Spot, Token]]:
        for name, slot in WIZARDS.items():
            if (spot := state[slot]) is not None:
                yield spot, Token(name, name, Place(spot.cell), 40)


LOOK = _Look(
    title=phrase("Mage & Witch"),
    summary=phrase("The mage adds to a road or city; the witch halves it."),
    icon="mage",
    rules=(
        phrase(
            "A mage tile moves the mage or the witch to an unfinished road or city. The mage adds 1 a tile; "
            "the witch halves the points, rounding up. The two may not share a feature."
        ),
    ),
    names={"mage": phrase("Mage"), "witch": phrase("Witch"), "wizard": phrase("Move figure")},
    prompts={
        "wizard": (
            phrase("{who}, move the mage or the witch"),
            phrase("{who} is moving the mage or the witch"),
        ),
        "wizard-off": (
            phrase("{who}, take the mage or the witch off the board"),
            phrase("{who} is taking the mage or the witch off"),
        ),
    },
    moves={
        "wizard": (phrase("{who} moved the {what}"), ""),
        "take-off": (phrase("{who} took the {what} off the board"), ""),
    },
    switches={
        "wizards": (
            phrase("Mage & Witch"),
            {
                "house": phrase("Moved after the action, and only to a feature with a follower."),
                "published": phrase("Moved before the action, to any unfinished road or city."),
            },
        )
    },
    marks={"mage": phrase("Mage: you will move the mage or the witch.")},
    counted={"mage": (phrase("mage on 1 tile"), phrase("mage on {count} tiles"))},
    occasions={
        "wizard": phrase("Pick one of the two, and then a marked road or city."),
        "wizard-off": phrase("One of them must move, and has nowhere to go."),
    },
    explanations={"take-off": phrase("It leaves the board, and no longer changes its feature's points.")},
)
