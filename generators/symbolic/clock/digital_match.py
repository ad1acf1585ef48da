from dataclasses import dataclass

from trace_tasks_core import LETTERS, Dealt, Draws, Guesses, Solution, Task, listing, require
from trace_tasks_core.draw import BLACK, WHITE, Box, Canvas, Look, legible, mix, text_options

from .scene import CLOCK, Dial, accent_of, draw_clock, draw_options
from .times import clear, hhmm, labelled, one_hand_guesses, reading

# For each level: the grain of the minutes, how many minute values the options have, and how far apart these may lie.
_LEVELS = ((5, 2, 20), (5, 3, 20), (1, 2, 14), (1, 3, 14), (1, 3, 6))


@dataclass(frozen=True)
class State:
    time: int
    analog: bool
    options: tuple[int, ...]


def _family(time: int) -> Dealt:
    return Dealt(("match", time % 60 // 20), time // 60, 12)


class ClockDigitalMatchTask(Task[State]):
    """Match an analog clock to one of several digital times, or a digital time to one of several analog clocks."""

    scene = CLOCK
    queries = ("analog_to_digital", "digital_to_analog")
    answer_type = "option_letter"
    annotation_type = "bbox"
    reasoning = ("reading", "matching")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        grain, count, spread = _LEVELS[level - 1]
        # The minutes stay in one third of the hour, so that every option lies in the same split.
        first = draws.setup.pick((0, 20, 40)) + draws.setup.pick(range(0, 22 - spread, grain))
        minutes = [first + later for later in draws.setup.sample(range(0, spread, max(grain, 2)), count)]
        hours = draws.fair(range(12), 2, lambda hour: _family(hour * 60 + minutes[0]))
        options = draws.setup.shuffled(hour * 60 + minute for hour in hours for minute in minutes)
        require(clear(*options))
        return State(options[draws.aim_option(len(options))], query == "analog_to_digital", tuple(options))

    def solve(self, state: State, query: str) -> Solution:
        label = LETTERS[state.options.index(state.time)]
        given = f"On the clock, {reading(state.time)}." if state.analog else f"The display reads {hhmm(state.time)}."
        shown = listing(f"{option.label} {option.time}" for option in labelled(state.options))
        return Solution(label, f"option_{label}", [given, f"The options show {shown}."])

    def draw(self, state: State, look: Look) -> Canvas:
        rng, count = look.layout, len(state.options)
        canvas = look.canvas(*rng.pick(((896, 672), (1120, 672)) if state.analog else ((896, 896), (1120, 896))))
        room = look.margins(canvas.box, 14, 40)
        if state.analog:
            width = rng.integer(220, 280)
            left, right = room.cut_left(width if (flip := rng.chance()) else room.width - width - 24, 24)
            tray, given = (left, right) if flip else (right, left)
            draw_clock(canvas, look, "clock", given, Dial(state.time))
            boxes = look.somewhere(tray, tray.width, count * rng.integer(76, 96)).grid(1, count, 12)
            text_options(canvas, boxes, [hhmm(time) for time in state.options], accent_of(look))
        else:
            first, rest = room.cut_top(150 if (flip := rng.chance()) else room.height - 170, 20)
            given, tray = (first, rest) if flip else (rest, first)
            _display(canvas, look, look.somewhere(given, 380, 140), hhmm(state.time))
            tray = look.somewhere(tray, min(tray.width, count // 2 * rng.integer(290, 380)), tray.height)
            draw_options(canvas, look, tray.grid(count // 2, 2, 14), state.options)
        return canvas

    def meaning(self, state: State) -> object:
        return state.time

    def family(self, state: State) -> object:
        return _family(state.time)

    def options(self, state: State) -> list[tuple[int, ...]]:
        return [(time, *divmod(time, 60)) for time in state.options]

    def partial(self, state: State, query: str) -> Guesses:
        return one_hand_guesses(state.options, state.time)


def _display(canvas: Canvas, look: Look, box: Box, text: str) -> None:
    screen = mix(accent_of(look), BLACK, 0.85)
    canvas.rect(box, look.theme.line, radius=26)
    canvas.rect(box.inset(10), screen, radius=18)
    canvas.text(text, box.center, 92, legible(mix(accent_of(look), WHITE, 0.3), screen), bold=True)
