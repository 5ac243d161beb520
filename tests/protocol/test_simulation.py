"""The simulator passes the real code, repeats exactly, and catches faults planted in the protocol.

Any change to what peers send moves the faults. `python -m tests.protocol.test_simulation` finds new seeds.
"""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest

from protocol.effects import Remember, Write
from protocol.links.connections import Links
from protocol.peer import Peer
from protocol.replication import branches, sealing
from protocol.replication.listening import Listening
from protocol.replication.log import Log, Rank
from protocol.replication.replica import Replica
from protocol.replication.requests import Requests
from protocol.replication.signing import Signing
from protocol.replication.takeover import Takeover
from protocol.replication.turn_timer import TurnTimer
from protocol.replication.voting import Voting
from protocol.replication.watching import Watching
from protocol.simulation import simulate
from protocol.simulation.counting import COUNTING, RULES
from protocol.simulation.disk import Disk, PowerCut
from protocol.simulation.faults import absences, forfeits, links, machines, requests
from protocol.simulation.faults.storm import Storm
from protocol.simulation.liar import LIES
from protocol.simulation.seer import Seer
from protocol.simulation.world import Violation
from protocol.switchboard import Switchboard
from protocol.wire.chapters import FORFEITS, Chapter
from protocol.wire.entries import HINT, PERSON, Entry, Signed
from protocol.wire.notes import Resigned

SAMPLE = range(25, 150)


@pytest.fixture(scope="module")
def outcomes():
    return [simulate(COUNTING, seed) for seed in SAMPLE]


def reached_in(outcomes):
    return sum((outcome.reached for outcome in outcomes), Counter())


def test_a_sample_of_seeds_keeps_every_promise_and_reaches_every_path(outcomes):
    assert {outcome.seed: outcome.failure for outcome in outcomes if outcome.failure} == {}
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
    faults |= {"time ran out", "break", "dawdling", "lost on time while absent", "seat asked for by a player"}
    faults |= {f"{how}: {kind}" for how in ("ending with a forfeit", "fault during") for kind in FORFEITS}
    faults |= {
        f"{how}: {kind}" for how in ("agreed", "fault during") for kind in ("take-back", "seat", "last-round")
    }
    others = {"spectator saw the end", "stop: desync", "stop: two-moves", *(f"lie: {lie}" for lie in LIES)}
    faults |= {"away", "second thoughts", "hint taken", "watcher let in", "watcher sent out"}
    faults |= {"asked while others are away", "asleep after agreeing", "stand-in gone", "witness unheard"}
    draws = {f"{event} in the middle of a draw" for event in ("resume", "chapter")}
    draws |= {f"seer: bet after a {event}" for event in ("take-back", "takeover", "split")}
    others |= {f"report: {loss}-set-aside" for loss in ("moves", "branch", "agreement", "draw")}
    others |= {"report: take-back-needs", "report: seat-given"}
    assert (faults | recoveries | draws | others) - set(reached_in(outcomes)) == set()


def deviations(hits, misses):
    """How far from a fair coin's, in standard deviations."""
    return (hits - misses) / (hits + misses) ** 0.5


@pytest.mark.parametrize(
    ("hit", "miss", "least"),
    [("guessed right", "guessed wrong", 800), ("steered well", "steered badly", 120)],
)
def test_the_seer_does_no_better_than_chance(outcomes, hit, miss, least):
    hits, misses = (reached_in(outcomes)[f"seer: {path}"] for path in (hit, miss))
    assert hits + misses >= least
    assert abs(deviations(hits, misses)) < 3


def test_the_seer_does_steer_draws_that_a_mover_can_steer(monkeypatch):
    saw_draw = Seer.saw_draw

    def play_on(*arguments):
        with suppress(Violation):
            saw_draw(*arguments)

    monkeypatch.setattr(Seer, "saw_draw", play_on)
    seed_from_the_movers_secret_alone(monkeypatch.setattr)
    reached = reached_in(simulate(COUNTING, seed) for seed in range(12))
    assert deviations(reached["seer: steered well"], reached["seer: steered badly"]) > 3


def test_a_game_without_sealed_draws_keeps_every_promise_too():
    outcomes = [simulate(replace(COUNTING, rules=RULES), seed) for seed in range(12)]
    assert [outcome.failure for outcome in outcomes if outcome.failure] == []
    assert "part of a draw" not in reached_in(outcomes)


def test_a_seed_repeats_exactly():
    first, other, again = (simulate(COUNTING, seed) for seed in (7, 8, 7))
    assert first == again
    assert first.digest != other.digest


def test_an_exception_is_a_failure_that_says_where():
    outcome = simulate(replace(COUNTING, choose=lambda match, dice: "4"), 0)
    assert "only 1, 2 or 3 may be added" in outcome.failure
    assert "counting.py" in outcome.failure


def send_before_writing(patch):
    take = Switchboard.take_effects

    def late(peer):
        effects, due = take(peer), vars(peer).pop("unwritten", [])
        if any(isinstance(effect, Remember) and isinstance(effect.note, Entry) for effect in effects):
            peer.unwritten = [effect for effect in effects if isinstance(effect, Remember | Write)]
            effects = [effect for effect in effects if effect not in peer.unwritten]
        return due + effects

    patch(Switchboard, "take_effects", late)


def skip_the_author_check(patch):
    check = Log._check_signed

    def anyone(log, step):
        # Only where a step is taken. Elsewhere, signatures still count.
        vars(step)["is_signed_by"] = lambda key: True
        try:
            check(log, step)
        finally:
            del vars(step)["is_signed_by"]

    patch(Log, "_check_signed", anyone)


def take_a_draw_from_anyone(patch):
    skip_the_author_check(patch)


def skip_the_digest_check(patch):
    append = Log.append

    def trusting(log, step):
        if isinstance(step, Chapter):
            append(log, step)
        else:
            log._check_signed(step)
            log.append_unchecked(step)

    patch(Log, "append", trusting)


def drop_the_relay(patch):
    send = Links.send

    def only_own(links, link, message):
        if not isinstance(message, Signed) or message.is_signed_by(links._local.key):
            send(links, link, message)

    patch(Links, "send", only_own)


def follow_a_half_signed_chapter(patch):
    patch(Chapter, "check", lambda chapter, keys: chapter.proposal.check(len(keys)))


def forget_the_keys_journal(patch, kind=Signed):
    resume = Peer.resume

    def forgetful(peer, saved, hints):
        resume(peer, replace(saved, notes=[n for n in saved.notes if not isinstance(n, kind)]), hints)

    patch(Peer, "resume", forgetful)


def forget_a_resignation(patch):
    forget_the_keys_journal(patch, Resigned)


def run_a_clock_fast(patch):
    tick = TurnTimer.tick

    def twice(timer, here, **how):
        timer._read_at -= timer._clock.now - timer._read_at
        tick(timer, here, **how)

    patch(TurnTimer, "tick", twice)


def let_a_stand_in_empty_the_bank(patch):
    follow = TurnTimer.follow

    def hasty(timer):
        timer._missed[timer._replica.log.decider] = 60
        follow(timer)
        timer._missed.clear()

    patch(TurnTimer, "follow", hasty)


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
    patch(Requests, "agreed_change", property(lambda requests: requests.current and requests.current.change))


def ask_nobody(patch):
    patch(branches.Split, "undoes_play", False)


def act_before_listening(patch):
    patch(Listening, "begin", lambda listening: None)


def give_no_say_to_a_player_without_a_seat(patch):
    may_offer = Takeover.may_offer_bot.fget
    patch(
        Takeover,
        "may_offer_bot",
        property(lambda own: may_offer(own) and own._key in own._replica.log.holders),
    )


def keep_an_offer_through_a_sleep(patch):
    patch(Takeover, "withdraw_for_others", lambda takeover: None)


def seed_from_the_movers_secret_alone(patch):
    take = sealing.Sealing.take

    def careless(own, *part):
        movers = own._movers_secret
        seed = take(own, *part)
        return seed and (movers or seed)

    patch(sealing.Sealing, "take", careless)


def use_a_secret_in_two_chapters(patch):
    """A commitment outlives its chapter, and so does a secret that another branch has shown."""
    patch(sealing.Sealing, "new_chapter", lambda own: setattr(own, "_movers_secret", None))


def make_a_movers_secret_from_the_log_alone(patch):
    patch(sealing, "movers_secret", lambda entropy, head: head)


def make_a_witnesses_secret_from_the_log_alone(patch):
    patch(sealing, "witnesses_secret", lambda identity, after: after[::-1])


def skip_the_commitment_check(patch):
    patch(sealing.Sealing, "_check_committed", lambda own, witness, secret: None)


def _rank_by(patch, counts):
    def rank(log):
        moves = len(log.movers)
        counted = sum(map(counts, log.movers.values()))
        return Rank(False, counted, counted, moves, len(log.steps) - moves, -int.from_bytes(log.head))

    patch(Log, "rank", property(rank))


def rank_as_the_second_release(patch):
    """Every move in a person's own seat counts, whoever chose it, and whether or not it stands."""
    _rank_by(patch, lambda mover: mover.author == mover.seat.key and not mover.seat.bot)


def count_moves_that_were_taken_back(patch):
    _rank_by(patch, lambda mover: mover.person is not None)


def call_a_bots_move_the_persons(patch):
    chooser = Signing._chooser
    patch(Signing, "_chooser", lambda own, **how: HINT if chooser(own, **how) == HINT else PERSON)


def hide_a_hint(patch):
    patch(Signing, "note_hint", lambda own: None)


def take_back_without_the_absent(patch):
    patch(Requests, "_undone", lambda requests, change: [])
    patch(Log, "can_make", Log.allows)


def agree_to_everything_while_away(patch):
    patch(
        Requests, "_may_go_along", lambda own, asked: own._statuses.own.away or own._statuses.own.unattended
    )


def give_a_seat_away_while_all_are_away(patch):
    agree_to_everything_while_away(patch)


def let_a_watcher_in_unasked(patch):
    patch(Watching, "may_watch", lambda watching, key: True)


# What the referee or the seer says, and a seed in which it does.
PLANTED = {
    send_before_writing: ("before writing it", 0),
    skip_the_author_check: ("not the seat's holder", 142),
    skip_the_digest_check: ("its own digest differs", 16),
    drop_the_relay: ("has not ended alike", 5),
    follow_a_half_signed_chapter: ("never signed", 32),
    forget_the_keys_journal: ("two entries as move", 17),
    keep_no_copy_of_a_branch: ("which it had sent", 0),
    overlook_two_entries: ("has not ended alike", 11),
    never_outbid_a_stale_vote: ("can do nothing", 5),
    rank_as_the_first_release: ("people's moves for one of", 0),
    change_without_answers: ("never agreed to", 8),
    ask_nobody: ("without asking", 4),
    act_before_listening: ("before hearing from anyone", 5),
    give_no_say_to_a_player_without_a_seat: ("can do nothing", 164),
    keep_an_offer_through_a_sleep: ("before hearing from anyone", 6),
    take_a_draw_from_anyone: ("whose part it was not", 345),
    seed_from_the_movers_secret_alone: ("foresaw the draw", 0),
    use_a_secret_in_two_chapters: ("foresaw the draw", 37),
    make_a_movers_secret_from_the_log_alone: ("foresaw the draw", 0),
    make_a_witnesses_secret_from_the_log_alone: ("foresaw the draw", 0),
    skip_the_commitment_check: ("had not committed to", 57),
    rank_as_the_second_release: ("people's moves for one of", 0),
    count_moves_that_were_taken_back: ("people's moves for one of", 1),
    call_a_bots_move_the_persons: ("whether a person chose", 3),
    hide_a_hint: ("took a hint", 8),
    take_back_without_the_absent: ("was taken back, and", 4),
    agree_to_everything_while_away: ("was taken back, and", 103),
    give_a_seat_away_while_all_are_away: ("seat that no person at it", 86),
    let_a_watcher_in_unasked: ("no player had let it in", 1),
    forget_a_resignation: ("has resigned, and is asked to move", 7),
    run_a_clock_fast: ("lost on time after", 16),
    let_a_stand_in_empty_the_bank: ("lost on time after", 98),
}


# These seldom show in a storm of every kind of fault.
ONLY_FAULTS = {
    forget_the_keys_journal: (machines.old_record, links.partition, absences.impatience),
    count_moves_that_were_taken_back: (requests.second_thoughts,),
    forget_a_resignation: (forfeits.resign,),
}


def narrow_the_storm(plant, patch):
    rage = Storm.rage

    def narrowed(storm, seconds):
        storm._kinds = ONLY_FAULTS[plant]
        rage(storm, seconds)

    if plant in ONLY_FAULTS:
        patch(Storm, "rage", narrowed)


@pytest.mark.parametrize("plant", PLANTED, ids=lambda plant: plant.__name__)
def test_a_planted_fault_is_caught(plant, monkeypatch):
    verdict, seed = PLANTED[plant]
    narrow_the_storm(plant, monkeypatch.setattr)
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


def find_seed(plant, verdict, first):
    for seed in (first, *range(500)):
        with pytest.MonkeyPatch.context() as patching:
            narrow_the_storm(plant, patching.setattr)
            plant(patching.setattr)
            if verdict in (simulate(COUNTING, seed).failure or ""):
                return seed
    return None


if __name__ == "__main__":
    for plant, (verdict, seed) in PLANTED.items():
        if (found := find_seed(plant, verdict, seed)) != seed:
            print(f"{plant.__name__}: {found}", flush=True)
