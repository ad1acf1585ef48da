from collections.abc import Sequence

from trace_tasks_core import Draws, Guesses, Levels, Solution, Task, counted, mention
from trace_tasks_core.draw import Canvas, Look

from .caliper import MM, Caliper, draw_caliper
from .scene import INSTRUMENTS, amount

# Each vernier's divisions, and a division of its main scale in hundredths of a millimeter.
_VERNIERS = {
    "fifths": (5, MM),
    "tenths": (10, MM),
    "tenths_of_a_half": (10, MM // 2),
    "twentieths": (20, MM),
    "fiftieths": (25, MM // 2),
}
# In divisions of the vernier. The kind "any" takes all that are under one division of the main scale.
_ZERO_ERRORS = {"none": (), "positive": (1, 2, 3, 4, 5, 6), "signed": (-6, -5, -4, -3, -2, -1, 2, 4, 7)}
_SHORTEST_MM, _LONGEST_MM = 6, 120


def _mm(hundredths: int) -> str:
    return amount(hundredths / MM)


def _working(caliper: Caliper, view: str) -> str:
    reading, tick = caliper.views[view], caliper.aligned(0, caliper.views[view])
    passed = reading - tick * caliper.step
    place = "just left of 0" if passed < 0 else f"between {_mm(passed)} and {_mm(passed + caliper.main_hundredths)} mm"
    return (
        f"the vernier's {mention('zero', f'{view}.zero')} lies {place}, and the {mention('tick', f'{view}.aligned')} "
        f"{counted(tick, 'division')} past it lines up, while its neighbors miss on either side. So the scales read "
        f"{_mm(passed)} + {tick} × {_mm(caliper.step)} = {_mm(reading)} mm"
    )


class CaliperReadingTask(Task[Caliper]):
    """Read a vernier caliper as finely as it allows, and correct for its zero error if one is shown."""

    scene = INSTRUMENTS
    answer_type = "number"
    annotation_type = "point_set"
    reasoning = ("reading", "matching")
    levels = Levels(
        vernier=("fifths", *["tenths"] * 4, "tenths_of_a_half", "twentieths", "twentieths", "fiftieths", "fiftieths"),
        numbered_every=(1, 1, 1, 5, 5, 2, 2, 10, 5, 25),
        zero_error=("none", "none", "positive", "positive", "signed", *["any"] * 5),
    )
    edition = 2

    def sample(self, draws: Draws, query: str, level: int) -> Caliper:
        (divisions, main), every = _VERNIERS[draws.level.vernier], draws.level.numbered_every
        step, in_cm = main // divisions, every >= 5 and draws.setup.chance()
        passed = main * draws.answer.integer(_SHORTEST_MM * MM // main, _LONGEST_MM * MM // main - 1)
        # A reading on a tick of the main scale would line up both ends of the vernier.
        shown_tenths, shown_rest = divmod(passed + step * draws.answer.integer(1, divisions - 1), 10)
        offered = _ZERO_ERRORS.get(draws.level.zero_error, range(-divisions, divisions))
        errors = [error for error in offered if 0 < abs(error) < divisions]
        closed_tenths, closed_rest = divmod(step * draws.answer.pick(errors), 10) if errors else (None, 0)
        return Caliper(
            divisions, every, "cm" if in_cm else "mm", shown_tenths, closed_tenths, shown_rest, closed_rest, main
        )

    def solve(self, state: Caliper, query: str) -> Solution:
        proof = ["measuring.zero", "measuring.aligned"]
        steps = [
            f"The main scale is numbered in {state.numbered_in}, and a vernier division adds {_mm(state.step)} mm.",
            f"On the object, {_working(state, 'measuring')}.",
        ]
        if state.error:
            proof += ["closed.zero", "closed.aligned"]
            steps.append(f"With the jaws closed, {_working(state, 'closed')}.")
            steps.append(f"Subtracting that zero error gives {_mm(state.shown - state.error)} mm.")
        return Solution((state.shown - state.error) / MM, proof, steps)

    def draw(self, state: Caliper, look: Look) -> Canvas:
        return draw_caliper(state, look)

    def meaning(self, state: Caliper) -> object:
        asked = state.vernier_divisions, state.shown_tenths, state.closed_tenths
        return asked if state.step >= 10 else (*asked, state.shown_hundredths, state.closed_hundredths)

    def prompt_notes(self, state: Caliper) -> Sequence[str]:
        ticks = "whole_millimeters" if state.main_hundredths == MM else "half_millimeters"
        return (ticks,) if state.rows == 1 else (ticks, "two_rows")

    def in_words(self, state: Caliper) -> str:
        main = state.main_hundredths
        lines = [
            f"A caliper with a main tick every {_mm(main)} mm, and a vernier of {state.vernier_divisions} divisions."
        ]
        for view, reading in state.views.items():
            tick, passed = state.aligned(0, reading), reading // main * main
            where = f"past {_mm(passed)} mm" if passed >= 0 else "left of the main scale's zero"
            lines.append(
                f"{'With the jaws closed' if view == 'closed' else 'On the object'}, the vernier's zero is less than "
                f"one main division {where}, and the tick {counted(tick, 'division')} along the vernier lines up."
            )
        return "\n".join(lines)

    def partial(self, state: Caliper, query: str) -> Guesses:
        shown, error, main = state.shown, state.error, state.main_hundredths
        length = shown - error
        guesses: dict[str, float | list[float]] = {
            "zero error ignored": shown / MM,
            "zero error added": (shown + error) / MM,
            "whole millimeters only": [(length // MM * MM + part) / MM for part in range(0, MM, state.step)],
            "the nearest main tick taken, not the one passed": (length + main * (2 * (shown % main) > main)) / MM,
        }
        if state.step < 10:
            guesses["the zero error's sign dropped"] = (shown - abs(error)) / MM
            guesses["read to a tenth"] = round(length, -1) / MM
        if main < MM:
            guesses["half millimeters overlooked"] = (length - shown % MM // main * main) / MM
        return guesses
