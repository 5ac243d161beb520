"""What a peer sends to a neighbour whose log it cannot place."""

from types import SimpleNamespace

from protocol import limits
from protocol.replication.catching_up import CatchingUp
from tests.protocol.standin import Network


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
