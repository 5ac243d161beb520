"""What a log allows, whoever has signed it."""

from dataclasses import replace

import pytest

from protocol import limits
from protocol.replication import sealing
from protocol.wire.chapters import LAST_ROUND, SEAT, TAKE_BACK, Change
from protocol.wire.codec import Malformed
from protocol.wire.keys import Identity
from protocol.wire.messages import AddSeat
from tests.protocol.standin import RULES, SEALED_RULES, Network
from tests.protocol.steps import assert_one_game, in_order, next_chapter, seat_of

EVE = Identity(bytes(32)).key


@pytest.fixture
def net():
    return Network(rules=SEALED_RULES)


def carried_on(net, position):
    later = Network("later", net.rules)
    host = later.add("Ann")
    host.host("Again", {"goal": 30}, position=position).request(AddSeat("Ann", None))
    later.join("Bob", host)
    host.start()
    later.wait(1)
    return later


def test_the_hashes_of_a_draw_never_change_as_records_and_resumed_games_depend_on_them(net):
    one, other = b"\1" * 32, b"\2" * 32
    hashes = (
        sealing.seed_of(one, other),
        sealing.seed_of(one, None),
        sealing.commitment_to(one, other),
        sealing.witnesses_secret(Identity(one), other),
    )
    assert [each[:4].hex() for each in hashes] == ["fb2e318b", "0a8cabc2", "f8a965cc", "a6f4396f"]
    log = net.game(2)[0].log
    net.play(2)
    assert (log.match.seed[:4].hex(), log.head[:4].hex()) == ("80079ffa", "29c4e82d")


def test_a_moves_digest_is_that_after_its_draw(net):
    log = net.game(2)[0].log
    digests = []
    for _ in range(3):
        net.play(1)
        digests.append(log.match.digest())
    assert log.so_far.digests == digests


def test_a_take_back_in_a_game_carried_on_counts_the_earlier_moves_and_cannot_undo_them(net):
    ann, _ = net.game(2)
    net.play(4)
    later = carried_on(net, ann.log.position)
    first, second = in_order(later.members)
    later.play(3)
    log = first.log
    assert not log.allows(Change(TAKE_BACK, first.key, 3), log.holder_of)
    assert not log.allows(Change(TAKE_BACK, first.key, 7), log.holder_of)
    change, undone = Change(TAKE_BACK, first.key, 5), log.entries[1:]
    assert (log.undone_by(change), log.can_make(change, (log.terms.keys.index(first.key),) * 2)) == (
        undone,
        False,
    )
    log.append(next_chapter(log, [first, second], change=change))
    assert (log.moves, log.so_far.changes[0].first_undone, log.so_far.digests) == (
        5,
        undone[0].hash,
        [log.match.digest()],
    )


def test_a_last_round_that_was_called_holds_in_a_game_carried_on(net):
    members = net.game(2)
    log = members[0].log
    net.play(2)
    log.append(next_chapter(log, members, change=Change(LAST_ROUND, members[0].key)))
    later = carried_on(net, log.position)
    assert_one_game(later)
    assert later.members[0].log.moves == 4


def test_a_game_that_cannot_end_early_has_no_last_round():
    ann, _ = Network(rules=replace(RULES, call_last_round=None)).game(2)
    assert not ann.log.allows(Change(LAST_ROUND, ann.key), ann.log.holder_of)


def test_which_seats_can_go_to_whom(net, monkeypatch):
    ann, bob = net.lobby(2)
    ann.lobby.request(AddSeat("Hot seat", None))
    bob.lobby.request(AddSeat("Bot", "any"))
    net.settle()
    ann.start()
    net.wait(1)
    log = ann.log

    def allows(seat, holders, key=EVE, name="Eve"):
        return log.allows(Change(SEAT, key, 9 if seat is None else seat_of(ann, seat), name), holders)

    seats = ("Ann", "Hot seat", "Bob", "Bot", None)
    assert [allows(seat, (0, 1)) for seat in seats] == [False, False, False, True, False]
    assert [allows(seat, (0, 0)) for seat in seats] == [False, False, True, True, False]
    assert not allows("Bot", (0, 1), name=None)
    # For one more person at her computer, but not while a bot has her own seats.
    assert allows("Bot", (0, 1), key=ann.key)
    assert not allows("Bot", (1, 1), key=ann.key)
    for most in (3, 2):
        monkeypatch.setattr(limits, "MAX_SEATS", most)
        assert allows("Bot", (0, 1)) == (most == 3)


def test_a_player_who_lost_its_seat_can_be_given_another_and_keeps_its_place_among_the_keys(net):
    ann, bob, cat = net.game(3)
    log = ann.log
    for key, seat, name in ((EVE, seat_of(ann, "Bob"), "Eve"), (bob.key, seat_of(ann, "Cat"), "Bob")):
        log.append(next_chapter(log, [ann], change=Change(SEAT, key, seat, name)))
    assert (log.terms.keys, log.holder_of) == ((ann.key, bob.key, cat.key, EVE), (0, 0, 0, 0))
    assert log.so_far.owners == {ann.key, bob.key, EVE}
    assert not log.allows(Change(SEAT, cat.key, seat_of(ann, "Eve"), "Cat"), (0, 0, 2, 0))
    assert [agreed.former_name for agreed in log.so_far.changes] == ["Bob", "Cat"]


def test_nothing_follows_the_end(net):
    ann, bob = net.game(2, goal=3)
    net.play()
    for step in (ann.entry("1"), next_chapter(ann.log, [ann, bob])):
        with pytest.raises(Malformed, match="after the end of the game"):
            ann.log.append(step)
