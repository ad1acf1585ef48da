"""What the tree solvers cannot see: sides, rows, and branches that touch only their own two nodes."""

from itertools import combinations

import pytest
from samples import questions
from scenes.graph.binary_tree.reader import published, read, read_tangle
from scenes.graph.tangles import tangle_faults
from scenes.read_back import assert_reads_back
from shapely import MultiLineString, Point, union_all

from trace_tasks_core.draw import Canvas
from trace_tasks_core.draw.tangles import Tangle
from trace_tasks_core.rows import look_of
from trace_tasks_generators.graph.binary_tree.scene import BINARY_TREE

TASK = "task_graph__binary_tree__"


class Recorded(Canvas):
    """Keeps the lines that were really drawn."""

    pieces = ()

    def line(self, a, b, *arguments, **options):
        self.pieces += ((a, b),)

    def lines(self, segments, *arguments, **options):
        self.pieces += tuple(segments)


@pytest.mark.parametrize("objective", ["common_ancestor", "insertion_path"])
def test_the_state_reads_back_from_the_pixels(objective):
    assert_reads_back(TASK + objective, read, published, (1, 3, 4, 5), **BINARY_TREE.axes)


@pytest.mark.parametrize(
    ("objective", "level", "wiring", "theme", "branch_style"),
    [
        ("insertion_path", 6, "straight", "paper", "transit"),
        ("subtree_count", 7, "straight", "textbook", "straight"),
        ("child_label", 8, "routed", "midnight", "elbow"),
        ("traversal_order", 9, "routed", "textbook", "arched"),
        ("common_ancestor", 10, "wavy", "cream", "transit"),
    ],
)
def test_a_tangle_reads_back_from_the_pixels(laid, objective, level, wiring, theme, branch_style):
    def read_laid(picture):
        assert tangle_faults(laid["drawing"]) == set()
        return read_tangle(picture, wiring, laid.get("wave"))

    assert_reads_back(TASK + objective, read_laid, published, [level], theme=[theme], branch_style=[branch_style])


def test_a_tree_that_finds_no_crossing_layout_still_reads_back(monkeypatch):
    monkeypatch.setattr(Tangle, "drawn_straight", lambda *arguments: None)
    assert_reads_back(TASK + "traversal_order", lambda picture: read_tangle(picture, "straight", None), published, [7])


def read_branches(canvas, nodes):
    """For each stretch of line between the discs, the nodes that it comes within 12 px of, from the top down."""
    discs = {name: Point(at.center).buffer(at.width / 2) for name, at in nodes.items()}
    visible = MultiLineString(canvas.pieces).difference(union_all(list(discs.values()))).buffer(3, quad_segs=2)
    near = ([name for name in discs if discs[name].distance(stretch) < 12] for stretch in visible.geoms)
    return sorted(tuple(sorted(names, key=lambda name: nodes[name].y0)) for names in near)


@pytest.mark.parametrize("style", ["straight", "elbow", "arched"])
@pytest.mark.parametrize("objective", ["traversal_order", "common_ancestor", "subtree_count", "insertion_path"])
def test_branches_keep_clear_of_other_nodes_and_children_lie_below_and_aside(objective, style):
    for question in questions(TASK + objective, 5, params={"branch_style": style}):
        names = dict(zip(question.state.slots, question.state.names, strict=True))
        canvas = question.task.draw(question.state, look_of(question, Recorded))
        nodes = {name: canvas.places[f"node_{name}"] for name in names.values()}
        assert read_branches(canvas, nodes) == sorted((names[slot // 2], names[slot]) for slot in names if slot > 1)
        assert not any(a.inset(-10).overlaps(b) for a, b in combinations(nodes.values(), 2))
        for slot in sorted(names)[1:]:
            parent, child = nodes[names[slot // 2]], nodes[names[slot]]
            assert child.y0 > parent.y1 + 30
            assert child.x0 > parent.x1 if slot % 2 else child.x1 < parent.x0


def test_a_stray_line_spoils_the_reading():
    question = next(questions(TASK + "common_ancestor", 1))
    canvas = question.task.draw(question.state, look_of(question, Recorded))
    nodes = {name: canvas.places[f"node_{name}"] for name in question.state.names}
    clean = read_branches(canvas, nodes)
    canvas.line(*(nodes[name].center for name in question.state.names[1:3]))
    assert read_branches(canvas, nodes) != clean
