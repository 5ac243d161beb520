"""The first edition's fields: each completed city pays once, to the strongest in all the fields along it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from carcanet.engine.awards import FINAL, Award, Reason
from carcanet.engine.board import Feature
from carcanet.engine.expansion import Expansion
from carcanet.engine.figures import FOLLOWER, Piece
from carcanet.engine.rules import FARMERS, uses_part
from carcanet.engine.scoring import owners
from carcanet.engine.setup import ON, Clash, Setup, Switch
from carcanet.engine.state import State
from carcanet.engine.tiles import FIELD
from carcanet.expansions.bridges import Bridges
from carcanet.expansions.bridges_castles import CASTLE
from carcanet.expansions.mayor import BARN, Mayor
from carcanet.expansions.river2 import HERD
from carcanet.expansions.traders import PIG

CURRENT, FIRST = "current", "first"
FIELDS = Switch("fields", (CURRENT, FIRST), CURRENT, CURRENT)
EACH_CITY = 4

Farms = Mapping[Feature, list[Piece]]


class FirstFields(Expansion):
    name = "first_fields"
    switches = (FIELDS,)

    @classmethod
    def check(cls, setup: Setup) -> None:
        for box, part in ((Mayor, BARN), (Bridges, CASTLE)):
            if setup.value(FARMERS) == ON and uses_part(setup, box, part):
                raise Clash(FIELDS.name, FIRST, box.name, part)

    def pays_for(self, state: State, feature: Feature) -> bool:
        return feature.kind == FIELD

    def revalue(
        self, state: State, feature: Feature, player: int, completed: bool, reasons: list[Reason]
    ) -> None:
        if feature.kind == FIELD:
            farms = _farms(state)
            # The worth of a field that nobody farms is what it would bring its first farmer.
            farms.setdefault(feature, [Piece(feature.spots[0], player, FOLLOWER.name)])
            along = [fields for fields in _fields_by_city(state, farms) if feature in fields]
            reasons[:] = _reasons(state, player, [f for f in along if player in _strongest(state, farms, f)])

    def final_awards(self, state: State) -> Iterable[Award]:
        """A city counts for the first of the fields along it that its winner farms."""
        farms, won = _farms(state), defaultdict(list)
        for fields in _fields_by_city(state, farms):
            for player in _strongest(state, farms, fields):
                field = next(f for f in fields if any(piece.owner == player for piece in farms[f]))
                won[player, min(field.spots)].append(fields)
        return [
            Award(player, FIELD, _reasons(state, player, cities), FINAL, spot)
            for (player, spot), cities in sorted(won.items(), key=lambda item: item[0])
        ]


def _farms(state: State) -> dict[Feature, list[Piece]]:
    return {field: farmers for field, farmers in state.occupied().items() if field.kind == FIELD}


def _fields_by_city(state: State, farms: Farms) -> list[list[Feature]]:
    """For each completed city, the farmed fields along it."""
    along: dict[object, list[Feature]] = defaultdict(list)
    for field in farms:
        others = [
            part for part in state.rules.having[Expansion.more_cities] if part.more_cities(state, field)
        ]
        for city in (*state.board.completed_cities(field), *others):
            along[city].append(field)
    return list(along.values())


def _strongest(state: State, farms: Farms, fields: list[Feature]) -> list[int]:
    return owners(state, [piece for field in fields for piece in farms[field]])


def _reasons(state: State, player: int, cities: list[list[Feature]]) -> tuple[Reason, ...]:
    """For the cities that a player wins, each given as the fields along it."""
    board = state.board
    bonuses = {
        PIG: board.features_holding(state.pieces, (PIG,), player),
        HERD: {field for field in state.held(player) if board.count_marks(field, HERD)},
    }
    counts = {name: sum(not own.isdisjoint(fields) for fields in cities) for name, own in bonuses.items()}
    return Reason("cities", len(cities), EACH_CITY), *(Reason(name, n, 1) for name, n in counts.items() if n)
