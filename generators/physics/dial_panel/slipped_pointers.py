from collections.abc import Callable, Sequence
from itertools import pairwise

from trace_tasks_core import Draws, Guesses, Levels, Solution, Stream, counted, mention

from .bases import MetersTask
from .registers import DIALS, STEP, TURN, Dial, Meter, Meters, apart, blank_dials
from .scene import LABELS, tip_of

_OUT_OF_STEP = STEP // 4
_HALF = STEP // 2
_SLIPS = (36, 40)  # the least and the most, in hundredths of a step
_NEAR_A_DIGIT = 15


def _slipped(rng: Stream, past: int) -> int:
    """Where in its step a slipped pointer stands. It stays in the same half if it can, so a rough look misses it."""
    slip = rng.integer(*_SLIPS)
    either_way = rng.shuffled([(past - slip) % STEP, (past + slip) % STEP])
    return min(either_way, key=lambda moved: moved // _HALF != past // _HALF)


def _with_slips(draws: Draws, label: str, slipped: Sequence[int]) -> Meter:
    """Each pointer is set by the one on its right, so a slip shows in one place only."""
    rng = draws.answer
    pointers = [rng.below(TURN)]
    for place in reversed(range(draws.level.dials - 1)):
        digit, past = rng.below(10), pointers[-1] // 10
        astray = _slipped(rng, past)
        pointers.append(digit * STEP + (astray if place in slipped else past))
    return Meter(label, blank_dials(draws)).set_to(pointers[::-1])


def _mismatch(pointer: int, next_pointer: int) -> int:
    """How far a pointer is from the nearest position that its neighbour allows."""
    return apart(pointer, next_pointer // 10, STEP)


def _out_of_step(dial: Dial, next_dial: Dial) -> bool:
    return _mismatch(dial.pointer, next_dial.pointer) > _OUT_OF_STEP


def _found(meters: Sequence[Meter], test: Callable[[Dial, Dial], bool]) -> tuple[str, ...]:
    """The dials that fail a test against their neighbour on the right."""
    pairs = ((meter.name_of(place), pair) for meter in meters for place, pair in enumerate(pairwise(meter.dials)))
    return tuple(name for name, pair in pairs if test(*pair))


def _working(meter: Meter) -> list[str]:
    shown = ", ".join(dial.shown for dial in meter.dials)
    steps = [f"On {mention(meter.label, meter.label)} the pointers are at {shown}."]
    for place, (dial, next_dial) in enumerate(pairwise(meter.dials)):
        if _out_of_step(dial, next_dial):
            name, tenths = meter.name_of(place), next_dial.shown
            steps.append(
                f"The dial to the right of {mention(name, tip_of(name))} is at {tenths}, so {name} should be {tenths} "
                f"tenths past a digit, but it is at {dial.shown}."
            )
    return steps


class SlippedPointersTask(MetersTask):
    """Find every pointer that is out of step with the dial on its right, to which it is geared. There may be none."""

    answer_type = "set"
    reasoning = ("reading", "comparison", "filtering")
    levels = DIALS | Levels(
        meters=(2, 2, 2, 3, 3, 3, 3, 3, 3, 3),
        dials=(3, 4, 5, 4, 5, 5, 4, 4, 5, 6),
        most_slipped=(3, 4, 4, 4, 5, 5, 5, 5, 6, 7),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Meters:
        labels = LABELS[: draws.level.meters]
        geared = [(label, place) for label in labels for place in range(draws.level.dials - 1)]
        wanted = draws.aim_count(range(min(draws.level.most_slipped, len(geared)) + 1))
        slipped = draws.answer.shuffled(geared)[:wanted]
        meters = (_with_slips(draws, label, [place for at, place in slipped if at == label]) for label in labels)
        return Meters(tuple(meters), draws.level.slant)

    def solve(self, state: Meters, query: str) -> Solution:
        names = _found(state.meters, _out_of_step)
        sound = len(_found(state.meters, lambda dial, next_dial: not _out_of_step(dial, next_dial)))
        steps = [step for meter in state.meters for step in _working(meter)]
        steps.append(f"The tenths past a digit agree with the dial on the right for {counted(sound, 'pointer')}.")
        return Solution(names, [tip_of(name) for name in names], steps)

    def meaning(self, state: Meters) -> object:
        return sorted(meter.pointers for meter in state.meters)

    def partial(self, state: Meters, query: str) -> Guesses:
        tests: dict[str, Callable[[Dial, Dial], bool]] = {
            "every dial read clockwise": lambda dial, next_dial: (
                _mismatch(dial.read_clockwise(), next_dial.read_clockwise()) > _OUT_OF_STEP
            ),
            "pointers between digits taken as slipped": lambda dial, _: _mismatch(dial.pointer, 0) > _OUT_OF_STEP,
            "pointers judged to the nearest half step": lambda dial, next_dial: (
                dial.pointer % STEP // _HALF != next_dial.pointer // 10 // _HALF
            ),
            "only pointers on a digit checked": lambda dial, next_dial: (
                _mismatch(dial.pointer, 0) < _NEAR_A_DIGIT and _out_of_step(dial, next_dial)
            ),
        }
        if state.meters[0].dials[0].arc.gaps:
            tests["digits taken as evenly spaced"] = lambda dial, next_dial: (
                _mismatch(dial.by_angle(), next_dial.by_angle()) > _OUT_OF_STEP
            )
        return {
            **{name: _found(state.meters, test) for name, test in tests.items()},
            "only the first meter checked": _found(state.meters[:1], _out_of_step),
            "the search ended at the first slip": _found(state.meters, _out_of_step)[:1],
        }
