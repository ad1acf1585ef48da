"""Node-link diagrams. The look only mirrors, turns and scales a layout, so its angles and clearances survive."""

from itertools import combinations

from trace_tasks_core import Scene, Task
from trace_tasks_core.draw import Box, Canvas, Look, Point, along, bearing, distance, rotated
from trace_tasks_core.draw.nodes import NODE_AXES, diagram_canvas, draw_node, draw_tag, edge_colour

from .network import Network

NODE_LINK = Scene("graph", "node_link", axes={**NODE_AXES, "edge_weight": ("fine", "medium", "heavy")})

_WIDTHS = {"fine": 2.5, "medium": 3.5, "heavy": 5}
_MARGIN = 62
_ARROWHEAD = ((0, 0), (8, 21), (0, 17), (-8, 21))


def _fitted(network: Network, look: Look) -> tuple[Canvas, list[Point]]:
    rng, crowded = look.layout, len(network.spots) > 11
    across, down, upright = rng.pick((1, -1)), rng.pick((1, -1)), rng.chance(0.3)
    spots = [(y * across, x * down) if upright else (x * across, y * down) for x, y in network.spots]
    bounds = Box.around(spots)
    least = 0.84 if crowded else 0.76
    sizes = [(w, h) for w in (672, 896, 1120) for h in (672, 896, 1120)]
    scales = {(w, h): min((w - 2 * _MARGIN) / bounds.width, (h - 2 * _MARGIN) / bounds.height) for w, h in sizes}
    size = min(sizes, key=lambda size: (scales[size] < least, size[0] * size[1] * (1 if scales[size] >= least else -1)))
    canvas, scale = diagram_canvas(look, *size), scales[size]
    room = look.somewhere(canvas.box.inset(_MARGIN), bounds.width * scale, bounds.height * scale)
    return canvas, [
        (round(room.x0 + (x - bounds.x0) * scale), round(room.y0 + (y - bounds.y0) * scale)) for x, y in spots
    ]


def draw_network(network: Network, look: Look) -> Canvas:
    """Draw the graph, and place `node_A`, `edge_AB` and `weight_AB`, with an edge's ends in alphabetical order."""
    canvas, centers = _fitted(network, look)
    room = min(distance(a, b) for a, b in combinations(centers, 2))
    radius = min(look.layout.pick((30, 32, 34)), int(room * (0.09 if network.weighted else 0.1)) * 2)
    colour, shafts = edge_colour(look), []
    for edge in network.edges:
        tail, head = centers[edge.tail], centers[edge.head]
        canvas.place(f"edge_{edge_name(network, edge.tail, edge.head)}", (tail, head))
        length = distance(tail, head)
        shafts.append((along(tail, head, (radius - 1) / length), along(head, tail, (radius - 1) / length)))
        if network.directed:
            shafts[-1] = (shafts[-1][0], along(head, tail, (radius + 16) / length))
            # Whole pixels and coarse angles let arrowheads share stamps.
            x, y = along(head, tail, (radius + 1) / length)
            outline = rotated(_ARROWHEAD, 4 * round(bearing(tail, head) / 4), (round(x), round(y)))
            canvas.polygon(outline, colour, needed=True)
    canvas.lines(shafts, colour, _WIDTHS[look["edge_weight"]], round_ends=False, needed=True)
    for edge in network.edges if network.weighted else ():
        name = f"weight_{edge_name(network, edge.tail, edge.head)}"
        draw_tag(
            canvas,
            look,
            name,
            str(edge.weight),
            along(centers[edge.tail], centers[edge.head]),
            max(18, radius * 3 // 4),
        )
    for node, (name, center) in enumerate(zip(network.names, centers, strict=True)):
        draw_node(canvas, look, name, center, radius, node)
    return canvas


def edge_name(network: Network, a: int, b: int) -> str:
    """`AB` for the edge between B and A."""
    return "".join(sorted((network.names[a], network.names[b])))


class NetworkTask(Task[Network]):
    scene = NODE_LINK
    answer_type = "integer"

    def draw(self, state: Network, look: Look) -> Canvas:
        return draw_network(state, look)

    def meaning(self, state: Network) -> object:
        return state.shape(), state.signature(), state.degree

    def family(self, state: Network) -> object:
        return state.shape()

    def slots(self, state: Network) -> dict[str, object]:
        named = {slot: state.names[node] for slot, node in zip(("start", "goal"), state.marked, strict=False)}
        return {**named} if state.degree is None else {"degree": state.degree}
