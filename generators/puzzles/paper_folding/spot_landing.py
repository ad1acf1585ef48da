from dataclasses import dataclass
from itertools import pairwise

from trace_tasks_core import Draws, Foil, Guesses, Levels, Reject, Solution, Stream, mention, only, require, tied_best
from trace_tasks_core.draw import Canvas, Look

from .folds import Square, layers_at, misreadings, moved_by, nearness, route, square_name, thickness
from .scene import FOLDING, NAMING, SPOT_LETTERS, FoldingTask, Sheet, draw_folding, draw_sheet

_ENOUGH_FOLDS = 5
"""More than half of the folds move the dot, or more than half of this many."""
_AREA_A_LETTER = 26
"""A large sheet has room for one letter to this many squares."""


@dataclass(frozen=True)
class State:
    """`spots` are the lettered squares of the last panel, from A."""

    sheet: Sheet
    dot: Square
    spots: tuple[Square, ...]

    @property
    def lettered(self) -> dict[str, Square]:
        return dict(zip(SPOT_LETTERS, self.spots, strict=False))

    def nearest(self, square: Square) -> list[str]:
        return tied_best(self.lettered, (nearness(spot, square) for spot in self.spots), -1)


def _effort(sheet: Sheet, dot: Square, movers: list[int]) -> tuple[int, int]:
    """The folds that move a dot, and then how far it lies from the sheet's edges."""
    middle = len(sheet.folds) // 2 + 1  # the likeliest fold to miss the dot, so it counts double
    return len(movers) + (middle in movers), min(*dot, sheet.size + 1 - max(dot))


def _landings(rng: Stream, sheet: Sheet, count: int) -> list[tuple[Square, Square]]:
    """Neighbouring spots, each with a square of the flat sheet that many of the folds move on its way there."""
    size, folds = sheet.size, sheet.folds
    paper, before = thickness(size, folds), thickness(size, folds[:-1])
    covered = [spot for spot in paper if before.get(folds[-1].mirrored(spot), 0) >= (len(folds) + 1) // 2]
    require(len(covered) >= count)
    center, found = rng.pick(covered), []
    for spot in sorted(covered, key=lambda spot: nearness(spot, center)):
        movers = {dot: moved_by(folds, dot) for dot in rng.shuffled(layers_at(size, folds, spot))}
        dots = [dot for dot in movers if 2 * len(movers[dot]) > min(len(folds), _ENOUGH_FOLDS)]
        if dots:
            found.append((spot, max(dots, key=lambda dot: _effort(sheet, dot, movers[dot]))))
        if len(found) == count:
            return rng.shuffled(found)
    raise Reject


class PaperFoldingSpotLandingTask(FoldingTask[State]):
    """Follow a dot on the flat sheet through the folds, and name the lettered square in which it ends up."""

    answer_type = "string"
    annotation_type = "point_map"
    roles = ("dot", "landing")
    reasoning = ("simulation", "transformation")
    levels = FOLDING | Levels(
        size=(6, 8, 9, 10, 11, 13, 15, 19, 20, 21),
        letters=(4, 4, 5, 5, 6, 7, 9, 12, 14, 16),
    )
    foils = (Foil("middle crease one square off", share=0.17),)

    def sample(self, draws: Draws, query: str, level: int) -> State:
        sheet = draw_sheet(draws, spare=2 * draws.level.folds - 1)
        landings = draws.once(
            _landings, sheet, min(draws.level.letters, max(sheet.size // 2 + 1, sheet.size**2 // _AREA_A_LETTER))
        )
        _, dot = landings[SPOT_LETTERS.index(draws.aim(SPOT_LETTERS[: len(landings)]))]
        return State(sheet, dot, tuple(spot for spot, _ in landings))

    def solve(self, state: State, query: str) -> Solution:
        places = route(state.sheet.folds, state.dot)
        letter = only(letter for letter, spot in state.lettered.items() if spot == places[-1])
        steps = [NAMING, f"{mention('The dot', 'dot')} starts in {square_name(state.dot)}."]
        for number, (before, after) in enumerate(pairwise(places), 1):
            effect = "leaves it where it is" if before == after else f"mirrors it to {square_name(after)}"
            steps.append(f"{mention(f'Fold {number}', f'panel_{number}')} {effect}.")
        others = {other: spot for other, spot in state.lettered.items() if other != letter}
        rival = min(others, key=lambda other: nearness(others[other], places[-1]))
        steps.append(
            f"In {state.sheet.last_panel} that square holds {mention(letter, f'spot_{letter}')}, "
            f"while {mention(rival, f'spot_{rival}')} is in {square_name(others[rival])}."
        )
        return Solution(letter, {"dot": "dot", "landing": f"spot_{letter}"}, steps)

    def draw(self, state: State, look: Look) -> Canvas:
        flat, *_, folded = draw_folding(state.sheet, look)
        flat.dot(state.dot)
        flat.place("dot", state.dot)
        for letter, spot in state.lettered.items():
            folded.letter(letter, spot)
            folded.place(f"spot_{letter}", spot)
        return folded.canvas

    def meaning(self, state: State) -> object:
        return self.family(state), state.dot, sorted(state.spots)

    def shown(self, state: State) -> list[str]:
        letters = ", ".join(f"{letter} in {square_name(spot)}" for letter, spot in state.lettered.items())
        return [f"In panel 1 the dot is in {square_name(state.dot)}.", f"The last panel has {letters}."]

    def partial(self, state: State, query: str) -> Guesses:
        slips = misreadings(state.sheet.folds) | {"the letter nearest to the dot's start": ()}
        return {name: state.nearest(route(folds, state.dot)[-1]) for name, folds in slips.items()}
