"""Castles: a small city may wait, unscored, for the next feature completed beside it."""

from collections.abc import Sequence
from typing import NamedTuple

from carcanet.engine.aids import strengths
from carcanet.engine.awards import Reason, total
from carcanet.engine.board import Feature
from carcanet.engine.events import DECLINED, Happened
from carcanet.engine.figures import FOLLOWER, Piece
from carcanet.engine.flow import Decision, DecisionKind, Slot, Task
from carcanet.engine.grid import Cell, Spot
from carcanet.engine.moves import PASS, Chooses, Move
from carcanet.engine.scoring import just_completed, owners, worth
from carcanet.engine.state import State
from carcanet.engine.tiles import CITY, Design, new_kind

CASTLE = new_kind("castle")
# For each castle, one of its spots and who built it.
CASTLES: Slot[tuple[tuple[Spot, int], ...]] = Slot("castles", ())
# Released tiles never change, so these go without the mark.
_NO_CASTLE = {
    ("inns/CFFF", 0),
    ("dragon/CCCF", 0),
    ("sheep/CFFF", 0),
    ("sheep/FCFC", 0),
    ("sheep/FCFC", 1),
}


class Builder(NamedTuple):
    player: int


BUILD_CASTLE = DecisionKind("castle", {"castle": Chooses.SPOT}, Builder)


def stock(state: State) -> int:
    """How many bridges each player starts with, and how many castles."""
    return 3 if state.players < 5 else 2


def castles_left(state: State, player: int) -> int:
    return stock(state) - sum(builder == player for _, builder in state[CASTLES])


def fief(castle: Feature) -> list[Cell]:
    (x, y), (other_x, other_y) = sorted(castle.cells)
    dx, dy = other_y - y, other_x - x
    return [(cx + dx * aside, cy + dy * aside) for cx, cy in sorted(castle.cells) for aside in (-1, 0, 1)]


def castles_beside(state: State, field: Feature) -> list[Reason]:
    """What a field earns for its castles, on top of what it does for any city."""
    count = sum(city.kind == CASTLE for city in state.board.completed_cities(field)) if state[CASTLES] else 0
    return [Reason("castles", count, 1)] if count else []


def waiting(state: State) -> list[Feature]:
    """The castles that still hold a follower."""
    held = state.held() if state[CASTLES] else set()
    return [castle for spot, _ in state[CASTLES] if (castle := state.board.feature(spot)) in held]


def takings(state: State, completed: Sequence[Feature]) -> dict[Feature, int]:
    """The castles that these features set off, each with its points."""
    castles = [castle for castle in waiting(state) if state.new_cell not in castle.cells] if completed else []
    if not castles:
        return {}
    latest = {feature: total(worth(state, feature, state.active, completed=True)) for feature in completed}
    scored: dict[Feature, int] = {}
    while latest:
        near = {
            castle: [points for other, points in latest.items() if not other.cells.isdisjoint(fief(castle))]
            for castle in castles
            if castle not in scored
        }
        latest = {castle: max(points) for castle, points in near.items() if points}
        scored |= latest
    return scored


def call_builders(state: State) -> None:
    if CASTLE not in state.rules.left_out:
        builders = {player for player, _ in _sites(state)}
        state.do_next(*(Task("castle", _ask_castle, (p,)) for p in state.in_turn_order() if p in builders))


def _sites(state: State) -> list[tuple[int, Spot]]:
    """The spots of the new tile where a castle could be built, each with who could."""
    return [
        (keeper.owner, spot)
        for city in just_completed(state)
        if city.kind == CITY and len(city.spots) == 2 and all(_is_cap(state, spot) for spot in city.spots)
        if (keeper := _keeper(state, city))
        for spot in city.spots
        if spot.cell == state.new_cell
    ]


def _keeper(state: State, city: Feature) -> Piece | None:
    """The follower that would stay in it as a castle. Among equals, the rarer kinds go home."""
    followers = state.occupied().get(city, [])
    if len(followers) == 1:
        return followers[0]
    if state.rules.setup.revision < 3 or len(players := owners(state, followers)) != 1:
        return None
    own = [piece for piece in followers if piece.owner in players]
    return max(own, key=lambda piece: (strengths(state, [piece]).total(), piece.figure == FOLLOWER.name))


def _is_cap(state: State, spot: Spot) -> bool:
    design = state.board.tiles[spot.cell].design
    return len(design.segments[spot.segment].touches) == 1 and not has_odd_shape(design, spot.segment)


def has_odd_shape(design: Design, segment: int) -> bool:
    return "no-castle" in design.segments[segment].marks or (design.id, segment) in _NO_CASTLE


def _ask_castle(state: State, player: int) -> Decision | None:
    if not castles_left(state, player):
        return None
    moves = sorted(Move("castle", "", *spot) for owner, spot in _sites(state) if owner == player)
    return BUILD_CASTLE.ask(player, (PASS, *moves), _build, Builder(player))


def _build(state: State, move: Move, player: int) -> None:
    if move == PASS:
        state.events.append(Happened(DECLINED, player, BUILD_CASTLE.name))
    else:
        state[CASTLES] = tuple(sorted((*state[CASTLES], (move.spot, player))))
        city = state.board.feature(move.spot)
        others, keeper = state.occupied()[city], _keeper(state, city)
        assert keeper is not None
        others.remove(keeper)
        state.send_home(others, CASTLE)
        state.convert(city, CASTLE)
