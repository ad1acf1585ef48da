"""Reads a binary tree: each node's name, by its slot as a heap numbers them."""

from scenes.graph.strokes import strokes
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


def published(trace):
    return dict(zip(trace["names"], trace["slots"], strict=True))
