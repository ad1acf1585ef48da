from dataclasses import replace
from math import ceil

from trace_tasks_core import Draws, Guesses, Levels, Solution, mention, require
from trace_tasks_core.draws import Reject
from trace_tasks_core.seeding import Stream

from .field import apart
from .scene import SIZES, TangleTask
from .tangle import Overpass, Spot, Tangle, clear_crossings, full_length, relettered, tangled
from .working import backward, end, hasty_ways_back

_SPACING = 1.5  # cell widths between circles


def _circled(rng: Stream, tangle: Tangle, among: list[int], count: int) -> Tangle:
    """Circles are spread over the cords, or the wrong one would too often lead to the right letter."""
    most = ceil(2 * count / (len(tangle.cords) - 1))
    for ring in clear_crossings(rng, tangle.cords, among):
        roomy = all(apart(tangle.cell(ring.over), tangle.cell(other.over)) > _SPACING for other in tangle.rings)
        if roomy and all(len(_meetings(tangle, spot.cord)) < most for spot in ring):
            tangle = replace(tangle, rings=(*tangle.rings, ring))
        if len(tangle.rings) == count:
            return tangle
    raise Reject


def _meetings(tangle: Tangle, cord: int) -> list[tuple[Overpass, Spot]]:
    """The circles on a cord, each with the other cord's spot in it."""
    return [(ring, other) for ring in tangle.rings for own, other in (ring, ring[::-1]) if own.cord == cord]


class TangledLinesCordMetInCircleTask(TangleTask):
    """Follow a cord to its one circled crossing, and then the other cord there to its letter."""

    answer_type = "string"
    annotation_type = "point"
    reasoning = ("path_finding", "filtering")
    levels = SIZES | Levels(
        cords=(5, 5, 6, 6, 6, 7, 7, 8, 8, 8),
        length=(10, 11, 14, 17, 22, 31, 52, 77, 91, 103),
        circles=(2, 2, 3, 3, 3, 4, 4, 5, 5, 5),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Tangle:
        tangle = tangled(draws, draws.level.cords)
        tangle = _circled(draws.setup, tangle, full_length(draws, tangle), draws.level.circles)
        circled_once = [cord for cord in range(len(tangle.cords)) if len(_meetings(tangle, cord)) == 1]
        require(circled_once)
        asked = draws.setup.pick(circled_once)
        letter, (_, other) = tangle.cords[asked].letter, _meetings(tangle, asked)[0]
        aim = draws.aim(sorted(cord.letter for cord in tangle.cords if cord.letter != letter))
        return replace(tangle, cords=relettered(tangle.cords, other.cord, aim), asked=(letter,))

    def solve(self, state: Tangle, query: str) -> Solution:
        ((ring, other),) = _meetings(state, state.lettered(state.asked[0]))
        letter, number = state.cords[other.cord][:2]
        circle = mention(f"the circled crossing near the {state.field.region(state.cell(other))}", ring.name)
        steps = [
            f"The cord from {end(state.asked[0])} reaches {circle}, and none of the others.",
            f"The cord that it crosses there ends one way at {end(number)}, and the other way it "
            f"leads{backward(state, *other)} to {end(letter)}.",
        ]
        return Solution(letter, ring.name, steps)

    def slots(self, state: Tangle) -> dict[str, str]:
        return {"letter": state.asked[0]}

    def partial(self, state: Tangle, query: str) -> Guesses:
        asked = state.lettered(state.asked[0])
        nearest = min(state.rings, key=lambda ring: apart(state.cell(ring.over), state.cords[asked].cells[0]))
        circles = {"takes the circle nearest to the letter": [nearest], "takes any circle": list(state.rings)}
        guesses = {
            name: [state.cords[cord].letter for ring in rings for cord, _ in ring] for name, rings in circles.items()
        }
        return guesses | hasty_ways_back(state, _meetings(state, asked)[0][1])
