from trace_tasks_core import Draws, Guesses, Levels, Solution, require

from .scene import TreeTask
from .tree import NAMES as NAMES
from .tree import SIDES, WIRING, Tree, children, grow, is_tidy, labels, lineage, walk, wired


class TraversalOrderTask(TreeTask):
    """List a tree's nodes in preorder or in postorder. Inorder is left out, as it nearly reads from left to right."""

    queries = ("preorder", "postorder")
    answer_type = "ordered_list"
    annotation_type = "point_sequence"
    reasoning = ("simulation", "topology")
    levels = WIRING | Levels(
        least_nodes=(7, 9, 11, 14, 18, 18, 20, 22, 25, 29),
        most_nodes=(8, 10, 13, 16, 20, 20, 22, 24, 27, 31),
        height=(4, 4, 4, 5, 5, 6, 7, 8, 9, 10),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Tree:
        count = draws.setup.pick(range(draws.level.least_nodes, draws.level.most_nodes + 1))
        names, first = draws.setup.sample(labels(count), count), (1,) if level == 1 else (1, 2, 3)
        slots = grow(draws.answer, count, draws.level.height, first, deep=not is_tidy(draws))
        require(walk(slots, "preorder") != sorted(slots))
        return wired(draws, Tree(slots, tuple(draws.answer.shuffled(names))))

    def solve(self, state: Tree, query: str) -> Solution:
        order, steps = walk(state.slots, query), []
        for slot in walk(state.slots, "preorder"):
            if below := children(state.slots, slot):
                sides = " and ".join(f"{state.name(child)} on the {SIDES[child % 2]}" for child in below)
                steps.append(f"Under {state.name(slot)} {'is' if len(below) == 1 else 'are'} {sides}.")
        left, right = (", ".join(state.cited(walk(state.slots, query, child))) or "nothing" for child in (2, 3))
        steps.append(f"The root, {state.cite(1)}, comes {'first' if query == 'preorder' else 'last'}.")
        steps.append(f"In {query}, the left subtree gives {left}, and the right subtree gives {right}.")
        return Solution(tuple(state.named(order)), state.ids(order), steps)

    def partial(self, state: Tree, query: str) -> Guesses:
        rows = sorted(state.slots, key=lambda slot: (slot.bit_length() * (1 if query == "preorder" else -1), slot))
        left, right = ([slot for slot in rows if child in lineage(slot)] for child in (2, 3))
        sides = [1, *left, *right] if query == "preorder" else [*left, *right, 1]
        return {"row by row": tuple(state.named(rows)), "each side of the root row by row": tuple(state.named(sides))}
