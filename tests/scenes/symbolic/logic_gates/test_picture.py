"""The drawn wiring is the circuit that was solved, and can be followed."""

from itertools import combinations

import pytest
from samples import questions
from scenes.read_back import assert_reads_back
from scenes.symbolic.logic_gates.reader import published, read
from shapely import LineString, MultiLineString, MultiPoint, box

from trace_tasks_core.draw import Box
from trace_tasks_core.registry import task_ids
from trace_tasks_generators.symbolic.logic_gates.scene import LOGIC
from trace_tasks_generators.symbolic.logic_gates.wires import lay_out

TASKS = [task_id for task_id in task_ids() if "__logic_gates__" in task_id]


@pytest.mark.parametrize("objective", ["gate_state_count", "input_row_label"])
def test_the_state_reads_back_from_the_pixels(objective):
    looks = LOGIC.axes | {"crossings": ["straight"]}
    assert_reads_back(f"task_symbolic__logic_gates__{objective}", read, published, (1, 3, 4, 5), **looks)


@pytest.mark.parametrize("task_id", TASKS)
def test_wires_only_cross_and_keep_clear_of_other_gates(task_id):
    for question in questions(task_id, 15):
        circuit = question.state.circuit
        layout = lay_out(circuit, Box(0, 0, 1036, 652))
        nets = [MultiLineString([net.track, *net.branches]) for net in layout.nets]
        ends = [MultiPoint([end for line in net.geoms for end in line.coords]) for net in nets]
        for first, second in combinations(range(len(nets)), 2):
            assert nets[first].intersection(nets[second]).length == 0
            assert min(ends[first].distance(nets[second]), ends[second].distance(nets[first])) >= 12
        for at, (gate, center) in enumerate(zip(circuit.gates, layout.gates, strict=True)):
            body = box(*Box.at(center, 98 * layout.scale, 64 * layout.scale))
            touching = {signal for signal, net in enumerate(nets) if net.intersects(body)}
            assert touching - {circuit.input_count + at} == set(gate.sources)
            assert not any(LineString(net.track).intersects(body) for net in layout.nets)
