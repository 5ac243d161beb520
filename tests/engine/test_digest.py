import ast
from pathlib import Path

import pytest

import carcanet
from carcanet.engine import State
from carcanet.engine.chance import Generator
from carcanet.engine.describe import describe
from carcanet.engine.flow import Slot, Task
from carcanet.expansions import EXPANSIONS, make_setup, new_game
from tests.scene import Scene, design, piece

CHANGES = {
    "active": lambda s: setattr(s, "active", 1),
    "board": lambda s: s.board.lay((9, 9), design("FFFF"), 0),
    "decision": lambda s: setattr(s, "decision", s.decision._replace(player=1)),
    "deck": lambda s: s.deck.bury(["main"]),
    "drawn": lambda s: setattr(s, "drawn", None),
    "extra_tiles": lambda s: setattr(s, "extra_tiles", (1,)),
    "new_cell": lambda s: setattr(s, "new_cell", (0, 0)),
    "next_step": lambda s: s.go_to(100),
    "pieces": lambda s: s.pieces.append(piece("follower 0,0:0 p0")),
    "relinked": lambda s: setattr(s, "relinked", ((0, 0),)),
    "rules": lambda s: setattr(s, "rules", Scene(farmers="off").state.rules),
    "scores": lambda s: s.scores.__setitem__(0, 1),
    "slots": lambda s: s.__setitem__(Slot("new", 0), 1),
    "supply": lambda s: s.supply.__setitem__((0, "follower"), 6),
    "tasks": lambda s: s.do_next(Task("later", print)),
    "track": lambda s: s.track.__setitem__((0, "messenger"), 1),
    "turn_of": lambda s: setattr(s, "turn_of", 1),
}


def test_every_part_of_the_state_is_accounted_for():
    # The events are the past, and the players and teams show in the scores and the set-up.
    assert {*CHANGES, "events", "players", "teams"} == set(State.__slots__)


@pytest.mark.parametrize("part", CHANGES)
def test_a_change_to_a_copy_changes_its_digest_and_not_the_original(part):
    game = new_game(make_setup(), 2, b"seed")
    before, twin = game.digest(), game.copy()
    CHANGES[part](twin.state)
    assert game.digest() == before != twin.digest()


def test_the_generator_is_in_the_digest():
    games = [new_game(make_setup(), 2, bytes([seed])) for seed in range(30)]
    assert len({game.state.drawn for game in games}) < len({game.digest() for game in games}) == 30


def test_reshuffling_replaces_the_generator_and_nothing_else():
    game = new_game(make_setup(["all"]), 2, b"seed")
    before = game.describe()
    game.reshuffle(b"other")
    assert game.describe() == {**before, "generator": f"{Generator.from_seed(b'other').state:016x}"} != before


def test_a_slot_at_its_default_and_the_order_of_arrival_leave_no_trace():
    one = Scene(tiles="FRFR 1,0; FRFR -1,0", pieces="follower 1,0:0 p0; follower 0,0:0 p1")
    other = Scene(tiles="FRFR -1,0; FRFR 1,0", pieces="follower 0,0:0 p1; follower 1,0:0 p0")
    other.state[Slot("new", ())] = ()
    assert describe(one.state) == describe(other.state)


def _sources(*packages):
    root = Path(carcanet.__file__).parent
    return [(path, ast.parse(path.read_text("utf-8"))) for p in packages for path in (root / p).glob("*.py")]


def test_rules_and_bots_use_no_floats_hashes_or_ids():
    for path, tree in _sources("engine", "expansions", "bots"):
        for node in ast.walk(tree):
            assert not isinstance(node, ast.Div), path
            assert not (isinstance(node, ast.Constant) and isinstance(node.value, float)), path
            if isinstance(node, ast.Call):
                assert ast.unparse(node.func) not in ("float", "hash", "id"), path


def test_the_core_names_no_expansion():
    for path, tree in _sources("engine"):
        texts = {node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)}
        # The tile notation has a word for water.
        assert texts & set(EXPANSIONS) <= ({"river"} if path.name == "tiles.py" else set()), path
