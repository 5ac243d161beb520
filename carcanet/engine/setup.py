"""What a table agrees on before the game."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

# The latest revision of the rules. Every earlier one can still be played.
RULES_VERSION = 3
FIRST_REVISION = 1
MIN_PLAYERS, MAX_PLAYERS = 2, 6
COLOURS = ("red", "blue", "green", "yellow", "black", "purple")
HOUSE, PUBLISHED = PRESETS = ("house", "published")
ON, OFF = "on", "off"
ALL_RULES = "rules"


class SetupError(ValueError):
    """No game can be played with this set-up."""


class Clash(SetupError):
    """A switch's value cannot be played with one part of an expansion."""

    def __init__(self, switch: str, value: str, expansion: str, part: str) -> None:
        super().__init__(f"{switch}={value} cannot be played with a {part}; set {expansion}.{part}=off")
        self.switch, self.value, self.part = switch, value, part


class Switch(NamedTuple):
    """A rule that a table can choose, with its value under each preset."""

    name: str
    values: tuple[str, ...]
    house: str
    published: str

    @staticmethod
    def by_preset(name: str) -> "Switch":
        """A switch whose two values are named after the presets."""
        return Switch(name, PRESETS, HOUSE, PUBLISHED)

    @staticmethod
    def on_part(expansion: str, part: str) -> "Switch":
        """Off, it leaves out one part of an expansion; or, for ALL_RULES, all but its tiles."""
        return Switch(f"{expansion}.{part}", (ON, OFF), ON, ON)

    def under(self, preset: str) -> str:
        return self.house if preset == HOUSE else self.published


@dataclass(frozen=True, slots=True)
class Setup:
    """Made by `carcanet.expansions.make_setup`, which checks it and puts it in a fixed order."""

    expansions: tuple[str, ...] = ()
    preset: str = HOUSE
    switches: tuple[tuple[str, str], ...] = ()
    """Only those that differ from the preset."""
    revision: int = FIRST_REVISION
    """Which corrections of the rules hold."""
    tiles: int | None = None
    """The game ends once this many have been drawn. None for the whole deck."""
    seating: tuple[str, ...] = ()
    """In a game with switches for single seats: the colours in order of play, unless as in COLOURS."""

    def colour_of(self, player: int) -> str:
        """Which colour's switches hold for a player."""
        return (self.seating or COLOURS)[player]

    def value(self, switch: Switch) -> str:
        return dict(self.switches).get(switch.name, switch.under(self.preset))

    def to_data(self) -> Mapping[str, object]:
        data = {"expansions": list(self.expansions), "preset": self.preset, "switches": dict(self.switches)}
        # Left out at their defaults, as in stored games: a set-up is part of every digest.
        revision = self.revision if self.revision != FIRST_REVISION else None
        added = {"revision": revision, "tiles": self.tiles, "seating": list(self.seating) or None}
        return {**data, **{name: value for name, value in added.items() if value is not None}}

    def __str__(self) -> str:
        words = [",".join(self.expansions) or "base", self.preset]
        words += [f"{name}={value}" for name, value in self.switches]
        return " ".join([*words, f"{self.tiles} tiles"] if self.tiles else words)
