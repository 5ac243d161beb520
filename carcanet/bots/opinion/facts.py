"""A position as a list of items, each with facts that are mostly between 0 and 1000.

The networks were fitted to exactly these facts, in this order. After a change, fit them again.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from carcanet.bots.features.joins import Rating, paid_twice
from carcanet.bots.features.odds import Gap
from carcanet.bots.features.prospects import Prospect
from carcanet.bots.features.squares import Square
from carcanet.bots.features.sums import EACH, FREE, HOME, LOOSE, NEAR, SOON
from carcanet.bots.features.surroundings import FREE_SIDES, OWN_NEEDS, sides_in_reach
from carcanet.bots.judging.judge import Position
from carcanet.bots.weights import ONE
from carcanet.engine.tiles import CITY, FIELD, MONASTERY, ROAD

TABLE, FEATURE, GAP, JOIN = SORTS = ("table", "feature", "gap", "join")
_KINDS = (CITY, ROAD, MONASTERY, FIELD)
# A feature without followers is left out unless it offers this much.
_TEMPTING = 200
# A network answers with points, and with shares of two amounts, in parts of which this many make the whole.
_PARTS = 10


class Item(NamedTuple):
    sort: str
    facts: list[int]
    """As its owner sees them. What has no one owner is seen by the next to draw."""
    stakes: tuple[int, int, int]
    """What each of a network's three answers is multiplied by, to give points for player 0."""


class _Join(NamedTuple):
    other: Rating
    chance: int
    next_joins: int
    spoilt: int


def _level(amount: int, half: int) -> int:
    """It levels off at 1000, and is 500 for `half`."""
    return ONE * amount // (abs(amount) + half)


def _owners(rating: Rating) -> tuple[int, ...]:
    return rating.holders.owners if rating.holders else ()


def _pays(rating: Rating) -> tuple[int, int]:
    """Now, and at best."""
    profile, cities = rating.profile, rating.prospect.cities
    if cities is None:
        return profile.now, profile.full + profile.prize
    return sum([pay for city, pay in cities.items() if not city.gaps]), sum(cities.values())


def items(position: Position) -> list[Item]:
    return list(_Reader(position).items())


class _Reader:
    def __init__(self, position: Position) -> None:
        self._position, self._rater, self._odds = position, position.rater, position.rater.odds
        self._around, self._sums = position.layout.around, position.rater.tally.read(position.sums)
        # What is completed is as good as scored.
        self._ratings = [
            rating
            for profile, rating in position.board.ratings.items()
            if profile.kind == FIELD or (profile.gaps and profile.kind in _KINDS)
        ]
        self._held = [rating for rating in self._ratings if rating.holders]
        self._hopes: Counter[tuple[Square, int]] = Counter()
        self._farms: Counter[tuple[Prospect, int]] = Counter()
        for rating in self._held:
            for owner in _owners(rating):
                self._farms.update([(city, owner) for city in rating.prospect.cities or ()])
                for cell in rating.reach if rating.prospect.hope else ():
                    self._hopes[cell, owner] += rating.prospect.hope
        self._joins: dict[Rating, list[_Join]] = {rating: [] for rating in self._ratings}
        self._pairs = list(self._find_joins())
        self._tables = [self._table(0), self._table(1)]
        # A `Memo` would refer back to the reader, and that cycle would keep the whole search in memory.
        self._features: dict[tuple[Rating, int], list[int]] = {}

    def items(self) -> Iterator[Item]:
        first = self._position.next_player
        yield self._item(TABLE, first, [], self._sums[LOOSE], self._sums[EACH * first + NEAR])
        for rating in self._ratings:
            if rating.holders or rating.prospect.loose >= _TEMPTING:
                yield from self._feature_and_gaps(rating)
        for rating, join in self._pairs:
            yield self._join(rating, join)

    def _find_joins(self) -> Iterator[tuple[Rating, _Join]]:
        """Each once, from the richer side if both have followers."""
        others = sorted(self._ratings, key=self._rank)
        for number, held in enumerate(others[: len(self._held)]):
            kind, apart = held.profile.kind, held.reach.isdisjoint
            for other in others[number + 1 :] if kind != MONASTERY else ():
                if other.profile.kind == kind and not apart(other.reach):
                    join = _Join(other, *self._rater.joiner.chances(held, other, self._around))
                    if join.chance:
                        self._joins[held].append(join)
                        self._joins[other].append(join._replace(other=held))
                        yield held, join

    def _rank(self, rating: Rating) -> tuple[bool, int, bool, list[tuple[Square, int]]]:
        """No two that could be joined are equal, so the order in which they were rated cannot matter."""
        waits = self._viewer(rating) != self._position.next_player
        return not rating.holders, -rating.prospect.value, waits, sorted(rating.profile.gaps.items())

    def _viewer(self, rating: Rating) -> int:
        owners = _owners(rating)
        return owners[0] if len(owners) == 1 else self._position.next_player

    def _item(self, sort: str, me: int, facts: list[int], one: int, other: int) -> Item:
        sign = -1 if me else 1
        return Item(
            sort, self._tables[me] + facts, (sign * ONE, sign * one // _PARTS, sign * other // _PARTS)
        )

    def _table(self, me: int) -> list[int]:
        turns, is_next = self._odds.turns, me == self._position.next_player
        draws_last = self._odds.left % 2 == is_next
        late = ONE - _level(turns, 5000)
        facts = [ONE * is_next, _level(turns, 2000), _level(turns, 12000), late if draws_last else -late]
        facts += [_level(self._sums[LOOSE], 5000), ONE]
        for player in (me, 1 - me):
            free, soon, home, near = (self._sums[EACH * player + at] for at in (FREE, SOON, HOME, NEAR))
            own = [rating for rating in self._held if player in _owners(rating)]
            prospects = [rating.prospect for rating in own]
            farms = [rating.prospect.value for rating in own if rating.profile.kind == FIELD]
            facts += [
                ONE * (home > 0),
                ONE * (home > 1),
                _level(home, 3),
                _level(soon - ONE * home, 1000),
                _level(near, 5000),
                _level(free - ONE * home, 2000),
                _level(sum([prospect.hope for prospect in prospects]), 15000),
                _level(sum([prospect.completes * len(prospect.gaps) for prospect in prospects]), 5000),
                _level(max([0, *farms]), 15000),
            ]
        return facts

    def _feature(self, rating: Rating, me: int) -> list[int]:
        if (rating, me) not in self._features:
            self._features[rating, me] = self._feature_facts(rating, me)
        return self._features[rating, me]

    def _feature_facts(self, rating: Rating, me: int) -> list[int]:
        prospect, holders, owners, (now, full) = (
            rating.prospect,
            rating.holders,
            _owners(rating),
            _pays(rating),
        )
        facts = [ONE * (rating.profile.kind == kind) for kind in _KINDS]
        for player in (me, 1 - me):
            followers = holders.ordinary.count(player) if holders else 0
            facts += [
                ONE * (player in owners),
                _level(followers, 2),
                ONE * self._farms[prospect, player] // 2,
            ]
        return [
            *facts,
            _level(holders.strengths[me] - holders.strengths[1 - me], 2) if holders else 0,
            _level(prospect.value, 8000),
            _level(prospect.value, 40000),
            _level(now, 8000),
            _level(full, 12000),
            prospect.completes,
            prospect.soon,
            prospect.next_closes,
            _level(prospect.near, 2000),
            _level(prospect.loose, 1000),
            _level(prospect.hope, 6000),
            _level(prospect.earner_value, 4000),
            ONE * (len(prospect.gaps) == 1),
            _level(len(prospect.gaps), 3),
        ]

    def _feature_and_gaps(self, rating: Rating) -> Iterator[Item]:
        profile, prospect, me = rating.profile, rating.prospect, self._viewer(rating)
        gaps, facts = {cell: self._gap(rating, cell) for cell in profile.gaps}, self._feature(rating, me)
        fewest_fit = fewest_help = next_misses = ONE
        for cell, gap in gaps.items():
            fit, help_ = (_level(share * self._odds.left, 2000) for share in (gap.next_fits, gap.next_closes))
            fewest_fit, fewest_help = min(fewest_fit, fit), min(fewest_help, help_)
            next_misses = next_misses * (ONE - gap.next_fits) // ONE
            if rating.holders and profile.kind != FIELD and fit and self._around[cell] & OWN_NEEDS:
                more = [fit, help_, *self._gap_facts(rating, cell, gap, me)]
                yield self._item(GAP, me, facts + more, prospect.value, prospect.hope)
        joins = self._joins[rating]
        rivals = [join for join in joins if _owners(join.other) not in ((), _owners(rating))]
        more = [
            fewest_fit,
            fewest_help,
            2 * max([gap.spoilt for gap in gaps.values()], default=0),
            max([gap.worst for gap in gaps.values()], default=0),
            _level(sum([gap.ways_in for gap in gaps.values()]), 300),
            ONE - next_misses,
            _level(sum([gap.next_closes for gap in gaps.values()]), 500),
            _level(sum([join.chance for join in rivals]), 500),
            _level(sum([join.chance for join in joins if not join.other.holders]), 500),
            _level(_expected(rivals), 5000),
            _level(max([gap.ways_in for gap in gaps.values()], default=0), 200),
            ONE * bool(rating.holders),
            _level(profile.bounty, 3000),
        ]
        worth = prospect.value if rating.holders else 3 * prospect.loose
        hope = _pays(rating)[1] if profile.kind == FIELD else prospect.hope
        yield self._item(FEATURE, me, facts + more, worth, hope)

    def _gap(self, rating: Rating, cell: Square) -> Gap:
        """A field is never closed. What it hopes for instead is a city, so that stands in `next_closes`."""
        kind, ports, around, odds = (
            rating.profile.kind,
            rating.profile.gaps[cell],
            self._around[cell],
            self._odds,
        )
        if kind == FIELD:
            found, fits = self._rater.threats.field_gaps[around, ports], odds.fitting[around & OWN_NEEDS]
            ways_in = found.exposed if rating.holders else 0
            return Gap(0, 0, 0, found.next_borders, fits // max(1, odds.left), 0, ways_in=ways_in)
        if rating.holders:
            return self._rater.threats.gaps[kind, around, ports]
        return odds.gaps[kind, around & OWN_NEEDS, ports]

    def _gap_facts(self, rating: Rating, cell: Square, gap: Gap, me: int) -> list[int]:
        around, hope, owners = self._around[cell], rating.prospect.hope, _owners(rating)
        return [
            gap.next_fits,
            gap.next_closes,
            ONE * len(FREE_SIDES[around & OWN_NEEDS]) // 3,
            ONE * sides_in_reach(around) // 3,
            2 * gap.spoilt,
            gap.worst,
            _level(gap.ways_in, 300),
            # What else each player hopes for there.
            *[_level(self._hopes[cell, player] - hope * (player in owners), 5000) for player in (me, 1 - me)],
        ]

    def _join(self, rating: Rating, join: _Join) -> Item:
        other, me = join.other, self._viewer(rating)
        sides = [holders.strengths for holders in (rating.holders, other.holders) if holders]
        ahead = sum([strengths[me] - strengths[1 - me] for strengths in sides])
        beyond = [j for j in self._joins[other] if j.other is not rating and 1 - me in _owners(j.other)]
        facts = [
            *self._feature(rating, me),
            *self._feature(other, me),
            join.chance,
            _level(join.next_joins, 300),
            _level(join.next_joins * self._odds.left, 2000),
            2 * join.spoilt,
            ONE * (len(rating.reach & other.reach) > 1),
            ONE * (ahead >= 0),
            ONE * (ahead <= 0),
            _level(_expected(beyond), 4000),
        ]
        adds = other.prospect.value - paid_twice(rating.prospect, other.prospect)
        return self._item(
            JOIN, me, facts, rating.prospect.value * join.chance // ONE, adds * join.chance // ONE
        )


def _expected(joins: list[_Join]) -> int:
    """The worth of the other features, each by the chance of joining it."""
    return sum([join.chance * join.other.prospect.value for join in joins]) // ONE
