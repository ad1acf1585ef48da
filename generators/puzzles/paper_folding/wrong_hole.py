from collections import Counter
from dataclasses import dataclass

from trace_tasks_core import ABSENT, Draws, Guesses, Levels, Solution, Stream, listing, mention, require, tied_best
from trace_tasks_core.draw import Canvas, Look

from .folds import layers_at, moved_by, square_name, thickness
from .holes import POSES, Hole, unfolded
from .scene import FOLDING, NAMING, UNFOLDED, FoldingTask, Sheet, draw_folding, draw_sheet

_MOST_PUNCHES, _FEWEST_HOLES = 9, 12


@dataclass(frozen=True)
class State:
    """`drawn` are the holes as the unfolded sheet shows them."""

    sheet: Sheet
    punches: tuple[Hole, ...]
    drawn: tuple[Hole, ...]


def _name(hole: Hole) -> str:
    return f"hole_{square_name(hole.square)}"


def _punches(rng: Stream, sheet: Sheet, shape: str, holes: int) -> tuple[Hole, ...]:
    """Punches through several layers each, which make this many holes or a few more."""
    paper, punches, made = thickness(sheet.size, sheet.folds), [], 0
    for square in rng.deal([square for square, layers in paper.items() if layers > len(sheet.folds)]):
        if layers := layers_at(sheet.size, sheet.folds, square):
            punches.append(Hole(*square, shape, rng.pick(POSES[shape])))
            made += len(layers)
        if made >= holes or len(punches) == _MOST_PUNCHES:
            break
    require(made >= min(holes, _FEWEST_HOLES))
    return tuple(sorted(punches))


class PaperFoldingWrongHoleTask(FoldingTask[State]):
    """Point to the hole of the unfolded sheet that faces the wrong way, or say that none does."""

    answer_type = "point"
    annotation_type = "point_set"
    reasoning = ("simulation", "transformation", "comparison")
    levels = FOLDING | Levels(
        folds=(1, 2, 2, 3, 3, 4, 4, 4, 4, 4),
        holes=(6, 6, 8, 8, 10, 14, 22, 36, 44, 52),
        shape=("arrow",) * 4 + ("flag",) * 3 + ("tile",) * 3,
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        sheet = draw_sheet(draws, spare=5)
        punches = draws.once(_punches, sheet, draws.level.shape, draws.level.holes)
        holes = unfolded(sheet.size, sheet.folds, punches)
        wrong = draws.aim([*map(_name, holes), ABSENT])
        # The hole is mirrored or given a half turn, so that neither its hand nor its way ahead alone finds it.
        ahead = draws.setup.chance() or draws.level.shape == "arrow"
        drawn = (hole.reversed(ahead=ahead, aside=True) if _name(hole) == wrong else hole for hole in holes)
        return State(sheet, punches, tuple(drawn))

    def solve(self, state: State, query: str) -> Solution:
        sheet = state.sheet
        holes = unfolded(sheet.size, sheet.folds, state.punches)
        steps = [NAMING, *state.punches[0].naming, "Each fold that moves a layer mirrors its hole."]
        for punch in state.punches:
            made = [f"{square_name(hole.square)} {hole.pose}" for hole in holes if holes[hole] == punch]
            source = mention(f"{punch.shape} at {square_name(punch.square)}", f"punch_{square_name(punch.square)}")
            steps.append(f"The {source} faces {punch.pose}, and unfolds to {listing(made)}.")
        for hole, drawn in zip(holes, state.drawn, strict=True):
            if hole != drawn:
                movers = listing(f"fold {number}" for number in moved_by(sheet.folds, hole.square))
                steps.append(
                    f"{mention(f'The hole at {square_name(hole.square)}', _name(hole))}, whose layer is moved by "
                    f"{movers.replace('none', 'no fold')}, should face {hole.pose}, but faces {drawn.pose}."
                )
                return Solution(_name(hole), [_name(hole)], steps)
        return Solution(ABSENT, [], [*steps, "Every hole of the unfolded sheet is drawn just so."])

    def draw(self, state: State, look: Look) -> Canvas:
        *_, folded, flat = draw_folding(state.sheet, look, [UNFOLDED])
        for punch in state.punches:
            folded.hole(punch)
            folded.place(f"punch_{square_name(punch.square)}", punch.square)
        for hole in state.drawn:
            flat.hole(hole)
            flat.place(_name(hole), hole.square)
        return flat.canvas

    def meaning(self, state: State) -> object:
        return self.family(state), [tuple(hole) for hole in state.punches + state.drawn]

    def shown(self, state: State) -> list[str]:
        return [
            f"The last numbered panel has these holes: {'; '.join(map(Hole.spoken, state.punches))}.",
            f"The unfolded sheet has these: {'; '.join(map(Hole.spoken, state.drawn))}.",
        ]

    def partial(self, state: State, query: str) -> Guesses:
        folds, poses = state.sheet.folds, Counter(hole.pose for hole in state.drawn)
        holes = unfolded(state.sheet.size, folds, state.punches)
        wrong = [(hole, drawn) for hole, drawn in zip(holes, state.drawn, strict=True) if hole != drawn]
        noticed = {"only layers that never moved": [hole for hole, _ in wrong if not moved_by(folds, hole.square)]}
        if "-" in state.punches[0].pose:
            mirrored = [hole for hole, drawn in wrong if hole.reversed(ahead=False, aside=True) == drawn]
            noticed["only mirror images noticed"] = mirrored
            noticed["only half turns noticed"] = [hole for hole, _ in wrong if hole not in mirrored]
        if len(state.punches) > 1:
            noticed["only one punch followed"] = [hole for hole, _ in wrong if holes[hole] == state.punches[0]]
        noticed["holes never mirrored"] = [
            hole for hole, drawn in zip(holes, state.drawn, strict=True) if drawn.pose != holes[hole].pose
        ]
        rarity = (poses[hole.pose] for hole in state.drawn)
        return {
            **{name: list(map(_name, found)) or [ABSENT] for name, found in noticed.items()},
            "the rarest way of facing": tied_best(map(_name, state.drawn), rarity, -1),
        }
