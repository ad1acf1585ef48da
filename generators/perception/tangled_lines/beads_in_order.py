from dataclasses import replace

from trace_tasks_core import Draws, Foil, Guesses, Levels, Solution, mention, ordinal
from trace_tasks_core.seeding import Stream

from .field import apart
from .scene import SIZES, TangleTask
from .tangle import Cord, Mark, Tangle, full_length, tangled
from .working import end, junctions

_COLOURS = ("red", "yellow", "green", "blue", "purple")
_BY_DISTANCE, _STOPS_EARLY = "orders its beads by distance from the letter", "skips the last quarter of the cord"


def _threaded(rng: Stream, cords: tuple[Cord, ...], among: tuple[int, ...], most: int) -> list[Mark]:
    beads = []
    for number in among:
        steps = cords[number].steps()[:-1]
        count = min(len(steps), rng.integer(max(2, most - 2), most))
        beads += [Mark(rng.pick(_COLOURS), number, step) for step in rng.sample(steps, count)]
    return beads


def _strung(tangle: Tangle, cord: int) -> list[Mark]:
    return sorted((bead for bead in tangle.beads if bead.cord == cord), key=lambda bead: bead.step)


def _colours(beads: list[Mark]) -> tuple[str, ...]:
    return tuple(bead.label for bead in beads)


class TangledLinesBeadsInOrderTask(TangleTask):
    """List the colors of the beads on one cord, in order from its letter."""

    answer_type = "ordered_list"
    annotation_type = "point_sequence"
    reasoning = ("path_finding", "reading")
    levels = SIZES | Levels(
        cords=(3, 3, 4, 5, 5, 6, 6, 7, 7, 7),
        length=(7, 10, 12, 16, 22, 33, 59, 77, 88, 104),
        most_beads=(3, 3, 3, 4, 4, 5, 5, 6, 6, 7),
    )
    foils = (Foil(_BY_DISTANCE, share=0.55, since=3), Foil(_STOPS_EARLY, share=0.4, since=2))

    def sample(self, draws: Draws, query: str, level: int) -> Tangle:
        tangle, most = tangled(draws, draws.level.cords), draws.level.most_beads
        asked = draws.setup.pick(full_length(draws, tangle))
        others = draws.once(_threaded, tangle.cords, tuple(n for n in range(len(tangle.cords)) if n != asked), most)
        beads = sorted(others + _threaded(draws.answer, tangle.cords, (asked,), most), key=lambda bead: bead.cord)
        return replace(tangle, asked=(tangle.cords[asked].letter,), beads=tuple(beads))

    def solve(self, state: Tangle, query: str) -> Solution:
        asked = state.lettered(state.asked[0])
        cord, beads = state.cords[asked], _strung(state, asked)
        steps = [f"Follow the cord from {end(cord.letter)}, straight on at each crossing."]
        for count, bead in enumerate(beads, 1):
            where = state.field.region(state.cell(bead))
            steps.append(f"Its {ordinal(count)} bead is {mention(bead.label, bead.name)}, near the {where}.")
        steps.append(f"It then ends at {end(cord.number)}.")
        others = [other for other in state.beads if other.cord != asked]
        rival = min(others, key=lambda other: apart(state.cell(other), cord.cells[0]))
        steps.append(
            f"Of the other beads, the one nearest to {cord.letter} is {mention(rival.label, rival.name)}, but it is on "
            f"the cord from {end(state.cords[rival.cord].letter)}."
        )
        return Solution(_colours(beads), [bead.name for bead in beads], steps)

    def slots(self, state: Tangle) -> dict[str, str]:
        return {"letter": state.asked[0]}

    def partial(self, state: Tangle, query: str) -> Guesses:
        asked = state.lettered(state.asked[0])
        cord, beads = state.cords[asked], _strung(state, asked)
        by_distance = sorted(state.beads, key=lambda bead: apart(state.cell(bead), cord.cells[0]))
        guesses = {
            "reads from the wrong end": _colours(beads[::-1]),
            _STOPS_EARLY: _colours([bead for bead in beads if bead.step + 1 <= 0.75 * len(cord.cells)]),
            "the beads nearest to the letter": _colours(by_distance[: len(beads)]),
            _BY_DISTANCE: _colours([bead for bead in by_distance if bead in beads]),
        }
        met = junctions(state, asked)
        for name, (own, other) in zip(("first", "last"), met[:1] + met[-1:], strict=False):
            after = [bead for bead in _strung(state, other.cord) if bead.step >= other.step]
            guesses[f"turns off at the {name} crossing"] = _colours([b for b in beads if b.step < own.step] + after)
        return guesses
