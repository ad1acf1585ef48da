"""Whether a point lies in a polygon. As with pixels, left and top edges are in it, and right and bottom ones are not.

So regions that touch share no point, and a click on the corner of four cells is in one of them.
"""

from collections.abc import Sequence

Polygon = Sequence[Sequence[float]]
"""Corners `(x, y)` in order. The last joins the first."""


def spans(polygon: Polygon, y: float) -> list[tuple[float, float]]:
    """Where the level line at `y` enters the polygon and leaves it, from left to right."""
    crossings = []
    for start, end in zip(polygon, [*polygon[1:], *polygon[:1]], strict=True):
        (upper_x, upper_y), (lower_x, lower_y) = (start, end) if start[1] < end[1] else (end, start)
        if upper_y <= y < lower_y:
            crossings.append(upper_x + (lower_x - upper_x) * (y - upper_y) / (lower_y - upper_y))
    crossings.sort()
    return list(zip(crossings[::2], crossings[1::2], strict=True))


def holds(polygon: Polygon, point: Sequence[float]) -> bool:
    """Whether the point lies inside."""
    x, y = point
    return any(left <= x < right for left, right in spans(polygon, y))
