"""Time banks and resigning: every peer has the same banks, and agrees on who gave up."""

from copy import deepcopy
from dataclasses import replace

import pytest

from protocol import limits
from protocol.peer import Phase
from protocol.replication.sync import Pause
from protocol.storage.items import encode_items, read_log
from protocol.wire.chapters import AWAY, OUT_OF_TIME, RESIGN, SEAT, Change, Vote
from protocol.wire.codec import Malformed
from protocol.wire.entries import BOT, CLOCK, PERSON
from protocol.wire.messages import AddSeat, Heartbeat
from protocol.wire.schema import unpack
from protocol.wire.terms import TimeBank
from tests.protocol.standin import RULES, SEALED_RULES, Network
from tests.protocol.steps import (
    assert_one_game,
    go_on_without,
    heal,
    in_order,
    moves,
    next_chapter,
    offer,
    restart,
    seat_of,
    split,
    take_back,
)

LOSING = TimeBank(20, loses=True)


@pytest.fixture
def net():
    return Network(rules=SEALED_RULES)


def game(net, size, bank=None, more=()):
    """In order of play, which is that of the lobby. No time has passed yet."""
    members = net.lobby(size, goal=90)
    lobby = members[0].lobby
    for request in more:
        lobby.request(request)
    lobby.set_bank(bank)
    lobby.set_order([seat.id for seat in lobby.terms.seats])
    members[0].start()
    net.settle()
    assert in_order(members) == members
    return members


def think(net, seconds, move="1"):
    net.wait(seconds)
    moves(net, move)


def banks(*members):
    return [member.sync.timer.banks for member in members]


def forfeits(*members):
    """By name. They must be the same for all, and in each one's record."""
    logs = [member.log for member in members]
    logs += [read_log(member.rules, encode_items(member.disk)).log for member in members]
    (found,) = {tuple((log.seats[at].name, how) for at, how in log.so_far.forfeits.items()) for log in logs}
    return dict(found)


def test_a_bank_pays_for_every_move_and_gains_once_a_turn(net):
    ann, bob = game(net, 2, TimeBank(60, gain=5))
    think(net, 7, "2")
    assert banks(ann, bob) == [[53, 60]] * 2
    think(net, 3)
    think(net, 1)
    net.wait(2)
    assert banks(ann, bob) == [[53, 64]] * 2


def test_a_decision_out_of_turn_costs_time_and_gains_none():
    net = Network(rules=replace(RULES, starts_turn=lambda match: match.total != 1))
    ann, _ = game(net, 2, TimeBank(60, gain=5))
    think(net, 2)
    think(net, 2)
    assert banks(ann) == [[63, 58]]


def test_a_take_back_returns_no_time_and_the_turn_gains_only_once(net):
    ann, bob = game(net, 2, TimeBank(60, gain=5))
    think(net, 10)
    take_back(net, ann, 0, bob)
    think(net, 0)
    assert bob.log.bank_ms(0) == pytest.approx(54_000, abs=1000)


def test_a_bots_seat_has_no_bank_and_a_break_costs_nothing(net):
    ann, bob = game(net, 2, LOSING, [AddSeat("Bot", "any")])
    bob.sync.talk.set_break(True)
    net.wait(60)
    assert banks(ann, bob) == [[pytest.approx(20, abs=0.5), 20, None]] * 2


def test_with_an_empty_bank_a_bot_moves_and_the_gain_is_the_persons_again(net):
    ann, bob = game(net, 2, TimeBank(5, gain=3))
    net.wait(6)
    assert ann.time_is_up
    moves(net, "2")
    ann.play("2", in_time=True)
    moves(net, "1", "1")
    assert (ann.time_is_up, ann.sync.timer.left, forfeits(ann, bob)) == (False, 3, {})
    assert [entry.chooser for entry in bob.log.entries] == [CLOCK, PERSON, CLOCK, PERSON]


def test_who_runs_out_loses_a_game_of_two(net):
    ann, bob = game(net, 2, LOSING)
    eve = net.watch("Eve", bob)
    think(net, 14.5)
    think(net, 1)
    net.wait(ann.log.bank_ms(0) / 1000 - 0.25)
    assert ann.may_move
    net.wait(0.25)
    with pytest.raises(ValueError, match="run out of time"):
        ann.play("1")
    net.wait(3)
    assert forfeits(ann, bob, eve) == {"Ann": OUT_OF_TIME}
    assert [(each.phase, each.settled, each.codes) for each in (ann, bob)] == [(Phase.OVER, True, [])] * 2


def sleep(net, member, seconds):
    net.members.remove(member)
    net.wait(seconds)
    net.members.append(member)
    net.wait(5)


@pytest.mark.parametrize("size", [2, 3])
@pytest.mark.parametrize(("loses", "left"), [(True, 30), (False, 50)])
def test_a_sleep_on_ones_move_is_charged_only_where_an_empty_bank_loses(net, size, loses, left):
    ann, *others = game(net, size, TimeBank(60, loses=loses))
    net.wait(5)
    sleep(net, ann, 20)
    assert [each[0] for each in banks(ann, *others)] == pytest.approx([left] * size, abs=2)


def test_who_sleeps_through_their_time_has_lost_on_waking(net):
    ann, bob = game(net, 2, LOSING)
    sleep(net, ann, 30)
    assert forfeits(ann, bob) == {"Ann": OUT_OF_TIME}


def test_a_night_for_which_all_were_gone_costs_nothing(net):
    ann, bob = game(net, 2, LOSING)
    net.wait(6)
    net.kill(ann), net.kill(bob)
    net.wait(100)
    bob = net.revive(bob)
    net.wait(100)
    ann = net.revive(ann, [bob.address])
    net.wait(2)
    assert [each[0] for each in banks(ann, bob)] == pytest.approx([13, 13], abs=1.5)


def test_dropping_the_wifi_wins_no_time_and_the_loss_is_agreed_once_it_is_back(net):
    ann, bob = game(net, 2, LOSING)
    split(net, [ann], [bob])
    net.wait(20)
    assert (ann.pause, ann.phase, bob.phase) == (Pause.FORFEIT, Phase.PLAYING, Phase.PLAYING)
    ann = restart(net, ann)
    heal(net)
    assert forfeits(ann, bob) == {"Ann": OUT_OF_TIME}
    assert ann.log.moves == 0


def test_a_rival_who_waits_in_vain_for_a_move_that_was_made_does_not_win_on_time(net):
    ann, bob = game(net, 2, LOSING)
    split(net, [ann], [bob])
    ann.play("1")
    net.wait(60)
    heal(net)
    assert forfeits(ann, bob) == {}
    assert [each.log.bank_ms(0) for each in (ann, bob)] == [15_000] * 2
    assert bob.may_move
    assert bob.sync.timer.left > 14


@pytest.mark.parametrize("on_turn", [True, False])
def test_leaving_does_not_stop_ones_bank_once_a_bot_has_the_seat(net, on_turn):
    ann, bob = game(net, 2, LOSING)
    think(net, 15)
    if on_turn:
        think(net, 0)
    net.kill(ann)
    if not on_turn:
        think(net, 0.5)
    net.wait(3)
    assert bob.sync.timer.waited_out == []
    net.wait(3)
    assert bob.sync.timer.waited_out == [0]
    offer([bob], ann)
    net.wait(2)
    assert (bob.phase, forfeits(bob)) == (Phase.OVER, {"Ann": OUT_OF_TIME})
    ann = net.revive(ann)
    net.wait(3)
    assert forfeits(ann, bob) == {"Ann": OUT_OF_TIME}


def test_handing_ones_seat_over_and_taking_it_back_on_a_break_wins_no_time(net):
    ann, bob = game(net, 2, TimeBank(600, loses=True))
    net.wait(100)
    ann.sync.talk.set_break(True)
    ann.hand_over()
    net.wait(3)
    assert set(bob.log.holders) == {bob.key}
    ann = restart(net, ann)
    net.wait(3)
    assert bob.log.next_author == ann.key
    assert [each[0] for each in banks(ann, bob)] == pytest.approx([500, 500], abs=1)


@pytest.mark.parametrize("loses", [True, False])
def test_restarts_win_no_time_and_a_rivals_word_takes_little(net, loses):
    net.calendar = 1_700_000_000
    ann, bob = game(net, 2, TimeBank(600, loses=loses))
    net.wait(24)
    ann = restart(net, ann)
    assert ann.sync.timer.left == pytest.approx(574.5, abs=1)
    bob.tamper = lambda m: replace(m, spent_ms=10**9) if isinstance(m, Heartbeat) else m
    ann = restart(net, ann)
    assert ann.sync.timer.left > 573 - limits.NOTE_TIME_SECONDS


def test_a_move_that_states_too_little_time_is_reported(net):
    ann, bob = game(net, 2, TimeBank(600))
    think(net, 30)
    think(net, 1)
    assert bob.codes == []
    net.wait(30)
    ann.sync.timer._spent = 2
    moves(net, "1")
    assert [str(each) for each in bob.problems] == [
        "Ann's computer counted 2 seconds for a move that took 30 here."
    ]


def test_a_mover_held_up_by_a_request_that_only_it_still_sees_is_not_reported(net):
    ann, bob = game(net, 2, TimeBank(600))
    moves(net, "1", "1")
    ann.ask_to_take_back(0)
    net.wait(1)
    # As after a change of branch, on which it did not stand.
    bob.sync.requests._seen[ann.key] = (bob.asked.request.id, None)
    net.wait(limits.REQUEST_SECONDS)
    moves(net, "1")
    assert (bob.log.moves, bob.log.entries[-1].took_ms < 2000, bob.codes) == (3, True, [])


def test_a_peer_that_disregards_its_empty_bank_loses_once_a_bot_has_the_seat(net):
    ann, bob = game(net, 2, LOSING)
    ann.sync.timer.tick = lambda *_, **__: None
    net.wait(21 + limits.OVERDUE_SECONDS)
    offer([bob], ann)
    net.wait(2)
    assert forfeits(bob) == {"Ann": OUT_OF_TIME}


def test_the_log_refuses_a_late_move_and_any_forfeit_that_is_not_the_seats_own(net):
    ann, bob = game(net, 2, LOSING)
    log, (hers, his) = bob.log, (seat.id for seat in bob.log.seats)
    with pytest.raises(Malformed, match="empty time bank"):
        log.append(ann.entry("1", took_ms=20_000))
    for signers, change in [
        ([bob], Change(RESIGN, ann.key, hers)),
        ([bob], Change(OUT_OF_TIME, ann.key, hers)),
        ([ann, bob], Change(RESIGN, bob.key, hers)),
        ([ann, bob], Change(OUT_OF_TIME, bob.key, hers)),
        ([ann, bob], Change(OUT_OF_TIME, ann.key, his)),
        ([ann, bob], Change(RESIGN, ann.key, 99)),
    ]:
        with pytest.raises(Malformed, match=r"a forfeit that|a change that"):
            log.append(next_chapter(log, signers, change=change))
    log.append(next_chapter(log, [ann, bob], change=Change(OUT_OF_TIME, ann.key, hers)))
    assert log.next_author is None


def test_nobody_loses_on_time_where_a_bot_finishes(net):
    ann, _ = game(net, 2, TimeBank(20))
    assert not ann.log.allows(Change(OUT_OF_TIME, ann.key, seat_of(ann, "Ann")), (0, 1))


@pytest.mark.parametrize("data", [[0, 0, False], [10**6, 0, False], [60, -1, False], [60, 10**4, True]])
def test_a_bank_out_of_range_is_refused(data):
    with pytest.raises(Malformed, match="outside"):
        unpack(TimeBank, data)


def test_resigning_out_of_turn_and_on_a_break_ends_a_game_of_two(net):
    ann, bob = game(net, 2)
    ann.sync.talk.set_break(True)
    bob.resign(seat_of(bob, "Ann"))
    bob.resign(seat_of(bob, "Bob"))
    net.wait(3)
    assert (ann.phase, bob.settled, forfeits(ann, bob)) == (Phase.OVER, True, {"Bob": RESIGN})


def test_one_of_two_at_a_computer_resigns_and_a_bot_plays_on_for_that_seat_alone(net):
    ann, bob = game(net, 2, LOSING, [AddSeat("Cy", None)])
    ann.resign(seat_of(ann, "Cy"))
    net.wait(3)
    moves(net, "1", "1")
    think(net, 30)
    assert [entry.chooser for entry in bob.log.entries] == [PERSON, PERSON, BOT]
    assert banks(bob)[0][2] is None
    assert not bob.log.allows(Change(SEAT, bytes(32), seat_of(ann, "Cy"), "Eve"), (1, 1))
    bob.resign(seat_of(bob, "Bob"))
    net.wait(3)
    assert (ann.phase, list(forfeits(ann, bob))) == (Phase.OVER, ["Cy", "Bob"])


def test_a_game_of_pairs_ends_once_only_one_pair_has_anyone_left():
    net = Network(rules=replace(SEALED_RULES, teams=lambda setup, seats: [(0, 2), (1, 3)]))
    ann, bob, cat = game(net, 3, LOSING, [AddSeat("Di", None)])
    cat.resign(seat_of(cat, "Cat"))
    net.wait(3)
    assert [member.phase for member in (ann, bob, cat)] == [Phase.PLAYING] * 3
    net.wait(LOSING.seconds + 3)
    assert forfeits(ann, bob, cat) == {"Cat": RESIGN, "Ann": OUT_OF_TIME}
    assert [(member.phase, member.settled) for member in (ann, bob, cat)] == [(Phase.OVER, True)] * 3
    assert not bob.log.allows(Change(RESIGN, bob.log.seats[1].key, seat_of(bob, "Bob")), bob.log.holder_of)


def test_who_has_resigned_can_go_home_and_nobody_is_asked(net):
    ann, bob, cat = game(net, 3)
    ann.resign(seat_of(ann, "Ann"))
    net.wait(3)
    net.kill(ann)
    net.wait(limits.GIVEN_UP_SECONDS)
    assert_one_game(net)
    assert forfeits(bob, cat) == {"Ann": RESIGN}


def test_a_resignation_outlasts_a_restart_before_anyone_has_heard_of_it(net):
    ann, bob = game(net, 2)
    ann.withhold(Vote)
    ann.resign(seat_of(ann, "Ann"))
    net.settle()
    ann = restart(net, ann)
    net.wait(3)
    assert forfeits(ann, bob) == {"Ann": RESIGN}


def test_a_resignation_on_a_branch_that_is_set_aside_is_made_again(net):
    ann, bob, cat = game(net, 3)
    go_on_without(net, [ann, bob], cat)
    moves(net, "1", "1")
    offer([cat], ann, bob)
    cat.resign(seat_of(cat, "Cat"))
    net.wait(3)
    assert (forfeits(ann, bob), forfeits(cat)) == ({}, {"Cat": RESIGN})
    heal(net)
    cat.accept_branch()
    assert_one_game(net)
    assert forfeits(ann, bob, cat) == {"Cat": RESIGN}


def test_playing_on_from_a_copy_of_ones_files_does_not_undo_a_resignation(net):
    ann, bob = game(net, 2)
    moves(net, "1", "1")
    copy = deepcopy(ann.store)
    ann.resign(seat_of(ann, "Ann"))
    net.wait(3)
    net.kill(ann)
    ann.store = copy
    ann = net.revive(ann)
    go_on_without(net, [ann], bob)
    net.play(6)
    assert ann.log.rank.peoples_moves > bob.log.rank.peoples_moves
    heal(net)
    assert (bob.question, bob.phase) == (None, Phase.OVER)
    ann.accept_branch()
    net.wait(1)
    assert forfeits(ann, bob) == {"Ann": RESIGN}


def test_the_forfeit_of_a_player_who_does_not_vote_holds_nobody_up(net):
    ann, _, cat = game(net, 3)
    cat.hand_over()
    net.wait(3)
    cat.resign(seat_of(cat, "Cat"))
    net.wait(3)
    assert ann.may_move


def test_resigning_alone_from_an_earlier_move_does_not_undo_a_game(net):
    ann, bob = game(net, 2)
    early = ann.log.up_to(ann.log.head)
    moves(net, "1")
    early.append(next_chapter(early, [ann], change=Change(RESIGN, ann.key, seat_of(ann, "Ann"))))
    assert (early.next_author, early.rank < bob.log.rank) == (None, True)


def test_where_an_empty_bank_loses_nobody_can_have_a_bot_move_for_a_rival_who_is_thinking(net):
    ann, bob = game(net, 2, LOSING)
    bob.sync.requests.ask(AWAY, seat_of(ann, "Ann"))
    net.wait(limits.OBJECT_SECONDS + 1)
    assert (bob.codes, ann.sync.talk.away) == (["request-impossible"], set())
