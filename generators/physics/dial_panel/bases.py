"""What the tasks about gauges share, and what those about utility meters share."""

from collections.abc import Sequence

from trace_tasks_core import Task
from trace_tasks_core.draw import Canvas, Look

from .gauge_faces import draw_gauges
from .gauges import Gauges
from .register_faces import draw_meters
from .registers import Meters, reading
from .scene import DIAL_PANEL


class GaugesTask(Task[Gauges]):
    scene = DIAL_PANEL

    def draw(self, state: Gauges, look: Look) -> Canvas:
        return draw_gauges(state, look)

    def in_words(self, state: Gauges) -> str:
        return "\n".join(gauge.in_words() for gauge in state.gauges)


class MetersTask(Task[Meters]):
    scene = DIAL_PANEL
    annotation_type = "point_set"

    def draw(self, state: Meters, look: Look) -> Canvas:
        return draw_meters(state, look)

    def prompt_notes(self, state: Meters) -> Sequence[str]:
        dial = state.meters[0].dials[0]
        if dial.arc.divisions > 10:
            return ["halves"]
        return ["worn"] * (len(dial.numerals) < 10) + ["uneven_digits"] * bool(dial.arc.gaps)

    def meaning(self, state: Meters) -> object:
        return sorted(map(reading, state.meters))

    def in_words(self, state: Meters) -> str:
        lines = ["Each dial counts from 0 to 9. Pointers are given from the left, on their own dials' numbering."]
        return "\n".join([*lines, *(meter.in_words() for meter in state.meters)])
