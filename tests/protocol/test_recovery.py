"""Crashes, takeovers, returns and splits, on real cores without sockets."""

from dataclasses import replace

import pytest

from protocol import limits
from protocol.replication.sync import Pause
from protocol.wire.chapters import Chapter, Proposal, Vote
from protocol.wire.messages import Heartbeat
from tests.protocol.standin import Network
from tests.protocol.steps import assert_one_game, offer, split, until_turn


@pytest.fixture
def net():
    return Network()


def signed(proposal, *members):
    return Chapter(proposal, tuple(member.identity.sign("vote", proposal.hash) for member in members))


def test_everyone_resumes_at_new_addresses_from_one_hint(net):
    members = net.game(3)
    net.play(7)
    for member in members:
        net.kill(member)
    first = net.revive(members[1])
    for member in (members[0], members[2]):
        net.revive(member, [first.address])
    net.wait(2)
    assert [len(member.links.admitted()) for member in net.members] == [2, 2, 2]
    assert_one_game(net)


def test_an_old_save_repeats_its_move_instead_of_signing_another(net):
    ann, bob = net.game(2)
    until_turn(net, ann)
    ann.play("3")
    net.settle()
    net.kill(ann)
    net.block(ann := net.revive(ann, keep=-1), bob)
    assert ann.log.entries == bob.log.entries
    net.blocked.clear()
    assert_one_game(net)


def test_a_hint_that_leads_to_a_stranger_is_shown_nothing(net):
    ann, bob = net.game(2)
    stranger = net.host("Eve")
    hello = stranger.links._hello
    stranger.links._hello = lambda link_key: replace(hello(link_key), game=None)
    net.kill(ann)
    net.kill(bob)
    ann = net.revive(ann, [stranger.address])
    net.wait(3)
    assert stranger.sent
    assert not ann.links.admitted()


@pytest.mark.parametrize("size", [2, 4])
def test_a_bot_takes_over_once_all_agree_and_the_player_reclaims(net, size):
    ann, *others = net.game(size, goal=60)
    net.play(5)
    net.kill(ann)
    net.wait(1)
    offer(others[1:], ann)
    net.wait(3)
    assert others[0].log.chapter == 0
    offer(others[:1], ann)
    net.wait(2)
    assert all(ann.key not in other.log.holders for other in others)
    net.play(20)
    assert len(others[0].log.entries) == 25
    ann = net.revive(ann)
    net.wait(3)
    assert all(member.log.holders == tuple(seat.key for seat in ann.log.seats) for member in net.members)
    assert_one_game(net)


def test_takeover_waits_its_time_and_counts_none_of_a_sleep(net):
    ann, bob = net.game(2)
    bob.takeover = 10
    net.kill(ann)
    net.now += 3600
    net.wait(8)
    assert bob.log.chapter == 0
    net.wait(3)
    assert set(bob.log.holders) == {bob.key}


def test_a_minority_does_not_take_over_unasked(net):
    ann, bob, cat = members = net.game(3)
    for member in members:
        member.takeover = 1
    split(net, [ann], [bob, cat])
    net.wait(3)
    assert (ann.log.chapter, set(bob.log.holders)) == (0, {bob.key, cat.key})


def test_agreement_passes_round_a_blocked_pair(net):
    ann, bob, cat, dan = net.game(4)
    net.kill(dan)
    split(net, [ann], [cat])
    offer([ann, bob, cat], dan)
    net.wait(3)
    assert_one_game(net)


def test_handing_over_keeps_the_last_move(net):
    ann, bob, _ = net.game(3)
    until_turn(net, ann)
    offer([ann], ann)
    ann.play("2")
    net.wait(2)
    assert ann.key not in bob.log.holders
    assert (bob.log.entries[-1].move, ann.codes) == ("2", [])
    net.kill(ann)
    assert_one_game(net)


def test_one_who_handed_over_does_not_reclaim_alone(net):
    ann, bob = net.game(2)
    offer([ann], ann)
    net.wait(2)
    net.kill(ann)
    net.play(9)
    net.block(ann := net.revive(ann), bob)
    net.wait(20)
    assert ann.key not in ann.log.holders
    net.blocked.clear()
    assert_one_game(net)
    assert ann.key in bob.log.holders
    assert bob.codes == []


def test_a_returning_player_is_told_of_a_move_that_nobody_received(net):
    ann, bob = net.game(2)
    until_turn(net, ann)
    split(net, [ann], [bob])
    ann.play("3")
    offer([bob], ann)
    net.wait(1)
    net.play(6)
    net.blocked.clear()
    assert_one_game(net)
    assert (ann.codes, ann.problems[0].params["count"]) == (["moves-set-aside", "taken-for-absent"], 1)
    assert ann.store.asides[0][-1].move == "3"


def test_a_vote_outlives_a_crash_and_is_left_only_for_a_higher_number(net):
    ann, bob, cat = net.game(3)
    net.kill(cat)
    bob.tamper = lambda message: None if isinstance(message, Vote) else message
    ann.tamper = bob.tamper
    net.wait(1)
    offer([ann, bob], cat)
    net.wait(2)
    net.kill(ann)
    ann = net.revive(ann)
    with pytest.raises(ValueError, match="seats are changing"):
        ann.play("1")
    bob.tamper = lambda message: message
    net.revive(cat, [bob.address])
    assert_one_game(net)
    assert (ann.log.chapter, ann.log.holder_of) == (2, (0, 1, 2))


def test_a_chapter_completed_only_by_a_peer_that_then_died_undoes_no_play(net):
    ann, bob, cat = members = net.game(3, goal=60)
    cat.tamper = lambda message: None if isinstance(message, Vote | Chapter) else message
    offer([cat], cat)
    while not cat.log.chapter:
        net.wait(limits.TICK_SECONDS)
    net.kill(cat)
    for member in members:
        member.takeover = 1
    net.wait(4)
    net.play(20)
    played = list(ann.log.entries)
    net.revive(cat)
    assert_one_game(net)
    assert (len(played), bob.log.entries[:20]) == (20, played)


CHEATS = {
    "half signed": lambda fair, ann, bob: signed(fair, ann),
    "signed twice by one": lambda fair, ann, bob: signed(fair, ann, ann),
    "a seat for one who did not sign": lambda fair, ann, bob: signed(
        replace(fair, holders=(0, 1, 2)), ann, bob
    ),
    "a signer who does not exist": lambda fair, ann, bob: signed(
        replace(fair, signers=(0, 1, 9)), ann, bob, bob
    ),
    "an old number": lambda fair, ann, bob: signed(replace(fair, number=0), ann, bob),
    "another's vote": lambda fair, ann, bob: Vote(fair, 1, signed(fair, ann).signatures[0]),
}


@pytest.mark.parametrize("cheat", CHEATS)
def test_a_false_chapter_costs_its_link_and_no_seat(net, cheat):
    ann, bob, cat = net.game(3)
    fair = Proposal(1, ann.log.chapter_hash, ann.log.head, (0, 1, 0), (0, 1))
    ann.tell(cat, CHEATS[cheat](fair, ann, bob))
    net.settle()
    assert (cat.codes, cat.log.chapter) == (["bad-message"], 0)
    assert_one_game(net)


def test_a_player_has_handed_over_only_once_the_others_know(net):
    ann, bob = net.game(2)
    takeover = ann.sync.takeover

    def state():
        return takeover.handing_over, takeover.handed_over

    assert (state(), takeover.may_hand_over, ann.may_offer_bot) == ((False, False), True, False)
    bob.tamper = lambda message: None if isinstance(message, Heartbeat) and message.chapter else message
    ann.hand_over()
    assert state() == (True, False)
    net.wait(2)
    assert (ann.key in ann.log.holders, state(), bob.sync.takeover.may_hand_over) == (
        False,
        (True, False),
        False,
    )
    bob.withhold()
    net.wait(1)
    assert (state(), bob.sync.takeover.returning) == ((True, True), set())
    bob.withhold(Vote)
    ann.withhold(Vote)
    ann.withdraw_offer(ann.key)
    net.wait(1)
    assert (takeover.handing_over, bob.sync.takeover.returning) == (False, {ann.key})


def test_only_a_player_agrees_to_a_bot_and_only_for_one_who_is_absent(net):
    ann, bob, cat = net.game(3)
    eve = net.watch("Eve", ann)
    net.kill(cat)
    net.wait(2)
    assert (ann.may_offer_bot, eve.may_offer_bot, list(eve.absent)) == (True, False, [cat.key])
    offer([ann], bob, cat)
    assert (ann.sync.heartbeat().wishes[0].bots, ann.sync.takeover.handing_over) == ((2,), False)


def test_a_vote_is_replaced_only_by_a_later_one_and_must_make_sense(net):
    ann, bob, _ = net.game(3)
    fair = Proposal(2, ann.log.chapter_hash, ann.log.head, (0, 1, 2), (0, 1, 2))

    def held_after(**changes):
        proposal = replace(fair, **changes)
        ann.store.remember([vote := Vote(proposal, 0, ann.identity.sign("vote", proposal.hash))])
        ann.tell(bob, vote)
        net.settle()
        return [vote.proposal for vote in bob.sync.votes()]

    assert held_after(number=0) == []
    assert held_after() == held_after(number=1) == held_after(holders=(0, 1, 0)) == [fair]
    assert held_after(number=3, parent=bytes(32)) == [fair]
    assert (held_after(number=3), bob.codes) == ([replace(fair, number=3)], [])
    assert (held_after(number=4, holders=(0, 1, 7)), bob.codes) == (
        [replace(fair, number=3)],
        ["bad-message"],
    )


def test_a_vote_holds_its_voter_up_late_in_a_game_too(net):
    ann, bob = net.game(2)
    net.wait(30)
    bob.withhold(Vote, Chapter)
    offer([bob], bob)
    net.wait(1)
    assert ann.pause is Pause.VOTING


def test_a_key_file_whose_move_does_not_fit_stops_the_game(net):
    ann, _ = net.game(2)
    until_turn(net, ann)
    ann.store.notes.append(ann.entry("9"))
    net.kill(ann)
    assert net.revive(ann).failure.code == "key-mismatch"
