import pytest

from carcanet.coach.reasons import explain
from carcanet.coach.words import SENTENCES, Why
from carcanet.engine import parse_move
from tests.scene import Scene

CLOSE, ASIDE = "tile 0,-1 r2; pass", "tile 0,1 r2; pass"
ROADS = "FFFF 0,1; FRFR 1,1 r1"
JOIN, APART = "tile 1,0 r0; pass", "tile 0,2 r0; pass"
# After the first of these, the gap over the start tile needs a road, which no tile in this deck has.
WALL, NO_WALL, DECK = "tile 1,-1 r1; pass", "tile 0,1 r0; pass", "FFRR CFFF CFFF CFFF CFFF CFFF"
CASES = {
    "The better move completes Ann's city, for 4 points.": (
        {"pieces": "follower 0,0:0 p0"},
        "CFFF",
        ASIDE,
        CLOSE,
    ),
    "This completes Bo's city, and gives Bo 4 points.": (
        {"pieces": "follower 0,0:0 p1"},
        "CFFF",
        CLOSE,
        ASIDE,
    ),
    "The better move claims a city as it is completed, for 4 points at once.": (
        {},
        "CFFF",
        CLOSE,
        "tile 0,-1 r2; place follower 0,-1:0",
    ),
    "The better move claims a monastery that is worth 2 points so far.": (
        {},
        "FFFF",
        "tile 0,1 r0; pass",
        "tile 0,1 r0; place follower 0,1:0",
    ),
    "This farmer stays until the end, in a field that pays 0 points so far. "
    "The better move keeps a follower at home.": (
        {},
        "FFFF",
        "tile 0,1 r0; place follower 0,1:1",
        "tile 0,1 r0; pass",
    ),
    "The better move gets Ann into Bo's road, worth 5 points.": (
        {"tiles": f"{ROADS}; FRFR -1,0; FRFR -2,0", "pieces": "follower 0,0:1 p1; follower 1,1:0 p0"},
        "FFRR",
        APART,
        JOIN,
    ),
    "This lets Bo share Ann's road, worth 5 points.": (
        {"tiles": f"{ROADS}; FRFR -1,0; FRFR -2,0", "pieces": "follower 0,0:1 p0; follower 1,1:0 p1"},
        "FFRR",
        JOIN,
        APART,
    ),
    "No tile that is left fits the gap in Ann's city, so it can never be completed.": (
        {"tiles": "FRFR 1,0", "pieces": "follower 0,0:0 p0", "deck": DECK},
        "FFRR",
        WALL,
        NO_WALL,
    ),
    "The better move leaves a gap in Bo's city that no tile fits, so it is never completed.": (
        {"tiles": "FRFR 1,0", "pieces": "follower 0,0:0 p1", "deck": DECK},
        "FFRR",
        NO_WALL,
        WALL,
    ),
    "Over all that could come next, the better move is worth about 3 points more.": (
        {},
        "FFRR",
        "tile 0,1 r0; pass",
        "tile 1,0 r0; pass",
    ),
}


def moves(text):
    return [parse_move(move) for move in text.split(";")]


@pytest.mark.parametrize("sentence", CASES)
def test_the_reason_says_what_happened(sentence):
    scene, tile, played, better = CASES[sentence]
    state = Scene(**scene).draw(tile).state
    assert explain(state, moves(played), moves(better), 3000).sentence(0, ["Ann", "Bo"]) == sentence


def test_an_expansions_points_are_those_that_it_pays():
    state = (
        Scene("inns", "inns/CCCC.1 0,-1; CFFF 1,-1 r3; CFFF -1,-1 r1", "follower 0,0:0 p0").draw("CFFF").state
    )
    why = explain(state, moves(ASIDE), moves("tile 0,-2 r2; pass"), 10_000)
    assert (why.code, why.points) == ("completes", 15)


@pytest.mark.parametrize("code", SENTENCES)
def test_every_sentence_is_filled_in_and_counts_one_of_a_thing(code):
    sentence = Why(code, "city", rival=1, points=1, number=1, other=2).sentence(0, ["{Ann}", "Bo"])
    assert not {"{", "#", "|"} & set(sentence.replace("{Ann}", ""))
    assert not any(f"1 {things}" in sentence for things in ("points", "tiles", "gaps", "cities"))
