import pytest

from tests.scene import Scene, ring

PAIR = "cult/FFFF 5,5; FFFF 5,4"
BOTH = "follower 5,5:0 p0; follower 5,4:0 p1"


@pytest.mark.parametrize(("tile", "barred"), [("FFFF", "5,6"), ("cult/FFFF", "5,3")])
def test_nothing_may_be_given_two_rivals(tile, barred):
    cells = {move.split()[1] for move in Scene("cult", PAIR).draw(tile).moves}
    assert cells & {"5,3", "5,6"} == {"5,3", "5,6"} - {barred}


def test_nor_may_an_abbey():
    tiles = f"cult/FFFF 4,4; cult/FFFF 6,6; {ring(5, 5, skip=[(4, 4), (6, 6)])}"
    assert (Scene("mayor", tiles).asks, Scene("mayor cult", tiles).asks) == ("abbey", "draw")


@pytest.mark.parametrize(("pieces", "left"), [(BOTH, []), ("follower 5,4:0 p1", ["follower 5,4:0 p1"])])
def test_the_rival_loses_only_to_a_follower(pieces, left):
    scene = Scene("cult", f"{PAIR}; {ring(5, 5, skip=[(5, 4), (6, 6)])}", pieces).turn("FFRR 6,6 r3")
    assert (scene.pieces, scene.scores[1]) == (left, 0)


def test_a_blank_that_completes_a_shrine_wins_it_the_challenge():
    tiles = f"{PAIR}; {ring(5, 5, skip=[(5, 4), (6, 5)])}; flier/FFFF.1 7,5"
    scene = Scene("cult blank", tiles, BOTH).do("blank 6,5")
    assert (scene.scores, scene.pieces) == ([9, 0], [])
