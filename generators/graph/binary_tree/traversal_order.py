from trace_tasks_core import Draws, Guesses, Solution, require

from .scene import TreeTask
from .tree import NAMES, Tree, grow, lineage, walk

# For each level: the nodes, and the greatest height.
_LEVELS = (((7, 8), 4), ((9, 10), 4), ((11, 12, 13), 4), ((14, 15, 16), 5), ((18, 19, 20), 5))


class TraversalOrderTask(TreeTask):
    """List a tree's nodes in preorder or in postorder. Inorder is left out, as it nearly reads from left to right."""

    queries = ("preorder", "postorder")
    answer_type = "ordered_list"
    annotation_type = "point_sequence"
    reasoning = ("simulation", "topology")

    def sample(self, draws: Draws, query: str, level: int) -> Tree:
        sizes, height = _LEVELS[level - 1]
        names = draws.setup.sample(NAMES, draws.setup.pick(sizes))
        slots = grow(draws.answer, len(names), height, (1,) if level == 1 else (1, 2, 3))
        require(walk(slots, "preorder") != sorted(slots))
        return Tree(slots, tuple(draws.answer.shuffled(names)))

    def solve(self, state: Tree, query: str) -> Solution:
        order = walk(state.slots, query)
        left, right = (", ".join(state.named(walk(state.slots, query, child))) or "nothing" for child in (2, 3))
        root = f"The root, {state.named([1])[0]}, comes {'first' if query == 'preorder' else 'last'}."
        sides = f"In {query}, the left subtree gives {left}, and the right subtree gives {right}."
        return Solution(tuple(state.named(order)), state.ids(order), [root, sides])

    def partial(self, state: Tree, query: str) -> Guesses:
        rows = sorted(state.slots, key=lambda slot: (slot.bit_length() * (1 if query == "preorder" else -1), slot))
        left, right = ([slot for slot in rows if child in lineage(slot)] for child in (2, 3))
        sides = [1, *left, *right] if query == "preorder" else [*left, *right, 1]
        return {"row by row": tuple(state.named(rows)), "each side of the root row by row": tuple(state.named(sides))}
