from dataclasses import dataclass
from itertools import combinations

from trace_tasks_core import LETTERS, Dealt, Draws, Foil, Guesses, Levels, Solution, direction, require
from trace_tasks_core.draw import Box, Canvas, Look, Point, text_options
from trace_tasks_core.draw.cards import SixCards

from .dials import SEEING, Dial, View, random_views
from .misreadings import NEAREST_TO_FLAT, nearest_to_flat, read_flat, time_on
from .scene import ClockTask, Shown, accent_of, draw_clock, draw_wallpaper, drawn, is_real, shown_options
from .times import DAY, TimeOption, clear, gap, hhmm, knob_in_range, labelled, span
from .working import HOUR_HAND_ROUNDED, dial_reading, lettered, moving, read, showing

_LAYOUTS = ((672, 896, 2), (672, 896, 3), (896, 672, 3), (896, 896, 3), (896, 896, 2), (1120, 672, 6))


@dataclass(frozen=True)
class State:
    shown: int
    offset: int
    options: tuple[int, ...]
    view: View | None = None

    def dial(self) -> Dial:
        return Dial(self.shown).seen(self.view)


@dataclass(frozen=True)
class Trace:
    shown_time: str
    offset_direction: str
    delta_minutes: int
    answer_time: str
    answer_label: str
    options: tuple[TimeOption, ...]
    view: View | None = None


@dataclass(frozen=True)
class RenderMap:
    center_px: Point
    hour_tip_px: Point
    minute_tip_px: Point
    hour_hand_bbox_px: Box
    minute_hand_bbox_px: Box
    face_bbox_px: Box
    option_bboxes_px: SixCards
    selected_option_bbox_px: Box


def _quarter_hours_fit(draws: Draws, offset: int) -> bool:
    """Whether two of the split's hours have three quarter hours at which the shown hands are apart."""
    hours = [hour * 60 - offset for hour in range(12) if draws.belongs(Dealt(offset, hour, 12))]
    return any(sum(clear(a + m, b + m) for m in range(0, 60, 15)) >= 3 for a, b in combinations(hours, 2))


class ClockOffsetReadoutTask(ClockTask[State]):
    """Read a clock, move its time forwards or backwards by some minutes, and pick the card with the result."""

    queries = ("minutes_after", "minutes_before")
    answer_type = "option_letter"
    annotation_type = "bbox"
    reasoning = ("formula_evaluation",)
    knobs = {"delta_minutes": range(1, DAY)}
    levels = SEEING | Levels(
        minute_grain=(15, 5, 5, 1, 1, 1, 1, 1, 1, 1),
        shortest_offset=(15, 10, 5, 5, 7, 7, 7, 7, 7, 7),
        longest_offset=(240, 300, 480, 600, 713, 713, 713, 713, 713, 713),
        offset_stride=(15, 10, 5, 5, 1, 1, 1, 1, 1, 1),
        option_spread=(60, 60, 30, 20, 9, 7, 5, 4, 3, 3),
        closest_options=(2, 2, 2, 2, 2, 2, 1, 1, 1, 1),
    )
    foils = (Foil(HOUR_HAND_ROUNDED, 0.2, since=6), Foil(NEAREST_TO_FLAT, 0.15, since=7))

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, grain = draws.setup, draws.level.minute_grain
        delta = knob_in_range(draws, "delta_minutes", "shortest_offset", "longest_offset", "offset_stride")
        offset = direction(query).sign * delta
        may_refine = draws.pinned("delta_minutes") and not draws.pinned("minute_grain")
        if may_refine and grain == 15 and not _quarter_hours_fit(draws, offset):
            grain = 5
        first = rng.pick(range(0, 60, grain))
        delays = rng.sample(range(0, draws.level.option_spread, max(grain, draws.level.closest_options)), 3)
        minutes = [(first + delay) % 60 for delay in delays]
        hours = draws.fair(range(12), 2, lambda hour: Dealt(offset, hour, 12))
        options = rng.shuffled(hour * 60 + minute for hour in hours for minute in minutes)
        require(clear(*(option - offset for option in options)))
        shown = (options[draws.aim_option(6)] - offset) % DAY
        # The view suits a fixed card and not the right one, or its numerals would hint at the minute.
        views = random_views(draws, [Dial((min(options) - offset) % DAY)])
        return State(shown, offset, tuple(options), *views)

    def solve(self, state: State, query: str) -> Solution:
        shown = read(time_on(state.dial()))
        cards = lettered("card", state.options).say(
            *dial_reading(state.dial()), f"The offset is {span(abs(state.offset))}.", moving(shown, state.offset)
        )
        return showing(cards, (shown + state.offset) % DAY).label()

    def shown(self, state: State) -> Shown:
        return {"The clock": state.dial(), **shown_options(map(hhmm, state.options))}

    def draw(self, state: State, look: Look) -> Canvas:
        width, height, columns = look.layout.pick(_LAYOUTS)
        canvas, rows = look.canvas(width, height), 6 // columns
        if is_real(look, state.view):
            draw_wallpaper(canvas, look)
        room = look.margins(canvas.box, 14, 44)
        above, below = room.cut_top(room.height - rows * look.layout.integer(72, 100), 16)
        side = min(above.width, above.height) * look.layout.pick((0.88, 1))
        draw_clock(canvas, look, "clock", look.somewhere(above, side, side), state.dial())
        tray = look.somewhere(below, min(below.width, columns * look.layout.integer(190, 300)), below.height)
        text_options(canvas, tray.grid(columns, rows, 12), [hhmm(time) for time in state.options], accent_of(look))
        return canvas

    def meaning(self, state: State) -> object:
        return state.shown, state.offset

    def family(self, state: State) -> object:
        return Dealt(state.offset, (state.shown + state.offset) % DAY // 60, 12)

    def slots(self, state: State) -> dict[str, int]:
        return {"delta_minutes": abs(state.offset)}

    def options(self, state: State) -> list[tuple[int, ...]]:
        return [(time, *divmod(time, 60)) for time in state.options]

    def partial(self, state: State, query: str) -> Guesses:
        cards = dict(zip(state.options, LETTERS, strict=False))
        slanted = state.view and state.view.distorts
        return {
            **(nearest_to_flat(state.options, read_flat(state.dial()) + state.offset) if slanted else {}),
            "direction ignored": cards.get((state.shown + abs(state.offset)) % DAY, []),
            "offset ignored": cards[min(cards, key=lambda time: gap(time, state.shown, DAY))],
        }

    def trace(self, state: State, query: str, solution: Solution) -> Trace:
        shown, result = hhmm(state.shown), hhmm(state.shown + state.offset)
        way = direction(query).word
        return Trace(shown, way, abs(state.offset), result, str(solution.answer), labelled(state.options), state.view)

    def render_map(self, state: State, solution: Solution, canvas: Canvas) -> RenderMap:
        clock, places = drawn(canvas, "clock"), canvas.places
        margin = clock.face_bbox_px.width / 24
        hour, minute = (Box.around(places[f"clock.{hand}"], margin) for hand in ("hour", "minute"))
        cards = SixCards.placed_on(canvas)
        tips = (clock.hour_tip_px, clock.minute_tip_px)
        return RenderMap(clock.center_px, *tips, hour, minute, clock.face_bbox_px, cards, places[str(solution.proof)])
