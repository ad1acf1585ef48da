from trace_tasks_core import Draws, Foil, Guesses, Levels, Solution, counted, listing, require

from .scene import TreeTask
from .tree import NAMES as NAMES
from .tree import WIRING, Tree, children, columns, depth, grow, hung, is_tidy, labels, lineage, traded, walk, wired

_FEWEST_OUTSIDE = 6
_CONE = "a cone under the named node"
_STEM_SHARE = 0.65
_CHILDREN = {"leaves": 0, "one_child": 1}


def _matching(slots: tuple[int, ...], root: int, query: str) -> list[int]:
    return [slot for slot in walk(slots, "inorder", root) if len(children(slots, slot)) == _CHILDREN[query]]


def _usual(size: int, query: str) -> int:
    """The count that a subtree of this size most often has."""
    return round(size * 0.4 + 0.4 if query == "leaves" else size * 0.25)


def _grown(draws: Draws, query: str, count: int) -> tuple[int, tuple[int, ...]]:
    """A root, and the shape of a tidy subtree to hang there."""
    rng, size, height = draws.answer, draws.level.nodes, draws.level.height
    root = rng.pick((2, 3, *range(4, 8), *range(4, 8)))
    smallest = max(3, 2 * count - 1 if query == "leaves" else count + 1)
    inside, room = rng.integer(smallest, size - 3), height - depth(root)
    # The named node must often count itself, or leaving it out would do no harm.
    stem = int(query == "one_child" and draws.setup.chance(_STEM_SHARE) and count > 0)
    require(inside - stem < 2 << room - stem and inside + depth(root) < size)
    require(count != _usual(inside, query) or rng.chance(0.3))
    shape = grow(rng, inside - stem, room - stem, (1,))
    return root, (1, *hung(shape, rng.pick((2, 3)))) if stem else shape


def _built(draws: Draws, query: str, count: int) -> tuple[int, tuple[int, ...]]:
    """The same for a tangle. The number of the other kind of node varies freely, so the subtree's size tells little."""
    rng, level = draws.answer, draws.level
    root = rng.integer(4, 7)
    most = level.nodes - _FEWEST_OUTSIDE
    leaves = count if query == "leaves" else rng.integer(3, max(3, (most - count) // 2))
    singles = count if query == "one_child" else rng.integer(1, max(1, most - 2 * count))
    require(2 * leaves + singles <= most + 1)
    slots, tips = [1], [1]
    for kids in rng.shuffled([2] * (leaves - 1) + [1] * singles):
        open_tips = [tip for tip in tips if depth(root) + depth(tip) < level.height]
        require(open_tips)
        tip = rng.pick(open_tips)
        new = rng.sample((2 * tip, 2 * tip + 1), kids)
        tips.remove(tip)
        tips += new
        slots += new
    return root, tuple(slots)


class SubtreeCountTask(TreeTask):
    """Count the leaves, or the nodes with exactly one child, in the subtree of a named node."""

    queries = tuple(_CHILDREN)
    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("filtering", "counting", "topology")
    levels = WIRING | Levels(
        nodes=(11, 14, 17, 20, 23, 20, 22, 24, 29, 33),
        height=(4, 5, 5, 5, 5, 6, 7, 8, 10, 12),
        least_leaves=(1, 2, 2, 3, 3, 3, 3, 3, 4, 5),
        most_leaves=(4, 5, 6, 7, 8, 6, 7, 8, 9, 11),
        least_single=(0, 0, 0, 0, 1, 1, 2, 2, 3, 4),
        most_single=(3, 3, 4, 5, 6, 6, 7, 7, 9, 11),
    )
    foils = (Foil(_CONE, share=0.25),)
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> Tree:
        size, limits, tidy = draws.level.nodes, draws.level, is_tidy(draws)
        names = draws.setup.shuffled(labels(size)[:size])
        if query == "leaves":
            count = draws.aim(range(limits.least_leaves, limits.most_leaves + 1))
        else:
            count = draws.aim(range(limits.least_single, limits.most_single + 1))
        root, shape = _grown(draws, query, count) if tidy else _built(draws, query, count)
        require(len(_matching(shape, 1, query)) == count)
        rest = grow(draws.answer, size - len(shape) + 1, limits.height, lineage(root), closed=root, deep=not tidy)
        slots = (*rest[1:], *hung(shape, root))
        return wired(draws, Tree(slots, traded(names, slots, {root: names[0]}), (root,)))

    def solve(self, state: Tree, query: str) -> Solution:
        (root,) = state.marked
        found, kind = _matching(state.slots, root, query), "no children" if query == "leaves" else "exactly one child"
        below = {slot: children(state.slots, slot) for slot in walk(state.slots, "preorder", root)}
        parents = [f"{state.name(slot)} has {listing(state.named(kids))}" for slot, kids in below.items() if kids]
        which = f": {listing(state.cited(found))}" if found else ""
        steps = [
            f"Going down from {state.cite(root)}, child by child: {'; '.join(parents)}.",
            f"That subtree has {counted(len(found), 'node')} with {kind}{which}.",
        ]
        return Solution(len(found), state.ids(found), steps)

    def slots(self, state: Tree) -> dict[str, object]:
        return {"root": state.name(state.marked[0])}

    def partial(self, state: Tree, query: str) -> Guesses:
        (root,) = state.marked
        below, found = walk(state.slots, "preorder", root), _matching(state.slots, root, query)
        guesses = {
            "three rows only": sum(depth(slot) < depth(root) + 3 for slot in found),
            "that whole side of the tree": len(_matching(state.slots, lineage(root)[-2], query)),
            "the subtree's bottom row": sum(depth(slot) == depth(max(below)) for slot in below),
            "a share of the subtree's size": _usual(len(below), query),
        }
        if state.wiring == "tidy":
            across = columns(state.slots)
            guesses[_CONE] = sum(
                abs(across[slot] - across[root]) <= 2 * (depth(slot) - depth(root))
                for slot in _matching(state.slots, 1, query)
            )
        if query == "one_child":
            guesses["the named node left out"] = sum(slot != root for slot in found)
        return guesses
