"""Reads a flat net: its squares, the number, dots or frame on each, and the letter or star that marks each edge."""

from itertools import combinations

import numpy as np
from scenes.ocr import CAPITALS
from scipy import ndimage

from trace_tasks_core.draw import contrast, polar

STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))
ON_A_SQUARE = np.mgrid[-0.43:0.43:260j, -0.43:0.43:260j].transpose(1, 2, 0)
LOOK_AHEAD, STRIDE = np.arange(1, 8), 2
SWERVES = np.radians(np.arange(-68, 69, 4))


def axes_of(faces):
    """One square's way to the right and downwards, from the boxes of a net that is turned by under 45 degrees."""
    step = min((complex(*a.center) - complex(*b.center) for a, b in combinations(faces, 2)), key=abs)
    across = max((step * 1j**turn for turn in range(4)), key=lambda way: way.real)
    return np.array([(across.real, across.imag), (-across.imag, across.real)])


def read(picture):
    faces = picture.placed("face_")
    axes, centers = axes_of(faces), np.array([face.center for face in faces])
    grid = centers @ np.linalg.inv(axes)
    squares = [tuple(square) for square in (grid - grid.min(0)).round().astype(int).tolist()]
    if picture.objective != "glued_edge":
        return {square: content(picture, face, axes) for square, face in zip(squares, faces, strict=True)}
    middles = {
        ((x, y), side): center + step @ axes / 2
        for (x, y), center in zip(squares, centers, strict=True)
        for side, step in enumerate(np.array(STEPS))
        if (x + step[0], y + step[1]) not in squares
    }
    if tags := picture.placed("tag_"):
        thread = thread_mask(picture, tags)
        return sorted(squares), {followed(thread, tag.center, middles): sign(picture, tag.center) for tag in tags}
    return sorted(squares), {edge: found for edge, at in middles.items() if (found := sign(picture, tuple(at)))}


def colours_at(picture, points):
    return picture.pixels[points[..., 1].astype(int), points[..., 0].astype(int)]


def content(picture, face, axes):
    """A square's number, and whether it is framed. Dots are small patches that differ from the paper."""
    colours = colours_at(picture, face.center + ON_A_SQUARE @ axes)
    paper = colours[0, 0]
    patches, count = ndimage.label(abs(colours - paper).sum(2) > 120)
    heights = [rows.stop - rows.start for rows, _ in ndimage.find_objects(patches)]
    rim = colours_at(picture, face.center + 0.465 * np.array(STEPS) @ axes)
    framed = bool((abs(rim - paper).sum(1) > 120).all())
    return (int(picture.characters(face.inset(12))) if max(heights) > 45 else count), framed


def sign(picture, center):
    """The star or the letter on a disc, if there is one."""
    ring = [picture.colour_at(polar(center, 20.5, degrees)) for degrees in (45, 135, 225, 315)]
    if min(contrast(colour, picture.theme.panel) for colour in ring) < 3:
        return None
    filled = contrast(picture.colour_at(polar(center, 17, 36)), picture.theme.panel) > 3
    return "★" if filled else picture.characters_on_disc(center, 17, CAPITALS)


def thread_mask(picture, tags):
    """How fully each pixel has the threads' colour, which is the boldest just outside the tags."""
    around = np.array([polar(tag.center, 32, degrees) for tag in tags for degrees in range(360)])
    colours = colours_at(picture, around)
    colour = colours[abs(colours - np.median(colours, 0)).sum(1).argmax()]
    return ndimage.gaussian_filter((abs(picture.pixels - colour).sum(2) < 60).astype(np.float32), 0.8)


def followed(thread, tag, middles):
    """The edge at which a thread ends. At a crossing it goes straight on."""

    def ink(start, angles):
        ahead = start + np.exp(1j * angles)[:, None] * LOOK_AHEAD
        return ndimage.map_coordinates(thread, [ahead.imag - 0.5, ahead.real - 0.5], order=1)

    starts = np.radians(np.arange(360))
    rim = complex(*tag) + 28 * np.exp(1j * starts)
    first = ink(rim[:, None], starts).sum(1).argmax()
    at, angle, pins = rim[first], starts[first], np.array([complex(*middle) for middle in middles.values()])
    for _ in range(6000):
        scores = np.minimum(ink(at, angle + SWERVES), 0.8).mean(1) - 0.12 * abs(SWERVES)
        angle += SWERVES[scores.argmax()]
        at += STRIDE * np.exp(1j * angle)
        nearest = pins[abs(pins - at).argmin()]
        if abs(nearest - at) < 11 and thread[int(nearest.imag), int(nearest.real)] > 0.99:
            return list(middles)[abs(pins - at).argmin()]
    return None


def published(trace):
    net = [(square["column"], square["row"]) for square in trace["net"]]
    if "marked" in trace:
        edges = [(net[edge["face"]], edge["side"]) for edge in (trace["marked"], *trace["lettered"])]
        return sorted(net), dict(zip(edges, "★" + CAPITALS, strict=False))
    numbers = trace.get("numbers") or trace["dots"]
    return {square: (numbers[face], face == trace.get("framed")) for face, square in enumerate(net)}
