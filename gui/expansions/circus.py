"""Under the Big Top on screen."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from carcanet.engine import Move, Setup, Spot, State
from carcanet.engine.awards import Award
from carcanet.engine.events import Event, Happened, Scored
from carcanet.engine.grid import AROUND, Cell
from carcanet.expansions.circus import ACROBATS, BIG_TOP, PYRAMID, RINGMASTER, TILES
from gui.board.light import Light
from gui.board.places import Place, Pointer, mark_place, middle_of, spot_place
from gui.board.targets import SPOT, Tool
from gui.board.tokens import Token
from gui.expansions.circus_animals import ANIMALS
from gui.expansions.look import BIG_BOX, Button, Carving, Look, Telling
from gui.i18n import phrase, tr
from gui.words.moment import Moment
from gui.words.names import Player

_RING = """
#38102008          | O .5 .8 9.7 9.5
#fffaea #5a1a10 .4 | O 0 0 9.5 9.5
#d8281e            | M 0 0 L -2.4 -9.1 Q 0 -9.7 2.4 -9.1 Z M 0 0 L 2.4 9.1 Q 0 9.7 -2.4 9.1 Z
                     M 0 0 L 6.7 -6.6 Q 8.4 -4.8 9.1 -2.4 Z M 0 0 L -6.7 6.6 Q -8.4 4.8 -9.1 2.4 Z
                     M 0 0 L 9.1 2.4 Q 8.4 4.8 6.7 6.6 Z M 0 0 L -9.1 -2.4 Q -8.4 -4.8 -6.7 -6.6 Z
#f0cf86 #5a1a10 .4 | O 0 0 7 7
#d8281e #5a1a10 .2 | M 0 -4.8 L 1.3 -1.6 4.6 -1.5 2 .7 2.8 3.9 0 2.1 -2.8 3.9 -2 .7 -4.6 -1.5 -1.3 -1.6 Z
"""
_STAGE = """
#38102008          | O .5 .8 9.7 9.5
#f7c52a #4a3208 .4 | O 0 0 9.5 9.5
#2a55b0 #14285a .3 | O 0 0 8.1 8.1
#ffffff            | O 0 -5.6 1.1 1.1 O -2.7 .1 1.1 1.1 O 2.7 .1 1.1 1.1
- #ffffff .9       | M -2.4 -5 L 0 -4 2.4 -5 M 0 -4 L 0 -2.8 -1.5 -1.2 M 0 -2.8 L 1.5 -1.2
                     M -5 .8 L -2.7 1.8 0 .6 2.7 1.8 5 .8 M -2.7 1.8 L -2.7 3.4 -4 5.4 M -2.7 3.4 L -1.4 5.4
                     M 2.7 1.8 L 2.7 3.4 4 5.4 M 2.7 3.4 L 1.4 5.4
"""
_BIG_TOP = """
- #3a2008 .6       | M 0 -6 L 0 -9.8
#f7c52a #6a4404 .3 | M 0 -9.8 L 3.6 -8.7 0 -7.6 Z
#fffaea #5a1a10 .5 | M -8 0 L 8 0 8.6 7 Q 0 9.6 -8.6 7 Z
#d8281e            | M -7.8 .4 L -5 .4 -5.4 7.6 -8.3 6.8 Z M 7.8 .4 L 5 .4 5.4 7.6 8.3 6.8 Z
#33231a            | M 0 1.4 Q 1 6 3 8.1 L -3 8.1 Q -1 6 0 1.4 Z
#fffaea #5a1a10 .5 | M 0 -7 Q 3 -2.6 9.4 0 Q 0 3 -9.4 0 Q -3 -2.6 0 -7 Z
#d8281e            | M 0 -6.8 L 1.9 1.2 -1.9 1.2 Z M 0 -6.8 Q 3 -2.4 8.8 0 L 5.6 .8 Q 2 -2.6 0 -6.8 Z
                     M 0 -6.8 Q -3 -2.4 -8.8 0 L -5.6 .8 Q -2 -2.6 0 -6.8 Z
"""
_RINGMASTER = """M -2.6 -10 L 2.6 -10 2.4 -6.2 4.8 -6.2 4.8 -5 2.6 -4.8 2.4 -2.6 8 -5.4 9.4 -3.2 4.2 1 7 9
2.2 9 0 6 -2.2 9 -7 9 -4.4 2 -8 2.6 -8.6 .2 -2.4 -2.6 -2.6 -4.8 -4.8 -5 -4.8 -6.2 -2.4 -6.2 Z"""
_TOP_HAT = """
#1a1410 #ffffff .3 | R -2.6 -10 5.2 4 R -4.8 -6.2 9.6 1.3
#ffd84a            | R -2.4 -7.3 4.8 1
"""
_STAR = phrase("Star of the show: {other}, worth {what}")
_IN_A_PYRAMID = (-11 + 6j, 11 + 6j, -17j)


class _Look(Look):
    def table_rules(self, setup: Setup) -> Iterator[str]:
        if setup.revision >= 3 and "bridges" in setup.expansions:
            yield tr("A follower in a castle watches the show from either of its tiles.")

    def explain(self, state: State, move: Move, players: Sequence[Player]) -> str:
        if move.verb == "place" and state.board.segment(move.spot).kind == ACROBATS:
            return tr("Joins the acrobats. Each scores 5, once a pyramid of three is scored or at the end.")
        return ""

    def light(self, light: Light, award: Award, moment: Moment) -> Light:
        board = moment.after.board
        masters = (p.spot.cell for p in light.pieces if (p.owner, p.figure) == (award.player, RINGMASTER))
        if award.source == RINGMASTER and (home := next(masters, None)):
            near = [cell for cell in (home, *board.around(home)) if board.tiles[cell].design.printed in TILES]
            return light._replace(cells=frozenset(near))
        if award.source != "big-top" or not (show := _show_of(award, moment.events)):
            return light
        cells = frozenset((show, *board.around(show)))
        watching = [piece for piece in moment.after.followers(award.player) if piece.spot.cell in cells]
        return light._replace(cells=cells, pieces=tuple(watching))

    def tool_button(self, tool: Tool, colour: str) -> Button:
        return Button(tr("Score a pyramid"), ACROBATS)

    def target(self, state: State, move: Move) -> tuple[str, Place]:
        spot = next(p.spot for p in state.followers(kind=ACROBATS) if p.spot.cell == move.cell)
        return SPOT, spot_place(state, spot)

    def stand(self, state: State, spot: Spot, figure: str, rank: int, crowd: int) -> Place | None:
        if state.board.segment(spot).kind != ACROBATS or crowd == 1:
            return None
        return spot_place(state, spot) + _IN_A_PYRAMID[rank % PYRAMID]

    def tokens(self, state: State, colours: Sequence[str], standing: Sequence[Token]) -> Iterator[Token]:
        if (cell := state[BIG_TOP]) is not None:
            yield Token(
                "big-top", "big-top", mark_place(state, cell, "circus") + -6j, 50, layer=-1, slow=True
            )

    def telling(self, event: Happened, players: Sequence[Player]) -> Telling | None:
        if event.what != "animal":
            return None
        animal = ANIMALS[event.detail]
        return Telling(_STAR, animal.picture, event.detail, tr(animal.name))

    def journey(self, event: Happened, latest: Cell) -> tuple[Place, Token] | None:
        """The animal comes out of the tent."""
        if event.what != "animal" or event.cell is None:
            return None
        ring = middle_of(event.cell)
        return ring, Token(event, ANIMALS[event.detail].picture, ring + -55j, 84, slow=True)

    def caption(self, state: State, pointer: Pointer) -> str:
        if _is_at_big_top(state, pointer):
            return tr("Big top · when it moves on, every follower here or next to it scores")
        spot = pointer.spot
        if spot is not None and state.board.segment(spot).kind == ACROBATS:
            return tr("Acrobats · three make a pyramid, and each scores 5")
        return ""

    def reach(self, state: State, pointer: Pointer | None) -> Iterable[Cell]:
        cell = state[BIG_TOP]
        return (cell, *AROUND[cell]) if cell and pointer and _is_at_big_top(state, pointer) else ()


def _show_of(award: Award, events: Sequence[Event]) -> Cell | None:
    """Where it was earned. The last tile's show and the game's last one can come of one move."""
    earlier = takewhile(lambda event: not (isinstance(event, Scored) and event.award is award), events)
    shows = [e.cell for e in earlier if isinstance(e, Happened) and e.what == "animal"]
    return shows[-1] if shows else None


def _is_at_big_top(state: State, pointer: Pointer) -> bool:
    return pointer.cell == state[BIG_TOP] and pointer.mark == "circus"


LOOK = _Look(
    title=phrase("Under the Big Top"),
    summary=phrase("A travelling circus, acrobats and a ringmaster."),
    icon="big-top",
    shelf=BIG_BOX,
    rules=(
        phrase(
            "The big top moves to each new circus tile. As it leaves, and at the end, an animal worth 1 to 7 "
            "is drawn, and every follower on or next to its tile scores that much."
        ),
        phrase(
            "A follower may join the acrobats on or next to your tile. Three make a pyramid, which anyone "
            "may score instead of placing a figure: 5 for each acrobat. "
            "At the end each acrobat scores 5, in a pyramid or not."
        ),
        phrase(
            "Your ringmaster is a follower. When his feature is scored, he earns 2 for each circus or "
            "acrobats' tile on or next to his own."
        ),
    ),
    rule_pictures=("big-top", "circus/FFRR", RINGMASTER),
    names={"big-top": phrase("Big top"), ACROBATS: phrase("Acrobats"), RINGMASTER: phrase("Ringmaster")},
    marks={
        "circus": phrase("Circus: the big top is scored, and comes here."),
        ACROBATS: phrase("Acrobats: room for three followers, who score 5 each."),
    },
    marks_of={"big-top": ["circus"]},
    pictures={"circus": _RING, ACROBATS: _STAGE, "big-top": _BIG_TOP}
    | {a.picture: a.sprite for a in ANIMALS.values()},
    carvings={RINGMASTER: Carving(_RINGMASTER, 1.6j, 1.1, _TOP_HAT)},
    radii={"circus": 18, ACROBATS: 18},
    moves={"pyramid": (phrase("{who} scored a pyramid"), ACROBATS)},
    happenings={
        "animal": (_STAR, "big-top"),
        "big top": (phrase("The big top came to a new tile"), "big-top"),
    },
    counted={
        "audience": (phrase("1 follower"), phrase("{count} followers")),
        ACROBATS: (phrase("1 acrobat"), phrase("{count} acrobats")),
        "shows": (phrase("1 tile"), phrase("{count} tiles")),
    },
    cards=["animal"],
    targeted=["pyramid"],
    waiting_tools=["pyramid"],
    places={ACROBATS: phrase("{who} added a {what} to the acrobats")},
    explanations={
        RINGMASTER: phrase("A follower who also earns 2 for each circus or acrobats' tile near him."),
        "pyramid": phrase("Its three acrobats score 5 each for their owners, and come home."),
    },
    tool_prompts={"pyramid": phrase("{who}, choose the pyramid to score")},
    paragraphs={"pyramid": 1, RINGMASTER: 2},
)
