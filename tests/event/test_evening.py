"""Events among several computers in one process, on loopback."""

from dataclasses import replace

import pytest
import trio

from carcanet.event import Event, read_event, standings
from carcanet.event import event as event_module
from carcanet.event.core import acts
from carcanet.event.core.results import result_from
from carcanet.event.network.messages import Finished
from carcanet.event.tickets import tickets
from carcanet.records import RecordError, read_record
from carcanet.records.files import Appender
from carcanet.table import Phase, ProblemError, Table, unfinished_games
from protocol.wire.terms import TimeBank
from tests.event.nights import plan
from tests.table.helpers import AUTO, QUIET, codes, play_by_hand, running, until


@pytest.fixture(autouse=True)
def little_listening(monkeypatch):
    monkeypatch.setattr(event_module, "LISTEN_SECONDS", 0.6)


async def opened(nursery, passphrase="", options=AUTO, **choices):
    event = running(
        nursery, Event.open("Olga", plan(**{"tiles": 4, **choices}), passphrase=passphrase, options=options)
    )
    await until(lambda: event.addresses)
    return event


async def joined(nursery, organiser, name, options=AUTO, **how):
    event = running(nursery, await Event.join(organiser.addresses, name, options=options, **how))
    event.enter(name)
    await until(lambda: event.mine or event.failure)
    return event


async def leave(*events):
    for event in events:
        event.leave()
    await until(
        lambda: not any(each.in_use for each in tickets() if each.player in [e.player for e in events])
    )


async def told(event, code):
    await until(lambda: code in codes(event))


async def play_round(organiser, *others):
    number = len(organiser.state.rounds) + 1
    organiser.desk.pair_round(number)
    await until(
        lambda: all(len(e.state.rounds) == number and not e.state.playing for e in (organiser, *others))
    )


async def test_an_evening_with_a_latecomer_a_leaver_cardboard_and_two_at_one_computer(nursery):
    olga = await opened(nursery, "sesame", rounds=2, clock=600, bank=TimeBank(900))
    olga.enter("Olga")
    ann = await joined(nursery, olga, "Ann", passphrase=" sesame")
    ann.enter("小明")
    await until(lambda: len(olga.state.entrants) == 3)
    await play_round(olga, ann)
    game, bye = ann.state.current.tables
    record = read_record(next(ann.path.parent.glob(f"{olga.path.stem}-games/*")))
    assert ([seat.name for seat in record.seats], tuple(record.game.scores)) == (
        list(game.players),
        game.result.scores,
    )
    assert (record.terms.event.round, record.terms.bank, bye.is_bye) == (1, TimeBank(900), True)

    await joined(nursery, olga, "Late", passphrase="sesame")
    olga.desk.add_entrant("Card")
    ann.withdraw("小明")
    await until(lambda: sorted(olga.state.present) == ["Ann", "Card", "Late", "Olga"])
    olga.desk.pair_round(2)
    olga.desk.pair_round(2)
    await until(lambda: len(ann.state.rounds) == 2 and len(ann.state.playing) == 1)
    (cardboard,) = olga.state.playing
    assert "Card" in cardboard.players
    olga.desk.type_result(cardboard, [80, 70])
    await until(lambda: ann.state.over and olga.delivered)
    assert standings(read_event(ann.path).log.state) == standings(olga.state)
    assert [type(change.act) for change in ann.state.changes] == [acts.Typed]
    assert codes(olga) == codes(ann) == []


async def test_the_door(nursery):
    olga = await opened(nursery, "sesame")
    with pytest.raises(ProblemError, match="needs a passphrase"):
        await Event.join(olga.addresses, "Ann", options=AUTO)
    wrong = await joined(nursery, olga, "Ann", passphrase="barley")
    assert (wrong.failure.code, wrong.state) == ("event-passphrase-wrong", None)
    await joined(nursery, olga, "Bob", passphrase="sesame")
    twin = await joined(nursery, olga, "Bob", passphrase="sesame")
    assert twin.failure.code == "name-entered"
    await until(lambda: sorted(ticket.player for ticket in tickets()) == ["Bob", "Olga"])
    game = running(nursery, Table.host("Hal", options=QUIET))
    await until(lambda: game.addresses)
    with pytest.raises(ProblemError, match="a game, not an event"):
        await Event.join(game.addresses, "Ann", options=AUTO)
    assert list(olga.state.entrants) == ["Bob"]


async def test_a_forged_repeated_or_misplaced_record_is_refused(nursery):
    olga = await opened(nursery, rounds=2)
    ann = await joined(nursery, olga, "Ann")
    for name in ("Bob", "Cat", "Dan"):
        ann.enter(name)
    await until(lambda: len(olga.state.entrants) == 4)
    await play_round(olga, ann)
    first = olga.state.current.tables[0]
    record = ann._file.record(ann.state, first)
    head = olga._board.log.head
    for table, data, code in [
        ((1, 1), record, "result-repeated"),
        ((1, 2), record, "result-elsewhere"),
        ((2, 1), record, "no-such-table"),
        ((1, 1), record[:-200] + bytes([record[-200] ^ 1]) + record[-199:], "result-forged"),
        ((1, 1), b"", "result-forged"),
        ((1, 1), record[:-200], "result-unfinished"),
    ]:
        ann._board.send(ann._board.to_organiser, Finished(*table, bytes(32)), data)
        await told(ann, code)
        assert codes(olga) == [code]
    assert olga._board.log.head == head
    with pytest.raises(ProblemError, match="another game"):
        result_from(record, olga.state, replace(first, round=2))


async def test_tables_play_on_without_the_organiser_and_another_carries_on(nursery):
    olga = await opened(nursery, system="round-robin")
    ann, bob = [await joined(nursery, olga, name, QUIET) for name in ("Ann", "Bob")]
    olga.desk.pair_round(1)
    await until(lambda: ann.tables.of("Ann") and bob.tables.of("Bob"))
    ann.carry_on()
    await told(ann, "organiser-here")
    await leave(olga)
    tables = [ann.tables.of("Ann"), bob.tables.of("Bob")]
    while tables[0].phase is not Phase.OVER:
        await until(lambda: any(table.my_turn or table.phase is Phase.OVER for table in tables))
        for table in (table for table in tables if table.my_turn):
            table.play(table.game.decision.moves[:1])
        await trio.sleep(0.02)
    # Meanwhile, on a laptop that reaches nobody.
    stale = read_event(olga.path).log
    stale.write(acts.Left("Ann", True), olga._held.ticket.identity)
    olga.path.write_bytes(olga.path.read_bytes() + stale.entries[-1])

    ann.carry_on()
    await until(lambda: bob.state.over)
    assert (bob.state.organiser, bob.state.current.tables[0].result.scores) == (
        "Ann",
        tuple(tables[0].game.scores),
    )
    back = running(nursery, Event.go_on(olga.path, options=AUTO))
    await until(lambda: back.state.over)
    assert (back.organising, codes(back)) == (False, ["event-set-aside", "organiser-changed"])
    assert back.path.read_bytes() == bob.path.read_bytes()
    assert read_event(next(back.path.parent.glob("*.aside-1*"))).log.head == stale.head


async def test_a_player_comes_back_with_a_damaged_copy_and_the_round_is_called(nursery):
    olga = await opened(nursery, "sesame", tiles=60)
    ann, bob = [await joined(nursery, olga, name, QUIET, passphrase="sesame") for name in ("Ann", "Bob")]
    olga.tables.big_screens.add("a projector")
    olga.desk.pair_round(1)
    await until(lambda: ann.tables.of("Ann") and bob.tables.of("Bob") and olga.tables.of("Ann"))
    await play_by_hand([ann.tables.of("Ann"), bob.tables.of("Bob"), olga.tables.of("Ann")], 2)
    await leave(ann, bob)
    data = bob.path.read_bytes()
    bob.path.write_bytes(data[:300] + bytes([data[300] ^ 1]) + data[301:])
    olga.desk.call_round()
    slowly = replace(AUTO, pace_ms=200, port=None)
    ann, bob = [
        running(nursery, await Event.join(olga.addresses, name, options=slowly)) for name in ("Ann", "Bob")
    ]
    await until(lambda: bob.state and bob.state.over)
    assert codes(bob) == ["event-mended"]
    assert ann.tables.of("Ann").evening.last_round
    assert list(olga.state.entrants) == ["Ann", "Bob"]


async def test_a_table_of_three_plays_without_its_no_show_and_a_typed_result_closes_it(nursery):
    olga = await opened(nursery, table_size=3, rounds=1)
    ann, bob, cat = [await joined(nursery, olga, name, QUIET) for name in ("Ann", "Bob", "Cat")]
    await leave(cat)
    olga.desk.pair_round(1)
    await until(lambda: ann.state.rounds)
    olga.desk.mark_no_shows(["Cat"])
    await until(lambda: ann.tables.of("Ann") and bob.tables.of("Bob"))
    table = ann.tables.of("Ann")
    assert sorted(seat.name for seat in table.seats) == ["Ann", "Bob"]
    await until(lambda: olga.tables.has_started(olga.state.playing[0]))
    olga.desk.mark_no_shows(["Bob"])
    await told(olga, "table-begun")
    olga.desk.type_result(olga.state.playing[0], [1, 2])
    await until(lambda: not (ann.tables.open or bob.tables.open))
    await leave(ann, bob)
    assert table.saving.path.exists()
    assert unfinished_games() == []
    assert standings(olga.state)[-1].wins == 0


async def test_a_full_disk_loses_no_result_and_is_caught_up_with(nursery, monkeypatch):
    olga = await opened(nursery)
    olga.enter("Olga")
    ann = await joined(nursery, olga, "Ann")

    def full(*arguments):
        raise RecordError("disk-full", path="here")

    with monkeypatch.context() as patch:
        patch.setattr(Appender, "add", full)
        await play_round(olga, ann)
        assert ann.unsaved.code == "event-unsaved"
    await until(lambda: not (ann.unsaved or olga.unsaved))
    assert read_event(ann.path).log.state.over


async def test_whoever_is_let_change_computer_keeps_their_name_and_their_table(nursery):
    olga = await opened(nursery)
    olga.enter("Olga")
    dead = await joined(nursery, olga, "Ann", QUIET)
    await leave(dead)
    dead._held.ticket.path.unlink()
    olga.desk.pair_round(1)
    olga.desk.free("Ann")
    ann = await joined(nursery, olga, "Ann")
    await until(lambda: ann.state.over)
    assert [type(change.act) for change in ann.state.changes] == [acts.Moved]
    assert [row.games for row in standings(ann.state)] == [1, 1]


async def test_a_damaged_file_is_fetched_for_its_organiser_and_a_mistyped_passphrase_can_be_retyped(
    nursery, tmp_path, monkeypatch
):
    olga = await opened(nursery, "sesame")
    ann = await joined(nursery, olga, "Ann", passphrase="sesame")
    await until(lambda: olga._held.ticket.whereabouts)
    await leave(olga)
    (copy := tmp_path / "copy").write_bytes(data := olga.path.read_bytes())
    olga.path.write_bytes(data[:99] + bytes([data[99] ^ 1]) + data[100:])
    olga = running(nursery, Event.go_on(olga.path, options=AUTO))
    await until(lambda: olga.organising)
    assert (codes(olga), olga.path.read_bytes()) == (["event-mended"], data)
    await leave(olga)

    monkeypatch.setenv("CARCANET_HOME", str(tmp_path))
    for passphrase in ("sesam", "sesame"):
        zed = running(nursery, Event.go_on(copy, "Zed", passphrase=passphrase, options=AUTO))
        zed.carry_on()
        await until(lambda zed=zed: zed.addresses)
        ann.seek(zed.addresses[0])
        await until(lambda zed=zed: zed.failure or ann.state.organiser == "Zed")
        assert (zed.failure and zed.failure.code) == (
            None if passphrase == "sesame" else "event-passphrase-wrong"
        )
        await leave(zed)
