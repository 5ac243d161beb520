"""Teams, head starts, and help for single seats."""

import pytest

from carcanet.engine import SetupError
from carcanet.engine.teams import team_scores, winners
from carcanet.expansions import make_setup, new_game, new_state, setup_fingerprint, setup_from_data
from carcanet.expansions.messages import USED
from carcanet.expansions.seats import AIDS, HINTS, help_for, seated
from tests.scene import Scene


def varied(switches, *expansions):
    return make_setup(expansions, switches=dict(item.split("=") for item in switches.split()))


@pytest.mark.parametrize(("players", "teams"), [(4, ((0, 2), (1, 3))), (6, ((0, 3), (1, 4), (2, 5)))])
def test_partners_sit_opposite(players, teams):
    assert new_state(varied("teams=sum"), players).teams == teams


@pytest.mark.parametrize("players", [2, 3, 5])
def test_teams_need_four_or_six(players):
    with pytest.raises(SetupError, match=f"four or six players, not {players}"):
        new_state(varied("teams=lower"), players)


def test_followers_majorities_and_scores_stay_each_players_own():
    pieces = "follower 0,0:0 p0; follower 0,0:0 p2; follower 0,0:0 p1"
    assert Scene("", "", pieces, players=4, teams="sum").turn("CFFF 0,-1 r2").scores == [4, 4, 4, 0]


@pytest.mark.parametrize(
    ("teams", "scores", "counted", "won"),
    [
        ("sum", [50, 20, 1, 25], [51, 45, 51, 45], [0, 2]),
        ("lower", [50, 20, 1, 25], [1, 20, 1, 20], [1, 3]),
        ("lower", [20, 20, 30, 25], [20, 20, 20, 20], [0, 2]),
        ("lower", [20, 25, 25, 20], [20, 20, 20, 20], [0, 1, 2, 3]),
        ("sum", [40, 20, 5, 25], [45, 45, 45, 45], [0, 1, 2, 3]),
        ("off", [40, 20, 40], [40, 20, 40], [0, 2]),
    ],
)
def test_a_team_has_the_sum_or_the_lower_score_with_the_higher_breaking_a_tie(teams, scores, counted, won):
    setup = varied(f"teams={teams}")
    assert (team_scores(setup, scores), winners(setup, scores)) == (counted, won)


def test_a_head_start_is_on_the_track_from_the_start_and_brings_no_message():
    game = new_game(varied("head_start.red=50 head_start.green=5", "messages"), 3, b"")
    assert (game.scores, game.decision.kind, game.state[USED]) == ([50, 0, 5], "tile", ())


def test_what_is_set_for_a_colour_goes_to_its_place_in_the_order_of_play():
    setup = seated(varied("head_start.black=7 aids=purist aids.black=on hints.red=off"), ["black", "red"])
    assert new_game(setup, 2, b"").scores == [7, 0]
    assert [help_for(setup, AIDS, player) for player in (0, 1, None)] == ["on", "purist", "purist"]
    assert [help_for(setup, HINTS, player) for player in (0, 1, None)] == ["on", "off", "on"]
    assert setup_from_data(setup.to_data()) == setup


def test_the_order_of_the_colours_is_no_part_of_any_other_setup():
    assert seated(varied("teams=sum"), ["black", "red", "green", "blue"]) == varied("teams=sum")


@pytest.mark.parametrize(
    ("switches", "reason"),
    [
        *((f"head_start.red={points}", "a number from 0 to 50") for points in ("51", "-1", "2.5", "")),
        ("head_start.pink=5", "choose from head_start.red"),
        ("head_start.purple=5", "nobody plays purple"),
        ("hand=4", "choose from off, 1, 2, 3"),
        ("partner.red=green", "needs teams"),
        ("teams=sum partner.red=red", "red must have one partner"),
        ("teams=sum partner.red=green partner.blue=green", "green must have one partner"),
        ("teams=sum partner.red=blue", "must sit opposite"),
        ("teams=sum partner.red=black", "nobody plays black"),
    ],
)
def test_bad_input_is_refused_before_the_game_with_the_reason(switches, reason):
    with pytest.raises(SetupError, match=reason):
        new_state(varied(switches), 4)


@pytest.mark.parametrize("seating", ["red", ["red", "red"], ["red", "pink"], [["red"], {}], {"red": 1}, 7])
def test_a_peers_seating_must_be_colours(seating):
    with pytest.raises(SetupError):
        setup_from_data({**varied("head_start.red=5").to_data(), "seating": seating})


def test_a_seating_for_other_players_is_refused():
    with pytest.raises(SetupError, match="seated for 2"):
        new_state(seated(varied("head_start.red=5"), ["blue", "red"]), 3)


def test_each_variant_is_part_of_the_fingerprint():
    chosen = "hand=1 teams=sum head_start.red=1 aids=purist fields=first princess=must dragon_moves=after"
    assert len({setup_fingerprint(varied(one, "dragon")) for one in ("", *chosen.split())}) == 8
