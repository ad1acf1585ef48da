"""Reads a binary tree: each node's name, by its slot as a heap numbers them."""

from scenes.graph.strokes import strokes
from scenes.graph.tangles import follow
from scenes.ocr import CAPITALS, DIGITS


def read(picture):
    alphabet = DIGITS if picture.objective == "insertion_path" else CAPITALS
    nodes = {picture.characters(box, alphabet): box for box in picture.placed("node_")}
    branches = [sorted(ends, key=lambda name: nodes[name].y0) for _, ends in strokes(picture, nodes)]
    slots = {next(iter(nodes)): 1}
    for parent, child in sorted(branches, key=lambda branch: nodes[branch[0]].y0):
        assert child not in slots
        slots[child] = 2 * slots[parent] + (nodes[child].x0 > nodes[parent].x0)
    return slots


def read_tangle(picture, wiring, wave):
    """The root is the highest node. Position tells the rest only where branches are straight."""
    alphabet = DIGITS if picture.objective == "insertion_path" else CAPITALS
    nodes = {picture.characters_on_disc(box.center, 22, alphabet): box for box in picture.placed("node_")}
    below = {name: [] for name in nodes}
    for edge in follow(picture, nodes, wiring, wave):
        assert edge.directed == (wiring != "straight")
        if edge.directed:
            below[edge.tail].append((edge.head, {-1: False, 1: True}[edge.exit]))
        else:
            parent, child = sorted(edge[:2], key=lambda name: nodes[name].y0)
            below[parent].append((child, nodes[child].x0 > nodes[parent].x0))
    queue = [(next(iter(nodes)), 1)]
    for parent, slot in queue:
        queue += [(child, 2 * slot + right) for child, right in below.pop(parent)]
    return dict(queue)


def published(trace):
    return dict(zip(trace["names"], trace["slots"], strict=True))
