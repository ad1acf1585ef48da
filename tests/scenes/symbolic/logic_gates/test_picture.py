"""The drawn wiring is the circuit that was solved, and can be followed."""

from itertools import combinations

import pytest
from samples import questions
from scipy.ndimage import label, maximum_filter
from shapely import LineString, MultiLineString, MultiPoint, box

from trace_tasks_core.draw import Box
from trace_tasks_core.registry import task_ids
from trace_tasks_core.rows import look_of
from trace_tasks_generators.symbolic.logic_gates.wires import lay_out

TASKS = [task_id for task_id in task_ids() if "__logic_gates__" in task_id]
COLOURED = {"wire_style": "coloured", "crossings": "straight", "theme": "paper"}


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


def test_following_a_wire_in_the_pixels_leads_from_each_source_to_its_gates():
    for question in questions("task_symbolic__logic_gates__gate_state_count", 5, params=COLOURED):
        circuit, canvas = question.state.circuit, question.task.draw(question.state, look_of(question))
        pixels, places = canvas.pixels & 0xFFFFFF, canvas.places
        gates = [places[f"gate_{at}"] for at in range(len(circuit.gates))]
        starts = [
            (places[f"input_{name}"].center[0], places[f"input_{name}"].y1 + 3)
            for name in "PQRST"[: circuit.input_count]
        ]
        starts += [(gate.x1 + 3, gate.center[1]) for gate in gates]
        for signal in {source for gate in circuit.gates for source in gate.sources}:
            x, y = map(round, starts[signal])
            wire = (pixels == pixels[y, x]).view("uint8")
            regions, _ = label(maximum_filter(wire, 5))  # bridges the three pixels that a crossing wire covers
            reached = {
                at
                for at, gate in enumerate(gates)
                if (regions[round(gate.y0) : round(gate.y1), round(gate.x0) - 3] == regions[y, x]).any()
            }
            assert reached == {at for at, gate in enumerate(circuit.gates) if signal in gate.sources}
