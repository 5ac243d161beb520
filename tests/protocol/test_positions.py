"""Lobbies that carry on from a position, and guests who drop out of a lobby."""

from dataclasses import replace

import pytest

from protocol import limits
from protocol.peer import Phase
from protocol.problems import ProblemError
from protocol.replication.log import Log
from protocol.wire.messages import AddSeat, EditSeat
from protocol.wire.position import Deal
from tests.protocol.standin import RULES, Network
from tests.protocol.steps import assert_one_game


@pytest.fixture
def net():
    return Network()


@pytest.fixture
def earlier():
    net = Network("earlier")
    ann, *_ = net.game(3)
    net.play(7)
    return ann.log


def lobby_from(net, position, host="Ann"):
    member = net.add(host)
    member.host("Again", {"goal": 30}, position=position).request(AddSeat(host, None))
    return member


def test_people_get_their_old_places_and_the_game_goes_on_as_it_stood(net, earlier):
    cat = lobby_from(net, earlier.position, "Cat")
    net.join("Newcomer", cat)
    cat.start()
    net.settle()
    assert (cat.phase, cat.codes) == (Phase.LOBBY, ["too-few"])
    net.join("Bob", cat)
    assert net.join("One too many", cat).failure.code == "full"
    net.members.pop()
    cat.start()
    net.wait(1)
    assert [seat.name for seat in cat.log.seats] == [s.name.replace("Ann", "Newcomer") for s in earlier.seats]
    assert {(each.log.moves, each.log.match.digest()) for each in net.members} == {
        (7, earlier.match.digest())
    }
    assert cat.game != earlier.opening.terms.game
    assert_one_game(net)
    assert cat.log.entries[0].number == 8


def test_the_host_may_deal_the_places_but_not_change_the_game(net, earlier):
    ann = lobby_from(net, earlier.position)
    net.join("Bob", ann)
    own, guest = ann.terms.seats
    ann.lobby.request(EditSeat(guest.id, None, own.colour))
    assert [seat.colour for seat in ann.terms.seats] == [guest.colour, own.colour]
    ann.lobby.set_setup({"goal": 9})
    ann.lobby.set_capacity(2)
    net.settle()
    assert (ann.codes, ann.terms.setup, ann.lobby.capacity) == (["position-fixed"] * 2, {"goal": 30}, 3)


def test_a_shuffled_position_takes_its_chance_from_the_new_seed_and_can_be_carried_on_again(net, earlier):
    ann = lobby_from(net, earlier.position)
    ann.lobby.set_shuffled(True)
    for name in ("Bob", "Cat"):
        net.join(name, ann)
    ann.start()
    net.wait(1)
    assert (ann.log.match.total, ann.log.match.seed) == (earlier.match.total, ann.log.opening.seed)
    net.play(3)
    position = ann.log.position
    assert position.match(RULES, {"goal": 30}).digest() == ann.log.match.digest()
    assert position.at(5).match(RULES, {"goal": 30}).digest() == earlier.entries[4].digest
    assert Log(RULES, ann.disk[0]).moves == 7


def test_a_finished_or_endless_position_is_refused(net, earlier):
    for moves, code in (
        (["3"] * 8, "position-over"),
        (["1"] * limits.MAX_POSITION_BYTES, "position-too-long"),
    ):
        with pytest.raises(ProblemError) as refusal:
            lobby_from(net, earlier.position.after(moves))
        assert refusal.value.problem.code == code


def test_a_guest_signs_no_position_whose_moves_do_not_hold_up(net, earlier):
    ann = lobby_from(net, earlier.position)
    ann.lobby.terms = replace(ann.terms, position=replace(earlier.position, deals=(Deal(b"", ("9",)),)))
    guests = [net.join(name, ann) for name in ("Bob", "Cat")]
    ann.start()
    net.wait(1)
    assert {(guest.phase, guest.failure.code) for guest in guests} == {(Phase.FAILED, "bad-message")}


def test_a_guest_who_drops_out_gets_the_same_seats_back_by_itself(net):
    ann, bob, cat = net.lobby(3)
    bob.lobby.request(AddSeat("Bob's bot", "any"))
    bob.lobby.request(EditSeat(ann.terms.seats[1].id, "Robert", "purple"))
    net.settle()
    before = set(ann.terms.seats)
    net.isolate(bob)
    net.wait(limits.LOBBY_SILENCE_SECONDS + 2)
    assert [seat.name for seat in cat.terms.seats] == ["Ann", "Cat"]
    net.blocked.clear()
    net.wait(3)
    assert (set(ann.terms.seats), bob.terms, bob.lobby.reconnecting) == (before, ann.terms, False)
    ann.start()
    assert_one_game(net)


def test_a_guest_who_slept_through_the_draw_blames_nobody_and_is_seated_again(net):
    ann, bob = net.lobby(2)
    ann.start()
    net.deliver(net.ready()[0])
    net.members.remove(bob)
    net.wait(limits.START_SECONDS + 2)
    net.members.append(bob)
    net.wait(4)
    assert (bob.codes, bob.phase, len(ann.terms.seats)) == (["start-missed"], Phase.LOBBY, 2)
    ann.start()
    assert_one_game(net)


def test_a_guest_who_comes_back_too_late_is_told_so(net):
    ann, bob, _ = net.lobby(3)
    net.isolate(bob)
    net.wait(limits.LOBBY_SILENCE_SECONDS + 2)
    ann.start()
    net.wait(1)
    net.blocked.clear()
    net.wait(3)
    assert bob.failure.code == "started-without-you"


def test_a_lost_record_is_fetched_again_with_the_key_alone(net):
    ann, bob = net.game(2)
    net.play(9)
    net.kill(ann)
    again = net.add("Ann")
    again.recover(bob.game, ann.store.notes)
    net.wait(3)
    assert again.disk == bob.disk
    assert_one_game(net)


def test_a_player_who_returns_is_told_what_was_said_meanwhile(net):
    ann, bob = net.game(2)
    net.kill(ann)
    bob.say("", "Are you there?")
    ann = net.revive(ann)
    net.wait(2)
    assert [(line.name, line.text) for line in ann.chat.lines] == [("Bob", "Are you there?")]


def test_fetching_a_lost_record_outlasts_a_link_that_is_dropped_without_a_word(net):
    ann, bob = net.game(2)
    net.kill(ann)
    again = net.add("Ann")
    again.recover(bob.game, ann.store.notes)
    again.switchboard.tick(net.now)
    while not again.lobby.gate:
        net.deliver(net.ready()[0])
    again.switchboard.closed(again.lobby.gate.id, "the connection was closed")
    net.wait(8)
    assert (again.failure, again.disk) == (None, bob.disk)
