"""Reads a logic circuit whose wires cross without hops: each gate by its outline, its sources, and the known bits."""

import re

import networkx as nx
import numpy as np
from scenes.read_back import middles, within
from scipy import ndimage

from trace_tasks_core.draw import Box

ARM = 8  # at a crossing, wires go on this far in all four directions


def read(picture):
    gates = [picture.places[f"gate_{at}"] for at in range(len(picture.placed("gate_")))]
    inputs, outputs = picture.placed("input_"), picture.placed("output_")
    nets = wiring(picture, gates + inputs + outputs)
    starts = [Box.at((box.center[0], box.y1 + 4), 4) for box in inputs]
    starts += [Box.at((gate.x1 + 4, gate.center[1]), 2, 6) for gate in gates]
    signals = {within(nets, start).max(): signal for signal, start in enumerate(starts)}
    circuit = []
    for gate in gates:
        pins = set(within(nets, gate._replace(x0=gate.x0 - 4, x1=gate.x0 - 3)).ravel()) - {0}
        circuit.append((kind(picture, gate), sorted(signals[pin] for pin in pins)))
    bits = [[picture.word(box.inset(5), "01?") for box in terminals] for terminals in (inputs, outputs)]
    return circuit, bits, [option(picture, card) for card in picture.placed("option_")]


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


def kind(picture, gate):
    """From the curve of its back, a second curve behind that, the fullness of its body, and a bubble at its tip."""
    scale = gate.height / 60
    ink = within(picture.strength, gate.inset(-8, 0)) > 0.6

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
    text = picture.characters(card._replace(x0=card.x0 + 48).inset(6), "PQRST=01")
    return [int(bit) for bit in re.findall("[01]", text)]


def published(trace):
    circuit = trace["circuit"]
    gates = [(gate["kind"], sorted(gate["sources"])) for gate in circuit["gates"]]
    inputs = trace.get("inputs") or "?" * circuit["input_count"]
    outputs = trace.get("outputs") or "?" * circuit["columns"][-1]
    return gates, [list(map(str, inputs)), list(map(str, outputs))], trace.get("options", [])
