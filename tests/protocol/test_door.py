"""Who gets into a game under way, and what those who wait are shown."""

from dataclasses import replace

import pytest

from protocol import limits
from protocol.peer import Phase
from protocol.storage.items import encode_items
from protocol.wire.chapters import SEAT, Change
from protocol.wire.keys import Identity
from protocol.wire.messages import Chat, Heartbeat, Hello, Join, Proof, Reveal, Version, Wait
from protocol.wire.passphrase import make_lock
from protocol.wire.statuses import Status, Watcher
from tests.protocol.standin import SEALED_RULES, Network
from tests.protocol.steps import agree, assert_one_game, next_chapter, offer, restart, seat_of

PHRASE = "sesame"


@pytest.fixture
def net():
    return Network(rules=SEALED_RULES)


def names(watchers):
    return [each.name for each in watchers]


def started(net, size, *, passphrase="", anyone=False, unattended=()):
    host = net.host(goal=90)
    host.lobby.set_lock(make_lock(passphrase, bytes(16)))
    host.lobby.set_anyone_watches(anyone)
    members = [host, *(net.join(name, host, passphrase=passphrase) for name in ("Bob", "Cat")[: size - 1])]
    for member in members:
        member.unattended = member.name in unattended
    host.start()
    net.wait(1)
    return members


def test_until_a_player_says_yes_a_watcher_is_told_nothing_and_heard_by_nobody(net):
    ann, bob = net.game(2)
    eve, heard = net.add("Eve"), set()
    eve.links.tap = lambda outgoing, link, message: outgoing or heard.add(type(message))
    eve.join([ann.address], None, watch_as="Eve")
    net.wait(1)
    net.play(3)
    bob.say("", "Who is that?")
    bob.sync.talk.send_nudge()
    signature = eve.identity.sign("chat", ann.game, bytes(16), "Eve", "Let me in")
    eve.tell(ann, Chat(eve.key, bytes(16), "Eve", "Let me in", signature))
    eve.tell(ann, Heartbeat(0, 0, None, ()))
    net.wait(20)
    assert heard == {Version, Hello, Proof, Wait}
    assert (eve.phase, eve.door.we_are_knocking, eve.disk, ann.chat.count) == (Phase.CONNECTING, True, [], 1)
    assert (ann.knocks, bob.knocks, ann.watchers) == ([Watcher(eve.key, "Eve")], ann.knocks, [])
    assert net.mover()


def test_any_players_yes_lets_a_watcher_in_and_all_see_its_name(net):
    ann, _, cat = members = net.game(3)
    net.play(3)
    eve = net.join("Eve", ann, watch=True)
    net.wait(1)
    cat.let_in(eve.key)
    net.wait(2)
    assert (eve.log.head, eve.door.we_are_knocking, len(eve.links.admitted())) == (ann.log.head, False, 3)
    assert [(names(each.watchers), each.knocks) for each in (*members, eve)] == [(["Eve"], [])] * 4
    eve.switchboard.leave()
    net.wait(1)
    assert [member.watchers for member in members] == [[]] * 3


def test_a_yes_outlasts_the_player_who_gave_it_and_a_restart_of_the_others(net):
    ann, bob = net.game(2)
    eve = net.watch("Eve", ann)
    net.wait(2)
    net.kill(ann)
    bob = restart(net, bob)
    eve.seek([bob.address])
    net.wait(2)
    assert (names(bob.watchers), bob.knocks) == (["Eve"], [])


def test_a_watcher_can_neither_let_another_in_nor_send_one_out(net):
    ann, _ = net.game(2)
    eve, fay, gus = net.watch("Eve", ann), net.watch("Fay", ann), net.join("Gus", ann, watch=True)
    eve.statuses.change(let_in=(gus.key,), sent_out=(fay.key,), watching=(Watcher(bytes(32), "Nobody"),))
    net.wait(2)
    assert (names(ann.watchers), names(ann.knocks), gus.log) == (["Eve", "Fay"], ["Gus"], None)
    assert net.join("Hal", eve, watch=True).failure.code == "not-host"


def test_a_watcher_speaks_for_no_other_stranger(net):
    ann, _ = net.game(2)
    eve, made_up = net.watch("Eve", ann), Identity(bytes(32))
    status = Status(made_up.key, 1, rematch=True, name="Nobody")
    eve.tell(ann, replace(status, signature=made_up.sign("status", ann.game, status)))
    eve.sync.talk.ask_for_rematch("Eve")
    net.wait(1)
    assert [each.name for each in ann.sync.talk.want_rematch] == ["Eve"]


def test_a_knock_can_be_refused_and_one_that_nobody_answers_is_given_up(net):
    ann, bob = net.game(2)
    eve, fay = (net.join(name, ann, watch=True) for name in ("Eve", "Fay"))
    net.wait(1)
    bob.send_out(eve.key)
    net.wait(1)
    assert (eve.failure.code, eve.disk, names(bob.knocks)) == ("not-let-in", [], ["Fay"])
    net.wait(limits.KNOCK_SECONDS - 5)
    assert fay.failure is None
    net.wait(5)
    assert (fay.failure.code, bob.knocks) == ("not-let-in", [])


def test_a_watcher_who_is_sent_out_loses_every_link_and_stays_out_after_restarts(net):
    ann, bob, cat = members = net.game(3)
    eve = net.watch("Eve", ann)
    net.wait(2)
    bob.send_out(eve.key)
    net.wait(1)
    assert (eve.phase, eve.failure.code, eve.links.all) == (Phase.FAILED, "sent-out", {})
    assert [member.watchers for member in members] == [[]] * 3
    net.play(3)
    for member in (*members, eve):
        net.kill(member)
    ann = net.revive(ann)
    bob, cat, eve = (net.revive(member, [ann.address]) for member in (bob, cat, eve))
    net.members.remove(eve)
    net.wait(3)
    net.members.append(eve)
    ann.let_in(eve.key)
    net.wait(3)
    assert (eve.failure.code, eve.log.moves, ann.knocks, cat.watchers) == ("sent-out", 0, [], [])


def test_a_player_cannot_be_sent_out(net):
    ann, bob = net.game(2)
    ann.send_out(bob.key)
    ann.statuses.change(sent_out=(bob.key,))
    net.wait(1)
    restart(net, bob)
    assert_one_game(net)


def test_where_anyone_may_watch_nobody_is_asked_but_watchers_are_named_and_can_be_sent_out(net):
    ann, bob = started(net, 2, anyone=True, passphrase=PHRASE)
    assert net.join("Fay", bob, watch=True).failure.code == "passphrase-needed"
    eve = net.join("Eve", bob, watch=True, passphrase=PHRASE)
    net.wait(1)
    assert (eve.phase, names(ann.watchers), ann.knocks) == (Phase.PLAYING, ["Eve"], [])
    ann.send_out(eve.key)
    net.wait(1)
    assert eve.failure.code == "sent-out"


def test_where_every_player_is_unattended_a_watcher_need_not_ask(net):
    ann, _ = started(net, 2, unattended=("Ann", "Bob"))
    assert net.join("Eve", ann, watch=True).phase is Phase.PLAYING


@pytest.mark.parametrize(
    "person", ["here", "away", "absent", "replaced by a bot", "unheard of since a restart"]
)
def test_one_person_among_unattended_players_must_be_asked_wherever_they_are(net, person):
    ann, bob, cat = started(net, 3, unattended=("Ann", "Bob"))
    cat.sync.talk.set_away(person == "away")
    if person not in ("here", "away"):
        net.kill(cat)
        net.wait(1)
    if person == "replaced by a bot":
        offer([ann, bob], cat)
    if person == "unheard of since a restart":
        net.kill(bob)
        ann = restart(net, ann)
        net.revive(bob, [ann.address])
    net.wait(2)
    eve = net.join("Eve", ann, watch=True)
    net.wait(5)
    assert (eve.log, names(ann.knocks)) == (None, ["Eve"])


def test_those_who_watched_the_lobby_stay_and_one_who_comes_as_it_starts_knocks(net):
    ann, bob = net.lobby(2)
    eve, fay = (net.join(name, ann, watch=True) for name in ("Eve", "Fay"))
    assert names(bob.watchers) == ["Eve", "Fay"]
    ann.send_out(fay.key)
    held = []
    bob.tamper = lambda message: held.append(message) if held or isinstance(message, Reveal) else message
    ann.start()
    gus = net.join("Gus", ann, watch=True)
    bob.withhold()
    for message in held:
        bob.tell(ann, message)
    net.wait(2)
    assert (eve.phase, fay.failure.code, gus.terms) == (Phase.PLAYING, "removed", None)
    assert (names(bob.watchers), names(bob.knocks)) == (["Eve"], ["Gus"])


def test_a_flood_of_knocks_is_bounded_and_pushes_out_no_other_machines(net):
    ann, bob = net.game(2)
    friend = net.join("Friend", ann, watch=True)
    before = len(ann.sent)
    flood = [net.add(f"Flood {number}") for number in range(3 * limits.MAX_KNOCKS)]
    for member in flood:
        member.address = flood[0].address
        member.join([ann.address], None, watch_as=member.name)
    net.wait(1)
    assert (len(bob.knocks), names(bob.knocks)[0]) == (limits.MAX_KNOCKS, "Friend")
    assert [member.failure.code for member in flood if member.failure] == ["crowded"] * (
        2 * limits.MAX_KNOCKS + 1
    )
    assert sum(isinstance(sent, Status) for sent in ann.sent[before:]) <= 4
    bob.let_in(friend.key)
    net.wait(1)
    net.play()
    assert (friend.phase, ann.problems, bob.problems) == (Phase.OVER, [], [])


def test_the_lock_is_in_no_record_and_still_holds_after_everyone_has_resumed(net):
    ann, bob = started(net, 2, passphrase=PHRASE)
    lock = ann.door.locking.lock
    net.play(3)
    for member in (ann, bob):
        record = encode_items(member.disk)
        assert (member.terms.lock, lock.key in record, lock.salt in record) == (None, False, False)
        net.kill(member)
    ann = net.revive(ann)
    bob = net.revive(bob, [ann.address])
    net.wait(2)
    for player in (ann, bob):
        assert net.join("None", player, watch=True).failure.code == "passphrase-needed"
        assert net.join("Wrong", player, watch=True, passphrase="guess").failure.code == "passphrase-wrong"
    assert (ann.knocks, net.join("Right", bob, watch=True, passphrase=PHRASE).log) == ([], None)
    net.wait(1)
    assert names(bob.knocks) == ["Right"]


def test_a_player_whose_key_file_lacks_the_lock_gets_it_from_another(net):
    ann, bob = started(net, 2, passphrase=PHRASE)
    bob.store.notes.remove(ann.door.locking.lock)
    bob = restart(net, bob)
    net.kill(ann)
    bob = restart(net, bob)
    assert net.join("Eve", bob, watch=True).failure.code == "passphrase-needed"


def latecomer(net, name, seat_name, *players):
    member = net.watch(name, players[0], PHRASE)
    net.wait(2)
    member.ask_for_seat(seat_of(member, seat_name), name)
    agree(net, *players)
    net.wait(2)
    assert member.key in players[0].log.holders
    return member


@pytest.mark.parametrize("dialler", ["latecomer", "absent player"])
def test_a_latecomer_and_a_player_who_never_saw_it_link_the_next_day_without_the_host(net, dialler):
    ann, bob, cat = started(net, 3, passphrase=PHRASE)
    net.play(3)
    net.kill(bob)
    net.kill(cat)
    net.wait(1)
    offer([ann], bob, cat)
    net.wait(2)
    eve = latecomer(net, "Eve", "Bob", ann)
    net.play(3)
    net.kill(ann)
    net.kill(eve)
    cat, eve = net.revive(cat), net.revive(eve)
    eve.seek([cat.address]) if dialler == "latecomer" else cat.seek([eve.address])
    net.wait(5)
    assert (cat.log.head, cat.knocks, eve.problems) == (eve.log.head, [], [])
    offer([cat, eve], ann)
    assert_one_game(net)


def test_a_latecomer_seated_by_a_latecomer_is_known_by_both_chapters(net):
    ann, bob, cat = started(net, 3, passphrase=PHRASE)
    net.kill(bob)
    net.kill(cat)
    net.wait(1)
    offer([ann], bob, cat)
    net.wait(2)
    eve = latecomer(net, "Eve", "Bob", ann)
    net.kill(ann)
    net.wait(1)
    offer([eve], ann)
    net.wait(2)
    fay = latecomer(net, "Fay", "Ann", eve)
    net.kill(eve)
    net.kill(fay)
    cat = net.revive(cat)
    fay = net.revive(fay, [cat.address])
    net.wait(3)
    assert (cat.log.head, fay.key in cat.log.so_far.owners) == (fay.log.head, True)


@pytest.mark.parametrize("seating", ["true", "signed by itself", "another game's", "no game's", "another's"])
def test_only_a_seat_that_a_player_of_this_game_signed_opens_the_door(net, seating):
    ann, bob = started(net, 2, passphrase=PHRASE)
    eve = net.add("Eve")
    change = Change(SEAT, bytes(32) if seating == "another's" else eve.key, 0, "Eve")
    game = {"another game's": bytes(16), "no game's": None}.get(seating, ann.game)
    chapter = next_chapter(bob.log, [bob], change=change, game=game)
    if seating == "signed by itself":
        chapter = replace(chapter, signatures=(eve.identity.sign("vote", chapter.hash),))
    eve.tamper = lambda message: (
        replace(message, seatings=(chapter,)) if isinstance(message, Join) else message
    )
    eve.join([ann.address], None)
    net.wait(1)
    if seating == "true":
        assert eve.log.head == ann.log.head
    else:
        assert (eve.failure.code, eve.disk) == ("passphrase-needed", [])


def test_a_player_whose_seat_has_gone_is_listed_as_a_watcher_and_can_be_sent_out(net):
    ann, bob = started(net, 2, passphrase=PHRASE)
    net.kill(bob)
    net.wait(1)
    offer([ann], bob)
    net.wait(2)
    eve = latecomer(net, "Eve", "Bob", ann)
    bob = net.revive(bob)
    net.wait(4)
    assert (names(eve.watchers), bob.codes) == (["Bob"], ["taken-for-absent", "seat-given"])
    bob.tell(ann, next_chapter(bob.log, [bob]))
    net.wait(2)
    assert ann.problems[0].params["detail"] == "a chapter signed by a player who has no seat"
    eve.send_out(bob.key)
    net.wait(3)
    assert (bob.failure.code, ann.links.to(bob.key), ann.watchers) == ("sent-out", None, [])


def test_a_player_sent_out_before_hearing_that_its_seat_has_gone_is_told_why_and_keeps_its_game(net):
    ann, bob = started(net, 2, passphrase=PHRASE)
    net.kill(bob)
    net.wait(1)
    offer([ann], bob)
    net.wait(2)
    latecomer(net, "Eve", "Bob", ann)
    ann.send_out(bob.key)
    bob = net.revive(bob)
    net.wait(4)
    assert (set(bob.codes), bob.failure, bob.key in bob.log.holders) == ({"sent-out-by"}, None, True)


def test_a_quiet_table_writes_nothing_to_its_key_files(net):
    ann, _ = net.game(2)
    net.watch("Eve", ann)
    net.wait(2)
    notes = list(ann.store.notes)
    net.wait(5)
    assert ann.store.notes == notes


@pytest.mark.parametrize("returns_with_a_person", [False, True])
def test_a_restart_does_not_forget_that_an_absent_player_is_unattended(returns_with_a_person):
    net = Network()
    ann, bob = net.lobby(2, 90)
    ann.unattended = bob.unattended = True
    ann.start()
    net.wait(2)
    net.kill(bob)
    ann = restart(net, ann)
    ann.unattended = True
    if returns_with_a_person:
        net.revive(bob, [ann.address]).unattended = False
    net.wait(3)
    eve = net.join("Eve", ann, watch=True)
    net.wait(3)
    assert (eve.log is None, len(ann.knocks)) == (returns_with_a_person, int(returns_with_a_person))
