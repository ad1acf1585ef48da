from collections import Counter
from dataclasses import dataclass, replace

from trace_tasks_core import Draws, Guesses, Levels, Solution, listing, mention

from .designs import FEATURES, Design, forms_in_play, slip_name, some_details, spoken, varying
from .field import Field, empty_field, radius_for, replaced, specimen_id
from .lookalikes import crowd, matching, matching_but, near_misses
from .painting import Painter, card_size
from .scene import TILTS, SearchTask

_ALONE = [(0, 0)]
_SPECIMENS_A_COPY = 3


@dataclass(frozen=True)
class State:
    field: Field
    sample: Design


class CopyCountTask(SearchTask[State]):
    """Count the few exact copies of the sample on the card, among many that miss it by one feature."""

    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("matching", "counting")
    levels = TILTS | Levels(
        specimens=(14, 20, 30, 48, 72, 120, 180, 240, 290, 340),
        features=(2, 2, 3, 3, 3, 4, 4, 5, 5, 5),
        greatest_count=(4, 4, 5, 5, 6, 6, 7, 8, 9, 9),
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        size = draws.level
        count = max(size.specimens, _SPECIMENS_A_COPY * size.greatest_count)
        field = empty_field(draws, count, size.tilt, card=card_size(_ALONE, radius_for(count)))
        forms = forms_in_play(draws.setup, some_details(draws.setup, size.features - 1))
        counts = range(size.greatest_count + 1)
        sample, designs = draws.once(crowd, tuple(forms), len(field), counts)
        places = draws.setup.sample(range(len(field)), size.greatest_count)
        copies = places[: draws.aim_count(counts)]
        return State(replace(field, designs=replaced(designs, dict.fromkeys(copies, sample))), sample)

    def solve(self, state: State, query: str) -> Solution:
        field = state.field
        copies = matching(field, state.sample, FEATURES)
        found = listing(mention(f"one {field.region(at)}", specimen_id(at)) for at in copies)
        steps = [
            f"{mention('The sample', 'sample')} is a {spoken(field.species, state.sample)}.",
            *near_misses(field, state.sample, FEATURES),
            f"Going down the picture, these match in every feature: {found}." if copies else "Not one matches in full.",
        ]
        return Solution(len(copies), [specimen_id(at) for at in copies], steps)

    def sought(self, state: State) -> object:
        return state.sample

    def annotate(self, state: State, painter: Painter) -> None:
        painter.card(_ALONE, [state.sample], [state.field.species.resting_heading])

    def extras_in_words(self, state: State) -> list[str]:
        return [f"The card shows a {spoken(state.field.species, state.sample)}."]

    def partial(self, state: State, query: str) -> Guesses:
        field, sample = state.field, state.sample
        varied = varying(field.designs)
        copies = matching(field, sample, FEATURES)
        return {slip_name(feature): len(matching_but(field, sample, FEATURES, feature)) for feature in varied} | {
            "the rarest design counted": min(Counter(field.designs).values()),
            "the sample counted too": len(copies) + 1,
            "the top half counted and doubled": 2 * sum(2 * field.ys[at] < field.height for at in copies),
        }
