"""Each game in `games/` is between hard bots, with one of scripts/blunders.py after so many moves."""

import multiprocessing
from dataclasses import replace
from pathlib import Path

import pytest

from carcanet.bots import play_out
from carcanet.bots.search.ranked_turns import RankedTurns, rank_turns
from carcanet.coach import review
from carcanet.coach.looks import Examiner
from carcanet.coach.results import percent
from carcanet.coach.reviewing import review_in_steps
from carcanet.coach.turns import outcome_of, states_of
from carcanet.expansions import make_setup
from carcanet.records import read_position
from protocol.wire.position import Deal
from scripts.blunders import position_of

GAMES = sorted(Path(__file__).with_name("games").glob("*.txt"))
EFFORT = 1
# To save time, a game is reviewed only this many moves beyond its blunder.
MOVES_AFTER = 16


def played(levels, expansions=(), tiles=6, seed=b"coach"):
    setup = make_setup(expansions, tiles=tiles)
    return position_of(setup, len(levels), seed, play_out(setup, levels, seed)[1])


@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.stem)
def test_a_planted_blunder_is_named_first(path):
    position, move = read_position(path), int(path.stem.rpartition("-")[2])
    player = position.match().history[move].seat
    steps = review_in_steps(position.at(move + MOVES_AFTER), 50, player)
    found = next(so_far for so_far in steps if so_far.reviewed)
    assert found.mistakes[player][0].move == move
    assert found.mistakes[player][0].why.code != "outlook"


def test_neither_the_order_of_the_unseen_tiles_nor_what_came_next_is_blamed():
    whole = played(["random", "random"], tiles=12)
    worst = review(whole, EFFORT).mistakes[0][0]
    start = whole.at(worst.move)
    turn, drawn = tuple(map(str, worst.played)), set()
    for seed in (b"a", b"b", b"c"):
        other = replace(start, played=replace(start.played, deals=(*start.played.deals, Deal(seed, turn))))
        drawn.add(other.match().game.state.drawn)
        assert review(other, EFFORT).mistakes[0][0] == worst
    assert len(drawn) > 1


@pytest.mark.parametrize(
    ("chance", "points", "is_named"),
    [
        (0, 5000, True),
        (19, 4999, False),
        (20, 2000, True),
        (149, 1999, False),
        (150, 500, True),
        (500, 499, False),
    ],
)
def test_a_turn_is_a_mistake_only_if_it_costs_enough_chance_and_points(monkeypatch, chance, points, is_named):
    def costing_that_much(*arguments):
        turn = rank_turns(*arguments).played._replace(chance=300, lead=0)
        return RankedTurns([turn._replace(chance=300 + chance, lead=points), turn], turn)

    monkeypatch.setattr("carcanet.coach.looks.rank_turns", costing_that_much)
    found = review(played(["random", "random"], tiles=2), EFFORT)
    assert [bool(mistakes) for mistakes in found.mistakes] == [is_named, is_named]


def test_the_better_move_is_no_mistake():
    whole = played(["random", "random"])
    worst = review(whole, EFFORT).mistakes[1][0]
    start = whole.at(worst.move)
    mended = replace(start, played=start.played.after(list(map(str, worst.better))))
    assert worst.move not in [mistake.move for mistake in review(mended, EFFORT).mistakes[1]]


@pytest.mark.parametrize(
    ("players", "expansions"),
    [(6, ["inns", "dragon", "tower", "bridges"]), (3, ["mayor", "flier", "sheep", "messages", "circles"])],
)
def test_every_table_gets_chances_that_add_up_and_better_moves_that_are_legal(players, expansions):
    position = played(["random"] * players, expansions, tiles=10)
    found, states = review(position, EFFORT), states_of(position)
    assert {sum(moment.chances) for moment in found.moments} == {1000}
    winners = [score == max(states[-1].scores) for score in states[-1].scores]
    assert [chance > 0 for chance in found.moments[-1].chances] == winners
    assert any(found.mistakes)
    for player, mistakes in enumerate(found.mistakes):
        assert len(mistakes) <= 3
        for mistake in mistakes:
            made = position.played.moves[mistake.move :][: len(mistake.played)]
            assert (states[mistake.move].decision.player, made) == (player, tuple(map(str, mistake.played)))
            assert mistake.better != mistake.played
            assert mistake.points >= 500
            outcome_of(states[mistake.move], mistake.better)


@pytest.mark.parametrize("moves", [0, 1])
def test_a_game_that_broke_off_in_its_first_turn_has_no_mistakes(moves):
    found = review(played(["random", "random"]).at(moves), EFFORT)
    assert (found.complete, found.mistakes, found.moments[-1].move) == (True, ((), ()), moves)


def test_progress_only_grows_and_the_chosen_player_comes_first():
    steps = list(review_in_steps(played(["random"] * 3, tiles=4), EFFORT, first=2))
    assert [step.percent for step in steps] == sorted(step.percent for step in steps)
    assert (steps[0].moments, steps[-1].percent, steps[-1].reviewed) == (steps[-1].moments, 100, (2, 0, 1))


def test_several_processes_find_what_one_does_and_are_gone_afterwards():
    position, before = played(["random"] * 3, tiles=5), set(multiprocessing.active_children())
    *_, shared = review_in_steps(position, EFFORT, processes=2)
    assert shared == review(position, EFFORT)
    assert set(multiprocessing.active_children()) <= before


def test_a_long_games_chart_and_first_player_come_before_the_rest_of_the_chart(monkeypatch):
    monkeypatch.setattr("carcanet.coach.reviewing._FIRST_MOMENTS", 2)
    steps = list(review_in_steps(played(["random", "random"]), EFFORT, first=1))
    seen = list(dict.fromkeys((len(step.moments), step.reviewed) for step in steps))
    assert seen == [(3, ()), (3, (1,)), (7, (1,)), (7, (1, 0))]


def test_the_better_player_loses_fewer_points_a_turn_and_only_sure_mistakes_are_puzzles():
    found = review(played(["hard", "random"], tiles=14), 20)
    assert 0 <= 3 * found.points_lost[0] < found.points_lost[1]
    assert {(puzzle.player, puzzle.played[0].verb) for puzzle in found.puzzles} == {(1, "tile")}
    assert min(puzzle.points for puzzle in found.puzzles) >= 3000


def test_nobody_is_blamed_for_a_turn_of_which_somebody_else_played_any_part():
    position = played(["random", "random"], tiles=12)
    whole = review(position, EFFORT)
    worst = next(mistake for mistake in whole.mistakes[1] if len(mistake.played) == 2)
    found = review(position, EFFORT, by_others={worst.move + 1})
    assert worst not in found.mistakes[1] + found.puzzles
    assert found.points_lost[1] < whole.points_lost[1]
    assert (found.left_out, found.moments, found.mistakes[0]) == ((0, 1), whole.moments, whole.mistakes[0])
    nothing = review(position, EFFORT, by_others=set(range(position.moves)))
    assert (nothing.mistakes, nothing.points_lost, nothing.complete) == (((), ()), (None, None), True)
    assert (nothing.all_left_out(0), found.all_left_out(1)) == (True, False)


def test_the_dragons_steps_are_not_counted_among_the_turns_left_out():
    setup = make_setup(["dragon"], tiles=40)
    moves = play_out(setup, ["random", "random"], b"hunt")[1]
    verbs = [move.verb for move in moves]
    outline = Examiner(position_of(setup, 2, b"hunt", moves)).outline(set(range(len(moves))))
    assert ("dragon" in verbs, sum(outline.left_out)) == (True, verbs.count("tile"))


def test_only_a_certainty_is_shown_as_one():
    assert [percent(chance) for chance in (0, 1, 746, 999, 1000)] == [0, 1, 75, 99, 100]
