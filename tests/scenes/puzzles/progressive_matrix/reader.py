"""Reads a matrix and its option cards: figures by their features, wheels by their counts, patterns by their lines."""

import numpy as np
from scenes.ocr import CAPITALS
from scenes.read_back import box_of, distances, runs, within
from scipy import ndimage

from trace_tasks_core.draw import Box
from trace_tasks_generators.puzzles.progressive_matrix.figures import lattice_lines

BORDER = 9  # a figure's border lies within this many pixels of its outside
SMALL = 177  # the larger lattices are wider than this


def read(picture):
    figure = line_pattern if picture.objective == "line_overlay" else shapes_or_wheel
    if picture.objective in ("rule_breaker", "part_count"):
        return [lettered(picture, cell, 22, 22, figure) for cell in picture.placed("cell_")]
    cards = picture.placed("option_")
    cells = [
        "?" if picture.word(Box.at(cell.center, 150), "?") == "?" else figure(ink_of(picture, cell))
        for cell in matrix(picture, cards)
    ]
    return cells, dict(lettered(picture, card, 28, 26, figure) for card in cards)


def matrix(picture, cards):
    """The nine cells of all that is neither page nor card."""
    drawn = ~picture.painted(picture.theme.page)
    for card in cards:
        within(drawn, card)[:] = False
    return box_of(drawn).grid(3, 3, 6)


def lettered(picture, box, across, down, figure):
    badge = box.x0 + across, box.y0 + down
    return picture.characters_on_disc(badge, 13, CAPITALS), figure(ink_of(picture, box, badge))


def ink_of(picture, box, badge=None):
    """The figure in a cell or on a card, cut to its extent."""
    inner = box.inset(6).snapped()
    ink = within(picture.strength, inner) > 0.33
    if badge:
        ink &= distances(inner, badge) > 17.5
    return within(ink, box_of(ink))


def line_pattern(ink):
    size = 3 if len(ink) < SMALL else lattice_size(ink)
    edge = 5 if size == 3 else 4
    step = (len(ink) - 2 * edge) / (size - 1)
    ends = np.array([[divmod(dot, size) for dot in pair] for pair in lattice_lines(size)])
    spots = edge + step * (0.7 * ends[:, 0] + 0.3 * ends[:, 1])
    return [line for line, (y, x) in enumerate(spots) if ink[int(y), int(x)]]


def lattice_size(ink):
    """Only dots reach the top edge, as they are wider than lines."""
    return len(runs(ink[0]))


def shapes_or_wheel(ink):
    """A border fills the corner of its extent, and a wheel does not."""
    return shapes_in_a_border(ink) if ink[0, 0] else wheel(ink)


def wheel(ink):
    _, count = ndimage.label(ink, np.ones((3, 3)))
    body = ndimage.binary_fill_holes(ink)
    center = np.array(ndimage.center_of_mass(body))
    radius = np.hypot(*(np.argwhere(body) - center).T).max()
    angles = np.linspace(0, 2 * np.pi, 240, endpoint=False)

    def crossed(mask, reach):
        circle = center[:, None] + reach * radius * np.array([np.sin(angles), np.cos(angles)])
        inside = ndimage.map_coordinates(mask.astype(float), circle, order=1) > 0.5
        return (inside & ~np.roll(inside, 1)).sum()

    return {"teeth": crossed(body, 0.945), "dots": count - 2, "petals": crossed(ink, 0.37)}


def shapes_in_a_border(ink):
    inside = ink[BORDER:-BORDER, BORDER:-BORDER]
    parts, number = ndimage.label(ndimage.binary_fill_holes(inside))
    rings = ndimage.label(ink, np.ones((3, 3)))[1] - number
    (look,) = {shape_and_shading(parts[where] > 0, inside[where]) for where in ndimage.find_objects(parts)}
    return {
        "shape": look[0],
        "number": number,
        "shading": look[1],
        "border": {1: "single", 2: "double"}.get(rings, "dashed"),
    }


def shape_and_shading(body, ink):
    height, width = body.shape
    left, right = (ink[round(0.55 * height), width // 2 + aside] for aside in (-3, 2))
    shading = "solid" if left else "half-filled" if right else "hollow"
    foot = runs(body[-3])
    if len(foot) == 2:
        return "star", shading
    if np.ptp(foot) > 0.8 * width:
        return "square" if body.mean() > 0.9 else "triangle", shading
    if width < 0.88 * height:
        return "diamond", shading
    return "circle" if body[round(0.22 * height), round(0.22 * width)] else "cross", shading


def published(trace):
    if "letters" in trace:
        return list(zip(trace["letters"], trace["figures"] + trace["wheels"], strict=True))
    cells = trace["shown"] + trace.get("shown_wheels", [])
    cells.insert(trace.get("missing", len(cells)), "?")
    return cells, dict(zip(CAPITALS, trace["options"] + trace.get("option_wheels", []), strict=False))
