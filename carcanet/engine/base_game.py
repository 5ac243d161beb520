"""The base game's turn: draw, place, act, score. It plugs in like an expansion."""

from collections.abc import Iterable
from typing import ClassVar

from carcanet.engine import base_tiles
from carcanet.engine.events import Discarded
from carcanet.engine.expansion import Expansion, StartingTiles
from carcanet.engine.figures import FOLLOWER, Piece, put_moves
from carcanet.engine.flow import (
    ACTION,
    BEFORE_DRAW,
    CLOSING,
    DRAW,
    END,
    LAST_ROUND,
    PLACE,
    SCORING,
    Decision,
    DecisionKind,
    TurnStep,
)
from carcanet.engine.moves import PASS, Chooses, Move
from carcanet.engine.payout import CHOOSE_COUNTER, credit, pay
from carcanet.engine.rules import FARMERS
from carcanet.engine.scoring import final_awards, score_completed
from carcanet.engine.state import State
from carcanet.engine.tiles import Design

DRAW_TILE = DecisionKind("draw", {"draw": Chooses.WORD})
LAY_TILE = DecisionKind("tile", {"tile": Chooses.CELL | Chooses.TURNS}, lays_tile=True)
# Its verbs are those of every part's actions.
TAKE_ACTION = DecisionKind("action", {}, with_tile=True)


class BaseGame(Expansion):
    name = "base"
    tiles = base_tiles.TILES
    tiles_stand_alone = False
    figures = (FOLLOWER,)
    switches = (FARMERS,)
    decisions = (DRAW_TILE, LAY_TILE, TAKE_ACTION, CHOOSE_COUNTER)
    verbs: ClassVar = {"place": Chooses.FIGURE | Chooses.SPOT}

    def prepare(self, opening: StartingTiles) -> None:
        start = next(design for design in self.tiles if design.id == base_tiles.START)
        opening.deck[start] -= 1
        opening.board[0, 0] = start

    def steps(self) -> Iterable[TurnStep]:
        yield TurnStep(DRAW, "draw", _ask_draw)
        yield TurnStep(PLACE, "tile", _ask_tile)
        yield TurnStep(ACTION, "action", _ask_action)
        yield TurnStep(SCORING, "scoring", _score)
        yield TurnStep(END, "end", _end_turn)

    def actions(self, state: State) -> Iterable[Move]:
        figures = state.spare_followers(state.active)
        if not figures or state.new_cell is None:
            return ()
        spots = state.vacant_places([state.new_cell])
        return put_moves(figures, spots) if state.rules.plain else state.placings(figures, spots)

    def act(self, state: State, move: Move) -> None:
        state.put(Piece(move.spot, state.active, move.what))


def _ask_draw(state: State) -> Decision | None:
    if not (piles := state.open_piles()):
        state.go_to(CLOSING)
        return None
    draws, weights = state.deck.odds(piles)
    return DRAW_TILE.ask(None, draws, _draw, (), weights)


def _draw(state: State, move: Move) -> None:
    design = state.rules.designs[move.what]
    state.deck.take(design)
    state.take_in_hand(design)


def allowed_ways(state: State, design: Design, moves: tuple[Move, ...]) -> tuple[Move, ...]:
    """Those of these moves at which no expansion refuses the tile."""
    for part in state.rules.having[Expansion.narrow_ways]:
        moves = part.narrow_ways(state, design, moves)
    return moves


def ways_to_lay(state: State, design: Design) -> tuple[Move, ...]:
    """The moves by which the active player could lay a tile."""
    moves = state.board.tile_moves(design)
    for part in state.rules.having[Expansion.more_ways]:
        if more := tuple(part.more_ways(state, design)):
            moves = tuple(sorted(moves + more))
    return allowed_ways(state, design, moves)


def _ask_tile(state: State) -> Decision | None:
    design = state.drawn
    assert design is not None
    if moves := state.board.tile_moves(design) if state.rules.sides_decide else ways_to_lay(state, design):
        return LAY_TILE.ask(state.active, moves, _lay)
    discard(state)
    return None


def discard(state: State) -> None:
    """Puts the drawn tile away, and draws again."""
    assert state.drawn is not None
    state.events.append(Discarded(state.active, state.drawn))
    state.drawn = None
    state.go_to(DRAW)
    for part in state.rules.having[Expansion.on_discarded]:
        part.on_discarded(state)


def _lay(state: State, move: Move) -> None:
    assert state.drawn is not None
    assert move.cell is not None
    if state.rules.plain:
        state.lay(move.cell, state.drawn, move.turns or 0)
    else:
        lay_tile(state, state.drawn, move)


def lay_tile(state: State, design: Design, move: Move) -> None:
    """Lays it with whatever makes it fit."""
    assert move.cell is not None
    for part in state.rules.having[Expansion.make_fit]:
        design = part.make_fit(state, design, move)
    state.lay(move.cell, design, move.turns or 0)


def gives_action(state: State) -> bool:
    return all(part.may_act(state) for part in state.rules.having[Expansion.may_act])


def _ask_action(state: State) -> Decision | None:
    having = state.rules.having
    moves = [PASS]
    for part in having[Expansion.may_act]:
        if not part.may_act(state):
            for other in having[Expansion.spare_actions]:
                moves += other.spare_actions(state)
            break
    else:
        for part in having[Expansion.actions]:
            moves += part.actions(state)
    if len(moves) == 1:
        return None
    choices = tuple(moves)
    for part in having[Expansion.narrow_actions]:
        choices = part.narrow_actions(state, choices)
    return TAKE_ACTION.ask(state.active, choices, _act)


def _act(state: State, move: Move) -> None:
    if move != PASS:
        state.rules.actors[move.verb].act(state, move)
        if not state.rules.plain:
            for part in state.rules.having[Expansion.on_action]:
                part.on_action(state, move)


def _score(state: State) -> None:
    # Most tiles complete nothing, and this finds that out soonest.
    cell = state.new_cell
    if state.rules.plain and not state.relinked and (cell is None or not state.board.completed_by(cell)):
        return
    if awards := score_completed(state):
        pay(state, awards)


def _end_turn(state: State) -> None:
    if state.relinked:
        state.finish_tile()
    state.new_cell = None
    empty = not (state.deck if state.rules.whole_deck else state.open_piles())
    if empty and state.extra_tiles:
        state.extra_tiles = tuple(filter(state.hand, state.extra_tiles))
    # The first test only saves a call in every ordinary turn.
    if (empty or LAST_ROUND in state.slots) and state.is_ending():
        for award in final_awards(state):
            credit(state, award)
        return
    if state.extra_tiles:
        state.active, state.extra_tiles = state.extra_tiles[0], state.extra_tiles[1:]
        state.go_to(BEFORE_DRAW)
    else:
        state.active = state.turn_of = (state.turn_of + 1) % state.players
        state.go_to(0)
