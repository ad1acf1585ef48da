"""What the automaton solvers cannot see: arrows, loops and labels that keep apart, and the double rings."""

from itertools import combinations

import pytest
from samples import questions
from scenes.graph.automaton.reader import published, read
from scenes.read_back import assert_reads_back
from shapely import LineString, Point, box

from trace_tasks_core.draw import bearing
from trace_tasks_core.rows import look_of
from trace_tasks_generators.graph.automaton.scene import AUTOMATON, arrow_paths

TASK = "task_graph__automaton__"


@pytest.mark.parametrize("objective", ["final_state", "accepted_count"])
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


@pytest.mark.parametrize("objective", ["final_state", "accepted_count", "shortest_word"])
def test_arrows_and_labels_keep_apart(objective):
    for question in questions(TASK + objective, 10):
        assert faults(question, question.task.draw(question.state, look_of(question))) == set(), question.instance_seed


def test_the_check_finds_a_label_that_strays():
    question = next(questions(TASK + "final_state", 1))
    canvas = question.task.draw(question.state, look_of(question))
    first, second, *_ = (name for name in canvas.places if name.startswith("label_"))
    canvas.place(first, canvas.places[second].moved(10, 0))
    assert faults(question, canvas) == {"ambiguous", "labels touch"}
