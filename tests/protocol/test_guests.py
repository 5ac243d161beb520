"""Passphrases, chat, and the rates that keep one guest from spoiling a table."""

from dataclasses import replace

import pytest

from protocol import limits
from protocol.links.chat import ChatLine
from protocol.peer import Phase
from protocol.wire.codec import encode
from protocol.wire.messages import Chat, EditSeat, Heartbeat, Join, to_data
from protocol.wire.passphrase import make_lock
from tests.protocol.standin import Body, Network

PHRASE = "芝麻开门 sesame"


@pytest.fixture
def net():
    return Network()


def say(net, member, text):
    member.chat.say(member.terms, member.name, text)
    net.settle()


def test_a_passphrase_binds_players_and_spectators_at_every_peer(net):
    ann, bob = net.lobby(2)
    early = net.join("Early", ann, watch=True)
    ann.lobby.set_lock(make_lock(PHRASE, bytes(16)))
    assert net.join("None", ann).failure.code == early.failure.code == "passphrase-needed"
    assert net.join("Wrong", ann, passphrase="guess").failure.code == "passphrase-wrong"
    net.join("Cat", ann, passphrase=" 芝麻开门\u3000ｓesame")
    ann.start()
    net.wait(1)
    assert len(bob.log.seats) == 3
    # Bob came in before there was one, and never knew it.
    assert net.join("Peeper", bob, watch=True, passphrase="guess").failure.code == "passphrase-wrong"
    friend = net.watch("Friend", bob, PHRASE)
    net.wait(2)
    assert (friend.phase, len(friend.links.admitted())) == (Phase.PLAYING, 3)
    # Not even inside the links.
    wire = b"".join(encode(to_data(message)) for member in net.members for message in member.sent)
    assert b"Test" in wire
    assert b"sesame" not in wire


def test_a_proof_of_the_passphrase_cannot_be_replayed(net):
    ann = net.host()
    ann.lobby.set_lock(make_lock(PHRASE, bytes(16)))
    (overheard,) = (sent for sent in net.join("Bob", ann, passphrase=PHRASE).sent if isinstance(sent, Join))
    eve = net.add("Eve")
    eve.tamper = lambda message: overheard if isinstance(message, Join) else message
    eve.join([ann.address], "Eve")
    net.wait(1)
    assert eve.failure.code == "passphrase-wrong"


def test_chat_reaches_everyone_once_in_the_lobby_and_round_a_blocked_pair(net):
    ann, bob, cat = net.lobby(3)
    watcher = net.join("Watcher", ann, watch=True)
    say(net, bob, " hi\x1b[2J\u202e ")
    net.block(bob, cat)
    ann.start()
    net.wait(2)
    say(net, watcher, "你好")
    say(net, cat, "gg")
    say(net, cat, "gg")
    lines = [ChatLine("Bob", "blue", "hi [2J"), ChatLine("Watcher", None, "你好")]
    for member in net.members:
        assert list(member.chat.lines) == lines + [ChatLine("Cat", "green", "gg")] * 2
        assert [each.name for each in member.watchers] == ["Watcher"]


def test_chat_cannot_be_forged_or_too_long(net):
    ann, bob, cat = net.game(3)
    say(net, cat, "x" * (limits.MAX_CHAT_CHARS + 1))
    say(net, bob, "mine")
    (chat,) = (sent for sent in bob.sent[-1:] if isinstance(sent, Chat))
    bob.tell(ann, replace(chat, key=cat.key, signature=bytes(64)))
    net.settle()
    assert (cat.codes, ann.codes, ann.chat.count) == (["chat-too-long"], ["bad-message"], 1)


def test_a_flood_of_chat_is_not_passed_on(net, monkeypatch):
    ann, bob, cat = net.game(3)
    with monkeypatch.context() as modified:
        modified.setattr(limits, "CHAT_BURST", 1000)
        for number in range(200):
            bob.chat.say(bob.terms, "", str(number))
    net.settle()
    say(net, ann, "Stop it")
    assert (cat.chat.count, cat.chat.lines[-1].text) == (limits.CHAT_BURST + 1, "Stop it")


def test_a_flood_of_requests_costs_only_its_sender(net):
    ann, bob, cat = net.lobby(3)
    for number in range(2 * limits.MESSAGE_BURST):
        cat.lobby.request(EditSeat(2, str(number), None))
    net.settle()
    assert (ann.codes, bob.phase, len(bob.terms.seats)) == (["bad-message"], Phase.LOBBY, 2)


def test_large_messages_count_by_their_size(net):
    ann, bob = net.game(2)
    for _ in range(100):
        bob.tell(ann, Body.of(["noise", bytes(60 * 1024)]))
    net.settle()
    assert "too many messages" in ann.problems[0].sentence


def test_a_flood_of_calls_does_not_push_out_another_machine(net):
    ann = net.host()
    slow = ann.switchboard.accepted("192.0.2.100")
    calls = [ann.switchboard.accepted("192.0.2.200") for _ in range(limits.CALL_BURST + 50)]
    assert slow in ann.links.all
    assert len(ann.links.all) == limits.MAX_STRANGERS
    assert max(ann.links.all) == calls[limits.CALL_BURST - 1]


def test_heartbeats_cannot_have_the_log_sent_without_end(net):
    ann, bob = net.game(2)
    net.play(20)
    before = len(ann.sent)
    for _ in range(200):
        bob.tell(ann, Heartbeat(0, 1, bytes(32), ()))
        bob.tell(ann, Heartbeat(0, 1, ann.log.hashes[0], ()))
    net.settle()
    assert 20 < len(ann.sent) - before <= 20 * (2 * limits.RESEND_BURST + 1)
