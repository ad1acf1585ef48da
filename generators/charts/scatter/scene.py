"""Points on the crossings of a grid: in named groups, or each with its own letter."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, TypeVar

from trace_tasks_core import LETTERS, Draws, Scene, Task
from trace_tasks_core.draw import Canvas, Look, legible, mix, on
from trace_tasks_core.draw.figure import FIGURE_AXES, figure, legend
from trace_tasks_core.draw.plot import GRID_STEPS, MARKERS, Scale, marker, xy_plot
from trace_tasks_core.keys import released_key

SCATTER = Scene(
    "charts", "scatter", {"point_style": ("solid", "outlined"), "backdrop": ("plain", "shaded"), **FIGURE_AXES}
)

_LETTERED_RADIUS = 13
_GRIDLINES = (10, 12, 14, 16, 16)
_TOPICS = (
    ("Shop visits and sales", "Visits", "Sales"),
    ("Route length and ridership", "Length in km", "Riders"),
    ("Rainfall and crop yield", "Rainfall in mm", "Yield in kg"),
    ("Ad spend and sign-ups", "Spend in dollars", "Sign-ups"),
    ("Practice and test scores", "Minutes of practice", "Score"),
    ("Parcel weight and distance", "Weight in kg", "Distance in km"),
    ("Orchard size and harvest", "Trees", "Crates picked"),
    ("Machine use and repair cost", "Hours of use", "Cost in dollars"),
    ("Library stock and loans", "New titles", "Loans"),
    ("Panel area and solar output", "Area in square feet", "Output in kWh"),
    ("Trail length and climb", "Length in km", "Climb in m"),
    ("Server load and response time", "Requests per second", "Delay in ms"),
)

_NOT_MEANING = ("grid", "points", "names")

Cell = tuple[int, int]


@released_key("scatter.dot")
class Dot(NamedTuple):
    """`group` is its place in the legend."""

    x: int
    y: int
    group: int = 0

    def __str__(self) -> str:
        return f"({self.x}, {self.y})"


class Grid(NamedTuple):
    x: Scale
    y: Scale

    @property
    def cells(self) -> Sequence[Cell]:
        """The crossings inside the frame, counted in gridlines."""
        return _cells(self.x.lines)

    def dots(self, cells: Iterable[Sequence[int]]) -> tuple[Dot, ...]:
        """The points at these crossings. A third number is the group."""
        return tuple(Dot(x * self.x.step, y * self.y.step, *group) for x, y, *group in cells)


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

    def __str__(self) -> str:
        return f"{'greater' if self.sign > 0 else 'less'} than {self.value}"


@dataclass(frozen=True)
class Cloud:
    grid: Grid
    points: tuple[Dot, ...]


S = TypeVar("S", bound=Cloud)


def draw_grid(draws: Draws, level: int) -> Grid:
    """Two axes with the same number of gridlines, and their own units."""
    x, y = (draws.setup.pick(GRID_STEPS) for _ in "xy")
    return Grid(Scale(x, x * _GRIDLINES[level - 1]), Scale(y, y * _GRIDLINES[level - 1]))


def draw_bound(draws: Draws, scale: Scale) -> Bound:
    """A bound on a gridline near the middle."""
    return Bound(draws.setup.pick((1, -1)), scale.step * (scale.lines // 2 + draws.setup.integer(-1, 1)))


def point(index: int) -> str:
    """The name under which a point is placed."""
    return f"point_{index}"


class ScatterTask(Task[S]):
    scene = SCATTER

    def groups(self, state: S) -> Sequence[str]:
        """The names in the legend, if there is one."""
        return ()

    def reference(self, state: S) -> tuple[int, int] | None:
        """The y values at both ends of a dashed line across the plot, if there is one."""
        return None

    def meaning(self, state: S) -> object:
        return sorted(state.points), [value for name, value in vars(state).items() if name not in _NOT_MEANING]

    def draw(self, state: S, look: Look) -> Canvas:
        rng, theme, names, letters = look.layout, look.theme, self.groups(state), self.options(state)
        title, across, up = rng.pick(_TOPICS)
        canvas, room = figure(look, title, 560, max(460, 70 + 28 * state.grid.y.lines + 36 * bool(names)))
        colours, shapes = rng.sample(theme.series[:6], 4), rng.sample(MARKERS, 4)
        outline, radius = theme.ink if look["point_style"] == "outlined" else None, rng.pick((8, 9))
        if names:
            room = legend(
                canvas, look, room, names, lambda i, at: marker(canvas, shapes[i], at, radius, colours[i], outline)
            )
        fill = mix(theme.panel, theme.accent, 0.06) if look["backdrop"] == "shaded" else None
        x, y = xy_plot(canvas, room, *state.grid, (f"{across} (x)", f"{up} (y)"), fill)
        canvas.place("plot", x.box)
        if ends := self.reference(state):
            line = [(x.box.x0, y.at(0, ends[0])[1]), (x.box.x1, y.at(0, ends[1])[1])]
            canvas.dashes(line, theme.ink, 2.5, dash=10, needed=True)
        for index, dot in enumerate(state.points):
            at, colour = (x.at(0, dot.x)[0], y.at(0, dot.y)[1]), colours[dot.group]
            if letters:
                colour = legible(colour, on(theme.ink))
                fill, rim = (theme.panel, colour) if outline else (colour, None)
                canvas.disc(at, _LETTERED_RADIUS, fill, rim, 3, needed=True)
                canvas.text(LETTERS[index], at, 16, outline or on(colour), bold=True)
            else:
                marker(canvas, shapes[dot.group], at, radius, colour, outline)
            canvas.place(point(index), at, size=2 * (_LETTERED_RADIUS if letters else radius))
        return canvas


class LetteredTask(ScatterTask[S]):
    """Point number `i` has letter number `i`."""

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
