"""Bidding: a tile is worth what it would do for the bidder and for the rivals, beyond the other lots."""

from carcanet.bots.advice import Appraisal
from carcanet.bots.judging.cells import busiest_cells, estimates_at
from carcanet.bots.judging.judge import Judge
from carcanet.bots.weights import ONE
from carcanet.engine import PASS, Move, State
from carcanet.expansions.bridges_bazaars import BUY, BUY_OR_SELL, LOTS, OPEN, SELL, WON, Sale

# The board will have changed before the tile is laid, so an estimate is trusted only so far, up to a limit.
_TRUST, _MOST = 750, 10


def pick(state: State) -> Move:
    worths = _worths(state)
    return Move("auction", max(worths, key=worths.__getitem__))


def answer(state: State) -> Move:
    """The best move at any step of a sale, and of equal ones the first, which is the cheapest."""
    gains = appraise(state).gains
    moves = [move for move in gains if move.verb != "bid" or move.number <= _MOST]
    return max(moves, key=gains.__getitem__)


def appraise(state: State) -> Appraisal:
    """It takes the tile to be worth as much to the rivals, and the auctioneer to make the right choice."""
    assert state.decision is not None
    kind, moves, sale = state.decision.kind, state.decision.moves, _sale(state)
    # Having the tile gains half of its edge, and not having it loses as much. A point paid is a rival's gain.
    half, each_point = _edge(state) // 2, ONE + ONE // (state.players - 1)

    def buying(bid: int) -> int:
        return half - each_point * bid

    if kind == BUY_OR_SELL.name:
        gains = {SELL: -buying(sale.bid), BUY: buying(sale.bid)}
    elif kind == OPEN.name:
        # It is paid to nobody if there is no other bid. A low one risks nothing.
        gains = {move: min(0, max(0, half) - ONE * move.number) for move in moves}
    else:
        gains = {move: -abs(buying(move.number)) for move in moves if move != PASS}
        gains = {PASS: -max(0, buying(sale.bid))} | gains
    dear = {move for move in moves if move == BUY or (move.verb == "bid" and buying(move.number) < 0)}
    return Appraisal(max(0, half) * ONE // each_point, gains, dear)


def _sale(state: State) -> Sale:
    assert state.decision is not None
    assert isinstance(state.decision.about, Sale)
    return state.decision.about


def _edge(state: State) -> int:
    """How much more the tile for sale is worth than the other lots."""
    worths, tile, others = _worths(state), _sale(state).tile, list(state[LOTS])
    others.remove(tile)
    return (worths[tile] - sum(worths[other] for other in others) // len(others)) * _TRUST // ONE


def _worths(state: State) -> dict[str, int]:
    """How much further ahead the decider is with each lot than if a rival has it, laid at its best."""
    assert state.decision is not None
    me, judge, won = state.decision.player, Judge(state), dict(state[WON])
    assert me is not None
    position, lead = judge.present, judge.teams.lead
    estimator, cells = position.estimator(judge.rater), busiest_cells(position)
    rivals = [player for player in range(state.players) if player != me and player not in won]
    worths = {}
    for tile in dict.fromkeys(state[LOTS]):
        estimates = estimates_at(estimator, state.rules.designs[tile], cells).values()
        mine, *theirs = (
            lead(max(one.best_for(player) for one in estimates)[1] if estimates else position.values, me)
            for player in (me, *rivals)
        )
        worths[tile] = mine - sum(theirs) // len(theirs)
    return worths
