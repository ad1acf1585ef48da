"""Reads a state diagram: its moves, its start, its double rings and the words on its cards."""

from scenes.graph.strokes import strokes, tail_and_head
from scenes.ocr import DIGITS

from trace_tasks_core.draw import contrast

SYMBOLS = "012abcxyz"


def read(picture):
    nodes = {picture.characters_on_disc(box.center, 23, "q" + DIGITS): box for box in picture.placed("node_")}
    moves, starts = [], []
    for tags, ends in strokes(picture, nodes, picture.placed("label_")):
        tail, head = tail_and_head(ends)
        if tags:
            (tag,) = tags
            moves += [(tail, symbol, head) for symbol in picture.characters(tag, SYMBOLS + ",").split(",")]
        else:
            starts.append(head)
    return {
        "moves": sorted(moves),
        "starts": starts,
        "accepting": sorted(name for name, box in nodes.items() if has_second_ring(picture, box)),
        "cards": [picture.characters(card, SYMBOLS) for card in picture.placed("word_")],
    }


def has_second_ring(picture, node):
    x, y = node.center
    fill, ring = picture.colour_at((x, y - 21)), picture.colour_at((x, y - 26))
    assert fill == ring or contrast(fill, ring) >= 3
    return fill != ring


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
