from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from trace_tasks_core import (
    LETTERS,
    Draws,
    Foil,
    Guesses,
    Levels,
    Solution,
    Stream,
    listing,
    mention,
    only,
    require,
    tied_best,
)
from trace_tasks_core.draw import BLACK, WHITE, Box, Canvas, Look, mix, rgb
from trace_tasks_core.draw.voxel_views import Figure, is_clear
from trace_tasks_core.draw.voxels import TURNS, Cells

from .arms import Arm, arm_of, can_be_built, near_copies, random_arm, resized, retwisted
from .outlines import PLACINGS, Outline, can_be_cut, outline_along, pattern, placed, placings, rows_told, size_of
from .scene import COORDINATES, TURNING, PolycubesTask, cubes_told, side_sheet
from .stage import Stage
from .views import VIEWS, posed

_RESIZED = 0.85
_SMALLEST_HOLE = 4
_DARK, _LIT = rgb("#14151a"), rgb("#f4f9ff")
_PLATE_MARGIN = 1.2


@dataclass(frozen=True)
class State:
    arm: Figure
    holes: tuple[Outline, ...]

    @property
    def outlines(self) -> list[Outline]:
        return [outline_along(self.arm.cubes, axis) for axis in range(3)]


def _edited(rng: Stream, arm: Arm) -> Arm:
    return resized(rng, arm) if rng.chance(_RESIZED) else retwisted(rng, arm)


def _key(arm: Arm, axis: int) -> int | None:
    if not can_be_built(cubes := arm.cells()):
        return None
    outline = outline_along(cubes, axis)
    return pattern(outline) if len(outline) >= _SMALLEST_HOLE and can_be_cut(outline) else None


def _holes(draws: Draws, rng: Stream) -> tuple[list[Cells], tuple[Outline, ...]]:
    """Arms that differ a little, and the hole that each fits."""
    count, axis, start = draws.level.holes, rng.below(3), rng.pick(TURNS)
    first = random_arm(rng, max(draws.level.limbs, count // 2 + 1))
    arms = [arm.cells() for arm in near_copies(rng, first, count, _edited, partial(_key, axis=axis), draws.belongs)]
    holes = tuple(placed(outline_along(cubes, axis), rng.below(PLACINGS)) for cubes in arms)
    return list(map(start.of_all, arms)), holes


def _can_be_asked(cubes: Cells, holes: Sequence[Outline], turning: str) -> bool:
    return len(_fitted(cubes, holes)) == 1 and any(is_clear(cubes, view) for view in VIEWS[turning])


def _fitted(cubes: Cells, holes: Sequence[Outline]) -> list[str]:
    outlines = [pattern(outline_along(cubes, axis)) for axis in range(3)]
    return [LETTERS[at] for at, hole in enumerate(holes) if pattern(hole) in outlines]


def _misfit(hole: Outline, outline: Outline) -> int:
    """How many squares differ, at the best turn or flip that keeps a corner of their boxes together."""
    return min(len(placing.symmetric_difference(hole)) for placing in placings(outline))


def _draw_plate(stage: Stage, room: Box, hole: Outline, pitch: int) -> None:
    """A plate with a hole, whose squares are ruled, and whose upper and left walls show."""
    canvas, (width, height), colour = stage.canvas, size_of(hole), stage.colours[-1]
    plate = Box.at(room.center, room.width - 4, min(room.height, 1.15 * room.width)).snapped()
    canvas.rect(plate.moved(3, 5), mix(colour, BLACK, 0.5), radius=12)
    canvas.rect(plate, colour, mix(colour, WHITE, 0.4), radius=12)
    for across, down in ((0, 0), (0, 1), (1, 0), (1, 1)):
        canvas.disc(plate.inset(10).point(across, down), 3.5, mix(colour, BLACK, 0.35))
    void = _LIT if stage.blueprint else _DARK
    left, top = round(plate.center[0] - width * pitch / 2), round(plate.center[1] - height * pitch / 2)
    for x, y in hole:
        square = Box(0, 0, pitch, pitch).moved(left + x * pitch, top + y * pitch)
        canvas.rect(square, void, needed=True)
        canvas.rect(square, None, mix(void, colour, 0.4), 1)


class FittingHoleTask(PolycubesTask[State]):
    """Pick the hole that is exactly the arm's outline along one of its three directions."""

    answer_type = "option_letter"
    annotation_type = "bbox"
    reasoning = ("transformation", "spatial_relations")
    levels = TURNING | Levels(limbs=(4, 5, 6, 6, 7, 7, 8, 9, 10, 11), holes=(4, 6, 6, 6, 6, 8, 8, 8, 8, 8))
    foils = (Foil("width and height only", share=0.3),)

    def sample(self, draws: Draws, query: str, level: int) -> State:
        arms, holes = draws.once(partial(_holes, draws))
        cubes = arms[draws.aim_option(len(holes))]
        twins = (other for other in arms if other != cubes)
        require(any(_can_be_asked(other, holes, draws.level.turning) for other in twins))
        return State(draws.once(posed, cubes, draws.level.turning), holes)

    def solve(self, state: State, query: str) -> Solution:
        outlines, holes = state.outlines, dict(zip(LETTERS, state.holes, strict=False))
        label = only(_fitted(state.arm.cubes, state.holes))
        hole = holes.pop(label)
        rival = min(holes, key=lambda letter: abs(len(holes[letter]) - len(hole)))
        steps = [
            f"Along its three directions, {mention('the arm', 'lead')} covers {listing(map(len, outlines))} squares.",
            f"Row by row, with # for a square, they are {listing(f'[{rows_told(one)}]' for one in outlines)}.",
            f"Hole {mention(label, f'option_{label}')} is [{rows_told(hole)}], which is one of them, turned or flipped "
            "as needed.",
            f"Hole {mention(rival, f'option_{rival}')} is the nearest in size, "
            f"but [{rows_told(holes[rival])}] is none of them.",
        ]
        return Solution(label, f"option_{label}", steps)

    def draw(self, state: State, look: Look) -> Canvas:
        stage, lead, rooms = side_sheet(look, len(state.holes), "Arm")
        stage.show([state.arm], [lead])
        widest = max(max(size_of(hole)) for hole in state.holes)
        pitch = int((min(rooms[0].width, rooms[0].height) - 12) / (widest + _PLATE_MARGIN))
        for room, hole in zip(rooms, state.holes, strict=True):
            _draw_plate(stage, room, hole, pitch)
        return stage.canvas

    def meaning(self, state: State) -> object:
        return arm_of(state.arm.cubes).shape, self.family(state)

    def family(self, state: State) -> object:
        return sorted(map(pattern, state.holes))

    def options(self, state: State) -> tuple[Outline, ...]:
        return state.holes

    def in_words(self, state: State) -> str:
        holes = [f"{LETTERS[at]}: {rows_told(hole)}" for at, hole in enumerate(state.holes)]
        lead = f"{COORDINATES} The arm: {cubes_told(state.arm)}."
        return "\n".join([lead, "The holes, row by row, with # for an open square:", *holes])

    def partial(self, state: State, query: str) -> Guesses:
        outlines, holes = state.outlines, dict(zip(LETTERS, state.holes, strict=False))
        areas, boxes = [len(one) for one in outlines], [sorted(size_of(one)) for one in outlines]
        facing = max(range(3), key=lambda axis: abs(state.arm.view.towards[axis]))
        guesses = [-_misfit(hole, outlines[facing]) for hole in state.holes]
        return {
            "width and height only": [letter for letter, hole in holes.items() if sorted(size_of(hole)) in boxes],
            "number of squares only": [letter for letter, hole in holes.items() if len(hole) in areas],
            "the side that faces the viewer": tied_best(holes, guesses),
            "the largest hole": tied_best(holes, map(len, state.holes)),
        }
