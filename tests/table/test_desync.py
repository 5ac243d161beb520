"""A desync planted in one live peer, from its symptom to its cause; and what the sync panel reads."""

import json
from dataclasses import replace

import pytest

from carcanet.records import read_record
from carcanet.records.compare import Side, compare
from carcanet.table import Phase, Table
from protocol import limits
from tests.table.helpers import AUTO, play_by_hand, started, until


async def three(nursery, options):
    """Each with `options(name)`."""
    tables = [Table.host("Ann", max_seats=3, start_when_full=True, options=options("Ann"))]
    nursery.start_soon(tables[0].run)
    await until(lambda: tables[0].addresses)
    for name in ("Bob", "Cat"):
        tables.append(Table.join(tables[0].addresses[0], name, options=options(name)))
        nursery.start_soon(tables[-1].run)
    return tables


@pytest.mark.parametrize("move", [1, 3, 5, 24])
async def test_a_planted_desync_is_reported_at_its_move_and_diff_names_the_field(nursery, move):
    tables = await three(nursery, lambda name: replace(AUTO, desync_at=move if name == "Bob" else None))
    await until(lambda: all(table.saving.report_path for table in tables))
    for table in tables:
        assert (table.phase, table.failure.code, table.failure.params["number"]) == (
            Phase.STOPPED,
            "desync",
            move,
        )
        assert read_record(table.saving.path).stopped.params["number"] == move
        assert table._peer.identity.secret not in Side(table.saving.report_path).report.record
    ann, bob, cat = (Side(table.saving.report_path) for table in tables)
    for other in (ann, cat):
        found = compare(other, bob)
        (field,) = found.fields
        assert (found.move, field.name) == (move, f"scores / {tables[0].seats[0].name}")
        assert field.second == field.first + 1


async def test_a_state_that_no_replay_would_reach_is_in_the_report_of_one_who_played_on(nursery):
    tables = await started(nursery)
    mover, other = sorted(tables, key=lambda table: not table.my_turn)
    trial = mover.game.copy()
    trial.apply(tile := trial.decision.moves[0])
    mover.game.state.scores[1] = 50
    mover.play([tile, trial.decision.moves[0]])
    await until(lambda: mover.saving.report_path and other.saving.report_path)
    found = compare(Side(mover.saving.report_path), Side(other.saving.report_path))
    assert (len(mover.history), found.move) == (2, 1)
    assert [(field.first, field.second) for field in found.fields] == [(50, 0)]
    assert len({row.digest for row in other.traffic.rows()}) == 2
    assert {"python", "platform", "carcanet"} <= set(
        json.loads(mover.saving.report_path.read_text())["system"]
    )

    written = mover.saving.report_path.read_bytes()
    mover.leave()
    await mover._ended.wait()
    again = Table.resume(mover.saving.path, options=AUTO)
    nursery.start_soon(again.run)
    await until(lambda: again.saving.report_path)
    assert (again.phase, again.saving.report_path.read_bytes()) == (Phase.STOPPED, written)


async def test_rows_and_traffic_show_each_peer_and_each_move(nursery):
    ann, bob = tables = await started(nursery)
    await play_by_hand(tables, 2)
    await until(
        lambda: ann.traffic.rows()[1].round_trip_ms and ann.traffic.rows()[1].length == len(ann._peer.log)
    )
    rows = [(row.name, row.ours, row.linked, row.chapter, row.digest) for row in ann.traffic.rows()]
    assert rows == [("Ann", True, True, 0, ann.game.digest()), ("Bob", False, True, 0, ann.game.digest())]
    moves = [passage for passage in ann.traffic.messages() if passage.kind == "entry"]
    assert {(passage.peer, passage.heartbeat) for passage in moves} == {("Bob", False)}
    assert moves[0].summary.startswith(f"1. {ann.history[0].move}")

    for _ in range(2 * limits.MAX_TRAFFIC):
        ann._peer.links.broadcast(ann._peer.sync.heartbeat())
    assert sum(passage.heartbeat for passage in ann.traffic.messages()) == limits.MAX_TRAFFIC
    assert moves[0] in ann.traffic.messages()
    bob.leave()
    await until(lambda: not ann.traffic.rows()[1].linked)


async def test_with_nobody_to_disagree_no_desync_is_planted(nursery):
    table = Table.host("Ann", max_seats=2, start_when_full=True, options=replace(AUTO, desync_at=2))
    table.lobby.add_bot("random")
    nursery.start_soon(table.run)
    await until(lambda: len(table.history) > 3)
    assert len(read_record(table.saving.path).history) > 3
