"""The Flier on screen."""

from collections.abc import Iterator, Sequence

from carcanet.engine import Cell, Move, State
from carcanet.engine.events import Happened
from carcanet.expansions.flier import flight_path, landings
from gui.board.curves import TILE
from gui.board.drawings import Drawing, Stamp
from gui.board.places import Place, Pointer, middle_of
from gui.board.tokens import Token
from gui.expansions.look import Button, Look
from gui.expansions.vocabulary import name_of
from gui.i18n import phrase, tr
from gui.words.names import Player

_FRAME = (
    "M 5 14 C 5 9 9 5 14 5 L 86 5 C 91 5 95 9 95 14 L 95 86 C 95 91 91 95 86 95 L 14 95 C 9 95 5 91 5 86 Z"
)
_CROSS = "M 48 48 L 78 78 M 48 78 L 78 48"


class _Look(Look):
    def traces(self, state: State, trail: Sequence[Cell]) -> Iterator[Drawing]:
        figures = _flying(state)
        for distance, cell in enumerate(flight_path(state) if figures else (), 1):
            lands = any(landings(state, figure, cell) for figure in figures)
            yield Drawing(middle_of(cell), TILE, tuple(_die(distance, lands)))

    def caption(self, state: State, pointer: Pointer) -> str:
        figures = _flying(state)
        if not figures or (cell := pointer.cell) not in (path := flight_path(state)):
            return ""
        if any(landings(state, figure, cell) for figure in figures):
            return tr("On a roll of {number} the flier lands here", number=path.index(cell) + 1)
        return tr("On a roll of {number} the flier cannot land, and comes home", number=path.index(cell) + 1)

    def button(self, state: State, move: Move, players: Sequence[Player]) -> Button | None:
        if move.verb != "fly":
            return None
        what, path = name_of(move.what), flight_path(state)
        if rolls := sum(bool(landings(state, move.what, cell)) for cell in path):
            return Button(
                tr("Fly: {what} · lands {rolls} in {all}", what=what, rolls=rolls, all=len(path)), "flier"
            )
        return Button(
            tr("Fly: {what} · cannot land", what=what),
            "flier",
            None,
            tr(
                "A die would send it along the arrow, but no roll has a place to land, so it would "
                "only come home."
            ),
        )

    def journey(self, event: Happened, latest: Cell) -> tuple[Place, Token] | None:
        if event.what != "flight" or event.cell is None:
            return None
        return middle_of(latest), Token(event, "flier", middle_of(event.cell), 60)


def _flying(state: State) -> list[str]:
    """The figures that could take off now."""
    return [move.what for move in state.decision.moves if move.verb == "fly"] if state.decision else []


def _die(pips: int, lands: bool) -> Iterator[Stamp]:
    """Where one roll would end: a frame, and the die in its corner, crossed out if nothing can land."""
    colour, dashes = ("#1f8a52", "") if lands else ("#c22a1a", "9 7")
    yield Stamp(f"- #ffffff 6 | {_FRAME}\n- {colour} 3.5 {dashes} | {_FRAME}")
    yield Stamp(f"#ffffff {colour} 1.6 | R -8 -8 16 16", 22 + 22j, 18)
    for pip in range(pips):
        yield Stamp("#1a1410 | O 0 0 9 9", (22 + (pip - (pips - 1) / 2) * 7.5) * (1 + 1j), 3.4)
    if not lands:
        yield Stamp(f"- #ffffff 10 | {_CROSS}\n- {colour} 6 | {_CROSS}")


LOOK = _Look(
    title=phrase("Flier"),
    summary=phrase("Fly a follower onto a feature, even an occupied one."),
    icon="flier",
    rules=(
        phrase(
            "A follower may fly 1 to 3 tiles along the arrow, as a die decides. It lands on an unfinished "
            "road, city or monastery, occupied or not, or else comes home."
        ),
    ),
    prompts={"land": (phrase("{who}, choose where to land"), phrase("{who} is landing"))},
    moves={"fly": (phrase("{who} took to the air"), "flier")},
    happenings={
        "flight": (phrase("{who} rolled a {what}"), "flier"),
        "no landing": (phrase("{who}'s flier found nowhere to land"), "flier"),
    },
    marks={"flight": phrase("Flying machine: a follower may fly along the arrow.")},
    cards=["flight", "no landing"],
    about_the_card=["land"],
    occasions={"land": phrase("The die has chosen this tile. You may land where others stand.")},
    accepting={"land": (phrase("Land"), "flier")},
    explanations={
        "fly": phrase("A die sends it 1 to 3 tiles along the arrow, even onto an occupied feature.")
    },
    answers={"land": phrase("Your figure lands there, and counts for the majority.")},
)
