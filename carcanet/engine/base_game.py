"""The base game's turn: draw, place, act, score. It plugs in like an expansion."""

from collections.abc import Iterable

from carcanet.engine import base_tiles
from carcanet.engine.events import Discarded, Drew
from carcanet.engine.expansion import Expansion, Opening
from carcanet.engine.figures import FOLLOWER, Piece, put_move
from carcanet.engine.flow import ACTION, BEFORE_DRAW, DRAW, END, PLACE, SCORING, Decision, Step
from carcanet.engine.grid import Cell
from carcanet.engine.memo import Memo
from carcanet.engine.moves import PASS, Move
from carcanet.engine.payout import credit, pay
from carcanet.engine.rules import FARMERS
from carcanet.engine.scoring import final_awards, score_completed
from carcanet.engine.state import State
from carcanet.engine.tiles import Design

_DRAW_MOVES: Memo[Design, Move] = Memo(lambda design: Move("draw", design.id))
_TILE_MOVES: Memo[tuple[Cell, int], Move] = Memo(lambda way: Move("tile", cell=way[0], turns=way[1]))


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
        yield Step(SCORING, "scoring", lambda state: pay(state, score_completed(state)))
        yield Step(END, "end", _end_turn)

    def actions(self, state: State) -> Iterable[Move]:
        figures = state.spare_followers(state.active)
        if not figures or state.new_cell is None:
            return ()
        spots = state.vacant_places([state.new_cell])
        return [put_move(figure, spot) for figure in figures for spot in spots]

    def act(self, state: State, move: Move) -> None:
        state.put(Piece(move.spot, state.active, move.what))


def _ask_draw(state: State) -> Decision | None:
    odds = state.deck.odds(state.open_piles())
    if not odds:
        state.go_to(END)
        return None
    return Decision("draw", None, tuple([_DRAW_MOVES[d] for d in odds]), _draw, weights=tuple(odds.values()))


def _draw(state: State, move: Move) -> None:
    design = state.drawn = state.rules.designs[move.what]
    state.deck.take(design)
    state.events.append(Drew(state.active, design))
    for part in state.rules.having[Expansion.on_drawn]:
        part.on_drawn(state, design)


def _ask_tile(state: State) -> Decision | None:
    design = state.drawn
    assert design is not None
    ways = state.board.ways(design)
    for part in state.rules.having[Expansion.may_lay]:
        ways = [(cell, turns) for cell, turns in ways if part.may_lay(state, design, cell, turns)]
    if ways:
        return Decision("tile", state.active, tuple([_TILE_MOVES[way] for way in ways]), _lay)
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
    if not all(part.may_act(state) for part in having[Expansion.may_act]):
        return None
    moves = [move for part in having[Expansion.actions] for move in part.actions(state)]
    return Decision("action", state.active, (PASS, *moves), _act) if moves else None


def _act(state: State, move: Move) -> None:
    if move != PASS:
        state.rules.actors[move.verb].act(state, move)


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
