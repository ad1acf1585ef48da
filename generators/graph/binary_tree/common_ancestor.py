from trace_tasks_core import Draws, Guesses, Reject, Solution, listing

from .scene import TreeTask
from .tree import NAMES, Tree, columns, depth, grow, lineage, traded

# For each level: the nodes, the greatest height, and the fewest edges between the two named nodes.
_LEVELS = ((9, 4, 2), (12, 4, 3), (15, 5, 4), (18, 5, 4), (22, 5, 5))
_PAIRS = 80  # tried in each tree, as a pair costs far less than a tree


def _glances(across: dict[int, int], forks: list[int], first: int, second: int) -> dict[str, int]:
    """Where readers end up who do not follow both nodes' branches. `across` holds each node's column."""
    upper, (left, right) = min(first, second), sorted((across[first], across[second]))
    row = 1 << depth(upper)
    return {
        "the fork above that is nearest to midway": min(
            [(abs(2 * across[slot] - left - right), slot) for slot in forks if slot < row]
        )[1],
        "the highest node between the two": min([slot for slot, x in across.items() if left < x < right], default=1),
        "the first fork above the upper node": next(slot for slot in lineage(upper)[1:] if slot in forks),
        "the upper node's grandparent": max(1, upper // 4),
    }


def _forks(slots: tuple[int, ...]) -> list[int]:
    return [slot // 2 for slot in slots if slot % 2 and slot - 1 in slots]


class CommonAncestorTask(TreeTask):
    """Find the lowest common ancestor of two nodes, neither of which is above the other."""

    answer_type = "string"
    annotation_type = "point_sequence"
    reasoning = ("topology", "path_finding")

    def sample(self, draws: Draws, query: str, level: int) -> Tree:
        count, height, apart = _LEVELS[level - 1]
        rng, names = draws.answer, draws.setup.shuffled(NAMES[:count])
        hints = draws.setup.pick((1, 1, 1, 2, 3) if level > 1 else (2, 3))  # how many of the glances may be right
        name, slots = draws.aim(sorted(names[2:])), grow(rng, count, height)
        across, forks = columns(slots), _forks(slots)
        for _ in range(_PAIRS):
            first, second = rng.pick(slots), rng.pick(slots)
            fork, other = first, second
            while fork != other:
                fork, other = (fork // 2, other) if fork > other else (fork, other // 2)
            if fork in (first, second) or depth(first) + depth(second) - 2 * depth(fork) < apart:
                continue
            # Most pairs meet at the root.
            if (fork > 1 or rng.chance(0.1)) and [*_glances(across, forks, first, second).values()].count(
                fork
            ) <= hints:
                wanted = {first: names[0], second: names[1], fork: name}
                tree = Tree(slots, traded(names, slots, wanted), (first, second))
                if draws.belongs(self.family(tree)):
                    return tree
        raise Reject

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
        guesses = {"the root": 1, **_glances(columns(state.slots), _forks(state.slots), *state.marked)}
        return {solver: state.named([slot]) for solver, slot in guesses.items()}
