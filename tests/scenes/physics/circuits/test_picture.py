"""The wires in the picture are the netlist that the solvers analyse."""

import pytest
from scenes.physics.circuits.reader import published, read
from scenes.physics.circuits.solvers import analysed
from scenes.read_back import Picture, assert_reads_back
from sympy import QQ

from trace_tasks_core import Reject
from trace_tasks_core.draw import Box, along
from trace_tasks_core.rows import generate
from trace_tasks_generators.physics.circuits.reduction import Pair, formula, reduce
from trace_tasks_generators.physics.circuits.scene import CIRCUITS

OBJECTIVES = ("equivalent_resistance", "meter_value", "lit_lamp_count")


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_the_state_reads_back_from_the_pixels(objective):
    assert_reads_back(f"task_physics__circuits__{objective}", read, published, (1, 2, 3, 4, 5), **CIRCUITS.axes)


def test_a_broken_wire_is_noticed():
    row = generate("task_physics__circuits__equivalent_resistance", 2, level=3)
    picture, trace = Picture(row), row["execution_trace"]
    ends = (picture.places[f"point_{point}"] for point in trace["wires"][0])
    picture.image.paste(picture.theme.panel, Box.at(along(*ends), 10).snapped())
    assert read(picture)[1] != published(trace)[1]


def test_a_bridge_is_turned_down_and_the_nodal_solver_still_solves_it():
    ends = [(0, 1), (0, 2), (0, 3), (2, 1), (3, 1), (2, 3)]
    with pytest.raises(Reject):
        reduce(ends, range(1, 6))
    values = (1, 1, 2, 2, 1, 1)
    parts = [{"kind": "resistor", "ends": pair, "value": value} for pair, value in zip(ends, values, strict=True)]
    parts[0]["kind"] = "battery"
    assert analysed({"parts": parts, "wires": []})[1][0] == QQ(5, 7)


def test_a_network_has_one_formula_however_it_was_reduced():
    names = "_abc"
    assert formula(Pair(True, Pair(True, 1, 2), 3), names) == formula(Pair(True, 2, Pair(True, 3, 1)), names)
    assert formula(Pair(True, Pair(False, 1, 2), 3), names) != formula(Pair(False, 1, Pair(True, 2, 3)), names)
