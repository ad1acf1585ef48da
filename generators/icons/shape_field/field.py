"""Icons, their attributes, and where they lie. Lengths are in field units, which the drawing scales evenly."""

from functools import cache
from itertools import count, product
from typing import NamedTuple

from trace_tasks_core import Stream
from trace_tasks_core.draw import rotated
from trace_tasks_core.draw.icons import COLOURS, HANDED_SHAPES, PATTERNS, PETALS, SHAPES
from trace_tasks_core.keys import released_key

RADII = {"large": 37, "small": 23}
VALUES = {"size": tuple(RADII), "pattern": PATTERNS, "color": COLOURS, "shape": SHAPES}
HANDS = MIRRORED, UNMIRRORED = "mirrored", "unmirrored"
PLAIN, HANDED, FLOWERS = "plain", "handed", "flowers"
OUTLINES = {PLAIN: SHAPES, HANDED: HANDED_SHAPES, FLOWERS: tuple(PETALS)}
SHAPE_SETS = (PLAIN,) * 6 + (HANDED,) * 2 + (FLOWERS,) * 2
"""By level. Only in the plain set are mirror images not told apart."""
CROWD = 40
"""More icons than this lie in no level rows, on a larger canvas that has room for a legend."""
LEGEND_HEIGHT = 112

# However they jitter, neighbours on this staggered lattice stay 80 apart, which two large icons need.
_ACROSS, _DOWN, _JITTER, _BORDER = 108, 96, 11, 52
_TILTED_STEP, _TILT = 112, 15
_CANVASES = {
    16: ((672, 672), (896, 672), (672, 896)),
    CROWD: ((896, 896), (1120, 896), (896, 1120)),
    56: ((1344, 1120), (1120, 1344)),
}
_LARGEST_CANVASES = ((1568, 1344), (1344, 1568))


@released_key("shape_field.icon")
class Icon(NamedTuple):
    """Where mirror images are told apart, the shape begins with its hand, as in `mirrored boot`."""

    size: str
    pattern: str
    color: str
    shape: str

    def __str__(self) -> str:
        return " ".join(self)

    @property
    def hand(self) -> str:
        return self.shape.rpartition(" ")[0]

    @property
    def outline(self) -> str:
        """The shape without its hand."""
        return self.shape.rpartition(" ")[2]

    @property
    def shape_set(self) -> str:
        return FLOWERS if self.outline in PETALS else HANDED if self.hand else PLAIN

    def has(self, trait: str) -> bool:
        """Whether this is its size, pattern, color, shape, hand or outline."""
        return trait in self or trait in self.shape.split()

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

    def part(self, at: int) -> str:
        """Roughly where a spot is, as in `at the top left`."""
        x, y = self.spots[at]
        down, across = ("top", "", "bottom")[3 * y // self.height], ("left", "", "right")[3 * x // self.width]
        return f"at the {f'{down} {across}'.strip() or 'middle'}"


def mirror_image(shape: str) -> str:
    """The same outline with the other hand. A shape that names no hand stays as it is."""
    hand, _, outline = shape.rpartition(" ")
    return f"{UNMIRRORED if hand == MIRRORED else MIRRORED} {outline}" if hand else shape


def icon_kinds(rng: Stream, counts: tuple[int, int, int, int], shape_set: str = PLAIN) -> list[Icon]:
    """Every icon that some random sizes, patterns, colors and shapes make, given how many there are of each."""
    outlines = OUTLINES[shape_set]
    offered = VALUES | {"shape": outlines[-counts[3] :] if shape_set == FLOWERS else outlines}  # the hardest to count
    sizes, patterns, colors, shapes = map(rng.sample, offered.values(), counts)
    if shape_set != PLAIN:
        shapes = [f"{hand} {outline}" for outline, hand in product(shapes, rng.shuffled(HANDS))]
    return list(map(Icon._make, product(sizes if len(sizes) > 1 else ["large"], patterns, colors, shapes)))


def canvas_sizes(icons: int) -> tuple[tuple[int, int], ...]:
    return next((sizes for most, sizes in _CANVASES.items() if icons <= most), _LARGEST_CANVASES)


def _level_spots(across: int, down: int) -> list[tuple[int, int]]:
    halves, rows = 2 * across // _ACROSS, down // _DOWN
    return [
        (across * half // halves, down * row // rows)
        for row in range(rows + 1)
        for half in range(row % 2, halves + 1, 2)
    ]


def _tilted_spots(across: int, down: int) -> list[tuple[int, int]]:
    reach = (across + down) // _TILTED_STEP
    steps = product(range(-reach // 3, reach), repeat=2)
    honeycomb = rotated(((column + row % 2 / 2, row * 0.866) for column, row in steps), _TILT, scale=_TILTED_STEP)
    return [(round(x), round(y)) for x, y in honeycomb if 0 <= x <= across and 0 <= y <= down]


@cache
def _lattice(canvas: tuple[int, int], icons: int) -> Layout:
    """The smallest field in the canvas's proportions that has a tenth more spots than icons."""
    crowded = icons > CROWD
    for width in count(300, 8):
        height = width * (canvas[1] - crowded * LEGEND_HEIGHT) // canvas[0]
        spots = (_tilted_spots if crowded else _level_spots)(width - 2 * _BORDER, height - 2 * _BORDER)
        if len(spots) >= icons + icons // 10:
            break
    return Layout(width, height, tuple(Spot(_BORDER + x, _BORDER + y) for x, y in spots))


def scatter(rng: Stream, icons: int) -> Layout:
    """Places for the icons, in random order."""
    lattice = _lattice(rng.pick(canvas_sizes(icons)), icons)
    spots = (
        Spot(x + rng.integer(-_JITTER, _JITTER), y + rng.integer(-_JITTER, _JITTER))
        for x, y in rng.sample(lattice.spots, icons)
    )
    return lattice._replace(spots=tuple(spots))
