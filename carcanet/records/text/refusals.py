"""Why a line is no move, in words that say what to write instead."""

from collections.abc import Sequence

from carcanet.engine import Decision, Move, State
from carcanet.expansions import DESIGNS
from carcanet.records.text.lines import TextError, TextLine
from carcanet.records.text.meaning import segment_of
from carcanet.records.text.tile_words import segment_words, told_apart

# How many moves an error lists.
_MAX_LISTED = 60


def ambiguous(line: TextLine, moves: Sequence[Move], state: State | None = None) -> TextError:
    listed = _tiles(moves) if moves[0].what in DESIGNS else _listed(moves, state)
    return TextError(line.number, f"{line.quoted} could be more than one move. Write one of: {listed}")


def impossible(line: TextLine, decision: Decision | None, state: State | None = None) -> TextError:
    if decision is None:
        return TextError(line.number, f"{line.quoted} comes after the end of the game")
    drawn = f" with {state.drawn.id}" if state and state.drawn and decision.player is not None else ""
    sides = line.value.partition(" ")[2].rpartition("/")[2].partition(".")[0].upper()
    if alike := [move for move in decision.moves if move.verb == line.verb and _has_sides(move, sides)]:
        advice = f"The tiles left with those sides, however turned, are: {_tiles(alike)}"
    else:
        advice = f"The legal moves are: {_listed(decision.moves, state)}"
    return TextError(line.number, f"{line.quoted} is not possible here{drawn}. {advice}")


def forgotten(line: TextLine, chance: Decision, *, after: bool = False) -> TextError:
    missing = f"a '{chance.moves[0].verb}' line is missing {'after' if after else 'before'} {line.quoted}"
    if line.verb in ("pass", "place") and chance.moves[0].verb == "draw" and not after:
        missing += ", or that line is one too many: a player with no figure to place, or nowhere to, has none"
    return TextError(line.number, f"{missing}. Write out all of chance, or give a 'seed:' for the rest")


def _has_sides(move: Move, sides: str) -> bool:
    return move.what in DESIGNS and sides in map(DESIGNS[move.what].turned_sides, range(4))


def _tiles(moves: Sequence[Move]) -> str:
    words = told_apart([DESIGNS[move.what] for move in moves])
    return "; ".join(f"{move} ({shows})" for move, shows in zip(moves, words, strict=True))


def _listed(moves: Sequence[Move], state: State | None) -> str:
    listed = [
        f"{move} ({segment_words(*found)})" if (found := segment_of(move, state)) else str(move)
        for move in moves[:_MAX_LISTED]
    ]
    more = [f"and {len(moves) - _MAX_LISTED} more"] if len(moves) > _MAX_LISTED else []
    return "; ".join(listed + more)
