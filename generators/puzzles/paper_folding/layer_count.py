from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice

from trace_tasks_core import Draws, Guesses, Levels, Solution, Stream, counted, listing, mention, require
from trace_tasks_core.draw import Canvas, Look

from .facets import showing
from .folds import STRAIGHT, Folds, Square, layers_at, miscounts, misreadings, square_name, thickness
from .holes import Hole
from .scene import FOLDING, NAMING, FoldingTask, Sheet, draw_folding, draw_sheet, unfolding_steps

_COUNTS = (range(1, 3), range(1, 5), range(1, 6), range(2, 9), range(3, 12), range(4, 14))
"""The holes that one punch makes after one fold, two folds and so on."""
_SEEN, _COMPARED = 40, 4
"""Of some squares with the right count, a punch takes one of a few by an edge, where misreadings cost most."""


@dataclass(frozen=True)
class State:
    sheet: Sheet
    punches: tuple[Square, ...]

    def holes(self, folds: Folds) -> int:
        return sum(len(layers_at(self.sheet.size, folds, punch)) for punch in self.punches)


def _steps_around(paper: Mapping[Square, int], square: Square) -> int:
    """On how many sides of a square the paper goes on with another thickness."""
    (column, row), layers = square, paper[square]
    return sum(paper.get((column + across, row + down), layers) != layers for across, down in STRAIGHT.values())


def _punch(rng: Stream, sheet: Sheet, layers: int, taken: tuple[Square, ...]) -> Square:
    """A square of this thickness whose count a misread fold is likely to change."""
    size, folds = sheet.size, sheet.folds
    paper = thickness(size, folds)
    squares = islice(rng.deal([square for square in paper if paper[square] == layers and square not in taken]), _SEEN)
    by_an_edge = sorted(squares, key=lambda square: -_steps_around(paper, square))
    found = list(islice((square for square in by_an_edge if layers_at(size, folds, square)), _COMPARED))
    require(found)
    slips = [*misreadings(folds).values(), *miscounts(folds)]
    return min(found, key=lambda square: sum(len(layers_at(size, slip, square)) == layers for slip in slips))


def _first_punches(rng: Stream, sheet: Sheet, count: int) -> tuple[Square, ...]:
    """They differ in thickness where they can, and none is very thick or thin."""
    paper, middling = thickness(sheet.size, sheet.folds), len(sheet.folds)
    layers = sorted(rng.shuffled(sorted(set(paper.values()))), key=lambda layers: abs(layers - middling) // 2)
    punches: tuple[Square, ...] = ()
    for number in range(count):
        punches += (_punch(rng, sheet, layers[number % len(layers)], punches),)
    return punches


class PaperFoldingLayerCountTask(FoldingTask[State]):
    """Count the layers of paper that the punches go through, which are the holes of the unfolded sheet."""

    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("simulation", "counting")
    levels = FOLDING | Levels(
        folds=(2, 3, 3, 4, 4, 4, 5, 5, 5, 5),
        diagonals=(0, 0, 1, 1, 1, 2, 2, 2, 2, 3),
        size=(6, 7, 7, 8, 9, 11, 15, 20, 22, 24),
        punches=(1, 1, 1, 1, 1, 1, 2, 3, 4, 4),
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        sheet = draw_sheet(draws)
        folds, earlier = len(sheet.folds), draws.level.punches - 1
        first = draws.once(_first_punches, sheet, earlier)
        counts, made = _COUNTS[:folds][-1], State(sheet, first).holes(sheet.folds)
        totals = range(counts.start + earlier * folds, counts.stop + earlier * folds)
        wanted, paper = draws.aim(totals), thickness(sheet.size, sheet.folds)
        last = _punch(draws.setup, sheet, wanted - made, first)
        twins = (square for square, layers in paper.items() if made + layers != wanted and made + layers in totals)
        require(any(square not in first and layers_at(sheet.size, sheet.folds, square) for square in twins))
        return State(sheet, tuple(sorted((*first, last))))

    def solve(self, state: State, query: str) -> Solution:
        sheet = state.sheet
        pierced = {punch: layers_at(sheet.size, sheet.folds, punch) for punch in state.punches}
        steps = [NAMING, "Undoing a fold mirrors a hole that is in the flap, and leaves one in the paper that stayed."]
        for punch, layers in pierced.items():
            name = square_name(punch)
            steps.append(f"In {sheet.last_panel} there is {mention('a hole', f'punch_{name}')} in {name}.")
            steps += unfolding_steps(sheet, layers)
        holes = [square_name(square) for layers in pierced.values() for square in layers]
        addition = " + ".join(str(len(layers)) for layers in pierced.values()) + " = "
        steps.append(f"So the flat sheet has {addition * (len(pierced) > 1)}{counted(len(holes), 'hole')}.")
        return Solution(len(holes), holes, steps)

    def draw(self, state: State, look: Look) -> Canvas:
        flat, *_, folded = draw_folding(state.sheet, look)
        for punch in state.punches:
            folded.hole(Hole(*punch))
            folded.place(f"punch_{square_name(punch)}", punch)
            for square in layers_at(state.sheet.size, state.sheet.folds, punch):
                flat.place(square_name(square), square)
        return folded.canvas

    def meaning(self, state: State) -> object:
        return self.family(state), state.punches

    def shown(self, state: State) -> list[str]:
        return [f"The last panel is punched in {listing(map(square_name, state.punches))}."]

    def partial(self, state: State, query: str) -> Guesses:
        sheet, punches = state.sheet, state.punches
        size, folds = sheet.size, sheet.folds
        before = {fold: thickness(size, folds[:done]) for done, fold in enumerate(folds)}
        covering = [sum(fold.mirrored(punch) in paper for fold, paper in before.items()) for punch in punches]
        guesses = {
            **{name: state.holes(slip) for name, slip in misreadings(folds).items()},
            "every fold doubles": len(punches) << len(folds),
            "each flap that covers a hole doubles": sum(1 << flaps for flaps in covering),
            "each flap that covers a hole adds one": sum(covering) + len(punches),
            "counts the flaps that show": len(showing(size, folds)),
        }
        if len(punches) > 1:
            guesses["every punch taken to be like the first"] = len(punches) * State(sheet, punches[:1]).holes(folds)
        return guesses
