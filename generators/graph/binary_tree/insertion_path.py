from collections.abc import Sequence

from trace_tasks_core import Draws, Guesses, Solution, require, tied_best

from .scene import TreeTask
from .tree import Tree, children, depth, grow, lineage, walk

# For each level: the nodes, the greatest height, the fewest comparisons, and how far apart neighbouring keys may lie.
_LEVELS = ((8, 3, 3, 9), (11, 4, 3, 7), (14, 4, 4, 5), (18, 5, 5, 4), (22, 5, 5, 3))


def _landing(tree: Tree) -> int:
    """The empty slot where the key ends up."""
    slot = 1
    while slot in tree.slots:
        slot = 2 * slot + (int(tree.named([slot])[0]) < (tree.key or 0))
    return slot


class InsertionPathTask(TreeTask):
    """List the keys that a new key is compared with on its way down a binary search tree."""

    answer_type = "ordered_list"
    annotation_type = "point_sequence"
    reasoning = ("simulation", "comparison")

    def sample(self, draws: Draws, query: str, level: int) -> Tree:
        count, height, least, spread = _LEVELS[level - 1]
        rng, key = draws.answer, draws.setup.integer(25, 75)
        at_leaf = draws.setup.chance()
        slots = grow(rng, count, height)
        order = walk(slots, "inorder")
        # The key lands between two neighbours in order, as a child of the deeper one.
        lasts = {gap: max(order[gap - 1 : gap + 1]) for gap in range(1, count)}
        gaps = [
            gap for gap, last in lasts.items() if depth(last) + 1 >= least and at_leaf != bool(children(slots, last))
        ]
        require(gaps)
        gap, values = rng.pick(gaps), [0]
        for _ in range(count):
            values.append(values[-1] + rng.integer(1, spread))
        keys = [value + key - values[gap] for value in values[:gap] + values[gap + 1 :]]
        require(keys[0] > 0 and keys[-1] < 100)
        return Tree(slots, tuple(str(keys[order.index(slot)]) for slot in slots), key=key)

    def solve(self, state: Tree, query: str) -> Solution:
        landing, *above = lineage(_landing(state))
        path, key = above[::-1], state.key or 0
        names = state.named(path)
        turns = [f"left at {name}" if key < int(name) else f"right at {name}" for name in names]
        steps = [
            f"Going left at larger keys and right at smaller ones, {key} goes {', '.join(turns)}.",
            f"That place is empty, so {key} becomes the {('left', 'right')[landing % 2]} child of {names[-1]}.",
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
