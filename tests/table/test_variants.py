"""Teams, head starts and hands at a table whose order of play is drawn by lot."""

import json
from dataclasses import replace
from itertools import permutations

import pytest

from carcanet.cli import main
from carcanet.engine import PASS
from carcanet.expansions import make_setup
from carcanet.expansions.seats import AIDS, help_for
from carcanet.records import COLOURS, game_from_text, game_to_text, read_record
from carcanet.records.match import Match
from carcanet.table import Phase, Table
from protocol.wire.terms import Opening, Seat, Terms
from tests.table.helpers import AUTO, QUIET, lobby, until

CHOSEN = {"teams": "sum", "partner.red": "blue", "head_start.blue": "12", "aids.green": "off", "hand": "2"}


async def test_each_seat_gets_what_its_colour_was_given_and_the_game_goes_out_as_text(nursery, tmp_path):
    ann, bob = await lobby(nursery, options=AUTO, setup=make_setup(switches=CHOSEN, tiles=10))
    for table in (ann, bob):
        table.lobby.add_bot("random")
    await until(lambda: len(ann.seats) == 4)
    ann.lobby.set_order(tuple(seat.id for seat in reversed(ann.seats)))
    ann.lobby.start()
    await until(lambda: ann.settled and bob.settled)
    assert [seat.colour for seat in bob.seats] == ["yellow", "blue", "green", "red"]
    assert [(event.award.player, event.award.points) for event in bob.game.opening[:1]] == [(1, 12)]
    assert [help_for(bob.game.setup, AIDS, player) for player in range(4)] == ["on", "on", "off", "on"]
    record = read_record(ann.saving.path)
    assert record.game.digest() == ann.game.digest() == bob.game.digest()
    assert game_from_text(game_to_text(record.position)).match().game.scores == ann.game.scores


@pytest.mark.parametrize(
    ("players", "pairs"), [(4, [("red", "blue")]), (6, [("red", "blue"), ("green", "black")])]
)
def test_partners_sit_opposite_however_the_lot_falls_and_anyone_may_start(players, pairs):
    seats = tuple(Seat(n, bytes(32), colour, colour, None) for n, colour in enumerate(COLOURS[:players]))
    terms, starters = Terms(bytes(16), "Test", b"", {}, seats, opposite=tuple(pairs)), set()
    for order in permutations(range(players)):
        colours = [seat.colour for seat in Opening(replace(terms, order=order), (), ()).seating]
        assert sorted(colours) == sorted(COLOURS[:players])
        assert {abs(colours.index(one) - colours.index(other)) for one, other in pairs} == {players // 2}
        starters.add(colours[0])
    assert len(starters) == players


@pytest.mark.parametrize(
    ("switches", "reason"),
    [({"teams": "sum"}, "four or six players, not 3"), ({"head_start.black": "5"}, "nobody plays black")],
)
async def test_a_lobby_that_cannot_play_its_setup_does_not_start_and_says_why(nursery, switches, reason):
    table = Table.local("Ann", setup=make_setup(switches=switches), options=QUIET)
    nursery.start_soon(table.run)
    for name in ("Bob", "Cat"):
        table.lobby.add_seat(name)
    table.lobby.start()
    await until(lambda: table.problem_count)
    assert (table.phase, reason in str(table.take_problems()[0])) == (Phase.LOBBY, True)
    table.lobby.set_setup(make_setup())
    table.lobby.start()
    await until(lambda: table.game)


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("selfplay --bots easy,easy,easy --set teams=lower", "four or six players, not 3"),
        ("host --headless --bind 127.0.0.1 --no-discovery --players 5 --set teams=sum", "six players, not 5"),
        ("selfplay --set head_start.Blue=51", "from 0 to 50"),
        ("selfplay --expansions mayor --set fields=first", "mayor.barn=off"),
    ],
)
def test_a_command_refuses_before_any_game(capsys, command, reason):
    assert main(command.split()) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert reason in line


def test_picking_a_tile_and_laying_it_are_one_turn_on_the_clock():
    match, starts = Match(dict(make_setup(switches={"hand": "3"}).to_data()), 2, b"clock"), []
    for _ in range(6):
        decision = match.game.decision
        starts.append((decision.kind, match.starts_turn()))
        match.apply(str(PASS if PASS in decision.moves else decision.moves[0]))
    assert starts == [("hand", True), ("tile", False), ("action", False)] * 2


def test_selfplay_gives_a_win_to_both_partners(capsys):
    command = "selfplay --bots easy,random,easy,random --set teams=lower --tiles 24 --games 4 --jobs 1 --json"
    assert main(command.split()) == 0
    result = json.loads(capsys.readouterr().out.splitlines()[-1])
    assert (result["wins"], result["margins"][:2]) == ([4, 0, 4, 0], result["margins"][2:])


async def test_a_turn_is_taken_back_to_before_its_tile_was_picked(nursery):
    table = Table.local("Ann", setup=make_setup(switches={"hand": "3"}), seed=b"back", options=QUIET)
    nursery.start_soon(table.run)
    table.lobby.add_seat("Bob")
    table.lobby.start()
    await until(lambda: table.my_turn)
    before = table.game.digest()
    while table.game.state.turn_of == 0:
        made = len(table.history)
        table.play(table.game.decision.moves[:1])
        await until(lambda made=made: len(table.history) > made and table.my_turn)
    table.evening.take_back()
    await until(lambda: not table.history)
    assert table.game.digest() == before
