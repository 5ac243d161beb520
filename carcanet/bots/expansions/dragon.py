"""The fairy's favours, and the risk of being eaten."""

from carcanet.bots.advice import Advice, Claims
from carcanet.bots.odds import ONE
from carcanet.engine import Decision, Move, State
from carcanet.engine.tiles import FIELD
from carcanet.expansions import dragon

# The fairy's point a turn, until somebody moves her.
_FAIRY_TURNS = 800
# The chance that the dragon eats a figure so many steps away, in the hunt that is on and in a later one.
_EATEN_NOW = (0, 550, 330, 180, 90, 40, 20)
_EATEN_LATER = (0, 250, 170, 110, 60, 30, 10)


def _add(values: list[int], state: State, claims: Claims, time: int) -> None:
    lair, fairy, favourite = state[dragon.DRAGON], state[dragon.FAIRY], state[dragon.FAVOURITE]
    risks = _dragon_risks(state, time)
    guarded: dict[int, int] = {}
    for claim in claims.values():
        for piece in claim.followers:
            cell = piece.spot.cell
            if cell == fairy:
                if favourite in (None, piece):
                    # Her 3 points are sure only if the feature is scored before somebody moves her.
                    sure = ONE if claim.kind != FIELD and not claim.prospect.gaps else ONE - time
                    worth = _FAIRY_TURNS * time // ONE + 3 * max(sure, claim.prospect.completes // 5)
                    guarded[piece.owner] = max(worth, guarded.get(piece.owner, 0))
            elif lair is not None and piece.owner in claim.owners:
                distance = abs(cell[0] - lair[0]) + abs(cell[1] - lair[1])
                if distance < len(risks):
                    share = claim.prospect.value // len(claim.followers)
                    values[piece.owner] -= risks[distance] * share // ONE
    for player, worth in guarded.items():
        values[player] += worth


def _dragon_risks(state: State, time: int) -> list[int]:
    """The chance of being eaten, by distance."""
    risks, decision = [risk * time // ONE for risk in _EATEN_LATER], state.decision
    if decision is not None and isinstance(decision.about, dragon.Hunt):
        reach = dragon.HUNT_STEPS + 1 - len(decision.about.trail)
        risks[: reach + 1] = _EATEN_NOW[: reach + 1]
    return risks


def _shortlist(state: State, decision: Decision, moves: list[Move]) -> list[Move]:
    if decision.kind != "action":
        return moves
    homes = {piece.spot.cell for piece in state.followers(state.active)}
    return [move for move in moves if move.verb != "fairy" or move.cell in homes]


def _is_idle(state: State, move: Move) -> bool:
    return all(piece.spot.cell != move.cell for piece in state.pieces)


ADVICE = Advice(_add, shortlist=_shortlist, idle={"fairy": _is_idle}, horizon=[dragon.MOVE_DRAGON])
