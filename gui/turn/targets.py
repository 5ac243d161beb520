"""Finds the places on the board that stand for a decision's moves."""

from collections.abc import Hashable, Mapping
from functools import cache, lru_cache

from carcanet.engine import Chooses, Decision, Move, State
from carcanet.engine.figures import Piece
from carcanet.engine.grid import Cell
from carcanet.engine.tiles import ENCIRCLED, FIELD, SITES
from carcanet.expansions.catalogue import VERBS
from gui.board.drawings import LaidTile
from gui.board.places import Place, middle_of, spot_place
from gui.board.targets import BUILDING, CELL, PIECE, SPOT, Target, Tool
from gui.board.tokens import Token
from gui.expansions import looks, looks_by
from gui.turn.draft import Draft
from gui.turn.layout import standing_place, tokens

TARGETED = looks_by(lambda look: look.targeted)
_ON_TILES = Chooses.CELL | Chooses.SPOT | Chooses.PIECE
# A plain target cannot show these, so two moves would share one.
_UNSHOWN = Chooses.PLAYER | Chooses.PLACE | Chooses.TURNS


@cache
def _offering(verb: str) -> tuple[bool, bool]:
    """Whether its moves are on the board, and whether each `what` is a tool of its own."""
    chooses = VERBS.get(verb, Chooses.NOTHING)
    plain = bool(chooses & _ON_TILES) and not chooses & _UNSHOWN
    on_board = plain or verb == "tile" or verb in TARGETED
    # A word or a number needs a tool of its own, unless the expansion's targets tell them apart.
    apart = Chooses.FIGURE if verb in TARGETED else Chooses.FIGURE | Chooses.WORD | Chooses.NUMBER
    return on_board, on_board and bool(chooses & apart)


def is_on_board(move: Move) -> bool:
    """Whether a target stands for it. Any other move gets a button."""
    return _offering(move.verb)[0]


def tool_of(move: Move) -> Tool:
    return move.verb, move.what if _offering(move.verb)[1] else ""


def tools(decision: Decision) -> Mapping[Tool, list[Move]]:
    """Each with its moves."""
    return _by_tool(decision.moves)


# One view asks many times, and an action can have a move for every tile.
@lru_cache(maxsize=4)
def _by_tool(moves: tuple[Move, ...]) -> Mapping[Tool, list[Move]]:
    found: dict[Tool, list[Move]] = {}
    for move in filter(is_on_board, moves):
        found.setdefault(tool_of(move), []).append(move)
    return found


def targets(draft: Draft, tool: Tool | None, colour: str) -> list[Target]:
    """The new tile's cells, which stay open to a change of mind, and this tool's places."""
    # While an expansion asks something, the other cells would look like answers.
    found = _other_cells(draft, colour) if not draft.moves or draft.is_at_the_action else []
    state, decision = draft.at(draft.depth)
    if decision.kind != "tile":
        moves = tools(decision)[tool] if tool else []
        on_pieces = any(Chooses.PIECE in state.rules.chooses[move.verb] for move in moves)
        pieces = {t.key: t.place for t in tokens(state, [colour] * state.players)} if on_pieces else {}
        found += [_target(state, move, draft.depth, pieces, colour) for move in moves]
    return found


def _other_cells(draft: Draft, colour: str) -> list[Target]:
    state, first = draft.at(0)
    if first.kind == "tile" and draft.unmarked:
        return [_any_cell(draft, cell) for cell in sorted(state.board.frontier) if cell != draft.cell]
    if first.kind == "tile":
        cells = dict.fromkeys(move.cell for move in first.moves if move.cell != draft.cell)
        return [_tile_target(draft, cell) for cell in cells if cell is not None]
    if draft.depth and state.rules.decisions[first.kind].lays_tile:
        others = [move for move in first.moves if is_on_board(move) and move != draft.moves[0]]
        return [_target(state, move, 0, {}, colour) for move in others]
    return []


def price_of(state: State, move: Move) -> str:
    return next(filter(None, (look.price(state, move) for look in looks(state))), "")


def _tile_target(draft: Draft, cell: Cell) -> Target:
    """A way that costs nothing comes before the way that the tile is held."""
    prices = {move: price_of(draft.at(0)[0], move) for move in draft.orientations(cell)}
    move = min(prices, key=lambda move: bool(prices[move]))
    design = draft.at(0)[0].drawn
    assert design is not None
    return Target(
        move, 0, CELL, middle_of(cell), prices[move], preview=LaidTile(cell, design, move.turns or 0)
    )


def _any_cell(draft: Draft, cell: Cell) -> Target:
    """It is the same whether or not the tile fits there."""
    assert draft.tile is not None
    move = Move("tile", cell=cell, turns=draft.turns)
    return Target(move, 0, CELL, middle_of(cell), preview=LaidTile(cell, draft.tile, draft.turns))


def _target(state: State, move: Move, depth: int, pieces: Mapping[Hashable, Place], colour: str) -> Target:
    look = TARGETED.get(move.verb)
    shape, place = (look and look.target(state, move)) or _plain_target(state, move, pieces)
    preview = (look and look.preview(state, move)) or _plain_preview(state, move, shape, place, colour)
    return Target(move, depth, shape, place, "", look.target_drawing(move, place) if look else None, preview)


def _plain_target(state: State, move: Move, pieces: Mapping[Hashable, Place]) -> tuple[str, Place]:
    chooses = state.rules.chooses[move.verb]
    if Chooses.PIECE in chooses:
        return PIECE, pieces[Piece.of_move(move), 0]
    if Chooses.SPOT in chooses and state.board.segment(move.spot).kind in ENCIRCLED:
        return BUILDING, spot_place(state, move.spot)
    if Chooses.SPOT in chooses:
        return SPOT, standing_place(state, move.spot, move.what)
    assert move.cell is not None
    return CELL, middle_of(move.cell)


def _plain_preview(state: State, move: Move, shape: str, place: Place, colour: str) -> Token | None:
    if Chooses.FIGURE in state.rules.chooses[move.verb]:
        place = standing_place(state, move.spot) if shape == BUILDING else place
        lying = move.what in state.rules.strengths and is_in_field(state, move)
        return Token(None, move.what, place, colour=colour, lying=lying)
    return Token(None, move.verb, place, 50) if shape == CELL else None


def is_on_a_site(state: State, move: Move) -> bool:
    return state.board.segment(move.spot).kind in SITES


def is_in_field(state: State, move: Move) -> bool:
    on_tile = move.segment is not None and move.cell in state.board.tiles
    return on_tile and state.board.segment(move.spot).kind == FIELD
