from dataclasses import dataclass
from itertools import chain

from trace_tasks_core import Draws, Guesses, Levels, Solution, Stream, listing, mention, require
from trace_tasks_core.draw import Canvas, Look

from .folds import Folds, Square, layers_at, misreadings, nearness, square_name, thickness
from .holes import Hole
from .scene import (
    FOLDING,
    NAMING,
    SPOT_LETTERS,
    UNFOLDED,
    FoldingTask,
    Sheet,
    draw_folding,
    draw_sheet,
    unfolding_steps,
)

_BLANK_SHARE = 0.45
"""How often one place for the punch has no letter. A blind "none" earns the annotation too, so it is kept rare."""


@dataclass(frozen=True)
class State:
    """`spots` are the lettered squares of the unfolded sheet, from A."""

    sheet: Sheet
    punch: Square
    spots: tuple[Square, ...]

    @property
    def lettered(self) -> dict[str, Square]:
        return dict(zip(SPOT_LETTERS, self.spots, strict=False))

    def punched(self, folds: Folds) -> tuple[str, ...]:
        holes = layers_at(self.sheet.size, folds, self.punch)
        return tuple(letter for letter, spot in self.lettered.items() if spot in holes)


def _sites(rng: Stream, sheet: Sheet, count: int) -> dict[Square, list[Square]]:
    """Neighbouring places for the punch under the last flap, each with those of its holes that get a letter."""
    paper, folds = thickness(sheet.size, sheet.folds), len(sheet.folds)
    flap = thickness(sheet.size, sheet.folds[:-1]).keys() - paper.keys()
    thick = [square for square, layers in paper.items() if layers > folds and sheet.folds[-1].mirrored(square) in flap]
    require(len(thick) >= count)
    center, sites = rng.pick(thick), {}
    for square in sorted(thick, key=lambda square: nearness(square, center)):
        if layers := layers_at(sheet.size, sheet.folds, square):
            sites[square] = layers
        if len(sites) == count:
            break
    require(len(sites) == count)
    blank = rng.pick(list(sites)) if rng.chance(_BLANK_SHARE) else None
    lettered = (layers for square, layers in sites.items() if square != blank)
    spots = rng.shuffled(chain.from_iterable(lettered))[: len(SPOT_LETTERS)]
    sites = {square: [layer for layer in layers if layer in spots] for square, layers in sites.items()}
    require(all(len(layers) > 1 for square, layers in sites.items() if square != blank))
    return sites


class PaperFoldingPunchedSpotsTask(FoldingTask[State]):
    """Name every lettered square of the unfolded sheet that one punch goes through."""

    answer_type = "set"
    annotation_type = "point_set"
    reasoning = ("simulation", "transformation", "filtering")
    levels = FOLDING | Levels(folds=(1, 2, 2, 3, 3, 4, 4, 4, 4, 4), rival_punches=(3, 3, 3, 3, 3, 4, 4, 5, 5, 5))

    def sample(self, draws: Draws, query: str, level: int) -> State:
        sheet = draw_sheet(draws, spare=draws.level.folds + 1)
        sites = draws.once(_sites, sheet, min(draws.level.rival_punches + 1, sheet.size))
        spots = draws.setup.shuffled(chain.from_iterable(sites.values()))
        states = [State(sheet, punch, tuple(spots)) for punch in sites]
        answers = [tuple(sorted(SPOT_LETTERS[spots.index(spot)] for spot in holes)) for holes in sites.values()]
        return states[answers.index(draws.aim(answers))]

    def solve(self, state: State, query: str) -> Solution:
        sheet, spots = state.sheet, state.lettered
        holes, letters = layers_at(sheet.size, sheet.folds, state.punch), state.punched(sheet.folds)
        misses = [letter for letter in spots if letter not in letters]
        rival = min(misses, key=lambda letter: min(nearness(spots[letter], hole) for hole in holes))
        found = (f"{mention(letter, f'spot_{letter}')} ({square_name(spots[letter])})" for letter in letters)
        steps = [
            NAMING,
            f"{mention('The hole', 'punch')} in {sheet.last_panel} is in {square_name(state.punch)}.",
            *unfolding_steps(sheet, holes),
            f"The letters in those squares are {listing(found)}." if letters else "No letter is in those squares.",
            f"The nearest miss is {mention(rival, f'spot_{rival}')}, in {square_name(spots[rival])}.",
        ]
        return Solution(letters, [f"spot_{letter}" for letter in letters], steps)

    def draw(self, state: State, look: Look) -> Canvas:
        *_, folded, flat = draw_folding(state.sheet, look, [UNFOLDED])
        folded.hole(Hole(*state.punch))
        folded.place("punch", state.punch)
        for letter, spot in state.lettered.items():
            flat.letter(letter, spot)
            flat.place(f"spot_{letter}", spot)
        return flat.canvas

    def meaning(self, state: State) -> object:
        return self.family(state), state.punch, sorted(state.spots)

    def shown(self, state: State) -> list[str]:
        letters = ", ".join(f"{letter} in {square_name(spot)}" for letter, spot in state.lettered.items())
        return [
            f"The last numbered panel has a hole in {square_name(state.punch)}.",
            f"The unfolded sheet has {letters}.",
        ]

    def partial(self, state: State, query: str) -> Guesses:
        slips = misreadings(state.sheet.folds) | {"only the letter where the hole is": ()}
        return {name: state.punched(folds) for name, folds in slips.items()}
