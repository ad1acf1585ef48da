from collections.abc import Sequence
from dataclasses import replace

from trace_tasks_core import LETTERS, Draws, Guesses, Levels, Solution, listing, require

from .chutes import braid, inlet_of
from .planning import Plan
from .rules import SPAN, Position, name
from .scene import ConnectFourTask, named, queued


def _landings(rows: int, heights: Sequence[int], drops: Sequence[str]) -> list[int]:
    heights, cells = list(heights), []
    for column in map(LETTERS.index, drops):
        while heights[column] >= rows:
            column = (column + 1) % len(heights)
        cells.append(column * SPAN + heights[column])
        heights[column] += 1
    return cells


def _traced(state: Position) -> list[str]:
    """A sentence on where the queue's inlets lead, if there are chutes."""
    leads = dict(zip(queued(state), state.drops, strict=True))
    ends = listing(f"from {inlet} to {letter}" for inlet, letter in leads.items())
    return [f"The queue reads {', '.join(queued(state))}, and the chutes lead {ends}."] if state.crossings else []


class ConnectFourLandingCellTask(ConnectFourTask):
    """Play a queue of discs, each passing on to the right if its column is full, and name the last one's cell."""

    answer_type = "string"
    annotation_type = "point"
    reasoning = ("simulation", "counting")
    levels = Levels(
        columns=(6, 7, 7, 8, 9, 10, 11, 12, 13, 14),
        rows=(5, 6, 6, 6, 7, 7, 7, 7, 7, 7),
        drops=(4, 5, 6, 7, 8, 9, 10, 11, 12, 12),
        fewest_passed=(0, 0, 1, 1, 1, 1, 1, 1, 1, 1),
        one_more_passed=(1 / 3, 2 / 3, 1 / 3, 1 / 2, 2 / 3, 2 / 3, 2 / 3, 2 / 3, 2 / 3, 2 / 3),
        fewest_before=(0, 1, 1, 1, 1, 0, 0, 0, 0, 0),
        most_before=(2, 2, 2, 2, 2, 3, 3, 4, 4, 4),
        brimming_share=(0.0,) * 5 + (0.4,) * 5,
        chute_layers=(0, 0, 0, 0, 0, 2, 5, 9, 13, 17),
    )
    edition = 2

    def sample(self, draws: Draws, query: str, level: int) -> Position:
        limits, rng = draws.level, draws.answer
        columns, rows, length = limits.columns, limits.rows, limits.drops
        require(not limits.chute_layers or length <= columns)  # chutes shrink the board, and the queue with it
        passed = limits.fewest_passed + (not draws.setup.chance(1 - limits.one_more_passed))
        crossings = draws.once(braid, columns, limits.chute_layers) if limits.chute_layers else ()
        names = [name(x * SPAN + y) for x in range(columns) for y in range(rows)]
        goal, row = divmod(names.index(draws.aim(names)), rows)
        heights = [rng.integer(1, rows - 1) for _ in range(columns)]
        if limits.brimming_share:  # or else an empty goal, and the columns to be passed, would stand out
            heights = [rows - rng.integer(1, 2) if rng.chance(limits.brimming_share) else at - 1 for at in heights]
        # Drops are planned by how far left of the goal they aim. The columns to be passed have room at first.
        backs = [rng.integer(0, passed) for _ in range(limits.most_before)]
        backs = backs[: min(row, rng.integer(limits.fewest_before, limits.most_before))]
        heights[goal] = row - len(backs)
        for back in range(1, passed + 1):
            heights[goal - back] = rows - (room := rng.integer(1, 2))
            backs += [back] * room
        backs += [rng.integer(passed + 1, columns - 1) for _ in range(length)]
        drops = tuple(LETTERS[(goal - back) % columns] for back in [*rng.shuffled(backs[: length - 1]), passed])
        require(draws.belongs((heights, drops)) and sum(heights) + length <= columns * rows)
        plan = Plan(rows, heights)
        plan.expect(_landings(rows, heights, drops))
        return replace(plan.finish(rng), drops=drops, crossings=crossings)

    def solve(self, state: Position, query: str) -> Solution:
        cells = _landings(state.rows, state.heights, state.drops)
        used = sorted({*state.drops, *(LETTERS[cell // SPAN] for cell in cells)})
        held = listing(f"{state.heights[LETTERS.index(letter)]} in {letter}" for letter in used)
        final = f"finds column {state.drops[-1]} full and " if name(cells[-1])[0] != state.drops[-1] else ""
        earlier = listing(map(named, cells[:-1]))
        steps = [
            f"Each column has {state.rows} cells, and the discs already there number {held}.",
            *_traced(state),
            f"The discs go to {', '.join(state.drops)}, and all but the last land on {earlier}.",
            f"The last disc {final}lands on {named(cells[-1])}.",
        ]
        return Solution(name(cells[-1]), name(cells[-1]), steps)

    def meaning(self, state: Position) -> object:
        return state.rows, state.heights, state.drops

    def family(self, state: Position) -> object:
        return state.heights, state.drops

    def prompt_notes(self, state: Position) -> list[str]:
        return ["chutes" if state.crossings else "lettered", "passing"]

    def partial(self, state: Position, query: str) -> Guesses:
        heights, drops = state.heights, state.drops
        brimming = [state.rows if height >= state.rows - 2 else height for height in heights]
        roomy = _landings(state.rows, brimming, drops[-1:])[0] if min(brimming) < state.rows else 0
        capped = [min(state.rows, height + drops[:-1].count(LETTERS[x])) for x, height in enumerate(heights)]
        beneath = [LETTERS[inlet_of(state.crossings, LETTERS.index(letter)) - 1] for letter in drops]
        chutes = {"chutes taken as straight": name(_landings(state.rows, heights, beneath)[-1])}
        return (chutes if state.crossings else {}) | {
            "nearly full columns taken as full": name(roomy + drops[:-1].count(LETTERS[roomy // SPAN])),
            "earlier discs never pass on": name(_landings(state.rows, capped, drops[-1:])[0]),
            "earlier discs ignored": name(_landings(state.rows, heights, drops[-1:])[0]),
            "full columns ignored": f"{drops[-1]}{heights[LETTERS.index(drops[-1])] + drops.count(drops[-1])}",
            "only the last disc's letter followed": name(
                _landings(state.rows, heights, [d for d in drops if d == drops[-1]])[-1]
            ),
        }
