from trace_tasks_core import Draws, Foil, Guesses, Levels, Reject, Solution, listing

from .scene import TreeTask
from .tree import NAMES as NAMES
from .tree import WIRING, Tree, columns, depth, grow, is_tidy, labels, lineage, traded, wired

_ENDS_INCLUDED = "the highest node between the two, ends included"
_PAIRS = 80  # tried in each tree, as a pair costs far less than a tree


def _glances(across: dict[int, int], forks: list[int], first: int, second: int) -> dict[str, int]:
    """Where readers end up who do not follow both nodes' branches. `across` holds each node's column, if it has one."""
    upper = min(first, second)
    found = {
        "the first fork above the upper node": next(slot for slot in lineage(upper)[1:] if slot in forks),
        "the upper node's grandparent": max(1, upper // 4),
    }
    if across:
        left, right = sorted((across[first], across[second]))
        higher = [(abs(2 * across[slot] - left - right), slot) for slot in forks if depth(slot) < depth(upper)]
        between = [slot for slot, x in across.items() if left < x < right]
        found["the fork above that is nearest to midway"] = min(higher)[1]
        found["the highest node between the two"] = min(between, default=1)
    return found


def _forks(slots: tuple[int, ...]) -> list[int]:
    return [slot // 2 for slot in slots if slot % 2 and slot - 1 in slots]


class CommonAncestorTask(TreeTask):
    """Find the lowest common ancestor of two nodes, neither of which is above the other."""

    answer_type = "string"
    annotation_type = "point_sequence"
    reasoning = ("topology", "path_finding")
    levels = WIRING | Levels(
        nodes=(9, 12, 15, 18, 22, 19, 21, 24, 29, 33),
        height=(4, 4, 5, 5, 5, 6, 7, 8, 10, 12),
        least_apart=(2, 3, 4, 4, 5, 6, 6, 7, 8, 10),
    )
    foils = (Foil(_ENDS_INCLUDED, share=0.3),)
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> Tree:
        count, apart, tidy = draws.level.nodes, draws.level.least_apart, is_tidy(draws)
        rng, names = draws.answer, draws.setup.shuffled(labels(count)[:count])
        hints = draws.setup.pick((1, 1, 1, 2, 3) if level > 1 else (2, 3))  # how many of the glances may be right
        least_depth = 1 if tidy else draws.setup.pick((0, 1, 1, 2, 2, 3))  # most pairs meet at the root
        name, slots = draws.aim(sorted(names[2:])), grow(rng, count, draws.level.height, deep=not tidy)
        across, forks = columns(slots) if tidy else {}, _forks(slots)
        for _ in range(_PAIRS):
            first, second = rng.pick(slots), rng.pick(slots)
            fork, other = first, second
            while fork != other:
                fork, other = (fork // 2, other) if fork > other else (fork, other // 2)
            if fork in (first, second) or depth(first) + depth(second) - 2 * depth(fork) < apart:
                continue
            if depth(fork) < least_depth and not (tidy and rng.chance(0.1)):
                continue
            if [*_glances(across, forks, first, second).values()].count(fork) <= hints:
                wanted = {first: names[0], second: names[1], fork: name}
                tree = Tree(slots, traded(names, slots, wanted), (first, second))
                if draws.belongs(self.family(tree)):
                    return wired(draws, tree)
        raise Reject

    def solve(self, state: Tree, query: str) -> Solution:
        first, second = map(lineage, state.marked)
        fork = max(set(first) & set(second))
        path = first[: first.index(fork) + 1] + second[: second.index(fork)][::-1]
        steps = [f"Going up from {start} passes {listing(rest)}." for start, *rest in map(state.cited, (first, second))]
        steps.append(f"The first node on both ways up is {state.cite(fork)}.")
        return Solution(state.name(fork), state.ids(path), steps)

    def slots(self, state: Tree) -> dict[str, object]:
        return dict(zip(("first", "second"), state.named(state.marked), strict=True))

    def partial(self, state: Tree, query: str) -> Guesses:
        across = columns(state.slots) if state.wiring == "tidy" else {}
        guesses = _glances(across, _forks(state.slots), *state.marked)
        guesses["the root"] = 1
        guesses["the root's child on the first node's side"] = lineage(state.marked[0])[-2]
        if across:
            left, right = sorted(across[slot] for slot in state.marked)
            guesses[_ENDS_INCLUDED] = min(slot for slot, x in across.items() if left <= x <= right)
        return {solver: state.named([slot]) for solver, slot in guesses.items()}
