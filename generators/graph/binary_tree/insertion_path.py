from collections.abc import Sequence

from trace_tasks_core import Draws, Guesses, Levels, Solution, require, tied_best

from .scene import TreeTask
from .tree import SIDES, WIRING, Tree, children, depth, grow, is_tidy, lineage, walk, wired


def _landing(tree: Tree) -> int:
    """The empty slot where the key ends up."""
    slot = 1
    while slot in tree.slots:
        slot = 2 * slot + (int(tree.name(slot)) < (tree.key or 0))
    return slot


class InsertionPathTask(TreeTask):
    """List the keys that a new key is compared with on its way down a binary search tree."""

    answer_type = "ordered_list"
    annotation_type = "point_sequence"
    reasoning = ("simulation", "comparison")
    levels = WIRING | Levels(
        nodes=(8, 11, 14, 18, 22, 19, 22, 25, 29, 33),
        height=(3, 4, 4, 5, 5, 6, 7, 8, 10, 12),
        least_comparisons=(3, 3, 4, 5, 5, 6, 7, 7, 8, 9),
        key_step=(9, 7, 5, 4, 3, 9, 7, 5, 4, 3),
        key_limit=(100,) * 5 + (1000,) * 5,
    )

    def sample(self, draws: Draws, query: str, level: int) -> Tree:
        count, least, limit = draws.level.nodes, draws.level.least_comparisons, draws.level.key_limit
        rng, key = draws.answer, draws.setup.integer(limit // 4, limit * 3 // 4)
        at_leaf = draws.setup.chance()
        slots = grow(rng, count, draws.level.height, deep=not is_tidy(draws))
        order = walk(slots, "inorder")
        # The key lands between two neighbours in order, as a child of the deeper one.
        lasts = {gap: max(order[gap - 1 : gap + 1]) for gap in range(1, count)}
        gaps = [
            gap for gap, last in lasts.items() if depth(last) + 1 >= least and at_leaf != bool(children(slots, last))
        ]
        require(gaps)
        gap, values = rng.pick(gaps), [0]
        for _ in range(count):
            values.append(values[-1] + rng.integer(1, draws.level.key_step))
        keys = [value + key - values[gap] for value in values[:gap] + values[gap + 1 :]]
        require(keys[0] > 0 and keys[-1] < limit)
        return wired(draws, Tree(slots, tuple(str(keys[order.index(slot)]) for slot in slots), key=key))

    def solve(self, state: Tree, query: str) -> Solution:
        landing, *above = lineage(_landing(state))
        path, key = above[::-1], state.key or 0
        names = state.named(path)
        turns = [f"{SIDES[key > int(name)]} at {cited}" for name, cited in zip(names, state.cited(path), strict=True)]
        steps = [
            f"Going left at larger keys and right at smaller ones, {key} goes {', '.join(turns)}.",
            f"That place is empty, so {key} becomes the {SIDES[landing % 2]} child of {names[-1]}.",
        ]
        return Solution(tuple(names), state.ids(path), steps)

    def meaning(self, state: Tree) -> object:
        return sorted(state.slots), _landing(state)

    def slots(self, state: Tree) -> dict[str, object]:
        return {"key": state.key}

    def partial(self, state: Tree, query: str) -> Guesses:
        def ways(slots: Sequence[int]) -> list[tuple[str, ...]]:
            misses = [abs(int(name) - (state.key or 0)) for name in state.named(slots)]
            nearest = tied_best(slots, misses, -1)
            return [tuple(state.named(lineage(slot)[::-1])) for slot in nearest]

        leaves = [slot for slot in state.slots if not children(state.slots, slot)]
        return {"the way to the nearest key": ways(state.slots), "the way to the nearest leaf": ways(leaves)}
