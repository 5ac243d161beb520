import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from protocol import limits
from protocol.peer import Phase
from protocol.wire.entries import Entry
from protocol.wire.terms import Opening
from tests.protocol.standin import Network


@pytest.fixture
def net():
    return Network()


def assert_finished(members):
    assert {member.phase for member in members} == {Phase.OVER}
    assert all(member.disk == [members[0].log.opening, *members[0].log.steps] for member in members)
    assert [member.problems for member in members] == [[]] * len(members)


def test_a_full_mesh_sends_each_move_once_a_link(net):
    members = net.game(4)
    assert all(len(member.links.all) == 3 for member in members)
    assert not any(member.sync.ending.settled for member in members)
    net.overheard.clear()
    net.play()
    assert_finished(members)
    assert all(member.sync.ending.settled for member in members)
    entries = [sent for member in members for sent in member.sent if isinstance(sent, Entry)]
    assert len(entries) == 30 * 3
    # With its length, its chooser and the cipher's tag.
    assert max(map(len, net.overheard)) == 192


def test_the_same_inputs_give_the_same_run():
    runs = [Network(), Network()]
    for net in runs:
        net.game(3)
        net.play()
    first, second = ([member.sent for member in net.members] for net in runs)
    assert first == second
    assert runs[0].overheard == runs[1].overheard


def test_our_own_bad_move_changes_nothing(net):
    members = net.game(2)
    mover = net.mover()
    (waiter,) = set(members) - {mover}
    with pytest.raises(ValueError, match="only 1, 2 or 3"):
        mover.play("9")
    with pytest.raises(ValueError, match="would not accept"):
        mover.play("1\n")
    with pytest.raises(ValueError, match="not this peer's turn"):
        waiter.play("1")
    net.play()
    assert_finished(members)


def test_a_third_peer_relays_at_once_for_a_blocked_pair(net):
    ann, bob, cat = members = net.lobby(3)
    net.block(bob, cat)
    ann.start()
    net.wait(1)
    assert not bob.links.to(cat.key)
    assert cat.key in bob.sync.presence.here
    net.play()
    assert_finished(members)


def test_silence_is_noticed_within_five_seconds_and_play_resumes_within_three(net):
    ann, bob, cat = members = net.game(3)
    net.isolate(cat)
    net.play()
    net.wait(5)
    assert ann.sync.presence.here == {ann.key, bob.key}
    net.blocked.clear()
    net.wait(3)
    assert all(len(member.links.all) == 2 for member in members)
    net.play()
    assert_finished(members)


def test_the_creator_is_not_needed_to_pass_moves_on(net):
    ann, bob, cat = net.game(3)
    while net.mover() is not ann:
        net.play(1)
    net.play(1)
    ann.switchboard.leave()
    net.play()
    assert bob.log.hashes == cat.log.hashes
    assert len(bob.log) == len(ann.log) + 2


def test_a_peer_that_missed_the_opening_gets_it_from_another(net):
    ann, *guests = net.lobby(3)
    openings = iter([True, False])
    ann.tamper = lambda message: message if not isinstance(message, Opening) or next(openings) else None
    ann.start()
    net.settle()
    ann.switchboard.leave()
    net.wait(3)
    assert [guest.phase for guest in guests] == [Phase.PLAYING] * 2


def test_waking_from_sleep_does_not_blame_the_others(net):
    members = net.game(2)
    links = set(members[0].links.all)
    net.now += 3600
    net.wait(1)
    assert set(members[0].links.all) == links


def test_spectators_come_at_any_time_and_through_anyone(net):
    ann, bob = net.lobby(2)
    early = net.join("Early", ann, watch=True)
    ann.start()
    net.wait(1)
    net.play(10)
    late = net.watch("Late", bob)
    assert len(late.log) == 11
    net.wait(1)
    assert late.links.to(ann.key)
    net.play()
    assert_finished([ann, bob, early, late])


def test_a_long_log_is_caught_up_in_stretches(net, monkeypatch):
    monkeypatch.setattr(limits, "CATCH_UP_ENTRIES", 8)
    ann, bob = net.game(2)
    net.play()
    late = net.watch("Late", ann)
    assert len(late.log) < len(ann.log)
    net.wait(5)
    assert_finished([ann, bob, late])


def test_spectators_are_limited(net, monkeypatch):
    monkeypatch.setattr(limits, "MAX_SPECTATORS", 1)
    ann, _ = net.game(2)
    assert net.watch("One", ann).phase is Phase.PLAYING
    assert net.join("Two", ann, watch=True).failure.code == "crowded"


@settings(max_examples=40)
@given(st.integers(2, 4), st.randoms(use_true_random=True))
def test_any_order_of_delivery_and_any_cuts_end_in_one_log(size, random):
    net = Network()
    members = net.lobby(size)
    members[0].start()
    for _ in range(400):
        roll = random.random()
        if roll < 0.8 and (ready := net.ready()):
            net.deliver(random.choice(ready))
        elif roll < 0.93 and (mover := net.mover()):
            mover.play(random.choice("123"))
        elif roll < 0.97:
            net.now += limits.TICK_SECONDS
            for member in members:
                member.switchboard.tick(net.now)
        elif all(member.sync for member in members):
            member = random.choice(members)
            member.switchboard.closed(random.choice([0, *member.links.all]), "cut")
    net.wait(5)
    net.play()
    net.wait(2)
    assert_finished(members)
    assert all(member.sync.ending.settled for member in members)
