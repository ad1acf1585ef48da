from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, pairwise, product

from trace_tasks_core import Draws, Guesses, Levels, Reject, Solution, Stream, mention, only, require
from trace_tasks_core.draw import Box, Canvas, Look, along, cos, distance, mix, sin
from trace_tasks_core.draw.space import plus, scaled
from trace_tasks_core.draw.voxel_views import Figure, Shown, View, is_clear
from trace_tasks_core.draw.voxels import AXES, TURNS, Cell, Cells, Turn, across

from .arms import arm_of, limbs_of, random_arm
from .scene import COORDINATES, PolycubesTask, cubes_told, way_told
from .stage import Stage
from .views import VIEWS

_NAMES = "xyz"
# By the number of panels: the canvas, and its columns and rows of cards, one of which shows the axes.
_SHEETS = {3: (896, 896, 2, 2), 4: (1344, 896, 3, 2), 5: (1344, 896, 3, 2), 7: (1792, 896, 4, 2)}
_LARGEST_SHEET = (1792, 1344, 4, 3)
_AXIS_REACH, _RING_REACH, _RING_RADIUS = 3.0, 2.0, 0.5
_FADED = 0.55
_TRIES, _FEWEST_CHOICES = 30, 3


def _spun(axis: Cell, quarters: int) -> Turn:
    """Anticlockwise, for someone at whom the axis points."""
    ways = AXES
    for _ in range(quarters):
        ways = tuple(way if way == axis else across(axis, way) for way in ways)
    return Turn(*ways)


_MOVES = {f"{name}{90 * q}": _spun(axis, q) for name, axis in zip(_NAMES, AXES, strict=True) for q in (1, 2, 3)}


@dataclass(frozen=True)
class State:
    """Each panel's cubes run from the tip of the longer end limb."""

    panels: tuple[Cells, ...]
    view: View


def _moves(before: Cells, after: Cells, limbs: slice = slice(2)) -> list[str]:
    """The turns that would take some of the limbs to where they are in the next panel."""
    start, end = (tuple(way for way, _ in limbs_of(cubes)[limbs]) for cubes in (before, after))
    return [name for name, turn in _MOVES.items() if turn.of_all(start) == end]


def _leaves_a_choice(cubes: Cells, view: View) -> bool:
    """Whether a pose is clear, and so are several that are one turn from it."""
    onward = (turn for turn in _MOVES.values() if is_clear(turn.of_all(cubes), view))
    return is_clear(cubes, view) and len(list(islice(onward, _FEWEST_CHOICES))) == _FEWEST_CHOICES


def _next_panel(rng: Stream, panels: Sequence[Cells], view: View) -> Cells:
    """A clear pose, one turn from the last. If none is new, the one that has been shown least."""
    earlier = []
    for turn in rng.deal(list(_MOVES.values())):
        turned = turn.of_all(panels[-1])
        if turned in panels:
            earlier.append(turned)
        elif is_clear(turned, view):
            return turned
    require(earlier)
    return min(earlier, key=panels.count)


def _draw_axes(stage: Stage, room: Box, view: View) -> None:
    """A cube with the three axes, and an arrow round each for the way of its turns."""
    canvas, cube = stage.canvas, Figure(((0, 0, 0),), view)
    shown = Shown(cube, room, (min(room.width, room.height) - 44) / (2 * _AXIS_REACH))
    stage.paint(shown, mix(stage.colours[0], stage.ground, _FADED))
    for at, (name, axis) in enumerate(zip(_NAMES, AXES, strict=True)):
        root, tip = (shown.pixel(scaled(axis, reach)) for reach in (0.5, _AXIS_REACH))
        canvas.arrow(root, tip, stage.ink, 3, needed=True)
        canvas.text(name, along(root, tip, 1 + 17 / distance(root, tip)), 26, stage.ink, bold=True)
        first, second = scaled(AXES[at - 2], _RING_RADIUS), scaled(AXES[at - 1], _RING_RADIUS)
        ring = [plus(scaled(first, cos(angle)), second, sin(angle)) for angle in range(-100, 191, 10)]
        points = [shown.pixel(plus(point, axis, _RING_REACH)) for point in ring]
        canvas.polyline(points[:-2], stage.ink, 2)
        canvas.arrow(points[-6], points[-1], stage.ink, 2, head=11)


class TurnSequenceTask(PolycubesTask[State]):
    """Name the axis and the angle of each turn that takes an arm from one panel to the next."""

    answer_type = "ordered_list"
    annotation_type = "point_sequence"
    reasoning = ("transformation", "spatial_relations")
    levels = Levels(
        limbs=(3, 4, 4, 5, 5, 5, 6, 6, 6, 7), turns=(2, 2, 3, 3, 4, 6, 6, 9, 10, 10), leaning=(False,) * 6 + (True,) * 4
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        def opening(rng: Stream) -> State:
            arm = random_arm(rng, draws.level.limbs, lambda arm: arm.steps[0] > arm.steps[-1])
            for _ in range(_TRIES):
                view = rng.pick(VIEWS["slightly"])._replace(roll=rng.below(360) if draws.level.leaning else 0)
                first = State((arm.cells(rng.pick(TURNS)),), view)
                if draws.belongs(self.family(first)) and _leaves_a_choice(first.panels[0], view):
                    return first
            raise Reject

        first = draws.once(opening)
        panels = list(first.panels)
        for _ in range(draws.level.turns):
            panels.append(_next_panel(Stream(draws.answer.word()), panels, first.view))
        return State(tuple(panels), first.view)

    def solve(self, state: State, query: str) -> Solution:
        def pointing(number: int) -> str:
            (first, _), (second, _), *_ = limbs_of(state.panels[number - 1])
            return f"In {mention(f'panel {number}', f'tip_{number}')} they run {way_told(first)} and {way_told(second)}"

        moves = [only(_moves(*pair)) for pair in pairwise(state.panels)]
        lengths = arm_of(state.panels[0]).steps
        steps = [
            f"The end limbs have {lengths[0] + 1} and {lengths[-1] + 1} cubes. Follow the longer one from its tip, "
            "and then the next limb: their two directions fix the turn.",
            f"{pointing(1)}.",
            *(f"{pointing(at)}, which takes {move[1:]}° about {move[0]}." for at, move in enumerate(moves, 2)),
        ]
        return Solution(tuple(moves), [f"tip_{at + 1}" for at in range(len(state.panels))], steps)

    def draw(self, state: State, look: Look) -> Canvas:
        width, height, columns, rows = _SHEETS.get(len(state.panels), _LARGEST_SHEET)
        stage = Stage(look, width, height)
        key, *cards = stage.cards(columns, rows)
        if len(cards) > len(state.panels):
            key = key.union(cards.pop(columns - 1))
        _draw_axes(stage, stage.card(key, "Axes", leading=True), state.view)
        rooms = [stage.card(box, str(at)) for at, box in enumerate(cards, 1)]
        figures = [Figure(cubes, state.view) for cubes in state.panels]
        for at, shown in enumerate(stage.show(figures, rooms, one_colour=True), 1):
            tip, *others = map(shown.spot, shown.figure.cubes)
            stage.canvas.place(f"tip_{at}", tip, size=0.6 * shown.edge, rivals=others)
        return stage.canvas

    def meaning(self, state: State) -> object:
        return state.panels

    def family(self, state: State) -> object:
        return state.panels[0]

    def in_words(self, state: State) -> str:
        panels = [f"Panel {at}: {cubes_told(Figure(cubes, state.view))}." for at, cubes in enumerate(state.panels, 1)]
        return "\n".join([COORDINATES, *panels])

    def partial(self, state: State, query: str) -> Guesses:
        pairs = list(pairwise(state.panels))
        return {
            "one limb only": list(product(*(_moves(*pair, slice(1)) for pair in pairs))),
            "clockwise for anticlockwise": tuple(only(_moves(after, before)) for before, after in pairs),
            "each turn from the first panel": list(product(*(_moves(state.panels[0], after) for _, after in pairs))),
        }
