"""How a draw's seed is made, and what a peer that cheats or fails in the middle of that can do."""

from copy import deepcopy
from dataclasses import replace

import pytest

from protocol import limits
from protocol.peer import Phase
from protocol.replication.sealing import Part
from protocol.wire.entries import Draw, Entry
from protocol.wire.messages import AddSeat, Lobby
from tests.protocol.standin import RULES, SEALED_RULES, Network
from tests.protocol.steps import assert_one_game, in_order, moves, next_chapter, offer


@pytest.fixture
def net():
    return Network(rules=SEALED_RULES)


@pytest.fixture
def table(net):
    """The mover of move 4, its witness and a third. Each has committed to its next secret."""
    members = in_order(net.game(3))
    net.play(3)
    return members


def parts(log, start=0):
    """Who signed each step, and what it holds."""
    return [
        (
            log.signers[step.hash],
            *(name for name in ("move", "secret", "commitment") if getattr(step, name, None)),
        )
        for step in log.steps[start:]
    ]


def test_the_first_draw_of_a_chapter_has_three_parts_and_the_next_has_two(net):
    mover, witness, third = in_order(net.game(3))
    net.play(1)
    reveal = (witness.key, "secret", "commitment")
    assert parts(third.log) == [
        (mover.key, "move"),
        (witness.key, "commitment"),
        (mover.key, "secret"),
        reveal,
    ]
    net.play(2)
    moves(net, "2", "3")
    assert parts(third.log, 12) == [(mover.key, "move"), (mover.key, "move", "secret"), reveal]
    assert [kind for kind, _ in third.log.so_far.draws] == ["card"] * 4 + ["die", "card"]
    assert len({seed for _, seed in third.log.so_far.draws}) == 6
    assert mover.log.match.seed == witness.log.match.seed == third.log.so_far.draws[-1][1]
    assert_one_game(net)


def test_a_new_chapter_begins_with_a_new_commitment(net, table):
    mover, witness, third = table
    offer([third], third)
    net.wait(2)
    start = len(mover.log.steps)
    net.play(1)
    assert parts(mover.log, start)[:2] == [(mover.key, "move"), (witness.key, "commitment")]
    commitments = [step.commitment for step in mover.log.steps if getattr(step, "commitment", None)]
    assert len(set(commitments)) == len(commitments) == 8


def test_the_witness_is_never_another_seat_of_the_movers(net):
    ann, bob = net.lobby(2)
    ann.lobby.request(AddSeat("Hot seat", None))
    ann.start()
    net.wait(1)
    net.play(3)
    witnesses = [part[0] for part in parts(ann.log) if part[1:] == ("secret", "commitment")]
    assert witnesses == [{ann.key: bob.key, bob.key: ann.key}[author] for author in ann.log.authors]
    assert sorted(witnesses) == sorted([ann.key, bob.key, bob.key])


def test_the_seed_depends_on_both_secrets(net, table):
    log = table[0].log

    def drawn(movers, witnesses):
        twin = log.up_to(log.head)
        twin.append_unchecked(Entry(b"", 0, 0, b"", "1", b"", b"", secret=movers * 32))
        twin.try_out(Draw(b"", 0, 0, b"", witnesses * 32, bytes(32), b"", b""))
        return twin.match.seed

    assert len({drawn(b"a", b"b"), drawn(b"a", b"c"), drawn(b"c", b"b"), drawn(b"a", b"b")}) == 3


def test_nobody_may_move_and_nothing_is_drawn_until_the_witness_has_answered(net, table):
    mover, witness, _ = table
    before = list(mover.log.so_far.draws)
    mover.play("1")
    assert (mover.log.so_far.draws, mover.log.next_author, mover.log.decider) == (before, witness.key, None)
    twin = mover.log.up_to(mover.log.head)
    with pytest.raises(ValueError, match="not this peer's turn"):
        twin.sign(witness.identity, "1")


def test_a_draw_waits_for_no_break(net, table):
    mover, witness, _ = table
    witness.sync.talk.set_break(True)
    mover.play("1")
    net.settle()
    assert (mover.log.draw_due, len(mover.log.so_far.draws)) == (None, 5)


def with_its_digest(log, step):
    """So that only what else is wrong gives it away."""
    (twin := log.up_to(step.previous)).try_out(step)
    return replace(step, digest=twin.match.digest())


# From the true answer and all secrets before it: who signs what, and the words that refuse it.
LIES = {
    "wrong secret": (1, lambda true, old: replace(true, secret=bytes(32)), "other than the one committed to"),
    "its last secret again": (1, lambda true, old: replace(true, secret=old[1]), "served for a draw already"),
    "the mover's secret": (1, lambda true, old: replace(true, secret=old[-1]), "served for a draw already"),
    "no secret": (1, lambda true, old: replace(true, secret=None), "not the one due"),
    "no commitment": (1, lambda true, old: replace(true, commitment=None), "not the one due"),
    "another move's": (1, lambda true, old: replace(true, number=5), "does not follow"),
    "from the mover": (0, lambda true, old: true, "not signed by the peer whose part is due"),
    "from a third peer": (2, lambda true, old: true, "not signed by the peer whose part is due"),
}


@pytest.mark.parametrize("lie", LIES)
def test_a_false_answer_costs_only_its_link(net, table, lie):
    mover, witness, third = table
    signer, forge, words = LIES[lie]
    liar, victim = table[signer], third if signer == 0 else mover
    witness.tamper = lambda sent: None if isinstance(sent, Draw) and sent in witness.log.steps else sent
    mover.play("1")
    net.settle()
    links = victim.links.admitted()
    *old, _ = (step.secret for step in witness.log.steps if step.secret)
    true, head = witness.log.steps[-1], victim.log.head
    liar.tell(victim, liar.signed(with_its_digest(witness.log, forge(true, old))))
    net.settle()
    (problem,) = victim.problems
    assert (problem.code, problem.params["who"], victim.log.head) == ("bad-message", liar.name, head)
    assert words in problem.sentence
    assert [link.key for link in links if link.id not in victim.links.all] == [liar.key]
    witness.withhold()
    assert_one_game(net)
    assert true in victim.log.steps


def test_a_mover_cannot_give_a_secret_again(net, table):
    mover, witness, _ = table
    used = next(step.secret for step in mover.log.steps if step.secret)
    mover.tell(witness, mover.signed(with_its_digest(mover.log, mover.entry("1", secret=used))))
    net.settle()
    assert "served for a draw already" in witness.problems[0].sentence
    assert witness.log.moves == 3
    assert_one_game(net)


def test_a_draw_is_no_move_and_a_move_is_no_draw(net, table):
    mover, witness, third = table
    log = third.log
    mover.tell(third, mover.signed(Draw(log.terms.game, 0, 3, log.head, bytes(32), None, bytes(32), b"")))
    witness.withhold(Draw)
    mover.play("1")
    net.wait(2)
    witness.tell(third, third.entry("1", signer=witness))
    net.settle()
    assert [found.params["detail"] for found in third.problems] == [
        "a draw where none is due",
        "a move in place of a draw",
    ]


def test_a_draw_that_leads_elsewhere_stops_the_game_like_a_move(net, table):
    mover, witness, _ = table
    mover.play("1")
    mover.log.match.total += 1
    net.wait(1)
    for member in table:
        assert (member.failure.code, member.failure.params) == (
            "desync",
            {"number": 4, "who": mover.name, "author": witness.name},
        )


@pytest.mark.parametrize(("holder", "part"), [(1, Part.COMMITMENT), (0, Part.MOVERS_SECRET)], ids=str)
def test_whoever_holds_back_an_early_part_is_the_one_waited_for(net, holder, part):
    members = in_order(net.game(3))
    members[holder].withhold(Draw)
    net.play(1)
    net.wait(limits.DRAW_SECONDS + 1)
    third = members[2]
    assert third.log.draw_due == (part, members[holder].key, False)
    assert (third.codes, list(third.absent)) == (["draw-withheld"], [members[holder].key])


def test_a_witness_who_holds_back_is_named_and_can_be_given_a_bot(net, table):
    mover, witness, third = table
    witness.withhold(Draw)
    net.play(1)
    net.wait(limits.DRAW_SECONDS - 1)
    assert (mover.log.next_author, mover.absent, mover.codes) == (witness.key, {}, [])
    net.wait(2)
    for member in (mover, third):
        assert [(found.code, found.params) for found in member.problems] == [
            ("draw-withheld", {"who": witness.name})
        ]
        assert list(member.absent) == [witness.key]
    offer([mover, third], witness)
    net.wait(1)
    assert (mover.log.draw_due, len(mover.log.so_far.draws)) == (None, 5)
    assert mover.log.steps[12 + 1].proposal.signers == tuple(
        at for at, key in enumerate(mover.terms.keys) if key != witness.key
    )


def drawn_despite_a_kill(victim, deliveries, warm, *, torn=False):
    net = Network(rules=SEALED_RULES)
    members = in_order(net.game(3))
    net.play(3 * warm)
    members[0].play("3")
    for _ in range(deliveries):
        for end in net.ready()[:1]:
            net.deliver(end)
    if victim is not None:
        # Whatever it had yet to send is lost with it.
        members[victim].withhold(object)
        net.ready()
        net.kill(members[victim])
        net.wait(2)
        net.revive(members[victim], keep=-1 if torn and len(members[victim].disk) > 1 else None)
    net.wait(6)
    (draws,) = {tuple(member.log.so_far.draws) for member in net.members}
    assert ([member.problems for member in net.members], len(draws)) == ([[]] * 3, 3 + 3 * warm)
    return draws


@pytest.mark.parametrize("torn", [False, True], ids=["whole", "last step lost"])
@pytest.mark.parametrize("warm", [False, True], ids=["first draw", "later draw"])
def test_a_witness_killed_at_any_point_of_a_draw_resumes_and_the_same_is_drawn(warm, torn):
    expected = drawn_despite_a_kill(None, 0, warm)
    for deliveries in range(4 if warm else 8):
        assert drawn_despite_a_kill(1, deliveries, warm, torn=torn) == expected


@pytest.mark.parametrize("warm", [False, True], ids=["first draw", "later draw"])
def test_a_mover_killed_at_any_point_of_a_draw_gives_no_second_secret(warm):
    for deliveries in range(3 if warm else 7):
        drawn_despite_a_kill(0, deliveries, warm, torn=True)


def test_an_absent_witness_is_waited_for_and_nobody_stands_in_until_a_takeover(net, table):
    mover, witness, third = table
    net.kill(witness)
    net.play(1)
    net.wait(30)
    assert (third.log.draw_due.author, list(third.absent), third.codes) == (witness.key, [witness.key], [])
    offer([mover, third], witness)
    net.wait(2)
    assert parts(mover.log, 14) == [
        (third.key, "commitment"),
        (mover.key, "secret"),
        (third.key, "secret", "commitment"),
    ]
    assert mover.log.steps[15].secret != mover.log.entries[3].secret
    net.revive(witness)
    assert_one_game(net)


def test_a_witness_whose_answer_reached_nobody_is_told_that_it_was_drawn_again(net, table):
    mover, witness, third = table
    witness.withhold(Draw)
    net.play(1)
    seen = witness.log.match.seed
    net.kill(witness)
    net.wait(1)
    offer([mover, third], witness)
    net.wait(2)
    witness = net.revive(witness)
    net.wait(4)
    assert witness.log.match.seed == mover.log.match.seed != seen
    assert witness.codes == ["draw-set-aside", "taken-for-absent"]
    assert witness.problems[1].params == {
        "who": mover.terms.names_of(*(key for key in mover.terms.keys if key != witness.key)),
        "number": 4,
    }


def test_a_witness_cannot_have_a_draw_made_again_by_signing_a_chapter(net, table):
    mover, witness, third = table
    witness.withhold(Draw)
    net.play(1)
    witness.tell(third, next_chapter(third.log, table))
    net.settle()
    assert ("owes its part of a draw" in third.problems[0].sentence, third.log.chapter) == (True, 0)
    mover.tell(third, next_chapter(third.log, [mover, third]))
    net.settle()
    assert third.log.chapter == 1


def test_nobody_votes_while_a_peer_that_is_here_owes_its_part(net, table):
    mover, witness, third = table
    witness.withhold(Draw)
    net.play(1)
    offer([third], third)
    net.wait(2)
    assert not any(vote.player == mover.sync.presence.me for vote in mover.sync.votes())
    witness.withhold()
    net.wait(8)
    assert (third.key in mover.log.holders, len(mover.log.so_far.draws), mover.codes) == (False, 5, [])


def alone(net, **terms):
    ann = net.add("Ann")
    lobby = ann.host("Test", {"goal": 30}, **terms)
    for name in ("Ann", "Hot seat"):
        lobby.request(AddSeat(name, None))
    ann.start()
    net.wait(1)
    return ann


def test_a_copy_of_a_sole_holders_disk_foretells_nothing(net):
    ann = alone(net)
    net.play(2)
    assert parts(ann.log) == [(ann.key, "move", "secret")] * 2
    net.kill(ann)
    disk, futures = ann.store, []
    for _ in range(2):
        ann.store = deepcopy(disk)
        copy = net.revive(ann)
        net.play(5)
        assert copy.log.so_far.draws[:3] == ann.log.so_far.draws
        futures.append(set(copy.log.so_far.draws[3:]))
        net.kill(copy)
    assert ([len(future) for future in futures], futures[0] & futures[1]) == ([5, 5], set())


def test_a_sole_holder_cannot_draw_again_by_losing_the_end_of_its_record(net):
    ann = alone(net)
    net.play(3)
    net.kill(ann)
    assert net.revive(ann, keep=2).log.so_far.draws == ann.log.so_far.draws


def test_a_fixed_seed_gives_the_same_draws_whatever_the_entropy():
    def draws(salt, seed):
        ann = alone(net := Network(salt, SEALED_RULES), fixed_seed=seed)
        net.play()
        assert (ann.phase, ann.terms.sealed, {part[1:] for part in parts(ann.log)}) == (
            Phase.OVER,
            False,
            {("move",)},
        )
        return ann.log.so_far.draws

    assert draws(1, b"seed") == draws(2, b"seed")
    assert set(draws(1, b"seed")).isdisjoint(draws(1, b"other"))


def test_a_game_without_the_hooks_is_seeded_as_it_always_was():
    net = Network(rules=RULES)
    ann, *_ = net.game(3)
    net.play()
    assert (ann.terms.sealed, {part[1:] for part in parts(ann.log)}) == (False, {("move",)})
    # As protocol 1 had it.
    assert ann.log.match.digest().hex()[:16] == "114ac10f18aa0f6f"


def test_a_host_cannot_unseal_a_game(net):
    ann, bob = net.lobby(2)
    ann.tell(bob, Lobby(replace(ann.terms, sealed=False), 4, True))
    net.settle()
    assert "not sealed" in bob.failure.sentence


def test_one_hook_is_not_enough():
    with pytest.raises(ValueError, match="need both"):
        replace(SEALED_RULES, draw=None)


def test_chance_that_never_ends_is_an_error_and_no_hang():
    with pytest.raises(RuntimeError, match="still pending"):
        alone(Network(rules=replace(SEALED_RULES, draw=lambda match, seed: None)))
