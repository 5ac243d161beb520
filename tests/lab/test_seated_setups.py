"""The lab, with a set-up that only some tables can play."""

from carcanet.cli import main
from carcanet.expansions import make_setup
from carcanet.records import game_from_text, save_position
from carcanet.records.subject import BASE_GAME, carcassonne
from protocol.lab.checking import Recorded
from protocol.lab.scripts import Replay, invent

TEAMS = make_setup(switches={"teams": "sum"}, tiles=4)
TEXT = "carcanet game 1\nset: teams=sum head_start.black=9\nplayer black: A\nplayer: B\nplayer: C\nplayer: D"


def test_games_are_invented_and_simulated_only_for_tables_that_can_play_it():
    assert [invent(BASE_GAME, dict(TEAMS.to_data()), number)["seats"] for number in range(3)] == [4, 6, 4]
    assert (carcassonne(TEAMS).rules.min_seats, carcassonne(TEAMS).rules.max_seats) == (4, 4)


def test_a_recorded_game_is_replayed_with_its_own_colours(tmp_path, capsys):
    position = game_from_text(TEXT)
    script = Recorded(dict(position.setup.to_data()), position.played, {}).script
    assert Replay(BASE_GAME.rules, script).match.game.scores == [9, 0, 0, 0]
    save_position(tmp_path / "game", position)
    assert main(["replay", str(tmp_path / "game")]) == 0
    assert "Teams: A and C 9, B and D 0" in capsys.readouterr().out
