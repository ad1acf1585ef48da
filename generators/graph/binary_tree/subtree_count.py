from trace_tasks_core import Draws, Guesses, Solution, counted, listing, require

from .scene import TreeTask
from .tree import NAMES, Tree, children, depth, grow, lineage, traded, walk

# For each level: the nodes, the greatest height, and the possible counts of leaves and of nodes with one child.
_LEVELS = (
    (11, 4, range(1, 5), range(4)),
    (14, 5, range(2, 6), range(4)),
    (17, 5, range(2, 7), range(5)),
    (20, 5, range(3, 8), range(6)),
    (23, 5, range(3, 9), range(1, 7)),
)
_CHILDREN = {"leaves": 0, "one_child": 1}


def _matching(slots: tuple[int, ...], root: int, query: str) -> list[int]:
    return [slot for slot in walk(slots, "inorder", root) if len(children(slots, slot)) == _CHILDREN[query]]


def _usual(size: int, query: str) -> int:
    """The count that a subtree of this size most often has."""
    return round(size * 0.4 + 0.4 if query == "leaves" else size * 0.25)


class SubtreeCountTask(TreeTask):
    """Count the leaves, or the nodes with exactly one child, in the subtree of a named node."""

    queries = tuple(_CHILDREN)
    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("filtering", "counting", "topology")

    def sample(self, draws: Draws, query: str, level: int) -> Tree:
        size, height, *counts = _LEVELS[level - 1]
        rng, names = draws.answer, draws.setup.shuffled(NAMES[:size])
        count, root = draws.aim(counts[_CHILDREN[query]]), rng.pick((2, 3, *range(4, 8), *range(4, 8)))
        inside = rng.integer(max(3, 2 * count - 1 if query == "leaves" else count + 1), size - 3)
        require(inside < 2 << height - depth(root) and inside + depth(root) < size)
        require(count != _usual(inside, query) or rng.chance(0.3))
        # The subtree is grown as a tree of its own and then hung in place, so its size is known.
        shape = grow(rng, inside, height - depth(root), (1,))
        require(len(_matching(shape, 1, query)) == count)
        hung = [slot + (root - 1 << depth(slot)) for slot in shape]
        rest = grow(rng, size - inside + 1, height, lineage(root), closed=root)
        slots = (*rest[1:], *hung)
        return Tree(slots, traded(names, slots, {root: names[0]}), (root,))

    def solve(self, state: Tree, query: str) -> Solution:
        (root,), (name,) = state.marked, state.named(state.marked)
        found, kind = _matching(state.slots, root, query), "no children" if query == "leaves" else "exactly one child"
        steps = [
            f"The subtree of {name} holds {listing(state.named(walk(state.slots, 'preorder', root)))}.",
            f"It has {counted(len(found), 'node')} with {kind}{f': {listing(state.named(found))}' * bool(found)}.",
        ]
        return Solution(len(found), state.ids(found), steps)

    def slots(self, state: Tree) -> dict[str, object]:
        return {"root": state.named(state.marked)[0]}

    def partial(self, state: Tree, query: str) -> Guesses:
        below = walk(state.slots, "preorder", state.marked[0])
        return {
            "that whole side of the tree": len(_matching(state.slots, lineage(state.marked[0])[-2], query)),
            "the subtree's bottom row": sum(depth(slot) == depth(max(below)) for slot in below),
            "a share of the subtree's size": _usual(len(below), query),
        }
