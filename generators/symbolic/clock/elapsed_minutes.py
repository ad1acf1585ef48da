from dataclasses import dataclass

from trace_tasks_core import Draws, Guesses, Solution, Task, require
from trace_tasks_core.draw import Canvas, Look

from .scene import CLOCK, Dial, accent_of, draw_clock
from .times import DAY, clear, gap, hhmm, random_time, reading, span

# For each level: the grain of the start, and the minutes that may pass.
_LEVELS = (
    (5, range(30, DAY, 30)),
    (5, range(10, DAY, 10)),
    (5, range(5, DAY, 5)),
    (1, range(5, DAY, 5)),
    (1, range(3, DAY - 2)),
)


@dataclass(frozen=True)
class State:
    start: int
    end: int


class ClockElapsedMinutesTask(Task[State]):
    """Count the minutes that pass from the time on one clock to the time on another."""

    scene = CLOCK
    answer_type = "integer"
    annotation_type = "bbox_map"
    roles = ("start_clock", "end_clock")
    reasoning = ("reading", "formula_evaluation")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        grain, spans = _LEVELS[level - 1]
        start = random_time(draws.setup, grain)
        end = (start + draws.aim(spans)) % DAY
        require(clear(start, end))
        return State(start, end)

    def solve(self, state: State, query: str) -> Solution:
        passed = (state.end - state.start) % DAY
        steps = [
            f"On the start clock, {reading(state.start)}.",
            f"On the end clock, {reading(state.end)}.",
            f"Forward from {hhmm(state.start)} to {hhmm(state.end)} is {span(passed)}.",
        ]
        return Solution(passed, {"start_clock": "Start.face", "end_clock": "End.face"}, steps)

    def draw(self, state: State, look: Look) -> Canvas:
        canvas = look.canvas(*look.layout.pick(((896, 448), (896, 672), (1120, 672), (448, 896))))
        cells = look.margins(canvas.box, 12, 28).grid(*((2, 1) if canvas.width > canvas.height else (1, 2)), 16)
        clocks = look.layout.shuffled((("Start", state.start), ("End", state.end)))
        for cell, (name, time) in zip(cells, clocks, strict=True):
            side = min(cell.width, cell.height - 44) * look.layout.pick((0.88, 1))
            card = look.somewhere(cell, side, side + 44)
            canvas.card(card)
            title, room = card.inset(10).cut_top(40, 4)
            canvas.text(name, title.center, 28, accent_of(look), bold=True)
            draw_clock(canvas, look, name, room, Dial(time))
        return canvas

    def meaning(self, state: State) -> object:
        return state.start, state.end

    def partial(self, state: State, query: str) -> Guesses:
        return {
            "minute hands only": (state.end - state.start) % 60,
            "hour hands only": (state.end // 60 - state.start // 60) % 12 * 60,
            "the shorter way round": gap(state.start, state.end, DAY),
        }
