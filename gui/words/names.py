"""The players' words for the things in the game."""

from typing import Protocol

from gui.i18n import phrase, tr


class Player(Protocol):
    """A seat of a table or of a record."""

    @property
    def name(self) -> str: ...

    @property
    def colour(self) -> str: ...


NAMES = {
    "red": phrase("Red"),
    "blue": phrase("Blue"),
    "green": phrase("Green"),
    "yellow": phrase("Yellow"),
    "black": phrase("Black"),
    "purple": phrase("Purple"),
    "follower": phrase("Follower"),
    "big": phrase("Big follower"),
    "builder": phrase("Builder"),
    "pig": phrase("Pig"),
    "shepherd": phrase("Shepherd"),
    "robber": phrase("Robber"),
    "counter": phrase("Counter"),
    "messenger": phrase("Messenger"),
    "fairy": phrase("Fairy"),
    "princess": phrase("Princess"),
    "mage": phrase("Mage"),
    "witch": phrase("Witch"),
    "blank": phrase("Blank"),
    "wine": phrase("Wine"),
    "grain": phrase("Grain"),
    "cloth": phrase("Cloth"),
    "gold": phrase("Ingots"),
    "sheep": phrase("Sheep"),
    "city": phrase("City"),
    "road": phrase("Road"),
    "field": phrase("Field"),
    "monastery": phrase("Monastery"),
    "river": phrase("Water"),
    "goods": phrase("Goods"),
    "flock": phrase("Flock"),
    "message": phrase("Message"),
    "wheel": phrase("Wheel of Fortune"),
    "fortune": phrase("Fortune"),
    "tax": phrase("Tax"),
    "famine": phrase("Famine"),
    "storm": phrase("Storm"),
    "inquisition": phrase("Inquisition"),
    "plague": phrase("Plague"),
    "shields": phrase("Shields"),
    "knights": phrase("Knights"),
    "farmers": phrase("Farmers"),
    "smallest-road": phrase("Smallest road"),
    "smallest-city": phrase("Smallest city"),
    "smallest-monastery": phrase("Smallest monastery"),
    "another-tile": phrase("Another tile"),
    "score-and-return": phrase("Score and return"),
    "N": phrase("north"),
    "E": phrase("east"),
    "S": phrase("south"),
    "W": phrase("west"),
}
BOTS = {
    "random": phrase("Random bot"),
    "easy": phrase("Easy bot"),
    "medium": phrase("Medium bot"),
    "hard": phrase("Hard bot"),
}


def name_of(thing: str) -> str:
    return tr(NAMES[thing])


def noun(thing: str) -> str:
    """Its name within a sentence."""
    return name_of(thing).lower()
