"""Clocks, take-backs, latecomers and short games with the real rules, sockets and files."""

from dataclasses import replace

import pytest

from carcanet.bots import play_out
from carcanet.cli import main
from carcanet.engine import SetupError
from carcanet.engine.events import Drew
from carcanet.expansions import (
    EXPANSIONS,
    fingerprint,
    make_setup,
    new_game,
    setup_fingerprint,
    setup_from_data,
)
from carcanet.expansions.catalogue import tile_range
from carcanet.records import game_from_text, game_to_text, read_record, save_position
from carcanet.records.compare import Side, compare
from carcanet.table import Phase, Table, unfinished_games
from carcanet.table.running.arriving import hosting_peer
from protocol import AddSeat, limits
from tests.table.helpers import (
    QUIET,
    codes,
    leave,
    lobby,
    play_apart,
    play_by_hand,
    resume,
    seat_of,
    until,
)


async def against_a_bot(nursery, **switches):
    table = Table.local("Ann", seed=b"night", setup=make_setup(switches=switches))
    table.lobby.add_bot("random")
    table.lobby.start()
    nursery.start_soon(table.run)
    await until(lambda: table.my_turn)
    return table


@pytest.mark.parametrize(
    "expansions", [(), ("river",), ("sheep", "messages", "traders"), ("bridges", "mayor")]
)
def test_a_short_game_draws_just_that_many_tiles(expansions):
    setup = make_setup(expansions, tiles=30)
    game, moves = play_out(setup, ["random"] * 3, b"short")
    assert (game.state.tiles_left, len(game.state.deck)) == (0, tile_range(setup)[1] - 30)
    assert setup_from_data(setup.to_data()) == setup
    assert setup_fingerprint(setup) not in (
        fingerprint(),
        setup_fingerprint(make_setup(expansions, tiles=31)),
    )
    if not expansions:
        again = new_game(setup, 3, b"short")
        events = [*again.opening, *(event for move in moves for event in again.apply(move))]
        assert sum(isinstance(event, Drew) for event in events) == 30


def test_fewer_tiles_than_the_river_are_refused_and_more_than_the_deck_are_the_deck(capsys):
    assert main(["selfplay", "--expansions", "river", "--tiles", "5"]) == 2
    assert "at least 11 tiles" in capsys.readouterr().err
    assert make_setup(tiles=500) == make_setup()
    for tiles in (0, True, "7"):
        with pytest.raises(SetupError):
            setup_from_data({**make_setup().to_data(), "tiles": tiles})


@pytest.mark.parametrize("name", EXPANSIONS)
def test_a_last_round_ends_with_the_last_seat_whatever_is_in_play(name):
    moves = play_out(make_setup([name], tiles=40), ["random"] * 3, b"last")[1]
    game = new_game(make_setup([name], tiles=40), 3, b"last")
    for move in moves[:30]:
        game.apply(move)
    game.call_last_round()
    turns = [game.state.turn_of]
    while game.decision:
        game.apply(game.decision.moves[-1])
        turns.append(game.state.turn_of)
    assert (turns == sorted(turns), turns[-1]) == (True, 2)


def test_the_clock_starts_again_for_a_tile_after_the_same_players_step_of_the_dragon():
    setup = make_setup(["dragon"])
    peer = hosting_peer("Ann", "Turns", setup, None, b"turns")
    peer.lobby.request(AddSeat("Bo", None))
    peer.lobby.set_clock(60)
    peer.start()
    peer.switchboard.tick(0)
    log, left_after_own_move = peer.log, {}
    for second, move in enumerate(play_out(setup, ["random"] * 2, b"turns")[1][:-1], 1):
        peer.switchboard.tick(second)
        peer.play(str(move))
        if log.match.history[-1].seat == log.decider:
            left_after_own_move.setdefault((move.verb, log.match.game.decision.kind), peer.sync.timer.left)
    assert (left_after_own_move["dragon", "tile"], left_after_own_move["tile", "action"]) == (60, 59)


async def test_a_take_back_is_told_of_the_person_whose_turn_it_was(nursery):
    table = Table.local("Ann", seed=b"night")
    table.lobby.add_seat("Bo")
    table.lobby.start()
    nursery.start_soon(table.run)
    await until(lambda: table.my_turn)
    while not (table.history and table.seats[table.history[-1].seat].name == "Bo"):
        await play_apart(table, len(table.history) + 1)
    table.evening.take_back()
    await until(lambda: table.evening.changes)
    assert table.evening.changes[0].who == "Bo"


async def test_alone_with_bots_turns_are_taken_back_freely_and_the_record_follows(nursery, tmp_path):
    table = await against_a_bot(nursery)
    await play_apart(table, 3)
    while table.game.decision.kind != "tile":
        await play_apart(table, len(table.history) + 1)
    first_end = (len(table.history), table.game.digest())
    await play_apart(table, first_end[0] + 6)
    while len(table.history) > first_end[0]:
        version = table.history_version
        table.evening.take_back()
        await until(lambda version=version: table.history_version != version and table.my_turn)
    assert (len(table.history), table.game.digest()) == first_end
    table.play(table.game.decision.moves[-1:])
    await until(lambda: len(table.history) > first_end[0])
    await leave(table)
    record = read_record(table.saving.path)
    assert (record.history, unfinished_games()[0].moves) == (table.history, len(table.history))
    assert read_record(table.saving.path, len(table.history)).game.digest() == table.game.digest()
    assert Side(table.saving.path).moves == [str(move) for move in record.moves]
    assert [change.kind for change in resume(nursery, table.saving.path).evening.changes] == ["take-back"] * 2


async def test_the_setup_can_forbid_take_backs(nursery):
    table = await against_a_bot(nursery, take_backs="off")
    await play_apart(table, 4)
    table.evening.take_back()
    await until(lambda: codes(table) == ["no-take-backs"])
    assert table.evening.take_back_to is None


async def test_a_game_finished_early_replays_and_goes_out_as_text_and_back(nursery, tmp_path):
    table = await against_a_bot(nursery)
    await play_apart(table, 8)
    table.evening.call_last_round()
    await until(lambda: table.evening.last_round)
    while table.phase is Phase.PLAYING:
        table.play(table.game.decision.moves[:1])
        await until(lambda length=len(table.history): len(table.history) > length)  # noqa: B008
        await until(lambda: table.my_turn or table.phase is Phase.OVER)
    record = read_record(table.saving.path)
    save_position(tmp_path / "again", game_from_text(game_to_text(record.position)))
    assert (record.game.decision, len(record.history) < 14) == (None, True)
    assert compare(Side(table.saving.path), Side(tmp_path / "again")) is None
    assert record.game.digest() == table.game.digest()


async def test_when_time_is_up_a_bot_finishes_the_turn_and_cuts_the_pace_short(nursery):
    ann, bob = await lobby(
        nursery, options=replace(QUIET, pace_ms=600_000), setup=make_setup(["dragon"], tiles=3)
    )
    ann.lobby.add_bot("random")
    ann.lobby.set_clock(1)
    await until(lambda: bob.evening.clock == 1 and len(bob.seats) == 3)
    ann.lobby.start()
    await until(lambda: ann.settled and bob.settled)
    assert min(bob.evening.thinking) > 0.5


async def test_a_latecomer_gets_a_key_of_its_own_and_resumes(nursery):
    (ann,) = await lobby(nursery, 0, replace(QUIET, pace_ms=600_000, unattended=True))
    ann.lobby.add_bot("easy", "Cy")
    ann.lobby.start()
    await until(lambda: ann.game)
    nursery.start_soon((late := Table.join(ann.addresses[0], "Ann", watch=True, options=QUIET)).run)
    await until(lambda: late.evening.open_seats)
    late.evening.ask_for_seat(*late.evening.open_seats, "Ann")
    await until(lambda: any(seat.mine for seat in late.seats))
    await play_by_hand([ann, late], 4)
    await leave(late)
    (game,) = unfinished_games()
    assert (game.mine, set(game.players)) == (("Ann 2",), {"Ann", "Ann 2"})
    again = resume(nursery, game.path)
    await play_by_hand([ann, again], 4)
    assert [seat.name for seat in read_record(again.saving.path).seats] == [seat.name for seat in ann.seats]


async def test_a_bot_plays_for_a_player_who_is_away_until_one_call_takes_the_seat_back(nursery, monkeypatch):
    monkeypatch.setattr(limits, "OBJECT_SECONDS", 0)
    ann, bob = await lobby(nursery)
    ann.lobby.start()
    await until(lambda: ann.game and bob.game)
    ann.evening.call_away(seat_of("Bob", ann).id)
    await until(lambda: seat_of("Bob", ann).away)
    await play_apart(ann, 6)
    bob.evening.set_away(False)
    await until(lambda: not seat_of("Bob", ann).away and len(bob.history) == len(ann.history))
    await play_by_hand([ann, bob], 4)
