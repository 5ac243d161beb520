"""Bazaars: an auction of the tile that each player lays next."""

from typing import Any, NamedTuple

from carcanet.engine.events import DECLINED, Happened
from carcanet.engine.flow import DRAW, LAST_ROUND, Decision, DecisionKind, Slot, Task
from carcanet.engine.moves import PASS, Chooses, Move
from carcanet.engine.payout import hand_over
from carcanet.engine.setup import OFF, ON, Switch
from carcanet.engine.state import State

BIDDING = Switch("bidding", (ON, OFF), ON, ON)
MAX_BID = 99
_BIDS = tuple(Move("bid", str(points)) for points in range(MAX_BID + 1))
BUY, SELL = Move("buy"), Move("sell")
# Whether this turn ends with an auction. One that began with a won tile cannot.
DUE, BARRED = "due", "barred"
BAZAAR: Slot[str] = Slot("bazaar", "")
# The ids of the tiles that are still for sale, and of those won but not yet played.
LOTS: Slot[tuple[str, ...]] = Slot("lots", ())
WON: Slot[tuple[tuple[int, str], ...]] = Slot("tiles won", ())


class Round(NamedTuple):
    auctioneer: int


class Sale(NamedTuple):
    auctioneer: int
    tile: str
    bid: int
    leader: int
    """Who made that bid."""
    to_ask: tuple[int, ...]


DRAW_LOT = DecisionKind("lot", {"lot": Chooses.WORD})
PICK = DecisionKind("auction", {"auction": Chooses.WORD}, Round, with_tile=True)
OPEN = DecisionKind("opening-bid", {"bid": Chooses.NUMBER}, Sale, with_tile=True)
RAISE = DecisionKind("bid", {"bid": Chooses.NUMBER}, Sale)
BUY_OR_SELL = DecisionKind("buy-or-sell", {"buy": Chooses.NOTHING, "sell": Chooses.NOTHING}, Sale)
# Without bidding.
TAKE_LOT = DecisionKind("free-lot", {"pick": Chooses.WORD}, lays_tile=True, picks_tile=True)
DECISIONS = (DRAW_LOT, PICK, OPEN, RAISE, BUY_OR_SELL, TAKE_LOT)


def on_show(state: State) -> list[str]:
    """The tiles for sale and those won, in an order that no sale changes."""
    return sorted((*state[LOTS], *(tile for _, tile in state[WON])))


def play_won_tile(state: State) -> Decision | None:
    """Lots outlast the turn of their bazaar only where there is no bidding."""
    lots = tuple(Move("pick", tile) for tile in dict.fromkeys(state[LOTS]))
    if len(lots) > 1:
        return TAKE_LOT.ask(state.active, lots, _take_lot)
    if lots:
        _take_lot(state, lots[0])
    else:
        _play_won(state)
    return None


def _take_lot(state: State, move: Move) -> None:
    _win(state, state.active, move.what)
    _play_won(state)


def _play_won(state: State) -> None:
    won = dict(state[WON])
    if state.active in won:
        state[BAZAAR] = BARRED
        state.take_in_hand(state.rules.designs[won.pop(state.active)])
        state[WON] = tuple(won.items())
        state.go_to(DRAW + 1)


def can_open(state: State) -> bool:
    """Whether there are tiles enough for an auction, and turns to play them in."""
    tiles = min(state.deck.drawable(state.open_piles()), state.tiles_left)
    return tiles >= state.players and not state[LAST_ROUND]


def open_bazaar(state: State) -> Decision | None:
    if not state[BAZAAR] or state.turn_goes_on():
        return None
    due, state[BAZAAR] = state[BAZAAR] == DUE, ""
    if not due or not can_open(state):
        return None
    state.finish_tile()
    state.events.append(Happened("bazaar", state.turn_of))
    return _ask_lot(state)


def _ask_lot(state: State) -> Decision | None:
    if len(state[LOTS]) == state.players:
        return _ask_pick(state, state.turn_of) if state.rules.setup.value(BIDDING) == ON else None
    draws, weights = state.deck.odds(state.open_piles())
    return DRAW_LOT.ask(None, tuple(Move("lot", draw.what) for draw in draws), _draw_lot, (), weights)


def _draw_lot(state: State, move: Move) -> None:
    state.deck.take(state.rules.designs[move.what])
    state[LOTS] = tuple(sorted((*state[LOTS], move.what)))
    state.do_next(Task("lots", _ask_lot))


def _without_tile(state: State, after: int) -> list[int]:
    seats, won = range(after + 1, after + 1 + state.players), dict(state[WON])
    return [seat % state.players for seat in seats if seat % state.players not in won]


def _ask_pick(state: State, after: int) -> Decision | None:
    auctioneer, *others = _without_tile(state, after)
    if not others:
        _win(state, auctioneer, state[LOTS][0])
        return None
    moves = tuple(Move("auction", tile) for tile in dict.fromkeys(state[LOTS]))
    return PICK.ask(auctioneer, moves, _pick, Round(auctioneer))


def _pick(state: State, move: Move, auctioneer: int) -> None:
    others = tuple(player for player in _without_tile(state, auctioneer) if player != auctioneer)
    state.do_next(Task("opening bid", _ask_opening, Sale(auctioneer, move.what, 0, auctioneer, others)))


def _ask_opening(state: State, *about: Any) -> Decision:
    sale = Sale(*about)
    return OPEN.ask(sale.auctioneer, _BIDS, _open, sale)


def _open(state: State, move: Move, *about: Any) -> None:
    state.do_next(Task("bids", _ask_bid, Sale(*about)._replace(bid=move.number)))


def _ask_bid(state: State, *about: Any) -> Decision | None:
    sale = Sale(*about)
    if sale.to_ask and sale.bid < MAX_BID:
        return RAISE.ask(sale.to_ask[0], (PASS, *_BIDS[sale.bid + 1 :]), _bid, sale)
    if sale.leader != sale.auctioneer:
        return BUY_OR_SELL.ask(sale.auctioneer, (BUY, SELL), _settle, sale._replace(to_ask=()))
    _settle(state, BUY, *sale)
    return None


def _bid(state: State, move: Move, *about: Any) -> None:
    sale = Sale(*about)
    if move != PASS:
        sale = sale._replace(bid=move.number, leader=sale.to_ask[0])
    else:
        state.events.append(Happened(DECLINED, sale.to_ask[0], RAISE.name))
    state.do_next(Task("bids", _ask_bid, sale._replace(to_ask=sale.to_ask[1:])))


def _settle(state: State, move: Move, *about: Any) -> None:
    sale = Sale(*about)
    buyer, seller = (sale.auctioneer, sale.leader) if move == BUY else (sale.leader, sale.auctioneer)
    hand_over(state, buyer, None if seller == buyer else seller, sale.bid, "bazaar")
    _win(state, buyer, sale.tile)
    state.do_next(Task("auction", _ask_pick, (sale.auctioneer,)))


def _win(state: State, player: int, tile: str) -> None:
    lots = list(state[LOTS])
    lots.remove(tile)
    state[LOTS], state[WON] = tuple(lots), tuple(sorted((*state[WON], (player, tile))))
    state.events.append(Happened("tile won", player, tile))
