"""The name of each expansion and switch, and a line that explains it."""

from collections.abc import Mapping

from carcanet.engine import Setup
from carcanet.engine.setup import ALL_RULES, ON, Clash
from carcanet.expansions import EXPANSIONS, SWITCHES
from carcanet.expansions.catalogue import PART_SWITCHES
from carcanet.expansions.seats import SEAT_SWITCHES
from gui.expansions import Gathered, plain_name
from gui.expansions.look import BIG_BOX, OPENING, SMALL_BOX
from gui.expansions.seats import KIND_WORDS
from gui.expansions.vocabulary import name_of
from gui.i18n import phrase, tr

_MAX_CHANGES_LISTED = 5
# Its name, its line, and the figure or tile that stands for it.
EXPANSION_WORDS = Gathered(
    lambda look: {look.name: (look.title, look.summary, look.icon)} if look.name in EXPANSIONS else {}
)
PRESET_WORDS = {"house": phrase("House rules"), "published": phrase("Published rules")}
SHELF_WORDS = {
    BIG_BOX: phrase("Big boxes"),
    SMALL_BOX: phrase("Small ones"),
    OPENING: phrase("Rivers and other starts"),
}
VALUE_WORDS = {
    "house": phrase("House"),
    "published": phrase("Published"),
    "on": phrase("On"),
    "off": phrase("Off"),
    "purist": phrase("Purist"),
    "sum": phrase("Add up"),
    "lower": phrase("Lower score"),
    "current": phrase("Current"),
    "first": phrase("First edition"),
    "may": phrase("Optional"),
    "must": phrase("Compulsory"),
    "before": phrase("Before scoring"),
    "after": phrase("After scoring"),
    "table": phrase("As the table"),
    "anyone": phrase("By lot"),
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
        "base_sets": (
            phrase("Base sets"),
            {"1": phrase("The base game's 72 tiles."), "2": phrase("The base game's tiles twice over.")},
        ),
        "small_city": (
            phrase("City of two tiles"),
            {"4": phrase("It pays 4, like any city."), "2": phrase("It pays only 2, and 1 a shield.")},
        ),
        "followers": (
            phrase("Followers"),
            dict.fromkeys(
                SWITCHES["followers"].values, phrase("Ordinary followers for each player: {count}.")
            ),
        ),
        "hand": (
            phrase("Hand of tiles"),
            {
                "off": phrase("Draw a tile when your turn begins."),
                "1": phrase("Hold your next tile, face up, and plan while you wait."),
                **dict.fromkeys("23", phrase("Hold {count} tiles, face up, and lay one of them.")),
            },
        ),
        "teams": (
            phrase("Teams"),
            {
                "off": phrase("Everyone plays alone."),
                "sum": phrase("Four or six play in pairs. A pair has the sum of its two scores."),
                "lower": phrase(
                    "Four or six play in pairs. A pair has the lower of its two scores, and the higher "
                    "breaks a tie."
                ),
            },
        ),
        "fields": (
            phrase("Scoring of fields"),
            {
                "current": phrase("Each field pays 3 for each completed city along it."),
                "first": phrase(
                    "Each completed city pays 4, once, to the most farmers in all the fields along it."
                ),
            },
        ),
        "aids": (
            phrase("Aids"),
            {
                "on": phrase("Show values, farms, the tiles left and the score if it ended now."),
                "off": phrase("Nothing is counted for you."),
                "purist": phrase("Nothing is counted, and the cells where a tile fits are not marked."),
            },
        ),
        "take_backs": (
            phrase("Take-backs"),
            {
                "on": phrase("A turn can be taken back if everyone agrees."),
                "off": phrase("A confirmed move is final."),
            },
        ),
        "hints": (
            phrase("Hints"),
            {"on": phrase("Anyone may ask for a suggested move."), "off": phrase("No suggested moves.")},
        ),
    },
)


def switch_title(name: str) -> str:
    if name in SEAT_SWITCHES:
        kind, _, colour = name.partition(".")
        return f"{tr(KIND_WORDS[kind])} ({name_of(colour)})"
    if name in PART_SWITCHES:
        part = name.partition(".")[2]
        return tr("Its rules") if part == ALL_RULES else name_of(part)
    return tr(SWITCH_WORDS[name][0]) if name in SWITCH_WORDS else plain_name(name)


def value_title(value: str) -> str:
    return tr(VALUE_WORDS[value]) if value in VALUE_WORDS else name_of(value)


def switch_line(setup: Setup, name: str) -> str:
    """What a switch's value means."""
    value = setup.value(SWITCHES.get(name) or SEAT_SWITCHES[name])
    if name in PART_SWITCHES and value != ON:
        only_tiles = name.endswith(f".{ALL_RULES}")
        return (
            tr("Only its tiles are used.") if only_tiles else tr("Left out: {what}", what=switch_title(name))
        )
    lines = SWITCH_WORDS[name][1] if name in SWITCH_WORDS else {}
    return (
        tr(lines[value], count=value)
        if value in lines
        else tr("{what}: {sum}", what=switch_title(name), sum=value_title(value))
    )


def clash_line(clash: Clash) -> str:
    return tr(
        "“{rule}” cannot be played with this part: {what}. Leave out one of the two, under Variants.",
        rule=tr("{what}: {sum}", what=switch_title(clash.switch), sum=value_title(clash.value)),
        what=name_of(clash.part),
    )


def rules_title(setup: Setup) -> str:
    """A preset is named only if every switch is as it has it."""
    return tr("Custom rules") if setup.switches else tr(PRESET_WORDS[setup.preset])


def changed_rules(setup: Setup) -> str:
    """Each switch that differs from the preset, in a few words."""
    changes = []
    for name, value in setup.switches[:_MAX_CHANGES_LISTED]:
        title = switch_title(name)
        if name in PART_SWITCHES:
            title = f"{tr(EXPANSION_WORDS[name.partition('.')[0]][0])} ({title})"
        changes.append(tr("{what}: {sum}", what=title, sum=value_title(value)))
    if more := len(setup.switches) - len(changes):
        changes.append(tr("and {count} more", count=more))
    return tr("Changed rules – {changes}", changes=" · ".join(changes))
