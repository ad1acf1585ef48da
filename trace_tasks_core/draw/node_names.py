"""The names written on nodes: how the working cites them, and how a sampler moves them to suit its aim."""

from collections.abc import Iterable, Mapping, Sequence

from ..mentions import mention


class NamedNodes:
    """A base for a state whose nodes are numbered, and placed by `nodes.draw_node`."""

    names: tuple[str, ...]

    def name(self, node: int) -> str:
        """What is written on this node."""
        return self.names[node]

    def cite(self, node: int) -> str:
        """A node's name for the working, tied to its place."""
        return mention(self.name(node), f"node_{self.name(node)}")

    def cited(self, nodes: Iterable[int]) -> list[str]:
        """The same for several."""
        return [self.cite(node) for node in nodes]


def renamed(names: Sequence[str], wanted: Mapping[int, str]) -> tuple[str, ...]:
    """The names, with just enough of them swapped that these nodes carry these names."""
    order = list(names)
    for node, name in wanted.items():
        holder = order.index(name)
        order[holder], order[node] = order[node], name
    return tuple(order)
