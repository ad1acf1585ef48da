from collections.abc import Sequence
from dataclasses import replace

from trace_tasks_core import LETTERS, Draws, Guesses, Solution, listing, require

from .planning import Plan
from .rules import SPAN, Position, name
from .scene import ConnectFourTask

# For each level: the columns, the rows, the drops, and how many full columns the last disc may have to pass.
_LEVELS = ((6, 5, 4, (0, 0, 1)), (7, 6, 5, (0, 1, 1)), (7, 6, 6, (1, 1, 2)), (8, 6, 7, (1, 2)), (9, 7, 8, (1, 2, 2)))


def _landings(rows: int, heights: Sequence[int], drops: Sequence[str]) -> list[int]:
    heights, cells = list(heights), []
    for column in map(LETTERS.index, drops):
        while heights[column] >= rows:
            column = (column + 1) % len(heights)
        cells.append(column * SPAN + heights[column])
        heights[column] += 1
    return cells


class ConnectFourLandingCellTask(ConnectFourTask):
    """Play a queue of discs, each passing on to the right if its column is full, and name the last one's cell."""

    answer_type = "string"
    annotation_type = "point"
    reasoning = ("simulation", "counting")

    def sample(self, draws: Draws, query: str, level: int) -> Position:
        (columns, rows, length, passes), rng = _LEVELS[level - 1], draws.answer
        names, passed = [name(x * SPAN + y) for x in range(columns) for y in range(rows)], draws.setup.pick(passes)
        goal, row = divmod(names.index(draws.aim(names)), rows)
        heights = [rng.integer(1, rows - 1) for _ in range(columns)]
        # Drops are planned by how far left of the goal they aim. The columns to be passed have room at first.
        backs = [rng.integer(0, passed) for _ in range(2)][: min(row, rng.integer(level > 1, 2))]
        heights[goal] = row - len(backs)
        for back in range(1, passed + 1):
            heights[goal - back] = rows - (room := rng.integer(1, 2))
            backs += [back] * room
        backs += [rng.integer(passed + 1, columns - 1) for _ in range(length)]
        drops = tuple(LETTERS[(goal - back) % columns] for back in [*rng.shuffled(backs[: length - 1]), passed])
        require(draws.belongs((heights, drops)))
        plan = Plan(rows, heights)
        plan.expect(_landings(rows, heights, drops))
        return replace(plan.play(rng), drops=drops)

    def solve(self, state: Position, query: str) -> Solution:
        cells = _landings(state.rows, state.heights, state.drops)
        used = sorted({*state.drops, *(LETTERS[cell // SPAN] for cell in cells)})
        held = listing(f"{state.heights[LETTERS.index(letter)]} in {letter}" for letter in used)
        final = f"finds column {state.drops[-1]} full and " if name(cells[-1])[0] != state.drops[-1] else ""
        steps = [
            f"Each column has {state.rows} cells, and the discs already there number {held}.",
            f"The queue reads {', '.join(state.drops)}, and all but the last land on {listing(map(name, cells[:-1]))}.",
            f"The last disc {final}lands on {name(cells[-1])}.",
        ]
        return Solution(name(cells[-1]), name(cells[-1]), steps)

    def meaning(self, state: Position) -> object:
        return state.rows, state.heights, state.drops

    def family(self, state: Position) -> object:
        return state.heights, state.drops

    def partial(self, state: Position, query: str) -> Guesses:
        heights, drops = state.heights, state.drops
        brimming = [state.rows if height >= state.rows - 2 else height for height in heights]
        roomy = _landings(state.rows, brimming, drops[-1:])[0] if min(brimming) < state.rows else 0
        return {
            "nearly full columns taken as full": name(roomy + drops[:-1].count(LETTERS[roomy // SPAN])),
            "earlier discs ignored": name(_landings(state.rows, heights, drops[-1:])[0]),
            "full columns ignored": f"{drops[-1]}{heights[LETTERS.index(drops[-1])] + drops.count(drops[-1])}",
            "only the last disc's letter followed": name(
                _landings(state.rows, heights, [d for d in drops if d == drops[-1]])[-1]
            ),
        }
