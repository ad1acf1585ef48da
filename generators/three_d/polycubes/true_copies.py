from dataclasses import dataclass
from functools import partial

from trace_tasks_core import LETTERS, Draws, Guesses, Levels, Solution, Stream, mention
from trace_tasks_core.draw import Canvas, Look
from trace_tasks_core.draw.voxel_views import Figure
from trace_tasks_core.draw.voxels import TURNS, Cells

from .arms import TWISTS_EXPLAINED, Arm, arm_of, can_be_built, near_copies, random_arm, resized, retwisted
from .likeness import partly_alike, verdicts
from .scene import COORDINATES, TURNING, PolycubesTask, cubes_told, even_sheet
from .views import posed

# By the number of figures: how often each near copy is shown, and how often its mirror image.
_SHOWN = {
    6: ((3, 1), (2, 0)),
    8: ((3, 1), (2, 1), (1, 0)),
    11: ((3, 1), (2, 1), (1, 1), (1, 0), (1, 0)),
}
_MOST_COPIES = 3
_RETWISTED = 0.45

Tally = tuple[tuple[Cells, int], ...]


@dataclass(frozen=True)
class State:
    original: Figure
    figures: tuple[Figure, ...]

    @property
    def arms(self) -> dict[str, Arm]:
        return {letter: arm_of(figure.cubes) for letter, figure in zip(LETTERS, self.figures, strict=False)}


def _edited(rng: Stream, arm: Arm) -> Arm:
    return retwisted(rng, arm) if rng.chance(_RETWISTED) else resized(rng, arm)


def _key(arm: Arm) -> object:
    return arm.either_hand if arm.handed and can_be_built(arm.cells()) else None


def _sheet(draws: Draws, rng: Stream) -> tuple[Tally, tuple[Figure, ...]]:
    """Near copies and their mirror images, each with how often it is shown, and the figures that show them."""
    shown, start = _SHOWN[draws.level.figures], rng.pick(TURNS)
    arms = near_copies(rng, random_arm(rng, draws.level.limbs), len(shown), _edited, _key, draws.belongs)
    tally: list[tuple[Cells, int]] = []
    for arm, counts in zip(arms, shown, strict=True):
        tally += zip([hand.cells(start) for hand in rng.shuffled([arm, arm.mirrored])], counts, strict=True)
    figures = [posed(rng, cubes, draws.level.turning) for cubes, count in tally for _ in range(count)]
    return tuple(tally), tuple(rng.shuffled(figures))


class TrueCopiesTask(PolycubesTask[State]):
    """Among mirror images and near copies, find every figure that is the original arm, turned."""

    answer_type = "set"
    annotation_type = "bbox_set"
    reasoning = ("transformation", "matching")
    levels = TURNING | Levels(limbs=(3, 3, 4, 4, 5, 5, 6, 7, 6, 7), figures=(6, 6, 6, 6, 6, 8, 8, 8, 11, 11))

    def sample(self, draws: Draws, query: str, level: int) -> State:
        tally, figures = draws.once(partial(_sheet, draws))
        copies = draws.aim_count(range(_MOST_COPIES + 1))
        cubes = draws.setup.pick([cubes for cubes, count in tally if count == copies])
        return State(draws.once(posed, cubes, draws.level.turning), figures)

    def solve(self, state: State, query: str) -> Solution:
        arm, others = arm_of(state.original.cubes), state.arms
        copies = tuple(letter for letter, other in others.items() if other.shape == arm.shape)
        steps = [TWISTS_EXPLAINED, f"From one end, {mention('the original', 'lead')} has {arm.told()}."]
        return Solution(copies, [f"option_{letter}" for letter in copies], steps + verdicts(arm, others))

    def draw(self, state: State, look: Look) -> Canvas:
        stage, lead, rooms = even_sheet(look, len(state.figures), "Original")
        stage.show([state.original, *state.figures], [lead, *rooms])
        return stage.canvas

    def meaning(self, state: State) -> object:
        return arm_of(state.original.cubes).shape, sorted(arm.shape for arm in state.arms.values())

    def family(self, state: State) -> object:
        return sorted({arm.either_hand for arm in state.arms.values()})

    def in_words(self, state: State) -> str:
        figures = [f"{LETTERS[at]}: {cubes_told(figure)}." for at, figure in enumerate(state.figures)]
        return "\n".join([COORDINATES, f"The original: {cubes_told(state.original)}.", *figures])

    def partial(self, state: State, query: str) -> Guesses:
        arm, others = arm_of(state.original.cubes), state.arms
        shapes = [other.shape for other in others.values()]
        guesses = partly_alike(arm, others)
        for name, shape in (
            ("hands swapped", arm.mirrored.shape),
            ("the commonest figure", max(shapes, key=shapes.count)),
        ):
            guesses[name] = [letter for letter, other in others.items() if other.shape == shape]
        return {name: tuple(letters) for name, letters in guesses.items()}
