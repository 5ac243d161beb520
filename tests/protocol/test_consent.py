"""What people played or agreed to is not undone by one player or a bot. Real cores, without sockets."""

from dataclasses import replace

import pytest

from protocol import limits
from protocol.effects import Remember, Send
from protocol.replication.sync import Pause
from protocol.wire.chapters import LAST_ROUND, TAKE_BACK, Change
from protocol.wire.codec import Malformed
from protocol.wire.entries import BOT, CLOCK, HINT, PERSON
from protocol.wire.notes import HintTaken, SeatAsked
from tests.protocol.standin import RULES, SEALED_RULES, Network
from tests.protocol.steps import (
    agree,
    assert_one_game,
    go_on_without,
    heal,
    in_order,
    just_moved,
    moves,
    next_chapter,
    offer,
    play_among,
    restart,
    seat_of,
    split,
    take_back,
    with_a_bot_and_a_spectator,
)


@pytest.fixture
def net():
    return Network(rules=SEALED_RULES)


def choosers(log):
    return [log.movers[entry.hash].chooser for entry in log.entries]


def told(member):
    return [(found.code, found.params.get("count")) for found in member.problems if "set-aside" in found.code]


def parted(net, **terms):
    """The first is cut off, and both sides have agreed to bots."""
    ann, bob, cat = in_order(net.game(3, goal=200, **terms))
    split(net, [ann], [bob, cat])
    offer([ann], bob, cat)
    offer([bob, cat], ann)
    net.wait(1)
    return ann, bob, cat


def test_a_bot_that_plays_for_now_outranks_nobody(net):
    ann, bob, cat = parted(net)
    ann.sync.talk.set_away(True)
    play_among(net, [ann], 42)
    play_among(net, [bob, cat], 12)
    assert (set(choosers(ann.log)), ann.log.rank.peoples_moves, bob.log.rank.peoples_moves) == ({BOT}, 0, 8)
    played = list(bob.log.entries)
    heal(net)
    assert [(member.question, member.log.entries) for member in net.members] == [(None, played)] * 3
    assert (told(ann), told(bob), bob.store.asides) == ([("branch-set-aside", 42)], [], [])


def test_nor_does_the_clocks(net):
    ann, bob, cat = parted(net, clock=20)
    play_among(net, [bob, cat], 3)
    bob.sync.talk.set_break(True)
    for _ in range(4):
        net.wait(20)
        assert ann.time_is_up
        play_among(net, [ann], 3)
    assert choosers(ann.log) == [CLOCK, BOT, BOT] * 4
    heal(net)
    assert [(member.question, member.log.moves) for member in net.members] == [(None, 3)] * 3


def test_one_turn_tried_many_times_outranks_no_real_play(net):
    ann, bob, cat = parted(net)
    for _ in range(10):
        play_among(net, [ann], 1)
        take_back(net, ann, 0)
    play_among(net, [bob, cat], 3)
    assert (ann.log.rank.peoples_moves, len(ann.log) > len(bob.log)) == (1, True)
    heal(net)
    assert [(member.question, member.log.moves) for member in net.members] == [(None, 3)] * 3


def test_a_sleepers_moves_cannot_be_taken_back_though_a_bot_has_the_seat(net):
    ann, bob = in_order(net.game(2, goal=90))
    net.play(8)
    go_on_without(net, [ann], bob)
    play_among(net, [ann], 3)
    take_back(net, ann, 8)
    ann.ask_to_take_back(6)
    net.wait(2)
    assert [(found.code, found.params) for found in ann.problems] == [("take-back-needs", {"who": bob.name})]
    with pytest.raises(Malformed, match="lacks a player's yes"):
        ann.log.append(next_chapter(ann.log, [ann], change=Change(TAKE_BACK, ann.key, 6)))
    heal(net)
    assert (bob.log.moves, told(bob)) == (8, [])
    take_back(net, ann, 6, bob)


def test_a_take_back_that_was_asked_for_lapses_if_one_whose_move_it_undoes_is_given_a_bot(net):
    ann, bob = in_order(net.game(2))
    net.play(2)
    ann.ask_to_take_back(0)
    go_on_without(net, [ann], bob)
    assert ann.asked.needed == (bob.key,)
    net.wait(limits.REQUEST_SECONDS)
    assert (ann.log.moves, ann.codes, ann.may_move) == (2, ["request-unanswered"], True)


def test_an_agreed_take_back_is_not_undone_unasked_by_one_who_played_on_meanwhile(net):
    ann, bob, cat = in_order(net.game(3))
    moves(net, "1", "1", "1", "3")
    split(net, [bob], [ann, cat])
    bob.play("2")
    offer([ann, cat], bob)
    net.wait(2)
    take_back(net, ann, 3, cat)
    heal(net)
    for member in (ann, cat):
        assert (member.pause, member.log.moves) == (Pause.CHOOSING, 3)
        assert member.question.ours.changes == (Change(TAKE_BACK, ann.key, 3),)
        assert (member.question.move, member.question.theirs.peoples_moves) == (4, 1)
    for member in (ann, cat):
        head = member.log.head
        member.accept_branch()
        net.wait(1)
        assert (told(member), member.store.asides[-1][-1].hash) == ([("agreement-set-aside", None)], head)
    assert_one_game(net)


def test_nor_is_an_agreed_last_round(net):
    ann, bob = in_order(net.game(2))
    split(net, [ann], [bob])
    ann.play("2")
    offer([bob], ann)
    net.wait(1)
    bob.ask_for_last_round()
    net.wait(1)
    heal(net)
    assert (bob.question.ours.changes, bob.log.so_far.last_round) == ((Change(LAST_ROUND, bob.key),), 0)


def test_one_turn_played_after_agreeing_to_a_bot_is_not_set_aside_unasked(net):
    ann, bob, cat = parted(net)
    play_among(net, [ann], 1)
    play_among(net, [bob, cat], 3)
    heal(net)
    assert (ann.question.ours.turns, ann.question.ours.peoples_moves, ann.log.moves) == (1, 1, 1)
    ann.unattended = True
    net.wait(1)
    assert (ann.log.moves, told(ann)) == (3, [("moves-set-aside", 1)])


@pytest.mark.parametrize("copy", [SEALED_RULES.copy, None], ids=["copied", "replayed"])
@pytest.mark.parametrize(("kept", "last_round", "end"), [(3, None, 40), (4, 4, 6)])
def test_a_take_back_to_before_the_last_round_was_called_calls_it_off(copy, kept, last_round, end):
    net = Network(rules=replace(RULES, copy=copy))
    members = in_order(net.game(3, goal=40))
    net.play(4)
    members[0].ask_for_last_round()
    agree(net, *members[1:])
    net.play(1)
    asker = members.pop(kept % 3)
    take_back(net, asker, kept, *members)
    assert asker.log.position.last_round == last_round
    assert_one_game(net)
    assert asker.log.moves == end


def test_an_away_player_goes_along_with_a_take_back_only_of_other_peoples_moves(net):
    ann, bob = in_order(net.game(2))
    net.play(2)
    bob.sync.talk.set_away(True)
    net.play(2)
    take_back(net, ann, 2)
    ann.ask_to_take_back(0)
    net.wait(5)
    assert (ann.log.moves, ann.asked.needed) == (2, (bob.key,))
    agree(net, bob)
    assert ann.log.moves == 0


@pytest.mark.parametrize("other", ["away", "unattended"])
def test_a_stranger_gets_no_seat_without_a_persons_yes(net, other):
    ann, bob, eve, seat = with_a_bot_and_a_spectator(net)
    ann.sync.talk.set_away(True)
    bob.sync.talk.set_away(other == "away")
    bob.unattended = other == "unattended"
    eve.ask_for_seat(seat, "Eve")
    net.wait(limits.REQUEST_SECONDS + 2)
    assert (eve.codes, ann.log.chapter) == (["request-unanswered"], 0)
    net.wait(limits.REQUEST_AGAIN_SECONDS)
    eve.ask_for_seat(seat, "Eve")
    agree(net, ann)
    assert eve.key in bob.log.so_far.owners


def test_where_all_are_unattended_a_seat_is_given_unasked(net):
    ann, bob, eve, seat = with_a_bot_and_a_spectator(net)
    ann.unattended = bob.unattended = True
    eve.ask_for_seat(seat, "Eve")
    net.wait(3)
    assert eve.key in bob.log.holders


def test_a_latecomer_keeps_its_key_before_it_asks(net):
    *_, eve, seat = with_a_bot_and_a_spectator(net)
    eve.ask_for_seat(seat, "Eve")
    eve.switchboard.tick(net.now)
    first, *rest = eve.switchboard.take_effects()
    assert first == Remember(SeatAsked(seat))
    assert any(isinstance(each, Send) and getattr(each.message, "request", None) for each in rest)


def test_a_latecomer_who_is_killed_while_asking_gets_no_seat_and_its_owner_wakes_as_a_player(net):
    ann, bob = net.game(2)
    go_on_without(net, [ann], bob)
    eve = net.watch("Eve", ann)
    eve.ask_for_seat(seat_of(eve, "Bob"), "Eve")
    net.wait(1)
    request = ann.asked.request
    net.kill(eve)
    net.wait(1)
    ann.answer(request.id, agreed=True)
    net.wait(2)
    assert (ann.asked, ann.log.so_far.changes) == (None, [])
    heal(net)
    assert bob.key in ann.log.holders


def test_a_request_does_not_outlive_its_makers_restart(net):
    ann, bob = in_order(net.game(2))
    ann.ask_to_take_back(just_moved(net, ann))
    net.wait(1)
    ann = restart(net, ann)
    assert (ann.asked, bob.asked, bob.may_move) == (None, None, True)


def test_a_hint_marks_the_rest_of_its_turn_for_everyone_and_counts_once(net):
    ann, bob = in_order(net.game(2))
    moves(net, "2")
    ann.sync.note_hint()
    moves(net, "2", "1", "1", "1")
    assert choosers(bob.log) == [PERSON, HINT, HINT, PERSON, PERSON]
    assert (+bob.log.hints, bob.log.rank.peoples_moves) == ({0: 1}, 5)


def test_a_hint_is_noted_once_and_only_on_ones_own_turn(net):
    members = in_order(net.game(2))
    for member in members * 2:
        member.sync.note_hint()
    net.settle()
    assert [sum(isinstance(note, HintTaken) for note in each.store.notes) for each in members] == [1, 0]


def test_a_restart_hides_no_hint(net):
    ann, bob = in_order(net.game(2))
    ann.sync.note_hint()
    net.settle()
    ann = restart(net, ann)
    moves(net, "2")
    ann = restart(net, ann)
    moves(net, "1", "1", "1")
    assert (choosers(bob.log), +ann.log.hints) == ([HINT, HINT, PERSON, PERSON], {0: 1})


def test_nor_does_a_take_back(net):
    ann, bob = in_order(net.game(2))
    ann.sync.note_hint()
    moves(net, "1")
    take_back(net, ann, 0, bob)
    assert +bob.log.hints == {0: 1}
    moves(net, "3")
    assert choosers(bob.log) == [HINT]


def test_a_stand_in_cannot_pass_its_moves_off_as_a_persons(net):
    ann, bob = in_order(net.game(2))
    go_on_without(net, [bob], ann)
    entry = bob.log.sign(bob.identity, "2", chooser=PERSON)
    assert (bob.log.movers[entry.hash].chooser, bob.log.rank.peoples_moves) == (BOT, 0)


def test_the_limit_on_take_backs_names_itself(net, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CHANGES", 2)
    ann, bob = in_order(net.game(2))
    for _ in range(2):
        take_back(net, ann, just_moved(net, ann), bob)
    ann.ask_to_take_back(just_moved(net, ann))
    net.settle()
    assert [str(found) for found in ann.problems] == [
        "A game can have at most 2 take-backs and other changes, and this one has."
    ]
    with pytest.raises(Malformed, match="does not allow"):
        ann.log.append(next_chapter(ann.log, [ann, bob], change=Change(TAKE_BACK, ann.key, 0)))


def test_the_limit_on_one_take_back_is_exact_and_names_itself(net, monkeypatch):
    monkeypatch.setattr(limits, "MAX_TAKEN_BACK_MOVES", 2)
    ann, bob = in_order(net.game(2))
    moves(net, "2", "2", "2")
    ann.ask_to_take_back(0)
    take_back(net, ann, 1, bob)
    assert [str(found) for found in ann.problems] == ["One take-back can undo at most 2 moves."]


def test_a_table_without_take_backs_says_so():
    net = Network(rules=replace(RULES, allows_take_backs=lambda setup: False))
    ann, _ = net.game(2)
    ann.ask_to_take_back(just_moved(net, ann))
    net.settle()
    assert ann.codes == ["no-take-backs"]


@pytest.mark.parametrize("by_hand", [False, True], ids=["gone along with", "agreed to"])
def test_a_yes_to_a_take_back_does_not_cover_moves_made_after_it(net, by_hand):
    ann, bob, cat = in_order(net.game(3, goal=90))
    bob.sync.talk.set_away(not by_hand)
    ann.ask_to_take_back(just_moved(net, ann))
    agree(net, *[bob] * by_hand)
    # The request is off the table while its maker is cut off, and the others play on.
    split(net, [ann], [bob, cat])
    bob.sync.talk.set_away(False)
    offer([bob, cat], ann)
    net.wait(2)
    play_among(net, [bob, cat], 6)
    net.blocked.clear()
    net.wait(4)
    agree(net, cat)
    assert (bob.log.moves, bob.asked.needed) == (7, (bob.key,))
    agree(net, bob)
    assert bob.log.moves == 0


def test_a_yes_still_holds_if_only_another_player_has_moved_since(net):
    ann, bob, cat = in_order(net.game(3))
    net.play(2)
    ann.ask_to_take_back(0)
    agree(net, bob)
    cat.sync._signing.move("2", by_bot=False)
    net.settle()
    assert (ann.log.moves, ann.asked.needed) == (3, (cat.key,))


def test_a_player_whose_seat_went_on_another_branch_is_told_on_joining_it(net):
    ann, bob = in_order(net.game(2))
    net.play(1)
    split(net, [ann], [bob])
    bob.play("2")
    offer([ann], bob)
    eve = net.watch("Eve", ann)
    net.block(eve, bob)
    eve.ask_for_seat(seat_of(eve, bob.name), "Eve")
    agree(net, ann)
    play_among(net, [ann, eve], 3)
    heal(net)
    assert bob.codes == ["moves-set-aside", "taken-for-absent", "seat-given"]


@pytest.mark.parametrize("alone", ["a bot plays", "one turn is tried again and again"])
def test_people_who_play_on_after_a_take_back_outrank_one_who_is_cut_off(alone):
    net = Network(rules=SEALED_RULES)
    ann, bob, cat = net.game(3, goal=200)
    net.play(12)
    kept = just_moved(net, ann)
    net.play(5)
    take_back(net, ann, kept, bob, cat)
    go_on_without(net, [bob, cat], ann)
    offer([ann], bob, cat)
    net.wait(3)
    if alone == "a bot plays":
        ann.sync.talk.set_away(True)
        play_among(net, [ann], 20)
    for _ in range(0 if alone == "a bot plays" else 6):
        play_among(net, [ann], 1)
        take_back(net, ann, kept)
    play_among(net, [bob, cat], 6)
    played = bob.log.head
    assert ann.log.rank.peoples_moves == bob.log.rank.peoples_moves
    heal(net)
    assert (bob.question, cat.question, played in ann.log.positions) == (None, None, True)


def test_a_break_that_another_has_ended_is_not_back_when_its_caller_resumes_alone():
    net = Network()
    ann, bob = net.game(2)
    for member, wanted in ((ann, True), (bob, False)):
        member.sync.talk.set_break(wanted)
        net.wait(1)
    net.kill(bob)
    ann = restart(net, ann)
    ann.offer_bot(bob.key)
    net.wait(5)
    assert (ann.pause, ann.may_move) == (None, True)


def test_a_latecomer_starts_with_no_hints_and_no_time_taken():
    net = Network()
    ann, bob = in_order(net.game(2, goal=90))
    ann.sync.note_hint()
    net.wait(2)
    net.play(2)
    go_on_without(net, [bob], ann)
    assert (bob.log.hints[0], bob.log.thinking_ms[0] > 0) == (1, True)
    eve = net.watch("Eve", bob)
    net.block(eve, ann)
    eve.ask_for_seat(bob.log.seats[0].id, "Eve")
    agree(net, bob)
    assert (bob.log.seats[0].name, bob.log.hints[0], bob.log.thinking_ms[0]) == ("Eve", 0, 0)


def test_one_hint_counts_once_however_often_its_turn_is_played_again():
    net = Network()
    ann, bob = in_order(net.game(2))
    ann.sync.note_hint()
    for _ in range(3):
        net.play(1)
        take_back(net, ann, 0, bob)
    net.play(1)
    assert (choosers(bob.log), +bob.log.hints) == ([HINT], {0: 1})


@pytest.mark.parametrize(("on_a_break", "left"), [(True, 22), (False, 25)])
def test_the_time_of_a_move_under_way_outlives_a_restart_of_everyone(on_a_break, left):
    net = Network()
    ann, bob = in_order(net.game(2, clock=40))
    net.wait(18 - (40 - ann.sync.timer.left))
    ann.sync.talk.set_break(on_a_break)
    net.wait(0.25)
    for member in (ann, bob):
        net.kill(member)
    assert net.revive(ann).sync.timer.left == left


def test_the_time_of_a_move_that_was_taken_back_does_not_come_back_with_a_restart():
    net = Network()
    ann, bob = in_order(net.game(2, clock=40))
    net.wait(18)
    net.play(1)
    take_back(net, ann, 0, bob)
    for member in (ann, bob):
        net.kill(member)
    assert net.revive(ann).sync.timer.left == 40
