"""What the judge fears from the cells beside a gap, and what it hopes of the features beyond one."""

from carcanet.bots.features.odds import Odds
from carcanet.bots.features.sums import EACH, NEAR, VALUE
from carcanet.bots.features.surroundings import AS_NUMBER, BESIDE_SHIFTS
from carcanet.bots.features.threats import Threats
from carcanet.bots.judging.judge import Judge
from carcanet.bots.weights import ONE
from tests.bots.test_judgement import LONG_CITY
from tests.scene import Scene

SOUTH = 1 << 2


def _around(needs, north="....", east="...."):
    return AS_NUMBER[needs] + (AS_NUMBER[north] << BESIDE_SHIFTS[0]) + (AS_NUMBER[east] << BESIDE_SHIFTS[1])


# A city ends at a cell's south side. In the second, a tile can also be laid to the east of that cell.
ALONE, IN_REACH = _around("..C."), _around("..C.", east="..F.")


def _threats(deck):
    return Threats(Odds(Scene(deck=deck).state))


def _joins(scene):
    """What each join adds, as sums."""
    board = Judge(scene.state).present.board
    held = [rating for rating in board.ratings.values() if rating.holders]
    pairs = {frozenset((one, other)): sums for one in held for other, sums in board.joins_of(one)}
    return list(map(board.rater.tally.read, pairs.values()))


def test_a_gap_is_as_exposed_as_the_share_of_the_tiles_that_could_wall_it_in():
    # Only the two caps close the city, and neither would fit beside a road.
    def gap(around, others):
        return _threats(f"CFFF CFFF {others}").gaps["city", around, SOUTH]

    assert gap(ALONE, "FRFR FRFR").spoilt == 0
    # A cap can do it too, by showing the gap a second city. The other two do not fit beside it.
    assert gap(IN_REACH, "FRFR FRFR").spoilt == ONE
    assert gap(IN_REACH, "CRRR CRRR").spoilt == ONE // 2
    assert gap(IN_REACH, "FRFR FRFR").closes < gap(IN_REACH, "CRRR CRRR").closes


def test_a_way_in_needs_a_tile_that_starts_it_and_one_that_joins_it():
    def way_in(deck):
        threats = _threats(deck)
        return threats.gaps["city", IN_REACH, SOUTH].exposed - threats.gaps["city", ALONE, SOUTH].exposed

    assert way_in("CFFF CFFF CFFC.1") > 0
    assert way_in("CFFF CFFF FCFC.1") == 0


def test_a_join_is_less_likely_where_other_tiles_would_fill_the_cell_or_wall_it_in():
    def chance(deck, beside="...."):
        return _threats(deck).join_odds["city", _around(".CC.", beside), 1 << 1, SOUTH].joins

    assert chance("CFFC.1 CFFC.3 FRFR") < chance("CFFC.1 FFFF FRFR")
    assert chance("CFFC.1 FFFF FRFR", beside=".F..") < chance("CFFC.1 FFFF FRFR")
    assert _threats("CFFC.3 FFFF").join_odds["city", _around(".CC."), 1 << 1, SOUTH] is None


def test_a_free_road_beyond_the_gap_adds_to_ones_own():
    tiles = "FRFR 2,0; FRFR 3,0; FRFR 4,0"
    (join,) = _joins(Scene(tiles=tiles, pieces="follower 0,0:1 p0"))
    assert join[VALUE] > 0 == join[EACH + VALUE]


def test_it_matters_less_who_is_next_where_one_tile_would_spoil_both_rivals_hopes():
    def near(monk):
        tiles = f"{LONG_CITY}; FFFF 1,-3; FRFR 2,-3 r1"
        (join,) = _joins(Scene(tiles=tiles, pieces=f"follower 0,0:0 p0; follower 1,-3:0 p{monk}"))
        return join[NEAR]

    assert near(monk=1) < 0 < near(monk=0)


def test_a_rich_field_without_a_farmer_favours_whoever_draws_next():
    def loose(farmers):
        tiles = "CFFF 0,-1 r2; CFFF 1,-1; CFFF 1,-2 r2"
        position = Judge(Scene(tiles=tiles, farmers=farmers).state).present
        return sum(
            one.prospect.loose for one in position.board.ratings.values() if one.profile.kind == "field"
        )

    assert loose("on") > 0 == loose("off")
