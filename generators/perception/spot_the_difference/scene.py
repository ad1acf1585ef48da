"""Busy illustrations that are nearly the same: an aquarium, a park, space, shelves, stickers or a picnic."""

from dataclasses import dataclass

from trace_tasks_core import LETTERS, Levels, Scene, Solution, Task
from trace_tasks_core.draw import Canvas, Look
from trace_tasks_core.mentions import mentioned
from trace_tasks_core.task import Placed, Placements

from .painting import draw_puzzle
from .puzzle import Puzzle
from .settings import SETTINGS
from .things import Picture, coded, spelled

PICTURES = Scene(
    "perception",
    "spot_the_difference",
    {"light": ("day", "night"), "outline": ("fine", "bold"), "arrangement": ("beside", "above")},
)
SIZES = Levels(
    columns=(3, 4, 4, 5, 7, 8, 9, 11, 12, 12),
    rows=(2, 3, 4, 5, 6, 7, 8, 10, 11, 12),
    kinds=(9, 9, 9, 9, 9, 8, 8, 7, 6, 5),
    tilt=(40,) * 7 + (24,) * 3,
)
FINE_FROM_4 = Levels(fine=(False,) * 3 + (True,) * 7)
FINE_FROM_7 = Levels(fine=(False,) * 6 + (True,) * 4)
NUDGED_FROM_8 = Levels(nudged=(False,) * 7 + (True,) * 3)
REFLECTED_FROM_8 = Levels(reflected=(False,) * 7 + (True,) * 3)
NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six")

_LEGEND = (
    "Rows are listed from the top, and their cells from the left. Each thing is given by its size, its color, its "
    "kind, whether its drawing is plain or flipped from left to right, and its tilt in degrees clockwise."
)
_CORNERS = "Last comes the corner of its cell in which it lies."


@dataclass(frozen=True)
class Change:
    cell: int
    thing: str


@dataclass(frozen=True)
class Trace:
    """The first picture's cells, and what each other picture has in their place, before any nudge or reflection."""

    setting: str
    columns: int
    shifts: tuple[int, ...]
    cells: tuple[str, ...]
    changes: tuple[tuple[Change, ...], ...]
    nudged: bool
    reflected: bool
    framed: int
    frames: int


class PuzzleTask(Task[Puzzle]):
    scene = PICTURES
    knobs = {"setting": tuple(SETTINGS)}

    def draw(self, state: Puzzle, look: Look) -> Canvas:
        return draw_puzzle(state, look)

    def family(self, state: Puzzle) -> object:
        return state.setting, state.shifts

    def meaning(self, state: Puzzle) -> object:
        pictures = [[thing and tuple(thing) for thing in picture] for picture in state.pictures]
        return self.family(state), state.reflected, pictures[0], sorted(map(repr, pictures[1:]))

    def prompt_notes(self, state: Puzzle) -> list[str]:
        return ["reflected"] * state.reflected + ["nudged"] * state.nudged

    def in_words(self, state: Puzzle) -> str:
        lines, count = [_LEGEND if state.nudged else f"{_LEGEND} {_CORNERS}"], len(state.pictures)
        titles = ("Picture 1", "Picture 2") if count == 2 else ("Original", *(f"Copy {letter}" for letter in LETTERS))
        for number, picture in enumerate(state.pictures):
            lines.append(f"{titles[number]}:")
            for first in range(0, len(picture), state.columns):
                row = picture[first : first + state.columns]
                shown = _in_a_mirror(row) if number and state.reflected else row
                cells = (spelled(thing, with_corner=not state.nudged) for thing in shown)
                lines.append(f"Row {state.row_of(first)}: {', '.join(cells)}.")
        if state.frames:
            lines.append(
                f"The frame is on cell {state.framed % state.columns + 1} of row {state.row_of(state.framed)}."
            )
        return "\n".join(lines)

    def trace(self, state: Puzzle, query: str, solution: Solution) -> Trace:
        changes = tuple(
            tuple(Change(cell, coded(after)) for cell, (_, after) in state.changes(picture).items())
            for picture in range(1, len(state.pictures))
        )
        cells = tuple(map(coded, state.pictures[0]))
        shown = state.nudged, state.reflected, state.framed, state.frames
        return Trace(state.setting, state.columns, state.shifts, cells, changes, *shown)

    def render_map(self, state: Puzzle, solution: Solution, canvas: Canvas) -> Placements:
        """Of all the things, only those that the working names."""
        named = {name for step in solution.steps for name in mentioned(step)}
        kept = (each for each in canvas.placed_coords() if each[0] in named or not each[0].startswith("thing_"))
        return Placements(tuple(Placed(*each) for each in kept))


def _in_a_mirror(row: Picture) -> Picture:
    return tuple(thing and thing.reflected()._replace(right=1 - thing.right) for thing in reversed(row))
