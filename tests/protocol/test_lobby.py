from dataclasses import replace

import pytest

from protocol import limits
from protocol.peer import Phase
from protocol.wire.addresses import Address
from protocol.wire.messages import AddSeat, Commit, EditSeat, Lobby, Proof, RemoveSeat, Reveal, Seal
from tests.protocol.standin import RULES, Network


@pytest.fixture
def net():
    return Network()


def names(member):
    return [seat.name for seat in member.terms.seats]


def test_everyone_sees_the_same_roster(net):
    ann, bob = net.lobby(2)
    bob.lobby.request(AddSeat("Ann", "easy"))
    bob.lobby.request(EditSeat(1, "Bobby", "black"))
    ann.lobby.set_setup({"goal": 7})
    net.settle()
    assert ann.terms == bob.terms
    assert bob.terms.setup == {"goal": 7}
    seats = [(seat.name, seat.colour, seat.bot) for seat in bob.terms.seats]
    assert seats == [("Ann", "red", None), ("Bobby", "black", None), ("Ann 2", "green", "easy")]


def test_a_guest_cannot_touch_what_is_not_its_own(net):
    ann, bob = net.lobby(2)
    before = ann.terms
    for request in (
        EditSeat(0, "Fool", None),
        RemoveSeat(0),
        EditSeat(1, None, "red"),
        EditSeat(1, None, "x"),
    ):
        bob.lobby.request(request)
    net.settle()
    assert bob.codes == ["not-yours", "not-yours", "colour-taken", "colour-taken"]
    assert ann.terms == before


def test_leaving_and_being_removed_free_the_seat(net):
    ann, bob, cat = net.lobby(3)
    bob.switchboard.leave()
    ann.lobby.request(RemoveSeat(2))
    net.settle()
    assert names(ann) == ["Ann"]
    assert cat.failure.code == "removed"


def test_guests_are_told_when_the_host_goes_silent(net):
    ann, bob = net.lobby(2)
    net.isolate(ann)
    net.wait(limits.LOBBY_SILENCE_SECONDS + 1)
    assert (bob.lobby.reconnecting, bob.failure) == (True, None)
    net.wait(limits.REJOIN_SECONDS)
    assert bob.failure.code == "host-left"
    assert names(ann) == ["Ann"]


def test_a_full_game_is_refused(net):
    ann, _ = net.lobby(2)
    ann.lobby.set_capacity(2)
    assert net.join("Cat", ann).failure.code == "full"
    assert names(ann) == ["Ann", "Bob"]


def test_a_started_game_is_refused_by_every_player(net):
    ann, bob = net.game(2)
    assert [net.join(f"Late {at.name}", at).failure.code for at in (ann, bob)] == ["started", "started"]
    net.play()
    assert ann.phase is bob.phase is Phase.OVER


def test_only_the_host_admits(net):
    _, bob = net.lobby(2)
    assert net.join("Cat", bob).failure.code == "not-host"


def test_another_version_is_refused_with_both_named(net):
    ann = net.host()
    bob = net.join("Bob", ann, rules=replace(RULES, release="2.0", fingerprint=b"\xaa\xbb"))
    for found in (bob.failure, *ann.problems):
        assert found.code == "other-version"
        assert "counting 1.0 (protocol 2, rules 01020304)" in found.sentence
        assert "counting 2.0 (protocol 2, rules aabb)" in found.sentence
    assert (ann.codes, ann.phase) == (["other-version"], Phase.LOBBY)


def test_a_key_must_be_proved(net):
    ann, bob = net.host(), net.add("Bob")
    bob.tamper = lambda message: Proof(bytes(64)) if isinstance(message, Proof) else message
    bob.join([ann.address], "Bob")
    net.wait(1)
    assert "false proof" in ann.problems[0].sentence
    assert names(ann) == ["Ann"]


def test_dead_addresses_beside_a_live_one_do_no_harm(net):
    ann, bob, cat = net.host(), net.add("Bob"), net.add("Cat")
    dead = Address("192.0.2.99", 1)
    bob.join([dead, ann.address, bob.address], "Bob")
    cat.join([dead], "Cat")
    net.wait(limits.JOIN_SECONDS + 1)
    assert names(bob) == ["Ann", "Bob"]
    assert cat.failure.sentence == "No game answers at 192.0.2.99:1: nobody there."


def test_one_player_cannot_start(net):
    ann = net.host()
    ann.start()
    net.settle()
    assert (ann.codes, ann.phase) == (["too-few"], Phase.LOBBY)


def test_the_seed_is_shared_and_sets_the_seating():
    seeds, seatings = set(), set()
    for salt in range(12):
        members = Network(salt).game(3)
        (seed,) = {member.log.opening.seed for member in members}
        seeds.add(seed)
        seatings.add(tuple(seat.name for seat in members[0].log.seats))
    assert len(seeds) == 12
    assert len(seatings) > 3


def test_nobody_reveals_until_all_have_committed(net):
    members = net.lobby(3)
    members[2].tamper = lambda message: None if isinstance(message, Commit) else message
    members[0].start()
    net.wait(2)
    assert not any(isinstance(message, Reveal) for member in members[:2] for message in member.sent)


@pytest.mark.parametrize(
    "cheat",
    [
        pytest.param(lambda message: None if isinstance(message, Reveal | Seal) else message, id="withheld"),
        pytest.param(lambda message: None if isinstance(message, Seal) else message, id="unsealed"),
        pytest.param(
            lambda message: replace(message, secret=bytes(32)) if isinstance(message, Reveal) else message,
            id="false",
        ),
    ],
)
def test_a_bad_reveal_aborts_the_start_and_names_the_peer(net, cheat):
    ann, bob, cat = net.lobby(3)
    cat.tamper = cheat
    ann.start()
    net.wait(limits.START_SECONDS + 1)
    for member in (ann, bob):
        assert (member.problems[-1].code, member.problems[-1].params) == ("start-aborted", {"who": "Cat"})
        assert (member.phase, names(member), member.disk) == (Phase.LOBBY, ["Ann", "Bob"], [])
    ann.start()
    net.settle()
    assert ann.phase is bob.phase is Phase.PLAYING
    first, second = (sent.secret for sent in bob.sent if isinstance(sent, Reveal))
    assert first != second


def test_a_host_that_withholds_its_reveal_is_named(net):
    ann, bob = net.lobby(2)
    ann.tamper = lambda message: None if isinstance(message, Reveal) else message
    ann.lobby.tick = lambda: None
    ann.start()
    net.wait(2 * limits.START_SECONDS + 1)
    assert (bob.failure.code, bob.failure.params) == ("start-aborted", {"who": "Ann"})


def test_a_host_cannot_quietly_draw_again(net):
    ann, bob = net.lobby(2)
    ann.tamper = lambda message: None if isinstance(message, Reveal) else message
    ann.start()
    net.settle()
    ann.tell(bob, Lobby(replace(ann.terms, attempt=2), 4, True))
    net.settle()
    assert "in the middle of drawing" in bob.failure.sentence


def test_a_host_cannot_dictate_the_seed(net):
    ann, bob = net.lobby(2)
    ann.tell(bob, Lobby(replace(ann.terms, fixed_seed=b"mine"), 4, True))
    net.settle()
    assert "fixed seed" in bob.failure.sentence


def test_a_peer_may_wait_long_before_it_joins(net):
    bob = net.add("Bob")
    net.wait(3 * limits.JOIN_SECONDS)
    bob.join([net.host().address], "Bob")
    net.wait(1)
    assert names(bob) == ["Ann", "Bob"]
