"""Wheel of Fortune: numbered tiles move a pig round the wheel, and its sector acts on everyone."""

from collections.abc import Iterable
from typing import ClassVar, NamedTuple

from carcanet.engine import base_tiles
from carcanet.engine.awards import Award, Reason
from carcanet.engine.board import Feature
from carcanet.engine.events import Happened
from carcanet.engine.expansion import Expansion, StartingTiles
from carcanet.engine.flow import Slot, Task
from carcanet.engine.grid import Cell
from carcanet.engine.moves import Chooses, Move
from carcanet.engine.payout import pay
from carcanet.engine.recall import ask_recall, recall_kind
from carcanet.engine.rules import uses_part
from carcanet.engine.setup import FIRST_REVISION, Setup
from carcanet.engine.state import State
from carcanet.engine.tiles import CITY, FIELD, MONASTERY, Design
from carcanet.expansions.flier import Flier
from carcanet.expansions.wheel_tiles import BOARD, TILES


class Crowned(NamedTuple):
    """A follower on a crown."""

    sector: str
    owner: int
    figure: str


# The sectors in order, each with its number of crowns.
SECTORS = {"fortune": 1, "tax": 2, "famine": 1, "storm": 2, "inquisition": 1, "plague": 2}
PIG: Slot[str] = Slot("wheel", "fortune")
CROWNED: Slot[tuple[Crowned, ...]] = Slot("crowns", ())
PLAGUE = recall_kind("plague")
_CELLS = {(int(design.id[-3]), int(design.id[-1])): design for design in BOARD}
_UNDER_THE_WHEEL = {(x, y) for x in (1, 2) for y in (1, 2)}


class Wheel(Expansion):
    name = "wheel"
    tiles = TILES
    other_tiles = BOARD
    tiles_stand_alone = False
    decisions = (PLAGUE,)
    verbs: ClassVar = {"crown": Chooses.FIGURE | Chooses.PLACE}
    excludes: ClassVar = dict.fromkeys(("river", "river2", "count"), "each replaces the start tile")

    @classmethod
    def revision_for(cls, setup: Setup) -> int:
        return 3 if uses_part(setup, Flier) else FIRST_REVISION

    def prepare(self, opening: StartingTiles) -> None:
        opening.deck.update(dict.fromkeys(base_tiles.TILES, 0))
        opening.board = dict(_CELLS)

    def may_stand(self, state: State, cell: Cell) -> bool:
        return cell not in _CELLS

    def may_land(self, state: State, cell: Cell) -> bool:
        return cell not in (_UNDER_THE_WHEEL if state.rules.setup.revision >= 3 else _CELLS)

    def actions(self, state: State) -> Iterable[Move]:
        taken = [crowned.sector for crowned in state[CROWNED]]
        return [
            Move("crown", figure, where=sector)
            for figure in state.ordinary_spares(state.active)
            for sector, crowns in SECTORS.items()
            if taken.count(sector) < crowns
        ]

    def act(self, state: State, move: Move) -> None:
        state.supply[state.active, move.what] -= 1
        state[CROWNED] = tuple(sorted((*state[CROWNED], Crowned(move.where, state.active, move.what))))

    def on_drawn(self, state: State, design: Design) -> None:
        if "wheel" not in design.marks:
            return
        order = list(SECTORS)
        sector = state[PIG] = order[(order.index(state[PIG]) + int(design.marks["wheel"])) % len(order)]
        state.events.append(Happened("wheel", state.active, sector))
        struck = state.in_turn_order() if sector == "plague" else []
        state.do_next(
            *(Task("recall", ask_recall, (p, PLAGUE.name)) for p in struck), Task("wheel", _pay_sector)
        )


def _pay_sector(state: State) -> None:
    sector = state[PIG]
    awards = [award for player in range(state.players) for award in _event_awards(state, sector, player)]
    crowned = [follower for follower in state[CROWNED] if follower.sector == sector]
    points = 6 if len(crowned) < SECTORS[sector] else 3
    for follower in crowned:
        awards.append(Award(follower.owner, "wheel", (Reason("crown", None, points),)))
        state.supply[follower.owner, follower.figure] += 1
    state[CROWNED] = tuple(follower for follower in state[CROWNED] if follower.sector != sector)
    pay(state, awards)


def _event_awards(state: State, sector: str, player: int) -> list[Award]:
    """A player's share of an event is one award, with a reason for each city or field."""
    board = state.board

    def held(kind: str) -> list[tuple[Feature, int]]:
        return [(f, len(own)) for f, own in state.occupied(player).items() if f.kind == kind]

    if sector == "fortune":
        reasons = [Reason(sector, None, 3 if player == state.active else 0)]
    elif sector == "tax":
        reasons = [Reason(sector, n, n + board.count_marks(city, "shield")) for city, n in held(CITY)]
    elif sector == "famine":
        reasons = [Reason(sector, n, len(board.completed_cities(field))) for field, n in held(FIELD)]
    elif sector == "storm":
        reasons = [Reason(sector, sum(state.supply[player, name] for name in state.rules.strengths), 1)]
    elif sector == "inquisition":
        reasons = [Reason(sector, len(state.followers(player, MONASTERY)), 2)]
    else:
        reasons = []
    return [Award(player, "wheel", tuple(reason for reason in reasons if reason.points))]
