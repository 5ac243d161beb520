"""The base game's turn: draw, place, act, score. It plugs in like an expansion."""

from collections.abc import Iterable

from carcanet.engine import base_tiles
from carcanet.engine.events import Discarded, Drew
from carcanet.engine.expansion import Expansion, Opening
from carcanet.engine.figures import FOLLOWER, Piece, put_moves
from carcanet.engine.flow import ACTION, BEFORE_DRAW, DRAW, END, PLACE, SCORING, Decision, Step
from carcanet.engine.moves import PASS, Move
from carcanet.engine.payout import credit, pay
from carcanet.engine.rules import FARMERS
from carcanet.engine.scoring import final_awards, score_completed
from carcanet.engine.state import State


class BaseGame(Expansion):
    name = "base"
    tiles = base_tiles.TILES
    figures = (FOLLOWER,)
    switches = (FARMERS,)
    verbs = ("place",)

    def prepare(self, opening: Opening) -> None:
        start = next(design for design in self.tiles if design.id == base_tiles.START)
        opening.deck[start] -= 1
        opening.board[0, 0] = start

    def steps(self) -> Iterable[Step]:
        yield Step(DRAW, "draw", _ask_draw)
        yield Step(PLACE, "tile", _ask_tile)
        yield Step(ACTION, "action", _ask_action)
        yield Step(SCORING, "scoring", _score)
        yield Step(END, "end", _end_turn)

    def actions(self, state: State) -> Iterable[Move]:
        figures = state.spare_followers(state.active)
        if not figures or state.new_cell is None:
            return ()
        return put_moves(figures, state.vacant_places([state.new_cell]))

    def act(self, state: State, move: Move) -> None:
        state.put(Piece(move.spot, state.active, move.what))


def _ask_draw(state: State) -> Decision | None:
    if not (piles := state.open_piles()):
        state.go_to(END)
        return None
    draws, weights = state.deck.odds(piles)
    return Decision("draw", None, draws, _draw, (), weights)


def _draw(state: State, move: Move) -> None:
    design = state.drawn = state.rules.designs[move.what]
    state.deck.take(design)
    state.events.append(Drew(state.active, design))
    for part in state.rules.having[Expansion.on_drawn]:
        part.on_drawn(state, design)


def _ask_tile(state: State) -> Decision | None:
    design = state.drawn
    assert design is not None
    moves = state.board.tile_moves(design)
    for part in state.rules.having[Expansion.narrow_ways]:
        moves = part.narrow_ways(state, design, moves)
    if moves:
        return Decision("tile", state.active, moves, _lay)
    state.events.append(Discarded(state.active, design))
    state.drawn = None
    state.go_to(DRAW)
    return None


def _lay(state: State, move: Move) -> None:
    assert state.drawn is not None
    assert move.cell is not None
    state.lay(move.cell, state.drawn, move.turns or 0)


def _ask_action(state: State) -> Decision | None:
    having = state.rules.having
    for part in having[Expansion.may_act]:
        if not part.may_act(state):
            return None
    moves: list[Move] = []
    for part in having[Expansion.actions]:
        moves += part.actions(state)
    return Decision("action", state.active, (PASS, *moves), _act) if moves else None


def _act(state: State, move: Move) -> None:
    if move != PASS:
        state.rules.actors[move.verb].act(state, move)


def _score(state: State) -> None:
    if awards := score_completed(state):
        pay(state, awards)


def _end_turn(state: State) -> None:
    state.new_cell, state.relinked = None, ()
    if not state.open_piles():
        state.extra_tiles = ()
        for award in final_awards(state):
            credit(state, award)
    elif state.extra_tiles:
        state.active, state.extra_tiles = state.extra_tiles[0], state.extra_tiles[1:]
        state.go_to(BEFORE_DRAW)
    else:
        state.active = state.turn_of = (state.turn_of + 1) % state.players
        state.go_to(0)
