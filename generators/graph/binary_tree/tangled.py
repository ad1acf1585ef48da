"""Trees whose subtrees interleave and whose branches cross, so that where a node stands tells little."""

from collections.abc import Mapping, Sequence
from functools import partial

from trace_tasks_core.draw import Box, Canvas, Look, Point
from trace_tasks_core.draw.lanes import LEFT, RIGHT, TOP, Wire
from trace_tasks_core.draw.nodes import diagram_canvas, draw_node
from trace_tasks_core.draw.tangles import RADIUS, Drawing, Link, Tangle, Wiring
from trace_tasks_core.draw.wires import Pen, draw_wires

from .tree import Tree, depth, walk

BRANCH_STYLES = {"straight": "circuit", "elbow": "schematic", "arched": "plain", "transit": "transit"}
"""The style of edge that each style of branch becomes."""

_SIZE = 1344
_MARGIN = 34
_DROP = 108  # the least that a child stands below its parent, or a scattered node below the root
_SIDESTEP = 72  # and the least that it stands to one side
_LONGEST_DROP = 1.7  # times an even share of the height that is left


def _hanging(slots: list[int], node: int, placed: Mapping[int, Point], room: Box) -> Box:
    """Below the parent and on the proper side of it, with room left for the node's own descendants."""
    slot = slots[node]
    below = walk(slots, "preorder", slot)
    height = depth(max(below)) - depth(slot)
    lefts = sum(slot << step in below for step in range(1, height + 1))
    rights = sum((slot + 1 << step) - 1 in below for step in range(1, height + 1))
    x0, x1 = room.x0 + _DROP * lefts, room.x1 - _DROP * rights
    if slot == 1:
        return Box(x0, room.y0, x1, room.y0)
    x, y = placed[slots.index(slot // 2)]
    x0, x1 = (max(x0, x + _SIDESTEP), x1) if slot % 2 else (x0, min(x1, x - _SIDESTEP))
    lowest = min(room.y1 - _DROP * height, y + _LONGEST_DROP * (room.y1 - y) / (height + 1))
    return Box(x0, y + _DROP, x1, lowest)


def _in_order(slots: list[int], links: Sequence[Link], room: Box) -> Drawing:
    """A column for each node and a row for each depth. It has no crossings, and serves where nothing else fits."""
    order, height = walk(slots, "inorder"), depth(max(slots))
    places = (room.point(order.index(slot) / (len(slots) - 1), depth(slot) / height) for slot in slots)
    centers = [(round(x), round(y)) for x, y in places]
    return Drawing(centers, [Wire((centers[link.tail], centers[link.head])) for link in links])


def _scattered(node: int, placed: Mapping[int, Point], room: Box) -> Box:
    """Anywhere, but for the root, which stands alone at the top."""
    return room._replace(y0=room.y0 + _DROP) if node else room._replace(y1=room.y0)


def draw_tangled(tree: Tree, look: Look, wiring: Wiring) -> Canvas:
    """A routed branch leaves its parent on the child's side, and enters the child from above."""
    canvas, slots = diagram_canvas(look, _SIZE, _SIZE), sorted(tree.slots)
    links = [
        Link(slots.index(slot // 2), node, tree.bends, exits=(RIGHT if slot % 2 else LEFT,), entries=(TOP,))
        for node, slot in enumerate(slots)
        if slot > 1
    ]
    room, nodes = canvas.box.inset(_MARGIN), range(len(slots))
    if tree.scattered:
        drawing = Tangle(nodes, links, _scattered).drawn(look.layout, room, wiring)
    else:
        tangle = Tangle(nodes, links, partial(_hanging, slots))
        drawing = tangle.drawn_straight(look.layout, room) or _in_order(slots, links, room.inset(RADIUS))
    pen = Pen(BRANCH_STYLES[look["branch_style"]], look.layout.pick((3, 4)), RADIUS, arrows=tree.scattered)
    draw_wires(canvas, look, drawing, pen)
    for name, center in zip(tree.named(slots), drawing.centers, strict=True):
        # Confetti that followed the depth would give it away.
        draw_node(canvas, look, name, center, RADIUS, sum(map(ord, name)))
    return canvas
