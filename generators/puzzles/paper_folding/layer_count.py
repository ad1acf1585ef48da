from dataclasses import dataclass
from itertools import islice

from trace_tasks_core import Draws, Guesses, Levels, Solution, counted, mention, require, tied_best
from trace_tasks_core.draw import Canvas, Look

from .facets import showing
from .folds import Square, layers_at, misreadings, square_name, thickness
from .holes import Hole
from .scene import FOLDING, NAMING, FoldingTask, Sheet, draw_folding, draw_sheet, unfolding_steps

_COUNTS = (range(1, 3), range(1, 5), range(1, 6), range(2, 9), range(3, 12), range(4, 14))
"""After one fold, two folds and so on."""
_COMPARED = 4
"""Of this many squares with the right count, the punch takes the one where the fewest misreadings go unpunished."""


@dataclass(frozen=True)
class State:
    sheet: Sheet
    punch: Square

    @property
    def layers(self) -> list[Square]:
        return layers_at(self.sheet.size, self.sheet.folds, self.punch)

    def misread(self) -> dict[str, int]:
        slips = misreadings(self.sheet.folds)
        return {name: len(layers_at(self.sheet.size, folds, self.punch)) for name, folds in slips.items()}


class PaperFoldingLayerCountTask(FoldingTask[State]):
    """Count the layers of paper that a punch goes through."""

    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("simulation", "counting")
    levels = FOLDING | Levels(
        folds=(2, 3, 3, 4, 4, 4, 5, 6, 6, 6),
        diagonals=(0, 0, 1, 1, 1, 2, 2, 2, 3, 3),
        size=(6, 7, 7, 8, 9, 10, 12, 13, 14, 15),
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        sheet = draw_sheet(draws)
        counts, paper = _COUNTS[: len(sheet.folds)][-1], thickness(sheet.size, sheet.folds)
        wanted = draws.aim(counts)
        squares = [square for square in paper if paper[square] == wanted]
        states = (State(sheet, square) for square in draws.setup.deal(squares))
        found = list(islice((state for state in states if state.layers), _COMPARED))
        twins = (square for square in paper if paper[square] != wanted and paper[square] in counts)
        require(found and any(State(sheet, square).layers for square in twins))
        return draws.answer.pick(tied_best(found, ([*state.misread().values()].count(wanted) for state in found), -1))

    def solve(self, state: State, query: str) -> Solution:
        sheet, layers = state.sheet, state.layers
        steps = [
            NAMING,
            f"{mention('The hole', 'punch')} in {sheet.last_panel} is in {square_name(state.punch)}.",
            "Undoing a fold mirrors a hole that is in the flap, and leaves one that is in the paper that stayed.",
            *unfolding_steps(sheet, layers),
            f"So the punch went through {counted(len(layers), 'square')} of the flat sheet, each of them one layer.",
        ]
        return Solution(len(layers), [square_name(square) for square in layers], steps)

    def draw(self, state: State, look: Look) -> Canvas:
        flat, *_, folded = draw_folding(state.sheet, look)
        folded.hole(Hole(*state.punch))
        folded.place("punch", state.punch)
        for square in state.layers:
            flat.place(square_name(square), square)
        return folded.canvas

    def meaning(self, state: State) -> object:
        return self.family(state), state.punch

    def shown(self, state: State) -> list[str]:
        return [f"The last panel has a hole in {square_name(state.punch)}."]

    def partial(self, state: State, query: str) -> Guesses:
        size, folds = state.sheet.size, state.sheet.folds
        paper = [thickness(size, folds[:done]) for done in range(len(folds))]
        covering = sum(fold.mirrored(state.punch) in before for fold, before in zip(folds, paper, strict=True))
        return {
            **state.misread(),
            "every fold doubles": 1 << len(folds),
            "each flap that covers the hole doubles": 1 << covering,
            "each flap that covers the hole adds one": 1 + covering,
            "counts the flaps that show": len(showing(size, folds)),
        }
