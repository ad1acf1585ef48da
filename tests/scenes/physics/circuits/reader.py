"""Reads a circuit: each part's kind and value, and which leads the wires join."""

import networkx as nx
import numpy as np
from scenes.ocr import DIGITS
from scenes.read_back import middles, within
from scipy import ndimage

from trace_tasks_core.draw import NAMED, Box, polar

REACH = 38  # no symbol goes further from its middle
ARM = 13  # this far from a crossing, each wire is straight again after any hop


def read(picture):
    spots = [tuple(map(int, picture.places[f"part_{at}"])) for at in range(len(picture.placed("part_")))]
    scale = 1 if picture.placed("point_") else 0.75
    reach = REACH if scale == 1 else 30
    in_green = picture.look["part_colors"] == "editor" and not picture.theme.textbook
    wires = picture.painted(picture.theme.readable(NAMED["green"]) if in_green else picture.theme.ink)
    levels = [wires[y, x - reach - 9 : x - reach].all() and wires[y, x + reach : x + reach + 9].all() for x, y in spots]
    parts = [
        (kind(picture, at, level, scale), value(picture, at, level, scale))
        for at, level in zip(spots, levels, strict=True)
    ]
    leads = {}
    for position, ((x, y), level) in enumerate(zip(spots, levels, strict=True)):
        within(wires, Box.at((x, y), 2 * reach))[:] = False
        for side, step in enumerate((-reach - 4, reach + 4)):
            leads[position, side] = (y, x + step) if level else (y + step, x)
    crossed = crossings(wires)
    for y, x in crossed:
        within(wires, Box.at((x, y), 2 * ARM - 2))[:] = False
    regions, joined, nets = ndimage.label(wires)[0], nx.utils.UnionFind(), {}
    for y, x in crossed:
        joined.union(regions[y, x - ARM], regions[y, x + ARM])
        joined.union(regions[y - ARM, x], regions[y + ARM, x])
    for lead, pixel in leads.items():
        assert regions[pixel], "a part is not wired in"
        nets.setdefault(joined[regions[pixel]], []).append(lead)
    return parts, sorted(nets.values())


def crossings(wires):
    """The places that wire leaves all four ways, and that have no dot."""
    xs = middles((wires[:-30] & wires[10:-20] & wires[20:-10] & wires[30:]).sum(axis=0) > 20).astype(int)
    ys = middles((wires[:, :-30] & wires[:, 10:-20] & wires[:, 20:-10] & wires[:, 30:]).sum(axis=1) > 20).astype(int)
    arms = ((0, ARM), (0, -ARM), (ARM, 0), (-ARM, 0))
    fourfold = [(y, x) for y in ys for x in xs if all(wires[y + down, x + right] for down, right in arms)]
    return [(y, x) for y, x in fourfold if not wires[y - 3 : y + 3, x - 3 : x + 3].all()]


def kind(picture, at, level, scale):
    ink = np.abs(picture.crop(Box.at(at, 2 * REACH)) - picture.theme.panel).sum(axis=2) > 150
    ink = ink if level else ink.T

    def inked(lengthwise, across):
        return within(ink, Box.at((REACH + lengthwise * scale, REACH + across * scale), 2)).any()

    if all(inked(*polar((0, 0), 23.5, degrees)) for degrees in range(0, 360, 30)):
        letter = picture.characters_on_disc(at, 19 * scale, "AV")
        return {"A": "ammeter", "V": "voltmeter"}.get(letter, "lamp")
    if any(all(inked(plate, across) for across in range(-20, 21, 5)) for plate in (-18, -7)):
        return "battery"
    if all(any(inked(lengthwise, across) for lengthwise in range(-12, 13)) for across in (-12, 12)):
        return "resistor"
    return "closed_switch" if inked(0, 0) else "open_switch"


def value(picture, at, level, scale):
    """The number beside a part, less its unit."""
    x, y = at
    if scale < 1:
        sides = [Box(x - 36, y - 43, x + 36, y - 13) if level else Box(x + 13, y - 13, x + 85, y + 13)]
    elif level:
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
