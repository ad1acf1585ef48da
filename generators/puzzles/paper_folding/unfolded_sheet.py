from dataclasses import dataclass
from itertools import combinations, product
from typing import NamedTuple

from trace_tasks_core import LETTERS, Draws, Guesses, Levels, Reject, Solution, Stream, listing, mention, only, require
from trace_tasks_core.draw import Canvas, Look

from .folds import Folds, Square, layers_at, nearness, square_name, thickness
from .holes import POSES, Hole, unfolded
from .scene import FOLDING, NAMING, FoldingTask, Sheet, draw_folding, draw_sheet, folding_key, unfolding_steps

_VARIED_FOLDS = 2
_SQUARES_TRIED = 10


@dataclass(frozen=True)
class State:
    """Each option comes from `base`, with some creases a square further on, and from one of two like punches."""

    sheet: Sheet
    punch: Hole
    options: tuple[tuple[Hole, ...], ...]
    base: Folds


class Variant(NamedTuple):
    folds: Folds
    punch: Hole
    holes: tuple[Hole, ...]


def _runs(rng: Stream, sheet: Sheet) -> list[Folds]:
    """Every mix of two places for each of some creases."""
    count = len(sheet.folds)
    for varied in rng.deal(list(combinations(range(count), min(_VARIED_FOLDS, count)))):
        choices = [(fold, fold.shifted(-1)) if at in varied else (fold,) for at, fold in enumerate(sheet.folds)]
        runs = list(product(*choices))
        if all(thickness(sheet.size, run) for run in reversed(runs)):
            return runs
    raise Reject


def _telling(size: int, runs: list[Folds], square: Square) -> bool:
    """Whether a punch there leaves other holes after each run, and enough of them."""
    patterns = {tuple(layers_at(size, run, square)) for run in runs}
    return len(patterns) == len(runs) and min(map(len, patterns)) > len(runs[0])


def _variants(rng: Stream, sheet: Sheet, shape: str) -> list[Variant]:
    """Questions that differ a little, each with the sheet that answers it."""
    size, runs = sheet.size, _runs(rng, sheet)
    papers = [thickness(size, run) for run in runs]
    thick = [square for square in papers[0] if all(paper.get(square, 0) > len(sheet.folds) for paper in papers)]
    squares = (square for square in rng.shuffled(thick)[:_SQUARES_TRIED] if _telling(size, runs, square))
    if not (square := next(squares, None)):
        raise Reject
    punches = [Hole(*square, shape, rng.pick(POSES[shape]))]
    if shape != "round":
        punches.append(punches[0].reversed(ahead=shape == "arrow", aside=True))
    elif len(runs) == 2:
        punches += [Hole(*other) for other in sorted(squares, key=lambda other: nearness(other, square))[:1]]
    variants = [Variant(run, punch, tuple(unfolded(size, run, [punch]))) for run in runs for punch in punches]
    require(len({variant.holes for variant in variants}) == len(variants) >= 4)
    return rng.shuffled(variants)


class PaperFoldingUnfoldedSheetTask(FoldingTask[State]):
    """Pick the sheet that unfolding gives, among those that a slightly different crease or punch would give."""

    answer_type = "option_letter"
    annotation_type = "bbox"
    reasoning = ("simulation", "transformation", "matching")
    levels = FOLDING | Levels(
        size=(6, 8, 8, 9, 9, 10, 11, 12, 13, 13),
        folds=(1, 2, 2, 3, 3, 3, 5, 5, 5, 5),
        shape=("round",) * 3 + ("arrow",) * 2 + ("flag",) * 2 + ("tile",) * 3,
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        base = draw_sheet(draws, spare=5)
        variants = draws.once(_variants, base, draws.level.shape)
        folds, punch, _ = variants[draws.aim_option(len(variants))]
        sheet = Sheet(base.size, folds, base.numbered, base.ripple)
        return State(sheet, punch, tuple(variant.holes for variant in variants), base.folds)

    def solve(self, state: State, query: str) -> Solution:
        sheet, options = state.sheet, self._lettered(state)
        holes = tuple(unfolded(sheet.size, sheet.folds, [state.punch]))
        letter = only(letter for letter, option in options.items() if option == holes)
        strays = {other: sorted(set(option) - set(holes)) for other, option in options.items()}
        rival = min(filter(strays.get, strays), key=lambda other: len(strays[other]), default="")
        steps = [NAMING, f"In {sheet.last_panel} there is {mention(f'one {state.punch.spoken()}', 'punch')}."]
        steps += unfolding_steps(sheet, (hole.square for hole in holes))
        if state.punch.pose:
            poses = listing(f"{square_name(hole.square)} {hole.pose}" for hole in holes)
            steps += state.punch.naming
            steps.append(f"The punch faces {state.punch.pose}, and each mirroring flips it, which gives {poses}.")
        steps.append(f"{mention(f'Sheet {letter}', f'option_{letter}')} has just these holes.")
        if rival:
            wrong = strays[rival][0].spoken()
            steps.append(f"{mention(f'Sheet {rival}', f'option_{rival}')} comes close, but its {wrong} is wrong.")
        return Solution(letter, f"option_{letter}", steps)

    def draw(self, state: State, look: Look) -> Canvas:
        views = draw_folding(state.sheet, look, list(self._lettered(state)), prefix="option")
        folded, *flats = views[len(state.sheet.folds) :]
        folded.hole(state.punch)
        folded.place("punch", state.punch.square)
        for flat, option in zip(flats, state.options, strict=True):
            for hole in option:
                flat.hole(hole)
        return folded.canvas

    def family(self, state: State) -> object:
        return folding_key(state.sheet.size, state.base)

    def meaning(self, state: State) -> object:
        folding = folding_key(state.sheet.size, state.sheet.folds)
        return self.family(state), folding, tuple(state.punch), sorted(self.options(state))

    def options(self, state: State) -> list[tuple[tuple[int, int, str], ...]]:
        return [tuple((*hole.square, hole.pose) for hole in option) for option in state.options]

    def shown(self, state: State) -> list[str]:
        options = self._lettered(state)
        sheets = [f"Sheet {letter}: {'; '.join(map(Hole.spoken, holes))}." for letter, holes in options.items()]
        return [f"The last numbered panel has one hole: {state.punch.spoken()}.", *sheets]

    def partial(self, state: State, query: str) -> Guesses:
        options, punch, folds = self._lettered(state), state.punch, state.sheet.folds
        holes = unfolded(state.sheet.size, folds, [punch])
        squares, last_pair = {hole.square for hole in holes}, {punch, punch.mirrored(folds[-1])} & holes.keys()
        passed: dict[str, list[str]] = {}
        for letter, option in options.items():
            checks = {
                "only the layer that never moved": (punch in option) == (punch in holes),
                "only the number of holes": len(option) == len(holes),
            }
            if len(folds) > 1:
                checks["only the last fold undone"] = last_pair <= set(option)
                checks["only a pair across the first crease"] = any(one.mirrored(folds[0]) in option for one in option)
            if punch.pose:
                checks["the way the holes face ignored"] = {hole.square for hole in option} == squares
            for name, passes in checks.items():
                passed[name] = passed.get(name, []) + [letter] * passes
        return passed

    def _lettered(self, state: State) -> dict[str, tuple[Hole, ...]]:
        return dict(zip(LETTERS, state.options, strict=False))
