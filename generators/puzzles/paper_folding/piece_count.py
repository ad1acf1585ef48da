from dataclasses import dataclass
from itertools import islice
from typing import Literal

from trace_tasks_core import Draws, Foil, Guesses, Levels, Solution, Stream, counted, listing, mention, ordinal, require
from trace_tasks_core.draw import Canvas, Look

from .cuts import is_clean, joined, unfolded_cut
from .folds import Folds, Node, miscounts, misreadings, thickness
from .scene import FOLDING, FoldingTask, Sheet, draw_folding, draw_sheet, point_name

_COMPARED = 3
_PIECES = (range(2, 4), range(2, 6), range(2, 6), range(2, 6), range(2, 8))
"""After one fold, two folds and so on."""


@dataclass(frozen=True)
class State:
    """The cut runs along the middle of a row or a column of the frame, from side to side."""

    sheet: Sheet
    along: Literal["row", "column"]
    number: int

    @property
    def lane(self) -> str:
        return f"{ordinal(self.number)} {self.along} from the {'top' if self.along == 'row' else 'left'}"

    @property
    def clean(self) -> bool:
        return is_clean(self.parts(self.sheet.folds))

    def parts(self, folds: Folds) -> list[tuple[Node, Node]]:
        size = self.sheet.size
        return unfolded_cut(size, folds, (self.along == "column", 2 * self.number - 1, 0, 2 * size))

    def pieces(self, folds: Folds) -> int:
        return len(joined(self.parts(folds))) + 1


def _cuts(_: Stream, sheet: Sheet) -> dict[State, int]:
    """Every cut that crosses the paper, with the pieces that it leaves."""
    paper = thickness(sheet.size, sheet.folds)
    cuts = [State(sheet, "column", number) for number in sorted({column for column, _ in paper})]
    cuts += [State(sheet, "row", number) for number in sorted({row for _, row in paper})]
    return {cut: cut.pieces(sheet.folds) for cut in cuts}


def _spoken(line: tuple[Node, Node]) -> str:
    start, end = map(point_name, line)
    return f"a closed loop through {start}" if start == end else f"a line from {start} to {end}"


class PaperFoldingPieceCountTask(FoldingTask[State]):
    """Count the pieces that one straight cut through the folded sheet leaves."""

    answer_type = "integer"
    annotation_type = "segment"
    reasoning = ("simulation", "topology", "counting")
    levels = FOLDING | Levels(
        size=(7, 8, 8, 8, 8, 9, 10, 12, 13, 14),
        folds=(2, 2, 3, 3, 4, 4, 4, 5, 5, 5),
        diagonals=(0, 0, 1, 1, 2, 1, 2, 1, 2, 2),
    )
    foils = tuple(Foil(f"{fold} crease one square off", share=0.12, since=6) for fold in ("first", "middle", "last"))

    def sample(self, draws: Draws, query: str, level: int) -> State:
        sheet = draw_sheet(draws)
        folds, counts = sheet.folds, _PIECES[: len(sheet.folds)][-1]
        wanted, pieces = draws.aim(counts), draws.once(_cuts, sheet)
        fitting = draws.setup.shuffled([cut for cut in pieces if pieces[cut] == wanted])

        def steadiness(cut: State) -> int:
            return sum(pieces.get(State(sheet, cut.along, cut.number + step), wanted) == wanted for step in (-1, 1))

        # Of the cuts that fit, the one that is most often miscounted if it or a crease is read a square off.
        compared = islice((cut for cut in sorted(fitting, key=steadiness) if cut.clean), _COMPARED)
        forgiven = {cut: sum(cut.pieces(slip) == wanted for slip in miscounts(folds)) for cut in compared}
        require(forgiven)
        others = (count for count in counts if count != wanted)
        twins = sum(any(cut.clean for cut in pieces if pieces[cut] == count) for count in others)
        require(twins >= len(counts) // 3)  # so that a twin is soon found
        return min(forgiven, key=forgiven.__getitem__)

    def solve(self, state: State, query: str) -> Solution:
        parts = state.parts(state.sheet.folds)
        lines = sorted(joined(parts))
        steps = [
            f"{mention('The cut', 'cut')} in {state.sheet.last_panel} runs along the {state.lane}.",
            f"Mirrored back over each crease in turn, it has {counted(len(parts), 'straight part')} on the flat "
            "sheet, and parts that meet at a crease join up.",
            f"In squares across and down from the top left, that makes {listing(map(_spoken, lines))}.",
            f"Each line from edge to edge and each closed loop adds one piece: 1 + {len(lines)} = {len(lines) + 1}.",
        ]
        return Solution(len(lines) + 1, "cut", steps)

    def draw(self, state: State, look: Look) -> Canvas:
        folded = draw_folding(state.sheet, look)[-1]
        at, side = 2 * state.number - 1, 2 * state.sheet.size
        ends = ((0, at), (side, at)) if state.along == "row" else ((at, 0), (at, side))
        folded.canvas.place("cut", folded.cut(*ends), size=folded.narrowest * 0.8)
        return folded.canvas

    def meaning(self, state: State) -> object:
        return self.family(state), state.along, state.number

    def shown(self, state: State) -> list[str]:
        return [f"In the last panel the cut runs along the middle of the {state.lane}."]

    def partial(self, state: State, query: str) -> Guesses:
        sheet, axis = state.sheet, int(state.along == "row")
        crossed = [layers for at, layers in thickness(sheet.size, sheet.folds).items() if at[axis] == state.number]
        return {
            **{name: state.pieces(folds) for name, folds in misreadings(sheet.folds).items()},
            "one more than the thickest place on the cut": max(crossed) + 1,
            "parts not joined at creases": len(state.parts(sheet.folds)) + 1,
            "one more than the folds": len(sheet.folds) + 1,
        }
