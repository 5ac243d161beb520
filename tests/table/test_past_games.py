import os
import shutil
from dataclasses import replace
from functools import cache

import pytest
import trio

from carcanet.bots.selfplay import play_out
from carcanet.engine.events import Scored
from carcanet.expansions import make_setup
from carcanet.records import game_from_text, game_to_text, read_record, save_game, save_position
from carcanet.records.result import placings
from carcanet.table import (
    PastGame,
    PlayerResult,
    Summary,
    Table,
    evening_of,
    past_games,
    remember_record,
    standings,
)
from carcanet.table.past import archive as archives
from carcanet.table.past.archive import Archive
from carcanet.table.past.standings import leaders, needed_for_evening
from carcanet.table.past.summary import _placed
from carcanet.table.past.tallies import games_sheet
from protocol.wire.position import Deal
from tests.table.helpers import AUTO, QUIET, leave, let_in, lobby, running, until

SHORT, HOUR, EIGHT = make_setup(tiles=20), 3600, 1_700_000_000


@cache
def played(players, seed):
    return play_out(SHORT, ["easy"] * players, seed)


def record(path, names=("Ann", "Bo"), seed=b"1", hour=0, moves=None):
    game, made = played(len(names), seed)
    save_game(path, SHORT, names, seed, made[:moves])
    os.utime(path, (EIGHT + hour * HOUR,) * 2)
    return dict(zip(names, game.scores, strict=True))


def result(hour, **scores):
    placed, alone = placings(list(scores.values()), {}), [(seat,) for seat in range(len(scores))]
    players = tuple(
        PlayerResult(name, "red", False, score, score // 10, *_placed(placed, alone, seat))
        for seat, (name, score) in enumerate(scores.items())
    )
    return PastGame(None, EIGHT + hour * HOUR, Summary("", "", None, 1, True, players, ""), True)


@pytest.fixture
def games(home):
    return home / "games"


def test_standings_go_by_places_however_long_a_game_was_while_people_come_and_go():
    table = standings([result(0, Ann=433, Bo=90), result(1, Bo=30, Cy=29, Ann=28), result(2, Bo=10, Cy=10)])
    assert table == [
        ("Bo", 3, 2, 130, 90, 9, 1.5),
        ("Ann", 2, 1, 461, 433, 43, 1),
        ("Cy", 2, 1, 39, 29, 2, 1),
    ]
    assert [each.name for each in leaders(table)] == ["Bo"]
    assert len(leaders(standings([result(0, Ann=433, Bo=90), result(1, Ann=29, Bo=30)]))) == 2
    assert len(leaders(standings([result(0, Ann=5, Bo=5)]))) == 2


def test_an_evening_lasts_until_a_long_gap():
    every = [result(hour, Ann=1, Bo=0) for hour in (24, 7, 3.5, 0, -5)]
    assert evening_of(every, every[2].when) == evening_of(every, every[1].when) == every[1:4]
    assert evening_of(every, EIGHT + 15 * HOUR) == []


def test_a_summary_says_what_the_record_does(games):
    scores = record(games / "a.carcanet")
    (game,), whole = past_games(), read_record(games / "a.carcanet")
    assert {player.name: player.score for player in game.summary.players} == scores
    tiles = whole.game.state.board.tiles
    assert game.summary.tiles() == [(cell, tile.design.id, tile.turns) for cell, tile in tiles.items()]
    awards = [event.award for turn in whole.history for event in turn.events if isinstance(event, Scored)]
    cities = [award for award in awards if (award.source, award.occasion) == ("city", "completed")]
    assert cities
    assert [player.city for player in game.summary.players] == [
        max((award.reasons[0].times for award in cities if award.player == seat), default=0)
        for seat in (0, 1)
    ]


def test_a_game_counts_once_and_only_when_finished(games):
    record(games / "behind.carcanet", moves=6, hour=-1)
    scores = record(games / "whole.carcanet")
    shutil.copy(games / "whole.carcanet", games / "copied-today.carcanet")
    record(games / "whole.aside-1.carcanet", seed=b"2")
    record(games / "left.carcanet", seed=b"3", moves=6, hour=1)
    listed = past_games()
    assert [(game.path.stem, game.counts) for game in listed] == [("left", False), ("whole", True)]
    assert {each.name: each.points for each in standings(listed)} == scores


@pytest.mark.parametrize(("moves", "counted"), [(None, "first"), (10, "again")])
def test_a_game_played_on_from_another_counts_unless_that_has_a_result(games, moves, counted):
    record(games / "first.carcanet", moves=moves, hour=-100)
    start = read_record(games / "first.carcanet").position.at(8)
    start = replace(start, played=replace(start.played, deals=(*start.played.deals, Deal(b"x" * 32, ()))))
    game, made = start.match().game, []
    while game.decision:
        made.append(game.decision.moves[0])
        game.apply(made[-1])
    save_position(games / "again.carcanet", replace(start, played=start.played.after(list(map(str, made)))))
    archive = Archive()
    for file in needed_for_evening(archive, archive.files[0].when):
        archive.read(file)
    assert [game.summary.carried_on_at for game in archive.games()] == [8, None]
    assert [game.path.stem for game in archive.games() if game.counts] == [counted]


def test_an_evening_does_not_wait_for_older_records(games):
    for hour in (0, -1, -30):
        record(games / f"{-hour}.carcanet", seed=b"%d" % (1 - hour % 3), hour=hour)
    assert [file.when for file in needed_for_evening(Archive(), EIGHT)] == [EIGHT, EIGHT - HOUR]


def test_a_damaged_record_is_named_and_costs_nothing_else(games):
    record(games / "good.carcanet")
    data = bytearray((games / "good.carcanet").read_bytes())
    data[len(data) // 2] ^= 0xFF
    (games / "bad.carcanet").write_bytes(data)
    (games / "folder.carcanet").mkdir()
    assert [game.path.stem for game in past_games()] == ["good"]
    later = Archive()
    assert later.unread == []
    assert [(bad.path.stem, bad.problem.code) for bad in later.damaged()] == [("bad", "record-damaged")]


def test_a_record_is_read_again_only_when_it_changes(games):
    record(games / "a.carcanet", moves=4)
    assert past_games() == Archive().games() != []
    (games / "a.carcanet").unlink()
    assert past_games() == []
    record(games / "a.carcanet")
    assert len(Archive().unread) == 1
    assert past_games()[0].counts


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-9],
        lambda data: data.replace(b"Ann", b"Eve"),
        lambda _: b"\xff\n[",
    ],
)
def test_the_cache_can_be_damaged_freely(home, games, damage):
    record(games / "a.carcanet")
    before, file = past_games(), home / "cache" / "past-games"
    file.write_bytes(damage(file.read_bytes()))
    assert past_games() == before
    assert Archive().unread == []


def test_a_cache_that_cannot_be_written_is_done_without(home, games):
    record(games / "a.carcanet")
    (home / "cache").write_text("in the way")
    assert len(past_games()) == 1


def test_the_cache_sheds_what_is_gone(home, games, monkeypatch):
    monkeypatch.setattr(archives, "MAX_STALE_LINES", 0)
    record(games / "a.carcanet")
    record(games / "b.carcanet", ("Cy", "Di"), b"2")
    past_games()
    (games / "b.carcanet").unlink()
    assert Archive().unread == Archive().unread == []
    assert b'"Di"' not in (home / "cache" / "past-games").read_bytes()


def test_a_record_elsewhere_counts_once_shown_and_outlives_the_cache(home, tmp_path):
    record(path := tmp_path / "friday")
    assert past_games() == []
    remember_record(path)
    assert len(past_games()) == 1
    shutil.rmtree(home / "cache")
    assert [game.path for game in past_games()] == [path.resolve()]
    path.unlink()
    assert (past_games(), Archive().damaged()) == ([], [])


async def test_a_latecomer_gets_the_result_of_the_seat_and_a_shared_home_counts_it_once(nursery):
    ann = Table.host("Ann", setup=make_setup(tiles=12), options=QUIET)
    ann.lobby.add_bot("random")
    ann.lobby.start()
    nursery.start_soon(ann.run)
    await until(lambda: ann.my_turn and ann.addresses)
    cy = Table.join(ann.addresses[0], "Cy", watch=True, options=QUIET)
    nursery.start_soon(cy.run)
    await let_in(ann, cy)
    await until(lambda: cy.evening.open_seats)
    cy.evening.ask_for_seat(cy.evening.open_seats[0], "Cy")
    await until(lambda: ann.evening.request)
    ann.evening.answer(ann.evening.request, agreed=True)
    await until(lambda: not cy.watching)
    while ann.game.decision or cy.game.decision:
        for table in (ann, cy):
            if table.my_turn:
                table.play(table.game.decision.moves[:1])
        await trio.sleep(0.005)
    await leave(ann, cy)
    assert len(Archive().files) == 2
    assert {each.name: (each.games, each.points) for each in standings(past_games())} == {
        "Cy" if seat.id else "Ann": (1, score) for seat, score in zip(ann.seats, ann.game.scores, strict=True)
    }


async def test_a_game_exported_and_imported_counts_once(nursery, games):
    ann, bob = await lobby(nursery, options=AUTO, setup=SHORT)
    ann.lobby.start()
    await until(lambda: ann.settled and bob.settled)
    await leave(ann, bob)
    save_position(games / "imported.carcanet", game_from_text(game_to_text(ann.position)))
    assert [each.games for each in standings(past_games())] == [1, 1]
    assert past_games()[0].path.stem != "imported"


@pytest.mark.parametrize("first_draw", ["", "draw base/CFFF\n"])
def test_typed_in_games_that_begin_alike_each_count(games, first_draw):
    for number in range(3):
        text = f"carcanet game 1\ntiles: 4\nseed:\nplayer: Ann\nplayer: Bo\n{first_draw}"
        while decision := game_from_text(text).match().game.decision:
            text += f"{decision.moves[number % len(decision.moves)]}\n"
        save_position(games / f"{number}.carcanet", game_from_text(text))
    assert [each.games for each in standings(past_games())] == [3, 3]


async def test_a_sealed_game_played_on_from_one_that_has_a_result_does_not_count_even_if_shuffled(nursery):
    first = await lobby(nursery, options=AUTO, setup=SHORT)
    first[0].lobby.start()
    await until(lambda: all(table.settled for table in first))
    second = await lobby(nursery, options=AUTO, position=first[0].position.at(4))
    second[0].lobby.set_shuffled(True)
    second[0].lobby.start()
    await until(lambda: all(table.settled for table in second))
    assert {game.summary.carried_on_at: game.counts for game in past_games()} == {None: True, 4: False}


async def test_nor_does_one_shuffled_early_in_a_seeded_game(nursery, games):
    record(games / "first.carcanet")
    tables = await lobby(nursery, options=AUTO, position=read_record(games / "first.carcanet", 6).position)
    tables[0].lobby.set_shuffled(True)
    tables[0].lobby.start()
    await until(lambda: all(table.settled for table in tables))
    assert {game.summary.carried_on_at: game.counts for game in past_games()} == {None: True, 6: False}


def test_a_record_elsewhere_that_a_full_disk_cannot_list_is_listed_meanwhile_and_once_there_is_room(
    home, tmp_path, monkeypatch
):
    record(path := tmp_path / "friday")
    with monkeypatch.context() as disk:
        disk.setattr(archives.LineFile, "add", lambda file, value: None)
        remember_record(path)
        assert len(past_games()) == 1
    past_games()
    assert b"friday" in (home / "records-elsewhere").read_bytes()


def test_a_team_game_is_listed_by_place_and_its_sheet_has_teams_and_head_starts(games):
    setup = make_setup(switches={"teams": "lower", "head_start.yellow": "50"}, tiles=8)
    game, made = play_out(setup, ["easy"] * 4, b"1")
    save_game(games / "teams.carcanet", setup, ["Ann", "Bo", "Cy", "Di"], b"1", made)
    (past,) = past_games()
    assert [each.place for each in past.summary.best_first] == [1, 1, 2, 2]
    assert [each.score for each in past.summary.best_first] != sorted(game.scores, reverse=True)
    heads, *rows = games_sheet([past])
    columns = dict(zip(heads, zip(*rows, strict=True), strict=True))
    assert (columns["team"], columns["head start"]) == ((1, 2, 1, 2), (0, 0, 0, 50))


async def test_whoever_resigns_loses_the_game_whatever_the_score_and_a_head_start_is_no_best_score(nursery):
    setup = make_setup(switches={"head_start.red": "10"})
    table = running(nursery, Table.local("Ann", setup=setup, seed=b"resign"))
    table.lobby.add_seat("Bo")
    table.lobby.start()
    await until(lambda: table.my_turn)
    table.evening.resign(table.seats[0].id)
    await until(lambda: table.evening.result)
    assert table.game.scores == [10, 0]
    assert [(each.name, each.wins, each.best_score) for each in standings(past_games())] == [
        ("Bo", 1, 0),
        ("Ann", 0, 0),
    ]
