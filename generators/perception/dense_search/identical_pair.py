from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from math import ceil, prod

from trace_tasks_core import Draws, Guesses, Levels, Solution, Stream, listing, only
from trace_tasks_core.draw import distance
from trace_tasks_core.draw.scatter import mixed

from .designs import (
    COLOR,
    COUNT,
    FEATURES,
    FORMS,
    Design,
    altered,
    designs_of,
    differences,
    slip_name,
    spoken,
    unlike,
    varying,
)
from .field import Field, empty_field, specimen_id
from .parts import COUNTS
from .scene import TILTS, SearchTask

_SPARE = 1.2  # possible designs for each couple: so few that most specimens have several near copies


@dataclass(frozen=True)
class State:
    field: Field


def _different_designs(rng: Stream, count: int) -> list[Design]:
    """Features other than the count gain forms until there are enough. Colors come early, as a person sorts by them."""
    first, second, third = rng.shuffled(FEATURES[COUNT + 1 :])
    growth = iter([COLOR, first, COLOR, second, COLOR, third, first, second, third])
    sizes = [1] * len(FEATURES)
    while prod(sizes) < _SPARE * count:
        sizes[next(growth)] += 1
    forms = [rng.sample(digits, size) for digits, size in zip(FORMS, sizes, strict=True)]
    return mixed(rng, designs_of(forms))[:count]


def _pairs(seen: Sequence[str]) -> list[tuple[int, int]]:
    places = defaultdict[str, list[int]](list)
    for at, look in enumerate(seen):
        places[look].append(at)
    return [pair for alike in places.values() for pair in combinations(alike, 2)]


class IdenticalPairTask(SearchTask[State]):
    """Name the only two specimens that are identical, among many pairs that differ in one feature."""

    answer_type = "ordered_list"
    annotation_type = "point_set"
    reasoning = ("matching", "comparison")
    levels = TILTS | Levels(
        specimens=(6, 8, 12, 18, 24, 32, 44, 60, 70, 80), fewest_marks=(2, 2, 2, 2, 3, 3, 4, 4, 4, 4)
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        """Specimens come in couples that differ by one mark. In one couple, both have the same number."""
        rng, size = draws.setup, draws.level
        field = empty_field(draws, size.specimens, size.tilt, tagged=True)
        counts = FORMS[COUNT][COUNTS.index(size.fewest_marks) :][:2]
        bases = _different_designs(rng, ceil(len(field) / 2))
        in_couples = [altered(base, COUNT, count) for base in bases for count in counts]
        copy = draws.answer.below(len(field) // 2 * 2)
        partner = copy - 1 if copy % 2 else copy + 1
        in_couples[copy] = in_couples[partner]
        designs = tuple(mixed(rng, in_couples[: len(field)]))
        tags = tuple(str(at + 1) for at in range(len(field)))
        return State(replace(field, designs=designs, tags=tags))

    def solve(self, state: State, query: str) -> Solution:
        field, kind = state.field, state.field.species
        first, second = pair = only(_pairs(field.designs))
        design = field.designs[first]
        group = [at for at, other in enumerate(field.designs) if other[COLOR] == design[COLOR]]
        others = [at for at in group if at not in pair] or [at for at in range(len(field)) if at not in pair]
        rival = min(others, key=lambda at: len(differences(field.designs[at], design)))
        steps = [
            f"Sort the {kind.plural} by color, and compare those of each color feature by feature.",
            f"Each {spoken(kind, design, [COLOR])} has one of the tags {listing(field.tags[at] for at in group)}.",
            f"Of these, {field.cite(first)} and {field.cite(second)} are each a {spoken(kind, design)}.",
            f"A near copy is {field.cite(rival)}, but it {unlike(kind, field.designs[rival], design)}.",
            "Every other pair differs in at least one feature.",
        ]
        return Solution(tuple(field.tags[at] for at in pair), [specimen_id(at) for at in pair], steps)

    def partial(self, state: State, query: str) -> Guesses:
        field = state.field
        varied = varying(field.designs)
        pairs = {slip_name(at): _pairs([altered(design, at, "") for design in field.designs]) for at in varied}
        alike = [pair for found in pairs.values() for pair in found]
        pairs["the closest two that look alike"] = [min(alike, key=lambda pair: distance(*map(field.center, pair)))]
        return {name: [(field.tags[a], field.tags[b]) for a, b in found] for name, found in pairs.items()}
