from trace_tasks_core import Draws, Guesses, Solution, Task
from trace_tasks_core.draw import Canvas, Look

from .caliper import Caliper, draw_caliper
from .scene import INSTRUMENTS, amount

# For each level: the vernier's divisions, how often a tick is numbered, and the zero errors in tenths of a millimeter.
_LEVELS = (
    (5, 1, ()),
    (10, 1, ()),
    (10, 1, (1, 2, 3, 4, 5, 6)),
    (10, 5, (1, 2, 3, 4, 5, 6)),
    (10, 5, (-6, -5, -4, -3, -2, -1, 2, 4, 7)),
)


def _working(tenths: int) -> str:
    whole, part = divmod(tenths, 10)
    place = "just left of 0" if whole < 0 else f"between {whole} and {whole + 1} mm"
    return f"the vernier's zero lies {place} and its {part} mark lines up, so the scales read {amount(tenths / 10)} mm"


class CaliperReadingTask(Task[Caliper]):
    """Read a vernier caliper to a tenth of a millimeter, and correct for its zero error if one is shown."""

    scene = INSTRUMENTS
    answer_type = "number"
    annotation_type = "point_set"
    reasoning = ("reading", "matching")

    def sample(self, draws: Draws, query: str, level: int) -> Caliper:
        divisions, every, errors = _LEVELS[level - 1]
        in_cm = every > 1 and draws.setup.chance()
        # A whole number of millimeters would line up both ends of the vernier.
        shown = 10 * draws.answer.integer(6, 119) + draws.answer.integer(1, divisions - 1) * 10 // divisions
        return Caliper(divisions, every, "cm" if in_cm else "mm", shown, draws.answer.pick(errors) if errors else None)

    def solve(self, state: Caliper, query: str) -> Solution:
        shown, error = state.shown_tenths, state.closed_tenths or 0
        proof = ["measuring.zero", "measuring.aligned"]
        steps = [f"The main scale is numbered in {state.numbered_in}.", f"On the object, {_working(shown)}."]
        if error:
            proof += ["closed.zero", "closed.aligned"]
            steps.append(f"With the jaws closed, {_working(error)}.")
            steps.append(f"Subtracting that zero error gives {amount((shown - error) / 10)} mm.")
        return Solution((shown - error) / 10, proof, steps)

    def draw(self, state: Caliper, look: Look) -> Canvas:
        return draw_caliper(state, look)

    def meaning(self, state: Caliper) -> object:
        return state.vernier_divisions, state.shown_tenths, state.closed_tenths

    def partial(self, state: Caliper, query: str) -> Guesses:
        length, step = state.shown_tenths - (state.closed_tenths or 0), 10 // state.vernier_divisions
        return {
            "zero error ignored": state.shown_tenths / 10,
            "whole millimeters only": [(length // 10 * 10 + part) / 10 for part in range(0, 10, step)],
        }
