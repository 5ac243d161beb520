"""All that the page shows, as plain data. `static/types.js` says the same to the page's type checker.

A picture is the name under which `Pictures` serves it. A point is in the board's units, a tile being 100.
"""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Button:
    id: str
    """What the page sends back. Empty if it cannot be pressed now."""
    label: str
    picture: str = ""
    note: str = ""
    selected: bool = False
    question: str = ""
    """The page asks this first, with the label for a yes. Whatever reaches the table has one."""
    role: str = ""
    """"small" for one of many, "closed" for one that only says why it cannot be chosen, or "dial"."""


# Its picture, middle, side and opacity, and by how much it may grow on a distant board.
Sprite = tuple[str, float, float, float, float, float]
# Left, top, right and bottom.
Box = tuple[float, float, float, float]


@dataclass(frozen=True)
class Figure:
    """A small board among words."""

    sprites: list[Sprite]
    box: Box


@dataclass(frozen=True)
class Row:
    text: str = ""
    role: str = ""
    """"heading", "strong", "muted", "warning", or "chips" for buttons that only show something."""
    picture: str = ""
    note: str = ""
    value: str = ""
    """A number at its end."""
    id: str = ""
    """What a tap on it sends back."""
    buttons: list[Button] = field(default_factory=list)
    figure: Figure | None = None


@dataclass(frozen=True)
class Aim:
    """A target on the board."""

    id: str
    label: str
    x: float
    y: float
    is_cell: bool


@dataclass(frozen=True)
class Board:
    sprites: list[Sprite]
    box: Box
    aims: list[Aim]
    focus: Box | None
    """To be brought into view whenever it changes, even if the player has looked elsewhere."""
    turning: Aim | None = None
    """The tile on trial, which a tap turns."""


@dataclass(frozen=True)
class Team:
    colour: str
    """The partner's."""
    score: int


@dataclass(frozen=True)
class Player:
    name: str
    colour: str
    """As CSS."""
    picture: str
    score: int
    followers: int
    deciding: bool
    is_you: bool
    status: str
    team: Team | None


@dataclass(frozen=True)
class Clock:
    seconds: float
    running: bool


@dataclass(frozen=True)
class Prompt:
    heading: str = ""
    detail: str = ""
    picture: str = ""
    """The turn's tile."""
    rule: Button | None = None


@dataclass(frozen=True)
class Form:
    """For a name and a colour."""

    name: str
    most_letters: int
    colours: list[Button]
    submit: str


@dataclass(frozen=True)
class Sheet:
    """A list over the board."""

    title: str
    rows: list[Row]
    close: str


@dataclass(frozen=True)
class Page:
    """Only the fields that have changed are sent."""

    prompt: Prompt = Prompt()
    your_turn: bool = False
    calls: int = 0
    """Goes up whenever the player should be called with a sound."""
    form: Form | None = None
    rows: list[Row] = field(default_factory=list)
    """In place of a board, or beside it."""
    board: Board | None = None
    players: list[Player] = field(default_factory=list)
    tiles_left: str = ""
    clock: Clock | None = None
    notices: list[Row] = field(default_factory=list)
    stage: Row | None = None
    choices: list[Button] = field(default_factory=list)
    handles: dict[str, Button] = field(default_factory=dict)
    """By their places: "back", "rotate" and "confirm"."""
    tools: dict[str, Button] = field(default_factory=dict)
    """By their places: "menu", "history", "fit", "players" and "hint"."""
    caption: Row | None = None
    sheet: Sheet | None = None
