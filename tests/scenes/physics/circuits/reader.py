"""Reads a circuit: each part's kind and value, and which leads the wires join."""

import networkx as nx
import numpy as np
from scenes.ocr import DIGITS
from scenes.read_back import within
from scipy import ndimage

from trace_tasks_core.draw import Box, polar

REACH = 38  # no symbol goes further from its middle


def read(picture):
    spots = [tuple(map(int, picture.places[f"part_{at}"])) for at in range(len(picture.placed("part_")))]
    wires = picture.painted(picture.theme.ink)
    levels = [
        wires[y, x - REACH - 20 : x - REACH].all() and wires[y, x + REACH : x + REACH + 20].all() for x, y in spots
    ]
    parts = [(kind(picture, at, level), value(picture, at, level)) for at, level in zip(spots, levels, strict=True)]
    leads = {}
    for position, ((x, y), level) in enumerate(zip(spots, levels, strict=True)):
        within(wires, Box.at((x, y), 2 * REACH))[:] = False
        for side, step in enumerate((-REACH - 4, REACH + 4)):
            leads[position, side] = (y, x + step) if level else (y + step, x)
    regions, nets = ndimage.label(wires)[0], {}
    for lead, pixel in leads.items():
        assert regions[pixel], "a part is not wired in"
        nets.setdefault(regions[pixel], []).append(lead)
    return parts, sorted(nets.values())


def kind(picture, at, level):
    ink = np.abs(picture.crop(Box.at(at, 2 * REACH)) - picture.theme.panel).sum(axis=2) > 150
    ink = ink if level else ink.T

    def inked(lengthwise, across):
        return within(ink, Box.at((REACH + lengthwise, REACH + across), 2)).any()

    if all(inked(*polar((0, 0), 23.5, degrees)) for degrees in range(0, 360, 30)):
        letter = picture.characters_on_disc(at, 19, "AV")
        return {"A": "ammeter", "V": "voltmeter"}.get(letter, "lamp")
    if inked(6, -20) and inked(6, 20) and inked(-18, -20) and inked(-18, 20):
        return "battery"
    if all(any(inked(lengthwise, across) for lengthwise in range(-12, 13)) for across in (-12, 12)):
        return "resistor"
    return "closed_switch" if inked(0, 0) else "open_switch"


def value(picture, at, level):
    """The number beside a part, less its unit."""
    x, y = at
    if level:
        sides = [Box(x - 50, y + side * 36 - 20, x + 50, y + side * 36 + 20) for side in (-1, 1)]
    else:
        sides = [Box(x + side * 64 - 48, y - 16, x + side * 64 + 48, y + 16) for side in (-1, 1)]
    text = "".join(picture.characters(side, DIGITS + ".VΩ") for side in sides)
    return float(text[:-1] or 0)


def published(trace):
    wiring = nx.Graph(list(map(tuple, trace["wires"])))
    for position, part in enumerate(trace["parts"]):
        wiring.add_edges_from((end, (position, side)) for side, end in enumerate(part["ends"]))
    nets = sorted(sorted(node for node in net if isinstance(node, tuple)) for net in nx.connected_components(wiring))
    return [(part["kind"], part["value"]) for part in trace["parts"]], nets
