"""The final places."""

import pytest

from carcanet.expansions import make_setup
from carcanet.records.result import placings


@pytest.mark.parametrize(
    ("scores", "forfeits", "teams", "places"),
    [
        ([10, 30, 30, 20], {}, "off", [4, 1, 1, 3]),
        ([90, -5], {0: "time"}, "off", [2, 1]),
        ([90, 80, 0, 0], {1: "resign", 0: "time"}, "off", [3, 4, 1, 1]),
        ([50, 30, 0, 30], {}, "sum", [2, 1, 2, 1]),
        ([50, 30, 20, 30], {0: "resign"}, "sum", [3, 2, 1, 2]),
        ([50, 30, 20, 30], {0: "resign", 2: "time"}, "sum", [2, 1, 2, 1]),
    ],
)
def test_who_gave_up_comes_last_and_the_rest_go_by_score(scores, forfeits, teams, places):
    found = placings(scores, forfeits, make_setup(switches={"teams": teams}))
    assert found == tuple((place, scores[seat], forfeits.get(seat)) for seat, place in enumerate(places))
