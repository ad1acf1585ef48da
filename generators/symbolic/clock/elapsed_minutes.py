from dataclasses import dataclass

from trace_tasks_core import Draws, Guesses, Levels, Solution, require
from trace_tasks_core.draw import Canvas, Look

from .dials import SEEING, Dial, View, dials_of, random_views
from .misreadings import time_on
from .scene import ClockTask, Shown, accent_of, draw_clock, is_real
from .times import DAY, clear, gap, random_time
from .working import dial_reading, read, waiting

_CLOSEST = 3
"""The fewest minutes between the two times, either way round."""

_CANVASES = ((896, 448), (896, 672), (1120, 672), (448, 896))
_REAL_CANVASES = ((1120, 672), (1344, 672), (1120, 896), (672, 1120))


@dataclass(frozen=True)
class State:
    start: int
    end: int
    views: tuple[View, ...] = ()

    def dials(self) -> list[Dial]:
        return dials_of((self.start, self.end), self.views)


class ClockElapsedMinutesTask(ClockTask[State]):
    """Count the minutes that pass from the time on one clock to the time on another."""

    answer_type = "integer"
    annotation_type = "bbox_map"
    roles = ("start_clock", "end_clock")
    reasoning = ("reading", "formula_evaluation")
    levels = SEEING | Levels(
        minute_grain=(5, 5, 5, 1, 1, 1, 1, 1, 1, 1),
        elapsed_grain=(30, 10, 5, 5, 1, 1, 1, 1, 1, 1),
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        shortest = max(_CLOSEST, draws.level.elapsed_grain)
        spans = range(shortest, DAY - shortest + 1, draws.level.elapsed_grain)
        start = random_time(draws.setup, draws.level.minute_grain)
        end = (start + draws.aim(spans)) % DAY
        require(clear(start, end) and draws.belongs((start, end)))
        return State(start, end, random_views(draws, (Dial(start), Dial(end)), idle_second=True, sub_dials=True))

    def solve(self, state: State, query: str) -> Solution:
        first, last = state.dials()
        start, end = read(time_on(first)), read(time_on(last))
        passed = (end - start) % DAY
        steps = [
            *dial_reading(first, "the Start clock", "Start"),
            *dial_reading(last, "the End clock", "End"),
            *waiting(start, passed),
        ]
        return Solution(passed, {"start_clock": "Start.face", "end_clock": "End.face"}, steps)

    def shown(self, state: State) -> Shown:
        return dict(zip(("The Start clock", "The End clock"), state.dials(), strict=True))

    def draw(self, state: State, look: Look) -> Canvas:
        canvas = look.canvas(*look.layout.pick(_REAL_CANVASES if is_real(look, state.views) else _CANVASES))
        cells = look.margins(canvas.box, 12, 28).grid(*((2, 1) if canvas.width > canvas.height else (1, 2)), 16)
        clocks = look.layout.shuffled(zip(("Start", "End"), state.dials(), strict=True))
        for cell, (name, dial) in zip(cells, clocks, strict=True):
            side = min(cell.width, cell.height - 44) * look.layout.pick((0.88, 1))
            card = look.somewhere(cell, side, side + 44)
            canvas.card(card)
            title, room = card.inset(10).cut_top(40, 4)
            canvas.text(name, title.center, 28, accent_of(look), bold=True)
            draw_clock(canvas, look, name, room, dial)
        return canvas

    def meaning(self, state: State) -> object:
        return state.start, state.end

    def partial(self, state: State, query: str) -> Guesses:
        return {
            "minute hands only": (state.end - state.start) % 60,
            "hour hands only": (state.end // 60 - state.start // 60) % 12 * 60,
            "the shorter way round": gap(state.start, state.end, DAY),
        }
