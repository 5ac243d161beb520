"""The networks that give the second opinion, one for each sort of item. They reckon in thousandths."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from operator import mul
from pathlib import Path

from carcanet.bots.advice import adviser
from carcanet.bots.features.packing import Packing
from carcanet.bots.judging.judge import Position
from carcanet.bots.opinion.facts import items
from carcanet.bots.weights import BASE, EXPANSIONS, ONE, largeness
from carcanet.engine import State

# For each input, its weight in each output.
Layer = Sequence[Sequence[int]]
# By the sort of item.
Networks = Mapping[str, Sequence[Layer]]
# The tables that have networks. A crowd gets no second opinion.
NETWORKS = BASE, EXPANSIONS


def file_of(table: str) -> Path:
    """The base game's weights have faults of their own. The other networks are for every blend."""
    return Path(__file__).with_name(f"{table}.json")


class Network:
    def __init__(self, layers: Sequence[Layer]) -> None:
        self._layers: list[tuple[Packing, list[int]]] = []
        for layer in layers:
            packing = Packing(len(layer[0]))
            self._layers.append((packing, [packing.pack(weights) for weights in layer]))

    def answer(self, facts: Sequence[int]) -> Sequence[int]:
        """In millionths."""
        for packing, weights in self._layers:
            sums = packing.read(sum(map(mul, facts, weights)))
            facts = [total // ONE if total > 0 else 0 for total in sums]
        return sums


@cache
def _fitted(table: str) -> dict[str, Network]:
    networks: Networks = json.loads(file_of(table).read_text("utf-8"))
    return {sort: Network(layers) for sort, layers in networks.items()}


def has_opinion(state: State) -> bool:
    """Only of games like those that the networks were fitted to. With `grand` no gain has been shown."""
    return state.players == 2 and adviser(state.rules).has_opinion


def second_opinion(position: Position, player: int) -> int:
    """What to add to a player's lead as it is judged, in a game of which it `has_opinion`."""
    networks, lead = _fitted(EXPANSIONS if largeness(position.state.rules) else BASE), 0
    for sort, facts, stakes in items(position):
        lead += sum(map(mul, networks[sort].answer(facts), stakes))
    return lead // ONE**2 * (-1 if player else 1)
