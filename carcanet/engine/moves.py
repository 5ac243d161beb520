"""Moves and their text form.

    tile 1,0 r2        place follower 1,0:2        princess big 1,0:0 p1        pass

A verb comes first. Then, each where the move has it: up to two words, a cell `x,y` or spot `x,y:segment`,
clockwise quarter-turns `rN`, and a player `pN`.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence
from enum import Flag, auto
from typing import NamedTuple

from carcanet.engine.grid import Cell, Spot, cell_text
from carcanet.engine.memo import Memo

# The longest real move has about 40 characters.
MAX_MOVE_LENGTH = 120


class UnreadableMove(ValueError):
    """The text is not a move at all."""


class IllegalMove(ValueError):
    """The rules do not allow this move now."""


class Chooses(Flag):
    """What the moves with one verb choose, and so which fields they have. Combine them with `|`."""

    NOTHING = 0
    WORD = auto()
    """A name, in `what`."""
    NUMBER = auto()
    """A whole number from 0 up, as digits in `what`."""
    FIGURE = auto()
    """A figure or token to put somewhere, in `what`."""
    CELL = auto()
    TURNS = auto()
    SPOT = auto()
    PIECE = auto()
    """A player's figure on the board, as `Piece.as_move` writes it."""
    PLACE = auto()
    """A place that is no segment, in `where`."""
    PLAYER = auto()


class Move(NamedTuple):
    verb: str
    what: str = ""
    """A figure, a tile, a route or another choice, by name."""
    cell: Cell | None = None
    segment: int | None = None
    turns: int | None = None
    player: int | None = None
    """Whose figure or counter is meant."""
    where: str = ""
    """A place that is not on the board, by name."""

    @property
    def spot(self) -> Spot:
        assert self.cell is not None
        assert self.segment is not None
        return Spot(self.cell, self.segment)

    @property
    def number(self) -> int:
        return int(self.what)

    def __str__(self) -> str:
        words = [word for word in (self.verb, self.what, self.where) if word]
        if self.cell is not None:
            words.append(cell_text(self.cell) if self.segment is None else str(self.spot))
        if self.turns is not None:
            words.append(f"r{self.turns}")
        if self.player is not None:
            words.append(f"p{self.player}")
        return " ".join(words)


PASS = Move("pass")
# CELL_MOVES[verb, cell] is found sooner than the move is made.
CELL_MOVES: Memo[tuple[str, Cell], Move] = Memo(lambda key: Move(key[0], cell=key[1]))

_WORD = r"(?![rp]\d\b)[A-Za-z0-9][A-Za-z0-9/.-]*"
_MOVE = re.compile(
    rf"(?P<verb>[a-z][a-z-]*)(?: (?P<what>{_WORD})(?: (?P<where>{_WORD}))?)?"
    r"(?: (?P<x>-?\d+),(?P<y>-?\d+)(?::(?P<segment>\d+))?)?(?: r(?P<turns>[0-3]))?(?: p(?P<player>\d))?",
    re.ASCII,
)


def is_among(move: Move, moves: Sequence[Move]) -> bool:
    """The same as `in`. Long lists of moves are mostly in order, so it first looks where the move belongs."""
    try:
        if moves[bisect_left(moves, move)] == move:
            return True
    except (IndexError, TypeError):
        pass
    return move in moves


def parse_move(text: str) -> Move:
    """The move that `str` wrote. Whether it is legal is for the game to say."""
    if len(text) > MAX_MOVE_LENGTH:
        raise UnreadableMove(f"a move has at most {MAX_MOVE_LENGTH} characters, not {len(text)}")
    match = _MOVE.fullmatch(" ".join(text.split()))
    if match is None:
        raise UnreadableMove(f"{text!a} is not a move; moves look like 'tile 1,0 r2' or 'pass'")

    def number(name: str) -> int | None:
        return None if match[name] is None else int(match[name])

    return Move(
        match["verb"],
        match["what"] or "",
        None if match["x"] is None else (int(match["x"]), int(match["y"])),
        number("segment"),
        number("turns"),
        number("player"),
        match["where"] or "",
    )
