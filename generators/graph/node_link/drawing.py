"""Node-link diagrams. The look only mirrors, turns and scales a planar layout, so its angles and clearances survive."""

from itertools import combinations

from trace_tasks_core.draw import Box, Canvas, Look, Point, along, distance
from trace_tasks_core.draw.lanes import Wire
from trace_tasks_core.draw.nodes import diagram_canvas, draw_node, draw_tag
from trace_tasks_core.draw.tangles import RADIUS, Drawing, Link, Tangle, Wiring
from trace_tasks_core.draw.wires import Pen, draw_wires

from .network import Network, forest

WIDTHS = {"fine": 2.5, "medium": 3.5, "heavy": 5}

_MARGIN = 62
_TANGLE_SIZES = ((1344, 1120), (1344, 1120), (1120, 1344))
_WAVY_SIZES = ((1344, 1344),)
_TANGLE_MARGIN = 34
_TANGLE_TAG_SIZE = 16
_INTERLEAVING_EDGE = 260
_WINDING = 2  # how many times the usual bends an edge has, when it alone is asked about


def edge_name(network: Network, a: int, b: int) -> str:
    """`AB` for the edge between B and A."""
    return "".join(sorted((network.names[a], network.names[b])))


def draw_network(network: Network, look: Look) -> Canvas:
    """Draw the graph, and place `node_A`, `edge_AB` and `weight_AB`, with an edge's ends in alphabetical order."""
    wiring = network.wiring
    planar = wiring == "planar"
    canvas, drawing, radius = _planar(network, look) if wiring == "planar" else _tangled(network, look, wiring)
    draw_wires(canvas, look, drawing, Pen(look["edge_style"], WIDTHS[look["edge_weight"]], radius, network.directed))
    names = [edge_name(network, edge.tail, edge.head) for edge in network.edges]
    for name, edge in zip(names, network.edges, strict=True):
        canvas.place(f"edge_{name}", (drawing.centers[edge.tail], drawing.centers[edge.head]))
    tag_size = max(18, radius * 3 // 4) if planar else _TANGLE_TAG_SIZE
    for name, edge, wire in zip(names, network.edges, drawing.wires, strict=True):
        if wire.tag:
            draw_tag(canvas, look, f"weight_{name}", str(edge.weight), wire.tag, tag_size)
    for node, (name, center) in enumerate(zip(network.names, drawing.centers, strict=True)):
        # A tangle's nodes are numbered along its paths, which their colours must not show.
        draw_node(canvas, look, name, center, radius, node if planar else ord(name))
    return canvas


def _planar(network: Network, look: Look) -> tuple[Canvas, Drawing, int]:
    canvas, centers = _fitted(network, look)
    room = min(distance(a, b) for a, b in combinations(centers, 2))
    radius = min(look.layout.pick((30, 32, 34)), int(room * (0.09 if network.weighted else 0.1)) * 2)
    segments = [(centers[edge.tail], centers[edge.head]) for edge in network.edges]
    wires = [Wire(segment, along(*segment) if network.weighted else None) for segment in segments]
    return canvas, Drawing(centers, wires), radius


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
    centers = [(room.x0 + (x - bounds.x0) * scale, room.y0 + (y - bounds.y0) * scale) for x, y in spots]
    return canvas, [(round(x), round(y)) for x, y in centers]


def _tangled(network: Network, look: Look, wiring: Wiring) -> tuple[Canvas, Drawing, int]:
    canvas = diagram_canvas(look, *look.layout.pick(_WAVY_SIZES if wiring == "wavy" else _TANGLE_SIZES))
    ends = [end for edge in network.edges for end in edge[:2]]
    tips = {node for node in network.marked if ends.count(node) == 1}
    links = [Link(a, b, network.bends * (_WINDING if tips & {a, b} else 1)) for a, b, _ in network.edges]
    # Nodes with many edges are the hardest to find a place for.
    order = sorted(look.layout.shuffled(range(len(network.names))), key=ends.count, reverse=True)
    in_pieces = len(set(forest(len(order), [link[:2] for link in links])[1])) > 1
    tangle = Tangle(order, links, tagged=network.weighted, shortest_edge=_INTERLEAVING_EDGE * in_pieces)
    room = canvas.box.inset(_TANGLE_MARGIN)
    return canvas, tangle.drawn(look.layout, room, wiring), RADIUS
