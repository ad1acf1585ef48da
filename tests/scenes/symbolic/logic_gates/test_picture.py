"""The drawn wiring is the circuit that was solved, and can be followed."""

from itertools import combinations

import pytest
from samples import questions
from scenes.read_back import assert_reads_back
from scenes.symbolic.logic_gates.reader import published, read
from shapely import LineString, MultiLineString, MultiPoint, box

from trace_tasks_core.draw import Box
from trace_tasks_core.errors import GenerationError
from trace_tasks_core.registry import task_ids
from trace_tasks_generators.symbolic.logic_gates.cables import braided_width, lay_out_braids, rounded
from trace_tasks_generators.symbolic.logic_gates.scene import LOGIC
from trace_tasks_generators.symbolic.logic_gates.wires import lay_out

TASKS = [task_id for task_id in task_ids() if "__logic_gates__" in task_id]
CLEARANCE = 6.5  # between the middles of two wires, which leaves 4 px between their edges


@pytest.mark.parametrize("objective", ["gate_state_count", "input_row_label", "wire_source"])
def test_the_state_reads_back_from_the_pixels(objective):
    task_id = f"task_symbolic__logic_gates__{objective}"
    assert_reads_back(task_id, read, published, (1, 3, 4, 5), **LOGIC.axes | {"crossings": ["straight"]})
    looks = LOGIC.higher_axes | {"crossings": ["straight"], "gate_names": ["in_key"], "theme": ["textbook", "plum"]}
    assert_reads_back(task_id, read, published, (6, 10, 9), **looks)


@pytest.mark.parametrize("task_id", TASKS)
@pytest.mark.parametrize(("level", "phase"), [(7, 0), (10, None), (10, 200)])
def test_braided_wires_keep_apart_but_where_they_cross(task_id, level, phase):
    (question,) = questions(task_id, 1, level=level)
    circuit = question.state.circuit
    layout = lay_out_braids(circuit, Box(0, 0, braided_width(circuit), 506), phase)
    ways = [
        (signal, LineString(points[1:] if phase is None else rounded(points[1:]))) for signal, points in layout.cables
    ]
    for (signal, way), (other_signal, other) in combinations(ways, 2):
        if signal != other_signal and way.distance(other) < CLEARANCE:
            assert way.difference(way.intersection(other).buffer(12)).distance(other) >= CLEARANCE


def test_a_braid_that_no_picture_can_hold_is_refused():
    with pytest.raises(GenerationError, match="twists"):
        next(questions("task_symbolic__logic_gates__output_number", 1, level=6, params={"twists": 12}))


@pytest.mark.parametrize("task_id", TASKS)
def test_wires_only_cross_and_keep_clear_of_other_gates(task_id):
    for question in questions(task_id, 26):
        circuit = question.state.circuit
        if circuit.braids:
            continue
        layout = lay_out(circuit, Box(0, 0, 1260 if circuit.large else 1036, 652))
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
