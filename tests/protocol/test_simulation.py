"""The simulator passes the real code, repeats exactly, and catches faults planted in the protocol."""

from collections import Counter
from dataclasses import replace

import pytest

from protocol.effects import Remember, Write
from protocol.links.connections import Links
from protocol.peer import Peer
from protocol.replication import branches
from protocol.replication.listening import Listening
from protocol.replication.log import Diverged, Log
from protocol.replication.replica import Replica
from protocol.replication.requests import Requests
from protocol.replication.sync import Sync
from protocol.replication.takeover import Takeover
from protocol.replication.voting import Voting
from protocol.simulation import simulate
from protocol.simulation.counting import COUNTING
from protocol.simulation.disk import Disk, PowerCut
from protocol.simulation.liar import LIES
from protocol.wire.chapters import Chapter
from protocol.wire.entries import Entry

SAMPLE = range(150)


def test_a_sample_of_seeds_keeps_every_promise_and_reaches_every_path():
    outcomes = [simulate(COUNTING, seed) for seed in SAMPLE]
    assert {outcome.seed: outcome.failure for outcome in outcomes if outcome.failure} == {}
    reached = sum((outcome.reached for outcome in outcomes), Counter())
    faults = {"delay", "stall", "cut link", "one-way partition", "full partition", "clock jump", "sleep"}
    faults |= {"awake before the Wi-Fi", "old record", "old key", "old record and key"}
    recoveries = {
        "torn write cut off",
        "move repeated",
        "gone on alone",
        "carried on",
        "seat taken over",
        "seat reclaimed",
        "branch agreed to",
    }
    faults |= {"time ran out", "break", "dawdling"}
    faults |= {
        f"{how}: {kind}" for how in ("agreed", "fault during") for kind in ("take-back", "seat", "last-round")
    }
    others = {"spectator saw the end", "stop: desync", "stop: two-moves", *(f"lie: {lie}" for lie in LIES)}
    assert (faults | recoveries | others) - set(reached) == set()


def test_a_seed_repeats_exactly():
    first, other, again = (simulate(COUNTING, seed) for seed in (7, 8, 7))
    assert first == again
    assert first.digest != other.digest


def test_an_exception_is_a_failure_that_says_where():
    outcome = simulate(replace(COUNTING, choose=lambda match, dice: "4"), 0)
    assert "only 1, 2 or 3 may be added" in outcome.failure
    assert "counting.py" in outcome.failure


def send_before_writing(patch):
    take = Peer.take_effects

    def late(peer):
        effects, due = take(peer), vars(peer).pop("unwritten", [])
        if any(isinstance(effect, Remember) and isinstance(effect.note, Entry) for effect in effects):
            peer.unwritten = [effect for effect in effects if isinstance(effect, Remember | Write)]
            effects = [effect for effect in effects if effect not in peer.unwritten]
        return due + effects

    patch(Peer, "take_effects", late)


def skip_the_author_check(patch):
    move = Log._move

    def anyone(log, entry):
        # Only where a move is taken. Elsewhere, signatures still count.
        vars(entry)["is_signed_by"] = lambda key: True
        try:
            move(log, entry)
        finally:
            del vars(entry)["is_signed_by"]

    patch(Log, "_move", anyone)


def skip_the_digest_check(patch):
    move = Log._move

    def trusting(log, entry):
        seat = log.match.decider()
        try:
            move(log, entry)
        except Diverged:
            log._add(entry, seat)

    patch(Log, "_move", trusting)


def drop_the_relay(patch):
    send = Links.send

    def only_own(links, link, message):
        if not isinstance(message, Entry) or message.is_signed_by(links._local.key):
            send(links, link, message)

    patch(Links, "send", only_own)


def follow_a_half_signed_chapter(patch):
    patch(Chapter, "check", lambda chapter, keys: chapter.proposal.check(len(keys)))


def forget_the_keys_journal(patch):
    resume = Peer.resume

    def forgetful(peer, saved, hints):
        resume(
            peer, replace(saved, notes=[note for note in saved.notes if not isinstance(note, Entry)]), hints
        )

    patch(Peer, "resume", forgetful)


def keep_no_copy_of_a_branch(patch):
    rewrite = Disk.rewrite

    def careless(disk, items):
        rewrite(disk, items)
        disk.asides.clear()

    patch(Disk, "rewrite", careless)


def overlook_two_entries(patch):
    consider = Replica.consider
    patch(Replica, "consider", lambda own, link, found: hasattr(found, "first") or consider(own, link, found))


def never_outbid_a_stale_vote(patch):
    vote = Voting.vote
    patch(Voting, "vote", lambda own, log, *wanted: log.chapter_hash in own._own or vote(own, log, *wanted))
    patch(Voting, "holds_us_up", lambda own, log: log.chapter_hash in own._own)


def rank_as_the_first_release(patch):
    """By each side's first chapter alone: any beats none, then a later vote, more signers, the lower hash."""

    def first_chapter(log, other):
        steps = log.steps[log.shared_length(other) - 1 :]
        return next((step.proposal for step in steps if isinstance(step, Chapter)), None)

    def supersedes(one, other):
        deserters = set(one.signers) & set(other.signers)
        return (
            one.parent == other.parent
            and one.number > other.number
            and 2 * len(deserters) >= len(other.signers)
        )

    def outranks(one, other):
        ours, theirs = first_chapter(one, other), first_chapter(other, one)
        if not ours or not theirs:
            return ours is not None
        if supersedes(ours, theirs) or supersedes(theirs, ours):
            return ours.number > theirs.number
        return (-len(ours.signers), ours.hash) < (-len(theirs.signers), theirs.hash)

    patch(branches, "outranks", outranks)


def change_without_answers(patch):
    patch(Requests, "agreed_change", lambda requests, log: (asked := requests.current(log)) and asked.change)


def ask_nobody(patch):
    patch(branches.Split, "undoes_play", False)


def act_before_listening(patch):
    patch(Listening, "begin", lambda listening: None)


def give_no_say_to_a_player_without_a_seat(patch):
    may_offer = Sync.may_offer_bot.fget
    patch(Sync, "may_offer_bot", property(lambda sync: may_offer(sync) and sync._key in sync.log.holders))


def keep_an_offer_through_a_sleep(patch):
    patch(Takeover, "withdraw_for_others", lambda takeover: None)


# What the referee says, and a seed in which it does. If the faults are drawn anew, search for new seeds.
PLANTED = {
    send_before_writing: ("before writing it", 0),
    skip_the_author_check: ("not the seat's holder", 49),
    skip_the_digest_check: ("its own digest differs", 20),
    drop_the_relay: ("has not ended alike", 0),
    follow_a_half_signed_chapter: ("never signed", 33),
    forget_the_keys_journal: ("two different entries", 43),
    keep_no_copy_of_a_branch: ("which it had sent", 1),
    overlook_two_entries: ("has not ended alike", 80),
    never_outbid_a_stale_vote: ("can do nothing", 5),
    rank_as_the_first_release: ("people's moves for one of", 1),
    change_without_answers: ("never agreed to", 11),
    ask_nobody: ("without asking", 25),
    act_before_listening: ("before hearing from anyone", 1),
    give_no_say_to_a_player_without_a_seat: ("can do nothing", 171),
    keep_an_offer_through_a_sleep: ("before hearing from anyone", 107),
}


@pytest.mark.parametrize("plant", PLANTED, ids=lambda plant: plant.__name__)
def test_a_planted_fault_is_caught(plant, monkeypatch):
    verdict, seed = PLANTED[plant]
    assert simulate(COUNTING, seed).failure is None
    plant(monkeypatch.setattr)
    assert verdict in (simulate(COUNTING, seed).failure or "no failure")


def test_a_chapter_written_whole_as_the_power_went_is_new_to_the_referee_and_no_failure(monkeypatch):
    write, cut = Disk.write, set()

    def fail_after_each_disks_first_chapter(disk, items):
        write(disk, items)
        if disk not in cut and isinstance(items[-1], Chapter):
            cut.add(disk)
            raise PowerCut

    monkeypatch.setattr(Disk, "write", fail_after_each_disks_first_chapter)
    outcomes = [simulate(COUNTING, seed) for seed in range(20)]
    assert [outcome.failure for outcome in outcomes if outcome.failure] == []
    assert any(outcome.reached["step first seen on resuming"] for outcome in outcomes)
