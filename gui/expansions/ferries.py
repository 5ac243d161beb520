"""Ferries on screen."""

from collections.abc import Iterator, Sequence

from carcanet.engine import Design, Move, State
from carcanet.engine.events import Event
from carcanet.engine.grid import COMPASS, SIDES, Cell, Spot
from carcanet.engine.tiles import ROAD
from carcanet.expansions.ferries import ferries
from gui.board.curves import CENTRE, TILE
from gui.board.drawings import Drawing, Stamp
from gui.board.light import light_feature
from gui.board.places import (
    OnMark,
    Place,
)
from gui.expansions.look import Look, Telling
from gui.expansions.vocabulary import name_of
from gui.i18n import phrase, tr
from gui.words.moment import Moment
from gui.words.names import Player

ROUTE = "route"
# Where on its lake each route is offered: a bend in the corner that it cuts off.
_ROUTE_POINTS = {
    "NE": 78 + 22j,
    "ES": 78 + 78j,
    "SW": 22 + 78j,
    "NW": 22 + 22j,
    "NS": 37 + 50j,
    "EW": 63 + 50j,
}
# From the middle of a lake to its jetties.
_JETTY = 18


class _Look(Look):
    def explain(self, state: State, move: Move, players: Sequence[Player]) -> str:
        is_unset = move.cell == state.new_tile("lake") and move.cell not in state.board.links
        if move.verb == "place" and is_unset and state.board.segment(move.spot).kind == ROAD:
            return tr("Claims this road. Where it ends depends on the ferry, which you set next.")
        if move.verb != "ferry":
            return ""
        one, other = map(name_of, move.what)
        return tr(
            "The ferry joins the roads to the {one} and the {other}. Any other ends at the lake.",
            one=one,
            other=other,
        )

    def retelling(self, news: Move | Event, moment: Moment, players: Sequence[Player]) -> Telling | None:
        if not isinstance(news, Move) or news.verb != "ferry" or news.cell is None:
            return None
        text = phrase("{who} turned a ferry") if moment.asked == "turn-ferry" else phrase("{who} set a ferry")
        road = light_feature(moment.after, Spot(news.cell, moment.after.board.links[news.cell][0]))
        return Telling(text, "ferries/FRRR", light=road)

    def target(self, state: State, move: Move) -> tuple[str, Place]:
        assert move.cell is not None
        return ROUTE, Place(move.cell, _ROUTE_POINTS[move.what])

    def target_drawing(self, move: Move, place: Place) -> Drawing:
        one, other = (_numbers(38 * complex(*COMPASS[side])) for side in move.what)
        plank = f"M {one} Q 0 0 {other}"
        sprite = f"#3f97dc #1a1410 7 | O 0 0 44 44\n- #1a1410 26 | {plank}\n- #fbe9bd 17 | {plank}"
        return Drawing(place, 26, (Stamp(sprite, CENTRE),))

    def preview(self, state: State, move: Move) -> Drawing:
        assert move.cell is not None
        tile = state.board.tiles[move.cell]
        return ferry(move.cell, tile.design, tile.turns, move.what)

    def land(self, state: State) -> Iterator[Drawing]:
        for cell, route in ferries(state.board).items():
            tile = state.board.tiles[cell]
            yield ferry(cell, tile.design, tile.turns, route)


def ferry(cell: Cell, design: Design, turns: int, route: str) -> Drawing:
    """The ferry of a lake tile, joining the roads at two board sides such as "NE"."""
    ends = [side for side, letter in zip(SIDES, design.turned_sides(turns), strict=True) if letter == "R"]
    if "lake" not in design.marks or len(route) != 2 or len(set(route) & set(ends)) != 2:
        raise ValueError(f"{design.id} turned {turns} has no ferry route {route!r}")
    a, b = (_JETTY * complex(*COMPASS[side]) for side in route)
    path = f"M {_numbers(a)} C {_numbers(a * 0.35, b * 0.35, b)}"
    planks = "\n".join(
        f"- {line} | {path}" for line in ("#4a2c14 10", "#fbe9bd 7.6", "#c79a5a 7.6 .6 2.6 flat")
    )
    layers = (Stamp(f"- #60102040 10 | {path}", CENTRE + 0.8 + 1.4j), Stamp(planks, CENTRE))
    return Drawing(Place(cell, 0j, OnMark(design.printed, turns, "lake")), TILE, layers)


def _numbers(*points: complex) -> str:
    return " ".join(f"{point.real:g} {point.imag:g}" for point in points)


LOOK = _Look(
    title=phrase("Ferries"),
    summary=phrase("Ferries join roads across lakes, and can be turned."),
    icon="ferries/FRRR",
    rules=(
        phrase(
            "On a lake, you join two road ends with a ferry. Whoever later extends that road may turn the "
            "nearest ferry, which can cut roads and complete them."
        ),
    ),
    prompts={
        "ferry": (phrase("{who}, choose the ferry's route"), phrase("{who} is placing a ferry")),
        "turn-ferry": (phrase("{who}, you may turn a ferry"), phrase("{who} may turn a ferry")),
    },
    declining={"turn-ferry": phrase("Leave the ferries")},
    moves={"ferry": (phrase("{who} set a ferry"), "follower")},
    marks={"lake": phrase("Lake: you will join two roads with a ferry.")},
    targeted=["ferry"],
    declined={"turn-ferry": (phrase("{who} left the ferries as they were"), "ferries/FRRR")},
    occasions={
        "ferry": phrase("Your tile has a lake, and the ferry joins two of its roads."),
        "turn-ferry": phrase("Your tile has extended a road that leads to a ferry."),
    },
    accepting={
        "ferry": (phrase("Set the ferry"), "ferries/FRRR"),
        "turn-ferry": (phrase("Turn a ferry"), "ferries/FRRR"),
    },
    explanations={
        "ferry": phrase("Joins two of the lake's roads into one. The other roads stop at the lake.")
    },
    passing={"turn-ferry": phrase("The roads stay joined as they are.")},
)
