from carcanet.engine import State
from carcanet.expansions.gold import Gold
from scripts import soak


def test_a_small_soak_passes(capsys):
    assert soak.main(["--games", "1"]) == 0
    assert capsys.readouterr().out.splitlines()[-1] == "8 passed, 0 failed"


def test_an_error_is_reported_with_its_seed(capsys, monkeypatch):
    monkeypatch.setattr(Gold, "final_awards", lambda self, state: [][0])
    assert soak.main(["--games", "1", "--first", "7"]) == 1
    out = capsys.readouterr().out
    assert "wheel, abbey, published, seed 7: IndexError" in out
    assert out.endswith("0 passed, 8 failed\n")


def test_a_lost_figure_is_noticed(capsys, monkeypatch):
    put = State.put

    def lose_one(state, piece):
        put(state, piece)
        state.supply[piece.owner, piece.figure] = 0

    monkeypatch.setattr(State, "put", lose_one)
    assert soak.main(["--games", "1"]) == 1
    assert "a figure was lost or gained" in capsys.readouterr().out
