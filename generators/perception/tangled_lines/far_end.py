from dataclasses import replace

from trace_tasks_core import Draws, Guesses, Solution, require

from .field import ROW
from .scene import SIZES, TangleTask
from .tangle import Cord, Spot, Tangle, full_length, tangled
from .weaving import meetings
from .working import course_of, end, junctions, nearest_by, same_dye

_SHORTEST, _LONGEST = 0.8, 1.5  # of the level's length


def _spliced(head: Cord, step: int, tail: Cord, since: int) -> Cord:
    """A cord that is `head` as far as a cell, and leaves it as `tail` does."""
    cells, heights = (
        head.cells[: step + 1] + tail.cells[since + 1 :],
        head.heights[: step + 1] + tail.heights[since + 1 :],
    )
    return head._replace(number=tail.number, cells=cells, heights=heights)


def _exchanged(cords: tuple[Cord, ...], first: Spot, second: Spot) -> tuple[Cord, ...]:
    """The cords, after two have exchanged their ways out of a cell. Nothing changes outside that cell."""
    changed = list(cords)
    for own, other in ((first, second), (second, first)):
        changed[own.cord] = _spliced(cords[own.cord], own.step, cords[other.cord], other.step)
    return tuple(changed)


def _exchanges(cords: tuple[Cord, ...], asked: int, length: int) -> list[tuple[Spot, Spot]]:
    """Where a cord could exchange ways with another, and still be about as long as the level asks."""
    return [
        (Spot(asked, own), Spot(number, step))
        for number, cord in enumerate(cords)
        for own, step in (meetings(cords[asked].cells, cord.cells) if number != asked else ())
        if _SHORTEST <= (own + len(cord.cells) - step - 2) / length <= _LONGEST
    ]


def _renumbered(cords: tuple[Cord, ...], first: int, second: int) -> tuple[Cord, ...]:
    """The cords, after two have exchanged their numbers."""
    trade = {cords[first].number: cords[second].number, cords[second].number: cords[first].number}
    return tuple(cord._replace(number=trade.get(cord.number, cord.number)) for cord in cords)


class TangledLinesFarEndTask(TangleTask):
    """Follow the cord from a letter through the tangle, and give the number at its far end."""

    answer_type = "string"
    annotation_type = "point"
    reasoning = ("path_finding",)
    levels = SIZES

    def sample(self, draws: Draws, query: str, level: int) -> Tangle:
        tangle = tangled(draws, draws.level.cords)
        cords, asked = tangle.cords, draws.setup.pick(full_length(draws, tangle))
        numbers = [cord.number for cord in cords]
        exchanges = _exchanges(cords, asked, draws.level.length)
        require(exchanges)
        aim = numbers.index(draws.aim(sorted(numbers)))
        own, other = draws.answer.pick([pair for pair in exchanges if pair[1].cord == aim] or exchanges)
        if aim != asked:
            cords = _exchanged(_renumbered(cords, other.cord, aim), own, other)
        return replace(tangle, cords=cords, asked=(cords[asked].letter,))

    def solve(self, state: Tangle, query: str) -> Solution:
        asked = state.lettered(state.asked[0])
        cord = state.cords[asked]
        rival = nearest_by(replace(state, cords=state.cords[:asked] + state.cords[asked + 1 :]), cord.cells[-1], -1)[0]
        beside = f"The nearest other number, {end(rival.number)}, is on the cord from {end(rival.letter)}."
        return Solution(cord.number, f"end_{cord.number}", [course_of(state, asked), beside])

    def slots(self, state: Tangle) -> dict[str, str]:
        return {"letter": state.asked[0]}

    def partial(self, state: Tangle, query: str) -> Guesses:
        asked = state.lettered(state.asked[0])
        cells, met = state.cords[asked].cells, [state.cords[other.cord] for _, other in junctions(state, asked)]
        opposite = state.field.last_row * ROW + state.field.last_half - cells[0]
        guesses = {
            "goes by color": same_dye(state, asked),
            "the number nearest to the letter": nearest_by(state, cells[0], -1),
            "the number straight across": nearest_by(state, opposite, -1),
            "stops halfway and takes the nearest number": nearest_by(state, cells[len(cells) // 2], -1),
            "skips the last quarter and takes the nearest number": nearest_by(state, cells[len(cells) * 3 // 4], -1),
            "turns off at the first crossing": met[:1],
            "turns off at the last crossing": met[-1:],
        }
        return {name: [cord.number for cord in cords] for name, cords in guesses.items()}
