"""Which of a decision's moves a line means, in full or in a short form."""

from collections.abc import Iterator

from carcanet.engine import Move, State
from carcanet.engine.grid import turned
from carcanet.engine.tiles import FIELD, Segment
from carcanet.expansions import DESIGNS
from carcanet.records.text.lines import TextLine
from carcanet.records.text.tile_words import touched


def meant_by(line: TextLine, moves: tuple[Move, ...], state: State | None = None) -> list[Move]:
    """More than one if it is ambiguous. Only a move on a segment needs the state."""
    if line.setting:
        return []
    alike = [move for move in moves if move.verb == line.verb]
    if in_full := next((move for move in alike if str(move).lower() == line.value), None):
        return [in_full]
    return [move for move in alike if line.value in map(str.lower, _short_forms(move, state))]


def picks_drawn_tile(line: TextLine, state: State | None) -> bool:
    """Whether it picks the tile about to be laid, although the rules did not ask: there was no other."""
    if state is None or state.drawn is None:
        return False
    return bool(meant_by(line, tuple(Move(verb, state.drawn.id) for verb in state.rules.picking_verbs)))


def segment_of(move: Move, state: State | None) -> tuple[Segment, int] | None:
    """The segment that the move is about, if any, and how its tile is turned."""
    if state is None or move.cell is None or move.segment is None:
        return None
    tile = state.board.tiles[move.cell]
    return tile.design.segments[move.segment], tile.turns


def _short_forms(move: Move, state: State | None) -> Iterator[str]:
    if move.what in DESIGNS:
        name = move.what.partition("/")[2]
        for short in (name, name.partition(".")[0], move.what.partition(".")[0]):
            yield f"{move.verb} {short}"
    elif found := segment_of(move, state):
        segment, turns = found
        start = f"{Move(move.verb, move.what, where=move.where)} {segment.kind}"
        yield start
        yield f"{start} {' '.join(touched(segment, turns))}"
        yield from (f"{start} {place}" for place in _places(segment, turns))


def _places(segment: Segment, turns: int) -> Iterator[str]:
    """Each side that it touches on the table, and for a field each half-side and corner too."""
    for touch in segment.touches:
        side = turned(touch[0], turns)
        yield side
        if segment.kind == FIELD:
            corner = turned(touch[1:], turns)
            yield from (corner, side + corner)
