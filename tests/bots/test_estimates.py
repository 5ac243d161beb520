"""The judge's short cuts come to the same as judging a whole position afresh."""

import pytest

from carcanet.bots.judging.judge import Judge, Position
from carcanet.engine import Generator
from carcanet.engine.base_game import lay_tile
from carcanet.expansions import make_setup, new_state


def _decisions(setup, players):
    """The states of a random game, with few enough fairies that followers get placed."""
    state, generator = new_state(setup, players), Generator(5)
    while (decision := state.decision) is not None:
        if decision.player is None:
            state.roll(generator)
        else:
            move = generator.choice([move for move in decision.moves if move.verb != "fairy"])
            yield state, move
            state.apply(move)


@pytest.mark.parametrize(("names", "players"), [([], 2), (["inns"], 5)])
def test_an_estimated_tile_is_judged_as_a_laid_one(names, players):
    compared = 0
    for state, _ in _decisions(make_setup(names), players):
        if state.decision.kind == "tile":
            judge = Judge(state)
            bare = Position(judge.rater, state, bare=True)
            for way in state.decision.moves[::30]:
                after = state.copy()
                lay_tile(after, state.drawn, way)
                assert bare.estimate(way, state.drawn).sums == Position(judge.rater, after, bare=True).sums
                compared += 1
    assert compared > 80


def test_both_short_cuts_hold_as_barns_are_built_and_joined():
    # An estimate does not see a shield add to a mayor's strength.
    state, generator = new_state(make_setup(["mayor"], "house", {"mayor.mayor": "off"}), 4), Generator(1)
    most_barns = farmers_sent_home = 0
    while (decision := state.decision) is not None:
        if decision.player is None:
            state.roll(generator)
            continue
        judge, before = Judge(state), state.copy()
        state.apply(move := generator.choice(_best_for_barns(state)))
        fresh = Position(judge.rater, state)
        assert judge.later(state).sums == fresh.sums
        if move.verb == "tile":
            estimate = Position(judge.rater, before, bare=True).estimate(move, before.drawn)
            lay_tile(laid := before.copy(), before.drawn, move)
            assert estimate.sums == Position(judge.rater, laid, bare=True).sums
        fields = [profile for profile in fresh.layout.profiles.values() if profile.keepers]
        most_barns = max([most_barns, *(len(field.keepers) for field in fields)])
        farmers_sent_home += any(field.holders for field in fields)
    assert most_barns > 1
    assert farmers_sent_home


def _best_for_barns(state):
    moves = state.decision.moves
    if state.decision.kind != "tile":
        return [move for move in moves if move.what == "barn"] or moves
    open_land = {move: sum(map(state.board.frontier[move.cell].count, "FR")) for move in moves}
    return [move for move in moves if open_land[move] == max(open_land.values())]


def test_a_later_position_is_judged_as_if_the_earlier_were_unknown():
    kinds = set()
    for state, move in _decisions(make_setup(["grand"], tiles=45), 3):
        judge = Judge(state)
        # The second is judged from the first, where they share their last tile.
        for tried in (state.decision.moves[-1], move):
            after = state.copy()
            after.apply(tried)
            assert judge.later(after).values == Position(judge.rater, after).values
        kinds.add(state.decision.kind)
    assert len(kinds) > 8
