"""Tile designs, and the one-line notation that they are written in.

    CFRR  3  city N; road S W +inn; field E SSE WNW by 0; field SSW WSW; +portal

A line gives a name, how many the box holds, and clauses. Each `city`, `road`, `field` or `monastery`
clause is a segment, numbered from 0, with the sides that it touches. A field touches half-sides, and a
whole side stands for both its halves; `by` lists the city segments that it borders. `+mark` belongs to
the segment, or to the tile in a clause of its own, where it may have a value (`+flight=NW`).
`river E W` names the sides with water. An expansion may add kinds of segment, with `new_kind`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from carcanet.engine.grid import HALF_SIDES, MAX_SEGMENTS, SIDES

CITY, ROAD, FIELD, MONASTERY = KINDS = ("city", "road", "field", "monastery")
# A side that no segment touches matches every other.
ANY_SIDE = "*"
# The kinds that their eight neighbours complete.
ENCIRCLED = {MONASTERY}
# The kinds of place where a follower is on no feature, and which only their own expansion scores.
SITES: set[str] = set()
# The mark of a road that was laid over a tile in play.
RAISED = "raised"


def new_kind(name: str, encircled: bool = False) -> str:
    """Declares a kind of segment that touches no side: a site, unless it is scored like a monastery."""
    (ENCIRCLED if encircled else SITES).add(name)
    return name


class Segment(NamedTuple):
    kind: str
    touches: tuple[str, ...] = ()
    """Sides for a city or road, half-sides for a field, before the tile is turned."""
    cities: tuple[int, ...] = ()
    """For a field, the city segments of this tile that it borders."""
    marks: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, eq=False)
class Design:
    """One picture, of which the box holds `count` tiles."""

    id: str
    count: int
    sides: str
    """North, east, south and west as City, Road, Field or Water."""
    segments: tuple[Segment, ...]
    marks: Mapping[str, str] = field(default_factory=dict)
    """The tile's own marks, each with its value or the empty string."""

    def __post_init__(self) -> None:
        _DESIGNS.setdefault(self._facts(), self)

    def __reduce__(self) -> tuple[Any, ...]:
        return _design, self._facts()

    def _facts(self) -> tuple[Any, ...]:
        return self.id, self.count, self.sides, tuple(self.segments), tuple(self.marks.items())

    def __repr__(self) -> str:
        return f"<Design {self.id}>"

    @property
    def river(self) -> tuple[str, ...]:
        return tuple(side for side, letter in zip(SIDES, self.sides, strict=True) if letter == "W")

    def turned_sides(self, turns: int) -> str:
        """`sides` after some clockwise quarter-turns."""
        cut = -turns % 4
        return self.sides[cut:] + self.sides[:cut]

    def with_road(self, side: int) -> "Design":
        """With one more segment: a road from this side to the opposite one, which divides nothing."""
        road = Segment(ROAD, SIDES[side % 2 :: 2], marks=(RAISED,))
        return self._with_segments((*self.segments, road))

    def with_segment(self, kind: str) -> "Design":
        """A single tile of its own, named after the one more segment that it has in its middle."""
        segments, marks = (*self.segments, Segment(kind)), tuple(self.marks.items())
        return _design(f"{self.id}.{kind}", 1, self.sides, segments, marks)

    @property
    def printed(self) -> "Design":
        """As it came out of the box, without a road laid over it."""
        raised = self.segments and RAISED in self.segments[-1].marks
        return self._with_segments(self.segments[:-1]) if raised else self

    def _with_segments(self, segments: tuple[Segment, ...]) -> "Design":
        sides = _side_letters(segments, self.river)
        return _design(self.id, self.count, sides, segments, tuple(self.marks.items()))


# Designs are compared by identity, for speed, so a copied or unpickled one must be the very same object.
_DESIGNS: dict[tuple[Any, ...], Design] = {}


def _design(
    name: str, count: int, sides: str, segments: tuple[Segment, ...], marks: tuple[tuple[str, str], ...]
) -> Design:
    known = _DESIGNS.get((name, count, sides, segments, marks))
    return known or Design(name, count, sides, segments, dict(marks))


def read_tiles(box: str, table: str) -> tuple[Design, ...]:
    """The designs of a table in the notation above, with ids `box/name`."""
    return tuple(_read_design(box, line) for line in table.splitlines() if line.strip())


def _read_design(box: str, line: str) -> Design:
    name, count, clauses = line.split(maxsplit=2)
    segments: list[Segment] = []
    marks: dict[str, str] = {}
    water: list[str] = []
    for clause in clauses.split(";"):
        words = clause.split()
        if words[0] == "river":
            water = words[1:]
        elif words[0].startswith("+"):
            marks.update(word[1:].partition("=")[::2] for word in words)
        else:
            segments.append(_read_segment(words))
    if len(segments) > MAX_SEGMENTS:
        raise ValueError(f"{name} has more than {MAX_SEGMENTS} segments")
    sides = _side_letters(segments, water)
    return _design(f"{box}/{name}", int(count), sides, tuple(segments), tuple(marks.items()))


def _read_segment(words: list[str]) -> Segment:
    kind = words[0]
    places = [word for word in words[1:] if word.isalpha() and word != "by"]
    reach = {*SIDES, *(HALF_SIDES if kind == FIELD else ())} if kind in KINDS else set()
    if kind not in (*KINDS, *ENCIRCLED, *SITES) or not set(places) <= reach:
        raise ValueError(f"not a segment: {' '.join(words)}")
    if kind == FIELD:
        touches = tuple(half for half in HALF_SIDES if half in places or half[0] in places)
    else:
        touches = tuple(side for side in SIDES if side in places)
    cities = tuple(int(word) for word in words if word.isdigit())
    return Segment(kind, touches, cities, tuple(word[1:] for word in words if word.startswith("+")))


def _side_letters(segments: Sequence[Segment], water: Sequence[str]) -> str:
    return "".join("W" if side in water else _side_letter(side, segments) for side in SIDES)


def _side_letter(side: str, segments: Sequence[Segment]) -> str:
    kinds = [segment.kind for segment in segments if any(touch[0] == side for touch in segment.touches)]
    return next((kind[0].upper() for kind in (CITY, ROAD, FIELD) if kind in kinds), ANY_SIDE)
