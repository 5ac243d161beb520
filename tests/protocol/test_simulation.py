"""The simulator passes the real code, repeats exactly, and catches faults planted in the protocol."""

from collections import Counter
from dataclasses import replace

import pytest

from protocol import limits
from protocol.effects import Remember, Write
from protocol.peer import Peer
from protocol.replication import catching_up
from protocol.replication.log import Diverged, Log
from protocol.replication.sync import Sync
from protocol.replication.voting import Voting
from protocol.simulation import simulate
from protocol.simulation.counting import COUNTING
from protocol.simulation.disk import Disk
from protocol.simulation.liar import LIES
from protocol.wire.chapters import Chapter
from protocol.wire.entries import Entry

SAMPLE = range(150)


def test_a_sample_of_seeds_keeps_every_promise_and_reaches_every_path():
    outcomes = [simulate(COUNTING, seed) for seed in SAMPLE]
    assert {outcome.seed: outcome.failure for outcome in outcomes if outcome.failure} == {}
    reached = sum((outcome.reached for outcome in outcomes), Counter())
    faults = {"delay", "stall", "cut link", "one-way partition", "full partition", "clock jump", "old save"}
    recoveries = {
        "torn write cut off",
        "move recalled",
        "seat taken over",
        "seat reclaimed",
        "branch agreed to",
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
        author = log.next_author
        try:
            move(log, entry)
        except Diverged:
            log._add(entry, author)

    patch(Log, "_move", trusting)


def drop_the_relay(patch):
    def only_own(function, log_of):
        def filtered(*arguments):
            links, log = log_of(*arguments)
            before = len(links.effects)
            function(*arguments)
            theirs = [e for e, by in zip(log.entries, log.authors, strict=True) if by != links.identity.key]
            links.effects[before:] = [
                effect for effect in links.effects[before:] if getattr(effect, "message", None) not in theirs
            ]

        return filtered

    patch(Sync, "_spread", only_own(Sync._spread, lambda sync, *_: (sync._links, sync.log)))
    patch(catching_up, "catch_up", only_own(catching_up.catch_up, lambda links, _, log, __: (links, log)))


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
    consider = Sync._consider
    patch(Sync, "_consider", lambda sync, link, found: hasattr(found, "first") or consider(sync, link, found))


def never_outbid_a_stale_vote(patch):
    vote = Voting._vote
    patch(Voting, "_vote", lambda council, log, wanted: council.has_voted(log) or vote(council, log, wanted))


PLANTED = {
    send_before_writing: "before writing it",
    skip_the_author_check: "not the seat's holder",
    skip_the_digest_check: "its own digest differs",
    drop_the_relay: "has not ended alike",
    follow_a_half_signed_chapter: "never signed",
    forget_the_keys_journal: "signed two entries",
    keep_no_copy_of_a_branch: "which it had sent",
    overlook_two_entries: "has not ended alike",
    never_outbid_a_stale_vote: "has not ended alike",
}


@pytest.mark.parametrize("plant", PLANTED, ids=lambda plant: plant.__name__)
def test_a_planted_fault_is_caught(plant, monkeypatch):
    plant(monkeypatch.setattr)
    # The same seeds pass without it, in the first test.
    assert any(PLANTED[plant] in (simulate(COUNTING, seed).failure or "") for seed in SAMPLE)


@pytest.mark.parametrize("seed", [597, 623])
def test_logs_that_stay_apart_are_compared_again(seed, monkeypatch):
    """A liar's only honest neighbour waited for ever. If the faults are drawn anew, find new seeds."""
    assert simulate(COUNTING, seed).failure is None
    monkeypatch.setattr(limits, "RESHOW_SECONDS", float("inf"))
    assert "has not ended alike" in simulate(COUNTING, seed).failure
