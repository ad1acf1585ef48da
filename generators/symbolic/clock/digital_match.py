from dataclasses import dataclass
from itertools import product, zip_longest

from trace_tasks_core import LETTERS, Dealt, Draws, Foil, Guesses, Levels, Solution, Thing, Things, mention, require
from trace_tasks_core.draw import BLACK, WHITE, Box, Canvas, Look, legible, mix, text_options
from trace_tasks_core.errors import GenerationError
from trace_tasks_core.phrases import counted, listing

from .dials import SEEING, Dial, View, random_views
from .misreadings import NEAREST_TO_FLAT, nearest_to_flat, read_flat, time_on
from .scene import ClockTask, Shown, accent_of, draw_clock, draw_dial_cards, draw_wallpaper, is_real, shown_options
from .times import HOUR, TICKS, apart, at_tick, clear, hhmm, hour_of
from .working import HOUR_HAND_ROUNDED, dial_reading, hand, lettered, option_clocks, read, showing

_THIRD = HOUR // 3


@dataclass(frozen=True)
class State:
    """`views` has that of the one analog clock, or those of the options. `seconds` are the options', if any."""

    time: int
    analog: bool
    options: tuple[int, ...]
    second: int | None = None
    seconds: tuple[int, ...] = ()
    views: tuple[View, ...] = ()

    def given(self) -> Dial:
        return Dial(self.time, self.second).seen(self.views[0] if self.analog and self.views else None)

    def offered(self) -> list[Dial]:
        views = () if self.analog else self.views
        return [Dial(time, second).seen(view) for time, second, view in zip_longest(self.options, self.seconds, views)]


def _digits(dial: Dial) -> str:
    return hhmm(dial.time) + ("" if dial.second is None else f":{dial.second:02}")


def _family(time: int) -> Dealt:
    return Dealt(("match", time % HOUR // _THIRD), time // HOUR, 12)


def _with_seconds(draws: Draws, times: list[int]) -> list[Dial]:
    """Each time with the same two seconds, so that any two hands leave two options."""
    if len(times) > 4:
        raise GenerationError("With seconds_apart, more than 2 option_minutes make too many options. Change either.")
    first = draws.setup.below(TICKS)
    seconds = (first, (first + draws.level.seconds_apart) % TICKS)
    options = [Dial(time, second) for time, second in product(times, seconds)]
    require(all(apart(*option.angles().values()) for option in options))
    return draws.setup.shuffled(options)


def _at_second(state: State, time: int, options: Things[int]) -> Things[Dial]:
    """The option with the right hour, minute and second. Its nearest rival is a few seconds away."""
    second, hour, minute = state.second or 0, hour_of(time), time % HOUR
    paired = zip(options, state.seconds, strict=True)
    dials = [Thing(option.id, option.name, Dial(option.value, own)) for option, own in paired]
    found = Things("card" if state.analog else "option", dials).after(options)
    found = found.where(f"the hour is {hour}", lambda dial: hour_of(dial.time) == hour)
    found = found.where(f"the minute is {minute}", lambda dial: dial.time % HOUR == minute)
    if state.analog:
        found = found.say(f"Last, {hand('second')} is {at_tick(second)} ({counted(second, 'second')}).")
    found = found.say(f"The seconds are {listing(f'{option.value.second} for {option}' for option in found)}.")
    return found.where(f"the second is {second}", lambda dial: dial.second == second)


class ClockDigitalMatchTask(ClockTask[State]):
    """Match an analog clock to one of several digital times, or a digital time to one of several analog clocks."""

    queries = ("analog_to_digital", "digital_to_analog")
    answer_type = "option_letter"
    annotation_type = "bbox"
    reasoning = ("reading", "matching")
    levels = SEEING | Levels(
        minute_grain=(5, 5, 1, 1, 1, 1, 1, 1, 1, 1),
        option_minutes=(2, 3, 2, 3, 3, 3, 2, 2, 2, 2),
        option_spread=(20, 20, 14, 14, 6, 6, 4, 3, 2, 2),
        closest_options=(2, 2, 2, 2, 2, 2, 1, 1, 1, 1),
        seconds_apart=(0, 0, 0, 0, 0, 0, 3, 2, 1, 1),
    )
    foils = (
        Foil(HOUR_HAND_ROUNDED, 0.2),  # the validation split has mostly times before half past
        Foil(NEAREST_TO_FLAT, 0.2, since=7),
    )
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, grain = draws.setup, draws.level.minute_grain
        delays = range(0, draws.level.option_spread, max(grain, draws.level.closest_options))
        # The minutes stay in one third of the hour, so that every option lies in the same split.
        first = rng.pick(range(0, HOUR, _THIRD)) + rng.pick(range(0, _THIRD - delays[-1], grain))
        minutes = [first + delay for delay in rng.sample(delays, draws.level.option_minutes)]
        hours = draws.fair(range(12), 2, lambda hour: _family(hour * HOUR + minutes[0]))
        times = rng.shuffled(hour * HOUR + minute for hour in hours for minute in minutes)
        require(clear(*times))
        options = _with_seconds(draws, times) if draws.level.seconds_apart else list(map(Dial, times))
        given, analog = options[draws.aim_option(len(options))], query == "analog_to_digital"
        # Every view suits one fixed option, or its numerals would hint at its own minute.
        earliest = min(options, key=_digits)
        return State(
            given.time,
            analog,
            tuple(option.time for option in options),
            given.second,
            tuple(option.second for option in options if option.second is not None),
            random_views(draws, [earliest] * (1 if analog else len(options)), sub_dials=analog),
        )

    def solve(self, state: State, query: str) -> Solution:
        given = state.given()
        if state.analog:
            time, options = read(time_on(given)), lettered("card", state.options).say(*dial_reading(given))
        else:
            displayed = f"{mention('The display', 'display')} reads {_digits(given)}."
            time, options = state.time, option_clocks(state.offered(), displayed)
        return (_at_second(state, time, options) if state.seconds else showing(options, time)).label()

    def prompt_notes(self, state: State) -> list[str]:
        return ["seconds"] * bool(state.seconds) + super().prompt_notes(state)

    def shown(self, state: State) -> Shown:
        if state.analog:
            return {"The clock": state.given(), **shown_options(map(_digits, state.offered()))}
        return {"The digital display": _digits(state.given()), **shown_options(state.offered())}

    def draw(self, state: State, look: Look) -> Canvas:
        return _draw_clock_and_cards(state, look) if state.analog else _draw_display_and_clocks(state, look)

    def meaning(self, state: State) -> object:
        return state.time if state.second is None else (state.time, state.second)

    def family(self, state: State) -> object:
        return _family(state.time)

    def partial(self, state: State, query: str) -> Guesses:
        """This solver is given the seconds."""
        if not any(view.distorts for view in state.views):
            return {}
        offered = zip(LETTERS, state.offered(), strict=False)
        times = {letter: read_flat(dial) for letter, dial in offered if dial.second == state.second}
        return nearest_to_flat(times.values(), read_flat(state.given()), times)

    def options(self, state: State) -> list[tuple[int, ...]]:
        return [(dial.time, *divmod(dial.time, HOUR), dial.second or 0) for dial in state.offered()]


def _draw_clock_and_cards(state: State, look: Look) -> Canvas:
    rng, count = look.layout, len(state.options)
    canvas = look.canvas(*rng.pick(((896, 672), (1120, 672))))
    if is_real(look, state.views):
        draw_wallpaper(canvas, look)
    room, width, cards_first = look.margins(canvas.box, 14, 40), rng.integer(220, 280), rng.chance()
    left, right = room.cut_left(width if cards_first else room.width - width - 24, 24)
    tray, given = (left, right) if cards_first else (right, left)
    draw_clock(canvas, look, "clock", given, state.given())
    boxes = look.somewhere(tray, tray.width, min(tray.height, count * rng.integer(76, 96))).grid(1, count, 12)
    text_options(canvas, boxes, list(map(_digits, state.offered())), accent_of(look))
    return canvas


def _draw_display_and_clocks(state: State, look: Look) -> Canvas:
    rng, columns = look.layout, len(state.options) // 2
    roomy = is_real(look, state.views) or bool(state.seconds)
    canvas = look.canvas(*rng.pick(((1568, 1120),) if roomy else ((896, 896), (1120, 896))))
    room, display_first = look.margins(canvas.box, 14, 40), rng.chance()
    first, rest = room.cut_top(150 if display_first else room.height - 170, 20)
    given, tray = (first, rest) if display_first else (rest, first)
    _display(canvas, look, look.somewhere(given, 540 if state.seconds else 380, 140), _digits(state.given()))
    card_width = rng.integer(390, 460) if roomy else rng.integer(290, 380)
    tray = look.somewhere(tray, min(tray.width, columns * card_width), tray.height)
    draw_dial_cards(canvas, look, tray.grid(columns, 2, 14), state.offered())
    return canvas


def _display(canvas: Canvas, look: Look, box: Box, text: str) -> None:
    screen = mix(accent_of(look), BLACK, 0.85)
    canvas.place("display", box)
    canvas.rect(box, look.theme.line, radius=26)
    canvas.rect(box.inset(10), screen, radius=18)
    canvas.text(text, box.center, 92, legible(mix(accent_of(look), WHITE, 0.3), screen), bold=True)
