"""Bids, partners and hands, as the coach judges them."""

import pytest

from carcanet.bots import play_out
from carcanet.bots.search.ranked_turns import rank_turns
from carcanet.coach import review
from carcanet.coach.reasons import explain
from carcanet.engine import parse_move
from carcanet.expansions import make_setup
from scripts.blunders import position_of
from tests.bots.test_judgement import LONG_CITY
from tests.scene import Scene


def _judged(state, *texts):
    """What a turn lost in whole points, and the code of the reason."""
    (best, *_), played = rank_turns(state, 100, list(map(parse_move, texts)))
    lost = best.lead - played.lead
    return round(lost / 1000), explain(state, played.moves, best.moves, lost).code


def _auction(*moves):
    """Only the tile for sale would complete the first player's large city."""
    scene = (
        Scene("bridges", f"{LONG_CITY}; FCFC.2 0,-4 r1", "follower 0,0:0 p0")
        .lay("bridges/FFFF 0,1")
        .decline_until("lot")
    )
    return scene.do("lot base/CFFF", "lot base/FRFR", "auction base/CFFF", *moves).state


def test_each_point_bid_above_a_tiles_worth_costs_two_of_the_lead():
    (much, why), (more, _) = (_judged(_auction("bid 0"), bid) for bid in ("bid 12", "bid 15"))
    assert (much > 10, more - much, why) == (True, 6, "overpays")


@pytest.mark.parametrize(
    ("bids", "move", "why"),
    [(["bid 0"], "pass", "undersells"), (["bid 0", "bid 20"], "buy", "overpays"), ([], "bid 20", "overpays")],
)
def test_a_needed_tile_is_neither_to_be_let_go_nor_bought_at_any_price(bids, move, why):
    lost, code = _judged(_auction(*bids), move)
    assert (lost >= 1, code) == (True, why)


def test_leaving_a_partners_city_open_is_explained_as_that():
    state = Scene(tiles=LONG_CITY, pieces="follower 0,0:0 p2", players=4, teams="sum").draw("CFFF").state
    lost, why = _judged(state, "tile 0,1 r2", "pass")
    assert (lost >= 2, why) == (True, "completes-partners")


def test_a_game_with_hands_and_teams_is_reviewed_from_each_pick():
    setup = make_setup(tiles=12, switches={"hand": "2", "teams": "sum"})
    found = review(position_of(setup, 4, b"1", play_out(setup, ["random"] * 4, b"1")[1]), 1)
    assert all(moment.chances[:2] == moment.chances[2:] for moment in found.moments)
    starts = {tuple(move.verb for move in m.better[:2]) for own in found.mistakes for m in own}
    assert ("pick", "tile") in starts
    tiles = {moment.move: moment.tile for moment in found.moments}
    assert all(tiles[m.move] == m.tile for own in found.mistakes for m in own)
    assert None not in found.points_lost
