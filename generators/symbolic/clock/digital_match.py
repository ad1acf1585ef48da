from dataclasses import dataclass

from trace_tasks_core import Dealt, Draws, Foil, Levels, Solution, mention, require
from trace_tasks_core.draw import BLACK, WHITE, Box, Canvas, Look, legible, mix, text_options

from .scene import ClockTask, Dial, Shown, accent_of, draw_clock, draw_options, shown_options
from .times import HOUR, clear, hhmm
from .working import HOUR_HAND_ROUNDED, clock_reading, lettered, option_clocks, read, showing

_THIRD = HOUR // 3


@dataclass(frozen=True)
class State:
    time: int
    analog: bool
    options: tuple[int, ...]


def _family(time: int) -> Dealt:
    return Dealt(("match", time % HOUR // _THIRD), time // HOUR, 12)


class ClockDigitalMatchTask(ClockTask[State]):
    """Match an analog clock to one of several digital times, or a digital time to one of several analog clocks."""

    queries = ("analog_to_digital", "digital_to_analog")
    answer_type = "option_letter"
    annotation_type = "bbox"
    reasoning = ("reading", "matching")
    levels = Levels(minute_grain=(5, 5, 1, 1, 1), option_minutes=(2, 3, 2, 3, 3), option_spread=(20, 20, 14, 14, 6))
    foils = (Foil(HOUR_HAND_ROUNDED, 0.2),)  # the validation split has mostly times before half past
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, grain = draws.setup, draws.level.minute_grain
        delays = range(0, draws.level.option_spread, max(grain, 2))
        # The minutes stay in one third of the hour, so that every option lies in the same split.
        first = rng.pick(range(0, HOUR, _THIRD)) + rng.pick(range(0, _THIRD - delays[-1], grain))
        minutes = [first + delay for delay in rng.sample(delays, draws.level.option_minutes)]
        hours = draws.fair(range(12), 2, lambda hour: _family(hour * HOUR + minutes[0]))
        options = rng.shuffled(hour * HOUR + minute for hour in hours for minute in minutes)
        require(clear(*options))
        return State(options[draws.aim_option(len(options))], query == "analog_to_digital", tuple(options))

    def solve(self, state: State, query: str) -> Solution:
        if state.analog:
            time = read(state.time)
            return showing(lettered("card", state.options).say(clock_reading(time)), time).label()
        displayed = f"{mention('The display', 'display')} reads {hhmm(state.time)}."
        return showing(option_clocks(state.options, displayed), state.time).label()

    def shown(self, state: State) -> Shown:
        if state.analog:
            return {"The clock": Dial(state.time), **shown_options(map(hhmm, state.options))}
        return {"The digital display": hhmm(state.time), **shown_options(map(Dial, state.options))}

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


def _display(canvas: Canvas, look: Look, box: Box, text: str) -> None:
    screen = mix(accent_of(look), BLACK, 0.85)
    canvas.place("display", box)
    canvas.rect(box, look.theme.line, radius=26)
    canvas.rect(box.inset(10), screen, radius=18)
    canvas.text(text, box.center, 92, legible(mix(accent_of(look), WHITE, 0.3), screen), bold=True)
