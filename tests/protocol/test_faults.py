"""A peer's fault costs one link and gives one message. Only signed proof stops a game."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from protocol import limits
from protocol.peer import Phase
from protocol.wire.messages import Desync, Fork, Heartbeat, to_data
from tests.protocol.standin import RULES, SEALED_RULES, Body, Network
from tests.protocol.strategies import mutated


@pytest.fixture
def net():
    return Network()


@pytest.fixture
def seated(net):
    """Three players, the first of them about to make move 4."""
    members = net.game(3)
    net.play(3)
    return sorted(members, key=lambda member: member.log.holders.index(member.key))


def honest(mover, move="1", **changes):
    return mover.entry(move, digest=mover.digest_after(move), **changes)


FAULTS = {
    "illegal move": (
        lambda liar, other: liar.entry("9"),
        "the illegal move '9': only 1, 2 or 3 may be added.",
    ),
    "another's signature": (lambda liar, other: honest(liar, signer=other), "not signed by the player"),
    "altered move": (lambda liar, other: replace(honest(liar), move="2"), "not signed by the player"),
    "another game": (lambda liar, other: honest(liar, game=bytes(16)), "from another game"),
    "garbage": (lambda liar, other: Body(b"\xff\xff\xff"), "CBOR value that is not allowed"),
    "oversized": (lambda liar, other: b"GET / HTTP/1.1\r\n", "a frame of more than"),
    "flood": (lambda liar, other: [Body.of(["noise"])] * (limits.MESSAGE_BURST + 1), "too many messages"),
    "false fork": (lambda liar, other: Fork(other.log.entries[1], other.log.entries[1]), "false claim"),
    "forged notice": (
        lambda liar, other: Desync(liar.log.entries[0], bytes(32), other.key, bytes(64)),
        "false signature",
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_gives_one_message_and_the_game_goes_on(net, seated, fault):
    liar, victim, third = seated
    make, words = FAULTS[fault]
    for _ in range(2):
        lie = make(liar, third)
        for message in lie if isinstance(lie, list) else [lie]:
            liar.tell(victim, message)
        net.settle()
        assert victim.links.to(third.key)
        net.wait(2)
    (problem,) = victim.problems
    assert words in problem.sentence
    assert problem.params["who"] == liar.name
    assert len(victim.log) == 4
    net.play()
    assert {member.phase for member in seated} == {Phase.OVER}
    assert victim.log.hashes == third.log.hashes


def test_a_replayed_move_is_ignored(net, seated):
    liar, victim, _ = seated
    for entry in liar.log.entries:
        liar.tell(victim, entry)
    net.settle()
    assert (len(victim.log), victim.problems, victim.phase) == (4, [], Phase.PLAYING)


def test_a_bad_move_that_came_early_is_blamed_on_its_own_link(net, seated):
    first, liar, victim = seated
    liar.tell(victim, liar.entry("9", number=5, previous=honest(first).hash))
    net.settle()
    first.tell(victim, honest(first))
    net.settle()
    assert [problem.params["who"] for problem in victim.problems] == [liar.name]


def test_a_differing_digest_stops_everyone_at_that_move(net, seated):
    seated[0].log.match.total += 1
    net.play()
    for member in seated:
        assert member.phase is Phase.STOPPED
        assert (member.failure.code, member.failure.params["number"]) == ("desync", 4)
        assert member.failure.params["author"] == seated[0].name
        assert isinstance(member.disk[-1], Desync)
    with pytest.raises(ValueError, match="stopped"):
        seated[1].play("1")


def test_a_peer_that_was_away_hears_of_the_stop(net, seated):
    first, second, away = seated
    net.isolate(away)
    net.wait(6)
    second.log.match.total += 1
    first.play("1")
    net.settle()
    net.blocked.clear()
    net.wait(3)
    assert (away.failure.params["number"], away.failure.params["who"]) == (4, second.name)


def test_a_spectator_that_diverges_stops_only_itself(net, seated):
    spectator = net.watch("Watcher", seated[0])
    spectator.log.match.total += 1
    net.play()
    assert spectator.failure.code == "desync"
    assert {member.phase for member in seated} == {Phase.OVER}
    assert seated[0].codes == ["spectator-desync"]


def test_two_moves_for_one_position_are_shown_as_such(net, seated):
    liar, one, other = seated
    liar.tell(one, honest(liar, "1"))
    liar.tell(other, honest(liar, "2"))
    net.wait(3)
    for member in (one, other):
        assert (member.failure.code, member.failure.params) == ("two-moves", {"who": liar.name, "number": 4})


def test_silent_strangers_are_bounded_and_time_out(net, seated):
    member = seated[0]
    for _ in range(3 * limits.MAX_STRANGERS):
        member.switchboard.accepted("192.0.2.200")
    member.switchboard.take_effects()
    assert len(member.links.all) == 2 + limits.MAX_STRANGERS
    net.wait(limits.HANDSHAKE_SECONDS + 1)
    assert (len(member.links.all), member.problems) == (2, [])


def test_early_moves_are_bounded(net, seated):
    liar, victim, _ = seated
    template = honest(liar)
    for number in range(2 * limits.MAX_EARLY_ENTRIES):
        liar.tell(victim, replace(template, previous=number.to_bytes(32)))
    liar.tell(victim, Heartbeat(0, 2**31, bytes(32), (9,)))
    net.settle()
    assert len(victim.sync.replica._senders[victim.links.to(liar.key)].early) == limits.MAX_EARLY_ENTRIES


@settings(max_examples=250)
@given(st.integers(0, 2), st.integers(0, 50), st.sampled_from([RULES, SEALED_RULES]), st.data())
def test_one_mutated_message_never_crashes_a_core_or_splits_the_log(liar, nth, rules, data):
    net = Network(rules=rules)
    members = [net.host(goal=6), net.add("Bob"), net.add("Cat")]

    def tamper(message):
        return Body.of(mutated(data.draw, to_data(message))) if len(members[liar].sent) == nth else message

    members[liar].tamper = tamper
    for guest in members[1:]:
        guest.join([members[0].address], guest.name)
    net.wait(0.5)
    members[0].start()
    for _ in range(3):
        net.wait(1)
        net.play()
    logs = sorted((member.log.hashes for member in members if member.sync), key=len)
    assert all(log == logs[-1][: len(log)] for log in logs)
    assert Phase.STOPPED not in {member.phase for member in members}


@settings(max_examples=60)
@given(st.data())
def test_mutated_or_replayed_recovery_messages_never_crash_a_core_or_stop_the_game(data):
    net = Network()
    ann, bob, cat = net.game(3, goal=9)
    net.play(3)
    ann.takeover = bob.takeover = 0
    net.kill(cat)
    net.wait(1)
    net.play(2)
    ann.chat.say(ann.terms, "", "hello")
    net.settle()
    by_kind = {type(message).__name__: message for message in ann.sent}
    cat = net.revive(cat)
    for _ in range(4):
        net.wait(0.25)
        message = to_data(by_kind[data.draw(st.sampled_from(sorted(by_kind)))])
        victim = data.draw(st.sampled_from([bob, cat]))
        if ann.links.to(victim.key):
            ann.tell(
                victim, Body.of(mutated(data.draw, message) if data.draw(st.integers(0, 3)) else message)
            )
    net.wait(6)
    net.play()
    assert {member.phase for member in net.members} == {Phase.OVER}
    assert ann.log.hashes == bob.log.hashes == cat.log.hashes
    assert set(bob.codes) <= {"bad-message"}
    assert [code for code in cat.codes if code != "bad-message"] == ["taken-for-absent"]


@pytest.mark.parametrize("moves_arrive", [True, False])
def test_a_notice_that_overtakes_several_moves_waits_for_them(net, seated, moves_arrive):
    first, second, behind = seated
    overtaken = honest(first)
    for member in (first, second):
        member.log.append(overtaken)
        member.store.write([overtaken])
    disputed = honest(second)
    signature = first.identity.sign("desync", disputed.hash, bytes(32))
    first.tell(behind, Desync(disputed, bytes(32), first.key, signature))
    net.settle()
    assert behind.phase is Phase.PLAYING
    if not moves_arrive:
        net.isolate(behind)
    net.wait(limits.NOTICE_SECONDS + 1)
    assert (behind.failure.params["number"], len(behind.log.entries)) == (5, 5 if moves_arrive else 3)


def test_a_stop_outlasts_a_restart_and_is_passed_on_after_it(net, seated):
    first, second, away = seated
    net.kill(away)
    for move in "12":
        first.tell(second, honest(first, move))
    net.settle()
    net.kill(first)
    net.kill(second)
    second = net.revive(second)
    away = net.revive(away, [second.address])
    net.wait(3)
    assert (second.failure.code, away.failure) == ("two-moves", second.failure)


def test_an_early_move_with_a_false_signature_costs_the_link_that_it_came_on(net, seated):
    first, liar, victim = seated
    link = victim.links.to(liar.key)
    liar.tell(victim, liar.entry("1", signer=victim, number=5, previous=honest(first).hash))
    net.settle()
    first.tell(victim, honest(first))
    net.settle()
    assert [(found.code, found.params["who"]) for found in victim.problems] == [("bad-message", liar.name)]
    assert (link.id in victim.links.all, victim.log.moves) == (False, 4)


def test_two_moves_that_no_player_signed_stop_nothing(net, seated):
    liar, victim, _ = seated
    stranger = net.add("Eve")
    liar.tell(victim, Fork(*(honest(liar, move, signer=stranger) for move in "12")))
    net.settle()
    assert (victim.phase, victim.problems[0].params["detail"]) == (
        Phase.PLAYING,
        "a move that nobody here made",
    )


def test_moves_cost_a_link_nothing_however_fast_they_come(net, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGE_BURST", 60)
    members = net.game(2, goal=200)
    net.play()
    assert [(member.phase, member.problems) for member in members] == [(Phase.OVER, [])] * 2
