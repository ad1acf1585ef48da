from dataclasses import dataclass

from trace_tasks_core import LETTERS, Draws, Guesses, Solution, Task, require
from trace_tasks_core.draw import Canvas, Look, distance, to_segment

from .motions import WORDS, Motion, random_motion
from .scene import COORDINATE_PLANE, Cell, Plane, Window, signed, window_of

# For each level: the reach of the grid, the lettered points, the motions, and whether they may be the harder kinds.
_LEVELS = ((6, 1, 1, False), (6, 3, 1, True), (7, 4, 2, False), (7, 5, 2, True), (8, 6, 3, True))


@dataclass(frozen=True)
class State:
    window: Window
    points: tuple[Cell, ...]
    asked: int
    motions: tuple[Motion, ...]


def _path(start: Cell, motions: tuple[Motion, ...]) -> list[Cell]:
    path = [start]
    for motion in motions:
        path.append(motion.moved(path[-1]))
    return path


def _answer(cell: Cell) -> tuple[str, ...]:
    return tuple(map(str, cell))


class TransformedPointTask(Task[State]):
    """Find where a point lands after it is reflected in a line, turned about a center and slid along an arrow."""

    scene = COORDINATE_PLANE
    answer_type = "ordered_list"
    annotation_type = "point_sequence"
    reasoning = ("reading", "transformation")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        reach, count, moves, hard = _LEVELS[level - 1]
        setup, rng = draws.setup, draws.answer
        window, asked = window_of(setup, reach, reach), setup.below(count)
        turn = setup.pick(("clockwise", "counterclockwise") if hard else ("half_turn",))
        kinds = setup.sample(("reflect", "translate", turn)[: 2 if level == 1 else 3], moves)
        motions = tuple(random_motion(rng, window, kind, hard) for kind in kinds)
        path = _path(window.cell(rng), motions)
        require(len(set(path)) == len(path) and all(map(window.holds, path)))
        strokes = [motion.stroke(window) for motion in motions]
        pivots = [motion.anchor for motion in motions if motion.kind != "reflect"]
        require(all(sum(to_segment(pivot, *stroke) < 0.9 for stroke in strokes) == 1 for pivot in pivots))
        require(all(to_segment(path[0], *stroke) > 0.6 for stroke in strokes))
        require(draws.belongs((path[0], [motion.meaning for motion in motions])))
        points = [path[0]]
        while len(points) < count:
            cell = window.cell(rng)
            if all(to_segment(cell, *s) > 0.6 for s in strokes) and all(distance(cell, p) > 1 for p in points + path):
                points.append(cell)
        points.insert(asked, points.pop(0))
        return State(window, tuple(points), asked, motions)

    def solve(self, state: State, query: str) -> Solution:
        path = _path(state.points[state.asked], state.motions)
        steps = [f"Point {LETTERS[state.asked]} starts at {signed(path[0])}."]
        steps += [
            f"{move.told()} takes it to {signed(cell)}." for move, cell in zip(state.motions, path[1:], strict=True)
        ]
        return Solution(_answer(path[-1]), [f"position_{index}" for index in range(len(path))], steps)

    def draw(self, state: State, look: Look) -> Canvas:
        plane = Plane(look, state.window)
        for motion, colour in zip(state.motions, plane.colours[1:], strict=False):
            motion.draw(plane, colour)
        for letter, point in zip(LETTERS, state.points, strict=False):
            plane.tag(letter, point, plane.colours[0])
        for index, cell in enumerate(_path(state.points[state.asked], state.motions)):
            plane.place(f"position_{index}", cell)
        return plane.canvas

    def meaning(self, state: State) -> object:
        return state.points[state.asked], [motion.meaning for motion in state.motions]

    def slots(self, state: State) -> dict[str, str]:
        return {"point": LETTERS[state.asked], "motions": ", then ".join(WORDS[move.kind] for move in state.motions)}

    def partial(self, state: State, query: str) -> Guesses:
        start = state.points[state.asked]
        return {
            "first motion only": _answer(state.motions[0].moved(start)),
            "order reversed": _answer(_path(start, state.motions[::-1])[-1]),
        }
