from dataclasses import dataclass

from trace_tasks_core import Draws, Guesses, Solution, Task, counted, only, require
from trace_tasks_core.draw import Canvas, Look
from trace_tasks_core.keys import released_key

from .field import Icon, Layout, icon_kinds, scatter
from .regions import ACROSS, DOWN, by_middle, landmark_region, lead
from .scene import FIELD, draw_field

# For each level: the icons; their sizes, patterns, colors and shapes; and the largest answer.
_LEVELS = (
    (16, (1, 1, 3, 3), 3),
    (22, (1, 1, 4, 4), 4),
    (27, (1, 2, 4, 4), 5),
    (32, (2, 3, 4, 5), 7),
    (40, (2, 3, 5, 5), 9),
)


@released_key("relative_count.relation")
@dataclass(frozen=True)
class Relation:
    side: str
    color: str
    shape: str

    def __str__(self) -> str:
        return f"{self.side} the {self.color} {self.shape}"

    def names(self, icon: Icon) -> bool:
        return icon.color == self.color and icon.shape == self.shape


@released_key("relative_count.state")
@dataclass(frozen=True)
class State:
    layout: Layout
    icons: tuple[Icon, ...]
    counted_shape: str
    relations: tuple[Relation, ...]


def _passing(state: State, relations: tuple[Relation, ...]) -> list[int]:
    found = [at for at, icon in enumerate(state.icons) if icon.shape == state.counted_shape]
    for relation in relations:
        mark = only(spot for spot, icon in zip(state.layout.spots, state.icons, strict=True) if relation.names(icon))
        found = [at for at in found if lead(state.layout.spots[at], relation.side, mark) > 0]
    return found


class ShapeFieldRelativeCountTask(Task[State]):
    """Count the icons of one shape that lie on a given side of one, or of each of two, uniquely described icons."""

    scene = FIELD
    queries = ("one_landmark", "two_landmarks")
    answer_type = "integer"
    annotation_type = "bbox_set"
    reasoning = ("counting", "filtering", "spatial_relations")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        (count, counts, largest), rng = _LEVELS[level - 1], draws.setup
        sides = tuple(rng.shuffled((rng.pick(ACROSS), rng.pick(DOWN))))[: self.queries.index(query) + 1]
        layout = scatter(rng, count)
        require(draws.belongs(layout))
        marks, inside, outside = landmark_region(rng, layout, sides, largest)
        kinds = icon_kinds(rng, counts)
        shape = kinds[0].shape
        targets, others = ([kind for kind in kinds if (kind.shape == shape) == same] for same in (True, False))
        landmarks = {}
        for at in marks:
            landmarks[at] = mark = rng.pick(others)
            others = [kind for kind in others if (kind.color, kind.shape) != (mark.color, mark.shape)]
        # The number of icons with the counted shape is fixed: the answer only moves them across the boundary.
        wanted = draws.aim(range(largest + 1))
        chosen = inside[:wanted] + outside[: largest + 1 - wanted]
        icons = tuple(landmarks.get(at, rng.pick(targets if at in chosen else others)) for at in range(count))
        relations = (
            Relation(side, mark.color, mark.shape) for side, mark in zip(sides, landmarks.values(), strict=True)
        )
        return State(layout, icons, shape, tuple(relations))

    def solve(self, state: State, query: str) -> Solution:
        found = _passing(state, ())
        steps = [f"There are {len(found)} {self.slots(state)['shapes']} in all."]
        for done, relation in enumerate(state.relations, 1):
            found = _passing(state, state.relations[:done])
            steps.append(f"Keeping those {relation} leaves {counted(len(found), 'icon')}.")
        return Solution(len(found), [f"icon_{at}" for at in found], steps)

    def draw(self, state: State, look: Look) -> Canvas:
        return draw_field(look, state.layout, state.icons)

    def meaning(self, state: State) -> object:
        return state

    def family(self, state: State) -> object:
        return state.layout

    def slots(self, state: State) -> dict[str, str]:
        shapes = "fish" if state.counted_shape == "fish" else f"{state.counted_shape}s"
        return {"shapes": shapes, "where": " and ".join(map(str, state.relations))}

    def partial(self, state: State, query: str) -> Guesses:
        sides, found = tuple(relation.side for relation in state.relations), _passing(state, ())
        guesses = {"the middle as the landmark": sum(at in found for at in by_middle(state.layout, sides))}
        if query == "two_landmarks":
            counts = [len(_passing(state, (one,))) for one in state.relations]
            guesses |= {"the stricter landmark only": min(counts), "the first landmark only, less one": counts[0] - 1}
        return guesses
