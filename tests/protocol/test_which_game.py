"""Which of two branches goes on, and that a peer listens before it acts. Real cores, without sockets."""

from itertools import combinations

import pytest

from protocol import limits
from protocol.replication.sync import Pause
from protocol.wire.entries import Entry
from protocol.wire.messages import Ping, Pong
from tests.protocol.standin import Network
from tests.protocol.steps import (
    assert_one_game,
    go_on_without,
    heal,
    in_order,
    offer,
    play_among,
    split,
    until_turn,
)


@pytest.fixture
def net():
    return Network()


def test_the_side_with_less_play_is_shown_both_and_waits_for_its_answer(net):
    ann, bob, cat = net.game(3, goal=90)
    split(net, [ann], [bob, cat])
    offer([ann], bob, cat)
    offer([bob, cat], ann)
    net.wait(2)
    play_among(net, [ann], 6)
    play_among(net, [bob, cat], 9)
    net.blocked.clear()
    net.wait(8)
    question = ann.question
    assert (question.move, question.ours.moves, question.theirs.moves) == (0, 6, 9)
    assert [seat.name for seat in question.ours.people] == ["Ann"]
    assert {seat.name for seat in question.theirs.people} == {"Bob", "Cat"}
    assert (ann.pause, ann.may_move, bob.question) == (Pause.CHOOSING, False, None)
    assert bob.sync.presence.elsewhere == {ann.key}
    play_among(net, [bob, cat], 3)
    ann.accept_branch()
    net.wait(3)
    assert (ann.log.moves, ann.key in bob.log.holders) == (12, True)
    assert sum(isinstance(item, Entry) for item in ann.store.asides[0]) == 6
    assert_one_game(net)


def test_an_empty_branch_loses_to_real_play_without_a_question(net):
    *rest, dan = members = net.game(4, goal=200)
    for one, other in combinations(members, 2):
        net.block(one, other)
    net.wait(6)
    offer([rest[0]], *members[1:])
    offer([dan], *rest)
    net.wait(1)
    net.kill(dan)
    net.blocked.clear()
    net.wait(6)
    net.play(62)
    played = list(rest[0].log.entries)
    dan = net.revive(dan)
    net.wait(5)
    assert (len(played), dan.log.entries, dan.key in dan.log.holders) == (62, played, True)
    assert not any(member.question for member in net.members)


def test_a_vote_that_lost_to_a_longer_log_leaves_nobody_waiting(net):
    ann, bob, cat = net.game(3)
    until_turn(net, ann)
    split(net, [ann], [bob, cat])
    offer([bob, cat], ann)
    net.block(bob, cat)
    ann.play("1")
    net.wait(1)
    net.blocked.clear()
    net.wait(limits.VOTE_SECONDS + 3)
    assert [member.pause for member in net.members] == [None] * 3
    assert_one_game(net)


def test_a_resumed_player_makes_no_move_until_it_has_compared_logs(net):
    ann, bob = net.game(2)
    until_turn(net, ann)
    net.kill(ann)
    net.block(ann := net.revive(ann), bob)
    net.wait(60)
    assert (ann.pause, ann.may_move) == (Pause.LISTENING, False)
    with pytest.raises(ValueError, match="yet to hear"):
        ann.play("1")
    net.blocked.clear()
    net.wait(3)
    assert ann.may_move


def test_a_player_may_choose_to_go_on_alone(net):
    ann, bob = net.game(2)
    until_turn(net, ann)
    net.kill(ann)
    net.kill(bob)
    ann = net.revive(ann)
    ann.go_on_alone()
    assert ann.may_move


def test_a_sleeper_gives_the_wifi_time_before_it_takes_over(net):
    ann, bob = net.game(2)
    ann.takeover = 2
    net.block(ann, bob)
    net.now += 600
    net.wait(limits.LISTEN_SECONDS - 1)
    assert (ann.pause, ann.log.chapter) == (Pause.LISTENING, 0)
    net.wait(2)
    assert (ann.pause, set(ann.log.holders)) == (None, {ann.key})


def test_a_record_older_than_its_key_is_never_taken_over_from_unasked(net):
    ann, bob = net.game(2)
    ann.takeover = 0
    net.play(10)
    net.kill(ann)
    net.block(ann := net.revive(ann, keep=3), bob)
    net.wait(60)
    assert (ann.sync.stale, ann.log.chapter, ann.may_move) == (True, 0, False)
    net.blocked.clear()
    assert_one_game(net)
    assert (ann.sync.stale, ann.log.chapter, bob.codes) == (False, 0, [])


@pytest.mark.parametrize("size", [2, 3])
def test_a_player_who_returns_after_the_bots_computer_has_left_can_agree_to_a_bot(net, size):
    ann, *others, cat = net.game(size)
    offer([cat], cat)
    net.wait(2)
    net.kill(cat)
    net.kill(ann)
    cat = net.revive(cat)
    net.wait(3)
    assert all(member.may_offer_bot and list(member.absent) == [ann.key] for member in (*others, cat))
    offer([*others, cat], ann)
    assert_one_game(net)
    assert cat.key in cat.log.holders


def test_an_unattended_peer_goes_along_with_a_person_and_starts_no_vote(net):
    ann, bob, cat = net.game(3)
    bob.unattended = True
    net.kill(cat)
    net.wait(20)
    assert bob.log.chapter == 0
    offer([ann], cat)
    assert_one_game(net)


def test_a_last_move_that_reached_nobody_is_not_delivered(net):
    members = net.game(2, goal=3)
    last = net.mover()
    split(net, members[:1], members[1:])
    last.play("3")
    assert (last.sync.replica.over, last.sync.ending.delivered) == (True, False)
    net.blocked.clear()
    net.wait(3)
    assert last.sync.ending.delivered


def test_one_persons_many_turns_are_not_set_aside_unasked_though_the_bot_came_before_the_split(net):
    ann, bob = net.game(2, goal=90)
    offer([bob], bob)
    net.wait(2)
    net.kill(bob)
    play_among(net, [ann], 6)
    net.block(bob := net.revive(bob), ann)
    net.wait(1)
    offer([bob], ann)
    net.wait(1)
    play_among(net, [bob], 12)
    net.blocked.clear()
    net.wait(4)
    assert (ann.log.moves, ann.question.ours.turns, ann.question.ours.has_chapters) == (6, 3, False)
    assert bob.sync.takeover.returning == set()


def test_a_player_can_keep_waiting_in_spite_of_takeover(net):
    ann, bob, cat = net.game(3)
    ann.takeover = 1
    net.kill(cat)
    net.wait(3)
    assert bob.absent[cat.key].agreed == (ann.key,)
    ann.withdraw_offer(cat.key)
    net.wait(3)
    assert bob.absent[cat.key].agreed == ()


def test_two_who_never_had_a_link_find_each_other_when_the_third_has_gone(net):
    ann, bob, cat = net.lobby(3)
    net.block(bob, cat)
    ann.start()
    net.wait(2)
    net.kill(ann)
    net.kill(bob)
    bob = net.revive(bob)
    net.wait(2)
    assert bob.links.to(cat.key)


def test_heartbeats_that_waited_in_a_socket_through_a_sleep_prove_nothing(net):
    ann, bob = net.game(2)
    until_turn(net, ann)
    bob.withhold(Pong)
    net.members.remove(ann)
    net.wait(limits.SLEEP_SECONDS + 0.5)
    net.members.append(ann)
    ann.switchboard.tick(net.now)
    net.wait(2)
    assert (ann.pause, bob.pause) == (Pause.LISTENING, None)
    bob.tell(ann, Pong(1))
    net.wait(2)
    assert ann.pause is Pause.LISTENING
    bob.withhold()
    bob.tell(ann, next(Pong(sent.number) for sent in ann.sent if isinstance(sent, Ping)))
    net.wait(2)
    assert ann.may_move


def test_a_bot_that_was_agreed_to_before_a_sleep_must_be_agreed_to_again(net):
    ann, bob = net.game(2)
    net.kill(bob)
    net.wait(1)
    offer([ann], bob)
    net.now += 600
    net.wait(30)
    assert (ann.log.chapter, ann.pause, ann.absent[bob.key].needed) == (0, Pause.LISTENING, (ann.key,))


@pytest.mark.parametrize("old_record", [False, True])
def test_a_sole_holder_who_wakes_listens_for_a_while_and_then_goes_on(net, old_record):
    ann, bob = net.game(2)
    go_on_without(net, [ann], bob)
    net.kill(bob)
    net.play(4)
    net.kill(ann)
    if old_record:
        # Or the journal would bridge the gap.
        ann.store.notes.remove(ann.log.entries[1])
    ann = net.revive(ann, keep=-3 if old_record else None)
    net.wait(30)
    net.now += 600
    net.wait(limits.LISTEN_SECONDS - 1)
    assert ann.pause is Pause.LISTENING
    net.wait(2)
    assert ann.may_move != old_record


def test_one_turn_of_a_player_who_was_cut_off_is_set_aside_unasked_and_can_win_after_all(net):
    ann, bob = in_order(net.game(2, goal=90))
    split(net, [ann], [bob])
    ann.play("2")
    ann.play("2")
    set_aside = ann.log
    offer([bob], ann)
    net.wait(1)
    play_among(net, [bob], 6)
    heal(net)
    assert (ann.question, ann.log.moves, ann.problems[0].params["count"]) == (None, 6, 2)
    assert ann.sync.replica.branches.logs == [set_aside]


def test_an_unattended_peer_goes_along_only_for_the_player_that_a_person_named(net):
    ann, bob, cat, dan = net.game(4)
    bob.unattended = True
    net.kill(cat)
    net.kill(dan)
    net.wait(1)
    offer([ann], cat)
    net.wait(2)
    assert {key: each.agreed for key, each in ann.absent.items()} == {
        cat.key: (ann.key, bob.key),
        dan.key: (),
    }


def test_an_unattended_peer_still_takes_over_by_itself(net):
    ann, bob = net.game(2)
    ann.unattended, ann.takeover = True, 1
    net.kill(bob)
    net.wait(2)
    assert set(ann.log.holders) == {ann.key}


def test_a_game_that_ended_on_a_branch_that_lost_is_played_out_with_everyone(net):
    ann, bob, cat = in_order(net.game(3, goal=12))
    split(net, [ann, bob], [cat])
    offer([ann, bob], cat)
    offer([cat], ann, bob)
    for member in (ann, bob):
        member.sync.talk.set_away(True)
    net.wait(2)
    play_among(net, [ann, bob], 12)
    play_among(net, [cat], 3)
    assert ann.sync.ending.unfinished == [cat.key]
    heal(net)
    assert (ann.log.moves, set(ann.sync.ending.unfinished)) == (3, {bob.key, cat.key})


def test_a_game_is_not_settled_while_a_watcher_lacks_its_end(net):
    ann, _ = net.game(2, goal=3)
    eve = net.watch("Eve", ann)
    net.isolate(eve)
    net.play()
    assert (ann.sync.ending.delivered, ann.settled) == (True, False)
    net.blocked.clear()
    net.settle()
    assert ann.settled
