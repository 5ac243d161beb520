"""What a peer sends to a neighbour whose log it cannot place."""

from types import SimpleNamespace

from protocol import limits
from protocol.replication.catching_up import CatchingUp
from protocol.wire.entries import Entry
from tests.protocol.standin import Network
from tests.protocol.steps import in_order, moves


def test_a_neighbour_whose_head_stays_unknown_is_shown_the_whole_log_again_and_again():
    net = Network()
    log = net.game(2)[0].log
    net.play(4)
    clock, sent = SimpleNamespace(now=100.0), []
    catching_up = CatchingUp(clock, SimpleNamespace(send=lambda link, step: sent.append(step)))
    seemingly_ahead = SimpleNamespace(head=bytes(32), chapter=0, length=len(log) + 1)

    def shown_after(seconds):
        clock.now += seconds
        sent.clear()
        catching_up.compare("link", log, seemingly_ahead, on_a_branch=False)
        return list(sent)

    for _ in range(2):
        assert shown_after(1) == []
        assert shown_after(limits.RESHOW_SECONDS + 1) == log.steps != []


def test_a_move_on_its_way_is_not_sent_again_for_a_heartbeat_that_crossed_it():
    net = Network()
    mover, other = in_order(net.game(2))
    net.wait(1)
    crossed = other.sync.heartbeat()
    moves(net, "2", "2", "2")
    other.tell(mover, crossed)
    net.settle()
    assert [sent for sent in mover.sent if isinstance(sent, Entry)] == mover.log.entries


def test_nothing_is_kept_for_a_link_that_has_closed():
    net = Network()
    ann, bob = net.game(2)
    bob.tell(ann, bob.entry("1", previous=bytes(32)))
    net.wait(1)
    kept = (ann.sync._catching_up._progress, ann.sync.replica._senders)
    assert list(map(len, kept)) == [1, 1]
    net.kill(bob)
    net.settle()
    assert kept == ({}, {})
