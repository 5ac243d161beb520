"""The name of each expansion and switch, and a line that explains it."""

from collections.abc import Mapping

from carcanet.engine import Setup
from carcanet.expansions import SWITCHES
from gui.expansions import Gathered, plain_name
from gui.i18n import phrase, tr
from gui.words.names import name_of

# Its name, its line, and the figure or tile that stands for it.
EXPANSION_WORDS = Gathered(lambda look: {look.name: (look.title, look.summary, look.icon)})
PRESET_WORDS = {"house": phrase("House rules"), "published": phrase("Published rules")}
VALUE_WORDS = {
    "house": phrase("House"),
    "published": phrase("Published"),
    "on": phrase("On"),
    "off": phrase("Off"),
}
# Its name, and a line for each value.
SWITCH_WORDS: Gathered[tuple[str, Mapping[str, str]]] = Gathered(
    lambda look: look.switches,
    {
        "farmers": (
            phrase("Farmers"),
            {
                "on": phrase("Followers may lie in fields."),
                "off": phrase("No follower or pig goes in a field."),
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
    },
)


def switch_title(name: str) -> str:
    return tr(SWITCH_WORDS[name][0]) if name in SWITCH_WORDS else plain_name(name)


def value_title(value: str) -> str:
    return tr(VALUE_WORDS[value]) if value in VALUE_WORDS else name_of(value)


def switch_line(setup: Setup, name: str) -> str:
    """What a switch's value means."""
    value = setup.value(SWITCHES[name])
    lines = SWITCH_WORDS[name][1] if name in SWITCH_WORDS else {}
    return (
        tr(lines[value])
        if value in lines
        else tr("{what}: {sum}", what=switch_title(name), sum=value_title(value))
    )
