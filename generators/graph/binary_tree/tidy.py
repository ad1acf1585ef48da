"""Trees in rows. Subtrees tuck under their neighbours, so the branches must be followed to tell them apart."""

from itertools import pairwise

from trace_tasks_core.draw import Canvas, Look, Point
from trace_tasks_core.draw.nodes import diagram_canvas, draw_node, edge_colour, hue_of

from .tree import Tree, columns, depth

_LEAST_RADIUS = 16  # a smaller node's name would be under 14 px
_CURVED = ("arched", "transit")
_TRANSIT_WIDTH = 6
# A quarter turn from level to upright, as shares of the way across and down.
_ARCH = [(t * (2 - t), t * t) for t in (step / 10 for step in range(11))]


def _branch(parent: Point, child: Point, style: str) -> list[Point]:
    if style in _CURVED:
        return [(parent[0] + (child[0] - parent[0]) * u, parent[1] + (child[1] - parent[1]) * v) for u, v in _ARCH]
    return [parent, (child[0], parent[1]), child] if style == "elbow" else [parent, child]


def draw_tidy(tree: Tree, look: Look) -> Canvas:
    """Draw the tree with a row for each depth."""
    rng, count, style = look.layout, len(tree.slots), look["branch_style"]
    places, height = columns(tree.slots), depth(max(tree.slots))
    first, span = min(places.values()), max(places.values()) - min(places.values())
    width = rng.pick((672, 896) if count < 10 else (896,) if count < 13 else (896, 1120) if count < 17 else (1120,))
    canvas = diagram_canvas(look, width, 672)
    room = look.margins(canvas.box, 56, 80 if 40 * span < width - 160 else 56)
    across, down = int(min(room.width // span, 150)), int(min(room.height // height, 170))
    room = look.somewhere(room, across * span, down * height)
    radius = min(rng.pick((28, 30, 32)), max(_LEAST_RADIUS, across * 2 // 9 * 2))
    centers = {slot: (room.x0 + (places[slot] - first) * across, room.y0 + depth(slot) * down) for slot in tree.slots}
    colour, thickness = edge_colour(look), rng.pick((3, 4))
    if style == "transit":
        colour, thickness = hue_of(look), _TRANSIT_WIDTH
    branches = [_branch(centers[slot // 2], centers[slot], style) for slot in tree.slots if slot > 1]
    pieces = [piece for branch in branches for piece in pairwise(branch)]
    if style == "elbow":
        for piece in pieces:
            canvas.line(*piece, colour, thickness, needed=True)
    else:
        canvas.lines(pieces, colour, thickness, round_ends=style in _CURVED, needed=True)
    for slot, name in zip(tree.slots, tree.names, strict=True):
        draw_node(canvas, look, name, centers[slot], radius, depth(slot))
    return canvas
