"""Draws that were made come again, after a take-back and in a game carried on. The others stay sealed."""

from dataclasses import replace

import pytest

from protocol.wire.messages import AddSeat
from tests.protocol.standin import SEALED_RULES, Network
from tests.protocol.steps import assert_one_game, go_on_without, heal, in_order, moves, restart, take_back


@pytest.fixture(params=[SEALED_RULES, replace(SEALED_RULES, copy=None)], ids=["copied", "replayed"])
def net(request):
    return Network(rules=request.param)


def cards(net, count, move="1"):
    """The seed of the card that each of so many moves draws."""
    found = []
    for _ in range(count):
        mover = net.mover()
        moves(net, move)
        found.append(mover.log.match.seed)
    return found


def test_after_a_take_back_the_same_cards_come_with_no_secret_given_and_then_new_ones(net):
    first, second = in_order(net.game(2, goal=90))
    known = cards(net, 13)
    take_back(net, first, 10, second)
    assert first.log.match.seed == known[9]
    second = restart(net, second)
    length = len(first.log)
    assert cards(net, 3) == known[10:]
    assert [step.secret for step in second.log.steps[length - 1 :]] == [None] * 3
    assert cards(net, 1)[0] not in known
    assert_one_game(net)


def test_a_die_neither_uses_up_a_known_card_nor_is_foretold_by_it(net):
    first, second = in_order(net.game(2))
    known = cards(net, 2)
    take_back(net, first, 0, second)
    first.play("3")
    assert first.log.next_author == second.key
    assert first.log.match.to_draw == ("die", "card")
    net.settle()
    assert [first.log.match.seed, *cards(net, 1)] == known
    (die,) = (seed for kind, seed in second.log.so_far.draws if kind == "die")
    assert die not in known


def test_what_was_drawn_and_taken_back_in_a_players_absence_does_not_come_again(net):
    first, second = in_order(net.game(2, goal=90))
    seen_by_both = cards(net, 2)
    take_back(net, first, 0, second)
    go_on_without(net, [first], second)
    # So that only the first moves.
    net.members.remove(second)
    peeked = cards(net, 5)
    assert peeked[:2] == seen_by_both
    take_back(net, first, 0)
    net.members.append(second)
    heal(net)
    assert second.key in first.log.holders
    again = cards(net, 5)
    assert (again[:2], set(again[2:]) & set(peeked)) == (seen_by_both, set())
    assert_one_game(net)


@pytest.mark.parametrize("shuffled", [False, True])
def test_a_game_carried_on_has_the_same_cards_unless_it_is_shuffled(net, shuffled):
    ann, _ = net.game(2)
    known = cards(net, 6)
    later = Network("later", net.rules)
    host = later.add("Ann")
    lobby = host.host("Again", {"goal": 30}, position=ann.log.position.at(2))
    lobby.request(AddSeat("Ann", None))
    lobby.set_shuffled(shuffled)
    guest = later.join("Bob", host)
    host.start()
    later.wait(1)
    assert (guest.log.moves, guest.log.match.seed) == (2, known[1])
    drawn = cards(later, 6)
    assert [seed for seed in drawn if seed in known] == ([] if shuffled else known[2:])
    assert (drawn[:4] == known[2:]) != shuffled
    assert guest.log.position.match(net.rules, {"goal": 30}).digest() == host.log.match.digest()
    take_back(later, *(pair := in_order([host, guest]))[:1], 2, pair[1])
    assert cards(later, 6) == drawn


def test_two_games_carried_on_from_one_position_part_where_its_draws_end(net):
    ann, _ = net.game(2)
    net.play(3)
    futures = []
    for salt in ("one", "other"):
        later = Network(salt, net.rules)
        host = later.add("Ann")
        host.host("Again", {"goal": 30}, position=ann.log.position).request(AddSeat("Ann", None))
        later.join("Bob", host)
        host.start()
        later.wait(1)
        futures += cards(later, 4)
    assert len({*futures, *cards(net, 4)}) == 12
