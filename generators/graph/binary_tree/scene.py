"""Binary trees: tidy ones, and from level 6 deep and lopsided ones whose branches cross."""

from collections.abc import Sequence

from trace_tasks_core import Scene, Task
from trace_tasks_core.draw import Canvas, Look
from trace_tasks_core.draw.nodes import HIGHER_NODE_AXES, NODE_AXES

from .tangled import BRANCH_STYLES, draw_tangled
from .tidy import draw_tidy
from .tree import SIDES, Tree, children

BINARY_TREE = Scene(
    "graph",
    "binary_tree",
    axes={**NODE_AXES, "branch_style": ("straight", "elbow", "arched")},
    higher_axes={**HIGHER_NODE_AXES, "branch_style": tuple(BRANCH_STYLES)},
    textbook=True,
)


def draw_tree(tree: Tree, look: Look) -> Canvas:
    """Draw the tree, and place each node as `node_<name>`."""
    return draw_tidy(tree, look) if tree.wiring == "tidy" else draw_tangled(tree, look, tree.wiring)


class TreeTask(Task[Tree]):
    scene = BINARY_TREE
    edition = 2

    def draw(self, state: Tree, look: Look) -> Canvas:
        return draw_tree(state, look)

    def meaning(self, state: Tree) -> object:
        return sorted(state.slots), sorted(state.marked)

    def prompt_notes(self, state: Tree) -> Sequence[str]:
        sides = "scattered" if state.scattered else "hanging"
        return (sides,) if state.wiring == "tidy" else (sides, "crossings")

    def in_words(self, state: Tree) -> str:
        lines = []
        for name, slot in sorted(zip(state.names, state.slots, strict=True)):
            below = [f"the {SIDES[child % 2]} child {state.name(child)}" for child in children(state.slots, slot)]
            if below:
                lines.append(f"{name} has {' and '.join(below)}.")
        return "\n".join([f"A binary tree whose root is {state.name(1)}.", *lines, "No other node has a child."])
