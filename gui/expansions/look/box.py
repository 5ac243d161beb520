"""An expansion in the lobby and in the rules."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from carcanet.engine import Setup

# Where the lobby lists an expansion.
BIG_BOX, SMALL_BOX, OPENING = SHELVES = ("big box", "small box", "opening")


@dataclass(frozen=True, eq=False, kw_only=True)
class Box:
    title: str = ""
    summary: str = ""
    icon: str = ""
    """A figure, or the id of a tile."""
    shelf: str = SMALL_BOX
    rules: Sequence[str] = ()
    """Paragraphs."""
    rule_pictures: Sequence[str] = ()
    """A figure or tile for each paragraph. Without them the first has the icon."""
    switches: Mapping[str, tuple[str, Mapping[str, str]]] = field(default_factory=dict)
    """Each one's name, and a line for each value."""
    clashes: Mapping[str, str] = field(default_factory=dict)
    """For each expansion that it excludes, a sentence with {one} and {other}."""

    def table_rules(self, setup: Setup) -> Iterable[str]:
        """More that holds at this table, such as the corrections of its revision."""
        return ()
