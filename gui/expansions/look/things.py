"""What an expansion's things are called, and what they do."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from carcanet.engine import Design, State


@dataclass(frozen=True, eq=False, kw_only=True)
class Things:
    names: Mapping[str, str] = field(default_factory=dict)
    """Of figures, tokens, the sources of awards, and the words in moves and switches."""
    effects: Mapping[str, str] = field(default_factory=dict)
    """What each of its cards or events does."""
    marks: Mapping[str, str] = field(default_factory=dict)
    """What each mark on a drawn tile means."""
    marks_of: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For an optional part, the marks that mean nothing without it, if not just the one of its name."""

    def remark(self, state: State, design: Design) -> str:
        """What to say of the drawn tile that its `marks` do not."""
        return ""

    def idle_marks(self, state: State) -> Iterable[str]:
        """Those of its `marks` that would do nothing if the tile were laid now."""
        return ()
