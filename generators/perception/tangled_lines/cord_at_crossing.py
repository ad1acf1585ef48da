from dataclasses import replace

from trace_tasks_core import Draws, Guesses, Solution, direction, mention
from trace_tasks_core.draws import Reject
from trace_tasks_core.seeding import Stream

from .scene import SIZES, TangleTask
from .tangle import Cord, Overpass, Spot, Tangle, full_length, midway, overpasses_in, relettered, tangled
from .working import backward, end, junctions, nearest_by, same_dye


def _clear_crossing(rng: Stream, cords: tuple[Cord, ...], among: list[int]) -> Overpass:
    """A crossing of two of these cords, far from the ends of both, that has its cell to itself."""
    far = {number: midway(cords[number]) for number in among}
    for cell in rng.deal([cords[number].cells[step] for number in among for step in far[number]]):
        found = overpasses_in(cords, cell)
        cords_far_in = {cord for both in found for cord, step in both if step in far.get(cord, ())}
        if len(found) == 1 and len(cords_far_in) == 2:
            return found[0]
    raise Reject


def _flipped(cords: tuple[Cord, ...], ring: Overpass) -> tuple[Cord, ...]:
    changed = list(cords)
    for own, other in (ring, ring[::-1]):
        heights, height = cords[own.cord].heights, cords[other.cord].heights[other.step]
        changed[own.cord] = cords[own.cord]._replace(heights=heights[: own.step] + height + heights[own.step + 1 :])
    return tuple(changed)


def _wanted_first(ring: Overpass | None, query: str) -> tuple[Spot, Spot]:
    assert ring is not None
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
        cords, ring = tangle.cords, _clear_crossing(draws.setup, tangle.cords, full_length(draws, tangle))
        aim = draws.aim(sorted(cord.letter for cord in cords))
        if draws.answer.chance():
            cords, ring = _flipped(cords, ring), Overpass(ring.under, ring.over)
        return replace(tangle, cords=relettered(cords, _wanted_first(ring, query)[0].cord, aim), ring=ring)

    def solve(self, state: Tangle, query: str) -> Solution:
        wanted, other = _wanted_first(state.ring, query)
        letter, rival = state.cords[wanted.cord].letter, state.cords[other.cord].letter
        seen = "runs on unbroken" if query == "over" else "is hidden for a moment"
        steps = [
            f"In {mention('the circle', 'ring')}, the cord that passes {query} is the one that {seen}.",
            f"One way it ends at {end(state.cords[wanted.cord].number)}, and the other way it "
            f"leads{backward(state, *wanted)} to {end(letter)}.",
            f"The cord that passes {direction(query).opposite} it leads to {end(rival)}.",
        ]
        return Solution(letter, f"end_{letter}", steps)

    def partial(self, state: Tangle, query: str) -> Guesses:
        wanted, other = _wanted_first(state.ring, query)
        cord, rival = state.cords[wanted.cord], state.cords[other.cord]
        met = [state.cords[spot.cord] for own, spot in junctions(state, wanted.cord) if own.step < wanted.step]
        guesses = {
            "cannot tell over from under": [cord, rival],
            "goes by color": same_dye(state, wanted.cord),
            "the letter nearest to the circle": nearest_by(state, state.cell(wanted), 0),
            "stops halfway and takes the nearest letter": nearest_by(state, cord.cells[wanted.step // 2], 0),
            "turns off at the next crossing": met[-1:],
        }
        return {name: [cord.letter for cord in cords] for name, cords in guesses.items()}
