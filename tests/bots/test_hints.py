import pytest

from carcanet.bots import HINT_REASONS, hint
from carcanet.engine.awards import FINAL
from carcanet.engine.chance import Generator
from carcanet.engine.describe import describe
from carcanet.engine.events import Scored
from carcanet.expansions import dragon, make_setup, new_game
from tests.scene import Scene

LONG_CITY = "FCFC.1 0,-1 r1; FCFC.1 0,-2 r1; FCFC.2 0,-3 r1"


def _farmers(count):
    return "; ".join(["follower 0,0:3 p0"] * count)


CASES = {
    "scores-now": (lambda: Scene().draw("CFFF"), "tile 0,-1 r2; place follower 0,-1:0", 4),
    "joins": (
        lambda: Scene(
            tiles=f"{LONG_CITY}; CFFF 1,-4 r3", pieces="follower 0,0:0 p1; follower 1,-4:0 p0"
        ).draw("CCFC.1"),
        "tile 0,-4",
        8,
    ),
    "farm": (
        lambda: Scene(tiles="CFFF 0,-1 r2", deck="FRFR").lay("FRFR 1,0"),
        "place follower 1,0:1",
        3,
    ),
    "claims": (lambda: Scene(tiles=LONG_CITY).lay("FCFC.2 0,-4 r1"), "place follower 0,-4:0", 7),
    "builds": (lambda: Scene(pieces=f"follower 0,0:0 p0; {_farmers(6)}").draw("FCFC.1"), "tile 0,-1", 2),
    "sets-back": (
        lambda: Scene("dragon", LONG_CITY, "follower 0,-1:0 p1", slots={dragon.DRAGON: (0, 0)}).turn(
            "dragon/FRFR.1 -1,0"
        ),
        "dragon 0,-1",
        6,
    ),
    "blocks": (
        lambda: Scene(
            tiles=f"{LONG_CITY}; FFFF 1,-3",
            pieces=f"follower 0,0:0 p1; {_farmers(7)}",
            deck="FRFR CFFF CFFF CFFF CFFF",
        ).draw("FRFR"),
        "tile 1,-4",
        6,
    ),
    "keeps-follower": (lambda: Scene(pieces=f"follower 0,0:1 p1; {_farmers(6)}").lay("FRFR 1,0"), "pass", 0),
    "best-of-the-rest": (lambda: Scene(pieces=_farmers(7)).draw("FFFF"), "tile 0,1", 0),
}


@pytest.mark.parametrize("why", HINT_REASONS)
def test_each_reason_is_given_where_it_holds(why):
    scene, moves, points = CASES[why]
    advice = hint(scene().state)
    assert (advice.why, advice.points) == (why, points)
    assert "; ".join(map(str, advice.moves)).startswith(moves)


def test_points_that_come_anyway_are_no_reason_for_an_action():
    scene = Scene(pieces="follower 0,0:0 p0").lay("CRFR 0,-1 r2")
    assert hint(scene.state).why != "scores-now"


def test_hints_can_be_followed_and_promised_points_arrive():
    game, generator, promises = new_game(make_setup(["all"]), 3, b"hints"), Generator(2), 0
    while len(game.state.board.tiles) < 40:
        decision = game.decision
        if decision.kind == "tile" and len(game.state.board.tiles) % 3:
            game.apply(generator.choice(decision.moves))
            continue
        before, advice = describe(game.state), hint(game.state)
        assert describe(game.state) == before
        trial, planned = game.state.copy(), list(advice.moves[1:])
        events = trial.apply(advice.moves[0])
        while (
            (planned or advice.why == "scores-now") and trial.new_cell and trial.decision.player is not None
        ):
            move = planned.pop(0) if planned else hint(trial).moves[0]
            events = events + trial.apply(move)
        if advice.why == "scores-now":
            awards = [event.award for event in events if isinstance(event, Scored)]
            assert (
                sum(a.points for a in awards if a.player == decision.player and a.occasion != FINAL)
                >= advice.points
            )
            promises += 1
        assert not planned
        game.apply(advice.moves[0])
    assert promises


def test_there_is_no_hint_for_chance():
    with pytest.raises(ValueError, match="no player"):
        hint(Scene().state)
