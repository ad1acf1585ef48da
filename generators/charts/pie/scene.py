"""A whole cut into named slices, drawn as a pie or a donut. Names or symbols tell the slices apart, as colours do."""

from trace_tasks_core import Scene, Task
from trace_tasks_core.draw import Canvas, Look
from trace_tasks_core.draw.figure import FIGURE_AXES, HIGHER_FIGURE_AXES

from .drawing import HOLES as HOLES
from .drawing import draw_pie
from .pies import THINNEST as THINNEST
from .pies import Given as Given
from .pies import Pie as Pie
from .pies import divide as divide
from .pies import draw_names as draw_names

PIE = Scene(
    "charts",
    "pie",
    {"scene_variant": tuple(HOLES), "naming": ("callouts", "legend"), "palette": ("hues",), **FIGURE_AXES},
    higher_axes={"palette": ("hues", "pastels"), **HIGHER_FIGURE_AXES},
    textbook=True,
)


class PieTask(Task[Pie]):
    scene = PIE
    edition = 3

    def prompt_notes(self, state: Pie) -> list[str]:
        if state.rim:
            distortion = ["uneven"] if state.rim.uneven else ["tilted"] * state.rim.tilted
            return ["ticks"] + ["long_ticks"] * bool(state.rim.long_every) + distortion
        return ["missing"] * (state.missing is not None) + ["by_eye"] * (not state.prints_shares)

    def slots(self, state: Pie) -> dict[str, object]:
        return {"steps": state.rim.steps, "long": state.rim.long_every} if state.rim else {}

    def in_words(self, state: Pie) -> str:
        lines = [f"A pie chart with a slice for each {state.group}."]
        if state.rim:
            lines.append(f"Ticks on its rim divide the whole into {state.rim.steps} steps of equal value.")
        if state.given:
            lines.append("It states the amount {1} for {0}.".format(*state.given))
        lines.append("The slices, clockwise:")
        about = "" if state.rim or state.prints_shares else "about "
        for index, (name, share) in enumerate(zip(state.names, state.shares, strict=True)):
            size = 'printed as "?"' if index == state.missing else about + state.size(share)
            lines.append(f"{name}: {size}.")
        return "\n".join(lines)

    def draw(self, state: Pie, look: Look) -> Canvas:
        return draw_pie(look, state)
