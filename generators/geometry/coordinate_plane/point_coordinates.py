from dataclasses import dataclass

from trace_tasks_core import LETTERS, Draws, Guesses, Levels, Solution, Task, counted, mention, require
from trace_tasks_core.draw import Canvas, Look

from .figure import Figure, draw_figure, random_figure
from .scene import COORDINATE_PLANE, Cell, Plane, Window, as_answer, points_in_words, window_of


@dataclass(frozen=True)
class State:
    window: Window
    points: tuple[Cell, ...]
    asked: int


def _offset(squares: int, before: str, after: str, axis: str) -> str:
    if not squares:
        return f"on the {axis}-axis"
    return f"{counted(abs(squares), 'square')} {before if squares < 0 else after} the {axis}-axis"


class PointCoordinatesTask(Task[State]):
    """Read the coordinates of a named point, on axes that may have different scales and few numbers."""

    scene = COORDINATE_PLANE
    answer_type = "ordered_list"
    annotation_type = "point"
    reasoning = ("reading",)
    levels = Levels(
        reach=(5, 6, 7, 8, 9),
        points=(2, 4, 6, 8, 10),
        largest_unit=(1, 1, 3, 5, 6),
        numbered_every=(1, 1, 1, 2, 4),
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        setup, sizes = draws.setup, draws.level
        x_unit, y_unit = (setup.integer(1, sizes.largest_unit) for _ in "xy")
        window = window_of(setup, sizes.reach, sizes.reach)
        window = window._replace(x_unit=x_unit, y_unit=y_unit, numbered_every=sizes.numbered_every)
        asked, points = setup.below(sizes.points), draws.once(random_figure, window, sizes.points).points
        require(draws.belongs(sorted(points)))
        return State(window, tuple(draws.answer.shuffled(points)), asked)

    def solve(self, state: State, query: str) -> Solution:
        letter, (x, y) = LETTERS[state.asked], state.points[state.asked]
        place = f"{_offset(x, 'left of', 'right of', 'y')} and {_offset(y, 'below', 'above', 'x')}"
        steps = [state.window.scales_told(), f"The dot of {mention(letter, f'point_{letter}')} is {place}."]
        return Solution(as_answer(state.window.values((x, y))), f"point_{letter}", steps)

    def draw(self, state: State, look: Look) -> Canvas:
        plane = Plane(look, state.window)
        draw_figure(plane, Figure(state.points))
        for letter, point in zip(LETTERS, state.points, strict=False):
            plane.place(f"point_{letter}", point)
        return plane.canvas

    def meaning(self, state: State) -> object:
        return sorted(state.points), state.points[state.asked], state.window.x_unit, state.window.y_unit

    def family(self, state: State) -> object:
        return sorted(state.points)

    def slots(self, state: State) -> dict[str, str]:
        return {"point": LETTERS[state.asked]}

    def prompt_notes(self, state: State) -> list[str]:
        return state.window.notes

    def in_words(self, state: State) -> str:
        return f"A coordinate plane. {points_in_words([state.window.values(point) for point in state.points])}"

    def partial(self, state: State, query: str) -> Guesses:
        cell = state.points[state.asked]
        x, y = state.window.values(cell)
        return {
            "any point": [as_answer(state.window.values(point)) for point in state.points],
            "x and y swapped": as_answer((y, x)),
            "signs ignored": as_answer((abs(x), abs(y))),
            "scales ignored": as_answer(cell),
        }
