"""Polygons on a sheet of graph paper."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from trace_tasks_core import Scene, Stream, Task, listing
from trace_tasks_core.draw import NAMED as NAMED
from trace_tasks_core.draw import Box, Canvas, Look, on

from .lattice import Corner, Polygon, extent, mirrored, side_squares, up_to_turning
from .paper import Paper as Paper
from .paper import page_size

GRAPH_PAPER = Scene(
    "geometry",
    "graph_paper",
    {
        "sheet": ("card", "full_page", "notebook"),
        "ruling": ("blue_lines", "green_lines", "gray_lines", "pegs"),
        "shape_style": ("tinted", "inked", "outline"),
    },
    higher_axes={
        "sheet": ("worksheet", "full_page", "notebook"),
        "ruling": ("blue_lines", "green_lines", "gray_lines", "engineering", "dots"),
        "shape_style": ("tinted", "inked", "pencil"),
    },
    textbook=True,
)

SMALL_SPAN = 4
"""Squares along the side of a box that holds a small shape."""

_SIX = ((3, 2, ((896, 672), (1120, 896))), (2, 3, ((672, 896),)))
_NINE = ((3, 3, ((896, 896),)), (4, 2, ((1120, 672),)))
_ARRANGEMENTS = {4: ((2, 2, ((672, 672),)),), 5: _SIX, 6: _SIX, 7: _NINE, 8: _NINE, 9: _NINE[:1]}
_RING = 12
_GAP = 2


def draw_several(shapes: Sequence[Polygon], look: Look, titles: Sequence[str] = (), span: int = SMALL_SPAN) -> Canvas:
    """Shapes of up to `span` squares each way, placed as `shape_0` and so on. Titled shapes are framed."""
    rng, theme = look.layout, look.theme
    headroom = span > SMALL_SPAN  # where squares are small, a title takes more than one
    side = span + 2 + headroom
    if span == SMALL_SPAN and len(shapes) in _ARRANGEMENTS:
        across, down, sizes = rng.pick(_ARRANGEMENTS[len(shapes)])
        paper = Paper(look, across * side, down * side, sizes)
    else:
        across = next(count for count in range(len(shapes) + 1) if count * count >= len(shapes))
        down = -(-len(shapes) // across)
        paper = Paper(look, across * side, down * side, [page_size(across * side, down * side)])
    slots = [(slot % across * side, slot // across * side) for slot in rng.sample(range(across * down), len(shapes))]
    if titles:
        slots[1:] = sorted(slots[1:], key=lambda slot: (-slot[1], slot[0]))
    moved = []
    for shape, (left, bottom) in zip(shapes, slots, strict=True):
        dx, dy = (1 + rng.below(span + 1 - size) for size in extent(shape))
        moved.append(tuple((left + dx + x, bottom + dy + y) for x, y in shape))
    canvas = paper.canvas
    for index, corners in enumerate(paper.draw(moved)):
        canvas.place(f"shape_{index}", Box.around(corners))
    for index, (title, (left, bottom)) in enumerate(zip(titles, slots, strict=False)):
        frame = Box.around([paper.pixel((left, bottom)), paper.pixel((left + side, bottom + side))], -5)
        colour = theme.muted if index else theme.accent
        canvas.rect(frame, None, colour, 2 if index else 4, radius=10)
        tab = Box(frame.x0, frame.y0 - 3, frame.x0 + canvas.measure(title, 19, bold=True) + 22, frame.y0 + 23)
        canvas.rect(tab, colour, radius=8)
        canvas.text(title, tab.center, 19, on(colour), bold=True)
    return canvas


def paper_around(look: Look, size: Corner) -> Paper:
    """A sheet for a block of squares, which starts at the grid point (1, 1)."""
    return Paper(look, size[0] + 2, size[1] + 2, [page_size(size[0] + 2, size[1] + 2)])


def slid(shape: Polygon, dx: int, dy: int) -> Polygon:
    return tuple((x + dx, y + dy) for x, y in shape)


def polygons_in_words(named: Iterable[tuple[str, Polygon]]) -> str:
    """Each polygon by its corners."""
    lines = [f"{name} has the corners {listing(shape)}, in order." for name, shape in named]
    return "\n".join(["Polygons on graph paper. Points are given as (right, up), in squares.", *lines])


@dataclass(frozen=True)
class Sheet:
    """A polygon, clockwise, in a block of `size` squares. Among `others`, a ring on its outline singles it out."""

    corners: Polygon
    size: Corner
    others: tuple[Polygon, ...] = ()
    ring: tuple[float, float] | None = None
    apart: bool = False

    @property
    def tangled(self) -> bool:
        """Whether other outlines cross this one."""
        return bool(self.others) and not self.apart

    @property
    def tracing(self) -> list[str]:
        """The working that finds the polygon among those that cross it, if there are any."""
        sentence = f"From the ring, the outline closes after {len(self.corners)} corners. No other dot is on it."
        return [sentence] * self.tangled

    @property
    def proof(self) -> list[str]:
        return [f"corner_{index}" for index in range(len(self.corners))]


def side_by_side(rng: Stream, asked: Polygon, other: Polygon, size: Corner) -> Sheet:
    """Two polygons, each in a block of this size. With one alone, marking every dot would be a full proof."""
    width, height = size
    dx, dy = (0, height + _GAP) if width > height else (width + _GAP, 0)
    near, far = rng.shuffled([(0, 0), (dx, dy)])
    corners = slid(asked, *near)
    return Sheet(corners, (width + dx, height + dy), (slid(other, *far),), rng.pick(corners), apart=True)


class SheetTask(Task[Sheet]):
    """A measurement of one polygon, proved by its corners."""

    scene = GRAPH_PAPER
    annotation_type = "point_set"

    def draw(self, state: Sheet, look: Look) -> Canvas:
        width, height = state.size
        wide, tall = width > 1.2 * height, height > 1.2 * width
        sizes = ((896, 672), (1120, 896)) if wide else ((672, 896),) if tall else ((672, 672), (896, 896))
        paper = paper_around(look, state.size) if state.ring else Paper(look, width + 2, height + 2, sizes)
        shapes = [slid(shape, 1, 1) for shape in (*state.others, state.corners)]
        canvas, corners = paper.canvas, paper.draw(shapes, state.tangled)[-1]
        for name, corner in zip(state.proof, corners, strict=True):
            canvas.place(name, corner, spacing=paper.cell)
        if state.ring:
            center = paper.pixel((state.ring[0] + 1, state.ring[1] + 1))
            canvas.disc(center, max(_RING, paper.cell // 3), None, look.theme.ink, 3, needed=True)
        return canvas

    def prompt_notes(self, state: Sheet) -> list[str]:
        return ["ringed"] * bool(state.others) + ["tangled"] * state.tangled

    def in_words(self, state: Sheet) -> str:
        shapes = sorted((state.corners, *state.others), key=min)
        told = polygons_in_words(("A polygon", shape) for shape in shapes)
        return f"{told}\nA ring is centered on ({state.ring[0]:g}, {state.ring[1]:g})." if state.ring else told

    def meaning(self, state: Sheet) -> object:
        return min(up_to_turning(state.corners), up_to_turning(mirrored(state.corners)))

    def family(self, state: Sheet) -> object:
        """The lengths of the sides are much cheaper to find, and tangled polygons are too large to occur alone."""
        return side_squares(state.corners) if state.tangled else self.meaning(state)
