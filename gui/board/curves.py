"""Points and lines on a tile. A point is a complex number: x + yj, with y growing south."""

import math
from itertools import pairwise

TILE = 100.0
CENTRE = 50 + 50j
# Corners and middles of sides, clockwise from the north-west. Half-side n runs from post n to post n + 1.
POSTS = (0j, 50 + 0j, 100 + 0j, 100 + 50j, 100 + 100j, 50 + 100j, 100j, 50j)
STEPS = 24

Polyline = tuple[complex, ...]


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 0j


def inward(post: int) -> complex:
    return unit(CENTRE - POSTS[post])


def turn(point: complex, turns: int) -> complex:
    return CENTRE + (point - CENTRE) * (1, 1j, -1, -1j)[turns % 4]


def bezier(a: complex, b: complex, c: complex, d: complex) -> Polyline:
    times = (step / STEPS for step in range(STEPS + 1))
    return tuple((1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d for t in times)


def straight(a: complex, b: complex) -> Polyline:
    return tuple(a + (b - a) * step / STEPS for step in range(STEPS + 1))


def wind(line: Polyline, sway: float, push: complex = 0j) -> Polyline:
    """`line` swayed into an S and pushed aside. Its ends keep place and heading, so neighbours still join."""
    across = unit(line[-1] - line[0]) * 1j
    angles = (math.pi * step / STEPS for step in range(STEPS + 1))
    return tuple(
        point + math.sin(angle) ** 2 * (push + across * sway * math.sin(2 * angle))
        for point, angle in zip(line, angles, strict=True)
    )


def heading(line: Polyline, index: int) -> complex:
    return unit(line[min(index + 1, len(line) - 1)] - line[max(index - 1, 0)])


def nearest(line: Polyline, point: complex) -> int:
    return min(range(len(line)), key=lambda index: abs(line[index] - point))


def crossing(line: Polyline, other: Polyline) -> complex | None:
    for a, b in pairwise(line):
        for c, d in pairwise(other):
            if abs(a - c) < 16 and (area := ((b - a).conjugate() * (d - c)).imag):
                along = ((c - a).conjugate() * (d - c)).imag / area
                across = ((c - a).conjugate() * (b - a)).imag / area
                if -0.01 <= along <= 1.01 and -0.01 <= across <= 1.01:
                    return a + (b - a) * along
    return None


def overshoot(line: Polyline) -> Polyline:
    """`line` carried on past the tile's edge wherever it ends there, so that it is cut off square."""
    for _ in range(2):
        if line[0] in POSTS:
            way = unit(CENTRE - line[0])
            # The first step is squared up as well, so that the line meets its neighbour's dead straight.
            line = (line[0] - way * 8, line[0] + way * abs(line[1] - line[0]), *line[2:])
        line = line[::-1]
    return line


def encloses(outline: Polyline, point: complex) -> bool:
    """Whether a line from the point towards the east crosses the outline an odd number of times."""
    sides = pairwise(corner - point for corner in (*outline, outline[0]))
    crossing_the_row = [(a, b) for a, b in sides if (a.imag > 0) != (b.imag > 0)]
    return sum(a.real > a.imag * (b.real - a.real) / (b.imag - a.imag) for a, b in crossing_the_row) % 2 == 1
