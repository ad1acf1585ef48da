from collections import Counter
from dataclasses import dataclass

from trace_tasks_core import Draws, Guesses, Levels, Solution, mention, only, require, tied_best

from .field import HANDED, PLAIN, SHAPE_SETS, VALUES, Icon, icon_kinds
from .scene import FieldTask


@dataclass(frozen=True)
class State:
    icons: tuple[Icon, ...]
    traits: tuple[str, ...]


def _lacking(icon: Icon, traits: tuple[str, ...]) -> list[str]:
    return [trait for trait in traits if not icon.has(trait)]


class ShapeFieldIconColorTask(FieldTask[State]):
    """Name the color of the one icon that fits a description."""

    answer_type = "string"
    annotation_type = "bbox"
    reasoning = ("reading",)
    levels = Levels(
        icons=(3, 5, 9, 14, 22, 42, 44, 72, 60, 76),
        traits=(1, 1, 1, 2, 2, 3, 1, 1, 1, 1),
        shape_set=SHAPE_SETS,
        look_alikes=(0, 0, 0, 4, 8, 20, 10, 36, 20, 60),
    )
    edition = 1

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, named, shape_set = draws.answer, draws.level.traits, draws.level.shape_set
        handed = shape_set != PLAIN
        sizes, patterns = (2 if named > 2 or handed else 1), (3 if named > 1 or handed else 1)
        sought, *kinds = draws.once(icon_kinds, (sizes, patterns, len(VALUES["color"]), 4), shape_set)
        traits = (sought.size, sought.pattern, *sought.shape.split())[-named - handed :]
        lacks = [(kind, _lacking(kind, traits)) for kind in kinds]
        others = [kind for kind, lacked in lacks if lacked and not (handed and kind.outline == sought.outline)]
        alike = [kind for kind, lacked in lacks if len(lacked) == 1]
        if shape_set == HANDED:  # these outlines look nothing like each other
            alike = [kind for kind in alike if kind.outline == sought.outline]
        rest = [rng.pick(alike if at < draws.level.look_alikes else others) for at in range(draws.level.icons - 1)]
        icons = (sought.having("color", draws.aim(VALUES["color"])), *rest)
        require(len({icon.size for icon in icons}) == sizes)  # "large" means something only beside "small"
        return State(icons, traits)

    def solve(self, state: State, query: str) -> Solution:
        lacks = [_lacking(icon, state.traits) for icon in state.icons]
        found = only(at for at, lacked in enumerate(lacks) if not lacked)
        color, place = state.icons[found].color, f"icon_{found}"
        steps = [f"The only {mention(' '.join(state.traits), place)} is {color}."]
        near = [at for at, lacked in enumerate(lacks) if len(lacked) == 1]
        if near and len(state.traits) > 1:
            rival = mention(state.icons[near[0]], f"icon_{near[0]}")
            steps.insert(0, f"One look-alike is the {rival}, which does not fit the word {lacks[near[0]][0]}.")
        return Solution(color, place, steps)

    def meaning(self, state: State) -> object:
        return state.traits, sorted(map(tuple, state.icons))

    def slots(self, state: State) -> dict[str, str]:
        return {"icon": " ".join(state.traits)}

    def prompt_notes(self, state: State) -> list[str]:
        return ["patterns"] * (len(state.traits) > 1) + super().prompt_notes(state)

    def partial(self, state: State, query: str) -> Guesses:
        colors = Counter(icon.color for icon in state.icons)
        near = [icon.color for icon in state.icons if len(_lacking(icon, state.traits)) <= 1]
        return {"one word misread": near, "commonest color": tied_best(colors, colors.values())}
