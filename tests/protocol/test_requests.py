"""Take-backs, latecomers, early finishes, breaks and clocks, on real cores without sockets."""

from dataclasses import replace

import pytest

from protocol import limits
from protocol.peer import Phase
from protocol.replication.log import Log
from protocol.replication.sync import Pause
from protocol.wire.chapters import AWAY, LAST_ROUND, SEAT, TAKE_BACK, Change, Chapter, Proposal
from protocol.wire.codec import Malformed
from protocol.wire.statuses import Status
from tests.protocol.standin import RULES, Network
from tests.protocol.steps import (
    agree,
    assert_one_game,
    just_moved,
    offer,
    play_among,
    seat_of,
    split,
    with_a_bot_and_a_spectator,
)


@pytest.fixture
def net():
    return Network()


def test_a_take_back_waits_for_everyone_and_keeps_the_undone_moves_in_the_log(net):
    ann, bob, cat = net.game(3)
    kept = just_moved(net, ann)
    digest, rank = ann.log.up_to(ann.log.entries[-1].previous).match.digest(), ann.log.rank
    net.play(1)
    ann.ask_to_take_back(kept)
    agree(net, bob)
    assert ({member.pause for member in net.members}, cat.asked.needed) == ({Pause.ASKING}, (cat.key,))
    agree(net, cat)
    assert {(member.log.moves, member.log.match.digest()) for member in net.members} == {(kept, digest)}
    assert (ann.may_move, ann.log.rank > rank, len(ann.log.movers), ann.asked) == (True, True, kept + 2, None)
    ann.play("3")
    net.kill(cat)
    assert net.revive(cat).log.moves == kept
    assert_one_game(net)


def test_a_refusal_is_told_and_the_same_player_must_wait_before_asking_again(net):
    ann, bob = net.game(2)
    ann.ask_to_take_back(kept := just_moved(net, ann))
    agree(net, bob, agreed=False)
    ann.ask_to_take_back(kept)
    net.wait(1)
    assert (ann.codes, bob.may_move) == (["request-declined", "request-too-soon"], True)
    net.wait(limits.REQUEST_AGAIN_SECONDS)
    ann.ask_to_take_back(kept)
    agree(net, bob)
    assert bob.log.moves == kept


def test_someone_who_never_answers_holds_the_game_up_only_for_a_while(net):
    ann, bob = net.game(2)
    ann.ask_to_take_back(just_moved(net, ann))
    net.wait(limits.REQUEST_SECONDS + 2)
    assert ([str(found) for found in ann.problems], bob.may_move) == (
        ["Bob did not answer, so nothing has changed."],
        True,
    )


def test_two_requests_at_once_come_before_everyone_in_one_order(net):
    ann, bob, cat = members = net.game(3)
    ann.ask_to_take_back(kept := just_moved(net, ann))
    bob.ask_for_last_round()
    for _ in range(2):
        net.wait(1)
        (first,) = {member.asked.request for member in members}
        agree(net, *(member for member in members if member.key != first.change.key))
    assert ({agreed.change.kind for agreed in cat.log.so_far.changes}, cat.log.moves) == (
        {TAKE_BACK, LAST_ROUND},
        kept,
    )
    assert_one_game(net)


def test_what_cannot_be_asked_is_refused_at_once(net, monkeypatch):
    ann, bob, eve, _ = with_a_bot_and_a_spectator(net)
    kept = just_moved(net, ann)
    bob.ask_to_take_back(kept)
    eve.ask_to_take_back(kept)
    eve.ask_for_last_round()
    eve.ask_for_seat(next(seat.id for seat in ann.log.seats if seat.name == "Bob"), "Eve")
    net.play(4)
    monkeypatch.setattr(limits, "MAX_TAKEN_BACK_MOVES", 3)
    ann.ask_to_take_back(kept)
    net.wait(1)
    assert [member.codes for member in (bob, eve)] == [["request-impossible"] * n for n in (1, 3)]
    assert ann.codes == ["take-back-too-far"]


def test_a_request_that_its_own_peer_would_have_refused_is_ignored_by_the_others(net):
    ann, bob, eve, _ = with_a_bot_and_a_spectator(net)
    ann.ask_to_take_back(just_moved(net, ann))
    request = ann.statuses.own.request
    ann.sync.requests.withdraw()
    eve.statuses.change(request=request)
    eve.statuses.send_news()
    net.settle()
    bob.switchboard.tick(net.now)
    assert (bob.asked, bob.pause) == (None, None)
    eve.tell(bob, Status(ann.key, 99, breaks=1))
    net.settle()
    assert (bob.codes, bob.pause) == (["bad-message"], None)


@pytest.mark.parametrize("kind", [TAKE_BACK, SEAT, AWAY, "other"])
def test_a_log_refuses_a_change_that_its_table_does_not_allow(net, kind):
    ann, bob = net.game(2)
    net.play(2)
    log = Log(replace(RULES, allows_take_backs=lambda setup: False), ann.log.opening)
    for step in ann.log.steps:
        log.append(step)
    change = Change(kind, bytes(32) if kind == SEAT else ann.key, 0, "Eve")
    proposal = Proposal(1, log.chapter_hash, log.head, (0, 1), (0, 1), change)
    with pytest.raises(Malformed, match="does not allow"):
        log.append(Chapter(proposal, tuple(each.identity.sign("vote", proposal.hash) for each in (ann, bob))))


def test_a_take_back_on_one_side_of_a_split_is_ranked_like_any_play(net):
    ann, bob, cat = net.game(3, goal=90)
    split(net, [ann, bob], [cat])
    offer([ann, bob], cat)
    net.wait(2)
    play_among(net, [ann, bob], 6)
    ann.ask_to_take_back(
        next(e.number - 1 for e in ann.log.entries if ann.log.movers[e.hash].person == ann.log.so_far.seat(0))
    )
    agree(net, bob)
    net.blocked.clear()
    assert_one_game(net)
    assert len(cat.log.so_far.changes) == 1


def test_a_latecomer_takes_a_bots_seat_with_consent_and_resumes_like_any_player(net):
    ann, bob, eve, seat = with_a_bot_and_a_spectator(net)
    eve.ask_for_seat(seat, "Eve")
    agree(net, ann)
    assert eve.key not in bob.log.holders
    agree(net, bob)
    net.wait(3)
    assert (bob.log.so_far.seat(seat).name, eve.key in bob.log.holders, bob.watchers) == ("Eve", True, [])
    just_moved(net, eve)
    net.kill(eve)
    net.wait(1)
    assert list(ann.absent) == [eve.key]
    net.revive(eve)
    assert_one_game(net)


def test_a_player_whose_seat_went_to_a_latecomer_comes_back_to_watch(net):
    ann, bob, cat = net.game(3, goal=90)
    net.kill(cat)
    eve = net.watch("Eve", ann)
    net.wait(1)
    offer([ann, bob], cat)
    net.wait(2)
    eve.ask_for_seat(next(seat.id for seat in eve.log.seats if seat.name == "Cat"), "Eve")
    agree(net, ann, bob)
    cat = net.revive(cat)
    net.wait(4)
    assert (cat.key in cat.log.holders, eve.key in cat.log.holders, ann.absent) == (False, True, {})
    assert_one_game(net)


def test_the_last_round_ends_with_the_last_seat_and_is_part_of_the_position(net):
    ann, bob, cat = net.game(3, goal=900)
    net.play(4)
    bob.ask_for_last_round()
    agree(net, ann, cat)
    assert_one_game(net)
    assert (ann.log.moves, ann.log.position.match(RULES, {"goal": 900}).digest()) == (
        6,
        cat.log.match.digest(),
    )


def test_the_others_can_call_a_player_away_who_can_object_or_come_back(net):
    ann, bob, cat = net.game(3)
    seat = next(seat.id for seat in ann.log.seats if seat.name == "Cat")
    ann.sync.requests.ask(AWAY, seat)
    agree(net, cat, agreed=False)
    bob.sync.requests.ask(AWAY, seat)
    agree(net, ann)
    assert not cat.statuses.own.away
    net.wait(limits.OBJECT_SECONDS)
    assert (ann.codes, bob.statuses.of(cat.key).away, cat.log.chapter) == (["request-declined"], True, 0)
    cat.sync.talk.set_away(False)
    net.wait(2)
    assert not any(member.statuses.of(cat.key).away for member in net.members)


def test_a_break_stops_play_and_the_clock_outlasts_its_callers_restart_and_anyone_ends_it(net):
    ann, bob = net.game(2, clock=20)
    ann.sync.talk.set_break(True)
    net.wait(1)
    left = bob.sync.timer.left
    net.kill(ann)
    ann = net.revive(ann)
    net.wait(30)
    assert (ann.pause, bob.pause, bob.sync.timer.left) == (Pause.BREAK, Pause.BREAK, left)
    bob.sync.talk.set_break(False)
    assert_one_game(net)


def test_the_clock_runs_out_on_the_movers_peer_and_starts_afresh_for_the_next(net):
    members = net.game(2, clock=5)
    mover = net.mover()
    net.wait(5)
    assert [member.time_is_up for member in members] == [member is mover for member in members]
    mover.play("2")
    assert mover.time_is_up
    net.play(1)
    assert ({member.sync.timer.left for member in members}, mover.sync.timer.thinking[0] >= 5) == (
        {5},
        True,
    )


def test_the_clock_runs_out_neither_in_a_sleep_nor_for_a_player_who_is_cut_off(net):
    members = net.game(2, clock=20)
    mover, other = sorted(members, key=lambda member: not member.may_move)
    net.block(mover, other)
    net.now += 3600
    net.wait(60)
    net.blocked.clear()
    net.wait(3)
    assert (mover.may_move, mover.time_is_up, other.sync.timer.left > 10) == (True, False, True)


def test_a_peer_that_disregards_the_clock_counts_as_absent_for_that_turn(net):
    slow, other = sorted(net.game(2, clock=5), key=lambda member: not member.may_move)
    net.wait(5 + limits.OVERDUE_SECONDS + 1)
    offer([other], slow)
    net.wait(2)
    play_among(net, [other], 1)
    net.wait(4)
    assert (slow.log.moves, slow.key in other.log.holders) == (1, True)


def test_a_player_who_resumes_late_in_a_turn_is_not_overdue_while_their_clock_runs(net):
    mover, other = sorted(net.game(2, clock=60), key=lambda member: not member.may_move)
    net.wait(58)
    net.kill(mover)
    net.wait(1)
    mover = net.revive(mover, [other.address])
    net.wait(20)
    assert mover.may_move
    assert mover.key in other.sync.presence.here
    assert other.sync.timer.left == pytest.approx(mover.sync.timer.left, abs=5)


def test_a_player_who_is_away_agrees_to_a_bot_for_one_who_has_left(net):
    ann, bob, cat = net.game(3)
    bob.sync.talk.set_away(True)
    net.kill(cat)
    net.wait(2)
    offer([ann], cat)
    net.wait(3)
    assert cat.key not in ann.log.holders


def test_a_request_is_refused_while_another_is_being_decided(net):
    ann, bob, cat = net.game(3)
    ann.ask_to_take_back(just_moved(net, ann))
    net.wait(1)
    bob.sync.requests.ask(LAST_ROUND)
    net.wait(1)
    assert (bob.codes, cat.asked.change.kind) == (["request-waits"], TAKE_BACK)


def test_an_overdue_player_who_votes_is_heard_and_not_held_up_for_ever(net):
    slow, other = sorted(net.game(2, clock=5), key=lambda member: not member.may_move)
    net.wait(5 + limits.OVERDUE_SECONDS + 1)
    slow.sync.requests.ask(LAST_ROUND)
    net.wait(1)
    other.statuses.change(agrees=(slow.asked.request.id,))
    net.wait(3)
    assert (slow.may_move, other.log.so_far.last_round) == (True, 0)


def test_a_player_whose_seat_has_gone_to_a_latecomer_is_still_sought(net):
    ann, bob = net.game(2)
    net.kill(bob)
    net.wait(2)
    offer([ann], bob)
    eve = net.watch("Eve", ann)
    net.wait(3)
    eve.sync.requests.ask(SEAT, next(seat.id for seat in ann.log.seats if seat.key == bob.key), "Eve")
    agree(net, ann)
    assert bob.key not in eve.log.so_far.owners
    assert bob.key in eve.sync.ending.unfinished


def test_floods_of_nudges_and_pointing_reach_the_others_as_a_trickle(net):
    ann, bob, cat = net.game(3)
    net.wait(2)
    for number in range(400):
        ann.statuses.change(nudges=number + 1)
        ann.sync.talk.point(f"{number},0")
        ann.tell(bob, ann.statuses.own)
    net.settle()
    net.wait(1)
    assert sum(isinstance(message, Status) for message in bob.sent) <= 4
    assert {(each.sync.talk.nudge.count, each.sync.talk.pointing.place) for each in (bob, cat)} == {
        (1, "399,0")
    }
    assert {member.phase for member in net.members} == {Phase.PLAYING}


def test_only_another_players_own_seat_can_be_called_away(net):
    ann, bob, eve, bots_seat = with_a_bot_and_a_spectator(net)
    for seat in (bots_seat, seat_of(ann, "Ann"), 9):
        ann.sync.requests.ask(AWAY, seat)
    eve.sync.requests.ask(AWAY, seat_of(ann, "Bob"))
    net.wait(1)
    assert (ann.codes, eve.codes, bob.asked) == (["request-impossible"] * 3, ["request-impossible"], None)


def test_waits_are_as_long_late_in_a_game_as_at_its_start(net):
    ann, bob = net.game(2)
    net.wait(60)
    ann.sync.requests.ask(AWAY, seat_of(ann, "Bob"))
    net.wait(limits.OBJECT_SECONDS - 1)
    bob.answer(bob.asked.request.id, agreed=False)
    net.wait(limits.REQUEST_AGAIN_SECONDS - 1)
    ann.ask_for_last_round()
    net.wait(2)
    ann.ask_for_last_round()
    net.wait(1)
    assert (ann.codes, bob.sync.talk.away) == (["request-declined", "request-too-soon"], set())
    assert bob.asked.change.kind == LAST_ROUND
