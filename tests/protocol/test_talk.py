"""Nudges, pointing and the like, which change nothing in the game."""

import pytest

from protocol import limits
from protocol.replication.sync import Pause
from protocol.replication.talk import Gesture
from tests.protocol.standin import Network
from tests.protocol.steps import restart


@pytest.fixture
def net():
    return Network()


def test_a_nudge_reaches_everyone_once_and_the_next_must_wait(net):
    ann, bob, cat = members = net.game(3)
    net.wait(1)
    ann.sync.talk.send_nudge()
    net.wait(limits.NUDGE_SECONDS - 1)
    bob.sync.talk.send_nudge()
    net.wait(2)
    ann.sync.talk.point("1,1")
    net.wait(1)
    assert ([each.sync.talk.nudge for each in members], bob.codes) == (
        [Gesture(1, ann.key)] * 3,
        ["nudge-too-soon"],
    )
    ann.sync.talk.send_nudge()
    net.wait(1)
    assert cat.sync.talk.nudge == Gesture(2, ann.key)


def test_each_pointing_is_shown_once_and_not_to_those_who_come_later(net):
    ann, bob = net.game(2)
    net.wait(1)
    for count, place in enumerate(("1,1", "1,1", "2,0"), 1):
        ann.sync.talk.point(place)
        net.wait(1)
        ann.sync.talk.set_away(count % 2 == 1)
        net.wait(1)
        assert ann.sync.talk.pointing == bob.sync.talk.pointing == Gesture(count, ann.key, place)
    assert net.watch("Eve", ann).sync.talk.pointing == Gesture()
    restart(net, ann).sync.talk.point("3,3")
    net.wait(1)
    assert bob.sync.talk.pointing == Gesture(4, ann.key, "3,3")


def test_a_watcher_can_neither_nudge_nor_point_nor_call_a_break(net):
    ann, _ = net.game(2)
    eve = net.watch("Eve", ann)
    eve.sync.talk.send_nudge()
    eve.sync.talk.set_break(True)
    assert eve.statuses.own.serial == 0
    eve.statuses.change(nudges=1, pointings=1, place="0,0", breaks=1)
    net.wait(2)
    assert (ann.sync.talk.nudge, ann.sync.talk.pointing, ann.pause) == (Gesture(), Gesture(), None)


def test_nobody_can_call_a_break_that_could_never_be_ended(net):
    ann, bob = net.game(2)
    ann.statuses.change(breaks=limits.MAX_COUNT - 2)
    net.wait(1)
    assert bob.pause is Pause.BREAK
    ann.statuses.change(breaks=limits.MAX_COUNT)
    net.wait(1)
    assert bob.pause is None


def test_what_was_said_just_before_leaving_is_heard(net):
    ann, bob = net.game(2)
    ann.sync.talk.ask_for_rematch(None)
    ann.switchboard.leave()
    net.settle()
    assert [status.key for status in bob.sync.talk.want_rematch] == [ann.key]
