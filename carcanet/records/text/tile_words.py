"""Tiles and their segments in words, for someone who has the cardboard in front of them."""

from collections import Counter
from collections.abc import Sequence

from carcanet.engine import Design
from carcanet.engine.grid import HALF_SIDES, SIDES
from carcanet.engine.tiles import FIELD, Segment


def touched(segment: Segment, turns: int = 0) -> list[str]:
    """The sides that it touches once the tile is turned. Where a field has only half a side, that half."""
    if segment.kind != FIELD:
        return [side for at, side in enumerate(SIDES) if SIDES[(at - turns) % 4] in segment.touches]
    halves = [
        half for at, half in enumerate(HALF_SIDES) if HALF_SIDES[(at - 2 * turns) % 8] in segment.touches
    ]
    whole = [side for side in SIDES if sum(half[0] == side for half in halves) == 2]
    return list(dict.fromkeys(half[0] if half[0] in whole else half for half in halves))


def segment_words(segment: Segment, turns: int = 0) -> str:
    """Such as "city N W with shield"."""
    counted = [mark if count == 1 else f"{count} {mark}s" for mark, count in Counter(segment.marks).items()]
    marks = ["with", " and ".join(counted)] if counted else []
    return " ".join([segment.kind, *touched(segment, turns), *marks])


def mark_words(design: Design) -> list[str]:
    """What the tile shows that is no segment."""
    wet = [side for side, letter in zip(SIDES, design.sides, strict=True) if letter == "W"]
    water = [" ".join(["water", *wet])] if wet else []
    return water + [f"{mark} {value}".strip() for mark, value in design.marks.items()]


def told_apart(designs: Sequence[Design]) -> list[str]:
    """What each shows, unturned. Fields are left out if the rest is enough."""

    def words(design: Design, fields: bool) -> str:
        segments = [segment_words(each) for each in design.segments if fields or each.kind != FIELD]
        return ", ".join([*segments, *mark_words(design)])

    brief = [words(design, fields=False) for design in designs]
    return brief if all(brief) and len({*brief}) == len(brief) else [words(each, True) for each in designs]
