"""What the graph solvers cannot see: clearances, angles, whose weight is whose, and which way the arrows point."""

import math
from dataclasses import replace
from itertools import combinations

import pytest
from samples import questions
from shapely import LineString, Point, box

from trace_tasks_core.draw import contrast
from trace_tasks_core.draw.nodes import edge_colour
from trace_tasks_core.rows import look_of
from trace_tasks_generators.graph.node_link.network import Edge, Network

TASK = "task_graph__node_link__"
OBJECTIVES = ("shortest_path", "spanning_tree", "component_count", "degree_count", "reachable_count")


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
    for question in questions(TASK + objective, 10):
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


def test_each_arrowhead_is_at_the_head_of_its_edge():
    for question in questions(TASK + "reachable_count", 10):
        state, look = question.state, look_of(question)
        canvas = question.task.draw(state, look)
        image, nodes = canvas.image(), [canvas.places[f"node_{name}"] for name in state.names]

        def ink(near, far, image=image, colour=edge_colour(look)):  # noqa: B008
            x, y = LineString([near.center, far.center]).interpolate(near.width / 2 + 14).coords[0]
            patch = image.crop((round(x) - 7, round(y) - 7, round(x) + 8, round(y) + 8))
            return sum(count for count, found in patch.getcolors() if contrast(found, colour) < 1.5)

        for tail, head, _ in state.edges:
            assert ink(nodes[head], nodes[tail]) > ink(nodes[tail], nodes[head]) + 10


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_renumbering_the_nodes_keeps_the_meaning(objective):
    for question in questions(TASK + objective, 5):
        state, last = question.state, len(question.state.names) - 1
        edges = tuple(Edge(last - tail, last - head, weight) for tail, head, weight in reversed(state.edges))
        renumbered = replace(state, edges=edges, marked=tuple(last - node for node in state.marked))
        assert question.task.meaning(renumbered) == question.task.meaning(state)
        assert question.task.meaning(replace(state, edges=state.edges[1:])) != question.task.meaning(state)
