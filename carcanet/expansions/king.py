"""King & Robber Baron: for completing the largest city, and the longest road."""

from collections.abc import Iterable, Mapping, Sequence

from carcanet.engine.awards import FINAL, Award, Reason
from carcanet.engine.board import Feature
from carcanet.engine.events import Happened
from carcanet.engine.expansion import Expansion
from carcanet.engine.flow import Slot
from carcanet.engine.state import State
from carcanet.engine.tiles import CITY, ROAD, read_tiles

TILES = read_tiles(
    "king",
    """
    CCCC   1  city E W; city N S; field by 0 1; field by 0 1
    CFFF   1  city N; monastery; field E S W by 0
    CFFR   1  city N; road W; field WNW by 0; field E S WSW by 0
    CRRC   1  city N W; road S; road E; field SSW by 0; field SSE by 0; field ESE by 0; field ENE by 0
    CRRR   1  city N; road W; road E S; field WNW by 0; field ENE SSW WSW by 0; field ESE SSE
    """,
)
KING, BARON = "king", "baron"
# The kind of feature that each goes with, and what is counted for him.
TITLES = {KING: (CITY, "cities"), BARON: (ROAD, "roads")}
HOLDERS: dict[str, Slot[int | None]] = {title: Slot(title, None) for title in TITLES}


class King(Expansion):
    name = "king"
    tiles = TILES
    optional = tuple(TITLES)
    minds_unowned = True

    def on_completed(self, state: State, owners: Mapping[Feature, Sequence[int]]) -> None:
        for title, (kind, _) in TITLES.items():
            size = max((len(feature.cells) for feature in owners if feature.kind == kind), default=0)
            if not size or title in state.rules.left_out:
                continue
            rivals = [other for other in completed(state, kind) if len(other.spots) >= size]
            if all(len(other.cells) < size for other in rivals if other not in owners):
                state[HOLDERS[title]] = state.active
                state.events.append(Happened(title, state.active, str(size)))

    def final_awards(self, state: State) -> Iterable[Award]:
        for title, (kind, counted) in TITLES.items():
            if (holder := state[HOLDERS[title]]) is not None:
                count = len(completed(state, kind))
                if kind == CITY:
                    count += sum(
                        p.more_cities(state, None) for p in state.rules.having[Expansion.more_cities]
                    )
                yield Award(holder, title, (Reason(counted, count, 1),), FINAL)

    def winnings(self, state: State, player: int) -> Mapping[str, int]:
        return {title: int(state[slot] == player) for title, slot in HOLDERS.items()}


def completed(state: State, kind: str) -> list[Feature]:
    return [feature for feature in state.board.features() if feature.kind == kind and not feature.open_ends]
