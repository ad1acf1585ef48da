from dataclasses import replace

from trace_tasks_core import Draws, Guesses, Solution, direction, mention
from trace_tasks_core.draws import Reject

from .scene import SIZES, TangleTask
from .tangle import Cord, Overpass, Spot, Tangle, clear_crossings, full_length, relettered, tangled
from .working import backward, end, hasty_ways_back


def _flipped(cords: tuple[Cord, ...], ring: Overpass) -> tuple[Cord, ...]:
    changed = list(cords)
    for own, other in (ring, ring[::-1]):
        heights, height = cords[own.cord].heights, cords[other.cord].heights[other.step]
        changed[own.cord] = cords[own.cord]._replace(heights=heights[: own.step] + height + heights[own.step + 1 :])
    return tuple(changed)


def _wanted_first(ring: Overpass, query: str) -> tuple[Spot, Spot]:
    return (ring.over, ring.under) if direction(query).sign > 0 else (ring.under, ring.over)


class TangledLinesCordAtCrossingTask(TangleTask):
    """See which cord passes over, or under, at the circled crossing, and follow it back to its letter."""

    answer_type = "string"
    annotation_type = "point"
    reasoning = ("spatial_relations", "path_finding")
    queries = ("over", "under")
    levels = SIZES

    def sample(self, draws: Draws, query: str, level: int) -> Tangle:
        tangle = tangled(draws, draws.level.cords)
        cords, ring = tangle.cords, next(clear_crossings(draws.setup, tangle.cords, full_length(draws, tangle)), None)
        if ring is None:
            raise Reject
        aim = draws.aim(sorted(cord.letter for cord in cords))
        if draws.answer.chance():
            cords, ring = _flipped(cords, ring), Overpass(ring.under, ring.over)
        return replace(tangle, cords=relettered(cords, _wanted_first(ring, query)[0].cord, aim), rings=(ring,))

    def solve(self, state: Tangle, query: str) -> Solution:
        wanted, other = _wanted_first(state.rings[0], query)
        letter, rival = state.cords[wanted.cord].letter, state.cords[other.cord].letter
        seen = "runs on unbroken" if query == "over" else "is hidden for a moment"
        steps = [
            f"In {mention('the circle', state.rings[0].name)}, the cord that passes {query} is the one that {seen}.",
            f"One way it ends at {end(state.cords[wanted.cord].number)}, and the other way it "
            f"leads{backward(state, *wanted)} to {end(letter)}.",
            f"The cord that passes {direction(query).opposite} it leads to {end(rival)}.",
        ]
        return Solution(letter, f"end_{letter}", steps)

    def partial(self, state: Tangle, query: str) -> Guesses:
        wanted, other = _wanted_first(state.rings[0], query)
        both = [state.cords[spot.cord].letter for spot in (wanted, other)]
        return {"cannot tell over from under": both, **hasty_ways_back(state, wanted)}
