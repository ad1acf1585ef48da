from dataclasses import dataclass, replace

from trace_tasks_core import Draws, Guesses, Levels, Solution, counted, listing, mention, only, require
from trace_tasks_core.keys import released_key

from .field import HANDED, PLAIN, SHAPE_SETS, Icon, Layout, icon_kinds, mirror_image, scatter
from .regions import ACROSS, DOWN, by_middle, landmark_region, lead
from .scene import FieldTask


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


def _landmark(state: State, relation: Relation) -> int:
    return only(at for at, icon in enumerate(state.icons) if relation.names(icon))


def _leads(state: State, relation: Relation, landmark: int) -> dict[int, int]:
    """How far each icon of the counted shape lies on the relation's side of an icon."""
    spots = state.layout.spots
    alike = (at for at, icon in enumerate(state.icons) if icon.has(state.counted_shape))
    return {at: lead(spots[at], relation.side, spots[landmark]) for at in alike}


def _passing(state: State, relations: tuple[Relation, ...]) -> list[int]:
    found = [at for at, icon in enumerate(state.icons) if icon.has(state.counted_shape)]
    for relation in relations:
        leads = _leads(state, relation, _landmark(state, relation))
        found = [at for at in found if leads[at] > 0]
    return found


def _pointed_out(state: State, at: int) -> str:
    return mention(f"the {state.icons[at].color} one {state.layout.part(at)}", f"icon_{at}")


class ShapeFieldRelativeCountTask(FieldTask[State]):
    """Count the icons of one shape that lie on a given side of one, or of each of two, uniquely described icons."""

    queries = ("one_landmark", "two_landmarks")
    answer_type = "integer"
    annotation_type = "bbox_set"
    reasoning = ("counting", "filtering", "spatial_relations")
    levels = Levels(
        icons=(16, 22, 27, 32, 40, 52, 52, 84, 60, 76),
        sizes=(1, 1, 1, 2, 2, 2, 2, 2, 2, 2),
        patterns=(1, 1, 2, 3, 3, 3, 3, 3, 3, 3),
        colors=(3, 4, 4, 4, 5, 5, 4, 4, 4, 4),
        shapes=(3, 4, 4, 5, 5, 6, 4, 3, 4, 3),
        shape_set=SHAPE_SETS,
        greatest_count=(3, 4, 5, 7, 9, 11, 9, 16, 10, 14),
    )
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, size = draws.setup, draws.level
        sides = tuple(rng.shuffled((rng.pick(ACROSS), rng.pick(DOWN))))[: self.queries.index(query) + 1]
        layout = scatter(rng, size.icons)
        require(draws.belongs(layout))
        marks, inside, outside = landmark_region(rng, layout, sides, size.greatest_count)
        kinds = icon_kinds(rng, (size.sizes, size.patterns, size.colors, size.shapes), size.shape_set)
        shape = kinds[0].shape
        targets = [kind for kind in kinds if kind.shape == shape]
        others = [kind for kind in kinds if kind.outline != kinds[0].outline]
        landmarks = {}
        for at in marks:
            landmarks[at] = mark = rng.pick(others)
            others = [kind for kind in others if (kind.color, kind.shape) != (mark.color, mark.shape)]
        if size.shape_set != PLAIN:
            weight = size.shapes if size.shape_set == HANDED else 1  # other flowers are look-alikes already
            others += [kind.having("shape", mirror_image(shape)) for kind in targets] * weight
        # The number of icons with the counted shape is fixed: the answer only moves them across the boundary.
        wanted = draws.aim_count(range(size.greatest_count + 1))
        chosen = inside[:wanted] + outside[: size.greatest_count + 1 - wanted]
        icons = tuple(landmarks.get(at, rng.pick(targets if at in chosen else others)) for at in range(size.icons))
        relations = (
            Relation(side, mark.color, mark.shape) for side, mark in zip(sides, landmarks.values(), strict=True)
        )
        return State(layout, icons, shape, tuple(relations))

    def solve(self, state: State, query: str) -> Solution:
        found = _passing(state, ())
        steps = [f"There are {len(found)} {self.slots(state)['shapes']} in all."]
        for relation in state.relations:
            mark = _landmark(state, relation)
            leads = _leads(state, relation, mark)
            failed, found = [at for at in found if leads[at] <= 0], [at for at in found if leads[at] > 0]
            kept = listing((_pointed_out(state, at) for at in sorted(found, key=leads.__getitem__)), "nothing")
            name = mention(f"{relation.color} {relation.shape}", f"icon_{mark}")
            steps += [f"The {name} is {state.layout.part(mark)}.", f"Keeping those {relation.side} it leaves {kept}."]
            if failed:
                nearest = _pointed_out(state, max(failed, key=leads.__getitem__))
                steps.append(f"The nearest on the wrong side is {nearest}.")
        steps.append(f"That makes {counted(len(found), 'icon')}.")
        return Solution(len(found), [f"icon_{at}" for at in found], steps)

    def layout(self, state: State) -> Layout:
        return state.layout

    def meaning(self, state: State) -> object:
        return state

    def slots(self, state: State) -> dict[str, str]:
        shapes = "fish" if state.counted_shape == "fish" else f"{state.counted_shape}s"
        return {"shapes": shapes, "where": " and ".join(map(str, state.relations))}

    def partial(self, state: State, query: str) -> Guesses:
        sides, found = tuple(relation.side for relation in state.relations), _passing(state, ())
        guesses = {"the middle as the landmark": sum(at in found for at in by_middle(state.layout, sides))}
        if state.icons[0].hand:
            either_hand = replace(state, counted_shape=state.icons[found[0]].outline)
            guesses["mirror images counted"] = len(_passing(either_hand, state.relations))
        if query == "two_landmarks":
            counts = [len(_passing(state, (one,))) for one in state.relations]
            return guesses | {
                "the stricter landmark only": min(counts),
                "the first landmark only, less one": counts[0] - 1,
            }
        (relation,) = state.relations
        outline = state.icons[_landmark(state, relation)].outline
        alike = (_leads(state, relation, at) for at, icon in enumerate(state.icons) if icon.has(outline))
        return {**guesses, "any landmark of that shape": [sum(gap > 0 for gap in leads.values()) for leads in alike]}
