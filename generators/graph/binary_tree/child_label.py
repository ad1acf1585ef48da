from trace_tasks_core import Draws, Guesses, Levels, Solution, require

from .scene import TreeTask
from .tree import SIDES, WIRING, Tree, children, grow, is_tidy, labels, traded, wired


def _child(tree: Tree, query: str) -> int:
    return 2 * tree.marked[0] + SIDES.index(query)


class ChildLabelTask(TreeTask):
    """Name the left or the right child of a named node."""

    queries = SIDES
    answer_type = "string"
    annotation_type = "point"
    reasoning = ("reading",)
    levels = WIRING | Levels(nodes=(7, 10, 14, 18, 22, 18, 21, 24, 29, 33), height=(3, 4, 4, 5, 5, 6, 7, 8, 10, 12))
    edition = 1

    def sample(self, draws: Draws, query: str, level: int) -> Tree:
        count, side = draws.level.nodes, SIDES.index(query)
        names, has_both = draws.setup.shuffled(labels(count)[:count]), draws.setup.chance(0.8)
        name = draws.aim(sorted(names[1:]))
        slots = grow(draws.answer, count, draws.level.height, deep=not is_tidy(draws))
        parents = [slot for slot in slots if 2 * slot + side in slots and (2 * slot + 1 - side in slots) == has_both]
        require(parents)
        parent = draws.answer.pick(parents)
        return wired(draws, Tree(slots, traded(names, slots, {parent: names[0], 2 * parent + side: name}), (parent,)))

    def solve(self, state: Tree, query: str) -> Solution:
        child = _child(state, query)
        parent, name = state.cited([*state.marked, child])
        return Solution(state.name(child), state.ids([child])[0], [f"The {query} branch of {parent} ends at {name}."])

    def slots(self, state: Tree) -> dict[str, object]:
        return {"parent": state.name(state.marked[0])}

    def partial(self, state: Tree, query: str) -> Guesses:
        child = _child(state, query)
        return {
            "left and right confused": state.named(slot for slot in state.slots if slot == child ^ 1),
            "one node too far": state.named(children(state.slots, child)),
        }
