"""Mage & Witch: one adds to a road or city, the other halves it."""

from collections.abc import Iterable, Mapping, Sequence

from carcanet.engine.awards import Reason, total
from carcanet.engine.board import Feature
from carcanet.engine.expansion import Expansion
from carcanet.engine.flow import Decision, DecisionKind, Slot, TurnStep
from carcanet.engine.grid import Spot
from carcanet.engine.moves import Chooses, Move
from carcanet.engine.setup import HOUSE, Setup, Switch
from carcanet.engine.state import State
from carcanet.engine.tiles import CITY, ROAD, read_tiles

TILES = read_tiles(
    "mage",
    """
    CCRC.1 1  city W; city N; city E; road S; field SSW by 0 1 2; field SSE by 2; +mage
    CCRC.2 1  city N E W; road S; field SSE by 0; field SSW by 0; +mage
    CFCF   1  city N; city S; field E W by 0 1; +mage
    CRRC.1 1  city N W; road E S; field ENE SSW by 0; field ESE SSE; +mage
    CRRC.2 1  city N; city W; road E S; field ENE SSW by 0 1; field ESE SSE; +mage
    CRRR.1 1  city N; road E; road S; road W; field ENE WNW by 0; field SSW WSW; field ESE SSE; +mage
    CRRR.2 1  city N; road E; road S W; field ENE by 0; field ESE SSE WNW by 0; field SSW WSW; +mage
    RCRC   1  city E W; road N; road S; field NNW by 0; field NNE by 0; field SSE by 0; field SSW by 0; +mage
    """,
)
WIZARDS_RULE = Switch.by_preset("wizards")
WIZARDS: dict[str, Slot[Spot | None]] = {name: Slot(name, None) for name in ("mage", "witch")}
_MAGE, _WITCH = WIZARDS.values()
MOVE_WIZARD = DecisionKind("wizard", {"wizard": Chooses.FIGURE | Chooses.SPOT}, with_tile=True)
TAKE_OFF = DecisionKind("wizard-off", {"take-off": Chooses.FIGURE}, with_tile=True)


class Mage(Expansion):
    name = "mage"
    tiles = TILES
    decisions = (MOVE_WIZARD, TAKE_OFF)
    switches = (WIZARDS_RULE,)

    def __init__(self, setup: Setup) -> None:
        self.house = setup.value(WIZARDS_RULE) == HOUSE

    def steps(self) -> Iterable[TurnStep]:
        yield TurnStep(90 if self.house else 50, "wizards", self._ask)

    def revalue(
        self, state: State, feature: Feature, player: int, completed: bool, reasons: list[Reason]
    ) -> None:
        seats = _seats(state)
        if seats.get("mage") is feature:
            reasons.append(Reason("mage", len(feature.cells), 1))
        if seats.get("witch") is feature:
            reasons.append(Reason("witch", None, -(total(reasons) // 2)))

    def on_completed(self, state: State, owners: Mapping[Feature, Sequence[int]]) -> None:
        for name, feature in _seats(state).items():
            if feature in owners:
                state[WIZARDS[name]] = None

    def on_converted(self, state: State, feature: Feature) -> None:
        self.on_completed(state, {feature: ()})

    def _ask(self, state: State) -> Decision | None:
        summoned = state.new_tile("mage") is not None
        mage, witch = state[_MAGE], state[_WITCH]
        joined = bool(mage and witch and state.board.feature(mage) is state.board.feature(witch))
        if not joined and not summoned:
            return None
        seats = _seats(state)
        spots = self._targets(state, list(seats.values())) if summoned or not self.house else []
        if spots:
            moves = tuple(Move("wizard", name, *spot) for name in WIZARDS for spot in spots)
            return MOVE_WIZARD.ask(state.active, moves, _move)
        if self.house and not joined:
            return None
        return TAKE_OFF.ask(state.active, tuple(Move("take-off", name) for name in seats), _move)

    def _targets(self, state: State, taken: list[Feature]) -> list[Spot]:
        board = state.board
        return sorted(
            spot
            for feature in (state.occupied() if self.house else board.features())
            if feature.kind in (ROAD, CITY) and not board.is_complete(feature) and feature not in taken
            for spot in feature.spots
        )


def _seats(state: State) -> dict[str, Feature]:
    """The feature of each of the two that is on the board."""
    return {name: state.board.feature(spot) for name, slot in WIZARDS.items() if (spot := state[slot])}


def _move(state: State, move: Move) -> None:
    state[WIZARDS[move.what]] = None if move.cell is None else move.spot
