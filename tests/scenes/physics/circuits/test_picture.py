"""The wires in the picture are the netlist that the solvers analyse."""

import networkx as nx
import numpy as np
import pytest
from samples import questions
from scenes.physics.circuits.solvers import analysed
from scipy import ndimage
from sympy import QQ

from trace_tasks_core import Reject
from trace_tasks_core.draw import Box, along
from trace_tasks_core.rows import look_of
from trace_tasks_generators.physics.circuits.reduction import Pair, formula, reduce

OBJECTIVES = ("equivalent_resistance", "meter_value", "lit_lamp_count")


def drawn(objective, count):
    for question in questions(f"task_physics__circuits__{objective}", count):
        yield question.state, question.task.draw(question.state, look_of(question))


def nets_in_picture(circuit, canvas):
    """Follows the ink from both leads of each part, with the symbols blanked out."""
    ink = (canvas.pixels & 0xFFFFFF) == int.from_bytes(bytes(canvas.theme.ink), "little")
    leads = {}
    for position, part in enumerate(circuit.parts):
        x, y = map(int, canvas.places[f"part_{position}"])
        ink[y - 38 : y + 38, x - 38 : x + 38] = False
        level = part.ends[1] - part.ends[0] == 1
        for side, step in enumerate((-42, 42)):
            leads[position, side] = (y, x + step) if level else (y + step, x)
    regions, nets = ndimage.label(ink)[0], {}
    for lead, pixel in leads.items():
        assert regions[pixel], "a part is not wired in"
        nets.setdefault(regions[pixel], []).append(lead)
    return sorted(nets.values())


def nets_in_state(circuit):
    wiring = nx.Graph(circuit.wires)
    wiring.add_edges_from(
        (end, (position, side)) for position, part in enumerate(circuit.parts) for side, end in enumerate(part.ends)
    )
    return sorted(sorted(node for node in net if isinstance(node, tuple)) for net in nx.connected_components(wiring))


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_the_drawn_wires_join_the_parts_as_the_netlist_does(objective):
    for circuit, canvas in drawn(objective, 15):
        assert nets_in_picture(circuit, canvas) == nets_in_state(circuit)


def test_a_broken_wire_is_noticed():
    *_, (circuit, canvas) = drawn("equivalent_resistance", 3)
    ends = (canvas.places[f"point_{point}"] for point in circuit.wires[0])
    canvas.rect(Box.at(along(*ends), 10), canvas.theme.panel)
    assert nets_in_picture(circuit, canvas) != nets_in_state(circuit)


def test_only_a_closed_switch_bridges_its_gap():
    for circuit, canvas in drawn("lit_lamp_count", 15):
        for position, part in enumerate(circuit.parts):
            if part.kind.endswith("switch"):
                x, y = map(int, canvas.places[f"part_{position}"])
                blade = [int.from_bytes(bytes(colour), "little") for colour in (canvas.theme.ink, canvas.theme.accent)]
                bridged = np.isin(canvas.pixels[y - 4 : y + 4, x - 4 : x + 4] & 0xFFFFFF, blade).any()
                assert bridged == (part.kind == "closed_switch")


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
