"""Bridges, Castles & Bazaars on screen."""

from collections.abc import Iterable, Iterator, Sequence

from carcanet.engine import Cell, Design, Move, Piece, Setup, Spot, State
from carcanet.engine.awards import Award
from carcanet.engine.scoring import just_completed
from carcanet.engine.shapes import FITTING_TURNS
from carcanet.engine.tiles import CITY
from carcanet.expansions.bridges import DISCARD, KEEP, SPANS
from carcanet.expansions.bridges_bazaars import BARRED, BAZAAR, can_open
from carcanet.expansions.bridges_castles import CASTLE, CASTLES, castles_left, fief, has_odd_shape, waiting
from gui.board.curves import CENTRE, TILE
from gui.board.drawings import Border, Drawing, LaidTile, Picture, Shown, Stamp
from gui.board.light import Light
from gui.board.places import Place, Pointer, between, corner_of, middle_of, spot_place
from gui.board.targets import SPOT
from gui.board.tokens import Token
from gui.expansions import bridges_bazaars as auction
from gui.expansions.look import BIG_BOX, Button, Look, Stage, Telling
from gui.expansions.vocabulary import name_of
from gui.i18n import phrase, tr
from gui.words.moment import Moment
from gui.words.names import Player

_BRIDGE = """
#a8662c #3a2008 .6 | M -9.6 6 L -9.6 1 Q 0 -6.4 9.6 1 L 9.6 6 5.6 6 Q 0 -3.4 -5.6 6 Z
- #3a2008 1.5      | M -9 -2.8 Q 0 -10 9 -2.8 M -9 -2.8 L -9 .4 M 9 -2.8 L 9 .4 M -4.6 -5.4 L -4.6 -2
                     M 4.6 -5.4 L 4.6 -2 M 0 -6.4 L 0 -3
- #f1d9a8 .7       | M -9 -2.8 Q 0 -10 9 -2.8 M -9 -2.8 L -9 .4 M 9 -2.8 L 9 .4 M -4.6 -5.4 L -4.6 -2
                     M 4.6 -5.4 L 4.6 -2 M 0 -6.4 L 0 -3
"""
_CASTLE = """
#c4b89f #3f3226 .4 | M -3.2 0 L -3.2 -7.4 -1.9 -7.4 -1.9 -6.2 -.65 -6.2 -.65 -7.4 .65 -7.4 .65 -6.2 1.9 -6.2
                     1.9 -7.4 3.2 -7.4 3.2 0 Z
#ddd3bc #3f3226 .4 | M -6 7.4 L -6 -1.4 -4 -1.4 -4 -.2 -2.4 -.2 -2.4 -1.4 -.8 -1.4 -.8 -.2 .8 -.2 .8 -1.4
                     2.4 -1.4 2.4 -.2 4 -.2 4 -1.4 6 -1.4 6 7.4 Z
#ebe2cd #3f3226 .4 | R -9 -2.6 3.8 10.6 R 5.2 -2.6 3.8 10.6
#7a3fa0 #2a1438 .4 | M -9.7 -2.4 L -7.1 -8.4 -4.5 -2.4 Z M 4.5 -2.4 L 7.1 -8.4 9.7 -2.4 Z
#33231a            | M -1.9 7.4 L -1.9 3.8 Q 0 1 1.9 3.8 L 1.9 7.4 Z
                     R -7.5 0 .8 2 R 6.7 0 .8 2 R -.4 -4.8 .8 2
"""
_BAZAAR = """
#40301800          | O .8 6.6 9 2.6
#7a4a28 #3a2008 .4 | R -7.4 -2 14.8 8.6
#3a2414            | R -6.4 -2 12.8 4.6
#e9c548 #5a3a08 .3 | O -4.4 2.4 1.7 1.3 O 4.4 2.4 1.7 1.3
#d8442e #5a1a08 .3 | O 0 2.4 1.7 1.3
#b98548 #3a2008 .4 | R -8 3 16 3.8
#fff6d8 #3a2008 .4 | M -9.4 -1.4 L -6 -7 0 -9.2 6 -7 9.4 -1.4 Z
#1f8f9a            | M -9 -1.6 L -5.9 -6.8 -3.8 -7.6 -5.6 -1.6 Z
                     M -1.9 -1.6 L -1.2 -8.5 0 -9 1.2 -8.5 1.9 -1.6 Z
                     M 9 -1.6 L 5.9 -6.8 3.8 -7.6 5.6 -1.6 Z
"""
# Where on its tile each span is offered: towards one of its ends.
_SPAN_POINTS = {"NS": -30j, "EW": 30}
_DISC = Stamp("#ffd23f #1a1410 1.2 | O 0 0 9.2 9.2", CENTRE, 50)
_CASTLE_SIZE, _SPENT_SIZE = 68, 42
_SPENT = Stamp(_CASTLE.replace("#7a3fa0", "#46649e"), CENTRE, 50)
_BIDDING = phrase("{who} is bidding")


class _Look(Look):
    def explain(self, state: State, move: Move, players: Sequence[Player]) -> str:
        if move.verb == "bridge":
            one, other = map(name_of, move.what)
            return tr(
                "Lays a road from {one} to {other} across this tile, and uses up one bridge.",
                one=one,
                other=other,
            )
        return auction.explain(state, move, players)

    def reach(self, state: State, pointer: Pointer | None) -> Iterable[Cell]:
        moves = state.decision.moves if state.decision and state.decision.kind == CASTLE else ()
        return [cell for move in moves if move.cell for cell in fief(state.board.feature(move.spot))]

    def table_rules(self, setup: Setup) -> Iterator[str]:
        if setup.revision >= 3:
            yield tr("A bridge by choice may also go on a tile next to yours.")
            yield tr("If a small city has several followers, its sole owner may make it a castle.")

    def not_open(self, state: State) -> Iterator[tuple[str, str]]:
        if CASTLE in state.rules.left_out or castles_left(state, state.active):
            return
        own = state.held(state.active)
        if any(city.kind == CITY and len(city.spots) == 2 and city in own for city in just_completed(state)):
            yield CASTLE, tr("You have built all your castles.")

    def idle_marks(self, state: State) -> Iterable[str]:
        return () if can_open(state) and state[BAZAAR] != BARRED else ("bazaar",)

    def light(self, light: Light, award: Award, moment: Moment) -> Light:
        if award.source != CASTLE or award.spot is None:
            return light
        return light._replace(cells=frozenset(fief(moment.after.board.feature(award.spot))))

    def forfeits(self, state: State) -> Iterator[tuple[Piece, Telling]]:
        for piece in state.followers(kind=CASTLE):
            yield piece, Telling(phrase("{who}'s castle was still waiting, and scored nothing"), CASTLE)

    def stage(self, state: State, players: Sequence[Player]) -> Stage | None:
        return auction.stage(state, players)

    def button(self, state: State, move: Move, players: Sequence[Player]) -> Button | None:
        if move in (KEEP, DISCARD):
            return Button(tr("Build a bridge"), "bridge") if move == KEEP else Button(tr("Discard the tile"))
        return auction.button(state, move, players)

    def remark(self, state: State, design: Design) -> str:
        odd = any(has_odd_shape(design, index) for index in range(len(design.segments)))
        return tr("This city's shape takes no castle.") if odd and CASTLE not in state.rules.left_out else ""

    def price(self, state: State, move: Move) -> str:
        assert state.drawn is not None
        assert move.cell is not None
        return "" if move.turns in FITTING_TURNS[state.drawn][state.board.frontier[move.cell]] else "bridge"

    def target(self, state: State, move: Move) -> tuple[str, Place]:
        assert move.cell is not None
        if move.verb == CASTLE:
            return SPOT, spot_place(state, move.spot)
        return SPOT, middle_of(move.cell) + _SPAN_POINTS[move.what]

    def target_drawing(self, move: Move, place: Place) -> Drawing:
        return Drawing(place, 32, (_DISC, Picture(move.verb, CENTRE, 33)))

    def preview(self, state: State, move: Move) -> Shown:
        assert move.cell is not None
        if move.verb == CASTLE:
            return Token(None, CASTLE, _keep(state, move.spot), _CASTLE_SIZE)
        tile = state.board.tiles[move.cell]
        side = SPANS.index(move.what) - tile.turns
        return LaidTile(move.cell, tile.design.printed.with_road(side), tile.turns)

    def land(self, state: State) -> Iterator[Border | Drawing]:
        # A castle that has paid is part of the landscape.
        for spot, _ in state[CASTLES]:
            if state.board.feature(spot) not in waiting(state):
                yield Drawing(_keep(state, spot), _SPENT_SIZE, (_SPENT,))
        for castle in waiting(state):
            cells = fief(castle)
            start = corner_of(min(cells)) + 3 + 3j
            size = corner_of(max(cells)) + (TILE - 3) * (1 + 1j) - start
            area = f"R {start.real} {start.imag} {size.real} {size.imag}"
            yield Border(f"- #c0ffffff 5 | {area}\n- #7a3fa0 3 9 6 flat | {area}")

    def stand(self, state: State, spot: Spot, figure: str, rank: int, crowd: int) -> Place | None:
        return _keep(state, spot) + 12j if state.board.feature(spot).kind == CASTLE else None

    def tokens(self, state: State, colours: Sequence[str], standing: Sequence[Token]) -> Iterator[Token]:
        for spot, _ in state[CASTLES]:
            if state.board.feature(spot) in waiting(state):
                yield Token((CASTLE, spot), CASTLE, _keep(state, spot), _CASTLE_SIZE, layer=-1)

    def caption(self, state: State, pointer: Pointer) -> str:
        spot = pointer.spot
        if spot is not None and state.board.feature(spot) in waiting(state):
            return tr("Castle · scores the next feature completed inside its dashed line")
        return ""


def _keep(state: State, spot: Spot) -> Place:
    """The middle of a castle."""
    return between(*state.board.feature(spot).cells)


LOOK = _Look(
    title=phrase("Bridges, Castles & Bazaars"),
    summary=phrase("Roads over fields, castles from small cities, and auctions."),
    icon=CASTLE,
    shelf=BIG_BOX,
    rules=(
        phrase(
            "A bridge carries a road straight across a tile, from field to field. Build one to make your "
            "tile fit, on it or on its neighbour, or to start a road on your tile."
        ),
        phrase(
            "When your follower's city of two small halves is completed, you may make it a castle instead of "
            "scoring. It scores as much as the next road, city or monastery completed in its six cells. "
            "A castle still waiting at the end scores nothing. To a field it is a city that pays 1 more."
        ),
        phrase(
            "A bazaar brings an auction of everyone's next tile, paid in points. The auctioneer picks a tile "
            "and bids, the others bid once, and the auctioneer buys from the highest bidder or sells to "
            "them. You may bid more than you have: a score can go below zero. "
            "No bazaar opens in the last round."
        ),
    ),
    rule_pictures=("bridge", CASTLE, "bazaar"),
    names={"bridge": phrase("Bridge"), CASTLE: phrase("Castle"), "bazaar": phrase("Bazaar")},
    marks={
        "bazaar": phrase("Bazaar: the next tiles are auctioned after this turn."),
    },
    pictures={"bridge": _BRIDGE, CASTLE: _CASTLE, "bazaar": _BAZAAR},
    radii={"bazaar": 19},
    unpictured=["no-castle"],
    switches={
        "bidding": (
            phrase("Bidding"),
            {
                "on": phrase("A bazaar's tiles are auctioned for points."),
                "off": phrase("Each player in turn picks one of a bazaar's tiles and lays it, for free."),
            },
        )
    },
    prompts={
        "needs-bridge": (
            phrase("{who}, this tile fits only with a bridge"),
            phrase("{who}'s tile fits only with a bridge"),
        ),
        "bridge": (phrase("{who}, you may build a bridge"), phrase("{who} may build a bridge")),
        "castle": (phrase("{who}, you may make your city a castle"), phrase("{who} may build a castle")),
        "auction": (phrase("{who}, pick a tile to auction"), phrase("{who} is picking a tile to auction")),
        "free-lot": (
            phrase("{who}, pick one of the bazaar's tiles"),
            phrase("{who} is picking one of the bazaar's tiles"),
        ),
        "opening-bid": (phrase("{who}, open the bidding"), _BIDDING),
        "bid": (phrase("{who}, bid higher or pass"), _BIDDING),
        "buy-or-sell": (phrase("{who}, buy the tile or sell it"), phrase("{who} will buy or sell")),
    },
    declining={"bridge": phrase("No bridge"), "castle": phrase("Score the city"), "bid": phrase("No bid")},
    asked_outright=["bid", CASTLE],
    asides=["bridge"],
    targeted=["bridge", CASTLE],
    dialled=["bid"],
    moves={
        "castle": (phrase("{who} built a castle"), CASTLE),
        "auction": (phrase("{who} put a tile up for auction"), ""),
        "bid": (phrase("{who} bid {what}"), "bazaar"),
        "buy": (phrase("{who} chose to buy"), "bazaar"),
        "sell": (phrase("{who} chose to sell"), "bazaar"),
    },
    happenings={
        "bridge": (phrase("{who} built a bridge"), "bridge"),
        "bazaar": (phrase("The bazaar opened"), "bazaar"),
        "tile won": (phrase("{who} will lay this tile next"), ""),
    },
    discards={DISCARD.verb: phrase("{who} chose to discard the tile")},
    declined={
        "bid": (phrase("{who} did not bid"), "bazaar"),
        "castle": (phrase("{who} chose to score the city, and built no castle"), CASTLE),
    },
    counted={"castles": (phrase("1 castle"), phrase("{count} castles"))},
    told_by_events=["bridge", "keep", "discard"],
    places={CASTLE: phrase("{who} placed a {what} in a castle")},
    occasions={
        "free-lot": phrase("A bazaar was laid, so this turn's tile is one of the bazaar's."),
        "needs-bridge": phrase("You may use a bridge for it, or draw another."),
        "bridge": phrase(
            "A bridge starts a road across a field. You may still place a figure, even on the bridge."
        ),
        CASTLE: phrase("Your city of two tiles has been completed."),
        "auction": phrase(
            "A bazaar was laid. Everyone gets one of these as their next tile, and it is your "
            "turn to auction one."
        ),
        **dict.fromkeys(
            ("opening-bid", "bid"),
            phrase("Everyone bids once, in points. The dashed cells show where the tile would fit."),
        ),
        "buy-or-sell": phrase("You were outbid, and as auctioneer you have the last word."),
    },
    accepting={"bridge": (phrase("Build a bridge"), "bridge"), CASTLE: (phrase("Build a castle"), CASTLE)},
    explanations={
        "keep": phrase("You lay the tile where a bridge makes it fit, and use up one bridge."),
        "discard": phrase("Puts it away and draws another. You keep your bridges."),
        "bridge": phrase("Lays a road across the field, and uses up one bridge."),
        CASTLE: phrase(
            "No points now. You score as much as the next feature completed in the six lit cells, "
            "whoever owns it; or nothing, if none is."
        ),
    },
    passing={
        "bridge": phrase("You keep your bridges."),
        CASTLE: phrase("The city scores now, and your follower comes home."),
        "bid": phrase("You pay nothing. The other tiles are auctioned next, and the last is free."),
    },
    paragraphs={CASTLE: 1, **dict.fromkeys(("auction", "opening-bid", "bid", "buy-or-sell", "free-lot"), 2)},
)
