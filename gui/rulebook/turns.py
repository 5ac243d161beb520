"""Turns written down in advance, chance and all, and played on the real rules.

    FFRR 1,0 r2; place follower 1,0:0        inns/FFRR 2,0 r1        blank 1,1

A turn names its tile with the place that it goes, then any further moves. Whatever else is offered is
declined. A move after "?" is made only if these rules ask for it.
"""

from carcanet.engine import PASS, IllegalMove, Move, State, parse_move
from carcanet.engine.base_game import DRAW_TILE
from carcanet.engine.events import Event, Laid
from carcanet.engine.payout import CHOOSE_COUNTER


def moves_of(turn: str) -> list[Move]:
    """Those that must be made. A tile is two: its draw, and its laying."""
    moves = []
    for item in map(str.strip, turn.split(";")):
        name, _, place = item.partition(" ")
        if name.startswith("?"):
            continue
        if name.islower():
            moves.append(parse_move(item))
        else:
            moves += [Move("draw", name if "/" in name else f"base/{name}"), parse_move(f"tile {place}")]
    return moves


def play_turn(state: State, turn: str) -> list[Event]:
    """Plays on until the next tile is due. Raises IllegalMove if the rules refuse any of it."""
    due, events = moves_of(turn), list[Event]()
    if_asked = [parse_move(item.strip()[1:]) for item in turn.split(";") if item.strip().startswith("?")]
    while (decision := state.decision) is not None:
        wants_tile = decision.kind == DRAW_TILE.name or state.rules.decisions[decision.kind].lays_tile
        if wants_tile and any(isinstance(event, Laid) for event in events):
            break
        move = next((move for move in (*due, *if_asked) if move in decision.moves), None)
        if move is not None:
            (due if move in due else if_asked).remove(move)
        elif PASS in decision.moves or decision.kind == CHOOSE_COUNTER.name:
            move = PASS if PASS in decision.moves else decision.moves[0]
        else:
            raise IllegalMove(f"'{turn}' has none of: {', '.join(map(str, decision.moves[:12]))}")
        events += state.apply(move)
    if due:
        raise IllegalMove(f"'{due[0]}' was never allowed in '{turn}'")
    return events
