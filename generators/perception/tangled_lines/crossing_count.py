from collections import Counter
from dataclasses import replace
from itertools import combinations

from trace_tasks_core import Draws, Guesses, Levels, Solution, listing, mention, require

from .scene import SIZES, TangleTask
from .tangle import Overpass, Tangle, full_length, overpasses, relettered, tangled
from .working import course_of

_MOST = 12


def _between(tangle: Tangle) -> list[Overpass]:
    """The crossings of the two cords that are asked about, in order along the first."""
    first, second = map(tangle.lettered, tangle.asked)
    found = [both for both in overpasses(tangle.cords, (first, second)) if both.over.cord != both.under.cord]
    return sorted(found, key=lambda both: both.over.step if both.over.cord == first else both.under.step)


class TangledLinesCrossingCountTask(TangleTask):
    """Count the places where two given cords cross each other."""

    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("path_finding", "counting")
    levels = SIZES | Levels(
        cords=(4, 5, 5, 5, 6, 7, 10, 10, 10, 10),
        length=(9, 9, 12, 15, 17, 25, 38, 54, 62, 73),
        greatest_count=(3, 3, 3, 4, 4, 5, 6, 7, 8, 9),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Tangle:
        tangle, counts = tangled(draws, draws.level.cords), range(draws.level.greatest_count + 1)
        asked = sorted(cord.letter for cord in draws.setup.sample(tangle.cords, 2))
        tally = Counter(frozenset((over.cord, under.cord)) for over, under in overpasses(tangle.cords))
        pairs = {pair: tally[frozenset(pair)] for pair in combinations(full_length(draws, tangle), 2)}
        aim = draws.aim_count(counts)
        require(aim in pairs.values() and any(count != aim and count in counts for count in pairs.values()))
        first, second = draws.answer.shuffled(draws.answer.pick([pair for pair in pairs if pairs[pair] == aim]))
        cords = relettered(relettered(tangle.cords, first, asked[0]), second, asked[1])
        return replace(tangle, cords=cords, asked=tuple(asked))

    def solve(self, state: Tangle, query: str) -> Solution:
        (first, second), found = state.asked, _between(state)
        steps = [course_of(state, state.lettered(letter)) for letter in state.asked]
        passes = []
        for count, both in enumerate(found, 1):
            way = "over" if both.over.cord == state.lettered(first) else "under"
            passes.append(
                mention(f"({count}) {way} it near the {state.field.region(state.cell(both.over))}", both.name)
            )
        if found:
            steps.append(f"On its way, cord {first} meets cord {second}, passing {listing(passes)}.")
        steps.append(f"Each {'other ' * bool(found)}crossing on cord {first} is with itself or a third cord.")
        return Solution(len(found), [both.name for both in found], steps)

    def slots(self, state: Tangle) -> dict[str, str]:
        return {"first": state.asked[0], "second": state.asked[1]}

    def partial(self, state: Tangle, query: str) -> Guesses:
        pair, found = tuple(map(state.lettered, state.asked)), _between(state)
        first, second = (state.cords[number].cells for number in pair)
        half = len(first) / 2
        return {
            "counts only where the first is on top": sum(both.over.cord == pair[0] for both in found),
            "stops halfway along the first": sum(
                spot.cord == pair[0] and spot.step < half for both in found for spot in both
            ),
            "counts near misses too": sum(map(first.count, second)),
            "odd or even, from the order of the four ends": list(range(len(found) % 2, _MOST, 2)),
        }
