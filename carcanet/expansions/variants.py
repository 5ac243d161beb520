"""Changes to the base game that a table may choose. They join a set-up only when one of them is."""

from carcanet.engine import base_tiles
from carcanet.engine.awards import Reason
from carcanet.engine.board import Feature
from carcanet.engine.expansion import Expansion, StartingTiles
from carcanet.engine.figures import FOLLOWER, Figure
from carcanet.engine.setup import Setup, Switch
from carcanet.engine.state import State
from carcanet.engine.tiles import CITY

BASE_SETS = Switch("base_sets", ("1", "2"), "1", "1")
SMALL_CITY = Switch("small_city", ("4", "2"), "4", "4")
FOLLOWERS = Switch("followers", tuple(map(str, range(1, 15))), "7", "7")


class Variants(Expansion):
    name = "variants"
    switches = (BASE_SETS, SMALL_CITY, FOLLOWERS)

    def __init__(self, setup: Setup) -> None:
        self.base_sets, self.followers = int(setup.value(BASE_SETS)), int(setup.value(FOLLOWERS))
        self.cheap_small_cities = setup.value(SMALL_CITY) == "2"

    def prepare(self, opening: StartingTiles) -> None:
        for design in base_tiles.TILES:
            opening.deck[design] += design.count * (self.base_sets - 1)

    def adjust_figures(self, figures: dict[str, Figure]) -> None:
        figures[FOLLOWER.name] = FOLLOWER._replace(each=self.followers)

    def revalue(
        self, state: State, feature: Feature, player: int, completed: bool, reasons: list[Reason]
    ) -> None:
        # One that is still open will have grown by the time that it is completed.
        closed = feature.kind == CITY and not feature.open_ends
        if self.cheap_small_cities and closed and len(feature.cells) == 2:
            reasons[:] = [reason._replace(each=1) for reason in reasons]
