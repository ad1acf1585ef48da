"""Points on a grid, or in a dense cloud between its lines: in named groups, or with letters."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, TypeVar

from trace_tasks_core import LETTERS, Draws, Levels, Scene, Stream, Task, listing, mention, require
from trace_tasks_core.draw import Canvas, Look, mix
from trace_tasks_core.draw.figure import FIGURE_AXES, HIGHER_FIGURE_AXES, figure, legend
from trace_tasks_core.draw.plot import GRID_STEPS, xy_plot
from trace_tasks_core.draw.rulers import Ruler, awkward_ruler
from trace_tasks_core.keys import released_key
from trace_tasks_core.topics import GROUPS

from .drawing import POINT_STYLES, Pen
from .topics import SIGNED, UNSIGNED, topic_for

SCATTER = Scene(
    "charts",
    "scatter",
    {"point_style": POINT_STYLES[:2], "backdrop": ("plain", "shaded"), **FIGURE_AXES},
    higher_axes={"point_style": POINT_STYLES, **HIGHER_FIGURE_AXES},
    textbook=True,
)

GRIDS = Levels(
    gridlines=(10, 12, 14, 16, 16, 16, 16, 20, 16, 21),
    parts_of_step=(1, 1, 1, 1, 1, 2, 4, 5, 10, 10),
)
GROUPED = GRIDS | Levels(groups=(1, 1, 1, 1, 1, 1, 2, 3, 4, 4), lookalike_markers=(False,) * 8 + (True,) * 2)

_COARSE_PITCH, _WIDEST_PITCH, _FINEST_PITCH = 28, 22, 4
_FINE_AXIS = 800
"""The pixels that an axis of a fine grid takes, as far as its pitch allows."""
_SIGNED_SHARE = 0.3
_NUMBER_EVERY = 2

_NOT_MEANING = ("grid", "points", "names", "lookalikes", "grouping")
_FIRST = ("rank", 1)
"""Left out of a meaning, as the released keys have no rank."""

Cell = tuple[int, int]
Member = tuple[int, int, int]
"""A cell, then a group."""


@released_key("scatter.dot")
class Dot(NamedTuple):
    """`group` is its place in the legend."""

    x: int
    y: int
    group: int = 0

    def __str__(self) -> str:
        return f"({self.x}, {self.y})"


class Grid(NamedTuple):
    """A rung is a value that a point may have. A fine grid has rungs between its gridlines."""

    x: Ruler
    y: Ruler

    @property
    def is_fine(self) -> bool:
        return self.x.parts > 1

    @property
    def rungs(self) -> int:
        return self.x.lines * self.x.parts

    @property
    def pitch(self) -> int:
        """The fewest pixels from one rung to the next."""
        return max(_FINEST_PITCH, min(_WIDEST_PITCH, _FINE_AXIS // self.rungs)) if self.is_fine else _COARSE_PITCH

    @property
    def cells(self) -> Sequence[Cell]:
        """The crossings inside the frame, counted in rungs."""
        return _cells(self.rungs)

    def dots(self, cells: Iterable[Sequence[int]]) -> tuple[Dot, ...]:
        """The points at these crossings. A third number is the group."""
        across, up = map(rung_values, self)
        return tuple(Dot(across[x], up[y], *group) for x, y, *group in cells)

    def cells_of(self, dots: Iterable[Dot]) -> list[Cell]:
        across, up = map(rung_values, self)
        return [(across.index(dot.x), up.index(dot.y)) for dot in dots]


def rung_values(scale: Ruler) -> range:
    """The value of each rung of an axis."""
    return range(scale.minimum, scale.maximum + 1, scale.step // scale.parts)


@cache
def _cells(lines: int) -> tuple[Cell, ...]:
    return tuple((x, y) for x in range(1, lines) for y in range(1, lines))


@released_key("scatter.bound")
class Bound(NamedTuple):
    """A strict condition on one coordinate: above `value` if `sign` is 1, and below it if -1."""

    sign: int
    value: int

    def admits(self, value: int) -> bool:
        return self.sign * (value - self.value) > 0

    def rung(self, scale: Ruler) -> int:
        return rung_values(scale).index(self.value)

    def admitted(self, scale: Ruler) -> list[int]:
        """The rungs inside the frame that it admits."""
        return [rung for rung, value in enumerate(rung_values(scale)[1:-1], 1) if self.admits(value)]

    def moved(self, scale: Ruler, rungs: int) -> "Bound":
        """The bound that admits so many rungs fewer."""
        return Bound(self.sign, self.value + self.sign * rungs * rung_values(scale).step)

    def centred(self, scale: Ruler) -> "Bound":
        return Bound(self.sign, (scale.minimum + scale.maximum) // 2)

    def __str__(self) -> str:
        return f"{'greater' if self.sign > 0 else 'less'} than {self.value}"


class Grouping(NamedTuple):
    """The legend, and the group that a question is about. `lookalikes` differ only in which half is filled."""

    names: tuple[str, ...] = ()
    group: int = 0
    lookalikes: bool = False

    @property
    def noun(self) -> str:
        return f"{self.names[self.group]} points" if self.names else "points"

    @property
    def opposite(self) -> int:
        """The group whose look-alike marker is the mirror image of the asked one."""
        return (self.group + 2) % max(1, len(self.names))

    def other(self, rng: Stream) -> int:
        return (self.group + rng.integer(1, len(self.names) - 1)) % len(self.names)

    def mistakes(self) -> dict[str, Sequence[int]]:
        """The groups that careless readers take into account."""
        if not self.names:
            return {}
        mirrored = {"mirrored markers included": (self.group, self.opposite)} if self.lookalikes else {}
        return {"group ignored": range(len(self.names)), **mirrored}


UNGROUPED = Grouping()


@dataclass(frozen=True)
class Cloud:
    grid: Grid
    points: tuple[Dot, ...]

    grouping = UNGROUPED  # a state that may ask about one group makes this its last field

    def members(self, groups: Sequence[int] = ()) -> list[int]:
        """The points in these groups, or else in the asked one."""
        groups = groups or [self.grouping.group]
        return [index for index, dot in enumerate(self.points) if dot.group in groups]

    def name(self, index: int, letters: str) -> str:
        return f"{letters[index : index + 1]} {self.points[index]}".lstrip()

    def said(self, indices: Iterable[int], letters: str = "") -> str:
        """`A (4, 10) and (6, 25)`, for a step."""
        return listing(mention(self.name(index, letters), point(index)) for index in indices)


S = TypeVar("S", bound=Cloud)


def draw_grid(draws: Draws, level: int) -> Grid:
    """Two axes with the same number of gridlines, and their own units."""
    size, rng = GRIDS.at(level, vars(draws.level)), draws.setup
    if size.parts_of_step == 1:
        return Grid(*(Ruler(step, step * size.gridlines) for step in (rng.pick(GRID_STEPS), rng.pick(GRID_STEPS))))
    quantities = UNSIGNED, SIGNED if rng.chance(_SIGNED_SHARE) else UNSIGNED
    grid = Grid(*(awkward_ruler(rng, one, size.gridlines, size.parts_of_step, _NUMBER_EVERY) for one in quantities))
    require(draws.belongs(_family(grid)))
    return grid


def _family(grid: Grid) -> object:
    """A fine grid decides the split by itself, so no dense cloud is drawn only to be turned down."""
    return [tuple(scale) for scale in grid]


def draw_bound(draws: Draws, scale: Ruler) -> Bound:
    """A bound on a gridline near the middle or, on a fine grid, between gridlines and admitting the larger part."""
    sign = draws.setup.pick((1, -1))
    if scale.parts == 1:
        return Bound(sign, scale.step * (scale.lines // 2 + draws.setup.integer(-1, 1)))
    values = rung_values(scale)[::sign]
    nearer_end = values[len(values) // 4 : len(values) * 4 // 9]
    return Bound(sign, draws.setup.pick([value for value in nearer_end if value % scale.step]))


def draw_names(draws: Draws) -> tuple[str, ...]:
    return tuple(draws.setup.sample(GROUPS[draws.setup.pick(tuple(GROUPS))], draws.level.groups))


def draw_grouping(draws: Draws, grid: Grid) -> Grouping:
    """The level's groups, for a task that has them only on a fine grid."""
    size = draws.level
    if size.groups == 1:
        require(not size.lookalike_markers)
        return UNGROUPED
    require(grid.is_fine)
    return Grouping(draw_names(draws), draws.setup.below(size.groups), size.lookalike_markers)


def point(index: int) -> str:
    """The name under which a point is placed."""
    return f"point_{index}"


class ScatterTask(Task[S]):
    scene = SCATTER
    edition = 2

    def groups(self, state: S) -> Sequence[str]:
        """The names in the legend, if there is one."""
        return state.grouping.names

    def lookalikes(self, state: S) -> bool:
        """Whether the groups' markers differ only in which half is filled."""
        return state.grouping.lookalikes

    def letters(self, state: S) -> str:
        """The letters of the first points. Any others have none."""
        return LETTERS[: len(self.options(state))]

    def reference(self, state: S) -> tuple[int, int] | None:
        """The y values at both ends of a dashed line across the plot, if there is one."""
        return None

    def meaning(self, state: S) -> object:
        asked = [value for name, value in vars(state).items() if name not in _NOT_MEANING and (name, value) != _FIRST]
        if state.grid.is_fine:
            return sorted(map(tuple, state.points)), asked, state.grouping.group, _family(state.grid)
        return sorted(state.points), asked

    def family(self, state: S) -> object:
        return _family(state.grid) if state.grid.is_fine else self.meaning(state)

    def prompt_notes(self, state: S) -> list[str]:
        if not state.grid.is_fine:
            return ["on_crossings"]
        applies = {"multiples": True, "letters_above": self.letters(state), "one_group": state.grouping.names}
        return [note for note, is_needed in applies.items() if is_needed]

    def slots(self, state: S) -> dict[str, str]:
        (x, y), members = state.grid, state.grouping.noun
        return {"x_unit": str(x.unit), "y_unit": str(y.unit), "members": members} if state.grid.is_fine else {}

    def in_words(self, state: S) -> str:
        (x, y), names, letters = state.grid, self.groups(state), self.letters(state)
        lines = [f"A scatter plot, with x from {x.minimum} to {x.maximum} and y from {y.minimum} to {y.maximum}."]
        if ends := self.reference(state):
            lines.append(f"A straight dashed line runs from ({x.minimum}, {ends[0]}) to ({x.maximum}, {ends[1]}).")
        for group, heading in enumerate([f"{name} points" for name in names] or ["Points"]):
            from_the_left = sorted(state.members([group]), key=state.points.__getitem__)
            lines.append(f"{heading}: {listing(state.name(index, letters) for index in from_the_left)}.")
        return "\n".join(lines)

    def draw(self, state: S, look: Look) -> Canvas:
        grid, theme, names, letters = state.grid, look.theme, self.groups(state), self.letters(state)
        title, across, up = topic_for(look.layout, grid.y)
        canvas, room = figure(look, title, *_room(grid, bool(names)), large=True)
        pen = Pen(canvas, look, grid.pitch if grid.is_fine else None, bool(names), self.lookalikes(state))
        if names:
            room = legend(canvas, look, room, names, pen.mark)
        fill = mix(theme.panel, theme.accent, 0.06) if look["backdrop"] == "shaded" else None
        x, y = xy_plot(canvas, room, *grid, (f"{across} (x)", f"{up} (y)"), fill)
        canvas.place("plot", x.box)
        if ends := self.reference(state):
            pen.dashes((x.box.x0, y.at(0, ends[0])[1]), (x.box.x1, y.at(0, ends[1])[1]))
        across_pitch, up_pitch = x.box.width // grid.rungs, x.box.height // grid.rungs
        for index, (column, row) in enumerate(grid.cells_of(state.points)):
            at = x.box.x0 + column * across_pitch, x.box.y1 - row * up_pitch
            letter, group = letters[index : index + 1], state.points[index].group
            size = pen.lettered(letter, group, at, fill or theme.panel) if letter else pen.mark(group, at)
            canvas.place(point(index), at, size=size)
        return canvas


def _room(grid: Grid, has_legend: bool) -> tuple[int, int]:
    """The least width and height for the plot with its numbers, titles and legend."""
    side = grid.rungs * grid.pitch
    return max(560, 112 + side), max(460, 70 + side + 36 * has_legend)


class LetteredTask(ScatterTask[S]):
    """Point number `i` has letter number `i`, as far as the alphabet goes."""

    answer_type = "option_letter"
    annotation_type = "point"

    def options(self, state: S) -> str:
        return LETTERS[: len(state.points)]


def lettered(draws: Draws, points: Sequence[Dot], best: int, wanted: int) -> tuple[Dot, ...]:
    """The points in random order, but for number `best`, which gets the wanted letter."""
    order = draws.answer.shuffled(points)
    now = order.index(points[best])
    order[now], order[wanted] = order[wanted], order[now]
    return tuple(order)
