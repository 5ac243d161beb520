"""Bidding: a tile is worth what it would do for the bidder and for the rivals, beyond the other lots."""

from carcanet.bots.judging.distinct_moves import distinct_ways
from carcanet.bots.judging.judge import Judge, lead
from carcanet.bots.weights import ONE
from carcanet.engine import PASS, Move, State
from carcanet.expansions.bridges_bazaars import BUY, LOTS, SELL, WON, Sale

# The board will have changed before the tile is laid, so an estimate is trusted only so far, up to a limit.
_TRUST, _MOST = 750, 10


def pick(state: State) -> Move:
    worths = _worths(state)
    return Move("auction", max(worths, key=worths.__getitem__))


def open_bidding(state: State) -> Move:
    """Low, since it is lost if nobody bids, and the auctioneer has the last word anyway."""
    return Move("bid", str(_price(state) // 3))


def bid(state: State) -> Move:
    """The price at which the bidder is as glad to be bought out as to buy."""
    price = _price(state)
    return Move("bid", str(price)) if price > _sale(state).bid else PASS


def buy_or_sell(state: State) -> Move:
    return BUY if _price(state) >= _sale(state).bid else SELL


def _sale(state: State) -> Sale:
    assert state.decision is not None
    assert isinstance(state.decision.about, Sale)
    return state.decision.about


def _price(state: State) -> int:
    """Half of the tile's edge over the others, for what one player pays another gains."""
    worths, tile, others = _worths(state), _sale(state).tile, list(state[LOTS])
    others.remove(tile)
    edge = worths[tile] - sum(worths[other] for other in others) // len(others)
    return max(0, min(_MOST, edge * _TRUST // (2 * ONE * ONE)))


def _worths(state: State) -> dict[str, int]:
    """How much further ahead the decider is with each lot than if a rival has it, laid at its best."""
    assert state.decision is not None
    me, position, won = state.decision.player, Judge(state).present, dict(state[WON])
    assert me is not None
    rivals = [player for player in range(state.players) if player != me and player not in won]
    worths = {}
    for tile in dict.fromkeys(state[LOTS]):
        design = state.rules.designs[tile]
        estimates = [
            position.estimate(way, design) for way in distinct_ways(design, state.board.tile_moves(design))
        ]
        mine, *theirs = (
            lead(
                max((estimate.best_for(player) for estimate in estimates), default=(0, position.values))[1],
                me,
            )
            for player in (me, *rivals)
        )
        worths[tile] = mine - sum(theirs) // len(theirs)
    return worths
