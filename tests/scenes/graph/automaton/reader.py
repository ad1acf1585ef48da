"""Reads a state diagram: its moves, its start, its double rings and the words on its cards."""

import math
from itertools import combinations

import numpy as np
from scenes.graph.strokes import strokes, tail_and_head
from scenes.graph.tangles import Ink, follow
from scenes.ocr import DIGITS
from scenes.read_back import distances, within
from scipy import ndimage

from trace_tasks_core.draw import Box, along, contrast

SYMBOLS = "012abcxyz"


def read(picture):
    """A diagram without crossings."""
    nodes, arrows, starts = states(picture), [], []
    for tags, ends in strokes(picture, nodes, picture.placed("label_")):
        tail, head = tail_and_head(ends)
        if tags:
            arrows.append((tail, head, tags))
        else:
            starts.append(head)
    return reading(picture, nodes, arrows, starts)


def read_tangle(picture, wiring, wave=None):
    """The pointer and the loops are read and rubbed out, and then the other arrows are followed."""
    nodes, tags = states(picture), picture.placed("label_")
    ink = Ink(picture, tags)
    starts, loops = list(pointed_at(ink, nodes, picture.places["start_arrow"])), list(looped(ink, nodes))
    if wiring == "ring":
        return reading(picture, nodes, [*loops, *chords(ink, nodes)], starts)
    edges = follow(picture, nodes, wiring, wave, tags)
    arrows = [(edge.tail, edge.head, edge.tags) for edge in edges if edge.directed]
    return reading(picture, nodes, loops + arrows, starts)


def states(picture):
    def name(box):
        doubled = has_second_ring(picture, box)
        return picture.characters_on_disc(box.center, box.width / 2 - (11 if doubled else 5), "q" + DIGITS)

    return {name(box): box for box in picture.placed("node_")}


def reading(picture, nodes, arrows, starts):
    labelled = [(tail, head, picture.characters(tag, SYMBOLS + ",")) for tail, head, tags in arrows for tag in tags]
    return {
        "moves": sorted((tail, symbol, head) for tail, head, label in labelled for symbol in label.split(",")),
        "starts": starts,
        "accepting": sorted(name for name, box in nodes.items() if has_second_ring(picture, box)),
        "cards": [picture.characters(card, SYMBOLS) for card in picture.placed("word_")],
    }


def has_second_ring(picture, node):
    """The ring is the only line that runs all the way round, just inside the rim."""
    (x, y), radius = node.center, node.width / 2

    def colours(inset):
        ways = np.linspace(0, math.tau, 16, endpoint=False)
        return [picture.colour_at(at) for at in np.c_[np.cos(ways), np.sin(ways)] * (radius - inset) + (x, y)]

    return min(map(contrast, colours(8.5), colours(5.5))) >= 2


def rub_out(ink, center, radius):
    box = Box.at(center, 2 * radius + 4).snapped()
    within(ink.pixels, box)[distances(box, center) < radius] = ink.behind


def pointed_at(ink, nodes, pointer):
    """The states that a thick line in this place touches."""
    tail, tip = pointer[:2], pointer[2:]
    if all(ink.around(along(tail, tip, share), 2) == 16 for share in (0.2, 0.5, 0.7)):
        yield from (name for name, node in nodes.items() if math.dist(node.center, tip) < node.width / 2 + 3)
    for share in np.linspace(0, 1, 12):
        rub_out(ink, along(tail, tip, share), 7)


def looped(ink, nodes):
    """Each label that a circle of ink joins to a state."""
    for name, node in nodes.items():
        for tag in ink.tags:
            center, far = complex(*node.center), complex(*tag.center)
            middle, spoke = center + 0.69 * (far - center), 0.31 * (far - center)
            around = (middle + spoke * 1j ** (angle / 90) for angle in range(-120, 121, 20))
            if abs(far - center) < 1.4 * node.width and all(ink.on_line((at.real, at.imag)) for at in around):
                yield name, name, [tag]
                rub_out(ink, (middle.real, middle.imag), abs(spoke) + 3)


def chords(ink, nodes):
    """Each parabola of ink from one state to another. Its head is the end with more ink."""
    inked = np.abs(ink.pixels - ink.behind).sum(axis=2) > 150
    for tag in ink.tags:
        within(inked, tag)[:] = True
    inked = ndimage.binary_dilation(inked, iterations=2)
    for a, b in combinations(nodes, 2):
        first, last = complex(*nodes[a].center), complex(*nodes[b].center)
        length = abs(last - first)
        shares, sags = np.arange(46, length - 45) / length, np.arange(-50, 51)[:, None] / length
        curves = first + (last - first) * (shares + 4j * sags * shares * (1 - shares))
        whole = curves[inked[curves.imag.astype(int), curves.real.astype(int)].all(axis=1)]
        if len(whole):
            curve = whole.mean(axis=0)
            ends = {name: ink.around((at.real, at.imag), 5) for name, at in ((a, curve[0]), (b, curve[-1]))}
            yield *tail_and_head(ends), [tag for tag in ink.tags if abs(curve - complex(*tag.center)).min() < 5]


def published(trace):
    names = trace["names"]
    moves = [
        (name, symbol, names[to])
        for name, row in zip(names, trace["moves"], strict=True)
        for symbol, to in zip(trace["alphabet"], row, strict=True)
    ]
    return {
        "moves": sorted(moves),
        "starts": [names[trace["start"]]],
        "accepting": sorted(names[state] for state in trace["accepting"]),
        "cards": trace["words"] if len(trace["words"]) > 1 else [],
    }
