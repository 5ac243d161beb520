"""What a player must be able to see on the board."""

import pytest

from gui.art import PLAYER_COLOURS
from gui.art.places import locate
from gui.art.scene import whole
from gui.art.scene.lamp import lit
from gui.art.scene.land import finished_segments, ground
from gui.art.scene.squares import render
from gui.art.scene.things import tile_square
from gui.board.light import light_feature
from gui.turn.scene import Scene as BoardScene
from tests.art.pictures import painted
from tests.gui.hands import PLAYERS
from tests.scene import Scene, design, piece, ring

pytestmark = pytest.mark.usefixtures("qapp")


def inked(image):
    cells = ((x, y) for x in range(0, image.width(), 2) for y in range(0, image.height(), 2))
    return {cell for cell in cells if image.pixelColor(*cell).alpha()}


def test_only_what_is_completed_counts_as_finished():
    state = Scene(tiles=f"CFFF 0,-1 r2; FFFF 5,5; {ring(5, 5)}; FFFF 9,9").state
    assert finished_segments(state) == {(0, 0): {0}, (0, -1): {0}, (5, 5): {0}}


@pytest.mark.parametrize(("name", "segment"), [("CRFR", 0), ("CRFR", 1), ("FFFF", 0)])
def test_a_finished_city_road_or_monastery_looks_different_and_the_rest_does_not(name, segment):
    plain, finished = (
        render(tile_square((0, 0), design(name), 0, frozenset(done)), 100).toImage()
        for done in ((), [segment])
    )
    changed = sum(plain.pixel(*cell) != finished.pixel(*cell) for cell in inked(plain))
    assert 100 < changed < 1000
    assert plain.copy(0, 80, 100, 20) == finished.copy(0, 80, 100, 20)


def test_a_finished_road_may_be_a_bridge_over_a_monastery():
    bridged = design("FFFF").with_road(0)
    over = frozenset([len(bridged.segments) - 1])
    pictures = [render(tile_square((0, 0), bridged, 0, done), 50).toImage() for done in (frozenset(), over)]
    assert pictures[0] == pictures[1]


def test_a_tile_has_an_edge_and_a_shadow_away_from_the_light():
    state = Scene(tiles="FFFF 2,2").state
    image = painted(ground(state, []), tiles=4)
    edge, shadow, beyond, lit_side = (image.pixelColor(250, y).alpha() for y in (302, 310, 340, 195))
    assert (edge, 0 < shadow < 255, beyond, lit_side) == (255, True, 0, 0)


@pytest.mark.parametrize("colour", PLAYER_COLOURS)
def test_a_white_rim_parts_a_farmer_from_the_grass(colour):
    players = [type(PLAYERS[0])(name="Ann", colour=colour), PLAYERS[1]]
    scene = BoardScene(Scene(pieces="follower 0,0:3 p0").state, players)
    image, at = painted(whole(scene)), locate(scene.tokens[0].place).toPoint()
    for across, down in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        ray = [image.pixelColor(at.x() + across * n, at.y() + down * n) for n in range(6, 28)]
        assert any(point.lightness() > 240 for point in ray)


@pytest.mark.parametrize("pieces", ["", "follower 2,2:0 p0; follower 2,2:0 p1"])
def test_two_scores_at_one_spot_do_not_overprint(pieces):
    state = Scene(tiles="FFFF 2,2", pieces=pieces).state
    light = light_feature(state, piece("any 2,2:0 p0").spot)._replace(points=((0, 128), (1, 9)))
    one, other = (inked(painted([square], tiles=4)) for square in lit(BoardScene(state, PLAYERS), light)[-2:])
    assert min(len(one), len(other)) > 100
    assert not one & other


def test_a_spent_castle_is_part_of_the_land_and_a_waiting_one_stands():
    scene = Scene("bridges", pieces="follower 0,0:0 p0").turn("CFFF 0,-1 r2")
    scene.decline_until("castle").do(*scene.offers("castle"))
    assert "castle" in [token.figure for token in BoardScene(scene.state, PLAYERS).tokens]
    for end in ("FFRF 1,0 r1", "FFRF -1,0 r3"):
        scene.lay(end).decline_until("draw")
    spent = BoardScene(scene.state, PLAYERS)
    assert (scene.scores[0], spent.tokens, len(spent.land)) == (3, [], 1)
