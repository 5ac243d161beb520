"""Answers to what a player wonders about while looking at the board."""

from collections import Counter
from collections.abc import Hashable, Sequence
from functools import cache
from typing import NamedTuple

from carcanet.engine.awards import Award, total
from carcanet.engine.base_game import ways_to_lay
from carcanet.engine.board import Feature
from carcanet.engine.expansion import Expansion
from carcanet.engine.figures import Piece
from carcanet.engine.flow import PLACE
from carcanet.engine.grid import COMPASS, Cell, Spot, turned
from carcanet.engine.payout import unpaid
from carcanet.engine.scoring import owners, scores_if_ended, worth
from carcanet.engine.shapes import FITTING_TURNS, FREE_SIDE, SHAPES
from carcanet.engine.state import State
from carcanet.engine.tiles import FIELD, KINDS, Design


class Appraisal(NamedTuple):
    kind: str
    owners: list[int]
    now: list[int]
    """What it would pay each owner if the game ended now; with no owner, what it would pay one."""
    completed: int | None
    """What it would pay if it were completed as it stands. None for a field."""
    is_complete: bool


def claims(state: State) -> dict[Feature, list[Award]]:
    """The features that are occupied without a follower, as by a barn, and what each pays at the end."""
    found: dict[Feature, list[Award]] = {}
    for part in state.rules.having[Expansion.occupies]:
        taken = set(part.occupies(state))
        for award in part.final_awards(state):
            if award.spot is not None and (feature := state.board.feature(award.spot)) in taken:
                found.setdefault(feature, []).append(award)
    return found


def is_paid_apart(state: State, feature: Feature) -> bool:
    """Whether its own majority does not settle whom it pays."""
    return any(part.pays_for(state, feature) for part in state.rules.having[Expansion.pays_for])


def payees(state: State, feature: Feature, followers: Sequence[Piece]) -> list[int]:
    """Those of the players on a feature who have a share in it."""
    if not is_paid_apart(state, feature):
        return owners(state, followers)
    players = sorted({piece.owner for piece in followers})
    return [player for player in players if total(worth(state, feature, player, False))] or players


def appraise(state: State, spot: Spot) -> Appraisal:
    feature = state.board.feature(spot)
    done = state.board.is_complete(feature)
    if awards := claims(state).get(feature):
        holders = sorted({award.player for award in awards})
        now = [sum(award.points for award in awards if award.player == player) for player in holders]
        return Appraisal(feature.kind, holders, now, None, done)
    holders = payees(state, feature, state.occupied(sites=True).get(feature, ()))
    players = holders or [state.active]
    now = [total(worth(state, feature, player, done)) for player in players]
    completed = None if feature.kind == FIELD else total(worth(state, feature, players[0], True))
    return Appraisal(feature.kind, holders, now, completed, done)


def strengths(state: State, followers: Sequence[Piece]) -> Counter[int]:
    """How strong each player is among the followers of a feature, before any tie is broken."""
    found: Counter[int] = Counter()
    for piece in followers:
        own = state.rules.strengths[piece.figure]
        for part in state.rules.having[Expansion.weigh]:
            own = part.weigh(state, piece, own)
        found[piece.owner] += own
    return found


def outlook(state: State) -> list[int]:
    """The scores if the game ended now, counting what is being paid."""
    scores = scores_if_ended(state)
    for award in unpaid(state.decision):
        scores[award.player] += award.points
    return scores


def tiles_that_fit(state: State, cell: Cell) -> int:
    """How many tiles not yet on the board, the drawn one included, fit an empty cell or can be made to."""
    needs = state.board.frontier[cell]
    tiles = [*state.deck.unseen.items(), *([(state.drawn, 1)] if state.drawn else [])]
    having = state.rules.having
    tiles += [(design, 1) for part in having[Expansion.tiles_aside] for design in part.tiles_aside(state)]
    helping = having[Expansion.could_fit]
    fillers = [] if FREE_SIDE in needs else having[Expansion.fillers]
    return sum(part.fillers(state, cell) for part in fillers) + sum(
        count
        for design, count in tiles
        if FITTING_TURNS[design][needs]
        or (helping and any(p.could_fit(state, design, cell) for p in helping))
    )


@cache
def looks(design: Design, turns: int) -> Hashable:
    """Equal for two turnings of a design that play the same."""
    ports = SHAPES[design, turns].ports
    segments = frozenset(
        (part.kind, frozenset(own), part.marks, frozenset(frozenset(ports[city]) for city in part.cities))
        for part, own in zip(design.segments, ports, strict=True)
    )
    pointing = tuple(turned(value, turns) for value in design.marks.values() if value in COMPASS)
    return design.turned_sides(turns), segments, pointing


def sides_match(state: State, cell: Cell) -> bool:
    """Whether the drawn tile matches a cell's neighbours. An expansion may refuse it there all the same."""
    return state.drawn is not None and bool(FITTING_TURNS[state.drawn][state.board.frontier[cell]])


def about_to_lay(state: State, player: int, design: Design) -> State | None:
    """For planning: a copy in which a player is to lay this tile now. None if it fits nowhere."""
    plan = state.copy()
    plan.finish_tile()
    plan.active = plan.turn_of = player
    plan.drawn, plan.extra_tiles, plan.tasks = design, (), []
    if not ways_to_lay(plan, design):
        return None
    plan.go_to(PLACE)
    plan.advance()
    return plan


def why_no_follower(state: State, spot: Spot) -> str | None:
    """Why a spot of the new tile cannot take the active player's follower, or None if it can."""
    feature = state.board.feature(spot)
    if feature.kind not in KINDS:
        # Its own expansion says who may stand there.
        return None
    if spot not in state.places(spot.cell):
        return "barred"
    if feature.kind == FIELD and not state.rules.farmers:
        return "no farmers"
    if spot not in state.vacant_places([spot.cell]):
        return "claimed" if feature in claims(state) else "occupied"
    return None if state.placings(state.spare_followers(state.active), [spot]) else "none left"
