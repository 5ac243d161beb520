"""Who meets whom in the next round, and who starts."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, combinations

from carcanet.event.core.acts import Paired
from carcanet.event.core.matching import Pair, cheapest_pairs
from carcanet.event.core.plan import ROUND_ROBIN
from carcanet.event.core.standings import Standing, before_knockout
from carcanet.event.core.state import EventState
from protocol.wire.keys import hash_of

Group = Sequence[Standing]

# What a pairing costs. One of each outweighs any number of those below, the last being distance in rank.
_REPEAT = 10**16
_BYE_A_PLACE_HIGHER = 10**11
_LOPSIDED_STARTS = 10**7
# How far someone's starts may be from their other games, before a less close opponent is preferred.
MAX_START_LEAD = 3
# Tries at mending the repeats of larger tables, for which no quick method finds the fewest.
_RESEATINGS = 24


def next_round(state: EventState) -> Paired:
    """EventError if none is due."""
    state.check_next_round()
    ranked = [row for row in before_knockout(state) if state.entrants[row.name].present]
    if state.knockout_is_next:
        return Paired(tuple(tuple(row.name for row in table) for table in _knockout(state, ranked)))
    if state.plan.table_size > 2:
        groups = _larger_tables(ranked, state.plan.table_size)
    elif state.plan.system == ROUND_ROBIN and set(state.present) <= set(_circle_of(state)):
        groups = _round_robin(state, ranked)
    else:
        groups = _swiss(ranked, is_last=len(state.rounds) + 1 == state.planned_rounds)

    def claim_to_start(row: Standing) -> tuple[int, int, bytes]:
        return row.starts, -row.games, state.lot(len(state.rounds), row.name)

    tables = (sorted(group, key=claim_to_start) for group in sorted(groups, key=lambda group: len(group) < 2))
    return Paired(tuple(tuple(row.name for row in table) for table in tables))


def _swiss(ranked: Group, *, is_last: bool) -> list[Group]:
    """Neighbours in rank. In an odd field, one more at the bottom stands for the bye."""
    count = len(ranked)
    costs = {(a, b): _cost(ranked[a], ranked[b]) + (b - a) ** 2 for a, b in combinations(range(count), 2)}
    if count % 2:
        for at, row in enumerate(ranked):
            costs[at, count] = row.byes * _REPEAT + (count - at) * _BYE_A_PLACE_HIGHER
    wanted = (count + 1) // 2
    pairs = cheapest_pairs(costs, wanted, _REPEAT)
    if not is_last and not _leaves_a_round(costs, pairs):
        # As when six have played so that only two threes have yet to meet.
        others = (cheapest_pairs({**costs, pair: _REPEAT}, wanted, _REPEAT) for pair in reversed(pairs))
        fresh = (other for other in others if all(costs[pair] < _REPEAT for pair in other))
        pairs = next((other for other in fresh if _leaves_a_round(costs, other)), pairs)
    return [[ranked[at] for at in pair if at < count] for pair in pairs]


def _cost(one: Standing, other: Standing) -> int:
    starter, second = sorted((one, other), key=lambda row: (row.starts, -row.games))
    lopsided = max(2 * starter.starts - starter.games, second.games - 2 * second.starts) >= MAX_START_LEAD
    return one.opponents.count(other.name) * _REPEAT + lopsided * _LOPSIDED_STARTS


def _leaves_a_round(costs: dict[Pair, int], pairs: list[Pair]) -> bool:
    """Whether another round could follow `pairs` with no repeat. True also if they have one themselves."""
    if any(costs[pair] >= _REPEAT for pair in pairs):
        return True
    taken = set(pairs)
    unmet = {pair: cost for pair, cost in costs.items() if cost < _REPEAT and pair not in taken}
    met = Counter(end for pair in costs.keys() - unmet.keys() for end in pair)
    # There always is one while each has met fewer than half of the field, by Dirac's theorem.
    return max(met.values()) < len(pairs) or len(cheapest_pairs(unmet, len(pairs), _REPEAT)) == len(pairs)


def _circle_of(state: EventState) -> list[str]:
    return sorted(state.first_field or state.present, key=state.lot)


def _round_robin(state: EventState, ranked: Group) -> list[Group]:
    """One stays put while the rest go round. Whoever would meet someone who has left has a bye."""
    rows = {row.name: row for row in ranked}
    circle = [rows.get(name) for name in _circle_of(state)]
    fixed, *moving = circle + [None] * (len(circle) % 2)
    turned = len(state.rounds) % len(moving)
    order = [fixed, *moving[turned:], *moving[:turned]]
    facing = zip(order[: len(order) // 2], reversed(order), strict=False)
    return [group for pair in facing if (group := [row for row in pair if row])]


def _larger_tables(ranked: Group, size: int) -> list[Group]:
    """As even in size as can be. One chair of every table is filled at a time, by neighbours in rank."""
    count = -(-len(ranked) // size)
    sizes = [(len(ranked) + at) // count for at in reversed(range(count))]
    firsts = [0, *accumulate(sizes)][:count]
    tables = [[ranked[first]] for first in firsts]
    waiting = {at: row for at, row in enumerate(ranked) if at not in firsts}
    for chair in range(1, max(sizes)):
        open_tables = [table for table in range(count) if sizes[table] > chair]
        # Tables go by negative numbers, to tell them from those who wait.
        costs = {
            (~table, at): _REPEAT * _repeats(row, tables[table]) + (at - firsts[table] - chair) ** 2
            for table in open_tables
            for at, row in waiting.items()
        }
        for table, at in cheapest_pairs(costs, len(open_tables), _REPEAT):
            tables[~table].append(waiting.pop(at))
    for turn in range(_RESEATINGS):
        if any(_repeats(row, table) for table in tables for row in table):
            _reseat(tables, turn)
    return list(tables)


def _repeats(row: Standing, table: Group) -> int:
    return sum(row.opponents.count(other.name) for other in table)


def _reseat(tables: list[list[Standing]], turn: int) -> None:
    """One gets up from each table, and they sit down again with the fewest repeats. They may stay put."""
    risen = []
    for at, table in enumerate(tables):
        troubled = [row for row in table if _repeats(row, table)] or table
        risen.append(troubled[hash_of("reseating", turn, at)[0] % len(troubled)])
        table.remove(risen[-1])
    costs = {
        (~at, origin): _REPEAT * _repeats(row, table) + (origin - at) ** 2
        for at, table in enumerate(tables)
        for origin, row in enumerate(risen)
    }
    for at, origin in cheapest_pairs(costs, len(tables), _REPEAT):
        tables[~at].append(risen[origin])


def _knockout(state: EventState, ranked: Group) -> list[Group]:
    """The best meets the worst, and a winner takes over the table's seeding. The higher ranked starts."""
    rank = {row.name: at for at, row in enumerate(ranked)}
    assert state.current
    seeds = state.survivors if state.current.knockout else list(rank)[: state.plan.cut]
    count = -(-len(seeds) // state.plan.table_size)
    if state.plan.table_size == 2:
        count = 1 << (count - 1).bit_length()
    tables: list[list[int]] = [[] for _ in range(count)]
    for at, name in enumerate(seeds):
        lap, step = divmod(at, count)
        tables[~step if lap % 2 else step].append(rank[name])
    return [[ranked[at] for at in sorted(table)] for table in tables]
