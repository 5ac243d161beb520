"""Clocks, thinking times, dates and breaks: the same on every peer, and after any restart."""

from dataclasses import replace

import pytest

from protocol import limits
from protocol.replication.sync import Pause
from protocol.wire.entries import CLOCK, PERSON, Draw
from protocol.wire.messages import AddSeat
from tests.protocol.standin import RULES, SEALED_RULES, Network
from tests.protocol.steps import agree, in_order, moves, offer, restart, seat_of, take_back


@pytest.fixture
def net():
    return Network(rules=SEALED_RULES)


def think(net, seconds, move):
    net.wait(seconds)
    moves(net, move)


def left(*members):
    return [member.sync.timer.left for member in members]


def at_the_start_of_a_turn(net, size, clock=None):
    """In order of play, from the one whose turn has just begun. The move before took a second."""
    first, *others = in_order(net.game(size, goal=90, clock=clock))
    think(net, 0.25, "1")
    return *others, first


def test_every_peer_watcher_and_resumed_game_has_the_same_times(net):
    second, first = at_the_start_of_a_turn(net, 2)
    think(net, 7, "2")
    think(net, 2, "1")
    think(net, 4, "1")
    net.wait(10)
    watcher = net.watch("Eve", first)
    first = restart(net, first)
    assert [entry.took_ms for entry in watcher.log.entries] == [1000, 7000, 2000, 4000]
    for member in (first, second, watcher):
        assert member.log.thinking_ms == {0: 5000, 1: 9000}
        assert member.sync.timer.thinking == pytest.approx([5, 21.25], abs=limits.TIMER_DRIFT_SECONDS)


def test_time_spent_on_a_move_that_is_taken_back_stays_spent_and_the_clock_starts_afresh(net):
    second, first = at_the_start_of_a_turn(net, 2, clock=60)
    think(net, 20, "2")
    take_back(net, second, 1, first)
    assert first.log.thinking_ms[1] == 20_000
    assert left(first, second) == pytest.approx([59, 59], abs=1)


def test_the_terms_and_each_move_have_their_authors_date(net):
    ann, bob = net.lobby(2)
    ann.switchboard.tick(net.now, 1_700_000_000.5)
    ann.start()
    net.settle()
    mover = net.mover()
    mover.switchboard.tick(net.now, 1_700_000_060)
    net.play(1)
    assert [(each.terms.date, each.log.entries[0].date) for each in (ann, bob)] == [
        (1_700_000_000, 1_700_000_060)
    ] * 2


def test_seating_a_latecomer_leaves_the_movers_clock_alone(net):
    ann, bob = net.lobby(2, goal=90)
    ann.lobby.request(AddSeat("Bot", "any"))
    ann.lobby.set_clock(60)
    ann.start()
    net.wait(1)
    eve = net.watch("Eve", ann)
    while ann.log.seats[ann.log.decider].bot:
        net.play(1)
    net.wait(6)
    (before,) = left(net.mover())
    eve.ask_for_seat(seat_of(eve, "Bot"), "Eve")
    agree(net, ann, bob)
    assert eve.key in ann.log.holders
    # It stands still while the seats are being voted on.
    assert left(ann, bob, eve) == pytest.approx([before - 2.5] * 3, abs=1)


def test_the_clock_covers_all_the_moves_of_a_turn(net):
    mover, other = at_the_start_of_a_turn(net, 2, clock=10)
    think(net, 4, "2")
    think(net, 5, "2")
    assert left(mover, other) == [1, 1]
    think(net, 1, "1")
    assert left(mover, other) == [10, 10]
    assert [entry.chooser for entry in other.log.entries[1:]] == [PERSON, PERSON, CLOCK]


def test_the_clock_starts_again_on_the_same_seats_new_turn():
    net = Network(rules=replace(RULES, starts_turn=lambda match: match.total == 5))
    mover, other = at_the_start_of_a_turn(net, 2, clock=10)
    think(net, 4, "2")
    assert left(mover, other) == [6, 6]
    think(net, 4, "2")
    assert (mover.may_move, left(mover, other)) == (True, [10, 10])


def test_a_stand_in_gets_a_whole_turns_time(net):
    mover, other = at_the_start_of_a_turn(net, 2, clock=10)
    think(net, 8, "2")
    net.kill(mover)
    net.wait(1)
    offer([other], mover)
    net.wait(0.25)
    assert (other.may_move, left(other)) == (True, [10])


def test_a_wait_for_a_draw_is_nobodys_thinking_time(net):
    mover, witness = at_the_start_of_a_turn(net, 2, clock=10)
    mover.withhold(Draw)
    think(net, 1, "1")
    net.wait(5)
    assert (witness.log.draw_due.author, witness.sync.timer.thinking, left(witness)) == (
        mover.key,
        [1, 1],
        [10],
    )
    mover.withhold()
    while not witness.may_move:
        net.wait(0.25)
    assert left(witness) == [10]


@pytest.mark.parametrize(("spent", "expected"), [(20, 40), (58, limits.RESUMED_TURN_SECONDS)])
def test_a_restart_wins_the_mover_no_more_than_a_moment(net, spent, expected):
    mover, other = at_the_start_of_a_turn(net, 2, clock=60)
    net.wait(spent)
    net.kill(mover)
    net.wait(30)
    mover = net.revive(mover)
    net.wait(2)
    assert left(mover, other) == pytest.approx([expected - 1.5] * 2, abs=0.75)


def test_a_player_who_resumes_learns_the_time_of_an_absent_mover_from_a_third(net):
    mover, second, third = at_the_start_of_a_turn(net, 3, clock=60)
    net.wait(20)
    net.kill(mover)
    third = restart(net, third)
    # The mover was missed a tick after it went.
    assert left(second, third) == [39.75, 39.75]


def test_a_break_outlasts_a_restart_of_everyone_and_so_does_its_end(net):
    members = ann, bob = net.game(2)
    for caller, pause in ((0, Pause.BREAK), (1, None), (1, Pause.BREAK), (1, None)):
        members[caller].sync.talk.set_break(pause is not None)
        net.wait(1)
        for member in members:
            net.kill(member)
        ann = net.revive(ann)
        bob = net.revive(bob, [ann.address])
        members = ann, bob
        net.wait(3)
        assert (ann.pause, bob.pause) == (pause, pause)
        assert ann.sync.talk.break_called_by == (pause and members[caller].key)


def test_a_break_that_was_ended_while_its_caller_was_gone_does_not_come_back(net):
    ann, bob = net.game(2)
    ann.sync.talk.set_break(True)
    net.wait(1)
    net.kill(ann)
    bob.sync.talk.set_break(False)
    net.settle()
    bob = restart(net, bob)
    ann = net.revive(ann, [bob.address])
    net.wait(3)
    assert (ann.pause, bob.pause) == (None, None)


def test_nobody_else_can_run_a_movers_clock_down_or_wind_it_back(net):
    mover, liar, third = at_the_start_of_a_turn(net, 3, clock=60)
    for spent_ms in (50_000, 0):
        net.wait(5)
        before = left(mover, third)
        for member in (mover, third):
            liar.tell(member, replace(liar.sync.heartbeat(), spent_ms=spent_ms))
        net.settle()
        assert left(mover, third) == before


def test_a_change_of_seats_in_the_middle_of_a_turn_leaves_its_clock_and_its_hint(net):
    mover, second, third = at_the_start_of_a_turn(net, 3, clock=60)
    mover.sync.note_hint()
    think(net, 20, "2")
    offer([third], third)
    net.wait(2)
    assert (second.log.chapter, second.log.turn) == (1, second.log.entries[-1:])
    assert left(mover, second) == pytest.approx([38.5, 38.5], abs=0.5)


def test_a_mover_who_is_overdue_is_not_said_to_hold_back_a_draw(net):
    slow, other = at_the_start_of_a_turn(net, 2, clock=5)
    net.wait(5 + limits.OVERDUE_SECONDS - 1)
    assert other.absent == {}
    net.wait(2)
    assert (list(other.absent), other.problems) == ([slow.key], [])


def test_a_mover_takes_the_others_word_for_its_time_only_once_and_only_after_a_restart(net):
    mover, liar = at_the_start_of_a_turn(net, 2, clock=60)
    for _ in range(2):
        before = left(mover)
        liar.tell(mover, replace(liar.sync.heartbeat(), spent_ms=50_000))
        net.settle()
        assert left(mover) == before
        mover = restart(net, mover)
