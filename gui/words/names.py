"""The players' words for the things in the game."""

from typing import Protocol

from carcanet.expansions import DESIGNS
from gui.expansions import Gathered, plain_name
from gui.i18n import phrase, tr


class Player(Protocol):
    """A seat of a table or of a record."""

    @property
    def name(self) -> str: ...

    @property
    def colour(self) -> str: ...


NAMES = Gathered(
    lambda look: look.names,
    {
        "red": phrase("Red"),
        "blue": phrase("Blue"),
        "green": phrase("Green"),
        "yellow": phrase("Yellow"),
        "black": phrase("Black"),
        "purple": phrase("Purple"),
        "follower": phrase("Follower"),
        "city": phrase("City"),
        "road": phrase("Road"),
        "field": phrase("Field"),
        "monastery": phrase("Monastery"),
        "N": phrase("north"),
        "E": phrase("east"),
        "S": phrase("south"),
        "W": phrase("west"),
        "water": phrase("Water"),
        "counter": phrase("Counter"),
    },
)
BOTS = {
    "random": phrase("Random bot"),
    "easy": phrase("Easy bot"),
    "medium": phrase("Medium bot"),
    "hard": phrase("Hard bot"),
}


def name_of(thing: str) -> str:
    if thing in DESIGNS:
        return tr("Tile")
    return tr(NAMES[thing]) if thing in NAMES else plain_name(thing)


def noun(thing: str) -> str:
    """Its name within a sentence."""
    return name_of(thing).lower()


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−")
