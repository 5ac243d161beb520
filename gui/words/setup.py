"""The name of each expansion and switch, and a line that explains it."""

from gui.i18n import phrase

# Its name, its line, and the figure or tile that stands for it.
EXPANSION_WORDS = {
    "inns": (
        phrase("Inns & Cathedrals"),
        phrase("A big follower, and roads and cities that pay more or nothing."),
        "big",
    ),
    "traders": (
        phrase("Traders & Builders"),
        phrase("Extra tiles, richer fields, and goods to collect."),
        "pig",
    ),
    "dragon": (
        phrase("Princess & Dragon"),
        phrase("A dragon eats figures; the fairy guards and rewards them."),
        "dragon",
    ),
    "flier": (phrase("Flier"), phrase("Fly a follower onto a feature, even an occupied one."), "flier"),
    "messages": (
        phrase("Messages"),
        phrase("Land a counter on a multiple of 5 to draw a message."),
        "message",
    ),
    "ferries": (
        phrase("Ferries"),
        phrase("Ferries join roads across lakes, and can be turned."),
        "ferries/FRRR",
    ),
    "gold": (phrase("Gold"), phrase("Complete features to win the ingots on their tiles."), "gold"),
    "mage": (phrase("Mage & Witch"), phrase("The mage adds to a road or city; the witch halves it."), "mage"),
    "robbers": (phrase("Robbers"), phrase("Score half of an opponent's next award."), "robber"),
    "circles": (
        phrase("Crop circles"),
        phrase("Everyone adds a follower, or takes one home."),
        "circle-road",
    ),
    "blank": (phrase("Blank tile"), phrase("Once a game, fill a hole instead of drawing."), "blank"),
    "sheep": (phrase("Hills & Sheep"), phrase("Grow a flock and dodge the wolf; hills break ties."), "sheep"),
    "wheel": (
        phrase("Wheel of Fortune"),
        phrase("Numbered tiles bring events that touch everyone."),
        "wheel-pig",
    ),
    "river": (phrase("River"), phrase("Open the game by laying a river."), "river/FFWW"),
}
PRESET_WORDS = {"house": phrase("House rules"), "published": phrase("Published rules")}
VALUE_WORDS = {
    "house": phrase("House"),
    "published": phrase("Published"),
    "on": phrase("On"),
    "off": phrase("Off"),
}
# Its name, and a line for each value.
SWITCH_WORDS = {
    "farmers": (
        phrase("Farmers"),
        {"on": phrase("Followers may lie in fields."), "off": phrase("No follower or pig goes in a field.")},
    ),
    "fairy": (
        phrase("Fairy"),
        {
            "house": phrase("She moves to any tile, and favours every follower on it."),
            "published": phrase("She moves beside one follower of yours, and favours only that one."),
        },
    ),
    "messages": (
        phrase("Messages"),
        {
            "house": phrase("Anyone may draw. Only roads, cities and monasteries move the messenger."),
            "published": phrase(
                "Only the active player draws. Any award moves the messenger. "
                "Score and return needs the majority."
            ),
        },
    ),
    "message_seal": (
        phrase("Message seal"),
        {
            "on": phrase("You may take 2 points instead of a message."),
            "off": phrase("A drawn message must be carried out."),
        },
    ),
    "messenger": (
        phrase("Messenger"),
        {"on": phrase("Everyone has two counters."), "off": phrase("Everyone has one counter.")},
    ),
    "wizards": (
        phrase("Mage & Witch"),
        {
            "house": phrase("Moved after the action, and only to a feature with a follower."),
            "published": phrase("Moved before the action, to any unfinished road or city."),
        },
    ),
    "robbers": (
        phrase("Robbers"),
        {
            "house": phrase("Everyone may set one. Only completed features can be robbed."),
            "published": phrase("Two players set one. Any award can be robbed; one left out scores 3."),
        },
    ),
    "circles": (
        phrase("Crop circles"),
        {
            "house": phrase("The active player goes first, and adding is compulsory."),
            "published": phrase("The active player goes last, and adding is optional."),
        },
    ),
    "aids": (
        phrase("Aids"),
        {
            "on": phrase("Show values, farms, the tiles left and the score if it ended now."),
            "off": phrase("Nothing is counted for you."),
        },
    ),
    "hints": (
        phrase("Hints"),
        {"on": phrase("Anyone may ask for a suggested move."), "off": phrase("No suggested moves.")},
    ),
}
