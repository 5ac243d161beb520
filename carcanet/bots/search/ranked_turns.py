"""Whole turns, each with what it is worth: for a coach, or anybody who wants more than the best move."""

from collections.abc import Sequence
from typing import NamedTuple

from carcanet.bots.advice import adviser
from carcanet.bots.judging.chances import chances_from
from carcanet.bots.judging.judge import Judge
from carcanet.bots.search.candidates import Breadth, candidates, reconsidered
from carcanet.bots.search.collector import collector_paused
from carcanet.bots.search.forecasts import CERTAIN
from carcanet.bots.search.next_tiles import search_next_tiles
from carcanet.bots.search.options import Option, lookahead
from carcanet.bots.search.picks import after_picking
from carcanet.bots.weights import ONE
from carcanet.engine import Decision, Generator, Move, State
from carcanet.engine.base_game import LAY_TILE

# One more turn is searched for every _STEPS_PER_TURN steps of effort, within these limits.
_STEPS_PER_TURN, _FEWEST_TURNS, _MOST_TURNS = 400, 3, 10
_MARGIN = 4 * ONE


class Turn(NamedTuple):
    moves: tuple[Move, ...]
    """The player's answers in a row, up to the next draw, roll or decision of somebody else."""
    lead: int
    """By how much the player can expect to win, in thousandths of a point."""
    chance: int
    """The player's chance of winning, in thousandths."""
    state: State
    """Just after `moves`."""


class RankedTurns(NamedTuple):
    turns: list[Turn]
    """The best first. The turn that was played is among them."""
    played: Turn | None


@collector_paused()
def rank_turns(state: State, steps: int, played: Sequence[Move] = ()) -> RankedTurns:
    """The best few turns from a player's decision, and the one that begins `played`, all judged alike.

    Each is valued after the rest of the tile, with no luck in it. `played` may run on beyond the turn. A step
    is one tile laid and judged. The same arguments give the same answer.
    """
    decision = state.decision
    if decision is None or decision.player is None:
        raise ValueError("no player has a decision to make")
    if state.rules.decisions[decision.kind].picks_tile:
        return _rank_picks(state, decision, steps, played)
    me, judge = decision.player, Judge(state)
    if decision.kind in adviser(state.rules).decides:
        return _rank_answers(judge, state, decision, played)
    count = min(_MOST_TURNS, _FEWEST_TURNS + steps // _STEPS_PER_TURN)
    each = 1 if steps < _STEPS_PER_TURN else 2
    options = candidates(judge, state, Breadth(count, each, count, _MARGIN, each), also=played[:1])
    if played:
        start = own_part(state, played)[0]
        (then,) = lookahead(judge).continuations(state, start, me)
        options.insert(0, Option(start[0], then.value, then.state, then.moves, then.by_chance))
    distinct: dict[tuple[Move, ...], tuple[Option, State]] = {}
    for option in options:
        moves, after = own_part(state, option.moves)
        distinct.setdefault(moves, (option, after))
    options = reconsidered(judge, [option for option, _ in distinct.values()], me)
    standings = [one.standing for one in search_next_tiles(judge, state, options, steps, Generator(0))]
    turns = [
        Turn(moves, judge.teams.lead(values, me), chances[me] * ONE // CERTAIN, after)
        for (moves, (_, after)), (values, chances) in zip(distinct.items(), standings, strict=True)
    ]
    return _ranked(turns, turns[0] if played else None)


def own_part(before: State, moves: Sequence[Move]) -> tuple[tuple[Move, ...], State]:
    """As many of the moves as make one player's turn, and the state after them."""
    assert before.decision is not None
    state, count, me = before.copy(), 0, before.decision.player
    decides, kinds = adviser(state.rules).decides, state.rules.decisions
    goes_on = True
    while goes_on and count < len(moves) and (decision := state.decision) is not None:
        state.apply(moves[count])
        count += 1
        if (then := state.decision) is None or then.player != me or decision.kind in decides:
            goes_on = False
        elif kinds[decision.kind].picks_tile:
            goes_on = then.kind == LAY_TILE.name and state.drawn is state.rules.designs[moves[0].what]
        else:
            goes_on = not (then.kind in decides or kinds[then.kind].lays_tile)
    return tuple(moves[:count]), state


def _ranked(turns: list[Turn], played: Turn | None) -> RankedTurns:
    return RankedTurns(sorted(turns, key=lambda turn: (-turn.chance, -turn.lead)), played)


def _rank_picks(state: State, decision: Decision, steps: int, played: Sequence[Move]) -> RankedTurns:
    """Each tile that could be picked, with the turns that it allows."""
    own, turns = own_part(state, played)[0], dict[tuple[Move, ...], Turn]()
    as_played = None
    for pick in decision.moves:
        rest = own[1:] if own[:1] == (pick,) else ()
        laying = after_picking(state, pick)
        ranked = (
            rank_turns(laying, steps, rest)
            if laying
            else _rank_answers(Judge(state), state, decision, [pick])
        )
        for turn in ranked.turns:
            # Where something comes between the pick and its tile, the pick is a turn by itself.
            moves, after = own_part(state, [pick, *turn.moves])
            turns.setdefault(moves, turn._replace(moves=moves, state=after))
            if own[:1] == (pick,) and turn is (ranked.played or ranked.turns[0]):
                as_played = turns[moves]
    return _ranked([*turns.values()], as_played)


def _rank_answers(judge: Judge, state: State, decision: Decision, played: Sequence[Move]) -> RankedTurns:
    """Looking ahead cannot tell these moves apart. Unless they are appraised, none costs anything."""
    advice, me, losses = adviser(state.rules), decision.player, dict.fromkeys(played[:1], 0)
    assert me is not None
    if appraise := advice.appraises.get(decision.kind):
        gains = appraise(state).gains
        best = max(gains, key=gains.__getitem__)
        losses = {move: gains[best] - gains[move] for move in (*played[:1], best)}
    turns = []
    for move, loss in (losses or {advice.decides[decision.kind](state): 0}).items():
        values = judge.present.values.copy()
        ahead = judge.teams.lead(values, me)
        values[me] -= loss
        chance = chances_from(judge, values, judge.present.stake)[me]
        turns.append(Turn((move,), ahead - loss, chance, own_part(state, [move])[1]))
    return _ranked(turns, turns[0] if played else None)
