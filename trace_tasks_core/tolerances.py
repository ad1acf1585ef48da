"""Works out how near a reply's point must come to each true one, from the things that the drawing placed.

Only arithmetic that IEEE 754 fixes is used, so every machine stores the same numbers.
"""

from collections.abc import Container, Sequence
from math import sqrt

from .draw import Box, Canvas, Point, along
from .draw.canvas import Size
from .draw.moved import MovedCanvas
from .scoring.geometry import point_radius
from .scoring.tolerance import HALF_SHARE, Tolerance

_KEPT = 0.85
"""Where two things touch, each keeps this share of its reach, so that a gap opens between them."""

_LEAST_MARGIN = 1 / 3
"""In point radii: how far beyond a large thing without rivals a point still earns one half."""

_MOST_STRETCH = 4
"""The gap along one axis is at most this many times the other, since a row of ticks may curve."""

_SAME_SPOT = 1.5

_Thing = tuple[float, float, float, float]
"""A middle, and the reach from it along x and y."""


def tolerances(canvas: Canvas, names: Sequence[str], shape: str) -> list[Tolerance]:
    """One tolerance for each named point, or two for each segment: one an end."""
    if isinstance(canvas, MovedCanvas):
        return _moved_tolerances(canvas, names, shape)
    radius = round(point_radius(canvas.width, canvas.height), 3)
    # A lattice's spacing speaks for all that is on it, which spares a search through hundreds of cells.
    on_lattice = all(name in canvas.spacings for name in names)
    placed = _placed_things(canvas, canvas.spacings if on_lattice else ())
    if shape == "point" and any(isinstance(canvas.places[name][0], tuple) for name in names):
        placed += [_thing(along(*where)) for where in canvas.places.values() if isinstance(where[0], tuple)]
    found = []
    for name in names:
        for thing in _targets(canvas, name, shape):
            rivals = [_thing(rival) for rival in canvas.rivals.get(name, ())]
            if name in canvas.spacings:
                rivals += _lattice_neighbours(thing, canvas.spacings[name])
            rivals += _placed_rivals(thing, placed, radius)
            found.append(_tolerance(thing, rivals, radius))
    return found


def _moved_tolerances(canvas: MovedCanvas, names: Sequence[str], shape: str) -> list[Tolerance]:
    """The page's tolerances at the picture's scale, so that a miss costs what the same miss would cost on the page."""
    coords = [value for name in names for value in canvas.page.locate(name, shape)]
    points, moved = zip(coords[::2], coords[1::2], strict=True), []
    for point, tolerance in zip(points, tolerances(canvas.page, names, shape), strict=True):
        across, down = canvas.view.onto.scales(point)
        reach_x, gap_x = _scaled(tolerance.reach_x, tolerance.gap_x, across)
        reach_y, gap_y = _scaled(tolerance.reach_y, tolerance.gap_y, down)
        moved.append(Tolerance(reach_x, reach_y, gap_x, gap_y))
    return moved


def _scaled(reach: float, gap: float, scale: float) -> tuple[float, float]:
    """A gap is a pixel or more. What it gains by that, it takes from the reach and not from the rival."""
    widened = max(gap * scale, 1)
    return round(max((reach + gap) * scale - widened, 0), 1), round(widened, 1)


def _thing(where: Box | Point, size: Size | None = None) -> _Thing:
    if isinstance(where, Box):
        x0, y0, x1, y1 = where
        width, height = size or (abs(x1 - x0), abs(y1 - y0))
        return (x0 + x1) / 2, (y0 + y1) / 2, width / 2, height / 2
    width, height = size or (0, 0)
    return where[0], where[1], width / 2, height / 2


def _placed_things(canvas: Canvas, left_out: Container[str]) -> list[_Thing]:
    """A segment counts as its two ends."""
    things: list[_Thing] = []
    for name, where in canvas.places.items():
        if name in left_out:
            continue
        size = canvas.sizes.get(name)
        if isinstance(where[0], tuple):
            things += (_thing(where[0], size), _thing(where[1], size))
        else:
            things.append(_thing(where, size))
    return list(dict.fromkeys(things))


def _targets(canvas: Canvas, name: str, shape: str) -> list[_Thing]:
    """What a reply points at, centred on the annotation's own whole pixels."""
    coords, where, size = canvas.locate(name, shape), canvas.places[name], canvas.sizes.get(name)
    if shape == "segment":
        start, end = (coords[0], coords[1]), (coords[2], coords[3])
        return [_thing(at, size or _node_size(canvas, at, other)) for at, other in ((start, end), (end, start))]
    own = (abs(where.width), abs(where.height)) if isinstance(where, Box) else None
    return [_thing((coords[0], coords[1]), size or own)]


def _node_size(canvas: Canvas, end: Point, other_end: Point) -> Size:
    """The size of a box that is centred on a segment's end. One that holds both ends is a frame, as a dial is."""
    x, y = end
    for box in canvas.places.values():
        if isinstance(box, Box) and abs(box[0] + box[2] - 2 * x) <= 2 and abs(box[1] + box[3] - 2 * y) <= 2:
            is_frame = box.holds(Box.at(other_end, 0))
            if not is_frame:
                return box.width, box.height
    return 0, 0


def _lattice_neighbours(thing: _Thing, spacing: Size) -> list[_Thing]:
    x, y, reach_x, reach_y = thing
    return [(x + spacing[0], y, reach_x, reach_y), (x, y + spacing[1], reach_x, reach_y)]


def _placed_rivals(thing: _Thing, placed: Sequence[_Thing], radius: float) -> list[_Thing]:
    """The things nearby, but for what the thing lies on (a panel) and what lies on it (its label, or itself)."""
    x, y, reach_x, reach_y = thing
    range_x, range_y = reach_x + _widest_gap(reach_x, radius), reach_y + _widest_gap(reach_y, radius)
    nearby = [one for one in placed if abs(one[1] - y) < range_y + one[3] and abs(one[0] - x) < range_x + one[2]]
    rivals = []
    for other in nearby:
        apart_x, apart_y = abs(other[0] - x) - _SAME_SPOT, abs(other[1] - y) - _SAME_SPOT
        is_larger = other[2] * other[3] > 2 * reach_x * reach_y
        is_ground = is_larger and apart_x < other[2] and apart_y < other[3]
        is_part = apart_x + other[2] < reach_x and apart_y + other[3] < reach_y
        if not (is_ground or is_part or max(apart_x, apart_y) < 0):
            rivals.append(other)
    return rivals


def _tolerance(thing: _Thing, rivals: Sequence[_Thing], radius: float) -> Tolerance:
    x, y, whole_x, whole_y = thing
    reach_x, reach_y = whole_x, whole_y
    gap_x, gap_y = _widest_gap(whole_x, radius), _widest_gap(whole_y, radius)
    for rival_x, rival_y, rival_reach_x, rival_reach_y in rivals:
        apart_x, apart_y = abs(rival_x - x), abs(rival_y - y)
        taken_x, taken_y = whole_x + rival_reach_x, whole_y + rival_reach_y
        clear_x, clear_y = apart_x - taken_x, apart_y - taken_y
        if taken_x >= _KEPT * apart_x and taken_y >= _KEPT * apart_y:
            # They touch, or nearly. Both give way along the axis that parts them best.
            if apart_x * (taken_y + 1) > apart_y * (taken_x + 1):
                reach_x = min(reach_x, _KEPT * apart_x * whole_x / (taken_x or 1))
                gap_x = min(gap_x, (1 - _KEPT) * apart_x)
            else:
                reach_y = min(reach_y, _KEPT * apart_y * whole_y / (taken_y or 1))
                gap_y = min(gap_y, (1 - _KEPT) * apart_y)
        elif clear_x > 2 * clear_y and clear_x > 0:
            gap_x = min(gap_x, clear_x)
        elif clear_y > 2 * clear_x:
            gap_y = min(gap_y, clear_y)
        else:
            diagonal = sqrt(clear_x * clear_x + clear_y * clear_y)
            gap_x, gap_y = min(gap_x, diagonal), min(gap_y, diagonal)
    gap_x, gap_y = min(gap_x, _MOST_STRETCH * gap_y), min(gap_y, _MOST_STRETCH * gap_x)
    return Tolerance(round(reach_x), round(reach_y), max(round(gap_x), 1), max(round(gap_y), 1))


def _widest_gap(reach: float, radius: float) -> float:
    """Without rivals, a point earns one half at the point radius, or a little beyond a thing that is larger."""
    return max(radius - reach, _LEAST_MARGIN * radius) / HALF_SHARE
