"""What an expansion tells a screen, in a module for each job. What it leaves out has a plain fallback."""

from dataclasses import dataclass, fields

from gui.expansions.look.box import BIG_BOX, OPENING, SHELVES, SMALL_BOX, Box
from gui.expansions.look.choices import Button, Choices
from gui.expansions.look.history import History, Telling
from gui.expansions.look.on_board import OnBoard
from gui.expansions.look.pictures import Carving, Pictures
from gui.expansions.look.questions import Exhibit, Questions, Stage
from gui.expansions.look.scores import Scores
from gui.expansions.look.things import Things

__all__ = [
    "BIG_BOX",
    "OPENING",
    "SHELVES",
    "SMALL_BOX",
    "Button",
    "Carving",
    "Exhibit",
    "Look",
    "Stage",
    "Telling",
]


@dataclass(frozen=True, eq=False, kw_only=True)
class Look(Box, Pictures, Questions, Choices, OnBoard, Scores, History, Things):
    """Phrases in its tables are marked with `phrase`, and translated when shown. Hooks use `tr`."""

    name: str = ""
    """Filled in from the name of its module."""

    def __init_subclass__(cls) -> None:
        """Refuses a hook that nothing would ever call."""
        known = {*dir(Look), *(field.name for field in fields(Look))}
        methods = [name for name in dir(cls) if not name.startswith("_") and callable(getattr(cls, name))]
        if unknown := [name for name in methods if name not in known]:
            raise TypeError(
                f"{cls.__module__}: a Look has no hook named {' or '.join(unknown)}. "
                "The hooks are in gui/expansions/look/; begin the name of any other method with _."
            )
