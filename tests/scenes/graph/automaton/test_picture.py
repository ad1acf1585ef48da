"""What the automaton solvers cannot see: arrows, loops and labels that keep apart, and the double rings."""

from itertools import combinations

import pytest
from scenes.graph.automaton.reader import published, read, read_tangle
from scenes.graph.tangles import tangle_faults
from scenes.read_back import Picture, assert_reads_back
from shapely import LineString, Point, STRtree, box, union_all

from trace_tasks_core.draw import bearing
from trace_tasks_core.draw.lanes import Wire
from trace_tasks_core.draw.outline import Outline
from trace_tasks_core.draw.tangles import Drawing
from trace_tasks_core.registry import get_task
from trace_tasks_core.rows import generate, look_of
from trace_tasks_core.sampling import pose
from trace_tasks_generators.graph.automaton import routed, scene
from trace_tasks_generators.graph.automaton.scene import AUTOMATON, arrow_paths

TASK = "task_graph__automaton__"
TANGLED = ["final_state", "accepted_count", "shortest_word"]


def posed(objective, levels, count):
    return (pose(get_task(TASK + objective), seed, level=level) for level in levels for seed in range(count))


@pytest.fixture
def made(monkeypatch):
    """The `Wave`, the `Drawing` and the `Diagram` of the last picture."""
    last = {}

    def recorded(name, make):
        def record(*parts):
            last[name] = make(*parts)
            return last[name]

        return record

    for name in ("Wave", "Drawing"):
        monkeypatch.setattr(routed, name, recorded(name, getattr(routed, name)))
    for wiring, lay_out in scene._DIAGRAMS.items():
        monkeypatch.setitem(scene._DIAGRAMS, wiring, recorded("Diagram", lay_out))
    return last


@pytest.mark.parametrize("objective", ["next_state", "final_state", "accepted_count"])
def test_the_state_reads_back_from_the_pixels(objective):
    assert_reads_back(TASK + objective, read, published, (1, 3, 4, 5), **AUTOMATON.axes)


def faults(question, canvas):
    state, places = question.state, canvas.places
    centers = [places[f"node_{name}"].center for name in state.names]
    entry, curved = bearing(*places["start_arrow"][::-1]), look_of(question)["arrow_style"] == "curved"
    arrows = {pair: LineString(path) for pair, path in arrow_paths(state, centers, entry, curved).items()}
    labels = {(a, b): box(*places[f"label_{state.names[a]}_{state.names[b]}"]) for a, b in arrows}
    arrows[(state.start,)] = LineString(places["start_arrow"])
    discs = [Point(center).buffer(34) for center in centers]
    cards = [box(*where) for name, where in places.items() if name.startswith("word_")]
    found = {"arrows touch" for a, b in combinations(arrows.values(), 2) if a.distance(b) < 11}
    found |= {"labels touch" for a, b in combinations([*labels.values(), *cards], 2) if a.distance(b) < 4}
    for pair, arrow in arrows.items():
        if min(arrow.distance([disc for at, disc in enumerate(discs) if at not in pair] + cards)) < 20:
            found.add("grazes")
        if discs[pair[-1]].distance(Point(arrow.coords[-1])) > 2:
            found.add("falls short")
    for pair, label in labels.items():
        others = [arrow for other, arrow in arrows.items() if other != pair]
        if arrows[pair].distance(label.centroid) > 1.5 or min(label.distance(others + discs)) < 6:
            found.add("ambiguous")
    return found


@pytest.mark.parametrize("objective", ["next_state", *TANGLED])
def test_arrows_and_labels_keep_apart(objective):
    for question in posed(objective, range(1, 6), 10):
        assert faults(question, question.task.draw(question.state, look_of(question))) == set(), question.instance_seed


def test_the_check_finds_a_label_that_strays():
    question = next(posed("final_state", [1], 1))
    canvas = question.task.draw(question.state, look_of(question))
    first, second, *_ = (name for name in canvas.places if name.startswith("label_"))
    canvas.place(first, canvas.places[second].moved(10, 0))
    assert faults(question, canvas) == {"ambiguous", "labels touch"}


@pytest.mark.parametrize(
    ("objective", "level", "wiring", "theme", "arrow_style"),
    [
        ("final_state", 6, "ring", "textbook", "curved"),
        ("shortest_word", 7, "ring", "midnight", "curved"),
        ("accepted_count", 7, "ring", "cream", "straight"),
        ("shortest_word", 8, "routed", "paper", "hopping"),
        ("accepted_count", 9, "routed", "chalkboard", "straight"),
        ("final_state", 10, "wavy", "midnight", "curved"),
        ("shortest_word", 10, "wavy", "textbook", "straight"),
    ],
)
def test_a_tangle_reads_back_from_the_pixels(made, objective, level, wiring, theme, arrow_style):
    def read_made(picture):
        return read_tangle(picture, wiring, made.get("Wave"))

    # The reader could take a dot of the backdrop for a line.
    looks = {"theme": [theme], "arrow_style": [arrow_style], "backdrop": ["card"]}
    assert_reads_back(TASK + objective, read_made, published, [level], **looks)


@pytest.mark.parametrize(("level", "wiring"), [(6, "ring"), (10, "wavy")])
def test_an_arrow_that_is_drawn_backwards_spoils_the_reading(made, monkeypatch, level, wiring):
    def draw_arrows(canvas, paths, *style, draw=scene.draw_arrows):
        first, *others = paths
        draw(canvas, [first[::-1], *others], *style)

    def draw_wires(canvas, look, drawing, pen, draw=routed.draw_wires):
        first, *others = drawing.wires
        draw(canvas, look, drawing._replace(wires=[first._replace(points=first.points[::-1]), *others]), pen)

    if wiring == "ring":
        monkeypatch.setattr(scene, "draw_arrows", draw_arrows)
    else:
        monkeypatch.setattr(routed, "draw_wires", draw_wires)
    row = generate(TASK + "final_state", 0, level=level, params={"theme": "paper"})
    seen, true = read_tangle(Picture(row), wiring, made.get("Wave")), published(row["execution_trace"])
    ((tail, symbol, head),) = set(true["moves"]) - set(seen["moves"])
    assert (head, symbol, tail) in seen["moves"]


def crowding(diagram, wires):
    """Labels near arrows that are not theirs, loops or a pointer near any arrow, and chords that are hard to follow."""
    places, found = diagram.canvas.places, set()
    discs = [Point(center).buffer(diagram.radius + 3) for center in diagram.centers]
    loops = [path for (a, b), path in diagram.paths.items() if a == b]
    chords = {arrow: LineString(path) for arrow, path in diagram.paths.items() if arrow[0] != arrow[1]}
    covered = union_all(discs)
    lone = [LineString(path).difference(covered) for path in (*loops, places["start_arrow"])]
    lines = STRtree([*lone, *chords.values(), *(LineString(wire.points).difference(covered) for wire in wires)])
    labels = [box(*where) for name, where in places.items() if name.startswith("label_")]
    if any(len(lines.query(label, "dwithin", 5)) != 1 or label.distance(covered) < 5 for label in labels):
        found.add("ambiguous")
    if any(len(lines.query(line, "dwithin", 8)) != 1 for line in lone):
        found.add("crowded")
    for arrow, chord in chords.items():
        if min(chord.distance(disc) for state, disc in enumerate(discs) if state not in arrow) < 12:
            found.add("grazes")
    return found | tangle_faults(Drawing([], [Wire(chord.coords) for chord in chords.values()])) - {"touches"}


@pytest.mark.parametrize("objective", TANGLED)
@pytest.mark.parametrize("level", range(6, 11))
def test_crossing_arrows_stay_clear_of_states_loops_and_other_labels(made, objective, level):
    for question in posed(objective, [level], 4):
        question.task.draw(question.state, look_of(question, Outline))
        drawing = made.get("Drawing", Drawing([], []))
        assert crowding(made["Diagram"], drawing.wires) | tangle_faults(drawing) == set(), question.instance_seed


@pytest.mark.parametrize("level", range(6, 11))
def test_a_tangled_run_never_recovers_from_a_wrong_move(level):
    for question in posed("final_state", [level], 10):
        for targets in zip(*question.state.moves, strict=True):
            assert len(set(targets)) == len(targets)
