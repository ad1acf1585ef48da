"""The wires in the picture are the netlist that the solvers analyse."""

from dataclasses import replace

import pytest
from scenes.physics.circuits.reader import crossings, published, read
from scenes.physics.circuits.solvers import analysed
from scenes.read_back import Picture, assert_reads_back
from sympy import QQ

from trace_tasks_core import Reject
from trace_tasks_core.draw import Box, along
from trace_tasks_core.draw.text import FONTS
from trace_tasks_core.registry import get_task
from trace_tasks_core.rows import generate
from trace_tasks_core.sampling import pose
from trace_tasks_core.text_bounds import text_faults
from trace_tasks_generators.physics.circuits.board import Circuit, Part
from trace_tasks_generators.physics.circuits.reduction import Bridge, Pair, formula, reduce
from trace_tasks_generators.physics.circuits.scene import CIRCUITS

OBJECTIVES = ("equivalent_resistance", "meter_value", "lit_lamp_count", "measured_resistor")


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_the_state_reads_back_from_the_pixels(objective):
    assert_reads_back(f"task_physics__circuits__{objective}", read, published, (1, 2, 3, 4, 5), **CIRCUITS.axes)


@pytest.mark.parametrize(("objective", "level"), list(zip(OBJECTIVES, (10, 9, 8, 7), strict=True)))
def test_tangled_circuits_read_back_from_the_pixels(objective, level):
    looks = {axis: values[::-1] for axis, values in CIRCUITS.higher_axes.items()} | {"theme": ("cream", "textbook")}
    assert_reads_back(f"task_physics__circuits__{objective}", read, published, (6, level), **looks)


def test_a_dot_on_a_crossing_is_noticed():
    looks = {"crossing": "straight", "part_colors": "ink"}
    row = generate("task_physics__circuits__measured_resistor", 2, level=6, params=looks)
    picture = Picture(row)
    for y, x in crossings(Picture(row).painted(picture.theme.ink)):
        picture.image.paste(picture.theme.ink, Box.at((x, y), 10).snapped())
    assert read(picture)[1] != published(row["execution_trace"])[1]


@pytest.mark.parametrize("font", FONTS)
def test_the_longest_label_stays_on_the_page_at_either_rim(font):
    question = pose(get_task("task_physics__circuits__meter_value"), 0, level=3, params={"font": font})
    for ends in ((0, 4), (3, 7)):
        circuit = Circuit(4, 3, (), (Part("battery", ends, 148.5),))
        for seed in range(40):
            assert text_faults(replace(question, state=circuit, instance_seed=seed)) == []


def test_a_broken_wire_is_noticed():
    row = generate("task_physics__circuits__equivalent_resistance", 2, level=3)
    picture, trace = Picture(row), row["execution_trace"]
    ends = (picture.places[f"point_{point}"] for point in trace["wires"][0])
    picture.image.paste(picture.theme.panel, Box.at(along(*ends), 10).snapped())
    assert read(picture)[1] != published(trace)[1]


def test_a_bridge_is_reduced_only_where_allowed():
    ends = [(0, 1), (0, 2), (0, 3), (2, 1), (3, 1), (2, 3)]
    with pytest.raises(Reject):
        reduce(ends, range(1, 6))
    assert isinstance(reduce(ends, range(1, 6), bridges=True), Bridge)
    values = (1, 1, 2, 2, 1, 1)
    parts = [{"kind": "resistor", "ends": pair, "value": value} for pair, value in zip(ends, values, strict=True)]
    parts[0]["kind"] = "battery"
    assert abs(analysed({"parts": parts, "wires": []})[1][0]) == QQ(5, 7)


def test_a_network_has_one_formula_however_it_was_reduced():
    names = "_abc"
    assert formula(Pair(True, Pair(True, 1, 2), 3), names) == formula(Pair(True, 2, Pair(True, 3, 1)), names)
    assert formula(Pair(True, Pair(False, 1, 2), 3), names) != formula(Pair(False, 1, Pair(True, 2, 3)), names)
