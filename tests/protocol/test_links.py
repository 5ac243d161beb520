"""A link is private and cannot be altered. Whatever goes wrong on the wire costs that link alone."""

from dataclasses import replace

import pytest

from protocol import limits
from protocol.peer import Phase
from protocol.wire.cipher import KeyExchange
from protocol.wire.codec import encode, frame
from protocol.wire.entries import Entry
from protocol.wire.keys import Identity
from protocol.wire.messages import PROTOCOL_VERSION, AddSeat, Bye, Chat, Hello, Join, Ping, Proof, Version
from protocol.wire.passphrase import make_lock
from tests.protocol.standin import RULES, Network
from tests.protocol.steps import assert_one_game, restart

ALTERED = "a frame that was altered on its way"


@pytest.fixture
def net():
    return Network()


def details(member):
    return [found.params.get("detail", found.code) for found in member.problems]


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


# What a router makes of two frames.
MISHAPS = {
    "flipped at the start": lambda one, two: flipped(one, 4) + two,
    "flipped at the end": lambda one, two: flipped(one, len(one) - 1) + two,
    "another length": lambda one, two: flipped(one, 3) + two,
    "replayed": lambda one, two: one + one + two,
    "reordered": lambda one, two: two + one,
    "dropped": lambda one, two: two,
    "cut": lambda one, two: one[:-3] + two,
    "cut, with its length mended": lambda one, two: frame(one[4:-3]) + two,
    "emptied": lambda one, two: frame(b"") + two,
    "in the clear": lambda one, two: frame(encode(["ping", 1])) + two,
}


def two_frames(net, sender, receiver):
    """Taken off the wire before they arrive."""
    held = []
    sender.on_wire = lambda data, message: held.append(data)
    for number in (1, 2):
        sender.tell(receiver, Ping(number))
    net.settle()
    sender.on_wire = lambda data, message: data
    return held


@pytest.mark.parametrize("mishap", [*MISHAPS, None])
def test_an_altered_stream_costs_that_link_until_it_is_dialled_again(net, mishap):
    ann, bob, cat = net.game(3)
    links = [link for member in (bob, cat) for link in member.links.admitted()]
    ann.tell(bob, MISHAPS.get(mishap, bytes.__add__)(*two_frames(net, ann, bob)))
    net.settle()
    lost = [link.key for link in links if link not in bob.links.admitted() + cat.links.admitted()]
    assert (details(bob), lost) == (([ALTERED], [ann.key]) if mishap else ([], []))
    assert (ann.problems, cat.problems) == ([], [])
    assert_one_game(net)
    assert bob.links.to(ann.key)


def test_a_frame_fits_neither_another_link_nor_the_way_back(net):
    ann, bob, cat = net.game(3)
    for receiver, sender in ((cat, ann), (ann, bob)):
        # With the counters alike, only the keys differ.
        receiver.links.to(sender.key).incoming._frames = ann.links.to(bob.key).outgoing._frames
        sender.tell(receiver, two_frames(net, ann, bob)[0])
        net.settle()
        assert details(receiver) == [ALTERED]


def test_a_frame_that_never_ends_is_silence(net):
    ann, bob = net.game(2)
    link = bob.links.to(ann.key)
    ann.tell(bob, two_frames(net, ann, bob)[0][:-1])
    net.settle()
    ann.withhold(object)
    net.wait(limits.SILENCE_SECONDS + 0.5)
    assert (link.id in bob.links.all, bob.problems) == (False, [])


def test_no_two_links_and_no_two_runs_share_a_key(net):
    ann, bob, cat = net.game(3)
    members = (ann, bob, cat, restart(net, ann))
    keys = [sent.link_key for member in members for sent in member.sent if isinstance(sent, Hello)]
    assert len(set(keys)) == len(keys) >= 8


@pytest.mark.parametrize("missing", [Version, Hello, Proof, Join], ids=lambda kind: kind.__name__)
def test_a_greeting_that_stalls_is_dropped_and_holds_nobody_up(net, missing):
    ann, eve = net.host(), net.add("Eve")
    said = []
    eve.tamper = lambda message: said.append(type(message)) or (None if missing in said else message)
    eve.join([ann.address], "Eve")
    net.wait(1)
    (link,) = ann.links.all.values()
    bob = net.join("Bob", ann)
    net.wait(limits.HANDSHAKE_SECONDS)
    assert (link.id in ann.links.all, link.admitted, ann.problems) == (False, False, [])
    assert [seat.name for seat in bob.terms.seats] == ["Ann", "Bob"]


def test_a_stranger_who_names_a_players_key_and_stalls_delays_the_real_one_only_briefly(net):
    ann, bob = net.game(2)
    net.kill(bob)
    eve = net.host("Eve")
    hello = eve.links._hello
    eve.links._hello = lambda link_key: replace(hello(link_key), game=None, key=bob.key)
    eve.tamper = lambda message: message if isinstance(message, Version | Hello) else None
    eve.received = lambda link, data: None
    ann.seek([eve.address])
    net.wait(1.5)
    assert any(link.hello and link.hello.key == bob.key for link in ann.links.all.values())
    # It knows no address, so it is for the other to dial.
    bob.store.notes.clear()
    ann.seek([(bob := net.revive(bob)).address])
    net.wait(limits.UNPROVED_SECONDS + 1)
    assert ann.links.to(bob.key)


@pytest.mark.parametrize("key", [bytes(32), b"\1" + bytes(31)], ids=["zero", "of low order"])
def test_a_link_key_that_would_give_a_known_secret_is_refused(net, key):
    ann, eve = net.host(), net.add("Eve")
    eve.tamper = lambda message: replace(message, link_key=key) if isinstance(message, Hello) else message
    eve.join([ann.address], "Eve")
    net.wait(1)
    assert (details(ann), len(ann.terms.seats)) == (["a link key that is not valid"], 1)


ALTERATIONS = {
    "link key": (Hello, {"link_key": KeyExchange(bytes(32)).public}, ALTERED),
    "key": (Hello, {"key": Identity(bytes(32)).key}, "a false proof of its key"),
    "hosts": (Hello, {"hosts": ("192.0.2.66",)}, "a false proof of its key"),
    "port": (Hello, {"port": 66}, "a false proof of its key"),
    "salt": (Hello, {"salt": bytes(16)}, "a false proof of its key"),
    "release": (Version, {"release": "0.1"}, "a false proof of its key"),
}


@pytest.mark.parametrize("whose", ["host", "guest"])
@pytest.mark.parametrize("field", ALTERATIONS)
def test_a_greeting_that_was_altered_on_its_way_is_refused_by_both_ends(net, field, whose):
    ann, bob = net.host(), net.add("Bob")
    kind, change, words = ALTERATIONS[field]
    sender = ann if whose == "host" else bob
    sender.tamper = lambda message: replace(message, **change) if isinstance(message, kind) else message
    bob.join([ann.address], "Bob")
    net.wait(1)
    assert (details(ann), bob.failure.params["detail"], len(ann.terms.seats)) == ([words], words, 1)


def test_a_goodbye_in_the_clear_is_not_believed(net):
    ann, bob = net.host(), net.add("Bob")
    ann.tamper = lambda message: Bye("full") if isinstance(message, Hello) else message
    bob.join([ann.address], "Bob")
    net.wait(1)
    assert bob.failure.params["detail"] == "a message before its greeting"


def test_a_false_host_cannot_pass_a_guests_proof_of_the_passphrase_on(net):
    ann, lure = net.host(), net.host("Lure")
    lock = make_lock("sesame", bytes(16))
    ann.lobby.set_lock(lock)
    # The salt is in every hello. Here the lure has the whole lock, which shows that the proof is a true one.
    lure.lobby.set_lock(lock)
    bob = net.join("Bob", lure, passphrase="sesame")
    assert bob.phase is Phase.LOBBY
    taken, eve = lure.links.to(bob.key).join, net.add("Eve")
    eve.tamper = lambda message: taken if isinstance(message, Join) else message
    eve.join([ann.address], "Bob")
    net.wait(1)
    assert (eve.failure.code, len(ann.terms.seats)) == ("passphrase-wrong", 1)


@pytest.mark.parametrize(
    ("step", "host_says", "guest_says"),
    [(-1, "they-must-update", "we-must-update"), (1, "we-must-update", "they-must-update")],
)
def test_another_protocol_is_refused_and_both_ends_say_who_must_update(net, step, host_says, guest_says):
    ann, bob = net.host(), net.add("Bob")
    bob.links.version = replace(bob.links.version, protocol=PROTOCOL_VERSION + step)
    bob.join([ann.address], "Bob")
    net.wait(1)
    assert (ann.codes, bob.failure.code, len(ann.terms.seats)) == ([host_says], guest_says, 1)
    for found in (ann.problems[0], bob.failure):
        assert all(f"protocol {PROTOCOL_VERSION + each}" in found.sentence for each in (0, step))
        assert found.sentence.startswith("This computer must") == (found.code == "we-must-update")


def test_the_greeting_of_protocol_1_is_understood_far_enough_to_be_refused(net):
    ann = net.host()
    link = ann.switchboard.accepted("192.0.2.9")
    version = ["version", 1, "counting", "0.9", RULES.fingerprint]
    ann.switchboard.received(link, frame(encode(version)) + frame(encode(["hello", "in another shape"])))
    sent, reports = [], []
    for effect in ann.switchboard.take_effects():
        sent += [effect.frame()] if hasattr(effect, "frame") else []
        reports += [effect.problem.code] if hasattr(effect, "problem") else []
    assert (reports, ann.links.all) == (["they-must-update"], {})
    assert sent[0] == frame(encode(["version", PROTOCOL_VERSION, "counting", "1.0", RULES.fingerprint]))


def test_no_name_move_or_chat_can_be_read_off_the_wire(net):
    ann = net.add("Annabel")
    ann.host("Secret evening", {"goal": 9}).request(AddSeat("Annabel", None))
    bob = net.join("Roberto", ann)
    bob.say("", "in the lobby")
    ann.start()
    net.wait(1)
    net.watch("Wilhelmina", bob).say("Wilhelmina", "from the gallery")
    ann.say("", "during play")
    assert_one_game(net)
    wire = b"".join(net.overheard)
    words = ["Annabel", "Roberto", "Wilhelmina", "Secret evening", "in the lobby", "gallery", "during play"]
    hidden = [word.encode() for word in (*words, "entry", "person")] + [e.digest for e in ann.log.entries]
    said = b"".join(repr(sent).encode() for member in net.members for sent in member.sent)
    assert all(word.encode() in said for word in words)
    assert {Entry, Chat} <= {type(sent) for sent in ann.sent}
    assert [each for each in hidden if each in wire] == []
    assert b"hello" in wire


def test_a_guest_who_has_lost_the_host_joins_nobody_who_poses_as_it(net):
    ann, bob = net.lobby(2)
    net.kill(ann)
    eve = net.add("Eve")
    eve.host("Test", {"goal": 30}, game=ann.game).request(AddSeat("Ann", None))
    eve.address = ann.address
    net.wait(3)
    assert (len(eve.terms.seats), bob.terms.keys[0]) == (1, ann.key)
    assert [type(sent) for sent in bob.sent].count(Join) == 1


def test_a_guest_who_is_given_the_hosts_key_joins_no_other(net):
    ann, bob, cat = net.host(), net.add("Bob"), net.add("Cat")
    bob.join([ann.address], "Bob", host_key=cat.key)
    cat.join([ann.address], "Cat", host_key=ann.key)
    net.wait(limits.JOIN_SECONDS + 1)
    assert (bob.failure.code, [seat.name for seat in ann.terms.seats]) == ("other-game", ["Ann", "Cat"])


def test_a_lost_record_is_not_fetched_from_strangers_who_use_the_games_id(net):
    ann, bob = net.game(2)
    net.kill(ann)
    net.kill(bob)
    eve = net.add("Eve")
    eve.unattended = True
    lobby = eve.host("Test", {"goal": 30}, game=ann.game)
    for name in ("Ann", "Bob"):
        lobby.request(AddSeat(name, None))
    eve.start()
    again = net.add("Ann")
    again.recover(ann.game, ann.store.notes, [eve.address])
    net.wait(2)
    assert (again.disk, again.failure.params["detail"]) == (
        [],
        "an opening that none of this game's players signed",
    )
