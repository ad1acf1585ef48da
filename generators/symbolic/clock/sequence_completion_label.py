from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations

from trace_tasks_core import LETTERS, Dealt, Draws, Guesses, Solution, Task, listing, require
from trace_tasks_core.draw import Box, Canvas, Look
from trace_tasks_core.draw.cards import FourCards
from trace_tasks_core.errors import GenerationError
from trace_tasks_core.splits import family_split

from .scene import CLOCK, Dial, DrawnClock, accent_of, draw_clock, draw_options, drawn
from .times import DAY, TimeOption, clear, gap, hhmm, labelled, one_hand_guesses, span

# For each level: the grain of the times, the steps, and the gaps between the options' two minute values.
_LEVELS: Sequence[tuple[int, range, Sequence[int]]] = (
    (15, range(15, 181, 15), (15, 30)),
    (5, range(10, 241, 10), range(15, 31, 5)),
    (5, range(15, 356, 5), range(10, 26, 5)),
    (1, range(15, 356, 5), range(10, 21)),
    (1, range(11, 360), range(10, 14)),
)
_ANY_GAP = range(10, 31)
_CANVASES = ((896, 672), (1120, 672), (1120, 896), (1344, 672), (1344, 896))


@dataclass(frozen=True)
class State:
    slots: tuple[int | None, ...]
    options: tuple[int, ...]


@dataclass(frozen=True)
class Trace:
    sequence_times: tuple[str, ...]
    missing_slot_index: int
    sequence_step_minutes: int
    hidden_time: str
    options: tuple[TimeOption, ...]
    correct_option_label: str


@dataclass(frozen=True)
class RenderMap:
    clocks: tuple[DrawnClock, ...]
    sequence_panel_bbox_px: Box
    option_bboxes_px: FourCards


def _infer(state: State) -> tuple[int, int, int]:
    """The missing slot, the step between the first two neighbours that are shown, and the hidden time."""
    missing = state.slots.index(None)
    first = 2 if missing < 2 else 0
    start, end = (time for time in state.slots[first : first + 2] if time is not None)
    step = (end - start) % DAY
    return missing, step, (start + (missing - first) * step) % DAY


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


class ClockSequenceCompletionLabelTask(Task[State]):
    """Four clocks advance by one constant step, and one is missing. Pick the option clock that belongs there."""

    scene = CLOCK
    answer_type = "string"
    annotation_type = "bbox_map"
    roles = ("sequence_panel", "correct_option")
    reasoning = ("formula_evaluation", "matching")
    knobs = {"missing_slot_index": range(4), "sequence_step_minutes": range(5, 360)}

    def sample(self, draws: Draws, query: str, level: int) -> State:
        grain, steps, gaps = _LEVELS[level - 1]
        rng = draws.setup
        missing, step = draws.knob("missing_slot_index", range(4)), draws.knob("sequence_step_minutes", steps)
        if draws.pinned("sequence_step_minutes"):
            slots = (missing,) if draws.pinned("missing_slot_index") else (0, 1, 2, 3)
            grain, gaps = _spacing(draws.split, step, slots, grain, gaps)
        minute = rng.pick(range(0, 60, grain))
        minutes = (minute, (minute + rng.pick(gaps)) % 60)
        hours = draws.fair(range(12), 2, lambda hour: Dealt((step, missing), hour, 12))
        options = rng.shuffled(hour * 60 + minute for hour in hours for minute in minutes)
        shifts = [(slot - missing) * step for slot in range(4)]
        require(clear(*(option + shift for option in options for shift in shifts)))
        hidden = options[draws.aim_option(4)]
        return State(tuple((hidden + shift) % DAY if shift else None for shift in shifts), tuple(options))

    def solve(self, state: State, query: str) -> Solution:
        missing, step, hidden = _infer(state)
        label = LETTERS[state.options.index(hidden)]
        shown = listing(f"{hhmm(time)} in box {box}" for box, time in enumerate(state.slots, 1) if time is not None)
        move = f"before {hhmm(hidden + step)}" if missing == 0 else f"after {hhmm(hidden - step)}"
        steps = [
            f"The clocks show {shown}.",
            f"Neighboring clocks are {span(step)} apart, so box {missing + 1} is that long {move}: {hhmm(hidden)}.",
            f"The options show {listing(f'{o.label} {o.time}' for o in labelled(state.options))}.",
        ]
        return Solution(label, {"sequence_panel": "sequence_panel", "correct_option": f"option_{label}"}, steps)

    def draw(self, state: State, look: Look) -> Canvas:
        rng, theme, accent = look.layout, look.theme, accent_of(look)
        canvas = look.canvas(*rng.pick(_CANVASES))
        room = canvas.box.inset(10, 14)
        top, bottom = (rng.integer(max(212, int(room.width / 5.2)), int(min(room.width / 4, 290))) for _ in range(2))
        above, below = room.cut_top(top + 16 + (room.height - top - bottom - 76) * rng.uniform(), 16)
        panel = look.somewhere(above, 4 * top, top + 16)
        canvas.card(panel, theme.tint(accent), accent, radius=18)
        canvas.place("sequence_panel", panel)
        for slot, (box, time) in enumerate(zip(panel.inset(10, 12).grid(4, 1, 8), state.slots, strict=True)):
            canvas.card(box, stroke=accent if time is None else None)
            if time is None:
                canvas.text("?", box.center, 88, accent, bold=True)
            else:
                draw_clock(canvas, look, f"slot_{slot}", box.inset(5), Dial(time))
        # One row leaves the cards little room to move, so their order varies, or the letter would give the box away.
        cards = rng.shuffled(look.somewhere(below, 4 * bottom, bottom + 36).grid(4, 1, 12))
        draw_options(canvas, look, cards, state.options)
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
        return {
            **one_hand_guesses(state.options, hidden),
            "nearest to a neighbour": LETTERS[state.options.index(nearest)],
        }

    def trace(self, state: State, query: str, solution: Solution) -> Trace:
        missing, step, hidden = _infer(state)
        times = tuple(hhmm(hidden if time is None else time) for time in state.slots)
        return Trace(times, missing, step, hhmm(hidden), labelled(state.options), str(solution.answer))

    def render_map(self, state: State, solution: Solution, canvas: Canvas) -> RenderMap:
        options = [f"option_{letter}" for letter in "ABCD"]
        names = [f"slot_{slot}" for slot, time in enumerate(state.slots) if time is not None] + options
        cards = FourCards.placed_on(canvas)
        return RenderMap(tuple(drawn(canvas, name) for name in names), canvas.places["sequence_panel"], cards)
