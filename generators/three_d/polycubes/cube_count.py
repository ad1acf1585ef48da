from collections.abc import Iterator
from dataclasses import dataclass
from math import sqrt

from trace_tasks_core import Draws, Guesses, Levels, Reject, Solution, Stream, listing, mention, require
from trace_tasks_core.draw import Canvas, Look
from trace_tasks_core.draw.voxel_views import Figure, Hidden, View, with_cubes
from trace_tasks_core.draw.voxels import STEPS, Cell, Cells, between, moved, touches_one

from .arms import limbs_of
from .scene import COORDINATES, TURNING, PolycubesTask, cubes_told
from .stage import Stage
from .views import VIEWS, rolled

_STEM = 4
_LONGEST_LIMB, _STRAIGHT_ON = 4, 0.55
_TRIES_A_CUBE = 5
_SHORT_ARM = 21
_SMALL_CANVASES = ((672, 672), (896, 672), (672, 896))
_LARGE_CANVASES = ((1120, 896), (1120, 1120), (896, 1120))


@dataclass(frozen=True)
class State:
    """The picture has room for the `longest` arm that could have been asked about."""

    arm: Figure
    longest: int


def _next_cubes(rng: Stream, cubes: list[Cell], hidden: Hidden, reach: float) -> Iterator[Cell]:
    """Where the arm may go on, within reach of its start and without touching itself."""
    end = cubes[-1]
    ways = rng.shuffled(STEPS)
    if len(cubes) > 1:
        ahead = between(cubes[-2], end)
        ways.remove(ahead)
        limb = cubes[-_LONGEST_LIMB - 1 :]
        if max(map(abs, between(limb[0], end))) < _LONGEST_LIMB:
            ways.insert(0 if rng.chance(_STRAIGHT_ON) else len(ways), ahead)
    for way in ways:
        x, y, z = cube = moved(end, way)
        if x * x + y * y + z * z <= reach * reach and touches_one(cube, hidden):
            yield cube


def _grown(rng: Stream, stem: Cells, count: int, view: View) -> Cells:
    """A stem, wound on to so many cubes, all of them clear in the view."""
    cubes, reach = list(stem), 2 + 0.56 * sqrt(count)
    hidden = with_cubes({}, stem, view) or {}
    trail = [(hidden, _next_cubes(rng, cubes, hidden, reach))]
    for _ in range(_TRIES_A_CUBE * count):
        hidden, choices = trail[-1]
        if (cube := next(choices, None)) is None:
            cubes.pop()
            trail.pop()
            require(trail)
        elif after := with_cubes(hidden, [cube], view):
            cubes.append(cube)
            if len(cubes) == count:
                return tuple(cubes)
            trail.append((after, _next_cubes(rng, cubes, after, reach)))
    raise Reject


class CubeCountTask(PolycubesTask[State]):
    """Count the cubes of one winding arm, each of which shows a whole face."""

    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("counting",)
    levels = TURNING | Levels(fewest=(4, 6, 8, 11, 15, 20, 26, 33, 38, 43), spread=(4, 5, 6, 6, 7, 8, 9, 10, 11, 12))

    def sample(self, draws: Draws, query: str, level: int) -> State:
        size, rng = draws.level, draws.setup
        view = rolled(rng, rng.pick(VIEWS[size.turning]), size.turning)
        stem = draws.once(_grown, ((0, 0, 0),), _STEM, view)
        require(draws.belongs(self.family(State(Figure(stem, view), _STEM))))
        counts = range(size.fewest, size.fewest + size.spread)
        cubes = draws.once(_grown, stem, counts[-1], view)
        return State(Figure(cubes[: draws.aim(counts)], view), counts[-1])

    def solve(self, state: State, query: str) -> Solution:
        cubes = state.arm.cubes
        added, total = [], 1
        for _, steps in limbs_of(cubes):
            total += steps
            added.append(mention(steps, f"cube_{total}"))
        working = [
            f"Start with the cube at {mention('one end', 'cube_1')}, and follow the arm to the other.",
            f"Its straight limbs add {listing(added)} more, with each corner cube counted once.",
            f"That makes 1 + {total - 1} = {total} cubes.",
        ]
        return Solution(total, [f"cube_{number}" for number in range(1, total + 1)], working)

    def draw(self, state: State, look: Look) -> Canvas:
        stage = Stage(look, *look.layout.pick(_SMALL_CANVASES if state.longest <= _SHORT_ARM else _LARGE_CANVASES))
        room = stage.card(stage.room)
        (shown,) = stage.fitted([state.arm], [room], least_fill=0.85)
        stage.shadow(shown, room)
        stage.paint(shown, stage.colours[0])
        for number, cube in enumerate(state.arm.cubes, 1):
            stage.canvas.place(f"cube_{number}", shown.spot(cube), size=0.6 * shown.edge)
        return stage.canvas

    def meaning(self, state: State) -> object:
        return state.arm.cubes, self.family(state)

    def family(self, state: State) -> object:
        return state.arm.cubes[:_STEM], state.arm.view.azimuth, state.arm.view.elevation

    def in_words(self, state: State) -> str:
        return f"{COORDINATES} The arm: {cubes_told(state.arm)}."

    def partial(self, state: State, query: str) -> Guesses:
        cubes = state.arm.cubes
        limbs = len(limbs_of(cubes))
        return {
            "corner cubes counted twice": len(cubes) + limbs - 1,
            "three cubes to a limb": 2 * limbs + 1,
            "cubes with one whole face missed": sum(len(ways) > 1 for ways in state.arm.whole_faces().values()),
        }
