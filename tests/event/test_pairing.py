import random
from collections import Counter
from functools import cache
from itertools import combinations

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from carcanet.event import standings
from carcanet.event.core import acts
from carcanet.event.core.pairing import MAX_START_LEAD
from tests.event.nights import Night


def meetings(state):
    tables = (table for each in state.rounds for table in each.tables)
    return Counter(frozenset(pair) for table in tables for pair in combinations(table.players, 2))


def can_all_meet_afresh(names, met):
    """By trying every way, with None for the bye."""

    @cache
    def pairs_off(left):
        return not left or any(
            frozenset((left[0], other)) not in met and pairs_off(tuple(n for n in left[1:] if n != other))
            for other in left[1:]
        )

    return pairs_off((*names, None) if len(names) % 2 else tuple(names))


@settings(max_examples=40)
@given(st.integers(3, 64), st.integers(1, 7), st.integers(0, 2**32), st.booleans())
@example(3, 2, 0, False)
@example(64, 7, 0, False)
@example(8, 7, 0, True)
@example(9, 7, 1, True)
def test_swiss_repeats_no_meeting_or_bye_that_it_can_avoid_and_shares_the_starts(
    count, rounds, seed, unsteady
):
    dice, night, met = random.Random(seed), Night(count, seed, rounds=min(rounds, count - 1)), set()
    while not night.state.over:
        before = {row.name: row for row in standings(night.state)}
        tables = night.pair()
        now = {frozenset((*table.players, None)[:2]) for table in tables}
        assert not (now & met and can_all_meet_afresh(night.state.present, met))
        met |= now
        assert sum(table.is_bye for table in tables) == len(night.state.present) % 2
        for table in night.state.playing:
            assert before[table.players[0]].starts <= before[table.players[1]].starts
        night.finish_round(lambda name: dice.randrange(5))
        if unsteady and not night.state.over and len(night.state.present) > 3:
            late = acts.Entered(f"Late {len(night.state.rounds)}", None)
            night.write(dice.choice([late, acts.Left(dice.choice(night.state.present), False)]))
    if not unsteady:
        assert all(abs(2 * row.starts - row.games) <= MAX_START_LEAD for row in standings(night.state))


@pytest.mark.parametrize("count", [5, 6])
def test_a_small_field_is_never_paired_into_a_corner(count):
    for seed in range(15):
        dice, night = random.Random(seed), Night(count, seed, rounds=count - 1)
        while not night.state.over:
            night.pair()
            night.finish_round(lambda name, dice=dice: dice.randrange(50))
        assert max(meetings(night.state).values()) == 1
        assert max(row.byes for row in standings(night.state)) <= 1


def test_neighbours_in_rank_meet_and_the_bye_goes_to_the_lowest_without_one():
    night = Night("ABCDEFG", rounds=3)
    night.play(AB=(40, 10), CD=(30, 10), EF=(20, 10), G=())
    assert [set(table.players) for table in night.pair()] == [{"A", "C"}, {"E", "G"}, {"F", "D"}, {"B"}]


def test_the_first_round_is_by_lot_and_the_same_for_whoever_pairs_it():
    firsts = [[table.players for table in Night(8, seed).pair()] for seed in (1, 1, 2)]
    assert firsts[0] == firsts[1] != firsts[2]


@pytest.mark.parametrize("count", [2, 3, 4, 7, 12])
def test_in_a_round_robin_all_meet_once(count):
    night = Night(count, system="round-robin")
    while not night.state.over:
        night.pair()
        night.finish_round(len)
    assert list(meetings(night.state).values()) == [1] * (count * (count - 1) // 2)
    for row in standings(night.state):
        assert row.byes == count % 2
        assert abs(2 * row.starts - row.games) <= MAX_START_LEAD


def test_a_round_robin_takes_a_latecomer_and_loses_a_leaver():
    night = Night("ABCD", system="round-robin")
    night.pair()
    night.finish_round(ord)
    night.write(acts.Left("A", False))
    assert sorted(len(table.players) for table in night.pair()) == [1, 2]
    night.finish_round(ord)
    night.write(acts.Entered("E", None))
    assert {name for table in night.pair() for name in table.players} == set("BCDE")


def test_a_round_robin_grows_for_a_latecomer():
    night = Night("ABCD", system="round-robin")
    while not night.state.over:
        night.pair()
        night.finish_round(ord)
        if len(night.state.rounds) == 1:
            night.write(acts.Entered("E", None))
    assert list(meetings(night.state).values()) == [1] * 10


@pytest.mark.parametrize(
    ("count", "size", "sizes"),
    [(16, 4, [4] * 4), (9, 4, [3] * 3), (7, 3, [3, 2, 2]), (7, 6, [4, 3]), (2, 5, [2])],
)
def test_larger_tables_are_even_in_size(count, size, sizes):
    assert [len(table.players) for table in Night(count, table_size=size).pair()] == sizes


@pytest.mark.parametrize("seed", range(4))
def test_larger_tables_meet_new_faces(seed):
    dice, night = random.Random(seed), Night(20, seed, table_size=4, rounds=3)
    while not night.state.over:
        night.pair()
        night.finish_round(lambda name: dice.randrange(50))
    assert max(meetings(night.state).values()) == 1


def ranked_night(count, **choices):
    """After one round, in which A has done best, then B, and so on."""
    names = "ABCDEFGHIJKL"[:count]
    night = Night(names, rounds=1, **choices)
    night.play(**{names[at] + names[~at]: (50 - at, 0) for at in range(count // 2)})
    return night


def test_in_the_knock_out_the_best_meets_the_worst_starts_and_wins_a_tie():
    night = ranked_night(10, cut=8)
    assert ["".join(table.players) for table in night.pair()] == ["AH", "BG", "CF", "DE"]
    night.finish_round(lambda name: int(name == "H"))
    assert ["".join(table.players) for table in night.pair()] == ["DH", "BC"]
    night.finish_round(lambda name: int(name == "H"))
    assert ["".join(table.players) for table in night.pair()] == ["BH"]
    night.finish_round(lambda name: int(name == "H"))
    assert night.state.over
    assert "".join(row.name for row in standings(night.state)) == "HBCDAEFGIJ"


def test_an_uneven_cut_gives_the_best_a_bye_and_larger_tables_have_one_final():
    assert ["".join(table.players) for table in ranked_night(8, cut=6).pair()] == ["A", "B", "CF", "DE"]
    night = ranked_night(8, cut=4, table_size=4)
    assert [table.players for table in night.pair()] == [tuple("ABCD")]
    night.score(1, 10, 30, 20, 40)
    assert night.state.over
    assert "".join(row.name for row in standings(night.state)[:5]) == "DBCAE"


def test_whoever_leaves_the_knock_out_makes_way():
    night = ranked_night(6, cut=4)
    night.write(acts.Left("B", False))
    assert ["".join(table.players) for table in night.pair()] == ["AE", "CD"]
    night.write(acts.NoShow(("A",)))
    night.score(2, 1, 2)
    night.write(acts.Left("D", True))
    assert night.state.over
    assert [row.name for row in standings(night.state)[:2]] == ["E", "D"]
