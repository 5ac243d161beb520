"""The fairy's favours, the portals, and the risks of being eaten and of the princess."""

from heapq import nlargest

from carcanet.bots.advice import Advice, Claims
from carcanet.bots.expansions.dragon_hunt import Hunting, Menace, steps_between
from carcanet.bots.features.odds import any_of, awaits_tile, to_be_drawn
from carcanet.bots.weights import ONE, timed, weight
from carcanet.engine import Cell, Decision, Move, State
from carcanet.engine.base_game import TAKE_ACTION
from carcanet.engine.tiles import CITY, FIELD
from carcanet.expansions import dragon

# The fairy's points to come, if the next to draw has her or if somebody else could move her first.
_FAIRY_NEXT = weight("dragon.fairy of the next player", timed(500), 600, signed=True)
_FAIRY_LATER = weight("dragon.fairy of another", timed(400), 600, signed=True)
# Her 3 points, times the chance that the feature is completed.
_FAIRY_STAYS = weight("dragon.fairy stays", 300, 500, signed=True)
# The share of a lone knight's city that the princesses to come may cost.
_EACH_PRINCESS = weight("dragon.each princess", 400, 200)
_KNIGHT_SENT_HOME = weight("dragon.knight sent home", timed(100), 150, signed=True)
# For having a follower at home while portals are to come.
_PORTAL = weight("dragon.portal", timed(500), 1000, signed=True)
_PRINCESSES = [design for design in dragon.TILES if dragon.HAS_PRINCESS[design]]
_PORTALS = [design for design in dragon.TILES if "portal" in design.marks]
# How many places are tried for her, on any tile and on one that sets the dragon off.
_PLACES, _PLACES_IN_A_HUNT = 2, 4


def _add(values: list[int], state: State, claims: Claims, time: int) -> None:
    _add_fairy(values, state, claims, time)
    if "princess" not in state.rules.left_out:
        _add_princesses(values, state, claims)
    if "portal" not in state.rules.left_out:
        portal = claims.weights[_PORTAL] * any_of(to_be_drawn(state, _PORTALS) // state.players) // ONE
        for player in range(state.players):
            values[player] += portal * bool(state.spare_followers(player))
    if (lair := state[dragon.DRAGON]) is None:
        return
    if state.decision is not None and isinstance(hunt := state.decision.about, dragon.Hunt):
        gains = Hunting(state, claims).outcome(hunt.trail)
    else:
        gains = Menace(state, claims, lair).gains(lair, ())
    for player, gain in enumerate(gains):
        values[player] += gain


def _add_princesses(values: list[int], state: State, claims: Claims) -> None:
    w = claims.weights
    share = any_of(to_be_drawn(state, _PRINCESSES) * w[_EACH_PRINCESS] // ONE) * w[_KNIGHT_SENT_HOME] // ONE
    for claim in claims.values():
        if claim.kind == CITY and (gaps := len(claim.prospect.gaps)):
            at_risk = claim.prospect.value * (ONE - claim.prospect.soon) * gaps // (ONE * (gaps + 1))
            for owner in claim.owners:
                if sum([piece.owner == owner for piece in claim.followers]) == 1:
                    values[owner] -= share * at_risk // ONE


def _add_fairy(values: list[int], state: State, claims: Claims, time: int) -> None:
    fairy, favourite, w = state[dragon.FAIRY], state[dragon.FAVOURITE], claims.weights
    guarded: dict[int, int] = {}
    for claim in claims.values():
        for piece in claim.followers:
            if piece.spot.cell != fairy or favourite not in (None, piece):
                continue
            is_next = piece.owner == claims.next_player
            worth = (w[_FAIRY_NEXT if is_next else _FAIRY_LATER] * time) // ONE
            if claim.kind != FIELD and not claim.prospect.gaps:
                worth = 3 * ONE
            else:
                # At the end she pays on any feature.
                worth += 3 * (ONE - time) ** 2 // ONE + w[_FAIRY_STAYS] * claim.prospect.completes // ONE
                # The point for the turn that is about to begin.
                worth += ONE * bool(is_next and time and not awaits_tile(state) and not state.extra_tiles)
            guarded[piece.owner] = max(worth, guarded.get(piece.owner, worth))
    for player, worth in guarded.items():
        values[player] += worth


def _shortlist(state: State, decision: Decision, moves: list[Move]) -> list[Move]:
    if decision.kind != TAKE_ACTION.name:
        return moves
    board, lair, uses = state.board, state[dragon.DRAGON], dict[Cell, int]()
    for piece in state.followers(state.active):
        feature, cell = board.feature(piece.spot), piece.spot.cell
        danger = 0 if lair is None else max(0, dragon.HUNT_STEPS + 1 - steps_between(cell, lair))
        use = 100 * board.is_complete(feature) + 4 * (feature.open_ends == 1) + danger * danger
        uses[cell] = max(use + min(8, len(feature.spots)), uses.get(cell, 0))
    flights = [move for move in moves if move.verb == "fairy"]
    count = _PLACES if state.new_tile("dragon") is None else _PLACES_IN_A_HUNT
    kept = nlargest(
        count, (move for move in flights if move.cell in uses), key=lambda m: uses[m.cell or (0, 0)]
    )
    if not kept and any(piece.spot.cell == state[dragon.FAIRY] for piece in state.followers()):
        # She can still be taken from a rival.
        kept = [move for move in flights if move.cell and not state.pieces_on(move.cell)][:1]
    return [move for move in moves if move.verb != "fairy" or move in kept]


def _is_idle(state: State, move: Move) -> bool:
    return move.cell is None or all(piece.owner != state.active for piece in state.pieces_on(move.cell))


def _is_promising(state: State, way: Move) -> bool:
    """A princess in a rival's city, or a volcano close to a rival."""
    design, board = state.drawn, state.board
    assert design is not None
    assert way.cell is not None
    if "volcano" in design.marks:
        return any(p.owner != state.active and steps_between(p.spot.cell, way.cell) < 3 for p in state.pieces)
    if design not in _PRINCESSES:
        return False
    cities = {
        board.feature(piece.spot) for piece in state.followers(kind=CITY) if piece.owner != state.active
    }
    return not cities.isdisjoint(map(board.feature, board.facing(way.cell)))


ADVICE = Advice(
    _add,
    shortlist=_shortlist,
    idle={"fairy": _is_idle},
    horizon=[dragon.MOVE_DRAGON],
    promising=_is_promising,
    has_opinion=True,
)
