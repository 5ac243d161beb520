"""Bidding: a tile is worth what it would do for the bidder, beyond what the other lots would."""

from carcanet.bots.judge import Judge
from carcanet.bots.odds import ONE
from carcanet.bots.turn import distinct_ways
from carcanet.engine import PASS, Move, State
from carcanet.expansions.bridges_bazaars import BUY, LOTS, SELL, Sale

# The board will have changed before the tile is laid, so no estimate deserves more trust than this.
_MOST = 8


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
    return max(0, min(_MOST, edge // (2 * ONE)))


def _worths(state: State) -> dict[str, int]:
    """The decider's lead after laying each lot as well as it can be laid now."""
    assert state.decision is not None
    me, judge, mine = state.decision.player, Judge(state), state.copy()
    assert me is not None
    mine.active = me
    worths = {}
    for tile in dict.fromkeys(state[LOTS]):
        design = state.rules.designs[tile]
        ways = distinct_ways(design, state.board.tile_moves(design))
        leads = [judge.sketch(mine, way, design).best_for(me)[0] for way in ways]
        worths[tile] = max(leads, default=judge.lead(state, me))
    return worths
