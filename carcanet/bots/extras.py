"""What the expansions' figures and tokens add to a position, in thousandths of a point.

What they change in a feature's worth needs nothing here, for that is asked of the rules.
"""

from collections.abc import Callable, Mapping

from carcanet.bots.odds import ONE, Odds
from carcanet.bots.prospects import Claim
from carcanet.engine import State
from carcanet.engine.board import Feature
from carcanet.engine.expansion import Expansion
from carcanet.engine.flow import PLACE, SCORING
from carcanet.engine.tiles import CITY, FIELD
from carcanet.expansions import blank, dragon, gold, mage, robbers, sheep, traders, wheel

# These are estimates, not tuned. First, what a turn with a tile brings.
_TILE = 4000
_BUILDER_OUT, _BLANK_IN_HAND = _TILE + 1000, _TILE + 2000
# Enough to play a small follower first.
_BIG_IN_HAND = 1200
_GOOD, _INGOT, _MESSAGE, _ROBBER = 1500, 2200, 3000, 1000
# The fairy's point a turn, until somebody moves her.
_FAIRY_TURNS = 800
# A crown pays 3 or 6, but takes a follower out of play until the pig stops there.
_CROWN = 6500
# The share of a flock that is likely to reach the stable.
_FLOCK = 800
# A shepherd in a field, and a chance to add to the flock.
_SHEPHERD_OUT, _TOKEN = 1000, 1500
# The chance that the dragon eats a figure so many steps away, in the hunt that is on and in a later one.
_EATEN_NOW = (0, 550, 330, 180, 90, 40, 20)
_EATEN_LATER = (0, 250, 170, 110, 60, 30, 10)
# Figures and tokens are worth half as much with so many turns left.
_FEW_TURNS = 2 * ONE
_HELPERS = (traders.BUILDER, traders.PIG)

Claims = Mapping[Feature, Claim]


def charms(state: State) -> object:
    """All but the tiles that bears on what a road, city or monastery pays."""
    return tuple(map(state.slots.get, mage.WIZARDS.values())) if state.slots else None


def add(values: list[int], state: State, claims: Claims, odds: Odds) -> None:
    """Adds to each player's value. `time` is near ONE for most of the game, and falls to 0 at its end."""
    time = ONE * odds.turns // (odds.turns + _FEW_TURNS)
    # Who leads in goods, say, is not settled until late.
    settled = ONE - time * 2 // 3
    for part in state.rules.having[Expansion.final_awards]:
        for award in part.final_awards(state):
            values[award.player] += award.points * settled
    for player in state.extra_tiles if odds.left else ():
        values[player] += _TILE
    for name in state.rules.setup.expansions:
        if name in _EXTRAS:
            _EXTRAS[name](values, state, claims, time)


def _inns(values: list[int], state: State, claims: Claims, time: int) -> None:
    for player in range(state.players):
        values[player] += state.supply[player, "big"] * _BIG_IN_HAND * time // ONE


def _traders(values: list[int], state: State, claims: Claims, time: int) -> None:
    board, good = state.board, _GOOD * time // ONE
    for player, _ in state[traders.GOODS]:
        values[player] += good
    if state.new_cell is not None and state.next_step <= state.rules.steps_before[SCORING]:
        for city in {feature for feature in board.completed_by(state.new_cell) if feature.kind == CITY}:
            values[state.active] += _GOOD * sum(board.count_marks(city, g) for g in traders.KINDS_OF_GOODS)
    for piece in state.pieces:
        claim = claims.get(board.feature(piece.spot)) if piece.figure in _HELPERS else None
        if claim is None:
            continue
        if piece.figure == traders.BUILDER:
            # On a feature that can still take tiles it earns some; on a stuck one it is lost.
            values[piece.owner] += _BUILDER_OUT * time * min(ONE, 3 * claim.prospect.free) // ONE**2
        elif piece.owner in claim.owners:
            values[piece.owner] += claim.prospect.value // 3


def _dragon(values: list[int], state: State, claims: Claims, time: int) -> None:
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
    if decision is not None and decision.kind == "dragon":
        reach = dragon.HUNT_STEPS + 1 - len(decision.about[0])
        risks[: reach + 1] = _EATEN_NOW[: reach + 1]
    return risks


def _gold(values: list[int], state: State, claims: Claims, time: int) -> None:
    for player in state[gold.HELD]:
        values[player] += _INGOT * time * 2 // (3 * ONE)
    for cell in state[gold.ON_BOARD]:
        for feature in state.board.features_on(cell):
            if feature.kind != FIELD and (claim := claims.get(feature)):
                for player in claim.owners:
                    values[player] += _INGOT * claim.prospect.completes // (ONE * len(claim.owners))


def _messages(values: list[int], state: State, claims: Claims, time: int) -> None:
    decision = state.decision
    if decision is not None and decision.kind in ("read-message", "message", "seal"):
        values[decision.about[0]] += _MESSAGE


def _robbers(values: list[int], state: State, claims: Claims, time: int) -> None:
    for robber in state[robbers.ROBBERS]:
        hauls = [
            c.prospect.value * c.prospect.completes for c in claims.values() if robber.victim in c.owners
        ]
        values[robber.owner] += (_ROBBER + max(hauls, default=0) // (4 * ONE)) * time // ONE


def _blank(values: list[int], state: State, claims: Claims, time: int) -> None:
    for player in state[blank.PLAYED]:
        values[player] -= _BLANK_IN_HAND * time // ONE


def _sheep(values: list[int], state: State, claims: Claims, time: int) -> None:
    for field, shepherds in sheep.pastures(state).items():
        flock = sheep.sheep_of(state, [piece.owner for piece in shepherds])
        worth = (flock * _FLOCK + _SHEPHERD_OUT) * time // ONE if field.open_ends else flock * ONE
        for piece in shepherds:
            values[piece.owner] += worth
            if piece.owner == state.active and field in _just_extended(state):
                values[piece.owner] += _TOKEN


def _just_extended(state: State) -> list[Feature]:
    """The features of a tile that a bot has sketched in. What it will earn there has yet to be given out."""
    sketched = state.next_step <= state.rules.steps_before[PLACE + 1]
    return state.board.features_on(state.new_cell) if sketched and state.new_cell is not None else []


def _wheel(values: list[int], state: State, claims: Claims, time: int) -> None:
    for crowned in state[wheel.CROWNED]:
        values[crowned.owner] += _CROWN * time * time // ONE**2


_EXTRAS: Mapping[str, Callable[[list[int], State, Claims, int], None]] = {
    "inns": _inns,
    "traders": _traders,
    "dragon": _dragon,
    "gold": _gold,
    "messages": _messages,
    "robbers": _robbers,
    "blank": _blank,
    "sheep": _sheep,
    "wheel": _wheel,
}
