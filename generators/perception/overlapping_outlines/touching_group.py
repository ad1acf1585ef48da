from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from trace_tasks_core import Draws, Guesses, Levels, Solution, Stream, Task, counted, listing, mention
from trace_tasks_core.draw import Canvas, Look

from .honeycomb import Pair, draw_loops, neighbours
from .scene import OUTLINES

_ANSWERS = 16
_BRANCHING, _BREAKS = 0.15, 0.09
_STAR_SIZE = 34


@dataclass(frozen=True)
class State:
    columns: int
    rows: int
    gap: int
    starred: int
    touching: tuple[Pair, ...]

    def spoken(self, loop: int) -> str:
        row, column = divmod(loop, self.columns)
        return f"{row + 1}-{column + 1}"

    def near_misses(self, group: Iterable[int]) -> list[Pair]:
        """Each loop of a group, with a loop beside it that is not in the group."""
        members, beside = sorted(group), neighbours(self.columns, self.rows)
        return [(loop, other) for loop in members for other in beside[loop] if other not in members]


def _winding_tree(rng: Stream, columns: int, rows: int, root: int) -> dict[int, int]:
    """Each other loop with the one that it hangs from, in the order in which a branching walk reaches them."""
    beside, parents, trail = neighbours(columns, rows), {root: root}, [root]
    while trail:
        at = rng.below(len(trail)) if rng.chance(_BRANCHING) else -1
        trail.append(trail.pop(at))
        if free := [loop for loop in beside[trail[-1]] if loop not in parents]:
            loop = rng.pick(free)
            parents[loop] = trail[-1]
            trail.append(loop)
        else:
            trail.pop()
    del parents[root]
    return parents


def _waves(start: int, touching: Iterable[Pair]) -> list[list[int]]:
    """The loops that are one touch from the start, then two, and so on."""
    partners = defaultdict(list)
    for first, second in touching:
        partners[first].append(second)
        partners[second].append(first)
    waves, seen = [[start]], {start}
    while wave := sorted({other for loop in waves[-1] for other in partners[loop]} - seen):
        waves.append(wave)
        seen.update(wave)
    return waves[1:]


class TouchingGroupTask(Task[State]):
    """Count the loops that a chain of touching loops joins to the starred one, where all the others nearly touch."""

    scene = OUTLINES
    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("topology", "counting")
    levels = Levels(
        columns=(4, 5, 6, 7, 8, 9, 10, 11, 12, 13),
        rows=(3, 4, 5, 6, 7, 7, 8, 9, 10, 11),
        gap=(16, 14, 12, 10, 8, 7, 6, 5, 5, 5),
        greatest_count=(6, 10, 15, 19, 22, 24, 26, 28, 32, 40),
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        columns, rows = draws.level.columns, draws.level.rows
        greatest = min(draws.level.greatest_count, columns * rows // 2)
        starred = draws.setup.below(columns * rows)
        parents = _winding_tree(draws.answer, columns, rows, starred)
        broken = {loop for loop in parents if draws.answer.chance(_BREAKS)}
        joined = draws.aim_count(range(max(0, greatest + 1 - _ANSWERS), greatest + 1))
        group = {starred, *list(parents)[:joined]}
        # The rest of the tree stays as chains like the group's own, which end one gap away from it.
        touching = [
            (min(loop, parent), max(loop, parent))
            for loop, parent in parents.items()
            if loop in group or not (parent in group or loop in broken)
        ]
        return State(columns, rows, draws.level.gap, starred, tuple(sorted(touching)))

    def solve(self, state: State, query: str) -> Solution:
        def named(loop: int) -> str:
            return mention(state.spoken(loop), f"loop_{loop}")

        waves = _waves(state.starred, state.touching)
        group = [loop for wave in waves for loop in wave]
        steps = [f"Name each loop by its row and its place in that row, so the star is in {named(state.starred)}."]
        if group:
            reached = "; then ".join(listing(map(named, wave)) for wave in waves)
            steps.append(f"Going from touch to touch reaches {reached}.")
        last = [state.starred, *group][-1]
        loop, missed = min(state.near_misses([state.starred, *group]), key=lambda pair: pair[0] != last)
        steps.append(f"A gap parts {named(loop)} from {named(missed)}, and no further loop touches.")
        steps.append(f"That makes {counted(len(group), 'loop')} besides the starred one.")
        return Solution(len(group), [f"loop_{loop}" for loop in group], steps)

    def draw(self, state: State, look: Look) -> Canvas:
        canvas = draw_loops(look, state.columns, state.rows, set(state.touching), state.gap)
        canvas.symbol("★", canvas.places[f"loop_{state.starred}"], _STAR_SIZE, look.theme.ink, needed=True)
        return canvas

    def meaning(self, state: State) -> object:
        return state.columns, state.rows, state.starred, state.touching

    def in_words(self, state: State) -> str:
        pairs = "; ".join(f"{state.spoken(first)} and {state.spoken(second)}" for first, second in state.touching)
        return (
            f"There are {state.rows} rows of {state.columns} loops, each named by its row and its place in that row. "
            f"The star is in {state.spoken(state.starred)}. Only these pairs touch: {pairs or 'none'}."
        )

    def partial(self, state: State, query: str) -> Guesses:
        def joined(touching: Iterable[Pair]) -> int:
            return sum(map(len, _waves(state.starred, touching)))

        waves = _waves(state.starred, state.touching)
        gaps = state.near_misses([state.starred, *(loop for wave in waves for loop in wave)])
        return {
            "only direct touches": sum(map(len, waves[:1])),
            "stops after six touches": sum(map(len, waves[:6])),
            "one gap taken for a touch": joined([*state.touching, gaps[0]]),
            "counts the loops beside the star": len(neighbours(state.columns, state.rows)[state.starred]),
        }
