"""The cheapest way to pair things off, by networkx."""

from collections import defaultdict
from collections.abc import Mapping

Pair = tuple[int, int]
# Among so many of each one's cheapest partners, a large field is paired many times sooner than among all.
_LIKELY_PARTNERS = 12


def cheapest_pairs(costs: Mapping[Pair, int], wanted: int, tolerated: int) -> list[Pair]:
    """As many of the pairs in `costs` as can be had at once, the lower of each first.

    All of them are considered, unless the likely ones give `wanted` pairs that each cost below `tolerated`.
    """
    by_end = defaultdict(list)
    for pair in sorted(costs, key=costs.__getitem__):
        for end in pair:
            by_end[end].append(pair)
    likely = {pair: costs[pair] for pairs in by_end.values() for pair in pairs[:_LIKELY_PARTNERS]}
    found = _match(likely)
    will_do = len(found) == wanted and all(costs[pair] < tolerated for pair in found)
    return found if will_do or len(likely) == len(costs) else _match(costs)


def _match(costs: Mapping[Pair, int]) -> list[Pair]:
    # It is slow to load, and only an organiser needs it.
    import networkx

    graph: networkx.Graph[int] = networkx.Graph()
    dearest = max(costs.values(), default=0)
    graph.add_weighted_edges_from((*pair, dearest + 1 - cost) for pair, cost in sorted(costs.items()))
    return sorted((min(pair), max(pair)) for pair in networkx.max_weight_matching(graph, maxcardinality=True))
