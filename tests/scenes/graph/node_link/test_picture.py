"""What the graph solvers cannot see: clearances, angles, whose weight is whose, and which way the arrows point."""

import math
from dataclasses import replace
from itertools import combinations

import pytest
from samples import questions
from scenes.graph.node_link.reader import published, read, read_tangle
from scenes.graph.tangles import tangle_faults
from scenes.read_back import assert_reads_back
from shapely import LineString, Point, box

from trace_tasks_core.draw import Box
from trace_tasks_core.draw.lanes import Wire
from trace_tasks_core.draw.outline import Outline
from trace_tasks_core.draw.tangles import Drawing
from trace_tasks_core.rows import look_of
from trace_tasks_generators.graph.node_link.network import Edge, Network
from trace_tasks_generators.graph.node_link.scene import NODE_LINK

TASK = "task_graph__node_link__"
OBJECTIVES = ("shortest_path", "spanning_tree", "component_count", "degree_count", "reachable_count", "neighbor_label")


@pytest.mark.parametrize("objective", ["spanning_tree", "reachable_count", "component_count"])
def test_the_state_reads_back_from_the_pixels(objective):
    assert_reads_back(TASK + objective, read, published, **NODE_LINK.axes)


@pytest.mark.parametrize(
    ("objective", "level", "wiring", "theme", "edge_style", "node_style"),
    [
        ("reachable_count", 6, "straight", "paper", "transit", "tile"),
        ("spanning_tree", 7, "straight", "textbook", "plain", "solid"),
        ("spanning_tree", 8, "routed", "midnight", "schematic", "station"),
        ("reachable_count", 9, "routed", "cream", "transit", "outlined"),
        ("component_count", 9, "routed", "textbook", "circuit", "tile"),
        ("reachable_count", 10, "wavy", "chalkboard", "plain", "ball"),
    ],
)
def test_a_tangle_reads_back_from_the_pixels(laid, objective, level, wiring, theme, edge_style, node_style):
    def read_laid(picture):
        return read_tangle(picture, wiring, laid.get("wave"))

    looks = {"theme": [theme], "edge_style": [edge_style], "node_style": [node_style], "edge_weight": ["fine"]}
    assert_reads_back(TASK + objective, read_laid, published, [level], **looks)


@pytest.mark.parametrize("level", range(6, 11))
def test_a_tangles_edges_keep_clear_of_nodes_and_weights_and_cross_at_clear_angles(laid, level):
    question = next(questions(TASK + "spanning_tree", 1, level=level))
    canvas = question.task.draw(question.state, look_of(question, Outline))
    assert tangle_faults(laid["drawing"], placed(canvas, "weight_").values()) == set()


def test_the_check_finds_a_careless_tangle():
    centers = [(0, 0), (900, 0), (0, -90), (900, 90), (200, 30), (200, 300)]
    wires = [Wire(centers[:2]), Wire(centers[2:4]), Wire(centers[4:]), Wire([(205, 100), (205, 200)])]
    found = tangle_faults(Drawing(centers, wires), [Box.at((450, 0), 24)])
    assert found == {"grazes", "sharp", "ambiguous", "touches"}


def placed(canvas, prefix):
    return {name.removeprefix(prefix): where for name, where in canvas.places.items() if name.startswith(prefix)}


def faults(canvas):
    nodes = {name: Point(at.center).buffer(at.width / 2) for name, at in placed(canvas, "node_").items()}
    edges = {name: LineString(ends) for name, ends in placed(canvas, "edge_").items()}
    found = {"crowded" for a, b in combinations(nodes.values(), 2) if a.distance(b) < 50}
    found |= {"grazes" for e in edges for n in nodes if n not in e and edges[e].distance(nodes[n]) < 35}
    for first, second in combinations(edges, 2):
        if shared := set(first) & set(second):
            hub, *ends = (canvas.places[f"node_{n}"].center for n in (*shared, *set(first) ^ set(second)))
            a, b = (math.degrees(math.atan2(y - hub[1], x - hub[0])) for x, y in ends)
            found |= {"narrow"} if abs((a - b + 180) % 360 - 180) < 32 else set()
        elif edges[first].distance(edges[second]) < 50:
            found.add("crosses")
    for name, at in placed(canvas, "weight_").items():
        others = [edge for other, edge in edges.items() if other != name]
        if edges[name].distance(Point(at.center)) > 1 or min(box(*at).distance([*others, *nodes.values()])) < 8:
            found.add("ambiguous")
    return found


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_edges_nodes_and_weights_keep_clear_of_each_other(objective):
    for question in questions(TASK + objective, 5):
        assert faults(question.task.draw(question.state, look_of(question))) == set(), question.instance_seed


def test_the_check_finds_a_tangle():
    question = next(questions(TASK + "spanning_tree", 1))
    spots = ((0, 300), (900, 300), (450, 325), (300, 0), (300, 700), (330, 700))
    tangle = Network(tuple("ABCDEF"), spots, (Edge(0, 1), Edge(0, 2), Edge(3, 4)), weighted=True)
    assert faults(question.task.draw(tangle, look_of(question))) == {
        "crowded",
        "grazes",
        "narrow",
        "crosses",
        "ambiguous",
    }


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_renumbering_the_nodes_keeps_the_meaning(objective):
    for question in questions(TASK + objective, 5):
        state, last = question.state, len(question.state.names) - 1
        edges = tuple(Edge(last - tail, last - head, weight) for tail, head, weight in reversed(state.edges))
        renumbered = replace(state, edges=edges, marked=tuple(last - node for node in state.marked))
        assert question.task.meaning(renumbered) == question.task.meaning(state)
        assert question.task.meaning(replace(state, edges=state.edges[1:])) != question.task.meaning(state)
