"""Reads a logic circuit whose wires cross without hops: each gate by its outline, its sources, and the known bits."""

import re
from itertools import pairwise

import networkx as nx
import numpy as np
from scenes.read_back import middles, runs, within
from scipy import ndimage

from trace_tasks_core.draw import Box

SIGNS = {"&": ("AND", "NAND"), "≥1": ("OR", "NOR"), "=1": ("XOR", "XNOR"), "1": (None, "NOT")}
ARM = 8  # at a crossing, wires go on this far in all four directions


def read(picture):
    gates = [picture.places[f"gate_{at}"] for at in range(len(picture.placed("gate_")))]
    inputs, outputs = picture.placed("input_"), picture.placed("output_")
    braided = inputs[0].x0 == inputs[1].x0
    sources = (braided_sources if braided else square_sources)(picture, gates, inputs, outputs)
    kind = boxed_kind if picture.look["symbols"] == "boxes" else shaped_kind
    circuit = [(kind(picture, gate), fed) for gate, fed in zip(gates, sources, strict=True)]
    bits = [[picture.word(box.inset(5), "01?") for box in terminals] for terminals in (inputs, outputs)]
    options = [option(picture, card) for card in picture.placed("option_")]
    return circuit, bits, options, diamond(picture, gates) if picture.objective == "wire_source" else None


def square_sources(picture, gates, inputs, outputs):
    nets = wiring(picture, gates + inputs + outputs)
    starts = [Box.at((box.center[0], box.y1 + 4), 4) for box in inputs]
    starts += [Box.at((gate.x1 + 4, gate.center[1]), 2, 6) for gate in gates]
    signals = {within(nets, start).max(): signal for signal, start in enumerate(starts)}
    pins = [within(nets, gate._replace(x0=gate.x0 - 3, x1=gate.x0 - 2)).ravel() for gate in gates]
    return [[signals[net] for net in dict.fromkeys(met) if net] for met in pins]


def braided_sources(picture, gates, inputs, outputs):
    """Follows all the wires into each column back to the column before it."""
    ink, boxes = picture.strength > 0.4, inputs + gates
    columns = [list(range(len(inputs)))]
    for signal in range(len(inputs), len(boxes)):
        if boxes[signal].y0 < boxes[signal - 1].y1:
            columns.append([])
        columns[-1].append(signal)
    top, foot = round(min(box.y0 for box in boxes)), round(max(box.y1 for box in boxes))
    sources = [[] for _ in gates]
    for before, column in pairwise(columns):
        left = round(max(boxes[signal].x1 for signal in before)) + 2
        right = round(min(boxes[signal].x0 for signal in column)) - 2
        for start, end in followed_back(ink[top:foot, left:right]):
            gate, source = nearest(boxes, column, top + start), nearest(boxes, before, top + end)
            sources[gate - len(inputs)].append(source)
    return sources


def nearest(boxes, signals, y):
    return min(signals, key=lambda signal: abs(boxes[signal].center[1] - y))


def followed_back(ink):
    """Each wire's height at the right edge and at the left. Two that meet and part again have crossed."""
    strands = [(run, [run.mean()]) for run in runs(ink[:, -1])]
    for x in reversed(range(ink.shape[1])):
        here = runs(ink[:, x])
        held = [[] for _ in here]
        for (top, foot), wires in strands:
            gaps = np.maximum(here[:, 0] - foot, top - here[:, 1]).clip(0)
            touched = np.flatnonzero(gaps == gaps.min())  # the tip of a diamond touches nothing
            if len(touched) == 1:
                held[touched[0]] += wires
            else:
                held[touched[0]] += wires[1:]
                held[touched[-1]] += wires[:1]
        strands = [(run, wires) for run, wires in zip(here, held, strict=True) if wires]
    return sorted((start, run.mean()) for run, wires in strands for start in wires)


def diamond(picture, gates):
    """The gate and the pin in front of which the largest patch of the second colour lies."""
    painted = picture.painted(picture.theme.series[1])
    for box in picture.placed("input_"):
        within(painted, box)[:] = False
    solid = ndimage.distance_transform_cdt(painted, "taxicab")
    y, x = np.unravel_index(solid.argmax(), solid.shape)
    gate = min(gates, key=lambda gate: abs(gate.x0 - x) + abs(gate.center[1] - y))
    return gates.index(gate), int(y > gate.center[1] + 4)


def wiring(picture, symbols):
    """A number for each net. Crossings, which have no dot, are cut out and then joined straight over."""
    ink = picture.strength > 0.3
    for box in symbols:
        within(ink, box.inset(-2))[:] = False

    def shifted(down, across):
        return np.roll(ink, (down, across), (0, 1))

    arms = shifted(ARM, 0) & shifted(-ARM, 0) & shifted(0, ARM) & shifted(0, -ARM)
    crossings = np.argwhere(ink & arms & ~shifted(3, 3) & ~shifted(-3, -3))
    for y, x in crossings:
        ink[y - 2 : y + 3, x - 2 : x + 3] = False
    pieces, count = ndimage.label(ink)
    joins = nx.Graph()
    for y, x in crossings:
        joins.add_edges_from([(pieces[y - 5, x], pieces[y + 5, x]), (pieces[y, x - 5], pieces[y, x + 5])])
    nets = np.arange(count + 1)
    for net in nx.connected_components(joins):
        nets[list(net)] = max(net)
    nets[0] = 0  # a letter can pass for a crossing, and join the background
    return nets[pieces]


def boxed_kind(picture, gate):
    """From the sign in the box, and a bubble beyond it."""
    scale = gate.height / 60
    inside = Box(gate.x0 + 8 * scale, gate.y0 + 8 * scale, gate.x0 + 64 * scale, gate.y1 - 8 * scale)
    bubble = picture.strength[round(gate.center[1] - 6 * scale), round(gate.x0 + 76 * scale)] > 0.5
    return SIGNS[picture.word(inside, list(SIGNS))][int(bubble)]


def shaped_kind(picture, gate):
    """From the curve of its back, a second curve behind that, the fullness of its body, and a bubble at its tip."""
    scale = gate.height / 60
    ink = within(picture.strength, gate.inset(-3, 0)) > 0.6

    def outline_at(down):
        """Where the outline crosses a row that no wire runs along."""
        return middles(ink[round(len(ink) / 2 + down * scale)]) / scale

    high, inner = outline_at(-22), outline_at(-9.5)
    bubble = outline_at(-4.5)[-1] - inner[-1] > 12
    if inner[0] - high[0] < 2:
        if high[-1] - high[0] < 30:
            return "NOT"
        return "NAND" if bubble else "AND"
    return ("X" if len(high) > 2 else "") + ("NOR" if bubble else "OR")


def option(picture, card):
    text = picture.characters(card._replace(x0=card.x0 + 48).inset(6), "PQRSTUV=01")
    return [int(bit) for bit in re.findall("[01]", text)]


def published(trace):
    circuit = trace["circuit"]
    gates = [(gate["kind"], gate["sources"]) for gate in circuit["gates"]]
    inputs = trace.get("inputs") or "?" * circuit["input_count"]
    outputs = trace.get("outputs") or "?" * circuit["columns"][-1]
    marked = (trace["gate"], trace["pin"]) if "pin" in trace else None
    return gates, [list(map(str, inputs)), list(map(str, outputs))], trace.get("options", []), marked
