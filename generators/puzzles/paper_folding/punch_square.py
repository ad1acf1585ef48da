from dataclasses import dataclass

from trace_tasks_core import Draws, Foil, Guesses, Levels, Solution, mention, only, ordinal, require, tied_best
from trace_tasks_core.draw import Canvas, Look

from .folds import Square, layers_at, nearness, square_name, thickness
from .holes import Hole
from .scene import FOLDING, FoldingTask, Sheet, draw_folding, draw_sheet

_OTHER_SHAPES = ("round", "square", "diamond", "triangle")


@dataclass(frozen=True)
class State:
    sheet: Sheet
    holes: tuple[Hole, ...]

    @property
    def star(self) -> Hole:
        return only(hole for hole in self.holes if hole.shape == "star")


class PaperFoldingPunchSquareTask(FoldingTask[State]):
    """Give the row and the column of the one hole in the folded sheet that is a star."""

    answer_type = "string"
    annotation_type = "point"
    reasoning = ("reading",)
    levels = FOLDING | Levels(
        size=(4, 5, 6, 8, 9, 11, 13, 15, 17, 19),
        folds=(1,) * 10,
        diagonals=(0,) * 10,
        other_holes=(1, 2, 3, 4, 5, 6, 7, 8, 9, 10),
    )
    foils = (Foil("counted from the paper's edges", share=0.35),)

    def sample(self, draws: Draws, query: str, level: int) -> State:
        sheet = draw_sheet(draws, spare=3)
        paper = list(thickness(sheet.size, sheet.folds))
        places = {square_name(square): square for square in sorted(paper) if _whole(sheet, square)}
        star = places[draws.aim(list(places))]
        others = draws.setup.sample(paper, min(draws.level.other_holes + 1, len(paper) // 2))
        holes = [Hole(*square, draws.setup.pick(_OTHER_SHAPES)) for square in others if _whole(sheet, square)]
        holes = [hole for hole in holes if hole.square != star][: len(holes) - 1]
        require(holes)
        return State(sheet, tuple(sorted([*holes, Hole(*star, "star")])))

    def solve(self, state: State, query: str) -> Solution:
        star = state.star
        steps = [
            f"One hole in {state.sheet.last_panel} is {mention('a star', 'star')}.",
            f"It lies in the {ordinal(star.row)} row from the frame's top, "
            f"and in the {ordinal(star.column)} column from the frame's left side.",
        ]
        return Solution(square_name(star.square), "star", steps)

    def draw(self, state: State, look: Look) -> Canvas:
        folded = draw_folding(state.sheet, look)[-1]
        for hole in state.holes:
            folded.hole(hole)
        folded.place("star", state.star.square)
        return folded.canvas

    def meaning(self, state: State) -> object:
        return self.family(state), [tuple(hole) for hole in state.holes]

    def shown(self, state: State) -> list[str]:
        return [f"The last panel has these holes: {'; '.join(map(Hole.spoken, state.holes))}."]

    def partial(self, state: State, query: str) -> Guesses:
        column, row = state.star.square
        left, top = (min(side) - 1 for side in zip(*thickness(state.sheet.size, state.sheet.folds), strict=True))
        squares, center = [hole.square for hole in state.holes], (state.sheet.size // 2,) * 2
        return {
            "row and column swapped": square_name((row, column)),
            "counted from the paper's edges": square_name((column - left, row - top)),
            "any hole": list(map(square_name, squares)),
            "the most central hole": tied_best(map(square_name, squares), (nearness(at, center) for at in squares), -1),
        }


def _whole(sheet: Sheet, square: Square) -> bool:
    return not any(fold.diagonal for fold in sheet.folds) or bool(layers_at(sheet.size, sheet.folds, square))
