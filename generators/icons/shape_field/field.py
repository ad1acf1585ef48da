"""Icons, their attributes, and where they lie. Lengths are in field units, which the drawing scales evenly."""

from functools import cache
from itertools import count, product
from typing import NamedTuple

from trace_tasks_core import Stream
from trace_tasks_core.draw.icons import COLOURS, PATTERNS, SHAPES
from trace_tasks_core.keys import released_key

RADII = {"large": 37, "small": 23}
VALUES = {"size": tuple(RADII), "pattern": PATTERNS, "color": COLOURS, "shape": SHAPES}

# However they jitter, neighbours on this staggered lattice stay 80 apart, which two large icons need.
_ACROSS, _DOWN, _JITTER, _BORDER = 108, 96, 11, 52


@released_key("shape_field.icon")
class Icon(NamedTuple):
    size: str
    pattern: str
    color: str
    shape: str

    def __str__(self) -> str:
        return " ".join(self)

    def value(self, attribute: str) -> str:
        return self[self._fields.index(attribute)]

    def having(self, attribute: str, value: str) -> "Icon":
        return self._replace(**{attribute: value})


@released_key("shape_field.spot")
class Spot(NamedTuple):
    x: int
    y: int


@released_key("shape_field.layout")
class Layout(NamedTuple):
    """The centers of the icons, from the field's top left corner."""

    width: int
    height: int
    spots: tuple[Spot, ...]


def icon_kinds(rng: Stream, counts: tuple[int, int, int, int]) -> list[Icon]:
    """Every icon that some random sizes, patterns, colors and shapes make, given how many there are of each."""
    sizes, *rest = (rng.sample(values, number) for values, number in zip(VALUES.values(), counts, strict=True))
    return [Icon(*values) for values in product(sizes if len(sizes) > 1 else ["large"], *rest)]


def canvas_sizes(icons: int) -> tuple[tuple[int, int], ...]:
    return ((672, 672), (896, 672), (672, 896)) if icons <= 16 else ((896, 896), (1120, 896), (896, 1120))


@cache
def _lattice(canvas: tuple[int, int], least: int) -> Layout:
    """The smallest field in the canvas's proportions that has this many spots."""
    for width in count(300, 8):
        height = width * canvas[1] // canvas[0]
        across, down = width - 2 * _BORDER, height - 2 * _BORDER
        halves, rows = 2 * across // _ACROSS, down // _DOWN
        spots = tuple(
            Spot(_BORDER + across * half // halves, _BORDER + down * row // rows)
            for row in range(rows + 1)
            for half in range(row % 2, halves + 1, 2)
        )
        if len(spots) >= least:
            break
    return Layout(width, height, spots)


def scatter(rng: Stream, icons: int) -> Layout:
    """Places for the icons, in random order."""
    lattice = _lattice(rng.pick(canvas_sizes(icons)), icons + icons // 10)
    spots = (
        Spot(x + rng.integer(-_JITTER, _JITTER), y + rng.integer(-_JITTER, _JITTER))
        for x, y in rng.sample(lattice.spots, icons)
    )
    return lattice._replace(spots=tuple(spots))
