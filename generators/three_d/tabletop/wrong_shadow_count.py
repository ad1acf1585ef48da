from collections.abc import Callable
from dataclasses import dataclass
from math import ceil

from trace_tasks_core import Draws, Guesses, Levels, Solution, Stream, counted, mention, ordinal
from trace_tasks_core.draw.space import heading
from trace_tasks_core.draw.stage import Light

from .board import seen_board
from .pieces import Piece
from .scene import Table, TableTask

Parts = tuple[str, ...]

_SHAPES = ("ball", "cone", "cup")
_PART, _SPACING = 0.74, 1.2
_DISTANCE = 3.5  # from so far, the outer shadows are hardly skewed
_SUN_ELEVATION, _STRETCH = 25, 2.15  # in degrees; the length of a shadow for each unit of height


@dataclass(frozen=True)
class State(Table):
    """The towers from the left, and the parts that each one's shadow shows."""

    shadows: tuple[Parts, ...]

    def shadow_of(self, tower: Piece) -> Parts:
        return self.shadows[self.pieces.index(tower)]


class WrongShadowCountTask(TableTask[State]):
    """Count the towers whose shadows have one part of another shape."""

    answer_type = "integer"
    annotation_type = "bbox_set"
    reasoning = ("matching", "transformation", "counting")
    levels = Levels(
        towers=(4, 4, 5, 6, 7, 8, 9, 11, 12, 13),
        parts=(1, 2, 2, 3, 3, 4, 4, 5, 6, 6),
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, count, parts = draws.setup, draws.level.towers, draws.level.parts
        height, columns = round(parts * _PART, 2), ceil(count * _SPACING + 0.6) + rng.below(2)
        rows = ceil(_STRETCH * height + 1.5)
        board = seen_board(rng, columns, rows, turns=(1, 8), elevations=(35, 41), headroom=height)
        board = board._replace(distance=_DISTANCE)
        towers = []
        for at in range(count):
            x, y = (columns + 1) / 2 + (at - (count - 1) / 2) * _SPACING, rows - rng.uniform(0, 0.6)
            shapes = tuple(rng.pick(_SHAPES) for _ in range(parts))
            towers.append(Piece("tower", round(x, 1), round(y, 1), _PART, height, parts=shapes))
        shadows = [list(tower.parts) for tower in towers]
        for shadow in rng.shuffled(shadows)[: draws.aim_count(range(count + 1))]:
            part = rng.below(parts)
            shadow[part] = rng.pick([shape for shape in _SHAPES if shape != shadow[part]])
        return State(board, tuple(towers), 0, tuple(map(tuple, shadows)))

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
        sun = heading(rng.uniform(-3, 3), _SUN_ELEVATION)
        return Light(sun, ambient=0.76, shadow=0.56, softness=0.22, on_solids=False, ink=0.6)

    def casting(self, state: State, piece: Piece) -> Piece:
        return piece._replace(parts=state.shadow_of(piece))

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
            "round or not": wrong(lambda parts: [part == "ball" for part in parts]),
            "left half counted and doubled": 2 * sum(f.parts != state.shadow_of(f) for f in state.pieces[:half]),
        }
