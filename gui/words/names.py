"""The players' words for the things of the base game. `gui.expansions.vocabulary` adds the looks'."""

from typing import Protocol

from gui.i18n import phrase


class Player(Protocol):
    """A seat of a table or of a record."""

    @property
    def name(self) -> str: ...

    @property
    def colour(self) -> str: ...


BASE_NAMES = {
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
}
BOTS = {
    "random": phrase("Random bot"),
    "easy": phrase("Easy bot"),
    "novice": phrase("Novice bot"),
    "casual": phrase("Casual bot"),
    "steady": phrase("Steady bot"),
    "medium": phrase("Medium bot"),
    "hard": phrase("Hard bot"),
    "expert": phrase("Expert bot"),
}
# How each plays, for somebody who is choosing an opponent.
BOT_NOTES = {
    "random": phrase("Plays any legal move."),
    "easy": phrase("Takes the points that it sees. For a first game."),
    "novice": phrase("Has a plan, and often loses sight of it."),
    "casual": phrase("Plays sensibly, with a slip now and then."),
    "steady": phrase("Seldom slips. For players who know the game."),
    "medium": phrase("Weighs the whole board, but does not look ahead."),
    "hard": phrase("Looks ahead to what you could do with the next tile."),
    "expert": phrase("The strongest: it thinks longest, and plays to win."),
}


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−")
