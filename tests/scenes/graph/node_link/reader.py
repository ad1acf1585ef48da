"""Reads a graph: its nodes' letters, and each edge's ends, arrowhead and weight."""

from scenes.graph.strokes import strokes, tail_and_head
from scenes.graph.tangles import follow
from scenes.ocr import CAPITALS

ARROWHEAD = 1.2  # its end of an edge has at least this many times the ink of the other


def read(picture):
    nodes = {picture.characters(box, CAPITALS): box for box in picture.placed("node_")}
    edges = []
    for tags, ends in strokes(picture, nodes, picture.placed("weight_")):
        assert len(ends) == 2
        tail, head = tail_and_head(ends)
        directed = ends[head] > ARROWHEAD * ends[tail]
        edges.append((edge_name(tail, head, directed), [picture.characters(tag) for tag in tags]))
    return sorted(nodes), sorted(edges)


def read_tangle(picture, wiring, wave):
    nodes = {picture.characters_on_disc(box.center, 20, CAPITALS): box for box in picture.placed("node_")}
    edges = [
        (edge_name(edge.tail, edge.head, edge.directed), [picture.characters(tag) for tag in edge.tags])
        for edge in follow(picture, nodes, wiring, wave, picture.placed("weight_"))
    ]
    return sorted(nodes), sorted(edges)


def edge_name(tail, head, directed):
    return f"{tail}>{head}" if directed else "-".join(sorted((tail, head)))


def published(trace):
    names = trace["names"]
    edges = [
        (
            edge_name(names[edge["tail"]], names[edge["head"]], trace["directed"]),
            [str(edge["weight"])] * trace["weighted"],
        )
        for edge in trace["edges"]
    ]
    return sorted(names), sorted(edges)
