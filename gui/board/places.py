"""Where something is on the board, said without a picture. `gui.art.places` finds the point.

A point is a complex number, x + yj, with y growing south. A cell is TILE across.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

from carcanet.engine import Cell, Design, Spot, State
from gui.board.curves import CENTRE, TILE


@dataclass(frozen=True)
class OnSegment:
    """Where a figure stands on a road, city or field."""

    design: Design
    turns: int
    segment: int
    doorstep: bool = False
    """Beside the building, which then stays in view."""


@dataclass(frozen=True)
class OnMark:
    """The middle of something that is painted on the tile, such as a shield."""

    design: Design
    turns: int
    name: str


@dataclass(frozen=True)
class InFreeRoom:
    """Clear of the `others`: next to the `companion`, or else in a corner."""

    companion: Place | None
    others: tuple[Place, ...]


@dataclass(frozen=True)
class Place:
    cell: Cell
    offset: complex = 0j
    """From the landmark, or else from the cell's north-west corner."""
    landmark: OnSegment | OnMark | InFreeRoom | None = None
    """A point that only the tile's picture knows."""

    def __add__(self, way: complex) -> Place:
        if self.landmark is None:
            return place_at(corner_of(self.cell) + self.offset + way)
        return replace(self, offset=self.offset + way)


class Pointer(NamedTuple):
    """What a mouse or a finger is on."""

    at: complex
    spot: Spot | None = None
    """The segment there."""
    mark: str = ""
    """The mark there."""

    @property
    def cell(self) -> Cell:
        return place_at(self.at).cell


def corner_of(cell: Cell) -> complex:
    return complex(*cell) * TILE


def place_at(point: complex) -> Place:
    cell = int(point.real // TILE), int(point.imag // TILE)
    return Place(cell, point - corner_of(cell))


def middle_of(cell: Cell) -> Place:
    return Place(cell, CENTRE)


def between(one: Cell, other: Cell) -> Place:
    return place_at((corner_of(one) + corner_of(other)) / 2 + CENTRE)


def spot_place(state: State, spot: Spot, *, doorstep: bool = False) -> Place:
    tile = state.board.tiles[spot.cell]
    return Place(spot.cell, 0j, OnSegment(tile.design, tile.turns, spot.segment, doorstep))


def mark_place(state: State, cell: Cell, name: str) -> Place:
    tile = state.board.tiles[cell]
    return Place(cell, 0j, OnMark(tile.design.printed, tile.turns, name))
