from collections import Counter
from dataclasses import dataclass, replace

from trace_tasks_core import ABSENT, Draws, Guesses, Levels, Solution, only

from .designs import (
    COLOR,
    COUNT,
    FEATURES,
    FORMS,
    altered,
    differences,
    forms_in_play,
    slip_name,
    spoken,
    unlike,
    varying,
)
from .field import Field, empty_field, replaced, specimen_id
from .lookalikes import alone, common_and_rare, evenly
from .scene import TILTS, SearchTask, aim_place, pointed

_FEWEST_COPIES = 4
_HARDEST_COUNTS = FORMS[COUNT][-2:]


@dataclass(frozen=True)
class State:
    field: Field


class OddOneTask(SearchTask[State]):
    """Point to the one specimen that has no identical copy, or say that every specimen has one."""

    answer_type = "point"
    annotation_type = "point_set"
    reasoning = ("matching", "comparison")
    levels = TILTS | Levels(
        specimens=(10, 16, 24, 32, 44, 60, 80, 100, 120, 140),
        colors=(1, 2, 2, 2, 4, 4, 4, 4, 4, 4),
        details=(1, 1, 1, 2, 2, 2, 2, 2, 2, 2),
        counted=(False,) * 6 + (True,) * 4,
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, size = draws.setup, draws.level
        # A count is the hardest detail to take in, so it is never the only one.
        shapes = rng.sample(FEATURES[COUNT + 1 :], max(1, size.details - size.counted))
        forms = forms_in_play(rng, shapes)
        forms[COLOR] = forms[COLOR][: size.colors]
        if size.counted:
            forms[COUNT] = "".join(rng.shuffled(_HARDEST_COUNTS))
        common, _ = common_and_rare(forms)
        field = empty_field(draws, max(size.specimens, _FEWEST_COPIES * len(common)), size.tilt)
        designs = tuple(evenly(rng, common, len(field)))
        if (at := aim_place(draws, len(field))) is not None:
            detail = draws.answer.pick([detail for detail in FEATURES[COUNT:] if len(forms[detail]) > 1])
            other = forms[detail].replace(designs[at][detail], "")
            designs = replaced(designs, {at: altered(designs[at], detail, other)})
        return State(replace(field, designs=designs))

    def solve(self, state: State, query: str) -> Solution:
        field, kind = state.field, state.field.species
        common = {design: count for design, count in sorted(Counter(field.designs).items()) if count > 1}
        varied = varying(field.designs)
        tally = "; ".join(f"{spoken(kind, design, varied)} ({count} times)" for design, count in common.items())
        steps = [f"These designs recur: {tally}."]
        if not (lone := alone(field.designs)):
            return Solution(ABSENT, [], [*steps, f"That accounts for all {len(field)} {kind.plural}."])
        at = only(lone)
        odd = field.designs[at]
        nearest = min(common, key=lambda design: (design[COLOR] != odd[COLOR], len(differences(design, odd))))
        steps += [
            f"That leaves {field.cite(at)}, the only {spoken(kind, odd, varied)}.",
            f"It is most like {field.cite(field.designs.index(nearest))}, but that one {unlike(kind, nearest, odd)}.",
        ]
        return Solution(specimen_id(at), [specimen_id(at)], steps)

    def partial(self, state: State, query: str) -> Guesses:
        designs = state.field.designs
        varied = varying(designs)
        guesses = {slip_name(at): pointed(alone([altered(design, at, "") for design in designs])) for at in varied}
        popping = [at for feature in varied for at in alone([design[feature] for design in designs])]
        return guesses | {"one feature at a time": pointed(popping)}
