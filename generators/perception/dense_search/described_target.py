from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from operator import itemgetter

from trace_tasks_core import ABSENT, Draws, Guesses, Levels, Solution, counted, only
from trace_tasks_core.draw.scatter import picks

from .designs import COLOR, EVERY_DESIGN, FEATURES, Design, forms_in_play, slip_name, some_details, spoken
from .field import Field, empty_field, replaced, specimen_id
from .lookalikes import alone, crowd, matching, matching_but, near_misses
from .scene import TILTS, SearchTask, aim_place, pointed

_ONE_COPY = range(1, 2)


@dataclass(frozen=True)
class State:
    """The prompt names the `asked` features of the `model`."""

    field: Field
    model: Design
    asked: tuple[int, ...]


def _varied(designs: Sequence[Design], asked: Sequence[int], others: Sequence[Design]) -> tuple[Design, ...]:
    """The designs, with the features that are not asked about taken from the others."""
    columns = zip(FEATURES, zip(*designs, strict=True), zip(*others, strict=True), strict=True)
    kept = [own if feature in asked else other for feature, own, other in columns]
    return tuple(map("".join, zip(*kept, strict=True)))


class DescribedTargetTask(SearchTask[State]):
    """Point to the one specimen that has all the features named, or say that it is absent."""

    answer_type = "point"
    annotation_type = "point_set"
    reasoning = ("filtering",)
    levels = TILTS | Levels(
        specimens=(10, 16, 28, 48, 72, 120, 190, 260, 320, 380), features=(1, 2, 2, 2, 3, 3, 3, 4, 4, 4)
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, size = draws.setup, draws.level
        field = empty_field(draws, size.specimens, size.tilt)
        details = some_details(rng, size.features - 1)
        model, designs = draws.once(crowd, tuple(forms_in_play(rng, details)), len(field), _ONE_COPY)
        if (at := aim_place(draws, len(field))) is not None:
            designs = replaced(designs, {at: model})
        asked = (COLOR, *details)
        designs = _varied(designs, asked, picks(rng, EVERY_DESIGN, len(field)))
        return State(replace(field, designs=designs), model, asked)

    def solve(self, state: State, query: str) -> Solution:
        field, kind, model = state.field, state.field.species, state.model
        steps = []
        for known in range(1, len(state.asked) + 1):
            found = matching(field, model, state.asked[:known])
            wanted = spoken(kind, model, state.asked[:known])
            steps.append(f'{counted(len(found), f"{kind.name} fits", f"{kind.plural} fit")} "{wanted}".')
        steps += near_misses(field, model, state.asked)
        if not found:
            return Solution(ABSENT, [], [*steps, f"So there is no {wanted}."])
        at = only(found)
        return Solution(specimen_id(at), [specimen_id(at)], [*steps, f"The one that fits is {field.cite(at)}."])

    def sought(self, state: State) -> object:
        return [(feature, state.model[feature]) for feature in state.asked]

    def slots(self, state: State) -> Mapping[str, object]:
        return {**super().slots(state), "target": spoken(state.field.species, state.model, state.asked)}

    def partial(self, state: State, query: str) -> Guesses:
        field, model, asked = state.field, state.model, state.asked
        guesses = {slip_name(feature): pointed(matching_but(field, model, asked, feature)) for feature in asked}
        seen = list(map(itemgetter(*asked), field.designs))
        return guesses | {
            "color alone": pointed(matching(field, model, [COLOR])),
            "one of a kind, whatever is asked": pointed(alone(seen)),
        }
