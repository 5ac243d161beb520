"""The race among turns, and the ending."""

from statistics import fmean

import pytest

from carcanet.bots import choose
from carcanet.bots.judging.judge import Judge
from carcanet.bots.search.candidates import Breadth, candidates
from carcanet.bots.search.ending import is_ending, played_out
from carcanet.bots.search.next_tiles import search_next_tiles
from carcanet.bots.search.ranked_turns import rank_turns
from carcanet.engine import Generator
from carcanet.expansions import make_setup, new_game
from tests.scene import Scene


def _about_to_lay(left, tiles=None):
    game = new_game(make_setup(tiles=tiles), 2, b"search")
    while game.decision.kind != "tile" or game.state.tiles_left > left:
        game.apply(choose("easy", game.state, b""))
    return game.state


def _searched(state, breadth, race=0):
    judge = Judge(state)
    return judge, search_next_tiles(judge, state, candidates(judge, state, breadth), 8000, Generator(1), race)


def test_a_race_drops_turns_and_keeps_the_best():
    state, wide = _about_to_lay(55), Breadth(ways=8, actions=2, turns=8, margin=9000)
    (judge, every), (_, raced) = _searched(state, wide), _searched(state, wide, race=1000)
    best = max(every, key=lambda outlook: outlook.standing.merit(judge.teams, state.active))
    assert best.option.moves in [outlook.option.moves for outlook in raced]
    assert len(raced) < len(every) == 8


def _true_lead(state, me):
    """Over every move and every order of the tiles, if both play for points."""
    if (decision := state.decision) is None:
        return state.scores[me] - state.scores[1 - me]
    leads = []
    for move in decision.moves:
        after = state.copy()
        after.apply(move)
        leads.append(_true_lead(after, me))
    if decision.player is None:
        return fmean(leads, decision.weights)
    return max(leads) if decision.player == me else min(leads)


def test_the_last_two_tiles_are_seen_as_trying_every_move_sees_them():
    # It is so far ahead that only points count.
    state = Scene(pieces="follower 0,0:0 p0", deck="FCFC.1 CFFF CCCC").draw("FCFC.1").state
    state.scores[0] = 500
    judge, outlooks = _searched(state, Breadth(ways=2, actions=1, turns=2, margin=9000))
    deeper = played_out(judge, outlooks, 0, Generator(1))
    leads = [judge.teams.lead(outlook.standing.values, 0) / 1000 for outlook in deeper]
    assert leads == pytest.approx([_true_lead(outlook.option.state, 0) for outlook in deeper], abs=0.01)


def test_no_opinion_is_added_to_what_the_last_tile_is_seen_to_bring():
    state = Scene(pieces="follower 0,0:0 p0", deck="FCFC.1 CFFF").draw("FCFC.1").state
    for turn in rank_turns(state, 1000).turns:
        assert turn.lead / 1000 == pytest.approx(_true_lead(turn.state, 0), abs=0.01)


def test_a_short_game_has_an_ending_though_most_tiles_are_unseen():
    early, late = _about_to_lay(8, tiles=16), _about_to_lay(3, tiles=16)
    assert (is_ending(Judge(early), early), is_ending(Judge(late), late)) == (False, True)
    assert len(late.deck.unseen) > 20
    judge, outlooks = _searched(late, Breadth(ways=2, actions=1, turns=2, margin=9000))
    before = {outlook.option.moves: outlook.standing for outlook in outlooks}
    for option, standing, _ in played_out(judge, outlooks, late.active, Generator(1)):
        assert standing != before[option.moves]
        # The few tiles that were played out bring no luck of their own.
        assert standing.values == pytest.approx(before[option.moves].values, abs=2500)
