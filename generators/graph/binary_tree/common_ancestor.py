from collections.abc import Sequence

from trace_tasks_core import Draws, Guesses, Solution, listing, require

from .scene import TreeTask
from .tree import NAMES, Tree, children, columns, depth, grow, lineage, traded, walk

# For each level: the nodes, the greatest height, and the fewest edges between the two named nodes.
_LEVELS = ((9, 4, 2), (12, 4, 3), (15, 5, 4), (18, 5, 4), (22, 5, 5))


def _glances(slots: Sequence[int], first: int, second: int) -> dict[str, int]:
    """Where readers end up who do not follow both nodes' branches."""
    across, upper = columns(slots), min(first, second)
    left, right = sorted((across[first], across[second]))
    return {
        "the highest node between the two": min((slot for slot in slots if left < across[slot] < right), default=1),
        "the first fork above the upper node": next(slot for slot in lineage(upper)[1:] if children(slots, slot)[1:]),
        "the root's child on that side": lineage(upper)[-2],
    }


class CommonAncestorTask(TreeTask):
    """Find the lowest common ancestor of two nodes, neither of which is above the other."""

    answer_type = "string"
    annotation_type = "point_sequence"
    reasoning = ("topology", "path_finding")

    def sample(self, draws: Draws, query: str, level: int) -> Tree:
        count, height, apart = _LEVELS[level - 1]
        rng, names = draws.answer, draws.setup.shuffled(NAMES[:count])
        hints = draws.setup.pick((1, 1, 2) if level > 1 else (2, 3))  # how many of the glances may be right
        name, slots = draws.aim(sorted(names[2:])), grow(rng, count, height)
        forks = [slot for slot in slots if len(children(slots, slot)) == 2 and depth(slot) <= height - apart // 2]
        fork = rng.pick(forks + forks[1:])  # the root has the most pairs below it, so it gets half the weight
        first, second = rng.shuffled(rng.pick(walk(slots, "preorder", child)) for child in children(slots, fork))
        require(depth(first) + depth(second) - 2 * depth(fork) >= apart and (level < 2 or fork > 1 or rng.chance(0.4)))
        require(list(_glances(slots, first, second).values()).count(fork) <= hints)
        return Tree(slots, traded(names, slots, {first: names[0], second: names[1], fork: name}), (first, second))

    def solve(self, state: Tree, query: str) -> Solution:
        first, second = map(lineage, state.marked)
        fork = max(set(first) & set(second))
        path = first[: first.index(fork) + 1] + second[: second.index(fork)][::-1]
        steps = [f"Going up from {start} passes {listing(rest)}." for start, *rest in map(state.named, (first, second))]
        (name,) = state.named([fork])
        return Solution(name, state.ids(path), [*steps, f"The first node on both ways up is {name}."])

    def slots(self, state: Tree) -> dict[str, object]:
        return dict(zip(("first", "second"), state.named(state.marked), strict=True))

    def partial(self, state: Tree, query: str) -> Guesses:
        upper = min(state.marked)
        guesses = {"the root": 1, "the upper node's parent": upper // 2, **_glances(state.slots, *state.marked)}
        return {solver: state.named([slot]) for solver, slot in guesses.items()}
