"""An auction on screen."""

from collections.abc import Sequence

from carcanet.engine import PASS, Move, State
from carcanet.expansions.bridges_bazaars import BUY, LOTS, OPEN, PICK, SELL, TAKE_LOT, WON, Sale, on_show
from carcanet.expansions.seats import AIDS, PURIST, help_for
from gui.board.targets import cells_for
from gui.expansions.look import Button, Exhibit, Stage
from gui.i18n import phrase, tr
from gui.words.names import Player

_PICKING = {PICK.name: "auction", TAKE_LOT.name: "pick"}


def stage(state: State, players: Sequence[Player]) -> Stage | None:
    """The tiles for sale, and then those that have been sold."""
    decision, designs = state.decision, state.rules.designs
    if decision is None or not state[LOTS]:
        return None
    sale = decision.about if isinstance(decision.about, Sale) else None
    on_sale = state[LOTS].index(sale.tile) if sale else None
    exhibits = []
    for place, tile in enumerate(state[LOTS]):
        pick = Move(_PICKING[decision.kind], tile) if decision.kind in _PICKING else None
        exhibit = Exhibit(designs[tile], _lot_name(state, tile), lit=place == on_sale, move=pick)
        if sale and exhibit.lit and decision.kind != OPEN.name:
            exhibit = exhibit._replace(caption=str(sale.bid), player=sale.leader)
        exhibits.append(exhibit)
    exhibits += [Exhibit(designs[tile], players[winner].name, winner) for winner, tile in state[WON]]
    if sale is None or decision.kind == OPEN.name:
        text = tr("Everyone will lay one of these tiles next.")
    else:
        auctioneer, leader = players[sale.auctioneer].name, players[sale.leader].name
        text = tr(
            "{who} is auctioneer. Highest bid: {bid}, by {leader}.",
            who=auctioneer,
            bid=sale.bid,
            leader=leader,
        )
    return Stage(tr("Bazaar"), text, exhibits)


def button(state: State, move: Move, players: Sequence[Player]) -> Button | None:
    if move.verb == "auction" or (state.decision and state.decision.kind == TAKE_LOT.name):
        return Button(_lot_name(state, move.what), move.what)
    sale = state.decision and state.decision.about
    if not isinstance(sale, Sale):
        return None
    if move in (BUY, SELL):
        text = phrase("Buy: pay {who} {points}") if move == BUY else phrase("Sell: {who} pays you {points}")
        return Button(
            tr(text, who=players[sale.leader].name, points=sale.bid), sale.tile if move == BUY else "bazaar"
        )
    return Button(tr("Bid {points}", points=move.number), "bazaar")


def explain(state: State, move: Move, players: Sequence[Player]) -> str:
    if (
        move.verb == "auction"
        and state.decision
        and help_for(state.rules.setup, AIDS, state.decision.player) == PURIST
    ):
        return tr("Puts this tile up for auction.")
    if move.verb == "auction":
        cells = len(cells_for(state, state.rules.designs[move.what]))
        return tr("Puts this tile up for auction. It would fit in {count:# place|# places}.", count=cells)
    if state.decision and state.decision.kind == TAKE_LOT.name:
        return tr("You lay this tile now, in place of drawing. It costs nothing.")
    sale = state.decision and state.decision.about
    if not isinstance(sale, Sale) or move == PASS:
        return ""
    if move == BUY:
        return tr("You lay this tile on your next turn.")
    if move == SELL:
        return tr(
            "{who} gets this tile. The others are auctioned next, and the last is free.",
            who=players[sale.leader].name,
        )
    if state.decision and state.decision.kind == OPEN.name:
        return tr(
            "Press to bid. If nobody bids more, the tile costs you {points}. If someone does, you "
            "choose to buy or sell.",
            points=move.number,
        )
    return tr(
        "If yours is the highest bid, {who} sells you the tile for {points}, or keeps it and "
        "pays you {points}.",
        who=players[sale.auctioneer].name,
        points=move.number,
    )


def _lot_name(state: State, tile: str) -> str:
    return tr("Lot {number}", number=list(dict.fromkeys(on_show(state))).index(tile) + 1)
