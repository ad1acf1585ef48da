"""Digits as a solver writes them in."""

from functools import lru_cache
from itertools import pairwise

from trace_tasks_core.draw import Point, Segment, along, rotated

STROKES = {
    "0": ("50 0, 10 20, 8 78, 45 104, 90 80, 92 18, 48 -2, 34 12",),
    "1": ("56 0, 52 50, 46 100",),
    "2": ("10 24, 36 -4, 86 6, 84 42, 8 98, 8 98, 50 94, 96 98",),
    "3": ("12 12, 54 -6, 92 20, 40 47, 40 47, 98 62, 72 106, 8 90",),
    "4": ("32 0, 4 62, 4 62, 98 60", "74 16, 68 102"),
    "5": ("88 2, 24 2, 24 2, 18 46, 18 46, 68 34, 98 68, 62 106, 8 90",),
    "6": ("76 0, 26 20, 4 72, 42 106, 94 84, 76 46, 16 66",),
    "7": ("6 4, 92 2, 92 2, 56 50, 38 102",),
    "8": ("80 14, 50 -6, 6 18, 50 48, 98 78, 48 108, 2 80, 50 48, 84 22, 80 14",),
    "9": ("84 14, 46 -6, 4 22, 32 58, 84 36, 86 10, 86 10, 80 60, 62 102",),
}
"""Points in a box of 100 by 100 that a stroke curves past. One that is given twice is a corner."""

SLANTS = (-6, 2, 9)

_WIDTH, _ADVANCE = 0.58, 0.8
"""Of a figure, as shares of its height."""
_ROUNDINGS = 2


def _curve(stroke: str) -> list[Point]:
    """The stroke with its corners cut, round the origin and one high."""
    pairs = (point.split() for point in stroke.split(", "))
    points = [((int(x) / 100 - 0.5) * _WIDTH, int(y) / 100 - 0.5) for x, y in pairs]
    for _ in range(_ROUNDINGS):
        points = [points[0], *(along(a, b, share) for a, b in pairwise(points) for share in (0.25, 0.75)), points[-1]]
    return points


@lru_cache(maxsize=2048)
def handwritten(number: int, height: int, slant: int) -> tuple[Segment, ...]:
    """The lines of a number, round the origin."""
    figures, lines = str(number), list[Segment]()
    for position, figure in enumerate(figures):
        middle = (position - (len(figures) - 1) / 2) * _ADVANCE * height
        for stroke in STROKES[figure]:
            lines += pairwise(rotated(_curve(stroke), slant, (middle, 0), height))
    return tuple(lines)
