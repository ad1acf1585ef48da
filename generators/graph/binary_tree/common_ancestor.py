from trace_tasks_core import Draws, Guesses, Solution, listing, require

from .scene import TreeTask
from .tree import NAMES, Tree, children, depth, grow, lineage, traded, walk

# For each level: the nodes, the greatest height, and the fewest edges between the two named nodes.
_LEVELS = ((9, 4, 2), (12, 4, 3), (15, 5, 4), (18, 5, 4), (22, 5, 5))


class CommonAncestorTask(TreeTask):
    """Find the lowest common ancestor of two nodes, neither of which is above the other."""

    answer_type = "string"
    annotation_type = "point_sequence"
    reasoning = ("topology", "path_finding")

    def sample(self, draws: Draws, query: str, level: int) -> Tree:
        count, height, apart = _LEVELS[level - 1]
        rng, names = draws.answer, draws.setup.shuffled(NAMES[:count])
        name, slots = draws.aim(sorted(names[2:])), grow(rng, count, height)
        forks = [slot for slot in slots if len(children(slots, slot)) == 2 and depth(slot) <= height - apart // 2]
        fork = rng.pick(forks + forks[1:])  # the root has the most pairs below it, so it gets half the weight
        first, second = rng.shuffled(rng.pick(walk(slots, "preorder", child)) for child in children(slots, fork))
        require(depth(first) + depth(second) - 2 * depth(fork) >= apart and (level < 2 or fork > 1 or rng.chance(0.4)))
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
        return {
            "the root": state.named([1]),
            "the upper node's parent": state.named([upper // 2]),
            "the upper node's grandparent": state.named([max(1, upper // 4)]),
        }
