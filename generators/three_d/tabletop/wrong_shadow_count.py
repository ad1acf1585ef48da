from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil

from trace_tasks_core import Draws, Guesses, Levels, Solution, Stream, counted, mention, ordinal
from trace_tasks_core.draw import Canvas, Look
from trace_tasks_core.draw.solids import Solid
from trace_tasks_core.draw.space import heading
from trace_tasks_core.draw.stage import Light

from .board import seen_board
from .pieces import Piece
from .scene import Table, TableTask
from .shadows import STRETCH, SUN_ELEVATION, paint_shadows

Parts = tuple[str, ...]

_SHAPES = ("ball", "cone", "cup")
_LARGEST_PART, _TALLEST = 0.74, 5.4
_SPACING = 1.6  # in widths of a tower
_SWAPPED = 0.7  # the share of swaps among the faults that are not put at an end
_DISTANCE = 3.5  # from so far, the outer shadows are hardly skewed
_SLANT = 3  # degrees by which the sun may stand to one side


@dataclass(frozen=True)
class State(Table):
    """The towers from the left, and the parts that each one's shadow shows."""

    shadows: tuple[Parts, ...]

    def shadow_of(self, tower: Piece) -> Parts:
        return self.shadows[self.pieces.index(tower)]


def _spoilt(rng: Stream, parts: Parts, at_ends: float) -> Parts:
    """With another shape for one part, or with two neighbours swapped, which keeps the number of each shape."""
    shown, last = list(parts), len(parts) - 1
    unlike = [at for at in range(last) if parts[at] != parts[at + 1]]
    at_an_end = rng.chance(at_ends)
    if unlike and not at_an_end and rng.chance(_SWAPPED):
        at = rng.pick(unlike)
        shown[at], shown[at + 1] = parts[at + 1], parts[at]
    else:
        at = rng.pick((0, last) if at_an_end or last < 2 else range(1, last))
        shown[at] = rng.pick([shape for shape in _SHAPES if shape != parts[at]])
    return tuple(shown)


class WrongShadowCountTask(TableTask[State]):
    """Count the towers whose shadows do not show the same shapes in the same order."""

    answer_type = "integer"
    annotation_type = "bbox_set"
    reasoning = ("matching", "transformation", "counting")
    levels = Levels(
        towers=(4, 5, 6, 7, 8, 9, 11, 13, 14, 15),
        parts=(1, 3, 4, 4, 5, 6, 7, 10, 10, 10),
        at_ends=(0.45, 0.45, 0.45, 0.45, 0.4, 0.35, 0.3, 0.2, 0.2, 0.2),
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, count, parts = draws.setup, draws.level.towers, draws.level.parts
        size = round(min(_LARGEST_PART, _TALLEST / parts), 2)
        height, spacing = round(parts * size, 2), _SPACING * size
        rows = ceil(STRETCH * height + 1.5)
        columns = max(rows, ceil(count * spacing + 0.6)) + rng.below(2)
        board = seen_board(rng, columns, rows, turns=(1, 8), elevations=(35, 41), headroom=height)
        board = board._replace(distance=_DISTANCE)
        towers = []
        for at in range(count):
            x, y = (columns + 1) / 2 + (at - (count - 1) / 2) * spacing, rows - rng.uniform(0, 0.6)
            shapes = tuple(rng.pick(_SHAPES) for _ in range(parts))
            towers.append(Piece("tower", round(x, 2), round(y, 1), size, height, parts=shapes))
        spoilt = [_spoilt(rng, tower.parts, draws.level.at_ends) for tower in towers]
        wrong = rng.shuffled(range(count))[: draws.aim_count(range(count + 1))]
        shadows = (spoilt[at] if at in wrong else tower.parts for at, tower in enumerate(towers))
        return State(board, tuple(towers), 0, tuple(shadows))

    def solve(self, state: State, query: str) -> Solution:
        steps, wrong = ["Towers are counted from the left, and their parts from the foot."], []
        for number, (tower, shadow) in enumerate(zip(state.pieces, state.shadows, strict=True), 1):
            name = mention(f"Tower {number}", tower.id)
            if shadow == tower.parts:
                steps.append(f"{name} and its shadow agree: {', '.join(shadow)}.")
                continue
            part = next(at for at, shape in enumerate(shadow) if shape != tower.parts[at])
            real, shown = tower.parts[part], shadow[part]
            steps.append(f"{name} has a {real} as its {ordinal(part + 1)} part, where its shadow shows a {shown}.")
            wrong.append(tower.id)
        return Solution(len(wrong), wrong, [*steps, f"That makes {counted(len(wrong), 'wrong shadow')}."])

    def light(self, state: State, rng: Stream) -> Light:
        return Light(heading(0, SUN_ELEVATION), ambient=0.76, shadow=0, on_solids=False, ink=0.6)

    def paint_ground(self, canvas: Canvas, state: State, look: Look, solids: Sequence[Solid], light: Light) -> None:
        super().paint_ground(canvas, state, look, (), light)
        casting = [tower._replace(parts=state.shadow_of(tower)) for tower in state.pieces]
        paint_shadows(canvas, state.board.camera, casting, look.layout.fork("slant").uniform(-_SLANT, _SLANT))

    def meaning(self, state: State) -> object:
        return self.family(state), state.shadows

    def family(self, state: State) -> object:
        return [tower.parts for tower in state.pieces]

    def in_words(self, state: State) -> str:
        lines = [f"{', '.join(tower.parts)}; {', '.join(state.shadow_of(tower))}" for tower in state.pieces]
        return "\n".join(["Towers from the left. For each, its parts from the foot; then its shadow's:", *lines])

    def partial(self, state: State, query: str) -> Guesses:
        def wrong(noticed: Callable[[Parts], object]) -> int:
            return sum(noticed(tower.parts) != noticed(state.shadow_of(tower)) for tower in state.pieces)

        half = (len(state.pieces) + 1) // 2
        return {
            "top part only": wrong(lambda parts: parts[-1]),
            "lowest part skipped": wrong(lambda parts: parts[1:]),
            "top part skipped": wrong(lambda parts: parts[:-1]),
            "ends only": wrong(lambda parts: (parts[0], parts[-1])),
            "order of the parts ignored": wrong(sorted),
            "round or not": wrong(lambda parts: [part == "ball" for part in parts]),
            "left half counted and doubled": 2 * sum(f.parts != state.shadow_of(f) for f in state.pieces[:half]),
        }
