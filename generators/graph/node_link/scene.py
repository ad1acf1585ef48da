"""Graphs with lettered nodes: planar ones, and from level 6 tangles whose edges cross."""

from collections.abc import Sequence
from typing import ClassVar

from trace_tasks_core import Scene, Task, listing
from trace_tasks_core.answers import AnswerType
from trace_tasks_core.draw import Canvas, Look
from trace_tasks_core.draw.nodes import HIGHER_NODE_AXES, NODE_AXES
from trace_tasks_core.draw.wires import EDGE_STYLES

from .drawing import WIDTHS
from .drawing import draw_network as draw_network
from .drawing import edge_name as edge_name
from .network import Network

NODE_LINK = Scene(
    "graph",
    "node_link",
    axes={**NODE_AXES, "edge_weight": tuple(WIDTHS), "edge_style": ("plain",)},
    higher_axes={**HIGHER_NODE_AXES, "edge_style": EDGE_STYLES},
    textbook=True,
)


class NetworkTask(Task[Network]):
    scene = NODE_LINK
    answer_type: ClassVar[AnswerType] = "integer"
    edition = 2

    def draw(self, state: Network, look: Look) -> Canvas:
        return draw_network(state, look)

    def meaning(self, state: Network) -> object:
        return state.shape(), state.signature(), state.degree

    def family(self, state: Network) -> object:
        return state.shape()

    def slots(self, state: Network) -> dict[str, object]:
        named = {slot: state.names[node] for slot, node in zip(("start", "goal"), state.marked, strict=False)}
        return {**named} if state.degree is None else {**named, "degree": state.degree}

    def prompt_notes(self, state: Network) -> Sequence[str]:
        return () if state.wiring == "planar" else ("crossings",)

    def in_words(self, state: Network) -> str:
        edges = []
        for tail, head, weight in state.edges:
            ends = [state.names[tail], state.names[head]]
            edge = " → ".join(ends) if state.directed else "–".join(sorted(ends))
            edges.append(f"{edge} (weight {weight})" if state.weighted else edge)
        nodes, kind = listing(sorted(state.names)), "arrows" if state.directed else "edges"
        return f"A graph with the nodes {nodes}.\nIts {kind} are {listing(sorted(edges))}."
