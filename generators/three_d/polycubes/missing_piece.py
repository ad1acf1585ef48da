from dataclasses import dataclass
from functools import partial
from typing import Any

from trace_tasks_core import LETTERS, Draws, Guesses, Levels, Solution, Stream, mention, only
from trace_tasks_core.draw import Box, Canvas, Look
from trace_tasks_core.draw.voxel_sprites import RED
from trace_tasks_core.draw.voxel_views import Figure, View
from trace_tasks_core.draw.voxels import Cells

from .arms import TWISTS_EXPLAINED, Arm, arm_of, near_copies
from .grooves import leaves_one_piece, random_groove, reflected, rerouted, skin
from .likeness import partly_alike, verdicts
from .scene import COORDINATES, TURNING, PolycubesTask, cubes_told, even_sheet, side_sheet
from .stage import Stage
from .views import posed

_BLOCK_VIEWS = (View(217, 32), View(233, 32), View(217, 40), View(233, 40))
_SMALL_BLOCK, _LARGE_BLOCK = 5, 6
_FEW_CUBES = 8
_FEW_PIECES = 4


@dataclass(frozen=True)
class State:
    """The block's cubes run from 0 to `side - 1` along each axis, and its three high sides face the viewer."""

    side: int
    gap: Cells
    view: View
    pieces: tuple[Figure, ...]

    @property
    def arms(self) -> dict[str, Arm]:
        return {letter: arm_of(piece.cubes) for letter, piece in zip(LETTERS, self.pieces, strict=False)}


def _key(groove: Cells, side: int) -> tuple[object, ...] | None:
    """The shapes of a groove with and without its first cube."""
    arms = arm_of(groove), arm_of(groove[1:])
    fit = all(arm.handed for arm in arms) and leaves_one_piece(groove, side)
    return tuple(arm.either_hand for arm in arms) if fit else None


def _pieces(draws: Draws, side: int, rng: Stream) -> list[tuple[Cells, Figure]]:
    """Grooves in every mix of two starts, one or two ends, and both hands, each with the piece that fills it."""

    def belongs(keys: list[Any]) -> bool:
        shapes = sorted({shape for key in keys for shape in key})
        return len(shapes) == 2 * len(keys) and draws.belongs(shapes)

    cubes = draws.level.cubes
    edit, key = partial(rerouted, side=side), partial(_key, side=side)
    grooves = near_copies(rng, random_groove(rng, cubes, side), 1 if cubes <= _FEW_CUBES else 2, edit, key, belongs)
    grooves += [groove[1:] for groove in grooves]
    grooves = rng.shuffled([*grooves, *map(reflected, grooves)])
    return [(groove, posed(rng, groove, draws.level.turning)) for groove in grooves]


def _draw_block(stage: Stage, room: Box, state: State) -> None:
    """The faces that the cut has bared are red."""
    outside, last = stage.plain, state.side - 1
    cubes = (*skin(last), *(cube for cube in skin(state.side) if cube not in state.gap))
    (shown,) = stage.fitted([Figure(tuple(skin(state.side)), state.view)], [room])
    shown.figure = Figure(cubes, state.view)
    stage.shadow(shown, room)
    stage.paint(shown, outside, {cube: tuple(outside if at == last else RED for at in cube) for cube in cubes})


class MissingPieceTask(PolycubesTask[State]):
    """Among mirror images and near copies, pick the piece that was cut out of a block."""

    answer_type = "option_letter"
    annotation_type = "bbox"
    reasoning = ("transformation", "matching")
    levels = TURNING | Levels(cubes=(7, 8, 9, 10, 11, 12, 14, 17, 19, 20))

    def sample(self, draws: Draws, query: str, level: int) -> State:
        side = _SMALL_BLOCK if draws.level.cubes <= _FEW_CUBES else _LARGE_BLOCK
        view = draws.setup.pick(_BLOCK_VIEWS)
        grooves, pieces = zip(*draws.once(partial(_pieces, draws, side)), strict=True)
        return State(side, grooves[draws.aim_option(len(pieces))], view, pieces)

    def solve(self, state: State, query: str) -> Solution:
        gap, pieces = arm_of(state.gap), state.arms
        label = only(letter for letter, piece in pieces.items() if piece.shape == gap.shape)
        steps = [TWISTS_EXPLAINED, f"From one end, the gap in {mention('the block', 'lead')} has {gap.told()}."]
        return Solution(label, f"option_{label}", steps + verdicts(gap, pieces))

    def draw(self, state: State, look: Look) -> Canvas:
        sheet = even_sheet if len(state.pieces) > _FEW_PIECES else side_sheet
        stage, lead, rooms = sheet(look, len(state.pieces), "Block")
        _draw_block(stage, lead, state)
        stage.show(state.pieces, rooms)
        return stage.canvas

    def meaning(self, state: State) -> object:
        return sorted(state.gap), self.family(state)

    def family(self, state: State) -> object:
        return sorted({arm.either_hand for arm in state.arms.values()})

    def options(self, state: State) -> list[object]:
        return [arm.shape for arm in state.arms.values()]

    def in_words(self, state: State) -> str:
        gap = ", ".join(map(str, sorted(state.gap)))
        pieces = [f"{LETTERS[at]}: {cubes_told(piece)}." for at, piece in enumerate(state.pieces)]
        return "\n".join(
            [COORDINATES, f"The block runs from 0 to {state.side - 1} on each axis, and lacks {gap}.", *pieces]
        )

    def partial(self, state: State, query: str) -> Guesses:
        return partly_alike(arm_of(state.gap), state.arms)
