from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations

from trace_tasks_core import Draws, Guesses, Levels, Solution, require
from trace_tasks_core.draw import Canvas, Look
from trace_tasks_core.seeding import Stream

from .painting import draw_puzzle
from .puzzle import Draft, Puzzle, draft, thing_id
from .scene import FINE_FROM_7, NUDGED_FROM_8, NUMBER_WORDS, REFLECTED_FROM_8, SIZES, PuzzleTask
from .things import FINE_EDITS, RECOLORED, RESIZED, Thing

_FLAWS = (RECOLORED, RESIZED, *FINE_EDITS)
_THINGS_PER_NEAR_SWAP = 8


def _swaps(state: Puzzle) -> list[tuple[int, int]]:
    looks = {cell: [before.look, after.look] for cell, (before, after) in state.changes().items()}
    return [(upper, lower) for upper, lower in combinations(looks, 2) if looks[upper] == looks[lower][::-1]]


def _rows(state: Puzzle, cells: Iterable[int]) -> tuple[str, ...]:
    return tuple(str(state.row_of(cell)) for cell in sorted(cells))


def _pairs(
    rng: Stream, first: Draft, count: int, fine: bool, spared: Sequence[int]
) -> Iterator[tuple[int, Thing, int, Thing]]:
    """Two cells and their things, for each swap. If `fine`, the second thing is a near copy of the first."""
    cells = first.from_different_rows(rng, 2 * count, FINE_EDITS if fine else _FLAWS, spared)
    for here, there in zip(cells[::2], cells[1::2], strict=True):
        one, other = first.things[here], first.things[there]
        require(fine or one.kind != other.kind)
        yield here, one, there, first.edit(rng, here, FINE_EDITS).in_place_of(other) if fine else other


class SpotTheDifferenceSwappedRowsTask(PuzzleTask):
    """Give the rows of the things that have swapped places in pairs, among pairs that only seem to have."""

    answer_type = "set"
    annotation_type = "bbox_set"
    reasoning = ("comparison", "matching")
    knobs = {"setting": ("space", "shelves", "stickers", "picnic")}  # here, any thing suits any row
    levels = (SIZES | FINE_FROM_7 | NUDGED_FROM_8 | REFLECTED_FROM_8) | Levels(
        columns=(2, 3, 4, 5, 7, 8, 9, 9, 10, 11),
        rows=(4, 4, 5, 6, 7, 8, 9, 9, 10, 10),
        swaps=(1, 1, 1, 1, 1, 2, 1, 2, 2, 3),
        near_swaps=(0, 1, 1, 2, 2, 2, 1, 2, 2, 2),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Puzzle:
        first, rng, fine = draft(draws, self.knobs["setting"]), draws.setup, draws.level.fine
        swaps = min(draws.level.swaps, (draws.level.rows - 1) // 2)
        before: dict[int, Thing] = {}
        after: dict[int, Thing] = {}
        for _ in range(min(draws.level.near_swaps, len(first.things) // _THINGS_PER_NEAR_SWAP)):
            here, one, there, other = next(_pairs(rng, first, 1, fine, list(after)))
            flawed = first.edit(rng, there, (RESIZED, *FINE_EDITS) if fine else _FLAWS, other)
            before[there] = other
            after |= {here: flawed.in_place_of(one), there: one.in_place_of(other)}
        for here, one, there, other in _pairs(draws.answer, first, swaps, fine, list(after)):
            before[there] = other
            after |= {here: other.in_place_of(one), there: one.in_place_of(other)}
        puzzle = first.puzzle(before, after)
        require(len(_swaps(puzzle)) == swaps)
        return puzzle

    def slots(self, state: Puzzle) -> dict[str, object]:
        return {"pairs": NUMBER_WORDS[len(_swaps(state))]}

    def answer_length(self, state: Puzzle) -> int:
        return 2 * len(_swaps(state))

    def prompt_notes(self, state: Puzzle) -> list[str]:
        return [*super().prompt_notes(state), "one" if len(_swaps(state)) == 1 else "several"]

    def solve(self, state: Puzzle, query: str) -> Solution:
        swaps = _swaps(state)
        steps = [*state.preamble(), *map(state.told, state.changes()), state.all_else_agrees()]
        for upper, lower in swaps:
            both = f"{state.cite(upper, 1)} and {state.cite(lower, 1)}"
            steps.append(f"In picture 2, {both} each look just as the other did, so they have swapped.")
        if len(state.changes()) > 2 * len(swaps):
            steps.append("No other two things have traded their looks exactly.")
        return Solution(_rows(state, chain(*swaps)), [thing_id(1, cell) for cell in chain(*swaps)], steps)

    def draw(self, state: Puzzle, look: Look) -> Canvas:
        return draw_puzzle(state, look, numbered_rows=True)

    def partial(self, state: Puzzle, query: str) -> Guesses:
        swapped = sorted(chain(*_swaps(state)))
        found, starts = swapped[1:], range(0, len(state.pictures[0]), state.columns)
        other_rows = [cell for cell in starts if state.row_of(cell) not in map(state.row_of, found)]
        guesses = {"finds all but one": [_rows(state, [*found, cell]) for cell in other_rows]}
        kinds = {cell: [before.kind, after.kind] for cell, (before, after) in state.changes().items()}
        seeming = [pair for pair in combinations(kinds, 2) if kinds[pair[0]] == kinds[pair[1]][::-1]]
        choices = {_rows(state, chain(*pairs)) for pairs in combinations(seeming, len(swapped) // 2)}
        guesses["matches by kind alone"] = sorted(rows for rows in choices if len(set(rows)) == len(rows))
        return guesses
