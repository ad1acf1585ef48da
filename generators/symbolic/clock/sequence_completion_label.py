from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, combinations

from trace_tasks_core import LETTERS, Dealt, Draws, Foil, Guesses, Levels, Solution, listing, mention, require
from trace_tasks_core.draw import Box, Canvas, Look
from trace_tasks_core.draw.cards import FourCards
from trace_tasks_core.errors import GenerationError
from trace_tasks_core.splits import family_split

from .dials import SEEING, Dial, View, dials_of, random_views
from .misreadings import NEAREST_TO_FLAT, nearest_to_flat, read_flat, time_on
from .scene import (
    CLOCK,
    ClockTask,
    DrawnClock,
    Shown,
    accent_of,
    draw_clock,
    draw_dial_cards,
    drawn,
    is_real,
    shown_options,
)
from .times import DAY, TimeOption, clear, gap, hhmm, knob_in_range, labelled, span
from .working import dial_reading, moving, option_clocks, read, showing

_SPACING = ("minute_grain", "narrowest_option_gap", "widest_option_gap")
_ANY_GAP = range(10, 31)
_CANVASES = ((896, 672), (1120, 672), (1120, 896), (1344, 672), (1344, 896))
_REAL_CANVASES = ((1568, 896), (1568, 1120))
_BOX_SIDES, _REAL_BOX_SIDES = (212, 290), (356, 386)


@dataclass(frozen=True)
class State:
    """`views` has those of the three clocks in the top row, and then those of the options."""

    slots: tuple[int | None, ...]
    options: tuple[int, ...]
    views: tuple[View, ...] = ()

    def top_row(self) -> dict[int, Dial]:
        """The clocks that are shown, by slot."""
        times = {slot: time for slot, time in enumerate(self.slots) if time is not None}
        return dict(zip(times, dials_of(times.values(), self.views[:3]), strict=True))

    def bottom_row(self) -> list[Dial]:
        return dials_of(self.options, self.views[3:])


@dataclass(frozen=True)
class Trace:
    sequence_times: tuple[str, ...]
    missing_slot_index: int
    sequence_step_minutes: int
    hidden_time: str
    options: tuple[TimeOption, ...]
    correct_option_label: str
    views: tuple[View, ...] = ()


@dataclass(frozen=True)
class RenderMap:
    clocks: tuple[DrawnClock, ...]
    sequence_panel_bbox_px: Box
    option_bboxes_px: FourCards


def _first_of_pair(missing: int) -> int:
    """The first of two neighbouring slots that both hold a clock."""
    return 2 if missing < 2 else 0


def _box(slot: int) -> str:
    return mention(f"box {slot + 1}", f"slot_{slot}")


def _infer(state: State) -> tuple[int, int, int]:
    """The missing slot, the step between the first two neighbours that are shown, and the hidden time."""
    missing = state.slots.index(None)
    first = _first_of_pair(missing)
    start, end = (time for time in state.slots[first : first + 2] if time is not None)
    step = (end - start) % DAY
    return missing, step, (start + (missing - first) * step) % DAY


def _as_read(state: State, reader: Callable[[Dial], int]) -> State:
    """The top row as a solver reads it."""
    clocks = state.top_row()
    return State(tuple(reader(clocks[slot]) if slot in clocks else None for slot in range(4)), state.options)


def _option_gaps(draws: Draws) -> Sequence[int]:
    """How far apart the options' two minute values may lie."""
    grain, narrowest = draws.level.minute_grain, draws.level.narrowest_option_gap
    if narrowest % grain:
        raise GenerationError(
            f"A narrowest_option_gap of {narrowest} is no multiple of a minute_grain of {grain}. Change either."
        )
    return range(narrowest, draws.level.widest_option_gap + 1, grain)


@cache
def _spacing(
    split: str, step: int, slots: tuple[int, ...], grain: int, gaps: Sequence[int]
) -> tuple[int, Sequence[int]]:
    """The level's grain and gaps, or finer ones where a pinned step leaves the split no legible options at those."""
    for spacing in ((grain, gaps), (1, _ANY_GAP)):
        if any(_options_fit(split, step, missing, *spacing) for missing in slots):
            return spacing
    raise GenerationError(
        f"With a step of {step} minutes and slot {listing(slots)} missing, every sequence of the {split} split has a "
        "clock whose hands hide each other. Change one of these params, or use another split."
    )


def _options_fit(split: str, step: int, missing: int, grain: int, gaps: Sequence[int]) -> bool:
    hours = [hour for hour in range(12) if family_split(CLOCK.scene_id, Dealt((step, missing), hour, 12)) == split]
    shifts = [(slot - missing) * step for slot in range(4)]
    usable = [{m for m in range(60) if clear(*(hour * 60 + m + shift for shift in shifts))} for hour in hours]
    pairs = [{minute, (minute + gap) % 60} for minute in range(0, 60, grain) for gap in gaps]
    return any(pair <= first & second for first, second in combinations(usable, 2) for pair in pairs)


class ClockSequenceCompletionLabelTask(ClockTask[State]):
    """Four clocks advance by one constant step, and one is missing. Pick the option clock that belongs there."""

    answer_type = "string"
    annotation_type = "bbox_map"
    roles = ("sequence_panel", "correct_option")
    reasoning = ("formula_evaluation", "matching")
    knobs = {"missing_slot_index": range(4), "sequence_step_minutes": range(5, 360)}
    levels = SEEING | Levels(
        minute_grain=(15, 5, 5, 1, 1, 1, 1, 1, 1, 1),
        shortest_step=(15, 10, 15, 15, 11, 11, 11, 11, 11, 11),
        longest_step=(180, 240, 355, 355, 359, 359, 359, 359, 359, 359),
        step_stride=(15, 10, 5, 5, 1, 1, 1, 1, 1, 1),
        narrowest_option_gap=(15, 15, 10, 10, 10, 10, 10, 10, 10, 10),
        widest_option_gap=(30, 30, 25, 20, 13, 13, 12, 11, 10, 10),
    )
    foils = (Foil(NEAREST_TO_FLAT, 0.5, since=8),)

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, grain, gaps = draws.setup, draws.level.minute_grain, _option_gaps(draws)
        missing = draws.knob("missing_slot_index", range(4))
        step = knob_in_range(draws, "sequence_step_minutes", "shortest_step", "longest_step", "step_stride")
        if draws.pinned("sequence_step_minutes") and not any(map(draws.pinned, _SPACING)):
            slots = (missing,) if draws.pinned("missing_slot_index") else (0, 1, 2, 3)
            grain, gaps = _spacing(draws.split, step, slots, grain, gaps)
        minute = rng.pick(range(0, 60, grain))
        minutes = (minute, (minute + rng.pick(gaps)) % 60)
        hours = draws.fair(range(12), 2, lambda hour: Dealt((step, missing), hour, 12))
        options = rng.shuffled(hour * 60 + minute for hour in hours for minute in minutes)
        shifts = [(slot - missing) * step for slot in range(4)]
        require(clear(*(option + shift for option in options for shift in shifts)))
        hidden = options[draws.aim_option(4)]
        row = tuple((hidden + shift) % DAY if shift else None for shift in shifts)
        dials = (Dial(time) for time in (*row, *options) if time is not None)
        return State(row, tuple(options), random_views(draws, dials))

    def solve(self, state: State, query: str) -> Solution:
        clocks = state.top_row()
        missing, step, hidden = _infer(_as_read(state, lambda dial: read(time_on(dial))))
        first, beside = _first_of_pair(missing), missing - 1 if missing else 1
        move = (missing - beside) * step
        readings = [dial_reading(dial, f"the clock in box {slot + 1}", f"slot_{slot}") for slot, dial in clocks.items()]
        options = option_clocks(
            state.bottom_row(),
            *chain(*readings),
            f"In {mention('the top row', 'sequence_panel')}, the step from {_box(first)} to {_box(first + 1)} is "
            f"{span(step)}, and {_box(missing)} is one step {'after' if move > 0 else 'before'} {_box(beside)}.",
            moving(hidden - move, move),
        )
        found = showing(options, hidden)
        return found.prove(found.one.name, {"sequence_panel": "sequence_panel", "correct_option": found.one.id})

    def shown(self, state: State) -> Shown:
        clocks = state.top_row()
        boxes: Shown = {f"Top box {slot + 1}": clocks.get(slot, "?") for slot in range(4)}
        return {**boxes, **shown_options(state.bottom_row())}

    def draw(self, state: State, look: Look) -> Canvas:
        rng, theme, accent = look.layout, look.theme, accent_of(look)
        real, clocks = is_real(look, state.views), state.top_row()
        canvas = look.canvas(*rng.pick(_REAL_CANVASES if real else _CANVASES))
        least, most = _REAL_BOX_SIDES if real else _BOX_SIDES
        room = canvas.box.inset(10, 14)
        top, bottom = (rng.integer(max(least, int(room.width / 5.2)), int(min(room.width / 4, most))) for _ in range(2))
        above, below = room.cut_top(top + 16 + (room.height - top - bottom - 76) * rng.uniform(), 16)
        panel = look.somewhere(above, 4 * top, top + 16)
        canvas.card(panel, theme.tint(accent), accent, radius=18)
        canvas.place("sequence_panel", panel)
        for slot, (box, time) in enumerate(zip(panel.inset(10, 12).grid(4, 1, 8), state.slots, strict=True)):
            canvas.card(box, stroke=accent if time is None else None)
            canvas.place(f"slot_{slot}", box)
            if time is None:
                canvas.text("?", box.center, 88, accent, bold=True)
            else:
                draw_clock(canvas, look, f"slot_{slot}", box.inset(5), clocks[slot])
        # One row leaves the cards little room to move, so their order varies, or the letter would give the box away.
        cards = rng.shuffled(look.somewhere(below, 4 * bottom, bottom + 36).grid(4, 1, 12))
        draw_dial_cards(canvas, look, cards, state.bottom_row())
        return canvas

    def meaning(self, state: State) -> object:
        return state.slots

    def family(self, state: State) -> object:
        missing, step, hidden = _infer(state)
        return Dealt((step, missing), hidden // 60, 12)

    def options(self, state: State) -> list[tuple[int, ...]]:
        return [(time, *divmod(time, 60)) for time in state.options]

    def partial(self, state: State, query: str) -> Guesses:
        missing, step, hidden = _infer(state)
        neighbour = hidden - step if missing else hidden + step
        nearest = min(state.options, key=lambda time: gap(time, neighbour, DAY))
        guesses: Guesses = {"nearest to a neighbour": LETTERS[state.options.index(nearest)]}
        if not any(view.distorts for view in state.views):
            return guesses
        _, _, misplaced = _infer(_as_read(state, read_flat))
        return {**guesses, **nearest_to_flat(map(read_flat, state.bottom_row()), misplaced)}

    def trace(self, state: State, query: str, solution: Solution) -> Trace:
        missing, step, hidden = _infer(state)
        times = tuple(hhmm(hidden if time is None else time) for time in state.slots)
        return Trace(times, missing, step, hhmm(hidden), labelled(state.options), str(solution.answer), state.views)

    def render_map(self, state: State, solution: Solution, canvas: Canvas) -> RenderMap:
        options = [f"option_{letter}" for letter in "ABCD"]
        names = [f"slot_{slot}" for slot, time in enumerate(state.slots) if time is not None] + options
        cards = FourCards.placed_on(canvas)
        return RenderMap(tuple(drawn(canvas, name) for name in names), canvas.places["sequence_panel"], cards)
